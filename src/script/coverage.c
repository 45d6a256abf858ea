#include "script/coverage.h"

#include <stdlib.h>

#include "base/text.h"
#include "script/brains.h"

enum {
    LONGEST_LINE = 200
};

const char *wt_part_kind_text(wt_part_kind kind) {
    static const char *const words[] = {"drive", "transition", "rule", "plan", "operator"};
    return words[kind];
}

void wt_coverage_free(wt_coverage *coverage) {
    WT_FREE_ARRAY(coverage->region.allocator, &coverage->parts);
    wt_names_free(&coverage->by_key, coverage->region.allocator);
    wt_region_free(&coverage->region);
}

// A state of a rule network has either rules or a network of its own.
static bool holds_network(const wits_graph *graph, uint32_t state) {
    for (uint32_t i = state + 1; i < graph->node_count; i++) {
        const wits_node *node = &graph->nodes[i];
        if (node->parent == state &&
            (strcmp(node->kind, "initial") == 0 || strcmp(node->kind, "region") == 0)) {
            return true;
        }
    }
    return false;
}

// WT_PART_KIND_COUNT for a node that is not counted.
static wt_part_kind kind_of(const wits_graph *graph, uint32_t index) {
    static const struct {
        const char *engine;
        const char *node;
        wt_part_kind part;
    } counted[] = {
        {"posh", "drive", WT_PART_DRIVE},   {"chart", "transition", WT_PART_TRANSITION},
        {"rules", "rule", WT_PART_RULE},    {"rules", "state", WT_PART_RULE},
        {"bdi", "rule", WT_PART_RULE},      {"bdi", "plan", WT_PART_PLAN},
        {"goap", "step", WT_PART_OPERATOR},
    };
    const char *kind = graph->nodes[index].kind;
    for (size_t i = 0; i < WT_COUNT(counted); i++) {
        if (strcmp(kind, counted[i].node) == 0 && strcmp(graph->engine, counted[i].engine) == 0) {
            return strcmp(kind, "state") == 0 && holds_network(graph, index) ? WT_PART_KIND_COUNT
                                                                             : counted[i].part;
        }
    }
    return WT_PART_KIND_COUNT;
}

static const char *keep_line(wt_region *region, const wits_brain_file *file, uint32_t offset) {
    const char *line = file->text + WT_MIN(offset, file->length);
    while (line > file->text && line[-1] != '\n') {
        line--;
    }
    line += strspn(line, " \t");
    size_t length = WT_MIN(strcspn(line, "\n"), LONGEST_LINE);
    return wt_region_text(region, line, wt_utf8_whole_length(line, length));
}

static wt_part *add_part(wt_coverage *coverage, const wits_graph *graph, uint32_t index,
                         wt_part_kind kind, wt_buffer *key) {
    wt_region *region = &coverage->region;
    const wits_node *node = &graph->nodes[index];
    const char *kept = wt_region_string(region, wt_buffer_text(key));
    wt_part part = {.kind = kind,
                    .id = wt_region_string(region, node->id),
                    .label = wt_region_string(region, node->label),
                    .path = wt_region_text(region, key->bytes, key->size - strlen(node->id) - 1),
                    .line = node->line,
                    .column = node->column,
                    .line_text = keep_line(region, &graph->files[node->file], node->span.begin)};
    if (region->failed || !WT_PUSH(region->allocator, &coverage->parts, part) ||
        !wt_names_put(&coverage->by_key, region->allocator, kept, key->size,
                      coverage->parts.count - 1)) {
        region->failed = true;
        return NULL;
    }
    coverage->totals[kind]++;
    return &coverage->parts.items[coverage->parts.count - 1];
}

// NULL for a node that is not counted.
static wt_part *part_of(wt_coverage *coverage, const wits_graph *graph, uint32_t index) {
    wt_part_kind kind = kind_of(graph, index);
    if (kind == WT_PART_KIND_COUNT) {
        return NULL;
    }
    wt_buffer key = wt_buffer_make(coverage->region.allocator);
    wt_buffer_add_string(&key, graph->files[graph->nodes[index].file].path);
    wt_buffer_tidy_path(&key);
    wt_buffer_printf(&key, "\n%s", graph->nodes[index].id);
    uint32_t known = wt_names_find(&coverage->by_key, wt_buffer_text(&key), key.size);
    coverage->region.failed |= key.failed;
    wt_part *part = coverage->region.failed ? NULL
                    : known == WITS_NONE    ? add_part(coverage, graph, index, kind, &key)
                                            : &coverage->parts.items[known];
    wt_buffer_free(&key);
    return part;
}

// An operator is reached when its action runs, and any other part when it is chosen.
static void record(void *context, const wits_trace_event *event) {
    wt_coverage *coverage = context;
    bool is_run = event->kind == WITS_TRACE_RUN;
    if ((!is_run && event->kind != WITS_TRACE_CHOOSE) || event->node == WITS_NONE) {
        return;
    }
    const wits_graph *graph = wits_brain_graph(event->brain);
    uint32_t node = is_run ? graph->nodes[event->node].parent : event->node;
    if (node == WITS_NONE || is_run != (kind_of(graph, node) == WT_PART_OPERATOR)) {
        return;
    }
    wt_part *part = part_of(coverage, graph, node);
    if (part && !part->reached) {
        part->reached = true;
        coverage->reached[part->kind]++;
    }
}

wits_tracer wt_coverage_tracer(wt_coverage *coverage) {
    return (wits_tracer){record, coverage};
}

void wt_coverage_add_crowd(wt_coverage *coverage, wits_crowd *crowd) {
    wt_graphs graphs = {0};
    coverage->region.failed |= !wt_graphs_add_crowd(&graphs, coverage->region.allocator, crowd);
    for (uint32_t i = 0; i < graphs.count; i++) {
        for (uint32_t node = 0; node < graphs.items[i]->node_count; node++) {
            part_of(coverage, graphs.items[i], node);
        }
    }
    WT_FREE_ARRAY(coverage->region.allocator, &graphs);
}

static int compare_parts(const void *first, const void *second) {
    const wt_part *a = first;
    const wt_part *b = second;
    int by_path = strcmp(a->path, b->path);
    return by_path                  ? by_path
           : a->line != b->line     ? (a->line < b->line ? -1 : 1)
           : a->column != b->column ? (a->column < b->column ? -1 : 1)
                                    : strcmp(a->id, b->id);
}

void wt_coverage_sort(wt_coverage *coverage) {
    if (coverage->parts.count > 1) {
        qsort(coverage->parts.items, coverage->parts.count, sizeof(wt_part), compare_parts);
    }
}
