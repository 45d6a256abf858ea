// wits list: shows what is built in.
#include <wits/arena.h>

#include "arena/assets.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "script/project.h"
#include "toolkit/json.h"

enum {
    SHOW
};

static const wt_option options[] = {
    [SHOW] = {"--show", WT_OPTION_TEXT, "FILE", "print a built-in brain or map", 0, 0},
};

static const char *engine_of(const char *path) {
    return wt_is_project_path(path) ? "bdi" : wits_engine_for_path(path);
}

// Steps to the next built-in brain or project. Start `index` at 0.
static const wits_file *next_example(uint32_t *index) {
    const wits_file *file = NULL;
    while ((file = wits_asset_at((*index)++)) && !engine_of(file->path)) {
    }
    return file;
}

static void print_builtins(const char *heading, const wits_builtin *builtins, uint32_t count) {
    printf("\n  %s\n", heading);
    for (uint32_t i = 0; i < count; i++) {
        printf("    %-11s ", builtins[i].name);
        wt_cli_wrapped(builtins[i].description, 16);
    }
}

static void print_all(void) {
    const wits_game *game = NULL;
    for (uint32_t i = 0; (game = wits_game_at(i)); i++) {
        wt_cli_heading(game->name);
        fputs("  ", stdout);
        wt_cli_wrapped(game->description, 2);
        print_builtins("Maps, for --map (the first is the default)", game->maps, game->map_count);
        print_builtins("Teams", game->teams, game->team_count);
        putchar('\n');
    }
    wt_cli_heading("Examples, to read with 'wits list --show FILE'");
    const wits_file *file = NULL;
    for (uint32_t index = 0; (file = next_example(&index));) {
        printf("  %s\n", file->path);
    }
}

static json_t *builtins_json(const wits_builtin *builtins, uint32_t count) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) {
        list = wt_json_append(list, json_pack("{ss ss ss}", "name", builtins[i].name, "description",
                                              builtins[i].description, "file", builtins[i].asset));
    }
    return list;
}

static json_t *all_json(void) {
    json_t *games = json_array();
    const wits_game *game = NULL;
    for (uint32_t i = 0; (game = wits_game_at(i)); i++) {
        games = wt_json_append(games, json_pack("{ss ss si so so}", "name", game->name,
                                                "description", game->description, "rules_version",
                                                (int)game->rules_version, "maps",
                                                builtins_json(game->maps, game->map_count), "teams",
                                                builtins_json(game->teams, game->team_count)));
    }
    json_t *examples = json_array();
    const wits_file *file = NULL;
    for (uint32_t index = 0; (file = next_example(&index));) {
        examples = wt_json_append(
            examples, json_pack("{ss ss}", "file", file->path, "engine", engine_of(file->path)));
    }
    return json_pack("{so so}", "games", games, "examples", examples);
}

static wt_exit show(const wt_cli *cli, const char *path) {
    // Messages name a built-in file with this prefix, and people paste from them.
    size_t prefix = strlen(WITS_ASSET_PREFIX);
    path += wt_is_asset_path(path) ? prefix : 0;
    const wits_file *file = wits_asset_find(path);
    if (!file) {
        wt_speller speller = wt_speller_make(path, strlen(path));
        for (uint32_t i = 0; (file = wits_asset_at(i)); i++) {
            wt_speller_offer(&speller, file->path);
        }
        return wt_cli_misuse(cli->command, "there is no built-in file '%s'%s", path,
                             wt_speller_hint(&speller));
    }
    if (cli->json) {
        return wt_cli_exit(cli, wt_json_print(json_pack("{ss so}", "file", file->path, "text",
                                                        wt_json_text(file->bytes))));
    }
    fwrite(file->bytes, 1, file->size, stdout);
    return WT_EXIT_OK;
}

static wt_exit list(wt_cli *cli) {
    if (cli->options[SHOW].given) {
        return show(cli, cli->options[SHOW].text);
    }
    if (cli->json) {
        return wt_cli_exit(cli, wt_json_print(all_json()));
    }
    print_all();
    return WT_EXIT_OK;
}

const wt_command wt_list_command = {
    .name = "list",
    .summary = "show the games, maps, teams and examples",
    .usage = "",
    .description = "Shows the games that are built in, each one's maps and teams, and the brains "
                   "that can be read as examples.",
    .examples = "wits list\n"
                "wits list --show deathmatch/teams/hard.lap > mine.lap",
    .options = options,
    .option_count = WT_COUNT(options),
    .run = list,
};
