// wits test: holds brains to the expectations of scripts.
#include "cli/commands.h"
#include "cli/games.h"
#include "cli/places.h"
#include "cli/test_report.h"
#include "toolkit/system.h"
#include "toolkit/vocabulary_file.h"

enum {
    GAME,
    VOCABULARY,
    FORMAT,
    ONLY,
    TRACE,
    COVERAGE,
    DIALECT,
    SOURCE_PATH,
    ROOT
};

static const wt_option options[] = {
    [GAME] = WT_GAME_OPTION,
    [VOCABULARY] = WT_VOCABULARY_OPTION,
    [FORMAT] = {"--format", WT_OPTION_TEXT, "F", "text (the default), tap or junit", 0, 0},
    [ONLY] = {"--only", WT_OPTION_TEXT, "TEXT", "run the tests whose titles have this text", 0, 0},
    [TRACE] = {"--trace", WT_OPTION_FLAG, NULL, "show what the brains do, as 'wits run' does", 0,
               0},
    [COVERAGE] = {"--coverage", WT_OPTION_FLAG, NULL,
                  "list every part that was never reached, not only the first ten", 0, 0},
    [DIALECT] = WT_DIALECT_OPTION,
    [SOURCE_PATH] = WT_SOURCE_PATH_OPTION,
    [ROOT] = WT_ROOT_OPTION,
};

static bool is_folder(const char *path) {
    return wt_system_path_kind(path) == WT_PATH_FOLDER;
}

static bool is_brain(const char *path) {
    return !is_folder(path) && (wits_engine_for_path(path) || wt_is_project_path(path));
}

static wits_status run_all(const wt_cli *cli, wt_suite *suite) {
    const char **brains = WT_NEW(&suite->region, const char *, cli->operand_count + 1);
    wt_run_def *run = &suite->def.run;
    for (uint32_t i = 0; brains && i < cli->operand_count; i++) {
        if (is_brain(cli->operands[i])) {
            brains[run->path_count++] = cli->operands[i];
        }
    }
    run->paths = brains;
    wits_status status = !brains                   ? WITS_ERROR_MEMORY
                         : cli->operand_count == 0 ? wt_suite_run(suite, ".", true)
                                                   : WITS_OK;
    for (uint32_t i = 0; status == WITS_OK && i < cli->operand_count; i++) {
        const char *path = cli->operands[i];
        status = is_brain(path) ? WITS_OK : wt_suite_run(suite, path, is_folder(path));
    }
    wt_coverage_sort(&suite->coverage);
    return status;
}

static wt_exit report(const wt_cli *cli, const wt_suite *suite, const char *format) {
    if (suite->results.count == 0) {
        return suite->def.run.path_count == cli->operand_count && cli->operand_count
                   ? wt_cli_misuse(cli->command, "give a test too, or a folder of them")
                   : wt_cli_misuse(cli->command, "no test has '%s' in its title", suite->only);
    }
    wits_status status = WITS_OK;
    if (cli->json) {
        status = wt_test_report_json(suite);
    } else if (strcmp(format, "tap") == 0) {
        wt_test_report_tap(suite);
    } else if (strcmp(format, "junit") == 0) {
        wt_test_report_junit(suite);
    } else {
        wt_test_report_text(suite, cli->options[COVERAGE].given);
    }
    bool passed = suite->counts[WT_VERDICT_PASSED] == suite->results.count;
    return wt_cli_exit(cli, status == WITS_OK && !passed ? WITS_ERROR_INPUT : status);
}

static wt_exit read_options(const wt_cli *cli, const char *format, wt_suite *suite) {
    static const char *const formats[] = {"text", "tap", "junit", NULL};
    const char *game = cli->options[GAME].text;
    if (game && cli->options[VOCABULARY].given) {
        return wt_cli_misuse(cli->command, "give --game or --vocabulary, not both");
    }
    if (cli->json && cli->options[FORMAT].given) {
        return wt_cli_misuse(cli->command, "give --format or --json, not both");
    }
    if (wt_cli_choose(cli, "format", format, formats) < 0) {
        return WT_EXIT_USAGE;
    }
    if (game && !(suite->def.game = wt_cli_game(cli, game))) {
        return WT_EXIT_USAGE;
    }
    suite->only = cli->options[ONLY].text;
    suite->keeps_traces = cli->options[TRACE].given;
    suite->def.run.dialect = cli->options[DIALECT].text;
    return wt_cli_read_places(cli, SOURCE_PATH, ROOT, &suite->def.run.places);
}

static wt_exit test(wt_cli *cli) {
    const char *format = cli->options[FORMAT].given ? cli->options[FORMAT].text : "text";
    const char *file = cli->options[VOCABULARY].text;
    wt_suite suite = wt_suite_make(cli->runtime);
    wits_vocabulary *vocabulary = NULL;
    wt_exit result = read_options(cli, format, &suite);
    if (result == WT_EXIT_OK) {
        wits_status status =
            file ? wt_vocabulary_file_load(cli->runtime, file, cli->log, &vocabulary) : WITS_OK;
        suite.def.run.vocabulary = vocabulary;
        status = status == WITS_OK ? run_all(cli, &suite) : status;
        result = status == WITS_OK ? report(cli, &suite, format) : wt_cli_exit(cli, status);
    }
    wits_vocabulary_release(vocabulary);
    wt_suite_free(&suite);
    return result;
}

const wt_command wt_test_command = {
    .name = "test",
    .summary = "test brains with scripts, without a game",
    .usage = "[TEST|DIR|BRAIN]...",
    .description =
        "Runs scripts in which lines such as 'sense health 20' and 'tick' stand in for the game, "
        "and lines such as 'expect running drink' say what the brain must do. A folder stands for "
        "its .test files, and by default it is the working one. A script names its brain, unless "
        "you give one here. The report ends with the drives, transitions, rules, plans and "
        "operators that no test reached.",
    .examples = "wits test\n"
                "wits test guard.test --vocabulary mygame.json\n"
                "wits test ambush.test guard.puml --trace\n"
                "wits test brains --format junit > results.xml",
    .options = options,
    .option_count = WT_COUNT(options),
    .most_operands = WITS_NONE,
    .run = test,
};
