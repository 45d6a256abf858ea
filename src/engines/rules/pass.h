// One pass: sense, decide, act. All of it lies on the C stack and in the turn's scratch, so an
// agent keeps nothing between ticks but its open actions, unless a pass is paused.
#ifndef WT_RULES_PASS_H
#define WT_RULES_PASS_H

#include "engines/rules/program.h"

enum {
    RULES_FEW_CONCLUSIONS = 16,
    RULES_FEW_CELLS = 256,
    RULES_ARENA_CELLS = 8192,
    RULES_STACK_VALUES = 2048
};

// What the turn's scratch builders are used for.
enum {
    RULES_SCRATCH_LISP,
    RULES_SCRATCH_CALLS,
    RULES_SCRATCH_TERM
};

typedef struct rules_state {
    wt_ref paused;  // A term: see pause.c.
    wt_ref spilled; // A wt_fact_store, for the conclusions after the first few.
} rules_state;

// The command that leads its group.
typedef struct rules_order {
    const rules_command *command;
    double priority;
    uint32_t rank;
    uint32_t call; // Where its term starts in RULES_SCRATCH_CALLS.
} rules_order;

// Where a pattern looks for facts, in this order.
typedef enum rules_source {
    RULES_OWN,
    RULES_SHARED,
    RULES_RECENT,
    RULES_SPILLED
} rules_source;

typedef struct rules_place {
    uint32_t source;
    int64_t order;
} rules_place;

typedef enum rules_flow {
    RULES_EXHAUSTED,
    RULES_REFUTED, // What a `not` denies was found.
    RULES_STOPPED  // By a pause or a fault.
} rules_flow;

struct rules_pass {
    wt_activation *activation;
    wt_turn *turn;
    const rules_program *program;
    rules_order *orders; // By group.
    wt_facts own;
    wt_facts shared;

    uint32_t step;
    const rules_clause *clause; // NULL between steps.
    bool any_fired;
    bool step_fired;
    bool step_learned; // Whether it has concluded something new.
    bool may_pause;    // Not before this tick has got somewhere.
    bool resuming;     // It is on its way back down to `paused_goal`.
    uint32_t paused_goal;

    // Values that Lisp makes, which last until the join backs out of their goal.
    wt_cell *arena;
    wt_cell *arena_end;
    rules_value *stack;
    uint32_t calls_left;
    uint32_t depth;

    uint32_t recent_count;
    uint32_t recent_size;
    wt_term recent[RULES_FEW_CONCLUSIONS];
    wt_term variables[RULES_MOST_VARIABLES];
    wt_cell recent_cells[RULES_FEW_CELLS];
    rules_place places[RULES_MOST_GOALS]; // Of a paused join.
    // In a network, the steps that have passed activation on. Otherwise, the rules that are done.
    bool marks[RULES_MOST_STEPS];
};

static inline wt_facts rules_spilled(const wt_activation *activation) {
    const rules_state *state = wt_state(activation);
    return (wt_facts){activation->heap, wt_at_or_null(activation->heap, state->spilled)};
}

static inline bool rules_is_true(rules_value value) {
    return !value.term ||
           (*value.term != WT_CELL(WT_BOOLEAN, 0, 1) && *value.term != WT_CELL(WT_NIL, 0, 1) &&
            *value.term != WT_CELL(WT_EMPTY, 0, 1));
}

static inline rules_value rules_nil(void) {
    return (rules_value){wt_nil(), 0};
}

static inline rules_value rules_number(double number) {
    return (rules_value){NULL, number};
}

static inline rules_value rules_boolean(bool holds) {
    static const wt_cell cells[] = {WT_CELL(WT_BOOLEAN, 0, 1), WT_CELL(WT_BOOLEAN, 1, 1)};
    return (rules_value){&cells[holds], 0};
}

static inline uint32_t rules_value_size(rules_value value) {
    return value.term ? wt_size(value.term) : 1;
}

// Returns the cell after it.
static inline wt_cell *rules_write_value(wt_cell *to, rules_value value) {
    if (!value.term) {
        *to = wt_number_cell(value.number);
        return to + 1;
    }
    wt_copy_cells(to, value.term, wt_size(value.term));
    return wt_size(value.term) + to;
}

// pass.c
wits_outcome wt_rules_tick(wt_activation *activation);

// join.c
rules_flow wt_rules_solve(rules_pass *pass, const rules_goal *goal);

// conclude.c
// Writes a term with its bound variables filled in, and any other as one that matches anything.
// Returns the cell after it, or NULL if it would pass `end`.
wt_cell *wt_rules_write_term(const rules_pass *pass, const rules_term *term, wt_cell *to,
                             const wt_cell *end);
// The same in RULES_SCRATCH_TERM. NULL after a fault.
wt_term wt_rules_build_term(rules_pass *pass, const rules_term *term);
void wt_rules_conclude(rules_pass *pass);
// Has no store after a fault.
wt_facts wt_rules_make_spilled(wt_activation *activation);
void wt_rules_forget_spilled(wt_activation *activation);

// lisp.c
rules_value wt_rules_evaluate(rules_pass *pass, const rules_expression *expression);
// Both fault the agent when they fail, and give NULL or nil.
wt_cell *wt_rules_no_room(rules_pass *pass, uint32_t node);
rules_value wt_rules_refuse(rules_pass *pass, const rules_expression *call, const char *wanted,
                            rules_value given);

static inline wt_cell *rules_take_cells(rules_pass *pass, uint32_t node, size_t count) {
    if (WT_UNLIKELY(count > (size_t)(pass->arena_end - pass->arena))) {
        return wt_rules_no_room(pass, node);
    }
    pass->arena += count;
    return pass->arena - count;
}

// act.c
// Returns whether there was any order.
bool wt_rules_act(wt_activation *activation, const rules_order *orders);

// pause.c
void wt_rules_pause(rules_pass *pass);
void wt_rules_resume(rules_pass *pass);
void wt_rules_save(const wt_activation *activation, wt_builder *out);
void wt_rules_load(wt_activation *activation, wt_term saved, wt_restore *restore);
void wt_rules_end(wt_activation *activation);

#endif
