// Plans that can never be chosen, because an earlier one applies whenever they do.
#include "engines/bdi/lint.h"

enum {
    MOST_VARIABLES = 64,
    MOST_COMPARED = 256, // Earlier plans that each is held against.
    MOST_CONJUNCTS = 32
};

// For each variable of the earlier plan, the part of the later one that it stands for.
typedef struct pairing {
    wt_term values[MOST_VARIABLES];
    uint32_t count;
    uint64_t shared; // The variables of a plan round both, which stand only for themselves.
} pairing;

static bool is_same(wt_term a, wt_term b) {
    return wt_bdi_compare(a, b, false) == 0;
}

static bool pair_variable(pairing *pairs, wt_term variable, wt_term value) {
    uint32_t number = wt_detail(variable);
    if (number >= MOST_VARIABLES) {
        return false;
    }
    if (pairs->shared >> number & 1) {
        return is_same(variable, value);
    }
    if (pairs->values[number]) {
        return is_same(pairs->values[number], value);
    }
    pairs->values[number] = value;
    pairs->count++;
    return true;
}

// Whether `special` is `general` with terms in place of its variables.
static bool covers(pairing *pairs, wt_term general, wt_term special) {
    for (wt_term end = wt_after(general); general < end; general = wt_descend(general)) {
        bool is_variable = wt_is(general, WT_VARIABLE);
        bool is_leaf = wt_tag_of(general) < WT_COMPOUND;
        if (is_variable ? !pair_variable(pairs, general, special)
            : is_leaf   ? !wt_equal(general, special)
                        : *general >> 24 != *special >> 24) {
            return false;
        }
        special = is_leaf ? wt_after(special) : special + 1;
    }
    return true;
}

static bool try_to_cover(pairing *pairs, wt_term general, wt_term special) {
    pairing tried = *pairs;
    bool covered = covers(&tried, general, special);
    *pairs = covered ? tried : *pairs;
    return covered;
}

static bool covers_trigger(pairing *pairs, wt_term general, wt_term special) {
    if (!covers(pairs, wt_unannotated(general), wt_unannotated(special))) {
        return false;
    }
    for (wt_term wanted = bdi_annotations(general); wt_is(wanted, WT_CONS);
         wanted = wt_rest(wanted)) {
        wt_term at = bdi_annotations(special);
        while (wt_is(at, WT_CONS) && !try_to_cover(pairs, wt_first(wanted), wt_first(at))) {
            at = wt_rest(at);
        }
        // Every event has some source.
        wt_term source = bdi_is(wt_first(wanted), "source", 1) ? wt_arg(wt_first(wanted), 0) : NULL;
        if (!wt_is(at, WT_CONS) &&
            !(source && wt_is(source, WT_VARIABLE) && pair_variable(pairs, source, wt_nil()))) {
            return false;
        }
    }
    return true;
}

static wt_term first_conjunct(wt_term formula) {
    return bdi_is(formula, "&", 2) ? wt_first_arg(formula) : formula;
}

static wt_term other_conjuncts(wt_term formula) {
    return bdi_is(formula, "&", 2) ? wt_arg(formula, 1) : NULL;
}

static bool leaves_to_chance(wt_term formula) {
    for (wt_term at = formula; at < wt_after(formula); at = wt_descend(at)) {
        if (wt_is(at, WT_ATOM) && strstr(wt_text_of(at), "random")) {
            return true;
        }
    }
    return false;
}

// What is not a plain belief means something else once a variable of it has a value. So if it has
// new variables, it counts only where the two contexts have been alike so far.
static bool follows(pairing *pairs, wt_term conjunct, wt_term given, wt_term *alike) {
    wt_term abreast = *alike;
    *alike = NULL;
    if (abreast && try_to_cover(pairs, conjunct, first_conjunct(abreast))) {
        *alike = other_conjuncts(abreast);
        return true;
    }
    for (uint32_t i = 0; given && i < MOST_CONJUNCTS; given = other_conjuncts(given), i++) {
        pairing tried = *pairs;
        if (covers(&tried, conjunct, first_conjunct(given)) &&
            (tried.count == pairs->count || wt_bdi_is_belief(conjunct))) {
            *pairs = tried;
            return true;
        }
    }
    return false;
}

// `not p(X)` does not follow from `not p(1)`, though the one covers the other.
static bool is_only_renamed(const pairing *before, const pairing *after) {
    for (uint32_t i = 0; i < MOST_VARIABLES; i++) {
        if (after->values[i] != before->values[i] && !wt_is(after->values[i], WT_VARIABLE)) {
            return false;
        }
        for (uint32_t n = 0; after->values[i] != before->values[i] && n < MOST_VARIABLES; n++) {
            if (n != i && after->values[n] && is_same(after->values[n], after->values[i])) {
                return false;
            }
        }
    }
    return true;
}

static bool is_implied(pairing *pairs, wt_term context, wt_term given) {
    if (leaves_to_chance(context)) {
        return false;
    }
    wt_term alike = given;
    for (wt_term rest = context; rest; rest = other_conjuncts(rest)) {
        wt_term conjunct = first_conjunct(rest);
        pairing before = *pairs;
        if (*conjunct != WT_CELL(WT_BOOLEAN, true, 1) &&
            (!follows(pairs, conjunct, given, &alike) ||
             (!wt_bdi_is_belief(conjunct) && !is_only_renamed(&before, pairs)))) {
            return false;
        }
    }
    return true;
}

static uint64_t variables_round(const bdi_definition *plan) {
    uint64_t found = 0;
    wt_term end = plan->parent ? wt_arg(plan->parent, BDI_PLAN_SUBPLANS) : plan->plan;
    for (wt_term at = plan->owner->item.term; at < end; at = wt_descend(at)) {
        if (wt_is(at, WT_VARIABLE) && wt_detail(at) < MOST_VARIABLES) {
            found |= UINT64_C(1) << wt_detail(at);
        }
    }
    return found;
}

// To come before a plan of an included file is how a program overrides it.
static bool could_shadow(const bdi_linter *linter, const bdi_definition *first,
                         const bdi_definition *plan) {
    const wt_source *source = plan->owner->item.source;
    bool same_file = first->owner->item.source == source;
    wits_span span = bdi_span_in(plan->owner, plan->plan);
    return first < plan && first->event == plan->event && first->parent == plan->parent &&
           !first->quoted && !first->owner->item.generated &&
           (same_file ? bdi_span_in(first->owner, first->plan).begin != span.begin
                      : source == linter->loader->brain->sources.items[0]) &&
           (!linter->removes_plans || wt_is(wt_arg(first->plan, BDI_PLAN_LABEL), WT_NIL)) &&
           (wt_is_literal(first->literal) || !wt_is(wt_unannotated(plan->literal), WT_NAMESPACED));
}

static const bdi_definition *find_shadow(bdi_linter *linter, const bdi_definition *plan,
                                         const char *name, const bdi_definition *from) {
    const bdi_definition *earliest = NULL;
    uint64_t shared = variables_round(plan);
    for (uint32_t i = 0; i < MOST_COMPARED && (from = wt_bdi_next_definition(linter, name, from));
         i++) {
        if (!could_shadow(linter, from, plan)) {
            continue;
        }
        wt_term context = wt_arg(from->plan, BDI_PLAN_CONTEXT);
        pairing pairs = {.shared = shared};
        if (bdi_can_afford(linter, wt_size(from->literal) + wt_size(context)) &&
            covers_trigger(&pairs, from->literal, plan->literal) &&
            is_implied(&pairs, context, wt_arg(plan->plan, BDI_PLAN_CONTEXT))) {
            earliest = from;
        }
    }
    return earliest;
}

void wt_bdi_lint_shadow(bdi_linter *linter, const bdi_definition *plan) {
    const bdi_definition *first = find_shadow(linter, plan, bdi_name_of(plan->literal), plan);
    first = first ? first : find_shadow(linter, plan, "", NULL);
    if (!first) {
        return;
    }
    const wt_source *source = first->owner->item.source;
    bool same_file = source == plan->owner->item.source;
    wt_bdi_lint_warn(
        linter, wt_arg(plan->plan, BDI_PLAN_TRIGGER), "shadowed-plan",
        "this plan is never chosen: whenever it applies, so does the one on line %u%s%s, which "
        "comes first; move it above that, or narrow that one's context",
        (unsigned)wt_source_position(source, bdi_span_in(first->owner, first->plan).begin).line,
        same_file ? "" : " of ", same_file ? "" : source->path);
}
