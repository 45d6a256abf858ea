// Finds every way in which a rule's conditions hold. Each goal calls the next, so the depth is
// bounded by RULES_MOST_GOALS. Variables point into the facts, and nothing is copied or undone.
#include "engines/rules/pass.h"

enum {
    // Among so few facts of one predicate, trying each is quicker than an index.
    FEW_FACTS = 8
};

static bool match_nested(wt_term *variables, const rules_term *pattern, wt_term subject);

// As wt_equal, with a short cut for what most arguments are: a number, an entity or a short name.
WT_INLINE bool is_same(wt_term a, wt_term b) {
    return *a == *b &&
           (wt_is_number(a) || ((*a & WT_LARGEST_FIELD) == 2 ? a[1] == b[1] : wt_equal(a, b)));
}

WT_INLINE bool match_part(wt_term *variables, const rules_term *pattern, wt_term subject) {
    if (WT_LIKELY(pattern->kind == RULES_BIND)) {
        variables[pattern->slot] = subject;
        return true;
    }
    if (pattern->kind <= RULES_CONSTANT) {
        return is_same(pattern->kind == RULES_BOUND ? variables[pattern->slot] : pattern->cells,
                       subject);
    }
    return pattern->kind == RULES_ANY || match_nested(variables, pattern, subject);
}

WT_INLINE bool has_functor(const rules_term *pattern, wt_term subject) {
    if (pattern->arity == 0) {
        return wt_equal(pattern->cells, subject);
    }
    wt_term name = pattern->cells;
    if (*subject >> 24 != WT_CELL(WT_COMPOUND, pattern->arity, 0) >> 24 || subject[1] != name[0] ||
        subject[2] != name[1]) {
        return false;
    }
    for (uint32_t i = 2; i < pattern->name_size; i++) {
        if (subject[1 + i] != name[i]) {
            return false;
        }
    }
    return true;
}

WT_INLINE bool match_arguments(wt_term *variables, const rules_term *pattern, wt_term subject) {
    wt_term at = subject + 1 + pattern->name_size;
    const rules_term *last = pattern->args + pattern->arity - 1;
    for (const rules_term *arg = pattern->args; match_part(variables, arg, at); arg++) {
        if (arg == last) {
            return true;
        }
        at = wt_after(at);
    }
    return false;
}

static bool match_nested(wt_term *variables, const rules_term *pattern, wt_term subject) {
    return has_functor(pattern, subject) && match_arguments(variables, pattern, subject);
}

// One pattern on its way through the facts.
typedef struct search {
    rules_pass *pass;
    const rules_goal *goal;
    bool matched;
} search;

// A resumed join retraces its path for free, and is back at work where it leaves that path.
static WT_NOINLINE bool may_try(rules_pass *pass, const rules_goal *goal, rules_place place) {
    if (pass->resuming) {
        const rules_place *paused = &pass->places[goal->index];
        pass->resuming = goal->index != pass->paused_goal && paused->source == place.source &&
                         paused->order == place.order;
        pass->may_pause = !pass->resuming;
        pass->turn->budget += pass->resuming;
        return true;
    }
    bool may_go_on = !pass->may_pause && !pass->turn->halt;
    pass->may_pause = true;
    pass->paused_goal = goal->index;
    return may_go_on;
}

// `fact` is of the pattern's predicate.
WT_INLINE rules_flow try_fact(search *at, wt_term fact, rules_place place) {
    rules_pass *pass = at->pass;
    const rules_goal *goal = at->goal;
    rules_flow flow = RULES_STOPPED;
    if (WT_LIKELY(pass->turn->budget > 0 && !pass->resuming) || may_try(pass, goal, place)) {
        pass->turn->budget--;
        flow = RULES_EXHAUSTED;
        if (goal->term.arity == 0 || match_arguments(pass->variables, &goal->term, fact)) {
            at->matched = true;
            if (WT_UNLIKELY(pass->turn->traced)) {
                wt_record(pass->activation, WITS_TRACE_TEST, goal->node, 1, wt_value_of(fact));
            }
            flow = wt_rules_solve(pass, goal->next);
        }
        pass->resuming = false;
    }
    if (WT_UNLIKELY(flow == RULES_STOPPED)) {
        pass->places[goal->index] = place;
    }
    return flow;
}

// A sense may retract the very fact that variables point into, so they get a copy.
static WT_NOINLINE rules_flow try_copy(search *at, wt_term fact, rules_place place) {
    rules_pass *pass = at->pass;
    wt_cell *copy = rules_take_cells(pass, at->goal->node, wt_size(fact));
    if (!copy) {
        return RULES_STOPPED;
    }
    rules_flow flow = try_fact(at, memcpy(copy, fact, wt_bytes(fact)), place);
    pass->arena = copy;
    return flow;
}

WT_INLINE bool is_candidate(const rules_goal *goal, const wt_fact *fact) {
    return has_functor(&goal->term, wt_fact_literal(fact)) && !fact->has_variables;
}

// Goes by the store's indexes, with a cursor that survives any change. It starts at `from`.
static WT_NOINLINE rules_flow search_carefully(search *at, wt_facts facts, rules_place from) {
    rules_pass *pass = at->pass;
    const rules_goal *goal = at->goal;
    wt_cell *probe = pass->arena;
    wt_cell *after = wt_rules_write_term(pass, &goal->term, probe, pass->arena_end);
    if (!after) {
        wt_rules_no_room(pass, goal->node);
        return RULES_STOPPED;
    }
    pass->arena = after;
    wt_fact_cursor cursor = {0};
    if (from.order > INT64_MIN) {
        // No fact has such a chain, so the store chooses one.
        cursor = (wt_fact_cursor){.order = from.order - 1, .chain = WT_MOST_CHAINS + 1};
    }
    rules_flow flow = RULES_EXHAUSTED;
    for (const wt_fact *fact;
         flow == RULES_EXHAUSTED &&
         (fact = wt_facts_next(facts, (wt_scoped){probe, 0}, NULL, &cursor));) {
        if (is_candidate(goal, fact)) {
            flow = try_copy(at, wt_fact_literal(fact), (rules_place){from.source, fact->order});
        }
    }
    pass->arena = probe;
    return flow;
}

WT_INLINE rules_flow search_store(search *at, wt_facts facts, rules_place from) {
    const rules_goal *goal = at->goal;
    if (!facts.store || facts.store->all.count == 0) {
        return RULES_EXHAUSTED;
    }
    wt_fact_run run = wt_facts_run_by_key(facts, goal->predicate->key);
    if (run.count == 0) {
        return RULES_EXHAUSTED;
    }
    if (run.count > FEW_FACTS || from.order > INT64_MIN || at->pass->clause->asks_host) {
        return search_carefully(at, facts, from);
    }
    rules_flow flow = RULES_EXHAUSTED;
    for (const wt_fact *fact = run.first; fact && flow == RULES_EXHAUSTED;
         fact = wt_facts_next_in_run(facts, fact)) {
        if (is_candidate(goal, fact)) {
            flow = try_fact(at, wt_fact_literal(fact), (rules_place){from.source, fact->order});
        }
    }
    return flow;
}

WT_INLINE rules_flow search_recent(search *at, int64_t from) {
    const rules_pass *pass = at->pass;
    rules_flow flow = RULES_EXHAUSTED;
    for (int64_t i = WT_MAX(from, 0); i < pass->recent_count && flow == RULES_EXHAUSTED; i++) {
        if (has_functor(&at->goal->term, pass->recent[i])) {
            flow = try_fact(at, pass->recent[i], (rules_place){RULES_RECENT, i});
        }
    }
    return flow;
}

// Searches all the sources from a place on.
static WT_NOINLINE rules_flow search_from(search *at, rules_place from) {
    const rules_pass *pass = at->pass;
    rules_flow flow = RULES_EXHAUSTED;
    for (; flow == RULES_EXHAUSTED && from.source <= RULES_SPILLED;
         from = (rules_place){from.source + 1, INT64_MIN}) {
        wt_facts facts = from.source == RULES_OWN      ? pass->own
                         : from.source == RULES_SHARED ? pass->shared
                                                       : rules_spilled(pass->activation);
        flow = from.source == RULES_RECENT ? search_recent(at, from.order)
                                           : search_store(at, facts, from);
    }
    return flow;
}

static WT_COLD void trace_no_match(rules_pass *pass, const rules_goal *goal) {
    wt_term pattern = wt_rules_build_term(pass, &goal->term);
    wt_record(pass->activation, WITS_TRACE_TEST, goal->node, 0,
              pattern ? wt_value_of(pattern) : wits_nil());
}

static rules_flow solve_pattern(rules_pass *pass, const rules_goal *goal) {
    search at = {pass, goal, false};
    rules_flow flow;
    if (WT_UNLIKELY(pass->resuming)) {
        return search_from(&at, pass->places[goal->index]);
    }
    if (WT_UNLIKELY(pass->shared.store->all.count)) {
        flow = search_from(&at, (rules_place){RULES_OWN, INT64_MIN});
    } else {
        flow = search_store(&at, pass->own, (rules_place){RULES_OWN, INT64_MIN});
        if (flow == RULES_EXHAUSTED && goal->predicate->concluded_at != WITS_NONE) {
            flow = search_recent(&at, 0);
            if (WT_UNLIKELY(rules_spilled(pass->activation).store) && flow == RULES_EXHAUSTED) {
                flow = search_from(&at, (rules_place){RULES_SPILLED, INT64_MIN});
            }
        }
    }
    if (WT_UNLIKELY(pass->turn->traced) && !at.matched && flow == RULES_EXHAUSTED) {
        trace_no_match(pass, goal);
    }
    return flow;
}

static bool accepts(rules_pass *pass, const rules_goal *goal, rules_value answer) {
    if (goal->kind == RULES_TEST) {
        return rules_is_true(answer);
    }
    if (answer.term) {
        return match_part(pass->variables, &goal->term, answer.term);
    }
    wt_cell *cell = rules_take_cells(pass, goal->node, 1);
    if (cell) {
        *cell = wt_number_cell(answer.number);
    }
    return cell && match_part(pass->variables, &goal->term, cell);
}

static WT_NOINLINE rules_flow solve_call(rules_pass *pass, const rules_goal *goal) {
    wt_cell *mark = pass->arena;
    rules_value answer = wt_rules_evaluate(pass, &goal->expression);
    bool holds = accepts(pass, goal, answer);
    if (WT_UNLIKELY(pass->turn->halt)) {
        return RULES_STOPPED;
    }
    if (WT_UNLIKELY(pass->turn->traced)) {
        wt_record(pass->activation, WITS_TRACE_TEST, goal->node, holds, rules_host_value(answer));
    }
    rules_flow flow = holds ? wt_rules_solve(pass, goal->next) : RULES_EXHAUSTED;
    pass->arena = mark;
    return flow;
}

static WT_NOINLINE rules_flow solve_not(rules_pass *pass, const rules_goal *goal) {
    // It had held before the pause, and searching it again might pause before that point.
    if (pass->resuming && pass->paused_goal >= goal->inner_end) {
        return wt_rules_solve(pass, goal->next);
    }
    rules_flow flow = wt_rules_solve(pass, goal->inner);
    pass->resuming = false;
    if (flow == RULES_STOPPED) {
        return flow;
    }
    bool holds = flow == RULES_EXHAUSTED;
    wt_trace(pass->activation, WITS_TRACE_TEST, goal->node, holds, wits_boolean(holds));
    return holds ? wt_rules_solve(pass, goal->next) : RULES_EXHAUSTED;
}

rules_flow wt_rules_solve(rules_pass *pass, const rules_goal *goal) {
    switch (goal->kind) {
    case RULES_MATCH:
        return solve_pattern(pass, goal);
    case RULES_NOT:
        return solve_not(pass, goal);
    case RULES_REFUTE:
        return RULES_REFUTED;
    case RULES_CONCLUDE:
        wt_rules_conclude(pass);
        return pass->turn->halt ? RULES_STOPPED : RULES_EXHAUSTED;
    default:
        return solve_call(pass, goal);
    }
}
