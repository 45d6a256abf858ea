#include "script/unused.h"

#include <wits/inspect.h>

#include "base/diagnostic.h"
#include "base/names.h"
#include "base/text.h"

typedef struct survey {
    wt_region region;
    WT_ARRAY(const wits_graph *) graphs;
    WT_ARRAY(const char *) calls;
    wt_names settled; // What is called, and what has been warned of.
    wt_reporter reporter;
} survey;

static bool add_brain(survey *self, const wits_brain *brain) {
    const wits_graph *graph = wits_brain_graph(brain);
    for (uint32_t i = 0; i < self->graphs.count; i++) {
        if (self->graphs.items[i] == graph) {
            return true;
        }
    }
    return WT_PUSH(self->region.allocator, &self->graphs, graph);
}

static bool add_call(survey *self, const char *name, size_t length) {
    const char *copy = wt_region_text(&self->region, name, length);
    return copy && WT_PUSH(self->region.allocator, &self->calls, copy) &&
           wt_names_put(&self->settled, self->region.allocator, copy, length, 0);
}

// The label of a test or an action starts with its name.
static bool add_node(survey *self, const wits_node *node) {
    if (node->callee) {
        return add_brain(self, node->callee);
    }
    static const char *const kinds[] = {"test", "sense", "action", "do"};
    bool is_call = false;
    for (size_t i = 0; i < WT_COUNT(kinds); i++) {
        is_call |= strcmp(node->kind, kinds[i]) == 0;
    }
    if (!is_call) {
        return true;
    }
    size_t length = strcspn(node->label, " (\"'");
    size_t last = wt_last_dotted_part(node->label, length);
    return add_call(self, node->label, length) &&
           (last == 0 || add_call(self, node->label + last, length - last));
}

static bool check_name(survey *self, const char *kind, wt_script_name name) {
    size_t length = name.text ? strlen(name.text) : 0;
    if (!name.text || wt_names_find(&self->settled, name.text, length) != WITS_NONE ||
        self->reporter.warnings > WT_MOST_REPORTED) {
        return true;
    }
    wt_speller speller = wt_speller_make(name.text, length);
    for (uint32_t i = 0; i < self->calls.count; i++) {
        wt_speller_offer(&speller, self->calls.items[i]);
    }
    wt_warning(&self->reporter, name.span, "script-unused", "no brain uses the %s '%s'%s", kind,
               name.text, wt_speller_hint(&speller));
    return wt_names_put(&self->settled, self->region.allocator, name.text, length, 0);
}

wits_status wt_script_warn_unused(const wt_script *script, wits_crowd *crowd, wits_log log) {
    const wits_allocator *allocator = script->region.allocator;
    survey self = {.region = wt_region_make(allocator),
                   .reporter = {.log = log, .source = &script->source}};
    bool ok = true;
    for (wits_agent agent = {0}; ok && wits_crowd_next(crowd, &agent);) {
        ok = add_brain(&self, wits_agent_brain(agent));
    }
    for (uint32_t i = 0; ok && i < self.graphs.count; i++) {
        const wits_graph *graph = self.graphs.items[i];
        for (uint32_t node = 0; ok && node < graph->node_count; node++) {
            ok = add_node(&self, &graph->nodes[node]);
        }
    }
    for (uint32_t i = 0; ok && i < script->lines.count; i++) {
        const wt_script_line *line = &script->lines.items[i];
        ok = check_name(&self, "action", line->action) && check_name(&self, "sense", line->sense);
    }
    WT_FREE_ARRAY(allocator, &self.graphs);
    WT_FREE_ARRAY(allocator, &self.calls);
    wt_names_free(&self.settled, allocator);
    wt_region_free(&self.region);
    return ok ? WITS_OK : WITS_ERROR_MEMORY;
}
