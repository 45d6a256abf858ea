// wits match: plays one match.
#include "base/diagnostic.h"
#include "cli/commands.h"
#include "cli/fork_report.h"
#include "cli/games.h"
#include "cli/live_match.h"
#include "cli/scoreboard.h"
#include "cli/terminal/player.h"
#include "jgomas/launcher.h"
#include "jgomas/statistics_file.h"
#include "toolkit/system.h"

enum {
    MAP,
    SEED,
    MINUTES,
    FRAGS,
    FREE_FOR_ALL,
    SKILL,
    TROOPS,
    JGOMAS,
    LAUNCHER,
    STATISTICS,
    VIEWER_PORT,
    INPUT,
    INPUTS,
    DIALECT,
    THREADS,
    WATCH,
    SPEED,
    PLAY,
    FEED,
    RECORD,
    NO_THOUGHTS,
    FROM,
    AT,
    EDITED,
    NO_INPUTS
};

static const wt_option options[] = {
    [MAP] = {"--map", WT_OPTION_TEXT, "MAP",
             "a built-in map, a JGOMAS map folder or a Moving AI .map file", 0, 0},
    [SEED] = {"--seed", WT_OPTION_SEED, "N", "the same seed plays the same match (default 1)", 0,
              0},
    [MINUTES] = {"--minutes", WT_OPTION_NUMBER, "M", "the time limit, in simulated minutes", 0.001,
                 1440},
    [FRAGS] = {"--frags", WT_OPTION_WHOLE, "N", "the score that ends the match; 0 for none", 0,
               1e6},
    [FREE_FOR_ALL] = {"--free-for-all", WT_OPTION_FLAG, NULL, "every agent plays for itself", 0, 0},
    [SKILL] = {"--skill", WT_OPTION_WHOLE, "N",
               "gives everyone the same reactions and aim, from 1 to 7, so that only brains differ",
               1, WITS_BEST_SKILL},
    [TROOPS] = {"--troops", WT_OPTION_TEXT, "MIX",
                "in ctf, each team's classes, such as soldier:3,medic:2,fieldops:2", 0, 0},
    [JGOMAS] = {"--jgomas", WT_OPTION_TEXT, "FILE",
                "in ctf, the jgomas.asl for both teams, whatever lies beside them; or 'builtin'", 0,
                0},
    [LAUNCHER] = {"--launcher", WT_OPTION_LIST, "FILE",
                  "in ctf, read the troops from a JGOMAS .sh or .bat, which is never run", 0, 0},
    [STATISTICS] = {"--statistics", WT_OPTION_TEXT, "FILE",
                    "in ctf, write the result as JGOMAS_Statistics.txt lays it out", 0, 0},
    [VIEWER_PORT] = {"--viewer-port", WT_OPTION_WHOLE, "N",
                     "in ctf, play in real time for JGOMAS viewers on 127.0.0.1; theirs is 8001", 0,
                     65535},
    [INPUT] = {"--input", WT_OPTION_LIST, "TEXT",
               "something done from outside, such as 'at 5 close shop'; it may be repeated", 0, 0},
    [INPUTS] = {"--inputs", WT_OPTION_TEXT, "FILE", "a file with such an input on each line", 0, 0},
    [DIALECT] = {"--dialect", WT_OPTION_TEXT, "D",
                 "classic, yaposh or pogamut, for your brains; by default it goes by the text", 0,
                 0},
    [THREADS] = {"--threads", WT_OPTION_WHOLE, "N", "threads for the brains; no result changes", 1,
                 256},
    [WATCH] = {"--watch", WT_OPTION_FLAG, NULL,
               "draw the match in the terminal, and reload brains when they are saved", 0, 0},
    [SPEED] = {"--speed", WT_OPTION_NUMBER, "X", "watch at X times real time", WT_SLOWEST_SPEED,
               WT_FASTEST_SPEED},
    [PLAY] = {"--play", WT_OPTION_TEXT, "AGENT",
              "in stealth, watch, and steer this agent with the arrow keys", 0, 0},
    [FEED] = {"--feed", WT_OPTION_FLAG, NULL, "write each event to standard error", 0, 0},
    [RECORD] = {"--record", WT_OPTION_TEXT, "FILE", "write a replay, for 'wits view'", 0, 0},
    [NO_THOUGHTS] = {"--no-thoughts", WT_OPTION_FLAG, NULL,
                     "leave the brains' decisions out of the replay", 0, 0},
    [FROM] = {"--from", WT_OPTION_TEXT, "REPLAY",
              "play on from a replay, with any edited FILE or RECORDED=FILE that follows", 0, 0},
    [AT] = {"--at", WT_OPTION_TIME, "TIME", "with --from, the moment in seconds (default 0)", 0,
            1e6},
    [EDITED] = {"--edited", WT_OPTION_FLAG, NULL,
                "with --from, take every brain file from the disk, if it is still there", 0, 0},
    [NO_INPUTS] = {"--no-inputs", WT_OPTION_FLAG, NULL,
                   "with --from, leave out the replay's later inputs", 0, 0},
};

// What never changes the course of a match.
static wits_match_def read_host_def(const wt_cli *cli) {
    const wt_option_value *threads = &cli->options[THREADS];
    wits_match_def def = wits_match_defaults();
    def.threads = threads->given ? (uint32_t)threads->number : def.threads;
    def.log = cli->log;
    return def;
}

static wits_match_def read_def(const wt_cli *cli, wits_team_def *teams, wits_input *inputs) {
    const wt_option_value *given = cli->options;
    wits_match_def def = read_host_def(cli);
    def.game = cli->operands[0];
    def.teams = teams;
    def.team_count = cli->operand_count - 1;
    for (uint32_t i = 0; i < def.team_count; i++) {
        teams[i] = (wits_team_def){cli->operands[i + 1], (uint32_t)given[SKILL].number};
    }
    def.map = given[MAP].text;
    def.seed = given[SEED].given ? given[SEED].seed : def.seed;
    def.minutes = given[MINUTES].number;
    def.score_limit =
        given[FRAGS].given && given[FRAGS].number == 0 ? WITS_NONE : (uint32_t)given[FRAGS].number;
    def.free_for_all = given[FREE_FOR_ALL].given;
    def.troops = given[TROOPS].text;
    def.library = given[JGOMAS].text;
    def.input_file = given[INPUTS].text;
    def.inputs = inputs;
    for (; def.input_count < given[INPUT].count; def.input_count++) {
        inputs[def.input_count] = (wits_input){0, given[INPUT].texts[def.input_count]};
    }
    def.dialect = given[DIALECT].text;
    return def;
}

static wits_status watch(const wt_cli *cli, wt_live_match *live, double speed) {
    if (!wt_system_is_terminal(stdout)) {
        wt_report_file(cli->log, WITS_NOTE, NULL, "no-terminal",
                       "there is no terminal to draw in, so the match is played unseen");
        return WITS_OK;
    }
    return wt_live_match_watch(live, speed, cli->options[PLAY].text);
}

// `from` is NULL unless the match is a fork.
static wits_status print_result(const wt_cli *cli, wt_live_match *live, const wt_fork_def *from) {
    const wits_match_def *setup = wits_match_setup(live->match);
    const wits_scene *scene = wits_match_scene(live->match);
    const wits_match_result *standing = wits_match_standing(live->match);
    wt_fork_report report = {from, from ? wt_fork_difference(live->fork) : NULL, &live->edits.files,
                             setup};
    if (!cli->json) {
        wt_scoreboard_print(setup, scene, standing);
        return from ? wt_fork_report_print(&report) : WITS_OK;
    }
    json_t *json = wt_standing_json(setup, scene, standing);
    bool whole = !from || json_object_set_new(json, "fork", wt_fork_report_json(&report)) == 0;
    wits_status status = wt_json_print(json);
    return whole ? status : WITS_ERROR_MEMORY;
}

static wits_status branch(const wt_cli *cli, wt_live_match *live, uint32_t step) {
    const wt_option_value *given = cli->options;
    wits_status status =
        wt_live_match_branch(live, step, cli->operands, cli->operand_count, given[EDITED].given);
    for (uint32_t i = 0; status == WITS_OK && i < given[INPUT].count; i++) {
        status = wits_match_input(live->match, given[INPUT].texts[i]);
    }
    return status;
}

static wits_status play_out(const wt_cli *cli, wt_live_match *live) {
    const wt_option_value *given = cli->options;
    double speed = given[SPEED].given ? given[SPEED].number : 1;
    bool serves = given[VIEWER_PORT].given;
    wits_status status = WITS_OK;
    if (serves) {
        status = wt_viewers_open(&live->viewers, &cli->runtime->allocator, live->match,
                                 (uint16_t)given[VIEWER_PORT].number, cli->log);
    }
    if (status == WITS_OK && given[FEED].given) {
        status = wt_live_match_narrate(live);
    }
    bool watches = given[WATCH].given || given[PLAY].given || (given[SPEED].given && !serves);
    if (status == WITS_OK && watches) {
        status = watch(cli, live, speed);
    }
    if (status == WITS_OK && serves) {
        status = wt_live_match_pace(live, speed);
    }
    return status == WITS_OK ? wt_live_match_finish(live) : status;
}

static wits_status play_and_report(const wt_cli *cli, wits_match_def def, wt_fork *fork,
                                   const wt_fork_def *from) {
    const wt_option_value *given = cli->options;
    const wits_allocator *allocator = &cli->runtime->allocator;
    const char *statistics = given[STATISTICS].text;
    wits_status status = statistics ? wt_statistics_file_check(statistics, cli->log) : WITS_OK;
    if (status != WITS_OK) {
        return status;
    }
    wt_live_match live;
    status = wt_live_match_open(&live, cli->runtime, def, fork, given[RECORD].text,
                                !given[NO_THOUGHTS].given);
    status = status == WITS_OK && from ? branch(cli, &live, from->step) : status;
    status = status == WITS_OK ? play_out(cli, &live) : status;
    status = status == WITS_OK ? print_result(cli, &live, from) : status;
    if (status == WITS_OK && statistics) {
        status = wt_statistics_file_write(allocator, statistics, live.match, cli->log);
    }
    wt_live_match_close(&live);
    return status;
}

static wt_exit check_options(const wt_cli *cli, const char *game) {
    static const uint32_t only_in_ctf[] = {LAUNCHER, STATISTICS, VIEWER_PORT};
    const wt_option_value *given = cli->options;
    for (uint32_t i = 0; i < WT_COUNT(only_in_ctf); i++) {
        if (given[only_in_ctf[i]].given && strcmp(game, "ctf") != 0) {
            return wt_cli_misuse(cli->command, "%s is only for the game ctf",
                                 options[only_in_ctf[i]].name);
        }
    }
    if (given[NO_THOUGHTS].given && !given[RECORD].given) {
        return wt_cli_misuse(cli->command, "--no-thoughts goes with --record FILE");
    }
    if (given[PLAY].given && !(wt_system_is_terminal(stdin) && wt_system_is_terminal(stdout))) {
        return wt_cli_misuse(cli->command, "--play needs a terminal; without one, use --input");
    }
    return WT_EXIT_OK;
}

static wt_exit check_usage(const wt_cli *cli) {
    static const uint32_t only_in_forks[] = {AT, EDITED, NO_INPUTS};
    for (uint32_t i = 0; i < WT_COUNT(only_in_forks); i++) {
        if (cli->options[only_in_forks[i]].given) {
            return wt_cli_misuse(cli->command, "%s goes with --from REPLAY",
                                 options[only_in_forks[i]].name);
        }
    }
    const wits_game *game = cli->operand_count ? wt_cli_game(cli, cli->operands[0]) : NULL;
    if (cli->operand_count && !game) {
        return WT_EXIT_USAGE;
    }
    if (!game || (cli->operand_count == 1 && !cli->options[LAUNCHER].given)) {
        return wt_cli_misuse(cli->command, "'wits match' needs %s", cli->command->usage);
    }
    return check_options(cli, game->name);
}

static wt_exit check_fork_usage(const wt_cli *cli) {
    static const uint32_t recorded[] = {MAP,    SEED,   MINUTES,  FRAGS,  FREE_FOR_ALL, SKILL,
                                        TROOPS, JGOMAS, LAUNCHER, INPUTS, DIALECT};
    for (uint32_t i = 0; i < WT_COUNT(recorded); i++) {
        if (cli->options[recorded[i]].given) {
            return wt_cli_misuse(cli->command,
                                 "%s does not go with --from, as the replay decides that",
                                 options[recorded[i]].name);
        }
    }
    if (cli->operand_count && wits_game_find(cli->operands[0])) {
        return wt_cli_misuse(
            cli->command,
            "with --from the replay gives the game and the teams; name only edited files");
    }
    return WT_EXIT_OK;
}

static wt_exit play_fork(wt_cli *cli) {
    const wt_option_value *given = cli->options;
    wt_exit misuse = check_fork_usage(cli);
    if (misuse != WT_EXIT_OK) {
        return misuse;
    }
    // What a person did back then has no place in a match that another plays now.
    wt_fork_def from = {.path = given[FROM].text,
                        .step = (uint32_t)(given[AT].number * WITS_ARENA_RATE + 0.5),
                        .drops_inputs = given[NO_INPUTS].given || given[PLAY].given,
                        .log = cli->log};
    wt_fork *fork = NULL;
    wits_status status = wt_replay_open_file(cli->runtime, from.path, cli->log, &from.replay);
    status = status == WITS_OK ? wt_fork_create(cli->runtime, &from, &fork) : status;
    if (status == WITS_OK) {
        misuse = check_options(cli, wt_replay_about(from.replay)->header.setup.game);
    }
    if (status == WITS_OK && misuse == WT_EXIT_OK) {
        status = play_and_report(cli, read_host_def(cli), fork, &from);
    }
    wt_fork_destroy(fork);
    wt_replay_close(from.replay);
    return misuse == WT_EXIT_OK ? wt_cli_exit(cli, status) : misuse;
}

static wt_exit play(wt_cli *cli) {
    if (cli->options[FROM].given) {
        return play_fork(cli);
    }
    wt_exit misuse = check_usage(cli);
    if (misuse != WT_EXIT_OK) {
        return misuse;
    }
    wits_team_def teams[WITS_ARENA_MAX_AGENTS];
    wits_input inputs[WT_MOST_REPEATS];
    wits_match_def def = read_def(cli, teams, inputs);
    if (!cli->options[LAUNCHER].given) {
        return wt_cli_exit(cli, play_and_report(cli, def, NULL, NULL));
    }
    wt_launch launch;
    wits_status status = wt_launch_read(&launch, cli->runtime, cli->options[LAUNCHER].texts, &def);
    status = status == WITS_OK ? play_and_report(cli, def, NULL, NULL) : status;
    wt_launch_free(&launch);
    return wt_cli_exit(cli, status);
}

const wt_command wt_match_command = {
    .name = "match",
    .summary = "play one match",
    .usage = "GAME TEAM...",
    .description = "Plays one match as fast as it can, and prints the scoreboard. A TEAM is a "
                   "built-in name, a folder of brains, or a comma-separated list of FILE[:COUNT]. "
                   "'wits list' shows the games, maps and teams. With --from it goes on from a "
                   "moment of a replay instead, and reports the first decision that differs.",
    .examples = "wits match deathmatch default hard --watch\n"
                "wits match deathmatch mybot/bot.lap:3 default:3 --seed 7 --record game.replay\n"
                "wits match ctf myteam default --troops soldier:3,medic:2,fieldops:2\n"
                "wits match ctf --launcher jgomas_launcher.sh --statistics result.txt\n"
                "wits match workers default:3 --input 'at 5 close shop' --watch\n"
                "wits match --from game.replay --at 92.5 mybot/bot.lap\n"
                "wits match stealth default --play target\n"
                "wits match deathmatch default:8 --free-for-all --frags 10 --json",
    .options = options,
    .option_count = WT_COUNT(options),
    .least_operands = 0,
    .most_operands = 1 + WITS_ARENA_MAX_AGENTS,
    .run = play,
};
