// wits new: writes a working team to start from.
#include "base/runtime.h"
#include "cli/commands.h"
#include "cli/games.h"
#include "cli/output.h"
#include "server/starter.h"
#include "toolkit/json.h"

// Whether the folder's name, as a TEAM, would be taken for an option, a stock team or a count.
static bool is_ambiguous(const wits_game *game, const char *folder) {
    bool ambiguous = folder[0] == '-' || strchr(folder, ':');
    for (uint32_t i = 0; i < game->team_count; i++) {
        ambiguous = ambiguous || strcmp(game->teams[i].name, folder) == 0;
    }
    return ambiguous;
}

static void add_next_command(wt_buffer *command, const wt_cli *cli, const wits_game *game,
                             const char *folder) {
    bool ambiguous = is_ambiguous(game, folder);
    wt_cli_quote(command, cli->program);
    wt_buffer_printf(command, " match %s %s", game->name,
                     ambiguous && folder[0] != '/' ? "./" : "");
    wt_cli_quote(command, folder);
    wt_buffer_printf(command, "%s %s --watch", ambiguous ? "/" : "", game->teams[0].name);
}

static wits_status print_outcome(const wt_cli *cli, const wt_starter *starter, const char *next) {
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
    puts("\nNext, watch it play:");
    wt_cli_print("  %s\n", next);
    return WITS_OK;
}

static wt_exit start_team(wt_cli *cli) {
    const wits_game *game = wt_cli_game(cli, cli->operands[0]);
    const char *folder = cli->operands[1];
    if (!game) {
        return WT_EXIT_USAGE;
    }
    if (!folder[0]) {
        return wt_cli_misuse(cli->command, "the folder's name is empty");
    }
    wt_starter starter;
    wits_status status =
        wt_starter_write(&starter, &cli->runtime->allocator, game->starter, folder, cli->log);
    wt_buffer next = wt_buffer_make(&cli->runtime->allocator);
    add_next_command(&next, cli, game, folder);
    if (status == WITS_OK) {
        status =
            next.failed ? WITS_ERROR_MEMORY : print_outcome(cli, &starter, wt_buffer_text(&next));
    }
    wt_buffer_free(&next);
    wt_starter_free(&starter);
    return wt_cli_exit(cli, status);
}

const wt_command wt_new_command = {
    .name = "new",
    .summary = "start a bot of your own",
    .usage = "GAME DIR",
    .description = "Writes a working, commented bot for GAME into the folder DIR, and prints the "
                   "command that plays it. It never replaces a file.",
    .examples = "wits new deathmatch mybot",
    .least_operands = 2,
    .most_operands = 2,
    .run = start_team,
};
