// Whole brains, with each allocation refused in turn: every piece of a region counts as one here.
// Give it the paths of other brains to try those.
#include <wits/inspect.h>
#include <wits/wits.h>

#include "base/compiler.h"
#include "support/image.h"

enum {
    AGENTS = 2,
    TICKS = 8
};

typedef struct trial {
    test_host host;
    const char *path;
    wits_brain *brain;
    wits_brain *edited;
    wits_crowd *crowd;
    wits_agent agents[AGENTS];
    wits_time now;
    uint32_t draws;
    int32_t open_actions;
    unsigned char save[1 << 20];
    size_t save_size;
    int32_t open_at_save;
} trial;

static uint32_t draw(const wits_call *call, uint32_t limit) {
    return (uint32_t)(wt_scramble(++((trial *)call->user)->draws) % limit);
}

static wits_value sense(const wits_call *call) {
    return wits_number(draw(call, 2) ? draw(call, 2) : draw(call, 300));
}

static void start(const wits_call *call) {
    ((trial *)call->user)->open_actions++;
}

static wits_result run(const wits_call *call) {
    static const wits_result results[] = {WITS_RUNNING, WITS_FINISHED, WITS_FINISHED, WITS_FAILED};
    return results[draw(call, WT_COUNT(results))];
}

static void stop(const wits_call *call, wits_stop_reason reason) {
    (void)reason;
    ((trial *)call->user)->open_actions--;
}

// The game has whatever word is no brain's name.
static wits_status resolve(void *context, const wits_request *request, wits_brain **brain) {
    wits_status status = wits_resolve_beside(context, request, brain);
    if (status != WITS_ERROR_NOT_FOUND || !request->vocabulary) {
        return status;
    }
    if (request->kind == WITS_WORD_ACTION) {
        wits_action_def def = wits_action_defaults();
        def.name = request->name;
        def.start = start;
        def.run = run;
        def.stop = stop;
        def.variadic = true;
        return wits_define_action(request->vocabulary, &def);
    }
    wits_sense_def def = wits_sense_defaults();
    def.name = request->name;
    def.query = sense;
    def.variadic = true;
    return (request->kind == WITS_WORD_SENSE ? wits_define_sense
                                             : wits_define_function)(request->vocabulary, &def);
}

static wits_status load(trial *self, wits_brain **brain) {
    wits_brain_def def = wits_brain_defaults();
    def.path = self->path;
    def.lint = true;
    def.resolver.resolve = resolve;
    wits_status status = wits_vocabulary_create(self->host.runtime, &def.vocabulary);
    status = status == WITS_OK ? wits_brain_load(self->host.runtime, &def, brain) : status;
    wits_vocabulary_release(def.vocabulary);
    return status;
}

static uint64_t hash_graph(const wits_brain *brain) {
    const wits_graph *graph = wits_brain_graph(brain);
    uint64_t hash = wt_hash_add(graph->edge_count, graph->editable_count);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        hash = wt_hash_bytes(hash, graph->nodes[i].id, strlen(graph->nodes[i].id));
        hash = wt_hash_bytes(hash, graph->nodes[i].label, strlen(graph->nodes[i].label));
    }
    return hash;
}

// A load that does without an allocation must lose nothing by it.
static wits_status load_and_release(void *context) {
    trial *self = context;
    int32_t before = self->host.live_bytes;
    wits_brain *brain = NULL;
    wits_status status = load(self, &brain);
    assert_int_equal(brain != NULL, status == WITS_OK);
    assert_true(!brain || hash_graph(brain) == hash_graph(self->brain));
    wits_brain_release(brain);
    assert_int_equal(self->host.live_bytes, before);
    return status;
}

static void ignore_event(void *context, const wits_trace_event *event) {
    (void)context;
    (void)event;
}

static wits_status make_crowd(trial *self) {
    return wits_crowd_create(self->host.runtime, NULL, &self->crowd);
}

static wits_status make_agents(trial *self) {
    static const char *const names[AGENTS] = {"first", "second"};
    wits_crowd_set_tracer(self->crowd, (wits_tracer){ignore_event, NULL});
    wits_value args[WITS_MAX_ARGS];
    for (size_t i = 0; i < WT_COUNT(args); i++) {
        args[i] = wits_atom("first");
    }
    wits_status status = WITS_OK;
    for (uint32_t i = 0; status == WITS_OK && i < AGENTS; i++) {
        wits_agent_def def = wits_agent_defaults();
        def.brain = self->brain;
        def.name = names[i];
        def.user = self;
        def.budget = 500;
        def.args = args;
        def.arg_count = wits_brain_graph(self->brain)->parameter_count;
        status = self->agents[i].crowd ? WITS_OK
                                       : wits_agent_create(self->crowd, &def, &self->agents[i]);
    }
    wits_agent_set_traced(self->agents[0], true);
    return status;
}

// The events are the first words of the brain's own labels, so that some of them mean something.
static wits_status play(trial *self) {
    const wits_graph *graph = wits_brain_graph(self->brain);
    wits_status status = WITS_OK;
    for (uint32_t i = 0; status == WITS_OK && i < TICKS * 4; i++) {
        wits_value event =
            wits_atom(graph->nodes[wt_scramble(++self->draws) % graph->node_count].label);
        event.length = (uint32_t)strcspn(event.as.text, " ([");
        status = wits_agent_post(self->agents[i % AGENTS], event, 0);
        status = status == WITS_ERROR_STALE ? WITS_OK : status;
        if (status == WITS_OK && i % 4 == 3) {
            status = wits_crowd_tick(self->crowd, self->now += WITS_MILLISECONDS(250), NULL);
        }
    }
    return status;
}

static wits_status save(trial *self) {
    self->open_at_save = self->open_actions;
    return wits_crowd_save(self->crowd, self->save, sizeof self->save, &self->save_size);
}

static wits_status restore(trial *self) {
    wits_restore_def def = wits_restore_defaults();
    def.bytes = self->save;
    def.byte_count = self->save_size;
    wits_status status = wits_crowd_restore(self->crowd, &def);
    self->open_actions = status == WITS_OK ? self->open_at_save : self->open_actions;
    return status;
}

static wits_status reload(trial *self) {
    return wits_crowd_reload(self->crowd, &self->brain, &self->edited, 1, NULL);
}

// A step that lacked memory is taken again, and must then succeed.
static wits_status live(void *context) {
    static wits_status (*const steps[])(trial *) = {make_crowd, make_agents, play,   save, play,
                                                    restore,    play,        reload, play};
    trial *self = context;
    int32_t before = self->host.live_bytes;
    memset(self->agents, 0, sizeof self->agents);
    self->now = self->draws = 0;
    wits_status first_failure = WITS_OK;
    for (size_t i = 0; i < WT_COUNT(steps); i++) {
        wits_status status = steps[i](self);
        if (status != WITS_OK) {
            assert_int_equal(status, WITS_ERROR_MEMORY);
            assert_ok(first_failure);
            first_failure = status;
            assert_ok(steps[i](self));
        }
    }
    wits_crowd_destroy(self->crowd);
    assert_int_equal(self->open_actions, 0);
    assert_int_equal(self->host.live_bytes, before);
    return first_failure;
}

static void each_allocation_may_fail(void **state) {
    static trial self;
    self = (trial){.path = *state};
    test_host_open(&self.host);
    assert_ok(load(&self, &self.brain));
    test_each_allocation_failing(&self.host, load_and_release, &self);
    assert_ok(load(&self, &self.edited));
    test_each_allocation_failing(&self.host, live, &self);
    wits_brain_release(self.brain);
    wits_brain_release(self.edited);
    test_host_close(&self.host);
}

static int try_brain(const char *path) {
    const struct CMUnitTest one[] = {{path, each_allocation_may_fail, NULL, NULL, (void *)path}};
    return cmocka_run_group_tests(one, NULL, NULL);
}

int main(int count, char **paths) {
    static const char *const usual[] = {
        WITS_SOURCE_DIR "/assets/deathmatch/teams/easy.lap",
        WITS_SOURCE_DIR "/examples/agentspeak/recovery.asl",
        WITS_SOURCE_DIR "/examples/charts/creature.mmd",
        WITS_SOURCE_DIR "/examples/rules/agent1.puml",
        WITS_SOURCE_DIR "/bench/guards/guard.lap",
#ifdef WITS_TEST_XML
        WITS_SOURCE_DIR "/examples/charts/zombie.scxml",
#endif
    };
    int failures = 0;
    for (int i = 1; i < count; i++) {
        failures += try_brain(paths[i]);
    }
    for (size_t i = 0; count == 1 && i < WT_COUNT(usual); i++) {
        failures += try_brain(usual[i]);
    }
    return failures != 0;
}
