// Orders a production system's rules, so that all that could conclude a fact come before any that
// denies it, and tells each predicate which rules to try again when it has news.
#include <stdlib.h>

#include "engines/rules/compiler.h"

// Calls `visit` for each pattern, saying whether it lies within a `not`.
typedef void pattern_fn(void *context, const rules_goal *pattern, bool is_denied);

static void visit_goals(const rules_goal *goal, bool is_denied, pattern_fn *visit, void *context) {
    for (; goal; goal = goal->next) {
        if (goal->kind == RULES_MATCH) {
            visit(context, goal, is_denied);
        }
        visit_goals(goal->inner, true, visit, context);
    }
}

static void visit_patterns(const rules_step *step, pattern_fn *visit, void *context) {
    for (const rules_clause *clause = step->clauses; clause; clause = clause->next) {
        visit_goals(clause->goals, false, visit, context);
    }
}

typedef struct lifting {
    rules_step *step;
    const rules_goal *denial; // The latest to lift a rule.
    bool has_lifted;
} lifting;

// A rule's `round` is its stratum: no lower than what it reads, and above what it denies.
static void lift(void *context, const rules_goal *pattern, bool is_denied) {
    lifting *state = context;
    bool waits = is_denied && pattern->predicate->concluded_at != WITS_NONE;
    if (state->step->round < pattern->predicate->stratum + waits) {
        state->step->round = pattern->predicate->stratum + waits;
        state->has_lifted = true;
        state->denial = waits ? pattern : state->denial;
    }
}

// Returns a pattern whose denial depends on itself, or NULL.
static const rules_goal *stratify(rules_compiler *compiler) {
    lifting state = {.has_lifted = true};
    while (state.has_lifted) {
        state.has_lifted = false;
        for (uint32_t i = 0; i < compiler->steps.count; i++) {
            state.step = &compiler->steps.items[i];
            visit_patterns(state.step, lift, &state);
            if (state.step->round > compiler->steps.count) {
                return state.denial;
            }
            for (const rules_conclusion *made = state.step->clauses->conclusions; made;
                 made = made->next) {
                if (made->predicate) {
                    made->predicate->stratum = WT_MAX(made->predicate->stratum, state.step->round);
                }
            }
        }
    }
    return NULL;
}

static int compare_steps(const void *left, const void *right) {
    const rules_step *a = left;
    const rules_step *b = right;
    return a->round != b->round ? (int)a->round - (int)b->round : (int)a->rank - (int)b->rank;
}

typedef struct reading {
    wt_region *region;
    uint32_t step;
} reading;

static void add_reader(void *context, const rules_goal *pattern, bool is_denied) {
    const reading *by = context;
    rules_reader **readers = &pattern->predicate->readers;
    if (!is_denied && !(*readers && (*readers)->step == by->step)) {
        rules_reader reader = {by->step, *readers};
        *readers = wt_region_copy(by->region, &reader, 1, sizeof reader);
    }
}

void wt_rules_put_in_strata(rules_compiler *compiler) {
    const rules_goal *denial = stratify(compiler);
    if (denial) {
        wt_error(compiler->reporter, compiler->loader->brain->nodes.items[denial->node].span,
                 "circular-negation",
                 "whether there is no '%s' cannot be settled, as the rules go in a circle through "
                 "a 'not'; conclude a fact of another name, or order the rules in a network",
                 wt_text_of(denial->predicate->name));
        return;
    }
    qsort(compiler->steps.items, compiler->steps.count, sizeof(rules_step), compare_steps);
    for (reading by = {compiler->region, 0}; by.step < compiler->steps.count; by.step++) {
        visit_patterns(&compiler->steps.items[by.step], add_reader, &by);
    }
}
