#include "toolkit/spare_json/jansson.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/text.h"

static void write_text(wt_buffer *out, const char *text, size_t length, size_t flags) {
    static const char escaped[] = "\"\\\b\f\n\r\t";
    wt_buffer_add_string(out, "\"");
    for (size_t at = 0, size = 0; at < length; at += size) {
        uint32_t character = 0;
        size = wt_utf8_decode(text + at, length - at, &character);
        const char *special = character ? strchr(escaped, text[at]) : NULL;
        if (special) {
            wt_buffer_printf(out, "\\%c", "\"\\bfnrt"[special - escaped]);
        } else if (character >= ' ' && (size == 1 || !(flags & JSON_ENSURE_ASCII))) {
            wt_buffer_add(out, text + at, size);
        } else if (character < 0x10000) {
            wt_buffer_printf(out, "\\u%04X", character);
        } else {
            wt_buffer_printf(out, "\\u%04X\\u%04X", 0xD800 + ((character - 0x10000) >> 10),
                             0xDC00 + (character & 0x3FF));
        }
    }
    wt_buffer_add_string(out, "\"");
}

// It keeps a point or an exponent, so as to be read back as a real.
static void write_real(wt_buffer *out, double number, size_t flags) {
    int digits = (int)(flags >> WT_JSON_PRECISION_SHIFT);
    char text[64];
    snprintf(text, sizeof text, "%.*g", digits ? digits : 17, number);
    size_t length = strcspn(text, "e");
    // A game may have set a locale with a decimal comma.
    size_t whole = strspn(text, "-0123456789");
    if (whole < length) {
        text[whole] = '.';
    }
    wt_buffer_add(out, text, length);
    if (text[length]) {
        wt_buffer_printf(out, "e%ld", strtol(text + length + 1, NULL, 10));
    } else if (whole == length) {
        wt_buffer_add_string(out, ".0");
    }
}

static void write_value(wt_buffer *out, const json_t *json, size_t flags);

static void write_entries(wt_buffer *out, const json_t *json, const char *brackets, size_t flags) {
    size_t separator_length = flags & JSON_COMPACT ? 1 : 2;
    wt_buffer_add(out, brackets, 1);
    for (size_t i = 0; i < json->size; i++) {
        const wt_json_entry *entry = &json->entries[i];
        wt_buffer_add(out, ", ", i > 0 ? separator_length : 0);
        if (entry->key) {
            write_text(out, entry->key, strlen(entry->key), flags);
            wt_buffer_add(out, ": ", separator_length);
        }
        write_value(out, entry->value, flags);
    }
    wt_buffer_add(out, brackets + 1, 1);
}

static void write_value(wt_buffer *out, const json_t *json, size_t flags) {
    if (json_is_object(json) || json_is_array(json)) {
        write_entries(out, json, json_is_object(json) ? "{}" : "[]", flags);
    } else if (json_is_string(json)) {
        write_text(out, json->text, json->size, flags);
    } else if (json_is_integer(json)) {
        wt_buffer_printf(out, "%lld", json->integer);
    } else if (json_is_real(json)) {
        write_real(out, json->real, flags);
    } else {
        wt_buffer_add_string(out, json_is_true(json)    ? "true"
                                  : json_is_false(json) ? "false"
                                                        : "null");
    }
}

char *json_dumps(const json_t *json, size_t flags) {
    if (!json || !(json_is_object(json) || json_is_array(json) || flags & JSON_ENCODE_ANY)) {
        return NULL;
    }
    wits_allocator allocator = wt_system_allocator();
    wt_buffer out = wt_buffer_make(&allocator);
    write_value(&out, json, flags);
    const char *text = wt_buffer_text(&out);
    char *copy = out.failed ? NULL : malloc(out.size + 1);
    if (copy) {
        memcpy(copy, text, out.size + 1);
    }
    wt_buffer_free(&out);
    return copy;
}

int json_dumpf(const json_t *json, FILE *file, size_t flags) {
    char *text = json_dumps(json, flags);
    bool written = text && fputs(text, file) >= 0;
    free(text);
    return written ? 0 : -1;
}

void json_get_alloc_funcs(json_malloc_t *take, json_free_t *give_back) {
    if (take) {
        *take = malloc;
    }
    if (give_back) {
        *give_back = free;
    }
}
