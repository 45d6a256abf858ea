// `wits run` and `wits check` on AgentSpeak files and projects.
#include "program.h"

static void prints_only_what_agents_say_and_ends_when_they_idle(void **state) {
    (void)state;
    write_file("ann.asl",
               "!g. +!g <- .wait(86400000); .send(bob, tell, hi); .print(\"a\\nb\tc\033\").");
    write_file("bob.asl", "+hi[source(S)] <- .log(warning, S); missing; .print(never).");
    expect_status(0, "timeout 60 wits run ann.asl bob.asl");
    assert_string_equal(out, "[ann] a\n[ann] b\tc?\n[bob] ann\n");
    assert_contains(err, "bob.asl:1:");
    expect_status(0, "wits run ann.asl bob.asl --json | tail -n 1");
    const char *level = NULL;
    const char *text = NULL;
    double seconds = 0;
    assert_ok(
        json_unpack(out_json(), "{ss ss sF}", "level", &level, "text", &text, "seconds", &seconds));
    assert_string_equal(level, "warning");
    assert_string_equal(text, "ann");
    assert_true(seconds >= 86400 && seconds < 86401);
}

static void a_stop_gives_its_status_after_its_delay(void **state) {
    (void)state;
    write_file("a.asl", "!g. +!g <- .stopMAS(250, 7); !beat(1).\n"
                        "+!beat(N) <- .wait(100); .print(N); !beat(N + 1).");
    write_file("b.asl", "+jag_shutting_down(T) <- .print(T).");
    expect_status(7, "wits run a.asl b.asl");
    assert_string_equal(out, "[b] 250\n[a] 1\n[a] 2\n");
    write_file("c.asl", "!g. +!g <- .stopMAS(0, 256).");
    expect_status(1, "wits run c.asl");
}

static void a_loop_that_watches_the_clock_ends_on_either_clock(void **state) {
    (void)state;
    write_file("a.asl", "!g. +!g <- T = system.time; while (system.time < T + 50) { } .print(up).");
    expect_status(0, "timeout 60 wits run a.asl && timeout 60 wits run a.asl --real-time");
    assert_string_equal(out, "[a] up\n[a] up\n");
    write_file("b.asl", "!g. +!g <- .print(soon); .wait(60000); .print(late).");
    expect_status(124, "timeout 1 wits run b.asl --real-time");
    assert_string_equal(out, "[b] soon\n");
}

static void the_others_go_on_after_a_fault(void **state) {
    (void)state;
    write_file("spam.asl", "!spam(0).\n+!spam(N) <- .send(calm, tell, n(N)); !spam(N + 1).");
    write_file("calm.asl", "!g. +!g <- .wait(600000); .print(alive); .stopMAS.");
    expect_status(1, "wits run spam.asl calm.asl --memory-limit 8");
    assert_string_equal(out, "[calm] alive\n");
    assert_contains(err, "spam.asl:2:14: error: spam: in the plan '+!spam");
    assert_contains(err, "[mail-flood]");
}

static void a_script_gives_actions_percepts_and_time(void **state) {
    (void)state;
    write_file("a.asl", "!g. +!g <- open; .print(opened); jam.\n"
                        "-!g[error(E)] <- .print(E); .wait(100); .print(t100); .wait(100);\n"
                        "   .print(t200); .wait(1); .print(t201).\n"
                        "+door(D) <- .print(saw, D). -door(D) <- .print(lost, D).\n"
                        "+knock(N) <- .print(knock, N).");
    write_file("s.txt", "action open RUNNING FINISHED\ntime 50\nfact door(1)\ntime 60\n"
                        "retract door(_)\ntime 234\nevent knock(2)");
    expect_status(0, "wits run a.asl --script s.txt");
    assert_string_equal(out, "[a] opened\n[a] action_failed\n[a] saw1\n[a] lost1\n[a] t100\n"
                             "[a] t200\n[a] knock2\n");
    assert_null(strstr(err, "script-"));
    expect_status(0, "printf 'action open FINISHED\\naction jam FINISHED' > s.txt; "
                     "wits run a.asl --script s.txt");
    assert_string_equal(out, "[a] opened\n");
    expect_status(4, "echo 'action open RUNNING' > s.txt; wits run a.asl --script s.txt");
}

static void a_project_runs_from_any_folder(void **state) {
    (void)state;
    expect_status(0, "mkdir -p p/src lib jar/inc");
    write_file("p/m.MAS2J", "MAS m { environment: my.World\n"
                            "agents: w [beliefs=\"n(\\\"x\\\")\", goals=\"g\"] #2;\n"
                            "        w [beliefs=\"n(y)\", goals=\"g\"] #1; w;\n"
                            "aslSourcePath: \"src\"; }");
    write_file("p/src/w.asl", "{ include(\"one.asl\") } { include(\"$jasonJar/inc/two.asl\") }");
    write_file("lib/one.asl", "+!g : n(N) <- !say(N).");
    write_file("jar/inc/two.asl", "+!say(N) <- .all_names(L); .sort(L, S); .print(N, S).");
    expect_status(0, "wits run p/m.MAS2J --source-path p --source-path lib --root jasonJar=jar");
    assert_string_equal(out, "[w1] x[w,w1,w2,w_1]\n[w2] x[w,w1,w2,w_1]\n[w] y[w,w1,w2,w_1]\n");
    assert_contains(err, "p/m.MAS2J:1:22: warning: Wits cannot load the Java class 'my.World'");
    expect_status(0, "cd p && wits check m.MAS2J --source-path ../lib --root jasonJar=../jar");
    assert_contains(out, "m.MAS2J: ok (jason3), ");
    expect_status(1, "wits check p/m.MAS2J");
    assert_contains(err, "p/src/w.asl:1:");
    expect_status(2, "wits run p/m.MAS2J --root jar");
    expect_status(1, "wits run p/m.MAS2J --source-path nowhere");
    assert_contains(err, "[folder-not-found]");
}

static void a_project_reports_every_broken_agent_once_and_runs_none(void **state) {
    (void)state;
    write_file("m.mas2j", "MAS m { agents: good; gone; x bad.asl; y bad.asl; }");
    write_file("good.asl", "!g. +!g <- .print(hi).");
    write_file("bad.asl", "+!g <- (.");
    expect_status(1, "wits run m.mas2j");
    assert_string_equal(out, "");
    assert_contains(err, "m.mas2j:1:23: error: there is no file 'gone.asl'");
    const char *mistake = strstr(err, "bad.asl:1:");
    assert_non_null(mistake);
    assert_null(strstr(mistake + 1, "bad.asl:1:"));
}

static void agents_list_files_and_create_agents_from_them(void **state) {
    (void)state;
    expect_status(0, "mkdir -p team/deep && ln -s .. team/deep/loop");
    write_file("team/b.asl", "!g. +!g <- .print(here).");
    write_file("team/deep/a.asl", "+!g.");
    write_file("boss.asl",
               "!g. +!g <- .list_files(\"./team\", \".*.asl\", L); .print(L);\n"
               "  .nth(0, L, F); .create_agent(one, F); .create_agent(two, \"b.asl\").");
    expect_status(0, "wits run boss.asl --source-path team");
    assert_string_equal(out, "[boss] [\"./team/b.asl\",\"./team/deep/a.asl\"]\n"
                             "[one] here\n[two] here\n");
    expect_status(1, "wits run boss.asl");
    assert_contains(out, "[one] here\n");
    assert_contains(err, "boss.asl:2:41: error: boss: cannot create the agent 'two'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(prints_only_what_agents_say_and_ends_when_they_idle),
        TEST(a_stop_gives_its_status_after_its_delay),
        TEST(a_loop_that_watches_the_clock_ends_on_either_clock),
        TEST(the_others_go_on_after_a_fault),
        TEST(a_script_gives_actions_percepts_and_time),
        TEST(a_project_runs_from_any_folder),
        TEST(a_project_reports_every_broken_agent_once_and_runs_none),
        TEST(agents_list_files_and_create_agents_from_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
