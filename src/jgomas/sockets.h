// TCP on the loopback address. No call here ever waits.
#ifndef WT_SOCKETS_H
#define WT_SOCKETS_H

#include <wits/base.h>

typedef intptr_t wt_socket;

#define WT_NO_SOCKET ((wt_socket)-1)

// Port 0 takes a free one, and is set to it. A failure gives WT_NO_SOCKET and sets errno.
wt_socket wt_socket_listen(uint16_t *port);

// WT_NO_SOCKET if nobody is waiting.
wt_socket wt_socket_accept(wt_socket listener);

// Both give the bytes moved, perhaps none, or -1 once that direction is closed.
ptrdiff_t wt_socket_read(wt_socket connection, void *bytes, size_t capacity);
ptrdiff_t wt_socket_write(wt_socket connection, const void *bytes, size_t size);

void wt_socket_close(wt_socket open);

#endif
