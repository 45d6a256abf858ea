// Goes through the steps of a pass.
#include "engines/rules/pass.h"

#include <math.h>

// Returns false if the pass stops here for this tick.
static bool try_rule(rules_pass *pass, const rules_step *step) {
    wt_turn *turn = pass->turn;
    if (!pass->clause) {
        if (turn->budget <= 0 && pass->may_pause) {
            return false;
        }
        turn->budget--;
        pass->may_pause = true;
        pass->step_fired = pass->step_learned = false;
        pass->clause = step->clauses;
    }
    for (; pass->clause; pass->clause = pass->clause->next) {
        if (wt_rules_solve(pass, pass->clause->goals) == RULES_STOPPED) {
            return false;
        }
        pass->resuming = false;
    }
    pass->any_fired |= pass->step_fired && step->kind == RULES_STEP_RULE;
    if (WT_UNLIKELY(turn->traced)) {
        wt_record(pass->activation, pass->step_fired ? WITS_TRACE_CHOOSE : WITS_TRACE_SKIP,
                  step->node, pass->step_fired ? 0 : WITS_NONE,
                  pass->step_fired ? wits_nil() : wits_atom("no-match"));
    }
    return true;
}

static WT_COLD void trace_refusal(const rules_pass *pass, const rules_step *step, double sum) {
    const rules_input *strongest = NULL;
    for (const rules_input *input = step->inputs; input < step->inputs + step->input_count;
         input++) {
        if (pass->marks[input->from] && input->weight < (strongest ? strongest->weight : 0)) {
            strongest = input;
        }
    }
    if (step->kind == RULES_STEP_THRESHOLD && !isinf(sum)) {
        wt_record(pass->activation, WITS_TRACE_TEST, step->node, 0, wits_number(sum));
    }
    wt_record(pass->activation, WITS_TRACE_SKIP, step->node,
              strongest ? pass->program->steps[strongest->from].node : WITS_NONE,
              wits_atom(strongest                       ? "suppressed"
                        : step->kind == RULES_STEP_JOIN ? "waiting"
                                                        : "below-threshold"));
}

// An input from a later step has not arrived, which is how a suppressor comes too late.
static bool is_active(const rules_pass *pass, const rules_step *step) {
    bool reached = step->kind == RULES_STEP_START;
    double sum = 0;
    for (uint32_t i = 0; i < step->input_count; i++) {
        if (pass->marks[step->inputs[i].from]) {
            reached |= step->inputs[i].weight >= 0;
            sum += step->inputs[i].weight;
        }
    }
    bool active = reached && sum >= step->threshold;
    if (WT_UNLIKELY(pass->turn->traced) && reached && !active) {
        trace_refusal(pass, step, sum);
    } else if (active && step->kind == RULES_STEP_THRESHOLD) {
        wt_trace(pass->activation, WITS_TRACE_TEST, step->node, 1, wits_number(sum));
    }
    return active;
}

static bool run_network(rules_pass *pass) {
    for (; pass->step < pass->program->step_count; pass->step++) {
        const rules_step *step = &pass->program->steps[pass->step];
        if (!pass->clause && !is_active(pass, step)) {
            continue;
        }
        if (step->clauses && !try_rule(pass, step)) {
            return false;
        }
        pass->marks[pass->step] = !step->clauses || pass->step_fired;
        if (!step->clauses && step->kind < RULES_STEP_START) {
            wt_trace(pass->activation, WITS_TRACE_CHOOSE, step->node, 0, wits_nil());
        }
    }
    return true;
}

// Returns the first rule that must be tried again, or `first` if none comes before that.
static uint32_t wake_readers(rules_pass *pass, const rules_step *step, uint32_t first) {
    for (const rules_conclusion *made = step->clauses->conclusions; made; made = made->next) {
        for (const rules_reader *reader = made->predicate ? made->predicate->readers : NULL; reader;
             reader = reader->next) {
            pass->marks[reader->step] = false;
            first = WT_MIN(first, reader->step);
        }
    }
    return first;
}

// The rules are sorted so that all that could conclude a fact come before any that denies it.
static bool run_to_fixed_point(rules_pass *pass) {
    while (pass->step < pass->program->step_count) {
        const rules_step *step = &pass->program->steps[pass->step];
        uint32_t next = pass->step + 1;
        if (!pass->marks[pass->step]) {
            if (!try_rule(pass, step)) {
                return false;
            }
            pass->marks[pass->step] = true;
            next = pass->step_learned ? wake_readers(pass, step, next) : next;
        }
        pass->step = next;
    }
    return true;
}

// The large arrays are left as they are, since clearing them would cost more than most passes.
static bool begin(rules_pass *pass, wt_activation *activation, rules_order *orders) {
    wt_turn *turn = activation->turn;
    const rules_program *program = activation->brain->program;
    wt_builder *lisp = &turn->scratch[RULES_SCRATCH_LISP];
    wt_builder_clear(lisp);
    wt_builder_clear(&turn->scratch[RULES_SCRATCH_CALLS]);
    size_t stack_cells = RULES_STACK_VALUES * sizeof(rules_value) / sizeof(wt_cell);
    pass->arena = wt_build_cells(lisp, RULES_ARENA_CELLS + stack_cells);
    if (!pass->arena) {
        wt_fault_memory(turn, lisp->status);
        return false;
    }
    pass->arena_end = pass->arena + RULES_ARENA_CELLS;
    pass->stack = (rules_value *)(void *)pass->arena_end;
    pass->activation = activation;
    pass->turn = turn;
    pass->program = program;
    pass->orders = orders;
    pass->own = wt_own_facts(turn, false);
    pass->shared = wt_shared_facts(turn);
    pass->step = pass->recent_count = pass->recent_size = pass->paused_goal = 0;
    pass->clause = NULL;
    pass->any_fired = pass->step_fired = pass->step_learned = false;
    pass->may_pause = pass->resuming = false;
    memset(pass->marks, 0, program->step_count * sizeof *pass->marks);
    for (uint32_t group = 0; group < program->group_count; group++) {
        orders[group].command = NULL;
    }
    return true;
}

typedef enum decision {
    UNDECIDED,
    NOTHING_FIRED,
    SOMETHING_FIRED
} decision;

// Apart from the tick, so that the pass is off the stack before a called brain runs.
static WT_NOINLINE decision decide(wt_activation *activation, rules_order *orders) {
    const rules_state *state = wt_state(activation);
    rules_pass pass;
    if (!begin(&pass, activation, orders)) {
        return UNDECIDED;
    }
    if (WT_UNLIKELY(state->paused)) {
        wt_rules_resume(&pass);
    }
    bool complete = pass.program->is_network ? run_network(&pass) : run_to_fixed_point(&pass);
    if (WT_UNLIKELY(!complete && !pass.turn->halt)) {
        wt_pause_at(activation, pass.program->steps[pass.step].node);
        wt_rules_pause(&pass);
    } else if (WT_UNLIKELY(state->spilled)) {
        wt_rules_forget_spilled(activation);
    }
    return !complete ? UNDECIDED : pass.any_fired ? SOMETHING_FIRED : NOTHING_FIRED;
}

wits_outcome wt_rules_tick(wt_activation *activation) {
    rules_order orders[RULES_MOST_GROUPS];
    decision made = decide(activation, orders);
    if (made == UNDECIDED) {
        return WITS_TICK_PAUSED;
    }
    if (wt_rules_act(activation, orders)) {
        return wt_has_budget(activation) ? WITS_TICK_YIELD : WITS_TICK_PAUSED;
    }
    return made == NOTHING_FIRED && activation->depth > 0 ? WITS_TICK_FINISHED : WITS_TICK_IDLE;
}
