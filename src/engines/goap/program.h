// A compiled .goap file.
#ifndef WT_GOAP_PROGRAM_H
#define WT_GOAP_PROGRAM_H

#include "agent/engine.h"
#include "planner/model.h"

enum {
    GOAP_MOST_VARIABLES = 64, // In one goal, condition or call, with the brain's parameters.
    GOAP_MOST_DEFINITIONS = 256
};

// A name or a fact as the domain spells it, and with '_' for '-' if that differs; else NULL.
typedef struct goap_spellings {
    wt_term as[2];
} goap_spellings;

typedef enum goap_role {
    GOAP_STATIC,
    GOAP_CHANGING,
    GOAP_TRACKED, // Changing, and kept up by the agent itself.
    GOAP_DEFINED,
    GOAP_DERIVED,
    GOAP_TYPE,
    GOAP_FUNCTION
} goap_role;

// The facts of one name and number of arguments.
typedef struct goap_kind {
    wt_term name;
    uint32_t arity;
    uint32_t index; // Of its predicate, type or function.
    goap_role role;
} goap_kind;

typedef struct goap_kinds {
    goap_kind *items;
    uint32_t count;
} goap_kinds;

// A call of a sense or an action. A *template* is a term that may hold numbered variables.
typedef struct goap_call {
    wt_site site;
    wt_term args; // A list of templates.
} goap_call;

typedef struct goap_operand {
    wt_term term; // A template; or NULL, for the sense.
    goap_call sense;
} goap_operand;

typedef enum goap_test {
    GOAP_FACT,
    GOAP_DEFINITION,
    GOAP_DERIVATION,
    GOAP_SENSE,
    GOAP_EQUAL,
    GOAP_LESS,
    GOAP_AT_MOST,
    GOAP_MORE,
    GOAP_AT_LEAST,
    GOAP_NOT,
    GOAP_OR,
    GOAP_ALTERNATIVE // Of an `or`.
} goap_test;

// One of a list of conditions that must all hold.
typedef struct goap_condition {
    goap_test test;
    uint32_t node;
    uint32_t definition;
    goap_spellings fact;
    goap_operand operands[2];
    struct goap_condition *parts;
    struct goap_condition *next;
} goap_condition;

typedef struct goap_definition {
    uint32_t predicate;
    goap_condition *condition;
} goap_definition;

typedef struct goap_goal {
    const char *name;
    uint32_t node;
    uint32_t profile; // Or WITS_NONE.
    double priority;
    goap_condition *when;
    wt_term target; // A template for a fact, not(Fact), or a list of targets.
} goap_goal;

typedef struct goap_price {
    uint32_t schema; // WITS_NONE for any.
    wt_term args;    // A list of patterns, or NULL for any.
    double cost;
} goap_price;

typedef struct goap_profile {
    const char *name;
    uint32_t node;
    goap_condition *when;
    goap_price *prices;
    uint32_t price_count;
} goap_profile;

typedef struct goap_program {
    wits_domain *domain;
    uint64_t signature; // Of the sources. Brains that are loaded twice share their groundings.
    uint32_t parameter_count;

    goap_role *roles;      // For each predicate,
    goap_spellings *names; // likewise.
    wt_names predicates;   // By either spelling.
    goap_kinds key_kinds;
    goap_kinds state_kinds;
    wt_term profile_name; // The atom that names the fact profile(Name).
    wt_heap *given;       // Its root is a fact store, for :objects and :init.
    wt_term first_facts;  // A list of the tracked ones.
    bool tracks;

    goap_definition definitions[GOAP_MOST_DEFINITIONS];
    uint32_t definition_count;
    goap_goal *goals; // Highest priority first.
    uint32_t goal_count;
    goap_profile *profiles; // The domain's own costs are numbered after them.
    uint32_t profile_count;
    goap_call *steps; // For each schema. Its parameters are the variables after the brain's.

    wits_search_method method;
    uint64_t most_states;
    wits_time retry;
} goap_program;

static inline const goap_program *goap_program_of(const wt_activation *activation) {
    return activation->brain->program;
}

static inline wt_facts goap_given_facts(const goap_program *program) {
    return (wt_facts){program->given, wt_heap_root(program->given)};
}

static inline const wits_schema *goap_schema(const goap_program *program, uint32_t schema) {
    return &program->domain->schemas.items[schema].shown;
}

static inline const char *goap_profile_name(const goap_program *program, uint32_t profile) {
    return profile < program->profile_count ? program->profiles[profile].name : "domain";
}

// WITS_NONE if there is none.
static inline uint32_t goap_find_profile(const goap_program *program, const char *name) {
    for (uint32_t i = 0; i < program->profile_count; i++) {
        if (strcmp(program->profiles[i].name, name) == 0) {
            return i;
        }
    }
    return WITS_NONE;
}

#endif
