// Tests conditions against facts and senses. Values are copied, as a sense may change the facts.
#include "engines/goap/look.h"

enum {
    MOST_TRIES = 1 << 20 // Facts that the conditions of one look may try.
};

void wt_goap_bind(goap_look *look, uint32_t variable, wt_term value) {
    wt_builder *values = goap_scratch_of(look, GOAP_VALUES);
    look->values[variable] = values->count;
    look->bound |= (uint64_t)1 << variable;
    wt_build_term(values, value);
}

void wt_goap_unbind(goap_look *look) {
    const wt_activation *activation = look->activation;
    goap_cleared(look, GOAP_VALUES);
    look->bound = 0;
    wt_term at = wt_at_or_null(activation->heap, activation->args);
    for (uint32_t i = 0; at && wt_is(at, WT_CONS); at = wt_rest(at), i++) {
        wt_goap_bind(look, i, wt_first(at));
    }
}

// A variable without a value stands for itself.
static wt_term value_of(const goap_look *look, wt_term variable) {
    uint32_t number = wt_detail(variable);
    if (number >= GOAP_MOST_VARIABLES || !(look->bound >> number & 1)) {
        return variable;
    }
    const wt_builder *values = goap_scratch_of(look, GOAP_VALUES);
    return values->status == WITS_OK ? values->cells + look->values[number]
                                     : goap_built(look, values);
}

// It recurses only as deep as the brackets of the source.
void wt_goap_fill(const goap_look *look, wt_term template, wt_builder *out) {
    uint32_t mark = out->count;
    if (wt_is(template, WT_CONS)) {
        for (; wt_is(template, WT_CONS); template = wt_rest(template)) {
            wt_build_item(out);
            wt_goap_fill(look, wt_first(template), out);
        }
        wt_build_end_list(out, mark);
    } else if (wt_is(template, WT_COMPOUND)) {
        wt_build_branch(out, WT_COMPOUND);
        for (wt_term part = template + 1; part < wt_after(template); part = wt_after(part)) {
            wt_goap_fill(look, part, out);
        }
        wt_build_end(out, mark);
    } else {
        wt_build_term(out, wt_is(template, WT_VARIABLE) ? value_of(look, template) : template);
    }
}

static bool match(goap_look *look, wt_term template, wt_term term) {
    for (wt_term end = wt_after(template); template <end; template = wt_descend(template)) {
        wt_term wanted = wt_is(template, WT_VARIABLE) ? value_of(look, template) : template;
        bool descends = wt_is(template, WT_COMPOUND);
        if (wt_is(wanted, WT_VARIABLE)) {
            if (wt_detail(wanted) < GOAP_MOST_VARIABLES) {
                wt_goap_bind(look, wt_detail(wanted), term);
            }
        } else if (descends ? wt_arity(term) != wt_arity(template) : !wt_equal(wanted, term)) {
            return false;
        }
        term = descends ? term + 1 : wt_after(term);
    }
    return true;
}

uint32_t wt_goap_arguments(goap_look *look, const goap_call *call, wits_value *args) {
    wt_builder *list = goap_cleared(look, GOAP_ASIDE);
    wt_goap_fill(look, call->args, list);
    uint32_t count = 0;
    for (wt_term at = goap_built(look, list); wt_is(at, WT_CONS); at = wt_rest(at), count++) {
        args[count] = wt_value_of(wt_first(at));
    }
    return goap_halted(look) ? WITS_NONE
                             : wt_bind_or_fault(look->activation->turn, &call->site, args, count);
}

static wits_value ask(goap_look *look, const goap_call *sense) {
    wits_value args[WITS_MAX_ARGS];
    uint32_t count = wt_goap_arguments(look, sense, args);
    return count == WITS_NONE ? wits_nil()
                              : wt_query(look->activation->turn, &sense->site, args, count);
}

static void append_operand(goap_look *look, const goap_operand *operand, wt_builder *out) {
    if (operand->term) {
        wt_goap_fill(look, operand->term, out);
        return;
    }
    wits_value answer = ask(look, &operand->sense);
    if (answer.kind == WITS_INVALID) {
        const wt_site *site = &operand->sense.site;
        wt_fault(look->activation->turn, site->brain, site->node, "bad-value",
                 "the game's sense '%s' gave an invalid value", site->target->word.name);
    }
    wt_build_value(out, answer);
}

static bool compare(goap_look *look, const goap_condition *condition) {
    wt_builder *both = goap_cleared(look, GOAP_NOTE);
    append_operand(look, &condition->operands[0], both);
    append_operand(look, &condition->operands[1], both);
    wt_term left = goap_built(look, both);
    if (goap_halted(look)) {
        return false;
    }
    wt_term right = wt_after(left);
    // Anything but a number reads as NaN, which is in no order.
    double a = wt_number_of(left);
    double b = wt_number_of(right);
    bool holds = condition->test == GOAP_LESS       ? a < b
                 : condition->test == GOAP_AT_MOST  ? a <= b
                 : condition->test == GOAP_MORE     ? a > b
                 : condition->test == GOAP_AT_LEAST ? a >= b
                 : wt_is(left, WT_VARIABLE)         ? match(look, left, right)
                                                    : wt_equal(left, right);
    wt_trace(look->activation, WITS_TRACE_TEST, condition->node, holds,
             wt_value_of(wt_is(left, WT_VARIABLE) ? right : left));
    return holds;
}

static bool is_true(wits_value value) {
    return value.kind == WITS_BOOLEAN  ? value.as.boolean
           : value.kind == WITS_NUMBER ? value.as.number != 0
                                       : value.kind != WITS_NIL && value.kind != WITS_INVALID;
}

typedef struct restore_point {
    uint64_t bound;
    uint32_t count;
} restore_point;

static restore_point mark_values(const goap_look *look) {
    return (restore_point){look->bound, goap_scratch_of(look, GOAP_VALUES)->count};
}

static void undo_values(goap_look *look, restore_point point) {
    look->bound = point.bound;
    goap_scratch_of(look, GOAP_VALUES)->count = point.count;
}

static bool any_holds(goap_look *look, const goap_condition *condition) {
    restore_point point = mark_values(look);
    bool holds = condition->test == GOAP_NOT && wt_goap_solve(look, condition->parts, NULL, NULL);
    for (const goap_condition *part = condition->parts;
         condition->test == GOAP_OR && part && !holds; part = part->next) {
        undo_values(look, point);
        holds = wt_goap_solve(look, part->parts, NULL, NULL);
    }
    undo_values(look, point);
    return holds;
}

static bool test_once(goap_look *look, const goap_condition *condition) {
    wits_value seen;
    if (condition->test == GOAP_SENSE) {
        seen = ask(look, &condition->operands[0].sense);
    } else if (condition->test == GOAP_DEFINITION) {
        seen = wits_boolean(goap_is_defined(look, condition->definition));
    } else if (condition->test == GOAP_DERIVATION) {
        uint32_t atom;
        wt_builder *fact = goap_cleared(look, GOAP_ASIDE);
        wt_goap_fill(look, condition->fact.as[0], fact);
        seen = wits_boolean(wt_goap_holds(look, goap_built(look, fact), &atom));
    } else if (condition->test >= GOAP_NOT) {
        seen = wits_boolean(any_holds(look, condition) == (condition->test == GOAP_OR));
    } else {
        return compare(look, condition);
    }
    wt_trace(look->activation, WITS_TRACE_TEST, condition->node, is_true(seen), seen);
    return is_true(seen);
}

static bool may_try(goap_look *look, const goap_condition *condition) {
    if (++look->tries > MOST_TRIES) {
        wt_fault(look->activation->turn, look->activation->brain, condition->node,
                 "condition-too-wide",
                 "this condition tries over a million facts at once; put its narrowest part first");
    }
    return !goap_halted(look);
}

static bool solve_fact(goap_look *look, const goap_condition *condition, goap_found_fn *found,
                       void *context) {
    restore_point point = mark_values(look);
    bool seen = false;
    for (uint32_t i = 0; i < 2 * WT_COUNT(look->stores); i++) {
        wt_facts facts = look->stores[i / 2];
        wt_scoped pattern = {condition->fact.as[i % 2], 0};
        wt_fact_cursor cursor = {0};
        const wt_fact *fact;
        while (pattern.term && facts.store && facts.store->all.count &&
               (fact = wt_facts_next(facts, pattern, NULL, &cursor)) && may_try(look, condition)) {
            if (!fact->has_variables && match(look, pattern.term, wt_fact_literal(fact))) {
                seen = true;
                wt_trace(look->activation, WITS_TRACE_TEST, condition->node, true,
                         wt_value_of(wt_fact_literal(fact)));
                if (wt_goap_solve(look, condition->next, found, context)) {
                    return true;
                }
            }
            undo_values(look, point);
        }
    }
    if (!seen) {
        wt_trace(look->activation, WITS_TRACE_TEST, condition->node, false, wits_boolean(false));
    }
    return false;
}

bool wt_goap_solve(goap_look *look, const goap_condition *condition, goap_found_fn *found,
                   void *context) {
    for (; condition && condition->test != GOAP_FACT; condition = condition->next) {
        if (!test_once(look, condition)) {
            return false;
        }
    }
    return condition ? solve_fact(look, condition, found, context)
                     : !goap_halted(look) && (!found || found(look, context));
}
