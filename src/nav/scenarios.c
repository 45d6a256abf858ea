// Moving AI `.scen` files: lists of queries on one map.
#include "base/number.h"
#include "nav/map.h"

struct wits_scenarios {
    const wits_allocator *allocator;
    WT_ARRAY(wits_scenario) list;
};

enum {
    // The bucket, the map's name, its width and height, two cells and the length.
    FIELDS = 9,
    FIELDS_BEFORE_WIDTH = 2
};

static uint32_t count_words(wt_map_line line) {
    uint32_t count = 0;
    while (wt_map_take_word(&line)) {
        count++;
    }
    return count;
}

static bool take_map_size(wt_map_line *line, wits_cell size) {
    wits_cell stated;
    if (!wt_map_take_number(line, "the map's width", 1, WITS_GRID_MAX_SIDE, &stated.x)) {
        return false;
    }
    uint32_t begin = line->word.begin;
    if (!wt_map_take_number(line, "the map's height", 1, WITS_GRID_MAX_SIDE, &stated.y)) {
        return false;
    }
    if (stated.x != size.x || stated.y != size.y) {
        wt_error(line->reporter, (wits_span){begin, line->word.end}, "wrong-map",
                 "this scenario is for a map of %d by %d cells, but the map is %d by %d",
                 (int)stated.x, (int)stated.y, (int)size.x, (int)size.y);
        return false;
    }
    return true;
}

static bool take_length(wt_map_line *line, double *length) {
    const wt_source *source = line->reporter->source;
    wt_map_take_word(line);
    size_t size = line->word.end - line->word.begin;
    if (wt_parse_number(source->text + line->word.begin, size, length) != size) {
        wt_error(line->reporter, line->word, "bad-number",
                 "the length must be a number such as 12.5, not '%.*s'",
                 WT_SPAN_ARGS(source, line->word));
        return false;
    }
    return true;
}

static bool read_scenario(wt_map_line line, wits_cell size, wits_scenario *scenario) {
    uint32_t words = count_words(line);
    if (words < FIELDS) {
        wt_error(line.reporter, line.rest, "bad-scenario",
                 "this line has %u of a scenario's %d fields: bucket, map, width, height, "
                 "start x, start y, goal x, goal y and length",
                 (unsigned)words, FIELDS);
        return false;
    }
    // Any extra words are taken to be of the map's name, which may hold spaces.
    for (uint32_t skipped = 0; skipped < FIELDS_BEFORE_WIDTH + words - FIELDS; skipped++) {
        wt_map_take_word(&line);
    }
    return take_map_size(&line, size) &&
           wt_map_take_cell(&line, "the start's", size, &scenario->from) &&
           wt_map_take_cell(&line, "the goal's", size, &scenario->to) &&
           take_length(&line, &scenario->length);
}

static wits_status read_scenarios(wits_scenarios *scenarios, const wits_map *map,
                                  const wt_source *source) {
    wt_reporter reporter = {.log = map->log, .source = source};
    wits_cell size = {wits_grid_width(map->grid), wits_grid_height(map->grid)};
    bool has_version = false;
    // The wrong file would fault every line, so the first bad one ends the reading.
    for (uint32_t index = 0; index < source->line_count && !reporter.errors; index++) {
        wt_map_line line = wt_map_line_at(&reporter, index);
        wt_map_line start = line;
        if (!wt_map_take_word(&start) || source->text[start.word.begin] == '#') {
            continue;
        }
        wits_scenario scenario = {.line = index + 1};
        if (wt_map_word_is(&start, "version")) {
            has_version = true;
        } else if (read_scenario(line, size, &scenario) &&
                   !WT_PUSH(scenarios->allocator, &scenarios->list, scenario)) {
            return WITS_ERROR_MEMORY;
        }
    }
    if (!reporter.errors && !has_version && scenarios->list.count == 0) {
        wt_error(&reporter, (wits_span){0, 0}, "bad-scenario",
                 "this file is empty; it needs the line 'version 1', then a scenario on each line");
    }
    return reporter.errors ? WITS_ERROR_INPUT : WITS_OK;
}

wits_status wits_scenarios_load(const wits_map *map, const char *path, wits_scenarios **scenarios) {
    if (!scenarios) {
        return WITS_ERROR_ARGUMENT;
    }
    *scenarios = NULL;
    if (!map || !path) {
        return WITS_ERROR_ARGUMENT;
    }
    const wits_allocator *allocator = &map->runtime->allocator;
    wt_region region = wt_region_make(allocator);
    wt_source source;
    wits_scenarios *loaded = wt_calloc(allocator, 1, sizeof *loaded);
    wits_status status = WITS_ERROR_MEMORY;
    if (loaded) {
        loaded->allocator = allocator;
        status = wt_source_read(&source, &region, &map->runtime->files, path, map->log);
    }
    if (status == WITS_OK) {
        status = read_scenarios(loaded, map, &source);
    }
    wt_region_free(&region);
    if (status == WITS_OK) {
        *scenarios = loaded;
        return WITS_OK;
    }
    wits_scenarios_destroy(loaded);
    return status;
}

void wits_scenarios_destroy(wits_scenarios *scenarios) {
    if (scenarios) {
        WT_FREE_ARRAY(scenarios->allocator, &scenarios->list);
        wt_free(scenarios->allocator, scenarios, sizeof *scenarios);
    }
}

const wits_scenario *wits_scenarios_list(const wits_scenarios *scenarios, uint32_t *count) {
    *count = scenarios->list.count;
    return scenarios->list.items;
}
