// Serves the page on the loopback address, and joins each WebSocket to its tab's queues.
#ifndef WT_LISTENER_H
#define WT_LISTENER_H

#include "server/tabs.h"

typedef struct wt_listener wt_listener;

// Port 0 takes any that is free. It tells the log of any failure but lack of memory.
wits_status wt_listener_open(wt_tabs *tabs, uint16_t port, wits_log log, wt_listener **listener);

// Closes every tab, and waits for their threads.
void wt_listener_close(wt_listener *listener);

// "http://127.0.0.1:PORT/TOKEN/"
const char *wt_listener_address(const wt_listener *listener);

#endif
