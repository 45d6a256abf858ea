// Runs the stages of grounding under a budget.
#include "planner/grounder.h"

enum {
    WORK_BETWEEN_ASKING = 1 << 14
};

bool wt_grounder_proceeds(wits_grounder *grounder) {
    if (grounder->known.failed || grounder->known.region.failed || grounder->task->region.failed) {
        grounder->status = WITS_ERROR_MEMORY;
    }
    if (grounder->known.work >= grounder->ask_at && grounder->status == WITS_OK) {
        grounder->ask_at = grounder->known.work + WORK_BETWEEN_ASKING;
        if (grounder->def.proceed && !grounder->def.proceed(grounder->def.context)) {
            grounder->status = WITS_ERROR_LIMIT;
        }
    }
    return grounder->status == WITS_OK;
}

wt_join_result wt_grounder_join(wits_grounder *grounder, wt_join *join, uint64_t pause_at) {
    wt_join_result result = WT_JOIN_PAUSED;
    while (result == WT_JOIN_PAUSED && grounder->known.work < pause_at &&
           wt_grounder_proceeds(grounder)) {
        result = wt_join_next(&grounder->known, join, grounder->binding,
                              WT_MIN(pause_at, grounder->ask_at));
    }
    return result;
}

uint32_t wt_grounder_add_fact(wits_grounder *grounder, const wt_formula *fact) {
    uint32_t objects[WT_MOST_ARGUMENTS];
    wt_formula_objects(fact, grounder->binding, objects);
    uint32_t row = wt_tuples_add(grounder->known.rows, grounder->known.allocator, fact->index,
                                 objects, fact->count);
    wt_grounder_got(grounder, row != WITS_NONE);
    return row;
}

void wt_grounder_consider(wits_grounder *grounder, const wt_formula *formula, bool negated) {
    wt_join_literal literal = {formula, negated};
    if (wt_join_can_use(&grounder->known, literal)) {
        wt_grounder_got(grounder, WT_PUSH(grounder->known.allocator, &grounder->body, literal));
    }
}

static wits_status sort_relations(wits_grounder *grounder) {
    const wits_domain *domain = grounder->domain;
    wt_relation *relations = grounder->known.relations;
    uint32_t predicate_count = domain->predicates.all.count;
    for (uint32_t i = 0; i < grounder->relation_count; i++) {
        const wits_predicate *predicate = wits_domain_predicate(domain, i);
        relations[i].kind = grounder->def.reusable ? WT_RELATION_ASSUMED
                            : !predicate || predicate->added || predicate->derived
                                ? WT_RELATION_GROWING
                            : predicate->deleted ? WT_RELATION_FADING
                                                 : WT_RELATION_STATIC;
        relations[i].arity = predicate
                                 ? predicate->parameter_count
                                 : wits_domain_schema(domain, i - predicate_count)->parameter_count;
    }
    for (uint32_t i = 0; i < grounder->def.static_count; i++) {
        const uint32_t *listed = grounder->def.static_predicates;
        const wits_predicate *predicate = listed ? wits_domain_predicate(domain, listed[i]) : NULL;
        if (!predicate || predicate->added || predicate->deleted || predicate->derived) {
            return WITS_ERROR_ARGUMENT;
        }
        relations[listed[i]].kind = WT_RELATION_STATIC;
    }
    return WITS_OK;
}

static wits_status set_up(wits_grounder *grounder, const wits_problem *problem) {
    const wits_allocator *allocator = grounder->known.allocator;
    wt_region *region = &grounder->known.region;
    grounder->relation_count =
        problem->domain->predicates.all.count + problem->domain->schemas.count;
    grounder->known.relations = WT_NEW(region, wt_relation, grounder->relation_count);
    grounder->triggers = WT_NEW(region, wt_trigger *, grounder->relation_count + 1);
    grounder->quantifiers = WT_NEW(region, wt_join *, problem->quantifier_count);
    if (region->failed || !(grounder->task = wt_alloc(allocator, sizeof *grounder->task))) {
        return WITS_ERROR_MEMORY;
    }
    *grounder->task = (wits_task){.problem = problem,
                                  .allocator = allocator,
                                  .region = wt_region_make(allocator),
                                  .reusable = grounder->def.reusable};
    grounder->known.rows = &grounder->task->rows;
    return sort_relations(grounder);
}

wits_status wits_grounder_create(const wits_problem *problem, const wits_task_def *def,
                                 wits_grounder **grounder) {
    const wits_allocator *allocator = problem->region.allocator;
    wits_task_def chosen = wits_task_defaults();
    *grounder = NULL;
    if (!wt_read_def(&chosen, sizeof chosen, def)) {
        return WITS_ERROR_ARGUMENT;
    }
    wits_grounder *made = wt_calloc(allocator, 1, sizeof *made);
    if (!made) {
        return WITS_ERROR_MEMORY;
    }
    made->def = chosen;
    made->domain = problem->domain;
    made->known = (wt_known_facts){
        .problem = problem, .allocator = allocator, .region = wt_region_make(allocator)};
    wits_status status = set_up(made, problem);
    if (status == WITS_OK) {
        *grounder = made;
    } else {
        wits_grounder_destroy(made);
    }
    return status;
}

// The task's indexes are built after this, so that the two are never in memory at once.
static bool free_drafts(wits_grounder *grounder) {
    const wits_allocator *allocator = grounder->known.allocator;
    WT_FREE_ARRAY(allocator, &grounder->drafts);
    WT_FREE_ARRAY(allocator, &grounder->literals);
    WT_FREE_ARRAY(allocator, &grounder->pending);
    WT_FREE_ARRAY(allocator, &grounder->ends);
    WT_FREE_ARRAY(allocator, &grounder->effects);
    WT_FREE_ARRAY(allocator, &grounder->body);
    wt_known_free(&grounder->known);
    return true;
}

void wits_grounder_destroy(wits_grounder *grounder) {
    if (grounder) {
        free_drafts(grounder);
        wits_task_destroy(grounder->task);
        wt_free(grounder->known.allocator, grounder, sizeof *grounder);
    }
}

static bool index_task(wits_grounder *grounder) {
    wt_task_index(grounder->task);
    wt_quick_prepare(grounder->task);
    grounder->known.work += wt_operator_count(grounder->task);
    return true;
}

static bool relax_task(wits_grounder *grounder) {
    wt_task_relax(grounder->task);
    grounder->known.work += wt_operator_count(grounder->task);
    return true;
}

static bool price_task(wits_grounder *grounder) {
    grounder->status = wits_costs_create(grounder->task, NULL, NULL, &grounder->task->costs);
    grounder->known.work += grounder->task->action_count;
    return true;
}

wits_status wits_grounder_run(wits_grounder *grounder, uint64_t budget, wits_task **task) {
    static bool (*const stages[])(wits_grounder *) = {wt_reach_prepare,
                                                      wt_reach,
                                                      wt_instantiate_actions,
                                                      wt_instantiate_rules,
                                                      wt_instantiate_goal,
                                                      wt_prune_tidy,
                                                      wt_prune_unreachable,
                                                      wt_prune_irrelevant,
                                                      wt_prune_number,
                                                      free_drafts,
                                                      index_task,
                                                      relax_task,
                                                      price_task};
    *task = NULL;
    if (!grounder->task) {
        return WITS_ERROR_ARGUMENT;
    }
    grounder->pause_at = grounder->known.work + WT_MIN(budget, UINT64_MAX - grounder->known.work);
    while (wt_grounder_proceeds(grounder) && grounder->stage < WT_COUNT(stages) &&
           grounder->known.work < grounder->pause_at) {
        if (stages[grounder->stage](grounder)) {
            grounder->stage++;
            grounder->cursor = 0;
        }
    }
    if (grounder->status == WITS_OK && grounder->stage == WT_COUNT(stages)) {
        *task = grounder->task;
        grounder->task = NULL;
    }
    return grounder->status;
}

uint64_t wits_grounder_work(const wits_grounder *grounder) {
    return grounder->known.work;
}

wits_status wits_task_create(const wits_problem *problem, const wits_task_def *def,
                             wits_task **task) {
    wits_grounder *grounder;
    *task = NULL;
    wits_status status = wits_grounder_create(problem, def, &grounder);
    if (status == WITS_OK) {
        status = wits_grounder_run(grounder, WITS_UNLIMITED_WORK, task);
    }
    wits_grounder_destroy(grounder);
    return status;
}
