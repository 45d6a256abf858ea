#include "arena/marks.h"

#include "arena/words.h"
#include "base/diagnostic.h"
#include "base/text.h"

static void report(const wt_terrain *terrain, wits_severity severity, wits_span span,
                   const char *code, const char *format, ...) WT_PRINTF(5, 6);

static void report(const wt_terrain *terrain, wits_severity severity, wits_span span,
                   const char *code, const char *format, ...) {
    char message[WT_LONGEST_MESSAGE];
    va_list args;
    va_start(args, format);
    wt_format_message(message, format, args);
    va_end(args);
    wits_map_report(terrain->map, severity, span, code, message);
}

bool wt_mark_is_reachable(const wt_terrain *terrain, const wits_mark *mark,
                          const wits_cell *first) {
    if (!wits_grid_is_open(terrain->grid, mark->cell)) {
        report(terrain, WITS_ERROR, mark->cell_span, "mark-in-wall",
               "this cell is a wall; x and y count from 0 at the top left");
        return false;
    }
    if (first && !wits_grid_connected(terrain->grid, *first, mark->cell)) {
        report(terrain, WITS_ERROR, mark->cell_span, "mark-cut-off",
               "no path joins this cell to the mark at %d %d", first->x, first->y);
        return false;
    }
    return true;
}

static const wits_cell *first_placed(const wt_sites *sites) {
    return sites->placed ? &sites->cells[wt_lowest_bit(sites->placed)] : NULL;
}

static bool is_vacant(const wt_sites *sites, const wt_terrain *terrain, const wits_mark *mark) {
    for (uint64_t left = sites->placed; left;) {
        uint32_t site = wt_pop_bit(&left);
        if (sites->cells[site].x == mark->cell.x && sites->cells[site].y == mark->cell.y) {
            report(terrain, WITS_ERROR, mark->cell_span, "mark-taken",
                   "the %s is in this cell already; choose another", sites->kinds[site]);
            return false;
        }
    }
    return true;
}

static bool read_mark(wt_sites *sites, const wt_terrain *terrain, const wits_mark *mark) {
    size_t length = strlen(mark->kind);
    wt_speller speller = wt_speller_make(mark->kind, length);
    uint32_t taken = 0;
    for (uint32_t site = 0; site < sites->count; site++) {
        wt_speller_offer(&speller, sites->kinds[site]);
        if (!wt_words_alike(mark->kind, length, sites->kinds[site])) {
            continue;
        }
        if (sites->placed & wt_bit(site)) {
            taken++;
        } else if (wt_mark_is_reachable(terrain, mark, first_placed(sites)) &&
                   is_vacant(sites, terrain, mark)) {
            sites->placed |= wt_bit(site);
            sites->cells[site] = mark->cell;
            return true;
        } else {
            return false;
        }
    }
    if (taken) {
        report(terrain, WITS_ERROR, mark->kind_span, "too-many-marks",
               "a map has room for only %u of this kind of mark", taken);
    } else {
        report(terrain, WITS_WARNING, mark->kind_span, "unused-mark",
               "this game ignores this mark%s", wt_speller_hint(&speller));
    }
    return !taken;
}

wits_status wt_sites_read(wt_sites *sites, const wt_terrain *terrain) {
    // A JGOMAS map's marks are its flag and two bases, which are no use here.
    if (wits_map_format_of(terrain->map) != WITS_MAP_MOVING_AI) {
        return WITS_OK;
    }
    uint32_t count = 0;
    const wits_mark *marks = wits_map_marks(terrain->map, &count);
    wits_status status = WITS_OK;
    for (uint32_t i = 0; i < count; i++) {
        status = read_mark(sites, terrain, &marks[i]) ? status : WITS_ERROR_INPUT;
    }
    return status;
}

wits_status wt_sites_complete(wt_sites *sites, const wt_world *world, uint64_t wanted,
                              uint32_t most_cells, wt_district *district) {
    wits_cell cells[WT_SET_SIZE];
    uint32_t given = 0;
    for (uint64_t left = sites->placed; left;) {
        cells[given++] = sites->cells[wt_pop_bit(&left)];
    }
    uint32_t count = given + wt_count_bits(wanted & ~sites->placed);
    wits_status status =
        wt_district_choose(district, &world->terrain, world->region, given ? cells : NULL, count,
                           given ? UINT32_MAX : most_cells, world->runtime->log);
    if (status == WITS_OK) {
        status = wt_district_spread(district, &world->terrain, world->region->allocator, cells,
                                    given, count);
    }
    for (uint64_t left = wanted & ~sites->placed; status == WITS_OK && left;) {
        sites->cells[wt_pop_bit(&left)] = cells[given++];
    }
    sites->placed |= wanted;
    return status;
}
