#include "desk.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/source.h"

int desk_open(void **state) {
    desk *self = calloc(1, sizeof *self);
    assert_non_null(self);
    test_host_open(&self->host);
    self->def = wits_brain_defaults();
    self->bytes = wt_buffer_make(&self->host.allocator);
    *state = self;
    return 0;
}

int desk_close(void **state) {
    desk *self = *state;
    wits_outline_destroy(self->outline);
    wt_buffer_free(&self->bytes);
    test_host_close(&self->host);
    free(self);
    return 0;
}

void desk_put_bytes(desk *self, const char *path, const void *bytes, size_t size) {
    wt_buffer_clear(&self->bytes);
    wt_buffer_add(&self->bytes, bytes, size);
    self->def.path = path;
    self->def.text = desk_text(self);
    self->def.text_size = size;
}

void desk_put(desk *self, const char *path, const char *text) {
    desk_put_bytes(self, path, text, strlen(text));
}

void desk_read(desk *self, const char *path) {
    wt_buffer bytes = wt_buffer_make(&self->host.allocator);
    assert_ok(wt_read_file(&self->host.runtime->files, path, &bytes));
    desk_put_bytes(self, path, bytes.bytes, bytes.size);
    wt_buffer_free(&bytes);
}

const char *desk_text(desk *self) {
    return wt_buffer_text(&self->bytes);
}

const wits_outline *desk_look(desk *self) {
    wits_outline_destroy(self->outline);
    test_host_clear_log(&self->host);
    assert_ok(wits_outline_create(self->host.runtime, &self->def, &self->outline));
    return self->outline;
}

const wits_part *desk_part(desk *self, const char *id) {
    const wits_outline *outline = desk_look(self);
    uint32_t index = 0;
    while (index < outline->part_count && strcmp(outline->parts[index].id, id) != 0) {
        index++;
    }
    assert_in_range(index + 1, 1, outline->part_count);
    return &outline->parts[index];
}

const char *desk_value(desk *self, const char *id, const char *field) {
    const wits_part *part = desk_part(self, id);
    for (uint32_t i = 0; i < part->field_count; i++) {
        if (strcmp(part->fields[i].name, field) == 0) {
            return part->fields[i].value;
        }
    }
    return "(no such field)";
}

static void assert_splices_make(desk *self, const wits_splice *splices, uint32_t count,
                                const char *old, size_t old_size, const char *wanted, size_t size) {
    wt_buffer made = wt_buffer_make(&self->host.allocator);
    assert_true(wits_splices_apply(splices, count, old, old_size, wt_buffer_sink(&made)));
    assert_int_equal(made.size, size);
    assert_memory_equal(wt_buffer_text(&made), wanted, size);
    wt_buffer_free(&made);
}

static void check_change(desk *self, const wits_change *change) {
    const char *old = desk_text(self);
    size_t size = self->bytes.size;
    uint32_t count = change->count;
    assert_splices_make(self, change->patches, count, old, size, change->bytes, change->size);
    assert_splices_make(self, change->undo, count, change->bytes, change->size, old, size);
    wt_region region = wt_region_make(&self->host.allocator);
    wt_source before;
    wt_source after;
    assert_ok(wt_source_decode(&before, &region, "", old, size, (wits_log){0}));
    assert_ok(wt_source_decode(&after, &region, "", change->bytes, change->size, (wits_log){0}));
    assert_splices_make(self, change->splices, count, before.text, before.length, after.text,
                        after.length);
    wt_region_free(&region);
}

wits_status desk_try(desk *self, wits_edit edit) {
    wits_change *change = NULL;
    test_host_clear_log(&self->host);
    wits_status status = wits_change_create(self->host.runtime, &self->def, &edit, &change);
    if (status != WITS_OK) {
        assert_int_equal(status, WITS_ERROR_INPUT);
        assert_contains(self->host.codes, "@");
        assert_string_equal(strchr(self->host.codes, ' '), " ");
        return status;
    }
    assert_string_equal(self->host.log, "");
    check_change(self, change);
    snprintf(self->part, sizeof self->part, "%s", change->part ? change->part : "");
    self->splice_count = change->count;
    desk_put_bytes(self, self->def.path, change->bytes, change->size);
    wits_change_destroy(change);
    return status;
}

void desk_do(desk *self, wits_edit edit, const char *file, int line) {
    if (desk_try(self, edit) != WITS_OK) {
        print_error("%s\n%s", desk_text(self), self->host.log);
        _fail(file, line);
    }
}
