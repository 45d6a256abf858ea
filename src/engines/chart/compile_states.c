// Numbers a chart's states, and turns each step of a linear section into one.
#include <stdio.h>

#include "engines/chart/compiler.h"

static wt_chart_shape shape_of(const wt_chart_state *state) {
    bool has_inner = state->steps != NULL;
    for (const wt_chart_state *child = state->children; child; child = child->next) {
        has_inner |= child->kind < WT_CHART_SHALLOW_HISTORY;
    }
    return state->kind >= WT_CHART_SHALLOW_HISTORY ? WT_CHART_IS_HISTORY
           : state->kind == WT_CHART_FINAL         ? WT_CHART_IS_FINAL
           : !has_inner                            ? WT_CHART_IS_ATOMIC
           : state->kind == WT_CHART_PARALLEL      ? WT_CHART_IS_PARALLEL
                                                   : WT_CHART_IS_COMPOUND;
}

static const char *kind_of(const wt_chart_state *state) {
    static const char *const kinds[] = {"state", "parallel", "final", "history", "deep-history"};
    return state->role ? state->role : kinds[state->kind];
}

static void claim_id(wt_chart_compiler *compiler, wt_chart_text id, uint32_t number) {
    uint32_t other = wt_names_find(&compiler->state_names, id.text, strlen(id.text));
    if (other == WITS_NONE) {
        wt_chart_got(compiler, wt_names_put(&compiler->state_names, compiler->allocator, id.text,
                                            strlen(id.text), number));
        return;
    }
    wt_error(compiler->reporter, id.span, "duplicate-id",
             "another state is already called '%s'; each needs an id of its own", id.text);
    wt_note(compiler->reporter, compiler->states.items[other].written->id.span, "duplicate-id",
            "this is the first");
}

// Returns its number, or WITS_NONE.
static uint32_t add_place(wt_chart_compiler *compiler, uint32_t parent, const wt_chart_state *state,
                          uint32_t node) {
    wt_chart_set_role(compiler, node, parent == WITS_NONE ? WITS_ROLE_PART : WITS_ROLE_STATE);
    uint32_t number = compiler->states.count;
    if (number == WT_CHART_MOST_STATES) {
        if (compiler->reporter->errors == 0) {
            wt_error(compiler->reporter, state->span, "chart-too-large",
                     "a chart may have %d states at most; move some into a chart that it invokes",
                     WT_CHART_MOST_STATES - 1);
        }
        return WITS_NONE;
    }
    char made_up[32];
    snprintf(made_up, sizeof made_up, "_state%u", (unsigned)number);
    wt_chart_place place = {.parent = parent,
                            .end = number + 1,
                            .shape = shape_of(state),
                            .node = node,
                            .is_deep = state->kind == WT_CHART_DEEP_HISTORY,
                            .fails = state->fails,
                            .name = state->id.text ? state->id.text
                                                   : wt_region_string(compiler->region, made_up),
                            .written = state};
    if (wt_chart_exhausted(compiler)) {
        return WITS_NONE;
    }
    place.key = state->id.text || !compiler->loader ? place.name
                                                    : compiler->loader->brain->nodes.items[node].id;
    return wt_chart_got(compiler, WT_PUSH(compiler->allocator, &compiler->states, place))
               ? number
               : WITS_NONE;
}

// A step's transition has no targets written, and leads to the next state.
static const wt_chart_state *state_of_step(wt_chart_compiler *compiler, const wt_chart_step *step) {
    wt_chart_state *state = WT_NEW(compiler->region, wt_chart_state, 1);
    wt_chart_transition *onward = WT_NEW(compiler->region, wt_chart_transition, 1);
    wt_chart_activity *activity = WT_NEW(compiler->region, wt_chart_activity, 1);
    if (!state || !onward || !activity) {
        return NULL;
    }
    *activity = (wt_chart_activity){.span = step->span, .call = step->call};
    *onward = (wt_chart_transition){.span = step->span,
                                    .events = step->events,
                                    .condition = step->condition,
                                    .after = step->delay,
                                    .on_completion = step->call.text != NULL,
                                    .actions = step->actions};
    *state = (wt_chart_state){
        .span = step->span, .transitions = onward, .activities = step->call.text ? activity : NULL};
    return state;
}

static void add_step(wt_chart_compiler *compiler, uint32_t parent, const wt_chart_state *state,
                     const char *word, const char *label) {
    uint32_t node =
        wt_chart_add_hashed_node(compiler, compiler->states.items[parent].node, "step", word,
                                 wt_chart_hash_tokens(0, label), label, state->span);
    uint32_t number = add_place(compiler, parent, state, node);
    if (number != WITS_NONE) {
        compiler->states.items[number].is_step = true;
    }
}

static void add_steps(wt_chart_compiler *compiler, uint32_t parent, const wt_chart_state *section) {
    if (section->children || section->kind != WT_CHART_STATE) {
        wt_error(compiler->reporter, section->steps->span, "misplaced-steps",
                 "steps belong in a plain state that has no states within it");
        return;
    }
    for (const wt_chart_step *step = section->steps; step; step = step->next) {
        const wt_chart_state *state = state_of_step(compiler, step);
        const char *const texts[] = {step->call.text,
                                     step->delay.literal.text,
                                     step->delay.expression.text,
                                     step->condition.text,
                                     step->events.text,
                                     step->actions ? step->actions->name.text : NULL,
                                     step->actions ? step->actions->expression.text : NULL,
                                     "step"};
        size_t first = 0;
        while (!texts[first]) {
            first++;
        }
        if (state) {
            add_step(compiler, parent, state, step->call.text || step->actions ? "do" : "wait",
                     texts[first]);
        }
    }
    wt_chart_state *end = WT_NEW(compiler->region, wt_chart_state, 1);
    if (end) {
        *end = (wt_chart_state){.kind = WT_CHART_FINAL, .span = section->span};
        add_step(compiler, parent, end, "end", "end");
    }
}

static void add_inner(wt_chart_compiler *compiler, uint32_t parent, uint32_t depth);

static void add_state(wt_chart_compiler *compiler, uint32_t parent, const wt_chart_state *state,
                      uint32_t depth) {
    if (depth > WT_CHART_DEEPEST) {
        wt_error(compiler->reporter, state->span, "chart-too-deep",
                 "states may be nested %d deep at most", WT_CHART_DEEPEST);
        return;
    }
    const char *name = state->id.text ? state->id.text : kind_of(state);
    uint32_t node =
        wt_chart_add_node(compiler, compiler->states.items[parent].node, kind_of(state), name,
                          state->label.text ? state->label.text : name, state->span);
    uint32_t number = add_place(compiler, parent, state, node);
    if (number == WITS_NONE) {
        return;
    }
    wt_chart_add_editable(compiler, node, "name", state->id);
    wt_chart_add_editable(compiler, node, "label", state->label);
    if (state->id.text) {
        claim_id(compiler, state->id, number);
    }
    add_inner(compiler, number, depth + 1);
}

// Links the histories among a state's children, and notes what it waits for to be complete.
static void survey_children(wt_chart_compiler *compiler, uint32_t parent) {
    wt_chart_place *states = compiler->states.items;
    wt_chart_place *place = &states[parent];
    uint32_t *link = &place->first_history;
    bool has_final = false;
    for (uint32_t child = parent + 1; child < place->end; child++) {
        has_final |= states[child].shape == WT_CHART_IS_FINAL;
        if (states[child].parent == parent && states[child].shape == WT_CHART_IS_HISTORY) {
            *link = child;
            link = &states[child].next_history;
            compiler->program->has_history = true;
        }
    }
    bool has_inner = place->shape == WT_CHART_IS_COMPOUND || place->shape == WT_CHART_IS_PARALLEL;
    place->awaits_final = has_inner && (has_final || !place->written->activities);
    if (place->first_history && !has_inner) {
        wt_error(compiler->reporter, states[place->first_history].written->span, "lone-history",
                 "a history needs states beside it to remember");
    }
}

static void add_inner(wt_chart_compiler *compiler, uint32_t parent, uint32_t depth) {
    const wt_chart_state *state = compiler->states.items[parent].written;
    if (state->steps) {
        add_steps(compiler, parent, state);
    }
    for (const wt_chart_state *child = state->children; child; child = child->next) {
        add_state(compiler, parent, child, depth);
    }
    compiler->states.items[parent].end = compiler->states.count;
    survey_children(compiler, parent);
}

void wt_chart_number_states(wt_chart_compiler *compiler) {
    const wt_chart_model *model = compiler->model;
    uint32_t node =
        wt_chart_add_node(compiler, compiler->outer_node, "chart", "chart",
                          model->name.text ? model->name.text : "chart", model->root.span);
    if (add_place(compiler, WITS_NONE, &model->root, node) == WITS_NONE) {
        return;
    }
    wt_chart_add_editable(compiler, node, "name", model->name);
    if (compiler->states.items[0].shape != WT_CHART_IS_COMPOUND) {
        wt_error(compiler->reporter, model->root.span, "no-states",
                 "this chart has no states; add one");
        return;
    }
    add_inner(compiler, 0, 1);
}
