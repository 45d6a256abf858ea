// The standard internal actions and functions, and what they are written with.
#ifndef WT_BDI_BUILTINS_H
#define WT_BDI_BUILTINS_H

#include "engines/bdi/machine.h"

// One use of an internal action. `term` is built, so its arguments have no bindings left to follow,
// and it stays where it is while the action runs.
typedef struct bdi_call {
    bdi_machine *m;
    wt_term term;
    uint32_t count;
    wt_builder *out; // Cleared, for results.
} bdi_call;

// An action that changes the frames of the job's intention, or drops it, just succeeds.
typedef struct bdi_builtin {
    const char *name;
    bdi_flow (*run)(const bdi_call *call);
    uint8_t least; // Arguments.
    uint8_t most;  // BDI_ANY_COUNT for no limit.
} bdi_builtin;

// Gives false if it has no value for these arguments, and then it stays as it was written.
typedef struct bdi_function {
    const char *name;
    bool (*apply)(bdi_machine *m, wt_term call, double *value);
    uint8_t least;
    uint8_t most;
} bdi_function;

enum {
    BDI_ANY_COUNT = 255
};

// Each table ends in an entry with no name.
extern const bdi_builtin wt_bdi_message_builtins[];
extern const bdi_builtin wt_bdi_plan_builtins[];
extern const bdi_builtin wt_bdi_goal_builtins[];
extern const bdi_builtin wt_bdi_intention_builtins[];
extern const bdi_builtin wt_bdi_time_builtins[];
extern const bdi_builtin wt_bdi_belief_builtins[];
extern const bdi_builtin wt_bdi_system_builtins[];
extern const bdi_builtin wt_bdi_output_builtins[];
extern const bdi_builtin wt_bdi_collection_builtins[];
extern const bdi_builtin wt_bdi_term_builtins[];
extern const bdi_builtin wt_bdi_string_builtins[];
extern const bdi_builtin wt_bdi_list_builtins[];
extern const bdi_function wt_bdi_functions[];

// A number that fits an instruction's detail, or WITS_NONE.
uint32_t wt_bdi_find_builtin(const char *name);
const bdi_builtin *wt_bdi_builtin_at(uint32_t number);
const bdi_function *wt_bdi_find_function(wt_term call);

// Offers the name of every internal action, those that the compiler handles included.
void wt_bdi_suggest_builtins(wt_speller *speller);

// Nil past the last.
static inline wt_term bdi_arg(const bdi_call *call, uint32_t index) {
    return wt_arg(call->term, index);
}

// Fails the call: "argument 2 of .nth must be a list, but it is 3".
bdi_flow wt_bdi_wrong_argument(const bdi_call *call, uint32_t index, const char *wanted);

// Unifies an argument with a term whose variables are those of the bindings.
bdi_flow wt_bdi_answer(const bdi_call *call, uint32_t index, wt_term value);
bdi_flow wt_bdi_answer_number(const bdi_call *call, uint32_t index, double value);
// The same with the term in `call->out`.
bdi_flow wt_bdi_answer_built(const bdi_call *call, uint32_t index);

// Gives the term at `mark`, the last in `out`, new variables in the bindings. Use it on what comes
// from a belief, a clause or another intention.
bool wt_bdi_freshen(bdi_machine *m, wt_builder *out, uint32_t mark);

// Succeeds once for each item of the list in `call->out` that `pattern` unifies with.
bdi_flow wt_bdi_offer(const bdi_call *call, wt_term pattern);

// Call this before binding anything, to be run again on backtracking with `m->attempt` set so.
bool wt_bdi_try_again(const bdi_call *call, uint32_t attempt);

// Appends the literal with `source(sender)` round any sources that it had.
void wt_bdi_build_with_source(bdi_machine *m, wt_term literal, wt_term sender, wt_builder *out);

// What the standard library keeps in `state->library`.
void wt_bdi_free_library(bdi_machine *m);

#endif
