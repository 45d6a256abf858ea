// Plans a second for a soldier with eight facts and seven actions, from every start in turn.
// The scenario is the one in GPGOAP's README, and that planner is measured too if it was linked.
#include <stdio.h>
#include <stdlib.h>

#include <wits/planner.h>

#include "base/compiler.h"
#include "measure.h"

#ifdef WITS_HAVE_GPGOAP
#include <astar.h>
#include <goap.h>
#endif

enum {
    STARTS = 256,
    ROUNDS = 200,
    SAMPLES = 9
};

static const char *const facts[] = {"enemyalive",   "alive",     "armedwithgun", "armedwithbomb",
                                    "enemyvisible", "nearenemy", "weaponloaded", "enemylinedup"};

#define FACTS(...)                                                                                 \
    (const wits_fact_pattern[]){__VA_ARGS__}, WT_COUNT(((const wits_fact_pattern[]){__VA_ARGS__}))
#define IS(name)                                                                                   \
    { name, NULL, false }
#define NOT(name)                                                                                  \
    { name, NULL, true }

static const wits_schema_sketch schemas[] = {
    {"scout", NULL, FACTS(IS("armedwithgun")), FACTS(IS("enemyvisible")), 1},
    {"approach", NULL, FACTS(IS("enemyvisible")), FACTS(IS("nearenemy")), 1},
    {"aim", NULL, FACTS(IS("enemyvisible"), IS("weaponloaded")), FACTS(IS("enemylinedup")), 1},
    {"shoot", NULL, FACTS(IS("enemylinedup")), FACTS(NOT("enemyalive")), 1},
    {"load", NULL, FACTS(IS("armedwithgun")), FACTS(IS("weaponloaded")), 1},
    {"detonatebomb", NULL, FACTS(IS("armedwithbomb"), IS("nearenemy")),
     FACTS(NOT("alive"), NOT("enemyalive")), 1},
    {"flee", NULL, FACTS(IS("enemyvisible")), FACTS(NOT("nearenemy")), 1}};

// The starts in which both are alive and a plan exists, each with both goals: to kill, and to kill
// and survive.
typedef struct contest {
    wits_task *task;
    uint32_t count;
    uint32_t facts[STARTS]; // A bit for each of `facts`.
    uint64_t states[STARTS];
    uint32_t goal_counts[STARTS];
    double cheapest[STARTS];
    wits_literal goal[2];
} contest;

static double plan_quickly(const contest *set, uint32_t at) {
    uint64_t block[512];
    uint64_t budget = WITS_UNLIMITED_WORK;
    wits_search_outcome outcome;
    wits_plan plan;
    wits_plan_request request = {&set->states[at], set->goal, set->goal_counts[at], NULL};
    require(wits_quick_start(set->task, &request, block, sizeof block), "starting");
    require(wits_quick_run(set->task, NULL, block, &budget, &outcome, &plan), "planning");
    return plan.cost;
}

// Breadth-first search says what is cheapest, as every action costs 1.
static void list_starts(contest *set, const wits_domain *domain) {
    uint32_t atoms[WT_COUNT(facts)];
    for (size_t i = 0; i < WT_COUNT(facts); i++) {
        atoms[i] =
            wits_task_find_atom(set->task, wits_domain_find_predicate(domain, facts[i]), NULL);
    }
    set->goal[0] = wits_literal_make(atoms[0], true);
    set->goal[1] = wits_literal_make(atoms[1], false);
    wits_search *search;
    require(wits_search_create(set->task, &search), "making a search");
    for (uint32_t choice = 0; choice < STARTS / 2; choice++) {
        uint32_t at = set->count;
        set->facts[at] = choice << 1 | 3;
        set->goal_counts[at] = 1 + choice % 2;
        for (size_t i = 0; i < WT_COUNT(facts); i++) {
            wits_state_set(&set->states[at], atoms[i], set->facts[at] >> i & 1);
        }
        wits_search_def def = wits_search_defaults();
        def.method = WITS_SEARCH_BREADTH_FIRST;
        def.request = (wits_plan_request){&set->states[at], set->goal, set->goal_counts[at], NULL};
        wits_search_outcome outcome;
        wits_plan plan;
        require(wits_search_start(search, &def), "starting");
        require(wits_search_run(search, WITS_UNLIMITED_WORK, &outcome), "searching");
        set->count += wits_search_plan(search, &plan);
        set->cheapest[at] = plan.cost;
    }
    wits_search_destroy(search);
}

typedef struct tally {
    double rates[SAMPLES];
    uint32_t dearer;
} tally;

static void sample_wits(const contest *set, tally *ours, int sample) {
    double began = cpu_seconds();
    for (int round = 0; round < ROUNDS; round++) {
        for (uint32_t at = 0; at < set->count; at++) {
            ours->dearer += plan_quickly(set, at) != set->cheapest[at];
        }
    }
    ours->rates[sample] = ROUNDS * set->count / (cpu_seconds() - began);
}

#ifdef WITS_HAVE_GPGOAP
static void sample_gpgoap(const contest *set, tally *theirs, int sample) {
    actionplanner_t planner;
    goap_actionplanner_clear(&planner);
    for (const wits_schema_sketch *at = schemas; at < schemas + WT_COUNT(schemas); at++) {
        for (size_t i = 0; i < at->precondition_count; i++) {
            goap_set_pre(&planner, at->name, at->preconditions[i].predicate, true);
        }
        for (size_t i = 0; i < at->effect_count; i++) {
            goap_set_pst(&planner, at->name, at->effects[i].predicate, !at->effects[i].negated);
        }
    }
    worldstate_t starts[STARTS];
    worldstate_t goals[STARTS];
    for (uint32_t at = 0; at < set->count; at++) {
        goap_worldstate_clear(&starts[at]);
        goap_worldstate_clear(&goals[at]);
        for (size_t i = 0; i < WT_COUNT(facts); i++) {
            goap_worldstate_set(&planner, &starts[at], facts[i], set->facts[at] >> i & 1);
        }
        for (uint32_t i = 0; i < set->goal_counts[at]; i++) {
            goap_worldstate_set(&planner, &goals[at], facts[i], i == 1);
        }
    }
    double began = cpu_seconds();
    for (int round = 0; round < ROUNDS; round++) {
        for (uint32_t at = 0; at < set->count; at++) {
            const char *plan[16];
            worldstate_t states[16];
            int length = 16;
            astar_plan(&planner, starts[at], goals[at], plan, states, &length);
            theirs->dearer += length != set->cheapest[at];
        }
    }
    theirs->rates[sample] = ROUNDS * set->count / (cpu_seconds() - began);
}
#endif

int main(void) {
    static contest set;
    size_t live_bytes = 0;
    wits_runtime *runtime = counting_runtime(&live_bytes);
    wits_domain_def sketch = wits_domain_defaults();
    sketch.schemas = schemas;
    sketch.schema_count = WT_COUNT(schemas);
    wits_task_def def = wits_task_defaults();
    def.reusable = true;
    wits_domain *domain;
    wits_problem *problem;
    require(wits_domain_create(runtime, &sketch, &domain), "making the domain");
    require(wits_problem_create(domain, &problem), "making the problem");
    require(wits_task_create(problem, &def, &set.task), "grounding");
    list_starts(&set, domain);
    printf("The soldier, on %u starts and goals\n", (unsigned)set.count);
    tally ours = {0};
#ifdef WITS_HAVE_GPGOAP
    tally theirs = {0};
#endif
    for (int sample = 0; sample < SAMPLES; sample++) {
        sample_wits(&set, &ours, sample);
#ifdef WITS_HAVE_GPGOAP
        sample_gpgoap(&set, &theirs, sample);
#endif
    }
    double rate = median(ours.rates, SAMPLES);
    report_figure("Wits", rate, "plans/s");
    report_at_most("its plans that are not the cheapest", ours.dearer, "", 0);
#ifdef WITS_HAVE_GPGOAP
    report_figure("GPGOAP", median(theirs.rates, SAMPLES), "plans/s");
    report_figure("its plans that are not the cheapest", theirs.dearer, "");
    report_at_least("Wits against GPGOAP", rate / median(theirs.rates, SAMPLES), "times", 1);
#endif
    wits_task_destroy(set.task);
    wits_problem_destroy(problem);
    wits_domain_destroy(domain);
    wits_runtime_destroy(runtime);
    return ours.dearer ? EXIT_FAILURE : EXIT_SUCCESS;
}
