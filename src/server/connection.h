// One tab's WebSocket. Civetweb's thread reads it, and a thread of its own writes to it.
#ifndef WT_CONNECTION_H
#define WT_CONNECTION_H

#include <civetweb.h>

// Civetweb's WebSocket handlers. `tabs` is a wt_tabs.
void wt_connection_begin(struct mg_connection *socket, void *tabs);
int wt_connection_receive(struct mg_connection *socket, int bits, char *bytes, size_t size,
                          void *tabs);
void wt_connection_end(const struct mg_connection *socket, void *tabs);

#endif
