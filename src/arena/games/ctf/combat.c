// Shots, wounds and deaths.
#include "arena/games/ctf/rules.h"

enum {
    RELOAD_STEPS = WITS_ARENA_RATE / 2,
    HURT_STEPS = WT_STEPS(1),
    SOLDIER_DAMAGE = 3,
    OTHER_DAMAGE = 2
};

static const char weapon[] = "rifle";

bool wt_troop_fire(wt_troop *troop, wt_vector direction) {
    if (troop->ammo <= 0 || troop->dropping || wt_troop_now(troop) < troop->reloaded_at) {
        return false;
    }
    troop->ammo--;
    troop->reloaded_at = wt_troop_now(troop) + RELOAD_STEPS;
    troop->firing = true;
    troop->line_of_fire = direction;
    return true;
}

bool wt_troop_fire_ahead(wt_troop *troop) {
    return wt_troop_fire(troop,
                         troop->turned_at == wt_troop_now(troop) ? troop->aim : troop->heading);
}

uint32_t wt_troop_trace_shot(const wt_troop *troop, wt_vector direction, float *length) {
    const wt_world *world = troop->game->world;
    wt_vector from = troop->body->place;
    float radius = world->physique->radius;
    uint32_t hit = WITS_NONE;
    *length =
        wt_terrain_cast(&world->terrain, from, direction, 2 * wt_terrain_extent(&world->terrain));
    for (uint64_t others = world->alive; others;) {
        uint32_t other = wt_pop_bit(&others);
        wt_vector gap = wt_minus(world->bodies[other].place, from);
        float aside = wt_cross(gap, direction);
        if (fabsf(aside) > radius) {
            continue;
        }
        // A shot never enters a circle that it starts in, such as the shooter's own.
        float entry = wt_dot(gap, direction) - sqrtf(radius * radius - aside * aside);
        if (entry > 0 && entry < *length) {
            *length = entry;
            hit = other;
        }
    }
    return hit;
}

static void wound(wt_ctf *game, const wt_troop *shooter, wt_troop *victim) {
    wt_world *world = game->world;
    wt_ctf_counts *counts = &game->counts[shooter->side];
    bool is_enemy = victim->side != shooter->side;
    int32_t damage = shooter->body->rank == WT_SOLDIER ? SOLDIER_DAMAGE : OTHER_DAMAGE;
    damage = WT_MIN(damage, victim->health);
    counts->enemy_hits += is_enemy;
    counts->team_hits += !is_enemy;
    shooter->body->tally.damage += is_enemy ? (uint32_t)damage : 0;
    victim->health -= damage;
    victim->errands.damage += damage;
    victim->hurt_until = world->step + HURT_STEPS;
    victim->hurt_from = shooter->body->place;
    if (damage > 0 && victim->health == 0) {
        shooter->body->tally.kills += is_enemy;
        wt_world_announce(world, (wt_happening){WITS_EVENT_KILL, shooter->body->index,
                                                victim->body->index, weapon});
    }
}

void wt_ctf_land_shots(wt_ctf *game, uint64_t shooters) {
    wt_world *world = game->world;
    uint64_t wounded = 0;
    while (shooters) {
        wt_troop *troop = &game->troops[wt_pop_bit(&shooters)];
        wt_body *body = troop->body;
        float length = 0;
        uint32_t hit = wt_troop_trace_shot(troop, troop->line_of_fire, &length);
        wt_vector end = wt_along(body->place, troop->line_of_fire, length);
        float muzzle = world->physique->height / 2;
        troop->firing = false;
        body->tally.shots++;
        wt_world_show_beam(world, (wits_beam){weapon, body->index,
                                              wt_world_place(world, body->place, muzzle),
                                              wt_world_place(world, end, muzzle), 0});
        if (hit == WITS_NONE) {
            game->counts[troop->side].misses++;
        } else {
            wound(game, troop, &game->troops[hit]);
            wounded |= wt_bit(hit);
        }
    }
    while (wounded) {
        wt_troop *troop = &game->troops[wt_pop_bit(&wounded)];
        if (troop->health == 0) {
            troop->body->tally.deaths++;
            troop->body->velocity = (wt_vector){0, 0};
            wt_world_remove(world, troop->body, WITS_BODY_DEAD);
        }
    }
}
