#include "engines/chart/late.h"

#include "agent/services.h"
#include "engines/chart/allowance.h"
#include "engines/chart/compiler.h"
#include "engines/chart/reader.h"

typedef struct late_chart {
    wt_chart_allowance allowance;
    wits_allocator allocator;
    wt_region region;
    const wt_chart_program *program;
} late_chart;

const wt_chart_program *wt_chart_made_program(const wt_chart_slot *slot) {
    return ((const late_chart *)wt_chart_address(slot->made))->program;
}

void wt_chart_unmake_program(wt_chart_slot *slot) {
    late_chart *chart = wt_chart_address(slot->made);
    if (chart) {
        wt_region_free(&chart->region);
        wt_free(chart->allowance.host, chart, sizeof *chart);
        slot->made = 0;
    }
}

static bool fetch_text(wt_chart_run *run, const wt_chart_task *task, wt_buffer *path,
                       wt_buffer *text) {
    wt_chart_value value = 0;
    if (!wt_chart_evaluate_text(run, task->source ? task->source : task->text, &value)) {
        return false;
    }
    const char *given = wt_text_of(wt_chart_term(run->turn, &value));
    if (!task->source) {
        wt_buffer_add_string(path, "<content>");
        wt_buffer_add_string(text, given);
        return true;
    }
    const wits_graph *graph = &run->activation->brain->graph;
    if (!wt_chart_find_file(graph->files[graph->nodes[task->node].file].path, given, path) ||
        !wt_may_use_files(run->turn)) {
        return wt_chart_fail(run, task->node, "the game does not let a running chart read '%s'",
                             given);
    }
    const char *name = wt_buffer_text(path);
    return path->failed || wt_agent_read_file(run->turn, name, text) == WITS_OK ||
           wt_chart_fail(run, task->node, "'%s' cannot be read", name);
}

static bool compile(wt_chart_run *run, late_chart *chart, uint32_t node, const char *path,
                    const wt_buffer *text) {
    wt_region scratch = wt_region_make(&chart->allocator);
    wt_source source;
    wt_first_error error = {0};
    wt_reporter reporter = wt_trial_reporter(&source, &error);
    wt_chart_setting setting = {
        .region = &chart->region, .scratch = &scratch, .reporter = &reporter, .node = node};
    const wt_chart_model *model = NULL;
    if (wt_source_decode(&source, &scratch, path, text->size ? text->bytes : "", text->size,
                         (wits_log){0}) == WITS_OK) {
        model = wt_chart_read_scxml(&reporter, &chart->region, &scratch);
    }
    chart->program = model ? wt_chart_compile(&setting, model) : NULL;
    wt_spend(run->activation, (uint32_t)(text->size / 16));
    if (chart->region.failed || scratch.failed) {
        wt_fault_memory(run->turn, chart->allowance.refusal == WITS_ERROR_LIMIT
                                       ? WITS_ERROR_LIMIT
                                       : WITS_ERROR_MEMORY);
    } else if (error.found) {
        wt_position at = wt_source_position(&source, error.span.begin);
        wt_chart_fail(run, node, "%s:%u:%u: %s", path, (unsigned)at.line, (unsigned)at.column,
                      error.message);
    } else if (!chart->program) {
        wt_chart_fail(run, node, "'%s' is not text", path);
    }
    wt_region_free(&scratch);
    return chart->program && !run->turn->halt;
}

bool wt_chart_make_program(wt_chart_run *run, uint32_t number) {
    const wt_chart_task *task = &run->program->tasks[number];
    const wits_allocator *host = run->turn->allocator;
    uint32_t depth = 1;
    for (const wt_chart_run *above = run->parent; above; above = above->parent) {
        depth++;
    }
    if (depth >= WT_CHART_DEEPEST_INVOKE) {
        return wt_chart_fail(run, task->node, "charts may invoke each other %d deep at most",
                             WT_CHART_DEEPEST_INVOKE);
    }
    wt_buffer path = wt_buffer_make(host);
    wt_buffer text = wt_buffer_make(host);
    bool is_made = fetch_text(run, task, &path, &text);
    const char *name = wt_buffer_text(&path);
    late_chart *chart =
        is_made && !path.failed && !text.failed ? wt_alloc(host, sizeof *chart) : NULL;
    if (chart) {
        *chart = (late_chart){.allowance = {.host = host, .heap = run->heap}};
        chart->allocator = wt_chart_allowance_allocator(&chart->allowance);
        chart->region = wt_region_make(&chart->allocator);
        wt_chart_slots(run)[number].made = (uintptr_t)chart;
    } else if (is_made) {
        wt_fault_memory(run->turn, WITS_ERROR_MEMORY);
    }
    is_made = chart && compile(run, chart, task->node, name, &text);
    wt_buffer_free(&path);
    wt_buffer_free(&text);
    return is_made;
}
