// Speaks HTTP and WebSocket by hand to a server in this process, so that it can also get them
// wrong.
#ifndef TEST_CLIENT_H
#define TEST_CLIENT_H

#include "desk.h"

typedef struct server {
    unsigned port;
    char token[40];
    void (*serve)(void); // Gives the owner a turn, while the client waits.
} server;

server server_at(const char *address, void (*serve)(void));

// Sends a request's head, in which the caller ends each line, and gives the open socket.
int send_head(const server *to, const char *format, ...) WT_PRINTF(2, 3);

// Reads to the end, and closes the socket. The text lasts until the next call.
const char *read_response(const server *from, int socket);

// `headers` go with the usual ones. Gives -1 if the server refuses.
int open_tab(const server *to, const char *headers);

enum {
    TEXT_FRAME = 0x81,
    CLOSE_FRAME = 0x88
};

void send_frame(int tab, int bits, const char *bytes, size_t size);

// The next message, which lasts until the next call; or, for a close frame, the number in it.
json_t *receive(const server *from, int tab);

// Sends a request, and gives the result. Notifications that come first are dropped.
json_t *call(const server *to, int tab, const char *method, const char *params);

// The params of the next such notification.
json_t *await(const server *from, int tab, const char *method);

#endif
