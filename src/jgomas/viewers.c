#include "jgomas/viewers.h"

#include <errno.h>
#include <time.h>

#include "base/diagnostic.h"
#include "jgomas/report.h"
#include "toolkit/system.h"

enum {
    FRAMES_A_SECOND = 8,
    MOST_UNSENT = 1 << 18, // Only a viewer that asks and never reads gets this far behind.
    READ_SIZE = 4096
};

// JGOMAS pauses this long between its first two answers, so a viewer may count on reading each
// of them alone.
#define MAP_DELAY 0.25

wits_status wt_viewers_open(wt_viewers *server, const wits_allocator *allocator, wits_match *match,
                            uint16_t port, wits_log log) {
    wt_socket listener = wt_socket_listen(&port);
    if (listener == WT_NO_SOCKET) {
        wt_report_file(log, WITS_ERROR, NULL, "port-unavailable",
                       "cannot serve viewers on port %u: %s; give --viewer-port another, or 0 for "
                       "any that is free",
                       port, strerror(errno));
        return WITS_ERROR_FILE;
    }
    *server =
        (wt_viewers){.match = match, .listener = listener, .frame = wt_buffer_make(allocator)};
    wt_report_file(log, WITS_NOTE, NULL, "viewer-port", "viewers can connect to 127.0.0.1:%u",
                   port);
    return WITS_OK;
}

static void dismiss(wt_viewer *viewer) {
    // Closing with unread requests would reset the connection, and lose the last lines.
    char unread[READ_SIZE];
    wt_socket_read(viewer->socket, unread, sizeof unread);
    wt_socket_close(viewer->socket);
    wt_buffer_free(&viewer->unsent);
    *viewer = (wt_viewer){0};
}

static void admit(wt_viewers *server, wt_viewer *viewer) {
    wt_socket socket = wt_socket_accept(server->listener);
    if (socket == WT_NO_SOCKET) {
        return;
    }
    *viewer = (wt_viewer){.stage = WT_VIEWER_GREETED,
                          .socket = socket,
                          .unsent = wt_buffer_make(server->frame.allocator)};
    char date[64] = "";
    time_t now = time(NULL);
    strftime(date, sizeof date, "%a %b %d %H:%M:%S UTC %Y", gmtime(&now));
    wt_buffer_printf(&viewer->unsent, "JGOMAS Render Engine Server v. 0.1.0, %s\n\n", date);
}

static void tell_map(const wt_viewers *server, wt_viewer *viewer) {
    wits_value name = wt_ctf_map_name(wt_ctf_of(server->match));
    wt_buffer_add_string(&viewer->unsent, "MAP NAME: ");
    wt_write_visible(wt_buffer_sink(&viewer->unsent), name.as.text, name.length);
    wt_buffer_add_string(&viewer->unsent, " \n");
}

static void answer(const wt_viewers *server, wt_viewer *viewer) {
    if (strstr(viewer->request, "READY") && viewer->stage == WT_VIEWER_GREETED) {
        wt_buffer_add_string(&viewer->unsent, "COM Server: Connection Accepted\n");
        viewer->stage = WT_VIEWER_ACCEPTED;
        viewer->map_due = wt_system_seconds() + MAP_DELAY;
    } else if (strstr(viewer->request, "MAPNAME")) {
        tell_map(server, viewer);
    } else if (strstr(viewer->request, "QUIT")) {
        wt_buffer_add_string(&viewer->unsent, "COM Server: Connection Closed\n");
        viewer->stage = WT_VIEWER_LEAVING;
    }
}

static void listen_to(const wt_viewers *server, wt_viewer *viewer) {
    char bytes[READ_SIZE];
    ptrdiff_t size = wt_socket_read(viewer->socket, bytes, sizeof bytes);
    for (ptrdiff_t i = 0; i < size && viewer->stage != WT_VIEWER_LEAVING; i++) {
        if (bytes[i] == '\n') {
            viewer->request[viewer->request_size] = '\0';
            viewer->request_size = 0;
            answer(server, viewer);
        } else if (bytes[i] && viewer->request_size < WT_LONGEST_REQUEST - 1) {
            viewer->request[viewer->request_size++] = bytes[i];
        }
    }
    // One that is ready may have closed only its own direction. A write will tell.
    if (size < 0 && viewer->stage == WT_VIEWER_GREETED) {
        viewer->stage = WT_VIEWER_LEAVING;
    }
    if (viewer->stage == WT_VIEWER_ACCEPTED && wt_system_seconds() >= viewer->map_due) {
        tell_map(server, viewer);
        viewer->stage = WT_VIEWER_WATCHING;
    }
}

static void send_unsent(wt_viewer *viewer) {
    wt_buffer *unsent = &viewer->unsent;
    ptrdiff_t sent =
        unsent->size ? wt_socket_write(viewer->socket, unsent->bytes, unsent->size) : 0;
    if (sent > 0) {
        unsent->size -= (size_t)sent;
        memmove(unsent->bytes, unsent->bytes + sent, unsent->size);
    }
    if (sent < 0 || unsent->failed || unsent->size > MOST_UNSENT ||
        (viewer->stage == WT_VIEWER_LEAVING && !unsent->size)) {
        dismiss(viewer);
    }
}

// A viewer that has not yet taken the last frame misses this one.
static void offer_frame(wt_viewers *server, wt_viewer *viewer) {
    if (viewer->stage != WT_VIEWER_WATCHING || viewer->unsent.size) {
        return;
    }
    if (!server->frame.size) {
        wt_jgomas_frame(&server->frame, wt_ctf_of(server->match));
    }
    if (!server->frame.failed) {
        wt_buffer_add(&viewer->unsent, server->frame.bytes, server->frame.size);
    }
}

void wt_viewers_serve(wt_viewers *server) {
    if (!server->match) {
        return;
    }
    const wits_match_result *standing = wits_match_standing(server->match);
    uint32_t frame_number = standing->steps * FRAMES_A_SECOND / WITS_ARENA_RATE;
    bool frame_is_due = frame_number != server->frame_number || standing->finished;
    server->frame_number = frame_number;
    wt_buffer_clear(&server->frame);
    bool admitting = true;
    for (wt_viewer *viewer = server->viewers; viewer < server->viewers + WT_MOST_VIEWERS;
         viewer++) {
        if (viewer->stage == WT_VIEWER_ABSENT && admitting) {
            admit(server, viewer);
            admitting = viewer->stage != WT_VIEWER_ABSENT;
        }
        if (viewer->stage == WT_VIEWER_ABSENT) {
            continue;
        }
        listen_to(server, viewer);
        if (frame_is_due) {
            offer_frame(server, viewer);
        }
        if (standing->finished && viewer->stage != WT_VIEWER_LEAVING) {
            wt_buffer_printf(&viewer->unsent,
                             "COM FINISH  GAME FINISHED!! " WT_JGOMAS_WINNER "%s\n",
                             wt_jgomas_winner(standing));
        }
        send_unsent(viewer);
    }
    if (standing->finished) {
        wt_viewers_close(server);
    }
}

void wt_viewers_close(wt_viewers *server) {
    if (!server->match) {
        return;
    }
    for (uint32_t i = 0; i < WT_MOST_VIEWERS; i++) {
        if (server->viewers[i].stage != WT_VIEWER_ABSENT) {
            dismiss(&server->viewers[i]);
        }
    }
    wt_socket_close(server->listener);
    wt_buffer_free(&server->frame);
    server->match = NULL;
}
