// Stealth as a game of the arena: its setting up, the order of a step, and what viewers see.
#include "arena/game.h"
#include "arena/games/stealth/trail.h"
#include "arena/marks.h"
#include "arena/perception.h"

#define TARGET "target"

// Each square is a dozen facts and as many actions for a planner, so boards are small.
enum {
    MOST_UNMARKED_SQUARES = 200,
    MOST_SQUARES = 1024
};

enum site {
    HUNTERS_START,
    TARGET_START,
    FIRST_KNIFE,
    FIRST_GUN = FIRST_KNIFE + WT_MOST_ARMS / 2,
    SITE_COUNT = FIRST_KNIFE + WT_MOST_ARMS
};

// A unit is a square.
static const wt_physique physique = {
    .radius = 0.3F, .height = 1, .field_of_view = 120, .sight_range = 6, .memory = 3};

static wits_status find_target(wt_stealth *game) {
    const wt_world *world = game->world;
    bool alone = true;
    for (uint32_t i = 0; i < world->body_count; i++) {
        const wt_body *body = &world->bodies[i];
        if (strcmp(body->tally.name, TARGET) == 0) {
            game->target = &game->prowlers[i];
            alone = alone && (body->enemies | wt_bit(i)) == wt_first_bits(world->body_count);
        }
        alone = alone && strcmp(body->tally.name, TARGET "-2") != 0;
    }
    if (!alone || world->body_count < 2) {
        wt_report_file(world->runtime->log, WITS_ERROR, NULL, "bad-target",
                       "stealth needs hunters, and one target in a team of its own, as in "
                       "'default target=mine.lap'");
        return WITS_ERROR_ARGUMENT;
    }
    return WITS_OK;
}

static wits_status lay_out(wt_stealth *game, wt_sites *sites) {
    wt_world *world = game->world;
    wt_world_scale(world, &physique, 1);
    wits_status status = wt_sites_read(sites, &world->terrain);
    uint64_t wanted = wt_first_bits(FIRST_KNIFE);
    if (!(sites->placed & ~wanted)) {
        wanted |= wt_bit(FIRST_KNIFE) | wt_bit(FIRST_GUN);
    }
    wt_district district;
    if (status == WITS_OK) {
        status = wt_sites_complete(sites, world, wanted, MOST_UNMARKED_SQUARES, &district);
    }
    if (status == WITS_OK && district.count > MOST_SQUARES) {
        wt_report_file(world->runtime->log, WITS_ERROR, world->terrain.path, "map-too-large",
                       "stealth is played on at most %d floor cells, and %u join up here; wall "
                       "some off, or remove the marks",
                       MOST_SQUARES, district.count);
        return WITS_ERROR_INPUT;
    }
    return status == WITS_OK ? wt_board_build(&game->board, world->region, &district) : status;
}

static void place_arms(wt_stealth *game, const wt_sites *sites) {
    for (uint64_t left = sites->placed & ~wt_first_bits(FIRST_KNIFE); left;) {
        uint32_t site = wt_pop_bit(&left);
        wt_arm *arm = &game->arms[game->arm_count++];
        arm->is_gun = site >= FIRST_GUN;
        arm->square = wt_board_find(&game->board, sites->cells[site]);
        wt_buffer name = wt_buffer_in(arm->name, sizeof arm->name);
        wt_buffer_printf(&name, "%s%u", wt_arm_kind(arm),
                         1 + site - (arm->is_gun ? FIRST_GUN : FIRST_KNIFE));
        wt_buffer_text(&name);
    }
}

static void place_prowlers(wt_stealth *game, const wt_sites *sites) {
    wt_world *world = game->world;
    wt_bearing facing = (wt_bearing)wt_random_below(&world->random, WT_NO_BEARING);
    for (uint32_t i = 0; i < world->body_count; i++) {
        wt_prowler *prowler = &game->prowlers[i];
        wits_cell cell = sites->cells[prowler == game->target ? TARGET_START : HUNTERS_START];
        uint32_t square = wt_board_find(&game->board, cell);
        *prowler = (wt_prowler){.self.body = &world->bodies[i],
                                .game = game,
                                .square = square,
                                .facing = facing,
                                .random = wt_body_random(world, i),
                                .stroll = square,
                                .steering = WT_NO_BEARING};
        wt_world_spawn(world, &world->bodies[i], wt_terrain_centre(&world->terrain, cell),
                       wt_bearing_vector(facing));
    }
}

static wits_status begin(wt_world *world, void **state) {
    wt_stealth *game = WT_NEW(world->region, wt_stealth, 1);
    wt_prowler *prowlers = WT_NEW(world->region, wt_prowler, world->body_count);
    if (!game || !prowlers) {
        return WITS_ERROR_MEMORY;
    }
    *state = game;
    game->world = world;
    game->prowlers = prowlers;
    const char *kinds[SITE_COUNT] = {"hunter", TARGET};
    for (uint32_t site = FIRST_KNIFE; site < SITE_COUNT; site++) {
        kinds[site] = site < FIRST_GUN ? "knife" : "gun";
    }
    wt_sites sites = {.kinds = kinds, .count = SITE_COUNT};
    wits_status status = find_target(game);
    if (status == WITS_OK) {
        status = lay_out(game, &sites);
    }
    if (status == WITS_OK) {
        place_arms(game, &sites);
        place_prowlers(game, &sites);
    }
    return status;
}

static void *player(void *state, uint32_t body) {
    return &((wt_stealth *)state)->prowlers[body];
}

// The hunters go before the target, so a blow lands where they saw it. Lots decide among them, as
// two may reach for one weapon.
static void advance(void *state) {
    wt_stealth *game = state;
    wt_world *world = game->world;
    wt_body *victim = game->target->self.body;
    uint32_t hunters = world->body_count - 1;
    uint32_t first = wt_random_below(&world->random, hunters);
    for (uint32_t turn = 0; turn <= hunters; turn++) {
        uint32_t after_target = turn < hunters ? 1 + (first + turn) % hunters : 0;
        wt_prowler *prowler = &game->prowlers[(victim->index + after_target) % world->body_count];
        if (prowler == game->target && game->target_down) {
            victim->tally.deaths++;
            wt_world_remove(world, victim, WITS_BODY_DEAD);
        } else if (prowler->self.body->state == WITS_BODY_ALIVE) {
            wt_player_end_turn(world, prowler->self.body);
            wt_prowler_act(prowler);
        }
    }
    wt_perception_update(world);
}

static const char *judge(void *state, bool time_is_up) {
    const wt_stealth *game = state;
    wt_body *target = game->target->self.body;
    if (game->target_down) {
        return "target down";
    }
    if (target->state == WITS_BODY_OUT) {
        game->world->nobody_wins = true;
        return "the target's brain faulted";
    }
    if (time_is_up || game->world->alive == wt_bit(target->index)) {
        wt_world_score(game->world, target, 1);
        return "target survived";
    }
    return NULL;
}

static void describe_body(const void *state, uint32_t body, wits_body *view) {
    const wt_prowler *prowler = &((const wt_stealth *)state)->prowlers[body];
    view->health = view->state == WITS_BODY_ALIVE ? 100 : 0;
    view->ammo = -1;
    view->holding = prowler->arm ? wt_arm_kind(prowler->arm) : "";
    wt_route route =
        prowler->route.planned ? prowler->route : wt_route_of_plan(prowler, view->plan);
    view->travelling = route.planned && !view->played && view->state == WITS_BODY_ALIVE;
    wt_route_show(&route, prowler->game->world, view);
}

static uint32_t list_things(const void *state, wits_thing *things, uint32_t capacity) {
    const wt_stealth *game = state;
    uint32_t count = 0;
    for (uint32_t i = 0; i < game->arm_count; i++) {
        const wt_arm *arm = &game->arms[i];
        if (arm->square != WITS_NONE && count++ < capacity) {
            wits_cell cell = game->board.squares[arm->square].cell;
            wt_vector place = wt_terrain_centre(&game->world->terrain, cell);
            things[count - 1] = (wits_thing){.id = i,
                                             .kind = WITS_THING_WEAPON,
                                             .name = wt_arm_kind(arm),
                                             .glyph = arm->is_gun ? 'g' : 'k',
                                             .team = WITS_NONE,
                                             .place = wt_world_place(game->world, place, 0)};
        }
    }
    return count;
}

static const wits_builtin maps[] = {
    {"manor", "Rooms round a hall, with knives near and guns far", "stealth/maps/manor.map"},
    {"yard", "Three squares by three, to follow a plan by eye", "stealth/maps/yard.map"},
    {"cellars", "Looping passages, and only knives", "stealth/maps/cellars.map"},
};

static const wits_builtin teams[] = {
    {"default", "A hunter that plans the fewest steps to the kill", "stealth/teams/default.goap"},
    {"still", "A target that stands still; it plays unless you give another",
     "stealth/teams/still.lap"},
    {"wanderer", "A target that strolls about", "stealth/teams/wanderer.lap"},
    {"runner", "A target that strolls, and flees from a hunter that it sees",
     "stealth/teams/runner.lap"},
};

static const char *const agent_names[WT_COUNT(teams)] = {NULL, TARGET, TARGET, TARGET};

static const wt_word *const words[] = {wt_stealth_words, wt_player_words, NULL};

const wt_game wt_stealth_game = {
    .about = {.name = "stealth",
              .description = "Hunters arm themselves and stalk a target; the first to kill it wins",
              .rules_version = 1,
              .maps = maps,
              .map_count = WT_COUNT(maps),
              .teams = teams,
              .team_count = WT_COUNT(teams),
              .starter = "stealth/starter/",
              .minutes = 1,
              .least_teams = 1,
              .percepts = wt_stealth_percepts,
              .percept_count = WT_STEALTH_PERCEPT_COUNT,
              .steerable = true},
    .words = words,
    .begin = begin,
    .player = player,
    .perceive = wt_stealth_perceive,
    .advance = advance,
    .describe_body = describe_body,
    .list_things = list_things,
    .judge = judge,
    .share = wt_stealth_share,
    .read_input = wt_stealth_read_input,
    .obey = wt_stealth_obey,
    .agent_names = agent_names,
    .role = TARGET,
    .understudy = "still",
};
