#include "agent/brain.h"

#include "agent/engine.h"
#include "base/diagnostic.h"
#include "base/hash.h"

wits_vocabulary *wits_brain_retain_vocabulary(const wits_brain *brain) {
    wits_vocabulary *vocabulary = brain ? brain->vocabulary : NULL;
    if (vocabulary) {
        wt_vocabulary_retain(vocabulary);
    }
    return vocabulary;
}

wits_brain *wits_brain_retain(wits_brain *brain) {
    if (brain) {
        wt_atomic_add(&brain->references, 1);
    }
    return brain;
}

void wits_brain_release(wits_brain *brain) {
    if (!brain || wt_atomic_add(&brain->references, -1) > 0) {
        return;
    }
    const wits_allocator *allocator = &brain->runtime->allocator;
    if (brain->engine->release) {
        brain->engine->release(brain);
    }
    for (uint32_t i = 0; i < brain->callees.count; i++) {
        wits_brain_release(brain->callees.items[i]);
    }
    wits_vocabulary_release(brain->vocabulary);
    WT_FREE_ARRAY(allocator, &brain->callees);
    WT_FREE_ARRAY(allocator, &brain->keepers);
    WT_FREE_ARRAY(allocator, &brain->sources);
    WT_FREE_ARRAY(allocator, &brain->files);
    WT_FREE_ARRAY(allocator, &brain->editables);
    WT_FREE_ARRAY(allocator, &brain->edges);
    WT_FREE_ARRAY(allocator, &brain->nodes);
    WT_FREE_ARRAY(allocator, &brain->sites);
    wt_names_free(&brain->node_ids, allocator);
    wt_region_free(&brain->region);
    wt_free(allocator, brain, sizeof *brain);
}

const wits_graph *wits_brain_graph(const wits_brain *brain) {
    return &brain->graph;
}

// Each brain is asked once, as many may call the same one.
bool wits_brain_reads_fact(const wits_brain *brain, const char *name) {
    enum {
        MOST_ASKED = 64
    };
    const wits_brain *found[MOST_ASKED] = {brain};
    uint32_t count = 1;
    for (uint32_t asked = 0; brain && name && asked < count; asked++) {
        brain = found[asked];
        if (brain->engine->reads_fact && brain->engine->reads_fact(brain, name)) {
            return true;
        }
        for (uint32_t i = 0; i < brain->callees.count; i++) {
            const wits_brain *callee = brain->callees.items[i];
            uint32_t known = 0;
            while (known < count && found[known] != callee) {
                known++;
            }
            if (known == count && callee->graph.reads_facts) {
                if (count == MOST_ASKED) {
                    return true;
                }
                found[count++] = callee;
            }
        }
    }
    return false;
}

uint32_t wits_brain_find_node(const wits_brain *brain, const char *id) {
    return wt_names_find(&brain->node_ids, id, strlen(id));
}

size_t wits_brain_file_offset(const wits_brain *brain, uint32_t file, uint32_t offset) {
    return file < brain->sources.count
               ? wt_source_original_offset(brain->sources.items[file], offset)
               : 0;
}

void wt_name_whereabouts(const wits_brain *brain, uint32_t node, wt_buffer *out) {
    if (node < brain->nodes.count) {
        const wits_node *outermost = &brain->nodes.items[node];
        while (outermost->parent != WITS_NONE) {
            outermost = &brain->nodes.items[outermost->parent];
        }
        wt_buffer_printf(out, "in the %s '%.200s', ", outermost->kind, outermost->label);
    }
}

void wt_report_node(wits_log log, wits_severity severity, const wits_brain *brain, uint32_t node,
                    const char *code, const char *format, ...) {
    va_list args;
    va_start(args, format);
    if (node < brain->nodes.count) {
        const wits_node *place = &brain->nodes.items[node];
        wt_reporter reporter = {.log = log, .source = brain->sources.items[place->file]};
        wt_vreport(&reporter, severity, place->span, code, format, args);
    } else {
        char message[WT_LONGEST_MESSAGE];
        wt_format_message(message, format, args);
        wt_report_file(log, severity, brain->files.items[0].path, code, "%s", message);
    }
    va_end(args);
}

void wits_brain_report(const wits_brain *brain, uint32_t node, wits_log log, wits_severity severity,
                       const char *code, const char *message) {
    wt_report_node(log, severity, brain, node, code, "%s", message);
}

uint64_t wt_hash_sources(const wits_brain *brain) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < brain->files.count; i++) {
        hash = wt_hash_bytes(hash, brain->files.items[i].text, brain->files.items[i].length);
    }
    return hash;
}

uint64_t wits_brain_fingerprint(const wits_brain *brain) {
    return brain->fingerprint;
}
