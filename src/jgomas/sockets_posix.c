// sockets.h for Linux, macOS and the BSDs.
#include "jgomas/sockets.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    BACKLOG = 16,
    // Left to itself, the system would queue minutes of old news for a slow reader.
    SEND_BUFFER = 1 << 16
};

static bool set_option(int handle, int level, int option, int value) {
    return setsockopt(handle, level, option, &value, sizeof value) == 0;
}

static wt_socket keep_if(int handle, bool worked) {
    if (worked && fcntl(handle, F_SETFL, O_NONBLOCK) == 0) {
        return handle;
    }
    int cause = errno;
    close(handle);
    errno = cause;
    return WT_NO_SOCKET;
}

wt_socket wt_socket_listen(uint16_t *port) {
    int handle = socket(AF_INET, SOCK_STREAM, 0);
    if (handle < 0) {
        return WT_NO_SOCKET;
    }
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    bool listening = set_option(handle, SOL_SOCKET, SO_REUSEADDR, 1) &&
                     bind(handle, (struct sockaddr *)&address, size) == 0 &&
                     listen(handle, BACKLOG) == 0 &&
                     getsockname(handle, (struct sockaddr *)&address, &size) == 0;
    *port = ntohs(address.sin_port);
    return keep_if(handle, listening);
}

wt_socket wt_socket_accept(wt_socket listener) {
    int handle = accept((int)listener, NULL, NULL);
    if (handle < 0) {
        return WT_NO_SOCKET;
    }
    return keep_if(handle, set_option(handle, IPPROTO_TCP, TCP_NODELAY, 1) &&
                               set_option(handle, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER));
}

static ptrdiff_t bytes_moved(ssize_t outcome) {
    return outcome < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : outcome;
}

ptrdiff_t wt_socket_read(wt_socket connection, void *bytes, size_t capacity) {
    ssize_t outcome = recv((int)connection, bytes, capacity, 0);
    return outcome == 0 ? -1 : bytes_moved(outcome);
}

ptrdiff_t wt_socket_write(wt_socket connection, const void *bytes, size_t size) {
    return bytes_moved(send((int)connection, bytes, size, MSG_NOSIGNAL));
}

void wt_socket_close(wt_socket open) {
    close((int)open);
}
