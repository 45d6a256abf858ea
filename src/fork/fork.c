#include "fork/fork.h"

#include <math.h>

#include "base/diagnostic.h"
#include "base/runtime.h"

// A replay rounds places to 1/256 of a cell.
#define ROUNDING (1.0F / 256)

struct wt_fork {
    const wits_allocator *allocator;
    wt_fork_def def;
    const wt_replay_info *info;
    wits_tracer tracer; // The caller's.
    wits_match *twin;   // NULL once the match has left its course.
    wt_deeds then;
    wt_deeds now;
    wt_region region;
    wt_difference difference;
};

static wits_status check_rules(const wt_fork_def *def, const wt_replay_header *header) {
    const wits_game *game = wits_game_find(header->setup.game);
    if (!game) {
        wt_report_file(def->log, WITS_ERROR, def->path, "other-rules",
                       "this release has no game '%s', so it cannot play on from this replay; "
                       "'wits view' still shows it",
                       header->setup.game);
        return WITS_ERROR_INPUT;
    }
    if (game->rules_version != header->rules_version || header->rate != WITS_ARENA_RATE) {
        wt_report_file(def->log, WITS_ERROR, def->path, "other-rules",
                       "Wits %s recorded this under version %u of the rules of %s, and this "
                       "release plays version %u, so it cannot play on from it; 'wits view' still "
                       "shows it",
                       header->version, (unsigned)header->rules_version, game->name,
                       (unsigned)game->rules_version);
        return WITS_ERROR_INPUT;
    }
    return WITS_OK;
}

static wits_status check_def(const wt_fork_def *def) {
    const wt_replay_info *info = wt_replay_about(def->replay);
    wits_status status = check_rules(def, &info->header);
    if (status == WITS_OK && def->step > info->last_step) {
        wt_report_file(def->log, WITS_ERROR, def->path, "past-the-end",
                       "this replay ends at %.2f seconds, before %.2f",
                       (double)info->last_step / WITS_ARENA_RATE,
                       (double)def->step / WITS_ARENA_RATE);
        return WITS_ERROR_INPUT;
    }
    return status;
}

// The twin is silent, as the caller's match says the same things. If it does not load, nor will
// that.
static wits_status make_twin(wt_fork *fork, wits_runtime *runtime) {
    wits_match_def def = fork->info->header.setup;
    // An edit that was saved after the last step is no part of what happened.
    while (def.reload_count > 0 && def.reloads[def.reload_count - 1].step > fork->info->last_step) {
        def.reload_count--;
    }
    def.log = wt_silent_log();
    def.tracer = (wits_tracer){wt_deeds_record, &fork->then};
    wits_status status = wits_match_create(runtime, &def, &fork->twin);
    return status == WITS_ERROR_MEMORY ? status : WITS_OK;
}

wits_status wt_fork_create(wits_runtime *runtime, const wt_fork_def *def, wt_fork **fork) {
    const wits_allocator *allocator = &runtime->allocator;
    *fork = NULL;
    wits_status status = check_def(def);
    wt_fork *made = status == WITS_OK ? wt_calloc(allocator, 1, sizeof *made) : NULL;
    if (!made) {
        return status == WITS_OK ? WITS_ERROR_MEMORY : status;
    }
    made->allocator = made->then.allocator = made->now.allocator = allocator;
    made->def = *def;
    made->info = wt_replay_about(def->replay);
    made->region = wt_region_make(allocator);
    status = make_twin(made, runtime);
    if (status != WITS_OK) {
        wt_fork_destroy(made);
        return status;
    }
    *fork = made;
    return WITS_OK;
}

void wt_fork_destroy(wt_fork *fork) {
    if (fork) {
        wits_match_destroy(fork->twin);
        wt_deeds_free(&fork->then);
        wt_deeds_free(&fork->now);
        wt_region_free(&fork->region);
        wt_free(fork->allocator, fork, sizeof *fork);
    }
}

static void record(void *context, const wits_trace_event *event) {
    wt_fork *fork = context;
    if (fork->twin) {
        wt_deeds_record(&fork->now, event);
    }
    if (fork->tracer.record) {
        fork->tracer.record(fork->tracer.context, event);
    }
}

wits_match_def wt_fork_match_def(wt_fork *fork, wits_match_def host) {
    wits_match_def def = host;
    memcpy(&def, &fork->info->header.setup, offsetof(wits_match_def, threads));
    fork->tracer = host.tracer;
    def.tracer = (wits_tracer){record, fork};
    while (fork->def.drops_inputs && def.input_count > 0 &&
           def.inputs[def.input_count - 1].step > fork->def.step) {
        def.input_count--;
    }
    return def;
}

static bool is_placed_alike(const wits_body *a, const wits_body *b, float tolerance) {
    return a->state == b->state && a->health == b->health && a->score == b->score &&
           fabsf(a->place.x - b->place.x) <= tolerance &&
           fabsf(a->place.y - b->place.y) <= tolerance &&
           fabsf(a->heading - b->heading) <= tolerance;
}

// WITS_NONE if all of them are alike.
static uint32_t first_unlike_body(const wits_frame *a, const wits_frame *b, float tolerance) {
    for (uint32_t i = 0; i < a->body_count; i++) {
        if (i == b->body_count || !is_placed_alike(&a->bodies[i], &b->bodies[i], tolerance)) {
            return i;
        }
    }
    return WITS_NONE;
}

// An engine may have changed between releases, though the game's rules have not.
static wits_status check_twin(wt_fork *fork) {
    const wits_match_result *standing = wits_match_standing(fork->twin);
    const wits_match_result *recorded = fork->info->standing;
    bool is_faithful = standing->steps == recorded->steps
                           ? standing->hash == recorded->hash
                           : !standing->finished || standing->steps > recorded->steps;
    if (is_faithful && standing->steps == fork->def.step) {
        const wits_frame *now = NULL;
        const wits_frame *then = NULL;
        wits_status status = wits_match_frame(fork->twin, &now);
        status = status == WITS_OK ? wt_replay_frame(fork->def.replay, now->step, &then) : status;
        if (status != WITS_OK) {
            return status;
        }
        is_faithful = first_unlike_body(now, then, ROUNDING) == WITS_NONE;
    }
    if (!is_faithful) {
        wt_report_file(fork->def.log, WITS_ERROR, fork->def.path, "replay-not-reproduced",
                       "by %.2f seconds this release has not played the match as Wits %s recorded "
                       "it, so it cannot play on from it; 'wits view' still shows it",
                       standing->seconds, fork->info->header.version);
    }
    return is_faithful ? WITS_OK : WITS_ERROR_INPUT;
}

static void note_difference(wt_fork *fork, wits_match *match, uint32_t body, const wt_ran *then,
                            const wt_ran *now) {
    const wits_match_result *standing = wits_match_standing(match);
    fork->difference = (wt_difference){
        .step = standing->steps,
        .body = body,
        .agent =
            body == WITS_NONE ? NULL : wt_region_string(&fork->region, standing->agents[body].name),
        .then = wt_deed_of(then, &fork->region),
        .now = wt_deed_of(now, &fork->region)};
}

static bool find_other_decision(wt_fork *fork, wits_match *match) {
    uint32_t body_count = wits_match_standing(match)->agent_count;
    for (uint32_t body = 0; body < body_count; body++) {
        const wt_ran *then = wt_deeds_unshared(&fork->then.doers[body], &fork->now.doers[body]);
        const wt_ran *now = wt_deeds_unshared(&fork->now.doers[body], &fork->then.doers[body]);
        if (then || now) {
            note_difference(fork, match, body, then, now);
            fork->difference.is_decision = true;
            return true;
        }
    }
    return false;
}

static const wt_ran *first_deed(const wt_deeds *deeds, uint32_t body) {
    return body != WITS_NONE && deeds->doers[body].ran.count ? deeds->doers[body].ran.items : NULL;
}

static wits_status find_other_effect(wt_fork *fork, wits_match *match) {
    if (wits_match_standing(match)->hash == wits_match_standing(fork->twin)->hash) {
        return WITS_OK;
    }
    const wits_frame *then = NULL;
    const wits_frame *now = NULL;
    wits_status status = wits_match_frame(fork->twin, &then);
    status = status == WITS_OK ? wits_match_frame(match, &now) : status;
    if (status == WITS_OK) {
        uint32_t body = first_unlike_body(now, then, 0);
        note_difference(fork, match, body, first_deed(&fork->then, body),
                        first_deed(&fork->now, body));
    }
    return status;
}

wits_status wt_fork_follow(wt_fork *fork, wits_match *match) {
    if (!fork->twin || wits_match_finished(fork->twin)) {
        return WITS_OK;
    }
    wits_status status = wits_match_step(fork->twin);
    status = status == WITS_OK ? check_twin(fork) : status;
    if (status == WITS_OK && !find_other_decision(fork, match)) {
        status = find_other_effect(fork, match);
    }
    wt_deeds_end_step(&fork->then);
    wt_deeds_end_step(&fork->now);
    if (fork->then.failed || fork->now.failed || fork->region.failed) {
        fork->difference.step = 0;
        return WITS_ERROR_MEMORY;
    }
    if (fork->difference.step) {
        wits_match_destroy(fork->twin);
        fork->twin = NULL;
    }
    return status;
}

const wt_difference *wt_fork_difference(const wt_fork *fork) {
    return fork->difference.step ? &fork->difference : NULL;
}
