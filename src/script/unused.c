#include "script/unused.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "script/brains.h"

typedef struct survey {
    const wt_stage *stage;
    wt_region region;
    WT_ARRAY(const char *) calls;
    wt_names settled; // What is called, and what has been warned of.
    wt_reporter reporter;
} survey;

static bool add_call(survey *self, const char *name, size_t length) {
    const char *copy = wt_region_text(&self->region, name, length);
    return copy && WT_PUSH(self->region.allocator, &self->calls, copy) &&
           wt_names_put(&self->settled, self->region.allocator, copy, length, 0);
}

// The label of a test or an action starts with its name.
static bool add_node(survey *self, const wits_node *node) {
    static const char *const kinds[] = {"test", "sense", "action", "do", "func"};
    bool is_call = false;
    for (size_t i = 0; i < WT_COUNT(kinds); i++) {
        is_call |= strcmp(node->kind, kinds[i]) == 0;
    }
    if (!is_call || node->callee) {
        return true;
    }
    const char *name = node->label + (strncmp(node->label, "(func ", 6) == 0 ? 6 : 0);
    size_t length = strcspn(name, " ()\"'");
    size_t last = wt_last_dotted_part(name, length);
    return add_call(self, name, length) &&
           (last == 0 || add_call(self, name + last, length - last));
}

static bool check_name(survey *self, bool is_action, wt_script_name name) {
    const wt_role *role = name.text ? wt_stage_find(self->stage, is_action, name.text) : NULL;
    if (!role || role->is_declared || self->reporter.warnings > WT_MOST_REPORTED ||
        wt_names_find(&self->settled, name.text, strlen(name.text)) != WITS_NONE) {
        return true;
    }
    wt_speller speller = wt_speller_make(name.text, strlen(name.text));
    for (uint32_t i = 0; i < self->calls.count; i++) {
        wt_speller_offer(&speller, self->calls.items[i]);
    }
    wt_warning(&self->reporter, name.span, "script-unused", "no brain uses the %s '%s'%s",
               is_action ? "action" : "sense", name.text, wt_speller_hint(&speller));
    return wt_names_put(&self->settled, self->region.allocator, name.text, strlen(name.text), 0);
}

wits_status wt_script_warn_unused(const wt_stage *stage, wits_crowd *crowd, wits_log log) {
    const wt_script *script = stage->script;
    const wits_allocator *allocator = script->region.allocator;
    survey self = {.stage = stage,
                   .region = wt_region_make(allocator),
                   .reporter = {.log = log, .source = &script->source}};
    wt_graphs graphs = {0};
    bool ok = wt_graphs_add_crowd(&graphs, allocator, crowd);
    for (uint32_t i = 0; ok && i < graphs.count; i++) {
        for (uint32_t node = 0; ok && node < graphs.items[i]->node_count; node++) {
            ok = add_node(&self, &graphs.items[i]->nodes[node]);
        }
    }
    for (uint32_t i = 0; ok && i < script->lines.count; i++) {
        const wt_script_line *line = &script->lines.items[i];
        ok = check_name(&self, true, line->action) && check_name(&self, false, line->sense);
    }
    WT_FREE_ARRAY(allocator, &graphs);
    WT_FREE_ARRAY(allocator, &self.calls);
    wt_names_free(&self.settled, allocator);
    wt_region_free(&self.region);
    return ok ? WITS_OK : WITS_ERROR_MEMORY;
}
