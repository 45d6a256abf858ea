// Warnings about plans that are legal, but probably not what their author meant.
#include "engines/posh/reasoning.h"

enum {
    MOST_RULES = 7,
    MOST_TESTS = 4,
    MOST_COMPARED = 256, // Earlier rules that each rule is held against.
    ALLOWANCE = 20000000
};

// What is known of one element.
typedef struct traits {
    bool used;
    bool studied;
    bool instant;    // It never lets the world move.
    bool may_refuse; // It may find no step to take.
    bool has_fallback;
    bool chained; // An unlimited drive reaches it through competences alone.
    bool warned;
    bool searched;
} traits;

typedef struct linter {
    const posh_plan *plan;
    wt_reporter *reporter;
    traits *traits;
    uint32_t node_count;
    int64_t allowance; // For the checks that hold each rule against much of the plan.
} linter;

// Such a check would take quadratic time, so in a huge plan it is in the end left out.
static bool can_afford(linter *state, uint32_t cost) {
    state->allowance -= cost;
    return state->allowance >= 0;
}

static traits *traits_of(const linter *state, const posh_element *element) {
    return &state->traits[element - state->plan->elements];
}

static bool is_instant(const linter *state, const posh_call *call) {
    if (call->element) {
        return traits_of(state, call->element)->instant;
    }
    uint32_t results = call->site.target->word.results;
    return results && !(results & (1U << WITS_RUNNING | 1U << WITS_RUNNING_ONCE));
}

static void study(linter *state, const posh_call *call, uint32_t depth) {
    const posh_element *element = call->element;
    if (!element || traits_of(state, element)->studied || depth > POSH_DEEPEST) {
        return;
    }
    traits *own = traits_of(state, element);
    own->studied = true;
    bool instant = element->kind != POSH_ADOPT;
    own->has_fallback = wt_posh_has_fallback(element, NULL);
    bool may_refuse = element->kind == POSH_COMPETENCE && !own->has_fallback;
    for (uint32_t i = 0; i < posh_call_count(element); i++) {
        const posh_call *inner = posh_call_at(element, i);
        study(state, inner, depth + 1);
        instant &= is_instant(state, inner);
        may_refuse |= inner->element && traits_of(state, inner->element)->may_refuse;
    }
    own->instant = instant;
    own->may_refuse = may_refuse;
}

// Spreads from the root without recursion, since classic plans may nest to any depth.
static void mark_reached(linter *state, const posh_element **queue) {
    uint32_t count = 0;
    queue[count++] = &state->plan->root;
    while (count > 0) {
        const posh_element *element = queue[--count];
        bool root = element->kind == POSH_ROOT;
        for (uint32_t i = 0; i < posh_call_count(element); i++) {
            const posh_element *callee = posh_call_at(element, i)->element;
            traits *known = callee ? traits_of(state, callee) : NULL;
            bool chained = known && callee->kind == POSH_COMPETENCE &&
                           (root ? !element->rules[i].gap : traits_of(state, element)->chained);
            if (known && (!known->used || (chained && !known->chained))) {
                known->used = true;
                known->chained |= chained;
                queue[count++] = callee;
            }
        }
    }
}

static bool always_takes_its_turn(const linter *state, const posh_element *element, uint32_t index,
                                  uint32_t later) {
    const posh_rule *rule = &element->rules[index];
    const posh_element *target = rule->call.element;
    if (state->plan->dialect == POSH_CLASSIC) {
        return !rule->gap && !rule->retries && later >= rule->parallel_end;
    }
    return !rule->gap && !(state->plan->dialect == POSH_YAPOSH && element->kind == POSH_ROOT &&
                           target && traits_of(state, target)->may_refuse);
}

static void check_can_fire(const linter *state, const posh_element *element, uint32_t index) {
    const posh_rule *rule = &element->rules[index];
    const char *what = element->kind == POSH_ROOT ? "drive" : "step";
    if (wt_posh_never_holds(&rule->trigger)) {
        wt_warning(state->reporter, rule->name_span, "never-fires",
                   "the %s '%s' can never fire, because its trigger can never hold", what,
                   rule->name);
        return;
    }
    if (element->goal.count && wt_posh_implies(&rule->trigger, &element->goal)) {
        wt_warning(
            state->reporter, rule->name_span, "never-fires",
            "the %s '%s' can never fire: whenever its trigger holds, so does the goal of '%s'",
            what, rule->name, element->name);
        return;
    }
    for (uint32_t i = 0; i < WT_MIN(index, MOST_COMPARED); i++) {
        if (always_takes_its_turn(state, element, i, index) &&
            wt_posh_implies(&rule->trigger, &element->rules[i].trigger)) {
            wt_warning(state->reporter, rule->name_span, "never-fires",
                       "the %s '%s' can never fire: whenever it is ready so is '%s', which comes "
                       "first; move it above that",
                       what, rule->name, element->rules[i].name);
            return;
        }
    }
}

static void check_design(const linter *state, const posh_element *element) {
    if (element->rule_count > MOST_RULES) {
        wt_warning(state->reporter, element->name_span, "too-many-rules",
                   "'%s' has %u rules, and more than %d on one level are hard to follow; gather "
                   "related ones in a competence",
                   element->name, (unsigned)element->rule_count, MOST_RULES);
    }
    for (uint32_t i = 0; i <= element->rule_count; i++) {
        const posh_condition *condition = i ? &element->rules[i - 1].trigger : &element->goal;
        if (condition->count > MOST_TESTS) {
            wt_warning(
                state->reporter, condition->span, "long-condition",
                "this condition has %u tests, and more than %d are hard to follow; move some "
                "into a competence, or into one well-named sense",
                (unsigned)condition->count, MOST_TESTS);
        }
    }
}

static bool is_tested(const posh_condition *condition, const char *sense) {
    for (uint32_t i = 0; i < condition->count; i++) {
        if (strcmp(condition->tests[i].call.site.target->word.name, sense) == 0) {
            return true;
        }
    }
    return false;
}

// Whether the sense is tested before `rule` is chosen. For a step, any other element counts.
static bool bears_on(const linter *state, const char *sense, const posh_rule *rule) {
    const posh_element *owner = rule->call.caller;
    for (uint32_t i = 0; i <= (owner->kind == POSH_ROOT ? 0 : state->plan->element_count); i++) {
        const posh_element *element = posh_element_at(state->plan, i);
        uint32_t count =
            element == owner ? (uint32_t)(rule - owner->rules) + 1 : element->rule_count;
        bool tested = is_tested(&element->goal, sense);
        for (uint32_t n = 0; !tested && n < count; n++) {
            tested = is_tested(&element->rules[n].trigger, sense);
        }
        if (tested) {
            return true;
        }
    }
    return false;
}

// `call` is instant, so it holds no AD and no cycle.
static bool changes_choice(linter *state, const posh_call *call, const posh_rule *rule) {
    bool changes = false;
    if (!call->element) {
        for (const char *const *sense = call->site.target->word.changes; sense && *sense; sense++) {
            changes |= !can_afford(state, state->node_count) || bears_on(state, *sense, rule);
        }
    } else if (!traits_of(state, call->element)->searched) {
        traits_of(state, call->element)->searched = true;
        changes = !can_afford(state, posh_call_count(call->element));
        for (uint32_t i = 0; !changes && i < posh_call_count(call->element); i++) {
            changes = changes_choice(state, posh_call_at(call->element, i), rule);
        }
    }
    return changes;
}

static void check_stall(linter *state, const posh_rule *rule) {
    const posh_call *call = &rule->call;
    if (call->kind == POSH_ADOPT && call->element->goal.count &&
        !wt_posh_never_holds(&call->element->goal) &&
        !wt_posh_excludes(&rule->trigger, &call->element->goal)) {
        wt_warning(
            state->reporter, call->span, "possible-stall",
            "once the goal of '%s' holds, '%s' chooses it again at once and the plan stalls; "
            "make the trigger rule that out",
            call->name, rule->name);
    }
    if (call->kind == POSH_COMPETENCE || !is_instant(state, call) ||
        (call->element && !can_afford(state, state->plan->element_count))) {
        return;
    }
    for (uint32_t i = 0; call->element && i < state->plan->element_count; i++) {
        state->traits[i].searched = false;
    }
    if (!changes_choice(state, call, rule)) {
        wt_warning(
            state->reporter, call->span, "possible-stall",
            "'%s' ends at once and changes nothing that '%s' tests, so it is chosen again for "
            "ever; test a sense that it changes, or follow it with an action that lasts",
            call->name, rule->name);
    }
}

static void check_no_step(linter *state, const posh_call *call, const posh_condition *given) {
    if (call->kind != POSH_COMPETENCE || traits_of(state, call->element)->warned ||
        traits_of(state, call->element)->has_fallback ||
        !can_afford(state, call->element->rule_count) ||
        wt_posh_has_fallback(call->element, given)) {
        return;
    }
    traits_of(state, call->element)->warned = true;
    bool pogamut = state->plan->dialect == POSH_POGAMUT;
    wt_warning(
        state->reporter, call->element->name_span, pogamut ? "possible-stall" : "dialects-differ",
        "when no step of '%s' is ready, pogamut stalls where yaposh tries the next drive; end "
        "it with a step that has no trigger",
        call->name);
}

static void check_failing(const linter *state, const posh_call *call) {
    if (!call->element && (call->site.target->word.results & 1U << WITS_FAILED)) {
        wt_warning(state->reporter, call->span, "dialects-differ",
                   "when '%s' fails, yaposh stops it at once where pogamut leaves it open",
                   call->name);
    }
}

static void check_yaposh_rule(linter *state, const posh_element *element, const posh_rule *rule) {
    const posh_call *call = &rule->call;
    if (element->kind == POSH_ROOT ? !rule->gap : traits_of(state, element)->chained) {
        check_stall(state, rule);
    }
    check_no_step(state, call, &rule->trigger);
    check_failing(state, call);
    if (rule->gap && (call->element || (call->site.target->word.results & 1U << WITS_RUNNING))) {
        wt_warning(
            state->reporter, rule->limit_span, "dialects-differ",
            "with a frequency, yaposh runs '%s' to its end where pogamut takes one step of it",
            call->name);
    }
    if (rule->retries) {
        wt_warning(state->reporter, rule->limit_span, "retries-ignored",
                   "yaPOSH reads a retry limit but never applies it; only classic does");
    }
}

static void check_yaposh(linter *state, const posh_element *element) {
    for (uint32_t i = 0; i < element->rule_count; i++) {
        check_yaposh_rule(state, element, &element->rules[i]);
    }
    for (uint32_t i = 0; i < element->item_count; i++) {
        const posh_call *item = &element->items[i].call;
        check_no_step(state, item, NULL);
        check_failing(state, item);
        if (element->kind == POSH_PATTERN && item->element && item->kind != POSH_PATTERN) {
            wt_warning(
                state->reporter, item->span, "dialects-differ",
                "yaposh moves on when '%s' has finished, where pogamut enters it again for ever",
                item->name);
        }
    }
    bool has_goal = element->goal.count && !wt_posh_never_holds(&element->goal);
    if (element->kind == POSH_ROOT && (has_goal || !wt_posh_has_fallback(element, NULL))) {
        wt_warning(state->reporter, element->name_span, "dialects-differ",
                   "when %s, yaposh stops the running action where pogamut leaves it open",
                   has_goal ? "the goal holds" : "no drive is ready");
    }
}

static void check_classic(const linter *state, const posh_element *element) {
    for (uint32_t i = 0; i + 1 < element->item_count; i++) {
        if (element->items[i].call.element) {
            wt_warning(state->reporter, element->items[i + 1].span, "never-fires",
                       "this is never reached: the slip-stack does not come back from '%s'",
                       element->items[i].call.name);
            return;
        }
    }
}

void wt_posh_lint(const posh_plan *plan, wt_loader *loader) {
    linter state = {.plan = plan,
                    .reporter = &loader->reporter,
                    .traits = WT_NEW(&loader->scratch, traits, plan->element_count),
                    .node_count = loader->brain->nodes.count,
                    .allowance = ALLOWANCE};
    const posh_element **queue =
        WT_NEW(&loader->scratch, const posh_element *, 2 * (size_t)plan->element_count + 1);
    if (!state.traits || !queue) {
        return;
    }
    mark_reached(&state, queue);
    for (uint32_t i = 0; i < plan->root.rule_count; i++) {
        study(&state, &plan->root.rules[i].call, 1);
    }
    for (uint32_t i = 1; i <= plan->element_count + !plan->rootless; i++) {
        const posh_element *element = posh_element_at(plan, i % (plan->element_count + 1));
        if (element->kind != POSH_ROOT && !traits_of(&state, element)->used) {
            wt_warning(state.reporter, element->name_span, "unused-element",
                       "no drive leads to '%s', so it never runs", element->name);
            continue;
        }
        check_design(&state, element);
        for (uint32_t n = 0; n < element->rule_count; n++) {
            check_can_fire(&state, element, n);
        }
        if (plan->dialect == POSH_CLASSIC) {
            check_classic(&state, element);
        } else {
            check_yaposh(&state, element);
        }
    }
    if (state.allowance < 0) {
        wt_report_file(loader->def.log, WITS_NOTE, loader->def.path, "partly-checked",
                       "this plan is so large that not all of it was checked for stalls");
    }
}
