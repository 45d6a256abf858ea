// Items: what they give, when they come back, and what each bot believes about them.
#include "arena/games/deathmatch/rules.h"
#include "arena/perception.h"

enum {
    REACH = 55,
    FELT_RANGE = 150, // So near, a bot knows of an item whichever way it faces.
    PICKUP_NOISE = 800,
    TABOO_STEPS = WT_STEPS(20)
};

void wt_items_respawn(wt_deathmatch *game) {
    uint32_t now = game->world->step;
    if (now < game->next_return) {
        return;
    }
    game->next_return = UINT32_MAX;
    for (uint64_t absent = wt_first_bits(game->spots.count) & ~game->present; absent;) {
        uint32_t spot = wt_pop_bit(&absent);
        if (now >= game->back_at[spot]) {
            game->present |= wt_bit(spot);
        } else {
            game->next_return = WT_MIN(game->next_return, game->back_at[spot]);
        }
    }
}

static bool is_useful(const wt_bot *bot, wt_item_id item) {
    const wt_kit *kit = &bot->kit;
    if (item < WT_FIRST_BOX) {
        return !wt_bot_owns(bot, (wt_weapon_id)item) || kit->ammo[item] < wt_pouches[item].start;
    }
    if (item < WT_HEALTH_PACK) {
        wt_weapon_id weapon = (wt_weapon_id)(item - WT_FIRST_BOX);
        return wt_bot_owns(bot, weapon) && kit->ammo[weapon] < wt_pouches[weapon].most;
    }
    switch (item) {
    case WT_SMALL_ARMOUR:
        return kit->small_armour < wt_items[item].limit && wt_bot_armour(bot) < WT_MOST_ARMOUR;
    case WT_LARGE_ARMOUR:
        return wt_bot_armour(bot) < WT_MOST_ARMOUR;
    case WT_DOUBLE_DAMAGE:
        return true;
    case WT_PILL:
        return bot->adrenaline < WT_FULL_ADRENALINE && kit->combo == WT_NO_COMBO;
    default:
        return kit->health < wt_items[item].limit;
    }
}

void wt_items_review_needs(wt_bot *bot) {
    bot->useful = 0;
    for (wt_item_id item = 0; item < WT_ITEM_COUNT; item++) {
        bot->useful |= is_useful(bot, item) ? bot->game->spots_of_item[item] : 0;
    }
    bot->needs_changed = false;
}

static void top_up(int32_t *level, int32_t amount, int32_t limit) {
    *level = WT_MAX(*level, WT_MIN(*level + amount, limit));
}

static void give_ammo(wt_kit *kit, wt_weapon_id pouch, bool with_weapon) {
    const wt_pouch *size = &wt_pouches[pouch];
    top_up(&kit->ammo[pouch], with_weapon ? size->start : size->box, size->most);
}

void wt_items_give(wt_bot *bot, wt_item_id item) {
    wt_kit *kit = &bot->kit;
    const wt_item *about = &wt_items[item];
    bot->needs_changed = true;
    if (item < WT_HEALTH_PACK) {
        bool with_weapon = item < WT_FIRST_BOX;
        wt_weapon_id weapon = (wt_weapon_id)(with_weapon ? item : item - WT_FIRST_BOX);
        kit->weapons |= (uint32_t)with_weapon << weapon;
        give_ammo(kit, weapon, with_weapon);
        if (weapon == WT_RIFLE) {
            give_ammo(kit, WT_GRENADES, with_weapon);
        }
    } else if (item == WT_SMALL_ARMOUR) {
        top_up(&kit->small_armour, about->amount,
               WT_MIN(about->limit, WT_MOST_ARMOUR - kit->large_armour));
    } else if (item == WT_LARGE_ARMOUR) {
        top_up(&kit->large_armour, about->amount, about->limit - kit->small_armour);
    } else if (item == WT_DOUBLE_DAMAGE) {
        kit->doubled_until = wt_bot_now(bot) + WT_STEPS(about->amount);
    } else {
        top_up(item == WT_PILL ? &bot->adrenaline : &kit->health, about->amount, about->limit);
    }
}

static void take(wt_deathmatch *game, wt_bot *bot, uint32_t spot) {
    wt_world *world = game->world;
    const wt_item *about = &wt_items[game->item_at[spot]];
    wt_items_give(bot, game->item_at[spot]);
    wt_items_review_needs(bot);
    game->present &= ~wt_bit(spot);
    game->back_at[spot] = world->step + WT_STEPS(about->respawn);
    game->next_return = WT_MIN(game->next_return, game->back_at[spot]);
    bot->believed &= ~wt_bit(spot);
    bot->worth_a_look_at[spot] = game->back_at[spot];
    bot->body->tally.pickups++;
    wt_perception_noise(world, bot->body, PICKUP_NOISE);
    wt_world_announce(world,
                      (wt_happening){WITS_EVENT_PICKUP, bot->body->index, WITS_NONE, about->name});
}

void wt_items_forbid(wt_bot *bot, uint32_t spot) {
    bot->taboo |= wt_bit(spot);
    bot->worth_a_look_at[spot] = wt_bot_now(bot) + TABOO_STEPS;
}

static void expect_returns(const wt_deathmatch *game, wt_bot *bot) {
    for (uint64_t doubted = (wt_first_bits(game->spots.count) & ~bot->believed) | bot->taboo;
         doubted;) {
        uint32_t spot = wt_pop_bit(&doubted);
        if (game->world->step >= bot->worth_a_look_at[spot]) {
            bot->believed |= wt_bit(spot);
            bot->taboo &= ~wt_bit(spot);
        }
    }
}

static void look_at_spots(wt_deathmatch *game, wt_bot *bot) {
    const wt_body *body = bot->body;
    bot->has_glanced = true;
    bot->glanced_from = body->place;
    for (uint64_t wrong =
             wt_landmarks_survey(&game->spots, body->place, bot->believed ^ game->present);
         wrong;) {
        uint32_t spot = wt_pop_bit(&wrong);
        wt_vector place = game->spots.places[spot];
        if (!wt_perception_faces(game->world, body, place) &&
            !wt_within(body->place, place, FELT_RANGE)) {
            continue;
        }
        bot->believed ^= wt_bit(spot);
        if (!(game->present & wt_bit(spot))) {
            // It cannot know when the item went, so it guesses halfway.
            bot->worth_a_look_at[spot] =
                game->world->step + WT_STEPS(wt_items[game->item_at[spot]].respawn) / 2;
        }
    }
}

void wt_items_visit(wt_deathmatch *game, wt_bot *bot) {
    const wt_body *body = bot->body;
    if (wt_perception_is_turn(game->world, body)) {
        if ((game->world->step + body->index) % (4 * WT_GLANCE_STEPS) == 0) {
            expect_returns(game, bot);
        }
        look_at_spots(game, bot);
    }
    if (bot->needs_changed) {
        wt_items_review_needs(bot);
    }
    uint64_t near = game->present & wt_space_near(&game->spots.space, body->place, REACH);
    while (near &= bot->useful) {
        uint32_t spot = wt_pop_bit(&near);
        if (wt_within(body->place, game->spots.places[spot], REACH)) {
            take(game, bot, spot);
        }
    }
}
