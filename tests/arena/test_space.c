// The spatial index, against brute force.
#include "arena/space.h"
#include "base/random.h"
#include "support/support.h"

static wt_vector anywhere(wt_random *random) {
    float x = (float)wt_random_below(random, 5100);
    return (wt_vector){x, (float)wt_random_below(random, 5100)};
}

static void finds_all_that_are_near_and_none_that_are_far(void **state) {
    (void)state;
    wt_random random = wt_random_make(1, 0);
    wt_space space;
    wt_space_init(&space, 5100);
    wt_vector places[WT_SET_SIZE] = {{0}};
    for (uint32_t round = 0; round < 5000; round++) {
        uint32_t moved = wt_random_below(&random, WT_SET_SIZE);
        places[moved] = anywhere(&random);
        wt_space_move(&space, moved, places[moved]);
        wt_vector centre = anywhere(&random);
        float reach = (float)wt_random_below(&random, round % 2 ? 300 : 6000);
        uint64_t near = wt_space_near(&space, centre, reach);
        for (uint32_t i = 0; i < WT_SET_SIZE; i++) {
            float gap = fmaxf(fabsf(places[i].x - centre.x), fabsf(places[i].y - centre.y));
            assert_true(near & wt_bit(i) ? gap <= reach + 21 : gap > reach);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_all_that_are_near_and_none_that_are_far),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
