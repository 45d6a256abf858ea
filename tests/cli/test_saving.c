// wits why --save-test, and the whole way from a bug in a game to its fix.
#include "program.h"

#include <stdio.h>

#include "base/compiler.h"

typedef struct story {
    const char *brain_path;
    const char *brain;
    const char *script;   // What happens. The moment is its last tick.
    const char *saved;    // A part of the test that is saved.
    bool has_history;     // So the test starts from a save.
    const char *unwanted; // An action that does not run,
    const char *fix;      // until this edit of sed's.
} story;

static const story stories[] = {
    {"a.lap", "((DC life (drives ((heal (trigger ((hp 30 <))) drink)) ((roam walk)))))",
     "sense hp 35\naction walk RUNNING\ntick 3", "sense hp 35\n", false, "drink", "s/30/40/"},
    {"a.lap", "((AP round (lock walk)) (DC life (drives ((d round)) ((e rest)))))",
     "action lock RUNNING_ONCE\naction walk RUNNING\ntick 3", "expect running walk\n", true, "rest",
     "s/((d round)) //"},
    {"a.lap", "((DC life (drives ((heal (trigger ((hp 30 <))) drink)) ((roam walk)) ((e rest)))))",
     "sense hp 5\naction drink FINISHED\neffect drink hp 80\naction walk RUNNING\ntick",
     "action drink FINISHED\neffect drink[1] hp 80\n", false, "rest", "s/((roam walk))//"},
    {"a.puml",
     "@startuml\n[*] --> Calm\nCalm : do / walk\nCalm --> Alert : noise\nAlert : do / search(3)\n"
     "Alert --> Fight : [range < 5]\nFight : do / attack\n@enduml",
     "sense range 7\naction * RUNNING\nevent noise\ntime 2000", "expect running search(3)\n", true,
     "attack", "s/< 5/< 9/"},
    {"a.rules",
     "(=> (and (sees ?x) (armed)) (upload-cmd attack ?x))\n(=> (sees ?x) (upload-cmd yell))",
     "action * RUNNING\nfact sees(#7)\nshared dark(\"a b\")\ntick 2",
     "shared dark(\"a b\")\nfact sees(#7)\n", false, "attack", "s/(armed)//"},
    {"a.goap",
     "(define (agent a) (:goal g :achieve (safe)))\n"
     "(define (domain d) (:predicates (safe) (armed) (door))\n"
     " (:action flee :precondition (door) :effect (safe))\n"
     " (:action attack :precondition (armed) :effect (safe)))",
     "action * RUNNING\nfact door\ntick 4", "fact door\n", false, "attack",
     "s/:precondition (armed)//; s/:precondition (door)/:precondition (armed)/"},
    {"a.asl", "+!go(X) <- lock; walk(X).\n+alarm : armed <- attack.\n+alarm.",
     "action lock FINISHED\naction * RUNNING\nmail boss achieve go(gate)\ntime 100\nfact "
     "alarm\ntick",
     "expect running walk(gate)\n", true, "attack", "s/: armed//"},
};

static void a_moment_of_each_engine_becomes_a_test(void **state) {
    (void)state;
    for (const story *told = stories; told < stories + WT_COUNT(stories); told++) {
        char command[512];
        write_file(told->brain_path, told->brain);
        write_file("script", told->script);
        snprintf(command, sizeof command,
                 "rm -rf t && mkdir t && wits run %s --script script --record r.trace >log && "
                 "wits why r.trace --save-test t/did.test && wits test t >log && "
                 "wits why r.trace --not %s --save-test t/should.test && cat t/did.test",
                 told->brain_path, told->unwanted);
        expect_status(0, command);
        assert_contains(out, told->saved);
        assert_int_equal(strstr(out, "\nresume ") != NULL, told->has_history);
        expect_status(1, "wits test t");
        assert_contains(out, "2 tests: 1 passed, 1 failed.");
        snprintf(command, sizeof command, "sed '%s' %s > edited && mv edited %s && wits test t/s*",
                 told->fix, told->brain_path, told->brain_path);
        expect_status(0, command);
    }
}

static void a_test_expects_the_arguments_that_were_asked_about(void **state) {
    (void)state;
    write_file("a.lap", "((DC life (drives ((d RunForItem('HEALTH))))))");
    expect_status(
        0, "wits match deathmatch a.lap easy --minutes 0.05 --record r.replay && "
           "wits why r.replay --agent a --at 0.04 --not 'RunForItem(AMMO)' --save-test t.test");
    expect_status(1, "wits test");
    assert_contains(out, "expect ran RunForItem('AMMO)");
    write_file("a.lap", "((DC life (drives ((d RunForItem('AMMO))))))");
    expect_status(0, "wits test");
}

static void a_timer_goes_on_from_where_it_was(void **state) {
    (void)state;
    write_file("a.puml", "@startuml\n[*] --> A\nA --> B : go\nB : do / search\n"
                         "B --> A : after(5s)\n@enduml");
    write_file("script", "action search RUNNING\ntime 1000\nevent go\ntime 4000");
    expect_status(0, "wits run a.puml --script script --record r.trace && "
                     "wits why r.trace --at 3 --save-test t.test && printf '%s\\n' 'time 5999' "
                     "'expect state B' 'time 6000' 'expect state A' >> t.test && wits test");
}

static void a_replay_needs_nothing_more(void **state) {
    (void)state;
    expect_status(0,
                  "wits match deathmatch mixed believer --minutes 0.3 --record m.replay && "
                  "for agent in mixed believer; do for at in 1 9.5 17; do "
                  "wits why m.replay --agent $agent --at $at --save-test $agent$at.test || exit; "
                  "done; done >log && wits test && cat mixed17.test");
    assert_contains(out, "6 tests: 6 passed.");
    assert_contains(out,
                    "game deathmatch\nbrain builtin:deathmatch/teams/mixed/mixed.lap as mixed\n");
    assert_contains(out, "\nsense Health ");
}

static void no_test_is_saved_that_would_mislead_or_replace(void **state) {
    (void)state;
    write_file("a.lap", "((DC life (drives ((d walk)))))");
    write_file("script", "action walk RUNNING\ntick");
    expect_status(0, "wits run a.lap --script script --record r.trace");
    expect_status(1, "wits why r.trace --not walk --save-test t.test");
    assert_contains(err, "that action does run at this moment");
    expect_status(1, "wits why r.trace --save-test a.lap");
    assert_contains(err, "a.lap: error: this exists already");
    expect_status(0, "! ls t.test && grep -q life a.lap && mv a.lap b.lap && "
                     "wits why r.trace --save-test t.test && wits test t.test b.lap");
    assert_contains(err, "the recorded brain is not here");
}

// The game waits for a line from the pipe `keys`, while the rest is done beside it.
static void a_guard_without_weapons_is_explained_tested_and_mended(void **state) {
    (void)state;
    expect_status(0,
                  "cp '" WITS_SOURCE_DIR "/examples/armoury/guard.goap' . && mkfifo keys screen\n"
                  "'" ARMOURY "' guard.goap guard.trace <keys >screen &\n"
                  "exec 3>keys 4<screen\n"
                  "while read -r line <&4 && [ \"${line%% *}\" != Edit ]; do\n"
                  "  echo \"$line\"; done >before\n"
                  "wits why guard.trace --not attack --save-test attack.test >why\n"
                  "wits test >failing; echo \"status $?\" >>failing\n"
                  "sed 's/^;; //' guard.goap >edited && mv edited guard.goap\n"
                  "echo >&3; exec 3>&-; cat <&4 >after; wait $!");
    expect_status(0, "cat before");
    assert_contains(out, "8 s: stands still before the bandit.");
    expect_status(0, "cat why");
    assert_contains(out, "it is not running attack");
    assert_contains(out, "(armed)");
    assert_contains(out, "(on-rack ");
    expect_status(0, "cat failing");
    assert_contains(out, "error: expected 'ran attack', but guard ran nothing");
    assert_contains(out, "1 test: 1 failed.\nstatus 1\n");
    expect_status(0, "cat after");
    assert_contains(out, "Reloaded.\n");
    assert_contains(out, "drives off the bandit, with bare hands\nThe armoury is safe.\n");
    expect_status(0, "wits test");
    assert_contains(out, "1 test: 1 passed.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_moment_of_each_engine_becomes_a_test),
        TEST(a_test_expects_the_arguments_that_were_asked_about),
        TEST(a_timer_goes_on_from_where_it_was),
        TEST(a_replay_needs_nothing_more),
        TEST(no_test_is_saved_that_would_mislead_or_replace),
        TEST(a_guard_without_weapons_is_explained_tested_and_mended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
