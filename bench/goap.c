// Workers whose orders change in every round: what a replan costs beside the search alone.
#include <stdio.h>

#include <wits/inspect.h>

#include "goap_village.h"
#include "measure.h"

enum {
    ROUNDS = 17,
    WORKERS = 1000,
    SMALL_BUDGET = 5
};

typedef struct workforce {
    wits_crowd *crowd;
    uint32_t count;
    uint32_t round;
    uint64_t work;
} workforce;

static wits_result keep_going(const wits_call *call) {
    (void)call;
    return WITS_RUNNING;
}

static wits_brain *load_worker(wits_runtime *runtime, const char *domain_path) {
    static const char *const actions[] = {"walk", "buy", "get", "harvest", "produce", "hunt"};
    wits_brain_def def = wits_brain_defaults();
    require(wits_vocabulary_create(runtime, &def.vocabulary), "creating the vocabulary");
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++) {
        wits_action_def action = wits_action_defaults();
        action.name = actions[i];
        action.run = keep_going;
        action.variadic = true;
        require(wits_define_action(def.vocabulary, &action), "defining an action");
    }
    char text[4096];
    snprintf(text, sizeof text,
             "(define (agent worker) (:domain \"%s\") (:changing open) (:facts (order ?item))"
             "  (:goal fetch :when (order ?item) :achieve (holding ?item)))",
             domain_path);
    def.path = "worker.goap";
    def.text = text;
    def.text_size = strlen(text);
    wits_brain *brain;
    require(wits_brain_load(runtime, &def, &brain), "loading the brain");
    wits_vocabulary_release(def.vocabulary);
    return brain;
}

static void give_orders(workforce *all) {
    all->round++;
    for (wits_agent agent = {0}; wits_crowd_next(all->crowd, &agent);) {
        tell_errand(agent, errand_for(agent.index, all->round));
    }
}

static double time_tick(workforce *all) {
    const wits_tick_report *report;
    double start = cpu_seconds();
    require(wits_crowd_tick(all->crowd, all->round * WITS_MILLISECONDS(100), &report), "ticking");
    all->work += report->work;
    return cpu_seconds() - start;
}

static workforce hire(wits_runtime *runtime, wits_brain *brain, uint32_t count) {
    workforce all = {.count = count};
    require(wits_crowd_create(runtime, NULL, &all.crowd), "creating the crowd");
    share_village(all.crowd);
    wits_agent_def def = wits_agent_defaults();
    def.brain = brain;
    for (uint32_t i = 0; i < count; i++) {
        require(wits_agent_create(all.crowd, &def, NULL), "creating an agent");
    }
    for (int round = 0; round < 2; round++) {
        give_orders(&all);
        time_tick(&all);
    }
    all.work = 0;
    return all;
}

// It also makes sure that what was timed ended in a running step for everyone.
static uint32_t most_memory(const workforce *all) {
    uint32_t most = 0;
    for (wits_agent agent = {0}; wits_crowd_next(all->crowd, &agent);) {
        require(wits_agent_actions(agent, NULL, 0) ? WITS_OK : WITS_ERROR_NOT_FOUND, "planning");
        most = wits_agent_memory(agent) > most ? wits_agent_memory(agent) : most;
    }
    return most;
}

static uint64_t worst_overrun(wits_runtime *runtime, wits_brain *brain) {
    workforce one = hire(runtime, brain, 1);
    wits_agent agent = {0};
    wits_crowd_next(one.crowd, &agent);
    uint64_t worst = 0;
    for (uint32_t tick = 0; tick < 20000; tick++) {
        uint32_t budget = 1 + tick / 1000 % SMALL_BUDGET;
        require(wits_agent_set_budget(agent, budget), "setting the budget");
        if (tick % 37 == 0) {
            give_orders(&one);
        }
        one.work = 0;
        time_tick(&one);
        worst = one.work > budget + worst ? one.work - budget : worst;
    }
    wits_crowd_destroy(one.crowd);
    return worst;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: bench_goap VILLAGE.pddl\n", stderr);
        return 2;
    }
    size_t live_bytes = 0;
    wits_runtime *runtime = counting_runtime(&live_bytes);
    wits_brain *brain = load_worker(runtime, argv[1]);
    bare_village *village = bare_village_create(runtime, argv[1]);
    workforce few = hire(runtime, brain, WORKERS);
    size_t before = live_bytes;
    workforce many = hire(runtime, brain, 10 * WORKERS);
    double bare[ROUNDS];
    double replans[ROUNDS];
    double ratios[ROUNDS];
    double scales[ROUNDS];
    double steady[ROUNDS];
    uint64_t expansions = 0;
    uint32_t memory = 0;
    for (size_t i = 0; i < ROUNDS; i++) {
        give_orders(&few);
        give_orders(&many);
        bare[i] = time_bare_searches(village, WORKERS, few.round, &expansions);
        replans[i] = time_tick(&few);
        time_tick(&few);
        steady[i] = time_tick(&few);
        ratios[i] = replans[i] / bare[i];
        scales[i] = time_tick(&many) / replans[i];
        memory = most_memory(&many) > memory ? most_memory(&many) : memory;
    }
    puts("1,000 planning workers, each with a new order in every round");
    report_figure("states expanded in a search", (double)expansions / ROUNDS / WORKERS, "");
    report_figure("the bare search", median(bare, ROUNDS) * 1e6 / WORKERS, "us");
    report_figure("a tick with a replan", median(replans, ROUNDS) * 1e6 / WORKERS, "us");
    report_at_most("a replan over the bare search", median(ratios, ROUNDS), "times", 2);
    report_figure("a tick that follows the plan", median(steady, ROUNDS) * 1e6 / WORKERS, "us");
    report_at_most("10,000 workers over 1,000", median(scales, ROUNDS), "times", 12);
    report_at_most("the most that an agent holds", memory, "bytes", 2048);
    report_figure("allocated for each, with the crowd's share",
                  (double)(live_bytes - before) / many.count, "bytes");
    report_at_most("the worst overrun of a budget", (double)worst_overrun(runtime, brain), "units",
                   1);

    wits_crowd_destroy(few.crowd);
    wits_crowd_destroy(many.crowd);
    bare_village_destroy(village);
    wits_brain_release(brain);
    wits_runtime_destroy(runtime);
    return 0;
}
