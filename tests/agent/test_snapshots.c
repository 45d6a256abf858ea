// Copies and saves of a crowd whose agents come and go, and what a save's header refuses.
#include "agent/troupe.h"
#include "support/image.h"

static wits_agent ann;
static wits_agent bob;
static wits_agent nameless;
static test_image image;
static test_image again;

// It has a free slot, a sleeper, a period, a fault, unread mail, a shared fact and an offer.
static void set_the_scene(void) {
    ann = cast("ann");
    wits_agent gone = cast("gone");
    wits_agent_def def = role("bob");
    def.period = 7;
    bob = cast_as(def);
    nameless = cast(NULL);
    wits_agent broken = cast("broken");
    part_of(broken)->result = (wits_result)9;
    tick(10);
    assert_ok(wits_agent_destroy(gone));
    assert_ok(wits_agent_sleep(nameless, 500));
    assert_ok(wits_agent_send(ann, "bob", NULL, VALUE("hi")));
    assert_ok(wits_agent_share(ann, VALUE("flag(#1)")));
    assert_ok(wits_agent_offer(bob, "medic"));
    save_crowd(troupe.crowd, &image);
    test_host_clear_log(&troupe.host);
}

// Returns an agent that was not there before.
static wits_agent change_everything(void) {
    assert_ok(wits_agent_destroy(bob));
    assert_ok(wits_crowd_retract(troupe.crowd, wits_any()));
    for (int i = 0; i < 100; i++) {
        assert_ok(wits_agent_assert(ann, VALUE("n(%d)", i), WITS_SOURCE_SELF));
    }
    wits_agent late = cast("late");
    for (int i = 0; i < 20; i++) {
        cast(NULL);
    }
    tick(1000);
    return late;
}

static void assert_the_scene_is_back(wits_agent late) {
    save_crowd(troupe.crowd, &again);
    assert_same_image(&image, &again);
    assert_false(wits_agent_exists(late));
    assert_false(wits_agent_exists(wits_crowd_find(troupe.crowd, "late")));
    assert_string_equal(wits_agent_name(bob), "bob");
    assert_string_equal(facts_of(ann, "_"), "*flag(#1) ");
    assert_int_equal(wits_agent_providers(ann, "medic", NULL, 0), 1);
    assert_contains(wits_agent_fault(wits_crowd_find(troupe.crowd, "broken")),
                    "main:1:6: the game");
    part_of(bob)->journal[0] = '\0';
    assert_int_equal(tick(20)->ticked, 2);
    assert_journal(bob, "main:@hi ");
    assert_int_equal(tick(500)->ticked, 3);
    wits_agent next = cast(NULL);
    assert_int_equal(next.index, late.index);
    assert_ok(wits_agent_destroy(next));
}

static void a_rollback_brings_back_the_destroyed_and_removes_the_new(void **state) {
    (void)state;
    wits_copy *copy = NULL;
    assert_ok(wits_copy_create(troupe.host.runtime, &copy));
    assert_int_equal(wits_crowd_rollback(troupe.crowd, copy), WITS_ERROR_ARGUMENT);
    set_the_scene();
    assert_ok(wits_crowd_copy(troupe.crowd, copy));
    assert_int_equal(wits_agent_rollback(ann, copy), WITS_ERROR_ARGUMENT);
    for (int round = 0; round < 2; round++) {
        wits_agent late = change_everything();
        assert_ok(wits_crowd_rollback(troupe.crowd, copy));
        assert_the_scene_is_back(late);
    }
    wits_copy_destroy(copy);
}

static wits_status supply(void *context, const char *brain_path, wits_agent_def *def) {
    (void)brain_path;
    def->brain = troupe.brain;
    def->user = context;
    return WITS_OK;
}

static void a_restore_asks_for_the_agents_that_the_crowd_lacks(void **state) {
    (void)state;
    set_the_scene();
    void *user = wits_agent_user(bob);
    wits_agent late = change_everything();
    wits_restore_def def = restore_def_for(&image);
    assert_int_equal(wits_crowd_restore(troupe.crowd, &def), WITS_ERROR_NOT_FOUND);
    assert_contains(troupe.host.log, "an agent 'bob' with the brain 'main'");
    assert_true(wits_agent_exists(late));
    def.supply_agent = supply;
    def.context = user;
    assert_ok(wits_crowd_restore(troupe.crowd, &def));
    assert_the_scene_is_back(late);
}

static void a_damaged_crowd_is_refused_whole_or_runs(void **state) {
    (void)state;
    static test_image bad;
    set_the_scene();
    wits_restore_def good = restore_def_for(&image);
    wits_restore_def def = restore_def_for(&bad);
    good.supply_agent = def.supply_agent = supply;
    good.context = def.context = role(NULL).user;
    def.byte_count = image.size;
    size_t refused = 0;
    for (size_t flip = 0; flip < 2 * image.size; flip++) {
        bad = image;
        bad.bytes[flip / 2] ^= flip % 2 ? 0x03 : 0x48;
        repair_checksum(&bad);
        test_host_clear_log(&troupe.host);
        if (wits_crowd_restore(troupe.crowd, &def) == WITS_OK) {
            tick(1000);
            // Agents take their limits from live namesakes, so those must not be damaged ones.
            use_crowd(wits_crowd_defaults());
            assert_ok(wits_crowd_restore(troupe.crowd, &good));
        } else {
            assert_contains(troupe.host.log, "error: ");
            refused++;
        }
        save_crowd(troupe.crowd, &again);
        assert_same_image(&image, &again);
    }
    assert_in_range(refused, 100, 2 * image.size - 100);
}

static void assert_refused(const test_image *bad, const char *codes) {
    wits_restore_def def = restore_def_for(bad);
    test_host_clear_log(&troupe.host);
    assert_int_equal(wits_agent_restore(ann, &def), WITS_ERROR_INPUT);
    assert_string_equal(troupe.host.codes, codes);
}

static void the_header_says_what_is_wrong_with_a_save(void **state) {
    (void)state;
    set_the_scene();
    assert_refused(&image, "save-of-other-kind ");
    size_t size = 0;
    assert_int_equal(wits_agent_save(ann, NULL, 0, &size), WITS_ERROR_LIMIT);
    assert_int_equal(wits_agent_save(ann, image.bytes, size - 1, &image.size), WITS_ERROR_LIMIT);
    assert_ok(wits_agent_save(ann, image.bytes, size, &image.size));
    assert_memory_equal(image.bytes, "WITSSAVE\1\0\1", 11);
    again = image;
    again.size++;
    repair_checksum(&again);
    assert_refused(&again, "save-damaged ");
    image.bytes[8]++;
    repair_checksum(&image);
    assert_refused(&image, "save-too-new ");
    image.bytes[0]++;
    assert_refused(&image, "not-a-save ");
}

static uint64_t to_nobody(void *context, uint64_t saved) {
    (void)context;
    (void)saved;
    return 0;
}

static void facts_merge_when_their_entities_are_remapped_to_one(void **state) {
    (void)state;
    ann = cast(NULL);
    assert_ok(wits_agent_assert(ann, VALUE("foe(#1)"), WITS_SOURCE_SELF));
    assert_ok(wits_agent_assert(ann, VALUE("foe(#2)"), WITS_SOURCE_SELF));
    save_agent(ann, &image);
    wits_restore_def def = restore_def_for(&image);
    def.remap_entity = to_nobody;
    assert_ok(wits_agent_restore(ann, &def));
    assert_string_equal(facts_of(ann, "_"), "foe(#0) ");

    wits_agent_def small = role(NULL);
    small.memory_cap = 100;
    assert_int_equal(wits_agent_restore(cast_as(small), &def), WITS_ERROR_LIMIT);
    assert_string_equal(troupe.host.codes, "save-too-large ");
}

static wits_status restore_the_faulted(void *context) {
    wits_restore_def def = restore_def_for(&image);
    wits_status status = wits_agent_restore(ann, &def);
    assert_string_equal(wits_agent_fault(ann), context);
    return status;
}

static void the_reason_for_a_fault_is_restored_whole_or_not_at_all(void **state) {
    ann = cast(NULL);
    part_of(ann)->result = (wits_result)9;
    tick(0);
    save_agent(ann, &image);
    char reason[] = "main:1:6: the game's action 'act' answered 9, which is not a wits_result";
    test_each_allocation_failing(*state, restore_the_faulted, reason);
}

static void count_turns(void *context, const wits_trace_event *event) {
    *(uint32_t *)context += event->kind == WITS_TRACE_TICK;
}

static void a_traced_crowd_traces_an_agent_that_a_rollback_brings_back(void **state) {
    (void)state;
    uint32_t turns = 0;
    wits_copy *copy = NULL;
    ann = cast("ann");
    assert_ok(wits_crowd_set_tracer(troupe.crowd, (wits_tracer){count_turns, &turns}));
    assert_ok(wits_crowd_set_traced(troupe.crowd, true));
    assert_ok(wits_copy_create(troupe.host.runtime, &copy));
    assert_ok(wits_crowd_copy(troupe.crowd, copy));
    assert_ok(wits_agent_destroy(ann));
    assert_ok(wits_crowd_rollback(troupe.crowd, copy));
    wits_copy_destroy(copy);
    tick(0);
    assert_ok(wits_crowd_set_tracer(troupe.crowd, (wits_tracer){0}));
    assert_int_equal(turns, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_troupe(a_rollback_brings_back_the_destroyed_and_removes_the_new),
        test_with_troupe(a_restore_asks_for_the_agents_that_the_crowd_lacks),
        test_with_troupe(a_damaged_crowd_is_refused_whole_or_runs),
        test_with_troupe(the_header_says_what_is_wrong_with_a_save),
        test_with_troupe(facts_merge_when_their_entities_are_remapped_to_one),
        test_with_troupe(the_reason_for_a_fault_is_restored_whole_or_not_at_all),
        test_with_troupe(a_traced_crowd_traces_an_agent_that_a_rollback_brings_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
