#include "chart/rig.h"

#include "base/buffer.h"

static wt_buffer open_journal(rig *test) {
    size_t length = strlen(test->journal);
    return wt_buffer_in(test->journal + length, sizeof test->journal - length);
}

static void print(void *context, wits_agent agent, wits_level level, const char *text) {
    (void)agent;
    (void)level;
    wt_buffer out = open_journal(context);
    wt_buffer_printf(&out, "%s ", text);
    wt_buffer_text(&out);
}

typedef struct deed {
    const char *name;
    wits_result result;
    wits_parameter parameter;
} deed;

static wits_result act(const wits_call *call) {
    const deed *self = call->context;
    wt_buffer out = open_journal(call->user);
    wt_buffer_add_string(&out, self->name);
    for (uint32_t i = 0; i < call->arg_count; i++) {
        wt_buffer_add_string(&out, ":");
        wits_value_print(call->args[i], wt_buffer_sink(&out));
    }
    wt_buffer_add_string(&out, " ");
    wt_buffer_text(&out);
    return self->result;
}

static void stop(const wits_call *call, wits_stop_reason reason) {
    if (reason == WITS_STOP_INTERRUPTED || reason == WITS_STOP_RELOADED) {
        wt_buffer out = open_journal(call->user);
        wt_buffer_printf(&out, "%s ", wits_stop_reason_text(reason));
        wt_buffer_text(&out);
    }
}

static wits_value flag(const wits_call *call) {
    return wits_boolean(((const rig *)call->user)->flag);
}

static wits_value level(const wits_call *call) {
    return wits_number(((const rig *)call->user)->level);
}

static wits_value foe(const wits_call *call) {
    (void)call;
    return wits_entity(7);
}

static wits_value places(const wits_call *call) {
    (void)call;
    static uint64_t cells[32];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    wits_value items[] = {wits_number(4), wits_atom("north"), wits_nil()};
    return wits_list(&scratch, items, WT_COUNT(items));
}

static wits_value echo(const wits_call *call) {
    return call->args[0];
}

static void define_words(wits_vocabulary *vocabulary) {
    static const char *const sides[] = {"left", "right", NULL};
    static deed deeds[] = {{"last", WITS_RUNNING, {0}},
                           {"once", WITS_RUNNING_ONCE, {0}},
                           {"quick", WITS_FINISHED, {0}},
                           {"flop", WITS_FAILED, {0}},
                           {"aim", WITS_FINISHED, {.name = "at", .type = WITS_TYPE_ENTITY}},
                           {"pick", WITS_FINISHED, {.name = "side", .choices = sides}}};
    for (size_t i = 0; i < WT_COUNT(deeds); i++) {
        wits_action_def def = wits_action_defaults();
        def.name = deeds[i].name;
        def.run = act;
        def.stop = stop;
        def.context = &deeds[i];
        def.parameters = &deeds[i].parameter;
        def.parameter_count = deeds[i].parameter.name != NULL;
        def.variadic = !def.parameter_count;
        assert_ok(wits_define_action(vocabulary, &def));
    }
    assert_ok(wits_add_sense(vocabulary, "flag", "", flag));
    assert_ok(wits_add_sense(vocabulary, "level", "", level));
    assert_ok(wits_add_sense(vocabulary, "foe", "", foe));
    assert_ok(wits_add_sense(vocabulary, "places", "", places));
    wits_parameter any = {.name = "value"};
    wits_sense_def def = wits_sense_defaults();
    def.name = "echo";
    def.query = echo;
    def.parameters = &any;
    def.parameter_count = 1;
    assert_ok(wits_define_function(vocabulary, &def));
}

int rig_open(void **state) {
    rig *test = *state = test_calloc(1, sizeof *test);
    test_host_open(&test->host);
    assert_ok(wits_vocabulary_create(test->host.runtime, &test->vocabulary));
    define_words(test->vocabulary);
    test->brain_def = wits_brain_defaults();
    test->brain_def.path = "test.scxml";
    test->brain_def.vocabulary = test->vocabulary;
    test->brain_def.resolver.resolve = wits_resolve_beside;
    test->agent_def = wits_agent_defaults();
    test->agent_def.user = test;
    test->agent_def.name = "me";
    return 0;
}

int rig_close(void **state) {
    rig *test = *state;
    wits_crowd_destroy(test->crowd);
    wits_vocabulary_release(test->vocabulary);
    test_host_close(&test->host);
    test_free(test);
    return 0;
}

wits_status try_load(rig *test, const char *source, wits_brain **brain) {
    wits_brain_def def = test->brain_def;
    def.text = source;
    def.text_size = strlen(source);
    test_host_clear_log(&test->host);
    return wits_brain_load(test->host.runtime, &def, brain);
}

static wits_brain *load(rig *test, const char *source) {
    wits_brain *brain = NULL;
    if (try_load(test, source, &brain) != WITS_OK) {
        fail_msg("%s", test->host.log);
    }
    return brain;
}

wits_outcome start(rig *test, const char *source) {
    wits_crowd_def crowd = wits_crowd_defaults();
    crowd.services = (wits_services){.print = print, .allow_files = true, .context = test};
    wits_crowd_destroy(test->crowd);
    test->crowd = NULL;
    test->journal[0] = '\0';
    test->now = 0;
    wits_agent_def def = test->agent_def;
    def.brain = load(test, source);
    assert_ok(wits_crowd_create(test->host.runtime, &crowd, &test->crowd));
    assert_ok(wits_agent_create(test->crowd, &def, &test->agent));
    wits_brain_release(def.brain);
    return tick(test);
}

void reload(rig *test, const char *source) {
    wits_brain *brain = load(test, source);
    assert_ok(wits_agent_reload(test->agent, brain, NULL));
    wits_brain_release(brain);
}

wits_outcome tick(rig *test) {
    assert_ok(wits_crowd_tick(test->crowd, test->now, NULL));
    return wits_agent_outcome(test->agent);
}

wits_outcome pass(rig *test, int milliseconds) {
    test->now += WITS_MILLISECONDS(milliseconds);
    return tick(test);
}

wits_outcome post(rig *test, const char *event) {
    assert_ok(wits_agent_post(test->agent, wits_atom(event), 0));
    return tick(test);
}

wits_outcome post_value(rig *test, const char *event, wits_value value) {
    uint64_t cells[64];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    assert_ok(wits_agent_post(test->agent, wits_term(&scratch, event, &value, 1), 0));
    return tick(test);
}

static wits_machine machine_of(rig *test) {
    wits_machine machine;
    assert_ok(wits_agent_machine(test->agent, &machine));
    return machine;
}

static const char *items_text(wits_value list) {
    static char text[1 << 14];
    wt_buffer out = wt_buffer_in(text, sizeof text);
    for (uint32_t i = 0; i < wits_value_count(list); i++) {
        wt_buffer_add_string(&out, i ? " " : "");
        wits_value_print(wits_value_at(list, i), wt_buffer_sink(&out));
    }
    return wt_buffer_text(&out);
}

const char *states(rig *test) {
    return items_text(machine_of(test).states);
}

const char *data(rig *test) {
    return items_text(machine_of(test).data);
}

double number(rig *test, const char *name) {
    wits_value all = machine_of(test).data;
    for (uint32_t i = 0; i < wits_value_count(all); i++) {
        wits_value value = wits_value_at(wits_value_at(all, i), 0);
        if (wits_value_is(wits_value_name(wits_value_at(all, i)), name)) {
            assert_int_equal(value.kind, WITS_NUMBER);
            return value.as.number;
        }
    }
    fail_msg("there is no '%s'", name);
    return 0;
}
