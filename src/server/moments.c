#include "server/moments.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "server/lighting.h"
#include "server/studio.h"

wits_status wt_subject_moment(const wt_subject *subject, uint32_t agent, uint32_t step,
                              wt_moment *moment) {
    return wt_recording_moment(subject->recording, wt_subject_agent_number(subject, agent),
                               wt_at_step(step), moment);
}

uint32_t wt_subject_first_brain(const wt_subject *subject, uint32_t agent) {
    const wt_recorded_agent *recorded =
        wt_recording_agent(subject->recording, wt_subject_agent_number(subject, agent));
    const wits_match_result *standing = recorded ? NULL : wt_subject_standing(subject);
    uint32_t count = standing ? wt_recording_about(subject->recording).brain_count : 0;
    // A match knows the path of an agent's brain before the recording knows the agent.
    for (uint32_t number = count; number > 0; number--) {
        const wits_graph *graph = NULL;
        if (wt_recording_brain(subject->recording, number, &graph) == WITS_OK &&
            strcmp(graph->files[0].path, standing->agents[agent].brain) == 0) {
            return number;
        }
    }
    return recorded ? recorded->brain : 0;
}

bool wt_param_brain(wt_call *call, const wits_graph **graph) {
    uint32_t number = 0;
    if (!wt_param_index(call, "brain", WT_REQUIRED, &number)) {
        return false;
    }
    wits_status status = wt_recording_brain(call->subject->recording, number, graph);
    if (status == WITS_ERROR_NOT_FOUND) {
        wt_call_fail(call, "no-such-brain", "no brain is number %u", number);
    } else if (status != WITS_OK) {
        wt_call_fail_status(call, status);
    }
    return status == WITS_OK;
}

bool wt_param_node(wt_call *call, wt_presence presence, const wits_graph **graph,
                   const wits_node **node) {
    uint32_t index = WITS_NONE;
    if (!wt_param_index(call, "node", presence, &index)) {
        return false;
    }
    if (index == WITS_NONE && presence == WT_OPTIONAL) {
        return true;
    }
    if (!wt_param_brain(call, graph)) {
        return false;
    }
    if (index >= (*graph)->node_count) {
        wt_call_fail(call, "no-such-node", "that brain has %u nodes, so none is number %u",
                     (*graph)->node_count, index);
        return false;
    }
    *node = &(*graph)->nodes[index];
    return true;
}

static bool ask_within(wt_call *call, wits_time span, wt_asked *asked) {
    *asked = (wt_asked){0};
    if (!wt_param_agent(call, &asked->agent) || !wt_param_step(call, &asked->step)) {
        return false;
    }
    const wt_subject *subject = call->subject;
    wits_status status = span == WITS_NEVER
                             ? wt_subject_moment(subject, asked->agent, asked->step, &asked->moment)
                             : wt_recording_lately(subject->recording,
                                                   wt_subject_agent_number(subject, asked->agent),
                                                   wt_at_step(asked->step), span, &asked->moment);
    asked->has_thought = status == WITS_OK;
    if (status == WITS_ERROR_NOT_FOUND) {
        asked->moment = (wt_moment){0};
    } else if (status != WITS_OK) {
        wt_call_fail_status(call, status);
        return false;
    }
    return true;
}

bool wt_ask_moment(wt_call *call, wt_asked *asked) {
    return ask_within(call, WITS_NEVER, asked);
}

bool wt_ask_lit_moment(wt_call *call, wt_asked *asked) {
    return ask_within(call, WT_LIGHT_LASTS, asked);
}

// What the agent is in and is doing, without any values. Damage is left for the answer to report.
static uint64_t gist_of(const wt_subject *subject, uint32_t agent, uint32_t step) {
    wt_moment moment;
    wits_status status = wt_recording_glance(
        subject->recording, wt_subject_agent_number(subject, agent), wt_at_step(step), &moment);
    if (status != WITS_OK || moment.turn_step == 0) {
        return 0;
    }
    uint64_t gist = 1;
    for (uint32_t i = 0; i < moment.state.count; i++) {
        const wt_thought *part = &moment.state.items[i];
        if (part->node && (part->detail == WITS_STATE_ACTION || part->detail == WITS_STATE_GOAL)) {
            gist = wt_hash_add(gist, (uint64_t)(part->node - part->graph->nodes));
        }
    }
    return gist;
}

bool wt_sample_stands(wt_sampler *sampler, wt_call *call, uint32_t least_gap, uint32_t most_gap) {
    uint32_t agent = 0;
    uint32_t step = 0;
    if (call->studio->mode != WT_STUDIO_PAGE || !wt_param_agent(call, &agent) ||
        !wt_param_step(call, &step)) {
        return false;
    }
    bool goes_on = sampler->gist != 0 && sampler->agent == agent && sampler->step < step;
    if (goes_on && step - sampler->step < least_gap) {
        return true;
    }
    uint64_t gist = gist_of(call->subject, agent, step);
    if (goes_on && gist == sampler->gist && step - sampler->step < most_gap) {
        return true;
    }
    *sampler = (wt_sampler){agent, step, gist};
    return false;
}

json_t *wt_json_placed(json_t *object, const wits_graph *graph, const wits_node *node) {
    if (object && node &&
        (json_object_set_new(object, "brain", json_integer(wt_recorded_number(graph))) != 0 ||
         json_object_set_new(object, "node", json_integer(node - graph->nodes)) != 0)) {
        json_decref(object);
        return NULL;
    }
    return object;
}
