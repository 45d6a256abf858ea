// The active states and the histories of a saved session.
#include "engines/chart/loading.h"

uint32_t wt_chart_find_arrow(const wt_chart_run *run, wt_term id) {
    uint32_t node = wits_brain_find_node(run->activation->brain, wt_text_or(id, ""));
    uint32_t low = 0;
    uint32_t high = run->program->arrow_count;
    while (low < high) { // Nodes are added in the order of the transitions.
        uint32_t middle = low + (high - low) / 2;
        if (run->program->arrows[middle].node == node) {
            return middle;
        }
        *(run->program->arrows[middle].node < node ? &low : &high) =
            middle + (run->program->arrows[middle].node < node);
    }
    return WITS_NONE;
}

// Names are saved in order, so the search goes on from the last one found. 0 if there is none.
static uint32_t find_state(const wt_chart_program *program, wt_term key, uint32_t after) {
    const char *text = wt_text_or(key, "");
    for (uint32_t i = 1; i <= program->state_count; i++) {
        uint32_t state = (after + i) % program->state_count;
        if (state && strcmp(program->states[state].key, text) == 0) {
            return state;
        }
    }
    return 0;
}

// Adds a state and those above it within `top`, unless another that is there rules it out.
static bool place(const wt_chart_program *program, uint64_t *set, uint32_t state, uint32_t top) {
    if (!wt_chart_is_within(program, state, top) ||
        program->states[state].shape == WT_CHART_IS_HISTORY) {
        return false;
    }
    for (uint32_t at = state; at != top && !wt_set_has(set, at); at = program->states[at].parent) {
        const wt_chart_place *parent = &program->states[program->states[at].parent];
        if (parent->shape == WT_CHART_IS_COMPOUND &&
            wt_set_next(set, program->states[at].parent + 1, parent->end) < parent->end) {
            return false;
        }
    }
    for (uint32_t at = state; at != top; at = program->states[at].parent) {
        wt_set_add(set, at);
    }
    return true;
}

static void load_history(wt_chart_run *run, uint32_t number, wt_term keys) {
    const wt_chart_program *program = run->program;
    const wt_chart_place *history = &program->states[number];
    uint64_t *memory = wt_chart_memory_of(run, history);
    uint32_t end = program->states[history->parent].end;
    uint64_t remembered[WT_CHART_MOST_WORDS];
    wt_set_clear(remembered, program->words);
    if (wt_set_next(memory, history->parent + 1, end) < end) {
        return;
    }
    uint32_t state = 0;
    WT_FOR_ITEMS(key, keys) {
        state = find_state(program, key, state);
        if (place(program, remembered, state, history->parent)) {
            wt_set_add(memory, state);
        }
    }
}

void wt_chart_load_states(wt_chart_run *run, wt_term saved, wt_restore *restore) {
    const wt_chart_program *program = run->program;
    uint64_t *active = wt_chart_active(run);
    uint32_t state = 0;
    wt_set_add(active, 0);
    // Leaves first, so that one which has moved takes the chart with it.
    for (int pass = 0; pass < 2; pass++) {
        WT_FOR_ITEMS(key, wt_field(saved, "active")) {
            state = find_state(program, key, state);
            bool is_due = pass || (state && wt_set_has(program->leaves, state));
            if (is_due && !place(program, active, state, 0) && pass) {
                wt_report_node(restore->log, WITS_NOTE, run->activation->brain,
                               program->states[state].node, "state-dropped",
                               "the state '%s' is no longer active, as it is gone or has no place "
                               "beside the others",
                               wt_text_or(key, ""));
            }
        }
    }
    WT_FOR_ITEMS(history, wt_field(saved, "histories")) {
        state = find_state(program, wt_arg(history, 0), state);
        if (program->states[state].shape == WT_CHART_IS_HISTORY) {
            load_history(run, state, wt_arg(history, 1));
        }
    }
}
