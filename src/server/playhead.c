#include "server/playhead.h"

#include <math.h>

#include "server/studio.h"
#include "toolkit/system.h"

#define LONGEST_LAG 0.25      // Seconds. After a longer hitch it does not race to catch up.
#define LONGEST_PLAYING 0.012 // Seconds at a time, so that requests are heard at any speed.

void wt_playhead_pause(wt_playhead *playhead, json_t *reason) {
    json_decref(playhead->stopped);
    *playhead = (wt_playhead){.speed = playhead->speed, .stopped = reason};
}

static bool is_at_end(const wt_subject *subject) {
    return subject->step == subject->last_step && !subject->growing;
}

static bool awaits_host(const wt_subject *subject) {
    return subject->step == subject->last_step && subject->growing && !subject->extend;
}

void wt_playhead_seek(wt_studio *studio, int64_t step) {
    wt_subject *subject = studio->subject;
    step = WT_MIN(step, (int64_t)subject->last_step);
    subject->step = (uint32_t)WT_MAX(step, (int64_t)subject->first_step);
    if (!studio->playhead.playing) {
        wt_playhead_pause(&studio->playhead, NULL);
    }
    studio->changed = true;
}

void wt_playhead_play(wt_studio *studio) {
    if (is_at_end(studio->subject)) {
        wt_playhead_seek(studio, 0);
    }
    wt_playhead_pause(&studio->playhead, NULL);
    studio->playhead.playing = studio->changed = true;
}

static json_t *end_reason(void) {
    return json_pack("{ss}", "reason", "end");
}

// Gives the reason to stop at the step that it comes to, or NULL.
static json_t *take_step(wt_studio *studio) {
    wt_subject *subject = studio->subject;
    studio->changed = true;
    if (is_at_end(subject)) {
        return end_reason();
    }
    wits_status status = subject->step < subject->last_step ? WITS_OK : subject->extend(subject);
    if (status != WITS_OK) {
        subject->growing = false;
        return json_pack("{ss ss}", "reason", "error", "message", wits_status_text(status));
    }
    subject->step++;
    wt_event_log_update(&studio->events, subject);
    json_t *reason = wt_studio_after_step(studio);
    return !reason && is_at_end(subject) ? end_reason() : reason;
}

void wt_playhead_step(wt_studio *studio, uint32_t count) {
    uint32_t promised = studio->playhead.host_steps;
    json_t *reason = NULL;
    for (; count > 0 && !reason && !awaits_host(studio->subject); count--) {
        reason = take_step(studio);
    }
    wt_playhead_pause(&studio->playhead, reason);
    studio->playhead.host_steps = reason || count == 0 ? 0 : promised + count;
    studio->changed = true;
}

double wt_playhead_play_on(wt_studio *studio, double now) {
    wt_playhead *playhead = &studio->playhead;
    if (!playhead->playing || awaits_host(studio->subject)) {
        playhead->clock = 0;
        return INFINITY;
    }
    double pace = playhead->speed * wt_subject_rate(studio->subject);
    playhead->due += playhead->clock > 0 ? (now - playhead->clock) * pace : 0;
    playhead->due = fmin(playhead->due, 1 + LONGEST_LAG * pace);
    playhead->clock = now;
    double deadline = wt_system_seconds() + LONGEST_PLAYING;
    while (playhead->due >= 1 && !awaits_host(studio->subject)) {
        playhead->due--;
        json_t *reason = take_step(studio);
        if (reason) {
            wt_playhead_pause(playhead, reason);
        } else if (wt_system_seconds() > deadline) {
            break;
        }
    }
    return (1 - playhead->due) / pace;
}

bool wt_playhead_lets_host_step(wt_studio *studio) {
    wt_playhead *playhead = &studio->playhead;
    if (!awaits_host(studio->subject)) {
        return false;
    }
    if (playhead->host_steps > 0) {
        return true;
    }
    // A host can be slowed, by holding it in some frames, but not hurried.
    playhead->due = playhead->playing ? fmin(playhead->due + playhead->speed, 1) : 0;
    bool due = playhead->due >= 1;
    playhead->due -= due;
    return due;
}

void wt_playhead_follow_host(wt_studio *studio) {
    wt_playhead *playhead = &studio->playhead;
    wt_subject *subject = studio->subject;
    while (subject->step < subject->last_step && (playhead->playing || playhead->host_steps > 0)) {
        playhead->host_steps -= playhead->host_steps > 0;
        json_t *reason = take_step(studio);
        if (reason) {
            wt_playhead_pause(playhead, reason);
        }
    }
}
