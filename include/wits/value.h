/** @file
 * Values: what senses answer, actions take, and facts and messages are made of.
 *
 * A value is a view. It does not own the text or the term that it points to, and the library
 * copies whatever it keeps. A value from the library lasts until its owner next changes.
 */
#ifndef WITS_VALUE_H
#define WITS_VALUE_H

#include <wits/base.h>

typedef enum wits_kind {
    WITS_NIL = 0,
    WITS_BOOLEAN = 1,
    WITS_NUMBER = 2,
    WITS_STRING = 3,
    WITS_ATOM = 4,   /**< A name, such as an enum's. */
    WITS_ENTITY = 5, /**< The host's id for an object. Saves can remap it. */
    WITS_LIST = 6,
    WITS_TERM = 7,     /**< A name with arguments: `at(guard, 3)`. */
    WITS_VARIABLE = 8, /**< In a pattern, matches anything. */
    WITS_OBJECT = 9,   /**< Belongs to an engine, and is opaque. */
    WITS_INVALID = 10, /**< What a constructor returns when its scratch is full. */
    WITS_KIND_WIDTH_ = 0x7FFFFFFF
} wits_kind;

typedef struct wits_value {
    uint16_t kind;   /**< A wits_kind. */
    uint16_t choice; /**< In an argument for a parameter with choices, which one it is. */
    uint32_t length; /**< Bytes of a string or atom. Text from the library also ends in NUL. */
    union {
        bool boolean;
        double number;
        const char *text;
        uint64_t entity;
        const uint64_t *cells; /**< Lists, terms, variables and objects: use the functions below. */
    } as;
} wits_value;

static inline wits_value wits_value_of_kind(wits_kind kind) {
    wits_value value;
    value.kind = (uint16_t)kind;
    value.choice = 0;
    value.length = 0;
    value.as.entity = 0;
    return value;
}

static inline wits_value wits_nil(void) {
    return wits_value_of_kind(WITS_NIL);
}

static inline wits_value wits_boolean(bool boolean) {
    wits_value value = wits_value_of_kind(WITS_BOOLEAN);
    value.as.boolean = boolean;
    return value;
}

static inline wits_value wits_number(double number) {
    wits_value value = wits_value_of_kind(WITS_NUMBER);
    value.as.number = number;
    return value;
}

static inline wits_value wits_entity(uint64_t entity) {
    wits_value value = wits_value_of_kind(WITS_ENTITY);
    value.as.entity = entity;
    return value;
}

/** A string or an atom from text that need not end in NUL. */
static inline wits_value wits_text(wits_kind kind, const char *text, size_t length) {
    wits_value value = wits_value_of_kind(length > UINT32_MAX ? WITS_INVALID : kind);
    value.length = (uint32_t)length;
    value.as.text = text;
    return value;
}

static inline wits_value wits_string(const char *text) {
    return wits_text(WITS_STRING, text, strlen(text));
}

static inline wits_value wits_atom(const char *name) {
    return wits_text(WITS_ATOM, name, strlen(name));
}

/** The variable that matches anything, anew at each place. As a whole pattern, every fact. */
static inline wits_value wits_any(void) {
    return wits_value_of_kind(WITS_VARIABLE);
}

/**
 * The caller's storage for building lists and terms, so that doing so never allocates:
 *
 *     uint64_t cells[32];
 *     wits_scratch scratch = {cells, 32, 0};
 *     wits_value place[] = {wits_entity(7), wits_number(12)};
 *     wits_agent_assert(agent, wits_term(&scratch, "at", place, 2), WITS_SOURCE_PERCEPT);
 *
 * A number takes one cell, an entity two, text two and one more for each eight bytes, and a term
 * or a list item one besides its parts. Set `used` to 0 to start again.
 */
typedef struct wits_scratch {
    uint64_t *cells;
    uint32_t capacity;
    uint32_t used;
} wits_scratch;

/** `name(args...)`; with no arguments, an atom. */
WITS_API wits_value wits_term(wits_scratch *scratch, const char *name, const wits_value *args,
                              uint32_t count);
WITS_API wits_value wits_list(wits_scratch *scratch, const wits_value *items, uint32_t count);

/** A variable that must match the same value wherever `number` (under 256) recurs in a pattern. */
WITS_API wits_value wits_variable(wits_scratch *scratch, uint32_t number);

/** The name of a term or an atom, as an atom. Nil for anything else. */
WITS_API wits_value wits_value_name(wits_value value);

/** How many arguments a term has, or items a list. */
WITS_API uint32_t wits_value_count(wits_value value);

/** An argument of a term or an item of a list, from 0; nil past the end. Takes `index` steps. */
WITS_API wits_value wits_value_at(wits_value value, uint32_t index);

/** A list without its first item. Use it with wits_value_at(list, 0) to walk a long list. */
WITS_API wits_value wits_value_rest(wits_value list);

/** Whether `value` is a string or an atom with this text. */
WITS_API bool wits_value_is(wits_value value, const char *text);

WITS_API bool wits_value_equal(wits_value a, wits_value b);

/** The bytes that it points to, with a text's NUL. A copy of them, aligned to 8, is as good. */
WITS_API size_t wits_value_size(wits_value value);

/** Writes a value as text: `at(#7,[1.5,"north"])`. */
WITS_API bool wits_value_print(wits_value value, wits_sink sink);

/** Writes a value in the portable binary form that saves and replays use. */
WITS_API bool wits_value_pack(wits_value value, wits_sink sink);

/**
 * Reads one packed value into `scratch`, and sets `used` to the bytes it took. Three cells for
 * each byte are always enough. Fails with WITS_ERROR_INPUT or, if scratch is full, _LIMIT.
 */
WITS_API wits_status wits_value_unpack(const void *bytes, size_t size, size_t *used,
                                       wits_scratch *scratch, wits_value *value);

#endif
