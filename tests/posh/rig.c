#include "posh/rig.h"

#include "base/text.h"

static rig_word *find_word(rig *test, const char *name) {
    size_t at = 0;
    while (strcmp(test->words[at].name, name) != 0) {
        at++;
        assert_true(at < test->word_count);
    }
    return &test->words[at];
}

static wt_buffer *note(rig *test, const char *mark, const char *text) {
    wt_buffer_printf(&test->diary, "%s%s%s", test->diary.size ? " " : "", mark, text);
    return &test->diary;
}

static wits_value answer(const wits_call *call) {
    return ((const rig_word *)call->context)->answer;
}

// Only an enemy is ever seen.
static wits_value answer_sees(const wits_call *call) {
    return wits_boolean(call->args[0].choice == 1 && answer(call).as.boolean);
}

static void note_call(const wits_call *call, const char *mark) {
    const rig_word *word = call->context;
    wt_buffer *diary = note(word->rig, mark, word->name);
    for (uint32_t i = 0; i < call->arg_count; i++) {
        wt_buffer_add_string(diary, i ? "," : "(");
        wits_value_print(call->args[i], wt_buffer_sink(diary));
    }
    wt_buffer_add_string(diary, call->arg_count ? ")" : "");
}

static void note_variables(const wits_call *call, wt_buffer *diary) {
    wits_binding bindings[8];
    uint32_t count = wits_call_variables(call, bindings, WT_COUNT(bindings));
    wt_buffer_add_string(diary, "{");
    for (uint32_t i = 0; i < WT_MIN(count, WT_COUNT(bindings)); i++) {
        wt_buffer_printf(diary, "%s%s=", i ? "," : "", bindings[i].name);
        wits_value_print(bindings[i].value, wt_buffer_sink(diary));
    }
    wt_buffer_add_string(diary, "}");
}

static void start(const wits_call *call) {
    ((rig_word *)call->context)->rig->open_actions++;
    note_call(call, "+");
}

static wits_result run(const wits_call *call) {
    static const char letters[] = "ROFX";
    rig_word *word = call->context;
    wt_buffer *diary = note(word->rig, "", word->name);
    if (word->rig->show_variables) {
        note_variables(call, diary);
    }
    if (word->changes) {
        word->changes->answer = word->changes_to;
    }
    char letter = word->results[0];
    word->results += word->results[1] != '\0';
    return (wits_result)(strchr(letters, letter) - letters);
}

static void stop(const wits_call *call, wits_stop_reason reason) {
    ((rig_word *)call->context)->rig->open_actions--;
    note_call(call, reason == WITS_STOP_FINISHED ? "-" : reason == WITS_STOP_FAILED ? "!" : "~");
}

static rig_word *add_word(rig *test, const char *name) {
    rig_word *word = &test->words[test->word_count++];
    *word = (rig_word){.name = name, .rig = test, .answer = wits_boolean(false), .results = "R"};
    return word;
}

static void add_sense(rig *test, const char *name, wits_type type, const wits_parameter *team) {
    wits_sense_def def = wits_sense_defaults();
    def.name = name;
    def.type = type;
    def.query = team ? answer_sees : answer;
    def.parameters = team;
    def.parameter_count = team != NULL;
    def.context = add_word(test, name);
    assert_ok(wits_define_sense(test->vocabulary, &def));
}

static void add_action(rig *test, wits_action_def def) {
    def.size = sizeof def;
    def.start = start;
    def.run = run;
    def.stop = stop;
    def.context = add_word(test, def.name);
    assert_ok(wits_define_action(test->vocabulary, &def));
}

static void add_words(rig *test) {
    static const char *const senses[] = {"alarm", "done", "hungry", "level", "ready", "tired"};
    static const char *const actions[] = {"eat", "flee", "jump", "rest", "walk", "wave"};
    static const char *const teams[] = {"FRIEND", "ENEMY", NULL};
    static const char *const places[] = {"HOME", "BASE", NULL};
    static const char *const armed[] = {"armed", NULL};
    for (size_t i = 0; i < WT_COUNT(senses); i++) {
        add_sense(test, senses[i], WITS_TYPE_ANY, NULL);
        add_action(test, (wits_action_def){.name = actions[i], .variadic = true});
    }
    add_sense(test, "health", WITS_TYPE_NUMBER, NULL);
    add_sense(test, "armed", WITS_TYPE_BOOLEAN, NULL);
    add_sense(test, "mood", WITS_TYPE_TEXT, NULL);
    add_sense(test, "sees", WITS_TYPE_BOOLEAN,
              &(wits_parameter){.name = "team", .type = WITS_TYPE_TEXT, .choices = teams});
    wits_parameter route[] = {
        {.name = "place", .type = WITS_TYPE_TEXT, .choices = places},
        {.name = "speed", .type = WITS_TYPE_NUMBER, .optional = true, .fallback = wits_number(1)}};
    add_action(test, (wits_action_def){.name = "go", .parameters = route, .parameter_count = 2});
    add_action(test, (wits_action_def){.name = "shout", .results = 1 << WITS_FINISHED});
    add_action(test,
               (wits_action_def){.name = "arm", .results = 1 << WITS_FINISHED, .changes = armed});
    add_action(test,
               (wits_action_def){.name = "aim", .results = 1 << WITS_RUNNING | 1 << WITS_FAILED});
    rig_results(test, "shout", "F");
    rig_results(test, "arm", "F");
    rig_answer(test, "health", wits_number(100));
    rig_answer(test, "mood", wits_string("calm"));
}

void rig_open(rig *test) {
    memset(test, 0, sizeof *test);
    test_host_open(&test->host);
    test->agent_def = wits_agent_defaults();
    test->diary = wt_buffer_in(test->diary_text, sizeof test->diary_text);
    assert_ok(wits_vocabulary_create(test->host.runtime, &test->vocabulary));
    assert_ok(wits_crowd_create(test->host.runtime, NULL, &test->crowd));
    add_words(test);
}

void rig_close(rig *test) {
    wits_crowd_destroy(test->crowd);
    wits_brain_release(test->brain);
    wits_vocabulary_release(test->vocabulary);
    test_host_close(&test->host);
    assert_int_equal(test->open_actions, 0);
}

int rig_setup(void **state) {
    *state = test_malloc(sizeof(rig));
    rig_open(*state);
    return 0;
}

int rig_teardown(void **state) {
    rig_close(*state);
    test_free(*state);
    return 0;
}

wits_status rig_load(rig *test, const char *dialect, const char *text) {
    wits_brain_release(test->brain);
    test_host_clear_log(&test->host);
    wits_brain_def def = wits_brain_defaults();
    def.path = "plan.lap";
    def.text = text;
    def.text_size = strlen(text);
    def.dialect = dialect;
    def.vocabulary = test->vocabulary;
    def.lint = test->lint;
    def.resolver.resolve = wits_resolve_beside;
    return wits_brain_load(test->host.runtime, &def, &test->brain);
}

const char *rig_codes(rig *test, const char *dialect, const char *text) {
    wits_status status = rig_load(test, dialect, text);
    assert_int_equal(status, strstr(test->host.log, ": error: ") ? WITS_ERROR_INPUT : WITS_OK);
    size_t length = strlen(test->host.codes);
    test->host.codes[length - (length > 0)] = '\0';
    return test->host.codes;
}

void rig_assert_findings(rig *test, const char *dialect, const char *marked, const char *codes,
                         const char *file, int line) {
    wt_buffer text = wt_buffer_make(&test->host.allocator);
    char places[512];
    wt_buffer expected = wt_buffer_in(places, sizeof places);
    for (unsigned row = 1, column = 1; *marked; marked++) {
        if (*marked == '@') {
            int length = (int)strcspn(codes, " ");
            wt_buffer_printf(&expected, "%s%.*s@%u:%u", expected.size ? " " : "", length, codes,
                             row, column);
            codes += length + (codes[length] == ' ');
        } else {
            wt_buffer_add(&text, marked, 1);
            row += *marked == '\n';
            column = *marked == '\n' ? 1 : column + !wt_utf8_continues(*marked);
        }
    }
    const char *found = rig_codes(test, dialect, wt_buffer_text(&text));
    wt_buffer_free(&text);
    if (*codes || strcmp(found, wt_buffer_text(&expected)) != 0) {
        print_error("expected \"%s%s\", but found:\n%s\n", places, codes, test->host.log);
        _fail(file, line);
    }
}

void rig_replace_agent(rig *test) {
    if (wits_agent_exists(test->agent)) {
        assert_ok(wits_agent_destroy(test->agent));
    }
    test->agent_def.brain = test->brain;
    assert_ok(wits_agent_create(test->crowd, &test->agent_def, &test->agent));
    wt_buffer_clear(&test->diary);
    test->now = 0;
}

void rig_start(rig *test, const char *dialect, const char *text) {
    if (rig_load(test, dialect, text) != WITS_OK) {
        fail_msg("%s", test->host.log);
    }
    rig_replace_agent(test);
}

void rig_answer(rig *test, const char *sense, wits_value answer) {
    find_word(test, sense)->answer = answer;
}

void rig_set(rig *test, const char *sense, bool answer) {
    rig_answer(test, sense, wits_boolean(answer));
}

void rig_results(rig *test, const char *action, const char *results) {
    find_word(test, action)->results = results;
}

void rig_effect(rig *test, const char *action, const char *sense, bool answer) {
    find_word(test, action)->changes = find_word(test, sense);
    find_word(test, action)->changes_to = wits_boolean(answer);
}

const char *rig_tick(rig *test, int count) {
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            note(test, "", "|");
        }
        wits_outcome outcome = wits_agent_tick(test->agent, test->now);
        if (outcome != WITS_TICK_YIELD) {
            wt_buffer_add_string(note(test, "[", wits_outcome_text(outcome)), "]");
        }
    }
    const char *diary = wt_buffer_text(&test->diary);
    wt_buffer_clear(&test->diary);
    return diary;
}

static int count_open_actions(const rig *test) {
    wits_open_action actions[128];
    uint32_t count = wits_agent_actions(test->agent, actions, WT_COUNT(actions));
    int of_host = 0;
    for (uint32_t i = 0; i < WT_MIN(count, WT_COUNT(actions)); i++) {
        of_host += !wits_brain_graph(actions[i].brain)->nodes[actions[i].node].callee;
    }
    return of_host;
}

void rig_save_into(rig *test, rig *into) {
    wits_restore_def def = wits_restore_defaults();
    assert_int_equal(wits_agent_save(test->agent, NULL, 0, &def.byte_count), WITS_ERROR_LIMIT);
    void *bytes = test_malloc(def.byte_count);
    assert_ok(wits_agent_save(test->agent, bytes, def.byte_count, &def.byte_count));
    def.bytes = bytes;
    test_host_clear_log(&into->host);
    // Restoring neither starts nor stops anything.
    into->open_actions -= count_open_actions(into);
    assert_ok(wits_agent_restore(into->agent, &def));
    into->open_actions += count_open_actions(into);
    test_free(bytes);
}
