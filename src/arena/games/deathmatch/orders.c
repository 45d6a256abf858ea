#include "arena/games/deathmatch/orders.h"

enum {
    ARM_LENGTH = 100, // A pursuer comes no nearer than this.
    SECOND_THOUGHT_STEPS = 16
};

const wits_parameter wt_takes_weapon[1] = {
    {"weapon", "Which weapon", .type = WITS_TYPE_TEXT, .choices = wt_weapon_names}};
const wits_parameter wt_takes_side[1] = {{"team", "Whose players", .type = WITS_TYPE_TEXT,
                                          .choices = wt_side_names, .optional = true,
                                          .fallback = WT_CHOICE(WT_ENEMY, "ENEMY")}};
const wits_parameter wt_takes_type[1] = {{"type", "Which kind of item", .type = WITS_TYPE_TEXT,
                                          .choices = wt_category_names, .optional = true,
                                          .fallback = WT_CHOICE(WT_ANY_CATEGORY, "ANY")}};

uint64_t wt_bot_items_in_view(const wt_bot *bot) {
    uint64_t faced = 0;
    for (uint64_t spots = bot->has_glanced ? wt_bot_pickable(bot) : 0; spots;) {
        uint32_t spot = wt_pop_bit(&spots);
        if (wt_perception_faces(bot->game->world, bot->body, bot->game->spots.places[spot])) {
            faced |= wt_bit(spot);
        }
    }
    return wt_landmarks_in_sight(&bot->game->spots, bot->glanced_from, faced);
}

void wt_bot_set_gait(wt_bot *bot, wt_gait gait) {
    if (bot->orders.gait != gait) {
        bot->pilot.progress = (wt_progress){0};
    }
    bot->orders.gait = gait;
    bot->orders.errand = WT_NO_ERRAND;
}

void wt_bot_travel(wt_bot *bot, wt_errand errand, wt_vector goal) {
    if (bot->orders.gait != WT_TRAVEL) {
        bot->pilot.route.planned = false;
    }
    wt_bot_set_gait(bot, WT_TRAVEL);
    bot->orders.errand = errand;
    bot->orders.quarry = WITS_NONE;
    bot->pilot.route.goal = goal;
}

void wt_bot_turn_to(wt_bot *bot, wt_vector direction) {
    bot->orders.turning = true;
    bot->orders.turn_to = wt_unit_or(direction, bot->body->facing);
    bot->orders.quarry = WITS_NONE;
}

wits_result wt_bot_fetch(wt_bot *bot, uint64_t spots) {
    wt_orders *orders = &bot->orders;
    uint64_t candidates = spots & wt_bot_pickable(bot);
    if (!candidates) {
        return WITS_RUNNING_ONCE;
    }
    // The nearest stays the nearest while it is approached, so there is seldom need to choose
    // again.
    if (orders->gait != WT_TRAVEL || orders->errand != WT_FETCH ||
        orders->candidates != candidates || wt_bot_now(bot) % SECOND_THOUGHT_STEPS == 0) {
        const wt_landmarks *landmarks = &bot->game->spots;
        orders->candidates = candidates;
        orders->spot = wt_landmarks_nearest(landmarks, bot->body->place, candidates, NULL);
        wt_bot_travel(bot, WT_FETCH, landmarks->places[orders->spot]);
    }
    return WITS_RUNNING;
}

wits_result wt_bot_pursue(wt_bot *bot, uint64_t bodies) {
    wt_orders *orders = &bot->orders;
    const wt_body *body = bot->body;
    if (!bodies) {
        bool on_trail = orders->gait == WT_TRAVEL && orders->errand == WT_PURSUE;
        return on_trail ? WITS_RUNNING : WITS_RUNNING_ONCE;
    }
    uint32_t quarry = wt_perception_nearest(body, bodies);
    wt_vector place = body->sightings[quarry].place;
    if ((body->seen & wt_bit(quarry)) && wt_within(body->place, place, ARM_LENGTH)) {
        wt_bot_set_gait(bot, WT_STAND);
    } else {
        wt_bot_travel(bot, WT_PURSUE, place);
    }
    orders->quarry = quarry;
    return WITS_RUNNING;
}
