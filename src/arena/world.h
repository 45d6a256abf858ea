// What every game's world has: terrain, bodies, scores, and what happened in the last step.
#ifndef WT_ARENA_WORLD_H
#define WT_ARENA_WORLD_H

#include <wits/arena.h>

#include "arena/space.h"
#include "arena/terrain.h"
#include "base/random.h"

#define WT_STEP_SECONDS (1.0F / WITS_ARENA_RATE)
#define WT_STEPS(seconds) ((uint32_t)((seconds)*WITS_ARENA_RATE))

// A game's bodies and their eyes, in its units and seconds.
typedef struct wt_physique {
    float radius;
    float height;
    float acceleration;
    float gravity;
    float field_of_view; // Degrees from edge to edge.
    float sight_range;
    float hidden_range; // From how near a hidden body is seen.
    float memory;       // How long a body that is no longer perceived is remembered.
    bool passes_others; // Bodies do not bump into each other.
} wt_physique;

typedef struct wt_skill {
    uint32_t reaction_steps; // From a body coming into view until it is noticed.
    float aim_error;         // The most, in radians, against a target that stands still.
    wt_vector turn;          // The most in one step, as a rotation.
} wt_skill;

// What one body last perceived of another.
typedef struct wt_sighting {
    wt_vector place;
    wt_vector velocity;
    float height;
    uint32_t step;
    uint32_t noticed_at;    // When it is noticed, if it stays in view.
    uint32_t watched_until; // If it comes back into view by then, there is no new delay.
} wt_sighting;

// What a person who plays a body asks of it.
typedef struct wt_controls {
    wt_vector way; // A unit vector, or zero to stand.
    wt_vector aim;
    bool firing;
    // These are carried out once.
    bool fired;
    bool acting;
    uint32_t switches;
} wt_controls;

// The controls for this step.
static inline wt_controls wt_controls_take(wt_controls *controls) {
    wt_controls taken = *controls;
    *controls = (wt_controls){.way = taken.way, .aim = taken.aim, .firing = taken.firing};
    taken.firing |= taken.fired;
    return taken;
}

static inline bool wt_controls_move(const wt_controls *controls) {
    return controls->way.x != 0 || controls->way.y != 0;
}

typedef struct wt_body {
    uint32_t index;
    wits_body_state state;
    wt_vector place;
    wt_vector velocity;
    wt_vector facing;
    float height; // Of its feet.
    float climb;  // Upward speed.
    bool hidden;
    wt_skill skill;
    uint64_t enemies;
    // Each of these sets holds the next, but for what is in view and not yet noticed.
    uint64_t remembered;
    uint64_t in_view;
    uint64_t seen;
    wt_sighting *sightings; // One for each body.
    uint32_t silent_until;
    const char *action;     // The one that its brain ran last.
    uint32_t instants_done; // A bit for each instant action that has run in this tick.
    struct wt_notes *notes;
    uint32_t rank;     // Its class, in a game that has them.
    bool uses_library; // Its brain includes the game's library, and gets no percepts.
    bool wants_places; // Its brain names the percepts of place, which change on every step.
    wt_controls controls;
    wits_agent_result tally;
} wt_body;

typedef struct wt_happening {
    wits_event_kind kind;
    uint32_t body;
    uint32_t other;
    const char *subject; // It must last until the next step.
} wt_happening;

typedef struct wt_world {
    wits_runtime *runtime;
    wt_region *region;    // Lasts as long as the match.
    const char *map_name; // As the match was given it.
    wt_terrain terrain;
    const wt_physique *physique;
    float edge_of_view; // The cosine of half the field of view.
    wits_pathfinder *pathfinder;
    uint64_t seed;
    wt_random random;
    uint32_t step;
    wt_body *bodies;
    uint32_t body_count;
    const wits_agent *minds; // One for each body, once the game has begun.
    uint64_t alive;
    uint64_t reborn; // Their brains start afresh before they next think.
    uint64_t manned; // A person steers them, and their brains sleep.
    wt_space space;  // Of the bodies.
    int32_t team_scores[WITS_ARENA_MAX_AGENTS];
    uint32_t team_count;
    bool nobody_wins; // Whatever the scores.
    uint64_t hash;
    wt_region news; // The texts of this step's happenings.
    WT_ARRAY(wt_happening) happenings;
    WT_ARRAY(wits_beam) beams;
    bool out_of_memory;
} wt_world;

// Sets the size of things. A game calls it before it places anything.
void wt_world_scale(wt_world *world, const wt_physique *physique, float cell_size);

// `level` is from 1 to WITS_BEST_SKILL.
wt_skill wt_skill_at(uint32_t level);

// Brings a body to life, at rest and knowing nobody.
void wt_world_spawn(wt_world *world, wt_body *body, wt_vector place, wt_vector facing);

// Takes a body out of the world, and out of everybody's mind.
void wt_world_remove(wt_world *world, wt_body *body, wits_body_state state);

void wt_world_score(wt_world *world, wt_body *body, int32_t points);
void wt_world_announce(wt_world *world, wt_happening happening);
// The same for what is no part of the match, and so stays out of its hash.
void wt_world_show(wt_world *world, wt_happening happening);
// Announces a deed, in words made up for it. `body` may be WITS_NONE.
void wt_world_tell(wt_world *world, uint32_t body, const char *format, ...) WT_PRINTF(3, 4);
void wt_world_show_beam(wt_world *world, wits_beam beam);

// A place as viewers want it: in cells.
static inline wits_place wt_world_place(const wt_world *world, wt_vector place, float height) {
    float scale = world->terrain.cells_per_unit;
    return (wits_place){place.x * scale, place.y * scale, height * scale};
}

// A stream for a body's own luck. Those before it are the minds' and the world's.
static inline wt_random wt_body_random(const wt_world *world, uint32_t body) {
    return wt_random_make(world->seed, WITS_ARENA_MAX_AGENTS + 1 + body);
}

#endif
