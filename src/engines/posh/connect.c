// Joins calls to the elements they name, and refuses repeated names and cycles.
#include "engines/posh/plan.h"

typedef enum progress {
    UNSEEN,
    UNDER_WAY,
    MEASURED
} progress;

typedef struct connector {
    posh_plan *plan;
    wt_reporter *reporter;
    const wits_allocator *allocator;
    wt_names names;
    uint8_t *progress; // For each element.
} connector;

const char *wt_posh_kind_text(posh_kind kind) {
    static const char *const names[] = {"action", "competence", "pattern", "adopt", "test", "root"};
    return names[kind];
}

// Returns false when memory runs out.
static bool claim_name(connector *state, const char *name, wits_span span, const char *what,
                       uint32_t value) {
    if (wt_names_find(&state->names, name, strlen(name)) != WITS_NONE) {
        wt_error(state->reporter, span, "repeated-name",
                 "there is already %s called '%s'; give this one another name", what, name);
        return true;
    }
    return wt_names_put(&state->names, state->allocator, name, strlen(name), value);
}

static bool check_rule_names(connector *state) {
    bool ok = true;
    for (uint32_t i = 0; i <= state->plan->element_count; i++) {
        const posh_element *element = posh_element_at(state->plan, i);
        for (uint32_t n = 0; ok && n < element->rule_count; n++) {
            const posh_rule *rule = &element->rules[n];
            ok = claim_name(state, rule->name, rule->name_span, i ? "a step" : "a drive", 0);
        }
        wt_names_free(&state->names, state->allocator);
    }
    return ok;
}

static bool join_calls(connector *state) {
    posh_plan *plan = state->plan;
    for (uint32_t i = 0; i < plan->element_count; i++) {
        const posh_element *element = &plan->elements[i];
        if (!claim_name(state, element->name, element->name_span, "a competence, pattern or AD",
                        i)) {
            return false;
        }
    }
    for (uint32_t i = 0; i <= plan->element_count; i++) {
        const posh_element *caller = posh_element_at(plan, i);
        for (uint32_t n = 0; n < posh_call_count(caller); n++) {
            posh_call *call = posh_call_at(caller, n);
            uint32_t callee = wt_names_find(&state->names, call->name, strlen(call->name));
            call->caller = caller;
            if (callee != WITS_NONE && call->kind != POSH_SENSE) {
                call->element = &plan->elements[callee];
                call->kind = call->element->kind;
            }
        }
    }
    return true;
}

static uint8_t *progress_of(const connector *state, const posh_element *element) {
    return &state->progress[element - state->plan->elements];
}

static posh_element *callee_of(const connector *state, const posh_call *call) {
    return call->element ? &state->plan->elements[call->element - state->plan->elements] : NULL;
}

// A cycle through an AD is legal, so the search for cycles does not go into one. It leaves in
// `element->depth` how deep the calls go without one.
static void refuse_cycles(connector *state, posh_element *element, uint32_t above) {
    *progress_of(state, element) = UNDER_WAY;
    element->depth = 1;
    for (uint32_t i = 0; i < posh_call_count(element) && !state->reporter->errors; i++) {
        const posh_call *call = posh_call_at(element, i);
        posh_element *callee = callee_of(state, call);
        if (!callee || call->kind == POSH_ADOPT) {
            continue;
        }
        if (*progress_of(state, callee) == UNDER_WAY) {
            wt_error(
                state->reporter, call->name_span, "element-cycle",
                "'%s' calls '%s', which leads back to it; a yaPOSH plan cannot call in a circle",
                element->name, call->name);
        } else if (above + 1 + WT_MAX(callee->depth, 1) > POSH_DEEPEST) {
            wt_error(state->reporter, call->name_span, "too-deep",
                     "elements are nested more than %d deep here", POSH_DEEPEST);
        } else if (*progress_of(state, callee) == UNSEEN) {
            refuse_cycles(state, callee, above + 1);
        }
        element->depth = WT_MAX(element->depth, callee->depth + 1);
    }
    *progress_of(state, element) = MEASURED;
}

// An element that can reach itself, or reach too far, is given the deepest stack there is.
static void measure(connector *state, posh_element *element, uint32_t depth) {
    *progress_of(state, element) = UNDER_WAY;
    element->can_adopt = true;
    element->depth = POSH_DEEPEST;
    if (depth > POSH_DEEPEST) {
        return;
    }
    bool can_adopt = element->kind == POSH_ADOPT;
    uint32_t below = 0;
    for (uint32_t i = 0; i < posh_call_count(element); i++) {
        posh_element *callee = callee_of(state, posh_call_at(element, i));
        if (callee && *progress_of(state, callee) == UNSEEN) {
            measure(state, callee, depth + 1);
        }
        can_adopt |= callee && callee->can_adopt;
        below = callee ? WT_MAX(below, callee->depth) : below;
    }
    element->can_adopt = can_adopt;
    element->depth = WT_MIN(below + 1, POSH_DEEPEST);
}

static void check_nesting(connector *state) {
    posh_plan *plan = state->plan;
    for (uint32_t i = 0; i < plan->element_count && !state->reporter->errors; i++) {
        if (state->progress[i] == UNSEEN) {
            refuse_cycles(state, &plan->elements[i], 0);
        }
    }
    memset(state->progress, UNSEEN, plan->element_count);
    for (uint32_t i = 0; i < plan->element_count; i++) {
        if (state->progress[i] == UNSEEN) {
            measure(state, &plan->elements[i], 1);
        }
    }
}

void wt_posh_connect(posh_plan *plan, wt_reporter *reporter, wt_region *scratch) {
    connector state = {.plan = plan,
                       .reporter = reporter,
                       .allocator = scratch->allocator,
                       .progress = WT_NEW(scratch, uint8_t, plan->element_count)};
    bool classic = plan->dialect == POSH_CLASSIC;
    if (!state.progress || !(classic || check_rule_names(&state)) || !join_calls(&state)) {
        scratch->failed = true;
    } else if (!classic) {
        check_nesting(&state);
    }
    wt_names_free(&state.names, state.allocator);
}
