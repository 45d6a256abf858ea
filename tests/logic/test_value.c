// Values as the host builds, reads and prints them.
#include <math.h>

#include "logic/terms.h"

static void a_term_gives_back_its_parts(void **state) {
    (void)state;
    uint64_t cells[64];
    wits_scratch scratch = {cells, 64, 0};
    wits_value items[] = {wits_number(1.5), wits_string("north")};
    wits_value args[] = {wits_entity(7), wits_list(&scratch, items, 2), wits_nil()};
    wits_value at = wits_term(&scratch, "at", args, 3);
    assert_shows(at, "at(#7,[1.5,\"north\"],nil)");
    assert_true(wits_value_is(wits_value_name(at), "at"));
    assert_int_equal(wits_value_count(at), 3);
    assert_int_equal(wits_value_at(at, 0).as.entity, 7);
    assert_int_equal(wits_value_at(at, 3).kind, WITS_NIL);

    wits_value list = wits_value_at(at, 1);
    assert_int_equal(wits_value_count(list), 2);
    assert_string_equal(wits_value_at(list, 1).as.text, "north");
    assert_shows(wits_value_rest(list), "[\"north\"]");
    assert_int_equal(wits_value_rest(wits_list(&scratch, NULL, 0)).kind, WITS_NIL);
    assert_int_equal(wits_term(&scratch, "alone", NULL, 0).kind, WITS_ATOM);
    assert_int_equal(wits_value_name(wits_number(1)).kind, WITS_NIL);
}

static void a_full_scratch_gives_an_invalid_value_that_spreads(void **state) {
    (void)state;
    uint64_t cells[16];
    wits_value args[] = {wits_entity(7), wits_number(12)};
    wits_scratch tight = {cells, 5, 0};
    wits_value invalid = wits_term(&tight, "at", args, 2);
    assert_int_equal(invalid.kind, WITS_INVALID);
    assert_int_equal(tight.used, 0);
    assert_false(wits_value_equal(invalid, invalid));

    wits_scratch exact = {cells, 6, 0};
    assert_shows(wits_term(&exact, "at", args, 2), "at(#7,12)");
    wits_scratch roomy = {cells, 16, 0};
    assert_int_equal(wits_list(&roomy, &invalid, 1).kind, WITS_INVALID);
    assert_int_equal(wits_variable(&roomy, 256).kind, WITS_INVALID);
}

static void text_of_every_length_keeps_its_bytes_and_a_terminator(void **state) {
    (void)state;
    static const char text[] = "abc\0efghijklmnopqrstuvwxyz";
    for (size_t length = 0; length < sizeof text; length++) {
        uint64_t cells[16];
        memset(cells, 0xFF, sizeof cells);
        wits_scratch scratch = {cells, 16, 0};
        wits_value given = wits_text(WITS_STRING, text, length);
        wits_value kept = wits_value_at(wits_list(&scratch, &given, 1), 0);
        assert_int_equal(kept.length, length);
        assert_true(wits_value_equal(kept, given));
        assert_int_equal(kept.as.text[length], 0);
    }
}

static void there_is_one_zero_and_one_nan_and_no_number_looks_like_a_tag(void **state) {
    (void)state;
    uint64_t cells[16];
    wits_scratch scratch = {cells, 16, 0};
    wits_value odd[] = {wits_number(-0.0), wits_number(wt_bits_double(UINT64_MAX)),
                        wits_number(-INFINITY)};
    wits_value plain[] = {wits_number(0), wits_number(NAN), wits_number(-INFINITY)};
    wits_value list = wits_list(&scratch, odd, 3);
    assert_true(wits_value_equal(list, wits_list(&scratch, plain, 3)));
    assert_true(isnan(wits_value_at(list, 1).as.number));
    assert_int_equal(wits_value_at(list, 2).kind, WITS_NUMBER);
    assert_false(wits_value_equal(wits_atom("a"), wits_string("a")));
}

static void wrappers_print_and_hide_from_the_accessors(void **state) {
    (void)state;
    assert_shows(VALUE("~open(door)"), "~open(door)");
    assert_shows(VALUE("[1,_|B]"), "[1,_|_1]");
    wits_value noted = VALUE("at(3)[source(bob)]");
    assert_shows(noted, "at(3)[source(bob)]");
    assert_shows(wits_value_name(noted), "at");
    assert_shows(wits_value_at(noted, 0), "3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_term_gives_back_its_parts),
        cmocka_unit_test(a_full_scratch_gives_an_invalid_value_that_spreads),
        cmocka_unit_test(text_of_every_length_keeps_its_bytes_and_a_terminator),
        cmocka_unit_test(there_is_one_zero_and_one_nan_and_no_number_looks_like_a_tag),
        cmocka_unit_test(wrappers_print_and_hide_from_the_accessors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
