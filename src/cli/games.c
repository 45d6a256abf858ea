#include "cli/games.h"

#include "base/buffer.h"
#include "base/runtime.h"
#include "base/text.h"

const wits_game *wt_cli_game(const wt_cli *cli, const char *name) {
    const wits_game *game = wits_game_find(name);
    if (game) {
        return game;
    }
    char storage[256];
    wt_buffer all = wt_buffer_in(storage, sizeof storage);
    wt_speller speller = wt_speller_make(name, strlen(name));
    for (uint32_t i = 0; (game = wits_game_at(i)); i++) {
        wt_speller_offer(&speller, game->name);
        wt_buffer_printf(&all, "%s%s", i ? ", " : "; the games are: ", game->name);
    }
    wt_cli_misuse(cli->command, "there is no game '%s'%s", name,
                  speller.best ? wt_speller_hint(&speller) : wt_buffer_text(&all));
    return NULL;
}

wits_status wt_team_files_open(wt_team_files *team, const wt_cli *cli, const wits_game *game,
                               const char *path) {
    *team = (wt_team_files){.region = wt_region_make(&cli->runtime->allocator),
                            .archive = {.region = &team->region, .disk = cli->runtime->files}};
    wits_match_def match = wits_match_defaults();
    match.game = game->name;
    wits_runtime_def def = wits_runtime_defaults();
    def.allocator = cli->runtime->allocator;
    def.files = wt_archive_reader(&team->archive);
    def.log = cli->log;
    wits_status status = wt_library_open(&team->library, &team->archive, &match, path);
    return status == WITS_OK ? wits_runtime_create(&def, &team->runtime) : status;
}

void wt_team_files_close(wt_team_files *team) {
    wits_runtime_destroy(team->runtime);
    wt_archive_free(&team->archive);
    wt_region_free(&team->region);
}
