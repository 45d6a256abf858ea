// Which goal an agent takes, at what costs, and what it does when one has no plan.
#include "goap/rig.h"

#define PROFILES                                                                                   \
    "(:profile frail :when (< (Health) 0) ((walk ? farm) never) (* 2) )"                           \
    "(:profile usual) (:profile thrifty (buy 7)) (:profile no-coins (buy never))"

static void it_plans_runs_the_steps_and_rests_when_the_goal_holds(void **state) {
    rig *self = *state;
    rig_village(self, WORKER(EAT));
    rig_tick(self, 2);
    assert_string_equal(self->journal, "walk(home,shop) ");
    assert_string_equal(self->reasons,
                        "goal:eat plan([walk(home,shop),buy(shop,ration)],2,domain)\n");
    assert_string_equal(rig_describe(self), "goal: eat (holding ration)\n"
                                            "plan: (walk home shop) (buy shop ration)\n"
                                            "cost: 2 (domain)\n");
    self->result = WITS_FINISHED;
    rig_tick(self, 1);
    assert_string_equal(self->journal, "buy(shop,ration) ");
    assert_string_equal(self->reasons, "goal:eat replan(met)\n");
    assert_int_equal(wits_agent_outcome(self->agent), WITS_TICK_GOAL);
    rig_tell(self, "-at(shop) -holding(ration)");
    assert_int_equal(wits_agent_retract(self->agent, wits_any()), WITS_ERROR_NOT_FOUND);
}

static void a_profile_comes_from_the_goal_a_fact_or_a_condition(void **state) {
    rig *self = *state;
    rig_village(self, WORKER(EAT PROFILES "(:facts (poor)) (:goal beg :priority 1 :when (poor) "
                                          ":achieve (holding ration) :profile no-coins)"));
    rig_tick(self, 2);
    assert_contains(rig_describe(self), "(buy shop ration)\ncost: 2 (usual)");
    self->health = -1;
    rig_tick(self, 1);
    assert_string_equal(self->reasons,
                        "goal:eat replan(costs(frail))\n"
                        "goal:eat plan([walk(home,shop),buy(shop,ration)],4,frail)\n");
    assert_string_equal(self->journal, "");
    rig_share(self, "-open(shop)");
    rig_tell(self, "profile(nonsense)");
    rig_tick(self, 2);
    assert_contains(rig_describe(self), "(hunt forest deer bow)");
    rig_share(self, "open(shop)");
    rig_tell(self, "profile(thrifty)");
    rig_tick(self, 1);
    assert_contains(rig_describe(self), "(produce lab rice ration)\ncost: 4 (thrifty)");
    rig_tell(self, "poor");
    rig_tick(self, 1);
    assert_contains(rig_describe(self), "cost: 4 (no-coins)");
}

static void the_values_of_functions_are_facts(void **state) {
    rig *self = *state;
    rig_add(self, "(define (domain roads) (:predicates (at ?p))"
                  "  (:functions (total-cost) (length ?a ?b))"
                  "  (:action walk :parameters (?a ?b) :precondition (at ?a)"
                  "    :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (length ?a ?b)))))"
                  "(define (agent a) (:objects a b c) (:init (= (length a b) 1.5))"
                  "  (:goal go :achieve (at c)))");
    rig_tell(self, "at(a) length(a,c,9) length(b,c,2) length(b,a,oops) length(c,a,-1)");
    rig_tick(self, 2);
    assert_string_equal(self->reasons, "goal:go plan([walk(a,b),walk(b,c)],3.5,domain)\n");
}

static void a_better_goal_interrupts_and_the_old_one_is_taken_up_again(void **state) {
    rig *self = *state;
    rig_village(self, WORKER(EAT FETCH));
    rig_tick(self, 2);
    rig_tell(self, "order(bow)");
    rig_tick(self, 1);
    assert_string_equal(self->journal, "interrupted walk(home,armory) ");
    assert_contains(self->reasons, "goal:eat replan(better_goal(fetch))\ngoal:fetch plan(");
    rig_tell(self, "-order(bow)");
    rig_tick(self, 1);
    assert_string_equal(self->journal, "interrupted walk(home,shop) ");
    assert_contains(self->reasons, "goal:fetch replan(unwanted)\n");
}

static void among_equals_it_keeps_the_goal_that_it_has(void **state) {
    rig *self = *state;
    rig_village(self, WORKER(FETCH));
    rig_tell(self, "order(bow) order(rice)");
    rig_tick(self, 2);
    assert_string_equal(self->journal, "walk(home,armory) ");
    rig_tell(self, "-order(bow) order(bow)");
    rig_tick(self, 3);
    assert_string_equal(self->journal, "");
    self->result = WITS_FINISHED;
    rig_tick(self, 1);
    assert_string_equal(self->journal, "get(armory,bow) walk(armory,farm) get(farm,rice) ");
}

static void an_impossible_goal_falls_back_and_is_not_searched_again(void **state) {
    rig *self = *state;
    rig_village(self, WORKER(EAT FETCH "(:changing open) (:retry 2)"));
    rig_share(self, "-open(armory)");
    rig_tick(self, 2);
    rig_tell(self, "order(meat)");
    rig_tick(self, 1);
    assert_true(self->report->work > 2);
    assert_string_equal(self->journal, "");
    assert_contains(self->reasons, "goal:fetch no_plan(holding(meat),unreachable("
                                   "needs(\"(holding meat)\",0,\"(hunt forest deer bow)\"),"
                                   "needs(\"(holding bow)\",39,\"(get armory bow)\"),"
                                   "missing(\"(open armory)\",24)))\n");
    assert_contains(rig_describe(self),
                    "no plan: fetch (holding meat): (get armory bow) needs (open "
                    "armory), which is false, and no action makes it true\n"
                    "goal: eat");
    for (int tick = 0; tick < 50; tick++) {
        rig_tick(self, 1);
        assert_int_equal(self->report->work, 1);
    }
    // The first change is looked into at once, and the next only after two seconds.
    rig_share(self, "-open(farm)");
    rig_tick(self, 1);
    assert_true(self->report->work > 2);
    rig_share(self, "open(armory)");
    rig_tick(self, 19);
    assert_string_equal(self->journal, "");
    rig_tick(self, 1);
    assert_string_equal(self->journal, "interrupted walk(home,armory) ");
}

static void it_says_why_there_is_no_plan(void **state) {
    static const char *const cases[][2] = {
        {"holding(gem)", "no fact says what kind of object gem is"},
        {"flying", "the domain has no predicate that fits (flying)"},
        {"7", "the domain has no predicate that fits 7"},
        {"[at(shop),at(farm)]", "every order of actions uses up or undoes something needed"},
        {"not(weapon(bow))", "(not (weapon bow)) is false, and no action makes it true"},
        {"holding(rice)", "could come from (get farm rice), but that is forbidden"},
        {"holding(pelt)", "(sells ? pelt), which is false"},
    };
    rig *self = *state;
    rig_village(self, WORKER("(:facts (goal ?g)) (:goal any :when (goal ?g) :achieve ?g)"
                             "(:profile lazy (get never))"));
    rig_share(self, "item(pelt)");
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        assert_ok(wits_agent_assert(self->agent, VALUE("goal(%s)", cases[i][0]), WITS_SOURCE_MAIL));
        rig_tick(self, 2);
        assert_contains(rig_describe(self), cases[i][1]);
        assert_int_equal(wits_agent_outcome(self->agent), WITS_TICK_IDLE);
        rig_tell(self, "-goal(_)");
    }
    rig_tick(self, 1);
    assert_string_equal(rig_describe(self), "goal: none\n");
    uint32_t memory = wits_agent_memory(self->agent);
    rig_tick(self, 10);
    assert_true(wits_agent_memory(self->agent) < memory - 500);
    rig_tell(self, "goal([weapon(bow),not(open(home)),not(at(home))])");
    rig_tick(self, 1);
    assert_contains(self->journal, "walk(home,");
}

static void it_names_the_kind_of_object_that_is_lacking(void **state) {
    rig *self = *state;
    rig_add(self, "(define (domain war) (:types gun) (:predicates (armed) (won))"
                  "  (:action get :parameters (?g - gun) :effect (armed))"
                  "  (:action hunt :precondition (armed) :effect (won)))"
                  "(define (agent a) (:goal win :achieve (won)))");
    rig_tick(self, 2);
    assert_contains(self->reasons, "no_object(\"(armed)\",1,\"get\",\"gun\")");
    assert_contains(rig_describe(self), "(hunt) needs (armed), which could come from 'get', but "
                                        "there is no gun\n");
    rig_tell(self, "gun(#7)");
    rig_tick(self, 10);
    assert_string_equal(self->journal, "get(#7) ");
}

static void conditions_join_facts_senses_and_derived_predicates(void **state) {
    rig *self = *state;
    rig_add(self,
            "(define (domain d) (:types thing) (:predicates (on ?t - thing) (lit) (weak))"
            "  (:derived (lit) (exists (?t - thing) (on ?t)))"
            "  (:action flip :parameters (?t - thing) :precondition (weak) :effect (on ?t)))"
            "(define (agent a) (:facts (job ?what ?need) (banned ?t) (urgent ?t))"
            "  (:define (weak) (< (Health) 40))"
            "  (:goal work :achieve (on ?t)"
            "    :when (and (job (light ?t) ?need) (thing ?t) (= ?have (Health))"
            "               (>= ?have ?need) (not (banned ?t)) (or (not (lit)) (urgent ?t)))))");
    rig_tell(self, "thing(a) thing(b) thing(cell(1,2)) thing(d) banned(b) job(light(x),0) "
                   "job(dim(a),0) job(light(a),31) job(light(b),0) job(light(cell(1,2)),30)");
    self->health = 30;
    rig_tick(self, 2);
    assert_string_equal(self->journal, "flip(cell(1,2)) ");
    rig_tell(self, "on(d)");
    rig_tick(self, 1);
    assert_string_equal(self->journal, "interrupted ");
    rig_tell(self, "urgent(a)");
    self->health = 39;
    rig_tick(self, 1);
    assert_string_equal(self->journal, "flip(a) ");
    self->health = 40;
    rig_tick(self, 1);
    assert_contains(self->reasons, "replan(broken(flip(a),weak))");
}

static void called_as_an_action_it_takes_arguments_and_fails_without_a_plan(void **state) {
    rig *self = *state;
    test_host_file(&self->host, "bring.goap",
                   WORKER("(:parameters ?what) (:goal bring :achieve (holding ?what))"));
    test_host_file(&self->host, "gather.goap", WORKER("(:goal bring :achieve (holding gem))"));
    rig_village(self, "(define (domain d) (:predicates (a) (b))"
                      "  (:action bring :effect (a)) (:action gather :effect (b)))"
                      "(define (agent boss) (:track a) (:step (bring) (bring ration))"
                      "  (:goal first :priority 1 :achieve (a)) (:goal second :achieve (b)))");
    self->result = WITS_FINISHED;
    rig_tick(self, 8);
    assert_string_equal(self->journal, "walk(home,shop) buy(shop,ration) ");
    assert_contains(rig_describe(self), "no plan: second (b): (gather) keeps failing\n");
}

static void a_search_that_passes_its_limit_is_given_up(void **state) {
    rig *self = *state;
    rig_village(self, WORKER(EAT FETCH "(:search optimal 12)"));
    rig_tell(self, "order(meat)");
    rig_tick(self, 2);
    assert_contains(rig_describe(self),
                    "no plan: fetch (holding meat): the search reached its limit");
    assert_string_equal(self->journal, "walk(home,shop) ");
}

static void a_goal_that_stays_impossible_in_a_changing_world_allocates_nothing(void **state) {
    rig *self = *state;
    rig_village(self, WORKER(FETCH "(:changing open) (:retry 0)"));
    rig_share(self, "-open(armory)");
    rig_tell(self, "order(meat)");
    for (int round = 0; round < 20; round++) {
        self->host.allocations = 0;
        rig_share(self, round % 2 ? "open(farm)" : "-open(farm)");
        rig_tick(self, 1);
        assert_true(round < 5 || (self->host.allocations == 0 && self->report->work > 2));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(it_plans_runs_the_steps_and_rests_when_the_goal_holds),
        rig_test(a_profile_comes_from_the_goal_a_fact_or_a_condition),
        rig_test(the_values_of_functions_are_facts),
        rig_test(a_better_goal_interrupts_and_the_old_one_is_taken_up_again),
        rig_test(among_equals_it_keeps_the_goal_that_it_has),
        rig_test(an_impossible_goal_falls_back_and_is_not_searched_again),
        rig_test(it_says_why_there_is_no_plan),
        rig_test(it_names_the_kind_of_object_that_is_lacking),
        rig_test(conditions_join_facts_senses_and_derived_predicates),
        rig_test(called_as_an_action_it_takes_arguments_and_fails_without_a_plan),
        rig_test(a_search_that_passes_its_limit_is_given_up),
        rig_test(a_goal_that_stays_impossible_in_a_changing_world_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
