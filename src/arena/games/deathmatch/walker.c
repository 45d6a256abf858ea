// The senses and actions of the classic POSH bots, which walk straight on until they hit something.
#include "arena/games/deathmatch/orders.h"

enum {
    CLOSE = 250,
    LEAST_ROTATION = 90,
    ROTATION_DRAWS = 4,
    ROOM_ENOUGH = 1000
};

static wits_value see_player(const wits_call *call) {
    return wits_boolean(wt_bot_sees(call->user, WT_ANYONE) != 0);
}

static wits_value close_to_player(const wits_call *call) {
    const wt_bot *bot = call->user;
    const wt_sighting *player = wt_bot_nearest(bot, wt_bot_sees(bot, WT_ANYONE));
    return wits_boolean(player && wt_within(bot->body->place, player->place, CLOSE));
}

static wits_value see_item(const wits_call *call) {
    return wits_boolean(wt_bot_items_in_view(call->user) != 0);
}

static wits_value hit_object(const wits_call *call) {
    const wt_bot *bot = call->user;
    return wits_boolean(wt_bot_now(bot) < bot->pilot.bumped_until);
}

static wits_value is_rotating(const wits_call *call) {
    return wits_boolean(((const wt_bot *)call->user)->orders.turning);
}

static wits_value is_walking(const wits_call *call) {
    return wits_boolean(((const wt_bot *)call->user)->orders.gait != WT_STAND);
}

static wits_result move_player(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    return wt_bot_pursue(bot, wt_bot_sees(bot, WT_ANYONE));
}

// A journey that is under way is finished first, which takes a follower round corners.
static wits_result walk(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    if (bot->orders.gait != WT_TRAVEL) {
        wt_bot_set_gait(bot, WT_WALK);
        bot->orders.quarry = WITS_NONE;
    }
    return WITS_RUNNING_ONCE;
}

static wits_result pickup_item(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    uint64_t spots = wt_bot_items_in_view(bot);
    // Keeping the one it is after in the running stops it dithering as others come and go.
    if (bot->orders.gait == WT_TRAVEL && bot->orders.errand == WT_FETCH) {
        spots |= wt_bit(bot->orders.spot);
    }
    return wt_bot_fetch(bot, spots);
}

// The roomiest of a few, or a bot in a corner would turn from one wall to the other.
static wt_vector choose_way_out(wt_bot *bot) {
    wt_vector best = bot->body->facing;
    float most_room = -1;
    for (uint32_t draw = 0; draw < ROTATION_DRAWS; draw++) {
        uint32_t degrees = LEAST_ROTATION + wt_random_below(&bot->random, 360 - 2 * LEAST_ROTATION);
        wt_vector way = wt_rotate(bot->body->facing, wt_direction(degrees));
        float room =
            wt_terrain_cast(&bot->game->world->terrain, bot->body->place, way, ROOM_ENOUGH);
        if (room > most_room) {
            most_room = room;
            best = way;
        }
    }
    return best;
}

static wits_result rotate(const wits_call *call) {
    wt_bot *bot = wt_bot_acting(call);
    if (!bot->orders.turning) {
        wt_bot_turn_to(bot, choose_way_out(bot));
    }
    bot->pilot.bumped_until = 0;
    bot->pilot.progress = (wt_progress){0};
    return WITS_RUNNING_ONCE;
}

const wt_word wt_deathmatch_walker[] = {
    {"see-player", "Whether it sees a player of any team", WT_SENSE(see_player, BOOLEAN)},
    {"close-to-player", "Whether it sees a player within 250 units",
     WT_SENSE(close_to_player, BOOLEAN)},
    {"see-item", "Whether it sees a pickable item", WT_SENSE(see_item, BOOLEAN)},
    {"hit-object", "Whether it has just walked into a wall, and not yet rotated",
     WT_SENSE(hit_object, BOOLEAN)},
    {"is-rotating", "Whether a turn is under way", WT_SENSE(is_rotating, BOOLEAN)},
    {"is-walking", "Whether it is trying to move", WT_SENSE(is_walking, BOOLEAN)},
    {"move-player", "Follows the nearest player that it sees, of any team",
     WT_ACTION(move_player, WT_LASTING)},
    {"walk", "Walks straight ahead, once any path that it is on has ended",
     WT_ACTION(walk, WT_ONE_STEP)},
    {"pickup-item", "Runs to the nearest pickable item that it sees",
     WT_ACTION(pickup_item, WT_LASTING)},
    {"rotate", "Starts to turn, by 90 degrees or more, to where there is room",
     WT_ACTION(rotate, WT_ONE_STEP)},
    {0},
};
