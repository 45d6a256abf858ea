// `wits path`: shortest paths on a map, for one query or a scenario file.
#include <stdlib.h>

#include <wits/nav.h>

#include "base/diagnostic.h"
#include "base/number.h"
#include "base/runtime.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "toolkit/json.h"

enum {
    FROM,
    TO,
    SCENARIOS,
    SMOOTH,
    RADIUS,
    DRAW
};

#define DEFAULT_RADIUS 0.25

static const wt_option options[] = {
    [FROM] = {"--from", WT_OPTION_TEXT, "X,Y", "the cell to start in", 0, 0},
    [TO] = {"--to", WT_OPTION_TEXT, "X,Y", "the cell to reach", 0, 0},
    [SCENARIOS] = {"--scenarios", WT_OPTION_TEXT, "FILE",
                   "answer each line of a Moving AI .scen file with a length, or 'none'", 0, 0},
    [SMOOTH] = {"--smooth", WT_OPTION_FLAG, NULL, "take short cuts at any angle", 0, 0},
    [RADIUS] = {"--radius", WT_OPTION_NUMBER, "CELLS",
                "how far a smoothed path stays from walls (default 0.25)", 0, 0.5},
    [DRAW] = {"--draw", WT_OPTION_FLAG, NULL, "draw the map with the path on it", 0, 0},
};

typedef struct path_job {
    const wt_cli *cli;
    const wits_grid *grid;
    wits_pathfinder *pathfinder;
    wits_cell from;
    wits_cell to;
} path_job;

static bool parse_coordinate(const char *text, size_t length, int32_t *coordinate) {
    for (; length > 0 && *text == ' '; length--) {
        text++;
    }
    int64_t value = 0;
    bool valid = wt_parse_integer(text, length, &value) && value >= INT32_MIN && value <= INT32_MAX;
    *coordinate = valid ? (int32_t)value : 0;
    return valid;
}

static wt_exit read_cell(const wt_cli *cli, int option, wits_cell *cell) {
    const char *text = cli->options[option].text;
    const char *comma = strchr(text, ',');
    if (comma && parse_coordinate(text, (size_t)(comma - text), &cell->x) &&
        parse_coordinate(comma + 1, strlen(comma + 1), &cell->y)) {
        return WT_EXIT_OK;
    }
    return wt_cli_misuse(cli->command, "%s needs a column and a row such as 3,12, not '%s'",
                         options[option].name, text);
}

static wt_exit read_options(path_job *job) {
    const wt_cli *cli = job->cli;
    const wt_option_value *value = cli->options;
    if (value[RADIUS].given && !value[SMOOTH].given) {
        return wt_cli_misuse(cli->command, "--radius has no effect without --smooth");
    }
    if (value[DRAW].given && cli->json) {
        return wt_cli_misuse(cli->command, "give --draw or --json, not both");
    }
    if (value[SCENARIOS].given) {
        return value[FROM].given || value[TO].given || value[DRAW].given
                   ? wt_cli_misuse(cli->command,
                                   "--scenarios cannot go with --from, --to or --draw")
                   : WT_EXIT_OK;
    }
    if (!value[FROM].given || !value[TO].given) {
        return wt_cli_misuse(cli->command,
                             "give both --from X,Y and --to X,Y, or --scenarios FILE");
    }
    wt_exit result = read_cell(cli, FROM, &job->from);
    return result == WT_EXIT_OK ? read_cell(cli, TO, &job->to) : result;
}

// Having no path is an answer: it leaves `path` without waypoints.
static wits_status find(const path_job *job, wits_cell from, wits_cell to, wits_path *path) {
    const wt_option_value *value = job->cli->options;
    wits_status status = wits_path_find(job->pathfinder, job->grid, from, to, path);
    if (status == WITS_OK && value[SMOOTH].given) {
        wits_path_smooth(path, job->grid,
                         value[RADIUS].given ? value[RADIUS].number : DEFAULT_RADIUS);
    }
    return status == WITS_ERROR_NOT_FOUND ? WITS_OK : status;
}

static json_t *cell_json(wits_cell cell) {
    return json_pack("[ii]", (int)cell.x, (int)cell.y);
}

static wits_status print_length_or_json(const wt_cli *cli, wits_cell from, wits_cell to,
                                        const wits_path *path) {
    if (!cli->json) {
        if (path->count) {
            printf("%.6f\n", path->length);
        } else {
            puts("none");
        }
        return WITS_OK;
    }
    json_t *waypoints = json_array();
    for (uint32_t at = 0; at < path->count; at++) {
        waypoints = wt_json_append(waypoints, cell_json(path->cells[at]));
    }
    return wt_json_print(json_pack(
        "{so so so so}", "from", cell_json(from), "to", cell_json(to), "length",
        path->count ? wt_json_number(path->length) : json_null(), "waypoints", waypoints));
}

static wits_status answer_scenarios(const path_job *job, const wits_map *map) {
    wits_scenarios *scenarios = NULL;
    wits_status status = wits_scenarios_load(map, job->cli->options[SCENARIOS].text, &scenarios);
    uint32_t count = 0;
    const wits_scenario *list = scenarios ? wits_scenarios_list(scenarios, &count) : NULL;
    for (uint32_t at = 0; status == WITS_OK && at < count; at++) {
        wits_path path;
        status = find(job, list[at].from, list[at].to, &path);
        if (status == WITS_OK) {
            status = print_length_or_json(job->cli, list[at].from, list[at].to, &path);
        }
    }
    wits_scenarios_destroy(scenarios);
    return status;
}

// Marks the cells under a leg, all but its last. `stride` is the length of the picture's lines.
static void draw_leg(char *picture, int32_t stride, wits_cell from, wits_cell to) {
    int32_t steps = WT_MAX(abs(to.x - from.x), abs(to.y - from.y));
    wits_point start = wits_cell_centre(from);
    for (int32_t step = 0; step < steps; step++) {
        int32_t x = (int32_t)(start.x + (double)(to.x - from.x) * step / steps);
        int32_t y = (int32_t)(start.y + (double)(to.y - from.y) * step / steps);
        picture[y * stride + x] = step ? '*' : 'o';
    }
}

static wits_status draw(const path_job *job, const wits_path *path) {
    int32_t stride = wits_grid_width(job->grid) + 1;
    int32_t size = stride * wits_grid_height(job->grid);
    const wits_allocator *allocator = &job->cli->runtime->allocator;
    char *picture = wt_alloc(allocator, (size_t)size);
    if (!picture) {
        return WITS_ERROR_MEMORY;
    }
    for (int32_t at = 0; at < size; at++) {
        wits_cell cell = {at % stride, at / stride};
        picture[at] = (char)(cell.x == stride - 1                 ? '\n'
                             : wits_grid_is_open(job->grid, cell) ? '.'
                                                                  : '#');
    }
    for (uint32_t at = 1; at < path->count; at++) {
        draw_leg(picture, stride, path->cells[at - 1], path->cells[at]);
    }
    picture[job->from.y * stride + job->from.x] = 'S';
    picture[job->to.y * stride + job->to.x] = 'G';
    fwrite(picture, 1, (size_t)size, stdout);
    wt_free(allocator, picture, (size_t)size);
    return WITS_OK;
}

static bool check_on_map(const path_job *job, const char *role, wits_cell cell) {
    int32_t width = wits_grid_width(job->grid);
    int32_t height = wits_grid_height(job->grid);
    if (cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height) {
        return true;
    }
    wt_report_file(job->cli->log, WITS_ERROR, job->cli->operands[0], "off-the-map",
                   "the %s %d,%d is off the map, whose cells run from 0,0 to %d,%d", role,
                   (int)cell.x, (int)cell.y, (int)width - 1, (int)height - 1);
    return false;
}

static void explain_no_path(const path_job *job) {
    bool start_open = wits_grid_is_open(job->grid, job->from);
    wits_cell fault = start_open ? job->to : job->from;
    wits_cell other = start_open ? job->from : job->to;
    wits_cell nearest;
    char hint[64] = "";
    if (wits_grid_nearest_open(job->grid, fault, wits_grid_region(job->grid, other), &nearest)) {
        snprintf(hint, sizeof hint, "; the nearest cell that would do is %d,%d", (int)nearest.x,
                 (int)nearest.y);
    }
    wt_report_file(
        job->cli->log, WITS_NOTE, job->cli->operands[0], "no-path", "the %s %d,%d %s%s",
        start_open ? "goal" : "start", (int)fault.x, (int)fault.y,
        wits_grid_is_open(job->grid, fault) ? "is walled off from the start" : "is a wall", hint);
}

static wt_exit answer_query(const path_job *job) {
    const wt_cli *cli = job->cli;
    if (!check_on_map(job, "start", job->from) || !check_on_map(job, "goal", job->to)) {
        return WT_EXIT_INPUT;
    }
    wits_path path;
    wits_status status = find(job, job->from, job->to, &path);
    if (status == WITS_OK && cli->options[DRAW].given) {
        status = draw(job, &path);
    }
    if (status == WITS_OK) {
        status = print_length_or_json(cli, job->from, job->to, &path);
    }
    if (status != WITS_OK) {
        return wt_cli_exit(cli, status);
    }
    if (path.count == 0) {
        explain_no_path(job);
        return WT_EXIT_NO_PLAN;
    }
    for (uint32_t at = 0; !cli->json && at < path.count; at++) {
        printf("%d,%d%c", (int)path.cells[at].x, (int)path.cells[at].y,
               at + 1 < path.count ? ' ' : '\n');
    }
    return WT_EXIT_OK;
}

static wt_exit run_path(wt_cli *cli) {
    path_job job = {.cli = cli};
    wt_exit result = read_options(&job);
    if (result != WT_EXIT_OK) {
        return result;
    }
    wits_map_def def = wits_map_defaults();
    def.path = cli->operands[0];
    wits_map *map = NULL;
    wits_status status = wits_map_load(cli->runtime, &def, &map);
    if (status == WITS_OK) {
        job.grid = wits_map_grid(map);
        status = wits_pathfinder_create(cli->runtime, &job.pathfinder);
    }
    if (status != WITS_OK) {
        result = wt_cli_exit(cli, status);
    } else if (cli->options[SCENARIOS].given) {
        result = wt_cli_exit(cli, answer_scenarios(&job, map));
    } else {
        result = answer_query(&job);
    }
    wits_pathfinder_destroy(job.pathfinder);
    wits_map_destroy(map);
    return result;
}

const wt_command wt_path_command = {
    .name = "path",
    .summary = "find shortest paths on a map",
    .usage = "MAP (--from X,Y --to X,Y | --scenarios FILE)",
    .description = "MAP is a Moving AI .map file, or a JGOMAS or pyGOMAS map folder. X is a column "
                   "and Y a row, from 0,0 at the top left. A path steps in eight directions and "
                   "cuts no corner. One query prints the length and then the waypoints, or 'none' "
                   "with status 3.",
    .examples = "wits path maps/map_04 --from 2,29 --to 28,28 --smooth --draw\n"
                "wits path den520d.map --scenarios den520d.map.scen",
    .options = options,
    .option_count = WT_COUNT(options),
    .least_operands = 1,
    .most_operands = 1,
    .run = run_path,
};
