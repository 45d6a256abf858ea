// A file that is being edited. Every edit through here is held to what all edits promise: its
// splices, patches and undo agree with the new file, and a refusal is one located error.
#ifndef TEST_EDIT_DESK_H
#define TEST_EDIT_DESK_H

#include <wits/edit.h>

#include "base/buffer.h"
#include "support/support.h"

typedef struct desk {
    test_host host;
    wits_brain_def def;
    wt_buffer bytes;
    wits_outline *outline; // Of the latest desk_look.
    char part[512];        // What the last edit added, set or moved.
    uint32_t splice_count;
} desk;

int desk_open(void **state);
int desk_close(void **state);
#define desk_test(test) cmocka_unit_test_setup_teardown(test, desk_open, desk_close)

void desk_put(desk *self, const char *path, const char *text);
void desk_put_bytes(desk *self, const char *path, const void *bytes, size_t size);
void desk_read(desk *self, const char *path);
const char *desk_text(desk *self);

// Its diagnostics replace the host's log.
const wits_outline *desk_look(desk *self);
const wits_part *desk_part(desk *self, const char *id);
const char *desk_value(desk *self, const char *id, const char *field);

wits_status desk_try(desk *self, wits_edit edit);
void desk_do(desk *self, wits_edit edit, const char *file, int line);

#define EDIT(...) ((wits_edit){.size = sizeof(wits_edit), __VA_ARGS__})
#define WITH(...)                                                                                  \
    .settings = (const wits_setting[]){__VA_ARGS__},                                               \
    .setting_count = sizeof((const wits_setting[]){__VA_ARGS__}) / sizeof(wits_setting)

#define START(name) EDIT(.operation = "start", .kind = (name))
#define ADD(what, where, other)                                                                    \
    EDIT(.operation = "add", .kind = (what), .place = (where), .anchor = (other))
#define ADD_WITH(what, where, other, ...)                                                          \
    EDIT(.operation = "add", .kind = (what), .place = (where), .anchor = (other), WITH(__VA_ARGS__))
#define SET(id, ...) EDIT(.operation = "set", .part = (id), WITH(__VA_ARGS__))
#define MOVE(id, where, other)                                                                     \
    EDIT(.operation = "move", .part = (id), .place = (where), .anchor = (other))
#define DELETE(id) EDIT(.operation = "delete", .part = (id))
#define CONNECT(source, target) EDIT(.operation = "connect", .from = (source), .to = (target))
#define CONNECT_WITH(source, target, ...)                                                          \
    EDIT(.operation = "connect", .from = (source), .to = (target), WITH(__VA_ARGS__))
#define RECONNECT(id, source, target)                                                              \
    EDIT(.operation = "reconnect", .part = (id), .from = (source), .to = (target))

#define edit_ok(self, edit) desk_do(self, edit, __FILE__, __LINE__)
#define assert_text(self, wanted) assert_string_equal(desk_text(self), wanted)
#define assert_edited(self, edit, wanted)                                                          \
    do {                                                                                           \
        edit_ok(self, edit);                                                                       \
        assert_text(self, wanted);                                                                 \
    } while (0)
// `wanted` is "code@line:column ".
#define assert_refusal(self, edit, wanted)                                                         \
    do {                                                                                           \
        assert_int_equal(desk_try(self, edit), WITS_ERROR_INPUT);                                  \
        assert_string_equal((self)->host.codes, wanted);                                           \
    } while (0)

#endif
