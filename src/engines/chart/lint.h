// What `wits check` finds in a chart that loads.
#ifndef WT_CHART_LINT_H
#define WT_CHART_LINT_H

#include "engines/chart/compiler.h"

// Whether a transition of another region can take the chart out of this state.
bool wt_chart_can_be_pulled_out(const wt_chart_program *program, uint32_t state);
void wt_chart_lint_loops(wt_chart_compiler *compiler);

// Whether it waits for nothing, but for any condition.
static inline bool wt_chart_is_instant(const wt_chart_program *program,
                                       const wt_chart_arrow *arrow) {
    const wt_chart_place *source = &program->states[arrow->source];
    return arrow->trigger == WT_CHART_ON_CONDITION ||
           (arrow->trigger == WT_CHART_ON_COMPLETION && arrow->target_count &&
            source->shape == WT_CHART_IS_ATOMIC && source->tasks.first == source->tasks.end);
}

// Equal for conditions that are sure to agree. It is 0 for none, and for one left to chance.
static inline uint64_t wt_chart_condition_key(const wt_chart_arrow *arrow) {
    const char *text = arrow->condition ? arrow->condition->source.text : NULL;
    return text && !strstr(text, "random") ? wt_chart_hash_tokens(0, text) | 1 : 0;
}

static inline bool wt_chart_share_condition(const wt_chart_arrow *a, const wt_chart_arrow *b) {
    uint64_t key = wt_chart_condition_key(a);
    return key && key == wt_chart_condition_key(b);
}

#endif
