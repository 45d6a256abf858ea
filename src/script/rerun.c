// Plays a replay's match again, to record what one of its steps depended on.
#include "base/diagnostic.h"
#include "script/clip.h"

enum {
    // An edited brain may ask a sense that this step did not, and gets its latest answer.
    STEPS_OF_ANSWERS = 10 * WITS_ARENA_RATE
};

static wits_status play(wt_rerun *rerun, uint32_t last) {
    wits_crowd *crowd = wits_match_agent(rerun->match, 0).crowd;
    uint32_t first = last > STEPS_OF_ANSWERS ? last - STEPS_OF_ANSWERS : 1;
    wits_status status = WITS_OK;
    for (uint32_t step = 1; status == WITS_OK && step <= last; step++) {
        status = step == first ? wits_recorder_attach(rerun->recorder, crowd) : WITS_OK;
        if (status == WITS_OK && step == last) {
            wits_crowd_trace_state(crowd, WITS_RECORDED_STATE | 1U << WITS_STATE_SENSE);
            status = wits_crowd_trace_inputs(crowd, WITS_INPUTS_ALL);
        }
        status = status == WITS_OK ? wits_match_step(rerun->match) : status;
    }
    return status;
}

static void keep_errors(void *context, const wits_diagnostic *diagnostic) {
    const wits_log *log = context;
    if (log->report && diagnostic->severity == WITS_ERROR) {
        log->report(log->context, diagnostic);
    }
}

wits_status wt_rerun_open(wt_rerun *rerun, wits_runtime *runtime, wt_replay *replay,
                          const char *path, uint32_t step, wits_log log) {
    *rerun = (wt_rerun){0};
    const wt_replay_header *header = &wt_replay_about(replay)->header;
    const wits_game *game = wits_game_find(header->setup.game);
    if (!game || game->rules_version != header->rules_version) {
        wt_report_file(log, WITS_ERROR, path, "other-rules",
                       "Wits %s recorded this under other rules, so this release cannot play the "
                       "moment again to make a test of it",
                       header->version);
        return WITS_ERROR_INPUT;
    }
    rerun->log = log;
    wits_match_def match = wits_match_defaults();
    memcpy(&match, &header->setup, offsetof(wits_match_def, threads));
    match.log = (wits_log){keep_errors, &rerun->log};
    wits_recorder_def recorder = wits_recorder_defaults();
    recorder.keep_ticks = WITS_NONE;
    wits_status status = wits_match_create(runtime, &match, &rerun->match);
    status =
        status == WITS_OK ? wits_recorder_create(runtime, &recorder, &rerun->recorder) : status;
    status = status == WITS_OK ? play(rerun, step) : status;
    return status == WITS_OK ? wt_recording_open_live(rerun->recorder, &rerun->recording) : status;
}

void wt_rerun_close(wt_rerun *rerun) {
    wt_recording_close(rerun->recording);
    // The recorder holds on to the match's brains, which must go before the match does.
    if (rerun->recorder) {
        wits_recorder_finish(rerun->recorder);
    }
    wits_match_destroy(rerun->match);
    wits_recorder_destroy(rerun->recorder);
}
