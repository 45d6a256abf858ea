/** @file
 * Agents, and the crowds that tick them.
 *
 * A crowd belongs to one thread at a time. During a tick, a callback may use only its own agent,
 * and only functions that say so; the others return WITS_ERROR_BUSY.
 */
#ifndef WITS_CROWD_H
#define WITS_CROWD_H

#include <wits/services.h>

/** Lets a crowd use the host's job system. */
typedef struct wits_task_hook {
    /** Calls `task(data, i)` for each i under `count`, on any threads, and waits for them all. */
    void (*run)(void *context, void (*task)(void *data, uint32_t index), void *data,
                uint32_t count);
    void *context;
} wits_task_hook;

typedef struct wits_crowd_def {
    uint32_t size;
    /** With an agent's place in the order of creation, it decides that agent's random stream. */
    uint64_t seed;
    /** How many threads share a tick. The results never depend on it. */
    uint32_t threads;
    /** By default the crowd starts threads of its own. */
    wits_task_hook tasks;
    /** A tick with fewer agents awake than this stays on the calling thread. */
    uint32_t parallel_threshold;
    /** Work units for all agents in one tick, or 0 for no limit. Whoever misses out goes first. */
    uint64_t frame_budget;
    /** Report a stall as a warning and tick the agent again, where the default is a fault. */
    bool survive_stalls;
    /** Bytes of shared facts past which an agent that adds more faults. */
    uint32_t shared_memory_cap;
    wits_log log; /**< For faults and stalls. By default, the runtime's. */
    wits_services services;
    /** Work units in a tick for what agents share, such as groundings; or 0 for no limit. */
    uint64_t preparation_budget;
    /** With more such things than this, those that no agent has used lately are freed. */
    uint32_t preparations_kept;
} wits_crowd_def;

static inline wits_crowd_def wits_crowd_defaults(void) {
    wits_crowd_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.threads = 1;
    def.parallel_threshold = 256;
    def.shared_memory_cap = 256U << 20;
    def.preparation_budget = 100000;
    def.preparations_kept = 32;
    return def;
}

/** `def` may be NULL for the defaults. */
WITS_API wits_status wits_crowd_create(wits_runtime *runtime, const wits_crowd_def *def,
                                       wits_crowd **crowd);

/** Destroys its agents too, stopping their actions. */
WITS_API void wits_crowd_destroy(wits_crowd *crowd);

typedef struct wits_agent_def {
    uint32_t size;
    wits_brain *brain;
    const char *name;       /**< Optional, and unique in the crowd. Mail is addressed to it. */
    void *user;             /**< Handed to every callback. */
    const wits_value *args; /**< For the brain's parameters, in order. */
    uint32_t arg_count;
    /** Work units in a tick. A sense or a step of a brain costs about one. */
    uint32_t budget;
    /** Bytes of state past which the agent faults. It counts alike on every platform. */
    uint32_t memory_cap;
    /** Ticks it once in each such period, or 0. Agents with one period are spread over it. */
    wits_time period;
} wits_agent_def;

static inline wits_agent_def wits_agent_defaults(void) {
    wits_agent_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.budget = 10000;
    def.memory_cap = 16U << 20;
    return def;
}

/** `agent` may be NULL if the handle is not wanted. */
WITS_API wits_status wits_agent_create(wits_crowd *crowd, const wits_agent_def *def,
                                       wits_agent *agent);

/** Stops its actions, innermost first. */
WITS_API wits_status wits_agent_destroy(wits_agent agent);

/** How an agent's last tick ended. */
typedef enum wits_outcome {
    WITS_TICK_NONE = 0,    /**< It has not ticked yet. */
    WITS_TICK_YIELD = 1,   /**< An action is waiting for the world. */
    WITS_TICK_IDLE = 2,    /**< It found nothing to do, and will look again. */
    WITS_TICK_BLOCKED = 3, /**< It sleeps until a timer, a message or a change of facts. */
    WITS_TICK_PAUSED = 4,  /**< It spent its budget, and will go on from there. */
    WITS_TICK_GOAL = 5,    /**< Its goal holds for now, and it will look again. */
    WITS_TICK_STALLED = 6, /**< It could not yield, in a crowd that survives stalls. */
    /* After any of these it is not ticked again until it is restarted. */
    WITS_TICK_FINISHED = 7,
    WITS_TICK_FAILED = 8,
    WITS_TICK_FAULTED = 9,
    WITS_OUTCOME_WIDTH_ = 0x7FFFFFFF
} wits_outcome;

/** "yield", "idle", "stall" and so on. */
WITS_API const char *wits_outcome_text(wits_outcome outcome);

/** It is valid until the crowd's next tick. */
typedef struct wits_tick_report {
    uint64_t work;   /**< Units spent. */
    uint32_t ticked; /**< Agents that ran. */
    /** When to tick next: the time of this tick if an agent is awake, WITS_NEVER if none will be.
     */
    wits_time next_deadline;
    const wits_agent *ended; /**< Agents that finished, failed or faulted in this tick. */
    uint32_t ended_count;
    uint64_t preparation; /**< Units of the `preparation_budget` spent. They are not in `work`. */
    /** The soonest time that a brain which ran waits for, even in an agent that stays awake. */
    wits_time next_timer;
} wits_tick_report;

/**
 * Ticks the agents that are awake, then commits their mail, shared facts, spawns and kills in the
 * order they ran. `report` may be NULL. WITS_ERROR_MEMORY means that the tick took place, but an
 * agent faulted or a trace lost events for lack of memory.
 */
WITS_API wits_status wits_crowd_tick(wits_crowd *crowd, wits_time now,
                                     const wits_tick_report **report);

/**
 * Ticks one agent now, asleep or not, and commits what it did. Returns WITS_TICK_NONE if the
 * handle is stale or a tick is under way.
 */
WITS_API wits_outcome wits_agent_tick(wits_agent agent, wits_time now);

/** Stops its actions, clears any fault and starts its brain afresh. Facts and mail stay. */
WITS_API wits_status wits_agent_restart(wits_agent agent);

/**
 * Leaves the agent out of ticks until `until`, or until a message or a change of its facts comes.
 * A change of shared facts wakes only brains that watch facts. A time in the past wakes it.
 * Allowed in its own callbacks, where it starts after this tick.
 */
WITS_API wits_status wits_agent_sleep(wits_agent agent, wits_time until);

/** Changes the work units that it gets in a tick, from its next one. `budget` must not be 0. */
WITS_API wits_status wits_agent_set_budget(wits_agent agent, uint32_t budget);

/** Creates an agent from within a callback of `parent`, when the tick commits. */
WITS_API wits_status wits_agent_spawn(wits_agent parent, const wits_agent_def *def);

/** Destroys the agent called `name` from within a callback of `agent`, when the tick commits. */
WITS_API wits_status wits_agent_kill(wits_agent agent, const char *name);

/* These are allowed in an agent's own callbacks. For a stale handle they give zero or NULL. */
WITS_API bool wits_agent_exists(wits_agent agent);
WITS_API const char *wits_agent_name(wits_agent agent);
WITS_API void *wits_agent_user(wits_agent agent);
WITS_API wits_status wits_agent_set_user(wits_agent agent, void *user);
WITS_API wits_brain *wits_agent_brain(wits_agent agent);
WITS_API wits_outcome wits_agent_outcome(wits_agent agent);
/** Why the agent was taken out, as `file:line:column: message`; or NULL. */
WITS_API const char *wits_agent_fault(wits_agent agent);
/** The bytes that count against its cap. */
WITS_API uint32_t wits_agent_memory(wits_agent agent);
/** The next number of the agent's own stream, at least 0 and under 1. */
WITS_API double wits_agent_random(wits_agent agent);

/** The agent of that name, or a stale handle. */
WITS_API wits_agent wits_crowd_find(wits_crowd *crowd, const char *name);

/** Steps `agent` to the next one by index. Start with a zeroed handle. */
WITS_API bool wits_crowd_next(wits_crowd *crowd, wits_agent *agent);

#endif
