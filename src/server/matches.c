// Methods that start a match, and let a person take part in it.
#include <errno.h>
#include <stdlib.h>

#include "base/text.h"
#include "server/studio.h"
#include "server/topics.h"

enum {
    MOST_OFFERS = 16
};

static bool read_teams(wt_call *call, wits_team_def *teams, uint32_t *count) {
    const json_t *list = json_object_get(call->params, "teams");
    bool sound = json_is_array(list) && json_array_size(list) <= WITS_ARENA_MAX_AGENTS;
    for (*count = 0; sound && *count < json_array_size(list); ++*count) {
        teams[*count] = (wits_team_def){json_string_value(json_array_get(list, *count)), 0};
        sound = teams[*count].spec != NULL;
    }
    if (!sound) {
        wt_call_fail(call, "bad-param", "the parameter 'teams' must list at most %d strings",
                     WITS_ARENA_MAX_AGENTS);
    }
    return sound;
}

static bool read_seed(wt_call *call, uint64_t *seed) {
    const json_t *json = json_object_get(call->params, "seed");
    const char *digits = json_string_value(json);
    bool sound = !json || json_is_null(json);
    if (digits && wt_is_digit(digits[0])) {
        char *end = NULL;
        errno = 0;
        *seed = strtoull(digits, &end, 10);
        sound = !*end && !errno;
    } else if (json_is_integer(json)) {
        *seed = (uint64_t)json_integer_value(json);
        sound = json_integer_value(json) >= 0;
    }
    if (!sound) {
        wt_call_fail(call, "bad-param", "the seed must be a whole number from 0 to 2^64 - 1");
    }
    return sound;
}

static json_t *start(wt_call *call) {
    wits_team_def teams[WITS_ARENA_MAX_AGENTS];
    wits_match_def def = wits_match_defaults();
    def.teams = teams;
    uint32_t limit = WITS_NONE;
    if (!wt_param_text(call, "game", WT_REQUIRED, &def.game) ||
        !read_teams(call, teams, &def.team_count) || !read_seed(call, &def.seed) ||
        !wt_param_text(call, "map", WT_OPTIONAL, &def.map) ||
        !wt_param_text(call, "troops", WT_OPTIONAL, &def.troops) ||
        !wt_param_text(call, "dialect", WT_OPTIONAL, &def.dialect) ||
        !wt_param_number(call, "minutes", WT_OPTIONAL, &def.minutes) ||
        !wt_param_index(call, "score_limit", WT_OPTIONAL, &limit) ||
        !wt_param_flag(call, "free_for_all", WT_OPTIONAL, &def.free_for_all)) {
        return NULL;
    }
    // The arena has these two the other way round.
    def.score_limit = limit == WITS_NONE ? 0 : limit == 0 ? WITS_NONE : limit;
    wt_subject *subject = NULL;
    wits_status status = wt_subject_start_match(call->runtime, def, &subject);
    if (status != WITS_OK) {
        return wt_call_fail_status(call, status);
    }
    wt_studio_show(call->studio, subject);
    return wt_call_method(call, "state", json_object());
}

static json_t *input(wt_call *call) {
    const char *text = NULL;
    if (!wt_param_text(call, "text", WT_REQUIRED, &text)) {
        return NULL;
    }
    if (!call->subject->growing) {
        return wt_call_fail(call, "match-over", "this match is over; start another");
    }
    wits_status status = wits_match_input(call->subject->match, text);
    if (status != WITS_OK) {
        return wt_call_fail_status(call, status);
    }
    wt_playhead_seek(call->studio, call->subject->last_step);
    return wt_call_method(call, "state", json_object());
}

static json_t *list_offers(wt_call *call) {
    uint32_t thing = 0;
    uint32_t agent = WITS_NONE;
    if (!wt_param_index(call, "thing", WT_REQUIRED, &thing) ||
        !wt_param_index(call, "agent", WT_OPTIONAL, &agent) ||
        (agent != WITS_NONE && !wt_param_agent(call, &agent))) {
        return NULL;
    }
    wits_offer offers[MOST_OFFERS];
    uint32_t count = wits_match_offers(call->subject->match, agent, thing, offers, MOST_OFFERS);
    json_t *list = json_array();
    for (uint32_t i = 0; i < WT_MIN(count, MOST_OFFERS); i++) {
        list = wt_json_append(list, json_pack("{so so}", "label", wt_json_text(offers[i].label),
                                              "input", wt_json_text(offers[i].input)));
    }
    return list;
}

static const wt_method methods[] = {
    {"start", start, WT_NEEDS_ARENA, WT_KEPT_NEVER},
    {"input", input, WT_NEEDS_MATCH, WT_KEPT_NEVER},
    {"offers", list_offers, WT_NEEDS_MATCH, WT_KEPT_NEVER},
};

const wt_topic wt_matches_topic = {.methods = methods, .method_count = WT_COUNT(methods)};
