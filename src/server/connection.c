#include "server/connection.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "server/platform.h"
#include "server/tabs.h"
#include "toolkit/system.h"

// For a tab to answer a goodbye.
#define SECONDS_TO_LEAVE 0.5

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
    wt_monitor monitor;
    bool has_ended; // The reader is done. The monitor guards this.
    wits_allocator allocator;
    wt_buffer request; // The fragments so far.
} connection;

// Gives what a handler returns to end the connection.
static int say_goodbye(struct mg_connection *socket, int reason) {
    const char code[] = {(char)(reason >> 8), (char)(reason & 0xFF)};
    mg_websocket_write(socket, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, code, sizeof code);
    return 0;
}

static bool await_end(connection *self) {
    double deadline = wt_system_seconds() + SECONDS_TO_LEAVE;
    WT_LOCK(&self->monitor);
    for (double left; !self->has_ended && (left = deadline - wt_system_seconds()) > 0;) {
        wt_platform_wait(&self->monitor, left);
    }
    bool has_ended = self->has_ended;
    WT_UNLOCK(&self->monitor);
    return has_ended;
}

WT_THREAD_MAIN(write_messages, argument) {
    connection *self = argument;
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
    // This asks a reader that is waiting to stop. At any other time it would close the socket under
    // civetweb's own thread, so it is only for a tab that has stayed silent.
    if (!await_end(self)) {
        mg_close_connection(self->socket);
    }
    return 0;
}

static bool start_writer(connection *self) {
    if (!WT_MONITOR_INIT(&self->monitor)) {
        return false;
    }
    bool has_started = WT_THREAD_START(&self->writer, write_messages, self);
    if (!has_started) {
        WT_MONITOR_FREE(&self->monitor);
    }
    return has_started;
}

void wt_connection_begin(struct mg_connection *socket, void *tabs) {
    connection *self = malloc(sizeof *self);
    uint64_t tab = self ? wt_tabs_open(tabs) : 0;
    if (tab) {
        *self = (connection){
            .socket = socket, .tabs = tabs, .tab = tab, .allocator = wt_system_allocator()};
        self->request = wt_buffer_make(&self->allocator);
        if (start_writer(self)) {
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
        WT_LOCK(&self->monitor);
        self->has_ended = true;
        WT_WAKE_ALL(&self->monitor);
        WT_UNLOCK(&self->monitor);
        wt_tabs_close(tabs, self->tab);
        WT_THREAD_JOIN(self->writer);
        WT_MONITOR_FREE(&self->monitor);
        wt_buffer_free(&self->request);
        free(self);
    }
}
