// What the three dialects share at run time: the agent's state, conditions, and running an action.
#ifndef WT_POSH_RUN_H
#define WT_POSH_RUN_H

#include "agent/engine.h"
#include "engines/posh/plan.h"

// An element in progress.
typedef struct posh_frame {
    uint32_t call;     // The node that called it.
    uint16_t position; // The item or step that it is at.
    uint16_t phase;    // Only pogamut has these.
} posh_frame;

// Each drive has one. Classic keeps only its cursor there.
typedef struct posh_stack {
    uint32_t depth;
    uint32_t unused;
    posh_frame frames[];
} posh_stack;

typedef struct posh_state {
    uint16_t drive;      // The one that fired last, plus one.
    uint16_t unfinished; // Whether that one has yet to reach the end of its target.
    uint32_t steps;      // Since the last yield.
    uint64_t slots[];    // Stacks, counts, and times plus one so that 0 can mean "never".
} posh_state;

// One tick of one activation. Its scope is the frames whose variables can be seen.
typedef struct posh_runner {
    wt_activation *activation;
    wt_turn *turn;
    const posh_plan *plan;
    posh_state *state;
} posh_runner;

static inline posh_runner posh_runner_make(wt_activation *activation) {
    return (posh_runner){.activation = activation,
                         .turn = activation->turn,
                         .plan = activation->brain->program,
                         .state = wt_state(activation)};
}

static inline posh_stack *posh_stack_of(posh_state *state, const posh_rule *drive) {
    return (posh_stack *)(state->slots + drive->stack_slot);
}

static inline const posh_call *posh_call_of(const posh_runner *run, const posh_frame *frame) {
    return run->plan->calls[frame->call];
}

static inline bool posh_has_passed(uint64_t stamp, wits_time now, wits_time gap) {
    return stamp == 0 || (stamp <= (uint64_t)now + 1 && (uint64_t)now + 1 - stamp >= (uint64_t)gap);
}

static inline void posh_choose(const posh_runner *run, uint32_t node) {
    wt_trace(run->activation, WITS_TRACE_CHOOSE, node, 0, wits_nil());
}

static inline void posh_skip(const posh_runner *run, uint32_t node, const char *why) {
    wt_trace(run->activation, WITS_TRACE_SKIP, node, WITS_NONE, wits_atom(why));
}

// conditions.c

// Any test, and any answer. Both fault on an ordering that makes no sense.
bool wt_posh_test(posh_runner *run, const posh_test *test);
bool wt_posh_compare(posh_runner *run, const posh_test *test, wits_value seen);

static inline bool posh_in_range(const posh_test *test, double number) {
    return ((number >= test->lowest) & (number <= test->highest)) != test->outside;
}

// For a quick test, in a turn that is not traced.
WT_INLINE bool posh_passes_quickly(posh_runner *run, wt_turn *turn, const posh_test *test) {
    const wt_site *site = &test->call.site;
    turn->budget--;
    wits_value seen = site->query(wt_prepare_call(turn, site, site->args, site->arg_count));
    if (seen.kind == WITS_BOOLEAN) {
        return test->passes[seen.as.boolean];
    }
    return WT_LIKELY(seen.kind == WITS_NUMBER) ? posh_in_range(test, seen.as.number)
                                               : wt_posh_compare(run, test, seen);
}

WT_INLINE bool posh_passes(posh_runner *run, const posh_test *test) {
    return WT_UNLIKELY(!test->quick | run->turn->traced)
               ? wt_posh_test(run, test)
               : posh_passes_quickly(run, run->turn, test);
}

WT_INLINE bool posh_holds(posh_runner *run, const posh_condition *condition) {
    const posh_test *test = condition->tests;
    for (uint32_t left = condition->count; left > 0; left--, test++) {
        if (!posh_passes(run, test)) {
            return false;
        }
    }
    return true;
}

// A goal with no tests never holds, where a trigger with none always does.
WT_INLINE bool posh_reached(posh_runner *run, const posh_element *element) {
    return element->goal.count > 0 && posh_holds(run, &element->goal);
}

static inline bool posh_is_quick(const posh_runner *run, const posh_element *element) {
    return element->is_quick & !run->turn->traced;
}

// In a quick element: the first rule from `rule` on whose trigger holds, or NULL. It branches on
// each answer, so that the processor can guess it and run ahead.
WT_INLINE const posh_rule *posh_follow_triggers(posh_runner *run, const posh_rule *rule) {
    wt_turn *turn = run->turn;
    for (const posh_test *test = rule->first_test; test;) {
        if (!posh_passes_quickly(run, turn, test)) {
            rule = test->later_rule;
            test = test->later_test;
        } else if (test->is_last) {
            break;
        } else {
            test++;
        }
    }
    return rule;
}

const posh_rule *wt_posh_first_ready_step_slowly(posh_runner *run, const posh_element *competence);

WT_INLINE const posh_rule *posh_first_ready_step(posh_runner *run, const posh_element *competence) {
    return WT_LIKELY(posh_is_quick(run, competence))
               ? posh_follow_triggers(run, competence->rules)
               : wt_posh_first_ready_step_slowly(run, competence);
}

// variables.c

uint64_t wt_posh_hash_argument(const char *name, wits_value value);

// Works out the arguments and key of a call that uses variables. False after a fault.
bool wt_posh_evaluate(posh_runner *run, const posh_call *call, wits_value *args, uint64_t *key);

uint32_t wt_posh_variables(const wt_activation *activation, const wt_site *site,
                           wits_binding *bindings, uint32_t capacity);

// act.c

wits_result wt_posh_act_anew(posh_runner *run, const posh_call *call, uint32_t owner,
                             wt_action **open);
void wt_posh_close(posh_runner *run, wt_action **open, wits_result result);

// Runs an action, first stopping `*open` if that is another, and leaves `*open` up to date. The
// action is stopped once it has finished and, except in pogamut, once it has failed.
WT_INLINE wits_result posh_act(posh_runner *run, const posh_call *call, uint32_t owner,
                               wt_action **open) {
    const wt_site *site = &call->site;
    bool carries_on =
        *open && (*open)->node == site->node && (*open)->key == call->key && site->args;
    wits_result result = WT_LIKELY(carries_on) ? wt_run_action(run->activation, *open, site,
                                                               site->args, site->arg_count)
                                               : wt_posh_act_anew(run, call, owner, open);
    if (result != WITS_RUNNING) {
        wt_posh_close(run, open, result);
    }
    return result;
}

// stack.c

void wt_posh_overflow(posh_runner *run, const posh_call *call);

// Makes the stack the runner's scope.
static inline void posh_look_from(posh_runner *run, const posh_stack *stack, uint32_t depth) {
    run->activation->scope = stack->frames;
    run->activation->scope_depth = depth;
}

// False after a fault.
static inline bool posh_push(posh_runner *run, const posh_rule *drive, posh_stack *stack,
                             const posh_call *call) {
    if (WT_UNLIKELY(stack->depth == drive->stack_depth)) {
        wt_posh_overflow(run, call);
        return false;
    }
    stack->frames[stack->depth++] = (posh_frame){.call = call->site.node};
    posh_look_from(run, stack, stack->depth);
    return true;
}

// Makes `drive` the one that fired last. The one before loses its place, down to its topmost AD.
void wt_posh_switch_drive(posh_runner *run, const posh_rule *drive);

// If the goal of the topmost AD holds, removes it and all above it.
bool wt_posh_leave_adopted(posh_runner *run, posh_stack *stack);

// Reports that the plan keeps coming back to `call`, which last ended with `result`.
void wt_posh_stall(posh_runner *run, const posh_call *call, wits_result result);

// One for each dialect.
wits_outcome wt_posh_tick_yaposh(wt_activation *activation);
wits_outcome wt_posh_tick_pogamut(wt_activation *activation);
wits_outcome wt_posh_tick_classic(wt_activation *activation);

// show.c

void wt_posh_show_state(wt_activation *activation);

// saves.c

void wt_posh_save(const wt_activation *activation, wt_builder *out);
void wt_posh_load(wt_activation *activation, wt_term saved, wt_restore *restore);

#endif
