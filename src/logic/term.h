// The one term type. A term is a flat run of 64-bit cells in prefix order, with its text inline.
// It holds no pointer and needs no symbol table, so it can lie in a brain, a heap or a letter
// alike: copying is memcpy, equality is memcmp, and an atom made at run time dies with its term.
#ifndef WT_TERM_H
#define WT_TERM_H

#include <wits/value.h>

#include "base/compiler.h"
#include "base/hash.h"

// A number is a double. Any other first cell is a NaN that holds a tag, 24 bits whose meaning
// depends on the tag, and the size of the whole term in cells.
typedef uint64_t wt_cell;
typedef const wt_cell *wt_term;

typedef enum wt_tag {
    WT_NUMBER,
    WT_NIL,
    WT_BOOLEAN,    // Detail: 0 or 1.
    WT_EMPTY,      // The empty list.
    WT_ENTITY,     // Then one cell, the id.
    WT_OBJECT,     // Detail: the engine's class. Then one cell of its own.
    WT_STRING,     // Detail: a hash, and the length modulo 8. Then the text, padded with NULs.
    WT_ATOM,       // The same.
    WT_VARIABLE,   // Detail: its number. Then perhaps its name, as an atom.
    WT_COMPOUND,   // Detail: the arity, above 0. Then the name as an atom, then the arguments.
    WT_CONS,       // Then the first item and the rest, which may be a variable.
    WT_NEGATED,    // Then a literal. These three wrap a literal in this order, innermost first.
    WT_NAMESPACED, // Then the namespace and a literal.
    WT_ANNOTATED,  // Then the list of annotations and a literal.
    WT_REFERENCE   // Only in bindings; see unify.h.
} wt_tag;

enum {
    WT_LARGEST_FIELD = 0xFFFFFF, // Of a detail or a size.
    WT_ANY_VARIABLE = WT_LARGEST_FIELD,
    WT_BITS_CLASS = 0 // The class of an object that is just 64 bits, such as a time.
};

#define WT_CELL(tag, detail, size)                                                                 \
    ((wt_cell)(0xFFF0U + (tag)) << 48 | (wt_cell)(detail) << 24 | (wt_cell)(size))

static inline bool wt_is_number(wt_term term) {
    return *term < WT_CELL(WT_NIL, 0, 0);
}

static inline bool wt_is(wt_term term, wt_tag tag) {
    return *term >> 48 == 0xFFF0U + tag;
}

static inline wt_tag wt_tag_of(wt_term term) {
    return wt_is_number(term) ? WT_NUMBER : (wt_tag)(*term >> 48 & 15);
}

static inline uint32_t wt_detail(wt_term term) {
    return (uint32_t)(*term >> 24) & WT_LARGEST_FIELD;
}

static inline uint32_t wt_size(wt_term term) {
    return wt_is_number(term) ? 1 : (uint32_t)*term & WT_LARGEST_FIELD;
}

static inline size_t wt_bytes(wt_term term) {
    return wt_size(term) * sizeof *term;
}

// The term that follows this one, such as the next argument.
static inline wt_term wt_after(wt_term term) {
    return term + wt_size(term);
}

// The next term in prefix order, which is this one's first part if it has any.
static inline wt_term wt_descend(wt_term term) {
    return *term >= WT_CELL(WT_COMPOUND, 0, 0) ? term + 1 : wt_after(term);
}

// There is one NaN and one zero, so that equal numbers have equal cells.
static inline wt_cell wt_number_cell(double number) {
    return number == number ? wt_double_bits(number + 0.0) : UINT64_C(0x7FF8) << 48;
}

static inline double wt_number_of(wt_term term) {
    return wt_bits_double(*term);
}

// Of a string or an atom.
static inline const char *wt_text_of(wt_term term) {
    return (const char *)(term + 1);
}

static inline uint32_t wt_length_of(wt_term term) {
    return (wt_size(term) - 2) * 8 + (wt_detail(term) & 7);
}

static inline size_t wt_text_cells(size_t length) {
    return length / 8 + 2;
}

// Under eight bytes as a little-endian word, with no call and no byte read past them.
static inline uint64_t wt_load_few_bytes(const char *text, size_t length) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (length >= 4) {
        uint32_t head;
        uint32_t tail;
        memcpy(&head, bytes, 4);
        memcpy(&tail, bytes + length - 4, 4);
        return head | (uint64_t)tail << (length - 4) * 8;
    }
    return length ? bytes[0] | (uint64_t)bytes[length / 2] << length / 2 * 8 |
                        (uint64_t)bytes[length - 1] << (length - 1) * 8
                  : 0;
}

void wt_write_long_text(wt_cell *cells, wt_tag tag, const char *text, size_t length);

// `cells` has room for wt_text_cells(length).
static inline void wt_write_text(wt_cell *cells, wt_tag tag, const char *text, size_t length) {
    const uint16_t one = 1;
    bool is_little_endian = *(const unsigned char *)&one;
    if (length >= sizeof *cells || !is_little_endian) {
        wt_write_long_text(cells, tag, text, length);
        return;
    }
    cells[1] = wt_load_few_bytes(text, length);
    cells[0] = WT_CELL(tag, (wt_hash_add(0, cells[1]) & 0xFFFFF8) | length, 2);
}

// Most terms are a few cells, which this copies sooner than memcpy could be called.
static inline void wt_copy_cells(wt_cell *to, const wt_cell *from, uint32_t count) {
    if (count <= 2) {
        to[0] = from[0];
        to[count - 1] = from[count - 1];
    } else if (count <= 4) {
        memcpy(to, from, 2 * sizeof *to);
        memcpy(to + count - 2, from + count - 2, 2 * sizeof *to);
    } else {
        memcpy(to, from, count * sizeof *to);
    }
}

// A quick look that is never wrongly false. An entity's id, say, may pass for a variable.
static inline bool wt_may_hold_variable(wt_term term) {
    for (wt_term end = wt_after(term); term < end; term++) {
        if (wt_is(term, WT_VARIABLE)) {
            return true;
        }
    }
    return false;
}

static inline bool wt_equal(wt_term a, wt_term b) {
    if (*a != *b) {
        return false;
    }
    for (uint32_t i = wt_size(a) - 1; i > 0; i--) {
        if (a[i] != b[i]) {
            return false;
        }
    }
    return true;
}

// The same where `a` is a string or an atom. Most have two cells.
static inline bool wt_same_text(wt_term a, wt_term b) {
    return a[0] == b[0] && a[1] == b[1] && ((a[0] & WT_LARGEST_FIELD) == 2 || wt_equal(a, b));
}

static inline wt_term wt_unannotated(wt_term term) {
    return wt_is(term, WT_ANNOTATED) ? wt_after(term + 1) : term;
}

// A literal without any of its wrappers.
static inline wt_term wt_bare(wt_term term) {
    term = wt_unannotated(term);
    term = wt_is(term, WT_NAMESPACED) ? wt_after(term + 1) : term;
    return wt_is(term, WT_NEGATED) ? term + 1 : term;
}

// Whether two compounds have the same name and arity.
static inline bool wt_same_functor(wt_term a, wt_term b) {
    return *a >> 24 == *b >> 24 && wt_same_text(a + 1, b + 1);
}

// These take a bare literal.
static inline uint32_t wt_arity(wt_term term) {
    return wt_is(term, WT_COMPOUND) ? wt_detail(term) : 0;
}

static inline wt_term wt_name(wt_term term) {
    return wt_is(term, WT_COMPOUND) ? term + 1 : term;
}

static inline wt_term wt_first_arg(wt_term term) {
    return wt_after(wt_name(term));
}

static inline bool wt_is_literal(wt_term term) {
    return wt_is(wt_bare(term), WT_ATOM) || wt_is(wt_bare(term), WT_COMPOUND);
}

// These take a cons: `for (wt_term at = list; wt_is(at, WT_CONS); at = wt_rest(at))`.
static inline wt_term wt_first(wt_term list) {
    return list + 1;
}

static inline wt_term wt_rest(wt_term list) {
    return wt_after(list + 1);
}

uint32_t wt_list_length(wt_term list);

// The following are total, so they can read a term that came from a file. Whatever is missing or
// of the wrong kind reads as nil, or as the fallback.
wt_term wt_nil(void);
wt_term wt_arg(wt_term term, uint32_t index);
bool wt_is_named(wt_term term, const char *name);
// In a record such as `point(x(1),y(2))`, the value of the field called `name`.
wt_term wt_field(wt_term record, const char *name);
const char *wt_text_or(wt_term term, const char *fallback);
uint64_t wt_bits_or(wt_term term, uint64_t fallback);
uint32_t wt_count_or(wt_term term, uint32_t fallback);

// Ignores annotations at every depth. Returns false if the term holds a variable.
bool wt_hash_ground(wt_term term, uint64_t *hash);

// One more than the highest number of a variable in the term.
uint32_t wt_variable_count(wt_term term);

// Makes each variable one that matches anything, so that the term needs no bindings.
void wt_anonymise(wt_cell *term);

// A view of the term as the host sees it.
wits_value wt_value_of(wt_term term);

#endif
