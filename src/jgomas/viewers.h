// Serves a match of capture the flag to JGOMAS's viewers. It never waits for one.
#ifndef WT_JGOMAS_VIEWERS_H
#define WT_JGOMAS_VIEWERS_H

#include <wits/arena.h>

#include "base/buffer.h"
#include "jgomas/sockets.h"

enum {
    WT_MOST_VIEWERS = 16,
    WT_LONGEST_REQUEST = 256
};

typedef enum wt_viewer_stage {
    WT_VIEWER_ABSENT,
    WT_VIEWER_GREETED,
    WT_VIEWER_ACCEPTED, // It gets the map's name at `map_due`.
    WT_VIEWER_WATCHING,
    WT_VIEWER_LEAVING
} wt_viewer_stage;

typedef struct wt_viewer {
    wt_viewer_stage stage;
    wt_socket socket;
    double map_due;
    char request[WT_LONGEST_REQUEST];
    size_t request_size;
    wt_buffer unsent;
} wt_viewer;

typedef struct wt_viewers {
    wits_match *match; // NULL unless it is open.
    wt_socket listener;
    wt_viewer viewers[WT_MOST_VIEWERS];
    wt_buffer frame;
    uint32_t frame_number;
} wt_viewers;

// Port 0 takes a free one. It tells `log` the port, or why it cannot be had.
wits_status wt_viewers_open(wt_viewers *server, const wits_allocator *allocator, wits_match *match,
                            uint16_t port, wits_log log);

// Admits and answers viewers, and sends them a frame if one is due. Call it after each step, and
// during a pause. When the match is over it names the winner, and closes.
void wt_viewers_serve(wt_viewers *server);

// Both this and serving do nothing to a server that is zeroed or closed.
void wt_viewers_close(wt_viewers *server);

#endif
