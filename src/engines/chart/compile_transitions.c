// A state's transitions, its initial one too.
#include "engines/chart/compiler.h"

// Whether the two can be active together, as states in different regions can.
static bool are_orthogonal(const wt_chart_program *program, uint32_t a, uint32_t b) {
    uint32_t above = program->states[a].parent;
    while (!wt_chart_is_within(program, b, above)) {
        above = program->states[above].parent;
    }
    return program->states[above].shape == WT_CHART_IS_PARALLEL;
}

// A history stands for something within its parent, so nothing else there may be a target too.
static bool can_join(const wt_chart_program *program, uint32_t a, uint32_t b) {
    const wt_chart_place *states = program->states;
    uint32_t first = states[a].shape == WT_CHART_IS_HISTORY ? states[a].parent : a;
    uint32_t second = states[b].shape == WT_CHART_IS_HISTORY ? states[b].parent : b;
    if (first == second || wt_chart_is_within(program, first, second) ||
        wt_chart_is_within(program, second, first)) {
        return a == b || wt_chart_is_within(program, a, b) || wt_chart_is_within(program, b, a);
    }
    return are_orthogonal(program, first, second);
}

static void find_targets(wt_chart_compiler *compiler, wt_chart_arrow *arrow, wt_chart_text list) {
    uint32_t *targets = WT_NEW(compiler->region, uint32_t, strlen(list.text) / 2 + 1);
    const char *word = list.text;
    arrow->targets = targets;
    for (size_t length = 0; targets && wt_chart_next_word(&word, &length);) {
        uint32_t target = wt_names_find(&compiler->state_names, word, length);
        if (target == WITS_NONE) {
            wt_speller speller = wt_speller_make(word, length);
            wt_chart_offer_states(compiler, &speller);
            wt_error(compiler->reporter, wt_chart_span_of(compiler, list, word, length),
                     "unknown-state", "there is no state '%.*s'%s", (int)WT_MIN(length, 100), word,
                     wt_speller_hint(&speller));
            continue;
        }
        bool is_new = true;
        for (uint32_t i = 0; is_new && i < arrow->target_count; i++) {
            is_new = targets[i] != target;
            if (!can_join(compiler->program, targets[i], target)) {
                wt_error(compiler->reporter, wt_chart_span_of(compiler, list, word, length),
                         "conflicting-targets",
                         "'%s' cannot be active together with '%s'; several targets must lie in "
                         "different regions of a parallel state",
                         compiler->states.items[target].name,
                         compiler->states.items[targets[i]].name);
                is_new = false;
            }
        }
        targets[arrow->target_count] = target;
        arrow->target_count += is_new;
    }
}

static void aim_at(wt_chart_compiler *compiler, wt_chart_arrow *arrow, uint32_t target) {
    arrow->targets = wt_region_copy(compiler->region, &target, 1, sizeof target);
    arrow->target_count = arrow->targets != NULL;
}

static void draw_edges(wt_chart_compiler *compiler, const wt_chart_arrow *arrow, const char *kind) {
    for (uint32_t i = 0; i < arrow->target_count; i++) {
        wt_chart_add_edge(compiler, arrow->node, compiler->states.items[arrow->targets[i]].node,
                          kind);
    }
}

// Without a default, a history stands for what its parent would start in.
static void aim_by_default(wt_chart_compiler *compiler, wt_chart_arrow *arrow, uint32_t container) {
    const wt_chart_place *states = compiler->states.items;
    const wt_chart_arrow *usual = container == arrow->source ? NULL : states[container].initial;
    bool is_usable = usual != NULL;
    for (uint32_t i = 0; usual && i < usual->target_count; i++) {
        const wt_chart_place *target = &states[usual->targets[i]];
        is_usable &= target->shape != WT_CHART_IS_HISTORY || target->parent != container;
    }
    uint32_t first = container + 1;
    while (states[first].shape == WT_CHART_IS_HISTORY) {
        first++;
    }
    if (is_usable) {
        arrow->targets = usual->targets;
        arrow->target_count = usual->target_count;
    } else {
        aim_at(compiler, arrow, first);
    }
}

static void check_initial(wt_chart_compiler *compiler, const wt_chart_arrow *arrow,
                          uint32_t container) {
    const wt_chart_place *states = compiler->states.items;
    const wt_chart_transition *written = arrow->written;
    if (written->events.text || written->condition.text || written->probability.text ||
        written->after.literal.text || written->after.expression.text || written->is_learned) {
        wt_error(compiler->reporter, written->span, "bad-initial",
                 "this transition is always taken, so it can have no trigger, condition or "
                 "probability; lead it to a state that chooses");
    }
    for (uint32_t i = 0; i < arrow->target_count; i++) {
        const wt_chart_place *target = &states[arrow->targets[i]];
        if (!wt_chart_is_within(compiler->program, arrow->targets[i], container)) {
            wt_error(compiler->reporter, written->targets.span, "bad-initial",
                     "'%s' is not within '%s', which therefore cannot start in it", target->name,
                     states[container].name);
        } else if (container != arrow->source && target->shape == WT_CHART_IS_HISTORY &&
                   target->parent == container) {
            wt_error(compiler->reporter, written->targets.span, "bad-initial",
                     "a history cannot fall back on a history of the same state");
        }
    }
}

// `container` is the state itself, or a history's parent.
static void compile_initial(wt_chart_compiler *compiler, uint32_t state, uint32_t container,
                            const wt_chart_transition *written) {
    wt_chart_place *place = &compiler->states.items[state];
    wt_chart_arrow *arrow = WT_NEW(compiler->region, wt_chart_arrow, 1);
    if (!arrow) {
        return;
    }
    *arrow = (wt_chart_arrow){.source = state, .written = written};
    arrow->node = wt_chart_add_node(compiler, place->node, "initial", "(initial)", "initial",
                                    written ? written->span : (wits_span){0, 0});
    if (written) {
        find_targets(compiler, arrow,
                     written->targets.text ? written->targets : (wt_chart_text){.text = ""});
        check_initial(compiler, arrow, container);
        wt_chart_add_editable(compiler, arrow->node, "target", written->targets);
        arrow->orders = wt_chart_compile_orders(compiler, arrow->node, written->actions, 0);
        compiler->states.items[container].has_default_orders |= arrow->orders != NULL;
    }
    if (arrow->target_count == 0) {
        aim_by_default(compiler, arrow, container);
    }
    draw_edges(compiler, arrow, "initial");
    place->initial = arrow;
}

static wt_chart_trigger trigger_of(wt_chart_compiler *compiler,
                                   const wt_chart_transition *written) {
    bool has_timer = written->after.literal.text || written->after.expression.text;
    const char *word = written->events.text;
    size_t length = 0;
    bool has_event = word && wt_chart_next_word(&word, &length);
    if (has_timer + has_event + written->on_completion > 1) {
        wt_error(compiler->reporter, written->span, "two-triggers",
                 "a transition waits for an event, a time or completion, but not for two of them");
    }
    return has_event                ? WT_CHART_ON_EVENT
           : has_timer              ? WT_CHART_ON_TIMER
           : written->on_completion ? WT_CHART_ON_COMPLETION
                                    : WT_CHART_ON_CONDITION;
}

// The id leaves out times and probabilities, so that tuning those resets nothing.
static uint32_t add_transition_node(wt_chart_compiler *compiler, const wt_chart_arrow *arrow) {
    static const char *const words[] = {NULL, "when", "done", "after"};
    const wt_chart_transition *written = arrow->written;
    const wt_chart_text *delay =
        written->after.literal.text ? &written->after.literal : &written->after.expression;
    const char *trigger =
        arrow->trigger == WT_CHART_ON_EVENT ? written->events.text : words[arrow->trigger];
    char name_storage[128];
    char label_storage[256];
    wt_buffer name = wt_buffer_in(name_storage, sizeof name_storage);
    wt_buffer label = wt_buffer_in(label_storage, sizeof label_storage);
    wt_buffer_printf(&name, "%s>%s", trigger, written->targets.text ? written->targets.text : "");
    if (arrow->trigger != WT_CHART_ON_CONDITION) {
        wt_buffer_printf(&label, delay->text ? "%s(%s)" : "%s", trigger, delay->text);
    }
    if (written->condition.text) {
        const char *text = written->condition.text + strspn(written->condition.text, " \t\n");
        size_t length = WT_MIN(strlen(text), sizeof label_storage);
        while (length && wt_is_blank(text[length - 1])) {
            length--;
        }
        wt_buffer_printf(&label, " [%.*s]", (int)length, text);
    }
    if (written->probability.text || written->is_learned) {
        wt_buffer_printf(&label, " %s%s", written->is_learned ? "learned " : "",
                         written->probability.text ? written->probability.text : "");
    }
    uint64_t hash = wt_chart_hash_tokens(0, written->condition.text);
    const wt_chart_action *first = written->targets.text ? NULL : written->actions;
    if (first) {
        hash = wt_chart_hash_tokens(wt_chart_hash_tokens(hash, first->name.text),
                                    first->expression.text);
    }
    return wt_chart_add_hashed_node(compiler, compiler->states.items[arrow->source].node,
                                    "transition", wt_buffer_text(&name), hash,
                                    label.size ? wt_buffer_text(&label) : "always", written->span);
}

static uint32_t find_domain(const wt_chart_program *program, const wt_chart_arrow *arrow) {
    uint32_t low = WITS_NONE;
    uint32_t high = 0;
    for (uint32_t i = 0; i < arrow->target_count; i++) {
        const wt_chart_place *target = &program->states[arrow->targets[i]];
        if (target->shape == WT_CHART_IS_HISTORY &&
            wt_chart_is_within(program, arrow->source, target->parent)) {
            return WITS_NONE;
        }
        low = WT_MIN(low, arrow->targets[i]);
        high = WT_MAX(high, arrow->targets[i]);
    }
    return wt_chart_domain(program, arrow, low, high);
}

static uint32_t find_owner(const wt_chart_program *program, const wt_chart_arrow *arrow) {
    uint32_t owner = arrow->target_count ? arrow->targets[0] : arrow->source;
    const wt_chart_place *place = &program->states[owner];
    return place->shape == WT_CHART_IS_HISTORY ? place->parent : owner;
}

static void compile_transition(wt_chart_compiler *compiler, wt_chart_arrow *arrow, uint32_t state,
                               const wt_chart_transition *written) {
    *arrow = (wt_chart_arrow){.trigger = trigger_of(compiler, written),
                              .source = state,
                              .mark = WITS_NONE,
                              .is_internal = written->is_internal,
                              .written = written};
    uint32_t node = arrow->node = add_transition_node(compiler, arrow);
    wt_chart_set_role(compiler, node, WITS_ROLE_TRANSITION);
    if (compiler->loader && arrow->trigger == WT_CHART_ON_EVENT) {
        wt_set_subject(compiler->loader, node, written->events.text, NULL);
    }
    if (compiler->states.items[state].is_step) {
        aim_at(compiler, arrow, state + 1);
    } else if (written->targets.text) {
        find_targets(compiler, arrow, written->targets);
    }
    arrow->domain = find_domain(compiler->program, arrow);
    arrow->owner = find_owner(compiler->program, arrow);
    draw_edges(compiler, arrow, "transition");
    wt_chart_add_editable(compiler, node, "event", written->events);
    wt_chart_add_editable(compiler, node, "target", written->targets);
    wt_chart_add_editable(compiler, node, "condition", written->condition);
    wt_chart_add_editable(compiler, node, "probability", written->probability);
    if (written->condition.text &&
        wt_chart_first_token(written->condition.text).kind != WT_TOKEN_END) {
        uint32_t test = wt_chart_add_node(compiler, node, "condition", "if",
                                          written->condition.text, written->condition.span);
        wt_chart_set_role(compiler, test, WITS_ROLE_TEST);
        arrow->condition =
            wt_chart_add_code(compiler, test, WT_CHART_EXPRESSION, written->condition);
    }
    arrow->delay = wt_chart_compile_delay(compiler, node, &written->after);
    arrow->orders = wt_chart_compile_orders(compiler, node, written->actions, 0);
}

void wt_chart_compile_transitions(wt_chart_compiler *compiler, uint32_t state) {
    wt_chart_place *place = &compiler->states.items[state];
    const wt_chart_state *written = place->written;
    uint32_t *count = &compiler->program->arrow_count;
    place->arrows = (wt_chart_range){*count, *count};
    if (place->shape == WT_CHART_IS_HISTORY) {
        if (written->transitions && written->transitions->next) {
            wt_error(compiler->reporter, written->transitions->next->span, "bad-initial",
                     "a history has one transition at most, which is its default");
        }
        compile_initial(compiler, state, place->parent, written->transitions);
        return;
    }
    if (place->shape == WT_CHART_IS_COMPOUND) {
        compile_initial(compiler, state, state, written->initial);
    } else if (written->initial) {
        wt_error(compiler->reporter, written->initial->span, "bad-initial",
                 place->shape == WT_CHART_IS_PARALLEL
                     ? "'%s' starts in all its regions at once, so it has no initial state"
                     : "'%s' has no states within it to start in",
                 place->name);
    }
    for (const wt_chart_transition *at = written->transitions; at; at = at->next) {
        compile_transition(compiler, &compiler->arrows[(*count)++], state, at);
    }
    place->arrows.end = *count;
    wt_chart_gather_choices(compiler, state);
    for (uint32_t i = place->arrows.first; i < place->arrows.end; i++) {
        wt_chart_arrow *arrow = &compiler->arrows[i];
        bool fires_once =
            arrow->choice ? arrow->choice->arrows[0] == i : arrow->trigger != WT_CHART_ON_CONDITION;
        if (fires_once && arrow->trigger != WT_CHART_ON_EVENT) {
            arrow->mark = compiler->program->mark_count++;
            place->is_busy = true;
        }
    }
}
