// Words, numbers and pictures of grids, as every map format writes them.
#include <stdio.h>

#include "base/number.h"
#include "base/text.h"
#include "nav/map.h"

wt_map_line wt_map_line_at(wt_reporter *reporter, uint32_t index) {
    const wt_source *source = reporter->source;
    wits_span rest = index < source->line_count ? wt_source_line(source, index)
                                                : (wits_span){source->length, source->length};
    return (wt_map_line){reporter, rest, {rest.begin, rest.begin}};
}

// The bytes of the blank at `text`, or 0. Lines pasted from a web page hold no-break spaces.
static uint32_t blank_size(const char *text) {
    return text[0] == '\xC2' && text[1] == '\xA0' ? 2 : wt_is_blank(text[0]);
}

bool wt_map_take_word(wt_map_line *line) {
    const char *text = line->reporter->source->text;
    wits_span *rest = &line->rest;
    while (rest->begin < rest->end && blank_size(text + rest->begin)) {
        rest->begin += blank_size(text + rest->begin);
    }
    line->word.begin = rest->begin;
    while (rest->begin < rest->end && !blank_size(text + rest->begin)) {
        rest->begin++;
    }
    line->word.end = rest->begin;
    return line->word.begin < line->word.end;
}

bool wt_map_word_is(const wt_map_line *line, const char *word) {
    return wt_text_is_any_case(line->reporter->source->text + line->word.begin,
                               line->word.end - line->word.begin, word);
}

void wt_map_take_rest(wt_map_line *line) {
    wt_map_take_word(line);
    wits_span all = line->word;
    while (wt_map_take_word(line)) {
        all.end = line->word.end;
    }
    line->word = all;
}

bool wt_map_take_number(wt_map_line *line, const char *what, int32_t least, int32_t most,
                        int32_t *number) {
    const wt_source *source = line->reporter->source;
    if (!wt_map_take_word(line)) {
        wt_error(line->reporter, line->word, "missing-number", "%s is missing here", what);
        return false;
    }
    int64_t value = 0;
    bool whole = wt_parse_integer(source->text + line->word.begin,
                                  line->word.end - line->word.begin, &value);
    if (!whole || value < least || value > most) {
        wt_error(line->reporter, line->word, whole ? "number-out-of-range" : "bad-number",
                 "%s must be a whole number from %d to %d, not '%.*s'", what, (int)least, (int)most,
                 WT_SPAN_ARGS(source, line->word));
        return false;
    }
    *number = (int32_t)value;
    return true;
}

bool wt_map_take_cell(wt_map_line *line, const char *owner, wits_cell size, wits_cell *cell) {
    char what[64];
    snprintf(what, sizeof what, "%s x", owner);
    if (!wt_map_take_number(line, what, 0, size.x - 1, &cell->x)) {
        return false;
    }
    snprintf(what, sizeof what, "%s y", owner);
    return wt_map_take_number(line, what, 0, size.y - 1, &cell->y);
}

static void report_stranger(wt_reporter *reporter, const wt_map_picture *picture, wits_span span) {
    if (picture->others_block) {
        wt_warning(reporter, span, "unknown-terrain",
                   "'%.*s' counts as a wall; write a space for floor or '%s' for a wall",
                   WT_SPAN_ARGS(reporter->source, span), picture->walls);
    } else {
        wt_error(reporter, span, "unknown-terrain",
                 "'%.*s' is no kind of cell; use one of %s for floor or one of %s for a wall",
                 WT_SPAN_ARGS(reporter->source, span), picture->floors, picture->walls);
    }
}

static void read_row(wt_map_line line, const wt_map_picture *picture, uint8_t *walls) {
    const char *text = line.reporter->source->text;
    bool reported = false;
    int32_t x = 0;
    for (; x < picture->size.x && line.rest.begin < line.rest.end; x++) {
        wits_span cell = {line.rest.begin, line.rest.begin + 1};
        while (wt_utf8_continues(text[cell.end])) {
            cell.end++;
        }
        line.rest.begin = cell.end;
        walls[x] = !strchr(picture->floors, text[cell.begin]);
        if (walls[x] && !strchr(picture->walls, text[cell.begin]) && !reported) {
            report_stranger(line.reporter, picture, cell);
            reported = true;
        }
    }
    wt_map_take_rest(&line);
    if (x < picture->size.x) {
        wt_error(line.reporter, line.word, "row-too-short",
                 "this row has %d of the %d cells that the map's width calls for", (int)x,
                 (int)picture->size.x);
    } else if (line.word.begin < line.word.end) {
        wt_error(line.reporter, line.word, "row-too-long",
                 "this row goes on past the map's width of %d", (int)picture->size.x);
    }
}

static uint32_t lines_with_text(const wt_source *source) {
    uint32_t count = source->line_count;
    while (count > 0 && wt_source_line(source, count - 1).end == source->line_starts[count - 1]) {
        count--;
    }
    return count;
}

wits_status wt_map_read_picture(wits_map *map, wt_reporter *reporter,
                                const wt_map_picture *picture) {
    uint32_t end = lines_with_text(reporter->source);
    if (end < picture->first_line + (uint32_t)picture->size.y) {
        wt_error(reporter, wt_map_line_at(reporter, end).word, "too-few-rows",
                 "the grid ends after %u of the %d rows that the map's height calls for",
                 (unsigned)(end - picture->first_line), (int)picture->size.y);
        return WITS_ERROR_INPUT;
    }
    const wits_allocator *allocator = &map->runtime->allocator;
    size_t cells = (size_t)picture->size.x * (size_t)picture->size.y;
    uint8_t *walls = wt_alloc(allocator, cells);
    if (!walls) {
        return WITS_ERROR_MEMORY;
    }
    // One wrong width would fault every row, so the first bad row ends the reading.
    for (int32_t y = 0; y < picture->size.y && !reporter->errors; y++) {
        read_row(wt_map_line_at(reporter, picture->first_line + (uint32_t)y), picture,
                 walls + y * picture->size.x);
    }
    wits_grid_def def = wits_grid_defaults();
    def.width = picture->size.x;
    def.height = picture->size.y;
    def.walls = walls;
    wits_status status =
        reporter->errors ? WITS_ERROR_INPUT : wits_grid_create(map->runtime, &def, &map->grid);
    wt_free(allocator, walls, cells);
    return status;
}
