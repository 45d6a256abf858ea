// How a person plays a bot.
#include "arena/controls.h"
#include "arena/games/deathmatch/rules.h"
#include "arena/motion.h"

void wt_person_obey(void *state, const wt_directive *directive) {
    wt_deathmatch *game = state;
    for (uint64_t changed = wt_controls_obey(game->world, directive); changed;) {
        wt_orders *orders = &game->bots[wt_pop_bit(&changed)].orders;
        *orders =
            (wt_orders){.quarry = WITS_NONE, .weapon = orders->weapon, .combo = orders->combo};
    }
}

// The shield gun needs no ammunition, so there always is one.
static void select_next_weapon(wt_bot *bot) {
    do {
        bot->orders.weapon = (wt_weapon_id)((bot->orders.weapon + 1) % WT_WEAPON_COUNT);
    } while (!wt_bot_can_fire(bot, bot->orders.weapon, false));
}

void wt_person_play(wt_deathmatch *game, wt_bot *bot) {
    wt_body *body = bot->body;
    wt_controls controls = wt_controls_take(&body->controls);
    for (uint32_t i = 0; i < controls.switches; i++) {
        select_next_weapon(bot);
    }
    if (!wt_bot_can_fire(bot, bot->orders.weapon, false)) {
        select_next_weapon(bot);
    }
    body->facing = controls.aim;
    wt_gunner_fire_ahead(game, bot, controls.firing);
    if (controls.acting && wt_motion_on_floor(body)) {
        body->climb = WT_JUMP_SPEED;
    }
    float speed = WT_RUN_SPEED * wt_combos[bot->kit.combo].speed_factor;
    wt_motion_move(game->world, body, wt_times(controls.way, speed));
}
