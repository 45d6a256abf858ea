// Connecting, reconnecting, ordering and deleting the arrows of a drawing.
#include "diagram/edit/drawing.h"

static bool is_history(const wt_vertex *vertex) {
    return vertex->kind == WT_VERTEX_HISTORY || vertex->kind == WT_VERTEX_DEEP_HISTORY;
}

// The only scope in which an end can be written, as with [*]; or NULL if any will do.
static const wt_vertex *needed_scope(const wt_vertex *end) {
    bool has_owner = is_history(end) && end->parent->parent && end->parent->name.length;
    return end->name.length || has_owner ? NULL : end->parent;
}

// The vertex whose name an end is written with, or NULL.
static const wt_vertex *named_in(const wt_vertex *end) {
    return needed_scope(end) ? NULL : end->name.length ? end : end->parent;
}

static const char *written_end(wt_document *document, const wt_vertex *end) {
    const char *symbol = end->name.length                      ? ""
                         : end->kind == WT_VERTEX_HISTORY      ? "[H]"
                         : end->kind == WT_VERTEX_DEEP_HISTORY ? "[H*]"
                                                               : "[*]";
    const wt_vertex *named = named_in(end);
    return wt_format(document, "%s%s", named ? wt_written_name(document, named) : "", symbol);
}

static bool fits_in(const wt_vertex *end, const wt_vertex *scope) {
    return !needed_scope(end) || needed_scope(end) == scope;
}

// The innermost that holds both ends, or NULL after a refusal.
static const wt_vertex *scope_for(wt_step *step, const wt_vertex *from, const wt_vertex *to) {
    const wt_vertex *scope = needed_scope(from) ? needed_scope(from) : needed_scope(to);
    if (wt_chart_of(from) != wt_chart_of(to)) {
        wt_refuse(step, "wrong-place", "an arrow cannot lead to another chart");
    } else if (scope && !fits_in(to, scope)) {
        wt_refuse(step, "wrong-place", "a start can only be joined to the end beside it");
    }
    for (const wt_vertex *outer = from->parent; !scope && outer; outer = outer->parent) {
        if (!outer->parent || (to != outer && wt_vertex_is_within(to, outer) && wt_is_open(outer) &&
                               !wt_has_regions(outer))) {
            scope = outer;
        }
    }
    return step->refusal_code ? NULL : scope;
}

// PlantUML wants a state to have its place and its stereotype before an arrow names it.
static bool is_placed_before(wt_document *document, const wt_vertex *end, uint32_t offset) {
    return !named_in(end) || wt_home_of(document, named_in(end))->span.begin < offset;
}

// After its source's last arrow, or else after the scope's.
static wt_spot spot_for(wt_document *document, const wt_vertex *scope, const wt_vertex *from,
                        const wt_vertex *to) {
    const wt_diagram *diagram = wt_diagram_of(document);
    const wt_arrow *last = NULL;
    for (uint32_t i = 0; i < diagram->arrow_count; i++) {
        const wt_arrow *arrow = diagram->arrows[i];
        wits_span span = arrow->label.statement;
        if (wt_span_holds(scope->inner, span) &&
            (!last || last->from != from || arrow->from == from) &&
            wt_scope_of(wt_statement_at(document, span.begin)) == scope &&
            is_placed_before(document, from, span.end) &&
            is_placed_before(document, to, span.end)) {
            last = arrow;
        }
    }
    return last ? wt_spot_after(document, wt_statement_at(document, last->label.statement.begin))
                : wt_spot_at_end(document, scope);
}

// Prepares for an end to be named at `offset`, in `scope`. False if that leaves it where it lies.
static bool pin_first(wt_step *step, const wt_vertex *end, const wt_vertex *scope,
                      uint32_t offset) {
    const wt_vertex *named = named_in(end);
    if (!named || named->declared || named->parent == scope) {
        return step->again;
    }
    wits_span first = named->mentions->span;
    if (offset <= first.begin || (step->item && wt_span_holds(step->item->part.span, first))) {
        wt_declare(step, named);
        step->again = true;
    }
    return step->again;
}

void wt_connect_in_drawing(wt_step *step) {
    wt_document *document = step->document;
    const wt_vertex *from = step->from->subject;
    const wt_vertex *to = step->to->subject;
    const wt_vertex *scope = scope_for(step, from, to);
    if (!scope) {
        return;
    }
    wt_spot spot = spot_for(document, scope, from, to);
    if (!pin_first(step, from, scope, spot.at) && !pin_first(step, to, scope, spot.at)) {
        const char *mark = step->kind->spelling;
        wt_put_at(step, spot,
                  wt_format(document, WT_FOCUS "%s --> %s%s", written_end(document, from),
                            written_end(document, to),
                            mark ? wt_format(document, " : <<%s>>", mark) : ""));
    }
}

static bool is_link_note(const wt_statement *statement) {
    return statement && statement->kind == WT_STATEMENT_NOTE && wt_span_is_empty(statement->text);
}

void wt_remove_arrow(wt_step *step, const wt_statement *statement) {
    do {
        wt_remove(step, statement->span);
        statement = statement->next;
    } while (is_link_note(statement));
}

// With any quotes, which its span leaves out.
static wits_span whole_end(const wt_document *document, wits_span span) {
    const char *text = document->source.text;
    if (span.begin > 0 && text[span.begin - 1] == '"') {
        span.begin--;
        span.end += text[span.end] == '"';
    }
    return span;
}

// Writes the step's arrow at `spot`, with `end` in place of `old` if that is not empty.
static void rewrite_at(wt_step *step, wt_spot spot, wits_span old, const char *end) {
    wt_document *document = step->document;
    const wt_statement *last = wt_statement_at(document, step->item->part.span.begin);
    wits_span span = last->span;
    while (is_link_note(last->next)) {
        last = last->next;
    }
    span.end = last->span.end;
    old = wt_span_is_empty(old) ? wt_point(span.begin) : old;
    const char *text =
        wt_format(document, "%s%s%s", wt_text_at(document, (wits_span){span.begin, old.begin}), end,
                  wt_unindented(document, (wits_span){old.end, span.end}));
    wt_put_at(step, spot, wt_lift(step, span, text));
    const wt_arrow *arrow = step->item->subject;
    const wt_vertex *from = named_in(arrow->from);
    const wt_vertex *to = named_in(arrow->to);
    if (from) {
        wt_keep_state(step, from, step->from && from != to ? WITS_NONE : spot.at);
    }
    if (to && to != from) {
        wt_keep_state(step, to, step->to ? WITS_NONE : spot.at);
    }
}

void wt_reconnect_in_drawing(wt_step *step) {
    wt_document *document = step->document;
    const wt_arrow *arrow = step->item->subject;
    const wt_vertex *from = step->from ? step->from->subject : arrow->from;
    const wt_vertex *to = step->to ? step->to->subject : arrow->to;
    const wt_vertex *moved = step->from ? from : to;
    wits_span old = whole_end(document, step->from ? arrow->from_span : arrow->to_span);
    const wt_statement *statement = wt_statement_at(document, old.begin);
    const wt_vertex *scope = scope_for(step, from, to);
    if (!scope || (from == arrow->from && to == arrow->to)) {
        return;
    }
    if (fits_in(moved, wt_scope_of(statement))) {
        if (!pin_first(step, moved, wt_scope_of(statement), old.begin)) {
            wt_insert(step, statement->span.begin, WT_FOCUS);
            wt_splice(step, old, written_end(document, moved));
            wt_keep_states(step, NULL);
        }
        return;
    }
    wt_spot spot = spot_for(document, scope, from, to);
    if (!pin_first(step, from, scope, spot.at) && !pin_first(step, to, scope, spot.at)) {
        rewrite_at(step, spot, old, written_end(document, moved));
    }
}

void wt_move_arrow(wt_step *step) {
    wt_document *document = step->document;
    const wt_arrow *arrow = step->item->subject;
    const wt_statement *other = wt_statement_at(document, step->anchor->part.span.begin);
    const wt_vertex *scope = wt_scope_of(other);
    bool keeps_scope = scope == wt_scope_of(wt_statement_at(document, arrow->to_span.begin));
    bool is_bare = document->source.text[arrow->to_span.begin] == '[' ||
                   document->source.text[arrow->from_span.begin] == '[';
    wt_spot spot = (step->place == WT_AFTER ? wt_spot_after : wt_spot_before)(document, other);
    if (step->anchor->parent != step->item->parent) {
        wt_refuse(step, "wrong-place", "arrows have an order only among those of one state");
    } else if (is_bare && !keeps_scope) {
        wt_refuse(step, "edit-as-text", "the two are within different braces; order them as text");
    } else if (!pin_first(step, arrow->from, scope, spot.at) &&
               !pin_first(step, arrow->to, scope, spot.at)) {
        rewrite_at(step, spot, wt_point(0), "");
    }
}
