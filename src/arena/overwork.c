// Brains that never wait. They get less work to spend, so that spinning does not slow the match,
// and are reported. One whose body does nothing either is taken out.
#include "arena/match.h"

enum {
    WARNING_SECONDS = 10,
    FAULT_SECONDS = 45
};

static void report(wits_match *match, uint32_t index, wits_log log, wits_severity severity) {
    wits_agent mind = match->minds[index];
    char storage[WT_LONGEST_MESSAGE];
    wt_buffer message = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&message,
                     "%s has been looping here for %u seconds without waiting; end the loop, "
                     "or put a .wait in it",
                     wits_agent_name(mind), match->strains[index].steps / WITS_ARENA_RATE);
    wits_brain_report(wits_agent_brain(mind), wits_agent_last_node(mind), log, severity,
                      "endless-loop", wt_buffer_text(&message));
}

void wt_overwork_review(wits_match *match, uint32_t index, bool busy) {
    wt_strain *strain = &match->strains[index];
    if (busy != strain->busy) {
        *strain = (wt_strain){.busy = busy};
        wits_agent_set_budget(match->minds[index],
                              busy ? match->game->busy_budget : wits_agent_defaults().budget);
    }
    if (!busy || ++strain->steps % WITS_ARENA_RATE != 0) {
        return;
    }
    if (match->game->is_idle(match->state, index)) {
        strain->steps = strain->last_deed = 0;
    }
    if (strain->steps == WT_STEPS(WARNING_SECONDS)) {
        report(match, index, match->runtime->log, WITS_WARNING);
    }
    const wits_agent_result *tally = &match->world.bodies[index].tally;
    if (strain->deeds != tally->distance + tally->shots) {
        strain->deeds = tally->distance + tally->shots;
        strain->last_deed = strain->steps;
    }
    if (strain->steps >= strain->last_deed + WT_STEPS(FAULT_SECONDS)) {
        wt_error_catcher catcher = {.log = match->runtime->log};
        report(match, index, wt_catch_error(&catcher), WITS_ERROR);
        wt_match_take_out(match, index, catcher.first);
    }
}
