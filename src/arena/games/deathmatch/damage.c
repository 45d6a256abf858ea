// Wounds, armour, blasts and deaths.
#include "arena/games/deathmatch/rules.h"
#include "arena/perception.h"

enum {
    SOLID_ARMOUR = 100, // Whatever armour is above this absorbs all damage.
    HURT_STEPS = WT_STEPS(1)
};

// Lets `armour` absorb its share of as much of `*damage` as it lasts for. Returns what got through.
static int32_t absorb(int32_t *armour, int32_t percent, int32_t *damage) {
    int32_t met = WT_MIN(*damage, *armour * 100 / percent);
    int32_t absorbed = (met * percent + 50) / 100;
    *armour -= absorbed;
    *damage -= met;
    return met - absorbed;
}

static int32_t pass_armour(wt_kit *kit, int32_t damage) {
    int32_t solid = WT_MIN(damage, kit->small_armour + kit->large_armour - SOLID_ARMOUR);
    if (solid > 0) {
        int32_t from_small = WT_MIN(solid, kit->small_armour);
        kit->small_armour -= from_small;
        kit->large_armour -= solid - from_small;
        damage -= solid;
    }
    int32_t through = absorb(&kit->large_armour, 75, &damage);
    through += absorb(&kit->small_armour, 50, &damage);
    return through + damage;
}

static bool is_shielded(const wt_bot *victim, const wt_shot *shot) {
    return victim->orders.trigger != WT_HOLD_FIRE && wt_bot_mode(victim)->shields &&
           victim->kit.in_hand == victim->orders.weapon &&
           wt_dot(victim->body->facing, shot->direction) < 0;
}

void wt_damage_deal(wt_deathmatch *game, const wt_shot *shot, wt_bot *victim, int32_t damage) {
    wt_world *world = game->world;
    wt_kit *kit = &victim->kit;
    if (world->step < kit->protected_until || kit->health <= 0 || damage <= 0) {
        return;
    }
    if (is_shielded(victim, shot)) {
        damage /= 2;
    }
    kit->health -= pass_armour(kit, damage);
    kit->hurt_until = world->step + HURT_STEPS;
    victim->needs_changed = true;
    wt_body *attacker = &world->bodies[shot->owner];
    if (attacker != victim->body) {
        attacker->tally.damage += (uint32_t)damage;
        if (attacker->state == WITS_BODY_ALIVE) {
            wt_perception_reveal(world, victim->body, attacker);
        }
    }
    if (kit->health <= 0) {
        kit->killer = shot->owner;
        kit->killed_with = wt_weapons[shot->weapon].name;
        game->dying |= wt_bit(victim->body->index);
    }
}

// From the centre of a blast to the nearest part of a body.
static float gap_to(const wt_physique *physique, const wt_shot *shot, const wt_body *body) {
    float across = WT_MAX(wt_distance(shot->place, body->place) - physique->radius, 0.0F);
    float up = fabsf(shot->height - body->height - physique->height / 2) - physique->height / 2;
    return up > 0 ? wt_length((wt_vector){across, up}) : across;
}

// `struck` is the body that the shot hit, which has had its share; or WITS_NONE.
void wt_damage_blast(wt_deathmatch *game, const wt_shot *shot, uint32_t struck) {
    wt_world *world = game->world;
    float radius = shot->mode->radius;
    wits_place centre = wt_world_place(world, shot->place, shot->height);
    wt_world_show_beam(world, (wits_beam){shot->mode->projectile, shot->owner, centre, centre,
                                          radius * world->terrain.cells_per_unit});
    uint64_t near = (world->bodies[shot->owner].enemies | wt_bit(shot->owner)) & world->alive &
                    wt_space_near(&world->space, shot->place, radius + world->physique->radius);
    while (near) {
        uint32_t index = wt_pop_bit(&near);
        const wt_body *body = &world->bodies[index];
        float share = 1 - gap_to(world->physique, shot, body) / radius;
        if (index != struck && share > 0 &&
            wt_terrain_sees(&world->terrain, shot->place, body->place)) {
            wt_damage_deal(game, shot, &game->bots[index], (int32_t)((float)shot->damage * share));
        }
    }
}

void wt_damage_settle(wt_deathmatch *game) {
    wt_world *world = game->world;
    while (game->dying) {
        wt_bot *victim = &game->bots[wt_pop_bit(&game->dying)];
        wt_bot *killer = &game->bots[victim->kit.killer];
        victim->body->tally.deaths++;
        wt_world_score(world, killer->body, killer == victim ? -1 : 1);
        if (killer != victim) {
            killer->body->tally.kills++;
            killer->adrenaline =
                WT_MIN(killer->adrenaline + WT_ADRENALINE_FOR_A_KILL, WT_FULL_ADRENALINE);
            killer->needs_changed = true;
        }
        wt_world_announce(world, (wt_happening){WITS_EVENT_KILL, killer->body->index,
                                                victim->body->index, victim->kit.killed_with});
        wt_world_remove(world, victim->body, WITS_BODY_DEAD);
    }
}
