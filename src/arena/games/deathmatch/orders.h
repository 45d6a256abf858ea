// What the senses and actions share. All of it is safe in a callback: it writes only `bot`.
//
// No action fails, and one that is instant finishes only once in a tick; asked again, it waits for
// the next. So no plan can stall by choosing these over and over.
#ifndef WT_DEATHMATCH_ORDERS_H
#define WT_DEATHMATCH_ORDERS_H

#include "arena/games/deathmatch/state.h"
#include "arena/perception.h"
#include "arena/player.h"

extern const wt_word wt_deathmatch_senses[];
extern const wt_word wt_deathmatch_target_senses[];
extern const wt_word wt_deathmatch_actions[];
extern const wt_word wt_deathmatch_walker[];
extern const wt_word wt_deathmatch_places[];

// The senses that are percepts too.
wits_query_fn wt_sense_health;
wits_query_fn wt_sense_armour;
wits_query_fn wt_sense_adrenaline;
wits_query_fn wt_sense_double_damage;
wits_query_fn wt_sense_hurt;
wits_query_fn wt_sense_ammo;
wits_query_fn wt_sense_projectile;
wits_query_fn wt_sense_stuck;

// Parameter lists that both senses and actions take.
extern const wits_parameter wt_takes_weapon[1];
extern const wits_parameter wt_takes_side[1];
extern const wits_parameter wt_takes_type[1];

typedef enum wt_instant {
    WT_DID_SHOOT = WT_FIRST_GAME_DEED,
    WT_DID_STOP_SHOOTING,
    WT_DID_CHANGE_WEAPON,
    WT_DID_PREFER,
    WT_DID_STOP
} wt_instant;

static inline wits_result wt_bot_finish(wt_bot *bot, wt_instant deed) {
    return wt_player_finish(bot->body, deed);
}

// Every action starts here, so that viewers can name it.
static inline wt_bot *wt_bot_acting(const wits_call *call) {
    wt_player_acting(call);
    return call->user;
}

// What it last perceived of the nearest of those bodies, or NULL.
static inline const wt_sighting *wt_bot_nearest(const wt_bot *bot, uint64_t bodies) {
    return bodies ? &bot->body->sightings[wt_perception_nearest(bot->body, bodies)] : NULL;
}

static inline uint64_t wt_bot_sees(const wt_bot *bot, wt_side side) {
    const wt_body *body = bot->body;
    return body->seen & (side == WT_ANYONE  ? UINT64_MAX
                         : side == WT_ENEMY ? body->enemies
                                            : ~body->enemies);
}

// The enemies that it sees or, if there are none, those that it remembers.
static inline uint64_t wt_bot_sensed_enemies(const wt_bot *bot) {
    uint64_t seen = wt_bot_sees(bot, WT_ENEMY);
    return seen ? seen : bot->body->remembered & bot->body->enemies;
}

// The pickable spots that it is looking at.
uint64_t wt_bot_items_in_view(const wt_bot *bot);

// Ends any errand, and moves without a route.
void wt_bot_set_gait(wt_bot *bot, wt_gait gait);
void wt_bot_travel(wt_bot *bot, wt_errand errand, wt_vector goal);
void wt_bot_turn_to(wt_bot *bot, wt_vector direction);

// Heads for the nearest pickable one of `spots`.
wits_result wt_bot_fetch(wt_bot *bot, uint64_t spots);

// Heads for the nearest of `bodies`; with none, for where the last one was.
wits_result wt_bot_pursue(wt_bot *bot, uint64_t bodies);

#endif
