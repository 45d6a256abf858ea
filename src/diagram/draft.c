#include "diagram/draft.h"

#include "base/names.h"
#include "base/text.h"

wt_draft wt_draft_make(wt_reporter *reporter, wt_region *region, wt_notation notation) {
    return (wt_draft){.reporter = reporter,
                      .region = region,
                      .notation = notation,
                      .earlier_errors = reporter->errors,
                      .builder = wt_excerpt_builder_make(region->allocator)};
}

wt_vertex *wt_draft_vertex_in(wt_draft *draft, wt_vertex *parent, wt_vertex_kind kind,
                              wits_span span) {
    wt_draft_vertex *made = WT_NEW(draft->region, wt_draft_vertex, 1);
    if (!made || !WT_PUSH(draft->region->allocator, &draft->vertices, &made->vertex)) {
        draft->region->failed = true;
        return NULL;
    }
    made->vertex = (wt_vertex){.kind = kind, .span = span, .parent = parent};
    return &made->vertex;
}

wt_arrow *wt_draft_arrow(wt_draft *draft, wt_vertex *from, wt_vertex *to, wt_label label) {
    wt_arrow *arrow = WT_NEW(draft->region, wt_arrow, 1);
    if (!arrow || !WT_PUSH(draft->region->allocator, &draft->arrows, arrow)) {
        draft->region->failed = true;
        return NULL;
    }
    *arrow = (wt_arrow){.index = draft->arrows.count - 1, .from = from, .to = to, .label = label};
    return arrow;
}

bool wt_draft_statement(wt_draft *draft, wt_statement_kind kind, wits_span span,
                        const wt_vertex *scope) {
    wt_statement made = {kind, span, {span.end, span.end}, scope, NULL, NULL};
    wt_statement *kept = wt_region_copy(draft->region, &made, 1, sizeof made);
    if (kept) {
        *(draft->statement ? &draft->statement->next : &draft->statements) = kept;
        draft->statement = kept;
    }
    return kept != NULL;
}

void wt_draft_line(wt_draft *draft, wt_vertex *vertex, wt_label line) {
    wt_label *kept = wt_region_copy(draft->region, &line, 1, sizeof line);
    wt_label **last = &wt_drafted(vertex)->last_line;
    if (kept) {
        *(*last ? &(*last)->next : &vertex->lines) = kept;
        *last = kept;
    }
}

void wt_draft_mention(wt_draft *draft, wt_vertex *vertex, wits_span span) {
    wt_mention *mention = WT_NEW(draft->region, wt_mention, 1);
    wt_mention **last = &wt_drafted(vertex)->last_mention;
    if (mention) {
        mention->span = span;
        *(*last ? &(*last)->next : &vertex->mentions) = mention;
        *last = mention;
    }
}

wt_mark *wt_draft_mark(wt_draft *draft, wt_excerpt name, wt_excerpt value, wits_span span) {
    wt_mark mark = {wt_excerpt_keep(draft->region, wt_excerpt_trim(name)),
                    wt_excerpt_keep(draft->region, wt_excerpt_trim(value)), span, NULL};
    return wt_region_copy(draft->region, &mark, 1, sizeof mark);
}

void wt_draft_add_marks(wt_vertex *vertex, wt_mark *marks) {
    wt_mark **last = &wt_drafted(vertex)->last_mark;
    for (; marks; marks = marks->next) {
        *(*last ? &(*last)->next : &vertex->marks) = marks;
        *last = marks;
    }
}

// Backward, so that pushing at the front leaves each list in the order of the file.
static void link_all(wt_draft *draft, wt_diagram *diagram) {
    for (uint32_t i = draft->vertices.count; i-- > 0;) {
        wt_vertex *vertex = draft->vertices.items[i];
        wt_vertex *region = vertex->parent ? wt_drafted(vertex->parent)->first_region : NULL;
        if (region && vertex->kind != WT_VERTEX_REGION && !wt_drafted(vertex)->spans_regions) {
            vertex->parent = region;
        }
        wt_vertex **first = vertex->parent ? &vertex->parent->first : &diagram->charts;
        vertex->next = *first;
        *first = vertex;
    }
    for (uint32_t i = draft->arrows.count; i-- > 0;) {
        wt_arrow *arrow = draft->arrows.items[i];
        arrow->next_outgoing = arrow->from->outgoing;
        arrow->next_incoming = arrow->to->incoming;
        arrow->from->outgoing = arrow->to->incoming = arrow;
    }
}

static bool number_within(wt_draft *draft, wt_diagram *diagram, wt_vertex *vertex, int depth) {
    if (depth > WT_DIAGRAM_DEEPEST) {
        wt_error(draft->reporter, vertex->span, "diagram-too-deep",
                 "states are nested more than %d deep", WT_DIAGRAM_DEEPEST);
        return false;
    }
    vertex->index = diagram->vertex_count;
    diagram->vertices[diagram->vertex_count++] = vertex;
    wt_vertex *child = vertex->first;
    while (child && number_within(draft, diagram, child, depth + 1)) {
        child = child->next;
    }
    return child == NULL;
}

static void write_id_stem(const wt_vertex *vertex, const char *hint, wt_buffer *id) {
    if (vertex->name.length) {
        hint = vertex->name.text;
    } else if (!hint) {
        hint = wt_vertex_kind_name(vertex->kind);
        if (vertex->parent && vertex->parent->parent) {
            wt_buffer_printf(id, "%s_", vertex->parent->id);
        }
    }
    for (; *hint; hint++) {
        wt_buffer_add(id, wt_is_blank(*hint) ? "_" : hint, 1);
    }
}

// Each id in `taken` maps to the last number that was tried after it.
static void give_id(wt_draft *draft, wt_names *taken, wt_vertex *vertex) {
    const wits_allocator *allocator = draft->region->allocator;
    wt_buffer id = wt_buffer_make(allocator);
    write_id_stem(vertex, wt_drafted(vertex)->id_hint, &id);
    size_t stem = id.size;
    const char *kept = wt_region_string(draft->region, wt_buffer_text(&id));
    uint32_t number = id.failed || !kept ? WITS_NONE : wt_names_find(taken, kept, stem);
    if (number != WITS_NONE) {
        do {
            id.size = stem;
            wt_buffer_printf(&id, "_%u", (unsigned)++number);
        } while (!id.failed && wt_names_find(taken, id.bytes, id.size) != WITS_NONE);
        id.failed |= !wt_names_put(taken, allocator, kept, stem, number);
        kept = wt_region_string(draft->region, wt_buffer_text(&id));
    }
    draft->region->failed |=
        id.failed || !kept || !wt_names_put(taken, allocator, kept, id.size, 1);
    vertex->id = kept ? kept : "";
    wt_buffer_free(&id);
}

// Names go first, so that an id that is made up never takes one.
static void give_ids(wt_draft *draft, const wt_diagram *diagram, wt_vertex *chart) {
    uint32_t end = chart->next ? chart->next->index : diagram->vertex_count;
    wt_names taken = {0};
    chart->id = chart->name.length ? chart->name.text : "chart";
    for (int named = 1; named >= 0; named--) {
        for (uint32_t i = chart->index + 1; i < end; i++) {
            if ((diagram->vertices[i]->name.length > 0) == named) {
                give_id(draft, &taken, diagram->vertices[i]);
            }
        }
    }
    wt_names_free(&taken, draft->region->allocator);
}

static void join_body(wt_draft *draft, wt_vertex *vertex) {
    for (const wt_label *line = vertex->lines; line; line = line->next) {
        wt_excerpt_add(&draft->builder, line->text);
        if (line->next) {
            uint32_t end = line->text.span.end;
            wt_excerpt_add_for(&draft->builder, "\n", 1, (wits_span){end, end});
        }
    }
    if (vertex->lines) {
        vertex->body = wt_excerpt_take(&draft->builder, 0, draft->region);
    }
}

static wt_vertex *chart_named(const wt_diagram *diagram, const wt_names *charts, wt_excerpt name) {
    uint32_t index = name.length ? wt_names_find(charts, name.text, name.length) : WITS_NONE;
    return index == WITS_NONE ? NULL : diagram->vertices[index];
}

// A plain state stands for another chart of the file that has its name.
static void link_submachines(wt_draft *draft, const wt_diagram *diagram) {
    wt_names charts = {0};
    for (const wt_vertex *chart = diagram->charts; chart; chart = chart->next) {
        draft->region->failed |=
            chart->name.length && !wt_names_put(&charts, draft->region->allocator, chart->name.text,
                                                chart->name.length, chart->index);
    }
    for (uint32_t i = 0; i < diagram->vertex_count; i++) {
        wt_vertex *vertex = diagram->vertices[i];
        if (vertex->kind == WT_VERTEX_STATE && !vertex->first && !vertex->submachine) {
            wt_vertex *chart = chart_named(diagram, &charts, vertex->name);
            chart = chart ? chart : chart_named(diagram, &charts, vertex->title);
            vertex->submachine = chart && !wt_vertex_is_within(vertex, chart) ? chart : NULL;
        }
        if (vertex->submachine) {
            vertex->submachine->is_submachine = true;
        }
    }
    wt_names_free(&charts, draft->region->allocator);
}

static bool is_sound(const wt_draft *draft) {
    return !draft->region->failed && draft->reporter->errors == draft->earlier_errors;
}

static bool list_instructions(wt_draft *draft, wt_diagram *diagram) {
    uint32_t count = 0;
    for (const wt_statement *at = draft->statements; at; at = at->next) {
        count++;
    }
    diagram->instructions = WT_NEW(draft->region, const wt_statement *, count + 1);
    for (const wt_statement *at = draft->statements; at && diagram->instructions; at = at->next) {
        if (at->kind != WT_STATEMENT_COMMENT) {
            diagram->instructions[diagram->instruction_count++] = at;
        }
    }
    return diagram->instructions != NULL;
}

static wt_diagram *complete(wt_draft *draft) {
    wt_diagram *diagram = WT_NEW(draft->region, wt_diagram, 1);
    wt_vertex **vertices = WT_NEW(draft->region, wt_vertex *, draft->vertices.count);
    wt_arrow **arrows = WT_NEW(draft->region, wt_arrow *, draft->arrows.count + 1);
    if (!diagram || !vertices || !arrows) {
        return NULL;
    }
    *diagram = (wt_diagram){.notation = draft->notation,
                            .vertices = vertices,
                            .arrows = arrows,
                            .arrow_count = draft->arrows.count,
                            .statements = draft->statements};
    for (uint32_t i = 0; i < draft->arrows.count; i++) {
        arrows[i] = draft->arrows.items[i];
    }
    link_all(draft, diagram);
    for (wt_vertex *chart = diagram->charts; chart; chart = chart->next) {
        if (!number_within(draft, diagram, chart, 0)) {
            return NULL;
        }
    }
    for (wt_vertex *chart = diagram->charts; chart; chart = chart->next) {
        give_ids(draft, diagram, chart);
    }
    for (uint32_t i = 0; i < diagram->vertex_count; i++) {
        join_body(draft, vertices[i]);
    }
    link_submachines(draft, diagram);
    return list_instructions(draft, diagram) ? diagram : NULL;
}

const wt_diagram *wt_draft_finish(wt_draft *draft) {
    if (is_sound(draft) && draft->vertices.count == 0) {
        wt_error(draft->reporter, (wits_span){0, 0}, "no-state-diagram",
                 "there is no state diagram in this file%s",
                 draft->notation == WT_XMI       ? "; add a statechart to the model"
                 : draft->notation == WT_MERMAID ? "; one starts with the line stateDiagram-v2"
                                                 : "; one starts with @startuml and [*] --> State");
    }
    const wt_diagram *diagram = is_sound(draft) ? complete(draft) : NULL;
    WT_FREE_ARRAY(draft->region->allocator, &draft->vertices);
    WT_FREE_ARRAY(draft->region->allocator, &draft->arrows);
    wt_excerpt_builder_free(&draft->builder);
    return is_sound(draft) ? diagram : NULL;
}
