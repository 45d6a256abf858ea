// The readers of maps and scenario files.
#include "base/compiler.h"
#include "nav/model.h"

#define HEADER "type octile\nheight 2\nwidth 4\nmap\n"
#define ROWS ".GS@\nTW.O\n"
#define PLACES "[JADE]\nJADE_OBJECTIVE: 2 1\nJADE_SPAWN_ALLIED: 1 1 2 2\nJADE_SPAWN_AXIS: 2 0 4 3\n"
#define YARD PLACES "JADE_COST_MAP: 4 3 grid.txt\n[JADE]\n"
#define YARD_GRID "****\n*  *\n** *"

typedef struct bad_file {
    const char *text;
    const char *codes;
} bad_file;

static wits_status load(test_host *host, const char *path, wits_map **map) {
    wits_map_def def = wits_map_defaults();
    def.path = path;
    test_host_clear_log(host);
    return wits_map_load(host->runtime, &def, map);
}

static wits_map *load_text(test_host *host, const char *text) {
    wits_map_def def = wits_map_defaults();
    def.path = "in memory.map";
    def.text = text;
    def.text_size = strlen(text);
    wits_map *map = NULL;
    assert_ok(wits_map_load(host->runtime, &def, &map));
    return map;
}

static void check_cells(const wits_map *map, const char *expected) {
    const wits_grid *grid = wits_map_grid(map);
    char picture[64] = "";
    size_t at = 0;
    for (wits_cell cell = {0, 0}; cell.y < wits_grid_height(grid); cell.y++) {
        for (cell.x = 0; cell.x < wits_grid_width(grid); cell.x++) {
            picture[at++] = wits_grid_is_open(grid, cell) ? '.' : '#';
        }
        picture[at++] = '/';
    }
    assert_string_equal(picture, expected);
}

static void check_refusals(test_host *host, const char *path, const char *bad_path,
                           const bad_file *files, size_t count) {
    for (size_t at = 0; at < count; at++) {
        test_host_file(host, bad_path, files[at].text);
        wits_map *map = NULL;
        assert_int_equal(load(host, path, &map), WITS_ERROR_INPUT);
        assert_null(map);
        assert_string_equal(host->codes, files[at].codes);
        assert_contains(host->log, bad_path);
    }
}

static void a_moving_ai_map_loads_as_people_save_it(void **state) {
    const char *texts[] = {
        HEADER ROWS,
        ("type\xC2\xA0octile\nheight 2\xC2\xA0\nwidth 4\nmap\n" ROWS),
        "\xEF\xBB\xBFtype octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nTW.O",
        "# A yard\n\nType\tOctile\nwidth 4 # cells\nheight 2\nmap \n.GS@  \nTW.O\t\n\n\n",
    };
    for (size_t at = 0; at < WT_COUNT(texts); at++) {
        wits_map *map = load_text(*state, texts[at]);
        check_cells(map, "...#/##.#/");
        assert_int_equal(wits_map_format_of(map), WITS_MAP_MOVING_AI);
        wits_map_destroy(map);
    }
}

static void marks_keep_their_words_and_places(void **state) {
    test_host *host = *state;
    wits_map *map = load_text(host, HEADER ROWS "\n# Items\nmark spawn 0 0 # first\n"
                                                "  mark item 2 1  rocket launcher#2  # rare\n");
    uint32_t count = 0;
    const wits_mark *marks = wits_map_marks(map, &count);
    assert_int_equal(count, 2);
    assert_string_equal(marks[0].kind, "spawn");
    assert_string_equal(marks[0].argument, "");
    assert_string_equal(marks[1].argument, "rocket launcher#2");
    assert_cell(marks[1].cell, 2, 1);
    assert_int_equal(marks[1].line, 10);
    wits_map_report(map, WITS_ERROR, marks[1].kind_span, "kind", "100%s wrong");
    wits_map_report(map, WITS_WARNING, marks[1].cell_span, "cell", "odd");
    wits_map_report(map, WITS_NOTE, marks[1].argument_span, "argument", "here");
    assert_string_equal(host->codes, "kind@10:8 cell@10:13 argument@10:18 ");
    assert_contains(host->log, "in memory.map:10:8: error: 100%s wrong");
    wits_map_destroy(map);
}

static void a_broken_moving_ai_map_is_located(void **state) {
    const bad_file files[] = {
        {"", "bad-header@1:1 "},
        {"type hex\n", "bad-header@1:6 "},
        {"type octile\nheigth 2\n", "bad-header@2:1 "},
        {"type octile\nheight 2\nmap\n", "bad-header@3:1 "},
        {"height 2 width 4\n", "bad-header@1:10 "},
        {"height\n", "missing-number@1:7 "},
        {"height 2.5\n", "bad-number@1:8 "},
        {"height 8193\n", "number-out-of-range@1:8 "},
        {"height 8192\nwidth 8192\nmap\n.\n", "too-few-rows@5:1 "},
        {HEADER, "too-few-rows@5:1 "},
        {HEADER "....\n...\n", "row-too-short@6:4 "},
        {HEADER ".....\n.....\n", "row-too-long@5:5 "},
        {HEADER "....\n..\xC3\xA9.\n", "unknown-terrain@6:3 "},
        {HEADER ROWS ROWS, "too-many-rows@7:1 "},
        {HEADER ROWS "spawn 1 1\nmark 1 1\n", "bad-mark@7:1 bad-mark@8:6 "},
        {HEADER ROWS "mark spawn 4 0\nmark spawn 1\n",
         "number-out-of-range@7:12 missing-number@8:13 "},
    };
    check_refusals(*state, "bad.map", "bad.map", files, WT_COUNT(files));
}

static void a_jgomas_map_loads_by_folder_or_file(void **state) {
    test_host *host = *state;
    test_host_file(host, "maps/yard.v2/yard.v2.txt", YARD);
    test_host_file(host, "maps/yard.v2/grid.txt", YARD_GRID);
    const char *paths[] = {"maps/yard.v2", "maps/yard.v2/", "maps/yard.v2/yard.v2.txt"};
    for (size_t at = 0; at < WT_COUNT(paths); at++) {
        wits_map *map = NULL;
        assert_ok(load(host, paths[at], &map));
        assert_string_equal(host->codes, "");
        check_cells(map, "####/#..#/##.#/");
        assert_int_equal(wits_map_format_of(map), WITS_MAP_JGOMAS);
        uint32_t count = 0;
        const wits_mark *marks = wits_map_marks(map, &count);
        assert_int_equal(count, 3);
        assert_string_equal(marks[0].kind, "objective");
        assert_cell(marks[0].cell, 2, 1);
        assert_string_equal(marks[1].argument, "allied");
        assert_string_equal(marks[2].argument, "axis");
        assert_cell(marks[2].cell, 2, 0);
        assert_true(marks[2].width == 2 && marks[2].height == 3);
        wits_map_destroy(map);
    }
}

static void a_pygomas_map_loads_from_memory_with_warnings(void **state) {
    test_host *host = *state;
    wits_map_def def = wits_map_defaults();
    def.text = "[pGomas]\npGomas_OBJECTIVE: 1 0\npGomas_SPAWN_ALLIED: 0 0 1 1 0\n"
               "pGomas_SPAWN_AXIS: 1 1 1 1 1\npGomas_COST_MAP: 3 2 cost.txt";
    def.text_size = strlen(def.text);
    def.cost_text = " x \r\n   \r\n***\r\n";
    def.cost_text_size = strlen(def.cost_text);
    wits_map *map = NULL;
    assert_ok(wits_map_load(host->runtime, &def, &map));
    check_cells(map, ".#./.../");
    assert_int_equal(wits_map_format_of(map), WITS_MAP_PYGOMAS);
    assert_string_equal(host->codes, "unknown-terrain@1:2 too-many-rows@3:1 ");
    wits_map_destroy(map);
}

static void a_broken_jgomas_map_is_located(void **state) {
    test_host *host = *state;
    const bad_file grids[] = {
        {"****\n*  *\n", "too-few-rows@3:1 "},
        {"****\n* *\n****", "row-too-short@2:4 "},
    };
    test_host_file(host, "yard/yard.txt", YARD);
    check_refusals(host, "yard", "yard/grid.txt", grids, WT_COUNT(grids));
    const bad_file headers[] = {
        {PLACES, "bad-header@5:1 "},
        {YARD_GRID, "bad-header@1:1 "},
        {PLACES "JADE_COST_MAP: 4 3", "bad-header@5:19 "},
        {PLACES "JADE_COST_MAP: 4 x grid.txt", "bad-number@5:18 "},
        {PLACES "JADE_COST_MAP: 3 3 grid.txt", "number-out-of-range@4:22 "},
    };
    check_refusals(host, "yard", "yard/yard.txt", headers, WT_COUNT(headers));
}

static void missing_files_say_what_was_sought(void **state) {
    test_host *host = *state;
    wits_map *map = NULL;
    assert_int_equal(load(host, "absent.map", &map), WITS_ERROR_NOT_FOUND);
    assert_string_equal(host->codes, "file-not-found ");
    assert_int_equal(load(host, WITS_SOURCE_DIR "/tests/nav/", &map), WITS_ERROR_FILE);
    assert_contains(host->log, "holds 'nav.txt'; if the folder was renamed");
    assert_int_equal(load(host, ".", &map), WITS_ERROR_FILE);
    assert_contains(host->log, "a JGOMAS folder by its name");
    test_host_file(host, "yard/yard.txt", YARD);
    assert_int_equal(load(host, "yard", &map), WITS_ERROR_NOT_FOUND);
    assert_string_equal(host->codes, "file-not-found cost-map-missing@5:20 ");
}

static void scenarios_load_with_tabs_or_spaces(void **state) {
    test_host *host = *state;
    wits_map *map = load_text(host, HEADER ROWS);
    test_host_file(host, "a.scen",
                   "version 1.0\n0\tmy maps/a.map\t4\t2\t0\t0\t2\t1\t3\n\n1 a.map 4 2 3 1 1 0 1.5");
    wits_scenarios *scenarios = NULL;
    assert_ok(wits_scenarios_load(map, "a.scen", &scenarios));
    uint32_t count = 0;
    const wits_scenario *list = wits_scenarios_list(scenarios, &count);
    assert_int_equal(count, 2);
    assert_cell(list[0].to, 2, 1);
    assert_cell(list[1].from, 3, 1);
    assert_true(list[1].length == 1.5 && list[1].line == 4);
    wits_scenarios_destroy(scenarios);
    wits_map_destroy(map);
}

static void a_broken_scenario_is_located(void **state) {
    test_host *host = *state;
    wits_map *map = load_text(host, HEADER ROWS);
    const bad_file files[] = {
        {"", "bad-scenario@1:1 "},
        {"version 1\n0 a 4 2 0 0 1 1\n", "bad-scenario@2:1 "},
        {"version 1\n0 a 4 3 0 0 1 1 2\n", "wrong-map@2:5 "},
        {"version 1\n0 a 4 2 0 0 1 2 2\n", "number-out-of-range@2:15 "},
        {"version 1\n0 a 4 2 x 0 1 1 2\n", "bad-number@2:9 "},
        {"version 1\n0 a 4 2 0 0 1 1 2,5\n", "bad-number@2:17 "},
    };
    for (size_t at = 0; at < WT_COUNT(files); at++) {
        test_host_file(host, "a.scen", files[at].text);
        test_host_clear_log(host);
        wits_scenarios *scenarios = NULL;
        assert_int_equal(wits_scenarios_load(map, "a.scen", &scenarios), WITS_ERROR_INPUT);
        assert_string_equal(host->codes, files[at].codes);
    }
    wits_map_destroy(map);
}

static wits_status load_each_kind(void *context) {
    wits_map *yard = NULL;
    wits_map *marked = NULL;
    wits_scenarios *scenarios = NULL;
    wits_status status = load(context, "yard", &yard);
    status = status == WITS_OK ? load(context, "a.map", &marked) : status;
    status = status == WITS_OK ? wits_scenarios_load(marked, "a.scen", &scenarios) : status;
    wits_scenarios_destroy(scenarios);
    wits_map_destroy(marked);
    wits_map_destroy(yard);
    return status;
}

static void each_allocation_may_fail(void **state) {
    test_host_file(*state, "yard/yard.txt", YARD);
    test_host_file(*state, "yard/grid.txt", YARD_GRID);
    test_host_file(*state, "a.map", HEADER ROWS "mark spawn 0 0 red\n");
    test_host_file(*state, "a.scen", "version 1\n0 a 4 2 0 0 1 0 1\n");
    test_each_allocation_failing(*state, load_each_kind, *state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_moving_ai_map_loads_as_people_save_it),
        HOST_TEST(marks_keep_their_words_and_places),
        HOST_TEST(a_broken_moving_ai_map_is_located),
        HOST_TEST(a_jgomas_map_loads_by_folder_or_file),
        HOST_TEST(a_pygomas_map_loads_from_memory_with_warnings),
        HOST_TEST(a_broken_jgomas_map_is_located),
        HOST_TEST(missing_files_say_what_was_sought),
        HOST_TEST(scenarios_load_with_tabs_or_spaces),
        HOST_TEST(a_broken_scenario_is_located),
        HOST_TEST(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
