#include "server/subject.h"

#include <math.h>

#define SECOND 1e6

enum {
    // How many of a host's agents are asked when a step was, before its time is estimated.
    MOST_WITNESSES = 16
};

const wits_match_def *wt_subject_setup(const wt_subject *subject) {
    if (subject->match) {
        return wits_match_setup(subject->match);
    }
    return subject->replay ? &wt_replay_about(subject->replay)->header.setup : NULL;
}

const wits_scene *wt_subject_scene(const wt_subject *subject) {
    if (subject->match) {
        return wits_match_scene(subject->match);
    }
    return subject->replay ? &wt_replay_about(subject->replay)->header.scene : NULL;
}

const wits_match_result *wt_subject_standing(const wt_subject *subject) {
    if (subject->match) {
        return wits_match_standing(subject->match);
    }
    return subject->replay ? wt_replay_about(subject->replay)->standing : NULL;
}

wits_status wt_subject_frame(wt_subject *subject, uint32_t step, const wits_frame **frame) {
    if (!wt_subject_scene(subject)) {
        subject->blank = (wits_frame){.step = step, .seconds = wt_subject_seconds(subject, step)};
        *frame = &subject->blank;
        return WITS_OK;
    }
    if (subject->match && step == subject->last_step) {
        return wits_match_frame(subject->match, frame);
    }
    bool behind = !subject->replay || step > wt_replay_about(subject->replay)->last_step;
    wits_status status = behind && subject->catch_up ? subject->catch_up(subject) : WITS_OK;
    return status == WITS_OK ? wt_replay_frame(subject->replay, step, frame) : status;
}

uint32_t wt_subject_agent_count(const wt_subject *subject) {
    const wits_match_result *standing = wt_subject_standing(subject);
    return standing ? standing->agent_count : subject->agent_count;
}

uint32_t wt_subject_agent_number(const wt_subject *subject, uint32_t agent) {
    return wt_subject_scene(subject) ? agent : subject->agents[agent].number;
}

const char *wt_subject_agent_name(const wt_subject *subject, uint32_t agent) {
    const wits_match_result *standing = wt_subject_standing(subject);
    return standing ? standing->agents[agent].name : subject->agents[agent].name;
}

double wt_subject_rate(const wt_subject *subject) {
    if (wt_subject_scene(subject)) {
        return subject->match ? WITS_ARENA_RATE : wt_replay_about(subject->replay)->header.rate;
    }
    wt_recording_info info = wt_recording_about(subject->recording);
    double seconds = (double)(info.last_time - info.first_time) / SECOND;
    // A host's clock may stand still or leap, and playing must do neither.
    return seconds > 0 ? fmin(fmax((info.last_step - info.first_step) / seconds, 1), 1000)
                       : WITS_ARENA_RATE;
}

// A recording knows the time of a step only through the agents that ran in it.
static double time_of_tick(wt_recording *recording, uint32_t step) {
    wt_recording_info info = wt_recording_about(recording);
    if (step <= info.first_step || step >= info.last_step) {
        return (double)(step >= info.last_step ? info.last_time : info.first_time);
    }
    uint32_t asked = 0;
    for (uint32_t i = 0; i < info.agent_count && asked < MOST_WITNESSES; i++) {
        const wt_recorded_agent *agent = &info.agents[i];
        wt_thoughts thoughts = {0};
        if (agent->first_step <= step && step <= agent->last_step) {
            asked++;
            wt_recording_thoughts(recording, agent->number, step, &thoughts);
        }
        if (thoughts.count > 0) {
            return (double)thoughts.items[0].time;
        }
    }
    double share = (double)(step - info.first_step) / (info.last_step - info.first_step);
    return (double)info.first_time + share * (double)(info.last_time - info.first_time);
}

double wt_subject_seconds(const wt_subject *subject, uint32_t step) {
    return wt_subject_scene(subject) ? step / wt_subject_rate(subject)
                                     : time_of_tick(subject->recording, step) / SECOND;
}

uint32_t wt_subject_end_step(const wt_subject *subject) {
    if (!subject->growing) {
        return subject->last_step;
    }
    return subject->match
               ? (uint32_t)round(wits_match_setup(subject->match)->minutes * 60 * WITS_ARENA_RATE)
               : WITS_NONE;
}
