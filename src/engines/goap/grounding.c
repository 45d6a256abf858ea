// Builds a grounding, a little at a time.
#include "engines/goap/searcher.h"

enum {
    MOST_WORK = 1 << 24 // A grounding that took more would fill the memory of most games.
};

wt_term wt_goap_find_objects(const goap_grounding *grounding, wt_term first, uint32_t count,
                             uint32_t *objects) {
    for (uint32_t i = 0; i < count; i++, first = wt_after(first)) {
        objects[i] = goap_number_of(&grounding->object_numbers, first);
        if (objects[i] == WITS_NONE) {
            return first;
        }
    }
    return NULL;
}

void wt_goap_build_fact(const goap_grounding *grounding, wt_term name, const uint32_t *objects,
                        uint32_t count, wt_builder *out) {
    uint32_t mark = wt_build_branch(out, WT_COMPOUND);
    wt_build_term(out, name);
    for (uint32_t i = 0; i < count; i++) {
        wt_build_term(out, grounding->objects.items[objects[i]]);
    }
    wt_build_end(out, mark);
}

// A budget cannot pause the quantifiers of one action, and those alone may be too much.
static bool is_within_limit(void *context) {
    const goap_grounding *grounding = context;
    return !grounding->grounder || wits_grounder_work(grounding->grounder) <= MOST_WORK;
}

static bool start_grounder(goap_grounding *grounding) {
    const goap_program *program = grounding->program;
    uint32_t count = program->domain->predicates.all.count;
    uint32_t *statics = WT_NEW(&grounding->region, uint32_t, count);
    wits_task_def def = wits_task_defaults();
    def.reusable = true;
    def.proceed = is_within_limit;
    def.context = grounding;
    def.static_predicates = statics;
    for (uint32_t i = 0; statics && i < count; i++) {
        if (program->roles[i] == GOAP_STATIC) {
            statics[def.static_count++] = i;
        }
    }
    return statics && wt_goap_make_problem(grounding) &&
           wits_grounder_create(grounding->problem, &def, &grounding->grounder) == WITS_OK;
}

static bool spell_atom(goap_grounding *grounding, uint32_t atom, wt_builder *scratch) {
    wits_instance fact = wits_task_atom(grounding->task, atom);
    for (uint32_t i = 0; fact.index != WITS_NONE && i < 2; i++) {
        wt_term name = grounding->program->names[fact.index].as[i];
        if (!name) {
            continue;
        }
        wt_builder_clear(scratch);
        wt_goap_build_fact(grounding, name, fact.objects, fact.object_count, scratch);
        wt_term kept =
            scratch->status == WITS_OK
                ? wt_region_copy(&grounding->region, scratch->cells, scratch->count, sizeof *kept)
                : NULL;
        grounding->atoms[atom].as[i] = kept;
        if (!kept || !wt_names_put(&grounding->atom_numbers, scratch->allocator, (const char *)kept,
                                   wt_bytes(kept), atom)) {
            return false;
        }
    }
    return true;
}

typedef struct pricing {
    const goap_grounding *grounding;
    const goap_profile *profile;
    wt_builder *scratch;
} pricing;

static double price_action(void *context, wits_instance action, double usual) {
    const pricing *by = context;
    for (uint32_t i = 0; i < by->profile->price_count; i++) {
        const goap_price *price = &by->profile->prices[i];
        bool fits = price->schema == WITS_NONE || price->schema == action.index;
        const uint32_t *object = action.objects;
        for (wt_term at = price->args; fits && at && wt_is(at, WT_CONS); at = wt_rest(at)) {
            fits = wt_matches(wt_first(at), by->grounding->objects.items[*object++], by->scratch);
        }
        if (fits) {
            return price->cost;
        }
    }
    return WT_MIN(usual, WITS_PLANNER_MAX_COST);
}

static bool complete(goap_grounding *grounding) {
    const goap_program *program = grounding->program;
    const wits_task *task = grounding->task;
    wt_builder scratch = wt_builder_make(grounding->region.allocator);
    grounding->atoms = WT_NEW(&grounding->region, goap_spellings, task->atom_count);
    grounding->costs = WT_NEW(&grounding->region, wits_costs *, program->profile_count + 1);
    grounding->searchers = wt_goap_searchers_create(task);
    bool ok = !grounding->region.failed && grounding->searchers;
    for (uint32_t atom = 0; ok && atom < task->atom_count; atom++) {
        ok = spell_atom(grounding, atom, &scratch);
    }
    for (uint32_t i = 0; ok && i < program->profile_count; i++) {
        pricing by = {grounding, &program->profiles[i], &scratch};
        ok =
            wits_costs_create(task, price_action, &by, &grounding->costs[i]) != WITS_ERROR_MEMORY &&
            scratch.status == WITS_OK;
    }
    wt_builder_free(&scratch);
    grounding->preparation.spent +=
        task->atom_count + (uint64_t)task->action_count * program->profile_count;
    return ok;
}

static bool advance(wt_preparation *preparation, uint64_t until) {
    goap_grounding *grounding = (goap_grounding *)preparation;
    if (!grounding->grounder && !start_grounder(grounding)) {
        return false;
    }
    preparation->spent = grounding->key_count + wits_grounder_work(grounding->grounder);
    until = WT_MIN(until, MOST_WORK);
    if (preparation->spent > until) {
        return true;
    }
    uint64_t budget = until + 1 - preparation->spent;
    wits_status status = wits_grounder_run(grounding->grounder, budget, &grounding->task);
    if (status != WITS_OK && is_within_limit(grounding)) {
        return false;
    }
    preparation->spent = grounding->key_count + wits_grounder_work(grounding->grounder);
    // How far past the limit it came depends on the budgets, which must not show.
    preparation->spent =
        grounding->task ? preparation->spent : WT_MIN(preparation->spent, MOST_WORK + 1);
    preparation->finished = grounding->task || preparation->spent > MOST_WORK;
    if (preparation->finished) {
        wits_grounder_destroy(grounding->grounder);
        grounding->grounder = NULL;
    }
    return !grounding->task || complete(grounding);
}

static void destroy(wt_preparation *preparation) {
    goap_grounding *grounding = (goap_grounding *)preparation;
    const wits_allocator *allocator = grounding->region.allocator;
    wt_goap_searchers_destroy(grounding->searchers);
    for (uint32_t i = 0; grounding->costs && i < grounding->program->profile_count; i++) {
        wits_costs_destroy(grounding->costs[i]);
    }
    wits_task_destroy(grounding->task);
    wits_grounder_destroy(grounding->grounder);
    wits_problem_destroy(grounding->problem);
    wt_names_free(&grounding->atom_numbers, allocator);
    wt_names_free(&grounding->object_numbers, allocator);
    WT_FREE_ARRAY(allocator, &grounding->objects);
    wt_builder_free(&grounding->key_facts);
    wt_region_free(&grounding->region);
    wits_brain_release(grounding->brain);
    wt_free(allocator, grounding, sizeof *grounding);
}

goap_grounding *wt_goap_grounding_create(const wits_brain *brain, uint64_t key) {
    const wits_allocator *allocator = &brain->runtime->allocator;
    goap_grounding *made = wt_alloc(allocator, sizeof *made);
    if (made) {
        *made =
            (goap_grounding){.preparation = {.advance = advance, .destroy = destroy, .key = key},
                             .brain = wits_brain_retain((wits_brain *)brain),
                             .program = brain->program,
                             .region = wt_region_make(allocator),
                             .key_facts = wt_builder_make(allocator)};
    }
    return made;
}
