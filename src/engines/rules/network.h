// A drawn network on its way to being a list of steps.
#ifndef WT_RULES_NETWORK_H
#define WT_RULES_NETWORK_H

#include "diagram/diagram.h"
#include "engines/rules/compiler.h"

typedef enum rules_link_kind {
    RULES_LINK_EXCITE,
    RULES_LINK_INHIBIT, // It counts only if it arrives in time.
    RULES_LINK_SUPPRESS // Its target waits for it.
} rules_link_kind;

typedef struct rules_link {
    uint32_t from;
    uint32_t to;
    rules_link_kind kind;
    double weight;
    const wt_arrow *arrow; // NULL if it leads into or out of a sub-chart.
} rules_link;

typedef struct rules_network {
    rules_compiler *compiler;
    const wt_diagram *diagram;
    WT_ARRAY(rules_link) links;
    // These go by the diagram's indexes. A chart that is used twice overwrites its entries.
    uint32_t *entries;      // The step that an arrow to a vertex leads to,
    uint32_t *exits;        // and the one that an arrow from it leaves.
    rules_form **on_arrows; // In a drawn rule.
    rules_form **in_states;
} rules_network;

// state_rules.c
// Whether the vertex, or the chart that it stands for, has the stereotype `rule`.
bool wt_rules_is_drawn_rule(const wt_vertex *vertex);
// Whether a sub-chart has conditions on its arrows, and no state with a rule of its own.
bool wt_rules_looks_like_drawn_rule(rules_compiler *compiler, const wt_vertex *chart);
// Compiles the rules that a state has as text or as a drawing. Returns whether it has any.
bool wt_rules_compile_state(rules_network *network, const wt_vertex *state, uint32_t step);
// Reports a rule or a sub-chart in an element that would pass over it. Returns false if it did.
bool wt_rules_check_no_rule(rules_compiler *compiler, const wt_vertex *vertex,
                            rules_step_kind kind);
// The condition that is written on an arrow. It is absent if the label is only a caption.
wt_excerpt wt_rules_condition_on(const wt_arrow *arrow);

// marks.c
// Reports a state that has no rule, with the likeliest reason.
void wt_rules_report_no_rule(rules_compiler *compiler, const wt_vertex *state);
// What a vertex is in a network, by its kind and its stereotypes. Returns false after an error.
bool wt_rules_kind_of(rules_compiler *compiler, const wt_vertex *vertex, rules_step_kind *kind);
void wt_rules_read_threshold(rules_compiler *compiler, const wt_vertex *vertex, rules_step *step);
// Fills in the kind and the weight from the arrow. Returns false after an error.
bool wt_rules_read_link(rules_compiler *compiler, rules_link *link);
// Takes the files of functions and the parameters from a chart's tagged values.
void wt_rules_read_chart_tags(rules_network *network, const wt_vertex *chart, bool is_main);
// Where messages about a vertex point.
wits_span wt_rules_vertex_span(const wt_vertex *vertex);

// schedule.c
// Puts the steps in the order of a pass, and finds the relays that are missing.
void wt_rules_schedule(rules_network *network);

// gaps.c
void wt_rules_add_gap(rules_network *network, const wt_arrow *arrow, uint32_t count);
// Gives the relays of every gap numbers that no state's name has.
void wt_rules_number_relays(rules_network *network);

#endif
