// An AgentSpeak agent's state, as it lies in the agent's heap. Its beliefs are the agent's facts.
#ifndef WT_BDI_STATE_H
#define WT_BDI_STATE_H

#include "engines/bdi/code.h"
#include "logic/facts.h"

// A block of the heap that grows.
typedef struct bdi_block {
    wt_ref ref;
    uint32_t count;
    uint32_t capacity;
} bdi_block;

typedef enum bdi_frame_kind {
    BDI_FRAME_PENDING, // An event for which no plan has been chosen yet. It is always on top.
    BDI_FRAME_PLAN,
    BDI_FRAME_LOOP,   // A `for` or a `while` of the frame below. It has only `mark` and `goal`.
    BDI_FRAME_BRANCH, // The first frame of one branch of a fork.
    BDI_FRAME_SCOPE   // Under a sub-plan's own intention, the variables of the plan round it.
} bdi_frame_kind;

// Its part of the intention's bindings is its event and then its plan's variables. An unbound
// variable in the event is the caller's own, which is how results get back.
typedef struct bdi_frame {
    uint8_t kind;
    uint8_t event;
    bool atomic;
    bool failed;         // It is waiting under a failure handler, and will not run again.
    bool has_dependents; // Other intentions end when it does.
    bool watched;        // Its plan has a goal condition.
    bool checked;        // That has been looked at since the beliefs last changed.
    bool unused;
    uint32_t clause;
    uint32_t pc;
    uint32_t step; // The STEP that it is at, or WITS_NONE.
    uint32_t base;
    uint32_t goal;         // Where its event's literal lies in the bindings, or a loop's list.
    uint32_t caller;       // The frame to go back to, or WITS_NONE.
    uint32_t handles;      // For a failure handler, the frame that failed; else WITS_NONE.
    wt_bindings_mark mark; // The bindings before it.
} bdi_frame;

typedef enum bdi_status {
    BDI_READY,
    BDI_HAS_EVENT,
    BDI_AWAITS_TIME,
    BDI_AWAITS_EVENT,
    BDI_AWAITS_FORMULA,
    BDI_AWAITS_REPLY,
    BDI_AWAITS_ACTION,
    BDI_AWAITS_BRANCHES,
    BDI_AWAITS_CONDITION,
    BDI_SCHEDULED, // An event that `.at` will raise.
    BDI_DEADLINE   // No intention, but the timer that will fail its partner's goal.
} bdi_status;

// Why an intention runs the instruction that it was parked at again.
typedef enum bdi_wakeup {
    BDI_FIRST_RUN,
    BDI_SUCCEEDED,
    BDI_FAILED,
    BDI_TIMED_OUT,
    BDI_LOOK_AGAIN
} bdi_wakeup;

// Every intention is in one of these, as its status says.
typedef enum bdi_queue {
    BDI_EVENTS,
    BDI_RUNNABLE,
    BDI_TIMED, // Soonest first.
    BDI_PARKED,
    BDI_QUEUE_COUNT
} bdi_queue;

// An event from outside is an intention too, whose only frame is pending.
typedef struct bdi_intention {
    wt_ref self;
    wt_ref earlier;
    wt_ref later;
    uint32_t id;
    uint8_t queue;
    uint8_t status;
    uint8_t wakeup;
    bool suspended;
    bool initial;   // It is one of the goals that the brain started with.
    bool sensing;   // The formula that it awaits asks the host's senses.
    bool needs_all; // It awaits every branch, or a list of replies.
    bool unused;
    uint32_t atomic;  // How many of its frames are.
    uint32_t family;  // The atomic intention that it is a branch of, or 0.
    uint32_t partner; // The intention that it depends on, or 0,
    uint32_t anchor;  // and that one's frame.
    uint32_t ticket;  // The id of the question that it asked.
    uint32_t owed;    // Replies or branches still to come; 1 if its action ends with the tick.
    uint32_t held;    // In its bindings, the trigger that it awaits or the replies so far.
    uint32_t frame;   // The one that runs: the topmost that is no loop.
    wits_time due;    // WITS_NEVER if it has no timer.
    wits_time since;
    bdi_block frames;
    bdi_block cells; // Its bindings. While it is in focus, the machine has their top and trail.
    uint32_t trail;
    uint32_t written;   // The mark of its goal if the file starts with that, or 0.
    wt_ref timer_entry; // While it sleeps and sleepers have an index, its entries there, or 0.
    wt_ref waiter_entry;
} bdi_intention;

// A place among the clauses for an event.
typedef struct bdi_clause_cursor {
    int64_t added;  // The order of the last one passed among those that the agent added.
    uint32_t fixed; // How many of the brain's have been passed.
    uint32_t scope; // The frame whose sub-plans are being tried, or WITS_NONE.
} bdi_clause_cursor;

#define BDI_CLAUSE_CURSOR_START ((bdi_clause_cursor){INT64_MIN, 0, WITS_NONE})

typedef enum bdi_choice_kind {
    BDI_CHOICE_RETURN, // No choice, but where to go on when a rule succeeds.
    BDI_CHOICE_EITHER,
    BDI_CHOICE_BARRIER,
    BDI_CHOICE_COLLECT,
    BDI_CHOICE_LITERAL,
    BDI_CHOICE_BUILTIN,
    BDI_CHOICE_OFFER,
    BDI_CHOICE_PLAN,
    BDI_CHOICE_RELEASE // Frees the inline formula that `goal` is the id of.
} bdi_choice_kind;

// Where the machine is.
typedef struct bdi_registers {
    uint32_t clause;
    uint32_t pc;
    uint32_t base;
    uint32_t caller; // The RETURN among the choices, or WITS_NONE.
} bdi_registers;

typedef struct bdi_choice {
    uint8_t kind;
    bool shared;   // A literal has gone on to the crowd's facts.
    bool relevant; // Some plan's trigger has matched.
    bool unused;
    // In the bindings: a literal that is not simply the instruction's operand, or what is offered
    // to. For a collection, where its solutions start.
    uint32_t goal;
    // The next way to pair annotations, builtin's attempt or offered item; or a count of solutions.
    uint32_t attempt;
    // The variables that the solutions have brought, or the `stamp` of a bdi_way. A save drops the
    // latter.
    uint32_t fresh;
    bdi_registers at;
    wt_bindings_mark mark;
    wt_fact_cursor facts;
    bdi_clause_cursor clauses;
} bdi_choice;

// The parts of a reasoning cycle.
typedef enum bdi_phase {
    BDI_PHASE_LISTEN,
    BDI_PHASE_SELECT,
    BDI_PHASE_CONDITIONS,
    BDI_PHASE_STEP
} bdi_phase;

typedef enum bdi_rest {
    BDI_AWAKE,
    BDI_DOZING, // +jag_sleeping has been raised.
    BDI_ASLEEP
} bdi_rest;

typedef struct bdi_list {
    wt_ref first;
    wt_ref last;
} bdi_list;

typedef struct bdi_state {
    bdi_list queues[BDI_QUEUE_COUNT];
    bdi_list news; // Letters: the host's events, and changes of facts.
    bdi_list mail;
    uint32_t last_id; // Of an intention or a question.
    uint32_t atomic;  // The intention that holds the agent, or 0.

    // The work that the budget ran out in. Nothing else of the agent's runs until it is done.
    wt_ref job; // Its intention, or 0.
    uint32_t job_frame;
    bdi_registers at;
    bdi_block choices;
    bdi_block solutions; // Cells.
    uint8_t phase;
    bool stepped; // The job has begun its step.
    bool failing; // It must go back to a choice first.
    bool sensed;  // It has asked the host's senses.

    bool started;
    uint8_t rest;
    bool recheck; // Beliefs have changed since the waiting formulas were tried.
    bool has_garbage;
    bool goal_failed; // One of the initial ones.
    bool had_goals;
    bool keeps_frames; // The option tro(false).
    bool new_focus;    // The option intBels(newFocus).
    uint32_t goals_left;
    uint32_t event_waiters;
    uint32_t formula_waiters;
    uint32_t asking;   // Intentions that await a reply.
    uint32_t free_ids; // How many after `last_id` are known to be unused.
    uint32_t watched;  // Frames with goal conditions.
    uint32_t scopes;   // Frames with sub-plans.

    wt_ref added;         // Clauses that the agent added, in order.
    wt_ref transient;     // Clauses that are inline, or removed but still in use.
    wt_ref removed;       // A bit for each of the brain's clauses, or 0.
    uint32_t labels;      // Plans that have been given a name.
    int64_t first_belief; // The order before the initial beliefs, which rules count from.
    wt_ref library;       // What the standard library keeps, or 0.
    uint32_t acting;      // Intentions that await an action.
    uint32_t
        last_receiver; // Of mail, by its index. It is only a guess at the next, and is not saved.
    wt_ref shortcuts;  // Indexes for lists that have grown long, or 0. They are not saved.
} bdi_state;

#endif
