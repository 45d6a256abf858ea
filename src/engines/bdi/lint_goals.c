// Goals that no plan answers to, and beliefs that are asked for in a form that nothing gives.
#include "engines/bdi/lint.h"
#include "engines/bdi/machine.h"

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

// Appends a copy whose variables match anything. NULL if memory ran out.
static wt_term copy_unnumbered(bdi_linter *linter, wt_term term) {
    wt_builder *out = &linter->patterns;
    uint32_t mark = out->count;
    wt_build_term(out, term);
    if (out->status != WITS_OK) {
        linter->loader->out_of_memory = true;
        return NULL;
    }
    wt_anonymise(out->cells + mark);
    return out->cells + mark;
}

// Arithmetic could come to anything, and a goal gains annotations on its way.
static bool could_match(bdi_linter *linter, wt_term trigger, wt_term goal) {
    if (wt_bdi_computes(goal) || wt_bdi_computes(trigger) || !wt_is_literal(trigger) ||
        !bdi_can_afford(linter, wt_size(trigger) + wt_size(goal))) {
        return true;
    }
    wt_builder_clear(&linter->patterns);
    copy_unnumbered(linter, wt_bare(trigger));
    wt_term second = copy_unnumbered(linter, wt_bare(goal));
    wt_builder_clear(&linter->bindings);
    bool matched = !second || wt_matches(linter->patterns.cells, second, &linter->bindings);
    linter->loader->out_of_memory |= linter->bindings.status == WITS_ERROR_MEMORY;
    return matched || linter->bindings.status != WITS_OK;
}

// What the plans and beliefs of a goal's name have to do with it.
typedef struct kin {
    bool answered;
    const bdi_definition *other_arguments;
    const bdi_definition *other_arity;
    const bdi_definition *other_space; // Or sign.
    const bdi_definition *belief;
} kin;

static kin find_kin(bdi_linter *linter, wt_term goal) {
    kin found = {0};
    const bdi_definition *at = NULL;
    while (!found.answered && (at = wt_bdi_next_definition(linter, bdi_name_of(goal), at))) {
        bool same = wt_bdi_same_predicate(at->literal, goal);
        if (at->event != BDI_ACHIEVE) {
            found.belief = same && at->event != BDI_ACHIEVE_FAILED ? at : found.belief;
        } else if (same) {
            found.answered = could_match(linter, at->literal, goal);
            found.other_arguments = at;
        } else if (wt_arity(wt_bare(at->literal)) != wt_arity(wt_bare(goal))) {
            found.other_arity = at;
        } else {
            found.other_space = at;
        }
    }
    found.answered |= !bdi_can_afford(linter, 0);
    return found;
}

// A plan for any goal, or one that is there for the very failure of having no plan.
static bool is_provided_for(bdi_linter *linter, wt_term goal) {
    const char *const names[] = {"", bdi_name_of(goal)};
    for (size_t i = 0; i < WT_COUNT(names); i++) {
        for (const bdi_definition *at = NULL;
             (at = wt_bdi_next_definition(linter, names[i], at));) {
            wt_term error = wt_bdi_find_annotation(at->literal, "error", 1);
            bool expects = at->event == BDI_ACHIEVE_FAILED && error &&
                           wt_is_named(wt_arg(error, 0), "no_relevant") &&
                           wt_bdi_same_predicate(at->literal, goal);
            if (expects || (i == 0 && at->event == BDI_ACHIEVE)) {
                return true;
            }
        }
    }
    return !bdi_can_afford(linter, 0);
}

static const char *shown(bdi_linter *linter, wt_term literal, char text[80]) {
    wt_builder_clear(&linter->patterns);
    wt_term copy = copy_unnumbered(linter, wt_unannotated(literal));
    return wt_bdi_show(copy ? copy : literal, text, 80);
}

static void report_unknown_goal(bdi_linter *linter, wt_term goal, const bdi_definition *belief) {
    const char *name = bdi_name_of(goal);
    if (!wt_bdi_is_first_report(linter, name)) {
        return;
    }
    wt_speller speller = wt_speller_make(name, strlen(name));
    for (uint32_t i = 0; i < linter->definitions.count && bdi_can_afford(linter, 8); i++) {
        if (linter->definitions.items[i].event == BDI_ACHIEVE) {
            wt_speller_offer(&speller, bdi_name_of(linter->definitions.items[i].literal));
        }
    }
    char text[80];
    shown(linter, goal, text);
    // If plans may yet come, only a single slip of the pen is suspect.
    if (linter->learns_plans && (!speller.best || speller.distance > 1)) {
        return;
    }
    if (speller.best) {
        wt_bdi_lint_warn(linter, goal, "no-plan", "there is no plan for the goal !%s%s", text,
                         wt_speller_hint(&speller));
    } else if (belief && belief->event == BDI_QUERY) {
        wt_bdi_lint_warn(linter, goal, "no-plan",
                         "there is no plan for the goal !%s; to look up that belief, write ?%s",
                         text, text);
    } else {
        wt_bdi_lint_warn(linter, goal, "no-plan",
                         "there is no plan for the goal !%s; add one that starts '+!%s'", text,
                         name);
    }
}

static void report_arity(bdi_linter *linter, wt_term literal, const char *what, const char *prefix,
                         const bdi_definition *other) {
    char text[80];
    uint32_t given = wt_arity(wt_bare(literal));
    wt_bdi_lint_warn(linter, literal, "wrong-arity",
                     "this %s has %u argument%s, but %s%s has %u; give them the same number", what,
                     (unsigned)given, plural(given), prefix, shown(linter, other->literal, text),
                     (unsigned)wt_arity(wt_bare(other->literal)));
}

void wt_bdi_lint_goal(bdi_linter *linter, wt_term goal) {
    kin found = find_kin(linter, goal);
    if (found.answered || wt_is_named(wt_bare(goal), "kqml_received") ||
        is_provided_for(linter, goal)) {
        return;
    }
    const bdi_definition *near = found.other_arguments ? found.other_arguments : found.other_space;
    char text[80];
    char other_text[80];
    if (near && !linter->learns_plans) {
        wt_bdi_lint_warn(linter, goal, "no-plan",
                         "no plan's trigger matches the goal !%s; did you mean !%s?",
                         shown(linter, goal, text), shown(linter, near->literal, other_text));
    } else if (!near && found.other_arity) {
        report_arity(linter, goal, "goal", "the plan for !", found.other_arity);
    } else if (!near) {
        report_unknown_goal(linter, goal, found.belief);
    }
}

void wt_bdi_lint_handler(bdi_linter *linter, wt_term goal) {
    kin found = wt_is_literal(goal) ? find_kin(linter, goal) : (kin){0};
    if (found.other_arity && !found.answered && !found.other_arguments) {
        report_arity(linter, goal, "failure plan", "the goal !", found.other_arity);
    }
}

// Percepts and mail can bring any belief, so it is only suspect if the program states that name
// with other arguments and never with these.
void wt_bdi_lint_query(bdi_linter *linter, wt_term belief) {
    const bdi_definition *other = NULL;
    for (const bdi_definition *at = NULL;
         (at = wt_bdi_next_definition(linter, bdi_name_of(belief), at));) {
        bool gives = at->event == BDI_QUERY || at->event == BDI_ADDED || at->event == BDI_TEST;
        if (gives && wt_arity(wt_bare(at->literal)) == wt_arity(wt_bare(belief))) {
            return;
        }
        other = at->event == BDI_QUERY ? at : other;
    }
    if (other && bdi_can_afford(linter, 0)) {
        report_arity(linter, belief, "query", "the belief ", other);
    }
}
