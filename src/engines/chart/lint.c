// Unreachable states, dead ends and shadowed transitions.
#include "engines/chart/lint.h"

enum {
    FURTHEST_LOOK_BACK = 256 // Transitions, so that the time stays linear.
};

static bool covers_events(const wt_chart_arrow *earlier, const wt_chart_arrow *later) {
    for (uint32_t i = 0; i < later->class_count; i++) {
        bool is_covered = false;
        for (uint32_t k = 0; !is_covered && k < earlier->class_count; k++) {
            is_covered = earlier->classes[k].first <= later->classes[i].first &&
                         later->classes[i].end <= earlier->classes[k].end;
        }
        if (!is_covered) {
            return false;
        }
    }
    return true;
}

// A choice is as sure as its surest branch.
static bool shadows(const wt_chart_program *program, const wt_chart_arrow *earlier,
                    const wt_chart_arrow *later) {
    if ((earlier->choice && earlier->choice == later->choice) ||
        (earlier->trigger != WT_CHART_ON_EVENT && (!earlier->target_count || earlier->choice))) {
        return false;
    }
    if (earlier->trigger == WT_CHART_ON_EVENT) {
        return later->trigger == WT_CHART_ON_EVENT && covers_events(earlier, later);
    }
    bool leaves = !earlier->is_internal && !earlier->orders;
    return wt_chart_is_instant(program, earlier)
               ? later->trigger != WT_CHART_ON_EVENT || (!earlier->condition && leaves)
               : earlier->trigger == WT_CHART_ON_COMPLETION && later->trigger == earlier->trigger;
}

static const wt_chart_arrow *find_shadow(const wt_chart_program *program, const uint64_t *keys,
                                         uint32_t number) {
    const wt_chart_arrow *later = &program->arrows[number];
    uint32_t first = program->states[later->source].arrows.first;
    for (uint32_t i = WT_MAX(first, number - WT_MIN(number, FURTHEST_LOOK_BACK)); i < number; i++) {
        bool holds_too = !program->arrows[i].condition || (keys[i] && keys[i] == keys[number]);
        if (holds_too && shadows(program, &program->arrows[i], later)) {
            return &program->arrows[i];
        }
    }
    return NULL;
}

static void lint_shadows(wt_chart_compiler *compiler) {
    const wt_chart_program *program = compiler->program;
    uint64_t *keys = WT_NEW(compiler->scratch, uint64_t, program->arrow_count + 1);
    for (uint32_t i = 0; keys && i < program->arrow_count; i++) {
        keys[i] = wt_chart_condition_key(&program->arrows[i]);
        const wt_chart_arrow *shadow = find_shadow(program, keys, i);
        if (shadow) {
            wt_warning(
                compiler->reporter, program->arrows[i].written->span, "shadowed-transition",
                "this transition is never taken, because an earlier one of '%s' always comes "
                "first; move it up, or give that one a condition",
                program->states[shadow->source].name);
            wt_note(compiler->reporter, shadow->written->span, "shadowed-transition",
                    "this is the earlier one");
        }
    }
}

typedef struct search {
    const wt_chart_program *program;
    uint64_t reached[WT_CHART_MOST_WORDS];
    uint64_t targeted[WT_CHART_MOST_WORDS]; // Entered with nothing said of what lies within.
    bool has_grown;
} search;

static void reach(search *all, uint32_t target) {
    const wt_chart_place *states = all->program->states;
    all->has_grown |= !wt_set_has(all->targeted, target);
    wt_set_add(all->targeted, target);
    for (uint32_t at = target; at != WITS_NONE; at = states[at].parent) {
        wt_set_add(all->reached, at);
    }
}

static void follow(search *all, const wt_chart_arrow *arrow) {
    for (uint32_t i = 0; i < arrow->target_count; i++) {
        reach(all, arrow->targets[i]);
    }
}

static void spread(search *all, uint32_t state) {
    const wt_chart_place *states = all->program->states;
    const wt_chart_place *place = &states[state];
    if (place->initial && wt_set_has(all->targeted, state)) {
        follow(all, place->initial);
    }
    for (uint32_t child = state + 1; place->shape == WT_CHART_IS_PARALLEL && child < place->end;
         child = states[child].end) {
        reach(all, child);
    }
    for (uint32_t i = place->arrows.first; i < place->arrows.end; i++) {
        follow(all, &all->program->arrows[i]);
    }
}

static void lint_reach(wt_chart_compiler *compiler, search *all) {
    const wt_chart_program *program = compiler->program;
    for (reach(all, 0); all->has_grown;) {
        all->has_grown = false;
        WT_FOR_MEMBERS(state, all->reached, 0, program->state_count) {
            spread(all, state);
        }
    }
    for (uint32_t i = 1; i < program->state_count; i++) {
        const wt_chart_place *place = &program->states[i];
        if (!wt_set_has(all->reached, i) && wt_set_has(all->reached, place->parent)) {
            wt_warning(compiler->reporter,
                       place->written->id.span.end ? place->written->id.span : place->written->span,
                       "unreachable-state", "nothing leads to '%s'; add a transition, or remove it",
                       place->name);
        }
    }
}

bool wt_chart_can_be_pulled_out(const wt_chart_program *program, uint32_t state) {
    const wt_chart_place *states = program->states;
    for (uint32_t region = state; region; region = states[region].parent) {
        uint32_t whole = states[region].parent;
        if (states[whole].shape != WT_CHART_IS_PARALLEL) {
            continue;
        }
        for (uint32_t i = states[whole].arrows.end; i < states[states[whole].end - 1].arrows.end;
             i++) {
            const wt_chart_arrow *arrow = &program->arrows[i];
            if (arrow->source != region && !wt_chart_is_within(program, arrow->source, region) &&
                arrow->target_count && arrow->domain < whole) {
                return true;
            }
        }
    }
    return false;
}

static bool is_dead_end(const wt_chart_program *program, uint32_t state) {
    for (uint32_t at = state; at; at = program->states[at].parent) {
        const wt_chart_place *place = &program->states[at];
        if (place->arrows.end > place->arrows.first || place->tasks.end > place->tasks.first) {
            return false;
        }
    }
    return !wt_chart_can_be_pulled_out(program, state);
}

void wt_chart_lint(wt_chart_compiler *compiler) {
    const wt_chart_program *program = compiler->program;
    search all = {.program = program};
    lint_reach(compiler, &all);
    WT_FOR_MEMBERS(state, all.reached, 1, program->state_count) {
        const wt_chart_place *place = &program->states[state];
        if (place->shape == WT_CHART_IS_ATOMIC &&
            compiler->reporter->warnings <= WT_MOST_REPORTED && is_dead_end(program, state)) {
            wt_warning(
                compiler->reporter,
                place->written->id.span.end ? place->written->id.span : place->written->span,
                "dead-end",
                "'%s' does nothing, and nothing leads out of it; add a transition, or make it "
                "a final state",
                place->name);
        }
    }
    lint_shadows(compiler);
    wt_chart_lint_slips(compiler);
    wt_chart_lint_loops(compiler);
}
