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
extern const bdi_builtin wt_bdi_file_builtins[];
extern const bdi_builtin wt_bdi_belief_builtins[];
extern const bdi_builtin wt_bdi_system_builtins[];
extern const bdi_builtin wt_bdi_output_builtins[];
extern const bdi_builtin wt_bdi_collection_builtins[];
extern const bdi_builtin wt_bdi_term_builtins[];
extern const bdi_builtin wt_bdi_string_builtins[];
extern const bdi_builtin wt_bdi_list_builtins[];
extern const bdi_builtin wt_bdi_sequence_builtins[];
extern const bdi_builtin wt_bdi_random_builtins[];
extern const bdi_function wt_bdi_functions[];

// .parameter(Name, Value)
bdi_flow wt_bdi_parameter(const bdi_call *call);

// A number that fits an instruction's detail, or WITS_NONE.
uint32_t wt_bdi_find_builtin(const char *name);
const bdi_function *wt_bdi_find_function(wt_term call);

// These two include the internal actions that the compiler handles, which have no `run`.
const bdi_builtin *wt_bdi_builtin_named(const char *name);
void wt_bdi_suggest_builtins(wt_speller *speller);
// Whether the speller's word is a standard performative. If not, it has been offered them all.
bool wt_bdi_is_performative(wt_speller *speller);

// Nil past the last.
static inline wt_term bdi_arg(const bdi_call *call, uint32_t index) {
    return wt_arg(call->term, index);
}

static inline int32_t bdi_int32_arg(const bdi_call *call, uint32_t index) {
    return bdi_to_int32(wt_number_of(bdi_arg(call, index)));
}

// Whether the arguments from `begin` up to `end` are numbers. If not, it has said why.
bool wt_bdi_want_numbers(const bdi_call *call, uint32_t begin, uint32_t end);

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

// Succeeds once for each index below `count` that `attempt` accepts, and pauses when the budget is
// spent. `call->out` is cleared for each attempt, and what a failed one has bound is undone.
typedef bool (*bdi_attempt)(const bdi_call *call, void *context, uint32_t index);
bdi_flow wt_bdi_enumerate(const bdi_call *call, uint64_t count, bdi_attempt attempt, void *context);

// Appends the literal with `source(sender)` round any sources that it had.
void wt_bdi_build_with_source(bdi_machine *m, wt_term literal, wt_term sender, wt_builder *out);

// The length of a list, a string or a collection. False for anything else.
bool wt_bdi_length(const bdi_machine *m, wt_term term, uint32_t *length);
// Appends the items of a list, which must not lie in `out`, in order.
void wt_bdi_build_sorted(bdi_machine *m, wt_term list, bool unique, wt_builder *out);

// At least 0 and under 1, from the seeded sequence if the agent has set a seed.
double wt_bdi_random_unit(bdi_machine *m);

// The machine's one buffer of text, cleared.
static inline wt_buffer *bdi_text_for(const bdi_machine *m) {
    wt_buffer_clear(&m->turn->text);
    return &m->turn->text;
}

// Charges for that text. False after a fault, if it is incomplete or too long for the agent.
bool wt_bdi_check_text(bdi_machine *m);
// Unifies an argument with it, as a string.
bdi_flow wt_bdi_answer_text(const bdi_call *call, uint32_t index);
// Unifies the last argument with a string in which each match of `pattern` has been replaced.
bdi_flow wt_bdi_answer_replaced(const bdi_call *call, wt_term text, wt_term pattern,
                                const char *replacement);

// Print a term as the running program sees it. The second leaves the quotes off a string.
void wt_bdi_write(bdi_machine *m, wt_term term, wt_buffer *out);
void wt_bdi_write_plain(bdi_machine *m, wt_term term, wt_buffer *out);
// The first `count` arguments as strings, in a row in BDI_SCRATCH_WORK. NULL after a fault.
wt_term wt_bdi_as_strings(const bdi_call *call, uint32_t count);
// Writes the arguments of `.printf`. If it cannot, it has said why.
bool wt_bdi_format(const bdi_call *call, wt_buffer *out);

// The first variable of that name in the running clause, to be read under its base; or NULL.
wt_term wt_bdi_find_variable(bdi_machine *m, const char *name, size_t length);

// The term with a list for each collection, perhaps in BDI_SCRATCH_CELLS. NULL after a fault.
wt_term wt_bdi_without_collections(bdi_machine *m, wt_term term);

// 0 prints only warnings and worse, 1 is usual, and 2 prints fine lines too.
void wt_bdi_set_verbosity(bdi_machine *m, uint32_t verbosity);

// What the standard library keeps in `state->library`. A save is one term, and anything without
// arguments loads as no state. Loading needs no turn, and after a failure can still be freed.
void wt_bdi_free_library(bdi_machine *m);
void wt_bdi_save_library(const bdi_machine *m, wt_builder *out);
wits_status wt_bdi_load_library(bdi_machine *m, wt_term saved);

#endif
