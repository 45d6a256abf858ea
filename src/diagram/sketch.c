// Which vertex a name means, and which state is open.
#include "diagram/sketch.h"

#include "base/text.h"

#define NOTE (WITS_NONE - 1)

static wt_vertex *scope_of(const wt_sketch *sketch) {
    return sketch->scopes[sketch->depth].part;
}

bool wt_sketch_open(wt_sketch *sketch, wt_draft *draft, wits_span span,
                    wt_excerpt (*unescape)(wt_draft *draft, wt_excerpt text)) {
    wt_vertex *chart = wt_draft_vertex_in(draft, NULL, WT_VERTEX_CHART, span);
    *sketch = (wt_sketch){.draft = draft, .chart = chart, .unescape = unescape};
    sketch->scopes[0] = (wt_sketch_scope){chart, chart, span};
    if (chart) {
        chart->declared = true;
        chart->inner.begin = span.end;
    }
    return chart != NULL;
}

static void close_region(const wt_sketch_scope *scope, uint32_t end) {
    if (scope->part != scope->owner) {
        scope->part->span.end = scope->part->inner.end = end;
    }
}

void wt_sketch_close(wt_sketch *sketch, uint32_t end) {
    const wt_sketch_scope *open = &sketch->scopes[sketch->depth];
    if (sketch->depth > 0 && !sketch->abandoned) {
        wt_error(sketch->draft->reporter, open->brace, "unclosed-state",
                 "the state '%.*s' is never closed; add a line with }",
                 WT_EXCERPT_ARGS(open->owner->name));
    }
    close_region(open, end);
    sketch->chart->span.end = sketch->chart->inner.end = end;
    wt_names_free(&sketch->names, sketch->draft->region->allocator);
}

static void remember(wt_sketch *sketch, wt_excerpt name, uint32_t place) {
    wt_region *region = sketch->draft->region;
    region->failed |=
        !wt_names_put(&sketch->names, region->allocator, name.text, name.length, place);
}

void wt_sketch_add_note(wt_sketch *sketch, wt_excerpt name) {
    remember(sketch, name, NOTE);
}

void wt_sketch_title(wt_sketch *sketch, wt_excerpt title) {
    wt_label label = wt_draft_label(sketch->draft, title, title.span);
    wt_draft_add_marks(sketch->chart, label.marks);
    sketch->chart->title = label.text;
    if (!sketch->chart->name.length) {
        sketch->chart->name = label.text;
    }
}

// Outer.Inner is the Inner that is already in Outer, or else a name with a dot in it.
static uint32_t find_place(const wt_sketch *sketch, wt_excerpt *name) {
    uint32_t place = wt_names_find(&sketch->names, name->text, name->length);
    uint32_t last = (uint32_t)wt_last_dotted_part(name->text, name->length);
    if (place != WITS_NONE || last == 0) {
        return place;
    }
    uint32_t before = (uint32_t)wt_last_dotted_part(name->text, last - 1);
    uint32_t outer = wt_names_find(&sketch->names, name->text + before, last - 1 - before);
    uint32_t inner = wt_names_find(&sketch->names, name->text + last, name->length - last);
    wt_vertex **vertices = sketch->draft->vertices.items;
    if (outer >= NOTE || inner >= NOTE || !wt_vertex_is_within(vertices[inner], vertices[outer])) {
        return WITS_NONE;
    }
    *name = wt_excerpt_from(*name, last);
    return inner;
}

void wt_sketch_move_here(const wt_sketch *sketch, wt_vertex *vertex) {
    if (!wt_vertex_is_within(scope_of(sketch), vertex)) {
        vertex->parent = scope_of(sketch);
    }
}

wt_vertex *wt_sketch_vertex(wt_sketch *sketch, wt_excerpt name) {
    wt_draft *draft = sketch->draft;
    uint32_t place = find_place(sketch, &name);
    if (place == NOTE) {
        return NULL;
    }
    wt_vertex *vertex =
        place == WITS_NONE ? wt_draft_vertex_in(draft, scope_of(sketch), WT_VERTEX_STATE, name.span)
                           : draft->vertices.items[place];
    if (!vertex) {
        return NULL;
    }
    if (place == WITS_NONE) {
        vertex->name = wt_excerpt_keep(draft->region, name);
        remember(sketch, vertex->name, draft->vertices.count - 1);
    } else if (draft->notation == WT_MERMAID && vertex->parent == sketch->chart) {
        wt_sketch_move_here(sketch, vertex); // As Mermaid draws it.
    }
    wt_draft_mention(draft, vertex, name.span);
    return vertex;
}

wt_vertex *wt_sketch_symbol(wt_sketch *sketch, wt_vertex *named, wt_excerpt symbol,
                            bool is_source) {
    wt_vertex *owner = named ? named : scope_of(sketch);
    wt_draft_vertex *holder = wt_drafted(owner);
    wt_vertex_kind kind = wt_excerpt_is(symbol, "[H]")    ? WT_VERTEX_HISTORY
                          : wt_excerpt_is(symbol, "[H*]") ? WT_VERTEX_DEEP_HISTORY
                          : is_source                     ? WT_VERTEX_INITIAL
                                                          : WT_VERTEX_FINAL;
    wt_vertex **slot = kind == WT_VERTEX_HISTORY        ? &holder->history
                       : kind == WT_VERTEX_DEEP_HISTORY ? &holder->deep_history
                       : is_source                      ? &holder->initial
                                                        : &holder->final;
    if (!*slot) {
        *slot = wt_draft_vertex_in(sketch->draft, owner, kind, symbol.span);
    }
    if (*slot) {
        wt_drafted(*slot)->spans_regions |= named != NULL;
        wt_draft_mention(sketch->draft, *slot, symbol.span);
    }
    return *slot;
}

void wt_sketch_open_state(wt_sketch *sketch, wt_vertex *vertex, wt_excerpt line) {
    wits_span brace = wt_excerpt_span(line, line.length - 1, line.length);
    if (sketch->depth + 1 == WT_DIAGRAM_DEEPEST) {
        wt_error(sketch->draft->reporter, brace, "diagram-too-deep",
                 "states are nested more than %d deep", WT_DIAGRAM_DEEPEST);
        sketch->abandoned = true;
        return;
    }
    if (vertex->kind != WT_VERTEX_STATE) {
        wt_error(sketch->draft->reporter, brace, "diagram-syntax",
                 "'%.*s' is a %s, which cannot hold other states", WT_EXCERPT_ARGS(vertex->name),
                 wt_vertex_kind_name(vertex->kind));
    }
    vertex->span = line.span;
    vertex->inner = (wits_span){brace.end, brace.end};
    sketch->scopes[++sketch->depth] = (wt_sketch_scope){vertex, vertex, brace};
}

void wt_sketch_close_state(wt_sketch *sketch, wits_span brace) {
    if (sketch->depth == 0) {
        wt_error(sketch->draft->reporter, brace, "diagram-syntax",
                 "this closes a state, but none is open; remove it");
        return;
    }
    const wt_sketch_scope *scope = &sketch->scopes[sketch->depth--];
    close_region(scope, brace.begin);
    scope->owner->inner.end = brace.begin;
    scope->owner->span.end = brace.end;
}

static wt_vertex *add_region(wt_sketch *sketch, wt_vertex *owner, wits_span span) {
    wt_vertex *region = wt_draft_vertex_in(sketch->draft, owner, WT_VERTEX_REGION, span);
    if (region) {
        region->inner = region->span;
        region->declared = true;
    }
    return region;
}

void wt_sketch_start_region(wt_sketch *sketch, wits_span divider) {
    wt_sketch_scope *scope = &sketch->scopes[sketch->depth];
    wt_vertex **first = &wt_drafted(scope->owner)->first_region;
    if (!*first) {
        *first = add_region(sketch, scope->owner, (wits_span){scope->brace.end, divider.begin});
    }
    close_region(scope, divider.begin);
    wt_vertex *region = add_region(sketch, scope->owner, divider);
    if (region) {
        region->inner.begin = divider.end;
        scope->part = region;
    }
}

bool wt_sketch_is_note(const wt_sketch *sketch, wt_excerpt name) {
    return wt_names_find(&sketch->names, name.text, name.length) == NOTE;
}
