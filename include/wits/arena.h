/** @file
 * The arena: deterministic matches between brains, with no window. Link with `wits_arena`.
 *
 * Nothing here knows one game from another. A tool lists the games, steps a match, and draws
 * frames that are made only of bodies, things, beams and events.
 */
#ifndef WITS_ARENA_H
#define WITS_ARENA_H

#include <wits/inspect.h>
#include <wits/perception.h>

/** The world and its brains step this many times in a simulated second. */
#define WITS_ARENA_RATE 30

/** The most agents in one match. */
#define WITS_ARENA_MAX_AGENTS 64

/** A file's path and bytes. A NUL follows the bytes, and `size` leaves it out. */
typedef struct wits_file {
    const char *path;
    const char *bytes;
    size_t size;
} wits_file;

/**
 * The files built into the library, sorted by path; NULL past the last. They are laid out as
 * `GAME/maps/NAME.map`, `GAME/teams/NAME.EXTENSION`, `GAME/starter/FILE` and
 * `examples/LANGUAGE/FILE`.
 */
WITS_API const wits_file *wits_asset_at(uint32_t index);
WITS_API const wits_file *wits_asset_find(const char *path);

/** Starts the path of a built-in file in diagnostics, graphs and setups. */
#define WITS_ASSET_PREFIX "builtin:"

/** A built-in map or team. */
typedef struct wits_builtin {
    const char *name;
    const char *description;
    const char *asset; /**< For wits_asset_find. */
} wits_builtin;

typedef struct wits_game {
    const char *name;
    const char *description;
    /** It rises whenever the same setup would give another hash. */
    uint32_t rules_version;
    const wits_builtin *maps; /**< The first is the default. */
    uint32_t map_count;
    const wits_builtin *teams; /**< One is called "default". */
    uint32_t team_count;
    const char *starter;  /**< The folder of assets for a new team, ending in a slash. */
    double minutes;       /**< The usual time limit. */
    uint32_t score_limit; /**< The usual score that ends a match, or 0. */
    uint32_t least_teams; /**< A free-for-all needs this many agents instead. */
    uint32_t most_teams;  /**< 0 for any number, which a free-for-all needs. */
    /** The asset that its AgentSpeak brains include by its bare name, or NULL. */
    const char *library;
    /** What its agents perceive, if their brains read facts. The callbacks are the match's own. */
    const wits_percept *percepts;
    uint32_t percept_count;
    /** Whether a person can play a body, with the inputs `control`, `move`, `aim` and so on. */
    bool steerable;
} wits_game;

/** NULL past the last game, or for an unknown name. */
WITS_API const wits_game *wits_game_at(uint32_t index);
WITS_API const wits_game *wits_game_find(const char *name);

/**
 * Creates a game's senses and actions, to list them or to check a brain against them. They run
 * only within a match. The caller releases the vocabulary.
 */
WITS_API wits_status wits_game_vocabulary(wits_runtime *runtime, const wits_game *game,
                                          wits_vocabulary **vocabulary);

/** How fast a team's agents react and how well they aim, from 1 to this. */
#define WITS_BEST_SKILL 7
#define WITS_DEFAULT_SKILL 4

typedef struct wits_team_def {
    /**
     * A folder of brains, or a comma-separated list in which each part is a built-in team's name
     * or a brain file, with an optional `:COUNT`, and perhaps `NAME=` before it to name its agents.
     * A built-in name wins over a file of that name.
     */
    const char *spec;
    /** 0 leaves it to each brain: a built-in team has its own, and a file WITS_DEFAULT_SKILL. */
    uint32_t skill;
} wits_team_def;

/** Gets each line that a brain prints, whole and as it was written, so treat it as untrusted. */
typedef struct wits_printer {
    void (*print)(void *context, double seconds, const char *agent, const char *text);
    void *context;
} wits_printer;

/** Something that a person does to a match from outside, such as "close shop". */
typedef struct wits_input {
    uint32_t step; /**< It takes effect as this step begins; with 0, before the first frame. */
    /** One line, in the game's words. It may start with `at SECONDS`, which overrides `step`. */
    const char *text;
} wits_input;

/** An edit of the brains, made between two steps. */
typedef struct wits_reload {
    uint32_t step;          /**< The first that is played with it, from 1. */
    const wits_file *files; /**< Those that changed, or that no brain had read before. */
    uint32_t file_count;
} wits_reload;

/**
 * Adds senses and actions to a game's, before any brain loads. Their `user` is the game's own, so
 * they know a body by `agent.index`, and act through wits_call_action. A replay shows such a match,
 * but does not hold the words with which to play it again.
 */
typedef struct wits_extra_words {
    wits_status (*define)(void *context, wits_vocabulary *vocabulary);
    void *context;
} wits_extra_words;

typedef struct wits_match_def {
    uint32_t size;
    const char *game;
    /** A built-in name, a JGOMAS map folder or a Moving AI `.map`; NULL for the default. */
    const char *map;
    const wits_team_def *teams;
    uint32_t team_count;
    /** Makes each agent a team of its own, in the order given. */
    bool free_for_all;
    uint64_t seed;
    double minutes;       /**< 0 for the game's usual limit. */
    uint32_t score_limit; /**< The frag limit. 0 for the game's usual one, WITS_NONE for none. */
    const char *dialect;  /**< For brains that are not built in. NULL goes by the text. */
    const char *troops;   /**< In `ctf`, a team's mix, such as "soldier:3,medic:2"; or NULL. */
    /**
     * The file that every team gets for the game's `library`, or "builtin". With NULL each team has
     * the one beside or above its files, if there is one.
     */
    const char *library;
    const char *input_file; /**< NULL, or a file with an input on each line. They go first. */
    const wits_input *inputs;
    uint32_t input_count;
    uint32_t reload_count;
    const wits_reload *reloads; /**< In the order of their steps. */
    /** Read in preference to the disk and to the built-in files. */
    const wits_file *files;
    uint32_t file_count;
    bool files_only;        /**< Never read the disk, as when `files` come from someone's replay. */
    wits_extra_words words; /**< Optional. */

    /* What follows never changes the course of a match. */
    uint32_t threads;
    wits_task_hook tasks; /**< By default the match starts threads of its own. */
    /** A step with fewer agents awake than this stays on the calling thread. */
    uint32_t parallel_threshold;
    wits_log log;       /**< For errors in maps and brains, and faults. By default the runtime's. */
    wits_tracer tracer; /**< Optional. An event's `agent.index` is the index of its body. */
    uint32_t traced_state;            /**< With a tracer, the `parts` for wits_crowd_trace_state. */
    wits_traced_inputs traced_inputs; /**< Likewise, for wits_crowd_trace_inputs. */
    wits_printer printer; /**< Optional. With or without it, prints are events in the frames. */
} wits_match_def;

static inline wits_match_def wits_match_defaults(void) {
    wits_match_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.seed = 1;
    def.threads = 1;
    def.parallel_threshold = 32;
    return def;
}

typedef struct wits_match wits_match;

/**
 * Loads the map and the brains. It tells the log of any failure but lack of memory:
 * WITS_ERROR_ARGUMENT for an unknown game or a wrong count or limit, and WITS_ERROR_INPUT,
 * _NOT_FOUND or _FILE for a map, a brain or an input.
 */
WITS_API wits_status wits_match_create(wits_runtime *runtime, const wits_match_def *def,
                                       wits_match **match);
WITS_API void wits_match_destroy(wits_match *match);

/**
 * Moves the match on by one step; once it is finished, does nothing. A brain that finishes or
 * fails is restarted. One that faults is taken out alone, and that is no error here.
 */
WITS_API wits_status wits_match_step(wits_match *match);
WITS_API bool wits_match_finished(const wits_match *match);

/**
 * Gives the match an input between two steps. It takes effect as the next one begins, unless it
 * names a later time. One that is wrong gives WITS_ERROR_INPUT and a line in the log, and changes
 * nothing.
 */
WITS_API wits_status wits_match_input(wits_match *match, const char *text);

#define WITS_OFFER_SIZE 64

/** A line for a menu. */
typedef struct wits_offer {
    char label[WITS_OFFER_SIZE]; /**< Such as "Switch off the shop". */
    char input[WITS_OFFER_SIZE]; /**< For wits_match_input. */
} wits_offer;

/**
 * What a person can ask for by pointing at the thing with this id, while `body` is selected; that
 * may be WITS_NONE. Fills at most `capacity`, and returns how many there are.
 */
WITS_API uint32_t wits_match_offers(const wits_match *match, uint32_t body, uint32_t thing,
                                    wits_offer *offers, uint32_t capacity);

typedef struct wits_reload_def {
    uint32_t size;
    /** New texts, under the paths by which the match read them. A built-in file may be one. */
    const wits_file *files;
    uint32_t file_count;
    /** Optional. It is asked for files that the match has not read before, such as a new callee. */
    wits_file_hook disk;
    /** Ask `disk` for the others too. What it lacks stays as it is. */
    bool reread;
    wits_log log; /**< For errors, and notes of what was reset. By default the match's. */
} wits_reload_def;

static inline wits_reload_def wits_reload_defaults(void) {
    wits_reload_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

/**
 * Between two steps, loads the brains again, and moves the agents of those that changed as
 * wits_crowd_reload does. The edit joins the setup's `reloads` if it changed any brain, and those
 * that were still to come are dropped, as they would undo it. A broken edit gives an error, tells
 * the log why, and changes nothing. Who plays stays the same, and a body that is out stays out.
 */
WITS_API wits_status wits_match_reload(wits_match *match, const wits_reload_def *def);

/** Every file that the match has read, as the last reload left it. Valid until the next. */
WITS_API const wits_file *wits_match_files(const wits_match *match, uint32_t *count);

/**
 * The def with its defaults filled in, every input and reload so far (until the next one), and in
 * `files` every file that was read at the start (a folder's listing is a file too). It lasts as
 * long as the match. A match made from it, under the same `rules_version`, takes the same course
 * without touching the disk. So a replay stores that version and the fields above `threads`.
 */
WITS_API const wits_match_def *wits_match_setup(const wits_match *match);

/** The mind of body `index`, to inspect between steps. It is stale past the last body. */
WITS_API wits_agent wits_match_agent(const wits_match *match, uint32_t index);

typedef struct wits_agent_result {
    const char *name;  /**< Unique in the match. */
    const char *brain; /**< The path of its brain. */
    uint32_t team;
    int32_t score;
    uint32_t kills;
    uint32_t deaths;
    uint32_t shots;
    uint32_t damage; /**< Dealt to enemies. */
    uint32_t pickups;
    double distance;   /**< Travelled, in the game's units. */
    const char *fault; /**< NULL, or why it was taken out. */
    /** NULL, or a goal for which it had no plan when the match ended, and why. */
    const char *no_plan;
} wits_agent_result;

typedef struct wits_team_result {
    const char *name; /**< Unique in the match. */
    int32_t score;
    const wits_agent_result *agents;
    uint32_t agent_count;
} wits_team_result;

typedef struct wits_match_result {
    bool finished;
    const char *ending; /**< Such as "time limit"; NULL until it is finished. */
    uint32_t winner;    /**< A team's index; WITS_NONE if nobody has won. */
    uint32_t steps;
    double seconds;
    uint64_t hash; /**< Of the whole course of the match so far. */
    const wits_team_result *teams;
    uint32_t team_count;
    const wits_agent_result *agents; /**< All of them, team by team, in the order of the bodies. */
    uint32_t agent_count;
} wits_match_result;

/** How things stand, at any step. It is valid until the next step. */
WITS_API const wits_match_result *wits_match_standing(wits_match *match);

/*
 * What a viewer draws. Lengths are in cells: cell (0, 0) is the top left one, and its middle is
 * (0.5, 0.5). `z` is the height above the floor.
 */

typedef struct wits_place {
    float x;
    float y;
    float z;
} wits_place;

/** What never changes in a match. */
typedef struct wits_scene {
    const wits_game *game;
    const char *map_name;
    uint32_t width;
    uint32_t height;
    const uint8_t *walls; /**< Row by row: 1 for a wall, 0 for floor. */
    float cell_size;      /**< The game's units in one cell. */
    float body_radius;
    float body_height;
    float field_of_view; /**< In radians, from edge to edge. */
    float sight_range;
} wits_scene;

/** It lasts as long as the match. */
WITS_API const wits_scene *wits_match_scene(const wits_match *match);

typedef enum wits_body_state {
    WITS_BODY_ALIVE = 0,
    WITS_BODY_DEAD = 1, /**< It may come back. */
    WITS_BODY_OUT = 2,  /**< Its brain faulted. */
    WITS_BODY_STATE_WIDTH_ = 0x7FFFFFFF
} wits_body_state;

/** The most corners of a route that a frame shows. */
#define WITS_ROUTE_CORNERS 12

/** An agent's character. It keeps its index for the whole match. No text here is NULL. */
typedef struct wits_body {
    const char *name;
    uint32_t team;
    wits_body_state state;
    wits_place place; /**< Of its feet. */
    float heading;    /**< In radians, from +x towards +y. */
    int32_t health;   /**< 100 is whole; it may be more. */
    int32_t armour;
    int32_t ammo; /**< For what it holds; -1 if that needs none. */
    int32_t score;
    const char *holding; /**< Such as "flak cannon", or "". */
    const char *effect;  /**< Such as "berserk", or "". */
    const char *action;  /**< The action that its brain ran last, or "". */
    uint64_t sees;       /**< Bit i is set if it sees body i. */
    bool travelling;     /**< Whether it is on its way to `goal`. */
    wits_place goal;
    const char *purpose; /**< What a brain that plans is after, or "none"; "" for other brains. */
    const char *plan;    /**< The steps left, "no plan: " and why, or "". At most 2,047 bytes. */
    uint64_t remembers;  /**< Like `sees`, for those that it knows of and does not see now. */
    bool played;         /**< A person steers it, and its brain sleeps. */
    uint32_t corner_count;
    wits_place corners[WITS_ROUTE_CORNERS]; /**< The next ones on its way to `goal`. */
} wits_body;

/** Tells a viewer which shape and colour suit a thing. */
typedef enum wits_thing_kind {
    WITS_THING_WEAPON = 0,
    WITS_THING_AMMO = 1,
    WITS_THING_HEALTH = 2,
    WITS_THING_ARMOUR = 3,
    WITS_THING_POWER = 4,
    WITS_THING_PROJECTILE = 5,
    WITS_THING_FLAG = 6,
    WITS_THING_BUILDING = 7,
    WITS_THING_BASE = 8, /**< A team's part of the floor. */
    WITS_THING_KIND_WIDTH_ = 0x7FFFFFFF
} wits_thing_kind;

/** An item that lies there now, a projectile, a building or a base. */
typedef struct wits_thing {
    uint32_t id; /**< The same from frame to frame. */
    wits_thing_kind kind;
    const char *name; /**< Such as "health pack" or "rocket". */
    char glyph;       /**< A printable ASCII character for it. */
    uint32_t team;    /**< Whose it is, or WITS_NONE. */
    wits_place place;
    bool off;     /**< A building that is closed, or that nobody has built yet. */
    bool unbuilt; /**< Tells the second from the first. */
    float width;  /**< Of a base, along x; `place` is its middle. 0 for the other kinds. */
    float depth;  /**< Likewise, along y. */
} wits_thing;

/** An instant shot from `from` to `to` or, if it has a radius, a blast round `to`. */
typedef struct wits_beam {
    const char *name; /**< Such as "lightning gun". */
    uint32_t body;    /**< Who caused it. */
    wits_place from;
    wits_place to;
    float radius;
} wits_beam;

typedef enum wits_event_kind {
    WITS_EVENT_SPAWN = 0,
    WITS_EVENT_KILL = 1, /**< `body` killed `other`, which is itself in a suicide. */
    WITS_EVENT_PICKUP = 2,
    WITS_EVENT_SPEECH = 3,
    WITS_EVENT_POWER = 4, /**< `body` began to use a power. */
    WITS_EVENT_FAULT = 5,
    WITS_EVENT_PRINT =
        6, /**< The start of a line that a brain printed; a few for each in a step. */
    WITS_EVENT_OBJECTIVE = 7, /**< `subject` says what `body` did, such as "dropped the flag". */
    WITS_EVENT_INPUT = 8,     /**< The input in `subject` took effect. */
    WITS_EVENT_RELOAD = 9,    /**< An edit of the file in `subject` took effect. */
    WITS_EVENT_KIND_WIDTH_ = 0x7FFFFFFF
} wits_event_kind;

/** The last word of its name in lower case, such as "kill". */
WITS_API const char *wits_event_kind_text(wits_event_kind kind);

/** Names and speech come from users' files, so treat all text as untrusted. */
typedef struct wits_event {
    wits_event_kind kind;
    uint32_t body;       /**< WITS_NONE for an input, a reload, or what is nobody's doing. */
    uint32_t other;      /**< Another body, or WITS_NONE. */
    const char *subject; /**< The weapon, item, power, words or reason; or "". */
    const char *text;    /**< A whole line for a feed: "hard killed easy with the minigun". */
} wits_event;

typedef struct wits_frame {
    uint32_t step; /**< 0 before the first one. */
    double seconds;
    const wits_body *bodies;
    uint32_t body_count;
    const wits_thing *things;
    uint32_t thing_count;
    const wits_beam *beams; /**< Those of the last step. */
    uint32_t beam_count;
    const wits_event *events; /**< Those of the last step. */
    uint32_t event_count;
    const int32_t *team_scores;
    uint32_t team_count;
} wits_frame;

/**
 * Describes the world after the last step. A frame is built only when it is asked for, and is
 * valid until the next step. Fails only with WITS_ERROR_MEMORY.
 */
WITS_API wits_status wits_match_frame(wits_match *match, const wits_frame **frame);

#endif
