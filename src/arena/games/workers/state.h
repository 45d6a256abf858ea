// A game of workers, and what its files ask of each other.
#ifndef WT_WORKERS_STATE_H
#define WT_WORKERS_STATE_H

#include "arena/games/workers/economy.h"
#include "arena/input_reader.h"
#include "arena/labour.h"
#include "arena/landmarks.h"
#include "arena/offers.h"
#include "arena/route.h"

// The deeds of chores.
enum {
    WT_WALK,
    WT_BUY,
    WT_HARVEST,
    WT_GET,
    WT_PRODUCE,
    WT_HUNT,
    WT_DELIVER,
    WT_BUILD
};

// The first three are orders, and the next two standing goals.
typedef enum wt_duty_verb {
    WT_DUTY_FETCH,
    WT_DUTY_BUILD,
    WT_DUTY_GO,
    WT_DUTY_HOLD,
    WT_DUTY_SUPPLY,
    WT_NO_DUTY
} wt_duty_verb;

typedef struct wt_duty {
    wt_duty_verb verb;
    uint32_t noun;
} wt_duty;

enum {
    WT_PROFILE_COUNT = 4,
    WT_WORKERS_PERCEPT_COUNT = 29
};

// Both end in NULL.
extern const char *const wt_duty_verbs[];
extern const char *const wt_profile_names[];

typedef struct wt_worker {
    wt_labourer self;
    struct wt_workers *game;
    wt_route route;
    uint32_t at;   // The place where it stands, or WITS_NONE on the road.
    uint32_t near; // The place that is nearest on foot.
    uint32_t holding;
    uint32_t delivered; // What it handed in during the last step, or WITS_NONE.
    wt_duty order;
    wt_duty standing;
    uint32_t job;        // Its line of the list, or WITS_NONE.
    uint32_t profile;    // Or WITS_NONE.
    const char *problem; // Why its last chore failed, or NULL.
    char load[128];      // What it holds, for viewers.
} wt_worker;

typedef struct wt_crew {
    uint64_t filled; // A bit for each line of the list.
    uint32_t built;
} wt_crew;

typedef struct wt_workers {
    wt_world *world;
    wt_worker *workers;
    wt_crew crews[WITS_ARENA_MAX_AGENTS];
    wt_landmarks places;
    uint32_t closed;
    uint32_t list[WT_MOST_INPUT_WORDS]; // Items to fetch, and structures to build.
    uint32_t list_length;
} wt_workers;

static inline bool wt_worker_holds(const wt_worker *worker, uint32_t item) {
    return worker->holding & wt_bit(item);
}

static inline wt_crew *wt_worker_crew(const wt_worker *worker) {
    return &worker->game->crews[worker->self.body->tally.team];
}

// work.c
void wt_worker_set_load(wt_worker *worker, uint32_t holding);
// Moves its chore on by a step.
void wt_worker_work(wt_worker *worker);

// orders.c
wt_duty wt_orders_duty(uint32_t noun);
// The usual list, in an order that the seed decides.
void wt_orders_draw_up(wt_workers *game);
// Ends the direct orders that are done, and gives a job to each worker that has none.
void wt_orders_review(wt_workers *game);
// The worker has delivered or built this.
void wt_orders_credit(wt_worker *worker, uint32_t noun);
// How many lines that ask for this are still open for its team.
uint32_t wt_orders_wanted(const wt_worker *worker, uint32_t noun);
wt_duty wt_orders_job(const wt_worker *worker);

// inputs.c
bool wt_workers_read_input(wt_input_reader *reader, wt_directive *directive);
void wt_workers_obey(void *state, const wt_directive *directive);

// offers.c
void wt_workers_offer(const void *state, uint32_t body, uint32_t place, wt_offers *offers);

// percepts.c
extern const wits_percept wt_workers_percepts[WT_WORKERS_PERCEPT_COUNT];
wits_status wt_workers_perceive(void *state, uint32_t body, wits_agent mind);
wits_status wt_workers_share(const void *state, wits_crowd *crowd);
uint32_t wt_workers_walking_seconds(const wt_workers *game, wt_vector from, uint32_t place);

// words.c
extern const wt_word wt_workers_words[];

#endif
