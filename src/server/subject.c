#include "server/subject.h"

#include <math.h>

const wits_match_def *wt_subject_setup(const wt_subject *subject) {
    return subject->match ? wits_match_setup(subject->match)
                          : &wt_replay_about(subject->recording)->header.setup;
}

const wits_scene *wt_subject_scene(const wt_subject *subject) {
    return subject->match ? wits_match_scene(subject->match)
                          : &wt_replay_about(subject->recording)->header.scene;
}

const wits_match_result *wt_subject_standing(const wt_subject *subject) {
    return subject->match ? wits_match_standing(subject->match)
                          : wt_replay_about(subject->recording)->standing;
}

wits_status wt_subject_frame(wt_subject *subject, uint32_t step, const wits_frame **frame) {
    if (subject->match && step == subject->last_step) {
        return wits_match_frame(subject->match, frame);
    }
    bool behind = !subject->recording || step > wt_replay_about(subject->recording)->last_step;
    wits_status status = behind && subject->save ? subject->save(subject, (wits_sink){0}) : WITS_OK;
    return status == WITS_OK ? wt_replay_frame(subject->recording, step, frame) : status;
}

uint32_t wt_subject_agent_count(const wt_subject *subject) {
    return wt_subject_standing(subject)->agent_count;
}

double wt_subject_rate(const wt_subject *subject) {
    return subject->match ? WITS_ARENA_RATE : wt_replay_about(subject->recording)->header.rate;
}

double wt_subject_seconds(const wt_subject *subject, uint32_t step) {
    return step / wt_subject_rate(subject);
}

uint32_t wt_subject_end_step(const wt_subject *subject) {
    if (!subject->growing) {
        return subject->last_step;
    }
    return subject->match
               ? (uint32_t)round(wits_match_setup(subject->match)->minutes * 60 * WITS_ARENA_RATE)
               : WITS_NONE;
}

const char *wt_subject_agent_name(const wt_subject *subject, uint32_t agent) {
    return wt_subject_standing(subject)->agents[agent].name;
}
