/** @file
 * Facts: what an agent holds true, and what is true for its whole crowd. A fact is an atom or a
 * term, and is held once. The `wits_agent_` functions are allowed in that agent's own callbacks.
 */
#ifndef WITS_FACTS_H
#define WITS_FACTS_H

#include <wits/crowd.h>

/** Where a fact came from. One fact may have several sources. */
typedef enum wits_source {
    WITS_SOURCE_SELF = 1,    /**< The agent concluded it. */
    WITS_SOURCE_PERCEPT = 2, /**< The host says so. */
    WITS_SOURCE_MAIL = 4,    /**< Another agent said so. */
    WITS_SOURCE_WIDTH_ = 0x7FFFFFFF
} wits_source;

/** Adds a fact after the others. Past the agent's memory cap it gives _LIMIT and a fault. */
WITS_API wits_status wits_agent_assert(wits_agent agent, wits_value fact, wits_source source);

/** The same, but a new fact goes before the others, so that queries meet it first. */
WITS_API wits_status wits_agent_assert_first(wits_agent agent, wits_value fact, wits_source source);

/** Removes the agent's own facts that match `pattern`. WITS_ERROR_NOT_FOUND if there are none. */
WITS_API wits_status wits_agent_retract(wits_agent agent, wits_value pattern);

/** The same for the facts that the crowd stores once for everyone. Not allowed during a tick. */
WITS_API wits_status wits_crowd_assert(wits_crowd *crowd, wits_value fact);
WITS_API wits_status wits_crowd_retract(wits_crowd *crowd, wits_value pattern);

/**
 * Changes the crowd's facts on behalf of an agent. During a tick that agent sees the change at
 * once, and the others when the tick commits.
 */
WITS_API wits_status wits_agent_share(wits_agent agent, wits_value fact);
WITS_API wits_status wits_agent_unshare(wits_agent agent, wits_value pattern);

/** A place in a search. Start with all zeros. It stays good while facts come and go. */
typedef struct wits_cursor {
    wits_value fact;  /**< The match, until it is removed or the agent's turn next ends. */
    uint32_t sources; /**< Its wits_source bits. */
    bool shared;      /**< Whether it is the crowd's. */
    uint64_t place[6];
} wits_cursor;

/** Steps to the next match of `pattern`: the agent's own facts in order, then the crowd's. */
WITS_API bool wits_agent_query(wits_agent agent, wits_value pattern, wits_cursor *cursor);

#endif
