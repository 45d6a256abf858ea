// Snapshots in the middle of a search or a grounding, and what else may befall those.
#include "base/buffer.h"
#include "goap/rig.h"
#include "support/image.h"

// Few enough atoms for a quick search, but too many states for it to finish.
#define LAMPS(method)                                                                              \
    "(define (domain lamps) (:types lamp) (:predicates (on ?l - lamp))"                            \
    "  (:action flip :parameters (?l - lamp) :effect (on ?l)))"                                    \
    "(define (agent a) (:track on) (:search " method ") (:facts (goal ?g))"                        \
    "  (:goal light :when (goal ?g) :achieve ?g))"

static test_image image;
static test_image again;

static void add_lamps(rig *self, const char *source, uint32_t lamps) {
    rig_add(self, source);
    for (uint32_t i = 0; i < lamps; i++) {
        assert_ok(wits_crowd_assert(self->crowd, VALUE("lamp(%u)", i)));
    }
    rig_tell(self, "goal([on(0),on(1),on(2),on(3),on(4),on(5)])");
}

// A hash of each tick's work, memory and starts, until the goal holds.
static uint64_t play_out(rig *self) {
    uint64_t hash = 0;
    do {
        rig_tick(self, 1);
        assert_true(self->report->work <= self->agent_def.budget + 1);
        hash = wt_hash_bytes(hash, self->journal, strlen(self->journal));
        hash = wt_hash_add(hash + self->report->work, wits_agent_memory(self->agent));
        hash = wt_hash_add(hash, self->report->preparation);
        assert_true(self->now < 3000 * FRAME);
    } while (wits_agent_outcome(self->agent) != WITS_TICK_GOAL);
    return hash;
}

static void restore_into_a_new_crowd(rig *self, const char *source) {
    wits_crowd_destroy(self->crowd);
    self->crowd = NULL;
    rig_add(self, source);
    wits_restore_def def = restore_def_for(&image);
    assert_ok(wits_crowd_restore(self->crowd, &def));
    save_crowd(self->crowd, &again);
    assert_same_image(&image, &again);
}

// From every tick on the way, both a copy and a save in a new crowd lead to the same future.
static void snapshot_every_tick(rig *self, const char *source, uint32_t lamps, uint32_t budget) {
    self->agent_def.budget = budget;
    self->crowd_def.preparation_budget = (uint64_t)lamps * 5;
    self->result = WITS_FINISHED;
    add_lamps(self, source, lamps);
    wits_copy *copy;
    assert_ok(wits_copy_create(self->host.runtime, &copy));
    uint32_t searching = 0;
    uint32_t grounding = 0;
    for (rig_tick(self, 1); wits_agent_outcome(self->agent) != WITS_TICK_GOAL; rig_tick(self, 1)) {
        searching += strstr(rig_describe(self), "planning: light") != NULL;
        grounding += self->report->preparation > 0;
        wits_time now = self->now;
        assert_ok(wits_crowd_copy(self->crowd, copy));
        save_crowd(self->crowd, &image);
        uint64_t future = play_out(self);
        self->now = now;
        restore_into_a_new_crowd(self, source);
        assert_int_equal(play_out(self), future);
        for (int round = 0; round < 2; round++) {
            self->now = now;
            assert_ok(wits_crowd_rollback(self->crowd, copy));
            assert_true(round || play_out(self) == future);
        }
    }
    assert_true(searching > 3 && grounding > 1);
    wits_copy_destroy(copy);
}

static void a_snapshot_in_a_quick_search_and_in_the_one_after_it_is_exact(void **state) {
    snapshot_every_tick(*state, LAMPS("optimal"), 14, 9);
}

static void a_snapshot_in_a_search_of_a_large_task_is_exact(void **state) {
    snapshot_every_tick(*state, LAMPS("fast"), 260, 2);
}

static void an_agent_alone_goes_back_into_its_search(void **state) {
    rig *self = *state;
    self->agent_def.budget = 9;
    self->result = WITS_FINISHED;
    add_lamps(self, LAMPS("optimal"), 14);
    rig_tick(self, 4);
    assert_contains(rig_describe(self), "planning: light");
    save_agent(self->agent, &image);
    uint64_t future = play_out(self);
    wits_restore_def def = restore_def_for(&image);
    assert_ok(wits_agent_restore(self->agent, &def));
    assert_int_equal(play_out(self), future);
}

static void a_save_holds_the_key_and_not_the_grounding(void **state) {
    rig *self = *state;
    add_lamps(self, LAMPS("fast"), 260);
    save_crowd(self->crowd, &image);
    rig_tick(self, 1);
    assert_true(self->report->preparation > 1000);
    save_crowd(self->crowd, &again);
    assert_in_range(again.size - image.size, 1, 150);
}

static uint64_t add_a_thousand(void *context, uint64_t saved) {
    (void)context;
    return saved + 1000;
}

static void a_plan_follows_entities_that_are_remapped(void **state) {
    rig *self = *state;
    rig_add(self, LAMPS("optimal"));
    rig_tell(self, "lamp(#1) lamp(#2) goal([on(#1),on(#2)])");
    rig_tick(self, 2);
    save_agent(self->agent, &image);
    wits_restore_def def = restore_def_for(&image);
    def.remap_entity = add_a_thousand;
    assert_ok(wits_agent_restore(self->agent, &def));
    rig_tick(self, 3);
    assert_string_equal(self->journal, "");
    assert_string_equal(self->reasons, "");
    assert_contains(rig_describe(self), "(flip #1001)");
}

static void an_edit_keeps_the_plan_unless_its_goal_is_gone(void **state) {
    rig *self = *state;
    rig_village(self, WORKER(EAT));
    rig_tick(self, 2);
    rig_reload(self, WORKER(FETCH EAT));
    rig_tick(self, 3);
    assert_string_equal(self->reasons, "");
    rig_reload(self, WORKER("(:goal dine :achieve (holding ration))"));
    assert_string_equal(self->journal, "reloaded ");
    assert_contains(self->host.codes, "plan-dropped");
}

// It has a plan, a search and a goal that is set aside.
static void an_edit_costs_no_tick_of_grounding_but_starts_a_search_again(void **state) {
    rig *self = *state;
    self->crowd_def.preparation_budget = 5;
    self->agent_def.budget = 9;
    self->result = WITS_FINISHED;
    add_lamps(self, LAMPS("optimal"), 14);
    uint32_t waited = 0;
    for (; waited < 1000 && !strstr(rig_describe(self), "planning: light"); waited++) {
        rig_tick(self, 1);
    }
    assert_in_range(waited, 3, 999);
    rig_reload(self, LAMPS("fast"));
    assert_string_equal(self->host.codes, "search-restarted ");
    rig_tick(self, 1);
    assert_int_equal(self->report->preparation, 0);
    assert_true(self->report->work > 1);
}

static void get_busy(rig *self) {
    rig_village(self, WORKER(EAT FETCH "(:profile usual)"));
    rig_tell(self, "order(gem)");
    rig_tick(self, 2);
    assert_ok(wits_agent_set_budget(self->agent, 4));
    rig_tell(self, "order(meat)");
    rig_tick(self, 2);
    assert_contains(rig_describe(self), "no plan: fetch (holding gem)");
    assert_contains(self->description, "planning: fetch");
}

static wits_status supply(void *brain, const char *path, wits_agent_def *def) {
    (void)path;
    def->brain = brain;
    return WITS_OK;
}

static void a_damaged_save_is_refused_or_runs(void **state) {
    static const unsigned char flips[] = {0x01, 0x0A, 0x80};
    rig *self = *state;
    get_busy(self);
    save_crowd(self->crowd, &image);
    wits_brain *brain = wits_brain_retain(wits_agent_brain(self->agent));
    uint32_t accepted = 0;
    for (size_t at = 0; at < (image.size - 4) * WT_COUNT(flips); at++) {
        again = image;
        again.bytes[at / WT_COUNT(flips)] ^= flips[at % WT_COUNT(flips)];
        repair_checksum(&again);
        test_host_clear_log(&self->host);
        wits_restore_def def = restore_def_for(&again);
        def.supply_agent = supply;
        def.context = brain;
        wits_status status = wits_crowd_restore(self->crowd, &def);
        assert_true(status == WITS_OK || status == WITS_ERROR_INPUT);
        self->agent = (wits_agent){0};
        if (status == WITS_OK && wits_crowd_next(self->crowd, &self->agent)) {
            accepted++;
            rig_describe(self);
            rig_tick(self, 2);
        }
    }
    wits_brain_release(brain);
    assert_in_range(accepted, 100, image.size * WT_COUNT(flips) - 100);
}

static wits_status plan_and_give_up(void *context) {
    rig *self = context;
    wits_agent_def def = self->agent_def;
    def.budget = 60;
    wits_crowd *crowd = NULL;
    wits_agent agent;
    wits_status status = rig_try_load(
        self,
        WORKER(EAT "(:goal odd :priority 1 :achieve (holding meat)) (:changing open)"
                   "(:profile usual ((buy ? ration) 2)) (:objects home - place) (:search fast)"
                   "(:init (at home) (holding coins) (sells shop ration) (open shop)"
                   "       (provides shop a) (provides shop b) (provides shop c) (provides shop d)"
                   "       (provides shop e) (provides shop f) (provides shop g) (provides shop h)"
                   "       (lives-in deer wood) (weapon a))"),
        &def.brain);
    status = status == WITS_OK ? wits_crowd_create(self->host.runtime, NULL, &crowd) : status;
    status = status == WITS_OK ? wits_agent_create(crowd, &def, &agent) : status;
    for (wits_time now = 0; status == WITS_OK && now < 12; now++) {
        status = wits_crowd_tick(crowd, now, NULL);
    }
    if (status == WITS_OK) {
        assert_int_equal(wits_agent_outcome(agent), WITS_TICK_YIELD);
    }
    wits_crowd_destroy(crowd);
    wits_brain_release(def.brain);
    return status;
}

static void any_allocation_may_fail_in_a_grounding_a_search_or_an_explanation(void **state) {
    rig *self = *state;
    test_each_allocation_failing(&self->host, plan_and_give_up, self);
}

// Each has its own key or shares one, and pauses its search in whichever lane it falls.
static uint64_t play_a_crowd(rig *self, uint32_t threads) {
    self->crowd_def.threads = threads;
    self->crowd_def.parallel_threshold = 2;
    self->crowd_def.preparation_budget = 150;
    self->crowd_def.frame_budget = 100;
    self->agent_def.budget = 9;
    self->agent_def.user = NULL;
    for (uint32_t i = 0; i < 24; i++) {
        add_lamps(self, LAMPS("optimal"), 9);
        assert_ok(wits_agent_assert(self->agent, VALUE("lamp(#%u)", i % 5), WITS_SOURCE_PERCEPT));
    }
    uint64_t hash = 0;
    for (self->now = 0; wits_agent_outcome(self->agent) != WITS_TICK_GOAL;) {
        rig_tick(self, 1);
        assert_true(self->now < 3000 * FRAME);
        hash = wt_hash_bytes(hash + self->report->work, self->reasons, strlen(self->reasons));
    }
    wits_crowd_destroy(self->crowd);
    self->crowd = NULL;
    return hash;
}

static void threads_change_nothing(void **state) {
    assert_int_equal(play_a_crowd(*state, 1), play_a_crowd(*state, 3));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_snapshot_in_a_quick_search_and_in_the_one_after_it_is_exact),
        rig_test(a_snapshot_in_a_search_of_a_large_task_is_exact),
        rig_test(an_agent_alone_goes_back_into_its_search),
        rig_test(a_save_holds_the_key_and_not_the_grounding),
        rig_test(a_plan_follows_entities_that_are_remapped),
        rig_test(an_edit_keeps_the_plan_unless_its_goal_is_gone),
        rig_test(an_edit_costs_no_tick_of_grounding_but_starts_a_search_again),
        rig_test(a_damaged_save_is_refused_or_runs),
        rig_test(any_allocation_may_fail_in_a_grounding_a_search_or_an_explanation),
        rig_test(threads_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
