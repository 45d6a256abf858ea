#include "viewer_wire.h"

#include "jgomas/viewers.h"

enum {
    LISTENER = 1,
    CONNECTION,
    // Small, so that lines are cut in two.
    PACKET_SIZE = 97
};

static struct {
    wits_file unread;
    wt_buffer heard;
    bool has_come;
    int open_count;
} wire;

wt_socket wt_socket_listen(uint16_t *port) {
    *port = 1;
    wire.open_count++;
    return LISTENER;
}

wt_socket wt_socket_accept(wt_socket listener) {
    fuzz_require(listener == LISTENER);
    if (wire.has_come) {
        return WT_NO_SOCKET;
    }
    wire.has_come = true;
    wire.open_count++;
    return CONNECTION;
}

ptrdiff_t wt_socket_read(wt_socket connection, void *bytes, size_t capacity) {
    fuzz_require(connection == CONNECTION && capacity >= PACKET_SIZE);
    size_t size = WT_MIN(wire.unread.size, PACKET_SIZE);
    memcpy(bytes, wire.unread.bytes, size);
    wire.unread.bytes += size;
    wire.unread.size -= size;
    return size ? (ptrdiff_t)size : -1;
}

ptrdiff_t wt_socket_write(wt_socket connection, const void *bytes, size_t size) {
    fuzz_require(connection == CONNECTION);
    wt_buffer_add(&wire.heard, bytes, size);
    return (ptrdiff_t)size;
}

void wt_socket_close(wt_socket open) {
    fuzz_require(open == LISTENER || open == CONNECTION);
    wire.open_count--;
}

// No request changes it, so one serves for all.
static wits_match *shown_match(void) {
    static wits_runtime *runtime;
    static wits_match *match;
    if (!match) {
        wits_match_def def = wits_match_defaults();
        def.game = "ctf";
        def.teams = (const wits_team_def[]){{"yaposh:1", 0}, {"yaposh:1", 0}};
        def.team_count = 2;
        fuzz_require(wits_runtime_create(NULL, &runtime) == WITS_OK &&
                     wits_match_create(runtime, &def, &match) == WITS_OK);
    }
    return match;
}

void fuzz_serve_viewer(fuzz_parts *parts, const wits_file *requests) {
    wire.unread = *requests;
    wire.heard = wt_buffer_make(&parts->allocator);
    wire.has_come = false;
    wt_viewers server;
    fuzz_require(wt_viewers_open(&server, &parts->allocator, shown_match(), 0, parts->log) ==
                 WITS_OK);
    for (size_t i = 0; i < requests->size / PACKET_SIZE + 2; i++) {
        wt_viewers_serve(&server);
    }
    wt_viewers_close(&server);
    fuzz_require(wire.open_count == 0 && fuzz_is_harmless(wire.heard.bytes, wire.heard.size));
    fuzz_require(wire.heard.size > 0 && wire.heard.bytes[wire.heard.size - 1] == '\n');
    wt_buffer_free(&wire.heard);
}
