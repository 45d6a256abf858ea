#include "cli/contest.h"

#include <inttypes.h>

#include "toolkit/system.h"

enum {
    BAR_WIDTH = 24,
    USUAL_TIME_LIMIT = 600
};

#define SECONDS_BETWEEN_BARS 0.1
#define SECONDS_BETWEEN_LINES 30.0

wt_exit wt_contest_read_def(const wt_cli *cli, const wits_game *game, uint32_t usual_seeds,
                            wt_tournament_def *def) {
    const wt_option_value *given = cli->options;
    bool applies[WT_CONTEST_OPTION_COUNT] = {[WT_CONTEST_AGENTS] = !game->library,
                                             [WT_CONTEST_TROOPS] = game->library != NULL,
                                             [WT_CONTEST_JGOMAS] = game->library != NULL,
                                             [WT_CONTEST_TARGET] = wt_game_has_target(game)};
    for (uint32_t i = WT_CONTEST_AGENTS; i <= WT_CONTEST_TARGET; i++) {
        if (given[i].given && !applies[i]) {
            return wt_cli_misuse(cli->command, "%s does not go with the game %s",
                                 cli->command->options[i].name, game->name);
        }
    }
    const wt_option_value *frags = &given[WT_CONTEST_FRAGS];
    const wt_option_value *seeds = &given[WT_CONTEST_SEEDS];
    *def = (wt_tournament_def){
        .game = game,
        .maps = given[WT_CONTEST_MAP].texts,
        .seed_count = seeds->given ? (uint32_t)seeds->number : usual_seeds,
        .minutes = given[WT_CONTEST_MINUTES].number,
        .score_limit = frags->given && frags->number == 0 ? WITS_NONE : (uint32_t)frags->number,
        .skill = (uint32_t)given[WT_CONTEST_SKILL].number,
        .agents = (uint32_t)given[WT_CONTEST_AGENTS].number,
        .troops = given[WT_CONTEST_TROOPS].text,
        .library = given[WT_CONTEST_JGOMAS].text,
        .target = given[WT_CONTEST_TARGET].text,
        .secret_file = given[WT_CONTEST_SECRET].text};
    return WT_EXIT_OK;
}

wt_crew_def wt_contest_read_crew(const wt_cli *cli) {
    const wt_option_value *jobs = &cli->options[WT_CONTEST_JOBS];
    const wt_option_value *limit = &cli->options[WT_CONTEST_TIME_LIMIT];
    return (wt_crew_def){jobs->given ? (uint32_t)jobs->number : wt_count_cores(),
                         limit->given ? limit->number : USUAL_TIME_LIMIT, NULL};
}

void wt_contest_show_progress(const char *stage, uint64_t done, uint64_t total, double seconds) {
    static double shown_at;
    bool is_terminal = wt_system_is_terminal(stderr);
    if (done == total) {
        fputs(is_terminal ? "\x1B[K" : "", stderr);
        shown_at = 0;
        return;
    }
    if (!done ||
        seconds - shown_at < (is_terminal ? SECONDS_BETWEEN_BARS : SECONDS_BETWEEN_LINES)) {
        return;
    }
    shown_at = seconds;
    char bar[BAR_WIDTH + 4] = "";
    if (is_terminal) {
        snprintf(bar, sizeof bar, "[%-*.*s] ", BAR_WIDTH, (int)(done * BAR_WIDTH / total),
                 "########################");
    }
    uint64_t left = (uint64_t)(seconds / (double)done * (double)(total - done)) + 1;
    fprintf(stderr, "%s%s: %" PRIu64 " of %" PRIu64 ", about %" PRIu64 ":%02u left%s", bar, stage,
            done, total, left / 60, (unsigned)(left % 60), is_terminal ? "\x1B[K\r" : "\n");
}
