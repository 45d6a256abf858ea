// After a load, makes whole a session whose chart was edited. In any other it changes nothing.
// It waits for the next tick, because loading must not call the host.
#include "engines/chart/run.h"

bool wt_chart_wants_action(wt_chart_run *run, const wt_action *action) {
    const wt_chart_call *call = wt_chart_call_of(run, action);
    const wt_chart_program *program = run->program;
    wt_chart_run child;
    if (call->program != program) {
        bool is_wanted = false;
        for (uint32_t i = 0; !is_wanted && i < program->task_count; i++) {
            is_wanted = wt_chart_child_run(run, i, &child) && wt_chart_wants_action(&child, action);
        }
        return is_wanted;
    }
    if (call->activity != WITS_NONE) {
        return wt_chart_slots(run)[call->activity].progress == WT_CHART_WORKING &&
               action->owner == program->states[program->tasks[call->activity].state].node;
    }
    WT_FOR_MEMBERS(state, wt_chart_active(run), 0, program->state_count) {
        if (program->states[state].node == action->owner) {
            return true;
        }
    }
    return false;
}

void wt_chart_mend(wt_chart_run *run) {
    const wt_chart_program *program = run->program;
    run->session->phase = WT_CHART_RUNNING;
    if (!program->binds_late) {
        wt_chart_bind(run, (wt_chart_range){0, program->binding_count}, NULL);
    }
    WT_FOR_MEMBERS(state, wt_chart_active(run), 0, program->state_count) {
        const wt_chart_place *place = &program->states[state];
        wt_chart_bind(run, place->bindings, NULL);
        wt_chart_arm(run, state);
        if (place->shape == WT_CHART_IS_FINAL && place->parent == 0) {
            run->session->phase = WT_CHART_ENDED;
        }
    }
    wt_chart_enter_missing(run);
}
