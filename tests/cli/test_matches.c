// wits match and wits view, without a terminal.
#include "program.h"

#define MATCH "wits match deathmatch default:2 hard --minutes 0.5 "

static void the_result_is_json_or_a_scoreboard(void **state) {
    (void)state;
    expect_status(0, MATCH "--seed 18446744073709551615 --json");
    const char *seed = NULL;
    const char *hash = NULL;
    const char *name = NULL;
    json_t *winner = NULL;
    double seconds = 0;
    double distance = 0;
    int shots = -1;
    assert_ok(json_unpack(out_json(), "{ss ss so sF s[{s[{}{}!]} {s[{ss sF si sn}!]}!]}", "seed",
                          &seed, "hash", &hash, "winner", &winner, "seconds", &seconds, "teams",
                          "agents", "agents", "name", &name, "distance", &distance, "shots", &shots,
                          "fault"));
    assert_string_equal(seed, "18446744073709551615");
    assert_int_equal(strlen(hash), 16);
    assert_true(json_is_null(winner) || json_is_integer(winner));
    assert_true(seconds == 30 && distance > 0 && shots >= 0);
    assert_string_equal(err, "");

    expect_status(0, MATCH "--seed 18446744073709551615");
    assert_contains(out, hash);
    assert_contains(out, name);
    assert_contains(out, "after 0:30\n");
    assert_null(strchr(out, '\033'));
}

static void only_the_right_options_change_the_match(void **state) {
    (void)state;
    expect_status(0,
                  MATCH "> usual && for option in '--record r' '--record r --no-thoughts' "
                        "'--threads 2' --watch; do " MATCH "$option | cmp usual - || exit 1; done");
    expect_status(0, "for option in '--seed 2' '--skill 1' --free-for-all; do " MATCH
                     "$option > other && ! grep -qxF \"$(tail -n 1 usual)\" other || exit 1; done");
    expect_status(0, "wits match deathmatch hard:4 easy:4 --frags 1 --json");
    int first = 0;
    int second = 0;
    assert_ok(json_unpack(out_json(), "{s[{si}{si}]}", "teams", "score", &first, "score", &second));
    assert_in_range(first > second ? first : second, 1, 2);
}

static void broken_teams_and_maps_are_refused_and_a_stall_is_not(void **state) {
    (void)state;
    write_file("bad.lap", "((DC life (drives ((d Jmup)))))");
    expect_status(1, "wits match deathmatch bad.lap default --json");
    assert_contains(err, "bad.lap:1:23: error");
    assert_string_equal(out, "");
    expect_status(1, MATCH "--map nowhere");
    write_file(
        "spin.lap",
        "((C stuck (elements ((e (trigger ((fail))) Jump)))) (DC life (drives ((d stuck)))))");
    expect_status(0, "wits match deathmatch spin.lap default --dialect pogamut --minutes 0.1");
    assert_contains(out, "spin was taken out: spin.lap:1:");
}

static void a_ctf_team_keeps_to_its_folder_in_a_match_and_in_a_check(void **state) {
    (void)state;
    expect_status(0, "mkdir team && echo 'secret.' > secret.asl && echo 'part.' > team/part.asl");
    write_file("team/soldier.asl", "{ include(\"jgomas.asl\") } { include(\"part.asl\") }"
                                   "+!init <- .print(10 - 3 - 2).");
    expect_status(0, "wits check --game ctf team/soldier.asl");
    assert_contains(out, "ok (jason1)");
    expect_status(0, "wits match ctf team team --troops soldier:2 --minutes 0.1 --json --record r");
    assert_contains(err, "[axis_soldier2] 9\n");
    assert_int_equal(json_integer_value(json_object_get(out_json(), "winner")), 1);
    expect_status(0, "wits view r");
    assert_contains(out, "axis_soldier2");
    expect_status(1,
                  "ln -sf ../secret.asl team/part.asl && wits match ctf team/soldier.asl default");
    assert_contains(err, "'team/part.asl' is out of bounds");
    expect_status(1, "wits check --game ctf team/soldier.asl");
}

static void view_gives_the_result_of_the_match(void **state) {
    (void)state;
    expect_status(0, MATCH "--record game.replay > result && wits view game.replay > summary && "
                           "sed '$d' summary | cmp result - && ls && tail -n 1 summary");
    assert_contains(out, "game.replay\nresult\nsummary\nrecorded by Wits " WITS_VERSION);
    expect_status(0, "wits view game.replay --json");
    int steps = 0;
    int thoughts = 0;
    assert_ok(
        json_unpack(out_json(), "{si s{sb}}", "steps", &steps, "replay", "thoughts", &thoughts));
    assert_true(steps == 900 && thoughts);
}

static void view_prints_one_moment(void **state) {
    (void)state;
    expect_status(0, MATCH "--record r && wits view r --at 1.5");
    assert_contains(out, "0:01.5 / 0:30");
    assert_contains(out, "####");
    assert_contains(out, "= ammunition");
    expect_status(0, "wits view r --at 1.5 --json");
    int step = 0;
    const char *kind = NULL;
    const char *node = NULL;
    assert_ok(json_unpack(out_json(), "{si s[{s[{ss}{ss}]}]}", "step", &step, "bodies", "thoughts",
                          "kind", &kind, "node", &node));
    assert_int_equal(step, 45);
    assert_string_equal(kind, "tick");
    expect_status(1, "wits view r --at 31");
    assert_contains(err, "ends at 30.00 seconds");
}

static void view_explains_a_file_that_is_not_whole(void **state) {
    (void)state;
    expect_status(0, MATCH "--record r > result; head -c $(($(wc -c < r) * 3 / 4)) r > cut; "
                           "wits view cut");
    assert_contains(err, "[replay-cut-off]");
    assert_contains(out, "unfinished after 0:");
    expect_status(1, "printf garbage | dd of=r bs=1 seek=9000 conv=notrunc; wits view r");
    assert_contains(err, "[replay-damaged]");
    expect_status(1, "wits view result");
    assert_contains(err, "[not-a-replay]");
    expect_status(1, "wits view absent");
    assert_contains(err, "[file-not-found]");
    expect_status(1, "wits view .");
    assert_contains(err, "[file-unreadable]");
}

static void a_recording_that_fails_destroys_nothing(void **state) {
    (void)state;
    write_file("mine", "precious");
    expect_status(1, MATCH "--record mine");
    assert_contains(err, "[file-exists]");
    expect_status(0, MATCH "--record r && " MATCH "--record r --seed 2 && cp r copy");
    write_file("r.partial", "also");
    // The limit on a file's size stands in for a full disk.
    expect_status(1, "trap '' XFSZ; ulimit -f 16; " MATCH "--record r");
    assert_contains(err, "r: error: cannot write this: File too large");
    expect_status(1, "wits match deathmatch absent.lap default --record r");
    expect_status(0, "cmp r copy && ls && cat mine r.partial");
    assert_string_equal(out, "copy\nmine\nr\nr.partial\npreciousalso");
    expect_status(1, MATCH "--record nowhere/r");
    assert_contains(err, "its folder does not exist");
    expect_status(1, MATCH "--record .");
}

static void a_recording_goes_through_links_and_pipes(void **state) {
    (void)state;
    expect_status(0, "touch real; ln -s real link; " MATCH "--record link && test -L link && "
                     "wits view real");
    expect_status(0, "mkfifo pipe; cat pipe > copy & " MATCH "--record pipe; wait; "
                     "test -p pipe && cmp copy real");
}

static void the_planning_starters_pass_the_check_and_win_alone(void **state) {
    (void)state;
    expect_status(0, "wits new workers w && wits check w/worker.goap --game workers --strict");
    expect_status(0, "wits match workers w:3");
    assert_contains(out, "w wins (orders filled)");
    expect_status(0, "wits new stealth s && wits check s/hunter.goap --game stealth --strict");
    expect_status(0, "wits match stealth s");
    assert_contains(out, "s wins (target down)");
}

static void inputs_reach_the_feed_and_the_result(void **state) {
    (void)state;
    write_file("scene.txt", "orders potion\nclose shop\n");
    expect_status(0, "wits match workers default --inputs scene.txt --minutes 0.1 --feed "
                     "--input 'at 2 close laboratory'");
    assert_contains(err, "0.00 the shop is closed\n");
    assert_contains(err, "2.00 the laboratory is closed\n");
    assert_contains(out, "no win (time limit)");
    assert_contains(out, "default has no plan for fetch (delivered potion): ");
    expect_status(1, "wits match workers default --input 'close shp'");
    assert_contains(err, "input:1:7: error: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_result_is_json_or_a_scoreboard),
        TEST(only_the_right_options_change_the_match),
        TEST(broken_teams_and_maps_are_refused_and_a_stall_is_not),
        TEST(a_ctf_team_keeps_to_its_folder_in_a_match_and_in_a_check),
        TEST(view_gives_the_result_of_the_match),
        TEST(view_prints_one_moment),
        TEST(view_explains_a_file_that_is_not_whole),
        TEST(a_recording_that_fails_destroys_nothing),
        TEST(a_recording_goes_through_links_and_pipes),
        TEST(the_planning_starters_pass_the_check_and_win_alone),
        TEST(inputs_reach_the_feed_and_the_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
