// Maps, and what is done with them. An input has parts, as parts.h describes:
//
//     the first    a Moving AI map, or a JGOMAS one if its name ends in .txt; others are its grid
//     scenarios    a .scen file
//     edits        one on each line: OPERATION|PART|FIELD|VALUE, where PART is an index
//     game         the name of a game to play on the map
//
// A refusal has a reason. Paths agree with regions and distance fields. An edit can be undone.
#include <math.h>
#include <wits/edit.h>
#include <wits/nav.h>

#include "kept_inputs.h"
#include "playing.h"

enum {
    MOST_PATHS = 4,
    MOST_EDITS = 4,
    // A map that is made larger only takes longer.
    LARGEST_RESIZE = 64,
    STEPS = 8
};

const char fuzz_kept_inputs[] = FUZZ_KEPT_INPUTS("map");

static void check_path(wits_pathfinder *pathfinder, const wits_grid *grid, const float *distances,
                       wits_cell from, wits_cell to) {
    wits_path path;
    bool found = wits_path_find(pathfinder, grid, from, to, &path) == WITS_OK;
    double distance = distances[to.y * wits_grid_width(grid) + to.x];
    fuzz_require(found == wits_grid_connected(grid, from, to));
    fuzz_require(found == (distance < WITS_UNREACHABLE));
    if (found) {
        fuzz_require(fabs(path.length - distance) < 0.01);
        wits_path_smooth(&path, grid, 0.4);
        fuzz_require(path.length < distance + 0.01);
        for (uint32_t i = 1; i < path.count; i++) {
            fuzz_require(wits_grid_sees(grid, wits_cell_centre(path.cells[i - 1]),
                                        wits_cell_centre(path.cells[i])));
        }
    }
}

static void check_way(fuzz_parts *parts, const wits_grid *grid, wits_cell from, wits_cell to) {
    int32_t width = wits_grid_width(grid);
    int32_t height = wits_grid_height(grid);
    fuzz_require(from.x >= 0 && from.y >= 0 && from.x < width && from.y < height);
    fuzz_require(to.x >= 0 && to.y >= 0 && to.x < width && to.y < height);
    wits_pathfinder *pathfinder = NULL;
    float *distances = WT_NEW(&parts->region, float, (size_t)width *(size_t)height);
    fuzz_require(distances && wits_pathfinder_create(parts->runtime, &pathfinder) == WITS_OK);
    fuzz_require(wits_distances_fill(pathfinder, grid, &from, 1, distances) == WITS_OK);
    check_path(pathfinder, grid, distances, from, to);
    wits_pathfinder_destroy(pathfinder);
}

static void check_ways(fuzz_parts *parts, const wits_map *map) {
    const wits_grid *grid = wits_map_grid(map);
    wits_cell from = {0, 0};
    wits_cell to = {wits_grid_width(grid) - 1, wits_grid_height(grid) - 1};
    if (wits_grid_nearest_open(grid, from, 0, &from) && wits_grid_nearest_open(grid, to, 0, &to)) {
        check_way(parts, grid, from, to);
    }
    uint32_t count = 0;
    const wits_mark *marks = wits_map_marks(map, &count);
    if (count > 0) {
        check_way(parts, grid, marks[0].cell, marks[count - 1].cell);
    }
    wits_scenarios *scenarios = NULL;
    if (fuzz_part(parts, "scenarios") &&
        fuzz_accepted(parts, wits_scenarios_load(map, "scenarios", &scenarios))) {
        const wits_scenario *list = wits_scenarios_list(scenarios, &count);
        for (uint32_t i = 0; i < WT_MIN(count, MOST_PATHS); i++) {
            check_way(parts, grid, list[i].from, list[i].to);
        }
    }
    wits_scenarios_destroy(scenarios);
}

static bool splices_give(fuzz_parts *parts, const wits_splice *splices, uint32_t count,
                         wits_file before, wits_file after) {
    wt_buffer made = wt_buffer_make(&parts->allocator);
    bool same =
        wits_splices_apply(splices, count, before.bytes, before.size, wt_buffer_sink(&made)) &&
        made.size == after.size && memcmp(wt_buffer_text(&made), after.bytes, after.size) == 0;
    wt_buffer_free(&made);
    return same;
}

static const char *next_field(fuzz_parts *parts, const char **line) {
    const char *field = fuzz_cut(parts, line, '|');
    return field ? field : "";
}

// In a value, '/' stands for a line end.
static const char *with_lines(fuzz_parts *parts, const char *value) {
    char *text = wt_region_string(&parts->region, value);
    for (char *slash = text; (slash = strchr(slash, '/'));) {
        *slash = '\n';
    }
    return text;
}

static void make_edit(fuzz_parts *parts, wits_file *file, const char *line) {
    wits_brain_def def = wits_brain_defaults();
    def.path = file->path;
    def.text = file->bytes;
    def.text_size = file->size;
    wits_outline *outline = NULL;
    if (wits_outline_create(parts->runtime, &def, &outline) != WITS_OK) {
        return;
    }
    wits_edit edit = wits_edit_defaults();
    edit.operation = next_field(parts, &line);
    unsigned long index = strtoul(next_field(parts, &line), NULL, 10);
    edit.part = edit.anchor = index < outline->part_count ? outline->parts[index].id : "none";
    edit.kind = strcmp(edit.operation, "start") == 0 ? "map" : "mark";
    wits_setting setting = {.field = next_field(parts, &line)};
    edit.text = setting.value = with_lines(parts, line);
    edit.settings = &setting;
    edit.setting_count = setting.field[0] != '\0';
    long side = index == 0 && strlen(line) < 8 ? strtol(setting.value, NULL, 10) : 0;
    wits_change *change = NULL;
    parts->errors = 0;
    if ((side <= LARGEST_RESIZE || side > WITS_GRID_MAX_SIDE) &&
        fuzz_accepted(parts, wits_change_create(parts->runtime, &def, &edit, &change))) {
        wits_file changed = {
            file->path, wt_region_text(&parts->region, change->bytes, change->size), change->size};
        fuzz_require(splices_give(parts, change->patches, change->count, *file, changed));
        fuzz_require(splices_give(parts, change->undo, change->count, changed, *file));
        *file = changed;
    }
    wits_change_destroy(change);
    wits_outline_destroy(outline);
}

static void make_edits(fuzz_parts *parts, const char *lines) {
    wits_file file = {"edited.map", parts->files[0].bytes, parts->files[0].size};
    const char *line = NULL;
    for (int i = 0; i < MOST_EDITS && (line = fuzz_cut(parts, &lines, '\n')); i++) {
        make_edit(parts, &file, line);
    }
}

// The teams are few and stock, as they are not what is tested here.
static void play(fuzz_parts *parts, const char *name) {
    static const struct {
        const char *game;
        wits_team_def teams[2];
        uint32_t team_count;
    } lineups[] = {{"deathmatch\n", {{"hard:1", 0}, {"easy:1", 0}}, 2},
                   {"ctf\n", {{"yaposh:1", 0}, {"yaposh:1", 0}}, 2},
                   {"stealth\n", {{"default:1", 0}}, 1},
                   {"workers\n", {{"default:1", 0}}, 1}};
    for (size_t i = 0; i < WT_COUNT(lineups); i++) {
        if (strcmp(name, lineups[i].game) == 0) {
            wits_match_def def = wits_match_defaults();
            def.game = fuzz_cut(parts, &name, '\n');
            def.map = parts->files[0].path;
            def.teams = lineups[i].teams;
            def.team_count = lineups[i].team_count;
            fuzz_play(parts, &def, STEPS);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_parts parts;
    fuzz_parts_open(&parts, "fuzzed.map", data, size);
    wits_map_def def = wits_map_defaults();
    def.path = parts.files[0].path;
    wits_map *map = NULL;
    if (fuzz_accepted(&parts, wits_map_load(parts.runtime, &def, &map))) {
        check_ways(&parts, map);
    }
    if (map && fuzz_part(&parts, "game")) {
        play(&parts, fuzz_part(&parts, "game")->bytes);
    }
    if (fuzz_part(&parts, "edits")) {
        make_edits(&parts, fuzz_part(&parts, "edits")->bytes);
    }
    wits_map_destroy(map);
    fuzz_parts_close(&parts);
    return 0;
}
