// Every search, and the validator, against brute force on random small tasks.
#include <stdio.h>

#include "random_task.h"
#include "rig.h"

enum {
    SEEDS = 400,
    VARIATIONS = 3
};

struct trial {
    random_task model;
    struct rig rig;
    char domain[8192];
    char problem[2048];
    double cheapest;
    double shortest;
};

static void open_trial(struct trial *trial, test_host *host, uint64_t seed) {
    random_task_make(&trial->model, seed);
    wt_buffer domain = wt_buffer_in(trial->domain, sizeof trial->domain);
    wt_buffer problem = wt_buffer_in(trial->problem, sizeof trial->problem);
    random_task_write(&trial->model, &domain, &problem);
    rig_open(&trial->rig, host, wt_buffer_text(&domain), wt_buffer_text(&problem));
}

static void require(const struct trial *trial, bool condition, const char *what) {
    if (!condition) {
        (void)fprintf(stderr, "%s%s", trial->domain, trial->problem);
        fail_msg("%s; the cheapest plan costs %g", what, trial->cheapest);
    }
}

static void check_plan(const struct trial *trial, bool found, const wits_plan *plan) {
    require(trial, found == (trial->cheapest >= 0), "wrong about whether there is a plan");
    uint64_t state = trial->model.start;
    double total = 0;
    for (uint32_t i = 0; i < plan->length; i++) {
        wits_instance action = wits_task_action(trial->rig.task, plan->actions[i]);
        double cost = 0;
        require(trial, random_task_step(&trial->model, &state, action.index, action.objects, &cost),
                "a step cannot be taken");
        total += cost;
    }
    require(trial, !found || random_task_reached(&trial->model, state), "the goal is not reached");
    require(trial, total == plan->cost, "the cost is misreported");
    require(trial, !plan->optimal || total == trial->cheapest, "the plan is not the cheapest");
}

static void check_search(struct trial *trial, const wits_search_def *def, bool optimal) {
    wits_plan plan;
    bool found = rig_solve(&trial->rig, def, 1 + wt_random_below(&trial->model.random, 9), &plan);
    check_plan(trial, found, &plan);
    require(trial, !found || !optimal || plan.optimal, "the plan is not called optimal");
    require(trial,
            !found || def->method != WITS_SEARCH_BREADTH_FIRST || plan.length == trial->shortest,
            "the plan is not the shortest");
    wits_plan_flaw flaw;
    assert_ok(
        wits_search_check(trial->rig.search, &def->request, plan.actions, plan.length, &flaw));
    require(trial, found == (flaw.step == WITS_NONE), "the check disagrees");
}

// The block moves between steps, as it does in a snapshot.
static void check_quick_search(struct trial *trial, const wits_plan_request *request) {
    static uint64_t blocks[2][8192];
    const wits_task *task = trial->rig.task;
    size_t size = wits_quick_size(task, 600);
    wits_search_outcome outcome = WITS_SEARCH_PAUSED;
    wits_plan plan = {0};
    if (size) {
        assert_true(size <= sizeof blocks[0]);
        assert_ok(wits_quick_start(task, request, blocks[0], size));
        for (uint32_t turn = 1; outcome == WITS_SEARCH_PAUSED; turn++) {
            uint64_t budget = turn;
            memcpy(blocks[turn % 2], blocks[1 - turn % 2], size);
            memset(blocks[1 - turn % 2], 0xAB, size);
            assert_ok(wits_quick_run(task, NULL, blocks[turn % 2], &budget, &outcome, &plan));
        }
        check_plan(trial, outcome == WITS_SEARCH_FOUND, &plan);
    }
}

static void check_all_searches(struct trial *trial, const wits_plan_request *request) {
    trial->cheapest = random_task_solve(&trial->model, false);
    trial->shortest = random_task_solve(&trial->model, true);
    wits_search_def def = wits_search_defaults();
    def.request = *request;
    for (int method = 0; method <= WITS_SEARCH_WEIGHTED_A_STAR; method++) {
        int last = method < WITS_SEARCH_BEST_FIRST ? 0 : WITS_HEURISTIC_LM_CUT;
        for (int heuristic = 0; heuristic <= last; heuristic++) {
            def.method = (wits_search_method)method;
            def.heuristic = (wits_heuristic)heuristic;
            bool admissible = heuristic <= WITS_HEURISTIC_BLIND ||
                              heuristic == WITS_HEURISTIC_MAX || heuristic == WITS_HEURISTIC_LM_CUT;
            check_search(trial, &def,
                         method == WITS_SEARCH_OPTIMAL || method == WITS_SEARCH_ANYTIME ||
                             (method == WITS_SEARCH_A_STAR && admissible));
        }
    }
    check_quick_search(trial, request);
    wits_explanation *why;
    assert_ok(wits_explanation_create(trial->rig.task, request, &why));
    require(trial, trial->cheapest < 0 || why->length == 0, "it explains a solvable task");
    wits_explanation_destroy(why);
}

static void one_shot_searches_agree(void **state) {
    static struct trial trial;
    int unsolvable = 0;
    int long_plans = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        open_trial(&trial, *state, seed);
        check_all_searches(&trial, &(wits_plan_request){0});
        unsolvable += trial.cheapest < 0;
        long_plans += trial.shortest >= 3;
        rig_close(&trial.rig);
    }
    assert_true(unsolvable > SEEDS / 10 && long_plans > SEEDS / 5);
}

// Gives false if the goal names a fact that no action touches.
static bool make_request(const struct trial *trial, uint64_t *start, wits_literal *goal) {
    const wits_task *task = trial->rig.task;
    assert_true(wits_task_words(task) <= 16);
    for (uint32_t atom = 0; atom < wits_task_atom_count(task); atom++) {
        wits_instance fact = wits_task_atom(task, atom);
        // Derived atoms get a wrong value, which must be ignored.
        wits_state_set(start, atom,
                       fact.index >= BASIC_PREDICATES ||
                           (trial->model.start >> fact_bit(fact.index, fact.objects) & 1));
    }
    for (uint32_t i = 0; i < 2; i++) {
        const formula *fact =
            i ? trial->model.goal->parts[1]->parts[0] : trial->model.goal->parts[0];
        uint32_t atom = wits_task_find_atom(task, fact->predicate, fact->arguments);
        if (atom == WITS_NONE) {
            return false;
        }
        goal[i] = wits_literal_make(atom, i);
    }
    return true;
}

static void a_reusable_task_serves_any_start_and_goal(void **state) {
    static struct trial trial;
    int requests = 0;
    for (uint64_t seed = SEEDS; seed < SEEDS + SEEDS / 4; seed++) {
        open_trial(&trial, *state, seed);
        wits_task_def def = wits_task_defaults();
        def.reusable = true;
        def.static_predicates = (const uint32_t[]){5, 4};
        def.static_count = (uint32_t)(seed / 3 % 3);
        assert_ok(rig_ground(&trial.rig, &def));
        check_all_searches(&trial, &(wits_plan_request){0});
        for (int i = 0; i < VARIATIONS; i++) {
            uint64_t start[16] = {0};
            wits_literal goal[2];
            random_task_vary(&trial.model);
            if (make_request(&trial, start, goal)) {
                check_all_searches(&trial, &(wits_plan_request){start, goal, 2, NULL});
                requests++;
            }
        }
        rig_close(&trial.rig);
    }
    assert_true(requests > SEEDS / 2);
}

static void the_validator_agrees_on_random_walks(void **state) {
    static struct trial trial;
    int taken = 0;
    for (uint64_t seed = 0; seed < SEEDS / 2; seed++) {
        open_trial(&trial, *state, seed);
        wits_validator *validator;
        assert_ok(wits_validator_create(trial.rig.problem, &validator));
        uint64_t facts = trial.model.start;
        double total = 0;
        for (int i = 0; i < 40; i++) {
            uint32_t pick = wt_random_below(&trial.model.random, SCHEMAS * 9);
            uint32_t objects[] = {pick / 3 % 3, pick % 3};
            double cost = 0;
            bool can = random_task_step(&trial.model, &facts, pick / 9, objects, &cost);
            assert_int_equal(wits_validator_step(validator, pick / 9, objects),
                             can ? WITS_OK : WITS_ERROR_INPUT);
            assert_true(can || wits_validator_objection(validator)[0]);
            assert_int_equal(wits_validator_check_goal(validator) == WITS_OK,
                             random_task_reached(&trial.model, facts));
            total += cost;
            taken += can;
        }
        wits_instance fact;
        for (uint32_t cursor = 0; wits_validator_next_fact(validator, &cursor, &fact);) {
            facts ^= (uint64_t)1 << fact_bit(fact.index, fact.objects);
        }
        assert_true(facts == 0 && total == wits_validator_cost(validator));
        wits_validator_destroy(validator);
        rig_close(&trial.rig);
    }
    assert_true(taken > SEEDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(one_shot_searches_agree),
        test_with_host(a_reusable_task_serves_any_start_and_goal),
        test_with_host(the_validator_agrees_on_random_walks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
