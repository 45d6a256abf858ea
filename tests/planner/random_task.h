// Small random tasks that use all of the language, with their own semantics for brute force.
#ifndef TEST_RANDOM_TASK_H
#define TEST_RANDOM_TASK_H

#include "base/buffer.h"
#include "base/random.h"

// Objects o0 and o1 have the type t0, and o2 has t1. Predicates p0 to p3 can change, p4 and p5
// cannot, and p6 and p7 are derived.
enum {
    OBJECTS = 3,
    CHANGING_PREDICATES = 4,
    BASIC_PREDICATES = 6,
    PREDICATES = 8,
    CHANGING_FACTS = 10,
    SCHEMAS = 5,
    EFFECTS = 4
};

typedef enum formula_kind {
    FACT,
    EQUAL,
    NOT,
    AND,
    OR,
    IMPLY,
    FORALL,
    EXISTS
} formula_kind;

// An argument under OBJECTS is an object, and any other a variable.
typedef struct formula {
    formula_kind kind;
    uint32_t predicate; // For a quantifier, the type: 0, 1, or 2 for either.
    uint32_t arguments[2];
    const struct formula *parts[2];
} formula;

typedef struct random_effect {
    bool quantified;
    const formula *condition; // Or NULL.
    const formula *fact;
    bool deletes;
} random_effect;

typedef struct random_schema {
    uint32_t types[2];
    const formula *precondition;
    random_effect effects[EFFECTS];
    double cost;
    bool costs_by_function;
} random_schema;

// A state has a bit for each fact.
typedef struct random_task {
    wt_random random;
    formula pool[1024];
    uint32_t pool_count;
    bool plain; // Only STRIPS with negation.
    random_schema schemas[SCHEMAS];
    const formula *rules[2];
    const formula *goal;
    double tolls[OBJECTS]; // The cost function; below 0 where it has no value.
    uint64_t start;
} random_task;

void random_task_make(random_task *task, uint64_t seed);

// A new start, with the same facts that cannot change, and a new goal of two plain literals.
void random_task_vary(random_task *task);

void random_task_write(const random_task *task, wt_buffer *domain, wt_buffer *problem);

uint32_t fact_bit(uint32_t predicate, const uint32_t *objects);

// Gives false if the step cannot be taken.
bool random_task_step(const random_task *task, uint64_t *state, uint32_t schema,
                      const uint32_t *objects, double *cost);
bool random_task_reached(const random_task *task, uint64_t state);

// The least cost of a plan or, `by_steps`, its least length; or -1.
double random_task_solve(const random_task *task, bool by_steps);

#endif
