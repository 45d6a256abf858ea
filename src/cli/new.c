// wits new: writes a working team, brain, host, sense or action to start from.
#include <wits/arena.h>

#include "base/runtime.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/new_primitive.h"
#include "cli/output.h"
#include "scaffold/starter.h"
#include "toolkit/json.h"

static const wt_option options[] = {
    [WT_NEW_DESCRIPTION] = {"--description", WT_OPTION_TEXT, "TEXT",
                            "what the sense or action is for", 0, 0},
    [WT_NEW_PARAMETER] = {"--parameter", WT_OPTION_LIST, "SPEC",
                          "NAME[:TYPE][=DEFAULT][ DESCRIPTION], where TYPE is as for --type, or "
                          "choices such as WALK|RUN; may be repeated",
                          0, 0},
    [WT_NEW_TYPE] = {"--type", WT_OPTION_TEXT, "TYPE",
                     "of a sense's answer: any, boolean, number, text or entity", 0, 0},
    [WT_NEW_STATE] = {"--state", WT_OPTION_LIST, "NAME:TYPE",
                      "what an action remembers: a bool, int32, int64, float, double or entity, or "
                      "an array such as int32[4]; may be repeated",
                      0, 0},
    [WT_NEW_OUTPUT] = {"--output", WT_OPTION_TEXT, "FILE",
                       "where to write the C, or - to print it (default NAME_sense.c or "
                       "NAME_action.c)",
                       0, 0},
};

// Whether the folder's name, as a TEAM, would be taken for an option, a stock team or a count.
static bool is_ambiguous(const wits_game *game, const char *folder) {
    bool ambiguous = folder[0] == '-' || strchr(folder, ':');
    for (uint32_t i = 0; i < game->team_count; i++) {
        ambiguous = ambiguous || strcmp(game->teams[i].name, folder) == 0;
    }
    return ambiguous;
}

static void add_match_command(wt_buffer *command, const wt_cli *cli, const wits_game *game,
                              const char *folder) {
    bool ambiguous = is_ambiguous(game, folder);
    wt_cli_quote(command, cli->program);
    wt_buffer_printf(command, " match %s %s", game->name,
                     ambiguous && !wt_path_is_absolute(folder) ? "./" : "");
    wt_cli_quote(command, folder);
    wt_buffer_printf(command, "%s %s --watch", ambiguous ? "/" : "", game->teams[0].name);
}

static void add_folder(wt_buffer *command, const char *before, const char *folder) {
    wt_buffer_printf(command, "%s%s", before, folder[0] == '-' ? "./" : "");
    wt_cli_quote(command, folder);
}

static void add_build_command(wt_buffer *command, const wt_cli *cli, const char *folder) {
    wt_buffer checkout = wt_buffer_make(command->allocator);
    add_folder(command, "cd ", folder);
    wt_buffer_add_string(command, " && cmake -B build");
    if (wt_find_checkout(cli->program, &checkout)) {
        add_folder(command, " -DWITS_CHECKOUT=", wt_buffer_text(&checkout));
    }
    wt_buffer_add_string(command, " && cmake --build build && build/game");
    wt_buffer_free(&checkout);
}

// Returns what the command does.
static const char *add_next_command(wt_buffer *command, const wt_cli *cli, const char *kind,
                                    const char *folder) {
    if (wits_game_find(kind)) {
        add_match_command(command, cli, wits_game_find(kind), folder);
        return "watch it play";
    }
    if (strcmp(kind, "host") == 0) {
        add_build_command(command, cli, folder);
        return "build and run it";
    }
    wt_cli_quote(command, cli->program);
    add_folder(command, " test ", folder);
    return "run its tests";
}

static wits_status print_outcome(const wt_cli *cli, const wt_starter *starter, const char *purpose,
                                 const char *next) {
    if (cli->json) {
        json_t *files = json_array();
        for (uint32_t i = 0; i < starter->files.count; i++) {
            files = wt_json_append(files, wt_json_text(starter->files.items[i]));
        }
        return wt_json_print(json_pack("{so so}", "files", files, "next", wt_json_text(next)));
    }
    for (uint32_t i = 0; i < starter->files.count; i++) {
        wt_cli_print("Wrote %s\n", starter->files.items[i]);
    }
    printf("\nNext, %s:\n", purpose);
    wt_cli_print("  %s\n", next);
    return WITS_OK;
}

// The assets of a game's starter or of another. It reports a kind that there is not.
static const char *find_assets(const wt_cli *cli, const char *kind) {
    if (wits_game_find(kind)) {
        return wits_game_find(kind)->starter;
    }
    char storage[256];
    wt_buffer all = wt_buffer_in(storage, sizeof storage);
    wt_speller speller = wt_speller_make(kind, strlen(kind));
    for (uint32_t i = 0; wits_game_at(i); i++) {
        wt_speller_offer(&speller, wits_game_at(i)->name);
        wt_buffer_printf(&all, "%s%s, ", i ? "" : "; it is one of ", wits_game_at(i)->name);
    }
    const wt_starter_kind *known = NULL;
    for (uint32_t i = 0; (known = wt_starter_kind_at(i)); i++) {
        if (strcmp(known->name, kind) == 0) {
            return known->prefix;
        }
        wt_speller_offer(&speller, known->name);
        wt_buffer_printf(&all, "%s, ", known->name);
    }
    wt_speller_offer(&speller, "sense");
    wt_speller_offer(&speller, "action");
    wt_buffer_add_string(&all, "sense or action");
    wt_cli_misuse(cli->command, "there is no game or starter '%s'%s", kind,
                  speller.best ? wt_speller_hint(&speller) : wt_buffer_text(&all));
    return NULL;
}

static wt_exit write_starter(wt_cli *cli, const char *kind, const char *folder) {
    const char *assets = find_assets(cli, kind);
    if (!assets) {
        return WT_EXIT_USAGE;
    }
    for (uint32_t i = 0; i < WT_NEW_OPTION_COUNT; i++) {
        if (cli->options[i].given) {
            return wt_cli_misuse(cli->command, "%s is only for a sense or an action",
                                 options[i].name);
        }
    }
    if (!folder[0]) {
        return wt_cli_misuse(cli->command, "the folder's name is empty");
    }
    wt_starter starter;
    wits_status status = wt_starter_write(&starter, &cli->runtime->allocator, assets, folder,
                                          wt_starter_disk(&cli->log));
    wt_buffer next = wt_buffer_make(&cli->runtime->allocator);
    const char *purpose = add_next_command(&next, cli, kind, folder);
    if (status == WITS_OK) {
        status = next.failed ? WITS_ERROR_MEMORY
                             : print_outcome(cli, &starter, purpose, wt_buffer_text(&next));
    }
    wt_buffer_free(&next);
    wt_starter_free(&starter);
    return wt_cli_exit(cli, status);
}

static wt_exit start(wt_cli *cli) {
    const char *kind = cli->operands[0];
    bool is_action = strcmp(kind, "action") == 0;
    return is_action || strcmp(kind, "sense") == 0
               ? wt_cli_new_primitive(cli, is_action, cli->operands[1])
               : write_starter(cli, kind, cli->operands[1]);
}

const wt_command wt_new_command = {
    .name = "new",
    .summary = "start a bot, a brain or a game of your own",
    .usage = "KIND NAME",
    .description =
        "Writes working, commented files to start from, and says what to do next. It never "
        "replaces a file. KIND is a game, for a bot that plays it; posh, chart, rules, goap or "
        "bdi, for a brain in that language with its tests; or host, for a C project that embeds "
        "Wits. NAME is then the folder to write into. With the KIND sense or action, it writes the "
        "C for a host's new word NAME, which the options describe.",
    .examples = "wits new deathmatch mybot\n"
                "wits new chart guard\n"
                "wits new host mygame\n"
                "wits new sense distance --type number --parameter target:entity\n"
                "wits new action run_to --parameter 'pace:WALK|RUN=RUN' --state steps:int32",
    .options = options,
    .option_count = WT_COUNT(options),
    .least_operands = 2,
    .most_operands = 2,
    .run = start,
};
