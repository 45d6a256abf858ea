// An outline as JSON, for a page.
#include <wits/edit.h>

#include <stdio.h>

#include "base/buffer.h"
#include "base/text.h"

typedef struct json {
    const wits_outline *outline;
    wits_sink sink;
    bool ok;
    bool needs_comma;
} json;

static void write_raw(json *out, const char *text) {
    out->ok = out->ok && wt_write_string(out->sink, text);
}

// `key` is NULL in an array.
static void begin_value(json *out, const char *key, const char *text) {
    write_raw(out, out->needs_comma ? "," : "");
    if (key) {
        out->ok = out->ok && wt_write_quoted(out->sink, key, strlen(key));
        write_raw(out, ":");
    }
    write_raw(out, text);
    out->needs_comma = true;
}

static void open_with(json *out, const char *key, const char *bracket) {
    begin_value(out, key, bracket);
    out->needs_comma = false;
}

static void close_with(json *out, const char *bracket) {
    write_raw(out, bracket);
    out->needs_comma = true;
}

static void write_text(json *out, const char *key, const char *text) {
    begin_value(out, key, text ? "" : "null");
    out->ok = out->ok && (!text || wt_write_quoted(out->sink, text, strlen(text)));
}

static void write_flag(json *out, const char *key, bool flag) {
    begin_value(out, key, flag ? "true" : "false");
}

static void write_id(json *out, const char *key, uint32_t part) {
    write_text(out, key, part == WITS_NONE ? NULL : out->outline->parts[part].id);
}

static void write_span(json *out, wits_span span) {
    char text[64];
    snprintf(text, sizeof text, "{\"begin\":%u,\"end\":%u}", (unsigned)span.begin,
             (unsigned)span.end);
    begin_value(out, "span", text);
}

static void write_words(json *out, const char *key, const char *const *words) {
    open_with(out, key, "[");
    for (; *words; words++) {
        write_text(out, NULL, *words);
    }
    close_with(out, "]");
}

static void write_fields(json *out, const wits_part_field *fields, uint32_t count) {
    open_with(out, "fields", "[");
    for (uint32_t i = 0; i < count; i++) {
        open_with(out, NULL, "{");
        write_text(out, "name", fields[i].name);
        write_text(out, "type", fields[i].type);
        write_text(out, "help", fields[i].help);
        write_text(out, "value", fields[i].value);
        write_words(out, "choices", fields[i].choices);
        write_span(out, fields[i].span);
        close_with(out, "}");
    }
    close_with(out, "]");
}

static void write_part(json *out, const wits_part *part) {
    open_with(out, NULL, "{");
    write_text(out, "id", part->id);
    write_text(out, "kind", part->kind);
    write_text(out, "label", part->label);
    write_text(out, "node", part->node);
    write_id(out, "parent", part->parent);
    open_with(out, "targets", "[");
    for (uint32_t i = 0; i < part->target_count; i++) {
        write_id(out, NULL, part->targets[i]);
    }
    close_with(out, "]");
    write_id(out, "definition", part->definition);
    write_span(out, part->span);
    write_fields(out, part->fields, part->field_count);
    write_words(out, "into", part->into);
    write_words(out, "beside", part->beside);
    write_words(out, "instead", part->instead);
    write_words(out, "arrows", part->arrows);
    write_flag(out, "is_target", part->is_target);
    write_flag(out, "is_movable", part->is_movable);
    write_flag(out, "is_removable", part->is_removable);
    write_flag(out, "is_implied", part->is_implied);
    close_with(out, "}");
}

static void write_kind(json *out, const wits_part_kind *kind) {
    open_with(out, NULL, "{");
    write_text(out, "name", kind->name);
    write_text(out, "help", kind->help);
    write_flag(out, "is_arrow", kind->is_arrow);
    write_fields(out, kind->fields, kind->field_count);
    close_with(out, "}");
}

static void write_entry(json *out, const wits_palette_entry *entry) {
    open_with(out, NULL, "{");
    write_text(out, "group", entry->group);
    write_text(out, "kind", entry->kind);
    write_text(out, "name", entry->name);
    write_id(out, "part", entry->part);
    close_with(out, "}");
}

bool wits_outline_export(const wits_outline *outline, wits_sink sink) {
    json out = {outline, sink, true, false};
    open_with(&out, NULL, "{");
    write_text(&out, "language", outline->language);
    write_text(&out, "dialect", outline->dialect);
    write_text(&out, "read_only", outline->read_only);
    write_flag(&out, "loads", outline->loads);
    open_with(&out, "parts", "[");
    for (uint32_t i = 0; i < outline->part_count; i++) {
        write_part(&out, &outline->parts[i]);
    }
    close_with(&out, "]");
    open_with(&out, "kinds", "[");
    for (uint32_t i = 0; i < outline->kind_count; i++) {
        write_kind(&out, &outline->kinds[i]);
    }
    close_with(&out, "]");
    open_with(&out, "palette", "[");
    for (uint32_t i = 0; i < outline->palette_count; i++) {
        write_entry(&out, &outline->palette[i]);
    }
    close_with(&out, "]");
    write_words(&out, "starts", outline->starts);
    write_words(&out, "repairs", outline->repairs);
    close_with(&out, "}");
    return out.ok;
}
