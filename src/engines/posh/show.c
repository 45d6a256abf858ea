// Where a plan stands, for a debugger. Competences choose anew, so the trace has their steps.
#include "engines/posh/run.h"

static void show_stack(const posh_runner *run, const posh_rule *drive) {
    const posh_stack *stack = posh_stack_of(run->state, drive);
    for (uint32_t i = 0; i < stack->depth; i++) {
        const posh_call *call = posh_call_of(run, &stack->frames[i]);
        wt_show(run->activation, WITS_STATE_ACTIVE, call->site.node, wits_nil());
        if (call->element) {
            wt_show(run->activation, WITS_STATE_ACTIVE, call->element->node, wits_nil());
        }
    }
}

static void show_pause(const posh_runner *run, const posh_rule *drive) {
    uint64_t stamp = drive->gap && !run->plan->counts_cycles ? run->state->slots[drive->slot] : 0;
    if (!posh_has_passed(stamp, wt_now(run->activation), drive->gap)) {
        wt_show_timer(run->activation, drive->node, wits_string("may fire again"),
                      (wits_time)stamp - 1 + drive->gap);
    }
}

void wt_posh_show_state(wt_activation *activation) {
    posh_runner run = posh_runner_make(activation);
    const posh_element *root = &run.plan->root;
    for (uint32_t i = 0; i < root->rule_count; i++) {
        const posh_rule *drive = &root->rules[i];
        if (run.state->drive == i + 1 && drive->call.element) {
            show_stack(&run, drive);
        }
        show_pause(&run, drive);
    }
}
