// Painting a map's cells and changing its size. Cells that stay keep their own letters.
#include <wits/nav.h>

#include "base/number.h"
#include "nav/edit/maps.h"

static uint32_t offset_of(const wt_document *document, uint32_t x, uint32_t y) {
    const wt_map_text *map = document->tree;
    return document->source.line_starts[map->first_row + y] + x;
}

static bool is_wall(const wt_map_text *map, uint32_t x, uint32_t y) {
    return map->walls[(size_t)y * (map->width + 1) + x] == '1';
}

void wt_map_paint(wt_step *step) {
    const wt_map_text *map = step->document->tree;
    const char *wanted = step->value;
    bool fits = strlen(wanted) == strlen(map->walls);
    for (uint32_t at = 0; fits && wanted[at]; at++) {
        uint32_t x = at % (map->width + 1);
        fits = x == map->width ? wanted[at] == '\n' : wanted[at] == '0' || wanted[at] == '1';
        if (fits && wanted[at] != map->walls[at]) {
            uint32_t offset = offset_of(step->document, x, at / (map->width + 1));
            wt_splice(step, (wits_span){offset, offset + 1}, wanted[at] == '1' ? "@" : ".");
        }
    }
    if (!fits) {
        wt_refuse(step, "bad-value", "the walls must be %u lines, each of %u times 0 or 1",
                  (unsigned)map->height, (unsigned)map->width);
    }
}

// A new cell is a wall only between two walls, so a border grows and the inside stays open.
static char cell_between(bool wall_before, bool wall_after) {
    return wall_before && wall_after ? '@' : '.';
}

static void set_width(wt_step *step, uint32_t width) {
    wt_document *document = step->document;
    const wt_map_text *map = document->tree;
    uint32_t last = map->width - 1;
    for (uint32_t y = 0; y < map->height; y++) {
        wt_buffer added = wt_buffer_make(document->region.allocator);
        char cell = cell_between(is_wall(map, last - (last > 0), y), is_wall(map, last, y));
        for (uint32_t x = map->width; x < width; x++) {
            wt_buffer_add(&added, &cell, 1);
        }
        wits_span dropped = {offset_of(document, WT_MIN(width - 1, last), y),
                             offset_of(document, last, y)};
        wt_splice(step, dropped, wt_keep_buffer(document, &added));
    }
}

static void set_height(wt_step *step, uint32_t height) {
    wt_document *document = step->document;
    const wt_map_text *map = document->tree;
    uint32_t last = map->height - 1;
    wt_buffer added = wt_buffer_make(document->region.allocator);
    for (uint32_t y = map->height; y < height; y++) {
        for (uint32_t x = 0; x < map->width; x++) {
            char cell = cell_between(is_wall(map, x, last - (last > 0)), is_wall(map, x, last));
            wt_buffer_add(&added, &cell, 1);
        }
        wt_buffer_add_string(&added, "\n");
    }
    wits_span dropped = {offset_of(document, 0, WT_MIN(height - 1, last)),
                         offset_of(document, 0, last)};
    wt_splice(step, dropped, wt_keep_buffer(document, &added));
}

void wt_map_resize(wt_step *step) {
    int64_t size = 0;
    if (!wt_parse_integer(step->value, strlen(step->value), &size) || size < 1 ||
        size > WITS_GRID_MAX_SIDE) {
        wt_refuse(step, "bad-value", "the %s must be a whole number from 1 to %d",
                  step->field->name, WITS_GRID_MAX_SIDE);
        return;
    }
    wt_splice(step, wt_find_field(step->item, step->field->name)->span, step->value);
    (wt_is_setting(step, "width") ? set_width : set_height)(step, (uint32_t)size);
}
