#include "tournament/words.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

const char *wt_region_format(wt_region *region, const char *format, ...) {
    va_list args;
    va_start(args, format);
    int length = vsnprintf(NULL, 0, format, args);
    va_end(args);
    size_t size = (size_t)WT_MAX(length, 0) + 1;
    char *text = WT_NEW(region, char, size);
    if (text) {
        va_start(args, format);
        vsnprintf(text, size, format, args);
        va_end(args);
    }
    return text ? text : "";
}

const char *wt_region_legible(wt_region *region, const char *text, size_t length) {
    char *copy = WT_NEW(region, char, length + 1);
    for (size_t at = 0, used = 0; copy && at < length;) {
        uint32_t character = 0;
        size_t size = wt_utf8_decode(text + at, length - at, &character);
        if (!size || character < ' ' || (character >= 0x7F && character < 0xA0)) {
            copy[used++] = '?';
        } else {
            memcpy(copy + used, text + at, size);
            used += size;
        }
        at += WT_MAX(size, 1);
    }
    return copy ? copy : "";
}

bool wt_is_one_of(const char *text, size_t length, const char *const *words) {
    while (*words && !wt_text_is_any_case(text, length, *words)) {
        words++;
    }
    return *words != NULL;
}

int wt_compare_naturally(const char *a, const char *b) {
    for (; *a || *b; a++, b++) {
        size_t digits = strspn(a, "0123456789");
        size_t other_digits = strspn(b, "0123456789");
        if (digits && other_digits && digits != other_digits) {
            return digits < other_digits ? -1 : 1;
        }
        if (*a != *b) {
            return (unsigned char)*a < (unsigned char)*b ? -1 : 1;
        }
    }
    return 0;
}

void wt_add_file_name(wt_buffer *path, const char *text) {
    for (const char *at = text; *at; at++) {
        bool at_edge = at == text || !at[1];
        if ((unsigned char)*at < ' ' || strchr("/\\:*?\"<>|%", *at) ||
            (at_edge && strchr(". ", *at))) {
            wt_buffer_printf(path, "%%%02X", (unsigned char)*at);
        } else {
            wt_buffer_add(path, at, 1);
        }
    }
}
