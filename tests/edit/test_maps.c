// Edits of Moving AI maps.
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

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(painting_touches_only_the_cells_that_change),
        desk_test(resizing_keeps_the_border),
        desk_test(marks_are_placed_moved_and_removed),
        desk_test(a_blank_map_starts_as_a_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
