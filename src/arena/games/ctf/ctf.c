// Capture the flag as a game of the arena: its setting up, the order of a step, and what viewers
// see.
#include "arena/controls.h"
#include "arena/games/ctf/muster.h"
#include "arena/games/ctf/words.h"
#include "arena/match.h"

enum {
    CELLS_PER_NAME = 16,
    CELLS_PER_SIGHTING = 96, // It is copied into its list, and that into the message.
    BUSY_BUDGET = 250
};

const char *const wt_ctf_side_names[] = {"allied", "axis", NULL};
const char *const wt_ctf_side_beliefs[] = {"ALLIED", "AXIS", NULL};
const char *const wt_ctf_class_names[] = {"medic", "fieldops", "soldier", NULL};
const char *const wt_ctf_class_beliefs[] = {"CLASS_MEDIC", "CLASS_FIELDOPS", "CLASS_SOLDIER", NULL};
const uint32_t wt_ctf_class_codes[] = {[WT_MEDIC] = 2, [WT_FIELD_OPS] = 4, [WT_SOLDIER] = 1};

const wt_ctf *wt_ctf_of(const wits_match *match) {
    return match->game == &wt_ctf_game ? match->state : NULL;
}

static wits_scratch make_scratch(wt_region *region, uint32_t cells) {
    return (wits_scratch){WT_NEW(region, uint64_t, cells), cells, 0};
}

static void spawn(wt_ctf *game, wt_body *body) {
    wt_world *world = game->world;
    wt_ctf_side side = (wt_ctf_side)body->tally.team;
    wits_point place = wt_ctf_draw_start(game, side);
    wt_vector to_flag = wt_minus(wt_ctf_vector(game->flag.home), wt_ctf_vector(place));
    wt_troop *troop = &game->troops[body->index];
    *troop = (wt_troop){
        .body = body,
        .game = game,
        .side = side,
        .random = wt_body_random(world, body->index),
        .health = WT_CTF_FULL,
        .ammo = WT_CTF_FULL,
        .power = WT_CTF_FULL,
        .place = place,
        .destination = place,
        .heading = wt_unit_or(to_flag, (wt_vector){1, 0}),
        .answer = make_scratch(world->region, world->body_count * CELLS_PER_NAME),
        .detour = WT_NEW(world->region, wt_detour, 1),
        .way_ahead = WT_NEW(world->region, wt_way_ahead, 1),
    };
    wt_world_spawn(world, body, wt_ctf_vector(place), troop->heading);
}

static wits_status begin(wt_world *world, void **state) {
    wt_ctf *game = *state = WT_NEW(world->region, wt_ctf, 1);
    if (!game) {
        return WITS_ERROR_MEMORY;
    }
    game->world = world;
    game->troops = WT_NEW(world->region, wt_troop, world->body_count);
    game->packs = WT_NEW(world->region, wt_pack, world->body_count * WT_PACKS_PER_TROOP);
    game->scratch = make_scratch(world->region, WT_CTF_MOST_SEEN * CELLS_PER_SIGHTING);
    game->last_object = 1;
    wits_status status = world->region->failed ? WITS_ERROR_MEMORY : wt_ctf_lay_out(game);
    wits_point home = game->flag.home;
    game->flag = (wt_flag){.carrier = WITS_NONE,
                           .home = home,
                           .place = home,
                           .last_known = {home, home},
                           .known = {true, true}};
    for (uint32_t i = 0; status == WITS_OK && i < world->body_count; i++) {
        spawn(game, &world->bodies[i]);
    }
    return world->region->failed ? WITS_ERROR_MEMORY : status;
}

static void *player(void *state, uint32_t body) {
    return &((wt_ctf *)state)->troops[body];
}

static void prepare(void *state) {
    wt_ctf *game = state;
    if (game->world->step == 1) {
        wt_ctf_enrol(game);
    }
}

static wits_status perceive(void *state, uint32_t body, wits_agent mind) {
    return wt_ctf_perceive(player(state, body), mind);
}

static void obey(wt_ctf *game, wt_troop *troop) {
    wt_world *world = game->world;
    wt_player_end_turn(world, troop->body);
    for (uint64_t calls = troop->new_calls; calls;) {
        troop->calls_until[wt_pop_bit(&calls)] = world->step + WT_CTF_CALL_STEPS;
    }
    troop->new_calls = 0;
    if (world->step % WITS_ARENA_RATE == 0) {
        troop->power = WT_MIN(troop->power + 1, WT_CTF_FULL);
    }
    if (troop->dropping) {
        wt_ctf_drop_pack(game, troop);
    }
    if (wt_is_manned(world, troop->body)) {
        wt_ctf_play_person(troop);
    } else {
        wt_ctf_pilot(game, troop);
    }
}

static void advance(void *state) {
    wt_ctf *game = state;
    const wt_world *world = game->world;
    uint64_t shooters = 0;
    for (uint64_t left = world->alive; left;) {
        obey(game, &game->troops[wt_pop_bit(&left)]);
    }
    for (uint64_t left = world->alive; left;) {
        wt_troop *troop = &game->troops[wt_pop_bit(&left)];
        wt_ctf_settle(game, troop);
        shooters |= troop->firing ? wt_bit(troop->body->index) : 0;
    }
    wt_ctf_land_shots(game, shooters);
    wt_ctf_collect_packs(game);
    wt_ctf_move_flag(game);
    for (uint64_t left = world->alive; left;) {
        wt_ctf_manage(game, &game->troops[wt_pop_bit(&left)]);
    }
}

static const char *judge(void *state, bool time_is_up) {
    wt_ctf *game = state;
    if (game->flag.captured) {
        return "flag captured";
    }
    game->world->team_scores[WT_AXIS] = time_is_up;
    return time_is_up ? "time limit" : NULL;
}

// JGOMAS's own jgomas.asl spins until it has a task.
static bool is_idle(void *state, uint32_t body) {
    const wt_world *world = ((const wt_ctf *)state)->world;
    wits_value tasks = wt_ctf_belief(world->minds[body], "tasks");
    return world->bodies[body].uses_library && tasks.kind == WITS_LIST &&
           wits_value_count(tasks) == 0 && ((const wt_ctf *)state)->troops[body].has_joined;
}

static void describe_body(const void *state, uint32_t body, wits_body *view) {
    const wt_ctf *game = state;
    const wt_troop *troop = &game->troops[body];
    if (troop->body->state != WITS_BODY_ALIVE) {
        return;
    }
    bool walks = troop->body->velocity.x != 0 || troop->body->velocity.y != 0;
    view->health = troop->health;
    view->ammo = troop->ammo;
    view->holding = wt_troop_has_flag(troop) ? "flag" : "rifle";
    view->effect = wt_ctf_class_names[troop->body->rank];
    view->travelling = troop->orders.travelling || walks;
    wt_route route = troop->orders.travelling ? troop->orders.route
                     : walks                  ? wt_troop_way_ahead(troop)
                             : (wt_route){.goal = wt_ctf_vector(troop->destination)};
    wt_route_show(&route, game->world, view);
}

static wits_thing describe_pack(const wt_ctf *game, const wt_pack *pack) {
    bool heals = pack->kind == WT_MEDIC;
    return (wits_thing){.id = pack->id,
                        .kind = heals ? WITS_THING_HEALTH : WITS_THING_AMMO,
                        .name = wt_ctf_pack_names[pack->kind],
                        .glyph = heals ? '+' : '=',
                        .team = pack->side,
                        .place = wt_world_place(game->world, wt_ctf_vector(pack->place), 0)};
}

static wits_thing describe_flag(const wt_ctf *game) {
    float height = game->flag.state == WT_FLAG_HELD ? game->world->physique->height : 0;
    return (wits_thing){.id = 1,
                        .kind = WITS_THING_FLAG,
                        .name = "flag",
                        .glyph = 'F',
                        .team = WT_AXIS,
                        .place =
                            wt_world_place(game->world, wt_ctf_vector(game->flag.place), height)};
}

static wits_thing describe_camp(const wt_ctf *game, uint32_t side) {
    wits_place low = wt_world_place(game->world, wt_ctf_vector(game->camps[side].low), 0);
    wits_place high = wt_world_place(game->world, wt_ctf_vector(game->camps[side].high), 0);
    // The ids of the flag and the packs rise from 1.
    return (wits_thing){.id = INT32_MAX - side,
                        .kind = WITS_THING_BASE,
                        .name = side == WT_ALLIED ? "allied base" : "axis base",
                        .glyph = ':',
                        .team = side,
                        .place = {(low.x + high.x) / 2, (low.y + high.y) / 2, 0},
                        .width = high.x - low.x,
                        .depth = high.y - low.y};
}

static uint32_t list_things(const void *state, wits_thing *things, uint32_t capacity) {
    const wt_ctf *game = state;
    uint32_t first_pack = WT_CTF_SIDE_COUNT + 1;
    for (uint32_t i = 0; i < WT_MIN(capacity, first_pack + game->pack_count); i++) {
        things[i] = i < WT_CTF_SIDE_COUNT ? describe_camp(game, i)
                    : i < first_pack      ? describe_flag(game)
                                          : describe_pack(game, &game->packs[i - first_pack]);
    }
    return first_pack + game->pack_count;
}

static const wits_builtin maps[] = {
    {"outpost", "A walled yard with two gates, across open ground", "ctf/maps/outpost.map"},
    {"village", "Streets and houses, with many ways to the square", "ctf/maps/village.map"},
    {"bridges", "Three crossings over a river", "ctf/maps/bridges.map"},
    {"trenches", "Winding lines with short fields of fire", "ctf/maps/trenches.map"},
};

static const wits_builtin teams[] = {
    {"easy", "A JGOMAS team that shoots only at what is in front of it", "ctf/teams/easy.asl"},
    {"default", "Calls friends to each fight, and supplies them after it", "ctf/teams/default.asl"},
    {"hard", "Fights as one squad, with the fittest in front", "ctf/teams/hard.asl"},
    {"yaposh", "A yaPOSH plan with roles, made of the flag primitives", "ctf/teams/yaposh.lap"},
    {"planner", "Plans its raids and its guard, from goals and a PDDL domain",
     "ctf/teams/planner.goap"},
    {"mixed", "An AgentSpeak commander, with troops on three other engines",
     "ctf/teams/mixed/mixed.lap"},
};

static const wt_word *const words[] = {wt_ctf_senses, wt_ctf_actions,  wt_player_words,
                                       wt_ctf_shell,  wt_ctf_messages, NULL};

const wt_game wt_ctf_game = {
    .about = {.name = "ctf",
              .description = "The allies try to bring the flag home before the time runs out",
              .rules_version = 1,
              .maps = maps,
              .map_count = WT_COUNT(maps),
              .teams = teams,
              .team_count = WT_COUNT(teams),
              .starter = "ctf/starter/",
              .minutes = 10,
              .least_teams = WT_CTF_SIDE_COUNT,
              .most_teams = WT_CTF_SIDE_COUNT,
              .library = "ctf/jgomas.asl",
              .percepts = wt_ctf_percepts,
              .percept_count = WT_CTF_PERCEPT_COUNT,
              .steerable = true},
    .words = words,
    .begin = begin,
    .player = player,
    .prepare = prepare,
    .perceive = perceive,
    .advance = advance,
    .describe_body = describe_body,
    .list_things = list_things,
    .read_input = wt_controls_read,
    .obey = wt_ctf_obey_person,
    .muster = wt_ctf_muster,
    .judge = judge,
    .busy_budget = BUSY_BUDGET,
    .is_idle = is_idle,
    .has_unlisted_facts = true, // The beliefs of JGOMAS.
};
