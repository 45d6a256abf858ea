#include "cli/scoreboard.h"

#include <inttypes.h>

#include "cli/output.h"

void wt_scoreboard_verdict(wt_buffer *text, const wits_match_result *standing) {
    if (!standing->finished) {
        wt_buffer_add_string(text, "unfinished");
    } else if (standing->winner == WITS_NONE) {
        wt_buffer_printf(text, "%s (%s)", standing->team_count > 1 ? "a draw" : "no win",
                         standing->ending);
    } else {
        wt_buffer_printf(text, "%s wins (%s)", standing->teams[standing->winner].name,
                         standing->ending);
    }
}

void wt_scoreboard_clock(wt_buffer *text, double seconds) {
    unsigned whole = seconds >= 0 && seconds < 1e9 ? (unsigned)seconds : 0;
    wt_buffer_printf(text, "%u:%02u", whole / 60, whole % 60);
}

void wt_scoreboard_rank(const int32_t *scores, uint32_t count, uint32_t *order) {
    for (uint32_t team = 0; team < count; team++) {
        uint32_t place = team;
        for (; place > 0 && scores[order[place - 1]] < scores[team]; place--) {
            order[place] = order[place - 1];
        }
        order[place] = team;
    }
}

static void print_team(const wits_team_result *team, size_t width) {
    bool alone = team->agent_count == 1 && strcmp(team->name, team->agents[0].name) == 0;
    if (!alone) {
        wt_cli_padded(team->name, width);
        printf(" %6" PRId32 "\n", team->score);
    }
    for (uint32_t i = 0; i < team->agent_count; i++) {
        const wits_agent_result *agent = &team->agents[i];
        fputs(alone ? "" : "  ", stdout);
        wt_cli_padded(agent->name, alone ? width : width - 2);
        printf(" %6" PRId32 " %6" PRIu32 " %7" PRIu32 " %6" PRIu32 " %7" PRIu32 " %8" PRIu32
               " %9.0f\n",
               agent->score, agent->kills, agent->deaths, agent->shots, agent->damage,
               agent->pickups, agent->distance);
    }
}

void wt_scoreboard_print(const wits_match_def *setup, const wits_scene *scene,
                         const wits_match_result *standing) {
    char storage[1024];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_match_title(&text, setup, scene);
    wt_buffer_add_string(&text, ": ");
    wt_scoreboard_verdict(&text, standing);
    wt_buffer_add_string(&text, " after ");
    wt_scoreboard_clock(&text, standing->seconds);
    wt_cli_heading(wt_buffer_text(&text));

    size_t width = 8;
    int32_t scores[WITS_ARENA_MAX_AGENTS];
    uint32_t order[WITS_ARENA_MAX_AGENTS];
    for (uint32_t i = 0; i < standing->team_count; i++) {
        const wits_team_result *team = &standing->teams[i];
        scores[i] = team->score;
        width = WT_MAX(width, wt_cli_text_width(team->name, strlen(team->name)));
    }
    for (uint32_t i = 0; i < standing->agent_count; i++) {
        const char *name = standing->agents[i].name;
        width = WT_MAX(width, 2 + wt_cli_text_width(name, strlen(name)));
    }
    wt_scoreboard_rank(scores, standing->team_count, order);
    printf("\n%*s  score  kills  deaths  shots  damage  pickups  distance\n", (int)width, "");
    for (uint32_t i = 0; i < standing->team_count; i++) {
        print_team(&standing->teams[order[i]], width);
    }
    putchar('\n');
    for (uint32_t i = 0; i < standing->agent_count; i++) {
        const wits_agent_result *agent = &standing->agents[i];
        if (agent->fault) {
            wt_cli_print("%s was taken out: %s\n", agent->name, agent->fault);
        }
        if (agent->no_plan) {
            wt_cli_print("%s has no plan for %s\n", agent->name, agent->no_plan);
        }
    }
    printf("hash %016" PRIx64 "\n", standing->hash);
}
