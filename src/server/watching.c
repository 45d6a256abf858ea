// Methods that describe the subject and its frames.
#include "base/text.h"
#include "server/frame_json.h"
#include "server/standing_json.h"
#include "server/studio.h"
#include "server/topics.h"

static json_t *start_json(const wits_match_def *setup) {
    json_t *teams = json_array();
    for (uint32_t i = 0; i < setup->team_count; i++) {
        teams = wt_json_append(teams, wt_json_text(setup->teams[i].spec));
    }
    return json_pack("{so so so so so sI sb so* so*}", "game", wt_json_text(setup->game), "teams",
                     teams, "map", wt_json_text(setup->map), "seed", wt_json_seed(setup->seed),
                     "minutes", wt_json_number(setup->minutes), "score_limit",
                     (json_int_t)(setup->score_limit == WITS_NONE ? 0 : setup->score_limit),
                     "free_for_all", setup->free_for_all, "troops",
                     setup->troops ? wt_json_text(setup->troops) : NULL, "dialect",
                     setup->dialect ? wt_json_text(setup->dialect) : NULL);
}

static json_t *title_json(const wt_subject *subject) {
    const wits_match_def *setup = wt_subject_setup(subject);
    if (!setup) {
        return wt_json_text(subject->title);
    }
    char storage[256];
    wt_buffer title = wt_buffer_in(storage, sizeof storage);
    wt_match_title(&title, setup, wt_subject_scene(subject));
    return wt_json_text(wt_buffer_text(&title));
}

static json_t *host_agent_json(const wt_subject *subject, const wt_recorded_agent *agent) {
    const wits_graph *graph = NULL;
    wt_recording_brain(subject->recording, agent->brain, &graph);
    return json_pack("{so sn so so so}", "name", wt_json_text(agent->name), "team", "brain",
                     wt_json_text(graph ? graph->files[0].path : NULL), "first_step",
                     wt_json_index(agent->first_step), "last_step",
                     wt_json_index(agent->last_step));
}

static json_t *player_json(const wits_agent_result *agent) {
    return json_pack("{so so so}", "name", wt_json_text(agent->name), "team",
                     wt_json_index(agent->team), "brain", wt_json_text(agent->brain));
}

static json_t *agents_json(const wt_subject *subject) {
    const wits_match_result *standing = wt_subject_standing(subject);
    json_t *agents = json_array();
    for (uint32_t i = 0; i < wt_subject_agent_count(subject); i++) {
        agents = wt_json_append(agents, standing ? player_json(&standing->agents[i])
                                                 : host_agent_json(subject, &subject->agents[i]));
    }
    return agents;
}

static json_t *describe_subject(wt_call *call) {
    static const char *const kinds[] = {"match", "replay", "trace", "host"};
    const wt_subject *subject = call->subject;
    if (!subject) {
        return json_null();
    }
    const wits_match_def *setup = wt_subject_setup(subject);
    const wits_match_result *standing = wt_subject_standing(subject);
    json_t *teams = json_array();
    for (uint32_t i = 0; standing && i < standing->team_count; i++) {
        teams = wt_json_append(teams, wt_json_text(standing->teams[i].name));
    }
    // A page is posted for others, who need not know where its author keeps their files.
    const char *path = call->folder || !subject->path ? subject->path : wt_path_name(subject->path);
    return json_pack(
        "{ss so so so so so so so}", "kind", kinds[subject->kind], "title", title_json(subject),
        "path", wt_json_text(path), "rate", wt_json_rounded(wt_subject_rate(subject)), "start",
        setup ? start_json(setup) : json_null(), "teams", teams, "agents", agents_json(subject),
        "scene", setup ? wt_scene_json(setup->game, wt_subject_scene(subject)) : json_null());
}

static json_t *describe_frame(wt_call *call) {
    uint32_t step = 0;
    if (!wt_param_step(call, &step)) {
        return NULL;
    }
    const wits_frame *frame = NULL;
    wits_status status = wt_subject_frame(call->subject, step, &frame);
    return status == WITS_OK ? wt_frame_json(frame) : wt_call_fail_status(call, status);
}

static json_t *list_events(wt_call *call) {
    uint32_t from = 0;
    if (!wt_param_index(call, "from", WT_OPTIONAL, &from)) {
        return NULL;
    }
    wt_event_log *log = &call->studio->events;
    uint32_t count = wt_event_log_update(log, call->subject);
    json_t *events = json_array();
    for (uint32_t i = from; i < count; i++) {
        events = wt_json_append(events, json_incref(json_array_get(log->events, i)));
    }
    return json_pack("{so so}", "from", wt_json_index(from), "events", events);
}

static json_t *describe_standing(wt_call *call) {
    const wt_subject *subject = call->subject;
    const wits_match_def *setup = wt_subject_setup(subject);
    return setup ? wt_standing_json(setup, wt_subject_scene(subject), wt_subject_standing(subject))
                 : json_null();
}

static const wt_method methods[] = {
    {"subject", describe_subject, WT_NEEDS_NOTHING, WT_KEPT_ONCE},
    {"frame", describe_frame, WT_NEEDS_SUBJECT, WT_KEPT_FOR_EACH_STEP},
    {"events", list_events, WT_NEEDS_SUBJECT, WT_KEPT_ONCE},
    {"standing", describe_standing, WT_NEEDS_SUBJECT, WT_KEPT_ONCE},
};

const wt_topic wt_watching_topic = {.methods = methods, .method_count = WT_COUNT(methods)};
