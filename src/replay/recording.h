// Reads what agents thought: from a replay, a trace, a dump, or a recorder that is still at work.
// Any file is safe to open, and a call decodes only the chunks that it needs. The functions tell
// the log of any failure but WITS_ERROR_MEMORY and, once it is open, WITS_ERROR_NOT_FOUND.
#ifndef WT_RECORDING_H
#define WT_RECORDING_H

#include <wits/record.h>

#include "replay/chunks.h"

typedef struct wt_recording wt_recording;

// Each borrows what it is given. A live one sees every tick so far; use it between ticks.
wits_status wt_recording_open(wits_runtime *runtime, wt_storage storage, const char *path,
                              wits_log log, wt_recording **recording);
wits_status wt_recording_open_file(wits_runtime *runtime, const char *path, wits_log log,
                                   wt_recording **recording);
wits_status wt_recording_open_chunks(const wt_chunk_reader *reader, wt_recording **recording);
wits_status wt_recording_open_live(wits_recorder *recorder, wt_recording **recording);
void wt_recording_close(wt_recording *recording);

typedef struct wt_recorded_agent {
    const char *name;    // One without a name is "agent" and its number plus one.
    uint32_t number;     // Its handle's generation less one. In a match, its body's index.
    uint32_t index;      // Its handle's.
    uint32_t brain;      // The one that it started with.
    uint32_t first_step; // It is there from this step
    uint32_t last_step;  // to this one, or WITS_NONE while it lasts.
    wits_time came;
    wits_time went; // Or WITS_NEVER.
} wt_recorded_agent;

// A step is a frame of a replay, from 0, or a tick of a host, from 1.
typedef struct wt_recording_info {
    bool is_empty; // Without thoughts, and then it has no steps or times.
    bool is_replay;
    bool cut_off;
    uint32_t first_step;
    uint32_t last_step;
    wits_time first_time;
    wits_time last_time;
    const wt_recorded_agent *agents; // By rising number. They last until the next tick.
    uint32_t agent_count;
    uint32_t brain_count;
} wt_recording_info;

wt_recording_info wt_recording_about(const wt_recording *recording);

// NULL if there is none.
const wt_recorded_agent *wt_recording_agent(const wt_recording *recording, uint32_t number);

// Brains count from 1, and a reloaded one has a new number. A graph lasts as long as the recording
// and has files, nodes and edges. WITS_ERROR_NOT_FOUND if the brain was left out of a copy.
wits_status wt_recording_brain(wt_recording *recording, uint32_t number, const wits_graph **graph);

// For such a graph only. The second stands for a node's `callee`.
uint32_t wt_recorded_number(const wits_graph *graph);
const wits_graph *wt_recorded_callee(const wits_graph *graph, const wits_node *node);

// A wits_trace_event, with the brain's graph in place of the brain.
typedef struct wt_thought {
    wits_trace_kind kind;
    wits_time time;
    const wits_graph *graph; // NULL if the event had no brain.
    const wits_node *node;   // Or NULL.
    uint32_t depth;
    uint32_t detail;
    wits_value value;
    uint64_t order; // Among the agent's decisions.
} wt_thought;

// The thoughts of one turn of an agent have the same number, and a later turn's a greater.
static inline uint64_t wt_turn_of(const wt_thought *thought) {
    return thought->order >> 16;
}

typedef struct wt_thoughts {
    const wt_thought *items;
    uint32_t count;
} wt_thoughts;

// After all that happened at or before both.
typedef struct wt_when {
    wits_time time;
    uint32_t step;
} wt_when;

static inline wt_when wt_at_time(wits_time time) {
    return (wt_when){time, WITS_NONE};
}

static inline wt_when wt_at_step(uint32_t step) {
    return (wt_when){WITS_NEVER, step};
}

// Of the agents that have had this name, the last to have come by then, or else the first.
const wt_recorded_agent *wt_recording_find(const wt_recording *recording, const char *name,
                                           wt_when when);

// How an agent stood. It lasts until the next call on its recording.
typedef struct wt_moment {
    const wt_recorded_agent *agent;
    wits_time time; // The one asked for, or else that of the step, as far as the agent shows it.
    wits_time turn_time; // Of its latest turn, which may be long before.
    uint32_t turn_step;
    bool is_gone;            // It had been destroyed by then, and the rest is how it last stood.
    const wits_graph *graph; // Of its own brain.
    wt_thoughts turn;        // The decisions of that turn.
    // Those, after the latest earlier one of each kind and detail at each node, however old.
    wt_thoughts history;
    // These are WITS_TRACE_STATE events. The time of each is when it first became so.
    wt_thoughts state;  // What is active and open, and any other parts that were traced.
    wt_thoughts facts;  // Its own, in order.
    wt_thoughts shared; // The crowd's.
    wt_thoughts mail;   // The last 32 letters or more, oldest first.
} wt_moment;

// WITS_ERROR_NOT_FOUND if there is no such agent, or that is before its first recorded turn.
wits_status wt_recording_moment(wt_recording *recording, uint32_t agent, wt_when when,
                                wt_moment *moment);

// Cheaper: it may leave out facts, mail, and history from more than `span` before the latest turn.
wits_status wt_recording_lately(wt_recording *recording, uint32_t agent, wt_when when,
                                wits_time span, wt_moment *moment);

// Far cheaper: of the moment's thoughts it gives only `state`, and it gives no `graph`.
wits_status wt_recording_glance(wt_recording *recording, uint32_t agent, wt_when when,
                                wt_moment *moment);

// Shows `visit` the decisions of each of an agent's turns in a range of steps, until it fails.
typedef wits_status wt_turn_visitor(void *context, uint32_t step, wt_thoughts turn);
wits_status wt_recording_turns(wt_recording *recording, uint32_t agent, uint32_t first_step,
                               uint32_t last_step, wt_turn_visitor *visit, void *context);

// The same for one step, all together. They last until the next call.
wits_status wt_recording_thoughts(wt_recording *recording, uint32_t agent, uint32_t step,
                                  wt_thoughts *thoughts);

#endif
