// wits check: loads and lints brains, or lists a vocabulary.
#include "script/check.h"
#include "cli/commands.h"
#include "cli/games.h"
#include "cli/glossary.h"
#include "cli/output.h"
#include "cli/places.h"
#include "cli/relays.h"
#include "toolkit/json.h"
#include "toolkit/vocabulary_file.h"

enum {
    GAME,
    VOCABULARY,
    DIALECT,
    STRICT,
    LIST,
    INSERT_RELAYS,
    SOURCE_PATH,
    ROOT
};

static const wt_option options[] = {
    [GAME] = WT_GAME_OPTION,
    [VOCABULARY] = WT_VOCABULARY_OPTION,
    [DIALECT] = WT_DIALECT_OPTION,
    [STRICT] = {"--strict", WT_OPTION_FLAG, NULL, "fail on warnings too", 0, 0},
    [LIST] = {"--list", WT_OPTION_FLAG, NULL,
              "describe the senses and actions of the game or vocabulary", 0, 0},
    [INSERT_RELAYS] = {"--insert-relays", WT_OPTION_FLAG, NULL,
                       "first add to a rule network's file the relays that it lacks", 0, 0},
    [SOURCE_PATH] = WT_SOURCE_PATH_OPTION,
    [ROOT] = WT_ROOT_OPTION,
};

// Counts and keeps one file's diagnostics on their way to the log.
typedef struct findings {
    const wt_cli *cli;
    unsigned counts[WITS_ERROR + 1];
    json_t *list;
} findings;

static void note_finding(void *context, const wits_diagnostic *diagnostic) {
    findings *found = context;
    found->counts[diagnostic->severity]++;
    found->cli->log.report(found->cli->log.context, diagnostic);
    found->list = wt_json_append(found->list, wt_json_diagnostic(diagnostic));
}

static void print_verdict(const char *path, const char *language, const char *way,
                          const findings *found, bool passed) {
    wt_cli_print("%s: %s", path, passed ? "ok" : "failed");
    if (language) {
        printf(way ? " (%s, %s)" : " (%s)", language, way);
    }
    for (int severity = WITS_ERROR; severity >= WITS_WARNING; severity--) {
        unsigned count = found->counts[severity];
        if (count) {
            printf(", %u %s%s", count, severity == WITS_ERROR ? "error" : "warning",
                   count == 1 ? "" : "s");
        }
    }
    putchar('\n');
}

// Adds the file's verdict to `files`.
static wits_status check_file(const wt_cli *cli, wt_check_def def, const char *path,
                              json_t **files) {
    findings found = {.cli = cli, .list = json_array()};
    def.log = (wits_log){note_finding, &found};
    wt_checked checked;
    wits_status status = wt_check_file(cli->runtime, &def, path, &checked);
    const char *engine = checked.engine;
    const char *dialect = checked.dialect;
    if (status == WITS_OK && cli->options[STRICT].given && found.counts[WITS_WARNING]) {
        status = WITS_ERROR_INPUT;
    }
    if (!cli->json) {
        print_verdict(path, dialect ? dialect : engine, checked.runs_on, &found, status == WITS_OK);
    }
    *files = wt_json_append(
        *files, json_pack("{so sb ss? ss? ss* si si so}", "path", wt_json_text(path), "ok",
                          status == WITS_OK, "engine", engine, "dialect", dialect, "runs_on",
                          checked.runs_on, "errors", (int)found.counts[WITS_ERROR], "warnings",
                          (int)found.counts[WITS_WARNING], "diagnostics", found.list));
    return status;
}

static wits_status check_files(const wt_cli *cli, wits_vocabulary *vocabulary,
                               const wt_places *places) {
    wits_status status = WITS_OK;
    json_t *files = json_array();
    wits_domain *domain = NULL;
    wt_check_def def = {.vocabulary = vocabulary,
                        .game = wits_game_find(cli->options[GAME].text),
                        .dialect = cli->options[DIALECT].text,
                        .places = *places,
                        .domain = &domain};
    for (uint32_t i = 0; i < cli->operand_count; i++) {
        if (cli->options[INSERT_RELAYS].given) {
            wits_status mended = wt_cli_insert_relays(cli, cli->operands[i]);
            status = status == WITS_OK ? mended : status;
        }
        wits_status checked = check_file(cli, def, cli->operands[i], &files);
        status = status == WITS_OK ? checked : status;
    }
    wits_domain_destroy(domain);
    if (!cli->json) {
        json_decref(files);
        return status;
    }
    wits_status printed =
        wt_json_print(json_pack("{sb so}", "ok", status == WITS_OK, "files", files));
    return printed == WITS_OK ? status : printed;
}

static wt_exit check(wt_cli *cli) {
    const char *game_name = cli->options[GAME].text;
    const char *file = cli->options[VOCABULARY].text;
    bool list = cli->options[LIST].given;
    if (game_name && file) {
        return wt_cli_misuse(cli->command, "give --game or --vocabulary, not both");
    }
    if (list && (cli->operand_count || !(game_name || file))) {
        return wt_cli_misuse(cli->command, "--list takes --game or --vocabulary, and no files");
    }
    if (!list && !cli->operand_count) {
        return wt_cli_misuse(cli->command, "'wits check' needs a FILE, or --list");
    }
    wt_places places;
    wt_exit result = wt_cli_read_places(cli, SOURCE_PATH, ROOT, &places);
    if (result != WT_EXIT_OK) {
        return result;
    }
    const wits_game *game = game_name ? wt_cli_game(cli, game_name) : NULL;
    if (game_name && !game) {
        return WT_EXIT_USAGE;
    }
    wits_vocabulary *vocabulary = NULL;
    wits_status status = game   ? wits_game_vocabulary(cli->runtime, game, &vocabulary)
                         : file ? wt_vocabulary_file_load(cli->runtime, file, cli->log, &vocabulary)
                                : WITS_OK;
    if (status == WITS_OK && !list) {
        status = check_files(cli, vocabulary, &places);
    } else if (status == WITS_OK && cli->json) {
        wits_vocabulary_export(vocabulary, wt_stream_sink(stdout));
    } else if (status == WITS_OK) {
        wt_glossary_print(vocabulary);
        if (game) {
            wt_glossary_print_percepts(game->percepts, game->percept_count);
        }
    }
    wits_vocabulary_release(vocabulary);
    return wt_cli_exit(cli, status);
}

const wt_command wt_check_command = {
    .name = "check",
    .summary = "find the mistakes in brains",
    .usage = "FILE...",
    .description = "Loads each brain, or each agent of a .mas2j project, and reports its errors "
                   "and what is legal but probably "
                   "unwise. The names of senses and actions are checked only against a given game "
                   "or vocabulary. Warnings leave the exit status 0, unless --strict. A PDDL "
                   "problem is checked against the domain before it. It also reads maps, "
                   "scripts and files of Lisp functions.",
    .examples = "wits check mybot/bot.lap --game deathmatch\n"
                "wits check guard.lap --vocabulary mygame.json --strict\n"
                "wits check auction.mas2j\n"
                "wits check domain.pddl tower.pddl\n"
                "wits check --game deathmatch --list",
    .options = options,
    .option_count = WT_COUNT(options),
    .most_operands = WITS_NONE,
    .run = check,
};
