#include "cli/games.h"

#include "base/buffer.h"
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
