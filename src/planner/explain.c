// Puts the chain behind an unreachable goal into words.
#include "planner/faults.h"

typedef struct owned_explanation {
    wits_explanation shown; // First, so that either address gives the other.
    wt_region region;
} owned_explanation;

void wits_explanation_destroy(wits_explanation *explanation) {
    if (explanation) {
        owned_explanation *owned = (owned_explanation *)explanation;
        wt_region_free(&owned->region);
        wt_free(owned->region.allocator, owned, sizeof *owned);
    }
}

static const char *condition_text(const wt_blame *blame, wt_region *region, uint32_t suspect) {
    const wits_problem *problem = blame->task->problem;
    uint32_t head = wt_tuple_head(&blame->literals, suspect);
    if (head / 2 == WT_ACTION_PREDICATE) {
        return wits_domain_schema(problem->domain, blame->lost->schema)->name;
    }
    const wits_predicate *predicate = wits_domain_predicate(problem->domain, head / 2);
    wits_instance fact = {predicate ? predicate->name : "=", head / 2,
                          predicate ? predicate->parameter_count : 2,
                          wt_tuple_items(&blame->literals, suspect)};
    wt_buffer text = wt_buffer_make(region->allocator);
    wt_literal_print(&text, problem, fact, head % 2);
    return wt_region_take(region, &text);
}

static const char *way_text(const wt_blame *blame, wt_region *region, uint32_t way) {
    const wits_problem *problem = blame->task->problem;
    if (way == WITS_NONE) {
        return "its rule";
    }
    uint32_t index = wt_tuple_head(&blame->ways, way);
    const wits_schema *schema = wits_domain_schema(problem->domain, index);
    wits_instance action = {schema->name, index, schema->parameter_count,
                            wt_tuple_items(&blame->ways, way)};
    wt_buffer text = wt_buffer_make(region->allocator);
    wt_literal_print(&text, problem, action, false);
    return wt_region_take(region, &text);
}

static wits_obstacle obstacle_of(const wt_blame *blame, wt_region *region, uint32_t suspect,
                                 const char *way, wits_obstacle_cause cause) {
    uint32_t head = wt_tuple_head(&blame->literals, suspect);
    return (wits_obstacle){.condition = condition_text(blame, region, suspect),
                           .way = way,
                           .cause = cause,
                           .span = blame->suspects.items[suspect].span,
                           .predicate = head / 2 >= WT_ACTION_PREDICATE ? WITS_NONE : head / 2,
                           .negated = head % 2};
}

static void list_chain(const wt_blame *blame, owned_explanation *owned) {
    const wt_suspect *suspects = blame->suspects.items;
    uint32_t length = 0;
    for (uint32_t at = blame->culprit; at != WITS_NONE; at = suspects[at].parent) {
        length++;
    }
    wits_obstacle *chain = WT_NEW(&owned->region, wits_obstacle, length);
    owned->shown = (wits_explanation){.chain = chain, .length = length};
    wits_obstacle_cause cause = blame->cause;
    const char *way = cause == WITS_OBSTACLE_FORBIDDEN
                          ? way_text(blame, &owned->region, blame->forbidden_way)
                          : NULL;
    for (uint32_t at = blame->culprit; chain && length; at = suspects[at].parent) {
        chain[--length] = obstacle_of(blame, &owned->region, at, way, cause);
        way = way_text(blame, &owned->region, suspects[at].way);
        cause = WITS_OBSTACLE_NEEDS;
    }
}

static void list_others(const wt_blame *blame, owned_explanation *owned) {
    wits_obstacle *others = WT_NEW(&owned->region, wits_obstacle, blame->other_count);
    owned->shown.others = others;
    owned->shown.other_count = blame->other_count;
    for (uint32_t i = 0; others && i < blame->other_count; i++) {
        uint32_t suspect = blame->others[i];
        const char *way = way_text(blame, &owned->region, blame->suspects.items[suspect].way);
        others[i] = obstacle_of(blame, &owned->region, suspect, way, WITS_OBSTACLE_NO_WAY);
    }
}

static void tell(const wits_explanation *explanation, wt_buffer *text) {
    if (!explanation->length) {
        wt_buffer_add_string(text, "no order of actions meets the whole goal, and no one fact was "
                                   "found to blame; often an action uses up what another needs\n");
        return;
    }
    wt_buffer_printf(text, "the goal %s cannot be reached\n", explanation->chain->condition);
    for (uint32_t i = 0; i < explanation->length; i++) {
        const wits_obstacle *link = &explanation->chain[i];
        wt_buffer_add_string(text, link->condition);
        if (link->cause == WITS_OBSTACLE_NEEDS) {
            wt_buffer_printf(text, " could come from %s, which needs %s\n", link->way,
                             link[1].condition);
        } else if (link->cause == WITS_OBSTACLE_FORBIDDEN) {
            wt_buffer_printf(text, " could come from %s, which is forbidden or has no cost\n",
                             link->way);
        } else if (link->cause == WITS_OBSTACLE_NO_WAY) {
            wt_buffer_add_string(text, " is false at the start, and no action makes it true\n");
        } else {
            wt_buffer_add_string(
                text,
                " is false at the start, and can only come from what is itself out of reach\n");
        }
    }
    for (uint32_t i = 0; i < explanation->other_count; i++) {
        const wits_obstacle *other = &explanation->others[i];
        wt_buffer_printf(text, "another way is shut too: %s needs %s\n", other->way,
                         other->condition);
    }
}

static bool explain(const wits_task *task, const wt_plan_request *request, bool own_goal,
                    const wt_lost_goal *lost, owned_explanation *owned) {
    const wits_allocator *allocator = owned->region.allocator;
    wt_region scratch = wt_region_make(allocator);
    wt_blame *blame = WT_NEW(&scratch, wt_blame, 1);
    wt_explorer levels;
    bool ok = wt_explore_levels(&levels, task, &scratch, request) && blame;
    if (ok) {
        blame->task = task;
        blame->allocator = allocator;
        blame->levels = &levels;
        blame->lost = lost;
        wt_blame_find(blame, own_goal ? NULL : &request->goal);
        ok = !blame->failed;
        if (ok) {
            list_chain(blame, owned);
            list_others(blame, owned);
        }
        wt_blame_free(blame);
    }
    wt_explorer_close(&levels);
    wt_region_free(&scratch);
    if (ok && !owned->region.failed) {
        wt_buffer text = wt_buffer_make(allocator);
        tell(&owned->shown, &text);
        owned->shown.text = wt_region_take(&owned->region, &text);
    }
    return ok && !owned->region.failed;
}

wits_status wits_explanation_create(const wits_task *task, const wits_plan_request *request,
                                    wits_explanation **explanation) {
    return wt_explain(task, request, NULL, task->allocator, explanation);
}

wits_status wt_explain(const wits_task *task, const wits_plan_request *request,
                       const wt_lost_goal *lost, const wits_allocator *allocator,
                       wits_explanation **explanation) {
    wt_plan_request read;
    *explanation = NULL;
    if (!wt_plan_request_read(task, request, &read)) {
        return WITS_ERROR_ARGUMENT;
    }
    owned_explanation *owned = wt_alloc(allocator, sizeof *owned);
    if (!owned) {
        return WITS_ERROR_MEMORY;
    }
    owned->region = wt_region_make(allocator);
    if (!explain(task, &read, !request || !request->goal, lost, owned)) {
        wits_explanation_destroy(&owned->shown);
        return WITS_ERROR_MEMORY;
    }
    *explanation = &owned->shown;
    return WITS_OK;
}

static bool can_be_taken(const wt_blame *blame, const wits_costs *costs, uint32_t action) {
    WT_EACH(literal, wt_preconditions(blame->task, action)) {
        if (!wt_blame_is_reached(blame, *literal.at)) {
            return false;
        }
    }
    return costs->units[action] != WT_FORBIDDEN;
}

static bool explain_schema(const wt_blame *setting, uint32_t schema, wt_unusable_fn *hear,
                           void *context) {
    owned_explanation owned = {.region = wt_region_make(setting->allocator)};
    wt_lost_goal use = {.predicate = WT_ACTION_PREDICATE, .schema = schema};
    wt_blame blame = *setting;
    blame.lost = &use;
    wt_blame_find(&blame, NULL);
    if (!blame.failed) {
        list_chain(&blame, &owned);
    }
    bool ok = !blame.failed && !owned.region.failed;
    if (ok) {
        hear(context, schema, &owned.shown);
    }
    wt_blame_free(&blame);
    wt_region_free(&owned.region);
    return ok;
}

wits_status wt_explain_unusable(const wits_task *task, const wits_plan_request *request,
                                const wits_allocator *allocator, wt_unusable_fn *hear,
                                void *context) {
    wt_plan_request read;
    if (!wt_plan_request_read(task, request, &read)) {
        return WITS_ERROR_ARGUMENT;
    }
    uint32_t schemas = task->problem->domain->schemas.count;
    wt_region scratch = wt_region_make(allocator);
    bool *usable = WT_NEW(&scratch, bool, schemas);
    wt_explorer levels;
    bool ok = wt_explore_levels(&levels, task, &scratch, &read);
    wt_blame setting = {.task = task, .allocator = allocator, .levels = &levels};
    for (uint32_t action = 0; ok && action < task->action_count; action++) {
        uint32_t schema = wt_tuple_head(&task->instances, task->instance_of_action[action]);
        usable[schema] = usable[schema] || can_be_taken(&setting, read.costs, action);
    }
    for (uint32_t schema = 0; ok && schema < schemas; schema++) {
        ok = usable[schema] || explain_schema(&setting, schema, hear, context);
    }
    wt_explorer_close(&levels);
    wt_region_free(&scratch);
    return ok ? WITS_OK : WITS_ERROR_MEMORY;
}
