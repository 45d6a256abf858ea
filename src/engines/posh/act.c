// Changing from one action to another.
#include "engines/posh/run.h"

wits_result wt_posh_act_anew(posh_runner *run, const posh_call *call, uint32_t owner,
                             wt_action **open) {
    wt_activation *activation = run->activation;
    const wt_site *site = &call->site;
    wits_value evaluated[WITS_MAX_ARGS];
    const wits_value *args = site->args ? site->args : evaluated;
    uint64_t key = call->key;
    if (run->turn->halt || (!site->args && !wt_posh_evaluate(run, call, evaluated, &key))) {
        return WITS_RUNNING;
    }
    // The same action with the same arguments stays open, even if another rule now calls it.
    if (*open && ((*open)->key != key ||
                  activation->brain->sites.items[(*open)->node]->target != site->target)) {
        wt_stop_action(activation, *open, WITS_STOP_INTERRUPTED);
        *open = NULL;
    }
    if (!*open) {
        *open = wt_start_action(activation, site, args, site->arg_count, owner, key);
    } else if ((*open)->node != site->node) {
        wt_move_action(activation, *open, site, args, site->arg_count);
    }
    return *open ? wt_run_action(activation, *open, site, args, site->arg_count) : WITS_RUNNING;
}

void wt_posh_close(posh_runner *run, wt_action **open, wits_result result) {
    if (result != WITS_FAILED || run->plan->dialect != POSH_POGAMUT) {
        wt_stop_action(run->activation, *open,
                       result == WITS_FAILED ? WITS_STOP_FAILED : WITS_STOP_FINISHED);
        *open = NULL;
    }
}
