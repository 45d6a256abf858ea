// One step of a match: the game prepares, the brains think, and the game applies their intents.
#include "arena/match.h"

void wt_match_take_out(wits_match *match, uint32_t index, const char *reason) {
    wt_body *body = &match->world.bodies[index];
    const char *kept = wt_region_string(&match->region, reason);
    body->tally.fault = kept ? kept : wits_status_text(WITS_ERROR_MEMORY);
    wt_world_remove(&match->world, body, WITS_BODY_OUT);
    wt_world_announce(&match->world,
                      (wt_happening){WITS_EVENT_FAULT, body->index, WITS_NONE, body->tally.fault});
}

static void take_out(wits_match *match, uint32_t index) {
    wits_agent mind = match->minds[index];
    const char *reason = wits_agent_exists(mind) ? wits_agent_fault(mind) : "its agent was killed";
    wt_match_take_out(match, index, reason ? reason : "its brain faulted");
}

// A brain does not think without a body of its own to steer. The rest may have been killed, or have
// faulted at what the game told them between ticks.
static void call_the_roll(wits_match *match) {
    const wt_world *world = &match->world;
    for (uint32_t i = 0; i < world->body_count; i++) {
        wits_agent mind = match->minds[i];
        wits_outcome outcome = wits_agent_outcome(mind);
        if (!(world->alive & ~world->manned & wt_bit(i))) {
            wits_agent_sleep(mind, WITS_NEVER);
        } else if (outcome == WITS_TICK_FAULTED ||
                   (outcome == WITS_TICK_NONE && !wits_agent_exists(mind))) {
            take_out(match, i);
        } else if (match->game->busy_budget) {
            wt_overwork_review(match, i, outcome == WITS_TICK_PAUSED);
        }
    }
}

static void perceive(wits_match *match) {
    wt_world *world = &match->world;
    for (uint64_t left = match->perceivers & world->alive & ~world->manned; left;) {
        uint32_t index = wt_pop_bit(&left);
        wits_status status = match->game->perceive(match->state, index, match->minds[index]);
        if (status == WITS_ERROR_MEMORY) {
            world->out_of_memory = true;
        } else if (status != WITS_OK) {
            // No tick will report it.
            take_out(match, index);
        }
    }
}

static wits_status think(wits_match *match) {
    wt_world *world = &match->world;
    while (world->reborn) {
        uint32_t index = wt_pop_bit(&world->reborn);
        if (wits_agent_restart(match->minds[index]) != WITS_OK) {
            take_out(match, index);
        }
    }
    call_the_roll(match);
    perceive(match);
    const wits_tick_report *report = NULL;
    wits_status status =
        wits_crowd_tick(match->crowd, WITS_SECONDS(world->step) / WITS_ARENA_RATE, &report);
    for (uint32_t i = 0; report && i < report->ended_count; i++) {
        wits_agent mind = report->ended[i];
        if (mind.index >= world->body_count) {
            continue; // A brain spawned it, and it has no body.
        }
        if (wits_agent_outcome(mind) == WITS_TICK_FAULTED) {
            take_out(match, mind.index);
        } else {
            world->reborn |= wt_bit(mind.index);
        }
    }
    return status;
}

static uint64_t vector_bits(wt_vector vector) {
    uint32_t x;
    uint32_t y;
    memcpy(&x, &vector.x, sizeof x);
    memcpy(&y, &vector.y, sizeof y);
    return (uint64_t)x << 32 | y;
}

static void hash_bodies(wt_world *world) {
    for (uint32_t i = 0; i < world->body_count; i++) {
        const wt_body *body = &world->bodies[i];
        uint64_t deeds = (uint64_t)body->tally.shots << 32 | body->tally.damage;
        world->hash = wt_hash_add(world->hash, vector_bits(body->place) +
                                                   (vector_bits(body->facing) ^ deeds) * WT_GOLDEN);
    }
}

static const char *find_ending(const wits_match *match) {
    const wt_world *world = &match->world;
    bool time_is_up = world->step >= match->last_step;
    const char *verdict = match->game->judge ? match->game->judge(match->state, time_is_up) : NULL;
    if (verdict) {
        return verdict;
    }
    int64_t limit = match->setup.score_limit;
    for (uint32_t team = 0; limit > 0 && team < world->team_count; team++) {
        if (world->team_scores[team] >= limit) {
            return "score limit";
        }
    }
    if (time_is_up) {
        return "time limit";
    }
    for (uint32_t i = 0; i < world->body_count; i++) {
        if (world->bodies[i].state != WITS_BODY_OUT) {
            return NULL;
        }
    }
    return "every brain faulted";
}

static void note_dead_ends(wits_match *match) {
    wt_world *world = &match->world;
    for (uint64_t left = match->planners & world->alive & ~world->manned; left;) {
        uint32_t index = wt_pop_bit(&left);
        wt_purpose purpose;
        world->out_of_memory |= !wt_purpose_read(&purpose, match->minds[index]);
        if (purpose.obstacle[0]) {
            world->bodies[index].tally.no_plan = wt_region_string(&match->region, purpose.obstacle);
            world->out_of_memory |= !world->bodies[index].tally.no_plan;
        }
    }
}

wits_status wits_match_step(wits_match *match) {
    if (match->ending) {
        return WITS_OK;
    }
    wt_world *world = &match->world;
    world->out_of_memory |= wt_reloads_make_due(match) != WITS_OK;
    world->step++;
    world->happenings.count = world->beams.count = 0;
    wt_region_free(&world->news);
    wt_reloads_show(match);
    wt_inputs_obey(match);
    if (match->game->prepare) {
        match->game->prepare(match->state);
    }
    wits_status status = think(match);
    match->game->advance(match->state);
    hash_bodies(world);
    match->ending = find_ending(match);
    if (match->ending) {
        note_dead_ends(match);
    }
    return world->out_of_memory ? WITS_ERROR_MEMORY : status;
}

bool wits_match_finished(const wits_match *match) {
    return match->ending != NULL;
}
