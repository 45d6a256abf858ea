// The facts that grounding knows of, and joins that find the bindings under which they fit.
#ifndef WT_JOIN_H
#define WT_JOIN_H

#include "planner/model.h"

typedef enum wt_relation_kind {
    WT_RELATION_STATIC,  // Its facts hold for ever, and no others do.
    WT_RELATION_FADING,  // Its facts are known from the start, but can be deleted.
    WT_RELATION_GROWING, // Its facts are found by reachability.
    WT_RELATION_ASSUMED  // Any fact could hold, so it tells a join nothing.
} wt_relation_kind;

// The predicates, and after them the schemas: an action that can be taken is a fact too.
typedef struct wt_relation {
    wt_relation_kind kind;
    uint32_t arity;
    uint32_t start_count; // Of facts.
    struct wt_fact_index *indexes;
} wt_relation;

typedef struct wt_index_entry {
    uint32_t row;
    uint32_t next;
} wt_index_entry;

typedef struct wt_known_facts {
    const wits_problem *problem;
    const wits_allocator *allocator;
    wt_region region;
    wt_relation *relations;
    wt_tuples *rows;
    uint32_t visible; // Joins see only the rows before this.
    uint32_t index_count;
    wt_tuples keys;   // An index's number, with the objects that it goes by.
    wt_numbers heads; // The newest entry for each key.
    WT_ARRAY(wt_index_entry) entries;
    uint64_t work;
    bool failed;
} wt_known_facts;

void wt_known_free(wt_known_facts *known);

// Lets joins see the next row.
void wt_known_reveal(wt_known_facts *known);

typedef struct wt_join_literal {
    const wt_formula *formula; // A fact or an equality.
    bool negated;              // In place of the formula's own.
} wt_join_literal;

typedef enum wt_variable_role {
    WT_VARIABLE_BOUND,  // Before the join runs.
    WT_VARIABLE_WANTED, // The join binds it.
    WT_VARIABLE_SPARE   // The join binds it only if a fact does.
} wt_variable_role;

typedef struct wt_join wt_join;

// Whether a literal can rule bindings out.
bool wt_join_can_use(const wt_known_facts *known, wt_join_literal literal);

// Orders the literals, each of which it can use. If `given` is not WITS_NONE, that literal is
// matched with one row only. It spoils `literals` and `roles`, and gives NULL if memory runs out.
wt_join *wt_join_plan(wt_known_facts *known, const wt_variables *variables, uint8_t *roles,
                      wt_join_literal *literals, uint32_t count, uint32_t given);

void wt_join_begin(wt_join *join, uint32_t given_row);

typedef enum wt_join_result {
    WT_JOIN_FOUND,
    WT_JOIN_DONE,
    WT_JOIN_PAUSED
} wt_join_result;

// Finds the next binding, or pauses once the work has reached `pause_at`.
wt_join_result wt_join_next(wt_known_facts *known, wt_join *join, uint32_t *binding,
                            uint64_t pause_at);

#endif
