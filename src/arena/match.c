#include "arena/match.h"

#include "arena/survey.h"

#include "arena/player.h"
#include "base/diagnostic.h"
#include "base/text.h"

enum {
    MOST_MINUTES = 7 * 24 * 60,
    MOST_THREADS = 256
};

static wits_status refuse(const wits_match_def *def, const char *code, const char *message) {
    wt_report_file(def->log, WITS_ERROR, NULL, code, "%s", message);
    return WITS_ERROR_ARGUMENT;
}

static wits_status refuse_game(const wits_match_def *def) {
    const char *name = def->game ? def->game : "";
    wt_speller speller = wt_speller_make(name, strlen(name));
    for (uint32_t i = 0; wits_game_at(i); i++) {
        wt_speller_offer(&speller, wits_game_at(i)->name);
    }
    wt_report_file(def->log, WITS_ERROR, NULL, "unknown-game", "there is no game called '%s'%s",
                   name, wt_speller_hint(&speller));
    return WITS_ERROR_ARGUMENT;
}

static wits_status check_def(const wits_match_def *def) {
    if (!wits_game_find(def->game)) {
        return refuse_game(def);
    }
    if (!(def->minutes >= 0 && def->minutes <= MOST_MINUTES)) {
        return refuse(def, "bad-time-limit", "the time limit must be above 0 and at most a week");
    }
    if ((def->team_count && !def->teams) || (def->file_count && !def->files) ||
        (def->input_count && !def->inputs) || (def->reload_count && !def->reloads)) {
        return refuse(def, "bad-match",
                      "the def counts teams, files, inputs or reloads, but points to none");
    }
    const wt_game *game = wt_game_of(wits_game_find(def->game));
    if ((def->troops && !game->muster) || (def->library && !game->about.library)) {
        return refuse(def, "bad-match", "only ctf has a mix of troops and a jgomas.asl");
    }
    if (game->about.most_teams && (def->free_for_all || def->team_count > game->about.most_teams)) {
        wt_report_file(def->log, WITS_ERROR, NULL, "too-many-teams",
                       "%s is played between %u teams; join a team's files with commas",
                       game->about.name, game->about.most_teams);
        return WITS_ERROR_ARGUMENT;
    }
    for (uint32_t i = 0; i < def->team_count; i++) {
        if (!def->teams[i].spec) {
            return refuse(def, "bad-team", "a team has no spec");
        }
        if (def->teams[i].skill > WITS_BEST_SKILL) {
            return refuse(def, "bad-skill", "a team's skill must be from 1 to 7");
        }
    }
    return WITS_OK;
}

// Makes the setup the match's own, with the game's defaults filled in.
static wits_status adopt_setup(wits_match *match) {
    wits_match_def *setup = &match->setup;
    const wits_game *about = &match->game->about;
    wt_region *region = &match->region;
    setup->game = about->name;
    setup->map = setup->map ? wt_region_string(region, setup->map) : about->maps[0].name;
    setup->dialect = setup->dialect ? wt_region_string(region, setup->dialect) : NULL;
    setup->troops = setup->troops ? wt_region_string(region, setup->troops) : NULL;
    setup->library = setup->library ? wt_region_string(region, setup->library) : NULL;
    setup->minutes = setup->minutes > 0 ? setup->minutes : about->minutes;
    setup->score_limit = setup->score_limit ? setup->score_limit : about->score_limit;
    wits_team_def *teams = WT_NEW(region, wits_team_def, setup->team_count);
    for (uint32_t i = 0; teams && i < setup->team_count; i++) {
        teams[i] = setup->teams[i];
        teams[i].spec = wt_region_string(region, teams[i].spec);
    }
    setup->teams = teams;
    double steps = floor(setup->minutes * 60 * WITS_ARENA_RATE + 0.5);
    match->last_step = (uint32_t)WT_MAX(steps, 1);
    return region->failed ? WITS_ERROR_MEMORY : WITS_OK;
}

static wits_status open_archive(wits_match *match, wits_file_hook disk) {
    const wits_match_def *setup = &match->setup;
    match->archive.disk = disk;
    match->archive.sealed = setup->files_only;
    match->archive.given = setup->files;
    match->archive.given_count = setup->file_count;
    wits_runtime_def def = wits_runtime_defaults();
    def.allocator = match->allocator;
    def.files = wt_archive_reader(&match->archive);
    match->filter.log = setup->log;
    def.log = wt_filter_repeats(&match->filter);
    return wits_runtime_create(&def, &match->runtime);
}

// From here on the setup stands alone: nothing more is read, and the caller's files may go.
static void seal_archive(wits_match *match) {
    match->archive.given_count = 0;
    match->archive.sealed = match->setup.files_only = true;
    match->setup.files = match->archive.read.items;
    match->setup.file_count = match->archive.read.count;
}

static void suggest_maps(const wits_match *match) {
    const wits_game *about = &match->game->about;
    wt_speller speller = wt_speller_make(match->setup.map, strlen(match->setup.map));
    char storage[256];
    wt_buffer names = wt_buffer_in(storage, sizeof storage);
    for (uint32_t i = 0; i < about->map_count; i++) {
        wt_buffer_printf(&names, "%s%s", i ? ", " : "", about->maps[i].name);
        wt_speller_offer(&speller, about->maps[i].name);
    }
    wt_report_file(match->setup.log, WITS_NOTE, NULL, "built-in-maps", "the built-in maps are %s%s",
                   wt_buffer_text(&names), wt_speller_hint(&speller));
}

static wits_status load_map(wits_match *match) {
    const wits_game *about = &match->game->about;
    const char *path = match->setup.map;
    uint32_t stock = wt_builtin_find(about->maps, about->map_count, path);
    if (stock != WITS_NONE) {
        path = wt_archive_asset_path(&match->archive, about->maps[stock].asset);
    }
    if (!path) {
        return WITS_ERROR_MEMORY;
    }
    wits_status status =
        wt_terrain_load(&match->world.terrain, match->runtime, &match->region, path);
    if (status == WITS_ERROR_NOT_FOUND && !strpbrk(path, "/.")) {
        suggest_maps(match);
    }
    return status;
}

static wits_status make_bodies(wits_match *match) {
    const wt_lineup *lineup = &match->lineup;
    wt_world *world = &match->world;
    uint32_t count = lineup->entrant_count;
    world->bodies = WT_NEW(&match->region, wt_body, count);
    wt_sighting *sightings = WT_NEW(&match->region, wt_sighting, (size_t)count * count);
    wt_notes *notes = WT_NEW(&match->region, wt_notes, count);
    if (!world->bodies || !sightings || !notes) {
        return WITS_ERROR_MEMORY;
    }
    world->body_count = count;
    world->team_count = lineup->team_count;
    for (uint32_t i = 0; i < count; i++) {
        const wt_entrant *entrant = &lineup->entrants[i];
        world->bodies[i] = (wt_body){
            .index = i,
            .state = WITS_BODY_DEAD,
            .skill = wt_skill_at(entrant->skill),
            .sightings = sightings + (size_t)i * count,
            .action = "",
            .notes = &notes[i],
            .rank = entrant->rank,
            .uses_library = entrant->uses_library,
            .tally = {.name = entrant->name, .brain = entrant->path, .team = entrant->team},
        };
        for (uint32_t other = 0; other < count; other++) {
            if (lineup->entrants[other].team != entrant->team) {
                world->bodies[i].enemies |= wt_bit(other);
            }
        }
    }
    return WITS_OK;
}

static wits_status make_world(wits_match *match) {
    wt_world *world = &match->world;
    world->runtime = match->runtime;
    world->minds = match->minds;
    world->map_name = match->setup.map;
    world->seed = match->setup.seed;
    world->random = wt_random_make(world->seed, WITS_ARENA_MAX_AGENTS);
    wits_status status = make_bodies(match);
    if (status == WITS_OK) {
        status = wits_pathfinder_create(match->runtime, &world->pathfinder);
    }
    if (status == WITS_OK) {
        status = match->game->begin(world, &match->state);
    }
    world->reborn = 0;
    return world->out_of_memory ? WITS_ERROR_MEMORY : status;
}

// So whatever a brain sends or kills, it harms only its own team. Nor does mail wake the dead.
static bool permit(void *context, wits_agent from, wits_agent to) {
    const wt_world *world = &((const wits_match *)context)->world;
    return from.index >= world->body_count || to.index >= world->body_count ||
           (world->alive & ~world->bodies[from.index].enemies & wt_bit(to.index));
}

void wt_match_note_brains(wits_match *match) {
    match->perceivers = match->planners = 0;
    for (uint32_t i = 0; i < match->lineup.entrant_count; i++) {
        const wt_entrant *entrant = &match->lineup.entrants[i];
        if (wits_brain_graph(entrant->brain)->reads_facts && !entrant->uses_library) {
            match->perceivers |= wt_bit(i);
        }
        match->planners |= wt_brain_plans(entrant->brain) ? wt_bit(i) : 0;
        match->world.bodies[i].uses_library = entrant->uses_library;
        match->world.bodies[i].wants_places = wits_brain_reads_fact(entrant->brain, "location") ||
                                              wits_brain_reads_fact(entrant->brain, "distance");
    }
    if (match->planners && !match->view.purposes) {
        match->view.purposes = WT_NEW(&match->region, wt_purpose, match->world.body_count);
        match->planners = match->view.purposes ? match->planners : 0;
    }
}

static wits_status make_minds(wits_match *match) {
    const wits_match_def *setup = &match->setup;
    wits_crowd_def crowd = wits_crowd_defaults();
    crowd.seed = setup->seed;
    crowd.threads = WT_MIN(WT_MAX(setup->threads, 1), MOST_THREADS);
    crowd.tasks = setup->tasks;
    crowd.parallel_threshold = setup->parallel_threshold;
    crowd.services = (wits_services){.print = wt_match_print, .permit = permit, .context = match};
    match->prints = WT_NEW(&match->region, wt_prints, match->lineup.entrant_count);
    wits_status status = match->prints ? wits_crowd_create(match->runtime, &crowd, &match->crowd)
                                       : WITS_ERROR_MEMORY;
    if (status == WITS_OK && setup->tracer.record) {
        wits_crowd_trace_state(match->crowd, setup->traced_state);
        wits_crowd_trace_inputs(match->crowd, setup->traced_inputs);
        status = wits_crowd_set_tracer(match->crowd, setup->tracer);
    }
    if (status == WITS_OK && match->game->share) {
        status = match->game->share(match->state, match->crowd);
    }
    for (uint32_t i = 0; status == WITS_OK && i < match->lineup.entrant_count; i++) {
        wits_agent_def agent = wits_agent_defaults();
        const wt_entrant *entrant = &match->lineup.entrants[i];
        agent.brain = entrant->brain;
        agent.name = entrant->name;
        agent.user = match->game->player(match->state, i);
        if (entrant->fault) {
            wt_match_take_out(match, i, entrant->fault);
        }
        status = wits_agent_create(match->crowd, &agent, &match->minds[i]);
        if (status == WITS_OK && setup->tracer.record) {
            status = wits_agent_set_traced(match->minds[i], true);
        }
    }
    return status;
}

static wits_status assemble(wits_match *match, wits_file_hook disk) {
    wits_status status = adopt_setup(match);
    if (status == WITS_OK) {
        status = open_archive(match, disk);
    }
    if (status == WITS_OK) {
        wits_match_def filtered = match->setup;
        filtered.log = match->runtime->log;
        status =
            wt_lineup_load(&match->lineup, &filtered, match->game, match->runtime, &match->archive);
    }
    if (status == WITS_OK) {
        status = load_map(match);
    }
    if (status == WITS_OK) {
        status = make_world(match);
    }
    if (status == WITS_OK) {
        wt_match_note_brains(match);
        status = make_minds(match);
    }
    if (status == WITS_OK) {
        status = wt_inputs_load(match);
    }
    if (status == WITS_OK) {
        status = wt_reloads_load(match);
    }
    // A file that could not be kept may have looked like one that was not there.
    return match->region.failed ? WITS_ERROR_MEMORY : status;
}

wits_status wits_match_create(wits_runtime *runtime, const wits_match_def *def,
                              wits_match **match) {
    wits_match_def setup = wits_match_defaults();
    if (match) {
        *match = NULL;
    }
    if (!runtime || !def || !match || !wt_read_def(&setup, sizeof setup, def)) {
        return WITS_ERROR_ARGUMENT;
    }
    setup.log = wt_log_or(setup.log, runtime->log);
    wits_status status = check_def(&setup);
    if (status != WITS_OK) {
        return status;
    }
    wits_match *made = wt_calloc(&runtime->allocator, 1, sizeof *made);
    if (!made) {
        return WITS_ERROR_MEMORY;
    }
    made->allocator = runtime->allocator;
    made->region = wt_region_make(&made->allocator);
    made->archive.region = made->world.region = &made->region;
    made->world.news = wt_region_make(&made->allocator);
    made->setup = setup;
    made->game = wt_game_of(wits_game_find(setup.game));
    status = assemble(made, runtime->files);
    if (status != WITS_OK) {
        wits_match_destroy(made);
        return status;
    }
    seal_archive(made);
    wt_view_init(made);
    *match = made;
    return WITS_OK;
}

void wits_match_destroy(wits_match *match) {
    if (!match) {
        return;
    }
    wits_allocator allocator = match->allocator;
    wt_view_free(match);
    if (match->crowd) {
        // The stops that follow are no part of the match, and the tracer's context may be gone.
        wits_crowd_set_tracer(match->crowd, (wits_tracer){0});
        match->setup.printer = (wits_printer){0};
    }
    wits_crowd_destroy(match->crowd);
    wt_reloads_free(&match->reloads, &allocator);
    wt_lineup_free(&match->lineup);
    wits_pathfinder_destroy(match->world.pathfinder);
    wt_terrain_free(&match->world.terrain);
    WT_FREE_ARRAY(&allocator, &match->world.happenings);
    WT_FREE_ARRAY(&allocator, &match->world.beams);
    wt_region_free(&match->world.news);
    wt_inputs_free(&match->inputs, &allocator);
    wits_runtime_destroy(match->runtime);
    wt_archive_free(&match->archive);
    wt_region_free(&match->region);
    wt_free(&allocator, match, sizeof *match);
}

const wits_match_def *wits_match_setup(const wits_match *match) {
    return &match->setup;
}

wits_agent wits_match_agent(const wits_match *match, uint32_t index) {
    return index < match->world.body_count ? match->minds[index] : (wits_agent){0};
}
