// The standard order of terms. It needs no stack: at each level it finds the first parts that
// differ, and goes on with only those.
#include "engines/bdi/syntax.h"

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

typedef struct comparison {
    wt_term a; // The pair to compare next, or NULL once `order` is the answer.
    wt_term b;
    int order;
    wt_term difference; // The last one found, within an `a`. It saves scanning for it again.
    wt_cell default_space[2];
} comparison;

typedef struct parts {
    wt_term annotations; // This and the namespace are NULL if absent.
    wt_term space;
    bool negated;
    wt_term bare;
} parts;

static parts split(wt_term term) {
    wt_term plain = wt_unannotated(term);
    bool spaced = wt_is(plain, WT_NAMESPACED);
    return (parts){.annotations = plain != term ? term + 1 : NULL,
                   .space = spaced ? plain + 1 : NULL,
                   .negated = wt_is(spaced ? wt_after(plain + 1) : plain, WT_NEGATED),
                   .bare = wt_bare(term)};
}

static int rank_of(wt_term term) {
    static const int ranks[16] = {
        [WT_NUMBER] = 0,     [WT_STRING] = 1,    [WT_ENTITY] = 2,    [WT_OBJECT] = 3,
        [WT_EMPTY] = 4,      [WT_CONS] = 4,      [WT_NIL] = 5,       [WT_BOOLEAN] = 5,
        [WT_ATOM] = 5,       [WT_COMPOUND] = 5,  [WT_VARIABLE] = 6,  [WT_NEGATED] = 7,
        [WT_NAMESPACED] = 7, [WT_ANNOTATED] = 7, [WT_REFERENCE] = 8,
    };
    return ranks[wt_tag_of(term)];
}

// The first part of `a`, in prefix order, that `b` does not share; NULL if there is none.
static wt_term first_difference(wt_term a, wt_term b) {
    for (wt_term end = wt_after(a); a < end; a = wt_descend(a), b = wt_descend(b)) {
        if (wt_tag_of(a) >= WT_VARIABLE ? *a >> 24 != *b >> 24 : !wt_equal(a, b)) {
            return a;
        }
    }
    return NULL;
}

// This and all below return whether they settled the present level.
static bool by_order(comparison *state, int order) {
    if (order != 0) {
        state->a = NULL;
        state->order = order;
    }
    return order != 0;
}

static bool by_terms(comparison *state, wt_term a, wt_term b) {
    if (!state->difference || state->difference <= a || state->difference >= wt_after(a)) {
        wt_term difference = first_difference(a, b);
        if (!difference) {
            return false;
        }
        state->difference = difference;
    }
    state->a = a;
    state->b = b;
    return true;
}

static bool by_optional_terms(comparison *state, wt_term a, wt_term b) {
    return a && b ? by_terms(state, a, b) : by_order(state, ORDER(a != NULL, b != NULL));
}

static bool by_spaces(comparison *state, wt_term a, wt_term b) {
    if (!a == !b) {
        return by_optional_terms(state, a, b);
    }
    wt_write_text(state->default_space, WT_ATOM, "default", strlen("default"));
    if (!first_difference(a ? a : b, state->default_space)) {
        return by_order(state, a ? 1 : -1);
    }
    state->a = a ? a : state->default_space;
    state->b = b ? b : state->default_space;
    state->difference = NULL;
    return true;
}

static const char *name_of(wt_term term, size_t *length) {
    term = wt_name(term);
    if (wt_is(term, WT_ATOM) || wt_is(term, WT_STRING)) {
        *length = wt_length_of(term);
        return wt_text_of(term);
    }
    const char *name = !wt_is(term, WT_BOOLEAN) ? "nil" : wt_detail(term) ? "true" : "false";
    *length = strlen(name);
    return name;
}

static bool by_names(comparison *state, wt_term a, wt_term b) {
    size_t a_length = 0;
    size_t b_length = 0;
    const char *a_name = name_of(a, &a_length);
    const char *b_name = name_of(b, &b_length);
    return by_order(state, memcmp(a_name, b_name, WT_MIN(a_length, b_length))) ||
           by_order(state, ORDER(a_length, b_length));
}

static bool by_arguments(comparison *state, wt_term a, wt_term b) {
    wt_term a_arg = wt_first_arg(a);
    wt_term b_arg = wt_first_arg(b);
    for (uint32_t left = WT_MIN(wt_arity(a), wt_arity(b)); left > 0; left--) {
        if (by_terms(state, a_arg, b_arg)) {
            return true;
        }
        a_arg = wt_after(a_arg);
        b_arg = wt_after(b_arg);
    }
    return by_order(state, ORDER(wt_arity(a), wt_arity(b))) ||
           by_order(state, ORDER(wt_tag_of(a), wt_tag_of(b)));
}

static bool by_literals(comparison *state, const parts *a, const parts *b, bool jason1) {
    int sign = ORDER(a->negated, b->negated);
    if (jason1 &&
        (by_order(state, sign) || by_order(state, ORDER(wt_arity(a->bare), wt_arity(b->bare))))) {
        return true;
    }
    return by_spaces(state, a->space, b->space) || by_names(state, a->bare, b->bare) ||
           by_order(state, sign) || by_arguments(state, a->bare, b->bare) ||
           by_optional_terms(state, a->annotations, b->annotations);
}

static bool by_lists(comparison *state, wt_term a, wt_term b, bool jason1) {
    if (jason1 && by_order(state, ORDER(wt_list_length(a), wt_list_length(b)))) {
        return true;
    }
    for (; wt_is(a, WT_CONS) && wt_is(b, WT_CONS); a = wt_rest(a), b = wt_rest(b)) {
        if (by_terms(state, wt_first(a), wt_first(b))) {
            return true;
        }
    }
    if (rank_of(a) == rank_of(b) && (wt_is(a, WT_CONS) || wt_is(b, WT_CONS))) {
        return by_order(state, wt_is(a, WT_CONS) ? 1 : -1);
    }
    return !(wt_is(a, WT_EMPTY) && wt_is(b, WT_EMPTY)) && by_terms(state, a, b);
}

// As in Java, NaN equals itself and comes last.
static int compare_numbers(double a, double b) {
    return a != a || b != b ? ORDER(a != a, b != b) : ORDER(a, b);
}

// Both have the same rank, and neither is a literal or has a wrapper.
static bool by_values(comparison *state, wt_term a, wt_term b, bool jason1) {
    switch (wt_tag_of(a)) {
    case WT_NUMBER:
        return by_order(state, compare_numbers(wt_number_of(a), wt_number_of(b)));
    case WT_STRING:
        return by_names(state, a, b);
    case WT_EMPTY:
    case WT_CONS:
        return by_lists(state, a, b, jason1);
    case WT_ENTITY:
    case WT_OBJECT:
        return by_order(state, ORDER(wt_detail(a), wt_detail(b))) ||
               by_order(state, ORDER(a[1], b[1]));
    default:
        return by_order(state, ORDER(wt_detail(a), wt_detail(b)));
    }
}

static bool compare_level(comparison *state, bool jason1) {
    parts a = split(state->a);
    parts b = split(state->b);
    if (by_order(state, ORDER(rank_of(a.bare), rank_of(b.bare)))) {
        return true;
    }
    if (rank_of(a.bare) == rank_of(wt_nil())) {
        return by_literals(state, &a, &b, jason1);
    }
    if (a.bare == state->a && b.bare == state->b) {
        return by_values(state, a.bare, b.bare, jason1);
    }
    return by_terms(state, a.bare, b.bare) || by_spaces(state, a.space, b.space) ||
           by_order(state, ORDER(a.negated, b.negated)) ||
           by_optional_terms(state, a.annotations, b.annotations);
}

int wt_bdi_compare(wt_term a, wt_term b, bool jason1) {
    if (wt_is_number(a) && wt_is_number(b)) {
        return compare_numbers(wt_number_of(a), wt_number_of(b));
    }
    comparison state = {.a = a, .b = b};
    while (state.a && compare_level(&state, jason1)) {
    }
    return state.order;
}

// Merges two sorted runs of places in `cells`, which meet at `middle`.
static void merge(wt_term cells, const wt_cell *from, wt_cell *to, uint32_t middle, uint32_t count,
                  bool jason1) {
    uint32_t left = 0;
    uint32_t right = middle;
    for (uint32_t i = 0; i < count; i++) {
        bool take_left =
            right == count ||
            (left < middle && wt_bdi_compare(cells + from[left], cells + from[right], jason1) <= 0);
        to[i] = from[take_left ? left++ : right++];
    }
}

// Returns whichever of `places` and `spare` ends up sorted.
static wt_cell *sort_places(wt_term cells, wt_cell *places, wt_cell *spare, uint32_t count,
                            bool jason1) {
    for (uint32_t run = 1; run < count; run *= 2) {
        for (uint32_t at = 0; at < count; at += 2 * run) {
            merge(cells, places + at, spare + at, WT_MIN(run, count - at),
                  WT_MIN(2 * run, count - at), jason1);
        }
        wt_cell *sorted = spare;
        spare = places;
        places = sorted;
    }
    return places;
}

void wt_bdi_sort_list(wt_builder *out, uint32_t mark, bool unique, bool jason1) {
    uint32_t count = out->status == WITS_OK ? wt_list_length(out->cells + mark) : 0;
    uint32_t size = out->count - mark;
    wt_cell *copy = count > 1 ? wt_build_cells(out, size + 2 * (size_t)count) : NULL;
    if (!copy) {
        return;
    }
    memcpy(copy, out->cells + mark, size * sizeof *copy);
    wt_cell *places = copy + size;
    wt_term list = copy;
    for (uint32_t i = 0; i < count; i++, list = wt_rest(list)) {
        places[i] = (wt_cell)(wt_first(list) - copy);
    }
    places = sort_places(copy, places, places + count, count, jason1);
    // The list cannot grow, so it stays clear of its copy and the cells do not move.
    out->count = mark;
    for (uint32_t i = 0; i < count; i++) {
        if (!unique || i == 0 ||
            wt_bdi_compare(copy + places[i - 1], copy + places[i], jason1) != 0) {
            wt_build_item(out);
            wt_build_term(out, copy + places[i]);
        }
    }
    wt_build_end_list(out, mark);
}
