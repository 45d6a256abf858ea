// Crowds, and the coming and going of their agents.
#include "agent/crowd.h"

enum {
    MOST_THREADS = 256,
    LANES_PER_THREAD = 8 // More lanes than threads even out agents of unequal cost.
};

static size_t crowd_size(uint32_t lane_count) {
    return sizeof(wits_crowd) + lane_count * sizeof(wt_lane);
}

wits_status wits_crowd_create(wits_runtime *runtime, const wits_crowd_def *def,
                              wits_crowd **crowd) {
    wits_crowd_def chosen = wits_crowd_defaults();
    if (!runtime || !crowd || !wt_read_def(&chosen, sizeof chosen, def) || chosen.threads == 0 ||
        chosen.threads > MOST_THREADS) {
        return WITS_ERROR_ARGUMENT;
    }
    *crowd = NULL;
    uint32_t lane_count = chosen.threads == 1 ? 1 : chosen.threads * LANES_PER_THREAD;
    wits_crowd *made = wt_calloc(&runtime->allocator, 1, crowd_size(lane_count));
    if (!made) {
        return WITS_ERROR_MEMORY;
    }
    chosen.log = wt_log_or(chosen.log, runtime->log);
    made->runtime = runtime;
    made->lane_count = lane_count;
    for (uint32_t i = 0; i < lane_count; i++) {
        wt_turn_init(&made->lanes[i].turn, made);
    }
    wits_status status =
        wt_roster_open(&made->roster, &runtime->allocator, chosen.shared_memory_cap);
    made->roster.seed = chosen.seed;
    if (status == WITS_OK && chosen.threads > 1 && !chosen.tasks.run) {
        made->pool = wt_pool_create(&runtime->allocator, chosen.threads);
        chosen.tasks = (wits_task_hook){wt_pool_run, made->pool};
        status = made->pool ? WITS_OK : WITS_ERROR_MEMORY;
    }
    made->def = chosen;
    if (status != WITS_OK) {
        wits_crowd_destroy(made);
        return status;
    }
    *crowd = made;
    return WITS_OK;
}

void wits_crowd_destroy(wits_crowd *crowd) {
    if (!crowd || crowd->busy) {
        return;
    }
    // An agent that a stop callback spawns has not ticked, so freeing the roster is enough for it.
    crowd->busy = true;
    for (uint32_t i = 0; i < crowd->roster.members.count; i++) {
        if (crowd->roster.members.items[i].heap) {
            wt_remove_agent(crowd, i);
        }
    }
    const wits_allocator *allocator = &crowd->runtime->allocator;
    wt_pool_destroy(crowd->pool);
    for (uint32_t i = 0; i < crowd->lane_count; i++) {
        wt_turn_free(&crowd->lanes[i].turn);
    }
    wt_schedule_free(crowd);
    wt_shelf_free(&crowd->shelf, allocator);
    wt_roster_free(&crowd->roster, allocator);
    wt_free(allocator, crowd, crowd_size(crowd->lane_count));
}

wits_status wt_read_agent_def(const wits_agent_def *given, wits_agent_def *def, wits_value *args) {
    *def = wits_agent_defaults();
    if (!wt_read_def(def, sizeof *def, given) || !def->brain || def->budget == 0 ||
        def->period < 0 || def->period > WITS_NEVER / 4 || def->arg_count > WITS_MAX_ARGS ||
        (def->arg_count && !def->args)) {
        return WITS_ERROR_ARGUMENT;
    }
    for (uint32_t i = 0; i < def->arg_count; i++) {
        args[i] = def->args[i];
    }
    def->args = args;
    def->arg_count = wt_bind_arguments(&def->brain->as_action.word, args, def->arg_count);
    return def->arg_count == WITS_NONE ? WITS_ERROR_ARGUMENT : WITS_OK;
}

static uint32_t lowest_free_slot(wt_roster *roster) {
    while (roster->first_free < roster->members.count &&
           roster->members.items[roster->first_free].heap) {
        roster->first_free++;
    }
    return roster->first_free;
}

wits_status wt_add_agent(wits_crowd *crowd, const wits_agent_def *def, wits_agent *agent) {
    wt_roster *roster = &crowd->roster;
    const wits_allocator *allocator = &crowd->runtime->allocator;
    if (def->name && wt_names_find(&roster->by_name, def->name, strlen(def->name)) != WITS_NONE) {
        wt_report_file(crowd->def.log, WITS_ERROR, NULL, "name-in-use",
                       "there is already an agent called '%s'", def->name);
        return WITS_ERROR_ARGUMENT;
    }
    if (roster->created == UINT32_MAX) {
        return WITS_ERROR_LIMIT;
    }
    uint32_t index = lowest_free_slot(roster);
    wt_member member = {0};
    wits_status status = wt_schedule_reserve(crowd, index + 1)
                             ? wt_member_create(&member, allocator, def)
                             : WITS_ERROR_MEMORY;
    if (status == WITS_OK) {
        member.generation = roster->created + 1;
        member.traced = roster->traces_all;
        status = wt_member_name(&member, allocator, def->name);
        status = status == WITS_OK ? wt_roster_place(roster, allocator, index, member) : status;
    }
    if (status != WITS_OK) {
        wt_member_free(&member, allocator);
        return status;
    }
    wt_mind *mind = wt_mind_of(&member);
    mind->random = wt_random_make(roster->seed, ++roster->created);
    mind->not_before = def->period ? wt_period_start(&member, roster->now) : 0;
    crowd->has_watchers |= def->brain->watches_facts;
    wt_reschedule(crowd, index);
    if (agent) {
        *agent = wt_handle(crowd, index);
    }
    return WITS_OK;
}

// `checked` is what wt_read_agent_def has made of `given`.
static void report_bad_def(const wits_crowd *crowd, const wits_agent_def *checked,
                           const wits_agent_def *given) {
    const wits_graph *graph =
        checked->arg_count == WITS_NONE && checked->brain ? &checked->brain->graph : NULL;
    for (uint32_t i = graph ? given->arg_count : 0; graph && i < graph->parameter_count; i++) {
        if (!graph->parameters[i].optional) {
            wt_report_node(crowd->def.log, WITS_ERROR, checked->brain, WITS_NONE,
                           "missing-argument",
                           "this brain needs a value for its parameter '%s'; call it from another "
                           "brain, or give its agent arguments",
                           graph->parameters[i].name);
            return;
        }
    }
    wt_report_file(
        crowd->def.log, WITS_ERROR, NULL, "bad-definition",
        "cannot create the agent: start from wits_agent_defaults(), and give it a brain, "
        "arguments that fit that brain, a budget above 0 and no negative period");
}

wits_status wits_agent_create(wits_crowd *crowd, const wits_agent_def *def, wits_agent *agent) {
    if (agent) {
        *agent = (wits_agent){0};
    }
    wits_status status = wt_check_crowd_idle(crowd);
    if (status != WITS_OK) {
        return status;
    }
    wits_agent_def checked;
    wits_value args[WITS_MAX_ARGS];
    status = wt_read_agent_def(def, &checked, args);
    if (status != WITS_OK) {
        report_bad_def(crowd, &checked, def);
        return status;
    }
    return wt_add_agent(crowd, &checked, agent);
}

void wt_remove_agent(wits_crowd *crowd, uint32_t index) {
    wt_roster *roster = &crowd->roster;
    wt_turn *turn = wt_attach_aside(crowd, &roster->members.items[index], index);
    wt_activation root = wt_root_activation(turn, turn->member);
    wt_reset_activation(&root, WITS_STOP_DESTROYED);
    wt_trace(&root, WITS_TRACE_GONE, WITS_NONE, 0, wits_nil());
    wt_detach(turn);
    // So that its last effects cannot put it on the list of the condemned.
    roster->members.items[index].condemned = true;
    wt_apply_effects(crowd);

    wt_member *member = &roster->members.items[index];
    if (member->name) {
        wt_withdraw_all(crowd, member->name);
        wt_names_remove(&roster->by_name, member->name, strlen(member->name));
    }
    wt_mind_of(member)->outcome = WITS_TICK_FINISHED;
    wt_reschedule(crowd, index);
    wt_member_free(member, &crowd->runtime->allocator);
    roster->first_free = WT_MIN(roster->first_free, index);
}

wits_status wits_agent_destroy(wits_agent agent) {
    wits_status status = wt_check_idle(agent);
    if (status == WITS_OK) {
        agent.crowd->busy = true;
        wt_remove_agent(agent.crowd, agent.index);
        wt_commit(agent.crowd);
    }
    return status;
}

wits_agent wits_crowd_find(wits_crowd *crowd, const char *name) {
    uint32_t index =
        crowd && name ? wt_names_find(&crowd->roster.by_name, name, strlen(name)) : WITS_NONE;
    return index == WITS_NONE ? (wits_agent){0} : wt_handle(crowd, index);
}

bool wits_crowd_next(wits_crowd *crowd, wits_agent *agent) {
    for (uint32_t i = agent->crowd ? agent->index + 1 : 0; i < crowd->roster.members.count; i++) {
        if (crowd->roster.members.items[i].heap) {
            *agent = wt_handle(crowd, i);
            return true;
        }
    }
    return false;
}
