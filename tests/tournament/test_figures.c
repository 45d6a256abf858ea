// Digests and statistics, against values worked out elsewhere.
#include "support/support.h"

#include <math.h>

#include "base/random.h"
#include "tournament/digest.h"
#include "tournament/ratings.h"
#include "tournament/sheet.h"

static void digests_are_those_of_the_standard(void **state) {
    (void)state;
    const char *longer = "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq";
    wt_digest digests[] = {wt_digest_of("abc", 3), wt_digest_of(longer, strlen(longer))};
    assert_string_equal(digests[0].hex, "ba7816bf8f01cfea414140de5dae2223");
    assert_string_equal(digests[1].hex, "248d6a61d20638b8e5c026930c3e6039");
}

static void odds_of_ten_to_one_are_400_points(void **state) {
    (void)state;
    wits_allocator allocator = wt_system_allocator();
    wt_tally matrix[] = {{0}, {10000, 0, 1000, 11000}, {1000, 0, 10000, 11000}, {0}};
    wt_estimate ratings[2];
    assert_ok(wt_rate(&allocator, matrix, 2, ratings));
    assert_true(fabs(ratings[0].value - 1700) < 0.1 && fabs(ratings[1].value - 1300) < 0.1);
    // 1.96 * 173.7 / sqrt(11000 * 10 / 121) / 2
    assert_true(fabs(ratings[0].high - ratings[0].value - 5.646) < 0.01);
    matrix[1].distinct = matrix[2].distinct = 2750;
    assert_ok(wt_rate(&allocator, matrix, 2, ratings));
    assert_true(fabs(ratings[0].high - ratings[0].value - 11.29) < 0.02);
}

static void intervals_hold_the_truth_95_times_in_100(void **state) {
    (void)state;
    wits_allocator allocator = wt_system_allocator();
    wt_random random = wt_random_make(1, 0);
    uint32_t held = 0;
    for (int run = 0; run < 400; run++) {
        wt_tally matrix[25] = {0};
        wt_estimate ratings[5];
        for (int match = 0; match < 25 * 20; match++) {
            int a = match % 5;
            int b = match / 5 % 5;
            bool wins = wt_random_unit(&random) < 1 / (1 + pow(10, (b - a) / 4.0));
            matrix[wins ? a * 5 + b : b * 5 + a].wins += a != b;
            matrix[a * 5 + b].distinct = 40;
        }
        assert_ok(wt_rate(&allocator, matrix, 5, ratings));
        for (int i = 0; i < 5; i++) {
            held += ratings[i].low <= 1300 + 100 * i && 1300 + 100 * i <= ratings[i].high;
        }
    }
    assert_in_range(held, 1860, 1940);
}

static void cells_never_become_formulas(void **state) {
    (void)state;
    char storage[64];
    wt_buffer csv = wt_buffer_in(storage, sizeof storage);
    wt_sheet_add_text(&csv, "=1+\"a\";@b");
    assert_string_equal(wt_buffer_text(&csv), "\"'=1+\"\"a\"\";'@b\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(digests_are_those_of_the_standard),
                                       cmocka_unit_test(odds_of_ten_to_one_are_400_points),
                                       cmocka_unit_test(intervals_hold_the_truth_95_times_in_100),
                                       cmocka_unit_test(cells_never_become_formulas)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
