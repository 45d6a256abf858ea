#include "server/connection.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/system_threads.h"
#include "server/tabs.h"

enum {
    LAST_FRAGMENT = 0x80,
    OPCODE_BITS = 0x0F,
    // Why a socket is closed, in the numbers of RFC 6455.
    GOING_AWAY = 1001,
    UNSUPPORTED_DATA = 1003,
    TOO_BIG = 1009,
    TRY_AGAIN_LATER = 1013
};

typedef struct connection {
    struct mg_connection *socket;
    wt_tabs *tabs;
    uint64_t tab;
    wt_thread writer;
    wits_allocator allocator;
    wt_buffer request; // The fragments so far.
} connection;

// Gives what a handler returns to end the connection.
static int say_goodbye(struct mg_connection *socket, int reason) {
    const char code[] = {(char)(reason >> 8), (char)(reason & 0xFF)};
    mg_websocket_write(socket, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, code, sizeof code);
    return 0;
}

WT_THREAD_MAIN(write_messages, argument) {
    const connection *self = argument;
    bool sent = true;
    for (wt_message *message; sent && (message = wt_tabs_next_to_send(self->tabs, self->tab));) {
        sent = mg_websocket_write(self->socket, MG_WEBSOCKET_OPCODE_TEXT, message->text,
                                  message->size) == (int)message->size;
        free(message);
    }
    wt_tabs_close(self->tabs, self->tab);
    if (sent) {
        say_goodbye(self->socket, GOING_AWAY);
    }
    // From another thread, this only asks the reader to stop.
    mg_close_connection(self->socket);
    return 0;
}

void wt_connection_begin(struct mg_connection *socket, void *tabs) {
    connection *self = malloc(sizeof *self);
    uint64_t tab = self ? wt_tabs_open(tabs) : 0;
    if (tab) {
        *self = (connection){
            .socket = socket, .tabs = tabs, .tab = tab, .allocator = wt_system_allocator()};
        self->request = wt_buffer_make(&self->allocator);
        if (WT_THREAD_START(&self->writer, write_messages, self)) {
            mg_set_user_connection_data(socket, self);
            return;
        }
        wt_tabs_close(tabs, tab);
    }
    free(self);
    mg_set_user_connection_data(socket, NULL);
    say_goodbye(socket, TRY_AGAIN_LATER);
}

static int add_fragment(connection *self, const char *bytes, size_t size, bool is_last) {
    wt_buffer *request = &self->request;
    if (size > WT_LONGEST_REQUEST - request->size) {
        return say_goodbye(self->socket, TOO_BIG);
    }
    wt_buffer_add(request, bytes, size);
    if (request->failed || !is_last) {
        return !request->failed;
    }
    bool queued = wt_tabs_request(self->tabs, self->tab, wt_buffer_text(request), request->size);
    wt_buffer_clear(request);
    return queued;
}

int wt_connection_receive(struct mg_connection *socket, int bits, char *bytes, size_t size,
                          void *tabs) {
    (void)tabs;
    connection *self = mg_get_user_connection_data(socket);
    if (!self) {
        return 0;
    }
    switch (bits & OPCODE_BITS) {
    case MG_WEBSOCKET_OPCODE_TEXT:
    case MG_WEBSOCKET_OPCODE_CONTINUATION:
        return add_fragment(self, bytes, size, bits & LAST_FRAGMENT);
    case MG_WEBSOCKET_OPCODE_PING:
        mg_websocket_write(socket, MG_WEBSOCKET_OPCODE_PONG, bytes, size);
        return 1;
    case MG_WEBSOCKET_OPCODE_PONG:
        return 1;
    case MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE:
        return 0;
    default:
        return say_goodbye(socket, UNSUPPORTED_DATA);
    }
}

void wt_connection_end(const struct mg_connection *socket, void *tabs) {
    connection *self = mg_get_user_connection_data(socket);
    if (self) {
        wt_tabs_close(tabs, self->tab);
        WT_THREAD_JOIN(self->writer);
        wt_buffer_free(&self->request);
        free(self);
    }
}
