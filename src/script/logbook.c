#include "script/logbook.h"

#include "base/text.h"
#include "script/values.h"

enum {
    MOST_ENTRIES = 300000
};

void wt_logbook_free(wt_logbook *logbook) {
    const wits_allocator *allocator = logbook->region.allocator;
    WT_FREE_ARRAY(allocator, &logbook->entries);
    WT_FREE_ARRAY(allocator, &logbook->chosen);
    WT_FREE_ARRAY(allocator, &logbook->open);
    WT_FREE_ARRAY(allocator, &logbook->active);
    wt_region_free(&logbook->region);
}

void wt_logbook_begin_tick(wt_logbook *logbook) {
    logbook->tick++;
    if (logbook->was_judged) {
        logbook->entries.count = logbook->chosen.count = 0;
        for (uint32_t i = 0; i < logbook->open.count; i++) {
            logbook->open.items[i].run_is_noted = false;
        }
    }
    logbook->was_judged = false;
}

static bool is_writing(const wt_logbook *logbook) {
    return logbook->is_kept && !logbook->is_full;
}

static void add_entry(wt_logbook *logbook, wt_logbook_entry entry) {
    wt_logbook_entries *entries = &logbook->entries;
    entry.tick = logbook->tick;
    logbook->is_full |= ++logbook->written > MOST_ENTRIES;
    if (!WT_PUSH(logbook->region.allocator, entries, entry)) {
        logbook->region.failed = true;
        return;
    }
    // The trace tells of a called brain only after the actions that it ran.
    bool comes_first = entry.is_brain && entry.kind != WT_ENTRY_STOPPED;
    for (wt_logbook_entry *at = entries->items + entries->count - 1;
         comes_first && at > entries->items && at[-1].tick == entry.tick && !at[-1].is_brain;
         at--) {
        at[0] = at[-1];
        at[-1] = entry;
    }
}

static wt_logbook_entry *find_open(wt_logbook *logbook, wits_agent agent, const void *handle) {
    for (uint32_t i = 0; i < logbook->open.count; i++) {
        wt_logbook_entry *open = &logbook->open.items[i];
        if (open->handle == handle && wt_same_agent(open->agent, agent)) {
            return open;
        }
    }
    return NULL;
}

static wt_logbook_entry *add_open(wt_logbook *logbook, wt_logbook_entry action) {
    action.kind = WT_ENTRY_OPEN;
    logbook->region.failed |= !WT_PUSH(logbook->region.allocator, &logbook->open, action);
    return logbook->region.failed ? NULL : &logbook->open.items[logbook->open.count - 1];
}

static void note_action(wt_logbook *logbook, wt_logbook_entry_kind kind, wt_logbook_entry *open,
                        wits_result result) {
    bool goes_on = kind == WT_ENTRY_RAN && result == WITS_RUNNING;
    if (!open || kind == WT_ENTRY_OPEN || (goes_on && open->run_is_noted)) {
        return;
    }
    wt_logbook_entry entry = *open;
    entry.kind = kind;
    entry.result = result;
    // An action that ends was noted when it began to run, and must not count twice.
    bool is_noted = kind == WT_ENTRY_RAN && open->run_is_noted;
    for (uint32_t i = logbook->entries.count; is_noted && i-- > 0;) {
        wt_logbook_entry *earlier = &logbook->entries.items[i];
        if (earlier->kind == WT_ENTRY_RAN && earlier->handle == open->handle &&
            wt_same_agent(earlier->agent, open->agent)) {
            earlier->result = result;
            earlier->tick = logbook->tick;
            break;
        }
    }
    open->run_is_noted = goes_on;
    open->result = result;
    if (!is_noted) {
        add_entry(logbook, entry);
    }
    if (kind == WT_ENTRY_STOPPED) {
        const wt_logbook_entry *end = logbook->open.items + --logbook->open.count;
        memmove(open, open + 1, (size_t)(end - open) * sizeof *open);
    }
}

static wits_value keep_variables(wt_region *region, const wits_call *call) {
    wits_binding bindings[WITS_MAX_ARGS];
    wits_value pairs[WITS_MAX_ARGS];
    uint32_t count = wits_call_variables(call, bindings, WITS_MAX_ARGS);
    count = WT_MIN(count, WITS_MAX_ARGS);
    for (uint32_t i = 0; i < count; i++) {
        pairs[i] = wt_keep_compound(region, bindings[i].name, &bindings[i].value, 1);
    }
    return count ? wt_keep_compound(region, NULL, pairs, count) : wits_nil();
}

void wt_logbook_note_call(wt_logbook *logbook, wt_logbook_entry_kind kind, const char *name,
                          const wits_call *call, wits_result result) {
    if (!is_writing(logbook)) {
        return;
    }
    wt_logbook_entry *open = find_open(logbook, call->agent, call->state);
    if (!open) {
        wt_region *region = &logbook->region;
        open = add_open(logbook, (wt_logbook_entry){.agent = call->agent,
                                                    .name = name,
                                                    .arguments = wt_keep_compound(
                                                        region, NULL, call->args, call->arg_count),
                                                    .variables = keep_variables(region, call),
                                                    .handle = call->state});
    }
    note_action(logbook, kind, open, result);
}

void wt_logbook_note_speech(wt_logbook *logbook, wt_logbook_entry_kind kind, wits_agent agent,
                            const char *name, const wits_value *arguments, uint32_t count) {
    const char *kept = is_writing(logbook) ? wt_region_string(&logbook->region, name) : NULL;
    if (kept) {
        add_entry(logbook, (wt_logbook_entry){.kind = kind,
                                              .agent = agent,
                                              .name = kept,
                                              .arguments = wt_keep_compound(&logbook->region, NULL,
                                                                            arguments, count)});
    }
}

static void note_brain(wt_logbook *logbook, wt_logbook_entry_kind kind,
                       const wits_trace_event *event, const wits_node *node) {
    wt_logbook_entry *open = find_open(logbook, event->agent, node);
    if (!open) {
        wits_value arguments[WITS_MAX_ARGS];
        uint32_t count = WT_MIN(wits_value_count(event->value), WITS_MAX_ARGS);
        for (uint32_t i = 0; i < count; i++) {
            arguments[i] = wits_value_at(event->value, i);
        }
        const char *file = wt_path_name(wits_brain_graph(node->callee)->files[0].path);
        wt_region *region = &logbook->region;
        open = add_open(logbook, (wt_logbook_entry){
                                     .agent = event->agent,
                                     .name = wt_region_text(
                                         region, file, (size_t)(wt_path_extension(file) - file)),
                                     .arguments = wt_keep_compound(region, NULL, arguments, count),
                                     .is_brain = true,
                                     .handle = node});
    }
    note_action(logbook, kind, open,
                kind == WT_ENTRY_RAN ? (wits_result)event->detail : WITS_RUNNING);
}

static void add_node(wt_logbook *logbook, wt_visited_nodes *nodes, wt_visited_node visited) {
    for (uint32_t i = 0; i < nodes->count; i++) {
        if (nodes->items[i].node == visited.node &&
            wt_same_agent(nodes->items[i].agent, visited.agent)) {
            return;
        }
    }
    logbook->region.failed |= !WT_PUSH(logbook->region.allocator, nodes, visited);
}

static void forget_states(wt_logbook *logbook, wits_agent agent) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < logbook->active.count; i++) {
        if (!wt_same_agent(logbook->active.items[i].agent, agent)) {
            logbook->active.items[kept++] = logbook->active.items[i];
        }
    }
    logbook->active.count = kept;
}

void wt_logbook_note_event(wt_logbook *logbook, const wits_trace_event *event) {
    if (!is_writing(logbook)) {
        return;
    }
    if (event->kind == WITS_TRACE_TICK) {
        forget_states(logbook, event->agent);
    }
    if (event->node == WITS_NONE) {
        return;
    }
    const wits_node *node = &wits_brain_graph(event->brain)->nodes[event->node];
    if (event->kind == WITS_TRACE_CHOOSE) {
        add_node(logbook, &logbook->chosen, (wt_visited_node){event->agent, node});
    } else if (event->kind == WITS_TRACE_STATE && event->detail == WITS_STATE_ACTIVE &&
               strcmp(wits_brain_graph(event->brain)->engine, "chart") == 0) {
        add_node(logbook, &logbook->active, (wt_visited_node){event->agent, node});
    } else if (node->callee && event->kind >= WITS_TRACE_START && event->kind <= WITS_TRACE_STOP) {
        note_brain(logbook, (wt_logbook_entry_kind)(event->kind - WITS_TRACE_START), event, node);
    }
}

void wt_logbook_forget(wt_logbook *logbook, wits_agent agent) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < logbook->open.count; i++) {
        if (!wt_same_agent(logbook->open.items[i].agent, agent)) {
            logbook->open.items[kept++] = logbook->open.items[i];
        }
    }
    logbook->open.count = kept;
    forget_states(logbook, agent);
}
