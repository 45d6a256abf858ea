// What the agents of a run have done, kept for a script's expectations.
#ifndef WT_LOGBOOK_H
#define WT_LOGBOOK_H

#include <wits/inspect.h>

#include "base/region.h"

typedef enum wt_logbook_entry_kind {
    WT_ENTRY_STARTED,
    WT_ENTRY_RAN,
    WT_ENTRY_STOPPED,
    WT_ENTRY_PRINTED,
    WT_ENTRY_SENT,
    WT_ENTRY_OPEN // An action that has not stopped.
} wt_logbook_entry_kind;

typedef struct wt_logbook_entry {
    wt_logbook_entry_kind kind;
    wits_agent agent;
    uint64_t tick;
    const char *name;     // Of the action, or of who got the mail; or the printed text.
    wits_value arguments; // A list. For mail, the verb and the content.
    wits_value variables; // A list of `name(value)`.
    wits_result result;
    bool is_brain;      // The action is a brain.
    bool run_is_noted;  // An open action that goes on is in `entries` once.
    const void *handle; // Tells an open action from the agent's others.
} wt_logbook_entry;

typedef struct wt_visited_node {
    wits_agent agent;
    const wits_node *node;
} wt_visited_node;

typedef WT_ARRAY(wt_visited_node) wt_visited_nodes;
typedef WT_ARRAY(wt_logbook_entry) wt_logbook_entries;

typedef struct wt_logbook {
    wt_region region; // Its `failed` is set by any lack of memory.
    bool is_kept;
    bool is_full;
    bool was_judged; // So the next tick starts a new page.
    uint64_t tick;
    uint32_t written;           // Entries ever.
    wt_logbook_entries entries; // Since the last expectations, as is `chosen`.
    wt_visited_nodes chosen;
    wt_logbook_entries open;
    wt_visited_nodes active;
} wt_logbook;

void wt_logbook_free(wt_logbook *logbook);

void wt_logbook_begin_tick(wt_logbook *logbook);

// An action of the game starts, runs, stops or, as WT_ENTRY_OPEN, comes back from a save.
void wt_logbook_note_call(wt_logbook *logbook, wt_logbook_entry_kind kind, const char *name,
                          const wits_call *call, wits_result result);

void wt_logbook_note_speech(wt_logbook *logbook, wt_logbook_entry_kind kind, wits_agent agent,
                            const char *name, const wits_value *arguments, uint32_t count);

// Takes from the trace what no callback is told: choices, states, and calls of other brains.
void wt_logbook_note_event(wt_logbook *logbook, const wits_trace_event *event);

// Drops how an agent stands, as it is about to be replaced by a save.
void wt_logbook_forget(wt_logbook *logbook, wits_agent agent);

static inline bool wt_same_agent(wits_agent a, wits_agent b) {
    return a.index == b.index && a.generation == b.generation;
}

#endif
