// What a game supplies to the arena. A new game is a folder in games/ and a row in games.c.
#ifndef WT_ARENA_GAME_H
#define WT_ARENA_GAME_H

#include "arena/words.h"
#include "arena/world.h"

struct wt_directive;
struct wt_input_reader;
struct wt_offers;
struct wt_part;
struct wt_recruiter;

typedef struct wt_game {
    wits_game about;             // First, so that the public pointer leads back here.
    const uint32_t *team_skills; // One for each built-in team, or NULL if skill plays no part.
    const wt_word *const *words;
    // Sets up on a world whose terrain and bodies exist. `state` lives in the world's region.
    wits_status (*begin)(wt_world *world, void **state);
    // What callbacks get as `user`. Its first member is a pointer to the body.
    void *(*player)(void *state, uint32_t body);
    // A step is any `prepare`, then every brain's tick, then `advance`, which applies their
    // intents.
    void (*prepare)(void *state);
    void (*advance)(void *state);
    // Brings a living body's percepts up to date, just before its brain ticks, if that reads facts.
    wits_status (*perceive)(void *state, uint32_t body, wits_agent mind);
    // Fills in what the world does not know: health, armour, ammo, holding, effect and goal.
    void (*describe_body)(const void *state, uint32_t body, wits_body *view);
    // Fills at most `capacity`, and returns how many there are.
    uint32_t (*list_things)(const void *state, wits_thing *things, uint32_t capacity);
    // The first checks an input, perhaps long before the second carries it out.
    bool (*read_input)(struct wt_input_reader *reader, struct wt_directive *directive);
    void (*obey)(void *state, const struct wt_directive *directive);

    // The rest are optional.
    // Enlists one part of a team, in a game whose teams are more than lists of brains.
    wits_status (*muster)(struct wt_recruiter *recruiter, struct wt_part part);
    // After each step, gives the reason if the game's own rules end the match, having set the
    // scores.
    const char *(*judge)(void *state, bool time_is_up);
    // The work units in a step for a brain that spent all that it had in the last one.
    uint32_t busy_budget;
    // With that: whether such a brain is only spinning for want of a task, which is no mistake.
    bool (*is_idle)(void *state, uint32_t body);
    // Tells the crowd, once, the facts that hold for everyone throughout the match.
    wits_status (*share)(const void *state, wits_crowd *crowd);
    // Whether it gives agents facts that `about.percepts` does not list.
    bool has_unlisted_facts;
    // Implements wits_match_offers. `body` is alive, or WITS_NONE.
    void (*offer)(const void *state, uint32_t body, uint32_t thing, struct wt_offers *offers);
    // For each built-in team, NULL or what its agents are called.
    const char *const *agent_names;
    // If no agent has the name `role`, the built-in team `understudy` joins the match.
    const char *role;
    const char *understudy;
} wt_game;

extern const wt_game wt_deathmatch_game;
extern const wt_game wt_ctf_game;
extern const wt_game wt_workers_game;
extern const wt_game wt_stealth_game;

static inline const wt_game *wt_game_of(const wits_game *about) {
    return (const wt_game *)about;
}

// The index of the built-in map or team of that name, or WITS_NONE.
uint32_t wt_builtin_find(const wits_builtin *builtins, uint32_t count, const char *name);

#endif
