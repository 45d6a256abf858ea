// What the debugger's methods share: an agent at a recorded step.
#ifndef WT_MOMENTS_H
#define WT_MOMENTS_H

#include "replay/recording.h"
#include "server/method.h"

// WITS_ERROR_NOT_FOUND if the agent had taken no turn by then.
wits_status wt_subject_moment(const wt_subject *subject, uint32_t agent, uint32_t step,
                              wt_moment *moment);

// The number of the brain that the agent began with, or 0 if that is not recorded.
uint32_t wt_subject_first_brain(const wt_subject *subject, uint32_t agent);

// Each is as the wt_param_ functions are. The first reads "brain", and the second "node" as well.
bool wt_param_brain(wt_call *call, const wits_graph **graph);
bool wt_param_node(wt_call *call, wt_presence presence, const wits_graph **graph,
                   const wits_node **node);

// What a WITS_TRACE_SENSE event holds. For any other event, all three are nil.
typedef struct wt_sensing {
    wits_value name;
    wits_value arguments;
    wits_value answer;
} wt_sensing;

static inline wt_sensing wt_sensing_of(const wt_thought *event) {
    wits_value parts = event->kind == WITS_TRACE_SENSE ? event->value : wits_nil();
    return (wt_sensing){wits_value_at(parts, 0), wits_value_at(parts, 1), wits_value_at(parts, 2)};
}

typedef struct wt_asked {
    uint32_t agent;
    uint32_t step;
    bool has_thought; // Otherwise `moment` is empty.
    wt_moment moment;
} wt_asked;

// Reads the params "agent" and "step", and that moment. False if it has set the error.
bool wt_ask_moment(wt_call *call, wt_asked *asked);
// The same, with only what a lighting needs.
bool wt_ask_lit_moment(wt_call *call, wt_asked *asked);

// An exported page has room for a long answer only now and then. In between, it holds the number of
// the step whose answer still stands. A sampler starts zeroed.
typedef struct wt_sampler {
    uint32_t agent;
    uint32_t step; // Of the last answer.
    uint64_t gist; // 0 until the agent has had a turn.
} wt_sampler;

// Whether the last answer will do for the params "agent" and "step". It will until the gist has
// changed and `least_gap` steps have passed, or else `most_gap`. Outside an export, it never will.
bool wt_sample_stands(wt_sampler *sampler, wt_call *call, uint32_t least_gap, uint32_t most_gap);

// Adds "brain" and "node" to `object`, if there is a node. It takes over `object`, and returns it.
json_t *wt_json_placed(json_t *object, const wits_graph *graph, const wits_node *node);

#endif
