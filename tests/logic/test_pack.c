// The portable encoding of values.
#include "base/buffer.h"
#include "logic/terms.h"

enum {
    MOST_BYTES = 1024
};

static size_t pack(wits_value value, char *bytes) {
    wt_buffer out = wt_buffer_in(bytes, MOST_BYTES);
    assert_true(wits_value_pack(value, wt_buffer_sink(&out)));
    return out.size;
}

// It gets only the three cells a byte that the header promises are enough.
static wits_status unpack(const char *bytes, size_t size, size_t *used, wits_value *value) {
    static uint64_t cells[2][3 * MOST_BYTES];
    static size_t next;
    wits_scratch scratch = {cells[next++ % 2], (uint32_t)WT_MAX(3 * size, 3), 0};
    return wits_value_unpack(bytes, size, used, &scratch, value);
}

static void the_bytes_are_those_that_the_manual_shows(void **state) {
    (void)state;
    static const unsigned char wanted[] = {0x0A, 2, 6, 2, 'a', 't', 7, 7, 9, 3, 5, 9, 5, 1, 'n', 8};
    char bytes[MOST_BYTES];
    assert_int_equal(pack(VALUE("at(#7,[-3,\"n\"])"), bytes), sizeof wanted);
    assert_memory_equal(bytes, wanted, sizeof wanted);
    assert_int_equal(pack(wits_number(0.5), bytes), 9);
    assert_memory_equal(bytes, "\x04\0\0\0\0\0\0\xE0\x3F", 9);
}

static void values_come_back_equal_and_no_prefix_is_a_value(void **state) {
    (void)state;
    wt_random random = wt_random_make(1, 0);
    for (int round = 0; round < 2000; round++) {
        wits_value given =
            round ? wt_value_of(random_term(&random, 4, 3)) : VALUE("p([1|A],_)[q(r[s])]");
        char bytes[MOST_BYTES];
        size_t size = pack(given, bytes);
        size_t used = 0;
        wits_value back;
        assert_ok(unpack(bytes, size + 1, &used, &back));
        assert_int_equal(used, size);
        assert_true(wits_value_equal(given, back));
        for (size_t cut = 0; cut < size; cut++) {
            assert_int_equal(unpack(bytes, cut, &used, &back), WITS_ERROR_INPUT);
        }
    }
}

static void damaged_bytes_are_refused_or_make_a_sound_value(void **state) {
    (void)state;
    wt_random random = wt_random_make(2, 0);
    uint32_t refused = 0;
    for (int round = 0; round < 20000; round++) {
        char bytes[MOST_BYTES];
        size_t size = pack(wt_value_of(random_term(&random, 3, 3)), bytes);
        bytes[wt_random_below(&random, (uint32_t)size)] = (char)wt_random_below(&random, 20);
        size_t used = 0;
        wits_value value;
        wits_value again;
        wits_status status = unpack(bytes, size, &used, &value);
        if (status != WITS_OK) {
            assert_int_equal(status, WITS_ERROR_INPUT);
            refused++;
            continue;
        }
        char repacked[MOST_BYTES];
        assert_ok(unpack(repacked, pack(value, repacked), &used, &again));
        assert_true(wits_value_equal(value, again));
        assert_string_equal(show(value), show(again));
    }
    assert_in_range(refused, 2000, 18000);
}

static void depth_costs_no_stack_and_a_full_scratch_is_a_limit(void **state) {
    (void)state;
    enum {
        DEPTH = 200000
    };
    static char bytes[2 * DEPTH + 1];
    static uint64_t cells[sizeof bytes];
    memset(bytes, 9, DEPTH);
    memset(bytes + DEPTH, 8, DEPTH + 1);
    wits_scratch scratch = {cells, WT_COUNT(cells) - 1, 0};
    size_t used = 0;
    wits_value value;
    assert_int_equal(wits_value_unpack(bytes, sizeof bytes, &used, &scratch, &value),
                     WITS_ERROR_LIMIT);
    scratch.capacity++;
    assert_ok(wits_value_unpack(bytes, sizeof bytes, &used, &scratch, &value));
    assert_contains(show(value), "[[...]]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bytes_are_those_that_the_manual_shows),
        cmocka_unit_test(values_come_back_equal_and_no_prefix_is_a_value),
        cmocka_unit_test(damaged_bytes_are_refused_or_make_a_sound_value),
        cmocka_unit_test(depth_costs_no_stack_and_a_full_scratch_is_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
