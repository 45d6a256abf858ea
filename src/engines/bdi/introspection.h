// How an agent looks at its own plans and intentions.
#ifndef WT_BDI_INTROSPECTION_H
#define WT_BDI_INTROSPECTION_H

#include "engines/bdi/builtins.h"

// A property of a namespace is the rule BDI_PROPERTY(Namespace, Key, Value), so that saves and
// clones carry it like any other.
#define BDI_PROPERTY "wits__property"

// Whether the frame is one of those through which the engine answers mail.
bool wt_bdi_is_private(const bdi_machine *m, const bdi_intention *intention,
                       const bdi_frame *frame);

// Whether it is a plan of the program's, or a branch of one, that an intention is carrying out.
bool wt_bdi_is_means(const bdi_machine *m, const bdi_intention *intention, const bdi_frame *frame);

// Whether a live frame's event matches a built pattern. If so, its literal is in the WORK scratch.
bool wt_bdi_frame_matches(bdi_machine *m, bdi_intention *intention, const bdi_frame *frame,
                          bdi_event event, wt_term pattern);

// The STEP that a frame is at or, if it is the top one and between steps, is about to run.
// WITS_NONE if it has none.
uint32_t wt_bdi_current_step(const bdi_machine *m, const bdi_frame *frame, bool is_top);

// Whether a label is one such as p__3, which the engine makes up for a plan that has none.
static inline bool bdi_has_made_name(wt_term label) {
    return strncmp(wt_text_or(wt_unannotated(label), ""), "p__", strlen("p__")) == 0;
}

// Appends the list of a frame's steps from the one that it is at, under the clause's own numbering.
void wt_bdi_build_steps_left(const bdi_machine *m, const bdi_frame *frame, bool is_top,
                             wt_builder *out);

// Steps through the program's plans for one kind of event, or all kinds for BDI_EVENT_COUNT. It
// leaves out sub-plans. Start with bdi_plans_for.
typedef struct bdi_plan_walk {
    uint32_t event;
    uint32_t last_event;
    wt_term literal; // That the trigger must match, or NULL.
    bdi_clause_cursor cursor;
} bdi_plan_walk;

static inline bdi_plan_walk bdi_plans_for(bdi_event event, wt_term literal) {
    bool all = event == BDI_EVENT_COUNT;
    return (bdi_plan_walk){all ? BDI_ADDED : event, all ? BDI_GOAL_STATE : event, literal,
                           BDI_CLAUSE_CURSOR_START};
}

const bdi_clause *wt_bdi_next_plan(bdi_machine *m, bdi_plan_walk *walk);

// The program's rules are walked in the same way.
static inline bdi_plan_walk bdi_rules_for(wt_term literal) {
    return bdi_plans_for(BDI_QUERY, literal);
}

// Appends a list of all the clauses that a walk finds, or of their labels, with new variables.
bool wt_bdi_list_clauses(bdi_machine *m, bdi_plan_walk walk, bool labels, wt_builder *out);
// Prints them, a line for each.
bdi_flow wt_bdi_print_clauses(bdi_machine *m, bdi_plan_walk walk);

// Adds code_line(N) and code_src(File) for a node to the last term in `out`, at `mark`.
void wt_bdi_annotate_place(bdi_machine *m, uint32_t node, wt_builder *out, uint32_t mark);

// Reads a string into `out`, which is empty. NULL after an error.
wt_term wt_bdi_read_argument(const bdi_call *call, wt_term text, bdi_text_kind kind,
                             wt_builder *out);

// The literal of an argument that is a trigger, in braces or as text; or NULL, after an error. Text
// is read into the WORK scratch.
wt_term wt_bdi_trigger_argument(const bdi_call *call, uint32_t index, bdi_event *event);

#endif
