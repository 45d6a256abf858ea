// Tries the rest of a plan on the world as it is now.
#include "engines/goap/look.h"

static uint32_t action_for(const goap_look *look, wt_term step) {
    uint32_t objects[WT_MOST_ARGUMENTS];
    uint32_t schema = (uint32_t)*step;
    uint32_t count = goap_schema(look->program, schema)->parameter_count;
    return wt_goap_find_objects(look->grounding, step + 1, count, objects)
               ? WITS_NONE
               : wits_task_find_action(look->grounding->task, schema, objects);
}

bool wt_goap_foresee(const goap_look *look, wt_term step) {
    uint32_t action = action_for(look, step);
    if (action != WITS_NONE) {
        wt_apply(look->grounding->task, look->state, action, look->spare[0], look->stack);
    }
    return action != WITS_NONE;
}

static bool changes(const wits_task *task, uint32_t action, uint32_t atom) {
    for (uint32_t op = task->first_operator[action]; op < task->first_operator[action + 1]; op++) {
        WT_EACH(effect, wt_effects(task->literals, &task->operators[op])) {
            if (wits_literal_atom(*effect.at) == atom) {
                return true;
            }
        }
    }
    return false;
}

static wits_literal first_missing(const wits_task *task, const uint64_t *state, uint32_t action,
                                  bool running) {
    WT_EACH(needed, wt_preconditions(task, action)) {
        if (!wt_literal_holds(state, *needed.at) &&
            !(running && changes(task, action, wits_literal_atom(*needed.at)))) {
            return *needed.at;
        }
    }
    return WITS_NONE;
}

static void build_negatable(wt_builder *out, bool negated, wt_term fact) {
    uint32_t mark = negated ? wt_build_compound(out, "not") : 0;
    wt_build_term(out, fact);
    if (negated) {
        wt_build_end(out, mark);
    }
}

static void build_literal(const goap_look *look, wits_literal literal, wt_builder *out) {
    wt_term fact = look->grounding->atoms[wits_literal_atom(literal)].as[0];
    if (fact) {
        build_negatable(out, wits_literal_negated(literal), fact);
    } else {
        wt_build_atom(out, "precondition");
    }
}

// For a step that the grounding lacks: the object that has gone, or the static fact that is wrong.
static void build_absence(const goap_look *look, wt_term step, wt_builder *out) {
    const goap_grounding *grounding = look->grounding;
    const wt_schema *schema = &look->program->domain->schemas.items[*step];
    uint32_t binding[WT_MOST_ARGUMENTS];
    wt_term gone =
        wt_goap_find_objects(grounding, step + 1, schema->shown.parameter_count, binding);
    if (gone) {
        wt_build_term_field(out, "object", gone);
        return;
    }
    for (const wt_formula *part = schema->precondition->first; part; part = part->next) {
        if (part->kind == WT_FORMULA_FACT && look->program->roles[part->index] == GOAP_STATIC &&
            (wt_formula_find(part, binding, &grounding->problem->facts) != WITS_NONE) ==
                part->negated) {
            uint32_t objects[WT_MOST_ARGUMENTS];
            wt_builder *fact = goap_cleared(look, GOAP_ASIDE);
            wt_formula_objects(part, binding, objects);
            wt_goap_build_fact(grounding, look->program->names[part->index].as[0], objects,
                               part->count, fact);
            build_negatable(out, part->negated, goap_built(look, fact));
            return;
        }
    }
    wt_build_atom(out, "precondition");
}

// `step` is NULL for the goal, and `missing` is WITS_NONE for what has no atom.
static void build_flaw(const goap_look *look, wt_term step, wits_literal missing,
                       const goap_aim *aim, wt_builder *why) {
    uint32_t mark = wt_build_compound(why, "broken");
    if (step) {
        wt_goap_build_step(look->program, step, why);
    } else {
        wt_build_atom(why, "goal");
    }
    if (missing != WITS_NONE) {
        build_literal(look, missing, why);
    } else if (step) {
        build_absence(look, step, why);
    } else {
        wt_build_term(why, aim->blocker.whole);
    }
    wt_build_end(why, mark);
}

bool wt_goap_plan_works(const goap_look *look, const goap_record *plan, const goap_aim *aim,
                        wt_builder *why) {
    const wits_task *task = look->grounding->task;
    const uint64_t *state = look->state;
    bool running = wt_first_action(look->activation) != NULL;
    wits_literal missing = WITS_NONE;
    wt_term step = goap_body(plan);
    for (; step < goap_end(plan); step = wt_goap_next_step(look->program, step), running = false) {
        uint32_t action = action_for(look, step);
        if (action == WITS_NONE ||
            (missing = first_missing(task, state, action, running)) != WITS_NONE) {
            break;
        }
        uint64_t *next = look->spare[state == look->spare[0]];
        wt_apply(task, state, action, next, look->stack);
        state = next;
    }
    if (step == goap_end(plan)) {
        step = NULL;
        missing = wt_first_missing(state, (wt_range){aim->literals, aim->literals + aim->count});
    }
    bool works = !step && missing == WITS_NONE && !aim->blocker.fact;
    if (!works && why) {
        build_flaw(look, step, missing, aim, why);
    }
    return works;
}
