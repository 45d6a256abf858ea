// Where the flag and the two camps lie: as the map marks them, or else far apart.
#include "arena/district.h"
#include "arena/games/ctf/rules.h"
#include "base/text.h"

enum {
    CAMP_CELLS = 2, // Along each side, where a mark gives only a corner.
    FEWEST_CELLS = 16,
    MOST_CELLS = 32 * 32, // Of a map without marks: troops are too slow for more.
    START_DRAWS = 32
};

enum landmark {
    FLAG = WT_CTF_SIDE_COUNT, // The camps come first.
    LANDMARK_COUNT
};

static const wt_physique physique = {
    .radius = 2, .height = 6, .field_of_view = (float)(360 / WT_PI), .sight_range = 50};

static bool is_word(const char *text, const char *word) {
    return wt_text_is_any_case(text, strlen(text), word);
}

static uint32_t landmark_of(const wits_mark *mark) {
    for (uint32_t side = 0; side < WT_CTF_SIDE_COUNT; side++) {
        if (is_word(mark->kind, "spawn") && is_word(mark->argument, wt_ctf_side_names[side])) {
            return side;
        }
    }
    return is_word(mark->kind, "objective") ? FLAG : LANDMARK_COUNT;
}

static wits_status refuse(const wt_ctf *game, wits_span span, const char *code,
                          const char *message) {
    wits_map_report(game->world->terrain.map, WITS_ERROR, span, code, message);
    return WITS_ERROR_INPUT;
}

static wits_point corner_of(wits_cell cell) {
    return (wits_point){(double)cell.x * WT_CTF_CELL, (double)cell.y * WT_CTF_CELL};
}

static bool leads_to_flag(const wt_ctf *game, wits_point place) {
    return wits_grid_connected(game->world->terrain.grid, wt_ctf_cell(place),
                               wt_ctf_cell(game->flag.home));
}

// Returns false if no path joins the camp to the flag.
static bool pitch_camp(wt_ctf *game, wt_camp *camp, wits_cell first, wits_cell size) {
    wits_cell end = {first.x + WT_MAX(size.x, 1), first.y + WT_MAX(size.y, 1)};
    camp->low = corner_of(first);
    camp->high = corner_of(end);
    wits_point middle = {(camp->low.x + camp->high.x) / 2, (camp->low.y + camp->high.y) / 2};
    camp->centre = middle;
    if (leads_to_flag(game, middle)) {
        return true;
    }
    float least = WITS_UNREACHABLE;
    for (wits_cell cell = first; cell.y < end.y; cell.y++) {
        for (cell.x = first.x; cell.x < end.x; cell.x++) {
            wits_point place = wt_ctf_centre(cell);
            float gap = wt_distance(wt_ctf_vector(place), wt_ctf_vector(middle));
            if (gap < least && leads_to_flag(game, place)) {
                least = gap;
                camp->centre = place;
            }
        }
    }
    return least < WITS_UNREACHABLE;
}

static wits_status follow_marks(wt_ctf *game, const wits_mark *const *marks) {
    const wt_terrain *terrain = &game->world->terrain;
    bool from_jgomas = wits_map_format_of(terrain->map) != WITS_MAP_MOVING_AI;
    wits_cell flag = marks[FLAG]->cell;
    if (!wits_grid_is_open(terrain->grid, flag)) {
        return refuse(game, marks[FLAG]->cell_span, "mark-in-wall",
                      "the flag's cell is a wall; cells count from 0 at the top left");
    }
    game->flag.home = from_jgomas ? corner_of(flag) : wt_ctf_centre(flag);
    for (uint32_t side = 0; side < WT_CTF_SIDE_COUNT; side++) {
        const wits_mark *mark = marks[side];
        wits_cell size = from_jgomas ? (wits_cell){mark->width, mark->height}
                                     : (wits_cell){CAMP_CELLS, CAMP_CELLS};
        if (!pitch_camp(game, &game->camps[side], mark->cell, size)) {
            return refuse(game, mark->cell_span, "mark-cut-off",
                          "no path leads from this starting area to the flag");
        }
    }
    return WITS_OK;
}

// The flag and the allies go to two far ends of the floor, and the axis start by the flag.
static wits_status improvise(wt_ctf *game, wt_region *scratch) {
    const wt_terrain *terrain = &game->world->terrain;
    wits_cell places[3];
    wt_district district;
    wits_status status = wt_district_choose(&district, terrain, scratch, NULL, FEWEST_CELLS,
                                            MOST_CELLS, game->world->runtime->log);
    if (status == WITS_OK) {
        status = wt_district_spread(&district, terrain, scratch->allocator, places, 0, 3);
    }
    if (status == WITS_OK) {
        game->flag.home = wt_ctf_centre(places[1]);
        pitch_camp(game, &game->camps[WT_AXIS], places[1], (wits_cell){1, 1});
        pitch_camp(game, &game->camps[WT_ALLIED], places[2], (wits_cell){1, 1});
    }
    return status;
}

wits_status wt_ctf_lay_out(wt_ctf *game) {
    wt_world_scale(game->world, &physique, WT_CTF_CELL);
    const wits_mark *found[LANDMARK_COUNT] = {0};
    const wits_mark *last = NULL;
    uint32_t count = 0;
    const wits_mark *marks = wits_map_marks(game->world->terrain.map, &count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t landmark = landmark_of(&marks[i]);
        if (landmark < LANDMARK_COUNT && found[landmark]) {
            return refuse(game, marks[i].kind_span, "repeated-mark",
                          "a map has one flag, and one starting area for each side");
        }
        if (landmark < LANDMARK_COUNT) {
            last = found[landmark] = &marks[i];
        }
    }
    if (found[WT_ALLIED] && found[WT_AXIS] && found[FLAG]) {
        return follow_marks(game, found);
    }
    if (last) {
        return refuse(game, last->kind_span, "missing-mark",
                      "ctf needs all three of 'mark objective X Y', 'mark spawn X Y allied' and "
                      "'mark spawn X Y axis', or none");
    }
    wt_region scratch = wt_region_make(game->world->region->allocator);
    wits_status status = improvise(game, &scratch);
    wt_region_free(&scratch);
    return status;
}

wits_point wt_ctf_draw_start(wt_ctf *game, wt_ctf_side side) {
    const wt_camp *camp = &game->camps[side];
    for (uint32_t i = 0; i < START_DRAWS; i++) {
        wits_point place = camp->low;
        place.x += wt_random_unit(&game->world->random) * (camp->high.x - camp->low.x);
        place.y += wt_random_unit(&game->world->random) * (camp->high.y - camp->low.y);
        if (leads_to_flag(game, place)) {
            return place;
        }
    }
    return camp->centre;
}
