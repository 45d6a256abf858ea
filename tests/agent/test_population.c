// Spawning and killing, above all from stop callbacks, while the crowd is already changing.
#include "agent/troupe.h"

static uint32_t population(void) {
    uint32_t count = 0;
    for (wits_agent agent = {0}; wits_crowd_next(troupe.crowd, &agent);) {
        count++;
    }
    return count;
}

static void have_a_child_and_die(const wits_call *call) {
    char name[] = "kid";
    wits_agent_def def = role(name);
    assert_ok(wits_agent_spawn(call->agent, &def));
    assert_int_equal(wits_agent_spawn(call->agent, &def), WITS_ERROR_ARGUMENT);
    name[0] = '\0';
    assert_ok(wits_agent_send(call->agent, "kid", NULL, VALUE("welcome")));
    assert_ok(wits_agent_kill(call->agent, "ann"));
    assert_int_equal(wits_agent_kill(call->agent, "ann"), WITS_ERROR_NOT_FOUND);
    assert_true(wits_agent_exists(call->agent));
}

static void spawns_and_kills_commit_after_the_tick_and_their_author_sees_them(void **state) {
    (void)state;
    wits_agent ann = cast("ann");
    const part *parent = part_of(ann);
    assert_int_equal(tick_with(ann, have_a_child_and_die)->ticked, 1);
    assert_false(wits_agent_exists(ann));
    assert_int_equal(parent->reason, WITS_STOP_DESTROYED);
    tick(1);
    assert_journal(wits_crowd_find(troupe.crowd, "kid"), "main:@welcome ");
}

static void spawn_the_kid(const wits_call *call) {
    wits_agent_def def = role("kid");
    assert_ok(wits_agent_spawn(call->agent, &def));
}

static void of_two_spawns_with_one_name_the_first_wins(void **state) {
    (void)state;
    part_of(cast(NULL))->on_run = spawn_the_kid;
    assert_int_equal(tick_with(cast(NULL), spawn_the_kid)->ended_count, 0);
    assert_ptr_equal(part_of(wits_crowd_find(troupe.crowd, "kid")), &troupe.parts[2]);
    assert_string_equal(troupe.host.codes, "name-in-use ");
}

enum {
    CHAIN = 6,
    HEIRS = 8
};

// Agent n kills n + 1, and those before it and itself again, and makes every array grow.
static void take_the_next_along(const wits_call *call) {
    int own = wits_agent_name(call->agent)[0] - '0';
    for (int i = 0; i <= own + 1; i++) {
        wits_agent_kill(call->agent, (char[]){(char)('0' + i), '\0'});
    }
    for (int i = 0; i < HEIRS; i++) {
        wits_agent_def def = role(NULL);
        assert_ok(wits_agent_spawn(call->agent, &def));
    }
    assert_ok(wits_agent_send(call->agent, NULL, NULL, wits_number(own)));
    assert_ok(wits_agent_share(call->agent, VALUE("gone(%d)", own)));
    assert_ok(wits_agent_offer(call->agent, "ghost"));
}

static void finish_acting(wits_agent agent) {
    part_of(agent)->result = WITS_FINISHED;
    tick(1);
}

static void destroy(wits_agent agent) {
    assert_ok(wits_agent_destroy(agent));
}

static void restart(wits_agent agent) {
    assert_ok(wits_agent_restart(agent));
}

static void reload(wits_agent agent) {
    wits_brain *other = load_puppet("other");
    assert_ok(wits_agent_reload(agent, other, NULL));
    wits_brain_release(other);
}

static void fault(const wits_call *call) {
    wits_call_fault(call, "broke");
}

static void break_down(wits_agent agent) {
    assert_int_equal(tick_with(agent, fault)->ended_count, 1);
}

static wits_agent cast_chain(void) {
    use_crowd(wits_crowd_defaults());
    for (int i = CHAIN - 1; i >= 0; i--) {
        part_of(cast((char[]){(char)('0' + i), '\0'}))->on_stop = take_the_next_along;
    }
    tick(0);
    return wits_crowd_find(troupe.crowd, "0");
}

static void a_stop_may_send_share_spawn_and_kill_whatever_caused_it(void **state) {
    (void)state;
    void (*const causes[])(wits_agent) = {finish_acting, destroy, restart, reload, break_down};
    for (size_t i = 0; i < WT_COUNT(causes); i++) {
        causes[i](cast_chain());
        assert_int_equal(population(), CHAIN * HEIRS);
        for (int n = 0; n < CHAIN; n++) {
            assert_int_equal(troupe.parts[n].open, 0);
        }
        wits_agent heir = cast(NULL);
        assert_string_equal(facts_of(heir, "_"),
                            "*gone(0) *gone(1) *gone(2) *gone(3) *gone(4) *gone(5) ");
        assert_int_equal(wits_agent_providers(heir, "ghost", NULL, 0), 0);
        assert_int_equal(tick(2)->ticked, CHAIN * HEIRS + 1);
        assert_string_equal(troupe.parts[CHAIN].journal,
                            "main:@0 main:@1 main:@2 main:@3 main:@4 main:@5 ");
    }
}

static void and_also_while_the_crowd_is_destroyed(void **state) {
    (void)state;
    cast_chain();
    use_crowd(wits_crowd_defaults());
    for (int n = 0; n < CHAIN; n++) {
        assert_int_equal(troupe.parts[n].open, 0);
        assert_int_equal(troupe.parts[n].reason, WITS_STOP_DESTROYED);
    }
}

static void the_list_of_those_that_ended_lasts_while_the_host_adds_agents(void **state) {
    (void)state;
    for (int i = 0; i < 3; i++) {
        part_of(cast(NULL))->outcome = WITS_TICK_FAILED;
    }
    wits_tick_report report = *tick(0);
    assert_int_equal(report.ended_count, 3);
    for (uint32_t i = 0; i < report.ended_count; i++) {
        assert_int_equal(wits_agent_outcome(report.ended[i]), WITS_TICK_FAILED);
        destroy(report.ended[i]);
        for (int n = 0; n < 30; n++) {
            cast(NULL);
        }
    }
    assert_int_equal(population(), 90);
}

// It runs on other threads, so it asserts nothing.
static void spawn_a_helper(const wits_call *call) {
    wits_agent_def def = wits_agent_defaults();
    def.brain = troupe.brain;
    def.user = &troupe.parts[MOST_PARTS - 1];
    wits_agent_spawn(call->agent, &def);
}

static wits_status spawn_on_all_threads(void *context) {
    wits_crowd_def def = wits_crowd_defaults();
    def.threads = 2;
    def.parallel_threshold = 1;
    wits_crowd_destroy(troupe.crowd);
    troupe.part_count = 0;
    wits_status status = wits_crowd_create(context, &def, &troupe.crowd);
    for (int i = 0; status == WITS_OK && i < CHAIN; i++) {
        wits_agent_def parent = role(NULL);
        ((part *)parent.user)->on_run = spawn_a_helper;
        status = wits_agent_create(troupe.crowd, &parent, NULL);
    }
    if (status == WITS_OK) {
        const wits_tick_report *report = NULL;
        status = wits_crowd_tick(troupe.crowd, 0, &report);
        assert_int_equal(population() + report->ended_count, 2 * CHAIN);
    }
    return status;
}

static void without_memory_a_spawn_happens_or_its_parent_faults(void **state) {
    test_each_allocation_failing(*state, spawn_on_all_threads, troupe.host.runtime);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_troupe(spawns_and_kills_commit_after_the_tick_and_their_author_sees_them),
        test_with_troupe(of_two_spawns_with_one_name_the_first_wins),
        test_with_troupe(a_stop_may_send_share_spawn_and_kill_whatever_caused_it),
        test_with_troupe(and_also_while_the_crowd_is_destroyed),
        test_with_troupe(the_list_of_those_that_ended_lasts_while_the_host_adds_agents),
        test_with_troupe(without_memory_a_spawn_happens_or_its_parent_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
