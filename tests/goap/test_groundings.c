// Groundings are the crowd's, and using one again never loses a plan.
#include <stdlib.h>

#include <wits/planner.h>

#include "base/buffer.h"
#include "goap/rig.h"

// The facts that come and go: each as the agent has it, and as PDDL.
static const char *const fixtures[][2] = {
    {"open(shop)", "(open shop)"},
    {"open(farm)", "(open farm)"},
    {"open(lab)", "(open lab)"},
    {"open(wood)", "(open wood)"},
    {"sells(shop,ration)", "(sells shop ration)"},
    {"sells(shop,bow)", "(sells shop bow)"},
    {"provides(farm,rice)", "(provides farm rice)"},
    {"provides(farm,pick)", "(provides farm pick)"},
    {"grows(wood,gold,pick)", "(grows wood gold pick)"},
    {"converts(lab,gold,coins)", "(converts lab gold coins)"},
    {"converts(lab,rice,ration)", "(converts lab rice ration)"},
    {"converts(lab,meat,ration)", "(converts lab meat ration)"},
    {"lives_in(deer,wood)", "(lives-in deer wood)"},
    {"weapon(bow)", "(weapon bow)"},
    {"holding(coins)", "(holding coins)"},
};
static const char *const wishes[] = {"ration", "meat", "bow", "gold", "rice"};

// The cheapest plan's cost by a one-shot grounding of a problem file; or -1 if there is none.
static int fresh_cost(const wits_domain *domain, uint32_t holding, const char *wish) {
    char text[1024];
    wt_buffer out = wt_buffer_in(text, sizeof text);
    wt_buffer_printf(&out,
                     "(define (problem p) (:domain village) (:objects home shop farm lab wood "
                     "- place ration bow rice pick gold - item deer - animal) (:init (at home)");
    for (uint32_t i = 0; i < WT_COUNT(fixtures); i++) {
        wt_buffer_printf(&out, "%s", holding >> i & 1 ? fixtures[i][1] : "");
    }
    wt_buffer_printf(&out, ") (:goal (holding %s)))", wish);
    wits_pddl_def def = wits_pddl_defaults();
    def.text = wt_buffer_text(&out);
    wits_problem *problem;
    wits_task *task;
    wits_search *search;
    wits_search_def how = wits_search_defaults();
    how.method = WITS_SEARCH_BREADTH_FIRST;
    wits_search_outcome outcome;
    wits_plan plan;
    assert_ok(wits_problem_load(domain, &def, &problem));
    assert_ok(wits_task_create(problem, NULL, &task));
    assert_ok(wits_search_create(task, &search));
    assert_ok(wits_search_start(search, &how));
    assert_ok(wits_search_run(search, WITS_UNLIMITED_WORK, &outcome));
    int cost = wits_search_plan(search, &plan) ? (int)plan.length : -1;
    wits_search_destroy(search);
    wits_task_destroy(task);
    wits_problem_destroy(problem);
    return cost;
}

static int planned_cost(rig *self, wits_agent agent) {
    self->agent = agent;
    const char *cost = strstr(rig_describe(self), "cost: ");
    assert_true(cost || strstr(self->description, "no plan: fetch"));
    return cost ? (int)strtol(cost + strlen("cost: "), NULL, 10) : -1;
}

// One agent lives through all the changes. The other starts afresh, on whatever the crowd has kept.
static void compare_with_fresh(rig *self, const char *source) {
    wits_pddl_def def = wits_pddl_defaults();
    def.path = WITS_SOURCE_DIR "/examples/planning/village.pddl";
    wits_domain *domain;
    assert_ok(wits_domain_load(self->host.runtime, &def, &domain));
    self->crowd_def.preparations_kept = 4;
    wits_agent veteran = rig_add(self, source);
    wits_agent recruit = rig_add(self, source);
    rig_share(self, "place(home) at(home) order(ration)");
    wt_random random = wt_random_make(6, 1);
    uint32_t holding = 0;
    const char *wish = wishes[0];
    uint32_t solvable = 0;
    for (uint32_t round = 0; round < 400; round++) {
        uint32_t lot = wt_random_below(&random, WT_COUNT(fixtures) + WT_COUNT(wishes));
        if (lot >= WT_COUNT(fixtures)) {
            wish = wishes[lot - WT_COUNT(fixtures)];
            rig_share(self, "-order(_)");
            assert_ok(wits_crowd_assert(self->crowd, VALUE("order(%s)", wish)));
        } else if (!(holding >> lot & 1) || round % 3 == 0) {
            holding ^= 1U << lot;
            assert_ok((holding >> lot & 1 ? wits_crowd_assert : wits_crowd_retract)(
                self->crowd, VALUE("%s", fixtures[lot][0])));
        }
        assert_ok(wits_agent_restart(recruit));
        rig_tick(self, 2);
        int cost = fresh_cost(domain, holding, wish);
        assert_int_equal(planned_cost(self, recruit), cost);
        assert_int_equal(planned_cost(self, veteran) < 0, cost < 0);
        solvable += cost > 0;
    }
    assert_in_range(solvable, 100, 300);
    wits_domain_destroy(domain);
}

static void reuse_never_loses_a_plan_when_shops_are_part_of_the_key(void **state) {
    compare_with_fresh(*state, WORKER(FETCH "(:retry 0)"));
}

static void reuse_never_loses_a_plan_when_shops_are_part_of_the_state(void **state) {
    compare_with_fresh(*state, WORKER(FETCH "(:retry 0) (:changing open)"));
}

static void a_shop_that_was_closed_at_load_opens_without_a_new_grounding(void **state) {
    rig *self = *state;
    rig_village(self, WORKER(EAT "(:changing open) (:retry 0)"));
    rig_share(self, "-open(shop) -open(lab)");
    rig_tick(self, 2);
    assert_contains(rig_describe(self), "no plan: eat");
    rig_share(self, "open(shop)");
    rig_tick(self, 1);
    assert_string_equal(self->journal, "walk(home,shop) ");
    assert_int_equal(self->report->preparation, 0);
}

static void agents_share_a_grounding_whatever_the_order_of_their_facts(void **state) {
    rig *self = *state;
    rig_add(self, WORKER(EAT));
    rig_tell(self, "at(home) holding(coins) place(home) sells(shop,ration) open(shop)");
    rig_tick(self, 1);
    assert_int_equal(self->report->work, 1);
    assert_true(self->report->preparation > 10);
    rig_tick(self, 1);
    rig_add(self, WORKER(EAT));
    rig_tell(self, "open(shop) sells(shop,ration) place(home) at(shop) holding(coins) other(1)");
    rig_tick(self, 1);
    assert_string_equal(self->journal, "buy(shop,ration) ");
    assert_int_equal(self->report->preparation, 0);
}

static void groundings_are_built_under_the_budget_of_the_crowd_oldest_first(void **state) {
    rig *self = *state;
    self->crowd_def.preparation_budget = 20;
    rig_village(self, WORKER(EAT));
    rig_tick(self, 1);
    wits_agent first = self->agent;
    rig_village(self, WORKER(EAT));
    rig_tell(self, "place(inn)");
    uint32_t ticks[2] = {0};
    for (uint32_t started = 0; started < 2; started += self->journal[0] != '\0') {
        assert_true(++ticks[started] < 200);
        rig_tick(self, 1);
        assert_true(self->report->preparation <= 20);
        assert_true(self->journal[0] || self->report->work == 2);
        assert_true(!self->journal[0] || wits_agent_outcome(first) == WITS_TICK_YIELD);
    }
    assert_true(ticks[0] > 5 && ticks[1] > 5);
}

static void memory_stays_flat_while_objects_come_and_go(void **state) {
    rig *self = *state;
    rig_village(self, WORKER(EAT));
    int32_t settled = 0;
    for (uint32_t round = 0; round < 300; round++) {
        assert_ok(wits_agent_assert(self->agent, VALUE("item(#%u)", round), WITS_SOURCE_PERCEPT));
        rig_tick(self, 2);
        rig_tell(self, "-item(_)");
        settled = round == 100 ? self->host.live_bytes : settled;
    }
    assert_in_range(self->host.live_bytes, 0, settled + settled / 100);
    assert_contains(rig_describe(self), "plan: (walk home shop)");
}

static void a_crowd_with_more_keys_than_it_keeps_starves_nobody(void **state) {
    rig *self = *state;
    self->crowd_def.preparations_kept = 1;
    self->agent_def.period = WITS_SECONDS(3);
    self->result = WITS_FINISHED;
    wits_agent agents[6];
    for (uint32_t i = 0; i < WT_COUNT(agents); i++) {
        rig_village(self, WORKER(EAT));
        agents[i] = self->agent;
        assert_ok(wits_agent_assert(self->agent, VALUE("item(#%u)", i), WITS_SOURCE_PERCEPT));
    }
    rig_tick(self, 61);
    for (uint32_t i = 0; i < WT_COUNT(agents); i++) {
        assert_int_equal(wits_agent_outcome(agents[i]), WITS_TICK_GOAL);
    }
}

static void the_quantifiers_of_one_action_count_against_the_limit(void **state) {
    rig *self = *state;
    self->crowd_def.preparation_budget = 0;
    wits_agent agent = rig_add(
        self, "(define (agent a) (:goal g :achieve (done)))\n"
              "(define (domain d) (:constants a b c d e f g h) (:predicates (done) (p ?x))\n"
              " (:action walk :effect (done) :precondition\n"
              "  (forall (?a ?b ?c ?d ?e ?f ?g ?h ?i ?j ?k ?l) (and (= ?a ?a) (= ?l ?l)))))");
    rig_tick(self, 2);
    assert_non_null(wits_agent_fault(agent));
    assert_contains(self->host.codes, "grounding-too-large");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(reuse_never_loses_a_plan_when_shops_are_part_of_the_key),
        rig_test(reuse_never_loses_a_plan_when_shops_are_part_of_the_state),
        rig_test(a_shop_that_was_closed_at_load_opens_without_a_new_grounding),
        rig_test(agents_share_a_grounding_whatever_the_order_of_their_facts),
        rig_test(groundings_are_built_under_the_budget_of_the_crowd_oldest_first),
        rig_test(memory_stays_flat_while_objects_come_and_go),
        rig_test(a_crowd_with_more_keys_than_it_keeps_starves_nobody),
        rig_test(the_quantifiers_of_one_action_count_against_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
