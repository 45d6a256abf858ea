// Deathmatch as a game of the arena: its setting up, the order of a step, and what viewers see.
#include "arena/controls.h"
#include "arena/game.h"
#include "arena/games/deathmatch/orders.h"
#include "arena/games/deathmatch/percepts.h"
#include "arena/games/deathmatch/rules.h"
#include "arena/perception.h"

enum {
    SPAWN_DRAWS = 4
};

// How far a place is from anyone who would block it or shoot at it.
static float elbow_room(const wt_world *world, const wt_body *body, wt_vector place) {
    float least = WITS_UNREACHABLE;
    for (uint64_t others = world->alive; others;) {
        const wt_body *other = &world->bodies[wt_pop_bit(&others)];
        float gap = wt_distance(place, other->place);
        if ((body->enemies & wt_bit(other->index)) || gap < 2 * world->physique->radius) {
            least = WT_MIN(least, gap);
        }
    }
    return least;
}

// The best of a few, as the best of all would be easy to lie in wait at.
static wt_vector choose_spawn(wt_deathmatch *game, const wt_body *body) {
    wt_world *world = game->world;
    uint32_t first = wt_random_below(&world->random, game->spawn_count);
    wt_vector best = game->spawns[first];
    float most_room = 0;
    for (uint32_t i = 0; i < game->spawn_count; i++) {
        if (i >= SPAWN_DRAWS && most_room >= 2 * world->physique->radius) {
            break;
        }
        wt_vector place = game->spawns[(first + i) % game->spawn_count];
        float room = elbow_room(world, body, place);
        if (room > most_room) {
            most_room = room;
            best = place;
        }
    }
    return best;
}

static void spawn(wt_deathmatch *game, wt_bot *bot) {
    wt_world *world = game->world;
    wt_vector place = choose_spawn(game, bot->body);
    wt_world_spawn(world, bot->body, place, wt_direction(wt_random_below(&world->random, 360)));
    if (bot->kit.combo != WT_NO_COMBO) {
        bot->adrenaline = 0;
    }
    bot->kit = (wt_kit){.health = WT_FULL_HEALTH,
                        .protected_until = world->step + WT_PROTECTED_STEPS,
                        .combo = WT_NO_COMBO,
                        .in_hand = WT_RIFLE};
    bot->orders = (wt_orders){.quarry = WITS_NONE, .weapon = WT_RIFLE, .combo = WT_NO_COMBO};
    bot->pilot = (wt_pilot){.side = 1};
    bot->has_glanced = false;
    wt_items_give(bot, (wt_item_id)WT_SHIELD_GUN);
    wt_items_give(bot, (wt_item_id)WT_RIFLE);
    wt_items_review_needs(bot);
}

static wits_status begin(wt_world *world, void **state) {
    wt_deathmatch *game = WT_NEW(world->region, wt_deathmatch, 1);
    if (!game) {
        return WITS_ERROR_MEMORY;
    }
    *state = game;
    game->world = world;
    game->bots = WT_NEW(world->region, wt_bot, world->body_count);
    game->projectiles = WT_NEW(world->region, wt_shot, world->body_count * WT_PROJECTILES_PER_BOT);
    wt_percepts_begin(game);
    wits_status status = world->region->failed ? WITS_ERROR_MEMORY : wt_layout_build(game);
    for (uint32_t i = 0; status == WITS_OK && i < world->body_count; i++) {
        wt_bot *bot = &game->bots[i];
        bot->game = game;
        bot->body = &world->bodies[i];
        bot->random = wt_body_random(world, i);
        bot->believed = game->present;
        bot->waypoint = wt_random_below(&bot->random, WT_WAYPOINTS);
        spawn(game, bot);
    }
    return status;
}

static void *player(void *state, uint32_t body) {
    return &((wt_deathmatch *)state)->bots[body];
}

static void prepare(void *state) {
    wt_deathmatch *game = state;
    const wt_world *world = game->world;
    wt_items_respawn(game);
    for (uint64_t absent = wt_first_bits(world->body_count) & ~world->alive; absent;) {
        wt_bot *bot = &game->bots[wt_pop_bit(&absent)];
        if (bot->body->state == WITS_BODY_DEAD) {
            spawn(game, bot);
        }
    }
}

static wits_status perceive(void *state, uint32_t body, wits_agent mind) {
    wt_deathmatch *game = state;
    return wt_percepts_publish(game, &game->bots[body], mind);
}

static void run_combo(wt_world *world, wt_bot *bot) {
    wt_kit *kit = &bot->kit;
    if (kit->combo == WT_NO_COMBO) {
        kit->combo = bot->orders.combo;
        kit->combo_until = world->step + WT_STEPS(wt_combos[kit->combo].seconds);
        wt_world_announce(world, (wt_happening){WITS_EVENT_POWER, bot->body->index, WITS_NONE,
                                                wt_combos[kit->combo].name});
    }
    const wt_combo *combo = &wt_combos[kit->combo];
    uint32_t left = kit->combo_until - world->step;
    bot->adrenaline = (int32_t)(WT_FULL_ADRENALINE * left / WT_STEPS(combo->seconds));
    if (left % WT_HEALING_STEPS == 0 && kit->health > 0) {
        kit->health = WT_MIN(kit->health + combo->healing, WT_MOST_HEALTH);
        bot->needs_changed = true;
    }
    if (left == 0) {
        kit->combo = bot->orders.combo = WT_NO_COMBO;
    }
    bot->body->hidden = wt_combos[kit->combo].hides;
}

static void obey(wt_deathmatch *game, wt_bot *bot) {
    wt_body *body = bot->body;
    if (bot->orders.combo != WT_NO_COMBO) {
        run_combo(game->world, bot);
    }
    wt_player_end_turn(game->world, body);
    if (wt_is_manned(game->world, body)) {
        wt_person_play(game, bot);
        return;
    }
    const wt_sighting *target = wt_bot_nearest(bot, body->seen & body->enemies);
    wt_pilot_move(game, bot, target, wt_gunner_work(game, bot, target));
}

static void advance(void *state) {
    wt_deathmatch *game = state;
    wt_world *world = game->world;
    for (uint64_t left = world->alive; left;) {
        obey(game, &game->bots[wt_pop_bit(&left)]);
    }
    wt_shots_fly(game);
    wt_damage_settle(game);
    for (uint64_t left = world->alive; left;) {
        wt_items_visit(game, &game->bots[wt_pop_bit(&left)]);
    }
    wt_perception_update(world);
}

static const char *describe_effect(const wt_bot *bot) {
    if (wt_bot_now(bot) < bot->kit.protected_until) {
        return "protected";
    }
    return wt_bot_now(bot) < bot->kit.doubled_until ? wt_items[WT_DOUBLE_DAMAGE].name
                                                    : wt_combos[bot->kit.combo].name;
}

static void describe_body(const void *state, uint32_t body, wits_body *view) {
    const wt_deathmatch *game = state;
    const wt_bot *bot = &game->bots[body];
    if (bot->body->state != WITS_BODY_ALIVE) {
        return;
    }
    const wt_fire_mode *mode = wt_bot_mode(bot);
    view->health = bot->kit.health;
    view->armour = wt_bot_armour(bot);
    view->ammo = mode->cost ? bot->kit.ammo[mode->pouch] : -1;
    view->holding = wt_weapons[bot->orders.weapon].name;
    view->effect = describe_effect(bot);
    view->travelling = bot->orders.gait == WT_TRAVEL;
    wt_route_show(&bot->pilot.route, game->world, view);
}

static uint32_t list_things(const void *state, wits_thing *things, uint32_t capacity) {
    const wt_deathmatch *game = state;
    uint32_t count = 0;
    for (uint64_t left = game->present; left; count++) {
        uint32_t spot = wt_pop_bit(&left);
        const wt_item *item = &wt_items[game->item_at[spot]];
        if (count < capacity) {
            wits_place place = wt_world_place(game->world, game->spots.places[spot], 0);
            things[count] =
                (wits_thing){spot, item->kind, item->name, item->glyph, WITS_NONE, .place = place};
        }
    }
    for (uint32_t i = 0; i < game->projectile_count; i++, count++) {
        const wt_shot *shot = &game->projectiles[i];
        if (count < capacity) {
            things[count] =
                (wits_thing){WT_SET_SIZE + shot->id,
                             WITS_THING_PROJECTILE,
                             shot->mode->projectile,
                             shot->mode->radius > 0 ? 'o' : '\'',
                             game->world->bodies[shot->owner].tally.team,
                             .place = wt_world_place(game->world, shot->place, shot->height)};
        }
    }
    return count;
}

static const wits_builtin maps[] = {
    {"courtyard", "An open yard inside a ring of rooms, for 2 to 8",
     "deathmatch/maps/courtyard.map"},
    {"foundry", "Three halls joined by corridors, for 4 to 12", "deathmatch/maps/foundry.map"},
    {"crypt", "Tight passages and small chambers, for 2 to 6", "deathmatch/maps/crypt.map"},
    {"canyon", "Long lines of fire between rocks, for 4 to 16", "deathmatch/maps/canyon.map"},
};

static const wits_builtin teams[] = {
    {"easy", "Grabs a gun and runs straight at you", "deathmatch/teams/easy.lap"},
    {"default", "Arms itself, heals, strafes and gives chase", "deathmatch/teams/default.lap"},
    {"hard", "Controls the armour, picks its fights and uses combos", "deathmatch/teams/hard.lap"},
    {"believer", "Plays much like default, but is written in AgentSpeak",
     "deathmatch/teams/believer.asl"},
    {"layered", "Avoids, flees, fights, collects or wanders, as a rule network",
     "deathmatch/teams/layered.puml"},
    {"planner", "Plans how to arm, heal and attack, from goals and a PDDL domain",
     "deathmatch/teams/planner.goap"},
    {"mixed", "POSH drives over a combat chart and a planner", "deathmatch/teams/mixed/mixed.lap"},
    {"shooter", "Aims, then shoots, as a state machine", "examples/charts/shooter.puml"},
};

static const uint32_t team_skills[] = {
    WITS_DEFAULT_SKILL - 1, WITS_DEFAULT_SKILL, WITS_DEFAULT_SKILL + 1, WITS_DEFAULT_SKILL,
    WITS_DEFAULT_SKILL,     WITS_DEFAULT_SKILL, WITS_DEFAULT_SKILL,     WITS_DEFAULT_SKILL};

static const wt_word *const words[] = {wt_deathmatch_senses,
                                       wt_deathmatch_target_senses,
                                       wt_deathmatch_actions,
                                       wt_deathmatch_walker,
                                       wt_deathmatch_places,
                                       wt_player_words,
                                       NULL};

const wt_game wt_deathmatch_game = {
    .about = {.name = "deathmatch",
              .description = "Bots collect weapons and fight; the first to the frag limit wins",
              .rules_version = 1,
              .maps = maps,
              .map_count = WT_COUNT(maps),
              .teams = teams,
              .team_count = WT_COUNT(teams),
              .starter = "deathmatch/starter/",
              .minutes = 10,
              .score_limit = 25,
              .least_teams = 2,
              .percepts = wt_deathmatch_percepts,
              .percept_count = WT_DEATHMATCH_PERCEPT_COUNT,
              .steerable = true},
    .team_skills = team_skills,
    .words = words,
    .begin = begin,
    .player = player,
    .prepare = prepare,
    .perceive = perceive,
    .advance = advance,
    .describe_body = describe_body,
    .list_things = list_things,
    .read_input = wt_controls_read,
    .obey = wt_person_obey,
};
