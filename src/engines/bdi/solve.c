// Backtracking: choices, and the instructions that match beliefs, rules and terms.
#include "engines/bdi/machine.h"
#include "engines/bdi/recipe.h"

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

static bool has_rule_after(const bdi_machine *m, uint32_t key, bdi_clause_cursor cursor) {
    return key && wt_bdi_next_clause(m, BDI_QUERY, key, BDI_ANY_PARENT, &cursor);
}

static bool has_shared_left(const bdi_machine *m, const bdi_choice *choice) {
    return !choice->shared && m->shared.store->all.count > 0;
}

static bool is_last_fact(const wt_fact *fact, const wt_fact_cursor *cursor) {
    return !fact || !fact->links[cursor->chain - 1].later;
}

// Tries beliefs and rules in one order, and then the crowd's facts. The choice stays only if it may
// have more to give.
static bdi_flow next_match(bdi_machine *m, bdi_choice *choice) {
    bool may_have_rules =
        !choice->shared && (m->program->by_event[BDI_QUERY].count || m->state->added);
    uint32_t key = may_have_rules ? bdi_key(BDI_QUERY, goal_of(m, choice).term) : 0;
    do {
        wt_facts facts = choice->shared ? m->shared : m->facts;
        wt_fact_cursor place = choice->facts;
        bdi_clause_cursor among_rules = choice->clauses;
        const wt_fact *fact = wt_facts_next(facts, goal_of(m, choice), &m->bindings, &place);
        const bdi_clause *rule =
            key ? wt_bdi_next_clause(m, BDI_QUERY, key, BDI_ANY_PARENT, &among_rules) : NULL;
        if (fact && (!rule || fact->order <= bdi_rule_order(m, rule))) {
            bdi_way way = {choice->attempt, choice->fresh};
            bool matched = wt_bdi_match_belief(m, goal_of(m, choice), facts, fact, &way);
            choice->attempt = way.next;
            choice->fresh = way.next ? way.stamp : 0;
            choice->facts = way.next ? choice->facts : place;
            if (matched) {
                m->state->choices.count -=
                    !way.next && !rule && is_last_fact(fact, &place) && !has_shared_left(m, choice);
                return BDI_NEXT;
            }
        } else if (rule) {
            uint32_t base = 0;
            choice->clauses = among_rules;
            if (match_rule(m, choice, rule, &base)) {
                m->state->choices.count -=
                    !fact && !has_rule_after(m, key, among_rules) && !has_shared_left(m, choice);
                return enter(m, rule, base);
            }
        } else if (has_shared_left(m, choice)) {
            choice->shared = true;
            choice->facts = (wt_fact_cursor){0};
            key = 0;
        } else {
            m->state->choices.count--;
            return BDI_FAIL;
        }
    } while (--m->turn->budget > 0);
    // Out of budget, it fails with the choice still there, and so comes back to it.
    return BDI_FAIL;
}

static bdi_flow solve_built(bdi_machine *m, wt_term literal) {
    uint32_t goal = literal ? wt_bdi_push(m, literal) : WITS_NONE;
    bdi_choice *choice =
        literal && goal == WITS_NONE ? NULL : wt_bdi_push_choice(m, BDI_CHOICE_LITERAL);
    if (!choice) {
        return BDI_DONE;
    }
    choice->goal = goal;
    return next_match(m, choice);
}

static bool has_only_own_beliefs(const bdi_machine *m, uint32_t key) {
    return !m->state->added && bdi_candidates_for(m->program, BDI_QUERY, key)->count == 0 &&
           m->shared.store->all.count == 0;
}

// Leaves a choice only if there is a second belief to try.
static bdi_flow solve_by_beliefs(bdi_machine *m, wt_scoped goal) {
    wt_fact_cursor place = {0};
    const wt_fact *fact = wt_facts_next(m->facts, goal, &m->bindings, &place);
    if (!is_last_fact(fact, &place)) {
        bdi_choice *choice = wt_bdi_push_choice(m, BDI_CHOICE_LITERAL);
        if (!choice) {
            return BDI_DONE;
        }
        choice->facts = place;
    }
    if (fact && WT_UNLIKELY(fact->has_variables)) {
        return bdi_flow_if(wt_bdi_match_belief(m, goal, m->facts, fact, &(bdi_way){0}));
    }
    return bdi_flow_if(fact && bdi_unify(m, goal, (wt_scoped){wt_fact_literal(fact), 0}));
}

bdi_flow wt_bdi_literal(bdi_machine *m, const bdi_instruction *instruction) {
    if (WT_LIKELY(!instruction->computes)) {
        wt_scoped goal = bdi_operand(m, instruction);
        return !wt_is(goal.term, WT_ANNOTATED) && has_only_own_beliefs(m, instruction->target)
                   ? solve_by_beliefs(m, goal)
                   : solve_built(m, NULL);
    }
    wt_builder *built = bdi_scratch_for(m, BDI_SCRATCH_CALL);
    return wt_bdi_build_operand(m, instruction, built) ? solve_built(m, built->cells) : BDI_DONE;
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

// One side of a relation. It is worked out, into `out`, only if it has to be.
static bool side_of(bdi_machine *m, wt_scoped *side, wt_cell *number, wt_builder *out) {
    double value = 0;
    if (wt_bdi_number(m, *side, &value)) {
        *number = wt_number_cell(value);
        *side = (wt_scoped){number, 0};
        return true;
    }
    if (wt_is(side->term, WT_VARIABLE)) {
        return true;
    }
    bool built = wt_bdi_build(m, *side, out);
    *side = (wt_scoped){out->cells, 0};
    return built;
}

static const wt_cell *left_sum(const bdi_machine *m, const bdi_instruction *relation) {
    return bdi_cells(m->clause) + relation->target;
}

static const wt_cell *right_sum(const bdi_machine *m, const bdi_instruction *relation) {
    return left_sum(m, relation) + 1 + bdi_sum_length(*left_sum(m, relation));
}

bdi_flow wt_bdi_equate(bdi_machine *m, const bdi_instruction *instruction) {
    wt_scoped left = bdi_operand(m, instruction);
    left.term = wt_first_arg(left.term);
    wt_scoped right = {wt_after(left.term), left.base};
    wt_cell numbers[2];
    double value = 0;
    if (instruction->target && wt_is(wt_follow(&m->bindings, left).term, WT_VARIABLE) &&
        wt_bdi_sum(m, right_sum(m, instruction), &value)) {
        numbers[1] = wt_number_cell(value);
        return bdi_flow_if(bdi_unify(m, left, (wt_scoped){&numbers[1], 0}));
    }
    if (instruction->computes &&
        (!side_of(m, &left, &numbers[0], bdi_scratch_for(m, BDI_SCRATCH_CALL)) ||
         !side_of(m, &right, &numbers[1], bdi_scratch_for(m, BDI_SCRATCH_RESULT)))) {
        return BDI_DONE;
    }
    return bdi_flow_if(bdi_unify(m, left, right));
}

bdi_flow wt_bdi_compare_terms(bdi_machine *m, const bdi_instruction *instruction) {
    // For each comparison, the bits are whether it holds for less, for equal and for greater.
    static const uint8_t holds[] = {1, 3, 4, 6, 2, 5};
    double a = 0;
    double b = 0;
    int order = 0;
    if (instruction->target && wt_bdi_sum(m, left_sum(m, instruction), &a) &&
        wt_bdi_sum(m, right_sum(m, instruction), &b) && a == a && b == b) {
        order = (a > b) - (a < b);
    } else {
        wt_scoped left = bdi_operand(m, instruction);
        left.term = wt_first_arg(left.term);
        wt_scoped right = {wt_after(left.term), left.base};
        wt_builder *first = bdi_scratch_for(m, BDI_SCRATCH_CALL);
        wt_builder *second = bdi_scratch_for(m, BDI_SCRATCH_RESULT);
        if (!wt_bdi_build(m, left, first) || !wt_bdi_build(m, right, second)) {
            return BDI_DONE;
        }
        order = wt_bdi_compare(first->cells, second->cells, m->program->jason1);
        order = (order > 0) - (order < 0);
    }
    return bdi_flow_if(holds[instruction->detail] >> (order + 1) & 1);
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
