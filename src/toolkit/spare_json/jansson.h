// The calls of jansson that the tools make, for a build that cannot have it, as when
// cross-compiling. They print the same bytes. tests/toolkit runs one test against both.
#ifndef WT_SPARE_JSON_H
#define WT_SPARE_JSON_H

#include <stdbool.h>
#include <stdio.h>

#include "base/compiler.h"

typedef long long json_int_t;

typedef enum json_type {
    JSON_OBJECT,
    JSON_ARRAY,
    JSON_STRING,
    JSON_INTEGER,
    JSON_REAL,
    JSON_TRUE,
    JSON_FALSE,
    JSON_NULL
} json_type;

typedef struct json_t json_t;

typedef struct wt_json_entry {
    char *key; // NULL in an array.
    json_t *value;
} wt_json_entry;

struct json_t {
    json_type type;
    int32_t references;
    size_t size; // Of the text or the entries.
    size_t capacity;
    wt_json_entry *entries;
    char *text;
    json_int_t integer;
    double real;
};

static inline bool wt_json_is(const json_t *json, json_type type) {
    return json && json->type == type;
}

#define json_typeof(json) ((json)->type)
#define json_is_object(json) wt_json_is(json, JSON_OBJECT)
#define json_is_array(json) wt_json_is(json, JSON_ARRAY)
#define json_is_string(json) wt_json_is(json, JSON_STRING)
#define json_is_integer(json) wt_json_is(json, JSON_INTEGER)
#define json_is_real(json) wt_json_is(json, JSON_REAL)
#define json_is_true(json) wt_json_is(json, JSON_TRUE)
#define json_is_false(json) wt_json_is(json, JSON_FALSE)
#define json_is_null(json) wt_json_is(json, JSON_NULL)
#define json_is_number(json) (json_is_integer(json) || json_is_real(json))
#define json_is_boolean(json) (json_is_true(json) || json_is_false(json))

// A value of that type that is empty or zero.
json_t *wt_json_make(json_type type);

#define json_object() wt_json_make(JSON_OBJECT)
#define json_array() wt_json_make(JSON_ARRAY)
#define json_true() wt_json_make(JSON_TRUE)
#define json_false() wt_json_make(JSON_FALSE)
#define json_null() wt_json_make(JSON_NULL)
#define json_boolean(truth) wt_json_make((truth) ? JSON_TRUE : JSON_FALSE)

json_t *json_integer(json_int_t number);
json_t *json_real(double number);
json_t *json_string(const char *text);
json_t *json_stringn(const char *text, size_t length);
json_t *json_sprintf(const char *format, ...) WT_PRINTF(1, 2);

// Knows { } [ ] s o O i I f b n, and ? or * after s, o and O.
json_t *json_pack(const char *format, ...);

json_t *json_incref(json_t *json);
void json_decref(json_t *json);
int json_equal(const json_t *first, const json_t *second);

json_int_t json_integer_value(const json_t *json);
double json_number_value(const json_t *json);
const char *json_string_value(const json_t *json);
size_t json_string_length(const json_t *json);

// Those whose names end in _new take `value` over, even when they fail.
size_t json_array_size(const json_t *array);
json_t *json_array_get(const json_t *array, size_t index);
int json_array_set_new(json_t *array, size_t index, json_t *value);
int json_array_insert_new(json_t *array, size_t index, json_t *value);
int json_array_append_new(json_t *array, json_t *value);

#define json_array_foreach(array, index, value)                                                    \
    for ((index) = 0; ((value) = json_array_get(array, index)) != NULL; (index)++)

size_t json_object_size(const json_t *object);
json_t *json_object_get(const json_t *object, const char *key);
int json_object_set_new(json_t *object, const char *key, json_t *value);
void *json_object_iter(json_t *object);
void *json_object_iter_next(json_t *object, void *at);
const char *json_object_iter_key(void *at);
json_t *json_object_iter_value(void *at);

#define json_object_set_new_nocheck json_object_set_new

enum {
    JSON_REJECT_DUPLICATES = 1,
    JSON_COMPACT = 2,
    JSON_ENSURE_ASCII = 4,
    JSON_ENCODE_ANY = 8,
    WT_JSON_PRECISION_SHIFT = 4
};

#define JSON_REAL_PRECISION(digits) ((digits) << WT_JSON_PRECISION_SHIFT)

enum json_error_code {
    json_error_invalid_syntax,
    json_error_out_of_memory
};

typedef struct json_error_t {
    int position; // Just past the byte that is wrong.
    const char *text;
    enum json_error_code code;
} json_error_t;

static inline enum json_error_code json_error_code(const json_error_t *error) {
    return error->code;
}

json_t *json_loadb(const char *text, size_t length, size_t flags, json_error_t *error);
char *json_dumps(const json_t *json, size_t flags);
int json_dumpf(const json_t *json, FILE *file, size_t flags);

typedef void *(*json_malloc_t)(size_t size);
typedef void (*json_free_t)(void *block);
void json_get_alloc_funcs(json_malloc_t *take, json_free_t *give_back);

#endif
