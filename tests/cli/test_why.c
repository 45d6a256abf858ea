// wits why, on the recordings of wits run and wits match.
#include "program.h"

static void record_a_run(void) {
    write_file("bot1.lap", "((SDC life (drives\n"
                           "  ((heal (trigger ((Health 30 <))) RunForItem('HEALTH)))\n"
                           "  ((fight ShootPlayer)))))");
    write_file("hurt.txt", "action ShootPlayer RUNNING\naction RunForItem RUNNING\nsense Health "
                           "90\ntime 2000\ntick\nsense Health 22\ntime 12400\ntick\n");
    expect_status(0, "wits run bot1.lap --script hurt.txt --record run.trace");
}

static void it_explains_a_run_in_text_and_json(void **state) {
    (void)state;
    record_a_run();
    expect_status(0, "wits why run.trace --agent bot1 --at 12.4 --not ShootPlayer");
    assert_string_equal(out,
                        "bot1 at 12.4 s is running RunForItem(HEALTH)\n"
                        "  because drive 'heal' fired: Health is 22, under 30       bot1.lap:2\n"
                        "it is not running ShootPlayer\n"
                        "  because 'heal' outranks 'fight', which was not tested    bot1.lap:3\n");
    expect_status(0, "wits why run.trace --agent bot1 --at 0:12.4");
    assert_contains(out, "bot1 at 12.4 s");
    expect_status(2, "wits why run.trace --at 0:60");
    assert_contains(err, "a time such as 86.5 or 1:26.5");
    expect_status(0, "wits why run.trace --tick 1 --json");
    const json_t *reason = json_array_get(json_object_get(out_json(), "reasons"), 1);
    assert_string_equal(json_string_value(json_object_get(reason, "node")), "life/fight");
    assert_int_equal(json_integer_value(json_object_get(reason, "line")), 3);
    assert_int_equal(json_integer_value(json_object_get(reason, "seconds")), 2);
}

static void each_mistake_is_named_and_loses_nothing(void **state) {
    (void)state;
    record_a_run();
    write_file("broken.lap", "((SDC");
    expect_status(1, "wits run broken.lap --record run.trace");
    expect_status(1, "wits run bot1.lap --script hurt.txt --record bot1.lap");
    assert_contains(err, "[file-exists]");
    expect_status(1, "wits why run.trace --agent bot2");
    assert_contains(err, "no agent 'bot2' among bot1");
    expect_status(1, "wits why run.trace --at 13");
    assert_contains(err, "runs from 2.000 to 12.400 seconds");
    expect_status(1, "wits why run.trace --not ShootPlayr");
    assert_contains(err, "did you mean 'ShootPlayer'?");
    expect_status(1, "wits why run.trace --not attack");
    assert_contains(err, "calls an action 'attack'; it calls RunForItem, ShootPlayer");
    expect_status(0, "wits why run.trace --not shoot_player");
    assert_contains(out, "because 'heal' outranks 'fight'");
    expect_status(1, "wits why run.trace --node life/hael");
    assert_contains(err, "[unknown-node]");
    expect_status(2, "wits why run.trace --at 3 --tick 1");
    expect_status(1, "wits why bot1.lap");
    assert_contains(err, "[not-a-replay]");
    expect_status(1, "wits view run.trace");
    assert_contains(err, "read it with 'wits why'");
    expect_status(0, "wits match deathmatch easy hard --minutes 0.01 --no-thoughts --record m");
    expect_status(1, "wits why m");
    assert_contains(err, "without --no-thoughts");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(it_explains_a_run_in_text_and_json),
        TEST(each_mistake_is_named_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
