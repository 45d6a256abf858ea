// Plans and rules as instructions. A compiled clause holds no pointer, so the same form lies in a
// brain or, if a program added it while running, in that agent's heap.
#ifndef WT_BDI_CODE_H
#define WT_BDI_CODE_H

#include "engines/bdi/syntax.h"
#include "logic/facts.h"

// What a clause answers to. The first seven are the kinds of trigger.
typedef enum bdi_event {
    BDI_ADDED,
    BDI_REMOVED,
    BDI_ACHIEVE,
    BDI_ACHIEVE_FAILED,
    BDI_TEST,
    BDI_TEST_FAILED,
    BDI_GOAL_STATE,
    BDI_QUERY,  // A rule.
    BDI_INLINE, // A body or a formula that a variable held.
    BDI_EVENT_COUNT
} bdi_event;

// A failing instruction goes back to the newest choice or, if there is none, fails its step.
typedef enum bdi_op {
    // In formulas. The operand is a term.
    BDI_OP_LITERAL, // Matches beliefs and rules. Target: its recipe or else bdi_predicate.
    BDI_OP_FORMULA, // The same for whatever formula a variable holds.
    BDI_OP_UNIFY,
    BDI_OP_COMPARE, // Detail: a bdi_comparison.
    BDI_OP_BUILTIN, // Detail: which.
    BDI_OP_HOST,    // A dotted name that is the host's to define.
    BDI_OP_FAIL,
    BDI_OP_JUMP,
    BDI_OP_EITHER,  // Leaves a choice that goes on at the target.
    BDI_OP_BEGIN,   // The same, as a barrier for COMMIT.
    BDI_OP_COMMIT,  // Drops the choices back to the newest barrier, and that too.
    BDI_OP_COLLECT, // A barrier that gathers solutions. Detail: a bdi_gathering.
    BDI_OP_GATHER,  // Adds its operand to the newest COLLECT, and fails.
    BDI_OP_RESULT,  // Unifies its operand with what was gathered.
    BDI_OP_PROCEED, // Ends a rule.
    BDI_OP_APPLY,   // Ends a plan's context.
    BDI_OP_VERDICT, // Ends a goal condition. Detail: whether it holds.

    // In bodies.
    BDI_OP_STEP,   // Starts a step. Operand: the list of steps from here. Detail: its bdi_error.
    BDI_OP_GOAL,   // Detail: BDI_ACHIEVE or BDI_TEST.
    BDI_OP_SPAWN,  // !!
    BDI_OP_ADD,    // Detail: bdi_change bits.
    BDI_OP_REMOVE, // The same.
    BDI_OP_ACT,
    BDI_OP_DO,         // Runs the step or body that a variable holds.
    BDI_OP_WAIT,       // Goes on at the target, unless it must try the formula that follows.
    BDI_OP_WAIT_CHECK, // After that formula. Detail: whether it holds. Target: the WAIT.
    BDI_OP_LOOP,       // Opens a loop, over the list in its operand if it has one.
    BDI_OP_NEXT,       // Unifies its operand with the list's next item, or goes to the target.
    BDI_OP_REPEAT,     // Undoes the round's bindings, and jumps.
    BDI_OP_LEAVE,      // Closes a loop.
    BDI_OP_FORK,       // Detail: whether one branch is enough. Target: past them all.
    BDI_OP_BRANCH,     // Target: the next branch.
    BDI_OP_JOIN,
    BDI_OP_END
} bdi_op;

typedef enum bdi_comparison {
    BDI_LESS,
    BDI_AT_MOST,
    BDI_GREATER,
    BDI_AT_LEAST,
    BDI_SAME,
    BDI_DIFFERENT
} bdi_comparison;

typedef enum bdi_gathering {
    BDI_GATHER_COUNT,
    BDI_GATHER_LIST,
    BDI_GATHER_SET
} bdi_gathering;

typedef enum bdi_change {
    BDI_AT_BACK = 1,
    BDI_NEW_FOCUS = 2, // Its event gets an intention of its own.
    BDI_REPLACING = 4
} bdi_change;

// The error(...) of a failure event.
typedef enum bdi_error {
    BDI_IA_FAILED,
    BDI_ACTION_FAILED,
    BDI_CONSTRAINT_FAILED,
    BDI_TEST_GOAL_FAILED,
    BDI_NO_RELEVANT,
    BDI_NO_APPLICABLE,
    BDI_WAIT_TIMEOUT,
    BDI_RECEIVER_NOT_FOUND,
    BDI_DEADLINE_REACHED,
    BDI_BODY_VAR_WITHOUT_VALUE,
    BDI_WRONG_ARGUMENTS,
    BDI_FAIL_GOAL,
    BDI_ERROR_COUNT
} bdi_error;

typedef struct bdi_instruction {
    uint8_t op;
    bool computes; // Whether its operand holds arithmetic or a function.
    uint16_t detail;
    uint32_t operand; // An offset in the clause's cells, or WITS_NONE.
    uint32_t target;  // An index in its code; or the offset of a recipe or a sum, or 0.
    uint32_t node;    // In the brain's graph, or WITS_NONE.
} bdi_instruction;

// Its code is followed by its cells, which start with the term that it was compiled from.
// A plan's code is its context, its body, and then any goal condition.
typedef struct bdi_clause {
    int64_t order;          // Its place among the clauses that answer to one event.
    wt_cell first_argument; // Of its head.
    uint32_t key;           // Of its event and predicate; 0 if its head is a variable.
    uint32_t size;          // In bytes.
    uint32_t id;
    uint32_t parent; // The plan that it is a sub-plan of, or WITS_NONE.
    uint32_t node;
    uint32_t variable_count;
    uint32_t head;      // Offsets in its cells.
    uint32_t label;     // With its annotations; WITS_NONE for a rule.
    uint32_t condition; // An index in its code, or 0.
    uint32_t code_count;
    uint8_t event;
    bool atomic;
    bool has_subplans;
    bool hidden;  // It is the engine's own.
    bool removed; // These three are for a clause in a heap, which stays until no frame uses it.
    uint32_t users;
    wt_ref next;
    bdi_instruction code[];
} bdi_clause;

// An id is this plus an index for a clause of the brain's, and otherwise a wt_ref.
#define BDI_FIRST_FIXED_ID 0xF8000000U

static inline wt_term bdi_cells(const bdi_clause *clause) {
    return (wt_term)(clause->code + clause->code_count);
}

static inline wt_term bdi_head(const bdi_clause *clause) {
    return bdi_cells(clause) + clause->head;
}

// The step that a STEP instruction starts.
static inline wt_term bdi_step_at(const bdi_clause *clause, uint32_t pc) {
    wt_term steps = bdi_cells(clause) + clause->code[pc].operand;
    return wt_is(steps, WT_CONS) ? wt_first(steps) : steps;
}

// A literal's first argument, or its first cell if it has more. With none, it matches any.
static inline wt_cell bdi_first_argument(wt_term literal) {
    return wt_is(literal, WT_COMPOUND) ? literal[1 + (literal[1] & WT_LARGEST_FIELD)]
                                       : WT_CELL(WT_VARIABLE, WT_ANY_VARIABLE, 1);
}

// Whether two first arguments are constants, and not the same one.
static inline bool bdi_differ(wt_cell a, wt_cell b) {
    return a != b && WT_MAX(a, b) < WT_CELL(WT_VARIABLE, 0, 0);
}

// The key that the beliefs have for the name and arity of a bare literal.
static inline uint32_t bdi_predicate(wt_term bare) {
    return wt_facts_run_key(wt_name(bare), wt_arity(bare));
}

// It leaves the low bits alone, which keep a key from being 0.
static inline uint32_t bdi_key_for(bdi_event event, uint32_t predicate) {
    return predicate + event * ((uint32_t)WT_GOLDEN << WT_LINK_BITS);
}

// The key of the clauses that could match a literal, whatever its annotations and namespace. It is
// 0 if a variable hides the predicate.
static inline uint32_t bdi_key(bdi_event event, wt_term literal) {
    literal = WT_LIKELY(wt_is(literal, WT_COMPOUND)) ? literal : wt_bare(literal);
    bool is_named = wt_is(literal, WT_COMPOUND) || wt_is(literal, WT_ATOM);
    return is_named ? bdi_key_for(event, bdi_predicate(literal)) : 0;
}

// "+!" and so on.
const char *wt_bdi_event_text(bdi_event event);

// Splits a $trigger, or a body such as {+b} that reads as one. Returns its literal, or NULL.
wt_term wt_bdi_split_trigger(wt_term term, bdi_event *event);

typedef struct bdi_program bdi_program;

// What only a load has: where each term was written, and a graph to put it in.
typedef struct bdi_places {
    const wits_span *spans;
    // Adds a node for a step, a test or an action within the clause.
    uint32_t (*add_node)(void *context, uint32_t parent, const char *kind, wt_term term,
                         wits_span span);
    void *context;
    uint32_t node; // The clause's.
} bdi_places;

// What {register_function("name", Arity, "predicate")} defines.
typedef struct bdi_rule_function {
    const char *name;
    const char *predicate;
    uint32_t arity;
} bdi_rule_function;

typedef struct bdi_rule_functions {
    const bdi_rule_function *items;
    uint32_t count;
} bdi_rule_functions;

typedef struct bdi_source {
    wt_term term;  // A $plan or a $rule; for BDI_INLINE, a $body or any formula.
    wt_term label; // For a plan.
    bool is_inline;
    const bdi_places *places;            // Or NULL.
    const bdi_rule_functions *functions; // Or NULL.
} bdi_source;

// Compiles a clause whose variables are numbered from 0, leaving it in `out`. `cells` is scratch.
// The term may have any shape: it gives false, and the offending part, if it is not code. Sub-plans
// are left to the caller. The status of `out` says whether memory ran out.
bool wt_bdi_compile(const bdi_source *source, wt_builder *out, wt_builder *cells,
                    wt_term *offender);

#endif
