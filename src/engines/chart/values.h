// Values as ECMAScript sees them. One is a number, or a term of one cell, or the place of a longer
// term among the turn's temporaries, which last until wt_chart_forget.
//
// Atoms and entities behave as strings. A compound whose arguments each wrap one value, such as
// `hit(damage(5))`, is an object; any other compound, and a list, is an array.
#ifndef WT_CHART_VALUES_H
#define WT_CHART_VALUES_H

#include "agent/turn.h"
#include "engines/chart/steps.h"

typedef uint64_t wt_chart_value;

#define WT_CHART_NULL WT_CELL(WT_NIL, 0, 1)
#define WT_CHART_FALSE WT_CELL(WT_BOOLEAN, 0, 1)
#define WT_CHART_TRUE WT_CELL(WT_BOOLEAN, 1, 1)
#define WT_CHART_UNDEFINED WT_CELL(WT_VARIABLE, WT_ANY_VARIABLE, 1)
// Plus an offset. In a variable it is plus a wt_ref, or alone if the variable does not exist yet.
#define WT_CHART_BOXED WT_CELL(WT_REFERENCE, 0, 0)

enum {
    // Which of the turn's scratch builders holds what.
    WT_CHART_TEMPORARIES,
    WT_CHART_DRAFT,
    WT_CHART_READINGS,
    WT_CHART_DEEPEST_VALUE = 64
};

static inline bool wt_chart_is_number(wt_chart_value value) {
    return value < WT_CHART_NULL;
}

// Unlike a term's number, it keeps the sign of zero.
static inline wt_chart_value wt_chart_number(double number) {
    return number == number ? wt_double_bits(number) : wt_number_cell(number);
}

static inline wt_chart_value wt_chart_boolean(bool holds) {
    return WT_CELL(WT_BOOLEAN, holds, 1);
}

static inline wt_builder *wt_chart_temporaries(wt_turn *turn) {
    return &turn->scratch[WT_CHART_TEMPORARIES];
}

static inline void wt_chart_forget(wt_turn *turn) {
    wt_builder_clear(wt_chart_temporaries(turn));
}

// It is good until the next value is made.
static inline wt_term wt_chart_term(wt_turn *turn, const wt_chart_value *value) {
    return *value >= WT_CHART_BOXED ? wt_chart_temporaries(turn)->cells + (uint32_t)*value : value;
}

// All that make a value give undefined once the temporaries' `status` is set.
// `term` may not lie among the temporaries.
wt_chart_value wt_chart_from_term(wt_turn *turn, wt_term term);
wt_chart_value wt_chart_from_host(wt_turn *turn, wits_value value);
wt_chart_value wt_chart_string(wt_turn *turn, const char *text, size_t length);
// What was written in `turn->text`, as a string.
wt_chart_value wt_chart_from_text(wt_turn *turn);
// What was built among the temporaries from `mark` on.
wt_chart_value wt_chart_from_mark(wt_turn *turn, uint32_t mark);

// Appends a value to any builder, the temporaries too.
void wt_chart_put(wt_turn *turn, wt_builder *out, wt_chart_value value);
// Appends an object without members.
void wt_chart_put_empty_object(wt_builder *out);

// Undefined becomes nil. It is good until the next value is made.
wits_value wt_chart_to_host(wt_turn *turn, wt_chart_value value);

bool wt_chart_is_record(wt_term term);
bool wt_chart_is_array(wt_term term);

// Walks the items of an array or the members of a record.
typedef struct wt_chart_walk {
    wt_term at;
    uint32_t left; // Of a compound's arguments.
} wt_chart_walk;

wt_chart_walk wt_chart_walk_of(wt_term term);
// NULL past the last.
wt_term wt_chart_walk_on(wt_chart_walk *walk);

bool wt_chart_is_truthy_slowly(wt_turn *turn, wt_chart_value value);

static inline bool wt_chart_is_truthy(wt_turn *turn, wt_chart_value value) {
    return value == WT_CHART_TRUE ||
           (value != WT_CHART_FALSE && wt_chart_is_truthy_slowly(turn, value));
}

double wt_chart_to_number(wt_turn *turn, wt_chart_value value);
// The result is a string or an atom.
wt_chart_value wt_chart_to_string(wt_turn *turn, wt_chart_value value);
// Appends what `String(value)` gives.
void wt_chart_write(wt_buffer *out, wt_term term);

// operators.c
wt_chart_value wt_chart_apply_unary(wt_turn *turn, wt_chart_opcode operation, wt_chart_value value);
wt_chart_value wt_chart_apply_binary(wt_turn *turn, wt_chart_opcode operation, wt_chart_value left,
                                     wt_chart_value right);
// `owner` is neither null nor undefined.
wt_chart_value wt_chart_member(wt_turn *turn, wt_chart_value owner, wt_chart_value key);

#endif
