// One question being answered. Nothing here knows an engine: it goes by wits_role and the trace.
#ifndef WT_INQUIRY_H
#define WT_INQUIRY_H

#include "explain/explain.h"
#include "toolkit/ancestry.h"

enum {
    WT_MOST_VISITS = 256,
    WT_MOST_DEEDS = 16
};

typedef struct wt_inquiry {
    const wt_moment *moment;
    wt_answer *answer;
    wt_buffer line; // The one being written.
    uint32_t level; // Of the lines to come.
    // The nodes that the current chain has passed. Once it is full, every node counts as passed.
    const wits_node *visited[WT_MOST_VISITS];
    uint32_t visit_count;
    uint32_t effort; // It bounds the search, whatever the shape of the graphs.
} wt_inquiry;

// The part of an agent's history that belongs to one run of one brain.
typedef struct wt_scope {
    const wt_moment *moment;
    const wits_graph *graph;
    uint32_t depth;
    uint64_t since; // Orders.
    uint64_t until;
} wt_scope;

// An action that is open, or that ran in some turn.
typedef struct wt_deed {
    wt_scope scope; // Up to its latest run.
    const wits_node *node;
    wits_value call;       // With its arguments; or nil.
    const wt_thought *run; // Or NULL.
    bool is_open;
} wt_deed;

typedef struct wt_deeds {
    wt_deed items[WT_MOST_DEEDS];
    uint32_t count;
} wt_deeds;

// answer.c

// Ends the line, at a node if there is one, and at the time of a thought or else of the moment.
void wt_end_line(wt_inquiry *inquiry, const wits_graph *graph, const wits_node *node,
                 const wt_thought *when);

// evidence.c

// Either may be NULL, which is earlier than anything.
static inline const wt_thought *wt_later(const wt_thought *a, const wt_thought *b) {
    return !a || (b && b->order > a->order) ? b : a;
}

static inline bool wt_same_turn(const wt_thought *a, const wt_thought *b) {
    return a && b && wt_turn_of(a) == wt_turn_of(b);
}

// Going back from a conclusion, whether this thought is of an earlier attempt than its own.
bool wt_ends_proof(const wt_thought *conclusion, const wt_thought *earlier);

// Steps to the next node that leads on to this one, from `*edge` = 0.
const wits_node *wt_next_lead(const wits_graph *graph, const wits_node *node, uint32_t *edge);
// False if it was passed before.
bool wt_visit_node(wt_inquiry *inquiry, const wits_node *node);

wt_scope wt_root_scope(const wt_moment *moment);
// Steps back through the scope's thoughts, from NULL.
const wt_thought *wt_earlier(const wt_scope *scope, const wt_thought *thought);
// These give NULL if there is none.
const wt_thought *wt_latest(const wt_scope *scope, wits_trace_kind kind, const wits_node *node);
// With no goal, for any.
const wt_thought *wt_latest_plan(const wt_scope *scope, const wits_node *goal);
// Of the node itself, or of its own conditions.
const wt_thought *wt_latest_test(const wt_scope *scope, const wits_node *node);
// A test, a choice or a skip.
const wt_thought *wt_latest_verdict(const wt_scope *scope, const wits_node *node);
// Whether it is of the last turn in which the scope's brain ran.
bool wt_is_fresh(const wt_scope *scope, const wt_thought *thought);
// Steps to the next active node in `outer`, or anywhere if that is NULL, from `*place` = 0.
const wits_node *wt_next_active(const wt_scope *scope, const wits_node *outer, uint32_t *place);
bool wt_is_active(const wt_scope *scope, const wits_node *node);

// deeds.c

// What is open, and what ran in the agent's last tick; outermost first among the open.
void wt_find_deeds(const wt_moment *moment, wt_deeds *deeds);
// The last of the host's actions to have run, however long ago.
bool wt_find_last_deed(const wt_moment *moment, wt_deed *deed);
// The call of the brain that the deed is in.
bool wt_find_caller(const wt_deed *deed, wt_deed *caller);
// The scope of the brain that a deed calls. Its graph is NULL if it calls none.
wt_scope wt_inner_scope(const wt_deed *deed);

// wording.c. These add to the line.

void wt_utter(wt_inquiry *inquiry, const char *format, ...) WT_PRINTF(2, 3);
void wt_utter_time(wt_inquiry *inquiry, wits_time time);
// " at 3.2 s", unless the thought is of the turn that is being explained.
void wt_utter_when(wt_inquiry *inquiry, const wt_thought *thought);
void wt_utter_value(wt_inquiry *inquiry, wits_value value);
// "drive 'heal'"
void wt_utter_node(wt_inquiry *inquiry, const wits_node *node);
void wt_utter_deed(wt_inquiry *inquiry, const wt_deed *deed);
// ": Health is 22, under 30", of the node's tests on the way to `verdict`; if it has any.
void wt_utter_tests(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node,
                    const wt_thought *verdict);
// What follows the node's name, such as " fired too recently".
void wt_utter_skip(wt_inquiry *inquiry, const wt_scope *scope, const wt_thought *skip);

// chain.c

// Tells what led to a node, up to the top of its brain.
void wt_tell_chain(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node);
// The same for an action, and then for each call of a brain that it lies in.
void wt_tell_deed(wt_inquiry *inquiry, wt_deed deed);

// obstacles.c

// Tells what keeps the brain from a node, and gives false if nothing does.
bool wt_tell_obstacle(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node);

#endif
