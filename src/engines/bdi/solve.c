// Backtracking: choices, and the instructions that match beliefs and rules.
#include "engines/bdi/machine.h"

void wt_bdi_release_choices(bdi_machine *m, uint32_t index) {
    bdi_block *choices = &m->state->choices;
    while (choices->count > index) {
        const bdi_choice *choice = bdi_choices(m) + --choices->count;
        if (choice->kind == BDI_CHOICE_RELEASE) {
            wt_bdi_release_clause(m, choice->goal);
        }
    }
}

static wt_scoped goal_of(const bdi_machine *m, const bdi_choice *choice) {
    return choice->goal == WITS_NONE ? bdi_operand(m, &m->clause->code[choice->at.pc])
                                     : bdi_in_bindings(m, choice->goal);
}

// Goes into a rule or an inline formula, to come back after the instruction under way.
static bdi_flow enter(bdi_machine *m, const bdi_clause *clause, uint32_t base) {
    bdi_choice *back = wt_bdi_push_choice(m, BDI_CHOICE_RETURN);
    if (!back) {
        return BDI_DONE;
    }
    m->state->at = (bdi_registers){clause->id, 0, base, m->state->choices.count - 1};
    m->clause = clause;
    return BDI_JUMPED;
}

static bool match_rule(bdi_machine *m, const bdi_choice *choice, const bdi_clause *rule,
                       uint32_t *base) {
    *base = bdi_new_variables(m, rule->variable_count);
    if (*base != WITS_NONE &&
        bdi_unify(m, goal_of(m, choice), (wt_scoped){bdi_head(rule), *base})) {
        wt_trace(m->activation, WITS_TRACE_CHOOSE, rule->node, 0, wits_nil());
        return true;
    }
    wt_bindings_undo(&m->bindings, choice->mark);
    return false;
}

static bool has_shared_left(const bdi_machine *m, const bdi_choice *choice) {
    return !choice->shared && m->shared.store->all.count > 0;
}

static bool is_last_fact(const wt_fact *fact, const wt_fact_cursor *cursor) {
    return !fact->links[cursor->chain - 1].later;
}

// The operand's own predicate was settled when it was compiled. 0 if it has wrappers.
static uint32_t known_predicate(const bdi_machine *m, const bdi_choice *choice) {
    return choice->goal == WITS_NONE ? m->clause->code[choice->at.pc].target : 0;
}

WT_INLINE const wt_fact *next_fact(bdi_machine *m, const bdi_choice *choice,
                                   wt_fact_cursor *place) {
    wt_facts facts = choice->shared ? m->shared : m->facts;
    uint32_t predicate = place->chain ? 0 : known_predicate(m, choice);
    return predicate ? wt_facts_first(facts, predicate, goal_of(m, choice), &m->bindings, place)
                     : wt_facts_next(facts, goal_of(m, choice), &m->bindings, place);
}

// 0 if no rule could answer.
static uint32_t key_of_rules(const bdi_machine *m, const bdi_choice *choice) {
    if (choice->shared || !(m->program->by_event[BDI_QUERY].count | m->state->added)) {
        return 0;
    }
    uint32_t predicate = known_predicate(m, choice);
    return predicate ? bdi_key_for(BDI_QUERY, predicate)
                     : bdi_key(BDI_QUERY, goal_of(m, choice).term);
}

static const bdi_clause *next_rule(const bdi_machine *m, uint32_t key, bdi_clause_cursor *cursor) {
    return key ? wt_bdi_next_clause(m, BDI_QUERY, key, BDI_ANY_PARENT, cursor) : NULL;
}

WT_INLINE bool match_plain(bdi_machine *m, wt_scoped goal, wt_facts facts, const wt_fact *fact) {
    return WT_UNLIKELY(fact->has_variables)
               ? wt_bdi_match_belief(m, goal, facts, fact, &(bdi_way){0})
               : bdi_unify(m, goal, (wt_scoped){wt_fact_literal(fact), 0});
}

// The choice's `attempt` stays above 0 while the same fact has more ways to match.
WT_INLINE bool match_fact(bdi_machine *m, bdi_choice *choice, const wt_fact *fact) {
    wt_facts facts = choice->shared ? m->shared : m->facts;
    wt_scoped goal = goal_of(m, choice);
    bdi_way way = {0};
    bool matched = false;
    if (wt_is(goal.term, WT_COMPOUND)) {
        matched = match_plain(m, goal, facts, fact);
    } else {
        way = (bdi_way){choice->attempt, choice->fresh};
        matched = wt_bdi_match_belief(m, goal, facts, fact, &way);
    }
    choice->attempt = way.next;
    choice->fresh = way.next ? way.stamp : 0;
    return matched;
}

// As bdi_first_argument, with any value that it has.
static wt_cell first_argument_of(const bdi_machine *m, wt_scoped goal) {
    return wt_is(goal.term, WT_COMPOUND)
               ? *wt_follow(&m->bindings, (wt_scoped){wt_first_arg(goal.term), goal.base}).term
               : WT_CELL(WT_VARIABLE, WT_ANY_VARIABLE, 1);
}

// Tries beliefs and rules in one order, and then the crowd's facts. The choice stays only if it may
// have more to give.
static bdi_flow next_match(bdi_machine *m, bdi_choice *choice) {
    uint32_t key = key_of_rules(m, choice);
    wt_fact_cursor at_fact = choice->facts;
    bdi_clause_cursor at_rule = choice->clauses;
    const wt_fact *fact = next_fact(m, choice, &at_fact);
    const bdi_clause *rule = next_rule(m, key, &at_rule);
    wt_cell first = first_argument_of(m, goal_of(m, choice));
    do {
        if (fact && (!rule || fact->order <= bdi_rule_order(m, rule))) {
            bool matched = !bdi_differ(first, bdi_first_argument(wt_fact_literal(fact))) &&
                           match_fact(m, choice, fact);
            bool is_last = is_last_fact(fact, &at_fact);
            if (matched && choice->attempt) {
                return BDI_NEXT;
            }
            choice->facts = at_fact;
            if (matched) {
                m->state->choices.count -= is_last && !rule && !has_shared_left(m, choice);
                return BDI_NEXT;
            }
            fact = is_last ? NULL : next_fact(m, choice, &at_fact);
        } else if (rule) {
            const bdi_clause *tried = rule;
            uint32_t base = 0;
            choice->clauses = at_rule;
            rule = next_rule(m, key, &at_rule);
            if (!bdi_differ(first, tried->first_argument) && match_rule(m, choice, tried, &base)) {
                m->state->choices.count -= !fact && !rule && !has_shared_left(m, choice);
                return enter(m, tried, base);
            }
        } else if (has_shared_left(m, choice)) {
            choice->shared = true;
            choice->facts = at_fact = (wt_fact_cursor){0};
            fact = next_fact(m, choice, &at_fact);
        } else {
            m->state->choices.count--;
            return BDI_FAIL;
        }
    } while (--m->turn->budget > 0);
    // Out of budget, it fails with the choice still there, and so comes back to it.
    return BDI_FAIL;
}

// `goal` is a place in the bindings, or WITS_NONE for the instruction's operand.
static WT_NOINLINE bdi_flow solve(bdi_machine *m, uint32_t goal) {
    bdi_choice *choice = wt_bdi_push_choice(m, BDI_CHOICE_LITERAL);
    if (!choice) {
        return BDI_DONE;
    }
    choice->goal = goal;
    return next_match(m, choice);
}

static bdi_flow solve_built(bdi_machine *m, wt_term literal) {
    uint32_t goal = wt_bdi_push(m, literal);
    return goal == WITS_NONE ? BDI_DONE : solve(m, goal);
}

static WT_NOINLINE bdi_flow solve_computed(bdi_machine *m, const bdi_instruction *instruction) {
    wt_builder *built = bdi_scratch_for(m, BDI_SCRATCH_CALL);
    return wt_bdi_build_operand(m, instruction, built) ? solve_built(m, built->cells) : BDI_DONE;
}

static bool has_only_own_beliefs(const bdi_machine *m, uint32_t predicate) {
    const bdi_program *program = m->program;
    return !(m->state->added | m->shared.store->all.count) &&
           (program->by_event[BDI_QUERY].count == 0 ||
            bdi_candidates_for(program, BDI_QUERY, bdi_key_for(BDI_QUERY, predicate))->count == 0);
}

// Leaves a choice only if there is a second belief to try.
static WT_NOINLINE bdi_flow solve_by_beliefs(bdi_machine *m, const bdi_instruction *instruction) {
    wt_scoped goal = bdi_operand(m, instruction);
    wt_fact_cursor place = {0};
    const wt_fact *fact = wt_facts_first(m->facts, instruction->target, goal, &m->bindings, &place);
    if (!fact) {
        return BDI_FAIL;
    }
    if (!is_last_fact(fact, &place)) {
        bdi_choice *choice = wt_bdi_push_choice(m, BDI_CHOICE_LITERAL);
        if (!choice) {
            return BDI_DONE;
        }
        choice->facts = place;
    }
    return bdi_flow_if(match_plain(m, goal, m->facts, fact));
}

bdi_flow wt_bdi_literal(bdi_machine *m, const bdi_instruction *instruction) {
    if (WT_UNLIKELY(instruction->computes)) {
        return solve_computed(m, instruction);
    }
    return instruction->target && has_only_own_beliefs(m, instruction->target)
               ? solve_by_beliefs(m, instruction)
               : solve(m, WITS_NONE);
}

bdi_flow wt_bdi_formula(bdi_machine *m, const bdi_instruction *instruction) {
    wt_builder *built = bdi_scratch_for(m, BDI_SCRATCH_CALL);
    if (!wt_bdi_build_quoted(m, bdi_operand(m, instruction), built)) {
        return BDI_DONE;
    }
    wt_term formula = built->cells;
    if (wt_is(formula, WT_BOOLEAN) ||
        (!wt_is_literal(formula) && !wt_is(wt_bare(formula), WT_VARIABLE))) {
        return bdi_flow_if(*formula == WT_CELL(WT_BOOLEAN, true, 1));
    }
    if (wt_is(wt_bare(formula), WT_VARIABLE) ||
        (wt_bdi_is_belief(formula) && !wt_bdi_computes(formula))) {
        return solve_built(m, formula);
    }
    if (bdi_is_quoted(formula)) {
        return BDI_FAIL;
    }
    uint32_t base = 0;
    const bdi_clause *clause = wt_bdi_inline(m, formula, &base);
    bdi_choice *release = clause ? wt_bdi_push_choice(m, BDI_CHOICE_RELEASE) : NULL;
    if (!release) {
        return BDI_FAIL;
    }
    release->goal = clause->id;
    return enter(m, clause, base);
}

static bdi_flow next_offer(bdi_machine *m, bdi_choice *choice) {
    while (wt_is(m->bindings.cells + choice->attempt, WT_CONS)) {
        uint32_t item = choice->attempt + 1;
        choice->attempt = item + wt_size(m->bindings.cells + item);
        if (bdi_unify(m, bdi_in_bindings(m, choice->goal), bdi_in_bindings(m, item))) {
            m->state->choices.count -= !wt_is(m->bindings.cells + choice->attempt, WT_CONS);
            return BDI_NEXT;
        }
        if (--m->turn->budget <= 0) {
            return BDI_FAIL;
        }
    }
    m->state->choices.count--;
    return BDI_FAIL;
}

bdi_flow wt_bdi_retry(bdi_machine *m) {
    bdi_block *choices = &m->state->choices;
    while (choices->count > 1 && bdi_choices(m)[choices->count - 1].kind == BDI_CHOICE_RETURN) {
        choices->count--;
    }
    bdi_choice *choice = bdi_choices(m) + choices->count - 1;
    wt_bindings_undo(&m->bindings, choice->mark);
    if (choice->kind == BDI_CHOICE_PLAN) {
        return wt_bdi_try_next_plan(m, choice);
    }
    bdi_go_to(m, choice->at);
    const bdi_instruction *instruction = &m->clause->code[choice->at.pc];
    switch (choice->kind) {
    case BDI_CHOICE_LITERAL:
        return next_match(m, choice);
    case BDI_CHOICE_OFFER:
        return next_offer(m, choice);
    case BDI_CHOICE_BUILTIN:
        choices->count--;
        m->attempt = choice->attempt;
        return wt_bdi_builtin(m, instruction);
    case BDI_CHOICE_COLLECT:
        // It stays for the RESULT that it leads to.
        m->state->at.pc = instruction->target;
        return wt_bdi_result(m, &m->clause->code[instruction->target]);
    case BDI_CHOICE_EITHER:
    case BDI_CHOICE_BARRIER:
        choices->count--;
        m->state->at.pc = instruction->target;
        return BDI_JUMPED;
    default:
        wt_bdi_cut(m, choices->count - 1);
        return BDI_FAIL;
    }
}
