// The rules of capture the flag. A function that takes only a troop writes only that troop, and so
// is safe in a callback.
#ifndef WT_CTF_RULES_H
#define WT_CTF_RULES_H

#include "arena/games/ctf/state.h"
#include "arena/input_reader.h"

// layout.c

// Sets the scale, the flag's home and the camps.
wits_status wt_ctf_lay_out(wt_ctf *game);

// A random place on the floor of a camp.
wits_point wt_ctf_draw_start(wt_ctf *game, wt_ctf_side side);

// walking.c

typedef enum wt_stride {
    WT_STRIDE_WAITED,
    WT_STRIDE_MOVED,
    WT_STRIDE_ARRIVED,
    WT_STRIDE_BLOCKED
} wt_stride;

// Sets the destination, and turns to face it.
void wt_troop_head_for(wt_troop *troop, wits_point destination);

// Walks straight for the destination: at most once a step, and no faster than its speed.
wt_stride wt_troop_stride(wt_troop *troop, double seconds);

// Walks for one step along a unit vector, sliding along walls.
void wt_troop_slide(wt_troop *troop, wt_vector direction);

// Brings the body up to date with the troop.
void wt_ctf_settle(wt_ctf *game, wt_troop *troop);

// detour.c

// Fills in a shortest way along rows and columns from the troop's cell to its destination's.
bool wt_ctf_find_detour(wt_ctf *game, wt_troop *troop);
wits_point wt_troop_waypoint(const wt_troop *troop, uint32_t index);

// sight.c

bool wt_troop_sees(const wt_troop *troop, wits_point place);

// Looks round now, and returns the bodies in view.
uint64_t wt_troop_look(wt_troop *troop);

// The same, but it goes by its last look for a few steps.
uint64_t wt_troop_glance(wt_troop *troop);

// The nearest of those bodies, or NULL.
const wt_body *wt_troop_nearest(const wt_troop *troop, uint64_t bodies);

// The nearest pack of that kind in view, or NULL.
const wt_pack *wt_troop_nearest_pack(const wt_troop *troop, wt_ctf_class kind);

// combat.c

// Spends a round, if it has one and is ready. The shot lands once all troops have moved.
bool wt_troop_fire(wt_troop *troop, wt_vector direction);

// Fires the way it faces, or the way it last turned in this step.
bool wt_troop_fire_ahead(wt_troop *troop);

// The body that a shot would hit, or WITS_NONE. Sets `*length` to how far it would fly.
uint32_t wt_troop_trace_shot(const wt_troop *troop, wt_vector direction, float *length);

// Lands every shot, and then removes the dead, so that two troops can kill each other.
void wt_ctf_land_shots(wt_ctf *game, uint64_t shooters);

// packs.c

enum {
    WT_PACKS_PER_TROOP = 6 // Power allows no more in the life of one.
};

void wt_troop_start_dropping(wt_troop *troop, wt_ctf_class kind);
void wt_ctf_drop_pack(wt_ctf *game, wt_troop *troop);
void wt_ctf_collect_packs(wt_ctf *game);

// The living troops that are near enough to pick up what lies at `place`.
uint64_t wt_ctf_within_reach(const wt_ctf *game, wits_point place);

// flag.c

void wt_ctf_move_flag(wt_ctf *game);

// way_ahead.c

wt_route wt_troop_way_ahead(const wt_troop *troop);

// manager.c

// Lists every troop in the directory, under its side and its class.
void wt_ctf_enrol(wt_ctf *game);

// Answers and clears a living troop's errands.
void wt_ctf_manage(wt_ctf *game, wt_troop *troop);

// Makes `state(...)` the agent's only such belief.
wits_status wt_ctf_set_state(wits_agent mind, const char *state);

// The first argument of the agent's first belief `name(_)`, or nil.
wits_value wt_ctf_belief(wits_agent mind, const char *name);

// person.c

void wt_ctf_obey_person(void *state, const wt_directive *directive);

// Carries out for one step what the person who plays it asks.
void wt_ctf_play_person(wt_troop *troop);

// pilot.c

// Carries out for one step what the plain actions have latched.
void wt_ctf_pilot(wt_ctf *game, wt_troop *troop);

// Whom it would shoot at now, or NULL.
const wt_body *wt_troop_target(wt_troop *troop, wt_trigger trigger);

// A unit vector from its body to that place.
wt_vector wt_troop_bearing(const wt_troop *troop, wt_vector place);

#endif
