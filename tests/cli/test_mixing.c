// Brains that call each other, under wits run, check and match.
#include <stdio.h>

#include "program.h"

static void write_household(void) {
    write_file("boss.asl", "!go.\n+!go <- nap(5); fetch(apple); .print(\"done\").\n");
    write_file("nap.puml", "@startuml\ntitle Nap {seconds=1}\n[*] --> Asleep\n"
                           "Asleep : entry / log(\"sleeping \" + seconds)\n"
                           "Asleep --> [*] : after(seconds)\n@enduml\n");
    write_file("fetch.goap", "(define (domain d) (:predicates (has ?x) (item ?x))\n"
                             "  (:action take :parameters (?x) :precondition (item ?x)\n"
                             "    :effect (has ?x)))\n"
                             "(define (agent fetch) (:parameters ?x) (:init (item apple))\n"
                             "  (:track has) (:goal g :achieve (has ?x)))\n");
    write_file("take.asl", "{parameter(what)}\n!take.\n"
                           "+!take : .parameter(what, What) <- .print(\"took \", What).\n");
}

static void a_run_goes_through_three_engines(void **state) {
    (void)state;
    write_household();
    expect_status(0, "wits run boss.asl");
    assert_string_equal(out, "[boss] sleeping 5\n[boss] took apple\n[boss] done\n");
    assert_string_equal(err, "");
    expect_status(2, "wits run take.asl");
    assert_contains(err, "take.asl: error: this brain needs a value for its parameter 'what'");
}

static void a_run_sits_out_long_waits_below_brains_that_never_sleep(void **state) {
    (void)state;
    write_household();
    write_file("doze.asl",
               "!go.\n+!go <- .wait(3600000); nap(7200); .print(up); .stopMAS(0, 7).\n");
    write_file("top.lap", "((DC life (drives ((rest doze)))))");
    write_file("top.rules", "(=> (not (woken)) (upload-cmd doze))");
    write_file("top.goap",
               "(define (domain d) (:predicates (rested)) (:action doze :effect (rested)))"
               "(define (agent top) (:goal g :achieve (rested)))");
    expect_status(7, "wits run top.lap > said");
    expect_status(7, "wits run top.rules > said");
    expect_status(7, "wits run top.goap > said");
    write_file("doze.asl", "!go.\n+!go <- .wait(3600000); !go.\n");
    expect_status(4, "wits run top.lap > said");
    assert_contains(err, "stopped after 2000 ticks");
}

static void a_check_follows_calls_even_without_a_game(void **state) {
    (void)state;
    write_household();
    expect_status(0, "wits check --strict boss.asl");
    write_file("take.asl", "!take.\n+!take <- boss.\n");
    expect_status(1, "wits check boss.asl");
    assert_contains(err, "take.asl:2:11: error: brains may not call each other in a circle");
    assert_contains(err, "boss.asl -> fetch.goap -> take.asl -> boss.asl [call-cycle]");

    // Without a game, this may well be the game's own action.
    write_file("patrol.lap", "((DC life (drives ((go patrol)))))");
    expect_status(0, "wits check patrol.lap");
}

static void a_caller_and_its_callee_each_get_the_answer_to_their_own_question(void **state) {
    (void)state;
    write_file("oracle.asl", "colour(red). size(3).");
    write_file("outer.asl", "!ask. !call.\n+!call <- inner.\n"
                            "+!ask <- .send(oracle, askOne, colour(_), colour(C)); .print(C).\n");
    write_file("inner.asl", "!idle. !ask.\n+!idle.\n"
                            "+!ask <- .send(oracle, askOne, size(_), size(S)); .print(S).\n");
    expect_status(0, "wits run outer.asl oracle.asl");
    assert_contains(out, "[outer] red\n");
    assert_contains(out, "[outer] 3\n");
    assert_string_equal(err, "");
}

static void a_replay_holds_the_files_that_are_called(void **state) {
    (void)state;
    char hash[32];
    expect_status(0, "cp -r '" WITS_SOURCE_DIR "/assets/deathmatch/teams/mixed' team && "
                     "wits match deathmatch team easy --minutes 1 --record a.replay --json");
    json_t *played = out_json();
    json_t *team = json_array_get(json_object_get(played, "teams"), 0);
    assert_int_equal(json_array_size(json_object_get(team, "agents")), 1);
    snprintf(hash, sizeof hash, "%s", json_string_value(json_object_get(played, "hash")));

    expect_status(0, "rm -r team && wits match --from a.replay --at 20 --json");
    assert_string_equal(json_string_value(json_object_get(out_json(), "hash")), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_run_goes_through_three_engines),
        TEST(a_run_sits_out_long_waits_below_brains_that_never_sleep),
        TEST(a_check_follows_calls_even_without_a_game),
        TEST(a_caller_and_its_callee_each_get_the_answer_to_their_own_question),
        TEST(a_replay_holds_the_files_that_are_called),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
