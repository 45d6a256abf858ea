#include "agent/troupe.h"

#include "agent/loader.h"

struct troupe troupe;

static void start(const wits_call *call) {
    ((part *)call->user)->open++;
}

static wits_result run(const wits_call *call) {
    part *self = call->user;
    self->runs++;
    if (self->on_run) {
        self->on_run(call);
    }
    return self->result;
}

static void stop(const wits_call *call, wits_stop_reason reason) {
    part *self = call->user;
    self->open--;
    self->reason = reason;
    if (self->on_stop) {
        self->on_stop(call);
    }
}

int troupe_setup(void **state) {
    memset(&troupe, 0, sizeof troupe);
    test_host_open(&troupe.host);
    *state = &troupe.host;
    wits_action_def act = wits_action_defaults();
    act.name = "act";
    act.start = start;
    act.run = run;
    act.stop = stop;
    assert_ok(wits_vocabulary_create(troupe.host.runtime, &troupe.vocabulary));
    assert_ok(wits_define_action(troupe.vocabulary, &act));
    use_crowd(wits_crowd_defaults());
    use_brain("main act");
    return 0;
}

int troupe_teardown(void **state) {
    wits_crowd_destroy(troupe.crowd);
    wits_brain_release(troupe.brain);
    wits_vocabulary_release(troupe.vocabulary);
    test_host_close(*state);
    return 0;
}

void use_crowd(wits_crowd_def def) {
    wits_crowd_destroy(troupe.crowd);
    troupe.crowd = NULL;
    troupe.part_count = 0;
    assert_ok(wits_crowd_create(troupe.host.runtime, &def, &troupe.crowd));
}

static wits_status load_file(void *context, const wits_request *request, wits_brain **brain) {
    (void)context;
    wt_loader *caller = ((const wt_request *)request)->loader;
    wits_brain_def def = caller->def;
    def.path = request->name;
    def.text = NULL;
    return wt_load(troupe.host.runtime, &def, &puppet_engine, caller, brain);
}

wits_brain *load_puppet(const char *source) {
    wits_brain_def def = wits_brain_defaults();
    def.path = "main";
    def.text = source;
    def.text_size = strlen(source);
    def.vocabulary = troupe.vocabulary;
    def.resolver.resolve = load_file;
    wits_brain *brain = NULL;
    assert_ok(wt_load(troupe.host.runtime, &def, &puppet_engine, NULL, &brain));
    return brain;
}

void use_brain(const char *source) {
    wits_brain_release(troupe.brain);
    troupe.brain = load_puppet(source);
}

wits_agent_def role(const char *name) {
    assert_true(troupe.part_count < MOST_PARTS);
    wits_agent_def def = wits_agent_defaults();
    def.brain = troupe.brain;
    def.name = name;
    def.user = memset(&troupe.parts[troupe.part_count++], 0, sizeof(part));
    return def;
}

wits_agent cast_as(wits_agent_def def) {
    wits_agent agent;
    assert_ok(wits_agent_create(troupe.crowd, &def, &agent));
    return agent;
}

wits_agent cast(const char *name) {
    return cast_as(role(name));
}

const wits_tick_report *tick(wits_time now) {
    const wits_tick_report *report = NULL;
    assert_ok(wits_crowd_tick(troupe.crowd, now, &report));
    return report;
}

const wits_tick_report *tick_with(wits_agent agent, void (*script)(const wits_call *call)) {
    part *self = part_of(agent);
    uint32_t runs = self->runs;
    self->on_run = script;
    const wits_tick_report *report = tick(0);
    self->on_run = NULL;
    assert_int_equal(self->runs, runs + 1);
    return report;
}

const char *facts_of(wits_agent agent, const char *pattern) {
    static char text[512];
    wt_buffer out = wt_buffer_in(text, sizeof text);
    wits_value wanted = VALUE("%s", pattern);
    wits_cursor cursor = {0};
    while (wits_agent_query(agent, wanted, &cursor)) {
        wt_buffer_printf(&out, "%s%s ", cursor.shared ? "*" : "", show(cursor.fact));
    }
    return wt_buffer_text(&out);
}
