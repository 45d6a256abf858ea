// What a task tells about itself.
#include "planner/task.h"

void wits_task_destroy(wits_task *task) {
    if (task) {
        wits_costs_destroy(task->costs);
        wt_tuples_free(&task->rows, task->allocator);
        wt_tuples_free(&task->instances, task->allocator);
        wt_region_free(&task->region);
        wt_free(task->allocator, task, sizeof *task);
    }
}

uint32_t wits_task_atom_count(const wits_task *task) {
    return task->atom_count;
}

uint32_t wits_task_action_count(const wits_task *task) {
    return task->action_count;
}

uint32_t wits_task_words(const wits_task *task) {
    return task->words;
}

const uint64_t *wits_task_start(const wits_task *task) {
    return task->start;
}

wits_instance wits_task_atom(const wits_task *task, uint32_t atom) {
    const wits_domain *domain = task->problem->domain;
    if (atom >= task->atom_count) {
        return (wits_instance){.name = "", .index = WITS_NONE};
    }
    uint32_t row = task->row_of_atom[atom];
    return wt_tuple_head(&task->rows, row) < domain->predicates.all.count
               ? wt_fact_instance(domain, &task->rows, row)
               : (wits_instance){.name = "or", .index = WITS_NONE};
}

wits_instance wits_task_action(const wits_task *task, uint32_t action) {
    if (action >= task->action_count) {
        return (wits_instance){.name = "", .index = WITS_NONE};
    }
    uint32_t row = task->instance_of_action[action];
    uint32_t index = wt_tuple_head(&task->instances, row);
    const wits_schema *schema = wits_domain_schema(task->problem->domain, index);
    return (wits_instance){schema->name, index, schema->parameter_count,
                           wt_tuple_items(&task->instances, row)};
}

uint32_t wits_task_find_atom(const wits_task *task, uint32_t predicate, const uint32_t *objects) {
    const wits_predicate *found = wits_domain_predicate(task->problem->domain, predicate);
    uint32_t row =
        found ? wt_tuples_find(&task->rows, predicate, objects, found->parameter_count) : WITS_NONE;
    return row == WITS_NONE ? row : task->atom_of_row[row];
}

uint32_t wits_task_find_action(const wits_task *task, uint32_t schema, const uint32_t *objects) {
    const wits_schema *found = wits_domain_schema(task->problem->domain, schema);
    uint32_t row = found ? wt_tuples_find(&task->instances, schema, objects, found->parameter_count)
                         : WITS_NONE;
    return row == WITS_NONE ? row : task->action_of_instance[row];
}
