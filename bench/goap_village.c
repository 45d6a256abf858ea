#include "goap_village.h"

#include <stdlib.h>

#include "measure.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum {
    QUICK_STATES = 1 << 14
};

static const char *const places[PLACE_COUNT] = {"armory", "farm", "forest", "home",
                                                "lab",    "mine", "shop",   "tower"};
static const char *const items[] = {"bow",    "gold", "herbs",  "pick", "potion",
                                    "ration", "rice", "scroll", "spear"};
static const char *const animals[] = {"boar", "deer"};
static const char *const orders[ORDER_COUNT] = {"ration", "potion", "meat",   "gold",
                                                "herbs",  "rice",   "scroll", "bow"};

static const char *const fixtures[][4] = {{"sells", "shop", "ration"},
                                          {"sells", "shop", "potion"},
                                          {"provides", "armory", "bow"},
                                          {"provides", "armory", "pick"},
                                          {"provides", "armory", "spear"},
                                          {"provides", "farm", "rice"},
                                          {"provides", "tower", "scroll"},
                                          {"grows", "forest", "herbs", "pick"},
                                          {"grows", "mine", "gold", "pick"},
                                          {"converts", "lab", "gold", "coins"},
                                          {"converts", "lab", "herbs", "potion"},
                                          {"converts", "lab", "meat", "ration"},
                                          {"converts", "lab", "rice", "ration"},
                                          {"lives-in", "boar", "forest"},
                                          {"lives-in", "deer", "forest"},
                                          {"weapon", "bow"},
                                          {"weapon", "scroll"},
                                          {"weapon", "spear"}};

errand errand_for(uint32_t worker, uint32_t round) {
    return (errand){(worker / ORDER_COUNT + round / 2) % PLACE_COUNT,
                    (worker + round) % ORDER_COUNT};
}

static void share(wits_crowd *crowd, const char *name, const char *const *words, size_t most) {
    uint64_t cells[32];
    wits_scratch scratch = {cells, COUNT(cells), 0};
    wits_value args[3];
    uint32_t count = 0;
    for (; count < most && words[count]; count++) {
        args[count] = wits_atom(words[count]);
    }
    require(wits_crowd_assert(crowd, wits_term(&scratch, name, args, count)), "sharing a fact");
}

void share_village(wits_crowd *crowd) {
    for (size_t i = 0; i < PLACE_COUNT; i++) {
        share(crowd, "place", &places[i], 1);
        share(crowd, "open", &places[i], 1);
    }
    for (size_t i = 0; i < COUNT(fixtures); i++) {
        share(crowd, fixtures[i][0], fixtures[i] + 1, 3);
    }
}

void tell_errand(wits_agent agent, errand given) {
    static const char *const names[] = {"at", "holding", "order"};
    wits_value values[] = {wits_atom(places[given.place]), wits_atom("coins"),
                           wits_atom(orders[given.order])};
    for (size_t i = 0; i < COUNT(names); i++) {
        require(wits_agent_set_percepts(agent, names[i], 1, &values[i], 1), "setting percepts");
    }
}

struct bare_village {
    wits_domain *domain;
    wits_problem *problem;
    wits_task *task;
    uint64_t starts[PLACE_COUNT][WITS_QUICK_MAX_ATOMS / 64];
    wits_literal goals[ORDER_COUNT];
    void *block;
};

static void add_objects(bare_village *village, const char *type, const char *const *names,
                        size_t count) {
    for (size_t i = 0; i < count; i++) {
        require(wits_problem_add_object(village->problem, names[i],
                                        wits_domain_find_type(village->domain, type), 0, NULL),
                "adding an object");
    }
}

static void ground(bare_village *village) {
    add_objects(village, "place", places, PLACE_COUNT);
    add_objects(village, "item", items, COUNT(items));
    add_objects(village, "animal", animals, COUNT(animals));
    uint32_t statics[COUNT(fixtures)];
    for (size_t i = 0; i < COUNT(fixtures); i++) {
        uint32_t objects[3];
        for (size_t n = 0; n < 3 && fixtures[i][n + 1]; n++) {
            objects[n] = wits_problem_find_object(village->problem, fixtures[i][n + 1]);
        }
        statics[i] = wits_domain_find_predicate(village->domain, fixtures[i][0]);
        require(wits_problem_add_fact(village->problem, statics[i], objects), "adding a fact");
    }
    wits_task_def def = wits_task_defaults();
    def.reusable = true;
    def.static_predicates = statics;
    def.static_count = COUNT(statics);
    require(wits_task_create(village->problem, &def, &village->task), "grounding");
}

static uint32_t atom_of(const bare_village *village, const char *predicate, const char *name) {
    uint32_t object = wits_problem_find_object(village->problem, name);
    return wits_task_find_atom(village->task,
                               wits_domain_find_predicate(village->domain, predicate), &object);
}

bare_village *bare_village_create(wits_runtime *runtime, const char *domain_path) {
    bare_village *village = calloc(1, sizeof *village);
    if (!village) {
        abort();
    }
    wits_pddl_def def = wits_pddl_defaults();
    def.path = domain_path;
    require(wits_domain_load(runtime, &def, &village->domain), "loading the domain");
    require(wits_problem_create(village->domain, &village->problem), "creating the problem");
    ground(village);
    for (size_t i = 0; i < PLACE_COUNT; i++) {
        wits_state_set(village->starts[i], atom_of(village, "at", places[i]), true);
        wits_state_set(village->starts[i], atom_of(village, "holding", "coins"), true);
        for (size_t n = 0; n < PLACE_COUNT; n++) {
            uint32_t open = atom_of(village, "open", places[n]);
            if (open != WITS_NONE) {
                wits_state_set(village->starts[i], open, true);
            }
        }
    }
    for (size_t i = 0; i < ORDER_COUNT; i++) {
        village->goals[i] = wits_literal_make(atom_of(village, "holding", orders[i]), false);
    }
    village->block = malloc(wits_quick_size(village->task, QUICK_STATES));
    return village;
}

void bare_village_destroy(bare_village *village) {
    free(village->block);
    wits_task_destroy(village->task);
    wits_problem_destroy(village->problem);
    wits_domain_destroy(village->domain);
    free(village);
}

double time_bare_searches(bare_village *village, uint32_t workers, uint32_t round, uint64_t *work) {
    size_t size = wits_quick_size(village->task, QUICK_STATES);
    double start = cpu_seconds();
    for (uint32_t i = 0; i < workers; i++) {
        errand given = errand_for(i, round);
        wits_plan_request request = {village->starts[given.place], &village->goals[given.order], 1,
                                     NULL};
        uint64_t left = WITS_UNLIMITED_WORK;
        wits_search_outcome outcome;
        wits_plan plan;
        require(wits_quick_start(village->task, &request, village->block, size), "starting");
        require(wits_quick_run(village->task, NULL, village->block, &left, &outcome, &plan),
                "searching");
        require(outcome == WITS_SEARCH_FOUND ? WITS_OK : WITS_ERROR_NOT_FOUND, "finding a plan");
        *work += WITS_UNLIMITED_WORK - left;
    }
    return cpu_seconds() - start;
}
