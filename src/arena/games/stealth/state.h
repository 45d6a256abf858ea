// A game of stealth, and what its files ask of each other.
#ifndef WT_STEALTH_STATE_H
#define WT_STEALTH_STATE_H

#include "arena/games/stealth/board.h"
#include "arena/input_reader.h"
#include "arena/labour.h"
#include "arena/route.h"

enum {
    WT_GUN_RANGE = 3, // In squares.
    WT_MOST_ARMS = 16,
    WT_STEALTH_PERCEPT_COUNT = 15
};

// The deeds of chores. Each of those from WT_APPROACH on comes down to a turn, a move or a wait.
enum {
    WT_TURN,
    WT_MOVE,
    WT_PICK_UP,
    WT_STAB,
    WT_SHOOT,
    WT_WAIT,
    WT_APPROACH,
    WT_FLEE,
    WT_WANDER
};

// What WT_APPROACH makes for.
enum {
    WT_TO_TARGET,
    WT_TO_WEAPON
};

typedef struct wt_arm {
    char name[8]; // Such as "knife1".
    bool is_gun;
    uint32_t square; // WITS_NONE once it is picked up.
} wt_arm;

// A hunter or the target. A deed takes effect at once, and it is then busy for a while.
typedef struct wt_prowler {
    wt_labourer self;
    struct wt_stealth *game;
    uint32_t square;
    wt_bearing facing;
    const wt_arm *arm; // Or NULL.
    uint32_t busy_steps;
    wt_random random;
    wt_route route;      // Where its last deed was taking it, if `planned`. It is only shown.
    uint32_t stroll;     // The square that it wanders to.
    wt_bearing steering; // Where a person wants it to go next, or WT_NO_BEARING.
} wt_prowler;

typedef struct wt_stealth {
    wt_world *world;
    wt_board board;
    wt_prowler *prowlers;
    wt_prowler *target;
    wt_arm arms[WT_MOST_ARMS];
    uint32_t arm_count;
    bool target_down;
} wt_stealth;

static inline const char *wt_arm_kind(const wt_arm *arm) {
    return arm->is_gun ? "gun" : "knife";
}

// The hunters of other teams.
static inline uint64_t wt_prowler_rivals(const wt_prowler *prowler) {
    return prowler->self.body->enemies & ~wt_bit(prowler->game->target->self.body->index);
}

// deeds.c
bool wt_prowler_can(const wt_prowler *prowler, uint32_t deed);
// Moves it on by a step.
void wt_prowler_act(wt_prowler *prowler);

// inputs.c
bool wt_stealth_read_input(wt_input_reader *reader, wt_directive *directive);
void wt_stealth_obey(void *state, const wt_directive *directive);

// percepts.c
extern const wits_percept wt_stealth_percepts[WT_STEALTH_PERCEPT_COUNT];
wits_status wt_stealth_perceive(void *state, uint32_t body, wits_agent mind);
wits_status wt_stealth_share(const void *state, wits_crowd *crowd);

// words.c
extern const wt_word wt_stealth_words[];

#endif
