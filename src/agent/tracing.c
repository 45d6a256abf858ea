// The host's choice of who is traced, in what detail, and for whom.
#include "agent/crowd.h"

// A trace holds facts only when they change, so one that lacks them must be told afresh.
static void retell(wits_crowd *crowd, wt_member *member) {
    member->told_epoch = member->told_facts = crowd->told_shared = 0;
}

static void retell_all(wits_crowd *crowd) {
    for (uint32_t i = 0; i < crowd->roster.members.count; i++) {
        retell(crowd, &crowd->roster.members.items[i]);
    }
}

wits_status wits_agent_set_traced(wits_agent agent, bool traced) {
    wits_status status = wt_check_idle(agent);
    if (status == WITS_OK) {
        wt_member_of(agent)->traced = traced;
        retell(agent.crowd, wt_member_of(agent));
    }
    return status;
}

wits_status wits_crowd_set_traced(wits_crowd *crowd, bool traced) {
    wits_status status = wt_check_crowd_idle(crowd);
    if (status == WITS_OK) {
        crowd->roster.traces_all = traced;
        for (wits_agent agent = {0}; wits_crowd_next(crowd, &agent);) {
            wits_agent_set_traced(agent, traced);
        }
    }
    return status;
}

wits_status wits_crowd_set_tracer(wits_crowd *crowd, wits_tracer tracer) {
    wits_status status = wt_check_crowd_idle(crowd);
    if (status == WITS_OK &&
        (tracer.record != crowd->tracer.record || tracer.context != crowd->tracer.context)) {
        crowd->tracer = tracer;
        retell_all(crowd);
    }
    return status;
}

wits_status wits_crowd_trace_state(wits_crowd *crowd, uint32_t parts) {
    wits_status status = wt_check_crowd_idle(crowd);
    if (status == WITS_OK) {
        if (parts & ~crowd->traced_state) {
            retell_all(crowd);
        }
        crowd->traced_state = parts;
    }
    return status;
}
