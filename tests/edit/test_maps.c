// Edits of Moving AI maps.
#include <time.h>

#include "desk.h"

#define MAP(height, width, rest) "type octile\nheight " #height "\nwidth " #width "\nmap\n" rest

static void painting_touches_only_the_cells_that_change(void **state) {
    desk *self = *state;
    desk_put(self, "a.map", MAP(2, 4, "T..G\nW.@.\n"));
    desk_look(self);
    assert_string_equal(desk_value(self, "(map)", "walls"), "1000\n1010");
    assert_edited(self, SET("(map)", {"walls", "1110\n1000"}), MAP(2, 4, "T@@G\nW...\n"));
    assert_int_equal(self->splice_count, 2);
    assert_refusal(self, SET("(map)", {"walls", "111\n01000"}), "bad-value@5:1 ");
}

static void resizing_keeps_the_border(void **state) {
    desk *self = *state;
    desk_put(self, "a.map", MAP(3, 3, "@@@\n@.@\n@@@"));
    assert_edited(self, SET("(map)", {"width", "5"}, {"height", "4"}),
                  MAP(4, 5, "@@@@@\n@...@\n@...@\n@@@@@"));
    edit_ok(self, ADD_WITH("mark", "into", "(map)", {"x", "3"}, {"y", "1"}));
    assert_edited(self, SET("(map)", {"height", "3"}),
                  MAP(3, 5, "@@@@@\n@...@\n@@@@@\nmark spawn 3 1"));
    assert_refusal(self, SET("(map)", {"width", "3"}), "edit-breaks-file@3:7 ");
    assert_refusal(self, SET("(map)", {"width", "0"}), "bad-value@3:7 ");
    assert_refusal(self, SET("(map)", {"width", "4.5"}), "bad-value@3:7 ");
}

static void marks_are_placed_moved_and_removed(void **state) {
    desk *self = *state;
    desk_put(self, "a.map", MAP(1, 4, "....\nmark spawn 0 0 # West.\n"));
    assert_edited(
        self,
        ADD_WITH("mark", "into", "(map)", {"kind", "item"}, {"x", "2"}, {"argument", "health keg"}),
        MAP(1, 4, "....\nmark spawn 0 0 # West.\nmark item 2 0 health keg\n"));
    assert_edited(self, SET("spawn", {"x", "1"}, {"argument", "axis"}),
                  MAP(1, 4, "....\nmark spawn 1 0 axis # West.\nmark item 2 0 health keg\n"));
    assert_refusal(self, SET("spawn axis", {"x", "4"}), "edit-breaks-file@6:12 ");
    assert_refusal(self, SET("spawn axis", {"argument", "a\nmark spawn 0 0"}), "bad-value@6:16 ");
    assert_edited(self, DELETE("item health keg"),
                  MAP(1, 4, "....\nmark spawn 1 0 axis # West.\n"));
}

static void a_blank_map_starts_as_a_room(void **state) {
    desk *self = *state;
    desk_put(self, "a.map", "");
    edit_ok(self, START("map"));
    assert_true(desk_look(self)->loads);
    assert_string_equal(desk_value(self, "(map)", "width"), "20");
}

// Each of its splices must not cost a walk from the start of the file.
static void painting_a_large_map_all_over_is_quick(void **state) {
    enum {
        SIDE = 256
    };
    static char text[SIDE * (SIDE + 2) + 64];
    static char walls[SIDE * (SIDE + 1) + 1];
    desk *self = *state;
    wt_buffer file = wt_buffer_in(text, sizeof text);
    wt_buffer painted = wt_buffer_in(walls, sizeof walls);
    wt_buffer_printf(&file, "type octile\r\nheight %d\r\nwidth %d\r\nmap\r\n", SIDE, SIDE);
    for (int pair = 1; pair <= SIDE * SIDE / 2; pair++) {
        wt_buffer_add_string(&file, pair % (SIDE / 2) ? ".." : "..\r\n");
        wt_buffer_add_string(&painted, pair % (SIDE / 2) ? "01" : "01\n");
    }
    desk_put(self, "a.map", wt_buffer_text(&file));
    clock_t start = clock();
    edit_ok(self, SET("(map)", {"walls", wt_buffer_text(&painted)}));
    assert_in_range((clock() - start) / CLOCKS_PER_SEC, 0, 4);
    assert_int_equal(self->splice_count, SIDE * SIDE / 2);
    assert_contains(desk_text(self), ".@.@\r\n.@.@");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(painting_touches_only_the_cells_that_change),
        desk_test(resizing_keeps_the_border),
        desk_test(marks_are_placed_moved_and_removed),
        desk_test(a_blank_map_starts_as_a_room),
        desk_test(painting_a_large_map_all_over_is_quick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
