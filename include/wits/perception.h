/** @file
 * The sensory layer: it turns a game's senses, and the tagged objects that a character perceives,
 * into that agent's facts, and retracts those that no longer hold.
 *
 * Say what is so now, as often as you like. Only differences reach the agent, so a percept that
 * has not changed raises no event and wakes nobody. The layer keeps nothing but the facts
 * themselves, whose source is WITS_SOURCE_PERCEPT, so it needs no care around snapshots.
 *
 * Facts may be given between ticks, and in the agent's own senses and actions. Skip that
 * for a brain whose wits_graph lacks `reads_facts`.
 */
#ifndef WITS_PERCEPTION_H
#define WITS_PERCEPTION_H

#include <wits/facts.h>

#define WITS_MAX_PERCEPT_ARGS 8

/** Something that a character perceives now. */
typedef struct wits_object {
    wits_value id;    /**< What facts call it: an entity, an atom or any other value. */
    uint64_t tags;    /**< Bits of the game's choosing, such as "enemy" or "in sight". */
    const void *data; /**< For `describe`. */
} wits_object;

/**
 * One kind of fact. In a table, no two may have the same name and number of arguments. It has
 * `sense`, `describe` or, if the object alone makes the fact, neither.
 */
typedef struct wits_percept {
    const char *name;
    /** A name for each argument, for documentation. The rest are NULL. */
    const char *arguments[WITS_MAX_PERCEPT_ARGS];
    const char *description;
    /**
     * 0 for a fact about the agent itself. Otherwise there is one fact for each object that has
     * any of these tags. Its id is the fact's first argument, and the callback's only one.
     */
    uint64_t tags;
    /**
     * Its answer is the fact's last argument, and nil makes no fact. If no argument is left for
     * the answer, it is a test: the fact holds while the answer is true.
     */
    wits_query_fn *sense;
    /**
     * Fills in the arguments after the id, or returns false to make no fact. `object` is NULL
     * without `tags`. Text must last until the agent's next callback.
     */
    bool (*describe)(const wits_call *call, const wits_object *object, wits_value *args);
    void *context;
    /** Above 0, the callback's numbers are rounded to a multiple of it, so they change less. */
    double grain;
} wits_percept;

/**
 * Brings each kind of percept in the table up to date, in order. Within a kind, the stale facts go
 * before the new ones come. A stale fact that has another source stays, with that source.
 *
 * A percept that is wrong, or an invalid value, gives WITS_ERROR_ARGUMENT and a line in the log,
 * and leaves that kind and the later ones as they were. Past the agent's memory cap it gives _LIMIT
 * and a fault. From one of its own callbacks it gives _BUSY.
 */
WITS_API wits_status wits_agent_perceive(wits_agent agent, const wits_percept *percepts,
                                         uint32_t percept_count, const wits_object *objects,
                                         uint32_t object_count);

/**
 * The same for one kind, with no callbacks: the agent's percepts called `name` with `arity`
 * arguments become these `count`. `args` holds `arity` values for each, one fact after another.
 */
WITS_API wits_status wits_agent_set_percepts(wits_agent agent, const char *name, uint32_t arity,
                                             const wits_value *args, uint32_t count);

/**
 * Adds to the kinds of fact that a vocabulary's host supplies, by any means. Once some are
 * declared, linting warns of a rule that looks for any other. Only `name`, `arguments` and
 * `description` are read, and they are copied. A percept without a name gives WITS_ERROR_ARGUMENT
 * and a line in the log. After a failure none of the table is declared.
 */
WITS_API wits_status wits_declare_percepts(wits_vocabulary *vocabulary,
                                           const wits_percept *percepts, uint32_t percept_count);

#endif
