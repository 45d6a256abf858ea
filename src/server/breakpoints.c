// The methods that set, change, list and remove breakpoints.
#include "base/runtime.h"
#include "server/breakpoint.h"
#include "server/condition_names.h"
#include "server/topics.h"

static bool has_file(const wits_graph *graph, const char *path) {
    bool has = false;
    for (uint32_t i = 0; i < graph->file_count; i++) {
        has |= strcmp(graph->files[i].path, path) == 0;
    }
    return has;
}

// In the newest brain that has its file. NULL if an edit took it away, or no brain has that file.
static const wits_node *find_node(const wt_call *call, const wt_breakpoint *breakpoint) {
    wt_recording *recording = call->subject ? call->subject->recording : NULL;
    const wits_graph *graph = NULL;
    uint32_t number = recording ? wt_recording_about(recording).brain_count : 0;
    while (number > 0 && (wt_recording_brain(recording, number, &graph) != WITS_OK ||
                          !has_file(graph, breakpoint->path))) {
        number--;
    }
    for (uint32_t i = 0; number > 0 && i < graph->node_count; i++) {
        if (wt_breakpoint_is_at(breakpoint, graph, &graph->nodes[i])) {
            return &graph->nodes[i];
        }
    }
    return NULL;
}

static json_t *list(wt_call *call) {
    const wt_breakpoints *all = call->state;
    json_t *json = json_array();
    for (size_t at = 0; at < all->count; at++) {
        const wt_breakpoint *each = &all->items[at];
        const wits_node *node = find_node(call, each);
        json = wt_json_append(
            json, json_pack("{sI so so so so so sb sI}", "id", (json_int_t)each->id, "path",
                            wt_json_text(each->path), "node", wt_json_text(each->node), "label",
                            wt_json_text(node ? node->label : each->label), "line",
                            wt_json_index(node ? node->line : WITS_NONE), "condition",
                            wt_json_text(each->condition_text), "enabled", each->enabled, "hits",
                            (json_int_t)each->hits));
    }
    return json;
}

// Gives the list, and sends it to every tab.
static json_t *announce(wt_call *call) {
    json_t *json = list(call);
    if (json) {
        wt_studio_notify(call->studio, "breakpoints", json_incref(json));
    }
    return json;
}

static json_t *announce_change(wt_call *call) {
    ((wt_breakpoints *)call->state)->is_known = false;
    return announce(call);
}

static bool is_blank(const char *text) {
    return text[strspn(text, " \t\r\n")] == '\0';
}

// Makes `*slot` a copy of `wanted` with texts of its own. On failure it is left as it was.
static bool store(wt_call *call, wt_breakpoint *slot, wt_breakpoint wanted) {
    wt_region *region = &wanted.region;
    *region = wt_region_make(&call->runtime->allocator);
    wanted.path = wt_region_string(region, wanted.path);
    wanted.node = wt_region_string(region, wanted.node);
    wanted.label = wt_region_string(region, wanted.label);
    wanted.condition_text = wt_region_string(region, wanted.condition_text);
    wanted.condition = NULL;
    wits_status status = region->failed ? WITS_ERROR_MEMORY : WITS_OK;
    if (status == WITS_OK && !is_blank(wanted.condition_text)) {
        status = wt_read_condition_for(call, region, wanted.condition_text, &wanted.condition);
    }
    wt_region_free(status == WITS_OK ? &slot->region : region);
    if (status != WITS_OK) {
        wt_call_fail_status(call, status);
        return false;
    }
    *slot = wanted;
    return true;
}

static json_t *set(wt_call *call) {
    wt_breakpoints *all = call->state;
    const wits_graph *graph = NULL;
    const wits_node *node = NULL;
    wt_breakpoint wanted = {.id = all->last_id + 1, .enabled = true};
    if (!wt_param_breakpoint_place(call, &graph, &node) ||
        !wt_param_text(call, "condition", WT_OPTIONAL, &wanted.condition_text)) {
        return NULL;
    }
    uint32_t index = 0;
    while (index < all->count && !wt_breakpoint_is_at(&all->items[index], graph, node)) {
        index++;
    }
    if (index == WT_MOST_BREAKPOINTS) {
        return wt_call_fail(call, "too-many-breakpoints",
                            "there are already %d breakpoints; remove one", WT_MOST_BREAKPOINTS);
    }
    // One that was moved here must not wipe the condition of the one that it replaces.
    if (!wanted.condition_text) {
        wanted.condition_text = index < all->count ? all->items[index].condition_text : "";
    }
    wanted.path = graph->files[node->file].path;
    wanted.node = node->id;
    wanted.label = node->label;
    if (!store(call, &all->items[index], wanted)) {
        return NULL;
    }
    all->allocator = &call->runtime->allocator;
    all->count += index == all->count;
    all->last_id++;
    return announce_change(call);
}

static wt_breakpoint *find(wt_call *call) {
    wt_breakpoints *all = call->state;
    uint32_t id = 0;
    if (!wt_param_index(call, "id", WT_REQUIRED, &id)) {
        return NULL;
    }
    for (uint32_t i = 0; i < all->count; i++) {
        if (all->items[i].id == id) {
            return &all->items[i];
        }
    }
    wt_call_fail(call, "no-such-breakpoint", "no breakpoint is number %u", id);
    return NULL;
}

static json_t *change(wt_call *call) {
    wt_breakpoint *breakpoint = find(call);
    if (!breakpoint) {
        return NULL;
    }
    wt_breakpoint wanted = *breakpoint;
    if (!wt_param_flag(call, "enabled", WT_OPTIONAL, &wanted.enabled) ||
        !wt_param_text(call, "condition", WT_OPTIONAL, &wanted.condition_text)) {
        return NULL;
    }
    // A condition that stays is not read again, since another game may lack its senses.
    if (wanted.condition_text == breakpoint->condition_text) {
        breakpoint->enabled = wanted.enabled;
    } else if (!store(call, breakpoint, wanted)) {
        return NULL;
    }
    return announce_change(call);
}

static json_t *remove_one(wt_call *call) {
    wt_breakpoints *all = call->state;
    wt_breakpoint *breakpoint = find(call);
    if (!breakpoint) {
        return NULL;
    }
    wt_breakpoint *last = &all->items[--all->count];
    wt_region_free(&breakpoint->region);
    memmove(breakpoint, breakpoint + 1, (size_t)(last - breakpoint) * sizeof *breakpoint);
    *last = (wt_breakpoint){0};
    return announce_change(call);
}

static void opened(wt_call *call) {
    wt_breakpoints *all = call->state;
    for (uint32_t i = 0; i < all->count; i++) {
        all->items[i].hits = 0;
    }
    all->is_known = false;
}

static json_t *after_step(wt_call *call) {
    json_t *reason = wt_breakpoints_watch(call->state, call);
    if (reason) {
        json_decref(announce(call));
    }
    return reason;
}

static void close_all(void *state) {
    wt_breakpoints *all = state;
    for (uint32_t i = 0; i < all->count; i++) {
        wt_region_free(&all->items[i].region);
    }
    if (all->allocator) {
        WT_FREE_ARRAY(all->allocator, &all->within);
    }
}

static const wt_method methods[] = {
    {"breakpoints", list, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
    {"set_breakpoint", set, WT_NEEDS_SUBJECT, WT_KEPT_NEVER},
    {"change_breakpoint", change, WT_NEEDS_SUBJECT, WT_KEPT_NEVER},
    {"remove_breakpoint", remove_one, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
};

const wt_topic wt_breakpoints_topic = {.methods = methods,
                                       .method_count = WT_COUNT(methods),
                                       .state_size = sizeof(wt_breakpoints),
                                       .opened = opened,
                                       .after_step = after_step,
                                       .close = close_all};
