// A bot's hands: choosing a weapon, aiming it as well as its skill allows, and firing.
#include "arena/games/deathmatch/orders.h"
#include "arena/games/deathmatch/rules.h"
#include "arena/motion.h"
#include "arena/perception.h"

enum {
    CHOICE_STEPS = WT_STEPS(1),
    FIRING_STEPS = WITS_ARENA_RATE / 2, // Beyond when the next shot is due.
    SHOT_NOISE = 2000,
    FOOT_HEIGHT = 15,
    USUAL_RANGE = 1000,
    COMBO_RANGE = 200 // From the ball to the enemy.
};

static const float switch_seconds = 0.3F;

// Where a shot should go.
typedef struct aim {
    wt_vector place;
    float height;
    wt_vector motion; // Of the target, which makes it harder to hit.
} aim;

static bool suits(const wt_bot *bot, const wt_preference *preference, float distance) {
    return distance >= preference->nearest && distance <= preference->furthest &&
           wt_bot_can_fire(bot, preference->weapon, preference->alternate);
}

static const wt_preference *best_preference(const wt_bot *bot, float distance) {
    for (uint32_t i = 0; i < bot->preference_count; i++) {
        if (suits(bot, &bot->preferences[i], distance)) {
            return &bot->preferences[i];
        }
    }
    const wt_preference *usual = wt_usual_preferences;
    while (!suits(bot, usual, distance)) {
        usual++;
    }
    return usual;
}

static void choose_weapon(wt_bot *bot, const wt_sighting *target) {
    wt_orders *orders = &bot->orders;
    bool due =
        orders->trigger == WT_FIRE_AS_PREFERRED && wt_bot_now(bot) >= bot->pilot.choose_weapon_at;
    if (due || !wt_bot_can_fire(bot, orders->weapon, orders->alternate)) {
        const wt_preference *best =
            best_preference(bot, wt_distance(bot->body->place, target->place));
        orders->weapon = best->weapon;
        orders->alternate = best->alternate;
        bot->pilot.choose_weapon_at = wt_bot_now(bot) + CHOICE_STEPS;
    }
}

static void draw_weapon(wt_bot *bot) {
    wt_kit *kit = &bot->kit;
    if (kit->in_hand != bot->orders.weapon) {
        kit->in_hand = bot->orders.weapon;
        kit->cooldown = WT_MAX(kit->cooldown, switch_seconds);
        kit->charge = 0;
    }
}

// It goes by its last glance, so a target that has changed course since is missed.
static aim aim_at(const wt_bot *bot, const wt_fire_mode *mode, const wt_sighting *target) {
    float seconds = (float)(wt_bot_now(bot) - target->step) * WT_STEP_SECONDS;
    if (mode->projectile) {
        float speed = mode->top_speed > 0 ? (mode->speed + mode->top_speed) / 2 : mode->speed;
        seconds += wt_distance(bot->body->place, target->place) / speed;
    }
    bool at_feet = mode->radius > 0 && bot->orders.trigger != WT_FIRE_SHOCK_COMBO;
    float middle = bot->game->world->physique->height / 2;
    return (aim){wt_along(target->place, target->velocity, seconds),
                 target->height + (at_feet ? FOOT_HEIGHT : middle), target->velocity};
}

static const wt_shot *own_ball(const wt_deathmatch *game, const wt_bot *bot) {
    for (uint32_t i = 0; i < game->projectile_count; i++) {
        const wt_shot *shot = &game->projectiles[i];
        if (shot->weapon == WT_SHOCK && shot->owner == bot->body->index) {
            return shot;
        }
    }
    return NULL;
}

// Launches a ball, then keeps the beam on it. Returns whether to fire now.
static bool line_up_combo(const wt_deathmatch *game, wt_bot *bot, const wt_sighting *target,
                          aim *mark) {
    const wt_shot *ball = own_ball(game, bot);
    bot->orders.alternate = !ball;
    if (!ball) {
        *mark = aim_at(bot, wt_bot_mode(bot), target);
        return true;
    }
    *mark = (aim){.place = ball->place, .height = ball->height};
    bool has_passed = wt_dot(wt_minus(target->place, ball->place), ball->direction) < 0;
    return has_passed || wt_within(ball->place, target->place, COMBO_RANGE);
}

// Returns the rounds to fire now, or 0 while it charges.
static int32_t load(wt_kit *kit, const wt_fire_mode *mode) {
    if (mode->rounds == 0) {
        return 1;
    }
    float level = WT_MIN(kit->charge / mode->charge_time, 1.0F);
    int32_t rounds = 1 + (int32_t)(level * (float)(mode->rounds - 1));
    bool emptied = (rounds + 1) * mode->cost > kit->ammo[mode->pouch];
    if (!mode->melee && rounds < mode->rounds && !emptied) {
        return 0;
    }
    kit->charge = 0;
    return mode->cost ? WT_MIN(rounds, kit->ammo[mode->pouch] / mode->cost) : rounds;
}

static int32_t roll_damage(wt_bot *bot, const wt_fire_mode *mode, int32_t rounds) {
    int32_t damage = mode->damage + (int32_t)wt_random_below(&bot->random, mode->extra_damage + 1);
    if (mode->charged_damage) {
        damage += (mode->charged_damage - mode->damage) * (rounds - 1) / (mode->rounds - 1);
    }
    return wt_bot_now(bot) < bot->kit.doubled_until ? 2 * damage : damage;
}

static void fire(wt_deathmatch *game, wt_bot *bot, aim mark, int32_t rounds) {
    const wt_body *body = bot->body;
    const wt_fire_mode *mode = wt_bot_mode(bot);
    float distance = wt_distance(body->place, mark.place);
    distance = WT_MAX(distance, game->world->physique->radius);
    float crossing = fabsf(wt_cross(body->facing, mark.motion)) / WT_RUN_SPEED;
    float error = body->skill.aim_error * (1 + crossing) * (mode->zooms ? 0.5F : 1);
    float aside = error * wt_bot_scatter(bot);
    float slope = (mark.height - body->height - WT_EYE_HEIGHT) / distance;
    slope += error * wt_bot_scatter(bot);
    float speed = mode->projectile ? mode->speed : 1;
    float lift = mode->lobbed ? game->world->physique->gravity * distance / speed / 2 : 0;
    uint32_t pellets = WT_MAX(mode->pellets, 1) * (mode->charged_damage ? 1 : (uint32_t)rounds);
    for (uint32_t i = 0; i < pellets; i++) {
        // One draw to a statement, as C leaves the order within an initialiser open.
        wt_shot shot = {.mode = mode, .weapon = bot->orders.weapon, .owner = body->index};
        shot.place = body->place;
        shot.height = body->height + WT_EYE_HEIGHT;
        shot.speed = speed;
        shot.damage = roll_damage(bot, mode, rounds);
        shot.climb = (slope + mode->spread / 2 * wt_bot_scatter(bot)) * speed + lift;
        float swerve = aside + mode->spread * wt_bot_scatter(bot);
        shot.direction =
            wt_unit_or(wt_along(body->facing, wt_right_of(body->facing), swerve), body->facing);
        wt_shots_fire(game, shot);
    }
}

static void pull_trigger(wt_deathmatch *game, wt_bot *bot, aim mark) {
    wt_kit *kit = &bot->kit;
    const wt_fire_mode *mode = wt_bot_mode(bot);
    int32_t rounds = load(kit, mode);
    if (rounds == 0) {
        return;
    }
    fire(game, bot, mark, rounds);
    kit->ammo[mode->pouch] -= rounds * mode->cost;
    kit->cooldown += mode->interval * wt_combos[kit->combo].interval_factor;
    kit->firing_until = wt_bot_now(bot) + WT_STEPS(mode->interval) + FIRING_STEPS;
    bot->needs_changed = true;
    bot->body->tally.shots++;
    wt_perception_noise(game->world, bot->body, SHOT_NOISE);
}

// What is left under 0 counts towards the next shot, so a rate of fire need not fit the step.
static void cool_down(wt_kit *kit) {
    kit->cooldown = kit->cooldown > 0 ? kit->cooldown - WT_STEP_SECONDS : 0;
}

void wt_gunner_fire_ahead(wt_deathmatch *game, wt_bot *bot, bool firing) {
    wt_kit *kit = &bot->kit;
    const wt_body *body = bot->body;
    cool_down(kit);
    draw_weapon(bot);
    if (!firing || kit->cooldown > 0) {
        return;
    }
    // A person gives no range or height, so those are of the nearest enemy in sight.
    const wt_sighting *target = wt_bot_nearest(bot, body->seen & body->enemies);
    aim mark = target ? aim_at(bot, wt_bot_mode(bot), target)
                      : (aim){.place = wt_along(body->place, body->facing, USUAL_RANGE),
                              .height = game->world->physique->height / 2};
    kit->charge += wt_bot_mode(bot)->rounds ? WT_STEP_SECONDS : 0;
    pull_trigger(game, bot, mark);
}

bool wt_gunner_work(wt_deathmatch *game, wt_bot *bot, const wt_sighting *target) {
    wt_kit *kit = &bot->kit;
    wt_body *body = bot->body;
    cool_down(kit);
    if (bot->orders.trigger == WT_HOLD_FIRE || !target) {
        draw_weapon(bot);
        return false;
    }
    choose_weapon(bot, target);
    draw_weapon(bot);
    aim mark;
    bool ready = true;
    if (bot->orders.trigger == WT_FIRE_SHOCK_COMBO && kit->in_hand == WT_SHOCK) {
        ready = line_up_combo(game, bot, target, &mark);
    } else {
        mark = aim_at(bot, wt_bot_mode(bot), target);
    }
    ready &= wt_motion_turn(body, wt_unit_or(wt_minus(mark.place, body->place), body->facing));
    const wt_fire_mode *mode = wt_bot_mode(bot);
    if (kit->cooldown <= 0 && !mode->shields) {
        kit->charge += mode->rounds ? WT_STEP_SECONDS : 0;
        if (ready && wt_within(body->place, target->place, mode->range)) {
            pull_trigger(game, bot, mark);
        }
    }
    return true;
}
