// Where statements are, and where new ones go.
#include "diagram/edit/drawing.h"

const wt_statement *wt_statement_at(const wt_document *document, uint32_t offset) {
    const wt_diagram *diagram = wt_diagram_of(document);
    uint32_t low = 0;
    for (uint32_t high = diagram->instruction_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (diagram->instructions[middle]->span.end < offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const wt_statement *found =
        low < diagram->instruction_count ? diagram->instructions[low] : NULL;
    return found && found->span.begin <= offset ? found : NULL;
}

const wt_vertex *wt_scope_of(const wt_statement *statement) {
    const wt_vertex *region = statement->scope ? statement->scope->first : NULL;
    while (region && region->kind != WT_VERTEX_REGION) {
        region = region->next;
    }
    return region ? region : statement->scope;
}

const wt_vertex *wt_chart_of(const wt_vertex *vertex) {
    while (vertex->parent) {
        vertex = vertex->parent;
    }
    return vertex;
}

bool wt_is_open(const wt_vertex *scope) {
    return !scope->parent || scope->kind == WT_VERTEX_REGION || scope->inner.end > 0;
}

bool wt_is_declaration(const wt_statement *statement) {
    return statement->kind == WT_STATEMENT_DECLARATION || statement->kind == WT_STATEMENT_OPENING;
}

const wt_statement *wt_home_of(const wt_document *document, const wt_vertex *vertex) {
    for (const wt_statement *at = wt_diagram_of(document)->statements; at; at = at->next) {
        if (at->subject == vertex && wt_is_declaration(at)) {
            return at;
        }
    }
    return wt_statement_at(document, vertex->mentions->span.begin);
}

const char *wt_written_name(wt_document *document, const wt_vertex *vertex) {
    bool is_plain = wt_name_end(vertex->name, 0) == vertex->name.length;
    return is_plain ? vertex->name.text : wt_format(document, "\"%s\"", vertex->name.text);
}

wt_spot wt_spot_before(wt_document *document, const wt_statement *statement) {
    uint32_t begin = wt_with_comments(document, statement->span).begin;
    return (wt_spot){wt_line_start(document, begin), wt_indent_at(document, statement->span.begin)};
}

// A note on a link belongs to the arrow before it.
wt_spot wt_spot_after(wt_document *document, const wt_statement *statement) {
    const char *indent = wt_indent_at(document, statement->span.begin);
    while (statement->next && statement->next->kind == WT_STATEMENT_NOTE &&
           wt_span_is_empty(statement->next->text)) {
        statement = statement->next;
    }
    uint32_t end = wt_line_end(document, statement->span.end);
    return (wt_spot){WT_MIN(end + 1, document->source.length), indent};
}

// Whether it is written among a scope's own statements, as the brace that closes a child is.
static bool lies_in(const wt_statement *statement, const wt_vertex *scope) {
    return statement->kind == WT_STATEMENT_CLOSING
               ? statement->subject->parent == scope && wt_span_holds(scope->inner, statement->span)
               : statement->kind != WT_STATEMENT_DIVIDER && wt_scope_of(statement) == scope;
}

wt_spot wt_spot_at_end(wt_document *document, const wt_vertex *scope) {
    uint32_t end = scope->inner.end;
    wt_spot spot = {end == document->source.length ? end : wt_line_start(document, end), ""};
    if (scope->parent) {
        const wt_vertex *state = scope->kind == WT_VERTEX_REGION ? scope->parent : scope;
        spot.indent = wt_format(document, "%s%s", wt_indent_at(document, state->span.begin),
                                state->parent ? wt_indent_unit(document) : "");
    }
    for (const wt_statement *at = wt_diagram_of(document)->statements; at; at = at->next) {
        if (lies_in(at, scope)) {
            spot.indent = wt_indent_at(document, at->span.begin);
        }
    }
    return spot;
}

// After the scope's last declaration, and the lines that describe that.
wt_spot wt_spot_for_declaration(wt_document *document, const wt_vertex *scope) {
    const wt_statement *last = NULL;
    for (const wt_statement *at = wt_diagram_of(document)->statements; at; at = at->next) {
        bool goes_on = last && last->next == at && at->kind == WT_STATEMENT_DESCRIPTION &&
                       at->subject == last->subject;
        if (lies_in(at, scope) &&
            (goes_on || at->kind == WT_STATEMENT_DECLARATION || at->kind == WT_STATEMENT_CLOSING)) {
            last = at;
        }
    }
    return last ? wt_spot_after(document, last) : wt_spot_at_end(document, scope);
}

wt_spot wt_spot_for_description(wt_document *document, const wt_vertex *vertex) {
    const wt_statement *last = NULL;
    for (const wt_statement *at = wt_diagram_of(document)->statements; at; at = at->next) {
        if (at->subject == vertex && at->kind != WT_STATEMENT_OPENING &&
            at->kind != WT_STATEMENT_DIVIDER) {
            last = at;
        }
    }
    return last ? wt_spot_after(document, last) : wt_spot_at_end(document, vertex->parent);
}

void wt_put_at(wt_step *step, wt_spot spot, const char *text) {
    wt_put_lines(step, spot.at, spot.indent, text);
}

void wt_declare(wt_step *step, const wt_vertex *vertex) {
    wt_document *document = step->document;
    wt_put_at(step, wt_spot_before(document, wt_home_of(document, vertex)),
              wt_format(document, "state %s", wt_written_name(document, vertex)));
}

void wt_keep_state(wt_step *step, const wt_vertex *vertex, uint32_t named_anew) {
    if (!vertex->parent || !vertex->name.length || vertex->declared) {
        return;
    }
    const wt_mention *left = vertex->mentions;
    while (left && wt_is_spliced_out(step, left->span.begin)) {
        left = left->next;
    }
    bool is_named_anew_first = named_anew != WITS_NONE && (!left || named_anew <= left->span.begin);
    if (left != vertex->mentions && !is_named_anew_first &&
        (!left ||
         wt_scope_of(wt_statement_at(step->document, left->span.begin)) != vertex->parent)) {
        wt_declare(step, vertex);
    }
}

void wt_keep_states(wt_step *step, const wt_vertex *doomed) {
    const wt_diagram *diagram = wt_diagram_of(step->document);
    for (uint32_t i = 0; i < diagram->vertex_count; i++) {
        if (!wt_vertex_is_within(diagram->vertices[i], doomed)) {
            wt_keep_state(step, diagram->vertices[i], WITS_NONE);
        }
    }
}
