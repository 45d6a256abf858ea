#include "engines/posh/reasoning.h"

#include <math.h>

#include "engines/posh/run.h"

// Longer lists are not compared item by item, which would take time in proportion to the square.
enum {
    MOST_COMPARED = 64
};

static bool is_builtin(const posh_test *test, const char *name) {
    return test->call.site.target == wt_posh_builtin(WITS_WORD_SENSE, name);
}

static bool is_constant(const posh_test *test, bool passes) {
    bool boolean = test->quick && test->call.site.target->word.type == WITS_TYPE_BOOLEAN;
    return boolean && (is_builtin(test, "Succeed") || test->passes[0] == passes) &&
           (is_builtin(test, "Fail") || test->passes[1] == passes);
}

static bool ask_the_same(const posh_test *a, const posh_test *b) {
    return a->call.site.args && b->call.site.args && a->call.key == b->call.key;
}

// Whether some answer passes `a`, and passes `b` or fails it as `b_passes` says.
static bool can_differ(const posh_test *a, const posh_test *b, bool b_passes) {
    if (!a->quick || !b->quick) {
        bool same_value = !a->quick && !b->quick && wits_value_equal(a->operand, b->operand);
        bool opposite = a->comparison != b->comparison && a->comparison <= POSH_UNEQUAL &&
                        b->comparison <= POSH_UNEQUAL;
        return !same_value || (b_passes ? !opposite : a->comparison != b->comparison);
    }
    // A sense of unknown type that is only ever compared with true and false is a boolean.
    wits_type type = a->call.site.target->word.type;
    bool boolean =
        type == WITS_TYPE_BOOLEAN || (type == WITS_TYPE_ANY && a->operand.kind == WITS_BOOLEAN &&
                                      b->operand.kind == WITS_BOOLEAN);
    // The answer changes only at the ends of a range, so trying there and just outside is enough.
    const double ends[] = {a->lowest, a->highest, b->lowest, b->highest};
    for (size_t i = 0; i < (boolean ? 2 : 3 * WT_COUNT(ends)); i++) {
        double end = ends[i / 3];
        double answer = boolean      ? (double)i
                        : i % 3 == 0 ? end
                        : i % 3 == 1 ? -wt_posh_next_above(-end)
                                     : wt_posh_next_above(end);
        if (!isnan(answer) && posh_in_range(a, answer) && posh_in_range(b, answer) == b_passes) {
            return true;
        }
    }
    return false;
}

// Whether `given` settles that `test` passes, or that it fails.
static bool settles(const posh_condition *given, const posh_test *test, bool passes) {
    for (uint32_t i = 0; given && i < WT_MIN(given->count, MOST_COMPARED); i++) {
        if (ask_the_same(&given->tests[i], test) && !can_differ(&given->tests[i], test, !passes)) {
            return true;
        }
    }
    return is_constant(test, passes);
}

bool wt_posh_implies(const posh_condition *given, const posh_condition *other) {
    bool implied = other->count <= MOST_COMPARED;
    for (uint32_t i = 0; implied && i < other->count; i++) {
        implied = settles(given, &other->tests[i], true);
    }
    return implied;
}

bool wt_posh_excludes(const posh_condition *given, const posh_condition *other) {
    bool excluded = false;
    for (uint32_t i = 0; !excluded && i < WT_MIN(other->count, MOST_COMPARED); i++) {
        excluded = settles(given, &other->tests[i], false);
    }
    return excluded;
}

bool wt_posh_never_holds(const posh_condition *condition) {
    return wt_posh_excludes(condition, condition);
}

static bool cover_everything(const posh_condition *a, const posh_condition *b) {
    if (a->count != 1 || b->count != 1 || !a->tests->quick || !ask_the_same(a->tests, b->tests)) {
        return false;
    }
    posh_test failing = *a->tests;
    failing.outside = !failing.outside;
    return !can_differ(&failing, b->tests, false);
}

bool wt_posh_has_fallback(const posh_element *element, const posh_condition *given) {
    for (uint32_t i = 0; i < element->rule_count; i++) {
        const posh_rule *rule = &element->rules[i];
        if (!rule->gap && wt_posh_implies(given, &rule->trigger)) {
            return true;
        }
        for (uint32_t n = 0; !rule->gap && n < WT_MIN(i, MOST_COMPARED); n++) {
            if (!element->rules[n].gap &&
                cover_everything(&element->rules[n].trigger, &rule->trigger)) {
                return true;
            }
        }
    }
    return false;
}
