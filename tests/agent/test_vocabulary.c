// Defining and exporting words.
#include "agent/troupe.h"
#include "agent/vocabulary.h"

static wits_value answer(const wits_call *call) {
    (void)call;
    return wits_nil();
}

static wits_result finish(const wits_call *call) {
    (void)call;
    return WITS_FINISHED;
}

static wits_action_def action(const char *name) {
    wits_action_def def = wits_action_defaults();
    def.name = name;
    def.run = finish;
    return def;
}

static void assert_refused(wits_action_def def, const char *why) {
    test_host_clear_log(&troupe.host);
    assert_int_equal(wits_define_action(troupe.vocabulary, &def), WITS_ERROR_ARGUMENT);
    assert_string_equal(troupe.host.codes, "bad-definition ");
    assert_contains(troupe.host.log, why);
    assert_null(wits_vocabulary_word(troupe.vocabulary, 1));
}

static void a_bad_def_is_refused_with_its_reason(void **state) {
    (void)state;
    assert_refused(action(NULL), "it has no name");
    assert_refused(action("act"), "the action 'act': it is already defined");
    assert_refused((wits_action_def){.name = "go", .run = finish}, "its defaults function");
    wits_action_def def = action("go");
    def.size += 8;
    assert_refused(def, "a later Wits");
    def = action("go");
    def.run = NULL;
    assert_refused(def, "no callback");
    def = action("go");
    def.parameter_count = 2;
    assert_refused(def, "does not point to");
    wits_parameter parameters[2] = {{.name = "to"}, {.name = ""}};
    def.parameters = parameters;
    assert_refused(def, "a parameter has no name");
    parameters[1].name = "to";
    assert_refused(def, "two parameters have one name");
    parameters[1] = (wits_parameter){
        .name = "speed", .type = WITS_TYPE_NUMBER, .optional = true, .fallback = wits_atom("x")};
    assert_refused(def, "not a value that it takes");
    def.parameter_count = WITS_MAX_ARGS + 1;
    assert_refused(def, "too many parameters");
}

static void fields_must_fit_their_types(void **state) {
    (void)state;
    wits_field fields[] = {{"count", WITS_FIELD_INT32, 0, 4}, {"count", WITS_FIELD_DOUBLE, 4, 8}};
    wits_action_def def = action("go");
    def.fields = fields;
    def.field_count = 2;
    assert_refused(def, "two fields have one name");
    fields[1] = (wits_field){"speed", WITS_FIELD_DOUBLE, 4, 4};
    assert_refused(def, "does not fit its size");
    fields[1].size = 1 << 20;
    assert_refused(def, "over 1 MB");
    // This is how 32-bit x86 lays out an int and a double.
    fields[1].size = 8;
    assert_ok(wits_define_action(troupe.vocabulary, &def));
}

static void an_older_def_gets_defaults_for_what_it_lacks(void **state) {
    (void)state;
    wits_action_def old = action("go");
    old.size = offsetof(wits_action_def, results);
    old.results = 0xFF;
    assert_ok(wits_define_action(troupe.vocabulary, &old));
    assert_int_equal(wits_vocabulary_word(troupe.vocabulary, 1)->results, 0);

    wits_crowd_def crowd = wits_crowd_defaults();
    crowd.size = offsetof(wits_crowd_def, threads);
    crowd.threads = 0;
    use_crowd(crowd);
    wits_agent_def agent = role(NULL);
    agent.size = offsetof(wits_agent_def, budget);
    agent.budget = agent.memory_cap = 0;
    ((part *)agent.user)->appetite = 20000;
    cast_as(agent);
    assert_int_equal(tick(0)->work, wits_agent_defaults().budget);
}

static wits_status define_and_export(void *context) {
    char text[] = "Aims \"well\"";
    const char *choices[] = {"FLAK", "LINK", NULL};
    const char *changes[] = {"aim", NULL};
    wits_parameter weapon = {"weapon", text, WITS_TYPE_TEXT, choices, true, wits_string("x.link")};
    wits_action_def aim = action("aim");
    aim.parameters = &weapon;
    aim.parameter_count = 1;
    aim.results = 1 << WITS_FINISHED | 1 << WITS_FAILED;
    aim.changes = changes;
    wits_vocabulary *words = NULL;
    wits_status status = wits_vocabulary_create(context, &words);
    status = status == WITS_OK ? wits_define_action(words, &aim) : status;
    status = status == WITS_OK ? wits_add_sense(words, "aim", "Up\n", answer) : status;
    if (status == WITS_OK) {
        text[0] = '\0';
        choices[0] = changes[0] = NULL;
        char json[1024];
        wt_buffer out = wt_buffer_in(json, sizeof json);
        assert_true(wits_vocabulary_export(words, wt_buffer_sink(&out)));
        assert_string_equal(
            wt_buffer_text(&out),
            "{\"format\": \"wits-vocabulary\", \"version\": 1, \"words\": [\n"
            "  {\"kind\": \"action\", \"name\": \"aim\", \"description\": \"\", "
            "\"results\": [\"FINISHED\", \"FAILED\"], \"changes\": [\"aim\"], \"variadic\": false, "
            "\"parameters\": [{\"name\": \"weapon\", \"description\": \"Aims \\\"well\\\"\", "
            "\"type\": \"text\", \"choices\": [\"FLAK\", \"LINK\"], \"optional\": true, "
            "\"default\": \"LINK\"}]},\n"
            "  {\"kind\": \"sense\", \"name\": \"aim\", \"description\": \"Up\\n\", "
            "\"type\": \"any\", \"variadic\": false, \"parameters\": []}\n]}\n");
        out = wt_buffer_in(json, 100);
        assert_false(wits_vocabulary_export(words, wt_buffer_sink(&out)));
    }
    wits_vocabulary_release(words);
    return status;
}

static void defs_are_copied_and_exported_as_json(void **state) {
    test_each_allocation_failing(*state, define_and_export, troupe.host.runtime);
}

static const char *loose_action(const char *name) {
    const wt_primitive *found =
        wt_vocabulary_find_loosely(troupe.vocabulary, WITS_WORD_ACTION, name);
    return found ? found->word.name : "none";
}

static void a_loose_spelling_finds_the_exact_word_or_else_the_first_of_its_kind(void **state) {
    (void)state;
    assert_ok(wits_add_sense(troupe.vocabulary, "run.for.item?", "", answer));
    assert_string_equal(loose_action("run-for-item"), "none");
    assert_ok(wits_add_action(troupe.vocabulary, "RunForItem", "", finish));
    assert_ok(wits_add_action(troupe.vocabulary, "run_for_item", "", finish));
    assert_string_equal(loose_action("run-for-item"), "RunForItem");
    assert_string_equal(loose_action("_runforitem?"), "RunForItem");
    assert_string_equal(loose_action("run_for_item"), "run_for_item");
    assert_string_equal(loose_action("run-for-items"), "none");
    assert_null(wt_vocabulary_find_loosely(NULL, WITS_WORD_ACTION, "act"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_troupe(a_bad_def_is_refused_with_its_reason),
        test_with_troupe(fields_must_fit_their_types),
        test_with_troupe(an_older_def_gets_defaults_for_what_it_lacks),
        test_with_troupe(defs_are_copied_and_exported_as_json),
        test_with_troupe(a_loose_spelling_finds_the_exact_word_or_else_the_first_of_its_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
