// A brain's parameters: those that it declares, and then the three that every one has.
#include "engines/bdi/builtins.h"

static const wits_parameter usual[] = {
    [BDI_PARAMETER_BELIEFS] = {.name = "beliefs",
                               .description = "More initial beliefs, as text or as a list",
                               .optional = true},
    [BDI_PARAMETER_GOALS] = {.name = "goals",
                             .description = "More initial goals, as text or as a list",
                             .optional = true},
    [BDI_PARAMETER_OPTIONS] = {.name = "options",
                               .description = "A list such as [tro(false), intBels(newFocus)]",
                               .optional = true},
};

void wt_bdi_add_usual_parameters(wits_graph *graph) {
    graph->parameters = usual;
    graph->parameter_count = WT_COUNT(usual);
}

uint32_t wt_bdi_usual_parameter(const wits_graph *graph, uint32_t which) {
    return graph->parameter_count - (uint32_t)WT_COUNT(usual) + which;
}

static uint32_t find_parameter(const wits_graph *graph, const char *name) {
    for (uint32_t i = 0; i < graph->parameter_count; i++) {
        if (strcmp(graph->parameters[i].name, name) == 0) {
            return i;
        }
    }
    return WITS_NONE;
}

void wt_bdi_declare_parameter(wt_loader *loader, const char *name, wt_term fallback,
                              wits_span span) {
    wits_graph *graph = &loader->brain->graph;
    if (find_parameter(graph, name) != WITS_NONE) {
        wt_error(&loader->reporter, span, "duplicate-parameter",
                 "the brain has a parameter called '%s' already; give this one another name", name);
        return;
    }
    if (graph->parameter_count == WITS_MAX_ARGS) {
        wt_error(&loader->reporter, span, "too-many-parameters",
                 "a brain may declare %d parameters at most", WITS_MAX_ARGS - (int)WT_COUNT(usual));
        return;
    }
    wits_parameter *all = WT_NEW(loader->region, wits_parameter, graph->parameter_count + 1);
    const char *kept_name = wt_region_string(loader->region, name);
    wt_term kept =
        fallback ? wt_region_copy(loader->region, fallback, wt_size(fallback), sizeof(wt_cell))
                 : wt_nil();
    if (!all || !kept_name || !kept) {
        return;
    }
    uint32_t declared = wt_bdi_usual_parameter(graph, 0);
    memcpy(all, graph->parameters, declared * sizeof *all);
    all[declared] = (wits_parameter){.name = kept_name,
                                     .description = "",
                                     .optional = fallback != NULL,
                                     .fallback = wt_value_of(kept)};
    memcpy(all + declared + 1, usual, sizeof usual);
    graph->parameters = all;
    graph->parameter_count++;
}

bdi_flow wt_bdi_parameter(const bdi_call *call) {
    const wt_activation *activation = call->m->activation;
    const wits_graph *graph = &activation->brain->graph;
    const char *name = wt_text_or(bdi_arg(call, 0), "");
    uint32_t index = find_parameter(graph, name);
    if (index >= wt_bdi_usual_parameter(graph, 0)) {
        return wt_bdi_error(call->m, BDI_WRONG_ARGUMENTS,
                            "the brain has no parameter called '%s'; declare it as in "
                            "{parameter(range, 300)}",
                            name);
    }
    wits_value value = wt_parameter_value(activation, index);
    if (value.kind == WITS_NIL) {
        return BDI_FAIL;
    }
    wt_build_value(call->out, value);
    if (call->out->status == WITS_OK) {
        wt_anonymise(call->out->cells);
    }
    return wt_bdi_answer_built(call, 1);
}
