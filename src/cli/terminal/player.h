// Plays a match or a replay in the terminal, under the user's keys.
#ifndef WT_PLAYER_H
#define WT_PLAYER_H

#include <wits/arena.h>

#define WT_SLOWEST_SPEED 0.0625
#define WT_FASTEST_SPEED 256

typedef struct wt_footage {
    const wits_match_def *setup;
    const wits_scene *scene;
    uint32_t rate;      // Steps in a second.
    uint32_t last_step; // A live match may end before it.
    bool live;          // It cannot go back.
    // Both last until the next call. Past the end it gives WITS_ERROR_NOT_FOUND, and changes
    // nothing.
    wits_status (*frame_at)(void *context, uint32_t step, const wits_frame **frame,
                            const wits_match_result **standing);
    // NULL unless a person plays. It is offered each key, and says whether it took it.
    bool (*steer)(void *context, int key);
    // Optional. It is called before each picture, and gives lines to show over it, or "".
    const char *(*notice)(void *context);
    void *context;
} wt_footage;

// Standard output must be a terminal.
wits_status wt_player_play(const wits_allocator *allocator, const wt_footage *footage,
                           uint32_t first_step, double speed);

// Prints one moment as ordinary lines.
wits_status wt_player_print(const wits_allocator *allocator, const wt_footage *footage,
                            uint32_t step);

#endif
