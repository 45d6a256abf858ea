#include "base/text.h"

#include <stdio.h>

#include "base/buffer.h"

bool wt_text_is(const char *text, size_t length, const char *word) {
    return strlen(word) == length && (length == 0 || memcmp(text, word, length) == 0);
}

bool wt_text_is_any_case(const char *text, size_t length, const char *word) {
    size_t at = 0;
    while (at < length && word[at] && wt_lower(text[at]) == wt_lower(word[at])) {
        at++;
    }
    return at == length && !word[at];
}

bool wt_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool wt_contains_any_case(const char *text, const char *word) {
    size_t length = strlen(word);
    for (size_t left = strlen(text); left >= length; left--, text++) {
        if (wt_text_is_any_case(text, length, word)) {
            return true;
        }
    }
    return false;
}

void wt_copy_text(char *storage, size_t capacity, const char *text) {
    wt_buffer buffer = wt_buffer_in(storage, capacity);
    wt_buffer_add_string(&buffer, text);
    wt_buffer_text(&buffer);
}

bool wt_text_is_listed(const char *text, size_t length, const char *const *words) {
    while (*words && !wt_text_is_any_case(text, length, *words)) {
        words++;
    }
    return *words != NULL;
}

uint32_t wt_digit_value(char c) {
    return (uint32_t)(wt_is_digit(c) ? c - '0' : wt_is_letter(c) ? wt_lower(c) - 'a' + 10 : 36);
}

size_t wt_last_dotted_part(const char *text, size_t length) {
    while (length > 0 && text[length - 1] != '.') {
        length--;
    }
    return length;
}

size_t wt_utf8_encode(uint32_t character, char *out) {
    if (character < 0x80) {
        out[0] = (char)character;
        return 1;
    }
    size_t length = character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    for (size_t at = length - 1; at > 0; at--) {
        out[at] = (char)(0x80 | (character & 0x3F));
        character >>= 6;
    }
    out[0] = (char)((0xFF00U >> length) | character);
    return length;
}

static size_t length_by_first_byte(char byte) {
    unsigned char first = (unsigned char)byte;
    return first < 0x80 ? 1 : first < 0xC0 ? 0 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
}

size_t wt_utf8_decode(const char *text, size_t length, uint32_t *character) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t size = length ? length_by_first_byte(text[0]) : 0;
    if (size == 0 || size > length) {
        return 0;
    }
    uint32_t code = (unsigned char)text[0] & (0xFFU >> size);
    for (size_t at = 1; at < size; at++) {
        if (!wt_utf8_continues(text[at])) {
            return 0;
        }
        code = code << 6 | ((unsigned char)text[at] & 0x3FU);
    }
    *character = code;
    bool surrogate = code >= 0xD800 && code < 0xE000;
    return code < least[size] || code > 0x10FFFF || surrogate ? 0 : size;
}

size_t wt_utf8_whole_length(const char *text, size_t length) {
    for (size_t back = 1; back <= 3 && back <= length; back++) {
        if (!wt_utf8_continues(text[length - back])) {
            return length_by_first_byte(text[length - back]) > back ? length - back : length;
        }
    }
    return length;
}

static bool write_escape(wits_sink sink, char c) {
    static const char plain[] = "\"\\\n\t\r";
    const char *known = c ? strchr(plain, c) : NULL;
    char escape[8];
    if (known) {
        snprintf(escape, sizeof escape, "\\%c", "\"\\ntr"[known - plain]);
    } else {
        snprintf(escape, sizeof escape, "\\u%04x", (unsigned char)c);
    }
    return wt_write_string(sink, escape);
}

bool wt_write_quoted(wits_sink sink, const char *text, size_t length) {
    bool ok = wt_write(sink, "\"", 1);
    size_t written = 0;
    for (size_t at = 0; ok && at < length; at++) {
        char c = text[at];
        if (c == '"' || c == '\\' || c == 0x7F || (unsigned char)c < 0x20) {
            ok = wt_write(sink, text + written, at - written) && write_escape(sink, c);
            written = at + 1;
        }
    }
    return ok && (written == length || wt_write(sink, text + written, length - written)) &&
           wt_write(sink, "\"", 1);
}
