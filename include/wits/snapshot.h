/** @file
 * Copies, saves and reloading. None of this is allowed during a tick.
 *
 * A copy is the fast form, for rollback and look-ahead within one process. A save is portable and
 * is keyed by names, so it loads on another platform, in a later release or into an edited brain.
 * Both hold facts, timers, mail, the random stream, paused work and open actions, with times as
 * the host's clock gave them.
 *
 * Going back calls no `start` and no `stop`, only each open action's `restored`: the host rolls
 * back its own world. Whatever fails leaves the agent or crowd as it was.
 */
#ifndef WITS_SNAPSHOT_H
#define WITS_SNAPSHOT_H

#include <wits/crowd.h>

/** Holds a copy of one agent or one crowd. Using it again reuses its memory. */
typedef struct wits_copy wits_copy;

WITS_API wits_status wits_copy_create(wits_runtime *runtime, wits_copy **copy);
WITS_API void wits_copy_destroy(wits_copy *copy);

WITS_API wits_status wits_agent_copy(wits_agent agent, wits_copy *copy);

/** The copy may be another agent's: `agent` takes its brain and state, and keeps its own name. */
WITS_API wits_status wits_agent_rollback(wits_agent agent, const wits_copy *copy);

WITS_API wits_status wits_crowd_copy(wits_crowd *crowd, wits_copy *copy);

/**
 * Agents that were destroyed since come back under their old handles, and newer ones vanish. Drop
 * the handles of those, as the agents that are created next will get them again.
 */
WITS_API wits_status wits_crowd_rollback(wits_crowd *crowd, const wits_copy *copy);

/**
 * Sets `size` to the bytes that the save takes, and fills `buffer` if `capacity` is enough.
 * Otherwise it gives WITS_ERROR_LIMIT, so pass NULL and 0 to ask for the size.
 */
WITS_API wits_status wits_agent_save(wits_agent agent, void *buffer, size_t capacity, size_t *size);
WITS_API wits_status wits_crowd_save(wits_crowd *crowd, void *buffer, size_t capacity,
                                     size_t *size);

typedef struct wits_restore_def {
    uint32_t size;
    const void *bytes;
    size_t byte_count;
    /** Optional. Gives the id that a saved entity has now. */
    uint64_t (*remap_entity)(void *context, uint64_t saved);
    /**
     * Crowds only, and optional. For a saved agent that the crowd does not have, sets `def->brain`
     * and `def->user`; `def->name` is filled in. `brain_path` is what its brain was loaded from.
     */
    wits_status (*supply_agent)(void *context, const char *brain_path, wits_agent_def *def);
    void *context;
    /** Gets a note for each thing that did not carry over. By default, the crowd's log. */
    wits_log log;
} wits_restore_def;

static inline wits_restore_def wits_restore_defaults(void) {
    wits_restore_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

/** Loads a save into the brain that the agent has now. A bad image gives WITS_ERROR_INPUT. */
WITS_API wits_status wits_agent_restore(wits_agent agent, const wits_restore_def *def);

/**
 * Makes the crowd what it was, with each agent at its saved index and generation. An agent takes
 * the brain and user of the live one with its name or, if it has no name, its index.
 */
WITS_API wits_status wits_crowd_restore(wits_crowd *crowd, const wits_restore_def *def);

/**
 * Moves a live agent to an edited brain. What still exists by name keeps its state, through nested
 * brains too, and other open actions stop with WITS_STOP_RELOADED. A fault is cleared. `log`, or
 * the crowd's if that is NULL, gets a note for each thing that was reset.
 */
WITS_API wits_status wits_agent_reload(wits_agent agent, wits_brain *brain, const wits_log *log);

/**
 * The same for every agent whose own brain is one of `from`: it moves to the brain at that place in
 * `to`. All of them move, or none. `log` gets each distinct note once.
 */
WITS_API wits_status wits_crowd_reload(wits_crowd *crowd, wits_brain *const *from,
                                       wits_brain *const *to, uint32_t count, const wits_log *log);

#endif
