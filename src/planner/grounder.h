// Grounding, in three stages. reach.c finds the facts and actions that joins cannot rule out.
// instantiate.c drafts each one's operators. prune.c drops what is idle, and numbers the rest.
#ifndef WT_GROUNDER_H
#define WT_GROUNDER_H

#include "planner/join.h"
#include "planner/task.h"

typedef enum wt_ground_draft_kind {
    WT_DRAFT_ACTION, // `owner` is its instance.
    WT_DRAFT_EFFECT, // `owner` is its action's draft, which comes earlier.
    WT_DRAFT_RULE    // `owner` is its stratum.
} wt_ground_draft_kind;

// Its literals are of rows, not yet of atoms.
typedef struct wt_ground_draft {
    wt_operator op;
    wt_ground_draft_kind kind;
    uint32_t owner;
} wt_ground_draft;

// One way in which something can come to be reached.
typedef struct wt_trigger {
    wt_join *join;
    uint32_t schema;                // Each binding is an instance of this; or, if WITS_NONE,
    const wt_schema_effect *effect; // adds these facts; or, if NULL,
    uint32_t derived;               // makes a fact of this predicate.
    struct wt_trigger *next;
} wt_trigger;

typedef struct wt_pruning wt_pruning;

struct wits_grounder {
    wits_task_def def;
    const wits_domain *domain;
    wits_task *task;
    wt_known_facts known;
    wits_status status;
    uint32_t stage;
    uint32_t cursor; // How far the stage has come.
    uint64_t pause_at;
    uint64_t ask_at; // When next to ask whether to proceed.

    wt_trigger **triggers; // For each relation; then those that wait for none.
    uint32_t relation_count;
    uint32_t settled_count; // Rows of relations that do not grow. They come first.
    bool begun;             // The triggers that wait for nothing have had their turn.
    wt_trigger *running;

    wt_join **quantifiers; // Planned when first needed.
    uint32_t stratum;      // For the rules being drafted.
    uint32_t choice_count; // Of the atoms that stand for an `or`.
    WT_ARRAY(wt_ground_draft) drafts;
    wt_numbers literals;
    wt_numbers pending; // A stack of literals. In the end it holds the goal.
    wt_numbers ends;    // A stack of places in `pending`, where alternatives end.
    wt_numbers effects;
    wt_pruning *pruning;

    WT_ARRAY(wt_join_literal) body;
    uint8_t roles[WT_MOST_VARIABLES];
    uint32_t binding[WT_MOST_VARIABLES];
};

// Notes that memory ran out unless `ok`, and returns it.
static inline bool wt_grounder_got(wits_grounder *grounder, bool ok) {
    grounder->known.failed |= !ok;
    return ok;
}

// Whether nothing has failed, and the host wants it to go on.
bool wt_grounder_proceeds(wits_grounder *grounder);

// Like wt_join_next, but it pauses only at `pause_at`, or for good once it may not proceed.
wt_join_result wt_grounder_join(wits_grounder *grounder, wt_join *join, uint64_t pause_at);

// Finds or adds a fact's row, or gives WITS_NONE.
uint32_t wt_grounder_add_fact(wits_grounder *grounder, const wt_formula *fact);

// Adds a literal to `body` if a join can use it.
void wt_grounder_consider(wits_grounder *grounder, const wt_formula *formula, bool negated);

// Each does a little of its stage, and gives true once that is complete.
bool wt_reach_prepare(wits_grounder *grounder);
bool wt_reach(wits_grounder *grounder);
bool wt_instantiate_actions(wits_grounder *grounder);
bool wt_instantiate_rules(wits_grounder *grounder);
bool wt_instantiate_goal(wits_grounder *grounder);
bool wt_prune_tidy(wits_grounder *grounder);
bool wt_prune_unreachable(wits_grounder *grounder);
bool wt_prune_irrelevant(wits_grounder *grounder);
bool wt_prune_number(wits_grounder *grounder);

#endif
