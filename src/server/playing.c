// Methods that move the playhead.
#include <math.h>

#include "server/studio.h"
#include "server/topics.h"

#define SLOWEST (1.0 / 16)
#define FASTEST 64.0

enum {
    MOST_STEPS_AT_ONCE = 1800 // Nothing else is answered meanwhile.
};

static json_t *state(wt_call *call) {
    wt_studio *studio = call->studio;
    wt_subject *subject = studio->subject;
    if (!subject) {
        return json_pack("{si}", "serial", 0);
    }
    const wt_playhead *playhead = &studio->playhead;
    return json_pack(
        "{so so so so so so sb sb so sO? so so so}", "serial", wt_json_index(studio->serial),
        "step", wt_json_index(subject->step), "seconds",
        wt_json_rounded(wt_subject_seconds(subject, subject->step)), "first_step",
        wt_json_index(subject->first_step), "last_step", wt_json_index(subject->last_step),
        "end_step", wt_json_index(wt_subject_end_step(subject)), "growing", subject->growing,
        "playing", playhead->playing, "speed", wt_json_number(playhead->speed), "stopped",
        playhead->stopped, "events", wt_json_index(wt_event_log_update(&studio->events, subject)),
        "agents", wt_json_index(wt_subject_agent_count(subject)), "roster",
        wt_json_index(subject->roster_version));
}

static json_t *play(wt_call *call) {
    wt_playhead_play(call->studio);
    return state(call);
}

static json_t *pause_playing(wt_call *call) {
    if (call->studio->playhead.playing || call->studio->playhead.host_steps > 0) {
        wt_playhead_step(call->studio, 0);
    }
    return state(call);
}

static json_t *step(wt_call *call) {
    double count = 1;
    if (!wt_param_number(call, "count", WT_OPTIONAL, &count)) {
        return NULL;
    }
    if (count != floor(count) || fabs(count) > MOST_STEPS_AT_ONCE) {
        return wt_call_fail(call, "bad-param", "'count' must be a whole number from %d to %d",
                            -MOST_STEPS_AT_ONCE, MOST_STEPS_AT_ONCE);
    }
    wt_playhead_step(call->studio, count > 0 ? (uint32_t)count : 0);
    if (count < 0) {
        wt_playhead_seek(call->studio, call->subject->step + (int64_t)count);
    }
    return state(call);
}

static json_t *seek(wt_call *call) {
    double wanted = 0;
    if (!wt_param_number(call, "step", WT_REQUIRED, &wanted)) {
        return NULL;
    }
    wt_playhead_seek(call->studio, (int64_t)fmin(fmax(round(wanted), 0), WITS_NONE));
    return state(call);
}

static json_t *speed(wt_call *call) {
    double wanted = 0;
    if (!wt_param_number(call, "speed", WT_REQUIRED, &wanted)) {
        return NULL;
    }
    if (wanted < SLOWEST || wanted > FASTEST) {
        return wt_call_fail(call, "bad-param", "the speed must be from 1/16 to 64");
    }
    call->studio->playhead.speed = wanted;
    call->studio->changed = true;
    return state(call);
}

static const wt_method methods[] = {
    {"state", state, WT_NEEDS_NOTHING, WT_KEPT_ONCE},
    {"play", play, WT_NEEDS_SUBJECT, WT_KEPT_NEVER},
    {"pause", pause_playing, WT_NEEDS_SUBJECT, WT_KEPT_NEVER},
    {"step", step, WT_NEEDS_SUBJECT, WT_KEPT_NEVER},
    {"seek", seek, WT_NEEDS_SUBJECT, WT_KEPT_NEVER},
    {"speed", speed, WT_NEEDS_SUBJECT, WT_KEPT_NEVER},
};

const wt_topic wt_playing_topic = {.methods = methods, .method_count = WT_COUNT(methods)};
