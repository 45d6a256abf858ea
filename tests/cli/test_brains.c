// wits check, run, new and list.
#include "program.h"

#include <stdlib.h>
#include <time.h>

#include <wits/brain.h>

static void check_reports_each_file(void **state) {
    (void)state;
    write_file("good.lap", "((DC life (drives ((d (trigger ((Helth 9 <))) RunRandomly)))))");
    write_file("bad.lap", "((DC life\n  (drivs ((d go)))))");
    expect_status(0, "wits check good.lap");
    assert_contains(out, "good.lap: ok (yaposh)");
    expect_status(1, "wits check bad.lap absent.lap good.lap");
    assert_contains(err, "bad.lap:2:");
    assert_contains(err, "absent.lap: error: there is no such file");
    assert_contains(out, "absent.lap: failed, 1 error\ngood.lap: ok");

    expect_status(1, "wits check good.lap --game deathmatch --json");
    int ok = 1;
    int column = 0;
    const char *message = NULL;
    assert_ok(json_unpack(out_json(), "{sb s[{s[{ss si}]}]}", "ok", &ok, "files", "diagnostics",
                          "message", &message, "column", &column));
    assert_false(ok);
    assert_int_equal(column, 34);
    assert_contains(message, "did you mean 'Health'?");
}

static void warnings_fail_only_a_strict_check(void **state) {
    (void)state;
    write_file("a.lap", "((AP unused (go)) (DC life (drives ((d go)))))");
    expect_status(0, "wits check a.lap");
    assert_contains(err, "warning");
    expect_status(1, "wits check a.lap --strict");
    assert_contains(out, "a.lap: failed");
}

static void an_exported_vocabulary_checks_like_its_game(void **state) {
    (void)state;
    expect_status(0, "wits check --game deathmatch --list --json > v.json && "
                     "wits check --vocabulary v.json --list --json | cmp v.json -");
    expect_status(0, "wits check --vocabulary v.json --list");
    assert_contains(out, "Senses\n");
    assert_contains(out, "  Health -> number\n");
    assert_contains(out, "\nActions\n");
    write_file("a.lap", "((DC life (drives ((d RunRandomlly)))))");
    expect_status(1, "wits check a.lap --vocabulary v.json");
    assert_contains(err, "did you mean 'RunRandomly'?");
}

static void odd_names_stay_text(void **state) {
    (void)state;
    expect_status(1, "wits check \"$(printf 'a\\033]0;\\377.lap')\"");
    assert_string_equal(out, "a?]0;?.lap: failed, 1 error\n");
    assert_null(strchr(err, '\033'));
    expect_status(1, "wits check \"$(printf 'a\\033\\377.lap')\" --json");
    const char *path = NULL;
    assert_ok(json_unpack(out_json(), "{s[{ss}]}", "files", "path", &path));
    assert_string_equal(path, "a\033\xEF\xBF\xBD.lap");
}

static void run_prints_text_or_json_lines(void **state) {
    (void)state;
    write_file("a.lap", "((DC life (drives ((d say($what=\"\\033\\u009b\", $n=0.1))))))");
    write_file("s.txt", "action say RUNNING\ntime 1500\ntick");
    expect_status(0, "wits run a.lap --script s.txt");
    assert_string_equal(out, "tick 1\ninit say $n=0.1 $what=\"\\u001b?\"\n"
                             "run say $n=0.1 $what=\"\\u001b?\" -> RUNNING\nend yield\n");
    expect_status(0, "wits run a.lap --script s.txt --json | sed -n '3,$p'");
    assert_string_equal(
        out, "{\"event\": \"run\", \"tick\": 1, \"seconds\": 1.5, \"agent\": \"a\", \"action\": "
             "\"say\", \"variables\": {\"$n\": 0.1, \"$what\": \"\\u001B\\u009B\"}, \"result\": "
             "\"RUNNING\"}\n"
             "{\"event\": \"end\", \"tick\": 1, \"seconds\": 1.5, \"agent\": \"a\", \"outcome\": "
             "\"yield\"}\n");
}

static void run_shows_beliefs_at_the_end(void **state) {
    (void)state;
    write_file("a.asl", "p(1). !g.\n+!g <- .wait(2000); !g.");
    write_file("b.lap", "((DC life (drives ((d say)))))");
    expect_status(4, "wits run a.asl --beliefs --ticks 2");
    assert_string_equal(out, "[a] beliefs:\n[a]   p(1)[source(self)]\n[a] intentions:\n"
                             "[a]   1: waiting until 4 s\n"
                             "[a]     +!g[source(self)] at .wait(2000) (a.asl:2)\n");
    write_file("s.txt", "action say RUNNING\nfact hungry\ntick");
    expect_status(0, "wits run b.lap --script s.txt --beliefs --json | tail -n 1");
    assert_string_equal(json_string_value(json_object_get(out_json(), "text")),
                        "facts:\n  hungry\nrunning say");
}

static void real_time_has_the_local_date(void **state) {
    (void)state;
    write_file("a.asl", "!g. +!g <- .print(math.floor(system.time / 1000)).");
    expect_status(0, "wits run a.asl");
    assert_string_equal(out, "[a] 0\n");
    time_t before = time(NULL);
    expect_status(0, "TZ=EAST-2 wits run a.asl --real-time");
    assert_in_range(strtoll(out + strlen("[a] "), NULL, 10) - 7200, before, time(NULL) + 1);
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void run_statuses_and_clocks(void **state) {
    (void)state;
    write_file("a.lap", "((DC life (drives ((d DoNothing)))))");
    expect_status(4, "wits run a.lap");
    expect_status(1, "echo 'tick x' > s.txt; wits run a.lap --script s.txt");
    assert_contains(err, "s.txt:1:6: error");
    // A year of simulated time, and then a fifth of a second of real time.
    expect_status(0, "printf 'time 31536000000\\ntick' > s.txt; wits run a.lap --script s.txt");
    double before = seconds_now();
    expect_status(0, "printf 'time 200\\ntick' > s.txt; wits run a.lap --script s.txt --real-time");
    assert_true(seconds_now() - before >= 0.2);
}

static void new_prints_a_command_that_works_for_any_name(void **state) {
    (void)state;
    expect_status(0,
                  "for name in bot a/b/c/ default ./-x 'v:2' 'a,b' \"it's \\$HOME; \\`x\\`\"; do "
                  "  wits new deathmatch \"$name\" | tail -n 1 > next && "
                  "  sh -c \"$(cat next) --minutes 0.01 --json\" > result && "
                  "  grep -q 'brain\": \"[^\"]*/bot.lap' result || exit 1; done");
    expect_status(0, "wits new deathmatch -- -y | tail -n 1");
    assert_string_equal(out, "  wits match deathmatch ./-y/ easy --watch\n");
    expect_status(0, "wits check bot/*.lap --game deathmatch --strict");
}

static void new_never_overwrites(void **state) {
    (void)state;
    expect_status(0, "wits new deathmatch mine --json");
    const char *file = NULL;
    assert_ok(json_unpack(out_json(), "{s[s]}", "files", &file));
    write_file(file, "my work");
    expect_status(1, "wits new deathmatch mine");
    assert_contains(err, "[file-exists]");
    expect_status(0, "cat mine/*.lap");
    assert_string_equal(out, "my work");
    expect_status(1, "touch plain; wits new deathmatch plain");
    assert_contains(err, "[file-unwritable]");
}

static void list_shows_what_is_built_in(void **state) {
    (void)state;
    expect_status(0, "wits list");
    assert_contains(out, "deathmatch\n");
    assert_contains(out, "    hard ");
    assert_contains(out, "  examples/agentspeak/contract_net.mas2j\n");
    expect_status(0, "wits list --show examples/agentspeak/search.asl > search.asl && "
                     "wits run search.asl");
    expect_status(0, "wits list --json");
    json_t *maps = NULL;
    const char *engine = NULL;
    const char *path = NULL;
    assert_ok(json_unpack(out_json(), "{s[{so}] s[{ss ss}]}", "games", "maps", &maps, "examples",
                          "engine", &engine, "file", &path));
    assert_true(json_array_size(maps) >= 4);
    assert_string_equal(engine, wits_engine_for_path(path));
    expect_status(0, "wits list --show builtin:deathmatch/teams/hard.lap > mine.lap && "
                     "wits check mine.lap --game deathmatch");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(check_reports_each_file),
        TEST(warnings_fail_only_a_strict_check),
        TEST(an_exported_vocabulary_checks_like_its_game),
        TEST(odd_names_stay_text),
        TEST(run_prints_text_or_json_lines),
        TEST(run_shows_beliefs_at_the_end),
        TEST(real_time_has_the_local_date),
        TEST(run_statuses_and_clocks),
        TEST(new_prints_a_command_that_works_for_any_name),
        TEST(new_never_overwrites),
        TEST(list_shows_what_is_built_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
