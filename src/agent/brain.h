// A compiled source, as the core and its engine share it.
#ifndef WT_BRAIN_H
#define WT_BRAIN_H

#include <wits/inspect.h>

#include "agent/vocabulary.h"
#include "base/names.h"
#include "base/source.h"

typedef struct wt_activation wt_activation;
typedef struct wt_engine wt_engine;

// A place where a brain calls a primitive. The first members repeat the target's, to save a load.
typedef struct wt_site {
    wits_query_fn *query;
    wits_run_fn *run; // NULL if the target is a brain.
    void *context;
    const wits_value *args; // If they are the same on every call; else NULL.
    uint32_t arg_count;
    uint32_t node;
    const wt_primitive *target;
    const wits_brain *brain; // The caller.
} wt_site;

struct wits_brain {
    // The engine sets these.
    wits_outcome (*tick)(wt_activation *activation);
    const void *program;
    uint32_t state_size;    // Bytes that each activation gets, zeroed.
    uint32_t usual_room;    // Further bytes of heap that an agent is expected to need.
    bool watches_facts;     // Whether it, or a brain that it calls, wants notice of changed facts.
    bool reads_own_letters; // As a root it goes through `turn->letters`, and needs no `receive`.
    uint64_t keepsake_key;  // Tells it from an agent's other brains, if it has a keepsake; else 0.

    const wt_engine *engine;
    wits_runtime *runtime;
    wits_vocabulary *vocabulary;
    int32_t references;
    bool has_restored_hooks; // Whether any action that it can reach has one.
    uint32_t height;         // The most brains that can lie below it.
    wt_region region;
    wt_primitive as_action;
    wits_graph graph;
    wt_names node_ids;
    WT_ARRAY(const wt_site *) sites; // By node; NULL where a node calls nothing.
    WT_ARRAY(wits_node) nodes;
    WT_ARRAY(wits_edge) edges;
    WT_ARRAY(wits_editable) editables;
    WT_ARRAY(wits_brain_file) files;
    WT_ARRAY(const wt_source *) sources;
    WT_ARRAY(wits_brain *) callees;
    // Both are worked out on loading, since the ways down to a shared callee can be countless.
    WT_ARRAY(const wits_brain *) keepers; // Those below it that have a keepsake, depth first.
    uint64_t fingerprint;
};

// A hash of the brain's own files, without those of the brains that it calls. Saves store it.
uint64_t wt_hash_sources(const wits_brain *brain);

// Writes "in the plan 'x', " for the outermost node round `node`, or nothing if there is none.
void wt_name_whereabouts(const wits_brain *brain, uint32_t node, wt_buffer *out);

// Reports at a node, or on the brain's file if `node` is WITS_NONE.
void wt_report_node(wits_log log, wits_severity severity, const wits_brain *brain, uint32_t node,
                    const char *code, const char *format, ...) WT_PRINTF(6, 7);

#endif
