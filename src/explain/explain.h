// Why an agent does what it does, and why not something else, from a recorded moment alone.
#ifndef WT_EXPLAIN_H
#define WT_EXPLAIN_H

#include "base/region.h"
#include "replay/recording.h"

// One line of an answer.
typedef struct wt_reason {
    const char *text; // Such as "because drive 'heal' fired: Health is 22, under 30".
    uint32_t level; // 0 is a claim, and each other line accounts for the last one above its level.
    const wits_graph *graph; // Of the recording. These three are NULL, and `line` 0, with no place.
    const wits_node *node;
    const char *path;
    uint32_t line;
    wits_time time; // When it happened, or the moment's.
} wt_reason;

// Each question adds its lines, so one answer can hold several.
typedef struct wt_answer {
    wt_region region;
    WT_ARRAY(wt_reason) reasons;
} wt_answer;

wt_answer wt_answer_make(const wits_allocator *allocator);
void wt_answer_free(wt_answer *answer);

// Lays it out in indented lines, with the files and lines in a column.
void wt_answer_write(const wt_answer *answer, wt_buffer *out);

// The actions in force, and what led to each; or why there is none.
wits_status wt_why(const wt_moment *moment, wt_answer *answer);

// Why it is not running the action of this name, which may be in a brain that its own calls. If
// none of them has such an action it says so, with any name that is near, and gives _NOT_FOUND.
wits_status wt_why_not(const wt_moment *moment, const char *action, wt_answer *answer);

// Why the node with this id is in force or, if it is idle, why not. `graph` is the agent's own or
// one that it calls, or NULL for the first of those that has such a node; else _NOT_FOUND.
wits_status wt_why_node(const wt_moment *moment, const wits_graph *graph, const char *id,
                        wt_answer *answer);

#endif
