#include "toolkit/spare_json/jansson.h"

#include <stdarg.h>
#include <string.h>

// After a failure it goes on to the end, since it must release every value that it was given.
typedef struct packer {
    const char *format;
    va_list args;
    bool failed;
} packer;

static char peek(packer *self) {
    self->format += strspn(self->format, " \t\n,:");
    return *self->format;
}

static bool take(packer *self, char letter) {
    bool is_next = peek(self) == letter;
    self->format += is_next;
    return is_next;
}

static json_t *needed(packer *self, json_t *value) {
    self->failed = self->failed || !value;
    return value;
}

// An argument of NULL is null before "?", and is left out before "*".
static json_t *pack_pointer(packer *self, bool is_given, json_t *value) {
    if (take(self, '?')) {
        return needed(self, is_given ? value : json_null());
    }
    return take(self, '*') && !is_given ? NULL : needed(self, value);
}

static json_t *pack_value(packer *self);

static json_t *pack_entries(packer *self, json_t *container, char end) {
    while (peek(self) && !take(self, end)) {
        const char *key = end == '}' && take(self, 's') ? va_arg(self->args, const char *) : NULL;
        json_t *value = pack_value(self);
        if (value && (end == '}' ? json_object_set_new(container, key, value)
                                 : json_array_append_new(container, value)) != 0) {
            self->failed = true;
        }
    }
    return needed(self, container);
}

static json_t *pack_value(packer *self) {
    char letter = peek(self);
    self->format += letter != '\0';
    switch (letter) {
    case '{':
        return pack_entries(self, json_object(), '}');
    case '[':
        return pack_entries(self, json_array(), ']');
    case 's': {
        const char *text = va_arg(self->args, const char *);
        return pack_pointer(self, text != NULL, json_string(text));
    }
    case 'o':
    case 'O': {
        json_t *value = va_arg(self->args, json_t *);
        return pack_pointer(self, value != NULL, letter == 'O' ? json_incref(value) : value);
    }
    case 'i':
    case 'b': {
        int number = va_arg(self->args, int);
        return needed(self, letter == 'i' ? json_integer(number) : json_boolean(number));
    }
    case 'I':
        return needed(self, json_integer(va_arg(self->args, json_int_t)));
    case 'f':
        return needed(self, json_real(va_arg(self->args, double)));
    case 'n':
        return needed(self, json_null());
    default:
        // Nothing says what the other arguments are.
        self->format = "";
        return needed(self, NULL);
    }
}

json_t *json_pack(const char *format, ...) {
    packer self = {.format = format};
    va_start(self.args, format);
    json_t *json = pack_value(&self);
    va_end(self.args);
    if (self.failed || peek(&self)) {
        json_decref(json);
        return NULL;
    }
    return json;
}
