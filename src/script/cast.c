#include "script/cast.h"

#include <wits/inspect.h>

#include "base/text.h"

enum {
    // Ample, so that a tick of a script is a whole decision and is not paused midway.
    TRACED_BUDGET = 1000000,
    // Small, because the clock moves and mail is delivered only between ticks.
    QUIET_BUDGET = 10000,
    LONGEST_STEM = 99
};

// An AgentSpeak program prints for itself.
static bool is_traced(const wits_brain *brain) {
    return strcmp(wits_brain_graph(brain)->engine, "bdi") != 0;
}

static wits_status create(wt_cast *cast, wits_agent_def def) {
    bool traced = is_traced(def.brain);
    def.budget = traced ? TRACED_BUDGET : QUIET_BUDGET;
    def.memory_cap = cast->memory_cap;
    def.user = traced ? cast : NULL;
    wits_agent agent;
    wits_status status = wits_agent_create(cast->crowd, &def, &agent);
    if (status != WITS_OK || !traced) {
        return status;
    }
    const wits_allocator *allocator = cast->shelf.region.allocator;
    bool is_listed = strcmp(wits_brain_graph(def.brain)->engine, "chart") == 0
                         ? WT_PUSH(allocator, &cast->machines, agent)
                         : WT_PUSH(allocator, &cast->traced, agent);
    return is_listed ? WITS_OK : WITS_ERROR_MEMORY;
}

// Numbers a name that is taken, from `number` on.
static const char *make_unique(wits_crowd *crowd, wt_buffer *name, const char *separator,
                               unsigned number) {
    for (size_t length = name->size;
         !name->failed && wits_agent_exists(wits_crowd_find(crowd, wt_buffer_text(name)));) {
        name->size = length;
        wt_buffer_printf(name, "%s%u", separator, number++);
    }
    return wt_buffer_text(name);
}

// Its name is "guard", or else "guard2".
static wits_status add_file(wt_cast *cast, const char *path, const char *wanted) {
    wits_agent_def def = wits_agent_defaults();
    wits_status status = wt_shelf_load(&cast->shelf, path, &def.brain);
    if (status != WITS_OK) {
        return status;
    }
    char storage[LONGEST_STEM + 32];
    wt_buffer name = wt_buffer_in(storage, sizeof storage);
    const char *stem = wanted ? wanted : wt_path_name(path);
    size_t length = wanted ? strlen(wanted) : (size_t)(wt_path_extension(path) - stem);
    length = wt_utf8_whole_length(stem, WT_MIN(length, LONGEST_STEM));
    wt_buffer_add(&name, length ? stem : "agent", length ? length : strlen("agent"));
    def.name = make_unique(cast->crowd, &name, "", 2);
    return create(cast, def);
}

// Any parameters that an AgentSpeak brain declares come before the three that a project gives.
static uint32_t list_arguments(const wits_brain *brain, const wt_project_agent *entry,
                               wits_value *args) {
    const wits_graph *graph = wits_brain_graph(brain);
    const wits_value given[] = {wits_string(entry->beliefs), wits_string(entry->goals),
                                entry->options};
    uint32_t declared = graph->parameter_count - (uint32_t)WT_COUNT(given);
    for (uint32_t i = 0; i < graph->parameter_count; i++) {
        args[i] = i < declared ? graph->parameters[i].fallback : given[i - declared];
    }
    return graph->parameter_count;
}

// As in Jason, copies are "bob1" and "bob2", and a second "bob" is "bob_1".
static wits_status add_entry(wt_cast *cast, const wt_project *project,
                             const wt_project_agent *entry) {
    wits_agent_def def = wits_agent_defaults();
    wits_status status =
        wt_shelf_search(&cast->shelf, entry->file, project->source.path, &def.brain);
    wits_value args[WITS_MAX_ARGS];
    def.args = args;
    def.arg_count =
        status == WITS_OK && !is_traced(def.brain) ? list_arguments(def.brain, entry, args) : 0;
    wt_buffer name = wt_buffer_make(cast->shelf.region.allocator);
    for (uint32_t i = 0; status == WITS_OK && i < entry->count; i++) {
        wt_buffer_clear(&name);
        wt_buffer_add_string(&name, entry->name);
        if (entry->count > 1) {
            wt_buffer_printf(&name, "%u", (unsigned)i + 1);
        }
        def.name = make_unique(cast->crowd, &name, "_", 1);
        status = name.failed ? WITS_ERROR_MEMORY : create(cast, def);
    }
    wt_buffer_free(&name);
    return status;
}

wits_status wt_cast_add(wt_cast *cast, const char *path, const char *name) {
    if (!wt_is_project_path(path)) {
        return add_file(cast, path, name);
    }
    wt_project project;
    wits_status status = wt_project_load(&project, cast->shelf.runtime, path, cast->shelf.def.log);
    if (status == WITS_OK) {
        status = wt_shelf_load_project(&cast->shelf, &project);
    }
    for (uint32_t i = 0; status == WITS_OK && i < project.agents.count; i++) {
        status = add_entry(cast, &project, &project.agents.items[i]);
    }
    wt_project_free(&project);
    return status;
}

wits_status wt_cast_supply(wt_cast *cast, const wits_agent_request *request, wits_agent_def *def) {
    wits_brain *brain = NULL;
    wits_status status = wt_shelf_search(&cast->shelf, request->path, request->caller_path, &brain);
    def->brain = wits_brain_retain(brain);
    return status;
}

void wt_cast_close(wt_cast *cast) {
    wits_crowd_destroy(cast->crowd);
    WT_FREE_ARRAY(cast->shelf.region.allocator, &cast->traced);
    WT_FREE_ARRAY(cast->shelf.region.allocator, &cast->machines);
    wt_shelf_close(&cast->shelf);
}
