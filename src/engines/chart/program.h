// A compiled chart. States are numbered in the order written, so a state's descendants are the
// numbers that follow it, and a set of states is a run of bits.
#ifndef WT_CHART_PROGRAM_H
#define WT_CHART_PROGRAM_H

#include "agent/brain.h"
#include "engines/chart/model.h"
#include "engines/chart/sets.h"
#include "logic/term.h"

enum {
    WT_CHART_MOST_TRANSITIONS = 65000, // And as many activities: an event names one in 16 bits.
    WT_CHART_MOST_BRANCHES = 64,
    WT_CHART_DEEPEST_INVOKE = 16
};

typedef struct wt_chart_program wt_chart_program;

typedef enum wt_chart_form {
    WT_CHART_EXPRESSION,
    WT_CHART_STATEMENTS,
    WT_CHART_LOCATION,
    WT_CHART_ARGUMENTS, // Expressions parted by commas, which give a list.
    WT_CHART_JSON,      // If it turns out not to be JSON, `constant` stands in.
    WT_CHART_CONSTANT
} wt_chart_form;

typedef enum wt_chart_shortcut_kind {
    WT_CHART_NO_SHORTCUT,
    WT_CHART_NUMBER_ALONE,
    WT_CHART_SUM // Of the variable and the number.
} wt_chart_shortcut_kind;

// For code such as `6` or `ammo - 1`, while the variable holds a number.
typedef struct wt_chart_shortcut {
    double number;
    uint32_t variable;
    wt_chart_shortcut_kind kind;
} wt_chart_shortcut;

// One part of a condition such as `hp < 30 && In('armed')`. A variable must hold a number.
typedef struct wt_chart_clause {
    double number;
    uint32_t subject; // A variable, or a state if nothing is `accepted`.
    uint8_t accepted; // 1 for less, 2 for equal and 4 for greater.
    bool is_last;
} wt_chart_clause;

// A piece of ECMAScript.
typedef struct wt_chart_code {
    const uint32_t *steps;          // On the native path: see steps.h.
    const wt_chart_clause *clauses; // If it is nothing but those.
    wt_chart_shortcut shortcut;
    wt_term constant;
    const char *problem; // Why it can only raise an error, or NULL.
    wt_chart_text source;
    const wt_primitive *callee; // What takes WT_CHART_ARGUMENTS.
    struct wt_chart_code *next;
    wt_chart_form form;
    uint32_t node;
    uint32_t number;   // Its place among the program's.
    uint32_t variable; // What a native location names.
    bool is_volatile;  // It may give another answer though the chart has done nothing.
} wt_chart_code;

// Every site of a chart's brain is the first member of one of these.
typedef struct wt_chart_call {
    wt_site site;
    const wt_chart_program *program;
    const wt_chart_code *arguments; // Of wits:do and wits:call, if they have any.
    const char *name;               // As the chart writes it.
    uint32_t activity;              // Or WITS_NONE.
    bool has_brackets;              // For Duktape, which needs a function or else a getter.
} wt_chart_call;

typedef struct wt_chart_field {
    struct wt_chart_field *next;
    const char *name;
    const wt_chart_code *value;
} wt_chart_field;

// The data that an event or an invoked chart is given.
typedef struct wt_chart_cargo {
    const wt_chart_field *fields;
    const wt_chart_code *content;
} wt_chart_cargo;

// Whatever was left out is NULL.
typedef struct wt_chart_dispatch {
    const wt_chart_code *event;
    const wt_chart_code *target;
    const wt_chart_code *type;
    const wt_chart_code *delay;
    const wt_chart_code *id;
    const wt_chart_code *id_location;
    wt_chart_cargo cargo;
} wt_chart_dispatch;

// Executable content.
typedef struct wt_chart_order {
    struct wt_chart_order *next;
    wt_chart_action_kind kind;
    uint32_t node;
    const wt_chart_code *value;
    const wt_chart_code *location; // Or the item of a foreach.
    const wt_chart_code *index;
    wt_term text; // The event to raise, or the label to log.
    const struct wt_chart_order *body;
    const struct wt_chart_order *otherwise;
    const wt_chart_dispatch *dispatch;
    const wt_chart_call *call;
} wt_chart_order;

typedef struct wt_chart_routine {
    const struct wt_chart_routine *next;
    const wt_chart_order *orders;
} wt_chart_routine;

// Numbers from `first` up to but not including `end`.
typedef struct wt_chart_range {
    uint32_t first;
    uint32_t end;
} wt_chart_range;

typedef enum wt_chart_trigger {
    WT_CHART_ON_EVENT,
    WT_CHART_ON_CONDITION, // Or on nothing at all.
    WT_CHART_ON_COMPLETION,
    WT_CHART_ON_TIMER
} wt_chart_trigger;

typedef struct wt_chart_choice {
    uint32_t count;
    uint32_t arrows[WT_CHART_MOST_BRANCHES]; // The first stands for them all, and holds the mark.
    double chances[WT_CHART_MOST_BRANCHES];
    bool is_learned;
    bool shares_condition;
    double rate;
    const wt_chart_code *context;
} wt_chart_choice;

// A transition.
typedef struct wt_chart_arrow {
    const wt_chart_range *classes; // Of the events that it takes.
    uint32_t class_count;
    wt_chart_trigger trigger;
    const wt_chart_code *condition;
    const wt_chart_choice *choice;
    const wt_chart_order *orders;
    const uint32_t *targets;
    uint32_t target_count;
    uint32_t source;
    uint32_t domain; // The innermost state that it stays within; WITS_NONE if history decides.
    uint32_t mark;   // Or WITS_NONE.
    uint32_t node;
    uint32_t owner; // The state that the calls in its content last as long as.
    bool is_internal;
    bool is_foreseen; // The chart is small, and it has no target or always the same domain.
    // If so: the states within its domain, and those that it enters if they are always
    // the same and none has anything to do.
    uint64_t left;
    uint64_t entered;
    const wt_chart_code *delay;
    const wt_chart_transition *written;
} wt_chart_arrow;

// An activity.
typedef struct wt_chart_task {
    const wt_chart_call *call;       // An action,
    const wt_chart_program *program; // or a chart,
    const wt_chart_code *source;     // or the path of one to compile when it starts,
    const wt_chart_code *text;       // or its text.
    const wt_chart_code *type;
    const wt_chart_code *id; // NULL if one is to be made up.
    const wt_chart_code *id_location;
    const wt_chart_order *finalize;
    wt_chart_cargo cargo;
    const wt_chart_code *const *arguments; // Of an invoked action. NULL stands for a default.
    uint32_t argument_count;
    uint32_t state;
    uint32_t node;
    bool forwards;
} wt_chart_task;

// A <data>.
typedef struct wt_chart_binding {
    const char *name;
    const wt_chart_code *location;
    const wt_chart_code *value;
    uint32_t mark;
    uint32_t parameter; // Or WITS_NONE.
} wt_chart_binding;

typedef enum wt_chart_shape {
    WT_CHART_IS_ATOMIC,
    WT_CHART_IS_COMPOUND,
    WT_CHART_IS_PARALLEL,
    WT_CHART_IS_FINAL,
    WT_CHART_IS_HISTORY
} wt_chart_shape;

// A state.
typedef struct wt_chart_place {
    uint32_t parent; // WITS_NONE for the root, which is number 0.
    uint32_t end;    // The first state that is not within it.
    wt_chart_shape shape;
    uint32_t node;
    wt_chart_range arrows;
    wt_chart_range tasks;
    wt_chart_range bindings;
    const wt_chart_arrow *initial; // Or a history's default.
    const wt_chart_routine *on_entry;
    const wt_chart_routine *on_exit;
    uint32_t first_history; // Among its children, each of which names the next; or 0.
    uint32_t next_history;
    uint32_t memory; // Of a history: which word of a session holds its parent's first bits.
    uint64_t kept;   // And, in a small chart, the states that it can remember.
    bool is_deep;
    bool is_step;
    bool has_default_orders; // Its initial transition has content, or that of a history has.
    bool is_busy;      // It has activities, timers or marks to see to as it is entered and left.
    bool awaits_final; // It is not complete until its children reach their end.
    bool fails;
    const char *name;
    const char *key; // What saves know it by.
    wt_term done_event;
    wt_chart_cargo done_data;
    const wt_chart_state *written;
} wt_chart_place;

// The descriptors of all transitions are sorted so that those which extend one follow it. An
// event's class is the longest that it matches, from 1; or 0 if it matches only "*".
typedef struct wt_chart_class_entry {
    wt_term name; // An atom, or NULL in a free entry.
    uint32_t number;
} wt_chart_class_entry;

// Where the parts of a session lie among its words, after the set of active states.
typedef struct wt_chart_layout {
    uint32_t schooling;
    uint32_t slots;
    uint32_t marks;
    uint32_t variables;
    uint32_t size; // Of the whole session, in bytes.
} wt_chart_layout;

// For a chart of at most 64 states and transitions: sets of transitions, the foremost lowest.
typedef struct wt_chart_ranking {
    const uint64_t *by_class;
    uint64_t eventless;
    uint64_t certain;   // Those that need no test.
    uint64_t leaves;    // A set of states, kept here to be at hand.
    uint64_t above[64]; // For each state, its own and its ancestors'.
    uint8_t arrows[64];
} wt_chart_ranking;

struct wt_chart_program {
    const wt_chart_ranking *ranking; // Or NULL.
    uint64_t eventful_exits; // With that: the states that have anything to do as they are left,
    uint64_t busy_exits;     // and those for which it is more than to keep their history.
    const wt_chart_place *states;
    const wt_chart_arrow *arrows;
    uint32_t words;       // In a set of states.
    uint32_t most_leaves; // That can be active together.
    uint32_t class_mask;
    uint32_t longest_descriptor;
    const wt_chart_class_entry *classes;
    const uint64_t *handlers;  // For each class, the states that have a transition for it.
    const uint64_t *eventless; // The states that have a transition without an event.
    const uint64_t *polling;   // Of those, the ones that must be looked at in every tick.
    const uint64_t *leaves;
    const uint64_t *working; // The states that have activities.
    wt_chart_layout layout;
    bool has_eventless;
    bool has_history;
    bool reads_event;
    bool learns;
    bool sends;
    // Only the host fills its queue, and an event is nothing but its name. As a root it can then
    // take letters where they lie, and copies only those that a pause leaves unread.
    bool reads_in_place;
    bool can_skim; // It does that, is small, and has only transitions on events.
    bool binds_late;
    bool needs_duktape;
    bool is_made_at_run_time; // Its nodes all stand for the activity that made it.

    const wt_chart_task *tasks;
    const wt_chart_binding *bindings;
    const wt_chart_routine *scripts;
    const wt_cell *constants;
    const char *const *variables; // The data first.
    const wt_chart_call *const *calls;
    uint32_t state_count;
    uint32_t class_count;
    uint32_t arrow_count;
    uint32_t task_count;
    uint32_t binding_count;
    uint32_t variable_count;
    uint32_t declared_count; // The other variables do not exist until they are assigned.
    uint32_t call_count;
    uint32_t mark_count;
    uint64_t edition; // A hash of its file, by which a save can tell that it was edited.
    const wt_chart_model *model;
};

static inline bool wt_chart_is_within(const wt_chart_program *program, uint32_t state,
                                      uint32_t ancestor) {
    return state > ancestor && state < program->states[ancestor].end;
}

// The innermost state that a transition stays within, if its targets lie from `low` to `high`.
uint32_t wt_chart_domain(const wt_chart_program *program, const wt_chart_arrow *arrow, uint32_t low,
                         uint32_t high);

// Reads "2s", "250ms", "1.5min" or "1h".
bool wt_chart_parse_delay(const char *text, size_t length, wits_time *delay);

// The path in "file:a.scxml", "file:///a.scxml" or "a.scxml", seen from the file `caller`. Returns
// false for another scheme.
bool wt_chart_find_file(const char *caller, const char *reference, wt_buffer *path);

// Whether the `type` of an <invoke> means a chart.
bool wt_chart_is_chart_type(const char *type);

#endif
