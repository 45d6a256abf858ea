// JGOMAS and pyGOMAS maps: NAME.txt, and the cost grid that it names.
#include "base/buffer.h"
#include "base/text.h"
#include "nav/map.h"

// The games go by position, and ignore the label that starts each line.
enum {
    OBJECTIVE_LINE = 1,
    ALLIED_LINE,
    AXIS_LINE,
    COST_MAP_LINE
};

static const char *const examples[] = {
    [OBJECTIVE_LINE] = "JADE_OBJECTIVE: X Z",
    [ALLIED_LINE] = "JADE_SPAWN_ALLIED: X0 Z0 X1 Z1",
    [AXIS_LINE] = "JADE_SPAWN_AXIS: X0 Z0 X1 Z1",
    [COST_MAP_LINE] = "JADE_COST_MAP: WIDTH DEPTH FILE",
};

static bool has_labelled_lines(wt_reporter *reporter) {
    for (uint32_t index = OBJECTIVE_LINE; index <= COST_MAP_LINE; index++) {
        wt_map_line line = wt_map_line_at(reporter, index);
        wt_map_take_word(&line);
        wits_span label = line.word;
        if (!wt_map_take_word(&line)) {
            wt_error(reporter, label, "bad-header", "line %u of a JGOMAS map must be like '%s'",
                     (unsigned)index + 1, examples[index]);
            return false;
        }
    }
    return true;
}

static wt_map_line line_after_label(wt_reporter *reporter, uint32_t index) {
    wt_map_line line = wt_map_line_at(reporter, index);
    wt_map_take_word(&line);
    return line;
}

static wits_mark read_place(wt_reporter *reporter, uint32_t index, wits_cell size) {
    wt_map_line line = line_after_label(reporter, index);
    wits_mark mark = {
        .kind = index == OBJECTIVE_LINE ? "objective" : "spawn",
        .argument = index == ALLIED_LINE ? "allied"
                    : index == AXIS_LINE ? "axis"
                                         : "",
        .width = 1,
        .height = 1,
        .line = index + 1,
        .kind_span = line.word,
        .argument_span = line.word,
    };
    wt_map_line numbers = line;
    wt_map_take_rest(&numbers);
    mark.cell_span = numbers.word;
    wits_cell end;
    if (wt_map_take_number(&line, "x", 0, size.x - 1, &mark.cell.x) &&
        wt_map_take_number(&line, "z", 0, size.y - 1, &mark.cell.y) && index != OBJECTIVE_LINE &&
        wt_map_take_number(&line, "the far corner's x", mark.cell.x, size.x, &end.x) &&
        wt_map_take_number(&line, "the far corner's z", mark.cell.y, size.y, &end.y)) {
        mark.width = end.x - mark.cell.x;
        mark.height = end.y - mark.cell.y;
    }
    return mark;
}

static wits_status load_cost_source(wits_map *map, const wits_map_def *def, wt_reporter *reporter,
                                    wits_span name, wt_source *source) {
    wt_buffer path = wt_buffer_make(&map->runtime->allocator);
    wt_buffer_add(&path, map->source.path, wt_path_folder_length(map->source.path));
    wt_buffer_add(&path, map->source.text + name.begin, name.end - name.begin);
    const char *text = wt_buffer_text(&path);
    wits_status status = WITS_ERROR_MEMORY;
    if (!path.failed && def->cost_text) {
        status = wt_source_decode(source, &map->region, text, def->cost_text, def->cost_text_size,
                                  map->log);
    } else if (!path.failed) {
        status = wt_source_read_named(source, &map->region, &map->runtime->files, &path, map->log);
    }
    if (status != WITS_OK && status != WITS_ERROR_INPUT && status != WITS_ERROR_MEMORY) {
        status =
            wt_source_read(source, &map->region, &map->runtime->files, text, map->log); // Says why.
    }
    if (status == WITS_ERROR_NOT_FOUND || status == WITS_ERROR_FILE) {
        wt_note(reporter, name, "cost-map-missing",
                "the map names its grid here, and that file must lie beside this one");
    }
    wt_buffer_free(&path);
    return status;
}

static wits_status read_cost_grid(wits_map *map, const wt_source *source, wits_cell size) {
    wt_reporter reporter = {.log = map->log, .source = source};
    wt_map_picture picture = {.size = size, .floors = " ", .walls = "*", .others_block = true};
    wits_status status = wt_map_read_picture(map, &reporter, &picture);
    for (uint32_t index = (uint32_t)size.y; status == WITS_OK && index < source->line_count;
         index++) {
        wt_map_line line = wt_map_line_at(&reporter, index);
        if (wt_map_take_word(&line)) {
            wt_warning(&reporter, line.word, "too-many-rows",
                       "the grid goes on past the map's depth of %d; the rest is ignored",
                       (int)size.y);
            break;
        }
    }
    return status;
}

wits_status wt_map_read_jgomas(wits_map *map, const wits_map_def *def) {
    wt_reporter reporter = {.log = map->log, .source = &map->source};
    if (!has_labelled_lines(&reporter)) {
        return WITS_ERROR_INPUT;
    }
    wt_map_line line = line_after_label(&reporter, COST_MAP_LINE);
    map->format = wt_map_word_is(&line, "pGomas_COST_MAP:") ? WITS_MAP_PYGOMAS : WITS_MAP_JGOMAS;
    wits_cell size;
    if (!wt_map_take_number(&line, "the width", 1, WITS_GRID_MAX_SIDE, &size.x) ||
        !wt_map_take_number(&line, "the depth", 1, WITS_GRID_MAX_SIDE, &size.y)) {
        return WITS_ERROR_INPUT;
    }
    for (uint32_t index = OBJECTIVE_LINE; index < COST_MAP_LINE; index++) {
        wits_mark mark = read_place(&reporter, index, size);
        if (!WT_PUSH(&map->runtime->allocator, &map->marks, mark)) {
            return WITS_ERROR_MEMORY;
        }
    }
    if (!wt_map_take_word(&line)) {
        wt_error(&reporter, line.word, "bad-header", "the name of the grid's file is missing here");
    }
    if (reporter.errors) {
        return WITS_ERROR_INPUT;
    }
    wt_source cost;
    wits_status status = load_cost_source(map, def, &reporter, line.word, &cost);
    return status == WITS_OK ? read_cost_grid(map, &cost, size) : status;
}
