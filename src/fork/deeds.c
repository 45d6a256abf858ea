#include "fork/deeds.h"

#include "base/buffer.h"
#include "base/hash.h"

enum {
    // A runaway brain's further actions are not compared.
    MOST_IN_A_STEP = 256
};

void wt_deeds_free(wt_deeds *deeds) {
    for (size_t i = 0; i < WT_COUNT(deeds->doers); i++) {
        WT_FREE_ARRAY(deeds->allocator, &deeds->doers[i].started);
        WT_FREE_ARRAY(deeds->allocator, &deeds->doers[i].ran);
    }
}

static uint64_t hash_call(const wits_graph *graph, const wits_node *node) {
    const char *path = graph->files[0].path;
    return wt_hash_bytes(wt_hash_bytes(0, path, strlen(path)), node->id, strlen(node->id));
}

static wt_started *find_started(const wt_doer *doer, uint64_t call) {
    for (uint32_t i = 0; i < doer->started.count; i++) {
        if (doer->started.items[i].call == call) {
            return &doer->started.items[i];
        }
    }
    return NULL;
}

static bool note_start(wt_deeds *deeds, wt_doer *doer, uint64_t call, wits_value action) {
    wt_started *started = find_started(doer, call);
    if (!started) {
        if (!WT_PUSH(deeds->allocator, &doer->started, ((wt_started){.call = call}))) {
            return false;
        }
        started = &doer->started.items[doer->started.count - 1];
    }
    wt_buffer text = wt_buffer_in(started->text, sizeof started->text);
    wits_value_print(action, wt_buffer_sink(&text));
    wt_buffer_text(&text);
    return true;
}

// Where a call stands is no part of a decision: an edit may move or rename what leads to it.
static bool has_run(const wt_doer *doer, const wt_ran *wanted) {
    for (uint32_t i = 0; i < doer->ran.count; i++) {
        const wt_ran *ran = &doer->ran.items[i];
        if (ran->text[0] && wanted->text[0] ? strcmp(ran->text, wanted->text) == 0
                                            : strcmp(ran->node->label, wanted->node->label) == 0) {
            return true;
        }
    }
    return false;
}

static bool note_run(wt_deeds *deeds, wt_doer *doer, const wits_graph *graph,
                     const wits_node *node) {
    wt_ran ran = {.graph = graph, .node = node};
    const wt_started *started = find_started(doer, hash_call(graph, node));
    if (started) {
        memcpy(ran.text, started->text, sizeof ran.text);
    }
    return doer->ran.count == MOST_IN_A_STEP || has_run(doer, &ran) ||
           WT_PUSH(deeds->allocator, &doer->ran, ran);
}

void wt_deeds_record(void *context, const wits_trace_event *event) {
    wt_deeds *deeds = context;
    bool is_deed = event->kind == WITS_TRACE_START || event->kind == WITS_TRACE_RUN;
    if (!is_deed || event->agent.index >= WITS_ARENA_MAX_AGENTS || event->node == WITS_NONE) {
        return;
    }
    wt_doer *doer = &deeds->doers[event->agent.index];
    const wits_graph *graph = wits_brain_graph(event->brain);
    const wits_node *node = &graph->nodes[event->node];
    // A called brain does nothing but through its own actions.
    if (!node->callee) {
        deeds->failed |= event->kind == WITS_TRACE_START
                             ? !note_start(deeds, doer, hash_call(graph, node), event->value)
                             : !note_run(deeds, doer, graph, node);
    }
}

void wt_deeds_end_step(wt_deeds *deeds) {
    for (size_t i = 0; i < WT_COUNT(deeds->doers); i++) {
        deeds->doers[i].ran.count = 0;
    }
}

const wt_ran *wt_deeds_unshared(const wt_doer *doer, const wt_doer *other) {
    for (uint32_t i = 0; i < doer->ran.count; i++) {
        if (!has_run(other, &doer->ran.items[i])) {
            return &doer->ran.items[i];
        }
    }
    return NULL;
}

wt_deed wt_deed_of(const wt_ran *ran, wt_region *region) {
    if (!ran) {
        return (wt_deed){0};
    }
    const wits_node *node = ran->node;
    return (wt_deed){.action = wt_region_string(region, ran->text[0] ? ran->text : node->label),
                     .path = wt_region_string(region, ran->graph->files[node->file].path),
                     .node = wt_region_string(region, node->id),
                     .line = node->line,
                     .column = node->column};
}
