// A match as tools see it: the scene, frames and the standing.
#include "arena/match.h"

void wt_view_init(wits_match *match) {
    const wt_terrain *terrain = &match->world.terrain;
    const wt_physique *physique = match->world.physique;
    match->view.feed = wt_buffer_make(&match->allocator);
    match->view.scene = (wits_scene){
        .game = &match->game->about,
        .map_name = match->setup.map,
        .width = (uint32_t)terrain->width,
        .height = (uint32_t)terrain->height,
        .walls = terrain->walls,
        .cell_size = terrain->cell_size,
        .body_radius = physique->radius * terrain->cells_per_unit,
        .body_height = physique->height * terrain->cells_per_unit,
        .field_of_view = (float)(physique->field_of_view * (WT_PI / 180)),
        .sight_range = physique->sight_range * terrain->cells_per_unit,
    };
}

void wt_view_free(wits_match *match) {
    WT_FREE_ARRAY(&match->allocator, &match->view.things);
    WT_FREE_ARRAY(&match->allocator, &match->view.events);
    wt_buffer_free(&match->view.feed);
}

const wits_scene *wits_match_scene(const wits_match *match) {
    return &match->view.scene;
}

static bool has_anyone_left(const wits_team_result *team) {
    for (uint32_t i = 0; i < team->agent_count; i++) {
        if (!team->agents[i].fault) {
            return true;
        }
    }
    return false;
}

// A team whose every brain faulted cannot win, whatever it scored before.
static uint32_t find_winner(const wits_team_result *teams, uint32_t count) {
    uint32_t winner = WITS_NONE;
    int32_t best = INT32_MIN;
    for (uint32_t i = 0; i < count; i++) {
        if (has_anyone_left(&teams[i]) && teams[i].score >= best) {
            winner = teams[i].score > best ? i : WITS_NONE;
            best = teams[i].score;
        }
    }
    return winner;
}

const wits_match_result *wits_match_standing(wits_match *match) {
    const wt_world *world = &match->world;
    wt_view *view = &match->view;
    for (uint32_t i = 0; i < world->team_count; i++) {
        view->teams[i] =
            (wits_team_result){.name = match->lineup.team_names[i], .score = world->team_scores[i]};
    }
    for (uint32_t i = 0; i < world->body_count; i++) {
        view->agents[i] = world->bodies[i].tally;
        wits_team_result *team = &view->teams[view->agents[i].team];
        if (team->agent_count++ == 0) {
            team->agents = &view->agents[i];
        }
    }
    view->standing = (wits_match_result){
        .finished = match->ending != NULL,
        .ending = match->ending,
        .winner = match->ending && !world->nobody_wins ? find_winner(view->teams, world->team_count)
                                                       : WITS_NONE,
        .steps = world->step,
        .seconds = (double)world->step / WITS_ARENA_RATE,
        .hash = wt_scramble(world->hash),
        .teams = view->teams,
        .team_count = world->team_count,
        .agents = view->agents,
        .agent_count = world->body_count,
    };
    return &view->standing;
}

const char *wits_event_kind_text(wits_event_kind kind) {
    static const char *const texts[] = {"spawn", "kill",  "pickup",    "speech", "power",
                                        "fault", "print", "objective", "input",  "reload"};
    return (size_t)kind < WT_COUNT(texts) ? texts[kind] : "unknown";
}

static void narrate(wt_buffer *feed, const wt_world *world, const wt_happening *happening) {
    static const char *const verbs[] = {
        [WITS_EVENT_SPAWN] = " entered the game",
        [WITS_EVENT_KILL] = " with the ",
        [WITS_EVENT_PICKUP] = " took the ",
        [WITS_EVENT_SPEECH] = ": ",
        [WITS_EVENT_POWER] = " used ",
        [WITS_EVENT_FAULT] = " was taken out: ",
        [WITS_EVENT_PRINT] = "> ",
        [WITS_EVENT_OBJECTIVE] = " ",
    };
    if (happening->body == WITS_NONE) {
        wt_buffer_add_string(feed, happening->kind == WITS_EVENT_RELOAD ? "reloaded " : "");
        wt_buffer_add(feed, happening->subject, strlen(happening->subject) + 1);
        return;
    }
    wt_buffer_add_string(feed, world->bodies[happening->body].tally.name);
    if (happening->kind == WITS_EVENT_KILL) {
        wt_buffer_printf(feed, " killed %s",
                         happening->other == happening->body
                             ? "itself"
                             : world->bodies[happening->other].tally.name);
    }
    wt_buffer_add_string(feed, verbs[happening->kind]);
    wt_buffer_add(feed, happening->subject, strlen(happening->subject) + 1);
}

static bool list_events(wits_match *match) {
    const wt_world *world = &match->world;
    wt_view *view = &match->view;
    wt_buffer_clear(&view->feed);
    for (uint32_t i = 0; i < world->happenings.count; i++) {
        narrate(&view->feed, world, &world->happenings.items[i]);
    }
    if (view->feed.failed ||
        !WT_RESERVE(&match->allocator, &view->events, world->happenings.count)) {
        return false;
    }
    view->events.count = world->happenings.count;
    const char *line = view->feed.bytes;
    for (uint32_t i = 0; i < view->events.count; i++) {
        const wt_happening *happening = &world->happenings.items[i];
        view->events.items[i] = (wits_event){happening->kind, happening->body, happening->other,
                                             happening->subject, line};
        line += strlen(line) + 1;
    }
    return true;
}

static bool list_things(wits_match *match) {
    wt_view *view = &match->view;
    uint32_t count = match->game->list_things(match->state, NULL, 0);
    if (!WT_RESERVE(&match->allocator, &view->things, count)) {
        return false;
    }
    view->things.count = match->game->list_things(match->state, view->things.items, count);
    return true;
}

static void list_bodies(wits_match *match) {
    const wt_world *world = &match->world;
    for (uint32_t i = 0; i < world->body_count; i++) {
        const wt_body *body = &world->bodies[i];
        match->view.bodies[i] = (wits_body){
            .name = body->tally.name,
            .team = body->tally.team,
            .state = body->state,
            .place = wt_world_place(world, body->place, body->height),
            .heading = (float)wt_atan2(body->facing.y, body->facing.x),
            .score = body->tally.score,
            .holding = "",
            .effect = "",
            .action = body->action,
            .sees = body->seen,
            .purpose = "",
            .plan = "",
            .remembers = body->remembered & ~body->seen,
            .played = (world->manned & wt_bit(i)) != 0,
        };
    }
}

static bool list_purposes(wits_match *match) {
    wt_view *view = &match->view;
    for (uint64_t left = match->planners & match->world.alive & ~match->world.manned; left;) {
        uint32_t i = wt_pop_bit(&left);
        if (!wt_purpose_read(&view->purposes[i], match->minds[i])) {
            return false;
        }
        view->bodies[i].purpose = view->purposes[i].goal;
        view->bodies[i].plan = view->purposes[i].plan;
    }
    return true;
}

wits_status wits_match_frame(wits_match *match, const wits_frame **frame) {
    const wt_world *world = &match->world;
    wt_view *view = &match->view;
    *frame = NULL;
    list_bodies(match);
    if (!list_events(match) || !list_things(match) || !list_purposes(match)) {
        return WITS_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < world->body_count; i++) {
        match->game->describe_body(match->state, i, &view->bodies[i]);
    }
    view->frame = (wits_frame){
        .step = world->step,
        .seconds = (double)world->step / WITS_ARENA_RATE,
        .bodies = view->bodies,
        .body_count = world->body_count,
        .things = view->things.items,
        .thing_count = view->things.count,
        .beams = world->beams.items,
        .beam_count = world->beams.count,
        .events = view->events.items,
        .event_count = view->events.count,
        .team_scores = world->team_scores,
        .team_count = world->team_count,
    };
    *frame = &view->frame;
    return WITS_OK;
}
