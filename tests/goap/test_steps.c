// How steps reach the game's actions, and how a running plan is watched.
#include <stdio.h>

#include "goap/rig.h"

// The game, and not the agent, keeps its facts.
#define REPORTED(sections) "(define (agent worker) " VILLAGE " (:changing open) " EAT sections ")"

static void set_out(rig *self, const char *source) {
    rig_village(self, source);
    rig_tick(self, 2);
    assert_string_equal(self->journal, "walk(home,shop) ");
}

static void a_shop_that_closes_on_the_way_breaks_the_plan(void **state) {
    static const char *const sources[] = {WORKER(EAT), WORKER(EAT "(:changing open)")};
    rig *self = *state;
    for (size_t i = 0; i < WT_COUNT(sources); i++) {
        set_out(self, sources[i]);
        rig_share(self, "-open(shop)");
        rig_tick(self, 2);
        assert_string_equal(self->journal, "interrupted walk(home,farm) ");
        assert_contains(self->reasons, "goal:eat replan(broken(buy(shop,ration),open(shop)))\n");
        assert_ok(wits_agent_destroy(self->agent));
    }
}

static void so_does_an_object_that_goes(void **state) {
    rig *self = *state;
    set_out(self, WORKER(EAT));
    rig_share(self, "place(inn)");
    rig_tick(self, 3);
    assert_string_equal(self->reasons, "");
    rig_share(self, "-sells(shop,ration) -open(shop)");
    rig_tick(self, 2);
    assert_contains(self->reasons, "replan(broken(walk(home,shop),object(shop)))");
}

static void a_new_plan_that_starts_alike_keeps_the_action(void **state) {
    rig *self = *state;
    set_out(self, WORKER(EAT FETCH));
    rig_share(self, "sells(shop,hat)");
    rig_tell(self, "order(hat)");
    rig_tick(self, 3);
    assert_string_equal(self->journal, "");
    assert_contains(rig_describe(self), "plan: (walk home shop) (buy shop hat)\n");
}

static void a_running_step_need_not_keep_what_it_changes(void **state) {
    rig *self = *state;
    set_out(self, REPORTED(""));
    rig_tell(self, "-at(home)");
    rig_tick(self, 3);
    assert_string_equal(self->journal, "");
    assert_string_equal(self->reasons, "");
}

static void a_step_is_over_when_the_facts_show_its_effects(void **state) {
    rig *self = *state;
    set_out(self, REPORTED(""));
    rig_tell(self, "-at(home) at(shop)");
    rig_tick(self, 1);
    assert_string_equal(self->journal, "interrupted buy(shop,ration) ");
    rig_tell(self, "-holding(coins) holding(ration)");
    self->result = WITS_FINISHED;
    rig_tick(self, 1);
    assert_string_equal(self->journal, "");
    assert_int_equal(wits_agent_outcome(self->agent), WITS_TICK_GOAL);
}

static void the_game_has_until_the_next_tick_to_report_a_step(void **state) {
    rig *self = *state;
    set_out(self, REPORTED(""));
    self->result = WITS_FINISHED;
    rig_tick(self, 1);
    assert_string_equal(self->reasons, "");
    rig_tell(self, "-at(home) at(shop)");
    rig_tick(self, 1);
    assert_string_equal(self->journal, "buy(shop,ration) ");
    assert_string_equal(self->reasons, "");
    rig_tick(self, 1);
    assert_string_equal(self->reasons, "goal:eat replan(broken(goal,holding(ration)))\n"
                                       "goal:eat plan([buy(shop,ration)],1,domain)\n");
}

static void a_goal_whose_steps_keep_failing_is_set_aside_for_a_while(void **state) {
    rig *self = *state;
    set_out(self, REPORTED(""));
    self->result = WITS_FAILED;
    rig_tick(self, 13);
    assert_string_equal(self->journal, "failed walk(home,shop) failed walk(home,shop) failed ");
    assert_contains(self->reasons, "goal:eat replan(failed(walk(home,shop)))\n");
    assert_contains(rig_describe(self), "(walk home shop) keeps failing\ngoal: none\n");
    rig_tick(self, 1);
    assert_string_equal(self->journal, "walk(home,shop) failed ");
}

static void a_step_can_be_any_call_and_names_match_loosely(void **state) {
    rig *self = *state;
    rig_add(self, "(define (domain d) (:predicates (at ?p) (asleep ?p))"
                  "  (:action move :parameters (?from ?to) :precondition (at ?from)"
                  "    :effect (and (not (at ?from)) (at ?to)))"
                  "  (:action lie-down :parameters (?p) :precondition (at ?p) :effect (asleep ?p)))"
                  "(define (agent a) (:track at) (:step (move ?a ?b) (go_to (spot ?b \"x\") run))"
                  "  (:facts (bed ?p)) (:goal sleep :when (bed ?p) :achieve (asleep ?p)))");
    rig_tell(self, "object(#4) object(2.5) at(2.5) bed(#4)");
    self->result = WITS_FINISHED;
    rig_tick(self, 2);
    assert_string_equal(self->journal, "GoTo(spot(#4,\"x\"),RUN) LieDown ");
}

static void an_object_that_the_action_cannot_take_is_a_located_fault(void **state) {
    rig *self = *state;
    rig_village(self, WORKER(EAT "\n(:step (walk ?a ?b) (GoTo ?a ?b))"));
    rig_tick(self, 2);
    assert_contains(wits_agent_fault(self->agent), "a.goap:2:21: 'gait' of GoTo cannot be shop");
    assert_string_equal(self->journal, "");
}

static wits_result note_variables(const wits_call *call) {
    rig *self = call->context;
    wits_binding seen[2];
    assert_int_equal(wits_call_variables(call, seen, 2), 2);
    snprintf(self->description, sizeof self->description, "%s=%s %s=%s", seen[0].name,
             seen[0].value.as.text, seen[1].name, seen[1].value.as.text);
    return WITS_RUNNING;
}

static void a_step_shows_its_arguments_under_the_names_of_its_parameters(void **state) {
    rig *self = *state;
    const wits_parameter parameters[] = {{.name = "to"}, {.name = "from"}};
    wits_action_def stroll = wits_action_defaults();
    stroll.name = "Stroll";
    stroll.run = note_variables;
    stroll.context = self;
    stroll.parameters = parameters;
    stroll.parameter_count = 2;
    assert_ok(wits_define_action(self->vocabulary, &stroll));
    rig_village(self, WORKER(EAT "(:step (walk ?a ?b) (Stroll ?b ?a))"));
    rig_tick(self, 2);
    assert_string_equal(self->description, "from=home to=shop");
}

static void the_running_step_goes_on_while_a_better_goal_is_searched(void **state) {
    rig *self = *state;
    set_out(self, WORKER(EAT FETCH));
    assert_ok(wits_agent_set_budget(self->agent, 3));
    rig_tell(self, "order(meat)");
    uint32_t ticks = 0;
    for (rig_tick(self, 1); !self->journal[0]; rig_tick(self, 1), ticks++) {
        assert_int_equal(self->report->work, 3);
        assert_contains(rig_describe(self), "(buy shop ration)\ncost: 2 (domain)\n"
                                            "planning: fetch (holding meat)\n");
    }
    assert_true(ticks > 3);
    rig_tick(self, 1);
    assert_contains(rig_describe(self), "goal: fetch (holding meat)\nplan: (walk home armory)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_shop_that_closes_on_the_way_breaks_the_plan),
        rig_test(so_does_an_object_that_goes),
        rig_test(a_new_plan_that_starts_alike_keeps_the_action),
        rig_test(a_running_step_need_not_keep_what_it_changes),
        rig_test(a_step_is_over_when_the_facts_show_its_effects),
        rig_test(the_game_has_until_the_next_tick_to_report_a_step),
        rig_test(a_goal_whose_steps_keep_failing_is_set_aside_for_a_while),
        rig_test(a_step_can_be_any_call_and_names_match_loosely),
        rig_test(an_object_that_the_action_cannot_take_is_a_located_fault),
        rig_test(a_step_shows_its_arguments_under_the_names_of_its_parameters),
        rig_test(the_running_step_goes_on_while_a_better_goal_is_searched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
