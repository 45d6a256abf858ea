// The options that say how brains are loaded, which several commands share.
#ifndef WT_PLACES_H
#define WT_PLACES_H

#include "cli/command.h"
#include "script/shelf.h"

#define WT_GAME_OPTION                                                                             \
    { "--game", WT_OPTION_TEXT, "GAME", "check names against this game's", 0, 0 }
#define WT_VOCABULARY_OPTION                                                                       \
    {                                                                                              \
        "--vocabulary", WT_OPTION_TEXT, "FILE",                                                    \
            "check names against those that your own game exported", 0, 0                          \
    }
#define WT_DIALECT_OPTION                                                                          \
    {                                                                                              \
        "--dialect", WT_OPTION_TEXT, "D",                                                          \
            "classic, yaposh or pogamut; jason3 or jason1. By default it goes by the text", 0, 0   \
    }
#define WT_SOURCE_PATH_OPTION                                                                      \
    {                                                                                              \
        "--source-path", WT_OPTION_LIST, "DIR",                                                    \
            "also look here for includes and agents' files; may be repeated", 0, 0                 \
    }
#define WT_ROOT_OPTION                                                                             \
    {                                                                                              \
        "--root", WT_OPTION_LIST, "NAME=DIR",                                                      \
            "where paths that start with $NAME lead, as in jasonJar=DIR; may be repeated", 0, 0    \
    }

// Takes the indexes of the last two.
wt_exit wt_cli_read_places(const wt_cli *cli, uint32_t source_path, uint32_t root,
                           wt_places *places);

#endif
