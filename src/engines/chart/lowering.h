// Turning a drawn diagram into the model of model.h. The lower_*.c files share this.
// Lack of memory is sticky: what could not be made is NULL, or a text that is left out.
#ifndef WT_CHART_LOWERING_H
#define WT_CHART_LOWERING_H

#include "agent/loader.h"
#include "diagram/diagram.h"
#include "engines/chart/model.h"

// A state of the model, and where it will lie. Forks make that differ from the picture.
typedef struct wt_part {
    wt_chart_state *state;
    const wt_vertex *vertex; // NULL if it was not drawn.
    struct wt_part *home;
    struct wt_part *next; // In the order of making.
    wt_chart_state **children_tail;
    wt_chart_transition **transitions_tail;
    uint32_t branch_size; // Of the smallest branch of a fork that holds it, or 0.
    bool is_dead_end;     // Its arrows out are never taken.
} wt_part;

// What an arrow joins. A fork's starts at its branch, and one to a join ends where it waits.
typedef struct wt_route {
    wt_part *from;
    wt_part *to;
} wt_route;

typedef struct wt_lowering {
    wt_loader *loader;
    wt_reporter *reporter;
    const wt_diagram *diagram;
    wt_chart_model *model;
    wt_excerpt_builder builder;
    wt_names ids;
    wt_part **parts_tail;
    uint32_t part_count;
    // By index. A chart that several states stand for fills these in anew each time.
    wt_part **parts; // NULL for a vertex that needs no state.
    wt_route *routes;
} wt_lowering;

// Returns NULL after an error, or when memory runs out.
wt_chart_model *wt_chart_read_diagram(wt_loader *loader);

// lower_parts.c
#define WT_LOWER_NEW(lowering, type) WT_NEW((lowering)->loader->region, type, 1)
wt_chart_text wt_lower_text(wt_lowering *lowering, wt_excerpt text);
wt_chart_text wt_made_up_text(wt_lowering *lowering, const char *text, wits_span near);
// Its id is `stem` and `suffix`, with a number if that is taken.
wt_part *wt_add_part(wt_lowering *lowering, wt_part *home, const char *stem, const char *suffix,
                     wits_span span);
void wt_add_transition(wt_part *from, wt_chart_transition *transition);
wt_chart_transition *wt_transition_to(wt_lowering *lowering, const wt_part *to, wits_span span);
bool wt_part_is_within(const wt_part *part, const wt_part *outer);

// lower_actions.c
// Whether `text` is one call of `name`, and if so what stands between its brackets.
bool wt_is_call_of(wt_excerpt text, const char *name, wt_excerpt *arguments);
wt_chart_either wt_lower_delay(wt_lowering *lowering, wt_excerpt delay);
wt_chart_text wt_lower_guard(wt_lowering *lowering, const wt_label *label);
wt_chart_action *wt_lower_effect(wt_lowering *lowering, const wt_label *label);
// These two add to the end of a list, and return its new end.
wt_chart_activity **wt_lower_activities(wt_lowering *lowering, const wt_label *line,
                                        wt_chart_activity **tail);
wt_chart_step **wt_lower_steps(wt_lowering *lowering, const wt_label *line, wt_chart_step **tail);

// lower_lines.c
typedef enum wt_line_kind {
    WT_LINE_ENTRY,
    WT_LINE_EXIT,
    WT_LINE_ACTIVITY,
    WT_LINE_STEPS,
    WT_LINE_TRANSITION,
    WT_LINE_PROSE
} wt_line_kind;

// What a line of a text notation is, unless it goes on with the one before.
wt_line_kind wt_kind_of_line(const wt_label *line);
// Gives a state its actions, activities and steps. Returns the lines that are transitions.
const wt_label *wt_lower_lines(wt_lowering *lowering, wt_part *part);

// lower_labels.c
// Gives a state what its lines and the arrows that leave it say.
void wt_lower_behaviour(wt_lowering *lowering, wt_part *part);
// Takes a probability out of a trigger. It stands first or last, even after the guard.
wt_excerpt wt_cut_probability(wt_label *label);
// Whether a label has nothing but an effect.
bool wt_label_is_plain(const wt_label *label);
// For an arrow that is always taken: one out of [*], a history or a fork.
wt_chart_transition *wt_lower_plain_arrow(wt_lowering *lowering, const wt_arrow *arrow);

// lower_forks.c, in the order of calling.
void wt_open_branches(wt_lowering *lowering, wt_part *fork);
void wt_lower_join(wt_lowering *lowering, wt_part *join);
void wt_lower_fork(wt_lowering *lowering, wt_part *fork);

#endif
