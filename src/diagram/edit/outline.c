// A diagram's vertices and arrows as parts.
#include "diagram/edit/drawing.h"

typedef struct outliner {
    wt_document *document;
    const wt_drawing_style *style;
    wt_item **items; // By the index of a vertex.
} outliner;

void wt_show_excerpt(wt_document *document, wt_item *item, const char *field, wt_excerpt text) {
    wt_show_field(document, item, field,
                  wt_format(document, "%.*s", (int)text.length, text.text ? text.text : ""),
                  text.text ? text.span : wt_point(0));
}

void wt_show_tag(wt_document *document, wt_item *item, const char *field, const wt_mark *mark) {
    wt_show_excerpt(document, item, field, mark ? mark->value : (wt_excerpt){0});
}

const wt_mark *wt_find_tag(const wt_mark *marks, const char *name) {
    marks = wt_find_mark(marks, name);
    return marks && !marks->value.text ? wt_find_tag(marks->next, name) : marks;
}

static void add_parameters(const outliner *out, const wt_item *chart, const wt_mark *mark) {
    for (; mark; mark = mark->next) {
        if (mark->value.text) {
            wt_item *item = wt_add_item(out->document, chart, out->style->parameter,
                                        wt_format(out->document, "{%s}", mark->name.text),
                                        mark->name.text, mark->span);
            item->subject = mark;
            item->part.is_removable = true;
            wt_show_excerpt(out->document, item, "name", mark->name);
            wt_show_tag(out->document, item, "value", mark);
        }
    }
}

static wt_item *add_vertex(const outliner *out, const wt_item *parent, const wt_vertex *vertex) {
    wt_document *document = out->document;
    bool is_main = vertex == wt_diagram_main_chart(wt_diagram_of(document));
    const char *name = parent    ? vertex->id
                       : is_main ? out->style->chart_id
                                 : wt_format(document, "(%s)", vertex->id);
    wt_item *item =
        wt_add_item(document, parent, out->style->kind_of_vertex(vertex), name,
                    vertex->title.length ? vertex->title.text : vertex->id, vertex->span);
    item->subject = vertex;
    item->is_bare = is_main && out->style->is_chart_bare;
    if (parent ? vertex->name.length > 0 : !vertex->is_submachine) {
        wt_show_excerpt(document, item, "name", parent ? vertex->name : vertex->title);
    }
    if (parent && vertex->name.length) {
        wt_show_excerpt(document, item, "title", vertex->title);
        item->part.is_movable = true;
    }
    item->part.is_removable = !is_main;
    item->part.is_target =
        parent && vertex->kind != WT_VERTEX_REGION && vertex->kind != WT_VERTEX_INITIAL;
    out->style->fill_vertex(document, item);
    return item;
}

// [*] is written only as the end of an arrow, so there must be one to draw that arrow to.
static void imply(const outliner *out, const wt_item *parent, wt_vertex_kind kind) {
    wt_document *document = out->document;
    wt_vertex *owner = (wt_vertex *)parent->subject;
    wt_vertex *vertex =
        wt_vertex_has_child(owner, kind) ? NULL : WT_NEW(&document->region, wt_vertex, 1);
    if (vertex) {
        *vertex = (wt_vertex){.kind = kind,
                              .id = wt_format(document, "%s%s%s", owner->parent ? owner->id : "",
                                              owner->parent ? "_" : "", wt_vertex_kind_name(kind)),
                              .span = wt_point(owner->inner.begin),
                              .parent = owner};
        wt_item *item = add_vertex(out, parent, vertex);
        item->part.is_implied = true;
        item->part.is_removable = false;
    }
}

static void add_arrow(const outliner *out, const wt_arrow *arrow) {
    wt_document *document = out->document;
    wt_item *item =
        wt_add_item(document, out->items[arrow->from->index], out->style->kind_of_arrow(arrow),
                    wt_format(document, "->%s", arrow->to->id),
                    arrow->label.text.text ? arrow->label.text.text : "", arrow->label.statement);
    item->subject = arrow;
    item->part.is_movable = item->part.is_removable = true;
    item->part.beside = item->parent->part.arrows;
    wt_add_target(document, item, out->items[arrow->to->index]);
    out->style->fill_arrow(document, item);
}

static void add_all(const outliner *out, const wt_diagram *diagram) {
    wt_document *document = out->document;
    for (uint32_t i = 0; i < diagram->vertex_count && !document->region.failed; i++) {
        const wt_vertex *vertex = diagram->vertices[i];
        wt_item *item = out->items[i] =
            add_vertex(out, vertex->parent ? out->items[vertex->parent->index] : NULL, vertex);
        if (diagram->notation != WT_PLANTUML) {
            continue;
        }
        if (!vertex->parent) {
            add_parameters(out, item, vertex->marks);
        }
        if (wt_is_open(vertex) && !wt_has_regions(vertex) && !document->region.failed) {
            imply(out, item, WT_VERTEX_INITIAL);
            imply(out, item, WT_VERTEX_FINAL);
        }
    }
    for (uint32_t i = 0; i < diagram->vertex_count && !document->region.failed; i++) {
        const wt_vertex *chart = diagram->vertices[i]->submachine;
        out->items[i]->part.definition = chart ? out->items[chart->index]->index : WITS_NONE;
        if (!diagram->vertices[i]->parent &&
            diagram->vertices[i] != wt_diagram_main_chart(diagram)) {
            wt_add_to_palette(document, "chart", "state", diagram->vertices[i]->id, out->items[i]);
        }
    }
    for (uint32_t i = 0; i < diagram->arrow_count && !document->region.failed; i++) {
        add_arrow(out, diagram->arrows[i]);
    }
}

void wt_outline_drawing(wt_document *document, const wt_drawing_style *style) {
    const wt_diagram *diagram = wt_diagram_read(&document->reporter, &document->region);
    document->tree = diagram;
    if (!diagram) {
        return;
    }
    if (diagram->notation != WT_PLANTUML) {
        document->read_only = diagram->notation == WT_XMI ? "an XMI file is edited in its UML tool"
                                                          : "a Mermaid file is edited as text";
    }
    for (const wt_statement *at = diagram->statements; at; at = at->next) {
        if (at->kind == WT_STATEMENT_COMMENT) {
            wt_add_prose(document, at->span, true);
        }
    }
    outliner out = {document, style, WT_NEW(&document->region, wt_item *, diagram->vertex_count)};
    if (out.items) {
        add_all(&out, diagram);
    }
}
