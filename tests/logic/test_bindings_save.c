// No saved bindings load that could lead outside themselves.
#include "logic/bindings_save.h"
#include "logic/fields.h"
#include "support/support.h"

enum {
    ROOM = 256
};

static wt_cell cells[ROOM];
static wt_bindings bindings;
static wt_bindings_map map;

// Variables 0 and 1, then `[V]` at 2 and a variable at 5, and one entry in the trail.
static wits_status load(uint32_t variable, const char *link, uint32_t from, uint32_t to) {
    static wt_cell room[2][ROOM];
    wt_builder out = wt_builder_in(room[0], ROOM);
    wt_builder scratch = wt_builder_in(room[1], ROOM);
    const wt_cell items[] = {WT_CELL(WT_VARIABLE, 0, 1), WT_CELL(WT_VARIABLE, 1, 1),
                             WT_CELL(WT_CONS, 0, 3),     WT_CELL(WT_VARIABLE, variable, 1),
                             WT_CELL(WT_EMPTY, 0, 1),    WT_CELL(WT_VARIABLE, 5, 1)};
    wt_build_compound(&out, "saved");
    wt_list_field list = wt_build_list_field(&out, "items");
    for (wt_term at = items; at < items + WT_COUNT(items); at = wt_after(at)) {
        wt_build_item(&out);
        wt_build_term(&out, at);
    }
    wt_build_end_list_field(&out, list);
    list = wt_build_list_field(&out, "trail");
    wt_build_item(&out);
    uint32_t entry = wt_build_compound(&out, link);
    wt_build_number(&out, from);
    wt_build_number(&out, to);
    wt_build_end(&out, entry);
    wt_build_end_list_field(&out, list);
    wt_build_end(&out, 0);
    bindings = wt_bindings_in(cells, ROOM);
    return wt_bindings_load(&bindings, out.cells, &scratch, &map);
}

static void a_term_may_hold_only_older_variables(void **state) {
    (void)state;
    assert_ok(load(1, "is", 0, 7));
    assert_true(wt_number_of(cells) == 7);
    for (uint32_t variable = 2; variable < 8; variable++) {
        assert_int_equal(load(variable, "is", 0, 7), WITS_ERROR_INPUT);
    }
}

static void a_link_leads_from_a_variable_to_a_value_or_an_older_variable(void **state) {
    (void)state;
    static const uint32_t refused[][2] = {{0, 0}, {0, 1}, {0, 3}, {0, 6}, {2, 0}, {3, 0}, {6, 0}};
    for (size_t i = 0; i < WT_COUNT(refused); i++) {
        assert_int_equal(load(1, "at", refused[i][0], refused[i][1]), WITS_ERROR_INPUT);
    }
    assert_ok(load(1, "at", 5, 1));
    assert_int_equal(cells[5], WT_CELL(WT_REFERENCE, 1, 1));
}

static void a_mark_may_not_part_a_term_or_a_link(void **state) {
    (void)state;
    assert_ok(load(1, "at", 0, 2));
    assert_true(wt_map_has_mark(&map, (wt_bindings_mark){2, 0}));
    assert_true(wt_map_has_mark(&map, (wt_bindings_mark){5, 1}));
    assert_false(wt_map_has_mark(&map, (wt_bindings_mark){2, 1}));
    assert_false(wt_map_has_mark(&map, (wt_bindings_mark){4, 0}));
    assert_false(wt_map_has_mark(&map, (wt_bindings_mark){6, 2}));
    assert_true(wt_map_has_variables(&map, 0, 2));
    assert_false(wt_map_has_variables(&map, 1, 2));
    assert_false(wt_map_has_term(&map, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_term_may_hold_only_older_variables),
        cmocka_unit_test(a_link_leads_from_a_variable_to_a_value_or_an_older_variable),
        cmocka_unit_test(a_mark_may_not_part_a_term_or_a_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
