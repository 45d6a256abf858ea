// Team specs: built-in names, lists, counts and folders.
#include "stage.h"

static const char *line_up(stage *self) {
    static char storage[512];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    const wits_match_result *result = wits_match_standing(self->match);
    for (uint32_t team = 0; team < result->team_count; team++) {
        wt_buffer_printf(&text, "[%s:", result->teams[team].name);
        for (uint32_t i = 0; i < result->teams[team].agent_count; i++) {
            wt_buffer_printf(&text, " %s", result->teams[team].agents[i].name);
        }
        wt_buffer_add_string(&text, "]");
    }
    return wt_buffer_text(&text);
}

static void lists_counts_and_unique_names(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "my bots/Zoë.LAP", IDLE);
    test_host_file(&self->host, "a,b:2.lap", IDLE);
    stage_start(self, NULL, "default:2,my bots/Zoë.LAP", "default");
    assert_string_equal(line_up(self), "[default: default default-2 Zoë][default-2: default-3]");
    stage_start(self, NULL, "a,b:2.lap", "easy");
    assert_string_equal(line_up(self), "[a,b:2: a,b:2][easy: easy]");
    self->def.free_for_all = true;
    self->def.team_count = 1;
    stage_start(self, NULL, "easy:2,hard", NULL);
    assert_string_equal(line_up(self), "[easy: easy][easy-2: easy-2][hard: hard]");
}

static void a_folder_fields_the_brains_that_no_other_calls(void **state) {
    stage *self = *state;
    stage_start(self, NULL, WITS_SOURCE_DIR "/tests/arena/squad/:2", "easy");
    assert_string_equal(line_up(self), "[squad: anna anna-2 boris boris-2][easy: easy]");
    assert_string_equal(stage_await(self, WITS_EVENT_SPEECH, 1)->text, "anna: hello");
}

static void a_file_plays_at_the_default_skill(void **state) {
    stage *self = *state;
    test_host_file(&self->host, "mine.lap", IDLE);
    stage_start(self, NULL, "mine.lap", "hard");
    assert_int_equal(self->match->lineup.entrants[0].skill, WITS_DEFAULT_SKILL);
    assert_int_equal(self->match->lineup.entrants[1].skill, WITS_DEFAULT_SKILL + 1);
}

static void wrong_teams_are_explained(void **state) {
    static const struct {
        const char *spec;
        wits_status status;
        const char *message;
    } cases[] = {
        {"defualt", WITS_ERROR_NOT_FOUND, "did you mean 'default'?"},
        {"missing.lap", WITS_ERROR_NOT_FOUND, "missing.lap: error: there is no such file"},
        {"easy:0", WITS_ERROR_ARGUMENT, "[bad-count]"},
        {"easy:many", WITS_ERROR_ARGUMENT, "[bad-count]"},
        {"easy:", WITS_ERROR_ARGUMENT, "[bad-count]"},
        {"easy:64", WITS_ERROR_ARGUMENT, "[too-many-agents]"},
        {"easy,,hard", WITS_ERROR_ARGUMENT, "[bad-team]"},
        {"", WITS_ERROR_ARGUMENT, "[bad-team]"},
        {WITS_SOURCE_DIR "/cmake", WITS_ERROR_INPUT, "[empty-team]"},
        {"typo.lap", WITS_ERROR_INPUT, "did you mean 'RunRandomly'?"},
    };
    stage *self = *state;
    test_host_file(&self->host, "typo.lap", ALWAYS("RunRandomlly"));
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        assert_int_equal(stage_try(self, NULL, "easy", cases[i].spec), cases[i].status);
        assert_null(self->match);
        assert_contains(self->host.log, cases[i].message);
    }
    self->def.team_count = 1;
    assert_int_equal(stage_try(self, NULL, "easy:2", NULL), WITS_ERROR_ARGUMENT);
    assert_string_equal(self->host.codes, "too-few-teams ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(lists_counts_and_unique_names),
        stage_test(a_folder_fields_the_brains_that_no_other_calls),
        stage_test(a_file_plays_at_the_default_skill),
        stage_test(wrong_teams_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
