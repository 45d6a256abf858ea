// A problem's objects, facts, values and goal.
#include "base/text.h"
#include "planner/reader.h"

void wt_objects_free(wt_objects *objects, const wits_allocator *allocator) {
    WT_FREE_ARRAY(allocator, &objects->all);
    wt_names_free(&objects->names, allocator);
}

uint32_t wt_objects_add(wt_objects *objects, const wits_domain *domain, wt_region *region,
                        const char *name, size_t length, wt_type_set types) {
    uint32_t index = wt_names_find(&objects->names, name, length);
    if (index == WITS_NONE) {
        index = objects->all.count;
        wt_object object = {.name = wt_region_text(region, name, length),
                            .types = WT_NEW(region, uint64_t, domain->type_words)};
        if (!object.name || !object.types ||
            !WT_RESERVE(region->allocator, &objects->all, (size_t)index + 1) ||
            !wt_names_put(&objects->names, region->allocator, object.name, length, index)) {
            return WITS_NONE;
        }
        objects->all.items[objects->all.count++] = object;
    }
    for (uint32_t word = 0; word < domain->type_words; word++) {
        for (uint64_t bits = types[word]; bits; bits &= bits - 1) {
            wt_type_set ancestors = wt_type_ancestors(domain, word * 64 + wt_lowest_bit(bits));
            for (uint32_t i = 0; i < domain->type_words; i++) {
                objects->all.items[index].types[i] |= ancestors[i];
            }
        }
    }
    return index;
}

wits_status wits_problem_create(const wits_domain *domain, wits_problem **problem) {
    const wits_allocator *allocator = wt_domain_allocator(domain);
    wits_problem *made = *problem = wt_alloc(allocator, sizeof *made);
    if (!made) {
        return WITS_ERROR_MEMORY;
    }
    *made = (wits_problem){.domain = domain,
                           .region = wt_region_make(allocator),
                           .goal = {.kind = WT_FORMULA_AND},
                           .quantifier_count = domain->quantifier_count,
                           .has_costs = domain->total_cost != WITS_NONE};
    for (uint32_t i = 0; i < domain->constants.all.count; i++) {
        const wt_object *constant = &domain->constants.all.items[i];
        if (wt_objects_add(&made->objects, domain, &made->region, constant->name,
                           strlen(constant->name), constant->types) == WITS_NONE) {
            wits_problem_destroy(made);
            *problem = NULL;
            return WITS_ERROR_MEMORY;
        }
    }
    return WITS_OK;
}

void wits_problem_destroy(wits_problem *problem) {
    if (!problem) {
        return;
    }
    const wits_allocator *allocator = problem->region.allocator;
    wt_objects_free(&problem->objects, allocator);
    wt_tuples_free(&problem->facts, allocator);
    wt_tuples_free(&problem->valued, allocator);
    WT_FREE_ARRAY(allocator, &problem->values);
    wt_region_free(&problem->region);
    wt_free(allocator, problem, sizeof *problem);
}

wits_status wits_problem_add_object(wits_problem *problem, const char *name, uint32_t type,
                                    uint64_t host, uint32_t *object) {
    const wits_domain *domain = problem->domain;
    if (!wt_pddl_is_name(name) || type >= domain->types.count) {
        return WITS_ERROR_ARGUMENT;
    }
    char lower[WT_LONGEST_PDDL_NAME];
    size_t length = strlen(name);
    for (size_t i = 0; i < length; i++) {
        lower[i] = wt_lower(name[i]);
    }
    uint32_t index = wt_objects_add(&problem->objects, domain, &problem->region, lower, length,
                                    wt_type_ancestors(domain, type));
    if (index == WITS_NONE) {
        return WITS_ERROR_MEMORY;
    }
    problem->objects.all.items[index].host = host;
    if (object) {
        *object = index;
    }
    return WITS_OK;
}

// The predicate or function, if there is one that takes these objects.
static const wits_predicate *taking(const wits_problem *problem, const wt_predicates *table,
                                    uint32_t index, const uint32_t *objects) {
    if (index >= table->all.count) {
        return NULL;
    }
    const wt_predicate *predicate = &table->all.items[index];
    for (uint32_t i = 0; i < predicate->shown.parameter_count; i++) {
        if (!objects || objects[i] >= problem->objects.all.count ||
            !wt_object_fits(problem, objects[i], predicate->types[i])) {
            return NULL;
        }
    }
    return &predicate->shown;
}

wits_status wits_problem_add_fact(wits_problem *problem, uint32_t predicate,
                                  const uint32_t *objects) {
    const wits_predicate *found = taking(problem, &problem->domain->predicates, predicate, objects);
    if (!found || found->derived) {
        return WITS_ERROR_ARGUMENT;
    }
    uint32_t row = wt_tuples_add(&problem->facts, problem->region.allocator, predicate, objects,
                                 found->parameter_count);
    return row == WITS_NONE ? WITS_ERROR_MEMORY : WITS_OK;
}

wits_status wits_problem_add_goal(wits_problem *problem, uint32_t predicate,
                                  const uint32_t *objects, bool negated) {
    const wits_predicate *found = taking(problem, &problem->domain->predicates, predicate, objects);
    if (!found) {
        return WITS_ERROR_ARGUMENT;
    }
    wt_formula *fact = WT_NEW(&problem->region, wt_formula, 1);
    const uint32_t *arguments =
        wt_region_copy(&problem->region, objects, found->parameter_count, sizeof *objects);
    if (!fact || !arguments) {
        return WITS_ERROR_MEMORY;
    }
    *fact = (wt_formula){.negated = negated,
                         .index = predicate,
                         .count = found->parameter_count,
                         .arguments = arguments};
    *(problem->last_goal ? &problem->last_goal->next : &problem->goal.first) = fact;
    problem->last_goal = fact;
    return WITS_OK;
}

wits_status wits_problem_set_value(wits_problem *problem, uint32_t function,
                                   const uint32_t *objects, double value) {
    const wits_allocator *allocator = problem->region.allocator;
    const wits_predicate *found = taking(problem, &problem->domain->functions, function, objects);
    if (!found || !(value >= 0 && value <= WITS_PLANNER_MAX_COST)) {
        return WITS_ERROR_ARGUMENT;
    }
    if (!WT_RESERVE(allocator, &problem->values, (size_t)problem->values.count + 1)) {
        return WITS_ERROR_MEMORY;
    }
    uint32_t row =
        wt_tuples_add(&problem->valued, allocator, function, objects, found->parameter_count);
    if (row == WITS_NONE) {
        return WITS_ERROR_MEMORY;
    }
    problem->values.items[row] = value;
    problem->values.count = wt_tuples_count(&problem->valued);
    return WITS_OK;
}

uint32_t wits_problem_find_object(const wits_problem *problem, const char *name) {
    return wt_pddl_find(&problem->objects.names, name);
}

const char *wits_problem_object_name(const wits_problem *problem, uint32_t object) {
    return object < problem->objects.all.count ? problem->objects.all.items[object].name : NULL;
}

uint64_t wits_problem_object_host(const wits_problem *problem, uint32_t object) {
    return object < problem->objects.all.count ? problem->objects.all.items[object].host : 0;
}

wits_instance wt_fact_instance(const wits_domain *domain, const wt_tuples *facts, uint32_t row) {
    uint32_t index = wt_tuple_head(facts, row);
    const wits_predicate *predicate = &wt_predicate_at(domain, index)->shown;
    return (wits_instance){predicate->name, index, predicate->parameter_count,
                           wt_tuple_items(facts, row)};
}
