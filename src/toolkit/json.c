#include "toolkit/json.h"

#include <inttypes.h>
#include <math.h>

#include "base/buffer.h"
#include "base/text.h"

json_t *wt_json_text(const char *text) {
    return text ? wt_json_text_part(text, strlen(text)) : json_null();
}

json_t *wt_json_text_part(const char *text, size_t length) {
    size_t plain = 0;
    while (plain < length && (unsigned char)text[plain] < 0x80) {
        plain++;
    }
    if (plain == length) {
        return json_stringn(length ? text : "", length);
    }
    wits_allocator allocator = wt_system_allocator();
    wt_buffer valid = wt_buffer_make(&allocator);
    for (size_t at = 0; at < length;) {
        uint32_t character = 0;
        size_t size = wt_utf8_decode(text + at, length - at, &character);
        wt_buffer_add(&valid, size ? text + at : "\xEF\xBF\xBD", size ? size : 3);
        at += WT_MAX(size, 1);
    }
    json_t *json = valid.failed ? NULL : json_stringn(wt_buffer_text(&valid), valid.size);
    wt_buffer_free(&valid);
    return json;
}

json_t *wt_json_number(double number) {
    if (!isfinite(number)) {
        return json_null();
    }
    bool whole = number == floor(number) && fabs(number) <= 0x1p53;
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

json_t *wt_json_rounded(double number) {
    return wt_json_number(floor(number * 1000 + 0.5) / 1000);
}

json_t *wt_json_index(uint32_t index) {
    return index == WITS_NONE ? json_null() : json_integer(index);
}

json_t *wt_json_seed(uint64_t seed) {
    return json_sprintf("%" PRIu64, seed);
}

json_t *wt_json_hash(uint64_t hash) {
    return json_sprintf("%016" PRIx64, hash);
}

json_t *wt_json_value(wits_value value) {
    switch (value.kind) {
    case WITS_NIL:
        return json_null();
    case WITS_BOOLEAN:
        return json_boolean(value.as.boolean);
    case WITS_NUMBER:
        return wt_json_number(value.as.number);
    case WITS_STRING:
        return wt_json_text_part(value.as.text, value.length);
    default:
        break;
    }
    wits_allocator allocator = wt_system_allocator();
    wt_buffer text = wt_buffer_make(&allocator);
    json_t *json = wits_value_print(value, wt_buffer_sink(&text))
                       ? wt_json_text_part(text.bytes, text.size)
                       : NULL;
    wt_buffer_free(&text);
    return json;
}

json_t *wt_json_diagnostic(const wits_diagnostic *diagnostic) {
    static const char *const severities[] = {"note", "warning", "error"};
    return json_pack("{ss ss so so so so}", "severity", severities[diagnostic->severity], "code",
                     diagnostic->code, "message", wt_json_text(diagnostic->message), "path",
                     wt_json_text(diagnostic->path), "line",
                     diagnostic->line ? json_integer(diagnostic->line) : json_null(), "column",
                     diagnostic->line ? json_integer(diagnostic->column) : json_null());
}

json_t *wt_json_append(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

void wt_json_free_text(char *text) {
    json_free_t give_back;
    json_get_alloc_funcs(NULL, &give_back);
    if (text) {
        give_back(text);
    }
}

wits_status wt_json_print(json_t *json) {
    if (!json) {
        return WITS_ERROR_MEMORY;
    }
    // Seventeen digits would print 0.1 as 0.10000000000000001. ASCII cannot drive a terminal.
    bool printed = json_dumpf(json, stdout,
                              JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15)) == 0;
    putchar('\n');
    json_decref(json);
    return printed || ferror(stdout) ? WITS_OK : WITS_ERROR_MEMORY;
}
