// What the host can ask of one agent.
#include "agent/crowd.h"

const char *wits_outcome_text(wits_outcome outcome) {
    static const char *const names[] = {"none", "yield", "idle",     "blocked", "paused",
                                        "goal", "stall", "finished", "failed",  "fault"};
    return (size_t)outcome < WT_COUNT(names) ? names[outcome] : "?";
}

bool wits_agent_exists(wits_agent agent) {
    return wt_member_of(agent) != NULL;
}

const char *wits_agent_name(wits_agent agent) {
    const wt_member *member = wt_member_of(agent);
    return member ? member->name : NULL;
}

void *wits_agent_user(wits_agent agent) {
    const wt_member *member = wt_member_of(agent);
    return member ? member->user : NULL;
}

wits_status wits_agent_set_user(wits_agent agent, void *user) {
    wt_member *member = wt_member_of(agent);
    if (!member) {
        return WITS_ERROR_STALE;
    }
    member->user = user;
    if (member->turn) {
        member->turn->call.user = user;
    }
    return WITS_OK;
}

wits_brain *wits_agent_brain(wits_agent agent) {
    const wt_member *member = wt_member_of(agent);
    return member ? member->brain : NULL;
}

wits_outcome wits_agent_outcome(wits_agent agent) {
    const wt_member *member = wt_member_of(agent);
    return member ? (wits_outcome)wt_mind_of(member)->outcome : WITS_TICK_NONE;
}

const char *wits_agent_fault(wits_agent agent) {
    if (wits_agent_outcome(agent) != WITS_TICK_FAULTED) {
        return NULL;
    }
    const wt_member *member = wt_member_of(agent);
    wt_ref fault = wt_mind_of(member)->fault;
    return fault ? wt_text_of(wt_at(member->heap, fault)) : "it ran out of memory";
}

uint32_t wits_agent_memory(wits_agent agent) {
    const wt_member *member = wt_member_of(agent);
    return member ? member->heap->live : 0;
}

double wits_agent_random(wits_agent agent) {
    const wt_member *member = wt_member_of(agent);
    return member ? wt_random_unit(&wt_mind_of(member)->random) : 0;
}

wits_status wits_agent_restart(wits_agent agent) {
    wt_visit visit;
    wits_status status = wt_check_idle(agent);
    if (status != WITS_OK || (status = wt_enter(agent, &visit)) != WITS_OK) {
        return status;
    }
    wt_member *member = visit.turn->member;
    wt_activation root = wt_root_activation(visit.turn, member);
    wt_reset_activation(&root, WITS_STOP_INTERRUPTED);
    wt_clear_fault(member);
    wt_mind_of(member)->wake = 0;
    return wt_leave(visit, WITS_OK);
}

wits_status wits_agent_sleep(wits_agent agent, wits_time until) {
    wt_visit visit;
    wits_status status = wt_enter(agent, &visit);
    if (status != WITS_OK) {
        return status;
    }
    until = until > visit.turn->call.now ? until : 0;
    wt_mind_of(visit.turn->member)->wake = visit.turn->sleep = until;
    return wt_leave(visit, WITS_OK);
}

wits_status wits_agent_set_budget(wits_agent agent, uint32_t budget) {
    wt_visit visit;
    wits_status status = budget ? wt_enter(agent, &visit) : WITS_ERROR_ARGUMENT;
    if (status != WITS_OK) {
        return status;
    }
    wt_mind_of(visit.turn->member)->budget = budget;
    return wt_leave(visit, WITS_OK);
}

uint32_t wits_agent_last_node(wits_agent agent) {
    const wt_member *member = wt_member_of(agent);
    return member && member->last_node <= member->brain->nodes.count ? member->last_node - 1
                                                                     : WITS_NONE;
}

static uint32_t list_actions(const wt_activation *activation, wits_open_action *actions,
                             uint32_t capacity, uint32_t count) {
    for (wt_action *action = wt_first_action(activation); action;
         action = wt_next_action(activation, action)) {
        if (count < capacity) {
            actions[count] = (wits_open_action){wt_site_of(activation, action)->target->word.name,
                                                activation->brain, action->node, activation->depth};
        }
        count++;
        wt_activation child = wt_child_activation(activation, action);
        count = child.brain ? list_actions(&child, actions, capacity, count) : count;
    }
    return count;
}

uint32_t wits_agent_actions(wits_agent agent, wits_open_action *actions, uint32_t capacity) {
    const wt_member *member = wt_member_of(agent);
    if (!member) {
        return 0;
    }
    wt_activation root = wt_root_activation(NULL, member);
    return list_actions(&root, actions, capacity, 0);
}
