// MPI's launcher listens on every interface, so it runs only where there is none but loopback.
#include "league.h"

#include <stdio.h>

static void three_ranks_give_the_standings_of_one_process(void **state) {
    (void)state;
    expect_status(0, "{ command -v mpirun && PATH=$PATH:/usr/sbin:/sbin unshare -rn ip link set lo "
                     "up; } > /dev/null && echo yes; true");
    if (!HAS_MPI || !out[0]) {
        puts("This needs MPI, and a network namespace of its own.");
        skip();
    }
    make_league();
    // MPI itself leaks.
    expect_status(0, "PATH=$PATH:/usr/sbin:/sbin ASAN_OPTIONS=detect_leaks=0 "
                     "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "
                     "unshare -rn sh -c 'ip link set lo up && mpirun -host 127.0.0.1:3 -n 3 " LEAGUE
                     "--db ranks.db --json'");
    assert_int_equal(json_integer_value(json_object_get(out_json(), "played_now")), 48);
    expect_status(0, SUMMARY("ranks.db") " | cmp - expected");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(three_ranks_give_the_standings_of_one_process)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
