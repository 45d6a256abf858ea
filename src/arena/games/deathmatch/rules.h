// The world's side of a deathmatch. None of this may be called from a callback.
#ifndef WT_DEATHMATCH_RULES_H
#define WT_DEATHMATCH_RULES_H

#include "arena/games/deathmatch/state.h"
#include "arena/input_reader.h"

// layout.c: scales the map, and places the spawn points, items and waypoints.
wits_status wt_layout_build(wt_deathmatch *game);

// items.c
void wt_items_respawn(wt_deathmatch *game);
// Lets a bot take what it stands on, and updates what it wants and believes.
void wt_items_visit(wt_deathmatch *game, wt_bot *bot);
void wt_items_review_needs(wt_bot *bot);
void wt_items_forbid(wt_bot *bot, uint32_t spot);
void wt_items_give(wt_bot *bot, wt_item_id item);

// pilot.c: carries out orders to move. `target` is the nearest enemy that it sees, or NULL.
void wt_pilot_move(wt_deathmatch *game, wt_bot *bot, const wt_sighting *target, bool aiming);

// gunner.c: carries out orders to shoot. Returns whether it is aiming, and so cannot look away.
bool wt_gunner_work(wt_deathmatch *game, wt_bot *bot, const wt_sighting *target);
// The same for a person, who fires the way that the bot faces.
void wt_gunner_fire_ahead(wt_deathmatch *game, wt_bot *bot, bool firing);

// person.c: takes inputs, and carries them out in place of the pilot and the gunner.
void wt_person_obey(void *state, const wt_directive *directive);
void wt_person_play(wt_deathmatch *game, wt_bot *bot);

// shots.c: an instant shot hits now, and a projectile starts its flight.
void wt_shots_fire(wt_deathmatch *game, wt_shot shot);
void wt_shots_fly(wt_deathmatch *game);

// damage.c
void wt_damage_deal(wt_deathmatch *game, const wt_shot *shot, wt_bot *victim, int32_t damage);
void wt_damage_blast(wt_deathmatch *game, const wt_shot *shot, uint32_t struck);
// Deaths wait for the end of the step, so that no bot gains by shooting earlier in it.
void wt_damage_settle(wt_deathmatch *game);

#endif
