#include "contract/porter.h"

#include <stdio.h>

#include "base/compiler.h"
#include "base/hash.h"

enum {
    WEIGHT = 7
};

typedef struct progress {
    int32_t runs;
} progress;

#define APPEND(text, ...) snprintf((text) + strlen(text), sizeof(text) - strlen(text), __VA_ARGS__)

static porter_world *world_of(const wits_call *call) {
    return call->user;
}

static void start(const wits_call *call) {
    porter_world *world = world_of(call);
    world->open++;
    APPEND(world->journal, "+%s", (const char *)call->context);
    if (call->arg_count) {
        APPEND(world->journal, "(%s,%g)", call->args[0].as.text, call->args[1].as.number);
    }
    APPEND(world->journal, " ");
}

static void stop(const wits_call *call, wits_stop_reason reason) {
    porter_world *world = world_of(call);
    world->open--;
    APPEND(world->journal, "-%s:%s ", (const char *)call->context, wits_stop_reason_text(reason));
}

static wits_result run(const wits_call *call) {
    porter_world *world = world_of(call);
    const char *name = call->context;
    int32_t runs = ++((progress *)call->state)->runs;
    world->hash = wt_hash_add(wt_hash_add(world->hash, (uint64_t)call->now), (uint64_t)runs);
    if (strcmp(name, "carry") != 0) {
        return strcmp(name, "nod") == 0 ? WITS_FINISHED : WITS_RUNNING;
    }
    wits_message message;
    for (uint32_t i = 0; wits_agent_message(call->agent, i, &message); i++) {
        world->letters++;
    }
    if (world->failures == 0) {
        return WITS_RUNNING;
    }
    world->failures--;
    return WITS_FAILED;
}

static wits_value alarm(const wits_call *call) {
    return wits_boolean(world_of(call)->alarm);
}

static wits_value done(const wits_call *call) {
    return wits_boolean(world_of(call)->done);
}

static wits_value relieved(const wits_call *call) {
    return wits_boolean(world_of(call)->relieved);
}

static wits_value weight(const wits_call *call) {
    (void)call;
    return wits_number(WEIGHT);
}

static void define_words(wits_vocabulary *vocabulary) {
    static const wits_parameter load[] = {{.name = "what", .type = WITS_TYPE_TEXT},
                                          {.name = "amount", .type = WITS_TYPE_NUMBER}};
    static const wits_field fields[] = {WITS_FIELD(progress, runs, WITS_FIELD_INT32)};
    static char names[][8] = {"carry", "flee", "rest", "nod"};
    assert_ok(wits_add_sense(vocabulary, "alarm", "", alarm));
    assert_ok(wits_add_sense(vocabulary, "done", "", done));
    assert_ok(wits_add_sense(vocabulary, "relieved", "", relieved));
    assert_ok(wits_add_sense(vocabulary, "weight", "", weight));
    for (size_t i = 0; i < WT_COUNT(names); i++) {
        wits_action_def def = wits_action_defaults();
        def.name = def.context = names[i];
        def.start = start;
        def.run = run;
        def.stop = stop;
        def.parameters = load;
        def.parameter_count = i == 0 ? WT_COUNT(load) : 0;
        def.fields = fields;
        def.field_count = WT_COUNT(fields);
        assert_ok(wits_define_action(vocabulary, &def));
    }
}

static void record(void *context, const wits_trace_event *event) {
    porter *self = context;
    if (event->kind != WITS_TRACE_START && event->kind != WITS_TRACE_STOP) {
        return;
    }
    // Each file is called by the one before.
    const wits_graph *graph = wits_brain_graph(event->brain);
    assert_string_equal(graph->files[0].path, self->paths[event->depth]);
    bool is_call = graph->nodes[event->node].callee != NULL;
    APPEND(self->world.trace, "%u%c%s", (unsigned)event->depth,
           event->kind == WITS_TRACE_START ? '+' : '-', is_call ? "brain" : "action");
    if (event->kind == WITS_TRACE_STOP) {
        APPEND(self->world.trace, ":%s", wits_stop_reason_text((wits_stop_reason)event->detail));
        self->world.relieved |= is_call && event->detail == WITS_STOP_FINISHED;
    }
    APPEND(self->world.trace, " ");
}

int porter_open(void **state) {
    porter *self = test_calloc(1, sizeof *self);
    test_host_open(&self->host);
    assert_ok(wits_vocabulary_create(self->host.runtime, &self->vocabulary));
    define_words(self->vocabulary);
    *state = self;
    return 0;
}

int porter_close(void **state) {
    porter *self = *state;
    wits_crowd_destroy(self->crowd);
    assert_int_equal(self->world.open, 0);
    wits_vocabulary_release(self->vocabulary);
    test_host_close(&self->host);
    test_free(self);
    return 0;
}

void porter_file(porter *self, const char *name, const char *extension, const char *text) {
    assert_true(self->path_count < WT_COUNT(self->paths));
    char *path = self->paths[self->path_count++];
    snprintf(path, sizeof self->paths[0], "%s%s", name, extension);
    test_host_file(&self->host, path, text);
}

wits_status porter_load(porter *self, wits_brain **brain) {
    wits_brain_def def = wits_brain_defaults();
    def.path = self->paths[0];
    def.vocabulary = self->vocabulary;
    def.resolver.resolve = wits_resolve_beside;
    return wits_brain_load(self->host.runtime, &def, brain);
}

void porter_start(porter *self, uint32_t budget) {
    wits_crowd_destroy(self->crowd);
    assert_int_equal(self->world.open, 0);
    self->world = (porter_world){0};
    assert_ok(wits_crowd_create(self->host.runtime, NULL, &self->crowd));
    assert_ok(wits_crowd_set_tracer(self->crowd, (wits_tracer){record, self}));
    wits_agent_def def = wits_agent_defaults();
    def.name = "porter";
    def.user = &self->world;
    def.budget = budget;
    if (porter_load(self, &def.brain) != WITS_OK) {
        fail_msg("%s", self->host.log);
    }
    assert_ok(wits_agent_create(self->crowd, &def, &self->agent));
    wits_brain_release(def.brain);
    assert_ok(wits_agent_set_traced(self->agent, true));

    uint64_t cells[8];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    wits_value amount = wits_number(WEIGHT);
    assert_ok(wits_crowd_assert(self->crowd, wits_term(&scratch, "weighs", &amount, 1)));
}

void porter_tick(porter *self, uint32_t count) {
    while (count-- > 0) {
        self->world.now += WITS_MILLISECONDS(100);
        assert_ok(wits_crowd_tick(self->crowd, self->world.now, &self->report));
    }
}

void porter_set(porter *self, const char *name, bool holds) {
    *(strcmp(name, "alarm") == 0 ? &self->world.alarm : &self->world.done) = holds;
    assert_ok(holds ? wits_agent_assert(self->agent, wits_atom(name), WITS_SOURCE_PERCEPT)
                    : wits_agent_retract(self->agent, wits_atom(name)));
}
