// wits compare: says whether an edit made a brain better.
#include <inttypes.h>

#include "cli/commands.h"
#include "cli/contest.h"
#include "cli/games.h"
#include "cli/output.h"
#include "tournament/comparison.h"
#include "tournament/reports.h"

enum {
    GAME = WT_CONTEST_OPTION_COUNT,
    AGAINST,
    DATABASE
};

enum {
    USUAL_SEEDS = 50,
    MOST_FLIPS_SHOWN = 20
};

static const wt_option options[] = {
    WT_CONTEST_OPTIONS("50"),
    [GAME] = {"--game", WT_OPTION_TEXT, "GAME", "needed only if they could play several", 0, 0},
    [AGAINST] = {"--against", WT_OPTION_LIST, "TEAM",
                 "an opponent (default: default); it may be repeated", 0, 0},
    [DATABASE] = {"--db", WT_OPTION_TEXT, "FILE",
                  "keep the results, so that nothing is played twice", 0, 0},
};

static const char *result_name(double points) {
    return points > 0.5 ? "won" : points < 0.5 ? "lost" : "drew";
}

static json_t *flip_json(const wt_tournament *tournament, const wt_flip *flip) {
    return json_pack(
        "{ss ss so si ss ss ss ss}", "opponent", tournament->competitors.items[flip->opponent].name,
        "map", tournament->maps.items[flip->map].name, "seed", wt_json_seed(flip->seed), "side",
        (int)flip->side, "old", result_name(flip->points[0]), "new", result_name(flip->points[1]),
        "old_match", flip->ids[0].hex, "new_match", flip->ids[1].hex);
}

static wits_status print_json(const wt_standings *standings, const wt_comparison *comparison) {
    const wt_tournament *tournament = standings->tournament;
    json_t *flips = json_array();
    json_t *brains[2];
    for (uint32_t i = 0; i < comparison->flips.count; i++) {
        flips = wt_json_append(flips, flip_json(tournament, &comparison->flips.items[i]));
    }
    for (uint32_t i = 0; i < 2; i++) {
        brains[i] = json_pack("{so ss?}", "share", wt_json_rounded(comparison->shares[i]),
                              "forfeit", wt_placing_of(standings, i)->forfeit);
    }
    return wt_json_print(json_pack(
        "{ss si si so so so ss so}", "game", tournament->rules.game->name, "pairs",
        (int)comparison->pair_count, "distinct_seeds", (int)comparison->distinct_count, "old",
        brains[0], "new", brains[1], "difference", wt_estimate_json(comparison->difference),
        "verdict", wt_comparison_verdict(comparison), "flipped", flips));
}

static void print_flips(const wt_cli *cli, const wt_tournament *tournament,
                        const wt_comparison *comparison) {
    uint32_t count = comparison->flips.count;
    printf("\n%u of %u matches flipped%s\n", count, comparison->pair_count, count ? ":" : ".");
    for (uint32_t i = 0; i < WT_MIN(count, MOST_FLIPS_SHOWN); i++) {
        const wt_flip *flip = &comparison->flips.items[i];
        wt_cli_print("  seed %" PRIu64 " on %s, %s side against %s: old %s, new %s", flip->seed,
                     tournament->maps.items[flip->map].name, flip->side ? "second" : "first",
                     tournament->competitors.items[flip->opponent].name,
                     result_name(flip->points[0]), result_name(flip->points[1]));
        if (cli->options[DATABASE].given) {
            printf(" (%.12s, %.12s)", flip->ids[0].hex, flip->ids[1].hex);
        }
        putchar('\n');
    }
    if (count > MOST_FLIPS_SHOWN) {
        printf("  and %u more, which --json lists\n", count - MOST_FLIPS_SHOWN);
    }
}

static void print_text(const wt_cli *cli, const wt_standings *standings,
                       const wt_comparison *comparison) {
    const wt_estimate *difference = &comparison->difference;
    printf("%s: %u matches each, on %u distinct seeds\n", standings->tournament->rules.game->name,
           comparison->pair_count, comparison->distinct_count);
    for (uint32_t i = 0; i < 2; i++) {
        const wt_placing *placing = wt_placing_of(standings, i);
        wt_cli_print("  %s  %5.1f%% of the points  %s\n", i ? "new" : "old",
                     100 * comparison->shares[i], cli->operands[i]);
        if (placing->forfeit) {
            wt_cli_print("       it forfeited %u: %s\n", placing->forfeit_count, placing->forfeit);
        }
    }
    if (comparison->is_identical) {
        puts("\nNo difference: every match took the very same course for both.");
        return;
    }
    printf(
        "\nThe difference is %+.1f points in a hundred, with a 95%% interval of %+.1f to %+.1f.\n",
        100 * difference->value, 100 * difference->low, 100 * difference->high);
    if (difference->low > 0 || difference->high < 0) {
        printf("The new one is %s.\n", wt_comparison_verdict(comparison));
    } else {
        puts("That is too small to call. Four times the --seeds would halve the interval.");
    }
    print_flips(cli, standings->tournament, comparison);
}

static wits_status play(const wt_cli *cli, wt_contest *contest, const wt_tournament_def *def) {
    wt_standings standings;
    wt_comparison comparison = {0};
    wits_status status = wt_tournament_set_up(contest->tournament, def);
    status = status == WITS_OK
                 ? wt_store_open(contest->store, cli->options[DATABASE].text, true, cli->log)
                 : status;
    status = status == WITS_OK ? wt_store_save(contest->store, contest->tournament) : status;
    status = status == WITS_OK
                 ? wt_crew_open(contest->crew, contest->tournament, wt_contest_read_crew(cli))
                 : status;
    status = status == WITS_OK ? wt_standings_make(&standings, contest) : status;
    status = status == WITS_OK ? wt_compare(&comparison, contest) : status;
    if (status == WITS_OK && cli->json) {
        status = print_json(&standings, &comparison);
    } else if (status == WITS_OK) {
        print_text(cli, &standings, &comparison);
    }
    wt_comparison_free(&comparison, &cli->runtime->allocator);
    if (status == WITS_OK && standings.unfinished_count) {
        fflush(stdout);
        return WT_REFUSE(cli->log, NULL, "unfinished",
                         "%" PRIu64 " matches are void, so the comparison leaves out their pairs",
                         standings.unfinished_count);
    }
    return status;
}

static wt_exit compare(wt_cli *cli) {
    static const char *const stock[] = {"default", NULL};
    const wt_option_value *given = cli->options;
    const wits_game *game = given[GAME].given ? wt_cli_game(cli, given[GAME].text)
                                              : wt_game_for_both(cli->runtime, cli->operands);
    if (!game) {
        return given[GAME].given
                   ? WT_EXIT_USAGE
                   : wt_cli_misuse(cli->command, "these two load in no game, or in several; name "
                                                 "theirs, as in --game deathmatch");
    }
    wt_tournament_def def;
    wt_exit misuse = wt_contest_read_def(cli, game, USUAL_SEEDS, &def);
    if (misuse != WT_EXIT_OK) {
        return misuse;
    }
    def.teams = cli->operands;
    def.team_count = 2;
    def.staff = given[AGAINST].given ? given[AGAINST].texts : stock;
    wt_tournament tournament;
    wt_store store = {0};
    wt_crew crew = {0};
    wt_tournament_open(&tournament, cli->runtime, cli->log);
    wits_status status =
        play(cli, &(wt_contest){&tournament, &store, &crew, wt_contest_show_progress, 0}, &def);
    wt_crew_close(&crew);
    wt_store_close(&store);
    wt_tournament_close(&tournament);
    return wt_cli_exit(cli, status);
}

const wt_command wt_compare_command = {
    .name = "compare",
    .summary = "say whether an edit made a brain better",
    .usage = "OLD NEW",
    .description =
        "Plays both on the same seeds against the same opponents, from both sides. It prints the "
        "difference with its 95% interval, and the matches that flipped. Each is a brain file, a "
        "folder, an archive or a built-in team.",
    .examples = "wits compare old/bot.lap new/bot.lap\n"
                "wits compare v1 v2 --game ctf --against default --against hard --map all",
    .options = options,
    .option_count = WT_COUNT(options),
    .least_operands = 2,
    .most_operands = 2,
    .run = compare,
};
