// Turns a diagram into steps and the links between them. A sub-chart is copied in where it is used.
#include "engines/rules/network.h"

// The charts that are being copied in, innermost first.
typedef struct nesting {
    const wt_vertex *chart;
    const struct nesting *outer;
    uint32_t depth; // Of states too.
} nesting;

static void add_link(rules_network *network, rules_link link) {
    static const char *const kinds[] = {"transition", "inhibits", "suppresses"};
    rules_compiler *compiler = network->compiler;
    if (link.from == WITS_NONE || link.to == WITS_NONE ||
        (link.arrow && !wt_rules_read_link(compiler, &link))) {
        return;
    }
    rules_kept(compiler, WT_PUSH(compiler->allocator, &network->links, link));
    if (link.arrow) {
        wt_add_edge(compiler->loader, compiler->steps.items[link.from].node,
                    compiler->steps.items[link.to].node, kinds[link.kind]);
    }
}

static void connect(rules_network *network, uint32_t from, uint32_t to) {
    add_link(network, (rules_link){.from = from, .to = to, .weight = 1});
}

static uint32_t add_vertex_node(rules_compiler *compiler, const wt_vertex *vertex,
                                rules_step_kind kind, uint32_t parent) {
    const char *word = kind == RULES_STEP_RELAY       ? "relay"
                       : kind == RULES_STEP_THRESHOLD ? "threshold"
                                                      : wt_vertex_kind_name(vertex->kind);
    const char *label = vertex->title.length ? vertex->title.text : vertex->id;
    uint32_t node = wt_add_node(compiler->loader, parent, word, vertex->id, label, vertex->span);
    if (vertex->parent && kind < RULES_STEP_START) {
        wt_set_role(compiler->loader, node, WITS_ROLE_RULE);
    }
    for (const wt_mention *mention = vertex->mentions; mention; mention = mention->next) {
        wt_add_editable(compiler->loader, node, "name", mention->span);
    }
    return node;
}

static void add_vertex(rules_network *network, const wt_vertex *vertex, uint32_t parent,
                       nesting within);

// Activation that enters goes to the start, or to every region. It leaves when an end has been
// reached, or when it has left every region.
static void add_contents(rules_network *network, const wt_vertex *outer, uint32_t enter,
                         uint32_t leave, uint32_t node, nesting within) {
    rules_compiler *compiler = network->compiler;
    uint32_t starts = 0;
    uint32_t regions = 0;
    bool is_entered_sideways = false;
    for (const wt_vertex *vertex = outer->first; vertex; vertex = vertex->next) {
        add_vertex(network, vertex, node, within);
        if (vertex->kind == WT_VERTEX_INITIAL || vertex->kind == WT_VERTEX_REGION) {
            connect(network, enter, network->entries[vertex->index]);
            starts++;
        }
        if (vertex->kind == WT_VERTEX_FINAL || vertex->kind == WT_VERTEX_REGION) {
            connect(network, network->exits[vertex->index], leave);
        }
        regions += vertex->kind == WT_VERTEX_REGION;
        for (const wt_arrow *arrow = vertex->incoming; arrow; arrow = arrow->next_incoming) {
            is_entered_sideways |= !wt_vertex_is_within(arrow->from, outer);
        }
    }
    if (leave != WITS_NONE) {
        compiler->steps.items[leave].threshold = WT_MAX(regions, 1);
    }
    if (starts == 0 && !is_entered_sideways) {
        wt_error(compiler->reporter, wt_rules_vertex_span(outer), "no-start",
                 "'%s' has no start; draw an arrow from [*] to its first state", outer->id);
    }
}

static bool is_in_drawn_rule(const wt_vertex *vertex) {
    const wt_vertex *outer = vertex->parent;
    while (outer && !wt_rules_is_drawn_rule(outer)) {
        outer = outer->parent;
    }
    return outer != NULL;
}

static void add_arrows(rules_network *network, const wt_vertex *chart) {
    for (const wt_vertex *at = chart->first; at; at = wt_vertex_following(at, chart)) {
        for (const wt_arrow *arrow = is_in_drawn_rule(at) ? NULL : at->outgoing; arrow;
             arrow = arrow->next_outgoing) {
            if (is_in_drawn_rule(arrow->to)) {
                wt_error(network->compiler->reporter, arrow->to_span, "bad-drawn-rule",
                         "this arrow leads into the middle of a rule; lead it to '%s'",
                         arrow->to->parent->id);
                continue;
            }
            add_link(network, (rules_link){.from = network->exits[at->index],
                                           .to = network->entries[arrow->to->index],
                                           .arrow = arrow});
        }
    }
}

static bool has_end(const wt_vertex *outer) {
    bool found = false;
    for (const wt_vertex *vertex = outer->first; vertex; vertex = vertex->next) {
        if (vertex->kind == WT_VERTEX_REGION && !has_end(vertex)) {
            return false;
        }
        found |= vertex->kind == WT_VERTEX_FINAL || vertex->kind == WT_VERTEX_REGION;
    }
    return found;
}

static bool may_nest(rules_compiler *compiler, const wt_vertex *state, const nesting *within) {
    const nesting *at = within;
    while (at && at->chart != state->submachine) {
        at = at->outer;
    }
    if (at || within->depth >= WT_DIAGRAM_DEEPEST) {
        wt_error(compiler->reporter, wt_rules_vertex_span(state), "chart-cycle",
                 at ? "'%s' stands for a chart that it lies in, which would never end"
                    : "'%s' lies within more than 64 sub-charts",
                 state->id);
        return false;
    }
    return true;
}

static void add_sub_chart(rules_network *network, const wt_vertex *state, uint32_t node,
                          nesting within) {
    rules_compiler *compiler = network->compiler;
    const wt_vertex *contents = state->submachine ? state->submachine : state;
    if (!may_nest(compiler, state, &within)) {
        return;
    }
    if (wt_rules_looks_like_drawn_rule(compiler, contents)) {
        wt_error(compiler->reporter, wt_rules_vertex_span(contents), "missing-stereotype",
                 "'%s' has conditions on its arrows, as a drawn rule has; give it the stereotype "
                 "<<rule>>",
                 contents->id);
        return;
    }
    uint32_t leave = wt_rules_add_step(compiler, RULES_STEP_LEAVE, node, state->span);
    if (leave == WITS_NONE) {
        return;
    }
    nesting inner = {contents, &within, within.depth + 1};
    network->exits[state->index] = leave;
    add_contents(network, contents, network->entries[state->index], leave, node, inner);
    if (state->submachine) {
        add_arrows(network, contents);
    }
    if (state->outgoing && !has_end(contents)) {
        wt_error(compiler->reporter, state->outgoing->from_span, "no-end",
                 "activation never leaves '%s' by this arrow; within it, draw an arrow to [*]",
                 state->id);
    }
}

static void add_vertex(rules_network *network, const wt_vertex *vertex, uint32_t parent,
                       nesting within) {
    rules_compiler *compiler = network->compiler;
    rules_step_kind kind = RULES_STEP_RULE;
    for (const wt_vertex *at = vertex; at; at = wt_vertex_following(at, vertex)) {
        network->entries[at->index] = network->exits[at->index] = WITS_NONE;
    }
    if (vertex->parent && !wt_rules_kind_of(compiler, vertex, &kind)) {
        return;
    }
    uint32_t node = add_vertex_node(compiler, vertex, kind, parent);
    uint32_t step = wt_rules_add_step(compiler, kind, node, vertex->span);
    network->entries[vertex->index] = network->exits[vertex->index] = step;
    if (step == WITS_NONE) {
        return;
    }
    if (kind != RULES_STEP_RULE && !wt_rules_check_no_rule(compiler, vertex, kind)) {
        return;
    }
    if (kind == RULES_STEP_RULE && !wt_rules_compile_state(network, vertex, step)) {
        wt_rules_report_no_rule(compiler, vertex);
    } else if (kind == RULES_STEP_THRESHOLD) {
        wt_rules_read_threshold(compiler, vertex, &compiler->steps.items[step]);
    } else if (kind == RULES_STEP_ENTER && vertex->kind != WT_VERTEX_INITIAL) {
        add_sub_chart(network, vertex, node, within);
    }
}

static void add_main_chart(rules_network *network, const wt_vertex *chart) {
    rules_compiler *compiler = network->compiler;
    nesting top = {chart, NULL, 0};
    // The start of the pass is never traced or drawn, so the first node can stand for it.
    uint32_t start = wt_rules_add_step(compiler, RULES_STEP_START, 0, chart->span);
    if (start == WITS_NONE) {
        return;
    }
    compiler->steps.items[start].threshold = 0;
    if (wt_rules_is_drawn_rule(chart)) {
        add_vertex(network, chart, WITS_NONE, top);
        connect(network, start, network->entries[chart->index]);
    } else {
        add_contents(network, chart, start, WITS_NONE, WITS_NONE, top);
        add_arrows(network, chart);
    }
}

// A drawn rule that no state uses is passed over, unless it is all that there is.
static const wt_vertex *find_main_chart(const wt_diagram *diagram) {
    for (const wt_vertex *chart = diagram->charts; chart; chart = chart->next) {
        if (chart->first && !chart->is_submachine && !wt_rules_is_drawn_rule(chart)) {
            return chart;
        }
    }
    return wt_diagram_main_chart(diagram);
}

static void report_unused(const rules_network *network, const wt_vertex *chart) {
    wt_speller speller = wt_speller_make(chart->id, strlen(chart->id));
    for (uint32_t i = 0; i < network->diagram->vertex_count; i++) {
        const wt_vertex *state = network->diagram->vertices[i];
        if (state->kind == WT_VERTEX_STATE && !state->lines && !state->submachine &&
            !wt_vertex_is_within(state, chart)) {
            wt_speller_offer(&speller, state->id);
        }
    }
    wt_warning(network->compiler->reporter, wt_rules_vertex_span(chart), "unused-chart",
               "no state stands for the chart '%s', so it never runs%s", chart->id,
               speller.best ? wt_speller_hint(&speller) : "; give it the name of one");
}

static void declare_all(rules_network *network, const wt_vertex *main_chart) {
    rules_compiler *compiler = network->compiler;
    for (const wt_vertex *chart = network->diagram->charts; chart; chart = chart->next) {
        wt_rules_read_chart_tags(network, chart, chart == main_chart);
        if (chart != main_chart && chart->first && !chart->is_submachine) {
            report_unused(network, chart);
        }
    }
    wt_rules_finish_functions(compiler);
}

void wt_rules_compile_network(rules_compiler *compiler) {
    const wt_diagram *diagram = wt_diagram_read(compiler->reporter, compiler->scratch);
    if (!diagram) {
        return;
    }
    rules_network network = {
        .compiler = compiler,
        .diagram = diagram,
        .entries = WT_NEW(compiler->scratch, uint32_t, diagram->vertex_count),
        .exits = WT_NEW(compiler->scratch, uint32_t, diagram->vertex_count),
        .on_arrows = WT_NEW(compiler->scratch, rules_form *, diagram->arrow_count + 1),
        .in_states = WT_NEW(compiler->scratch, rules_form *, diagram->vertex_count)};
    const wt_vertex *chart = find_main_chart(diagram);
    compiler->program->notation = diagram->notation;
    declare_all(&network, chart);
    if (wt_loader_is_sound(compiler->loader)) {
        add_main_chart(&network, chart);
    }
    if (wt_loader_is_sound(compiler->loader)) {
        wt_rules_schedule(&network);
    }
    WT_FREE_ARRAY(compiler->allocator, &network.links);
}
