#include "script/machines.h"

#include <wits/inspect.h>

enum {
    // Among several machines, one that finds nothing to do may have mail on the way.
    IDLE_TICKS_BEFORE_REST = 100
};

wits_status wt_machines_take_stock(wt_runner *run) {
    bool any_idle = false;
    bool any_busy = false;
    run->machines_due = WITS_NEVER;
    for (uint32_t i = 0; i < run->cast.machines.count; i++) {
        wits_agent agent = run->cast.machines.items[i];
        wits_outcome outcome = wits_agent_outcome(agent);
        bool waits = outcome == WITS_TICK_YIELD || outcome == WITS_TICK_STALLED;
        any_idle |= outcome == WITS_TICK_IDLE;
        any_busy |= waits || outcome == WITS_TICK_PAUSED;
        run->stage.action_lasts |= waits;
        wits_machine machine;
        if (outcome < WITS_TICK_FINISHED && outcome != WITS_TICK_NONE) {
            wits_status status = wits_agent_machine(agent, &machine);
            if (status != WITS_OK) {
                return status;
            }
            run->machines_due = WT_MIN(run->machines_due, machine.next_due);
        }
    }
    // One that watches its senses stays awake, but only the script can change their answers.
    run->idle_ticks = any_idle && !any_busy ? run->idle_ticks + 1 : 0;
    if (run->all_machines &&
        run->idle_ticks >= (run->cast.machines.count == 1 ? 1 : IDLE_TICKS_BEFORE_REST)) {
        run->next_deadline = run->machines_due;
        run->idle_ticks = 0;
    }
    return WITS_OK;
}

wits_status wt_machines_show(wt_runner *run) {
    for (uint32_t i = 0; i < run->cast.machines.count; i++) {
        wits_agent agent = run->cast.machines.items[i];
        wits_machine machine;
        if (!wits_agent_exists(agent) || wits_agent_fault(agent)) {
            continue;
        }
        wits_status status = wits_agent_machine(agent, &machine);
        if (status != WITS_OK) {
            return status;
        }
        wt_stage_announce(&run->stage, (wt_happening){.kind = WT_HAPPENING_MACHINE,
                                                      .now = run->now,
                                                      .agent = wits_agent_name(agent),
                                                      .machine = &machine});
    }
    return run->stage.status;
}

wits_status wt_machines_start(wt_runner *run) {
    if (run->cast.machines.count == 0 || run->stage.tick > 0 || run->has_resumed) {
        return WITS_OK;
    }
    wits_status status = wt_runner_advance(run, run->now);
    return status == WITS_OK ? wt_machines_show(run) : status;
}
