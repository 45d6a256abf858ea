// Printing, stopping and new agents: queued in a turn, and put to the host when the tick commits.
#include "agent/services.h"

#include "agent/crowd.h"

const char *wits_level_text(wits_level level) {
    static const char *const names[] = {"severe", "warning", "info", "fine"};
    return (size_t)level < WT_COUNT(names) ? names[level] : "?";
}

bool wt_can_say(const wt_turn *turn) {
    return turn->crowd->def.services.print != NULL;
}

wits_status wt_say(wt_turn *turn, wits_level level, const char *text, size_t length) {
    if (!wt_can_say(turn)) {
        return WITS_OK;
    }
    wt_builder_clear(&turn->building);
    wt_build_text(&turn->building, WT_STRING, length ? text : "", length);
    return wt_post_effect(turn, WT_EFFECT_SAY, level);
}

wits_status wt_ask_stop(wt_turn *turn, int32_t status, wits_time delay) {
    if (!turn->crowd->def.services.stop) {
        return WITS_ERROR_NOT_FOUND;
    }
    wt_builder_clear(&turn->building);
    wt_build_bits(&turn->building, (uint64_t)WT_MAX(delay, 0));
    return wt_post_effect(turn, WT_EFFECT_STOP, (uint32_t)status);
}

bool wt_name_is_used(const wt_turn *turn, const char *name) {
    uint32_t index = WITS_NONE;
    return wt_name_exists(turn, name, &index);
}

bool wt_name_is_free(const wt_turn *turn, const char *name) {
    uint32_t index = WITS_NONE;
    return !wt_name_exists(turn, name, &index) && index == WITS_NONE;
}

static void add_name(const wt_turn *turn, const char *name, wt_builder *out) {
    if (name && wt_name_is_used(turn, name)) {
        wt_build_item(out);
        wt_build_atom(out, name);
    }
}

void wt_list_names(const wt_turn *turn, wt_builder *out) {
    uint32_t list = out->count;
    for (uint32_t i = 0; i < turn->crowd->roster.members.count; i++) {
        add_name(turn, turn->crowd->roster.members.items[i].name, out);
    }
    for (const wt_effect *effect = NULL; (effect = wt_next_effect(turn, effect)) != NULL;) {
        if (effect->kind == WT_EFFECT_SPAWN || effect->kind == WT_EFFECT_SUPPLY) {
            add_name(turn, wt_text_or(effect->body, NULL), out);
        }
    }
    wt_build_end_list(out, list);
}

wits_time wt_calendar_time(const wt_turn *turn) {
    wits_time epoch = WT_MAX(turn->crowd->def.services.epoch, 0);
    return turn->call.now < WITS_NEVER - epoch ? epoch + turn->call.now : WITS_NEVER;
}

void wt_end_turn(wt_turn *turn) {
    if (turn->budget > 0) {
        turn->forfeit += turn->budget;
        turn->budget = 0;
        turn->unusual = true;
    }
}

wits_status wt_ask_for_agent(wt_turn *turn, const wits_brain *brain, uint32_t node,
                             const char *name, const char *path, const wits_value *args,
                             uint32_t arg_count) {
    if (!turn->crowd->def.services.supply_agent) {
        return WITS_ERROR_NOT_FOUND;
    }
    if (arg_count > WITS_MAX_ARGS || !wt_name_is_free(turn, name)) {
        return WITS_ERROR_ARGUMENT;
    }
    wt_builder_clear(&turn->building);
    wt_build_atom(&turn->building, name);
    wt_build_string(&turn->building, path);
    wt_build_values(&turn->building, args, arg_count);
    turn->changes_names = true;

    const wt_site here = {.node = node, .brain = brain};
    const wt_site *last_call = turn->site;
    turn->site = &here;
    wits_status status = wt_post_effect(turn, WT_EFFECT_SUPPLY, 0);
    turn->site = last_call;
    return status;
}

static const char *path_of_node(const wits_brain *brain, uint32_t node) {
    return brain->files.items[node < brain->nodes.count ? brain->nodes.items[node].file : 0].path;
}

// What an engine asks for goes to the parameters that all its brains have, which come last.
static void put_defaults_first(const wits_graph *graph, wits_value *args, uint32_t *count) {
    uint32_t own = graph->parameter_count - WT_MIN(*count, graph->parameter_count);
    memmove(args + own, args, *count * sizeof *args);
    for (uint32_t i = 0; i < own; i++) {
        args[i] = graph->parameters[i].fallback;
    }
    *count += own;
}

// Returns why there is no new agent, or NULL.
static const char *create_supplied(wits_crowd *crowd, const wits_agent_request *request,
                                   wt_term arg_list, wits_status *status) {
    if (wits_agent_exists(wits_crowd_find(crowd, request->name))) {
        return "another agent has just taken that name";
    }
    const wt_member *parent = wt_member_of(request->parent);
    wits_value asked[WITS_MAX_ARGS];
    wits_agent_def def = wits_agent_defaults();
    for (; wt_is(arg_list, WT_CONS); arg_list = wt_rest(arg_list)) {
        asked[def.arg_count++] = wt_value_of(wt_first(arg_list));
    }
    def.args = asked;
    def.name = request->name;
    def.budget = wt_mind_of(parent)->budget;
    def.period = wt_mind_of(parent)->period;
    def.memory_cap = parent->heap->cap;
    *status = crowd->def.services.supply_agent(crowd->def.services.context, request, &def);
    if (*status != WITS_OK) {
        return *status == WITS_ERROR_NOT_FOUND ? "there is no such file"
               : *status == WITS_ERROR_INPUT   ? "the file has mistakes"
                                               : wits_status_text(*status);
    }
    if (def.brain && def.args == asked && def.arg_count) {
        put_defaults_first(&def.brain->graph, asked, &def.arg_count);
    }
    wits_agent_def checked;
    wits_value bound[WITS_MAX_ARGS];
    const char *cause = "the arguments do not fit that brain";
    if (wt_read_agent_def(&def, &checked, bound) == WITS_OK) {
        *status = wt_add_agent(crowd, &checked, NULL);
        cause = *status == WITS_OK ? NULL : wits_status_text(*status);
    }
    wits_brain_release(def.brain);
    return cause;
}

static wits_status supply(wits_crowd *crowd, const wt_effect *effect) {
    wt_term path = wt_after(effect->body);
    wits_agent_request request = {.parent = wt_handle(crowd, effect->agent),
                                  .name = wt_text_of(effect->body),
                                  .path = wt_text_of(path),
                                  .caller_path = path_of_node(effect->brain, effect->node)};
    wits_status status = WITS_OK;
    const char *cause = create_supplied(crowd, &request, wt_after(path), &status);
    if (status == WITS_ERROR_MEMORY) {
        return status;
    }
    if (cause) {
        const char *parent = wits_agent_name(request.parent);
        wt_report_node(crowd->def.log, WITS_ERROR, effect->brain, effect->node, "agent-not-created",
                       "%s%scannot create the agent '%s' from '%s': %s", parent ? parent : "",
                       parent ? ": " : "", request.name, request.path, cause);
    }
    return WITS_OK;
}

wits_status wt_serve(wits_crowd *crowd, const wt_effect *effect) {
    const wits_services *host = &crowd->def.services;
    wits_agent agent = wt_handle(crowd, effect->agent);
    if (effect->kind == WT_EFFECT_SAY) {
        wt_member *member = wt_member_of(agent);
        member->last_node = effect->brain == member->brain ? effect->node + 1 : 0;
        host->print(host->context, agent, (wits_level)effect->detail, wt_text_of(effect->body));
    } else if (effect->kind == WT_EFFECT_STOP) {
        host->stop(host->context, agent, (int32_t)effect->detail,
                   (wits_time)wt_bits_or(effect->body, 0));
    } else {
        return supply(crowd, effect);
    }
    return WITS_OK;
}
