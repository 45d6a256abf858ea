#include "contract/stage.h"

#include <stdio.h>

#include "base/hash.h"

static int set_up(void **state) {
    contract *test = test_malloc(sizeof *test);
    test_host_open(&test->host);
    test->engine = *state;
    test->sources = test->engine->sources;
    snprintf(test->errand_path, sizeof test->errand_path, "errand%s", test->sources->extension);
    *state = test;
    return actor_vocabulary_create(test->host.runtime, &test->vocabulary) != WITS_OK;
}

static int tear_down(void **state) {
    contract *test = *state;
    wits_vocabulary_release(test->vocabulary);
    test_host_close(&test->host);
    test_free(test);
    return 0;
}

int contract_run(const struct CMUnitTest *tests, size_t count) {
    int failures = 0;
    for (const contract_engine *row = contract_engines; row->engine; row++) {
        for (size_t i = 0; i < count; i++) {
            contract_engine engine = *row;
            char name[160];
            snprintf(name, sizeof name, "%s/%s: %s", row->engine, row->dialect, tests[i].name);
            struct CMUnitTest one[] = {{name, tests[i].test_func, set_up, tear_down, &engine}};
            failures += cmocka_run_group_tests(one, NULL, NULL);
        }
    }
    return failures != 0;
}

wits_status try_load(contract *test, const char *source, const char *errand, wits_brain **brain) {
    char path[32];
    snprintf(path, sizeof path, "brain%s", test->sources->extension);
    test_host_file(&test->host, test->errand_path, errand ? errand : test->sources->errand);
    wits_brain_def def = wits_brain_defaults();
    def.path = path;
    def.text = source;
    def.text_size = strlen(source);
    def.vocabulary = test->vocabulary;
    def.dialect = test->engine->dialect;
    def.resolver.resolve = wits_resolve_beside;
    return wits_brain_load(test->host.runtime, &def, brain);
}

wits_brain *load(contract *test, const char *source, const char *errand) {
    wits_brain *brain = NULL;
    if (try_load(test, source, errand, &brain) != WITS_OK) {
        fail_msg("%s", test->host.log);
    }
    return brain;
}

void stage_open(stage *on, contract *test, const wits_crowd_def *def) {
    *on = (stage){.test = test};
    assert_ok(wits_crowd_create(test->host.runtime, def, &on->crowd));
}

void stage_close(stage *on) {
    wits_crowd_destroy(on->crowd);
    for (uint32_t i = 0; i < on->count; i++) {
        assert_int_equal(on->actors[i].misuses, 0);
        for (int which = 0; which < DEED_COUNT; which++) {
            assert_int_equal(on->actors[i].open[which], 0);
        }
    }
}

static const char *name_of(uint32_t index) {
    static char names[MOST_ACTORS][12];
    assert_true(index < MOST_ACTORS);
    snprintf(names[index], sizeof names[index], "a%u", (unsigned)index);
    return names[index];
}

actor *stage_add(stage *on, const char *source, const wits_agent_def *def) {
    wits_agent_def agent = def ? *def : wits_agent_defaults();
    actor *added = &on->actors[on->count];
    agent.name = added->friend = name_of(on->count);
    agent.brain = load(on->test, source, NULL);
    agent.user = added;
    assert_ok(wits_agent_create(on->crowd, &agent, &on->agents[on->count++]));
    wits_brain_release(agent.brain);
    return added;
}

void stage_fill(stage *on, uint32_t count) {
    const contract_sources *sources = on->test->sources;
    wits_agent_def def = wits_agent_defaults();
    def.budget = 20; // Small enough that several agents fit in a frame budget together.
    for (uint32_t i = 0; i < count; i++) {
        actor *added = stage_add(on, i % 2 ? sources->guard : sources->caller, &def);
        added->busy = true;
        added->friend = name_of((i + 1) % count);
    }
}

const wits_tick_report *stage_tick(stage *on, uint32_t count) {
    const wits_tick_report *report = NULL;
    do {
        on->now += FRAME;
        assert_ok(wits_crowd_tick(on->crowd, on->now, &report));
        on->work += report->work;
    } while (--count > 0);
    return report;
}

void stage_play(stage *on, uint32_t count) {
    while (count-- > 0) {
        for (uint32_t i = 0; i < on->count; i++) {
            bool alarm = (on->now / FRAME + 3 * i) % 23 >= 19;
            if (alarm != on->actors[i].alarm) {
                stage_set(on, i, "alarm", alarm);
            }
        }
        stage_tick(on, 1);
    }
}

void stage_set(stage *on, uint32_t index, const char *name, bool holds) {
    actor *who = &on->actors[index];
    wits_agent agent = on->agents[index];
    *(strcmp(name, "alarm") == 0 ? &who->alarm : &who->done) = holds;
    assert_ok(holds ? wits_agent_assert(agent, wits_atom(name), WITS_SOURCE_PERCEPT)
                    : wits_agent_retract(agent, wits_atom(name)));
    assert_ok(wits_agent_post(agent, wits_atom(holds ? name : "calm"), 0));
}

uint64_t stage_hash(const stage *on) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < on->count; i++) {
        hash = wt_hash_add(hash, on->actors[i].hash);
    }
    return hash;
}

void stage_reload(stage *on, const char *source, const char *errand) {
    wits_brain *brain = load(on->test, source, errand);
    test_host_clear_log(&on->test->host);
    assert_ok(wits_agent_reload(on->agents[0], brain, NULL));
    wits_brain_release(brain);
}

actor *stage_start_walking(stage *on, contract *test, const char *source) {
    stage_open(on, test, NULL);
    actor *walker = stage_add(on, source, NULL);
    stage_tick(on, A_WHILE);
    assert_int_equal(walker->starts[WALK], 1);
    assert_int_equal(walker->open[WALK], 1);
    return walker;
}
