// Actions that take a place, for brains that reason about the `location` and `item` percepts.
#include "arena/games/deathmatch/orders.h"

enum {
    SAME_PLACE = 100
};

static wt_vector place_in(const wits_call *call) {
    return (wt_vector){wt_length_argument(call->args[0]), wt_length_argument(call->args[1])};
}

static wits_result turn_to_location(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    wt_bot_set_gait(bot, WT_STAND);
    wt_bot_turn_to(bot, wt_minus(place_in(call), bot->body->place));
    return WITS_RUNNING_ONCE;
}

static uint32_t find_sensed(const wt_bot *bot, wits_value name) {
    for (uint64_t known = bot->body->seen | bot->body->remembered; known;) {
        uint32_t other = wt_pop_bit(&known);
        if (wits_value_is(name, bot->game->world->bodies[other].tally.name)) {
            return other;
        }
    }
    return WITS_NONE;
}

static wits_result strafe_to_target(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    uint32_t target = find_sensed(bot, call->args[3]);
    wt_vector goal = place_in(call);
    // A percept is rounded, and may put a player who is beside a wall within it.
    if (target != WITS_NONE && wt_within(goal, bot->body->sightings[target].place, SAME_PLACE)) {
        goal = bot->body->sightings[target].place;
    }
    wt_bot_travel(bot, WT_PURSUE, goal);
    bot->orders.turning = false;
    bot->orders.quarry = target;
    return WITS_RUNNING;
}

static const wits_parameter takes_place[] = {
    {"x", "How far east", .type = WITS_TYPE_NUMBER},
    {"y", "How far south", .type = WITS_TYPE_NUMBER},
    {"z", "How high, which makes no difference", .type = WITS_TYPE_NUMBER, .optional = true},
    {"target", "The name of a player to keep facing", .type = WITS_TYPE_TEXT, .optional = true},
};

const wt_word wt_deathmatch_places[] = {
    {"TurnToLocation", "Stands still, and turns to face a place",
     WT_ACTION(turn_to_location, WT_ONE_STEP), .parameters = takes_place, .parameter_count = 3},
    {"StrafeToTarget", "Runs to a place, facing a player while it sees that one",
     WT_ACTION(strafe_to_target, 1 << WITS_RUNNING), WT_TAKES(takes_place)},
    {0},
};
