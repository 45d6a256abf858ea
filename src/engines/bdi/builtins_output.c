// The internal actions that print.
#include "agent/services.h"
#include "engines/bdi/builtins.h"

static bdi_flow print(const bdi_call *call) {
    wt_turn *turn = call->m->turn;
    if (!wt_can_say(turn)) {
        return BDI_NEXT;
    }
    wt_buffer *line = &turn->text;
    wt_buffer_clear(line);
    for (wt_term arg = wt_first_arg(call->term); arg < wt_after(call->term); arg = wt_after(arg)) {
        wt_bdi_print_plain(arg, line);
        wt_buffer_add_string(line, wt_is(wt_bare(arg), WT_VARIABLE) ? "<no-value>" : "");
    }
    return bdi_flow_if(bdi_check(call->m, line->failed ? WITS_ERROR_MEMORY : WITS_OK) &&
                       wt_say(turn, WITS_LEVEL_INFO, wt_buffer_text(line), line->size) == WITS_OK);
}

const bdi_builtin wt_bdi_output_builtins[] = {
    {".print", print, 0, BDI_ANY_COUNT},
    {NULL, NULL, 0, 0},
};
