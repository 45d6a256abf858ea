#include "arena/perception.h"

enum {
    // One who steps behind a pillar and out again needs no second reaction.
    WATCH_STEPS = WT_STEPS(1),
    NOISE_STEPS = WITS_ARENA_RATE / 2
};

static void note_place(const wt_world *world, wt_sighting *sighting, const wt_body *other) {
    sighting->place = other->place;
    sighting->velocity = other->velocity;
    sighting->height = other->height;
    sighting->step = world->step;
}

void wt_perception_reveal(const wt_world *world, wt_body *body, const wt_body *other) {
    note_place(world, &body->sightings[other->index], other);
    body->remembered |= wt_bit(other->index);
}

static void glance(const wt_world *world, wt_body *body, const wt_body *other, bool in_view) {
    uint64_t bit = wt_bit(other->index);
    if (!in_view) {
        body->in_view &= ~bit;
        body->seen &= ~bit;
        return;
    }
    wt_sighting *sighting = &body->sightings[other->index];
    if (!(body->in_view & bit) && world->step >= sighting->watched_until) {
        sighting->noticed_at = world->step + body->skill.reaction_steps;
    }
    body->in_view |= bit;
    sighting->watched_until = world->step + WATCH_STEPS;
    if (body->seen & bit) {
        note_place(world, sighting, other);
    }
}

// One line of sight serves both bodies.
static void exchange_glances(const wt_world *world, wt_body *a, wt_body *b) {
    const wt_physique *physique = world->physique;
    wt_vector gap = wt_minus(b->place, a->place);
    float distance = wt_length(gap);
    float edge = world->edge_of_view * distance;
    bool a_looks = wt_dot(gap, a->facing) >= edge &&
                   distance <= (b->hidden ? physique->hidden_range : physique->sight_range);
    bool b_looks = -wt_dot(gap, b->facing) >= edge &&
                   distance <= (a->hidden ? physique->hidden_range : physique->sight_range);
    bool clear = (a_looks || b_looks) && wt_terrain_sees(&world->terrain, a->place, b->place);
    glance(world, a, b, a_looks && clear);
    glance(world, b, a, b_looks && clear);
}

static void look_round(wt_world *world, wt_body *body) {
    // The margin takes in any who were in range at the last glance, so they drop out of view.
    float reach = world->physique->sight_range * 1.25F;
    uint64_t later = world->alive & ~wt_first_bits(body->index + 1) &
                     wt_space_near(&world->space, body->place, reach);
    while (later) {
        exchange_glances(world, body, &world->bodies[wt_pop_bit(&later)]);
    }
    for (uint64_t fading = body->remembered & ~body->seen; fading;) {
        uint32_t other = wt_pop_bit(&fading);
        if (world->step - body->sightings[other].step > WT_STEPS(world->physique->memory)) {
            body->remembered &= ~wt_bit(other);
        }
    }
}

static void react(const wt_world *world, wt_body *body) {
    for (uint64_t unnoticed = body->in_view & ~body->seen; unnoticed;) {
        uint32_t other = wt_pop_bit(&unnoticed);
        if (world->step >= body->sightings[other].noticed_at) {
            body->seen |= wt_bit(other);
            wt_perception_reveal(world, body, &world->bodies[other]);
        }
    }
}

void wt_perception_update(wt_world *world) {
    for (uint64_t left = world->alive; left;) {
        wt_body *body = &world->bodies[wt_pop_bit(&left)];
        if (wt_perception_is_turn(world, body)) {
            look_round(world, body);
        }
        react(world, body);
    }
}

void wt_perception_noise(wt_world *world, wt_body *source, float range) {
    if (world->step < source->silent_until) {
        return;
    }
    source->silent_until = world->step + NOISE_STEPS;
    uint64_t near =
        source->enemies & world->alive & wt_space_near(&world->space, source->place, range);
    while (near) {
        wt_body *listener = &world->bodies[wt_pop_bit(&near)];
        if (wt_within(listener->place, source->place, range)) {
            wt_perception_reveal(world, listener, source);
        }
    }
}

uint32_t wt_perception_nearest(const wt_body *body, uint64_t among) {
    uint32_t nearest = WITS_NONE;
    float least = WITS_UNREACHABLE;
    while (among) {
        uint32_t other = wt_pop_bit(&among);
        float squared = wt_distance_squared(body->place, body->sightings[other].place);
        if (squared < least) {
            least = squared;
            nearest = other;
        }
    }
    return nearest;
}
