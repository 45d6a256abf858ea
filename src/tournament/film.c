#include "tournament/film.h"

#include "base/text.h"
#include "replay/chunks.h"
#include "tournament/words.h"

bool wt_film_def_make(wt_film_def *def, const char *path, const char *first, const char *second) {
    memset(def, 0, sizeof *def);
    wt_copy_text(def->path, sizeof def->path, path);
    wt_copy_text(def->names[0], sizeof def->names[0], first);
    wt_copy_text(def->names[1], sizeof def->names[1], second);
    return strlen(path) < sizeof def->path;
}

// A third team is the organiser's, and is shown only along with both others.
static bool reveals_team(const wt_film *film, uint32_t team) {
    const bool *reveals = film->def->reveals;
    return team < 2 ? reveals[team] : reveals[0] && reveals[1];
}

static bool reveals_body(const wt_film *film, uint32_t body) {
    const uint32_t *counts = film->agent_counts;
    return body == WITS_NONE || reveals_team(film, body < counts[0]               ? 0
                                                   : body < counts[0] + counts[1] ? 1
                                                                                  : 2);
}

static void pass_thought(void *context, const wits_trace_event *event) {
    const wt_film *film = context;
    if (reveals_body(film, event->agent.index)) {
        film->tracer.record(film->tracer.context, event);
    }
}

wits_status wt_film_open(wt_film *film, const wt_tournament *tournament, const wt_fixture *fixture,
                         const wt_film_def *def, const uint32_t agent_counts[2],
                         wits_match_def *match_def) {
    const wits_allocator *allocator = tournament->region.allocator;
    *film = (wt_film){.def = def,
                      .tournament = tournament,
                      .fixture = *fixture,
                      .agent_counts = {agent_counts[0], agent_counts[1]},
                      .region = wt_region_make(allocator),
                      .scratch = wt_region_make(allocator)};
    if (!wt_may_replace(def->path, WT_REPLAY_SIGNATURE)) {
        return WT_REFUSE(tournament->log, def->path, "file-exists",
                         "this file is not a replay, so it is not replaced");
    }
    wits_status status = wt_new_file_open(&film->file, def->path, tournament->log);
    if (status == WITS_OK) {
        status =
            wt_recorder_create(tournament->runtime, wt_new_file_sink(&film->file), &film->recorder);
    }
    if (status == WITS_OK && (def->reveals[0] || def->reveals[1])) {
        wt_recorder_attach(film->recorder, match_def);
        film->tracer = match_def->tracer;
        match_def->tracer = (wits_tracer){pass_thought, film};
    }
    return status;
}

static bool reveals_file(const wt_film *film, const char *path) {
    bool found = reveals_team(film, 2);
    for (uint32_t side = 0; side < 2; side++) {
        const wt_kit *kit =
            film->tournament->competitors.items[film->fixture.competitors[side]].kit;
        found |= reveals_team(film, side) && wt_kit_owns(kit, path);
    }
    return found;
}

static void censor_setup(wt_film *film, const wits_match_def *whole) {
    wits_team_def *teams = WT_NEW(&film->region, wits_team_def, whole->team_count);
    wits_file *files = WT_NEW(&film->region, wits_file, whole->file_count);
    film->setup = *whole;
    film->setup.teams = teams;
    film->setup.files = files;
    film->setup.file_count = 0;
    for (uint32_t i = 0; teams && i < whole->team_count; i++) {
        teams[i] = whole->teams[i];
        teams[i].spec = reveals_team(film, i) ? teams[i].spec : "withheld";
    }
    for (uint32_t i = 0; files && i < whole->file_count; i++) {
        if (reveals_file(film, whole->files[i].path)) {
            files[film->setup.file_count++] = whole->files[i];
        }
    }
}

// Outside ctf an agent is named after its file, which may be named after its author.
static void choose_aliases(wt_film *film, const wits_match_result *standing) {
    for (uint32_t i = 0; i < standing->agent_count; i++) {
        const wits_agent_result *agent = &standing->agents[i];
        film->aliases[i] = agent->name;
        if (!reveals_body(film, i) && agent->team < 2 && !film->tournament->rules.troops) {
            uint32_t number = i + 1 - (agent->team ? film->agent_counts[0] : 0);
            film->aliases[i] =
                wt_region_format(&film->region, "%s %u", film->def->names[agent->team], number);
        }
    }
}

static const wits_match_result *censor_standing(wt_film *film, const wits_match_result *whole) {
    wt_region *region = &film->scratch;
    wits_match_result *standing = wt_region_copy(region, whole, 1, sizeof *whole);
    wits_team_result *teams =
        wt_region_copy(region, whole->teams, whole->team_count, sizeof *teams);
    wits_agent_result *agents =
        wt_region_copy(region, whole->agents, whole->agent_count, sizeof *agents);
    if (!standing || !teams || !agents) {
        return NULL;
    }
    for (uint32_t i = 0; i < whole->agent_count; i++) {
        agents[i].name = film->aliases[i];
        if (!reveals_body(film, i)) {
            agents[i].brain = "withheld";
            agents[i].fault = agents[i].fault ? "its brain faulted" : NULL;
            agents[i].no_plan = NULL;
        }
    }
    for (uint32_t i = 0; i < whole->team_count; i++) {
        teams[i].name = i < 2 ? film->def->names[i] : "target";
        teams[i].agents = agents + (whole->teams[i].agents - whole->agents);
    }
    standing->teams = teams;
    standing->agents = agents;
    return standing;
}

static bool is_in_name(char c) {
    return wt_is_letter(c) || wt_is_digit(c) || c == '_' || c == '-';
}

// Puts aliases for the agents' names, and the teams' own names for those of their folders.
static const char *retell(wt_film *film, const wits_match_result *standing, const char *text) {
    char storage[1024];
    wt_buffer retold = wt_buffer_in(storage, sizeof storage);
    for (const char *at = text; *at;) {
        const char *alias = NULL;
        size_t length = 0;
        for (uint32_t i = 0; (at == text || !is_in_name(at[-1])) && i < standing->agent_count + 2;
             i++) {
            uint32_t team = i - standing->agent_count;
            const char *name = team < 2 ? standing->teams[team].name : standing->agents[i].name;
            if (wt_starts_with(at, name) && !is_in_name(at[strlen(name)]) &&
                strlen(name) > length) {
                alias = team < 2 ? film->def->names[team] : film->aliases[i];
                length = strlen(name);
            }
        }
        wt_buffer_add(&retold, alias ? alias : at, alias ? strlen(alias) : 1);
        at += alias ? length : 1;
    }
    return wt_region_format(&film->scratch, "%s", wt_buffer_text(&retold));
}

static void censor_frame(wt_film *film, const wits_match_result *standing, wits_frame *frame) {
    wits_body *bodies =
        wt_region_copy(&film->scratch, frame->bodies, frame->body_count, sizeof *bodies);
    for (uint32_t i = 0; bodies && i < frame->body_count; i++) {
        bodies[i].name = film->aliases[i];
        if (!reveals_body(film, i)) {
            bodies[i].action = bodies[i].purpose = bodies[i].plan = "";
        }
    }
    wits_event *events = WT_NEW(&film->scratch, wits_event, frame->event_count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; events && i < frame->event_count; i++) {
        wits_event event = frame->events[i];
        bool is_own_words = event.kind == WITS_EVENT_PRINT || event.kind == WITS_EVENT_SPEECH ||
                            event.kind == WITS_EVENT_FAULT;
        if (!is_own_words || reveals_body(film, event.body)) {
            event.subject = retell(film, standing, event.subject);
            event.text = retell(film, standing, event.text);
            events[count++] = event;
        }
    }
    frame->bodies = bodies;
    frame->events = events;
    frame->event_count = count;
}

wits_status wt_film_add(wt_film *film, wits_match *match) {
    const wits_frame *whole = NULL;
    wits_status status = wits_match_frame(match, &whole);
    if (status != WITS_OK) {
        return status;
    }
    wt_region_free(&film->scratch);
    wits_frame frame = *whole;
    censor_frame(film, wits_match_standing(match), &frame);
    const wits_match_result *standing = censor_standing(film, wits_match_standing(match));
    return film->scratch.failed ? WITS_ERROR_MEMORY
                                : wt_recorder_add(film->recorder, &frame, standing);
}

wits_status wt_film_begin(wt_film *film, wits_match *match) {
    wits_scene scene = *wits_match_scene(match);
    scene.map_name = film->tournament->maps.items[film->fixture.map].name;
    censor_setup(film, wits_match_setup(match));
    choose_aliases(film, wits_match_standing(match));
    wits_status status = wt_region_status(&film->region);
    status = status == WITS_OK ? wt_recorder_begin(film->recorder, &film->setup, &scene) : status;
    return status == WITS_OK ? wt_film_add(film, match) : status;
}

wits_status wt_film_finish(wt_film *film, wits_match *match) {
    const wits_match_result *standing = censor_standing(film, wits_match_standing(match));
    return standing ? wt_recorder_finish(film->recorder, standing) : WITS_ERROR_MEMORY;
}

wits_status wt_film_close(wt_film *film, wits_match *match, bool keep) {
    wt_recorder_detach(film->recorder);
    wits_match_destroy(match);
    wt_recorder_destroy(film->recorder);
    wt_region_free(&film->region);
    wt_region_free(&film->scratch);
    return wt_new_file_close(&film->file, keep);
}
