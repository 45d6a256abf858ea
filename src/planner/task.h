// A ground task, and how its states change.
#ifndef WT_TASK_H
#define WT_TASK_H

#include "planner/lists.h"
#include "planner/model.h"

// Conditions and then effects, as a run of the task's literals. Deletes come before adds.
typedef struct wt_operator {
    uint32_t first;
    uint32_t condition_count;
    uint32_t effect_count;
} wt_operator;

#define WT_FORBIDDEN UINT32_MAX

// The last is for the `or`s of actions and of the goal.
#define WT_RULE_STRATA (WT_MOST_STRATA + 1)

struct wits_costs {
    const wits_task *task;
    uint32_t *units; // For each action: its cost times `scale`, or WT_FORBIDDEN.
    double *exact;
    uint32_t *cheapest; // For each literal of a small task: the units of its cheapest achiever.
    double scale;
};

// The task without deletes. Its facts are the atoms, then the negations that matter, then one that
// always holds. The negation of a derived atom is taken to hold, which keeps estimates admissible.
typedef struct wt_relaxed {
    uint32_t fact_count;
    uint32_t operator_count; // The task's own, in the same order.
    uint32_t *negation;      // For each atom: a fact, or WITS_NONE.
    uint32_t *negated_atoms;
    uint32_t negated_count;
    uint32_t *action; // For each operator: its action, or WITS_NONE for a rule.
    wt_lists conditions;
    wt_lists effects;
    wt_lists triggers; // For each fact: the operators that need it.
    wt_lists achievers;
} wt_relaxed;

struct wits_task {
    const wits_problem *problem;
    const wits_allocator *allocator;
    wt_region region;
    bool reusable;

    wt_tuples rows; // Every fact that grounding met. Only some became atoms.
    uint32_t *atom_of_row;
    uint32_t *row_of_atom;
    bool *can_hold; // For each literal of a row. In a reusable task, from some start.
    wt_tuples instances;
    uint32_t *action_of_instance;
    uint32_t *instance_of_action;

    uint32_t atom_count;
    uint32_t basic_count; // Derived atoms come after these.
    uint32_t words;
    uint32_t action_count;

    // An action has one operator, and then one for each conditional effect. Rules come last.
    wt_operator *operators;
    uint32_t *first_operator;
    uint32_t first_rule[WT_RULE_STRATA + 1];
    wits_literal *literals;

    uint64_t *start;
    wits_literal *goal;
    uint32_t goal_count;
    bool impossible; // The problem's own goal can never hold.

    wt_lists watchers; // For each atom, the actions filed under it; then those that need none.
    wt_lists recursive_rules; // For each atom, the rules of its own stratum that need it.
    uint64_t *masks;          // For a small task: see wt_quick_prepare.
    wt_relaxed relaxed;
    wits_costs *costs;
};

static inline uint32_t wt_operator_count(const wits_task *task) {
    return task->first_rule[WT_RULE_STRATA];
}

WT_INLINE wt_range wt_conditions(const wits_literal *literals, const wt_operator *op) {
    return (wt_range){literals + op->first, literals + op->first + op->condition_count};
}

WT_INLINE wt_range wt_effects(const wits_literal *literals, const wt_operator *op) {
    const wits_literal *first = literals + op->first + op->condition_count;
    return (wt_range){first, first + op->effect_count};
}

WT_INLINE wt_range wt_preconditions(const wits_task *task, uint32_t action) {
    return wt_conditions(task->literals, &task->operators[task->first_operator[action]]);
}

WT_INLINE bool wt_literal_holds(const uint64_t *state, wits_literal literal) {
    return (state[literal / 128] >> (literal / 2 % 64) ^ literal) & 1;
}

// The first literal that does not hold, or WITS_NONE.
WT_INLINE wits_literal wt_first_missing(const uint64_t *state, wt_range literals) {
    WT_EACH(literal, literals) {
        if (!wt_literal_holds(state, *literal.at)) {
            return *literal.at;
        }
    }
    return WITS_NONE;
}

WT_INLINE bool wt_all_hold(const uint64_t *state, wt_range literals) {
    return wt_first_missing(state, literals) == WITS_NONE;
}

// Runs a statement with `atom` as each set bit in turn. It cannot be left by `break`.
#define WT_EACH_BIT(atom, state, words)                                                            \
    for (uint32_t word_ = 0, atom; word_ < (words); word_++)                                       \
        for (uint64_t bits_ = (state)[word_];                                                      \
             bits_ && ((atom) = word_ * 64 + wt_lowest_bit(bits_), true); bits_ &= bits_ - 1)

// state.c. Where they take a `stack`, it has room for all the derived atoms.

// Files the actions and rules. It leaves the task's region failed if memory runs out.
void wt_task_index(wits_task *task);

void wt_derive(const wits_task *task, uint64_t *state, uint32_t *stack);
void wt_apply(const wits_task *task, const uint64_t *state, uint32_t action, uint64_t *next,
              uint32_t *stack);

// Lists the actions that can be taken, and gives their number.
uint32_t wt_applicable(const wits_task *task, const wits_costs *costs, const uint64_t *state,
                       uint32_t *actions);

// relax.c. Likewise for memory.
void wt_task_relax(wits_task *task);

// WITS_NONE if the literal is taken to hold always.
static inline uint32_t wt_relaxed_fact(const wits_task *task, wits_literal literal) {
    uint32_t atom = wits_literal_atom(literal);
    return wits_literal_negated(literal) ? task->relaxed.negation[atom] : atom;
}

static inline wits_literal wt_relaxed_literal(const wits_task *task, uint32_t fact) {
    return fact < task->atom_count ? fact * 2
                                   : task->relaxed.negated_atoms[fact - task->atom_count] * 2 + 1;
}

// costs.c: what the domain says. Gives false if a function has no value for these objects.
bool wt_schema_cost(const wits_problem *problem, const wt_schema *schema, const uint32_t *objects,
                    double *cost);

// quick.c

static inline bool wt_task_is_small(const wits_task *task) {
    return task->atom_count <= WITS_QUICK_MAX_ATOMS;
}

// Turns a small STRIPS task's actions into masks. It leaves the region failed if memory runs out.
void wt_quick_prepare(wits_task *task);

// request.c

// A request with nothing left to its defaults. It borrows what the request did.
typedef struct wt_plan_request {
    const uint64_t *start;
    wt_range goal;
    bool impossible;
    const wits_costs *costs;
} wt_plan_request;

// `request` may be NULL. Gives false if it does not suit the task.
bool wt_plan_request_read(const wits_task *task, const wits_plan_request *request,
                          wt_plan_request *read);

// Copies the start, and works out its derived atoms.
void wt_plan_request_start(const wits_task *task, const wt_plan_request *request, uint64_t *state,
                           uint32_t *stack);

#endif
