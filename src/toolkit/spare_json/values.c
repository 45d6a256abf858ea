#include "toolkit/spare_json/jansson.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#include "base/text.h"

json_t *wt_json_make(json_type type) {
    json_t *json = malloc(sizeof *json);
    if (json) {
        *json = (json_t){.type = type, .references = 1};
    }
    return json;
}

json_t *json_integer(json_int_t number) {
    json_t *json = wt_json_make(JSON_INTEGER);
    if (json) {
        json->integer = number;
    }
    return json;
}

json_t *json_real(double number) {
    json_t *json = isfinite(number) ? wt_json_make(JSON_REAL) : NULL;
    if (json) {
        json->real = number;
    }
    return json;
}

// NULL unless it is UTF-8.
static char *copy_text(const char *text, size_t length) {
    uint32_t character = 0;
    for (size_t at = 0, size = 0; at < length; at += size) {
        size = wt_utf8_decode(text + at, length - at, &character);
        if (size == 0) {
            return NULL;
        }
    }
    char *copy = malloc(length + 1);
    if (copy) {
        memcpy(copy, text, length);
        copy[length] = '\0';
    }
    return copy;
}

json_t *json_stringn(const char *text, size_t length) {
    char *copy = text ? copy_text(text, length) : NULL;
    json_t *json = copy ? wt_json_make(JSON_STRING) : NULL;
    if (!json) {
        free(copy);
        return NULL;
    }
    json->text = copy;
    json->size = length;
    return json;
}

json_t *json_string(const char *text) {
    return text ? json_stringn(text, strlen(text)) : NULL;
}

json_t *json_sprintf(const char *format, ...) {
    va_list args;
    va_start(args, format);
    int length = vsnprintf(NULL, 0, format, args);
    va_end(args);
    char *text = length < 0 ? NULL : malloc((size_t)length + 1);
    if (text) {
        va_start(args, format);
        vsnprintf(text, (size_t)length + 1, format, args);
        va_end(args);
    }
    json_t *json = json_stringn(text, (size_t)length);
    free(text);
    return json;
}

json_t *json_incref(json_t *json) {
    if (json) {
        wt_atomic_add(&json->references, 1);
    }
    return json;
}

void json_decref(json_t *json) {
    if (!json || wt_atomic_add(&json->references, -1) > 0) {
        return;
    }
    for (size_t i = 0; json->entries && i < json->size; i++) {
        free(json->entries[i].key);
        json_decref(json->entries[i].value);
    }
    free(json->entries);
    free(json->text);
    free(json);
}

int json_equal(const json_t *first, const json_t *second) {
    if (!first || !second || first->type != second->type || first->size != second->size) {
        return false;
    }
    for (size_t i = 0; first->entries && i < first->size; i++) {
        const char *key = first->entries[i].key;
        if (!json_equal(first->entries[i].value,
                        key ? json_object_get(second, key) : json_array_get(second, i))) {
            return false;
        }
    }
    return first->integer == second->integer && first->real == second->real &&
           (!first->text || memcmp(first->text, second->text, first->size) == 0);
}

json_int_t json_integer_value(const json_t *json) {
    return json ? json->integer : 0;
}

double json_number_value(const json_t *json) {
    return json_is_real(json) ? json->real : (double)json_integer_value(json);
}

const char *json_string_value(const json_t *json) {
    return json ? json->text : NULL;
}

size_t json_string_length(const json_t *json) {
    return json_is_string(json) ? json->size : 0;
}

static int refuse(json_t *value) {
    json_decref(value);
    return -1;
}

static int replace(wt_json_entry *entry, json_t *value) {
    json_decref(entry->value);
    entry->value = value;
    return 0;
}

static int insert(json_t *json, size_t index, wt_json_entry entry) {
    if (json->size == json->capacity) {
        size_t capacity = json->capacity * 2 + 4;
        wt_json_entry *entries = realloc(json->entries, capacity * sizeof entry);
        if (!entries) {
            free(entry.key);
            return refuse(entry.value);
        }
        json->entries = entries;
        json->capacity = capacity;
    }
    memmove(json->entries + index + 1, json->entries + index, (json->size - index) * sizeof entry);
    json->entries[index] = entry;
    json->size++;
    return 0;
}

size_t json_array_size(const json_t *array) {
    return json_is_array(array) ? array->size : 0;
}

json_t *json_array_get(const json_t *array, size_t index) {
    return index < json_array_size(array) ? array->entries[index].value : NULL;
}

int json_array_set_new(json_t *array, size_t index, json_t *value) {
    return value && index < json_array_size(array) ? replace(&array->entries[index], value)
                                                   : refuse(value);
}

int json_array_insert_new(json_t *array, size_t index, json_t *value) {
    return value && json_is_array(array) && index <= array->size
               ? insert(array, index, (wt_json_entry){NULL, value})
               : refuse(value);
}

int json_array_append_new(json_t *array, json_t *value) {
    return json_array_insert_new(array, json_array_size(array), value);
}

size_t json_object_size(const json_t *object) {
    return json_is_object(object) ? object->size : 0;
}

// The tools' objects have a few members each, so a search is quick enough.
static wt_json_entry *find_member(const json_t *object, const char *key) {
    for (size_t i = 0; key && i < json_object_size(object); i++) {
        if (strcmp(object->entries[i].key, key) == 0) {
            return &object->entries[i];
        }
    }
    return NULL;
}

json_t *json_object_get(const json_t *object, const char *key) {
    const wt_json_entry *member = find_member(object, key);
    return member ? member->value : NULL;
}

int json_object_set_new(json_t *object, const char *key, json_t *value) {
    if (!value || !key || !json_is_object(object)) {
        return refuse(value);
    }
    wt_json_entry *member = find_member(object, key);
    if (member) {
        return replace(member, value);
    }
    char *copy = copy_text(key, strlen(key));
    return copy ? insert(object, object->size, (wt_json_entry){copy, value}) : refuse(value);
}

void *json_object_iter(json_t *object) {
    return json_object_size(object) > 0 ? object->entries : NULL;
}

void *json_object_iter_next(json_t *object, void *at) {
    wt_json_entry *next = (wt_json_entry *)at + 1;
    return next < object->entries + object->size ? next : NULL;
}

const char *json_object_iter_key(void *at) {
    return at ? ((wt_json_entry *)at)->key : NULL;
}

json_t *json_object_iter_value(void *at) {
    return at ? ((wt_json_entry *)at)->value : NULL;
}
