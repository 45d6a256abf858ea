// A search is a run of phases, each taken one small step at a time. search.c orders them.
#ifndef WT_SEARCH_H
#define WT_SEARCH_H

#include "planner/landmarks.h"
#include "planner/lmcut.h"
#include "planner/novelty.h"
#include "planner/space.h"

typedef enum wt_progress {
    WT_GOING_ON,
    WT_REACHED_GOAL, // `path` leads there.
    WT_EXHAUSTED
} wt_progress;

typedef enum wt_order {
    WT_ORDER_NEWEST,
    WT_ORDER_OLDEST,
    WT_ORDER_ESTIMATE,
    WT_ORDER_TOTAL // Cost so far, plus the estimate times a weight.
} wt_order;

// A search with one open list, in which each state has its own estimate.
typedef struct wt_eager {
    wt_state_space space;
    wt_open_list open;
    wt_order order;
    wits_heuristic heuristic; // USUAL stands for the host's.
    uint64_t weight;          // In WT_WEIGHT_ONE.
    bool admissible;
    uint64_t effort;
} wt_eager;

enum {
    WT_WEIGHT_ONE = 1024
};

// One expansion of a node. Its actions wait in a run of `successors`, the preferred ones first.
typedef struct wt_expansion {
    uint32_t node;
    uint32_t next;
    uint32_t preferred_end;
    uint32_t end;
    uint32_t landmark_estimate;
} wt_expansion;

enum {
    WT_BY_FF,
    WT_BY_FF_PREFERRED,
    WT_BY_LANDMARKS,
    WT_BY_LANDMARKS_PREFERRED,
    WT_BY_NOVELTY,
    WT_LAZY_QUEUES
};

// A search that takes turns among open lists, in which successors go by their parent's estimates.
typedef struct wt_lazy {
    wt_state_space space;
    wt_pricing pricing;
    uint32_t weight; // 0 for a greedy search.
    wt_open_list open[WT_LAZY_QUEUES];
    int64_t turns[WT_LAZY_QUEUES];
    WT_ARRAY(wt_expansion) visits;
    wt_numbers successors;
    wt_novelty novelty;
    uint16_t *action_repute; // How often each has lately failed to lower the FF estimate.
    uint16_t *schema_repute;
    uint32_t best_ff;
    uint32_t best_landmarks;
    uint64_t effort;
    uint32_t loaded; // The node whose state is in `state`.
} wt_lazy;

// Races the lazy search for a first plan.
typedef struct wt_width {
    wt_state_space space;
    wt_open_list open;
    bool hasty; // Among equals it takes the state that has got furthest, not the shallowest.
    wt_numbers agendas;
    wt_novelty novelty;
    uint64_t effort;
    uint32_t released_states; // Those that it held when it gave its memory back.
} wt_width;

typedef enum wt_phase {
    WT_PHASE_OVER,
    WT_PHASE_LANDMARKS,
    WT_PHASE_LAZY,
    WT_PHASE_EAGER,
    WT_PHASE_OPTIMAL,
    WT_PHASE_SHORTEN
} wt_phase;

struct wits_search {
    const wits_task *task;
    const wits_allocator *allocator;
    wt_region region;
    wits_search_def def;
    uint64_t *start;
    wt_numbers goal;
    const wits_costs *costs;

    wt_phase phase;
    uint32_t round; // Of an anytime search.
    wits_search_outcome outcome;
    wits_status status;
    wits_search_stats stats;

    wt_numbers path;
    uint32_t shortened; // How many of its steps are known to be needed.
    wt_numbers rest;    // What might take the place of the others.
    wt_numbers plan;
    uint64_t bound; // The plan's cost in units; UINT64_MAX while there is none.
    bool proved;

    wt_explorer explorer;
    wt_landmarks landmarks;
    WT_ARRAY(uint64_t) pasts; // Landmarks reached, for each visit or node.
    wt_lmcut lmcut;
    wt_lazy lazy;
    wt_width widths[2]; // Haste uses novelty up, so the patient one needs tables of its own.
    wt_eager eager;
    wt_eager blind; // Races LM-cut for an optimal plan.

    uint64_t *state;
    uint64_t *next;
    uint64_t *spare[2]; // These hold nothing from one step to the next.
    uint32_t *stack;    // For derived atoms.
    uint32_t *actions;
};

static inline wt_range wt_search_goal(const wits_search *search) {
    return (wt_range){search->goal.items, search->goal.items + search->goal.count};
}

// Notes that memory ran out unless `ok`, and returns it.
static inline bool wt_search_got(wits_search *search, bool ok) {
    if (WT_UNLIKELY(!ok)) {
        search->status = WITS_ERROR_MEMORY;
    }
    return ok;
}

// Sets `path` to the way to a node.
wt_progress wt_search_trace(wits_search *search, const wt_state_space *space, uint32_t node);

// Gives a state its record in `pasts`, after its parent's or WITS_NONE, and counts its landmarks.
uint32_t wt_search_count_landmarks(wits_search *search, const uint64_t *state, uint32_t record,
                                   uint32_t parent_record, wt_pricing pricing);

void wt_search_note_estimate(wits_search *search, double estimate);

void wt_eager_begin(wits_search *search, wt_eager *eager, wt_order order, wits_heuristic heuristic,
                    double weight);
wt_progress wt_eager_step(wits_search *search, wt_eager *eager);
void wt_eager_free(wt_eager *eager, const wits_allocator *allocator);

void wt_lazy_begin(wits_search *search, wt_pricing pricing, uint32_t weight);
wt_progress wt_lazy_step(wits_search *search);
void wt_lazy_free(wt_lazy *lazy, const wits_allocator *allocator);

// It can take a step only while its open list is not empty.
void wt_width_begin(wits_search *search, wt_width *width, bool hasty);
wt_progress wt_width_step(wits_search *search, wt_width *width);
uint64_t wt_width_bytes(const wt_width *width);
void wt_width_free(wt_width *width, const wits_allocator *allocator);

// Tries to do without one more step of `path`. Gives false if none was left to try.
bool wt_shorten_step(wits_search *search);

#endif
