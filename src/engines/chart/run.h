// A chart at work. A session is its state in the agent's heap; a run is the view of a session that
// lives on the C stack. An invoked chart is a session of its own within the same activation.
#ifndef WT_CHART_RUN_H
#define WT_CHART_RUN_H

#include "agent/engine.h"
#include "engines/chart/program.h"
#include "engines/chart/values.h"

typedef enum wt_chart_event_kind {
    WT_CHART_EXTERNAL,
    WT_CHART_INTERNAL,
    WT_CHART_PLATFORM,
    WT_CHART_TIMER // Of a transition. It is never shown as an event.
} wt_chart_event_kind;

enum {
    WT_CHART_FROM_HOST = 0xFFFE,
    WT_CHART_UNLINKED = 0xFFFF
};

typedef struct wt_chart_event {
    wits_time due; // While it is delayed. In an error, the node at fault plus one.
    wt_ref next;
    uint16_t link; // The activity that it came from, or a timer's transition.
    uint8_t kind;
    uint8_t field_count; // Those past it are undefined.
    wt_cell fields[];
} wt_chart_event;

typedef struct wt_chart_queue {
    wt_ref first;
    wt_ref last;
} wt_chart_queue;

typedef enum wt_chart_phase {
    WT_CHART_NEW,
    WT_CHART_RUNNING,
    WT_CHART_RESTORED, // The chart may have been edited, and the next tick mends what that broke.
    WT_CHART_ENDED
} wt_chart_phase;

typedef struct wt_chart_session {
    wt_chart_queue internal;
    wt_chart_queue external;
    wt_ref delayed; // Soonest first.
    wt_ref event;   // `_event`. In a new session, its data is what the invoker gave.
    uint32_t id;
    uint32_t serial;   // The root's counts the ids that were made up.
    uint32_t restless; // The root's weighs what was done since the world last moved.
    uint8_t phase;
    uint8_t warnings;
    bool is_unsettled; // Transitions without an event are to be looked at.
    bool has_pending;  // Activities are waiting to start.
    uint64_t words[];  // The active states first. On the Duktape path, variable 0 is the sandbox.
} wt_chart_session;

typedef enum wt_chart_progress {
    WT_CHART_IDLE,
    WT_CHART_PENDING,
    WT_CHART_WORKING,
    WT_CHART_RESTING,   // Its action is done, but the world must move before that is announced.
    WT_CHART_ANNOUNCED, // The event of its end is in the queue.
    WT_CHART_OVER
} wt_chart_progress;

// The state of an activity.
typedef struct wt_chart_slot {
    wt_ref session;
    wt_ref id;
    uint8_t progress;
    uint64_t made; // The address of a program that was compiled at run time.
} wt_chart_slot;

// What a session remembers of a timer, of a trigger that fires once, or of whether data is set.
typedef enum wt_chart_mark {
    WT_CHART_FRESH,
    WT_CHART_TIMING,
    WT_CHART_ELAPSED,
    WT_CHART_SPENT
} wt_chart_mark;

enum {
    WT_CHART_TRAIL = 32,
    // Bits in the key of an open action.
    WT_CHART_HAS_RUN = 1,
    WT_CHART_IS_BRIEF = 2, // It has no state to last as long as.
    WT_CHART_IS_ORPHAN = 4 // An edit has taken its state away.
};

// What the sessions of an activation share during a tick.
typedef struct wt_chart_tick {
    uint32_t trail[WT_CHART_TRAIL]; // The latest transitions and actions, in a ring.
    wt_term raised; // Where letters are read in place, the first internal event needs no block.
    uint32_t trail_count;
    wt_ref letter;        // The next of those that are read in place.
    bool world_must_move; // An action has said so.
    bool needs_next;      // And it is not a called brain, which may be able to sleep.
    bool is_paused;
    bool is_held; // For that reason, a transition waits for the next tick.
} wt_chart_tick;

typedef struct wt_chart_run {
    wt_activation *activation;
    wt_turn *turn;
    wt_heap *heap;
    const wt_chart_program *program;
    wt_chart_session *session;
    wt_chart_tick *tick; // NULL outside a tick.
    struct wt_chart_run *parent;
    uint32_t task;                 // In the parent.
    uint32_t owner;                // The state that calls now last as long as, or WITS_NONE.
    const wt_chart_value *send_id; // Of the send that is under way.
} wt_chart_run;

static inline wt_chart_run wt_chart_root_run(wt_activation *activation, wt_chart_tick *tick) {
    return (wt_chart_run){.activation = activation,
                          .turn = activation->turn,
                          .heap = activation->heap,
                          .program = activation->brain->program,
                          .session = wt_state(activation),
                          .tick = tick};
}

static inline bool wt_chart_reads_in_place(const wt_activation *activation) {
    return ((const wt_chart_program *)activation->brain->program)->reads_in_place &&
           activation->depth == 0;
}

static inline wt_chart_session *wt_chart_root_session(const wt_chart_run *run) {
    return wt_state(run->activation);
}

static inline uint64_t *wt_chart_active(const wt_chart_run *run) {
    return run->session->words;
}

static inline wt_chart_slot *wt_chart_slots(const wt_chart_run *run) {
    return (wt_chart_slot *)(run->session->words + run->program->layout.slots);
}

static inline uint8_t *wt_chart_marks(const wt_chart_run *run) {
    return (uint8_t *)(run->session->words + run->program->layout.marks);
}

static inline wt_chart_value *wt_chart_variables(const wt_chart_run *run) {
    return run->session->words + run->program->layout.variables;
}

// Its bits lie where they do in a set of all states, but only its parent's words exist.
static inline uint64_t *wt_chart_memory_of(const wt_chart_run *run, const wt_chart_place *history) {
    return run->session->words + history->memory - history->parent / 64;
}

// An address is kept in 64 bits, so that a session has one layout on every platform.
static inline void *wt_chart_address(uint64_t bits) {
    return (void *)(uintptr_t)bits; // NOLINT(performance-no-int-to-ptr): see above
}

static inline void wt_chart_leave_trail(wt_chart_run *run, uint32_t node) {
    run->tick->trail[run->tick->trail_count++ % WT_CHART_TRAIL] = node;
}

static inline const wt_chart_call *wt_chart_call_of(const wt_chart_run *run,
                                                    const wt_action *action) {
    return (const wt_chart_call *)run->activation->brain->sites.items[action->node];
}

// tick.c

wits_outcome wt_chart_tick_activation(wt_activation *activation);
// Takes steps until none is left or the budget is spent. Returns whether it took any.
bool wt_chart_work(wt_chart_run *run);
// When the next delayed event or timer of the session, or of one within it, is due.
wits_time wt_chart_next_due(wt_chart_run *run);

// select.c

typedef struct wt_chart_selected {
    uint16_t arrow;
    uint16_t domain; // WT_CHART_UNLINKED if it has no target.
} wt_chart_selected;

// The transitions of one microstep, in order.
typedef struct wt_chart_selection {
    uint32_t count;
    wt_chart_selected *items;
} wt_chart_selection;

// Takes the transitions that an event enables or, for NULL, those that need none. Returns whether
// there were any.
bool wt_chart_react(wt_chart_run *run, wt_term name);
// Whether the state's children have come to their end.
bool wt_chart_is_done(const wt_chart_run *run, uint32_t state);

// microstep.c

void wt_chart_take(wt_chart_run *run, const wt_chart_selection *selection);
// The states that a small chart's transition enters, with any history that it passes through.
uint64_t wt_chart_foresee_entry(const wt_chart_run *blank, const wt_chart_arrow *arrow);
uint32_t wt_chart_domain_now(const wt_chart_run *run, const wt_chart_arrow *arrow);
// Enters whatever the active states lack to be whole. If there are none, that starts the chart.
void wt_chart_enter_missing(wt_chart_run *run);
// Leaves every state, with its exit actions.
void wt_chart_leave_all(wt_chart_run *run);

// events.c

// Returns 0 if the agent has faulted. `fields` is `count` terms, one after another.
wt_ref wt_chart_make_event(wt_turn *turn, wt_chart_event_kind kind, wt_term fields, uint32_t count);
// The same from values.
wt_ref wt_chart_build_event(wt_turn *turn, wt_chart_event_kind kind, const wt_chart_value *fields,
                            uint32_t count);
wt_term wt_chart_field_of(const wt_chart_event *event, uint32_t field);
const char *wt_chart_event_type(const wt_chart_event *event);

static inline size_t wt_chart_event_size(const wt_chart_event *event) {
    wt_term end = wt_after(event->fields);
    for (uint32_t i = 1; i < event->field_count; i++) {
        end = wt_after(end);
    }
    return (size_t)((const char *)end - (const char *)event);
}

// These two do nothing with 0.
static inline void wt_chart_drop_event(wt_heap *heap, wt_ref event) {
    if (event) {
        wt_heap_free(heap, event, wt_chart_event_size(wt_at(heap, event)));
    }
}

static inline void wt_chart_enqueue(wt_heap *heap, wt_chart_queue *queue, wt_ref event) {
    if (event) {
        *(queue->first ? &((wt_chart_event *)wt_at(heap, queue->last))->next : &queue->first) =
            event;
        queue->last = event;
    }
}

static inline wt_ref wt_chart_dequeue(wt_heap *heap, wt_ref *first) {
    wt_ref taken = *first;
    wt_chart_event *event = wt_at(heap, taken);
    *first = event->next;
    event->next = 0;
    return taken;
}

void wt_chart_drop_events(wt_heap *heap, wt_ref *first);
void wt_chart_delay(wt_chart_run *run, wt_ref event, wits_time due);
void wt_chart_queue_letter(wt_activation *activation, const wt_letter *letter);
void wt_chart_receive(wt_activation *activation, const wt_letter *letter);
// Raises an error event, and returns false.
bool wt_chart_fail(wt_chart_run *run, uint32_t node, const char *format, ...) WT_PRINTF(3, 4);
void wt_chart_raise_error(wt_chart_run *run, const char *name, uint32_t node, const char *message);
// `prefix` and then the text of `suffix`.
wt_chart_value wt_chart_compose(wt_turn *turn, const char *prefix, wt_term suffix);

// evaluate.c. Those that return false have raised an error, or the turn has halted.

bool wt_chart_evaluate(wt_chart_run *run, const wt_chart_code *code, wt_chart_value *value);
// The same, made text. It leaves `value` alone if `code` is NULL.
bool wt_chart_evaluate_text(wt_chart_run *run, const wt_chart_code *code, wt_chart_value *value);
bool wt_chart_evaluate_delay(wt_chart_run *run, const wt_chart_code *code, wits_time *delay);
// An error counts as not holding.
bool wt_chart_test_slowly(wt_chart_run *run, const wt_chart_code *code);

static inline bool wt_chart_test(wt_chart_run *run, const wt_chart_code *code) {
    for (const wt_chart_clause *clause = code->clauses; clause && !run->turn->traced; clause++) {
        bool holds = false;
        if (!clause->accepted) {
            holds = wt_set_has(wt_chart_active(run), clause->subject);
        } else if (WT_LIKELY(wt_chart_is_number(wt_chart_variables(run)[clause->subject]))) {
            double a = wt_bits_double(wt_chart_variables(run)[clause->subject]);
            double b = clause->number;
            holds = ((a < b) | (a == b) << 1 | (a > b) << 2) & clause->accepted;
        } else {
            break;
        }
        if (!holds || clause->is_last) {
            return holds;
        }
    }
    return wt_chart_test_slowly(run, code);
}

bool wt_chart_store(wt_chart_run *run, const wt_chart_code *location, wt_chart_value value);
bool wt_chart_assign(wt_chart_run *run, const wt_chart_code *location, const wt_chart_code *code);
// Returns false, having faulted the agent, if a value could not be made.
bool wt_chart_values_are_whole(wt_turn *turn);
void wt_chart_set_variable(wt_chart_run *run, uint32_t variable, wt_chart_value value);
// For the trace: what the condition under test has read.
void wt_chart_note_reading(wt_turn *turn, const char *name, wt_chart_value value);

// data.c

// Makes the variables, all undefined.
bool wt_chart_open_data(wt_chart_run *run);
// Sets the data of a state, or of them all, that is not set yet. `given` is a record or NULL.
void wt_chart_bind(wt_chart_run *run, wt_chart_range bindings, wt_term given);
void wt_chart_close_data(wt_chart_run *run);
bool wt_chart_load_cargo(wt_chart_run *run, const wt_chart_cargo *cargo, wt_chart_value *value);

// orders.c

bool wt_chart_carry_out(wt_chart_run *run, const wt_chart_order *orders);

// send.c

bool wt_chart_send_event(wt_chart_run *run, const wt_chart_order *order);
void wt_chart_cancel(wt_chart_run *run, wt_term id);
// Takes over an event whose time has come, and passes it to its target.
void wt_chart_deliver(wt_chart_run *run, wt_ref ref, uint32_t node);
// Passes an event to the invoking session, as coming from this one.
void wt_chart_tell_parent(wt_chart_run *run, wt_chart_event_kind kind, wt_chart_value *fields);
wt_chart_value wt_chart_session_id(wt_chart_run *run, const char *prefix);

#define WT_CHART_PROCESSOR "http://www.w3.org/TR/scxml/#SCXMLEventProcessor"
#define WT_CHART_MAIL "wits:mail"

// calls.c

// Asks a sense or a function, or starts an action and runs it once.
bool wt_chart_invoke_word(wt_chart_run *run, const wt_chart_call *call, const wt_chart_value *args,
                          uint32_t count, wt_chart_value *result);
// Evaluates the call's arguments. Returns their count, or WITS_NONE.
uint32_t wt_chart_evaluate_arguments(wt_chart_run *run, const wt_chart_call *call,
                                     wt_chart_value *args);
// NULL after an error or a halt.
wt_action *wt_chart_start_call(wt_chart_run *run, const wt_chart_call *call,
                               const wt_chart_value *args, uint32_t count, uint32_t owner);
wt_action *wt_chart_find_action(const wt_chart_run *run, const wt_chart_call *call);
// Runs an open action once, and stops it if it has ended.
wits_result wt_chart_run_action(wt_chart_run *run, wt_action *action);
// Runs those that outlasted their call and have not run in this tick. Returns whether one ended.
bool wt_chart_run_calls(wt_chart_run *run);
void wt_chart_stop_actions_of(wt_chart_run *run, uint32_t state);

// activities.c

// The run of the session in an activity's slot, if it has one.
bool wt_chart_child_run(wt_chart_run *run, uint32_t task, wt_chart_run *child);
// Gives the slot a new session.
bool wt_chart_open_child(wt_chart_run *run, uint32_t task, wt_chart_run *child);
void wt_chart_start_activities(wt_chart_run *run);
// Returns whether anything came of it.
bool wt_chart_run_activities(wt_chart_run *run);
void wt_chart_announce_end(wt_chart_run *run, uint32_t task, bool has_failed);
// Finalizes and forwards an external event.
void wt_chart_share_event(wt_chart_run *run, const wt_chart_event *event);
void wt_chart_cancel_activity(wt_chart_run *run, uint32_t task);
// Frees all that a session links to, and runs nothing.
void wt_chart_close_session(wt_chart_run *run);

// timers.c

// As a state is entered: starts its timers, and has its activities start once the chart settles.
void wt_chart_arm(wt_chart_run *run, uint32_t state);
void wt_chart_disarm(wt_chart_run *run, uint32_t state);

// learning.c

enum {
    WT_CHART_MOST_PICKS = 64
};

// The chances of one learned choice in one context.
typedef struct wt_chart_lesson {
    wt_ref next;
    uint32_t arrow;  // The first of the choice.
    wt_cell cells[]; // The context, and then a double for each branch.
} wt_chart_lesson;

// A learned choice that was made and has had no reward yet.
typedef struct wt_chart_pick {
    wt_ref next; // The one before.
    wt_ref lesson;
    uint64_t offered; // A bit for each branch that could be taken.
    uint64_t branch;
} wt_chart_pick;

// Only the session of a chart that learns has this.
typedef struct wt_chart_schooling {
    wt_ref lessons; // Of an invoked session. A brain's own are its keepsake.
    wt_ref picks;
} wt_chart_schooling;

static inline wt_chart_schooling *wt_chart_schooling_of(const wt_chart_run *run) {
    return (wt_chart_schooling *)(run->session->words + run->program->layout.schooling);
}

// For a keepsake: a run that has no session.
static inline wt_chart_run wt_chart_keeper_run(wt_activation *activation) {
    return (wt_chart_run){.activation = activation,
                          .turn = activation->turn,
                          .heap = activation->heap,
                          .program = activation->brain->program};
}

static inline double *wt_chart_chances_of(wt_chart_lesson *lesson) {
    return (double *)(lesson->cells + wt_size(lesson->cells));
}

// Picks one of the branches in `offered`, and returns its transition; or WITS_NONE.
uint32_t wt_chart_roll(wt_chart_run *run, const wt_chart_choice *choice, uint64_t offered);
void wt_chart_reward(wt_chart_run *run, double reward);
// Finds the lesson, or adds it with the chances that were written. 0 if the agent has faulted.
wt_ref wt_chart_lesson_for(wt_chart_run *run, const wt_chart_choice *choice, wt_term context);
void wt_chart_forget_lessons(wt_chart_run *run);

// save.c, load.c, mend.c and inspect.c

void wt_chart_save(const wt_activation *activation, wt_builder *out);
void wt_chart_load(wt_activation *activation, wt_term saved, wt_restore *restore);
void wt_chart_save_keepsake(wt_activation *activation, wt_builder *out);
void wt_chart_load_keepsake(wt_activation *activation, wt_term saved, wt_restore *restore);
void wt_chart_list_lessons(const wt_chart_run *run, wt_builder *out);
// Whether the session, or one within it, has a state that the open action belongs to.
bool wt_chart_wants_action(wt_chart_run *run, const wt_action *action);
void wt_chart_mend(wt_chart_run *run);
void wt_chart_describe(wt_activation *activation, wt_buffer *out);
void wt_chart_show_state(wt_activation *activation);
void wt_chart_inspect(wt_activation *activation, wt_builder *out);

#endif
