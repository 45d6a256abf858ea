// The squares on which stealth is played: the cells of a district, numbered and linked.
#ifndef WT_STEALTH_BOARD_H
#define WT_STEALTH_BOARD_H

#include "arena/district.h"

// Clockwise.
typedef enum wt_bearing {
    WT_UP,
    WT_RIGHT,
    WT_DOWN,
    WT_LEFT,
    WT_NO_BEARING
} wt_bearing;

// It ends in NULL.
extern const char *const wt_bearing_names[];

static inline wt_bearing wt_bearing_after(wt_bearing bearing, uint32_t quarters) {
    return (wt_bearing)((bearing + quarters) % WT_NO_BEARING);
}

wt_vector wt_bearing_vector(wt_bearing bearing);

typedef struct wt_square {
    wits_cell cell;
    uint32_t next[WT_NO_BEARING]; // WITS_NONE where there is no way on.
    uint32_t moves;               // From the source of the last survey.
} wt_square;

typedef struct wt_board {
    wt_square *squares;
    uint32_t count;
    uint32_t *queue;
} wt_board;

wits_status wt_board_build(wt_board *board, wt_region *region, const wt_district *district);

// The square of a cell, or WITS_NONE. It takes a search.
uint32_t wt_board_find(const wt_board *board, wits_cell cell);

// Sets each square's `moves` to its distance from the nearest source. It is not for callbacks.
void wt_board_survey(wt_board *board, const uint32_t *sources, uint32_t count);

#endif
