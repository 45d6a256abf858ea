// Methods that run the planner on a page's texts, and show what it finds.
#include "base/runtime.h"
#include "server/plan_run.h"
#include "server/topics.h"

enum {
    LARGEST_GRAPH = 400
};

// Leaves `index` alone if the parameter is absent.
static bool read_choice(wt_call *call, const char *name, const char *const *names, int *index) {
    const char *chosen = NULL;
    if (!wt_param_text(call, name, WT_OPTIONAL, &chosen) || !chosen) {
        return !call->error;
    }
    for (*index = 0; names[*index]; ++*index) {
        if (strcmp(names[*index], chosen) == 0) {
            return true;
        }
    }
    wt_call_fail(call, "bad-param", "there is no %s '%s'", name, chosen);
    return false;
}

static bool read_search(wt_call *call, wits_search_def *def) {
    int method = WITS_SEARCH_FAST;
    int heuristic = -1;
    if (!read_choice(call, "search", wt_search_names, &method) ||
        !read_choice(call, "heuristic", wt_heuristic_names, &heuristic) ||
        !wt_param_number(call, "weight", WT_OPTIONAL, &def->weight)) {
        return false;
    }
    if (heuristic >= 0 && method < WITS_SEARCH_BEST_FIRST) {
        wt_call_fail(call, "bad-param", "the search '%s' takes no heuristic",
                     wt_search_names[method]);
    } else if (!(def->weight >= 1 && def->weight <= 1000)) {
        wt_call_fail(call, "bad-param", "the weight must be from 1 to 1000");
    }
    def->method = (wits_search_method)method;
    def->heuristic = (wits_heuristic)(heuristic + 1);
    return !call->error;
}

static json_t *list_searches(wt_call *call) {
    (void)call;
    json_t *searches = json_array();
    json_t *heuristics = json_array();
    for (int i = 0; wt_search_names[i]; i++) {
        searches =
            wt_json_append(searches, json_pack("{ss sb sb}", "name", wt_search_names[i],
                                               "takes_heuristic", i >= WITS_SEARCH_BEST_FIRST,
                                               "takes_weight", i == WITS_SEARCH_WEIGHTED_A_STAR));
    }
    for (int i = 0; wt_heuristic_names[i]; i++) {
        heuristics = wt_json_append(heuristics, json_string(wt_heuristic_names[i]));
    }
    return json_pack("{so so}", "searches", searches, "heuristics", heuristics);
}

static json_t *start(wt_call *call) {
    wt_workbench bench;
    const char *domain = NULL;
    wits_search_def def = wits_search_defaults();
    json_t *result = NULL;
    if (wt_workbench_open(&bench, call) && wt_param_path(call, "domain", &domain) &&
        read_search(call, &def)) {
        wits_status status = wt_plan_run_open(call->state, &bench, domain, def);
        result =
            status == WITS_OK ? wt_plan_run_json(call->state) : wt_call_fail_status(call, status);
    }
    wt_workbench_close(&bench);
    return result;
}

static wt_plan_run *require_run(wt_call *call) {
    wt_plan_run *run = call->state;
    uint32_t number = 0;
    if (wt_param_index(call, "run", WT_REQUIRED, &number) &&
        (!run->problem || number != run->number)) {
        wt_call_fail(call, "run-replaced", "the planner has begun another run; find a plan again");
    }
    return call->error ? NULL : run;
}

static json_t *go_on(wt_call *call) {
    wt_plan_run *run = require_run(call);
    bool stop = false;
    if (!run || !wt_param_flag(call, "stop", WT_OPTIONAL, &stop)) {
        return NULL;
    }
    if (stop && !run->is_over) {
        run->is_over = true;
        run->limit = "stopped";
    }
    wt_plan_run_on(run);
    return wt_plan_run_json(run);
}

static json_t *show_state(wt_call *call) {
    wt_plan_run *run = require_run(call);
    uint32_t step = 0;
    if (!run || !wt_param_index(call, "step", WT_REQUIRED, &step)) {
        return NULL;
    }
    if (!run->is_over || step > wt_plan_run_plan(run).length) {
        return wt_call_fail(call, "bad-param", "there is no plan with a step %u", (unsigned)step);
    }
    return wt_plan_state_json(run, step);
}

static json_t *show_graph(wt_call *call) {
    const wt_plan_run *run = require_run(call);
    if (!run || !run->task) {
        return wt_call_fail(call, "no-graph", "the planner stopped before it had a graph");
    }
    wt_buffer text = wt_buffer_make(&call->runtime->allocator);
    wits_status status =
        wits_task_export_json(run->task, NULL, LARGEST_GRAPH, wt_buffer_sink(&text));
    json_t *graph = status == WITS_OK ? json_loadb(text.bytes, text.size, 0, NULL) : NULL;
    wt_buffer_free(&text);
    return status != WITS_ERROR_LIMIT
               ? graph
               : wt_call_fail(call, "graph-too-large",
                              "the planning graph has over %d nodes; try fewer objects",
                              LARGEST_GRAPH);
}

static void close_run(void *state) {
    wt_plan_run_close(state);
}

static const wt_method methods[] = {
    {"searches", list_searches, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
    {"plan_start", start, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
    {"plan_on", go_on, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
    {"plan_state", show_state, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
    {"plan_graph", show_graph, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
};

const wt_topic wt_plans_topic = {.methods = methods,
                                 .method_count = WT_COUNT(methods),
                                 .state_size = sizeof(wt_plan_run),
                                 .close = close_run};
