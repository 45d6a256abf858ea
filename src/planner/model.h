// The lifted model: a domain and a problem as they were read, before any grounding.
#ifndef WT_PLANNER_MODEL_H
#define WT_PLANNER_MODEL_H

#include <wits/planner.h>

#include "base/names.h"
#include "base/source.h"
#include "planner/tuples.h"

enum {
    WT_MOST_ARGUMENTS = WITS_PLANNER_MAX_PARAMETERS,
    WT_MOST_VARIABLES = 1024, // In one schema, rule or goal.
    WT_MOST_TYPES = 4096,
    WT_MOST_STRATA = 16,
    WT_LONGEST_PDDL_NAME = 255
};

// An argument is an object's index, or this bit and a variable's.
#define WT_VARIABLE_BIT 0x80000000u

typedef WT_ARRAY(uint32_t) wt_numbers;

// A bit for each type. An object has those of all its ancestors; a variable takes any that it has.
typedef const uint64_t *wt_type_set;

// Parameters come first. Each quantified variable has a place of its own.
typedef struct wt_variables {
    const wits_typed_name *names;
    const wt_type_set *types;
    uint32_t count;
} wt_variables;

typedef enum wt_formula_kind {
    WT_FORMULA_FACT,
    WT_FORMULA_EQUAL,
    WT_FORMULA_AND,
    WT_FORMULA_OR,
    WT_FORMULA_FORALL,
    WT_FORMULA_EXISTS
} wt_formula_kind;

// Only facts and equalities are negated. Its depth is bounded by that of brackets.
typedef struct wt_formula {
    wt_formula_kind kind;
    bool negated;
    wits_span span;
    uint32_t index; // A fact's predicate, or a quantifier's number in the whole model.
    uint32_t count; // Of arguments, or of quantified variables.
    uint32_t first_variable;
    const uint32_t *arguments;
    struct wt_formula *first;
    struct wt_formula *next;
} wt_formula;

// For all of `variables`, when `condition` holds, `facts` come to hold.
typedef struct wt_schema_effect {
    const uint32_t *variables;
    uint32_t variable_count;
    uint32_t quantifier;
    wt_formula *condition; // Always an `and`.
    wt_formula *facts;
    struct wt_schema_effect *next;
} wt_schema_effect;

typedef struct wt_predicate {
    wits_predicate shown;
    const wt_type_set *types;
    uint32_t stratum; // Of a derived one: it depends on negations only from lower strata.
    bool tested;
} wt_predicate;

typedef struct wt_schema {
    wits_schema shown;
    wt_variables variables;
    wt_formula *precondition;
    wt_schema_effect *effects; // The first has no variables and no condition.
    double cost;
    wt_formula *cost_terms; // Added to `cost`. Each is like a fact, but of a function.
} wt_schema;

typedef struct wt_derivation {
    uint32_t predicate;
    wits_span span;
    wt_variables variables;
    wt_formula *body;
} wt_derivation;

typedef struct wt_object {
    const char *name;
    uint64_t *types;
    uint64_t host;
} wt_object;

typedef struct wt_objects {
    WT_ARRAY(wt_object) all;
    wt_names names;
} wt_objects;

typedef struct wt_predicates {
    WT_ARRAY(wt_predicate) all;
    wt_names names;
} wt_predicates;

struct wits_domain {
    wits_runtime *runtime;
    wt_region region;
    wt_source source;
    const char *name;
    WT_ARRAY(const char *) types;
    wt_names type_names;
    uint32_t type_words;
    uint64_t *ancestors; // A set for each type, which includes the type itself.
    wt_objects constants;
    wt_predicates predicates;
    wt_predicates functions;
    uint32_t total_cost; // The function, or WITS_NONE.
    WT_ARRAY(wt_schema) schemas;
    wt_names schema_names;
    WT_ARRAY(wt_derivation) derivations;
    uint32_t stratum_count;
    uint32_t quantifier_count;
};

struct wits_problem {
    const wits_domain *domain;
    wt_region region;
    wt_source source; // Zeroed unless it was loaded.
    wt_objects objects;
    wt_tuples facts;
    wt_tuples valued; // Functions with their objects.
    WT_ARRAY(double) values;
    wt_formula goal; // An `and`.
    wt_formula *last_goal;
    wt_variables goal_variables;
    uint32_t quantifier_count; // With the domain's.
    bool has_costs;            // Otherwise each action costs 1.
};

static inline const wits_allocator *wt_domain_allocator(const wits_domain *domain) {
    return &domain->runtime->allocator;
}

static inline const wt_predicate *wt_predicate_at(const wits_domain *domain, uint32_t index) {
    return &domain->predicates.all.items[index];
}

static inline uint32_t wt_predicate_arity(const wits_domain *domain, uint32_t index) {
    return wt_predicate_at(domain, index)->shown.parameter_count;
}

static inline wt_type_set wt_type_ancestors(const wits_domain *domain, uint32_t type) {
    return domain->ancestors + (size_t)type * domain->type_words;
}

static inline bool wt_types_meet(const wits_domain *domain, wt_type_set a, wt_type_set b) {
    for (uint32_t i = 0; i < domain->type_words; i++) {
        if (a[i] & b[i]) {
            return true;
        }
    }
    return false;
}

static inline bool wt_object_fits(const wits_problem *problem, uint32_t object, wt_type_set types) {
    return wt_types_meet(problem->domain, problem->objects.all.items[object].types, types);
}

static inline uint32_t wt_argument_value(uint32_t argument, const uint32_t *binding) {
    return argument & WT_VARIABLE_BIT ? binding[argument & ~WT_VARIABLE_BIT] : argument;
}

static inline void wt_formula_objects(const wt_formula *fact, const uint32_t *binding,
                                      uint32_t *objects) {
    for (uint32_t i = 0; i < fact->count; i++) {
        objects[i] = wt_argument_value(fact->arguments[i], binding);
    }
}

// The row of a fact or a function's term, or WITS_NONE.
static inline uint32_t wt_formula_find(const wt_formula *fact, const uint32_t *binding,
                                       const wt_tuples *rows) {
    uint32_t objects[WT_MOST_ARGUMENTS];
    wt_formula_objects(fact, binding, objects);
    return wt_tuples_find(rows, fact->index, objects, fact->count);
}

static inline bool wt_equality_holds(const wt_formula *equal, const uint32_t *binding) {
    return (wt_argument_value(equal->arguments[0], binding) ==
            wt_argument_value(equal->arguments[1], binding)) != equal->negated;
}

// A copy in lower case, or NULL if memory runs out.
char *wt_pddl_lower(wt_region *region, const char *text, size_t length);

// Looks a name up in any letter case.
uint32_t wt_pddl_find(const wt_names *names, const char *name);

// Adds an object, or gives a known one more types. `name` is in lower case. Gives WITS_NONE if
// memory runs out.
uint32_t wt_objects_add(wt_objects *objects, const wits_domain *domain, wt_region *region,
                        const char *name, size_t length, wt_type_set types);
void wt_objects_free(wt_objects *objects, const wits_allocator *allocator);

wits_instance wt_fact_instance(const wits_domain *domain, const wt_tuples *facts, uint32_t row);

// Writes a fact, or its negation.
void wt_literal_print(wt_buffer *out, const wits_problem *problem, wits_instance fact,
                      bool negated);

// Writes PDDL. A variable that is bound to WITS_NONE keeps its name.
void wt_formula_print(wt_buffer *out, const wits_problem *problem, const wt_variables *variables,
                      const wt_formula *formula, uint32_t *binding);

// Likewise for a fact or a term, without its negation, under a given name.
void wt_formula_print_call(wt_buffer *out, const wits_problem *problem,
                           const wt_variables *variables, const char *name, const wt_formula *call,
                           const uint32_t *binding);

#endif
