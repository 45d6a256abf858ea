// sockets.h for Windows. Each socket holds Winsock open for as long as it lives.
#include "jgomas/sockets.h"

#include <errno.h>
#include <winsock2.h>

#include "base/compiler.h"

enum {
    BACKLOG = 16,
    // Left to itself, the system would queue minutes of old news for a slow reader.
    SEND_BUFFER = 1 << 16
};

static bool hold_winsock(void) {
    WSADATA about;
    errno = EIO;
    return WSAStartup(MAKEWORD(2, 2), &about) == 0;
}

static bool set_option(SOCKET handle, int level, int option, int value) {
    return setsockopt(handle, level, option, (const char *)&value, sizeof value) == 0;
}

static wt_socket keep_if(SOCKET handle, bool worked) {
    u_long never_waits = 1;
    if (worked && ioctlsocket(handle, (long)FIONBIO, &never_waits) == 0) {
        return (wt_socket)handle;
    }
    int cause = WSAGetLastError();
    wt_socket_close((wt_socket)handle);
    errno = cause == WSAEADDRINUSE ? EADDRINUSE : cause == WSAEACCES ? EACCES : EIO;
    return WT_NO_SOCKET;
}

wt_socket wt_socket_listen(uint16_t *port) {
    if (!hold_winsock()) {
        return WT_NO_SOCKET;
    }
    SOCKET handle = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int size = sizeof address;
    // Here SO_REUSEADDR would let two programs listen on one port.
    bool listening = handle != INVALID_SOCKET &&
                     bind(handle, (struct sockaddr *)&address, size) == 0 &&
                     listen(handle, BACKLOG) == 0 &&
                     getsockname(handle, (struct sockaddr *)&address, &size) == 0;
    *port = ntohs(address.sin_port);
    return keep_if(handle, listening);
}

wt_socket wt_socket_accept(wt_socket listener) {
    if (!hold_winsock()) {
        return WT_NO_SOCKET;
    }
    SOCKET handle = accept((SOCKET)listener, NULL, NULL);
    return keep_if(handle, handle != INVALID_SOCKET &&
                               set_option(handle, IPPROTO_TCP, TCP_NODELAY, 1) &&
                               set_option(handle, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER));
}

static ptrdiff_t bytes_moved(int outcome) {
    return outcome < 0 && WSAGetLastError() == WSAEWOULDBLOCK ? 0 : outcome;
}

ptrdiff_t wt_socket_read(wt_socket connection, void *bytes, size_t capacity) {
    int outcome = recv((SOCKET)connection, bytes, (int)WT_MIN(capacity, INT32_MAX), 0);
    return outcome == 0 ? -1 : bytes_moved(outcome);
}

ptrdiff_t wt_socket_write(wt_socket connection, const void *bytes, size_t size) {
    return bytes_moved(send((SOCKET)connection, bytes, (int)WT_MIN(size, INT32_MAX), 0));
}

void wt_socket_close(wt_socket open) {
    closesocket((SOCKET)open);
    WSACleanup();
}
