#include "server/standing_json.h"

#include <inttypes.h>

void wt_match_title(wt_buffer *text, const wits_match_def *setup, const wits_scene *scene) {
    wt_buffer_printf(text, "%s on %s, seed %" PRIu64, setup->game, scene->map_name, setup->seed);
}

static json_t *agent_json(const wits_agent_result *agent) {
    return json_pack("{so so si sI sI sI sI sI so so so}", "name", wt_json_text(agent->name),
                     "brain", wt_json_text(agent->brain), "score", (int)agent->score, "kills",
                     (json_int_t)agent->kills, "deaths", (json_int_t)agent->deaths, "shots",
                     (json_int_t)agent->shots, "damage", (json_int_t)agent->damage, "pickups",
                     (json_int_t)agent->pickups, "distance", wt_json_rounded(agent->distance),
                     "fault", wt_json_text(agent->fault), "no_plan", wt_json_text(agent->no_plan));
}

json_t *wt_standing_json(const wits_match_def *setup, const wits_scene *scene,
                         const wits_match_result *standing) {
    json_t *teams = json_array();
    for (uint32_t i = 0; i < standing->team_count; i++) {
        const wits_team_result *team = &standing->teams[i];
        json_t *agents = json_array();
        for (uint32_t j = 0; j < team->agent_count; j++) {
            agents = wt_json_append(agents, agent_json(&team->agents[j]));
        }
        teams = wt_json_append(teams, json_pack("{so si so}", "name", wt_json_text(team->name),
                                                "score", (int)team->score, "agents", agents));
    }
    return json_pack("{so so so so so so sI so so}", "game", wt_json_text(setup->game), "map",
                     wt_json_text(scene->map_name), "seed", wt_json_seed(setup->seed), "winner",
                     wt_json_index(standing->winner), "ending", wt_json_text(standing->ending),
                     "seconds", wt_json_rounded(standing->seconds), "steps",
                     (json_int_t)standing->steps, "hash", wt_json_hash(standing->hash), "teams",
                     teams);
}
