// For a game whose bodies do one thing at a time. An action asks for its chore in every tick, the
// world works on it, and the action then reports how it went. So even a failure takes a step, and
// no brain can stall by trying again.
#ifndef WT_ARENA_LABOUR_H
#define WT_ARENA_LABOUR_H

#include "arena/player.h"

// The numbers are the game's own.
typedef struct wt_chore {
    uint32_t deed;
    uint32_t object;
    uint32_t means;
} wt_chore;

// Idle when zeroed.
typedef struct wt_labour {
    wt_chore chore;
    bool asked;          // In this tick.
    uint32_t steps;      // Worked on it so far.
    wits_result outcome; // WITS_RUNNING unless there is one to report.
} wt_labour;

// The first member of a callback's `user` in such a game.
typedef struct wt_labourer {
    wt_body *body;
    wt_labour labour;
} wt_labourer;

// An outcome that nobody waited for is not the next action's.
static inline void wt_labour_start(const wits_call *call) {
    ((wt_labourer *)call->user)->labour.outcome = WITS_RUNNING;
}

// The part of a row of words for an action that calls wt_labour_ask. A sure one never fails.
#define WT_SURE_CHORE(function)                                                                    \
    WT_ACTION(function, 1 << WITS_RUNNING | 1 << WITS_FINISHED), .start = wt_labour_start
#define WT_CHORE(function)                                                                         \
    WT_ACTION(function, 1 << WITS_RUNNING | 1 << WITS_FINISHED | 1 << WITS_FAILED),                \
        .start = wt_labour_start

static inline wits_result wt_labour_ask(const wits_call *call, wt_chore chore) {
    wt_labour *labour = &((wt_labourer *)call->user)->labour;
    wt_player_acting(call);
    if (memcmp(&labour->chore, &chore, sizeof chore) != 0) {
        *labour = (wt_labour){.chore = chore};
    }
    wits_result outcome = labour->outcome;
    labour->outcome = WITS_RUNNING;
    labour->asked = outcome == WITS_RUNNING;
    return outcome;
}

// For the world's turn. Returns whether there is a chore to work on.
static inline bool wt_labour_take(wt_labourer *self) {
    bool asked = self->labour.asked;
    self->labour.asked = false;
    self->body->action = asked ? self->body->action : "";
    return asked;
}

static inline void wt_labour_settle(wt_labour *labour, bool done) {
    labour->outcome = done ? WITS_FINISHED : WITS_FAILED;
    labour->steps = 0;
}

#endif
