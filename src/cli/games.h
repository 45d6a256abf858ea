// The arena's games, by the names that users type.
#ifndef WT_CLI_GAMES_H
#define WT_CLI_GAMES_H

#include <wits/arena.h>

#include "cli/command.h"

// Reports an unknown name as a mistake in the command line, and returns NULL.
const wits_game *wt_cli_game(const wt_cli *cli, const char *name);

#endif
