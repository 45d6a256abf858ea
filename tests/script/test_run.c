// Running brains by a script and without one.
#include "support/support.h"

#include <stdio.h>

#include "base/source.h"
#include "script/run.h"

static test_host host;
static char trace_storage[1 << 17];
static wt_buffer trace;
static wt_run_def def;
static wits_time last_wait;

static wits_status observe(void *context, const wt_happening *happening) {
    (void)context;
    wt_happening_format(happening, &trace);
    return WITS_OK;
}

static wits_time wait_until(void *context, wits_time time) {
    (void)context;
    assert_true(time >= last_wait);
    last_wait = time;
    return time;
}

static int open_host(void **state) {
    (void)state;
    static const char *const paths[] = {"a.lap", "other/a.lap"};
    test_host_open(&host);
    def = (wt_run_def){.paths = paths,
                       .path_count = 1,
                       .observer = {.observe = observe},
                       .pace = {.wait_until = wait_until},
                       .log = host.runtime->log};
    return 0;
}

static int close_host(void **state) {
    (void)state;
    test_host_close(&host);
    return 0;
}

static wits_status run_def(void) {
    test_host_clear_log(&host);
    trace = wt_buffer_in(trace_storage, sizeof trace_storage);
    last_wait = 0;
    int32_t stop_status = 0;
    wits_status status = wt_run(host.runtime, &def, &stop_status);
    wt_buffer_text(&trace);
    return status;
}

static wits_status run(const char *plan, const char *script) {
    test_host_file(&host, "a.lap", plan);
    test_host_file(&host, "s.txt", script ? script : "");
    def.script_path = script ? "s.txt" : NULL;
    return run_def();
}

static void gives_the_traces_of_the_original(void **state) {
    (void)state;
    static const char *const cases[] = {
        "01-drive-switch",  "02-nested-competences", "03-pattern-resume",
        "04-pattern-fail",  "05-running-once",       "06-parameters",
        "07-failed-action", "08-no-step-fires",      "09-competence-in-pattern",
        "10-comparisons",   "11-frequency",          "12-adopt"};
    static const char *const names[] = {"plan.lap", "script.txt", "expected.txt"};
    static char files[3][1024];
    static const char *const paths[] = {files[0]};
    def.paths = paths;
    def.script_path = files[1];
    def.dialect = "pogamut";
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        for (size_t j = 0; j < WT_COUNT(names); j++) {
            snprintf(files[j], sizeof files[j], "%s/tests/script/traces/%s/%s", WITS_SOURCE_DIR,
                     cases[i], names[j]);
        }
        wt_region region = wt_region_make(&host.allocator);
        wt_source expected;
        assert_ok(wt_source_read(&expected, &region, &host.runtime->files, files[2], def.log));
        assert_ok(run_def());
        assert_string_equal(trace_storage, expected.text);
        assert_null(strstr(host.codes, "script-"));
        wt_region_free(&region);
    }
}

static const char guard[] = "((DC life (drives\n"
                            "  ((heal (trigger ((health 40 <))) get-health))\n"
                            "  ((roam wander)))))";

static void an_unscripted_sense_says_which_line_to_add(void **state) {
    (void)state;
    assert_int_equal(run(guard, "sense helth 9\ntick\nsense health 9"), WITS_ERROR_INPUT);
    assert_string_equal(trace_storage, "tick 1\n");
    assert_contains(host.log, "s.txt:1:7: warning: no brain uses the sense 'helth'; did you mean "
                              "'health'?");
    assert_contains(host.log, "a.lap:2:");
    assert_contains(host.log, "add a line such as 'sense health true' above line 2 of s.txt");
}

static void an_unscripted_action_is_an_error_only_when_reached(void **state) {
    (void)state;
    assert_int_equal(
        run(guard, "sense health 90\naction wander RUNNING\ntick\nsense health 9\ntick"),
        WITS_ERROR_INPUT);
    assert_string_equal(trace_storage, "tick 1\ninit wander\nrun wander -> RUNNING\nend yield\n"
                                       "tick 2\ndone wander\n");
    assert_contains(host.log, "'action get-health RUNNING' above line 5");
    assert_int_equal(run(guard, NULL), WITS_ERROR_INPUT);
    assert_contains(host.log, "pass that with --script");
}

static void warns_of_a_script_that_does_nothing(void **state) {
    (void)state;
    assert_ok(run(guard, "sense heal true\nsense heal false"));
    assert_string_equal(host.codes, "script-unused@1:7 script-no-tick ");
}

static void a_classic_pattern_may_name_a_sense_without_brackets(void **state) {
    (void)state;
    def.dialect = "classic";
    assert_ok(run("((AP p (tired rest)) (SDC life (drives ((d p)))))",
                  "sense tired false\naction rest FINISHED\ntick 2\nsense tired true\ntick 2"));
    assert_string_equal(trace_storage,
                        "tick 1\nend yield\ntick 2\nend yield\ntick 3\nend yield\n"
                        "tick 4\ninit rest\nrun rest -> FINISHED\ndone rest\nend yield\n");
    assert_string_equal(host.codes, "");
}

static void prints_values_as_a_plan_writes_them(void **state) {
    (void)state;
    assert_ok(run("((DC life (drives ((d say(2.0, -0.25, \"a\\n\\\"\", 'a.b.C, nil, false))))))",
                  "action say RUNNING\ntick"));
    assert_contains(trace_storage, "init say 0=2 1=-0.25 2=\"a\\n\\\"\" 3='a.b.C 4=nil 5=false\n");
}

static void the_newest_matching_answer_beats_the_plain_one(void **state) {
    (void)state;
    assert_ok(run("((DC life (drives ((d (trigger ((has($w=1, $x=2)))) go)))))",
                  "action go RUNNING_ONCE\n"
                  "sense has[$w=1] false\nsense has true\ntick\n"
                  "sense has[$x=2] true\nsense has[$w=5] false\ntick\n"
                  "sense has[$w=1] false\ntick"));
    assert_string_equal(trace_storage, "tick 1\nend idle\ntick 2\ninit go\nrun go -> RUNNING_ONCE\n"
                                       "done go\nend yield\ntick 3\nend idle\n");
}

static void dotted_names_bind_whole_or_by_their_last_part(void **state) {
    (void)state;
    assert_ok(run("((AP all (Go bot.Go bot.Stop other.Go)) (DC life (drives ((d all)))))",
                  "action Go FINISHED\naction other.Go RUNNING\naction bot.Stop FINISHED\ntick"));
    assert_contains(trace_storage, "run Go -> FINISHED\ndone Go\ninit bot.Stop\n");
    assert_contains(trace_storage, "run other.Go -> RUNNING\n");
    assert_string_equal(host.codes, "");
}

static void built_in_names_work_unless_scripted(void **state) {
    (void)state;
    const char *plan = "((DC life (drives ((d (trigger ((succeed))) DoNothing)))))";
    assert_ok(run(plan, "tick"));
    assert_string_equal(trace_storage, "tick 1\nend yield\n");
    assert_ok(run(plan, "sense succeed false\ntick"));
    assert_string_equal(trace_storage, "tick 1\nend idle\n");
}

static void calls_a_brain_that_lies_beside(void **state) {
    (void)state;
    test_host_file(&host, "wander.lap", "((DC roam (drives ((d step)))))");
    assert_ok(run(guard, "sense health 90\naction step RUNNING\ntick"));
    assert_string_equal(trace_storage, "tick 1\ninit step\nrun step -> RUNNING\nend yield\n");
    assert_string_equal(host.codes, "");
}

static void several_agents_are_told_apart(void **state) {
    (void)state;
    test_host_file(&host, "other/a.lap", "((DC life (drives ((d (trigger ((fail))) wander)))))");
    def.path_count = 2;
    assert_ok(run(guard, "sense health 90\naction wander RUNNING\n"
                         "event noise(3)\nfact at(a)\nretract at(_)\nretract never\ntick"));
    assert_string_equal(trace_storage, "tick 1\n[a] init wander\n[a] run wander -> RUNNING\n"
                                       "[a] end yield\n[a2] end idle\n");
}

static void the_script_ends_when_the_brain_does(void **state) {
    (void)state;
    def.dialect = "classic";
    assert_ok(run("((SDC life (goal ((won))) (drives ((d go)))))", "sense won true\ntick 5\ntick"));
    assert_string_equal(trace_storage, "tick 1\nend finished\n");
    assert_string_equal(host.codes, "script-unfinished@3:1 ");
}

static void a_free_run_always_ends(void **state) {
    (void)state;
    assert_ok(run("((DC life (drives ((d (trigger ((fail))) DoNothing)))))", NULL));
    assert_string_equal(trace_storage, "tick 1\nend idle\n");

    const char *restless = "((DC life (drives ((d DoNothing)))))";
    assert_int_equal(run(restless, NULL), WITS_ERROR_LIMIT);
    assert_string_equal(host.codes, "tick-limit ");
    assert_contains(trace_storage, "tick 1000\n");
    assert_in_range(last_wait, WITS_SECONDS(33), WITS_SECONDS(34));

    def.tick_limit = 2;
    assert_int_equal(run(restless, NULL), WITS_ERROR_LIMIT);
    assert_string_equal(trace_storage, "tick 1\nend yield\ntick 2\nend yield\n");
}

static wits_status run_guard(void *context) {
    (void)context;
    return run(guard, "sense health 9\naction get-health FINISHED\naction wander RUNNING\n"
                      "effect get-health health 99\nfact at(a)\nevent hello\ntick 2");
}

static void survives_failed_allocations(void **state) {
    (void)state;
    test_each_allocation_failing(&host, run_guard, NULL);
}

static wits_status run_project(void *context) {
    (void)context;
    static const char *const paths[] = {"p/m.mas2j"};
    static const char *const folders[] = {"$home/lib", NULL};
    static const char *const roots[] = {"homely=nowhere", "home=far", NULL};
    static const char idle[] = "((DC life (drives ((d (trigger ((fail))) DoNothing)))))";
    test_host_file(&host, "p/m.mas2j",
                   "MAS m { agents: a near.lap #2; b own.lap; b here.lap; c $home/root.lap;\n"
                   "d lib.lap; e lib.lap #0; aslSourcePath: \"src\"; }");
    test_host_file(&host, "p/near.lap", idle);
    test_host_file(&host, "p/src/near.lap", "not reached");
    test_host_file(&host, "p/src/own.lap", idle);
    test_host_file(&host, "src/own.lap", "not reached");
    test_host_file(&host, "src/here.lap", idle);
    test_host_file(&host, "far/root.lap", idle);
    test_host_file(&host, "far/lib/lib.lap", idle);
    def.paths = paths;
    def.places = (wt_places){folders, roots};
    return run_def();
}

static void a_project_finds_its_files_and_names_its_agents(void **state) {
    (void)state;
    assert_ok(run_project(NULL));
    assert_string_equal(trace_storage, "tick 1\n[a1] end idle\n[a2] end idle\n[b] end idle\n"
                                       "[b_1] end idle\n[c] end idle\n[d] end idle\n");
    test_each_allocation_failing(&host, run_project, NULL);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_host, close_host)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(gives_the_traces_of_the_original),
        TEST(an_unscripted_sense_says_which_line_to_add),
        TEST(an_unscripted_action_is_an_error_only_when_reached),
        TEST(warns_of_a_script_that_does_nothing),
        TEST(a_classic_pattern_may_name_a_sense_without_brackets),
        TEST(prints_values_as_a_plan_writes_them),
        TEST(the_newest_matching_answer_beats_the_plain_one),
        TEST(dotted_names_bind_whole_or_by_their_last_part),
        TEST(built_in_names_work_unless_scripted),
        TEST(calls_a_brain_that_lies_beside),
        TEST(several_agents_are_told_apart),
        TEST(the_script_ends_when_the_brain_does),
        TEST(a_free_run_always_ends),
        TEST(survives_failed_allocations),
        TEST(a_project_finds_its_files_and_names_its_agents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
