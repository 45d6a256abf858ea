// Comparing what a sense answers with a test's operand.
#include <math.h>

#include "engines/posh/run.h"

static bool is_numeric(wits_value value) {
    return value.kind == WITS_NUMBER || value.kind == WITS_BOOLEAN;
}

static bool is_text(wits_value value) {
    return value.kind == WITS_STRING || value.kind == WITS_ATOM;
}

static double as_number(wits_value value) {
    return value.kind == WITS_BOOLEAN ? value.as.boolean : value.as.number;
}

static bool is_ordering(posh_operator comparison) {
    return comparison >= POSH_LESS && comparison <= POSH_AT_LEAST;
}

double wt_posh_next_above(double number) {
    uint64_t bits = wt_double_bits(number + 0.0);
    return wt_bits_double(number >= 0 ? bits + 1 : bits - 1);
}

// Every comparison of numbers is a closed range or its outside, so it takes no branch.
static void set_range(posh_test *test) {
    double operand = test->comparison == POSH_TRUTHY ? 0 : as_number(test->operand);
    test->lowest = test->highest = operand;
    test->outside = test->comparison == POSH_UNEQUAL || test->comparison == POSH_TRUTHY;
    if (test->comparison == POSH_LESS || test->comparison == POSH_AT_MOST) {
        test->lowest = -(double)INFINITY;
        test->highest = test->comparison == POSH_LESS ? -wt_posh_next_above(-operand) : operand;
    } else if (test->comparison == POSH_GREATER || test->comparison == POSH_AT_LEAST) {
        test->lowest = test->comparison == POSH_GREATER ? wt_posh_next_above(operand) : operand;
        test->highest = (double)INFINITY;
    }
    test->passes[0] = posh_in_range(test, 0);
    test->passes[1] = posh_in_range(test, 1);
}

void wt_posh_prepare_test(posh_test *test, wt_reporter *reporter) {
    bool numeric = test->comparison == POSH_TRUTHY || is_numeric(test->operand);
    if (numeric) {
        set_range(test);
    }
    test->quick = numeric && test->call.site.args;

    const wits_word *sense = &test->call.site.target->word;
    bool answers_number = sense->type == WITS_TYPE_NUMBER || sense->type == WITS_TYPE_BOOLEAN;
    bool comparable = sense->type == WITS_TYPE_ANY || test->comparison == POSH_TRUTHY ||
                      (numeric ? answers_number : sense->type == WITS_TYPE_TEXT);
    if (!comparable && is_ordering(test->comparison)) {
        wt_error(reporter, test->span, "mixed-comparison",
                 "%s answers with a value of type %s, which cannot be ordered against this",
                 sense->name, wits_type_text(sense->type));
    } else if (!comparable) {
        wt_warning(reporter, test->span, "mixed-comparison",
                   "%s answers with a value of type %s, which never equals %s", sense->name,
                   wits_type_text(sense->type), test->has_operand ? "this" : "true");
    } else if (sense->type == WITS_TYPE_NUMBER && !test->has_operand && !test->outside) {
        wt_warning(reporter, test->span, "number-as-truth",
                   "a test without a value means 'equals 1', but %s answers with any number; write "
                   "(%s 0 >) for 'more than none'",
                   sense->name, test->call.name);
    }
}

static int order_of_text(wits_value a, wits_value b) {
    uint32_t shorter = WT_MIN(a.length, b.length);
    int order = shorter ? memcmp(a.as.text, b.as.text, shorter) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

static bool satisfies(posh_operator comparison, int order) {
    switch (comparison) {
    case POSH_EQUAL:
        return order == 0;
    case POSH_LESS:
        return order < 0;
    case POSH_GREATER:
        return order > 0;
    case POSH_AT_MOST:
        return order <= 0;
    case POSH_AT_LEAST:
        return order >= 0;
    default:
        return order != 0;
    }
}

// A plan names an enum with its Java package, which a host that answers with a bare name lacks.
static bool is_same_enum(wits_value seen, wits_value operand) {
    size_t last = wt_last_dotted_part(operand.as.text, operand.length);
    return order_of_text(seen, operand) == 0 ||
           order_of_text(seen, wits_atom(operand.as.text + last)) == 0;
}

static bool refuse_ordering(posh_runner *run, const posh_test *test, wits_value seen) {
    char text[128];
    wt_buffer shown = wt_buffer_in(text, sizeof text);
    wits_value_print(seen, wt_buffer_sink(&shown));
    wt_fault(run->turn, run->activation->brain, test->call.site.node, "mixed-comparison",
             "%s answered %s, which cannot be ordered against this test's value", test->call.name,
             wt_buffer_text(&shown));
    return false;
}

bool wt_posh_compare(posh_runner *run, const posh_test *test, wits_value seen) {
    wits_value operand = test->operand;
    if (is_numeric(seen) && (test->comparison == POSH_TRUTHY || is_numeric(operand))) {
        return posh_in_range(test, as_number(seen));
    }
    if (test->comparison == POSH_TRUTHY) {
        return seen.kind != WITS_NIL && !(is_text(seen) && seen.length == 0);
    }
    // Classic has no strings of its own, so its bare words stand for them.
    bool classic = run->plan->dialect == POSH_CLASSIC;
    if (is_text(seen) && is_text(operand) &&
        (classic || (seen.kind == WITS_STRING && operand.kind == WITS_STRING))) {
        return satisfies(test->comparison, order_of_text(seen, operand));
    }
    if (is_ordering(test->comparison)) {
        return refuse_ordering(run, test, seen);
    }
    bool equal = seen.kind == WITS_ATOM && operand.kind == WITS_ATOM && is_same_enum(seen, operand);
    return equal == (test->comparison == POSH_EQUAL);
}

bool wt_posh_test(posh_runner *run, const posh_test *test) {
    const wt_site *site = &test->call.site;
    wits_value args[WITS_MAX_ARGS];
    uint64_t key = 0;
    if (!site->args && !wt_posh_evaluate(run, &test->call, args, &key)) {
        return false;
    }
    wits_value seen = wt_query(run->turn, site, site->args ? site->args : args, site->arg_count);
    bool held = wt_posh_compare(run, test, seen);
    wt_trace(run->activation, WITS_TRACE_TEST, site->node, held, seen);
    return held;
}

const posh_rule *wt_posh_first_ready_step_slowly(posh_runner *run, const posh_element *competence) {
    const posh_rule *step = competence->rules;
    for (uint32_t left = competence->rule_count; left > 0; left--, step++) {
        if (posh_holds(run, &step->trigger)) {
            posh_choose(run, step->node);
            return step;
        }
    }
    posh_skip(run, competence->node, "no-step");
    return NULL;
}
