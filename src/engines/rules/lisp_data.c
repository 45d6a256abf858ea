// The Lisp's lists, vectors and questions about values. A vector is the term vector(X, Y, ...).
#include <math.h>

#include "engines/rules/pass.h"

enum {
    VECTOR_HEAD = 3 // Cells before the first number.
};

static const wt_cell empty[] = {WT_CELL(WT_EMPTY, 0, 1)};

static bool is_empty(rules_value value) {
    return value.term && (wt_is(value.term, WT_NIL) || wt_is(value.term, WT_EMPTY));
}

static bool is_list(rules_value value) {
    return is_empty(value) || (value.term && wt_is(value.term, WT_CONS));
}

static bool are_equal(rules_value a, rules_value b) {
    return a.term && b.term ? wt_equal(a.term, b.term) || (is_empty(a) && is_empty(b))
                            : !a.term && !b.term && a.number == b.number;
}

static rules_value equal(rules_pass *pass, const rules_expression *call, const rules_value *args) {
    (void)pass;
    (void)call;
    return rules_boolean(are_equal(args[0], args[1]));
}

static rules_value is_of_kind(rules_pass *pass, const rules_expression *call,
                              const rules_value *args) {
    (void)pass;
    switch (call->as.builtin->variant) {
    case WT_NUMBER:
        return rules_boolean(!args[0].term);
    case WT_CONS:
        return rules_boolean(is_list(args[0]));
    case WT_ATOM:
        return rules_boolean(args[0].term && wt_is(args[0].term, WT_ATOM));
    default:
        return rules_boolean(!rules_is_true(args[0]));
    }
}

// Any other value faults, and counts as the empty list.
static wt_term list_in(rules_pass *pass, const rules_expression *call, rules_value value) {
    if (!is_list(value)) {
        wt_rules_refuse(pass, call, "a list", value);
    }
    return value.term && wt_is(value.term, WT_CONS) ? value.term : empty;
}

// A list is written from its end, as each item's cell holds the size of all that follows.
static wt_cell *prepend(wt_cell *list, rules_value item) {
    wt_cell *start = list - 1 - rules_value_size(item);
    *start = WT_CELL(WT_CONS, 0, wt_after(list) - start);
    rules_write_value(start + 1, item);
    return start;
}

// Room for a list that ends in `tail`, after items of `size` cells. Returns the copy of the tail.
static wt_cell *start_list(rules_pass *pass, const rules_expression *call, size_t size,
                           wt_term tail) {
    wt_cell *cells = rules_take_cells(pass, call->node, size + wt_size(tail));
    return cells ? memcpy(cells + size, tail, wt_bytes(tail)) : NULL;
}

// With the variant 1, as for cons, the last argument is the rest of the list.
static rules_value make_list(rules_pass *pass, const rules_expression *call,
                             const rules_value *args) {
    uint32_t count = call->count - (uint32_t)call->as.builtin->variant;
    size_t size = count;
    for (uint32_t i = 0; i < count; i++) {
        size += rules_value_size(args[i]);
    }
    wt_cell *list = start_list(pass, call, size,
                               count < call->count ? list_in(pass, call, args[count]) : empty);
    while (list && count > 0) {
        list = prepend(list, args[--count]);
    }
    return list ? (rules_value){list, 0} : rules_nil();
}

static size_t size_of_items(wt_term list) {
    wt_term at = list;
    while (wt_is(at, WT_CONS)) {
        at = wt_rest(at);
    }
    return (size_t)(at - list);
}

static rules_value reverse(rules_pass *pass, const rules_expression *call,
                           const rules_value *args) {
    wt_term at = list_in(pass, call, args[0]);
    wt_cell *list = start_list(pass, call, size_of_items(at), empty);
    for (; list && wt_is(at, WT_CONS); at = wt_rest(at)) {
        list = prepend(list, rules_value_of(wt_first(at)));
    }
    return list ? (rules_value){list, 0} : rules_nil();
}

static rules_value append(rules_pass *pass, const rules_expression *call, const rules_value *args) {
    wt_term list = empty;
    for (uint32_t i = call->count; i-- > 0;) {
        wt_term front = list_in(pass, call, args[i]);
        size_t size = size_of_items(front);
        wt_cell *tail = start_list(pass, call, size, list);
        if (!tail) {
            return rules_nil();
        }
        list = memcpy(tail - size, front, size * sizeof *front);
        for (wt_cell *at = tail - size; at < tail; at += 1 + wt_size(at + 1)) {
            *at = WT_CELL(WT_CONS, 0, wt_after(tail) - at);
        }
    }
    return (rules_value){list, 0};
}

static rules_value rest(rules_pass *pass, const rules_expression *call, const rules_value *args) {
    wt_term list = list_in(pass, call, args[0]);
    return rules_value_of(wt_is(list, WT_CONS) ? wt_rest(list) : list);
}

static rules_value member(rules_pass *pass, const rules_expression *call, const rules_value *args) {
    wt_term at = list_in(pass, call, args[1]);
    while (wt_is(at, WT_CONS) && !are_equal(rules_value_of(wt_first(at)), args[0])) {
        at = wt_rest(at);
    }
    return wt_is(at, WT_CONS) ? (rules_value){at, 0} : rules_nil();
}

// How many numbers a vector has; 0 for any other value.
static uint32_t dimension(rules_value value) {
    wt_term term = value.term;
    if (!term || !wt_is(term, WT_COMPOUND) || wt_size(term) != VECTOR_HEAD + wt_detail(term) ||
        !wt_is(term + 1, WT_ATOM) || memcmp(term + 2, "vector", sizeof "vector") != 0) {
        return 0;
    }
    for (uint32_t i = 0; i < wt_detail(term); i++) {
        if (!wt_is_number(term + VECTOR_HEAD + i)) {
            return 0;
        }
    }
    return wt_detail(term);
}

static double component(rules_value vector, uint32_t index) {
    return wt_number_of(vector.term + VECTOR_HEAD + index);
}

static rules_value item_at(rules_pass *pass, const rules_expression *call, rules_value items,
                           rules_value index) {
    if (index.term || !(index.number >= 0) || index.number != floor(index.number)) {
        return wt_rules_refuse(pass, call, "a position counted from 0", index);
    }
    uint32_t left = (uint32_t)WT_MIN(index.number, WT_LARGEST_FIELD);
    if (dimension(items)) {
        return left < dimension(items) ? rules_number(component(items, left)) : rules_nil();
    }
    wt_term at = list_in(pass, call, items);
    for (; left > 0 && wt_is(at, WT_CONS); left--) {
        at = wt_rest(at);
    }
    return wt_is(at, WT_CONS) ? rules_value_of(wt_first(at)) : rules_nil();
}

static rules_value ordinal(rules_pass *pass, const rules_expression *call,
                           const rules_value *args) {
    return item_at(pass, call, args[0], rules_number(call->as.builtin->variant));
}

// The variant says which argument is the position.
static rules_value nth(rules_pass *pass, const rules_expression *call, const rules_value *args) {
    int index = call->as.builtin->variant;
    return item_at(pass, call, args[1 - index], args[index]);
}

static rules_value length(rules_pass *pass, const rules_expression *call, const rules_value *args) {
    uint32_t count = dimension(args[0]);
    return rules_number(count ? count : wt_list_length(list_in(pass, call, args[0])));
}

static wt_cell *start_vector(rules_pass *pass, const rules_expression *call, uint32_t count) {
    wt_cell *cells = rules_take_cells(pass, call->node, VECTOR_HEAD + count);
    if (cells) {
        cells[0] = WT_CELL(WT_COMPOUND, count, VECTOR_HEAD + count);
        memcpy(cells + 1, pass->program->vector_name, sizeof pass->program->vector_name);
    }
    return cells;
}

static rules_value make_vector(rules_pass *pass, const rules_expression *call,
                               const rules_value *args) {
    wt_cell *cells = start_vector(pass, call, call->count);
    for (uint32_t i = 0; cells && i < call->count; i++) {
        cells[VECTOR_HEAD + i] = wt_number_cell(args[i].number);
    }
    return cells ? (rules_value){cells, 0} : rules_nil();
}

// The dimension that all the arguments share, or 0 after a fault.
static uint32_t shared_dimension(rules_pass *pass, const rules_expression *call,
                                 const rules_value *args) {
    uint32_t count = dimension(args[0]);
    if (!count) {
        wt_rules_refuse(pass, call, "a vector", args[0]);
    } else if (call->count > 1 && dimension(args[1]) != count) {
        wt_rules_refuse(pass, call, "a second vector as long as the first", args[1]);
        return 0;
    }
    return count;
}

// The length of one vector, or the distance between two.
static rules_value measure(rules_pass *pass, const rules_expression *call,
                           const rules_value *args) {
    double sum = 0;
    for (uint32_t i = 0, count = shared_dimension(pass, call, args); i < count; i++) {
        double part = component(args[0], i) - (call->count > 1 ? component(args[1], i) : 0);
        sum += part * part;
    }
    return rules_number(sqrt(sum));
}

static rules_value dot(rules_pass *pass, const rules_expression *call, const rules_value *args) {
    double sum = 0;
    for (uint32_t i = 0, count = shared_dimension(pass, call, args); i < count; i++) {
        sum += component(args[0], i) * component(args[1], i);
    }
    return rules_number(sum);
}

// The variant is the sign of the second.
static rules_value add_vectors(rules_pass *pass, const rules_expression *call,
                               const rules_value *args) {
    uint32_t count = shared_dimension(pass, call, args);
    wt_cell *cells = count ? start_vector(pass, call, count) : NULL;
    for (uint32_t i = 0; cells && i < count; i++) {
        cells[VECTOR_HEAD + i] = wt_number_cell(component(args[0], i) +
                                                call->as.builtin->variant * component(args[1], i));
    }
    return cells ? (rules_value){cells, 0} : rules_nil();
}

static rules_value scale(rules_pass *pass, const rules_expression *call, const rules_value *args) {
    uint32_t count = dimension(args[0]);
    if (!count || args[1].term) {
        return wt_rules_refuse(pass, call, "a vector and then a number", args[count != 0]);
    }
    wt_cell *cells = start_vector(pass, call, count);
    for (uint32_t i = 0; cells && i < count; i++) {
        cells[VECTOR_HEAD + i] = wt_number_cell(component(args[0], i) * args[1].number);
    }
    return cells ? (rules_value){cells, 0} : rules_nil();
}

#define ANY WITS_NONE

const rules_builtin wt_rules_data_builtins[] = {
    {"equal", equal, 2, 2, false, 0},
    {"eq", equal, 2, 2, false, 0},
    {"eql", equal, 2, 2, false, 0},
    {"not", is_of_kind, 1, 1, false, WT_NIL},
    {"null", is_of_kind, 1, 1, false, WT_NIL},
    {"numberp", is_of_kind, 1, 1, false, WT_NUMBER},
    {"symbolp", is_of_kind, 1, 1, false, WT_ATOM},
    {"listp", is_of_kind, 1, 1, false, WT_CONS},
    {"list", make_list, 0, ANY, false, 0},
    {"cons", make_list, 2, 2, false, 1},
    {"append", append, 0, ANY, false, 0},
    {"reverse", reverse, 1, 1, false, 0},
    {"car", ordinal, 1, 1, false, 0},
    {"first", ordinal, 1, 1, false, 0},
    {"second", ordinal, 1, 1, false, 1},
    {"third", ordinal, 1, 1, false, 2},
    {"cdr", rest, 1, 1, false, 0},
    {"rest", rest, 1, 1, false, 0},
    {"nth", nth, 2, 2, false, 0},
    {"elt", nth, 2, 2, false, 1},
    {"aref", nth, 2, 2, false, 1},
    {"member", member, 2, 2, false, 0},
    {"length", length, 1, 1, false, 0},
    {"vector", make_vector, 1, ANY, true, 0},
    {"vec-length", measure, 1, 1, false, 0},
    {"vec-distance", measure, 2, 2, false, 0},
    {"vec-dot", dot, 2, 2, false, 0},
    {"vec+", add_vectors, 2, 2, false, 1},
    {"vec-", add_vectors, 2, 2, false, -1},
    {"vec*", scale, 2, 2, false, 0},
    {0},
};
