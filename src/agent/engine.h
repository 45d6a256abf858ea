// The interface between the core and an engine, at run time. agent/loader.h is the other half.
#ifndef WT_ENGINE_H
#define WT_ENGINE_H

#include "agent/turn.h"
#include "base/diagnostic.h"

typedef struct wt_loader wt_loader;

// One running instance of a brain, in the agent's heap.
typedef struct wt_activation_record {
    wt_ref actions; // The open ones, newest first.
    uint32_t unused;
    uint64_t state[]; // The engine's. Like all in the heap, it has one layout on every platform.
} wt_activation_record;

// An action that has started and not yet stopped.
typedef struct wt_action {
    wt_ref next;
    uint32_t node;    // Of the call.
    uint32_t owner;   // A node of the engine's choosing. The action survives an edit if both do.
    wt_ref args;      // A list, or 0 if they are the site's.
    uint64_t key;     // The engine's, to tell open actions apart.
    uint64_t state[]; // The host's fields, or a called brain's wt_activation_record.
} wt_action;

static inline size_t wt_action_size(const wt_primitive *target) {
    return sizeof(wt_action) + target->state_size;
}

// An engine's view of an activation. It lives on the C stack.
struct wt_activation {
    wt_turn *turn;
    const wits_brain *brain;
    wt_heap *heap;
    wt_activation_record *record;
    wt_ref args;          // A list with a value for each parameter, or 0 if there are none.
    uint32_t depth;       // How many brains lie above.
    uint32_t scope_depth; // These two are the engine's, for its `variables`.
    const void *scope;
    bool has_wakeful_callee; // A brain that it has run in this tick wants the next one too.
    uint32_t endings;        // How many calls of brains have ended in this tick,
    uint64_t ended_call;     // and the digest of one of them: see run_brain.
};

// Where an engine reports what a save could not carry over.
typedef struct wt_restore {
    wits_log log;
    wits_status status; // Set it to WITS_ERROR_INPUT to refuse a save that makes no sense.
    bool wakes;         // Set it if an edit has given a sleeping agent something to do.
} wt_restore;

// An activation starts with zeroed state, and sets itself up in its first tick. A tick takes at
// least one step, however small its budget, and then goes on while wt_has_budget.
struct wt_engine {
    const char *name;
    const char *const *extensions; // Each list ends in NULL.
    const char *const *dialects;
    // Fills in the engine's part of the brain, and the graph's dialect and parameters.
    void (*compile)(wt_loader *loader);
    // Appends one term that holds the state by name. The core saves the open actions.
    void (*save)(const wt_activation *activation, wt_builder *out);
    // Reads that term, trusting nothing, into zeroed state. The open actions are already back.
    void (*load)(wt_activation *activation, wt_term saved, wt_restore *restore);

    // The rest are optional.
    // Frees what the program holds outside the brain's region, after a failed load too.
    void (*release)(wits_brain *brain);
    // Frees the heap blocks that the state links to. The open actions have stopped.
    void (*end)(wt_activation *activation);
    // For a brain with a `keepsake_key`: like `save` and `load`, but the activation has no state.
    void (*save_keepsake)(wt_activation *activation, wt_builder *out);
    void (*load_keepsake)(wt_activation *activation, wt_term saved, wt_restore *restore);
    // Is shown each letter before the tick, and copies what it wants.
    void (*receive)(wt_activation *activation, const wt_letter *letter);
    // Adds lines for wits_agent_describe, with the agent's facts if it is the root. It has no turn.
    void (*describe)(wt_activation *activation, wt_buffer *out);
    // Tells wt_show what is active, and whatever else a debugger should see. It changes nothing.
    void (*show_state)(wt_activation *activation);
    // Appends the record that wits_agent_machine reads. With this, a root keeps its state once it
    // has finished, and must start afresh if it is ticked again.
    void (*inspect)(wt_activation *activation, wt_builder *out);
    // Implements wits_brain_reads_fact, but for the brains that it calls.
    bool (*reads_fact)(const wits_brain *brain, const char *name);
    // Implements wits_call_variables.
    uint32_t (*variables)(const wt_activation *activation, const wt_site *site,
                          wits_binding *bindings, uint32_t capacity);
    // For an extension that an earlier row of the table lists too: whether to take this file.
    // `reporter` shows nothing, and `scratch` is freed afterwards.
    bool (*claims)(wt_reporter *reporter, wt_region *scratch);
};

static inline void *wt_state(const wt_activation *activation) {
    return activation->record->state;
}

static inline wits_time wt_now(const wt_activation *activation) {
    return activation->turn->call.now;
}

static inline bool wt_has_budget(const wt_activation *activation) {
    return activation->turn->budget > 0;
}

static inline void wt_spend(wt_activation *activation, uint32_t units) {
    activation->turn->budget -= units;
}

// The argument for parameter `index` of the activation's brain.
wits_value wt_parameter_value(const wt_activation *activation, uint32_t index);

// For `variables`: the call's arguments, under the names of their parameters or their positions.
uint32_t wt_show_arguments(const wt_activation *activation, const wt_site *site,
                           wits_binding *bindings, uint32_t capacity);

// The lines that wits_agent_describe has for the facts in an agent's heap.
void wt_describe_facts(const wt_heap *heap, wt_buffer *out);

// For a tick that ends WITS_TICK_BLOCKED: asks for the next one no later than `time`.
void wt_wake_at(wt_activation *activation, wits_time time);

// For a tick that ends WITS_TICK_PAUSED: says where, for wits_agent_last_node.
void wt_pause_at(wt_activation *activation, uint32_t node);

// Reports that the brain can never yield. `trail` is the nodes it keeps going through.
void wt_stall(wt_activation *activation, const uint32_t *trail, uint32_t count, const char *cause);

void wt_record(const wt_activation *activation, wits_trace_kind kind, uint32_t node,
               uint32_t detail, wits_value value);

static inline void wt_trace(const wt_activation *activation, wits_trace_kind kind, uint32_t node,
                            uint32_t detail, wits_value value) {
    if (WT_UNLIKELY(activation->turn->traced)) {
        wt_record(activation, kind, node, detail, value);
    }
}

// For `show_state`. wt_show does nothing unless wt_shows that kind, and the others go through it.
bool wt_shows(const wt_activation *activation, wits_state_kind kind);
void wt_show(const wt_activation *activation, wits_state_kind kind, uint32_t node,
             wits_value value);
// It clears `text`.
void wt_show_text(const wt_activation *activation, wits_state_kind kind, uint32_t node,
                  wt_buffer *text);
void wt_show_term(const wt_activation *activation, wits_state_kind kind, uint32_t node,
                  const char *name, const wits_value *args, uint32_t count);
void wt_show_timer(const wt_activation *activation, uint32_t node, wits_value what, wits_time due);

// Whether the trace may lack what it was told before: it is new, or the agent has been restored.
bool wt_is_newly_traced(const wt_activation *activation);

static inline const wits_call *wt_prepare_call(wt_turn *turn, const wt_site *site,
                                               const wits_value *args, uint32_t count) {
    turn->site = site;
    turn->call.context = site->context;
    turn->call.args = args;
    turn->call.arg_count = count;
    return &turn->call;
}

void wt_refuse_arguments(wt_turn *turn, const wt_site *site, const wits_value *args,
                         uint32_t count);

// As wt_bind_arguments for the site's target, but arguments that do not fit fault the agent.
static inline uint32_t wt_bind_or_fault(wt_turn *turn, const wt_site *site, wits_value *args,
                                        uint32_t count) {
    uint32_t bound = wt_bind_arguments(&site->target->word, args, count);
    if (WT_UNLIKELY(bound == WITS_NONE)) {
        wt_refuse_arguments(turn, site, args, count);
    }
    return bound;
}

void wt_record_answer(wt_turn *turn, const wt_site *site, const wits_value *args, uint32_t count,
                      wits_value answer);

// Asks a sense or a function, for one work unit. The arguments are already bound.
static inline wits_value wt_query(wt_turn *turn, const wt_site *site, const wits_value *args,
                                  uint32_t count) {
    turn->budget--;
    wits_value answer = site->query(wt_prepare_call(turn, site, args, count));
    if (WT_UNLIKELY(turn->traced)) {
        wt_record_answer(turn, site, args, count, answer);
    }
    return answer;
}

static inline wt_action *wt_first_action(const wt_activation *activation) {
    return wt_at_or_null(activation->heap, activation->record->actions);
}

static inline wt_action *wt_next_action(const wt_activation *activation, const wt_action *action) {
    return wt_at_or_null(activation->heap, action->next);
}

// Opens an action. Returns NULL, having started nothing, if the turn has halted.
wt_action *wt_start_action(wt_activation *activation, const wt_site *site, const wits_value *args,
                           uint32_t count, uint32_t owner, uint64_t key);

// Hands an open action to another call of the same target, without stopping it.
void wt_move_action(wt_activation *activation, wt_action *action, const wt_site *site,
                    const wits_value *args, uint32_t count);

wits_result wt_run_action_slowly(wt_activation *activation, wt_action *action, const wt_site *site,
                                 const wits_value *args, uint32_t count);
wits_result wt_refuse_result(wt_turn *turn, wits_result result);

// Runs an open action for one work unit. If the turn halts, or a called brain pauses, the result is
// WITS_RUNNING: the engine ends its tick as usual, and the core reports what really happened.
static inline wits_result wt_run_action(wt_activation *activation, wt_action *action,
                                        const wt_site *site, const wits_value *args,
                                        uint32_t count) {
    wt_turn *turn = activation->turn;
    turn->budget--;
    if (WT_UNLIKELY(turn->unusual || !site->run)) {
        return wt_run_action_slowly(activation, action, site, args, count);
    }
    turn->call.state = action->state;
    wits_result result = site->run(wt_prepare_call(turn, site, args, count));
    return WT_LIKELY((uint32_t)result <= WITS_FAILED) ? result : wt_refuse_result(turn, result);
}

// Whether each open action is a called brain that is blocked. The caller may then block too.
bool wt_actions_are_blocked(const wt_activation *activation);

// Whether another brain of the same engine is running in this agent.
bool wt_has_kin(const wt_activation *activation);

// Shows those brains, at once, a notice of a fact that this one has changed.
void wt_notify_kin(wt_activation *activation, wt_letter_kind kind, wt_term fact);

// For `receive`: whether this brain is the first, and so the outermost, to lay claim to the letter.
static inline bool wt_claim_letter(wt_activation *activation) {
    bool is_first = !activation->turn->letter_is_claimed;
    activation->turn->letter_is_claimed = true;
    return is_first;
}

// Stops an open action, after all that a called brain has open, and frees it.
void wt_stop_action(wt_activation *activation, wt_action *action, wits_stop_reason reason);

// Stops them all, newest first.
void wt_stop_actions(wt_activation *activation, wits_stop_reason reason);

// For `load`: gives up an action that is back but has lost its purpose, as if its call were gone.
void wt_drop_saved_action(wt_activation *activation, wt_action *action, wt_restore *restore);

// For `save`: appends a field with the list of letters that starts at `first`.
void wt_save_letters(wt_builder *out, const char *name, const wt_heap *heap, wt_ref first);

// Reads an item of that list. Returns its content, which the verb and the sender follow, or NULL.
wt_term wt_read_letter(wt_term saved, wt_letter *letter);

#endif
