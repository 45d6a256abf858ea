// What a crowd shares for one key: the task, and the way between its numbers and an agent's terms.
#ifndef WT_GOAP_GROUNDING_H
#define WT_GOAP_GROUNDING_H

#include "engines/goap/program.h"
#include "planner/task.h"

typedef struct goap_grounding {
    wt_preparation preparation;
    wits_brain *brain;
    const goap_program *program;
    wt_region region;
    wt_builder key_facts; // For each: the number of its kind, and the fact.
    uint32_t key_count;
    wits_problem *problem;
    wits_grounder *grounder;
    wits_task *task;    // Once finished, NULL only if it was too large.
    wits_costs **costs; // For each profile, and then NULL for the domain's own.
    WT_ARRAY(wt_term) objects;
    wt_names object_numbers; // These two go by the bytes of a term.
    wt_names atom_numbers;
    goap_spellings *atoms;
    struct goap_searchers *searchers;
} goap_grounding;

// The caller adds the facts of the key. NULL if memory runs out.
goap_grounding *wt_goap_grounding_create(const wits_brain *brain, uint64_t key);

static inline uint32_t goap_number_of(const wt_names *numbers, wt_term term) {
    return wt_names_find(numbers, (const char *)term, wt_bytes(term));
}

// Numbers `count` terms in a row. Gives the first that is no object, or NULL.
wt_term wt_goap_find_objects(const goap_grounding *grounding, wt_term first, uint32_t count,
                             uint32_t *objects);

void wt_goap_build_fact(const goap_grounding *grounding, wt_term name, const uint32_t *objects,
                        uint32_t count, wt_builder *out);

// problem.c: makes the problem from the facts of the key. False if memory runs out.
bool wt_goap_make_problem(goap_grounding *grounding);

#endif
