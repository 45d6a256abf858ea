// The map editor's methods, and that its palette is what the games read.
#include <sys/stat.h>

#include "desk.h"
#include "server/map_palette.h"

#define ROW "..........\\n"
#define ROOM "type octile\\nheight 5\\nwidth 10\\nmap\\n@.........\\n" ROW ROW ROW ROW

static void each_game_reads_all_of_its_palette(void **state) {
    (void)state;
    for (uint32_t i = 0; wits_game_at(i); i++) {
        char storage[2048];
        wt_buffer marks = wt_buffer_in(storage, sizeof storage);
        int count = 0;
        for (const wt_palette_mark *mark = wt_palette_marks; mark->game; mark++) {
            if (strcmp(mark->game, wits_game_at(i)->name) == 0) {
                wt_buffer_printf(&marks, "mark %s %d %d %s\\n", mark->kind, 1 + count % 8,
                                 count / 8, mark->argument);
                count++;
            }
        }
        json_t *verdict =
            ask("map_check", "{'path': 'a.map', 'text': '" ROOM "%s'}", wt_buffer_text(&marks));
        assert_string_equal(text_at(verdict, "game"), wits_game_at(i)->name);
        assert_string_equal(spelt(at(verdict, "findings")), "[]");
        assert_true(json_is_true(at(verdict, "is_playable")));
        assert_int_equal(json_array_size(at(verdict, "palette")), count);
    }
}

static bool is_in_palette(const wits_game *game, const wits_mark *mark) {
    const wt_palette_mark *each = wt_palette_marks;
    while (each->game &&
           (strcmp(each->game, game->name) != 0 || strcmp(each->kind, mark->kind) != 0 ||
            strcmp(each->argument, mark->argument) != 0)) {
        each++;
    }
    return each->game != NULL;
}

static void the_palette_has_each_mark_of_the_built_in_maps(void **state) {
    (void)state;
    const wits_game *game = NULL;
    for (uint32_t i = 0; (game = wits_game_at(i)); i++) {
        for (uint32_t n = 0; n < game->map_count; n++) {
            wits_map_def def = wits_map_defaults();
            def.path = "copy.map";
            def.text = text_at(
                ask("map_copy", "{'game': '%s', 'name': '%s'}", game->name, game->maps[n].name),
                "text");
            def.text_size = strlen(def.text);
            wits_map *map = NULL;
            assert_int_equal(wits_map_load(studio->runtime, &def, &map), WITS_OK);
            uint32_t count = 0;
            for (const wits_mark *mark = wits_map_marks(map, &count); count--; mark++) {
                assert_true(is_in_palette(game, mark));
            }
            wits_map_destroy(map);
        }
    }
    expect_refusal("unknown-map", "map_copy", "{'game': 'ctf', 'name': 'crypt'}");
}

static void the_game_objects_at_the_mark(void **state) {
    (void)state;
    json_t *verdict =
        ask("map_check", "{'path': 'a.map', 'game': 'stealth', 'text': '" ROOM "mark gun 0 0'}");
    assert_true(json_is_false(at(verdict, "is_playable")));
    assert_string_equal(text_at(verdict, "findings.0.code"), "mark-in-wall");
    assert_int_equal(number_at(verdict, "findings.0.offset"), 98);
    expect_refusal("unknown-game", "map_check", "{'path': 'a.map', 'game': 'chess'}");
}

static void a_jgomas_folder_is_copied_with_its_marks(void **state) {
    (void)state;
    assert_int_equal(mkdir("fort", 0700), 0);
    write_file("fort/fort.txt", "[JADE]\nJADE_OBJECTIVE: 2 1\nJADE_SPAWN_ALLIED: 0 0 1 1\n"
                                "JADE_SPAWN_AXIS: 1 1 2 2\nJADE_COST_MAP: 3 2 fort_cost.txt\n");
    write_file("fort/fort_cost.txt", "  *\n*  \n");
    assert_string_equal(text_at(ask("map_copy", "{'folder': 'fort'}"), "text"),
                        "type octile\nheight 2\nwidth 3\nmap\n..@\n@..\n"
                        "mark objective 2 1\nmark spawn 0 0 allied\nmark spawn 1 1 axis\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(each_game_reads_all_of_its_palette),
        DESK_TEST(the_palette_has_each_mark_of_the_built_in_maps),
        DESK_TEST(the_game_objects_at_the_mark),
        DESK_TEST(a_jgomas_folder_is_copied_with_its_marks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
