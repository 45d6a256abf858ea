// Why an agent does what it does, and why not something else.
#include "base/runtime.h"
#include "explain/explain.h"
#include "server/brief.h"
#include "server/moments.h"
#include "server/topics.h"

enum {
    LONGEST_REASON = 1000,
    // Steps between the answers of an exported page.
    LEAST_GAP = 5,
    MOST_GAP = 150
};

static json_t *answer_json(const wt_answer *answer, uint32_t step) {
    json_t *reasons = json_array();
    for (uint32_t i = 0; i < answer->reasons.count; i++) {
        const wt_reason *reason = &answer->reasons.items[i];
        json_t *line =
            json_pack("{so sI}", "text", wt_json_brief_text(reason->text, LONGEST_REASON), "level",
                      (json_int_t)reason->level);
        reasons = wt_json_append(reasons, wt_json_placed(line, reason->graph, reason->node));
    }
    return json_pack("{sI so}", "step", (json_int_t)step, "reasons", reasons);
}

static json_t *why(wt_call *call) {
    if (wt_sample_stands(call->state, call, LEAST_GAP, MOST_GAP)) {
        return json_integer(((const wt_sampler *)call->state)->step);
    }
    const wits_graph *graph = NULL;
    const wits_node *node = NULL;
    wt_asked asked;
    if (!wt_param_node(call, WT_OPTIONAL, &graph, &node) || !wt_ask_moment(call, &asked)) {
        return NULL;
    }
    wt_answer answer = wt_answer_make(&call->runtime->allocator);
    wits_status status = !asked.has_thought ? WITS_OK
                         : node             ? wt_why_node(&asked.moment, graph, node->id, &answer)
                                            : wt_why(&asked.moment, &answer);
    json_t *json = status == WITS_OK ? answer_json(&answer, asked.step)
                   : status == WITS_ERROR_NOT_FOUND
                       ? wt_call_fail(call, "no-such-node", "the agent's brain has no such node")
                       : wt_call_fail_status(call, status);
    wt_answer_free(&answer);
    return json;
}

static const wt_method methods[] = {
    {"why", why, WT_NEEDS_SUBJECT, WT_KEPT_FOR_EACH_AGENT_STEP},
};

const wt_topic wt_reasons_topic = {
    .methods = methods, .method_count = WT_COUNT(methods), .state_size = sizeof(wt_sampler)};
