#include "server/plan_run.h"

#include "base/runtime.h"
#include "base/source.h"
#include "toolkit/system.h"

#define SECONDS_IN_A_SLICE 0.01

enum {
    MOST_BYTES = 1 << 30,
    GROUNDING_BUDGET = 2000
};

static wits_status read_file(const wt_workbench *bench, wt_region *region, const char *path,
                             wits_pddl_def *def) {
    wt_source source;
    wits_status status =
        wt_source_read(&source, region, &bench->runtime->files, path, bench->call->log);
    *def = wits_pddl_defaults();
    def->path = path;
    def->text = status == WITS_OK ? source.text : NULL;
    def->log = bench->call->log;
    return status;
}

static wits_status load(wt_plan_run *run, const wt_workbench *bench, const char *domain) {
    wt_region region = wt_region_make(&bench->runtime->allocator);
    wits_pddl_def file;
    wits_status status = read_file(bench, &region, domain, &file);
    status = status == WITS_OK ? wits_domain_load(run->runtime, &file, &run->domain) : status;
    status = status == WITS_OK ? read_file(bench, &region, bench->path, &file) : status;
    status = status == WITS_OK ? wits_problem_load(run->domain, &file, &run->problem) : status;
    // Only Sokoban's scene shows the goals.
    if (status == WITS_OK && wits_domain_find_predicate(run->domain, "box") != WITS_NONE) {
        wits_brain_def def = wits_brain_defaults();
        def.path = file.path;
        def.text = file.text;
        def.text_size = strlen(file.text);
        wits_outline_create(run->runtime, &def, &run->outline);
    }
    wt_region_free(&region);
    return status;
}

wits_status wt_plan_run_open(wt_plan_run *run, const wt_workbench *bench, const char *domain,
                             wits_search_def def) {
    wt_plan_run_close(run);
    run->memory.limit = MOST_BYTES;
    run->def = def;
    run->budget = 1;
    wits_runtime_def runtime = wits_runtime_defaults();
    runtime.allocator = wt_capped_allocator(&run->memory);
    runtime.log = bench->call->log;
    wits_status status = wits_runtime_create(&runtime, &run->runtime);
    status = status == WITS_OK ? load(run, bench, domain) : status;
    status = status == WITS_OK ? wits_grounder_create(run->problem, NULL, &run->grounder) : status;
    if (status != WITS_OK) {
        wt_plan_run_close(run);
    }
    return status;
}

void wt_plan_run_close(wt_plan_run *run) {
    wt_scene_close(&run->scene);
    wits_validator_destroy(run->state);
    wits_search_destroy(run->search);
    wits_grounder_destroy(run->grounder);
    wits_task_destroy(run->task);
    wits_outline_destroy(run->outline);
    wits_problem_destroy(run->problem);
    wits_domain_destroy(run->domain);
    wits_runtime_destroy(run->runtime);
    *run = (wt_plan_run){.number = run->number + 1};
}

static wits_status work_briefly(wt_plan_run *run) {
    if (!run->task) {
        return wits_grounder_run(run->grounder, GROUNDING_BUDGET, &run->task);
    }
    if (!run->search) {
        wits_grounder_destroy(run->grounder);
        run->grounder = NULL;
        wits_status status = wits_search_create(run->task, &run->search);
        return status == WITS_OK ? wits_search_start(run->search, &run->def) : status;
    }
    wits_search_outcome outcome = WITS_SEARCH_PAUSED;
    wits_status status = wt_search_briefly(run->search, &run->budget, &outcome);
    run->states = wits_search_statistics(run->search).states;
    run->is_over = outcome == WITS_SEARCH_FOUND || outcome == WITS_SEARCH_NO_PLAN;
    return status;
}

void wt_plan_run_on(wt_plan_run *run) {
    double began = wt_system_seconds();
    while (!run->is_over && wt_system_seconds() - began < SECONDS_IN_A_SLICE) {
        if (work_briefly(run) != WITS_OK) {
            run->is_over = true;
            run->limit = "memory";
        }
    }
    run->seconds += wt_system_seconds() - began;
    // A search that found nothing may hold a great deal, and nothing more is asked of it.
    wits_plan plan;
    if (run->is_over && run->search && !wits_search_plan(run->search, &plan)) {
        wits_search_destroy(run->search);
        run->search = NULL;
    }
}

wits_plan wt_plan_run_plan(const wt_plan_run *run) {
    wits_plan plan;
    return run->search && wits_search_plan(run->search, &plan) ? plan : (wits_plan){0};
}

static json_t *why_json(const wt_plan_run *run) {
    wits_explanation *why = NULL;
    if (wits_explanation_create(run->task, NULL, &why) != WITS_OK) {
        return json_null();
    }
    json_t *lines = json_array();
    for (const char *line = why->text; *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        lines = wt_json_append(lines, wt_json_text_part(line, length));
        line += length;
    }
    json_t *json =
        json_pack("{so so so}", "lines", lines, "chain", wt_obstacles_json(why->chain, why->length),
                  "also", wt_obstacles_json(why->others, why->other_count));
    wits_explanation_destroy(why);
    return json;
}

json_t *wt_plan_run_json(wt_plan_run *run) {
    wits_plan plan;
    bool found = run->search && wits_search_plan(run->search, &plan);
    bool has_none = run->is_over && !found && !run->limit;
    const char *outcome = !run->is_over ? (run->search ? "searching" : "grounding")
                          : found       ? "plan"
                          : has_none    ? "no-plan"
                                        : "limit";
    return json_pack(
        "{sI ss so so sb ss? so sI so}", "run", (json_int_t)run->number, "outcome", outcome, "plan",
        found && run->is_over ? wt_plan_steps_json(run->problem, run->task, &plan) : json_null(),
        "cost", found ? wt_json_number(wt_tidy_cost(plan.cost)) : json_null(), "optimal",
        found && plan.optimal, "limit", run->limit, "why", has_none ? why_json(run) : json_null(),
        "states", (json_int_t)run->states, "seconds", wt_json_rounded(run->seconds));
}
