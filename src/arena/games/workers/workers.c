// Workers as a game of the arena: its setting up, the order of a step, and what viewers see.
#include "arena/game.h"
#include "arena/games/workers/state.h"
#include "arena/marks.h"

enum {
    MOST_UNMARKED_CELLS = 40 * 40
};

// A unit is a cell. Workers reach their speed within a step, and know the whole map.
static const wt_physique physique = {
    .radius = 0.3F, .height = 1, .acceleration = 300, .field_of_view = 360, .passes_others = true};

static wits_status lay_out(wt_workers *game) {
    wt_world *world = game->world;
    wt_world_scale(world, &physique, 1);
    wt_sites sites = {.kinds = wt_noun_names, .count = WT_PLACE_COUNT};
    wt_district district;
    wits_status status = wt_sites_read(&sites, &world->terrain);
    if (status == WITS_OK) {
        status = wt_sites_complete(&sites, world, wt_first_bits(WT_PLACE_COUNT),
                                   MOST_UNMARKED_CELLS, &district);
    }
    return status != WITS_OK
               ? status
               : wt_landmarks_build(&game->places, world->runtime, world->region, &world->terrain,
                                    &district, sites.cells, WT_PLACE_COUNT, 0);
}

static wits_status begin(wt_world *world, void **state) {
    wt_workers *game = WT_NEW(world->region, wt_workers, 1);
    wt_worker *workers = WT_NEW(world->region, wt_worker, world->body_count);
    if (!game || !workers) {
        return WITS_ERROR_MEMORY;
    }
    *state = game;
    game->world = world;
    game->workers = workers;
    wt_orders_draw_up(game);
    wits_status status = lay_out(game);
    for (uint32_t i = 0; status == WITS_OK && i < world->body_count; i++) {
        workers[i] = (wt_worker){.self.body = &world->bodies[i],
                                 .game = game,
                                 .at = WT_DEPOT,
                                 .near = WT_DEPOT,
                                 .delivered = WITS_NONE,
                                 .order.verb = WT_NO_DUTY,
                                 .standing.verb = WT_NO_DUTY,
                                 .job = WITS_NONE,
                                 .profile = WITS_NONE};
        wt_worker_set_load(&workers[i], 1 << WT_COINS);
        wt_world_spawn(world, &world->bodies[i], game->places.places[WT_DEPOT], (wt_vector){0, 1});
    }
    return status;
}

static void *player(void *state, uint32_t body) {
    return &((wt_workers *)state)->workers[body];
}

static void read_out_list(const wt_workers *game) {
    char storage[WT_LONGEST_MESSAGE];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    for (uint32_t line = 0; line < game->list_length; line++) {
        wt_buffer_printf(&text, "%s%s", line ? ", " : "", wt_noun_names[game->list[line]]);
    }
    wt_world_tell(game->world, WITS_NONE, "orders: %s", text.size ? wt_buffer_text(&text) : "none");
}

static void prepare(void *state) {
    wt_workers *game = state;
    if (game->world->step == 1) {
        read_out_list(game);
    }
    wt_orders_review(game);
}

static void advance(void *state) {
    wt_workers *game = state;
    for (uint64_t left = game->world->alive; left;) {
        wt_worker *worker = &game->workers[wt_pop_bit(&left)];
        wt_player_end_turn(game->world, worker->self.body);
        worker->delivered = WITS_NONE;
        if (wt_labour_take(&worker->self)) {
            wt_worker_work(worker);
        }
    }
}

static const char *judge(void *state, bool time_is_up) {
    (void)time_is_up;
    const wt_workers *game = state;
    wt_world *world = game->world;
    for (uint32_t team = 0; game->list_length > 0 && team < world->team_count; team++) {
        if (game->crews[team].filled == wt_first_bits(game->list_length)) {
            world->nobody_wins = false;
            return "orders filled";
        }
    }
    // A team that plays alone races the clock.
    world->nobody_wins = world->team_count == 1;
    return NULL;
}

static void describe_body(const void *state, uint32_t body, wits_body *view) {
    const wt_workers *game = state;
    const wt_worker *worker = &game->workers[body];
    view->health = 100;
    view->ammo = -1;
    view->holding = worker->load;
    view->travelling = worker->at == WITS_NONE && worker->self.body->action[0];
    wt_route_show(&worker->route, game->world, view);
}

static wits_thing describe_place(const wt_workers *game, uint32_t place) {
    wits_thing thing = {.id = place,
                        .kind = WITS_THING_BUILDING,
                        .name = wt_noun_names[place],
                        .glyph = wt_workplaces[place].glyph,
                        .team = WITS_NONE,
                        .place = wt_world_place(game->world, game->places.places[place], 0),
                        .off = game->closed & wt_bit(place)};
    if (wt_noun_is(place, WT_STRUCTURES)) {
        // Teams share a site, which belongs to one only while no other has built there.
        uint32_t builders = 0;
        for (uint32_t team = 0; team < game->world->team_count; team++) {
            if (game->crews[team].built & wt_bit(place)) {
                thing.team = builders++ ? WITS_NONE : team;
            }
        }
        thing.off = thing.unbuilt = builders == 0;
    }
    return thing;
}

static uint32_t list_things(const void *state, wits_thing *things, uint32_t capacity) {
    for (uint32_t place = 0; place < WT_PLACE_COUNT && place < capacity; place++) {
        things[place] = describe_place(state, place);
    }
    return WT_PLACE_COUNT;
}

static const wits_builtin maps[] = {
    {"valley", "Open country round the depot", "workers/maps/valley.map"},
    {"river", "Town and wilds on two banks, with two bridges", "workers/maps/river.map"},
    {"highlands", "Long ways round the rocks, and a far-off shop", "workers/maps/highlands.map"},
};

static const wits_builtin teams[] = {
    {"default", "Plans the quickest way to each order", "workers/teams/default.goap"},
};

static const wt_word *const words[] = {wt_workers_words, wt_player_words, NULL};

const wt_game wt_workers_game = {
    .about = {.name = "workers",
              .description =
                  "Workers buy, gather, make and build; the first to fill the orders wins",
              .rules_version = 1,
              .maps = maps,
              .map_count = WT_COUNT(maps),
              .teams = teams,
              .team_count = WT_COUNT(teams),
              .starter = "workers/starter/",
              .minutes = 5,
              .least_teams = 1,
              .percepts = wt_workers_percepts,
              .percept_count = WT_WORKERS_PERCEPT_COUNT},
    .words = words,
    .begin = begin,
    .player = player,
    .prepare = prepare,
    .perceive = wt_workers_perceive,
    .advance = advance,
    .describe_body = describe_body,
    .list_things = list_things,
    .judge = judge,
    .share = wt_workers_share,
    .read_input = wt_workers_read_input,
    .obey = wt_workers_obey,
    .offer = wt_workers_offer,
};
