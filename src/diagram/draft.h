// A diagram while it is being read. Vertices may still move, so they are linked only at the end.
// Lack of memory shows as a failed region, and whatever could not be made is NULL.
#ifndef WT_DRAFT_H
#define WT_DRAFT_H

#include "diagram/diagram.h"

typedef struct wt_draft_vertex {
    wt_vertex vertex;
    const char *id_hint; // What to make an id from, if there is no name.
    wt_label *last_line;
    wt_mention *last_mention;
    wt_mark *last_mark;
    wt_vertex *first_region; // Takes the children that were read before it.
    bool spans_regions;      // A history that stays out of that region.
    // What [*], [H] and [H*] mean within it.
    wt_vertex *initial;
    wt_vertex *final;
    wt_vertex *history;
    wt_vertex *deep_history;
} wt_draft_vertex;

static inline wt_draft_vertex *wt_drafted(wt_vertex *vertex) {
    return (wt_draft_vertex *)vertex;
}

typedef struct wt_draft {
    wt_reporter *reporter;
    const wt_source *source; // Of a text notation: the reporter's, with its odd blanks made plain.
    wt_region *region;
    wt_notation notation;
    uint32_t earlier_errors;
    wt_excerpt_builder builder;
    WT_ARRAY(wt_vertex *) vertices;
    WT_ARRAY(wt_arrow *) arrows;
    wt_statement *statements;
    wt_statement *statement; // The latest.
} wt_draft;

wt_draft wt_draft_make(wt_reporter *reporter, wt_region *region, wt_notation notation);

// Frees the draft. Returns NULL after an error, or when the region has failed.
const wt_diagram *wt_draft_finish(wt_draft *draft);

wt_vertex *wt_draft_vertex_in(wt_draft *draft, wt_vertex *parent, wt_vertex_kind kind,
                              wits_span span);
wt_arrow *wt_draft_arrow(wt_draft *draft, wt_vertex *from, wt_vertex *to, wt_label label);
// Adds one for the reader to fill in further, as `draft->statement`. False if memory ran out.
bool wt_draft_statement(wt_draft *draft, wt_statement_kind kind, wits_span span,
                        const wt_vertex *scope);
void wt_draft_line(wt_draft *draft, wt_vertex *vertex, wt_label line);
void wt_draft_mention(wt_draft *draft, wt_vertex *vertex, wits_span span);

wt_mark *wt_draft_mark(wt_draft *draft, wt_excerpt name, wt_excerpt value, wits_span span);
void wt_draft_add_marks(wt_vertex *vertex, wt_mark *marks);

// Takes the marks out of `text`, and splits the rest into its trigger, guard and effect.
wt_label wt_draft_label(wt_draft *draft, wt_excerpt text, wits_span statement);

// If <<name>> or {name=value} stands at `*at`, moves past it and returns its marks.
wt_mark *wt_draft_marks_at(wt_draft *draft, wt_excerpt text, uint32_t *at);

void wt_read_plantuml(wt_draft *draft);
void wt_read_mermaid(wt_draft *draft);
void wt_read_xmi(wt_draft *draft);

#endif
