// A bot's legs: travelling, strafing, jumping, and getting unstuck.
#include "arena/games/deathmatch/rules.h"
#include "arena/motion.h"

enum {
    SIDESTEP_STEPS = 8,
    MOST_SETBACKS = 4, // Then it gives up its goal.
    BUMP_STEPS = WITS_ARENA_RATE / 2,
    DODGE_STEPS = WT_STEPS(1),
    SHORTEST_STRAFE_STEPS = 9,
    LONGEST_STRAFE_STEPS = 36,
    STRAFE_SLACK = 150 // So far from the distance it wants, it closes as fast as it circles.
};

static void end_journey(wt_bot *bot, bool arrived) {
    wt_orders *orders = &bot->orders;
    if (orders->errand == WT_ROAM) {
        bot->waypoint =
            (bot->waypoint + 1 + wt_random_below(&bot->random, WT_WAYPOINTS - 1)) % WT_WAYPOINTS;
    } else if (orders->errand == WT_FETCH && !arrived) {
        wt_items_forbid(bot, orders->spot);
    } else if (orders->errand == WT_PURSUE && orders->quarry != WITS_NONE) {
        // The trail ends here.
        bot->body->remembered &= bot->body->seen | ~wt_bit(orders->quarry);
    }
    orders->gait = WT_STAND;
    bot->pilot.progress = (wt_progress){0};
}

static wt_vector travel(wt_world *world, wt_bot *bot) {
    wt_pilot *pilot = &bot->pilot;
    if (wt_progress_stalls(&pilot->progress, world, bot->body)) {
        pilot->route.planned = false;
        pilot->sidestep_until = world->step + SIDESTEP_STEPS;
        pilot->side = wt_bot_scatter(bot) < 0 ? -1 : 1;
    }
    wt_vector direction = {0, 0};
    wt_route_state state = pilot->progress.setbacks >= MOST_SETBACKS
                               ? WT_ROUTE_NO_WAY
                               : wt_route_steer(&pilot->route, world, bot->body, &direction);
    if (state != WT_ROUTE_UNDER_WAY) {
        end_journey(bot, state == WT_ROUTE_ARRIVED);
    }
    return world->step < pilot->sidestep_until ? wt_times(wt_right_of(direction), pilot->side)
                                               : direction;
}

static wt_vector strafe(wt_bot *bot, const wt_sighting *target) {
    wt_pilot *pilot = &bot->pilot;
    if (wt_bot_now(bot) >= pilot->change_side_at) {
        pilot->side = -pilot->side;
        pilot->change_side_at =
            wt_bot_now(bot) + SHORTEST_STRAFE_STEPS +
            wt_random_below(&bot->random, LONGEST_STRAFE_STEPS - SHORTEST_STRAFE_STEPS);
    }
    wt_vector gap = wt_minus(target->place, bot->body->place);
    wt_vector ahead = wt_unit_or(gap, bot->body->facing);
    float closing = (wt_dot(gap, ahead) - bot->orders.strafe_distance) / STRAFE_SLACK;
    closing = WT_MIN(WT_MAX(closing, -1.0F), 1.0F);
    return wt_unit_or(wt_along(wt_times(wt_right_of(ahead), pilot->side), ahead, closing), ahead);
}

static wt_vector choose_direction(wt_world *world, wt_bot *bot, const wt_sighting *target) {
    switch (bot->orders.gait) {
    case WT_TRAVEL:
        return travel(world, bot);
    case WT_WALK:
        wt_progress_stalls(&bot->pilot.progress, world, bot->body);
        return bot->body->facing;
    case WT_STRAFE:
        return target ? strafe(bot, target) : (wt_vector){0, 0};
    default:
        return (wt_vector){0, 0};
    }
}

static void leap(wt_bot *bot) {
    wt_body *body = bot->body;
    wt_pilot *pilot = &bot->pilot;
    if (wt_motion_on_floor(body) && bot->orders.dodge && wt_bot_now(bot) >= pilot->dodge_again_at) {
        pilot->side = -pilot->side;
        pilot->dodge_again_at = wt_bot_now(bot) + DODGE_STEPS;
        pilot->route.planned = false;
        body->velocity = wt_times(wt_right_of(body->facing), pilot->side * WT_DODGE_SPEED);
        body->climb = WT_HOP_SPEED;
    } else if (wt_motion_on_floor(body) && bot->orders.jump) {
        body->climb = WT_JUMP_SPEED;
    }
    bot->orders.jump = bot->orders.dodge = false;
}

static float running_speed(const wt_bot *bot) {
    bool zoomed = bot->orders.trigger != WT_HOLD_FIRE && wt_bot_mode(bot)->zooms;
    return WT_RUN_SPEED * wt_combos[bot->kit.combo].speed_factor * (zoomed ? 0.5F : 1);
}

static void look_ahead(wt_bot *bot, const wt_sighting *target, wt_vector direction) {
    wt_orders *orders = &bot->orders;
    wt_body *body = bot->body;
    if (orders->turning) {
        orders->turning = !wt_motion_turn(body, orders->turn_to);
        return;
    }
    const wt_sighting *focus = orders->gait == WT_STRAFE ? target : NULL;
    if (orders->quarry != WITS_NONE && (body->seen & wt_bit(orders->quarry))) {
        focus = &body->sightings[orders->quarry];
    }
    if (focus) {
        wt_motion_turn(body, wt_unit_or(wt_minus(focus->place, body->place), body->facing));
    } else if (orders->gait == WT_TRAVEL) {
        wt_motion_turn(body, direction);
    }
}

void wt_pilot_move(wt_deathmatch *game, wt_bot *bot, const wt_sighting *target, bool aiming) {
    wt_world *world = game->world;
    wt_pilot *pilot = &bot->pilot;
    wt_vector direction = choose_direction(world, bot, target);
    if (aiming) {
        bot->orders.turning = false;
    } else {
        look_ahead(bot, target, direction);
    }
    if (bot->orders.jump || bot->orders.dodge) {
        leap(bot);
    }
    float speed = running_speed(bot);
    bool touched_wall = wt_motion_move(world, bot->body, wt_times(direction, speed));
    // Grazing a corner on a route, or sliding to a halt, is no collision to speak of.
    bool running_free = bot->orders.gait == WT_WALK || bot->orders.gait == WT_STRAFE;
    if (touched_wall && running_free && wt_dot(bot->body->velocity, direction) < 0.8F * speed &&
        world->step >= pilot->bumped_until) {
        pilot->bumped_until = world->step + BUMP_STEPS;
        pilot->change_side_at = 0;
    }
}
