#include "toolkit/spare_json/jansson.h"

#include <math.h>

#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"

enum {
    DEEPEST = 2048
};

typedef struct reader {
    const char *text;
    size_t length;
    size_t at;
    size_t flags;
    const char *fault; // Without one, a failure means that memory ran out.
    wt_buffer string;
} reader;

static json_t *fail(reader *self, const char *fault) {
    self->fault = self->at < self->length ? fault : "it ends too soon";
    return NULL;
}

// For what turns out to be wrong once it has been read.
static json_t *fail_behind(reader *self, const char *fault) {
    self->at--;
    return fail(self, fault);
}

static bool next_is(const reader *self, const char *choices) {
    return self->at < self->length && self->text[self->at] && strchr(choices, self->text[self->at]);
}

static bool take(reader *self, const char *choices) {
    bool is_next = next_is(self, choices);
    self->at += is_next;
    return is_next;
}

static bool take_all(reader *self, const char *choices) {
    size_t start = self->at;
    while (take(self, choices)) {
    }
    return self->at > start;
}

static bool take_word(reader *self, const char *word) {
    take_all(self, " \t\r\n");
    size_t length = strlen(word);
    bool is_next =
        length <= self->length - self->at && memcmp(self->text + self->at, word, length) == 0;
    self->at += is_next ? length : 0;
    return is_next;
}

// 0 unless four hexadecimal digits are next.
static uint32_t read_code_unit(reader *self) {
    uint32_t unit = 0;
    for (int i = 0; i < 4; i++) {
        if (!take(self, "0123456789abcdefABCDEF")) {
            return 0;
        }
        char digit = wt_lower(self->text[self->at - 1]);
        unit = unit * 16 + (uint32_t)(wt_is_digit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    return unit;
}

// After the backslash. 0 for a bad one.
static uint32_t read_escape(reader *self) {
    static const char letters[] = "\"\\/bfnrt";
    if (take(self, letters)) {
        return (uint32_t) "\"\\/\b\f\n\r\t"[strchr(letters, self->text[self->at - 1]) - letters];
    }
    uint32_t high = take(self, "u") ? read_code_unit(self) : 0;
    if (high < 0xD800 || high > 0xDFFF) {
        return high;
    }
    uint32_t low = high < 0xDC00 && take(self, "\\") && take(self, "u") ? read_code_unit(self) : 0;
    return low >= 0xDC00 && low <= 0xDFFF ? 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00) : 0;
}

// After the opening quote.
static json_t *read_string(reader *self) {
    wt_buffer_clear(&self->string);
    while (!take(self, "\"")) {
        uint32_t character = 0;
        if (take(self, "\\")) {
            character = read_escape(self);
            if (character == 0) {
                return fail(self, "a string has a bad escape");
            }
        } else {
            size_t left = self->length - self->at;
            size_t size = left ? wt_utf8_decode(self->text + self->at, left, &character) : 0;
            if (size == 0 || character < ' ') {
                return fail(self, "a string cannot hold this character");
            }
            self->at += size;
        }
        char bytes[4];
        wt_buffer_add(&self->string, bytes, wt_utf8_encode(character, bytes));
    }
    const char *text = wt_buffer_text(&self->string);
    return self->string.failed ? NULL : json_stringn(text, self->string.size);
}

static json_t *read_number(reader *self) {
    static const char digits[] = "0123456789";
    size_t start = self->at;
    take(self, "-");
    bool is_sound = take(self, "0") || take_all(self, digits);
    size_t whole_end = self->at;
    is_sound = is_sound && (!take(self, ".") || take_all(self, digits));
    if (is_sound && take(self, "eE")) {
        take(self, "+-");
        is_sound = take_all(self, digits);
    }
    if (!is_sound) {
        return fail(self, self->at == start ? "a value should be here" : "a digit should be here");
    }
    int64_t integer = 0;
    double real = 0;
    if (self->at == whole_end) {
        return wt_parse_integer(self->text + start, self->at - start, &integer)
                   ? json_integer(integer)
                   : fail_behind(self, "this number is too big");
    }
    wt_parse_number(self->text + start, self->at - start, &real);
    return isfinite(real) ? json_real(real) : fail_behind(self, "this number is too big");
}

static json_t *read_value(reader *self, int depth);

static bool read_member(reader *self, json_t *object, int depth) {
    json_t *key = take_word(self, "\"") ? read_string(self)
                                        : fail(self, "a name in double quotes should be here");
    if (!key) {
        return false;
    }
    json_t *value = (self->flags & JSON_REJECT_DUPLICATES) && json_object_get(object, key->text)
                        ? fail_behind(self, "duplicate object key")
                    : take_word(self, ":") ? read_value(self, depth)
                                           : fail(self, "':' should be here");
    bool added = json_object_set_new(object, key->text, value) == 0;
    json_decref(key);
    return added;
}

// After the opening bracket.
static json_t *read_entries(reader *self, json_t *container, int depth) {
    bool is_object = json_is_object(container);
    for (bool first = true; container && !take_word(self, is_object ? "}" : "]"); first = false) {
        bool added = false;
        if (depth > DEEPEST) {
            fail(self, "it is nested too deeply");
        } else if (!first && !take_word(self, ",")) {
            fail(self, is_object ? "',' or '}' should be here" : "',' or ']' should be here");
        } else {
            added = is_object ? read_member(self, container, depth)
                              : json_array_append_new(container, read_value(self, depth)) == 0;
        }
        if (!added) {
            json_decref(container);
            return NULL;
        }
    }
    return container;
}

static json_t *read_value(reader *self, int depth) {
    return take_word(self, "{")       ? read_entries(self, json_object(), depth + 1)
           : take_word(self, "[")     ? read_entries(self, json_array(), depth + 1)
           : depth == 0               ? fail(self, "'[' or '{' should be here")
           : take_word(self, "\"")    ? read_string(self)
           : take_word(self, "true")  ? json_true()
           : take_word(self, "false") ? json_false()
           : take_word(self, "null")  ? json_null()
                                      : read_number(self);
}

json_t *json_loadb(const char *text, size_t length, size_t flags, json_error_t *error) {
    wits_allocator allocator = wt_system_allocator();
    reader self = {text, length, .flags = flags, .string = wt_buffer_make(&allocator)};
    json_t *json = read_value(&self, 0);
    if (json && take_word(&self, "") && self.at < length) {
        json_decref(json);
        json = fail(&self, "nothing more should be here");
    }
    if (!json && error) {
        *error = (json_error_t){(int)WT_MIN(self.at + 1, length),
                                self.fault ? self.fault : "out of memory",
                                self.fault ? json_error_invalid_syntax : json_error_out_of_memory};
    }
    wt_buffer_free(&self.string);
    return json;
}
