/** @file
 * What a brain may ask of its host beyond senses and actions: to print, to end the run, to start an
 * agent from a file, and to use files. A crowd offers none of these unless its def says so.
 *
 * The hooks are called as a tick commits: on the calling thread, and one agent after another. They
 * may load brains and read an agent's name and user, but not change the crowd.
 */
#ifndef WITS_SERVICES_H
#define WITS_SERVICES_H

#include <wits/brain.h>

struct wits_agent_def;

/** How much a printed line matters. Plain printing is WITS_LEVEL_INFO. */
typedef enum wits_level {
    WITS_LEVEL_SEVERE = 0,
    WITS_LEVEL_WARNING = 1,
    WITS_LEVEL_INFO = 2,
    WITS_LEVEL_FINE = 3,
    WITS_LEVEL_WIDTH_ = 0x7FFFFFFF
} wits_level;

/** "severe", "warning", "info" or "fine". */
WITS_API const char *wits_level_text(wits_level level);

/** An agent's wish for a new agent. It is valid until the hook returns. */
typedef struct wits_agent_request {
    wits_agent parent;
    const char *name;
    const char *path;        /**< As the brain wrote it, so the host decides where it may lead. */
    const char *caller_path; /**< The file in which the wish was written. */
} wits_agent_request;

typedef struct wits_services {
    /** One line, without its newline. By default it is dropped. */
    void (*print)(void *context, wits_agent agent, wits_level level, const char *text);
    /** An agent asks to end the whole run with an exit status, once `delay` has passed. */
    void (*stop)(void *context, wits_agent agent, int32_t status, wits_time delay);
    /**
     * Sets `def->brain`, whose reference passes to the library. `def` comes with the name and the
     * arguments that were asked for, and the parent's budget, memory cap and period. Any status but
     * WITS_OK is logged where the wish was written, and the parent goes on.
     */
    wits_status (*supply_agent)(void *context, const wits_agent_request *request,
                                struct wits_agent_def *def);
    /** Whether one agent's mail or kill may reach another. If not, it is dropped. By default all
     * may. */
    bool (*permit)(void *context, wits_agent from, wits_agent to);
    /** Lets running brains use the runtime's file hook, on whichever thread ticks them. */
    bool allow_files;
    void *context;
    /** The local date and time at which the crowd's clock read 0, counted from the start of 1970.
     */
    wits_time epoch;
} wits_services;

#endif
