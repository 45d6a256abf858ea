// Runs the studio for a folder, until the program is interrupted.
#ifndef WT_SERVING_H
#define WT_SERVING_H

#include "server/listener.h"
#include "server/studio.h"

typedef struct wt_serving {
    wt_studio *studio;
    wt_listener *listener;
} wt_serving;

// `path` is a folder, or a recording to open in its folder. That becomes the working folder, so
// that the page's paths are short. It tells the log of any failure but lack of memory. Close it
// whether or not it opens.
wits_status wt_serving_open(wt_serving *serving, const char *path, uint16_t port, wits_log log);
void wt_serving_run(wt_serving *serving);
void wt_serving_close(wt_serving *serving);

#endif
