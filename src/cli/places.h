// The options that say where AgentSpeak sources lie, which `run` and `check` share.
#ifndef WT_PLACES_H
#define WT_PLACES_H

#include "cli/command.h"
#include "script/shelf.h"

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

// Takes the indexes of the two options.
wt_exit wt_cli_read_places(const wt_cli *cli, uint32_t source_path, uint32_t root,
                           wt_places *places);

#endif
