// The internal actions that concern time, chance, other agents and the host.
#include "agent/services.h"
#include "engines/bdi/builtins.h"

static bdi_flow stop_mas(const bdi_call *call) {
    wt_term delay = bdi_arg(call, 0);
    wits_time due = wt_bdi_time_after(call->m, wt_is_number(delay) ? wt_number_of(delay) : 0);
    uint32_t status = wt_count_or(bdi_arg(call, 1), 0);
    wt_ask_stop(call->m->turn, (int32_t)WT_MIN(status, INT32_MAX),
                due - wt_now(call->m->activation));
    return BDI_NEXT;
}

const bdi_builtin wt_bdi_system_builtins[] = {
    {".stopMAS", stop_mas, 0, 2},
    {NULL, NULL, 0, 0},
};
