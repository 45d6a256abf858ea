// Grounding, budgets, costs, explanations and the C model, on tasks with known answers.
#include <math.h>

#include "planner/validator.h"
#include "rig.h"

static const char village[] =
    "(define (domain village) (:constants ration meat coins spear)\n"
    "(:predicates (has ?x) (open ?b) (sells ?b ?x) (cooks ?b) (fed) (happy) (sung))\n"
    "(:functions (total-cost))\n"
    "(:derived (happy) (or (fed) (exists (?b) (and (open ?b) (cooks ?b)))))\n"
    "(:action buy :parameters (?b ?x) :precondition (and (open ?b) (sells ?b ?x) (has coins))\n"
    " :effect (and (has ?x) (not (has coins)) (increase (total-cost) 1)))\n"
    "(:action hunt :precondition (has spear) :effect (and (has meat) (increase (total-cost) "
    "1.5)))\n"
    "(:action cook :parameters (?b) :precondition (and (open ?b) (cooks ?b) (has meat))\n"
    " :effect (and (has ration) (not (has meat)) (increase (total-cost) 1)))\n"
    "(:action eat :precondition (has ration) :effect (and (fed) (when (happy) (sung))))\n"
    "(:action sing :effect (sung)))";

#define VILLAGE(start, goal)                                                                       \
    "(define (problem p) (:domain village) (:objects shop lab inn)\n"                              \
    "(:init (sells shop ration) (cooks lab) " start ") (:goal " goal ")\n"                         \
    "(:metric minimize (total-cost)))"
#define EVERYTHING VILLAGE("(open shop) (open lab) (has coins) (has spear)", "(has ration)")

static void a_one_shot_task_keeps_only_what_matters(void **state) {
    struct rig rig;
    rig_open(&rig, *state, village, EVERYTHING);
    assert_int_equal(wits_task_action_count(rig.task), 3);
    assert_int_equal(wits_task_atom_count(rig.task), 3);
    assert_int_equal(rig_atom(&rig, "open shop"), WITS_NONE);
    assert_string_equal(rig_plan(&rig, WITS_SEARCH_OPTIMAL, NULL), "(buy shop ration)");
    wits_search_def def = wits_search_defaults();
    def.request.start = wits_task_start(rig.task);
    assert_int_equal(wits_search_start(rig.search, &def), WITS_ERROR_ARGUMENT);
    rig_close(&rig);
}

static void ground_for_reuse(struct rig *rig) {
    uint32_t fixed[] = {wits_domain_find_predicate(rig->domain, "sells"),
                        wits_domain_find_predicate(rig->domain, "cooks")};
    wits_task_def def = wits_task_defaults();
    def.reusable = true;
    def.static_predicates = fixed;
    def.static_count = 2;
    assert_ok(rig_ground(rig, &def));
}

static double price_of_buying(void *context, wits_instance action, double usual) {
    return strcmp(action.name, "buy") == 0 ? *(double *)context : usual;
}

static void a_reusable_task_serves_new_starts_goals_and_costs(void **state) {
    test_host *host = *state;
    struct rig rig;
    rig_open(&rig, host, village, VILLAGE("(has coins) (has spear)", "(has ration)"));
    ground_for_reuse(&rig);
    uint64_t start = *wits_task_start(rig.task);
    wits_plan_request request = {.start = &start};
    assert_string_equal(rig_plan(&rig, WITS_SEARCH_FAST, &request), "none");
    wits_state_set(&start, rig_atom(&rig, "open shop"), true);
    wits_state_set(&start, rig_atom(&rig, "open lab"), true);
    assert_string_equal(rig_plan(&rig, WITS_SEARCH_OPTIMAL, &request), "(buy shop ration)");

    wits_costs *costs;
    assert_int_equal(wits_costs_create(rig.task, price_of_buying, &(double){-1}, &costs),
                     WITS_ERROR_ARGUMENT);
    assert_ok(wits_costs_create(rig.task, price_of_buying, &(double){2.51}, &costs));
    wits_literal fed = wits_literal_make(rig_atom(&rig, "fed"), false);
    request = (wits_plan_request){&start, &fed, 1, costs};
    for (int again = 0; again < 3; again++) {
        int32_t before = host->allocations;
        assert_string_equal(rig_plan(&rig, WITS_SEARCH_OPTIMAL, &request),
                            "(hunt) (cook lab) (eat)");
        assert_true(again < 2 || host->allocations == before);
    }
    wits_plan plan;
    wits_plan_flaw flaw;
    assert_true(wits_search_plan(rig.search, &plan) && plan.cost == 2.5);
    wits_state_set(&start, rig_atom(&rig, "open lab"), false);
    assert_ok(wits_search_check(rig.search, &request, plan.actions, plan.length, &flaw));
    assert_int_equal(flaw.step, 1);
    assert_int_equal(flaw.missing, wits_literal_make(rig_atom(&rig, "open lab"), false));
    wits_costs_destroy(costs);

    assert_ok(wits_costs_create(rig.task, price_of_buying, &(double){INFINITY}, &costs));
    request.costs = costs;
    assert_string_equal(rig_plan(&rig, WITS_SEARCH_FAST, &request), "none");
    assert_contains(rig_why(&rig, &request), "(buy shop ration), which is forbidden");
    wits_costs_destroy(costs);
    rig_close(&rig);
}

static void the_chain_behind_a_goal_is_named(void **state) {
    static const char *const cases[][2] = {
        {VILLAGE("(open lab)", "(and (sung) (fed))"),
         "the goal (fed) cannot be reached\n"
         "(fed) could come from (eat), which needs (has ration)\n"
         "(has ration) could come from (cook lab), which needs (has meat)\n"
         "(has meat) could come from (hunt), which needs (has spear)\n"
         "(has spear) could come from (buy ? spear), which needs (sells ? spear)\n"
         "(sells ? spear) is false at the start, and no action makes it true\n"
         "another way is shut too: (buy shop ration) needs (open shop)\n"
         "another way is shut too: (buy ? meat) needs (sells ? meat)\n"},
        {VILLAGE("(open lab)", "(not (cooks lab))"),
         "the goal (not (cooks lab)) cannot be reached\n"
         "(not (cooks lab)) is false at the start, and no action makes it true\n"},
        {VILLAGE("(open shop) (has coins)", "(and (has ration) (has coins))"),
         "no order of actions meets the whole goal, and no one fact was found to blame; often an "
         "action uses up what another needs\n"}};
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        struct rig rig;
        rig_open(&rig, *state, village, cases[i][0]);
        assert_string_equal(rig_plan(&rig, WITS_SEARCH_FAST, NULL), "none");
        assert_string_equal(rig_why(&rig, NULL), cases[i][1]);
        rig_close(&rig);
    }
}

static void a_circle_is_followed_by_its_nearest_misses(void **state) {
    static const char blocks[] =
        "(define (domain blocks) (:predicates (on ?a ?b) (down ?a) (clear ?a) (held ?a) (free))\n"
        "(:action unstack :parameters (?a ?b) :precondition (and (free) (clear ?a) (on ?a ?b))\n"
        " :effect (and (held ?a) (clear ?b) (not (free)) (not (on ?a ?b))))\n"
        "(:action lift :parameters (?a) :precondition (and (free) (clear ?a) (down ?a))\n"
        " :effect (and (held ?a) (not (free)) (not (down ?a))))\n"
        "(:action stack :parameters (?a ?b) :precondition (and (held ?a) (not (= ?a ?b)))\n"
        " :effect (and (on ?a ?b) (clear ?a) (free) (not (held ?a)))))";
#define BLOCKS(start, goal)                                                                        \
    "(define (problem p) (:domain blocks) (:objects a b) (:init (down a) " start ") (:goal " goal  \
    "))"
    static const char *const cases[][2] = {
        {BLOCKS("(clear a)", "(on a b)"),
         "(held a) could come from (lift a), which needs (free)\n"
         "(free) is false at the start, and can only come from what is itself out of reach\n"},
        {BLOCKS("(free)", "(on a b)"), "(lift a), which needs (clear a)\n(clear a) is false"},
        {BLOCKS("(free) (clear a)", "(on a a)"), "(stack a a), which needs (not (= a a))\n"}};
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        struct rig rig;
        rig_open(&rig, *state, blocks, cases[i][0]);
        assert_contains(rig_why(&rig, NULL), cases[i][1]);
        rig_close(&rig);
    }
}

static void every_way_that_is_shut_is_named(void **state) {
    struct rig rig;
    rig_open(&rig, *state, village, VILLAGE("(open inn) (has coins) (has meat)", "(fed)"));
    assert_contains(rig_why(&rig, NULL),
                    "(open shop) is false at the start, and no action makes it true\n"
                    "another way is shut too: (cook lab) needs (open lab)\n");
    ground_for_reuse(&rig);
    wits_explanation *why;
    assert_ok(wits_explanation_create(rig.task, NULL, &why));
    assert_string_equal(why->chain[why->length - 1].condition, "(open shop)");
    assert_int_equal(why->other_count, 1);
    assert_string_equal(why->others[0].condition, "(open lab)");
    assert_string_equal(why->others[0].way, "(cook lab)");
    wits_explanation_destroy(why);
    rig_close(&rig);
}

static void a_start_that_lacks_a_fact_is_pointed_to(void **state) {
    struct rig rig;
    rig_open(&rig, *state,
             "(define (domain d) (:predicates (at ?p)) (:action go :parameters (?a ?b)\n"
             ":precondition (at ?a) :effect (at ?b)))",
             "(define (problem p) (:domain d) (:objects hall yard) (:goal (at yard)))");
    assert_contains(rig_why(&rig, NULL), "(at hall) is false at the start, and can only come from");
    rig_close(&rig);
}

static const char lamps[] =
    "(define (domain lamps) (:predicates (on ?a) (next ?a ?b) (first ?a) (chain ?a ?b ?c ?d))\n"
    "(:action flip :parameters (?a) :precondition (first ?a) :effect (on ?a))\n"
    "(:action carry :parameters (?a ?b) :precondition (and (on ?a) (next ?a ?b))\n"
    " :effect (and (on ?b) (not (on ?a))))\n"
    "(:action link :parameters (?a ?b ?c ?d)\n"
    " :precondition (and (next ?c ?d) (next ?a ?b) (or (next ?b ?c) (next ?c ?b)) (on ?d))\n"
    " :effect (chain ?a ?b ?c ?d)))";

// A row of lamps, of which the last few must be lit.
static void open_lamps(struct rig *rig, test_host *host, int count, int lit) {
    static char storage[1 << 15];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_buffer_add_string(&text, "(define (problem p) (:domain lamps) (:objects");
    for (int i = 0; i < count; i++) {
        wt_buffer_printf(&text, " l%d", i);
    }
    wt_buffer_add_string(&text, ") (:init (first l0)");
    for (int i = 1; i < count; i++) {
        wt_buffer_printf(&text, " (next l%d l%d)", i - 1, i);
    }
    wt_buffer_add_string(&text, ") (:goal (and (chain l0 l1 l2 l3)");
    for (int i = count - lit; i < count; i++) {
        wt_buffer_printf(&text, " (on l%d)", i);
    }
    wt_buffer_add_string(&text, ")))");
    rig_open(rig, host, lamps, wt_buffer_text(&text));
}

static bool refuse_second_time(void *context) {
    return ++*(int *)context < 2;
}

// The cross product of `link` has 600^4 members. States this large are kept as gaps.
static void grounding_joins_pauses_and_stops(void **state) {
    struct rig rig;
    open_lamps(&rig, *state, 600, 1);
    wits_plan plan;
    assert_true(rig_solve(&rig, NULL, 100, &plan) && plan.cost == 601);
    wits_grounder *grounder;
    wits_task *task = NULL;
    int pauses = 0;
    assert_ok(wits_grounder_create(rig.problem, NULL, &grounder));
    for (; !task; pauses++) {
        assert_ok(wits_grounder_run(grounder, 7, &task));
    }
    assert_true(pauses > 1000 && wits_grounder_work(grounder) < 200000);
    assert_int_equal(wits_task_action_count(task), wits_task_action_count(rig.task));
    assert_int_equal(wits_quick_size(task, 1), 0);
    wits_grounder_destroy(grounder);
    wits_task_destroy(task);
    wits_task_def def = wits_task_defaults();
    def.proceed = refuse_second_time;
    def.context = &(int){0};
    assert_int_equal(wits_task_create(rig.problem, &def, &task), WITS_ERROR_LIMIT);
    rig_close(&rig);
}

static void work_spent_is_an_exact_snapshot(void **state) {
    struct rig rig;
    open_lamps(&rig, *state, 12, 4);
    for (int method = 0; method <= WITS_SEARCH_WEIGHTED_A_STAR; method++) {
        wits_search_def def = wits_search_defaults();
        def.method = (wits_search_method)method;
        wits_search *restored;
        wits_search_outcome outcome;
        assert_ok(wits_search_create(rig.task, &restored));
        assert_ok(wits_search_start(rig.search, &def));
        for (uint64_t spent = 1; spent <= 30; spent++) {
            assert_ok(wits_search_run(rig.search, 1, &outcome));
            assert_int_equal(wits_search_statistics(rig.search).work, spent);
        }
        assert_ok(wits_search_start(restored, &def));
        assert_ok(wits_search_run(restored, 30, &outcome));
        wits_search_stats stats[] = {wits_search_statistics(rig.search),
                                     wits_search_statistics(restored)};
        assert_true(stats[0].memory == stats[1].memory && stats[0].states == stats[1].states &&
                    stats[0].generated == stats[1].generated && stats[0].memory > 0);
        def.memory_limit = stats[0].memory - 1;
        assert_ok(wits_search_start(restored, &def));
        assert_int_equal(wits_search_run(restored, 30, &outcome), WITS_ERROR_LIMIT);
        wits_search_destroy(restored);
    }
    rig_close(&rig);
}

static void a_plan_is_at_hand_while_it_is_shortened(void **state) {
    struct rig rig;
    open_lamps(&rig, *state, 6, 1);
    wits_search_outcome outcome = WITS_SEARCH_PAUSED;
    wits_plan plan;
    assert_ok(wits_search_start(rig.search, NULL));
    while (!wits_search_plan(rig.search, &plan)) {
        assert_ok(wits_search_run(rig.search, 1, &outcome));
    }
    wits_plan_flaw flaw;
    assert_ok(wits_search_check(rig.search, NULL, plan.actions, plan.length, &flaw));
    assert_true(outcome == WITS_SEARCH_PAUSED && flaw.step == WITS_NONE);
    rig_close(&rig);
}

// Going home meets a goal, so a greedy search does it after each errand.
static void a_detour_is_cut_out(void **state) {
    struct rig rig;
    rig_open(
        &rig, *state,
        "(define (domain d) (:predicates (at ?a) (has ?a))"
        "(:action go :parameters (?a ?b) :precondition (at ?a) :effect (and (at ?b) (not (at ?a))))"
        "(:action take :parameters (?a) :precondition (at ?a) :effect (has ?a)))",
        "(define (problem p) (:domain d) (:objects a b c d) (:init (at a))"
        "(:goal (and (has b) (has c) (has d) (at a))))");
    wits_plan plan;
    assert_true(rig_solve(&rig, NULL, 3, &plan));
    assert_int_equal(plan.length, 7);
    rig_close(&rig);
}

static double shun_buying(void *context, const uint64_t *state) {
    return wits_state_has(state, *(uint32_t *)context) ? 0 : INFINITY;
}

static void the_host_can_estimate(void **state) {
    struct rig rig;
    rig_open(&rig, *state, village, EVERYTHING);
    wits_search_def def = wits_search_defaults();
    def.method = WITS_SEARCH_A_STAR;
    def.estimate = shun_buying;
    def.context = &(uint32_t){rig_atom(&rig, "has coins")};
    wits_plan plan;
    assert_true(rig_solve(&rig, &def, 5, &plan) && !plan.optimal);
    assert_string_equal(rig_spell(&rig, &plan), "(hunt) (cook lab)");
    rig_close(&rig);
}

static void a_quick_search_never_allocates(void **state) {
    test_host *host = *state;
    struct rig rig;
    static uint64_t block[1 << 16];
    open_lamps(&rig, host, 10, 3);
    int32_t before = host->allocations;
    for (size_t size = wits_quick_size(rig.task, 20); size <= sizeof block; size *= 100) {
        uint64_t budget = 10000;
        wits_search_outcome outcome;
        wits_plan plan;
        assert_ok(wits_quick_start(rig.task, NULL, block, size));
        wits_status status = wits_quick_run(rig.task, NULL, block, &budget, &outcome, &plan);
        assert_int_equal(status, size < 10000 ? WITS_ERROR_LIMIT : WITS_OK);
        assert_int_equal(plan.length, size < 10000 ? 0 : 10 + 9 + 8 + 1);
    }
    assert_int_equal(host->allocations, before);
    rig_close(&rig);
}

static void a_quick_search_takes_several_words(void **state) {
    struct rig rig;
    static uint64_t block[1 << 16];
    rig_open(&rig, *state,
             "(define (domain grid) (:predicates (at ?x ?y) (next ?a ?b))"
             "(:action east :parameters (?x ?y ?z) :precondition (and (at ?x ?y) (next ?x ?z))"
             " :effect (and (at ?z ?y) (not (at ?x ?y))))"
             "(:action south :parameters (?x ?y ?z) :precondition (and (at ?x ?y) (next ?y ?z))"
             " :effect (and (at ?x ?z) (not (at ?x ?y)))))",
             "(define (problem p) (:domain grid) (:objects a b c d e f g h i j k l) (:init (at a a)"
             "(next a b) (next b c) (next c d) (next d e) (next e f) (next f g) (next g h)"
             "(next h i) (next i j) (next j k) (next k l)) (:goal (at l l)))");
    uint64_t budget = 1000;
    wits_search_outcome outcome;
    wits_plan plan;
    assert_int_equal(wits_task_words(rig.task), 3);
    assert_ok(wits_quick_start(rig.task, NULL, block, sizeof block));
    assert_ok(wits_quick_run(rig.task, NULL, block, &budget, &outcome, &plan));
    assert_int_equal(plan.length, 22);
    assert_in_range(1000 - budget, 22, 12 * 12); // No state is expanded twice.
    rig_close(&rig);
}

static wits_status sketch_hunter(test_host *host, struct rig *rig, const char *filter) {
    const wits_fact_pattern to_move[] = {{"at", "?from", false}, {filter, "?from ?to", false}};
    static const wits_fact_pattern moved[] = {{"at", "?to", false}, {"at", "?from", true}};
    static const wits_fact_pattern to_stab[] = {{"at", "?l", false}, {"lies", "?knife ?l", false}};
    static const wits_fact_pattern stabbed[] = {{"won", NULL, false}};
    const wits_schema_sketch schemas[] = {
        {"move", "?from ?to", to_move, 2, moved, 2, 0.25},
        {"stab", "?l - place ?knife - knife", to_stab, 2, stabbed, 1, 1}};
    wits_domain_def def = wits_domain_defaults();
    def.tags = "place knife spoon";
    def.schemas = schemas;
    def.schema_count = WT_COUNT(schemas);
    *rig = (struct rig){0};
    return wits_domain_create(host->runtime, &def, &rig->domain);
}

static void a_model_can_be_built_in_c(void **state) {
    enum {
        PLACE = 1,
        KNIFE,
        SPOON
    };
    enum {
        AT,
        ADJACENT,
        LIES,
        WON
    };
    struct rig rig;
    assert_int_equal(sketch_hunter(*state, &rig, "a) (b"), WITS_ERROR_ARGUMENT);
    assert_ok(sketch_hunter(*state, &rig, "Adjacent"));
    assert_ok(wits_problem_create(rig.domain, &rig.problem));
    assert_ok(wits_problem_add_object(rig.problem, "LOC1", PLACE, 501, NULL));
    assert_ok(wits_problem_add_object(rig.problem, "loc2", PLACE, 502, NULL));
    assert_ok(wits_problem_add_object(rig.problem, "ladle", SPOON, 503, NULL));
    assert_ok(wits_problem_add_object(rig.problem, "spork", SPOON, 504, NULL));
    assert_ok(wits_problem_add_object(rig.problem, "spork", KNIFE, 504, NULL));
    assert_int_equal(wits_problem_add_object(rig.problem, "a b", 0, 0, NULL), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_problem_add_fact(rig.problem, AT, (uint32_t[]){4}), WITS_ERROR_ARGUMENT);
    assert_ok(wits_problem_add_fact(rig.problem, AT, (uint32_t[]){0}));
    assert_ok(wits_problem_add_fact(rig.problem, ADJACENT, (uint32_t[]){0, 1}));
    assert_ok(wits_problem_add_fact(rig.problem, LIES, (uint32_t[]){2, 0}));
    assert_ok(wits_problem_add_fact(rig.problem, LIES, (uint32_t[]){3, 1}));
    assert_ok(wits_problem_add_goal(rig.problem, WON, NULL, false));
    assert_ok(rig_ground(&rig, NULL));
    wits_plan plan;
    assert_true(rig_solve(&rig, NULL, 1, &plan) && plan.cost == 1.25);
    assert_string_equal(rig_spell(&rig, &plan), "(move loc1 loc2) (stab loc2 spork)");
    wits_instance stab = wits_task_action(rig.task, plan.actions[1]);
    assert_int_equal(wits_problem_object_host(rig.problem, stab.objects[1]), 504);
    assert_int_equal(wits_task_find_action(rig.task, stab.index, stab.objects), plan.actions[1]);
    rig_close(&rig);
}

static wits_status search_and_explain(struct rig *rig, wits_search_method method) {
    wits_search_def def = wits_search_defaults();
    def.method = method;
    wits_search_outcome outcome = WITS_SEARCH_PAUSED;
    wits_status status = wits_search_start(rig->search, &def);
    while (status == WITS_OK && outcome != WITS_SEARCH_FOUND && outcome != WITS_SEARCH_NO_PLAN) {
        status = wits_search_run(rig->search, 100, &outcome);
    }
    wits_explanation *why = NULL;
    status = status == WITS_OK ? wits_explanation_create(rig->task, NULL, &why) : status;
    assert_true(!why || (why->length == 0) == (outcome == WITS_SEARCH_FOUND));
    wits_explanation_destroy(why);
    wt_buffer graph = wt_buffer_in(rig->text, sizeof rig->text);
    return status == WITS_OK ? wits_task_export_dot(rig->task, NULL, 100, wt_buffer_sink(&graph))
                             : status;
}

static wits_status do_everything(void *context) {
    static const char *const problems[] = {VILLAGE("(open lab) (has spear)", "(and (fed) (happy))"),
                                           VILLAGE("(open lab)", "(fed)")};
    struct rig rig;
    wits_status status = sketch_hunter(context, &rig, "adjacent");
    rig_close(&rig);
    for (size_t i = 0; i < WT_COUNT(problems) && status == WITS_OK; i++) {
        status = rig_load(&rig, context, village, problems[i]);
        status = status == WITS_OK ? rig_ground(&rig, NULL) : status;
        status = status == WITS_OK ? search_and_explain(&rig, WITS_SEARCH_ANYTIME) : status;
        status = status == WITS_OK ? search_and_explain(&rig, WITS_SEARCH_OPTIMAL) : status;
        if (status == WITS_OK && i == 0) {
            wits_pddl_def def = wits_pddl_defaults();
            def.text = "(hunt) (cook lab) (eat)";
            status = wits_plan_validate(rig.problem, &def, &(uint32_t){0}, &(double){0});
        }
        rig_close(&rig);
    }
    return status;
}

static void any_allocation_may_fail(void **state) {
    test_each_allocation_failing(*state, do_everything, *state);
}

static void validation_gives_up_on_too_many_cases(void **state) {
    struct rig rig;
    assert_ok(rig_load(&rig, *state,
                       "(define (domain d) (:constants a b c d) (:predicates (p ?x))"
                       "(:action test :precondition (forall (?a ?b ?c ?d) (not (p ?a))))"
                       "(:action set :effect (forall (?a ?b) (p ?a))))",
                       "(define (problem p) (:domain d) (:goal (exists (?a ?b ?c ?d) (p ?a))))"));
    wits_validator *validator = NULL;
    assert_ok(wits_validator_create(rig.problem, &validator));
    assert_ok(wits_validator_step(validator, 0, NULL));
    validator->most_tries = 100;
    assert_int_equal(wits_validator_step(validator, 0, NULL), WITS_ERROR_LIMIT);
    assert_string_equal(wits_validator_objection(validator),
                        "its quantifiers have more than 100 cases to try");
    assert_int_equal(wits_validator_step(validator, 1, NULL), WITS_ERROR_LIMIT);
    assert_int_equal(wits_validator_check_goal(validator), WITS_ERROR_LIMIT);
    wits_instance fact;
    assert_false(wits_validator_next_fact(validator, &(uint32_t){0}, &fact));
    wits_validator_destroy(validator);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(a_one_shot_task_keeps_only_what_matters),
        test_with_host(a_reusable_task_serves_new_starts_goals_and_costs),
        test_with_host(the_chain_behind_a_goal_is_named),
        test_with_host(a_circle_is_followed_by_its_nearest_misses),
        test_with_host(every_way_that_is_shut_is_named),
        test_with_host(a_start_that_lacks_a_fact_is_pointed_to),
        test_with_host(grounding_joins_pauses_and_stops),
        test_with_host(work_spent_is_an_exact_snapshot),
        test_with_host(a_plan_is_at_hand_while_it_is_shortened),
        test_with_host(a_detour_is_cut_out),
        test_with_host(the_host_can_estimate),
        test_with_host(a_quick_search_never_allocates),
        test_with_host(a_quick_search_takes_several_words),
        test_with_host(a_model_can_be_built_in_c),
        test_with_host(any_allocation_may_fail),
        test_with_host(validation_gives_up_on_too_many_cases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
