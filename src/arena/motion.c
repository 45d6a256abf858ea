#include "arena/motion.h"

static void fall(const wt_physique *physique, wt_body *body) {
    float loss = physique->gravity * WT_STEP_SECONDS;
    body->height += (body->climb - loss / 2) * WT_STEP_SECONDS;
    body->climb -= loss;
    if (body->height <= 0) {
        body->height = body->climb = 0;
    }
}

// Only the one who moves gives way, so a body that stands in a door blocks it.
static bool give_way(const wt_world *world, const wt_body *body, wt_vector *place) {
    float width = 2 * world->physique->radius;
    uint64_t near =
        world->alive & ~wt_bit(body->index) & wt_space_near(&world->space, *place, width);
    bool touched = false;
    while (near) {
        wt_vector other = world->bodies[wt_pop_bit(&near)].place;
        if (wt_within(*place, other, width)) {
            *place = wt_along(other, wt_unit_or(wt_minus(*place, other), body->facing), width);
            touched = true;
        }
    }
    return touched;
}

bool wt_motion_move(wt_world *world, wt_body *body, wt_vector wanted) {
    const wt_physique *physique = world->physique;
    if (wt_motion_on_floor(body)) {
        wt_vector change = wt_minus(wanted, body->velocity);
        body->velocity =
            wt_plus(body->velocity, wt_at_most(change, physique->acceleration * WT_STEP_SECONDS));
    } else {
        fall(physique, body);
    }
    if (body->velocity.x == 0 && body->velocity.y == 0) {
        return false;
    }
    wt_vector place = wt_along(body->place, body->velocity, WT_STEP_SECONDS);
    bool jostled = !physique->passes_others && give_way(world, body, &place);
    // A stride shorter than the radius cannot carry the centre into a wall.
    wt_vector stride = wt_at_most(wt_minus(place, body->place), physique->radius * 0.95F);
    place = wt_plus(body->place, stride);
    bool hit_wall = wt_terrain_push_out(&world->terrain, &place, physique->radius);
    stride = wt_minus(place, body->place);
    if (jostled || hit_wall) {
        body->velocity = wt_at_most(wt_times(stride, WITS_ARENA_RATE), wt_length(body->velocity));
    }
    body->tally.distance += wt_length(stride);
    body->place = place;
    wt_space_move(&world->space, body->index, place);
    return hit_wall;
}

bool wt_motion_turn(wt_body *body, wt_vector wanted) {
    wt_vector turn = body->skill.turn;
    if (wt_dot(body->facing, wanted) >= turn.x) {
        body->facing = wanted;
        return true;
    }
    if (wt_cross(body->facing, wanted) < 0) {
        turn.y = -turn.y;
    }
    body->facing = wt_unit_or(wt_rotate(body->facing, turn), wanted);
    return false;
}
