// Hashes, checksums and random streams. Saved files depend on the exact values.
#include "support/support.h"

#include "base/random.h"

static void crc32_gives_the_standard_check_value_in_any_pieces(void **state) {
    (void)state;
    static const char text[] = "123456789";
    for (size_t cut = 0; cut <= 9; cut++) {
        assert_int_equal(wt_crc32(wt_crc32(0, text, cut), text + cut, 9 - cut), 0xCBF43926);
    }
}

static void hashes_and_streams_keep_their_values(void **state) {
    (void)state;
    assert_int_equal(wt_hash_bytes(0, "see_playér", 11), UINT64_C(0x67F0C9CAF989F7A6));
    wt_random random = wt_random_make(7, 3);
    assert_int_equal(wt_random_bits(&random), UINT64_C(0x014CCAC5E052070C));
    random.state = 0;
    assert_int_equal(wt_random_bits(&random), UINT64_C(0xE220A8397B1DCDAF));
}

static void a_hash_depends_on_every_bit_and_the_length(void **state) {
    (void)state;
    unsigned char bytes[20] = {0};
    for (size_t size = 1; size <= sizeof bytes; size++) {
        uint64_t plain = wt_hash_bytes(0, bytes, size);
        assert_int_not_equal(plain, wt_hash_bytes(0, bytes, size - 1));
        assert_int_not_equal(plain, wt_hash_bytes(1, bytes, size));
        for (size_t bit = 0; bit < 8 * size; bit++) {
            bytes[bit / 8] = (unsigned char)(1U << bit % 8);
            assert_int_not_equal(plain, wt_hash_bytes(0, bytes, size));
            bytes[bit / 8] = 0;
        }
    }
}

static void neighbouring_streams_are_even_and_unrelated(void **state) {
    (void)state;
    int counts[5][5] = {{0}};
    for (uint64_t i = 0; i < 25000; i++) {
        wt_random first = wt_random_make(i / 100, i % 100);
        wt_random second = wt_random_make(i / 100, i % 100 + 1);
        uint32_t whole = wt_random_below(&first, 5);
        double unit = wt_random_unit(&second);
        assert_true(whole < 5 && unit >= 0 && unit < 1);
        counts[whole][(int)(unit * 5)]++;
    }
    for (size_t i = 0; i < 25; i++) {
        assert_in_range(counts[i / 5][i % 5], 875, 1125); // Four standard deviations.
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crc32_gives_the_standard_check_value_in_any_pieces),
        cmocka_unit_test(hashes_and_streams_keep_their_values),
        cmocka_unit_test(a_hash_depends_on_every_bit_and_the_length),
        cmocka_unit_test(neighbouring_streams_are_even_and_unrelated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
