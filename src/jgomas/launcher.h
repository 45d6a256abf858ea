// Sets up a match of capture the flag from the scripts that would launch it in JGOMAS.
#ifndef WT_JGOMAS_LAUNCHER_H
#define WT_JGOMAS_LAUNCHER_H

#include "arena/games/ctf/state.h"
#include "base/buffer.h"
#include "base/region.h"

// It holds the text that the def points to afterwards.
typedef struct wt_launch {
    wt_region region;
    wt_buffer sides[WT_CTF_SIDE_COUNT]; // Each as NAME=FILE,NAME=FILE.
    wits_team_def teams[WT_CTF_SIDE_COUNT];
    uint32_t troop_count;
} wt_launch;

// Gives `def` the launchers' troops; its own teams play the sides that have none. A manager gives
// the map and the minutes, unless the def has them. `paths` ends in NULL. Free the launch whether
// or not this works.
wits_status wt_launch_read(wt_launch *launch, wits_runtime *runtime, const char *const *paths,
                           wits_match_def *def);
void wt_launch_free(wt_launch *launch);

#endif
