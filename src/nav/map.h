// What a map holds, and what the readers of its formats share.
#ifndef WT_NAV_MAP_H
#define WT_NAV_MAP_H

#include <wits/nav.h>

#include "base/diagnostic.h"

struct wits_map {
    wits_runtime *runtime;
    wits_log log;
    wits_map_format format;
    wt_region region;
    wt_source source; // The file that holds the marks.
    wits_grid *grid;
    WT_ARRAY(wits_mark) marks;
};

// Both fill in the grid and the marks from `map->source`.
wits_status wt_map_read_moving_ai(wits_map *map);
wits_status wt_map_read_jgomas(wits_map *map, const wits_map_def *def);

// The rest of a line that is being read word by word.
typedef struct wt_map_line {
    wt_reporter *reporter;
    wits_span rest;
    wits_span word; // The last one taken.
} wt_map_line;

// Line `index`, from 0. Past the end of the file it is empty.
wt_map_line wt_map_line_at(wt_reporter *reporter, uint32_t index);

// Takes the next word. Returns false if there is none.
bool wt_map_take_word(wt_map_line *line);

// Whether the last word taken is `word`, in any letter case.
bool wt_map_word_is(const wt_map_line *line, const char *word);

// Takes all that is left as one word, without blanks at its ends.
void wt_map_take_rest(wt_map_line *line);

// Takes a whole number within bounds, or reports that `what` is missing or wrong.
bool wt_map_take_number(wt_map_line *line, const char *what, int32_t least, int32_t most,
                        int32_t *number);

// Takes an x and a y on a grid of this size. `owner` is such as "the start's".
bool wt_map_take_cell(wt_map_line *line, const char *owner, wits_cell size, wits_cell *cell);

// A picture of a grid, a character a cell.
typedef struct wt_map_picture {
    uint32_t first_line;
    wits_cell size;
    const char *floors;
    const char *walls;
    bool others_block; // Any other character is a wall with a warning, and not an error.
} wt_map_picture;

// Makes `map->grid`, unless there are errors to report.
wits_status wt_map_read_picture(wits_map *map, wt_reporter *reporter,
                                const wt_map_picture *picture);

#endif
