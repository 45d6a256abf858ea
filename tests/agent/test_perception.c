// The sensory layer: from senses and tagged objects to facts, touching only what changed.
#include "agent/troupe.h"

enum {
    ENEMY = 1,
    FOOD = 2
};

static struct {
    double health;
    bool hurt;
    wits_value mood;
} body;

static wits_value health(const wits_call *call) {
    assert_true(call->arg_count == 0 && call->user == part_of(call->agent));
    return wits_number(*(const double *)call->context);
}

static wits_value hurt(const wits_call *call) {
    (void)call;
    return wits_boolean(body.hurt);
}

static wits_value mood(const wits_call *call) {
    (void)call;
    return body.mood;
}

static wits_value is_odd(const wits_call *call) {
    return wits_boolean(call->args[0].as.entity % 2 == 1);
}

static bool locate(const wits_call *call, const wits_object *object, wits_value *args) {
    (void)call;
    const double *place = object->data;
    for (size_t i = 0; place && i < 2; i++) {
        args[i] = wits_number(place[i]);
    }
    return place != NULL;
}

static const wits_percept percepts[] = {
    {"health", {"Points"}, .sense = health, .context = &body.health, .grain = 10},
    {"hurt", .sense = hurt},
    {"mood", {"Which"}, .sense = mood},
    {"enemy", {"Who"}, .tags = ENEMY},
    {"odd", {"Who"}, .tags = ENEMY, .sense = is_odd},
    {"at", {"What", "X", "Y"}, .tags = ENEMY | FOOD, .describe = locate, .grain = 0.5},
};

static wits_agent cast_watcher(void) {
    memset(&body, 0, sizeof body);
    use_brain("main watch act");
    return cast(NULL);
}

static wits_status perceive(wits_agent agent, const wits_object *objects, uint32_t count) {
    return wits_agent_perceive(agent, percepts, WT_COUNT(percepts), objects, count);
}

// Sets n(Number) for each digit.
static wits_status set_digits(wits_agent agent, const char *digits) {
    wits_value args[16];
    uint32_t count = 0;
    for (; digits[count]; count++) {
        args[count] = wits_number(digits[count] - '0');
    }
    return wits_agent_set_percepts(agent, "n", 1, args, count);
}

static void senses_and_tagged_objects_become_facts(void **state) {
    (void)state;
    wits_agent ann = cast_watcher();
    body.health = 74;
    body.hurt = true;
    double place[] = {1.3, -0.1};
    wits_object objects[] = {{wits_entity(7), ENEMY, place},
                             {wits_entity(8), ENEMY, NULL},
                             {wits_number(0.3), FOOD, place},
                             {wits_atom("rock"), 4, place}};
    assert_ok(perceive(ann, objects, 4));
    assert_string_equal(facts_of(ann, "_"),
                        "health(70) hurt enemy(#7) enemy(#8) odd(#7) at(#7,1.5,0) at(0.3,1.5,0) ");
    tick(0);
    part_of(ann)->journal[0] = '\0';

    body.health = 66;
    body.hurt = false;
    body.mood = wits_atom("calm");
    place[0] = 2;
    assert_ok(perceive(ann, objects + 1, 2));
    tick(0);
    assert_journal(ann, "main:-hurt main:+mood(calm) main:-enemy(#7) main:-odd(#7) "
                        "main:-at(#7,1.5,0) main:-at(0.3,1.5,0) main:+at(0.3,2,0) ");
}

static void what_has_not_changed_raises_no_event_and_wakes_nobody(void **state) {
    (void)state;
    wits_agent ann = cast_watcher();
    part_of(ann)->outcome = WITS_TICK_BLOCKED;
    assert_ok(set_digits(ann, "1223"));
    tick(0);
    assert_journal(ann, "main:+n(1) main:+n(2) main:+n(3) ");
    assert_ok(set_digits(ann, "3121"));
    assert_int_equal(tick(1)->ticked, 0);
    assert_ok(set_digits(ann, "413"));
    assert_int_equal(tick(2)->ticked, 1);
    assert_journal(ann, "main:-n(2) main:+n(4) ");
}

static void other_sources_and_other_predicates_are_left_alone(void **state) {
    (void)state;
    wits_agent ann = cast_watcher();
    assert_ok(wits_agent_assert(ann, VALUE("n(1)"), WITS_SOURCE_SELF));
    assert_ok(wits_agent_assert(ann, VALUE("n(1,2)"), WITS_SOURCE_PERCEPT));
    assert_ok(wits_agent_assert(ann, VALUE("~n(5)"), WITS_SOURCE_PERCEPT));
    assert_ok(set_digits(ann, "12"));
    wits_cursor cursor = {0};
    assert_true(wits_agent_query(ann, VALUE("n(1)"), &cursor));
    assert_int_equal(cursor.sources, WITS_SOURCE_SELF | WITS_SOURCE_PERCEPT);
    assert_ok(set_digits(ann, ""));
    assert_string_equal(facts_of(ann, "_"), "n(1) n(1,2) ~n(5) ");
    cursor = (wits_cursor){0};
    assert_true(wits_agent_query(ann, VALUE("n(1)"), &cursor));
    assert_int_equal(cursor.sources, WITS_SOURCE_SELF);
}

static void only_brains_that_watch_facts_say_that_they_read_them(void **state) {
    assert_false(wits_brain_graph(troupe.brain)->reads_facts);
    test_host_file(*state, "inner", "inner watch");
    use_brain("main +inner");
    assert_true(wits_brain_graph(troupe.brain)->reads_facts);
}

static void snapshots_need_no_care(void **state) {
    (void)state;
    wits_agent ann = cast_watcher();
    wits_value place[] = {wits_atom("bob"), wits_number(1)};
    assert_ok(wits_agent_set_percepts(ann, "at", 2, place, 1));
    place[1] = wits_number(2);
    assert_ok(wits_agent_set_percepts(ann, "at", 2, place, 1));
    tick(0);
    static char images[3][4096];
    size_t sizes[3];
    assert_ok(wits_agent_save(ann, images[2], sizeof images[2], &sizes[2]));
    wits_restore_def def = wits_restore_defaults();
    def.bytes = images[2];
    def.byte_count = sizes[2];
    place[1] = wits_number(3);
    // It goes on from there twice: as it is, and then after going back.
    for (size_t i = 0; i < 2; i++) {
        assert_ok(wits_agent_set_percepts(ann, "at", 2, place, 1));
        assert_ok(wits_agent_save(ann, images[i], sizeof images[i], &sizes[i]));
        assert_string_equal(facts_of(ann, "at(_,3)"), "at(bob,3) ");
        assert_ok(wits_agent_restore(ann, &def));
    }
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(images[0], images[1], sizes[0]);
}

static uint32_t count_matches(wits_agent agent, wits_value pattern) {
    uint32_t count = 0;
    for (wits_cursor cursor = {0}; wits_agent_query(agent, pattern, &cursor); count++) {
        assert_int_equal(cursor.sources, WITS_SOURCE_PERCEPT);
    }
    return count;
}

static void the_facts_are_always_the_last_ones_given(void **state) {
    (void)state;
    enum {
        IDS = 24
    };
    wits_agent ann = cast(NULL);
    wt_random random = wt_random_make(1, 0);
    uint32_t values[IDS] = {0};
    for (int round = 0; round < 1500; round++) {
        wits_value args[2 * IDS];
        uint32_t count = 0;
        uint32_t of_value[4] = {0};
        uint32_t ids = round / 100 % 2 ? IDS : 3;
        uint32_t first = wt_random_below(&random, 4) ? 0 : wt_random_below(&random, ids);
        for (uint32_t i = 0; i < ids; i++) {
            uint32_t id = (first + i) % ids;
            values[id] = wt_random_below(&random, 3) ? wt_random_below(&random, 4) : values[id];
            if (wt_random_below(&random, 10)) {
                args[count++] = wits_entity(id);
                args[count++] = wits_number(values[id]);
                of_value[values[id]]++;
            }
        }
        assert_ok(wits_agent_set_percepts(ann, "at", 2, args, count / 2));
        assert_int_equal(count_matches(ann, VALUE("at(_,_)")), count / 2);
        for (uint32_t i = 0; i < count; i += 2) {
            unsigned id = (unsigned)args[i].as.entity;
            wits_cursor cursor = {0};
            assert_true(wits_agent_query(ann, VALUE("at(#%u,_)", id), &cursor));
            assert_true(wits_value_at(cursor.fact, 1).as.number == values[id]);
        }
        uint32_t value = wt_random_below(&random, 12);
        if (value < 4) {
            assert_int_equal(count_matches(ann, VALUE("at(_,%u)", value)), of_value[value]);
        }
    }
}

static void steady_use_allocates_nothing(void **state) {
    const test_host *host = *state;
    wits_agent ann = cast_watcher();
    int32_t allocations = 0;
    for (uint32_t step = 0; step < 2000; step++) {
        allocations = step == 100 ? host->allocations : allocations;
        double place[] = {step, step % 7};
        wits_object objects[] = {{wits_entity(1), FOOD, place}, {wits_entity(step), ENEMY, place}};
        body.health = step;
        assert_ok(perceive(ann, objects, 1 + step % 2));
        tick(step);
    }
    assert_int_equal(host->allocations, allocations);
}

static void mistakes_are_explained_and_change_nothing(void **state) {
    test_host *host = *state;
    wits_agent ann = cast_watcher();
    static const struct {
        wits_percept percept;
        const char *problem;
    } cases[] = {
        {{.sense = hurt}, "has no name"},
        {{"n", .tags = ENEMY}, "needs an argument for the object"},
        {{"n", {"A"}, .sense = hurt, .describe = locate}, "has both"},
        {{"n", {"A", "B"}, .sense = hurt}, "needs `describe`"},
        {{"n", {"A"}, .sense = mood}, "the percept 'n' has an invalid argument"},
    };
    assert_ok(set_digits(ann, "1"));
    body.mood = wits_value_of_kind(WITS_INVALID);
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        test_host_clear_log(host);
        assert_int_equal(wits_agent_perceive(ann, &cases[i].percept, 1, NULL, 0),
                         WITS_ERROR_ARGUMENT);
        assert_contains(host->log, cases[i].problem);
    }
    assert_int_equal(wits_agent_set_percepts(ann, "n", 1, NULL, 1), WITS_ERROR_ARGUMENT);
    assert_int_equal(perceive(ann, NULL, 1), WITS_ERROR_ARGUMENT);
    assert_string_equal(facts_of(ann, "_"), "n(1) ");
    assert_null(wits_agent_fault(ann));
    assert_ok(wits_agent_destroy(ann));
    assert_int_equal(set_digits(ann, "2"), WITS_ERROR_STALE);
}

static wits_value meddle(const wits_call *call) {
    assert_int_equal(set_digits(call->agent, "9"), WITS_ERROR_BUSY);
    assert_ok(wits_agent_assert(call->agent, VALUE("asked"), WITS_SOURCE_SELF));
    return wits_number(1);
}

static void look_about(const wits_call *call) {
    static const wits_percept meddler = {"n", {"A"}, .sense = meddle, .context = &body};
    const void *context = call->context;
    assert_ok(wits_agent_perceive(call->agent, &meddler, 1, NULL, 0));
    assert_ptr_equal(call->context, context);
}

static void an_action_may_perceive_but_a_percept_may_not(void **state) {
    (void)state;
    wits_agent ann = cast(NULL);
    tick_with(ann, look_about);
    assert_string_equal(facts_of(ann, "_"), "asked n(1) ");
}

static wits_value go_blind(const wits_call *call) {
    wits_call_fault(call, "no eyes");
    return wits_nil();
}

static void a_percept_or_the_memory_cap_can_fault_the_agent(void **state) {
    (void)state;
    wits_agent ann = cast(NULL);
    const wits_percept blind = {"sight", .sense = go_blind};
    assert_ok(wits_agent_perceive(ann, &blind, 1, NULL, 0));
    assert_string_equal(wits_agent_fault(ann), "main: no eyes");

    wits_agent_def def = role(NULL);
    def.memory_cap = 600;
    wits_agent small = cast_as(def);
    assert_int_equal(set_digits(small, "0123456789"), WITS_ERROR_LIMIT);
    assert_contains(wits_agent_fault(small), "600 bytes");
}

static wits_status perceive_twice(void *context) {
    (void)context;
    wits_crowd *crowd = NULL;
    wits_agent_def def = wits_agent_defaults();
    def.brain = troupe.brain;
    def.user = troupe.parts;
    wits_agent ann = {0};
    wits_status status = wits_crowd_create(troupe.host.runtime, NULL, &crowd);
    status = status == WITS_OK ? wits_agent_create(crowd, &def, &ann) : status;
    status = status == WITS_OK ? set_digits(ann, "012345") : status;
    status = status == WITS_OK ? set_digits(ann, "456789") : status;
    if (status != WITS_OK && wits_agent_exists(ann)) {
        // Whatever failed, another try puts it right.
        assert_ok(set_digits(ann, "5"));
        assert_int_equal(count_matches(ann, wits_any()), 1);
    }
    wits_crowd_destroy(crowd);
    return status;
}

static void any_allocation_may_fail(void **state) {
    use_brain("main watch");
    test_each_allocation_failing(*state, perceive_twice, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_troupe(senses_and_tagged_objects_become_facts),
        test_with_troupe(what_has_not_changed_raises_no_event_and_wakes_nobody),
        test_with_troupe(other_sources_and_other_predicates_are_left_alone),
        test_with_troupe(only_brains_that_watch_facts_say_that_they_read_them),
        test_with_troupe(snapshots_need_no_care),
        test_with_troupe(the_facts_are_always_the_last_ones_given),
        test_with_troupe(steady_use_allocates_nothing),
        test_with_troupe(mistakes_are_explained_and_change_nothing),
        test_with_troupe(an_action_may_perceive_but_a_percept_may_not),
        test_with_troupe(a_percept_or_the_memory_cap_can_fault_the_agent),
        test_with_troupe(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
