// Going on from a past moment, and saving one as a test.
#include "script/suite.h"
#include "server/desk.h"

static void write_bot(const char *action) {
    char plan[128];
    snprintf(plan, sizeof plan, "((DC life (drives ((go %s)))))", action);
    write_file("bot.lap", plan);
}

static void play_to_step_90(void) {
    write_bot("RunRandomly");
    ask("start", "{'game': 'deathmatch', 'teams': ['default', 'bot.lap']}");
    ask("step", "{'count': 90}");
}

static void assert_differs_at(int step) {
    json_t *played = ask("step", "{'count': 30}");
    assert_string_equal(text_at(played, "stopped.reason"), "difference");
    assert_int_equal(number_at(played, "step"), step);
    assert_int_equal(number_at(played, "stopped.agent"), 1);
    assert_contains(text_at(played, "stopped.message"), "runs Jump in place of RunRandomly");
}

static void a_fork_keeps_the_past_and_marks_the_first_difference_once(void **state) {
    (void)state;
    play_to_step_90();
    json_t *past = json_incref(ask("frame", "{'step': 39}"));
    write_bot("Jump");
    ask("reload", "{}");
    ask("step", "{'count': 5}");
    assert_true(json_is_true(at(ask("fork", "{'step': 40}"), "changed")));
    assert_int_equal(number_at(ask("state", "{}"), "last_step"), 40);
    assert_true(json_equal(ask("frame", "{'step': 39}"), past));
    json_decref(past);
    assert_differs_at(41);
    ask("seek", "{'step': 30}");
    assert_int_equal(number_at(ask("step", "{'count': 30}"), "step"), 60);
    const char *mark = strstr(spelt(ask("events", "{}")), "{\"step\":41,\"kind\":\"difference\"");
    assert_non_null(mark);
    assert_null(strstr(strchr(mark, '}'), "\"difference\""));
}

static void an_edit_that_was_never_played_is_no_part_of_the_past(void **state) {
    (void)state;
    play_to_step_90();
    write_bot("Jump");
    ask("reload", "{}");
    assert_true(json_is_true(at(ask("fork", "{}"), "changed")));
    assert_differs_at(91);
}

static void a_replay_and_a_fork_can_be_forked(void **state) {
    (void)state;
    play_to_step_90();
    ask("save", "{'path': 'a.replay'}");
    ask("open", "{'path': 'a.replay'}");
    assert_true(json_is_false(at(ask("fork", "{'step': 20}"), "changed")));
    assert_int_equal(number_at(ask("step", "{'count': 100}"), "step"), 120);
    write_bot("Jump");
    ask("fork", "{'step': 0}");
    assert_differs_at(1);
}

static void a_fork_that_fails_leaves_the_match(void **state) {
    (void)state;
    expect_refusal("no-match", "fork", "{}");
    play_to_step_90();
    write_bot("Jumpp");
    expect_refusal("unknown-action", "fork", "{'step': 10}");
    expect_refusal("no-such-step", "fork", "{'step': 91}");
    assert_int_equal(number_at(ask("state", "{}"), "last_step"), 90);
}

static wt_verdict verdict_of(const char *path) {
    wt_suite suite = wt_suite_make(studio->runtime);
    assert_int_equal(wt_suite_run(&suite, path, false), WITS_OK);
    assert_int_equal(suite.results.count, 1);
    wt_verdict verdict = suite.results.items[0].verdict;
    if (verdict == WT_VERDICT_BROKEN) {
        fail_msg("%s: %s", path, wt_test_result_cause(suite.results.items)->message);
    }
    wt_suite_free(&suite);
    return verdict;
}

static void a_moment_becomes_a_test(void **state) {
    (void)state;
    play_to_step_90();
    ask("save_test", "{'agent': 1, 'step': 50, 'path': 'tests/did.test'}");
    ask("save_test", "{'agent': 1, 'path': 'should.test', 'wanted': 'Jump'}");
    expect_refusal("file-exists", "save_test", "{'agent': 1, 'path': 'bot.lap'}");
    expect_refusal("outside-folder", "save_test", "{'agent': 1, 'path': '../outside/a.test'}");
    expect_refusal("no-thoughts", "save_test", "{'agent': 1, 'step': 0, 'path': 'a.test'}");
    assert_int_equal(verdict_of("tests/did.test"), WT_VERDICT_PASSED);
    assert_int_equal(verdict_of("should.test"), WT_VERDICT_FAILED);
    write_bot("Jump");
    assert_int_equal(verdict_of("tests/did.test"), WT_VERDICT_FAILED);
    assert_int_equal(verdict_of("should.test"), WT_VERDICT_PASSED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_fork_keeps_the_past_and_marks_the_first_difference_once),
        DESK_TEST(an_edit_that_was_never_played_is_no_part_of_the_past),
        DESK_TEST(a_replay_and_a_fork_can_be_forked),
        DESK_TEST(a_fork_that_fails_leaves_the_match),
        DESK_TEST(a_moment_becomes_a_test),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
