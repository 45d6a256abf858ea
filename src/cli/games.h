// The arena's games, by the names that users type.
#ifndef WT_CLI_GAMES_H
#define WT_CLI_GAMES_H

#include <wits/arena.h>

#include "arena/library.h"
#include "cli/command.h"

// Reports an unknown name as a mistake in the command line, and returns NULL.
const wits_game *wt_cli_game(const wt_cli *cli, const char *name);

// A runtime that reads what a match would let one brain file read. It must stay where it was
// opened.
typedef struct wt_team_files {
    wt_region region;
    wt_archive archive;
    wt_library library;
    wits_runtime *runtime;
} wt_team_files;

// The game must have a library. Close it whether or not it opens.
wits_status wt_team_files_open(wt_team_files *team, const wt_cli *cli, const wits_game *game,
                               const char *path);
void wt_team_files_close(wt_team_files *team);

#endif
