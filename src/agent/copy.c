// Copies, for rollback.
#include <wits/snapshot.h>

#include "agent/snapshot.h"

struct wits_copy {
    wits_runtime *runtime;
    wt_member agent;  // Its heap is NULL unless this holds an agent.
    wt_roster roster; // Its commons are NULL unless this holds a crowd.
};

wits_status wits_copy_create(wits_runtime *runtime, wits_copy **copy) {
    if (!runtime || !copy) {
        return WITS_ERROR_ARGUMENT;
    }
    *copy = wt_alloc(&runtime->allocator, sizeof **copy);
    if (*copy) {
        **copy = (wits_copy){.runtime = runtime};
    }
    return *copy ? WITS_OK : WITS_ERROR_MEMORY;
}

void wits_copy_destroy(wits_copy *copy) {
    if (copy) {
        const wits_allocator *allocator = &copy->runtime->allocator;
        wt_member_free(&copy->agent, allocator);
        wt_roster_free(&copy->roster, allocator);
        wt_free(allocator, copy, sizeof *copy);
    }
}

static WT_COLD wits_status refuse(const wits_crowd *crowd, const wits_brain *brain) {
    wt_report_node(crowd->def.log, WITS_ERROR, brain, WITS_NONE, "snapshot-refused",
                   "an agent with this brain cannot be copied, saved or restored, as a chart in it "
                   "runs on Duktape; 'wits check' says what keeps it off the native path");
    return WITS_ERROR_ARGUMENT;
}

wits_status wt_check_snapshots(wits_agent agent) {
    wits_status status = wt_check_idle(agent);
    const wits_brain *brain = status == WITS_OK ? wt_member_of(agent)->brain : NULL;
    return brain && brain->graph.needs_duktape ? refuse(agent.crowd, brain) : status;
}

wits_status wt_check_crowd_snapshots(wits_crowd *crowd) {
    for (uint32_t i = 0; !crowd->busy && i < crowd->roster.members.count; i++) {
        const wt_member *member = &crowd->roster.members.items[i];
        if (member->heap && member->brain->graph.needs_duktape) {
            return refuse(crowd, member->brain);
        }
    }
    return crowd->busy ? WITS_ERROR_BUSY : WITS_OK;
}

wits_status wits_agent_copy(wits_agent agent, wits_copy *copy) {
    wits_status status = wt_check_snapshots(agent);
    if (status != WITS_OK || !copy || copy->runtime != agent.crowd->runtime) {
        return status != WITS_OK ? status : WITS_ERROR_ARGUMENT;
    }
    status = wt_assign_mind(&copy->agent, wt_member_of(agent));
    if (status == WITS_OK && copy->roster.commons) {
        wt_roster_free(&copy->roster, &copy->runtime->allocator);
    }
    return status;
}

static void announce(wits_crowd *crowd, uint32_t index) {
    wt_member *member = &crowd->roster.members.items[index];
    if (member->heap && member->brain->has_restored_hooks) {
        wt_turn *turn = wt_attach_aside(crowd, member, index);
        wt_activation root = wt_root_activation(turn, member);
        wt_announce_restored(&root);
        wt_detach(turn);
    }
}

void wt_agent_went_back(wits_agent agent) {
    wits_crowd *crowd = agent.crowd;
    crowd->busy = true;
    crowd->epoch++;
    crowd->has_watchers |= wt_member_of(agent)->brain->watches_facts;
    announce(crowd, agent.index);
    wt_reschedule(crowd, agent.index);
    wt_commit(crowd);
}

void wt_crowd_went_back(wits_crowd *crowd) {
    crowd->busy = true;
    crowd->epoch++;
    for (uint32_t i = 0; i < crowd->roster.members.count; i++) {
        announce(crowd, i);
    }
    wt_reschedule_all(crowd);
    wt_commit(crowd);
}

wits_status wits_agent_rollback(wits_agent agent, const wits_copy *copy) {
    wits_status status = wt_check_snapshots(agent);
    if (status != WITS_OK || !copy || !copy->agent.heap || copy->runtime != agent.crowd->runtime) {
        return status != WITS_OK ? status : WITS_ERROR_ARGUMENT;
    }
    status = wt_assign_mind(wt_member_of(agent), &copy->agent);
    if (status == WITS_OK) {
        wt_agent_went_back(agent);
    }
    return status;
}

static wits_status check_crowd(wits_crowd *crowd, const wits_copy *copy) {
    if (!crowd || !copy || copy->runtime != crowd->runtime) {
        return WITS_ERROR_ARGUMENT;
    }
    return wt_check_crowd_snapshots(crowd);
}

wits_status wits_crowd_copy(wits_crowd *crowd, wits_copy *copy) {
    wits_status status = check_crowd(crowd, copy);
    if (status == WITS_OK) {
        status = wt_assign_roster(&copy->roster, &crowd->roster, &crowd->runtime->allocator);
    }
    if (status == WITS_OK) {
        wt_member_free(&copy->agent, &crowd->runtime->allocator);
    }
    return status;
}

wits_status wits_crowd_rollback(wits_crowd *crowd, const wits_copy *copy) {
    wits_status status = check_crowd(crowd, copy);
    if (status != WITS_OK || !copy->roster.commons) {
        return status != WITS_OK ? status : WITS_ERROR_ARGUMENT;
    }
    status = wt_schedule_reserve(crowd, copy->roster.members.count)
                 ? wt_assign_roster(&crowd->roster, &copy->roster, &crowd->runtime->allocator)
                 : WITS_ERROR_MEMORY;
    if (status == WITS_OK) {
        wt_crowd_went_back(crowd);
    }
    return status;
}
