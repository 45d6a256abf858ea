// The states of a diagram: which there are, where they lie and where each starts.
#include "engines/chart/lowering.h"

enum {
    MOST_STATES = 20000, // Charts that stand for each other can multiply them.
    MOST_BRANCHES = 256
};

static bool is_history(const wt_vertex *vertex) {
    return vertex->kind == WT_VERTEX_HISTORY || vertex->kind == WT_VERTEX_DEEP_HISTORY;
}

// SCXML's own start has one target within its state, and at the top no action.
static bool is_simple_start(const wt_vertex *initial) {
    const wt_arrow *arrow = initial->outgoing;
    return arrow && !arrow->next_outgoing && !initial->incoming &&
           wt_label_is_plain(&arrow->label) && arrow->to != initial->parent &&
           arrow->to->kind != WT_VERTEX_JOIN && wt_vertex_is_within(arrow->to, initial->parent) &&
           (initial->parent->parent || !arrow->label.effect.text);
}

static bool may_hold_states(const wt_vertex *vertex) {
    return vertex->kind == WT_VERTEX_STATE || vertex->kind == WT_VERTEX_REGION;
}

// Drawing tools leave marks about that nothing leads to or from.
static bool needs_state(const wt_vertex *vertex) {
    if (may_hold_states(vertex) || vertex->first) {
        return true;
    }
    return (vertex->incoming || vertex->outgoing) &&
           !(vertex->kind == WT_VERTEX_INITIAL && is_simple_start(vertex));
}

// The top of a machine is never left, so a history there has nothing to remember.
static bool remembers(const wt_part *part) {
    return is_history(part->vertex) && part->home->home;
}

static wt_chart_state_kind kind_of(const wt_part *part) {
    const wt_vertex *vertex = part->vertex;
    if (remembers(part)) {
        return vertex->kind == WT_VERTEX_HISTORY ? WT_CHART_SHALLOW_HISTORY : WT_CHART_DEEP_HISTORY;
    }
    if (vertex->kind == WT_VERTEX_FINAL || wt_find_mark(vertex->marks, "failed")) {
        return WT_CHART_FINAL;
    }
    return wt_has_regions(vertex) ? WT_CHART_PARALLEL : WT_CHART_STATE;
}

static const char *role_of(const wt_part *part) {
    switch (part->vertex->kind) {
    case WT_VERTEX_HISTORY:
    case WT_VERTEX_DEEP_HISTORY:
        return remembers(part) ? NULL : "choice";
    case WT_VERTEX_OTHER:
    case WT_VERTEX_INITIAL:
    case WT_VERTEX_CHOICE:
        return "choice";
    case WT_VERTEX_REGION:
    case WT_VERTEX_FORK:
    case WT_VERTEX_JOIN:
        return wt_vertex_kind_name(part->vertex->kind);
    default:
        return NULL;
    }
}

static void add_vertex(wt_lowering *lowering, const wt_vertex *vertex) {
    wt_part *home = lowering->parts[vertex->parent->index];
    // XMI may put a fork or a choice among regions.
    if (home && home->state->kind == WT_CHART_PARALLEL && vertex->kind != WT_VERTEX_REGION &&
        !is_history(vertex)) {
        home = home->home;
    }
    wt_part *part = home && needs_state(vertex)
                        ? wt_add_part(lowering, home, vertex->id, "", vertex->span)
                        : NULL;
    lowering->parts[vertex->index] = part;
    if (part) {
        wt_chart_state *state = part->state;
        part->vertex = vertex;
        state->kind = kind_of(part);
        part->is_dead_end = state->kind == WT_CHART_FINAL;
        state->role = role_of(part);
        state->fails = wt_find_mark(vertex->marks, "failed") != NULL;
        state->id.span = vertex->name.length ? vertex->name.span : state->id.span;
        bool is_renamed = vertex->name.length && strcmp(vertex->name.text, state->id.text) != 0;
        state->label = wt_lower_text(lowering, vertex->title.length || !is_renamed ? vertex->title
                                                                                   : vertex->name);
    }
}

static bool has_states(const wt_vertex *vertex) {
    return wt_vertex_has_child(vertex, WT_VERTEX_STATE) || wt_has_regions(vertex);
}

static uint32_t count_arrows(const wt_arrow *arrow, bool incoming) {
    uint32_t count = 0;
    for (; arrow; arrow = incoming ? arrow->next_incoming : arrow->next_outgoing) {
        count++;
    }
    return count;
}

// Drawing tools let these through, and each has a harmless meaning.
static void note_oddity(wt_reporter *reporter, const wt_part *part) {
    const wt_vertex *vertex = part->vertex;
    if (vertex->kind == WT_VERTEX_OTHER) {
        wt_warning(reporter, vertex->span, "passed-through",
                   "a stub or synch state is passed through like a choice: it enters no other "
                   "chart and waits for no other region; use a plain state, a fork or a join");
    } else if (part->state->kind == WT_CHART_FINAL && vertex->outgoing) {
        wt_warning(reporter, vertex->outgoing->from_span, "arrow-from-final",
                   "an arrow out of a final state is never taken; remove it, or make the state a "
                   "plain one");
    } else if (is_history(vertex) && !remembers(part)) {
        wt_warning(reporter, vertex->span, "top-history",
                   "a history at the top has nothing to remember, so it is passed through like a "
                   "choice; put it in a state that holds states");
    }
}

static void check_vertex(wt_lowering *lowering, const wt_part *part) {
    wt_reporter *reporter = lowering->reporter;
    const wt_vertex *vertex = part->vertex;
    const wt_arrow *out = vertex->outgoing;
    note_oddity(reporter, part);
    if (vertex->first && !may_hold_states(vertex)) {
        wt_error(reporter, vertex->first->span, "diagram-syntax",
                 "'%s' is a %s, which cannot hold other states", vertex->id,
                 wt_vertex_kind_name(vertex->kind));
    } else if (part->state->kind == WT_CHART_FINAL && vertex->first) {
        wt_error(reporter, vertex->span, "bad-final",
                 "nothing may lie in a final state; make it a plain one");
    } else if (remembers(part) && !has_states(vertex->parent)) {
        wt_error(reporter, vertex->span, "bad-history",
                 "a history remembers which state was active in another; put it in a state that "
                 "holds states");
    } else if (remembers(part) && out && out->next_outgoing) {
        wt_error(reporter, out->next_outgoing->label.statement, "bad-history",
                 "a history has one arrow out, for the first visit; remove this one");
    } else if ((vertex->kind == WT_VERTEX_FORK && count_arrows(out, false) > MOST_BRANCHES) ||
               (vertex->kind == WT_VERTEX_JOIN &&
                count_arrows(vertex->incoming, true) > MOST_BRANCHES)) {
        wt_error(reporter, vertex->span, "chart-too-large",
                 "a fork or a join may have at most %d branches", MOST_BRANCHES);
    }
    for (; out; out = out->next_outgoing) {
        wt_part *to = lowering->parts[out->to->index];
        lowering->routes[out->index] = (wt_route){lowering->parts[vertex->index], to};
    }
}

// What a state starts in if nothing says so: the first that no arrow leads to, or else the first.
static const wt_part *guess_start(const wt_lowering *lowering, const wt_vertex *owner,
                                  uint32_t *count) {
    const wt_part *start = NULL;
    for (const wt_vertex *child = owner->first; child; child = child->next) {
        const wt_part *part = lowering->parts[child->index];
        if (part && !is_history(child)) {
            ++*count;
            bool is_better =
                start && start->vertex->incoming && !child->incoming && child->outgoing;
            start = !start || is_better ? part : start;
        }
    }
    return start;
}

static void lower_start(wt_lowering *lowering, const wt_vertex *owner) {
    wt_chart_state *state = lowering->parts[owner->index]->state;
    for (const wt_vertex *child = owner->first; child; child = child->next) {
        const wt_part *part = lowering->parts[child->index];
        if (child->kind != WT_VERTEX_INITIAL || !child->outgoing) {
            continue;
        }
        if (state->initial) {
            wt_error(lowering->reporter, child->span, "two-starts",
                     "there is another initial state beside this one; remove one of them");
        } else if (part) {
            state->initial = wt_transition_to(lowering, part, child->span);
        } else {
            lowering->routes[child->outgoing->index].to =
                lowering->parts[child->outgoing->to->index];
            state->initial = wt_lower_plain_arrow(lowering, child->outgoing);
        }
    }
    uint32_t count = 0;
    const wt_part *start = state->initial ? NULL : guess_start(lowering, owner, &count);
    if (start) {
        state->initial = wt_transition_to(lowering, start, start->vertex->span);
    }
    if (start && count > 1 && lowering->loader->def.lint &&
        (owner->kind == WT_VERTEX_CHART || owner->incoming)) {
        wt_warning(lowering->reporter, start->vertex->span, "no-start",
                   "no initial state says where to start, so '%s' is first; add: [*] --> %s",
                   start->vertex->id, start->vertex->id);
    }
}

static void lower_vertex(wt_lowering *lowering, wt_part *part) {
    const wt_vertex *vertex = part->vertex;
    if (vertex->kind == WT_VERTEX_FORK) {
        wt_lower_fork(lowering, part);
    } else if (!remembers(part)) {
        wt_lower_behaviour(lowering, part);
    } else if (vertex->outgoing) {
        wt_add_transition(part, wt_lower_plain_arrow(lowering, vertex->outgoing));
    }
    if (vertex->first && part->state->kind == WT_CHART_STATE) {
        lower_start(lowering, vertex);
    }
}

// Regions at the top of a chart need a state around them, which ends when they all have.
static wt_part *wrap_regions(wt_lowering *lowering, const wt_vertex *chart, wt_part *top) {
    wt_part *wrapper = wt_add_part(lowering, top, "regions", "", chart->span);
    if (wrapper) {
        wrapper->state->kind = WT_CHART_PARALLEL;
        top->state->initial = wt_transition_to(lowering, wrapper, chart->span);
    }
    return wrapper;
}

static void end_with_regions(wt_lowering *lowering, const wt_vertex *chart, wt_part *wrapper) {
    for (const wt_vertex *region = chart->first; region; region = region->next) {
        if (!wt_vertex_has_child(region, WT_VERTEX_FINAL)) {
            return;
        }
    }
    wt_part *end = wt_add_part(lowering, wrapper->home, "final", "", chart->span);
    wt_chart_transition *transition = end ? wt_transition_to(lowering, end, chart->span) : NULL;
    if (transition) {
        end->state->kind = WT_CHART_FINAL;
        transition->on_completion = true;
        wt_add_transition(wrapper, transition);
    }
}

static void each_of_kind(wt_lowering *lowering, wt_part *first, wt_vertex_kind kind,
                         void (*lower)(wt_lowering *lowering, wt_part *part)) {
    for (wt_part *part = first; part && wt_loader_is_sound(lowering->loader); part = part->next) {
        if (part->vertex && part->vertex->kind == kind) {
            lower(lowering, part);
        }
    }
}

// Fills `top`, which is the root or a state that stands for the chart.
static void lower_chart(wt_lowering *lowering, const wt_vertex *chart, wt_part *top) {
    wt_part **first = lowering->parts_tail;
    wt_part *inner = wt_has_regions(chart) ? wrap_regions(lowering, chart, top) : top;
    lowering->parts[chart->index] = inner;
    for (const wt_vertex *at = chart; (at = wt_vertex_following(at, chart));) {
        add_vertex(lowering, at);
    }
    for (wt_part *part = *first; part && !wt_loader_exhausted(lowering->loader);
         part = part->next) {
        if (part->vertex) {
            check_vertex(lowering, part);
        }
    }
    each_of_kind(lowering, *first, WT_VERTEX_FORK, wt_open_branches);
    each_of_kind(lowering, *first, WT_VERTEX_JOIN, wt_lower_join);
    if (!inner || !wt_loader_is_sound(lowering->loader)) {
        return;
    }
    for (wt_part *part = *first; part; part = part->next) {
        if (part->vertex) {
            lower_vertex(lowering, part);
        }
    }
    if (inner == top) {
        lower_start(lowering, chart);
    } else {
        end_with_regions(lowering, chart, inner);
    }
}

// A state holds a copy of the chart that it stands for, as UML has it.
static void expand_submachine(wt_lowering *lowering, wt_part *part) {
    const wt_vertex *chart = part->vertex->submachine;
    const wt_part *above = part;
    while (above && !wt_vertex_is_within(above->vertex, chart)) {
        above = above->home;
    }
    if (above) {
        wt_error(lowering->reporter, part->vertex->span, "chart-cycle",
                 "this state stands for the chart '%s', which it is itself part of", chart->id);
    } else if (lowering->part_count > MOST_STATES) {
        wt_error(lowering->reporter, part->vertex->span, "chart-too-large",
                 "with the charts that states stand for, there are over %d states", MOST_STATES);
    } else {
        lower_chart(lowering, chart, part);
    }
}

static void attach(wt_lowering *lowering, wt_part *part) {
    uint32_t depth = 1;
    for (const wt_part *above = part->home->home; above && depth <= WT_CHART_DEEPEST;
         above = above->home) {
        depth++;
    }
    if (depth > WT_CHART_DEEPEST) {
        wt_error(lowering->reporter, part->state->span, "diagram-too-deep",
                 "with forks and sub-charts, states are nested more than %d deep",
                 WT_CHART_DEEPEST);
    }
    *part->home->children_tail = part->state;
    part->home->children_tail = &part->state->next;
}

// The tagged values of a title, as in "Guard {range=10}". Those of XMI are its tools' own.
static wt_chart_datum *lower_parameters(wt_lowering *lowering, const wt_mark *mark) {
    wt_chart_datum *data = NULL;
    for (wt_chart_datum **tail = &data; mark && lowering->diagram->notation != WT_XMI;
         mark = mark->next) {
        if (mark->value.text && (*tail = WT_LOWER_NEW(lowering, wt_chart_datum))) {
            **tail = (wt_chart_datum){.span = mark->span,
                                      .name = wt_lower_text(lowering, mark->name),
                                      .expression = wt_lower_text(lowering, mark->value),
                                      .is_parameter = true};
            tail = &(*tail)->next;
        }
    }
    return data;
}

static void note_idle_charts(wt_lowering *lowering, const wt_vertex *running) {
    for (const wt_vertex *chart = lowering->diagram->charts; chart; chart = chart->next) {
        if (chart != running && chart->first && !chart->is_submachine) {
            wt_warning(lowering->reporter, (wits_span){chart->span.begin, chart->inner.begin},
                       "unused-chart",
                       "this chart is never run: only the first one is, with those that its states "
                       "are named after");
        }
    }
}

static void lower_diagram(wt_lowering *lowering, wt_chart_model *model) {
    const wt_vertex *chart = wt_diagram_main_chart(lowering->diagram);
    wt_part root = {.state = &model->root, .children_tail = &model->root.children};
    lowering->parts_tail = &root.next;
    model->name = wt_lower_text(lowering, chart->name);
    lowering->model = model;
    model->is_strict = true;
    model->root.span = chart->span;
    model->root.data = lower_parameters(lowering, chart->marks);
    note_idle_charts(lowering, chart);
    lower_chart(lowering, chart, &root);
    for (wt_part *part = root.next; part && wt_loader_is_sound(lowering->loader);
         part = part->next) {
        attach(lowering, part);
        if (part->vertex && part->vertex->submachine && !part->vertex->first) {
            expand_submachine(lowering, part);
        }
    }
    lowering->parts_tail = NULL;
}

wt_chart_model *wt_chart_read_diagram(wt_loader *loader) {
    const wt_diagram *diagram = wt_diagram_read(&loader->reporter, &loader->scratch);
    if (!diagram) {
        return NULL;
    }
    wt_lowering lowering = {
        .loader = loader,
        .reporter = &loader->reporter,
        .diagram = diagram,
        .builder = wt_excerpt_builder_make(loader->region->allocator),
        .parts = WT_NEW(&loader->scratch, wt_part *, diagram->vertex_count),
        .routes = WT_NEW(&loader->scratch, wt_route, diagram->arrow_count + 1),
    };
    wt_chart_model *model = WT_NEW(loader->region, wt_chart_model, 1);
    if (model && lowering.parts && lowering.routes) {
        lower_diagram(&lowering, model);
    }
    wt_excerpt_builder_free(&lowering.builder);
    wt_names_free(&lowering.ids, loader->region->allocator);
    return wt_loader_is_sound(loader) ? model : NULL;
}
