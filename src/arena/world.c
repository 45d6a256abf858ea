#include "arena/world.h"

#include "base/diagnostic.h"

void wt_world_scale(wt_world *world, const wt_physique *physique, float cell_size) {
    world->physique = physique;
    world->edge_of_view = wt_direction(physique->field_of_view / 2).x;
    wt_terrain_scale(&world->terrain, cell_size);
    wt_space_init(&world->space, wt_terrain_extent(&world->terrain));
}

wt_skill wt_skill_at(uint32_t level) {
    static const struct {
        uint32_t reaction_steps;
        float aim_error;
        double degrees_a_second;
    } levels[WITS_BEST_SKILL] = {
        {18, 0.090F, 240}, {15, 0.065F, 300}, {12, 0.048F, 360}, {9, 0.036F, 450},
        {7, 0.028F, 540},  {5, 0.020F, 630},  {3, 0.014F, 720},
    };
    return (wt_skill){levels[level - 1].reaction_steps, levels[level - 1].aim_error,
                      wt_direction(levels[level - 1].degrees_a_second / WITS_ARENA_RATE)};
}

void wt_world_spawn(wt_world *world, wt_body *body, wt_vector place, wt_vector facing) {
    body->state = WITS_BODY_ALIVE;
    body->place = place;
    body->facing = facing;
    body->velocity = (wt_vector){0, 0};
    body->height = body->climb = 0;
    body->hidden = false;
    memset(body->sightings, 0, world->body_count * sizeof *body->sightings);
    world->alive |= wt_bit(body->index);
    world->reborn |= wt_bit(body->index);
    wt_space_move(&world->space, body->index, place);
    wt_world_announce(world, (wt_happening){WITS_EVENT_SPAWN, body->index, WITS_NONE, ""});
}

void wt_world_remove(wt_world *world, wt_body *body, wits_body_state state) {
    uint64_t others = ~wt_bit(body->index);
    body->state = state;
    body->action = "";
    body->remembered = body->in_view = body->seen = 0;
    world->alive &= others;
    for (uint32_t i = 0; i < world->body_count; i++) {
        wt_body *witness = &world->bodies[i];
        witness->remembered &= others;
        witness->in_view &= others;
        witness->seen &= others;
        witness->sightings[body->index].watched_until = 0;
    }
}

void wt_world_score(wt_world *world, wt_body *body, int32_t points) {
    body->tally.score += points;
    world->team_scores[body->tally.team] += points;
}

void wt_world_announce(wt_world *world, wt_happening happening) {
    world->hash = wt_hash_add(world->hash, (uint64_t)happening.kind << 32 | happening.body);
    world->hash = wt_hash_bytes(world->hash, happening.subject,
                                // A fault's reason holds a path, which is no part of the match.
                                happening.kind == WITS_EVENT_FAULT ? 0 : strlen(happening.subject));
    wt_world_show(world, happening);
}

void wt_world_show(wt_world *world, wt_happening happening) {
    if (!WT_PUSH(world->region->allocator, &world->happenings, happening)) {
        world->out_of_memory = true;
    }
}

void wt_world_tell(wt_world *world, uint32_t body, const char *format, ...) {
    char line[WT_LONGEST_MESSAGE];
    va_list args;
    va_start(args, format);
    wt_format_message(line, format, args);
    va_end(args);
    const char *kept = wt_region_string(&world->news, line);
    world->out_of_memory |= !kept;
    wt_world_announce(world,
                      (wt_happening){WITS_EVENT_OBJECTIVE, body, WITS_NONE, kept ? kept : ""});
}

void wt_world_show_beam(wt_world *world, wits_beam beam) {
    if (!WT_PUSH(world->region->allocator, &world->beams, beam)) {
        world->out_of_memory = true;
    }
}
