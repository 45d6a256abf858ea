// A compiled brain: steps in the order of a pass, each with rules that are ordered joins.
#ifndef WT_RULES_PROGRAM_H
#define WT_RULES_PROGRAM_H

#include "agent/engine.h"
#include "diagram/diagram.h"

enum {
    RULES_MOST_STEPS = 4096,
    RULES_MOST_GROUPS = 256,
    RULES_MOST_VARIABLES = 64, // In one rule.
    RULES_MOST_GOALS = 64,     // In one join.
    RULES_LARGEST_FRAME = 256  // Values that one function holds at a time.
};

typedef struct rules_pass rules_pass;
typedef struct rules_expression rules_expression;

// What Lisp computes with. It is a number if `term` is NULL.
typedef struct rules_value {
    wt_term term;
    double number;
} rules_value;

typedef rules_value rules_builtin_fn(rules_pass *pass, const rules_expression *call,
                                     const rules_value *args);

typedef struct rules_builtin {
    const char *name;
    rules_builtin_fn *apply;
    uint32_t least;
    uint32_t most;
    bool takes_numbers;
    int variant; // For those that share `apply`.
} rules_builtin;

typedef struct rules_function {
    const char *name;
    const rules_expression *body;
    uint32_t arity;
    uint32_t height; // How deep its body is nested.
    uint32_t node;
    struct rules_function *next;
} rules_function;

typedef enum rules_expression_kind {
    RULES_LITERAL,
    RULES_LOCAL,
    RULES_VARIABLE,
    RULES_PARAMETER,
    RULES_COND, // Pairs of a test and a value, and then the value if no test holds.
    RULES_AND,
    RULES_OR,
    // The rest first put the values of `args` in the frame, from `slot` on.
    RULES_LET, // Its body follows them.
    RULES_CALL,
    RULES_BUILTIN,
    RULES_HOST
} rules_expression_kind;

struct rules_expression {
    rules_expression_kind kind;
    uint32_t slot;
    uint32_t count;
    uint32_t node; // Of the condition or the function that it is in.
    const rules_expression *args;
    union {
        rules_value literal;
        const rules_function *function;
        const rules_builtin *builtin;
        const wt_site *site;
    } as;
};

// The order of a join is fixed, so each mention of a variable is known to set it or to read it.
typedef enum rules_term_kind {
    RULES_BIND,
    RULES_BOUND,
    RULES_CONSTANT,
    RULES_COMPOUND,
    RULES_ANY
} rules_term_kind;

typedef struct rules_term {
    rules_term_kind kind;
    uint32_t slot;
    uint32_t arity;
    uint32_t name_size; // Of a compound, in cells.
    bool repeats;  // As the second ?x of (same ?x ?x), which has no value until a fact is tried.
    wt_term cells; // A constant, or the name of a compound.
    const struct rules_term *args;
} rules_term;

typedef struct rules_reader {
    uint32_t step;
    struct rules_reader *next;
} rules_reader;

typedef struct rules_predicate {
    wt_term name;
    uint32_t arity;
    uint32_t key;          // For the fact store.
    uint32_t read_at;      // The node of its first pattern, or WITS_NONE.
    uint32_t concluded_at; // The same for conclusions.
    bool prints;
    uint32_t stratum;      // In a production system, that of the last rule to conclude it,
    rules_reader *readers; // and the rules to try again when it has news.
} rules_predicate;

typedef enum rules_goal_kind {
    RULES_MATCH,
    RULES_FUNC,
    RULES_TEST,
    RULES_NOT,
    RULES_REFUTE,  // Ends the goals within a `not`.
    RULES_CONCLUDE // Ends the others.
} rules_goal_kind;

typedef struct rules_goal {
    rules_goal_kind kind;
    uint32_t node;
    uint32_t index;     // In its join, counting the goals within a `not` after the `not`.
    uint32_t inner_end; // Of a `not`: the index after those.
    rules_term term;    // A pattern, or what a func's answer must match.
    rules_predicate *predicate;
    rules_expression expression;
    const struct rules_goal *inner;
    const struct rules_goal *next;
} rules_goal;

// An upload-cmd. Of those in one group, only one is carried out in a pass.
typedef struct rules_command {
    wt_site site; // First, so that an open action leads back to its command.
    uint32_t index;
    uint32_t group;
} rules_command;

// A fact to conclude or, if it has `command`, that command with its arguments.
typedef struct rules_conclusion {
    uint32_t node;
    rules_term term;
    rules_predicate *predicate;
    const rules_command *command;
    const char *wording; // Of the command. Each way through an `or` may lend it other arguments.
    rules_term priority;
    struct rules_conclusion *next;
} rules_conclusion;

// One way for a rule to fire. A rule with `or` has several.
typedef struct rules_clause {
    const rules_goal *goals;
    const rules_conclusion *conclusions;
    bool asks_host; // Whose callbacks may change the facts under the join.
    struct rules_clause *next;
} rules_clause;

typedef enum rules_step_kind {
    RULES_STEP_RULE,
    RULES_STEP_FACTS, // A rule that always holds, and so does not count as firing.
    RULES_STEP_RELAY,
    RULES_STEP_THRESHOLD,
    RULES_STEP_FORK,
    RULES_STEP_JOIN,
    // These take no time: the start of the pass, and the ways into and out of sub-charts.
    RULES_STEP_START,
    RULES_STEP_ENTER,
    RULES_STEP_LEAVE
} rules_step_kind;

typedef struct rules_input {
    uint32_t from;
    double weight; // Minus infinity for a suppression.
} rules_input;

// A step of a network is active if the weights of the inputs that are active reach its threshold.
typedef struct rules_step {
    rules_step_kind kind;
    uint32_t node;
    uint32_t rank; // The lower wins between commands of one priority.
    uint32_t round;
    uint32_t input_count;
    rules_input *inputs;
    double threshold;
    rules_clause *clauses;
} rules_step;

// Relays that a drawn arrow lacks.
typedef struct rules_gap {
    wits_span statement;
    wits_span source; // Where it names the element that it leaves.
    uint32_t count;
    uint32_t *numbers; // For their names.
    struct rules_gap *next;
} rules_gap;

typedef struct rules_program {
    bool is_network;
    const rules_step *steps;
    uint32_t step_count;
    uint32_t group_count;
    uint32_t command_count;
    const rules_command *const *commands;
    rules_predicate *const *predicates;
    uint32_t predicate_count;
    rules_function *functions;
    uint64_t signature; // Of its sources. A paused pass goes on only in the same program.
    rules_gap *gaps;    // In the order of the file.
    wt_notation notation;
    wt_cell vector_name[2]; // An atom's hash cannot be written as a constant.
} rules_program;

// Each ends in a row without a name.
extern const rules_builtin wt_rules_number_builtins[];
extern const rules_builtin wt_rules_data_builtins[];

static inline rules_value rules_value_of(wt_term term) {
    return wt_is_number(term) ? (rules_value){NULL, wt_number_of(term)} : (rules_value){term, 0};
}

static inline wits_value rules_host_value(rules_value value) {
    return value.term ? wt_value_of(value.term) : wits_number(value.number);
}

#endif
