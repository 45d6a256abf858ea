// Plans that call other files, and loading when memory runs out.
#include "posh/rig.h"

static void a_called_plan_takes_arguments_and_finishes_by_its_goal(void **state) {
    rig *test = *state;
    test_host_file(&test->host, "errand.LAP",
                   "((DC life vars($place='HOME) (goal (done)) (drives ((a go)))))");
    rig_start(test, NULL, PLAN("(AP p (bot.errand('BASE) wave))", "((a p))"));
    assert_ticks(test, 2, "+go(BASE,1) go | go");
    rig_set(test, "done", true);
    assert_ticks(test, 1, "~go(BASE,1) +wave wave");
}

static void a_called_classic_plan_fails_when_it_has_no_drive(void **state) {
    rig *test = *state;
    test_host_file(&test->host, "errand.lap",
                   "((DC life nil (drives ((a (trigger (ready)) walk)))))");
    rig_start(test, NULL, PLAN("(AP p (jump errand wave))", "((a p))"));
    rig_results(test, "jump", "O");
    rig_set(test, "ready", true);
    assert_ticks(test, 2, "+jump jump -jump | +walk walk");
    rig_set(test, "ready", false);
    assert_ticks(test, 1, "~walk +jump jump -jump");
}

static void an_element_comes_before_the_game_and_the_game_before_a_file(void **state) {
    rig *test = *state;
    test_host_file(&test->host, "jump.lap", DRIVES("((a flee))"));
    rig_start(test, NULL, PLAN("(AP walk (jump))", "((a walk))"));
    assert_ticks(test, 1, "+jump jump");
}

static void errors_in_a_called_file_are_told_once_and_traced_to_each_call(void **state) {
    rig *test = *state;
    test_host_file(&test->host, "errand.lap", DRIVES("\n((a wlk))"));
    assert_string_equal(rig_codes(test, NULL, DRIVES("\n((a errand))\n((b errand))")),
                        "unknown-action@2:5 callee-not-loaded@2:5 callee-not-loaded@3:5");
    assert_contains(test->host.log, "errand.lap:2:5");
}

static void files_may_not_call_in_a_circle(void **state) {
    rig *test = *state;
    test_host_file(&test->host, "ping.lap", DRIVES("\n((a pong))"));
    test_host_file(&test->host, "pong.lap", DRIVES("\n\n((a ping))"));
    assert_string_equal(rig_codes(test, NULL, DRIVES("((a ping))")),
                        "call-cycle@3:5 callee-not-loaded@2:5 callee-not-loaded@1:23");
}

// A file called x calls xx twice, which calls xxx twice, and so on down to `*context` letters.
static wits_status read_chain(void *context, const char *path, wits_sink sink) {
    int length = (int)strspn(path, "x");
    char text[256];
    wt_buffer plan = wt_buffer_in(text, sizeof text);
    wt_buffer_printf(&plan, DRIVES("((a x%.*s)) ((b x%.*s))"), length, path, length, path);
    wt_write_string(sink, length == *(int *)context ? DRIVES("((a DoNothing))") : text);
    return WITS_OK;
}

static void note_too_deep(void *context, const wits_diagnostic *diagnostic) {
    *(int *)context += strcmp(diagnostic->code, "brains-too-deep") == 0;
}

static wits_status load_chain(int files, int *too_deep) {
    wits_runtime_def hooks = wits_runtime_defaults();
    hooks.files = (wits_file_hook){.read = read_chain, .context = &files};
    hooks.log = (wits_log){note_too_deep, too_deep};
    wits_runtime *runtime = NULL;
    assert_ok(wits_runtime_create(&hooks, &runtime));
    wits_brain_def def = wits_brain_defaults();
    def.path = "x.lap";
    def.resolver.resolve = wits_resolve_beside;
    assert_ok(wits_vocabulary_create(runtime, &def.vocabulary));
    wits_brain *brain = NULL;
    wits_status status = wits_brain_load(runtime, &def, &brain);
    wits_brain_release(brain);
    wits_vocabulary_release(def.vocabulary);
    wits_runtime_destroy(runtime);
    return status;
}

static void a_chain_of_files_is_loaded_once_each_and_has_a_limit(void **state) {
    (void)state;
    int too_deep = 0;
    assert_ok(load_chain(33, &too_deep));
    assert_int_equal(too_deep, 0);
    assert_int_equal(load_chain(60, &too_deep), WITS_ERROR_INPUT);
    assert_true(too_deep > 0);
}

typedef struct attempt {
    rig *test;
    const char *text;
    wits_status expected;
} attempt;

static wits_status try_loading(void *context) {
    const attempt *load = context;
    wits_status status = rig_load(load->test, NULL, load->text);
    assert_true(status == load->expected || status == WITS_ERROR_MEMORY);
    assert_int_equal(load->test->brain != NULL, status == WITS_OK);
    return status == load->expected ? WITS_OK : status;
}

static void loading_survives_each_allocation_failing(void **state) {
    rig *test = *state;
    test->lint = true;
    test_host_file(&test->host, "errand.lap", "((DC life vars($place='HOME) (drives ((a go)))))");
    attempt loads[] = {
        {test,
         PLAN("(C k vars($x=\"s\") (elements ((s (trigger ((sees('ENEMY)))) p($x, 2))) ((t d))))"
              "(AP p vars($y=1) (errand('BASE) errand walk($y) shout)) (AD d ((goal (done)) (k)))",
              "((a k (hz 2))) ((b arm))"),
         WITS_OK},
        {test, "((C k (seconds 1) (goal (done)) (elements ((s (trigger (* ready)) errand 2)))))",
         WITS_OK},
        {test, "# notes\n" DRIVES("((a walk)))"), WITS_ERROR_INPUT},
        {test, DRIVES("((a wlk))"), WITS_ERROR_INPUT},
    };
    for (size_t i = 0; i < WT_COUNT(loads); i++) {
        test_each_allocation_failing(&test->host, try_loading, &loads[i]);
    }
}

// Memory comes in blocks, so moving the plan along within them makes each small request the one
// that is refused.
static void loading_survives_a_refusal_at_any_point(void **state) {
    rig *test = *state;
    test->lint = true;
    char text[8192];
    for (int padding = 0; padding < 4096; padding += 24) {
        wt_buffer plan = wt_buffer_in(text, sizeof text);
        wt_buffer_printf(&plan, "%*s%s", padding, "",
                         PLAN("(AP p vars($y='HOME) (go($y, 2) walk(\"s\", $z=$y)))",
                              "((a (trigger ((mood \"calm\") (sees('ENEMY)))) p('BASE)))"));
        attempt load = {test, text, WITS_OK};
        test_each_allocation_failing(&test->host, try_loading, &load);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(a_called_plan_takes_arguments_and_finishes_by_its_goal),
        test_with_rig(a_called_classic_plan_fails_when_it_has_no_drive),
        test_with_rig(an_element_comes_before_the_game_and_the_game_before_a_file),
        test_with_rig(errors_in_a_called_file_are_told_once_and_traced_to_each_call),
        test_with_rig(files_may_not_call_in_a_circle),
        test_with_rig(a_chain_of_files_is_loaded_once_each_and_has_a_limit),
        test_with_rig(loading_survives_each_allocation_failing),
        test_with_rig(loading_survives_a_refusal_at_any_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
