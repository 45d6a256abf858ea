// The flight of shots, and what they hit. Walls have no top, and shots pass through friends.
#include "arena/games/deathmatch/rules.h"

enum {
    BOLT_ACCELERATION = 3000,
    BALL_RADIUS = 40,
    WALL_GAP = 2 // A blast is this far short of a wall, so that it sees the room.
};

// How far along the shot's line it enters an upright cylinder; negative if it misses.
static float entry_into(const wt_shot *shot, wt_vector centre, float radius, float bottom,
                        float top) {
    wt_vector gap = wt_minus(centre, shot->place);
    float aside = wt_cross(shot->direction, gap);
    float ahead = wt_dot(shot->direction, gap);
    if (fabsf(aside) > radius || ahead < 0) {
        return -1;
    }
    float entry = ahead - sqrtf(radius * radius - aside * aside);
    entry = WT_MAX(entry, 0.0F);
    float height = shot->height + shot->climb / shot->speed * entry;
    return height >= bottom && height <= top ? entry : -1;
}

// Shortens `*length` to the first body in the way, and returns that body or WITS_NONE.
static uint32_t first_body(const wt_world *world, const wt_shot *shot, float *length) {
    const wt_physique *physique = world->physique;
    wt_vector middle = wt_along(shot->place, shot->direction, *length / 2);
    uint64_t near = world->bodies[shot->owner].enemies & world->alive &
                    wt_space_near(&world->space, middle, *length / 2 + physique->radius);
    uint32_t struck = WITS_NONE;
    while (near) {
        const wt_body *body = &world->bodies[wt_pop_bit(&near)];
        float entry = entry_into(shot, body->place, physique->radius, body->height,
                                 body->height + physique->height);
        if (entry >= 0 && entry <= *length) {
            *length = entry;
            struck = body->index;
        }
    }
    return struck;
}

// How far it can go before the wall, the floor or the end of its range.
static float room_ahead(const wt_shot *shot) {
    float to_floor = shot->climb < 0 ? shot->height * shot->speed / -shot->climb : WITS_UNREACHABLE;
    return WT_MIN(shot->flight_left, to_floor);
}

static void move_on(wt_shot *shot, float length) {
    shot->place = wt_along(shot->place, shot->direction, length);
    shot->height += shot->climb / shot->speed * length;
    shot->flight_left -= length;
}

static void land(wt_deathmatch *game, const wt_shot *shot, uint32_t struck) {
    if (struck != WITS_NONE) {
        wt_bot *victim = &game->bots[struck];
        bool on_head =
            shot->mode->doubles_on_head && shot->height - victim->body->height > WT_HEAD_HEIGHT;
        wt_damage_deal(game, shot, victim, on_head ? 2 * shot->damage : shot->damage);
    }
    if (shot->mode->radius > 0) {
        wt_damage_blast(game, shot, struck);
    }
}

// Sets off any shock ball that a shock beam meets within `*length`, and shortens that to it.
static bool burst_ball(wt_deathmatch *game, const wt_shot *beam, float *length) {
    for (uint32_t i = 0; i < game->projectile_count; i++) {
        wt_shot ball = game->projectiles[i];
        if (ball.weapon != WT_SHOCK) {
            continue;
        }
        float entry = entry_into(beam, ball.place, BALL_RADIUS, ball.height - BALL_RADIUS,
                                 ball.height + BALL_RADIUS);
        if (entry >= 0 && entry <= *length) {
            *length = entry;
            game->projectiles[i] = game->projectiles[--game->projectile_count];
            ball.mode = &wt_shock_combo;
            ball.owner = beam->owner;
            ball.damage = wt_shock_combo.damage * beam->damage / beam->mode->damage;
            land(game, &ball, WITS_NONE);
            return true;
        }
    }
    return false;
}

static void strike_at_once(wt_deathmatch *game, wt_shot *shot) {
    wt_world *world = game->world;
    wits_place muzzle = wt_world_place(world, shot->place, shot->height);
    float length = room_ahead(shot);
    uint32_t struck = first_body(world, shot, &length);
    if (shot->weapon == WT_SHOCK && burst_ball(game, shot, &length)) {
        struck = WITS_NONE;
    }
    move_on(shot, length);
    wt_world_show_beam(world, (wits_beam){wt_weapons[shot->weapon].name, shot->owner, muzzle,
                                          wt_world_place(world, shot->place, shot->height), 0});
    land(game, shot, struck);
}

void wt_shots_fire(wt_deathmatch *game, wt_shot shot) {
    const wt_world *world = game->world;
    // Seen from above every flight is straight, so one ray finds the only wall that it can meet.
    float range = shot.mode->lobbed ? 2 * shot.mode->range : shot.mode->range;
    float room = wt_terrain_cast(&world->terrain, shot.place, shot.direction, range);
    shot.flight_left = room - WALL_GAP;
    if (!shot.mode->projectile) {
        strike_at_once(game, &shot);
    } else if (game->projectile_count < world->body_count * WT_PROJECTILES_PER_BOT) {
        shot.id = game->projectiles_launched++;
        game->projectiles[game->projectile_count++] = shot;
    }
}

// Returns false once it has landed.
static bool fly(wt_deathmatch *game, wt_shot *shot) {
    float stride = shot->speed * WT_STEP_SECONDS;
    float room = room_ahead(shot);
    float length = WT_MIN(stride, room);
    uint32_t struck = first_body(game->world, shot, &length);
    move_on(shot, length);
    if (struck != WITS_NONE || room <= stride) {
        land(game, shot, struck);
        return false;
    }
    if (shot->mode->lobbed) {
        shot->climb -= game->world->physique->gravity * WT_STEP_SECONDS;
    } else if (shot->speed < shot->mode->top_speed) {
        float speed = shot->speed + BOLT_ACCELERATION * WT_STEP_SECONDS;
        shot->climb *= speed / shot->speed;
        shot->speed = speed;
    }
    return true;
}

void wt_shots_fly(wt_deathmatch *game) {
    for (uint32_t i = 0; i < game->projectile_count;) {
        if (fly(game, &game->projectiles[i])) {
            i++;
        } else {
            game->projectiles[i] = game->projectiles[--game->projectile_count];
        }
    }
}
