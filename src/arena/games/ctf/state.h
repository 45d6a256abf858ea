// The state of a game of capture the flag. JGOMAS calls the floor's axes x and z; here z is `y`.
#ifndef WT_CTF_STATE_H
#define WT_CTF_STATE_H

#include "arena/player.h"
#include "arena/route.h"

// Lengths are in JGOMAS's units.
enum {
    WT_CTF_CELL = 8,
    WT_CTF_SPEED = 2,  // In a second.
    WT_CTF_FULL = 100, // Health, ammunition and power.
    WT_CTF_PACK_COST = 25,
    WT_CTF_PACK_WORTH = 20,
    WT_CTF_REACH = 3,                 // Along each axis, for picking things up.
    WT_CTF_CALL_STEPS = WT_STEPS(10), // How long a call for help stands.
    WT_CTF_MOST_SEEN = 128,           // Troops and objects in one look.
    WT_CTF_TRAIL = 3,                 // The positions that a troop believes in at once.
    WT_CTF_LONGEST_DETOUR = 1024
};

// Also the indices of the two teams.
typedef enum wt_ctf_side {
    WT_ALLIED,
    WT_AXIS,
    WT_CTF_SIDE_COUNT
} wt_ctf_side;

// A body's `rank`. It also names what that class gives, and so the kinds of pack and of call.
typedef enum wt_ctf_class {
    WT_MEDIC,
    WT_FIELD_OPS,
    WT_SOLDIER,
    WT_CTF_CLASS_COUNT,
    WT_CTF_PACK_KINDS = WT_SOLDIER
} wt_ctf_class;

// The numbers by which JGOMAS knows sides and objects.
enum {
    WT_NO_TEAM_CODE = 0,
    WT_MEDIC_PACK_CODE = 1001,
    WT_AMMO_PACK_CODE = 1002,
    WT_FLAG_CODE = 1003
};

static inline uint32_t wt_ctf_team_code(wt_ctf_side side) {
    return side == WT_ALLIED ? 100 : 200;
}

// The lists of open length end in NULL.
extern const char *const wt_ctf_side_names[];                  // "allied"
extern const char *const wt_ctf_class_names[];                 // "medic"
extern const char *const wt_ctf_side_beliefs[];                // "ALLIED"
extern const char *const wt_ctf_class_beliefs[];               // "CLASS_MEDIC"
extern const char *const wt_ctf_pack_names[WT_CTF_PACK_KINDS]; // "medic pack"
extern const uint32_t wt_ctf_class_codes[WT_CTF_CLASS_COUNT];

#define WT_CTF_MANAGER "Manager"

// What a troop has asked of the manager, or the manager owes it, since the last step.
typedef struct wt_errands {
    bool join;
    bool look;
    bool detour;   // It has walked into a wall.
    bool waypoint; // It wants the next one of its detour.
    bool objective;
    int32_t damage;
    bool took[WT_CTF_PACK_KINDS];
} wt_errands;

// Cell centres that lead round a wall, as indices in the terrain.
typedef struct wt_detour {
    uint32_t next;
    uint32_t count;
    uint32_t cells[WT_CTF_LONGEST_DETOUR];
} wt_detour;

// The last route that was found for viewers, which is no part of the match.
typedef struct wt_way_ahead {
    wits_cell from;
    wt_route route;
} wt_way_ahead;

typedef enum wt_trigger {
    WT_TRIGGER_OFF,
    WT_TRIGGER_NEAREST,
    WT_TRIGGER_CARRIER
} wt_trigger;

// What the plain actions have latched.
typedef struct wt_ctf_orders {
    bool travelling;
    bool roaming; // To a place that was drawn at random.
    wt_route route;
    wt_trigger trigger;
    uint32_t faces_until; // Until then, walking does not turn it.
} wt_ctf_orders;

// Callbacks write only their own troop. Of other troops they read only the body, `health` and
// `calls_until`, which change between ticks.
typedef struct wt_troop {
    wt_body *body; // First, as arena/player.h asks. It follows `place` and `heading` after a tick.
    const struct wt_ctf *game;
    wt_ctf_side side;
    wt_random random;
    int32_t health;
    int32_t ammo;
    int32_t power;

    wits_point place;
    wits_point destination;
    wits_point trail[WT_CTF_TRAIL]; // Newest first.
    wt_vector heading;
    double allowance; // How far it could still go, as of `moved_at`. It may be in debt.
    uint32_t moved_at;
    uint32_t marches_until;
    uint32_t held_until; // The action that waits for the manager goes on then.

    // The last turn, which a shot in the same step follows even if the troop has turned back.
    uint32_t turned_at;
    wits_point before_turn;
    wt_vector aim;
    bool firing;
    wt_vector line_of_fire;
    uint32_t reloaded_at;

    bool has_joined; // Only then does the manager send it news.
    bool dropping;
    wt_ctf_class dropped_kind;
    uint32_t next_pack_at;

    uint32_t glanced_until;
    uint32_t hurt_until;
    wt_vector hurt_from;
    uint32_t new_calls; // A bit for each class that it has called in this step.
    uint32_t calls_until[WT_CTF_CLASS_COUNT];
    uint32_t services;   // How many it has registered.
    wits_scratch answer; // For the last list that a sense gave.
    wt_errands errands;
    wt_ctf_orders orders;
    wt_detour *detour;
    wt_way_ahead *way_ahead;
} wt_troop;

typedef struct wt_pack {
    uint32_t id; // From 2, as the flag is object 1.
    wt_ctf_class kind;
    wt_ctf_side side;
    wits_point place;
    uint32_t expires_at;
} wt_pack;

typedef enum wt_flag_state {
    WT_FLAG_HOME,
    WT_FLAG_HELD,
    WT_FLAG_DROPPED
} wt_flag_state;

extern const char *const wt_flag_state_names[]; // "home"

typedef struct wt_flag {
    wt_flag_state state;
    uint32_t carrier; // WITS_NONE unless it is held.
    bool captured;
    wits_point home;
    wits_point place;
    // For each side, where it was last known to be, and whether that still holds.
    wits_point last_known[WT_CTF_SIDE_COUNT];
    bool known[WT_CTF_SIDE_COUNT];
} wt_flag;

// Where a side starts.
typedef struct wt_camp {
    wits_point low;
    wits_point high;
    wits_point centre; // Or the nearest to that on the floor.
} wt_camp;

typedef struct wt_pack_counts {
    uint32_t delivered;
    uint32_t team_taken;
    uint32_t enemy_taken;
    uint32_t expired;
} wt_pack_counts;

// What JGOMAS's statistics count for one side.
typedef struct wt_ctf_counts {
    uint32_t flag_taken;
    uint32_t flag_lost;
    uint32_t enemy_hits;
    uint32_t team_hits;
    uint32_t misses;
    wt_pack_counts packs[WT_CTF_PACK_KINDS]; // Of the packs that this side made.
} wt_ctf_counts;

typedef struct wt_ctf {
    wt_world *world;
    wt_troop *troops; // One for each body.
    wt_camp camps[WT_CTF_SIDE_COUNT];
    wt_flag flag;
    wt_pack *packs; // Oldest first.
    uint32_t pack_count;
    uint32_t last_object;
    wt_ctf_counts counts[WT_CTF_SIDE_COUNT];
    struct wt_detour_search *search;
    wits_scratch scratch; // For what the manager says.
} wt_ctf;

// The state of a match, or NULL if it is another game's.
const wt_ctf *wt_ctf_of(const wits_match *match);

// As JGOMAS gives it, without the folders above: "map_04". The text has no terminator.
wits_value wt_ctf_map_name(const wt_ctf *game);

static inline wt_vector wt_ctf_vector(wits_point point) {
    return (wt_vector){(float)point.x, (float)point.y};
}

static inline wits_point wt_ctf_point(wt_vector vector) {
    return (wits_point){vector.x, vector.y};
}

static inline bool wt_ctf_same_place(wits_point a, wits_point b) {
    return a.x == b.x && a.y == b.y;
}

// A brain may pass any number. What is not a number is put off the map.
static inline double wt_ctf_coordinate(double number) {
    return number > -WT_OUT_OF_REACH ? WT_MIN(number, WT_OUT_OF_REACH) : -WT_OUT_OF_REACH;
}

static inline wits_cell wt_ctf_cell(wits_point point) {
    return (wits_cell){point.x < 0 ? -1 : (int32_t)(point.x / WT_CTF_CELL),
                       point.y < 0 ? -1 : (int32_t)(point.y / WT_CTF_CELL)};
}

static inline wits_point wt_ctf_centre(wits_cell cell) {
    return (wits_point){(cell.x + 0.5) * WT_CTF_CELL, (cell.y + 0.5) * WT_CTF_CELL};
}

static inline bool wt_ctf_is_floor(const wt_ctf *game, wits_point point) {
    return wits_grid_is_open(game->world->terrain.grid, wt_ctf_cell(point));
}

static inline bool wt_troop_can_reach(const wt_troop *troop, wits_point point) {
    return wits_grid_connected(troop->game->world->terrain.grid, wt_ctf_cell(troop->place),
                               wt_ctf_cell(point));
}

static inline uint32_t wt_troop_now(const wt_troop *troop) {
    return troop->game->world->step;
}

static inline wt_troop *wt_troop_acting(const wits_call *call) {
    wt_player_acting(call);
    return call->user;
}

static inline bool wt_troop_has_flag(const wt_troop *troop) {
    return troop->game->flag.carrier == troop->body->index;
}

#endif
