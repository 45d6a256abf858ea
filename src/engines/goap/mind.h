// What a planning agent holds from tick to tick. None of it points into a grounding.
#ifndef WT_GOAP_MIND_H
#define WT_GOAP_MIND_H

#include "engines/goap/program.h"

// A plan, a paused search, or a setback: a goal that is set aside.
typedef struct goap_record {
    wt_ref next; // Setback.
    uint32_t goal;
    uint32_t profile;
    uint32_t size;  // In cells.
    uint64_t stamp; // A search's key, or the digest of what a setback was judged on.
    union {
        double cost;
        uint64_t work;
        wits_time until;
        uint64_t bits;
    } as;
    // The target, and then the body. A plan's is the steps that are left, each a schema's number
    // and its objects. A search's is its start state, and a setback's is a term for the reason.
    wt_cell cells[];
} goap_record;

typedef enum goap_ending {
    GOAP_NOT_ENDED,
    GOAP_FINISHED,
    GOAP_FAILED
} goap_ending;

typedef struct goap_mind {
    wt_ref plan;
    wt_ref search;
    wt_ref setbacks;
    uint32_t blocked; // How many setbacks, from the first, were of goals wanted in the last look.
    uint8_t ending;   // How the plan's first step has ended.
    uint8_t failures; // Of steps, in a row.
    bool begun;
    bool edited; // It has not ticked since its brain was edited.
    bool unused[4];
    // The rest only saves time, and is not saved.
    uint64_t checked;     // The digest of a world in which the plan works.
    uint64_t versions[2]; // Of its own facts and the shared ones,
    uint64_t sums[2];     // and their parts of the key.
} goap_mind;

static inline goap_mind *goap_mind_of(const wt_activation *activation) {
    return wt_state(activation);
}

static inline goap_record *goap_record_at(const wt_activation *activation, wt_ref ref) {
    return wt_at_or_null(activation->heap, ref);
}

static inline wt_term goap_body(const goap_record *record) {
    return wt_after(record->cells);
}

static inline wt_term goap_end(const goap_record *record) {
    return record->cells + record->size;
}

static inline bool goap_is_for(const goap_record *record, uint32_t goal, wt_term target) {
    return record && record->goal == goal && wt_equal(record->cells, target);
}

// Gives 0 if the agent faults.
wt_ref wt_goap_keep(wt_activation *activation, const goap_record *header, wt_term target,
                    wt_term body, size_t body_size);
// Frees the record at `link`, if there is one, and puts the next in its place.
void wt_goap_forget(wt_activation *activation, wt_ref *link);

wt_term wt_goap_next_step(const goap_program *program, wt_term step);
// Appends a step as a term: walk(home, shop).
void wt_goap_build_step(const goap_program *program, wt_term step, wt_builder *out);
void wt_goap_build_steps(const goap_program *program, const goap_record *plan, wt_builder *out);

// Steps through the facts of a target. Start with `at` and `end` round it.
typedef struct goap_literals {
    wt_term at;
    wt_term end;
    wt_term whole; // The fact, or not(Fact).
    wt_term fact;
    bool negated;
} goap_literals;

static inline goap_literals goap_literals_of(wt_term target) {
    return (goap_literals){.at = target, .end = wt_after(target)};
}

bool wt_goap_next_literal(goap_literals *literals);

// The hooks of the engine.
wits_outcome wt_goap_tick(wt_activation *activation);
void wt_goap_end(wt_activation *activation);
void wt_goap_save(const wt_activation *activation, wt_builder *out);
void wt_goap_load(wt_activation *activation, wt_term saved, wt_restore *restore);
// Puts the reason for a setback into words, with every link of the chain.
void wt_goap_word_reason(wt_term reason, wt_buffer *out);
void wt_goap_describe(wt_activation *activation, wt_buffer *out);
void wt_goap_show_state(wt_activation *activation);

#endif
