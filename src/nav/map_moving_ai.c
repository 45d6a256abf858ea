// Moving AI `.map` files, and the marks that Wits allows after their grid.
#include "base/text.h"
#include "nav/map.h"

static const char floors[] = ".GS";
static const char walls[] = "@OTW";

// Takes the line's first word, and returns false for a blank line or a comment.
static bool begin_statement(wt_map_line *line) {
    return wt_map_take_word(line) && line->reporter->source->text[line->word.begin] != '#';
}

static bool end_statement(wt_map_line *line) {
    if (begin_statement(line)) {
        wt_error(line->reporter, line->word, "bad-header",
                 "'%.*s' does not belong here; each part of the header has a line to itself",
                 WT_SPAN_ARGS(line->reporter->source, line->word));
        return false;
    }
    return true;
}

static bool read_setting(wt_map_line *line, wits_cell *size) {
    const wt_source *source = line->reporter->source;
    if (wt_map_word_is(line, "width")) {
        return wt_map_take_number(line, "the width", 1, WITS_GRID_MAX_SIDE, &size->x);
    }
    if (wt_map_word_is(line, "height")) {
        return wt_map_take_number(line, "the height", 1, WITS_GRID_MAX_SIDE, &size->y);
    }
    if (!wt_map_word_is(line, "type")) {
        wt_error(line->reporter, line->word, "bad-header",
                 "'%.*s' does not belong here; a map starts with the lines 'type octile', "
                 "'height N', 'width N' and 'map'",
                 WT_SPAN_ARGS(source, line->word));
        return false;
    }
    wt_map_take_word(line);
    if (!wt_map_word_is(line, "octile")) {
        wt_error(line->reporter, line->word, "bad-header",
                 "the type of a map must be 'octile', not '%.*s'",
                 WT_SPAN_ARGS(source, line->word));
        return false;
    }
    return true;
}

static bool read_header(wt_reporter *reporter, wt_map_picture *picture) {
    for (uint32_t index = 0; index < reporter->source->line_count; index++) {
        wt_map_line line = wt_map_line_at(reporter, index);
        if (!begin_statement(&line)) {
            continue;
        }
        if (!wt_map_word_is(&line, "map")) {
            if (!read_setting(&line, &picture->size) || !end_statement(&line)) {
                return false;
            }
        } else if (picture->size.x && picture->size.y) {
            picture->first_line = index + 1;
            return end_statement(&line);
        } else {
            wt_error(reporter, line.word, "bad-header", "a line '%s N' must come before 'map'",
                     picture->size.y ? "width" : "height");
            return false;
        }
    }
    wt_error(reporter, wt_map_line_at(reporter, reporter->source->line_count).word, "bad-header",
             "the file ends before its grid; a map has the lines 'type octile', 'height N', "
             "'width N' and 'map', and then its rows");
    return false;
}

static const char *copy_word(wits_map *map, wits_span word) {
    return wt_region_text(&map->region, map->source.text + word.begin, word.end - word.begin);
}

static void cut_comment(wt_map_line *line) {
    wt_map_line ahead = *line;
    while (begin_statement(&ahead)) {
    }
    line->rest.end = ahead.word.begin;
}

// Returns false only if memory ran out.
static bool read_mark(wits_map *map, wt_map_line *line, uint32_t index, wits_cell size) {
    wits_mark mark = {.width = 1, .height = 1, .line = index + 1};
    cut_comment(line);
    if (!wt_map_take_word(line) || wt_is_digit(map->source.text[line->word.begin])) {
        wt_error(line->reporter, line->word, "bad-mark",
                 "this mark needs a kind, as in 'mark spawn 3 4'");
        return true;
    }
    mark.kind_span = line->word;
    wt_map_line ahead = *line;
    wt_map_take_word(&ahead);
    if (!wt_map_take_cell(line, "the mark's", size, &mark.cell)) {
        return true;
    }
    mark.cell_span = (wits_span){ahead.word.begin, line->word.end};
    wt_map_take_rest(line);
    mark.argument_span = line->word;
    mark.kind = copy_word(map, mark.kind_span);
    mark.argument = copy_word(map, mark.argument_span);
    return !map->region.failed && WT_PUSH(&map->runtime->allocator, &map->marks, mark);
}

static bool looks_like_row(const wt_map_line *line) {
    const char *text = line->reporter->source->text;
    uint32_t at = line->word.begin;
    while (at < line->word.end && (strchr(floors, text[at]) || strchr(walls, text[at]))) {
        at++;
    }
    return at == line->word.end;
}

static wits_status read_marks(wits_map *map, wt_reporter *reporter, const wt_map_picture *picture) {
    uint32_t first = picture->first_line + (uint32_t)picture->size.y;
    for (uint32_t index = first; index < map->source.line_count; index++) {
        wt_map_line line = wt_map_line_at(reporter, index);
        if (!begin_statement(&line)) {
            continue;
        }
        if (wt_map_word_is(&line, "mark")) {
            if (!read_mark(map, &line, index, picture->size)) {
                return WITS_ERROR_MEMORY;
            }
        } else if (looks_like_row(&line)) {
            wt_error(reporter, line.word, "too-many-rows",
                     "the grid goes on past the map's height of %d", (int)picture->size.y);
            break;
        } else {
            wt_error(reporter, line.word, "bad-mark",
                     "after the grid, a line must be 'mark KIND X Y [ARGUMENT]' or start with '#'");
        }
    }
    return reporter->errors ? WITS_ERROR_INPUT : WITS_OK;
}

wits_status wt_map_read_moving_ai(wits_map *map) {
    wt_reporter reporter = {.log = map->log, .source = &map->source};
    wt_map_picture picture = {.floors = floors, .walls = walls};
    map->format = WITS_MAP_MOVING_AI;
    if (!read_header(&reporter, &picture)) {
        return WITS_ERROR_INPUT;
    }
    wits_status status = wt_map_read_picture(map, &reporter, &picture);
    return status == WITS_OK ? read_marks(map, &reporter, &picture) : status;
}
