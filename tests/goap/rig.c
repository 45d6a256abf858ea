#include "goap/rig.h"

#include <wits/inspect.h>

#include "base/buffer.h"

static wt_buffer continuing(char *text, size_t size) {
    size_t length = strlen(text);
    return wt_buffer_in(text + length, size - length);
}

static void start(const wits_call *call) {
    rig *self = call->user;
    uint64_t cells[128];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    if (self) {
        wt_buffer out = continuing(self->journal, sizeof self->journal);
        wt_buffer_printf(&out, "%s ",
                         show(wits_term(&scratch, call->context, call->args, call->arg_count)));
    }
}

static wits_result run(const wits_call *call) {
    return call->user ? ((const rig *)call->user)->result : WITS_FINISHED;
}

static void stop(const wits_call *call, wits_stop_reason reason) {
    rig *self = call->user;
    if (self && reason != WITS_STOP_FINISHED) {
        wt_buffer out = continuing(self->journal, sizeof self->journal);
        wt_buffer_printf(&out, "%s ", wits_stop_reason_text(reason));
    }
}

static wits_value health(const wits_call *call) {
    return wits_number(((const rig *)call->user)->health);
}

static void define(rig *self, const char *name, const wits_parameter *parameters, uint32_t count) {
    wits_action_def def = wits_action_defaults();
    def.name = name;
    def.context = (void *)name;
    def.start = start;
    def.run = run;
    def.stop = stop;
    def.parameters = parameters;
    def.parameter_count = count;
    def.variadic = !parameters;
    assert_ok(wits_define_action(self->vocabulary, &def));
}

int rig_setup(void **state) {
    static const char *const names[] = {"walk", "buy", "get", "harvest", "produce", "hunt", "flip"};
    static const char *const gaits[] = {"WALK", "RUN", NULL};
    static const wits_parameter journey[] = {{.name = "to"}, {.name = "gait", .choices = gaits}};
    rig *self = *state = test_calloc(1, sizeof *self);
    test_host_open(&self->host);
    self->crowd_def = wits_crowd_defaults();
    self->agent_def = wits_agent_defaults();
    self->agent_def.user = self;
    assert_ok(wits_vocabulary_create(self->host.runtime, &self->vocabulary));
    for (size_t i = 0; i < WT_COUNT(names); i++) {
        define(self, names[i], NULL, 0);
    }
    define(self, "GoTo", journey, 2);
    define(self, "LieDown", journey, 0);
    assert_ok(wits_add_sense(self->vocabulary, "Health", "", health));
    return 0;
}

int rig_teardown(void **state) {
    rig *self = *state;
    wits_crowd_destroy(self->crowd);
    wits_vocabulary_release(self->vocabulary);
    test_host_close(&self->host);
    test_free(self);
    return 0;
}

wits_status rig_try_load(rig *self, const char *source, wits_brain **brain) {
    wits_brain_def def = wits_brain_defaults();
    def.path = strncmp(source, "((", 2) == 0 ? "a.lap" : "a.goap";
    def.text = source;
    def.text_size = strlen(source);
    def.vocabulary = self->vocabulary;
    def.resolver.resolve = wits_resolve_beside;
    return wits_brain_load(self->host.runtime, &def, brain);
}

static wits_brain *load(rig *self, const char *source) {
    wits_brain *brain = NULL;
    if (rig_try_load(self, source, &brain) != WITS_OK) {
        fail_msg("%s", self->host.log);
    }
    return brain;
}

static void record(void *context, const wits_trace_event *event) {
    rig *self = context;
    wits_value name = wits_value_name(event->value);
    if (wits_value_is(name, "plan") || wits_value_is(name, "replan") ||
        wits_value_is(name, "no_plan")) {
        wt_buffer out = continuing(self->reasons, sizeof self->reasons);
        wt_buffer_printf(&out, "%s ", wits_brain_graph(event->brain)->nodes[event->node].id);
        wits_value_print(event->value, wt_buffer_sink(&out));
        wt_buffer_printf(&out, "\n");
    }
}

wits_agent rig_add(rig *self, const char *source) {
    if (!self->crowd) {
        assert_ok(wits_crowd_create(self->host.runtime, &self->crowd_def, &self->crowd));
        assert_ok(wits_crowd_set_tracer(self->crowd, (wits_tracer){record, self}));
    }
    wits_agent_def def = self->agent_def;
    def.brain = load(self, source);
    assert_ok(wits_agent_create(self->crowd, &def, &self->agent));
    assert_ok(wits_agent_set_traced(self->agent, true));
    wits_brain_release(def.brain);
    return self->agent;
}

void rig_reload(rig *self, const char *source) {
    wits_brain *brain = load(self, source);
    assert_ok(wits_agent_reload(self->agent, brain, NULL));
    wits_brain_release(brain);
}

static void change(const rig *self, const char *facts, bool shared) {
    for (int length; *facts; facts += length + (facts[length] == ' ')) {
        bool gone = *facts == '-';
        facts += gone;
        length = (int)strcspn(facts, " ");
        wits_value fact = VALUE("%.*s", length, facts);
        if (shared) {
            assert_ok((gone ? wits_crowd_retract : wits_crowd_assert)(self->crowd, fact));
        } else {
            assert_ok(gone ? wits_agent_retract(self->agent, fact)
                           : wits_agent_assert(self->agent, fact, WITS_SOURCE_PERCEPT));
        }
    }
}

void rig_tell(const rig *self, const char *facts) {
    change(self, facts, false);
}

void rig_share(const rig *self, const char *facts) {
    change(self, facts, true);
}

void rig_village(rig *self, const char *source) {
    rig_add(self, source);
    rig_share(self, "place(home) sells(shop,ration) provides(farm,rice) provides(armory,bow) "
                    "converts(lab,rice,ration) converts(lab,meat,ration) weapon(bow) "
                    "lives_in(deer,forest) open(shop) open(farm) open(lab) open(armory) "
                    "open(forest)");
    rig_tell(self, "at(home) holding(coins)");
}

void rig_tick(rig *self, uint32_t count) {
    self->journal[0] = self->reasons[0] = '\0';
    while (count-- > 0) {
        assert_ok(wits_crowd_tick(self->crowd, self->now += FRAME, &self->report));
    }
}

const char *rig_describe(rig *self) {
    wt_buffer out = wt_buffer_in(self->description, sizeof self->description);
    assert_ok(wits_agent_describe(self->agent, wt_buffer_sink(&out)));
    char *facts = strstr(wt_buffer_text(&out), "facts:");
    assert_non_null(facts);
    *facts = '\0';
    return self->description;
}
