// The marks that each game reads, as a map editor offers them.
#ifndef WT_MAP_PALETTE_H
#define WT_MAP_PALETTE_H

#include <wits/arena.h>
#include <wits/nav.h>

typedef struct wt_palette_mark {
    const char *game;
    const char *group; // Its heading.
    const char *kind;
    const char *argument;
    const char *title;
    const char *glyph;
    const char *look; // For its colour.
    bool is_single;   // Placing it again moves it.
} wt_palette_mark;

// Ends in one without a game.
extern const wt_palette_mark wt_palette_marks[];

// The game that reads the most of a map's marks, or NULL if none reads any.
const wits_game *wt_guess_game(const wits_map *map);

#endif
