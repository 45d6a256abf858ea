// The parts of a term that instructions of their own must settle first: `.count(F)`, a function
// that rules define, and the tail of a quoted body. A hidden variable takes the place of each.
#include "engines/bdi/compiler.h"
#include "engines/bdi/literals.h"

// The name of the predicate that gives this call its value, or NULL.
static const char *predicate_for(const bdi_compiler *to, wt_term call) {
    const bdi_rule_functions *known = to->source->functions;
    for (uint32_t i = 0; known && i < known->count; i++) {
        if (bdi_is(call, known->items[i].name, known->items[i].arity)) {
            return known->items[i].predicate;
        }
    }
    return NULL;
}

// In {First; Rest} the reader makes Rest the tail of a list, but a program must see a body there.
static wt_term named_tail(wt_term term) {
    wt_term at = bdi_is(term, BDI_BODY, 1) ? wt_first_arg(term) : wt_nil();
    while (wt_is(at, WT_CONS)) {
        at = wt_rest(at);
    }
    return wt_is(at, WT_VARIABLE) && wt_size(at) > 1 ? at : NULL;
}

static bool is_hoisted(const bdi_compiler *to, wt_term term, bool only_tails) {
    return named_tail(term) ||
           (!only_tails && (bdi_is(term, ".count", 1) || predicate_for(to, term)));
}

// A compound's own name is no term of its own, although it is stored as one.
static wt_term step_into(wt_term at) {
    return wt_is(at, WT_COMPOUND) && !bdi_is_quoted(at) ? wt_first_arg(at)
                                                        : wt_bdi_next_unquoted(at);
}

static wt_term next_hoisted(const bdi_compiler *to, wt_term at, wt_term end, bool only_tails) {
    while (at < end && !is_hoisted(to, at, only_tails)) {
        at = step_into(at);
    }
    return at < end ? at : NULL;
}

static void add_variable(bdi_compiler *to, uint32_t number) {
    wt_build_cell(to->cells, WT_CELL(WT_VARIABLE, number, 1));
}

static void copy_with_tail(bdi_compiler *to, wt_term body, uint32_t variable) {
    uint32_t mark = wt_build_compound(to->cells, BDI_BODY);
    uint32_t list = to->cells->count;
    for (wt_term at = wt_first_arg(body); wt_is(at, WT_CONS); at = wt_rest(at)) {
        wt_build_item(to->cells);
        wt_build_term(to->cells, wt_first(at));
    }
    add_variable(to, variable);
    wt_build_end_tail(to->cells, list);
    wt_build_end(to->cells, mark);
}

static void copy_parts(bdi_compiler *to, wt_term term, bool only_tails, uint32_t *variable);

static void copy_part(bdi_compiler *to, wt_term term, bool only_tails, uint32_t *variable) {
    if (named_tail(term)) {
        copy_with_tail(to, term, (*variable)++);
    } else if (is_hoisted(to, term, only_tails)) {
        add_variable(to, (*variable)++);
    } else if (!next_hoisted(to, term, wt_after(term), only_tails)) {
        wt_build_term(to->cells, term);
    } else if (wt_bdi_can_enter(to, term)) {
        to->depth++;
        copy_parts(to, term, only_tails, variable);
        to->depth--;
    }
}

static void copy_parts(bdi_compiler *to, wt_term term, bool only_tails, uint32_t *variable) {
    uint32_t mark = wt_build_branch(to->cells, wt_tag_of(term));
    if (wt_is(term, WT_COMPOUND)) {
        wt_build_term(to->cells, wt_name(term));
    }
    for (wt_term part = step_into(term); part < wt_after(term); part = wt_after(part)) {
        copy_part(to, part, only_tails, variable);
    }
    wt_build_end(to->cells, mark);
}

// The tail is the body of the hidden list or else, if it is bound to a single step, that step.
static void tie_tail(bdi_compiler *to, wt_term tail, uint32_t variable) {
    uint32_t equations[2];
    for (uint32_t i = 0; i < 2; i++) {
        equations[i] = wt_build_compound(to->cells, "=");
        wt_build_term(to->cells, tail);
        uint32_t body = i == 0 ? wt_build_compound(to->cells, BDI_BODY) : 0;
        add_variable(to, variable);
        if (i == 0) {
            wt_build_end(to->cells, body);
        }
        wt_build_end(to->cells, equations[i]);
    }
    uint32_t begin = wt_bdi_emit_op(to, BDI_OP_BEGIN, 0, WITS_NONE);
    wt_bdi_emit_op(to, BDI_OP_UNIFY, 0, equations[0]);
    wt_bdi_emit_op(to, BDI_OP_COMMIT, 0, WITS_NONE);
    uint32_t jump = wt_bdi_emit_op(to, BDI_OP_JUMP, 0, WITS_NONE);
    wt_bdi_aim(to, begin, wt_bdi_emit_op(to, BDI_OP_UNIFY, 0, equations[1]));
    wt_bdi_aim(to, jump, to->count);
}

// The value is the predicate's last argument, in its first solution.
static void ask_predicate(bdi_compiler *to, wt_term call, uint32_t variable) {
    to->depth++;
    uint32_t settled = wt_bdi_can_enter(to, call) ? wt_bdi_hoist(to, call) : 0;
    to->depth--;
    if (!wt_bdi_can_enter(to, call)) {
        return;
    }
    wt_term copy = to->cells->cells + settled;
    uint32_t args = (uint32_t)(wt_first_arg(copy) - to->cells->cells);
    uint32_t size = (uint32_t)(wt_after(copy) - wt_first_arg(copy));
    uint32_t query = wt_build_compound(to->cells, predicate_for(to, call));
    wt_cell *place = size ? wt_build_cells(to->cells, size) : NULL;
    if (place) {
        memcpy(place, to->cells->cells + args, size * sizeof *place);
    }
    add_variable(to, variable);
    wt_build_end(to->cells, query);
    uint32_t begin = wt_bdi_emit_op(to, BDI_OP_BEGIN, 0, WITS_NONE);
    wt_bdi_emit_computed(to, BDI_OP_LITERAL, query);
    wt_bdi_emit_op(to, BDI_OP_COMMIT, 0, WITS_NONE);
    uint32_t jump = wt_bdi_emit_op(to, BDI_OP_JUMP, 0, WITS_NONE);
    wt_bdi_aim(to, begin, wt_bdi_emit_op(to, BDI_OP_FAIL, 0, WITS_NONE));
    wt_bdi_aim(to, jump, to->count);
}

static void settle(bdi_compiler *to, wt_term part, uint32_t variable) {
    if (named_tail(part)) {
        tie_tail(to, named_tail(part), variable);
    } else if (bdi_is(part, ".count", 1)) {
        wt_bdi_compile_collect(to, BDI_GATHER_COUNT, WITS_NONE, wt_arg(part, 0));
        wt_bdi_emit_op(to, BDI_OP_RESULT, 0, to->cells->count);
        add_variable(to, variable);
    } else {
        ask_predicate(to, part, variable);
    }
}

// Returns the first of the hidden variables, which follow in the order of the parts.
static uint32_t settle_all(bdi_compiler *to, wt_term from, wt_term end, bool only_tails) {
    wt_term first_part = next_hoisted(to, from, end, only_tails);
    uint32_t first = to->variable_count;
    for (wt_term at = first_part; at; at = next_hoisted(to, wt_after(at), end, only_tails)) {
        to->variable_count++;
    }
    uint32_t variable = first;
    for (wt_term at = first_part; at; at = next_hoisted(to, wt_after(at), end, only_tails)) {
        settle(to, at, variable++);
    }
    return first;
}

static uint32_t hoist(bdi_compiler *to, wt_term term, bool only_tails) {
    uint32_t first = settle_all(to, step_into(term), wt_after(term), only_tails);
    if (first == to->variable_count) {
        return bdi_offset(to, term);
    }
    uint32_t offset = to->cells->count;
    copy_parts(to, term, only_tails, &first);
    return offset;
}

uint32_t wt_bdi_hoist(bdi_compiler *to, wt_term term) {
    return hoist(to, term, false);
}

uint32_t wt_bdi_hoist_head(bdi_compiler *to, wt_term head) {
    return hoist(to, head, true);
}

uint32_t wt_bdi_hoist_value(bdi_compiler *to, wt_term term) {
    uint32_t first = settle_all(to, term, wt_after(term), false);
    if (first == to->variable_count) {
        return bdi_offset(to, term);
    }
    uint32_t offset = to->cells->count;
    copy_part(to, term, false, &first);
    return offset;
}

bool wt_bdi_is_number(const bdi_compiler *to, wt_term term) {
    return wt_is_number(term) || bdi_arithmetic_of(term) != BDI_NOT_ARITHMETIC ||
           (!named_tail(term) && is_hoisted(to, term, false));
}

void wt_bdi_emit_result(bdi_compiler *to, wt_term wanted) {
    if (!wt_bdi_computes(wanted) && !next_hoisted(to, wanted, wt_after(wanted), false)) {
        wt_bdi_emit_op(to, BDI_OP_RESULT, 0, bdi_offset(to, wanted));
        return;
    }
    uint32_t result = to->variable_count;
    wt_bdi_emit_op(to, BDI_OP_RESULT, 0, wt_bdi_hidden_variable(to));
    uint32_t first = settle_all(to, wanted, wt_after(wanted), false);
    uint32_t equation = wt_build_compound(to->cells, "=");
    copy_part(to, wanted, false, &first);
    add_variable(to, result);
    wt_build_end(to->cells, equation);
    wt_bdi_emit_computed(to, BDI_OP_UNIFY, equation);
}
