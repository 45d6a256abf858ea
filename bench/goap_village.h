// The world of the planning benchmark: as facts for agents, and as a task for the bare search.
#ifndef BENCH_GOAP_VILLAGE_H
#define BENCH_GOAP_VILLAGE_H

#include <wits/planner.h>
#include <wits/wits.h>

enum {
    PLACE_COUNT = 8,
    ORDER_COUNT = 8
};

// What one worker is asked in one round. Each round's order differs from the last.
typedef struct errand {
    uint32_t place;
    uint32_t order;
} errand;

errand errand_for(uint32_t worker, uint32_t round);

void share_village(wits_crowd *crowd);
void tell_errand(wits_agent agent, errand given);

// The seconds that the searches alone take for these workers in this round. Adds up their work.
typedef struct bare_village bare_village;
bare_village *bare_village_create(wits_runtime *runtime, const char *domain_path);
void bare_village_destroy(bare_village *village);
double time_bare_searches(bare_village *village, uint32_t workers, uint32_t round, uint64_t *work);

#endif
