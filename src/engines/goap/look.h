// A look at the world: what an agent works out afresh for each decision. It lies in the turn's
// scratch, so it is good only until an action is started, run or stopped.
#ifndef WT_GOAP_LOOK_H
#define WT_GOAP_LOOK_H

#include "engines/goap/grounding.h"
#include "engines/goap/mind.h"

typedef enum goap_scratch {
    GOAP_STATES,
    GOAP_LITERALS,
    GOAP_VALUES,
    GOAP_CANDIDATE,
    GOAP_TARGET,
    GOAP_ASIDE, // These two are for the moment.
    GOAP_NOTE
} goap_scratch;

typedef struct goap_look {
    wt_activation *activation;
    const goap_program *program;
    goap_mind *mind;
    wt_facts stores[3]; // Its own, the shared and the given. The first may have no store.
    goap_grounding *grounding;
    uint64_t defined[GOAP_MOST_DEFINITIONS / 64]; // A bit for each definition that holds.
    uint64_t *state;
    uint64_t *spare[2];
    uint32_t *stack;  // For derived atoms.
    uint64_t digest;  // Of the key and the state.
    uint32_t profile; // For goals that have none of their own.
    uint32_t tries;
    uint64_t bound;                       // A bit for each variable with a value,
    uint32_t values[GOAP_MOST_VARIABLES]; // and where that lies in GOAP_VALUES.
} goap_look;

static inline bool goap_is_defined(const goap_look *look, uint32_t definition) {
    return look->defined[definition / 64] >> definition % 64 & 1;
}

static inline wt_builder *goap_scratch_of(const goap_look *look, goap_scratch which) {
    return &look->activation->turn->scratch[which];
}

static inline wt_builder *goap_cleared(const goap_look *look, goap_scratch which) {
    wt_builder_clear(goap_scratch_of(look, which));
    return goap_scratch_of(look, which);
}

// What was built; or nil, and then the agent has faulted.
static inline wt_term goap_built(const goap_look *look, const wt_builder *out) {
    if (WT_UNLIKELY(out->status != WITS_OK)) {
        wt_fault_memory(look->activation->turn, out->status);
        return wt_nil();
    }
    return out->cells;
}

static inline bool goap_halted(const goap_look *look) {
    return look->activation->turn->halt != WITS_TICK_NONE;
}

static inline bool goap_traced(const goap_look *look) {
    return WT_UNLIKELY(look->activation->turn->traced);
}

// Traces what lies in GOAP_NOTE.
static inline void goap_trace_note(const goap_look *look, wits_trace_kind kind, uint32_t node,
                                   uint32_t detail) {
    const wt_builder *note = goap_scratch_of(look, GOAP_NOTE);
    look->activation->turn->out_of_memory |= note->status != WITS_OK;
    wt_record(look->activation, kind, node, detail,
              note->status == WITS_OK ? wt_value_of(note->cells) : wits_nil());
}

// The node of an action of the domain, which holds that of its call.
static inline uint32_t goap_operator_node(const goap_look *look, uint32_t schema) {
    return look->activation->brain->nodes.items[look->program->steps[schema].site.node].parent;
}

// world.c

// Gives false while the grounding is not ready, or if the agent has faulted.
bool wt_goap_look(goap_look *look, wt_activation *activation);

// Whether a fact of the domain holds now. `atom` is its atom, or WITS_NONE if no plan can change
// it.
bool wt_goap_holds(const goap_look *look, wt_term fact, uint32_t *atom);

// The predicate of a fact, or WITS_NONE.
uint32_t wt_goap_predicate_for(const goap_program *program, wt_term fact);

// Changes the agent's own facts, with the source WITS_SOURCE_SELF.
void wt_goap_assert(wt_turn *turn, wt_term fact);
void wt_goap_retract(wt_turn *turn, wt_term fact);

// conditions.c

// Forgets all values but those of the brain's parameters.
void wt_goap_unbind(goap_look *look);
void wt_goap_bind(goap_look *look, uint32_t variable, wt_term value);
void wt_goap_fill(const goap_look *look, wt_term template, wt_builder *out);

// Fills in and checks the arguments, in GOAP_ASIDE. Gives their number, or WITS_NONE after a fault.
uint32_t wt_goap_arguments(goap_look *look, const goap_call *call, wits_value *args);

// Calls `found` for each way in which the condition holds, until that gives true, and says whether
// it did. Without `found`, says whether the condition holds.
typedef bool goap_found_fn(goap_look *look, void *context);
bool wt_goap_solve(goap_look *look, const goap_condition *condition, goap_found_fn *found,
                   void *context);

// choose.c

// A target as the grounding has it.
typedef struct goap_aim {
    wt_term target;
    const wits_literal *literals;
    uint32_t count;
    bool met;
    goap_literals blocker; // Its `fact` is NULL, or a part that no plan can bring about.
} goap_aim;

typedef struct goap_choice {
    uint32_t goal; // Or WITS_NONE.
    uint32_t profile;
    goap_aim aim;
    bool any_met;
    bool any_set_aside;
    bool plan_met; // The goal of the plan is still wanted, and holds.
} goap_choice;

goap_choice wt_goap_choose(goap_look *look);

// What a search's outcome depends on.
uint64_t wt_goap_digest(const goap_look *look, const goap_aim *aim, uint32_t profile,
                        const uint64_t *start);

// Sets the chosen goal aside, for the reason in GOAP_ASIDE. It stays so while `digest` is right.
void wt_goap_set_aside(goap_look *look, const goap_choice *choice, uint64_t digest);

// monitor.c

// Sets `look->spare[0]` to the state after a step. False if the grounding lacks that step.
bool wt_goap_foresee(const goap_look *look, wt_term step);

// Whether the plan still reaches the aim. If not, and `why` is given, appends the reason.
bool wt_goap_plan_works(const goap_look *look, const goap_record *plan, const goap_aim *aim,
                        wt_builder *why);

// explain.c

// Appends why no plan reaches the aim.
void wt_goap_explain(const goap_look *look, const goap_aim *aim, const wits_plan_request *request,
                     wt_builder *out);

// Traces a note on each action that no plan could use now, saying what it lacks.
void wt_goap_note_unusable(goap_look *look, uint32_t profile);

// planning.c

typedef enum goap_finding {
    GOAP_PAUSED,
    GOAP_SET_ASIDE,
    GOAP_PLANNED, // From the state as it is now.
    GOAP_PLANNED_EARLIER
} goap_finding;

// Searches, or goes on with the paused search. A plan that it finds is the caller's.
goap_finding wt_goap_plan(goap_look *look, const goap_choice *choice, int64_t budget, wt_ref *plan);
void wt_goap_drop_search(goap_look *look);

#endif
