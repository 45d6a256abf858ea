// The state after each step of a plan, as facts and as a scene.
#include "base/runtime.h"
#include "server/plan_run.h"

static const char *value_of(const wits_part *part, const char *name) {
    for (uint32_t i = 0; i < part->field_count; i++) {
        if (strcmp(part->fields[i].name, name) == 0) {
            return part->fields[i].value;
        }
    }
    return "";
}

static void mark_goals(wt_plan_run *run) {
    for (uint32_t i = 0; run->outline && i < run->outline->part_count; i++) {
        const wits_part *part = &run->outline->parts[i];
        if (strcmp(part->kind, "goal") == 0 && !value_of(part, "negated")[0]) {
            wt_scene_mark_goal(&run->scene,
                               wits_domain_find_predicate(run->domain, value_of(part, "predicate")),
                               wits_problem_find_object(run->problem, value_of(part, "arguments")));
        }
    }
}

static bool rewind_plan(wt_plan_run *run) {
    wt_scene before = run->scene;
    wt_scene_close(&run->scene);
    wits_validator_destroy(run->state);
    run->step = 0;
    if (wits_validator_create(run->problem, &run->state) != WITS_OK) {
        run->state = NULL;
        return false;
    }
    wt_scene_open(&run->scene, &run->runtime->allocator, run->domain, run->problem, run->state);
    run->scene.width = WT_MAX(run->scene.width, before.width);
    run->scene.height = WT_MAX(run->scene.height, before.height);
    mark_goals(run);
    return true;
}

static bool go_to(wt_plan_run *run, uint32_t step) {
    wits_plan plan = wt_plan_run_plan(run);
    bool is_going = (run->state && run->step <= step) || rewind_plan(run);
    for (; is_going && run->step < WT_MIN(step, plan.length); run->step++) {
        wits_instance action = wits_task_action(run->task, plan.actions[run->step]);
        is_going = wits_validator_step(run->state, action.index, action.objects) == WITS_OK;
        wt_scene_follow(&run->scene, run->state);
    }
    return is_going;
}

// The keys are the facts that hold, and each value is whether no action can change it.
static json_t *facts_now(const wt_plan_run *run) {
    json_t *facts = json_object();
    wt_buffer text = wt_buffer_make(&run->runtime->allocator);
    wits_instance fact;
    for (uint32_t cursor = 0; wits_validator_next_fact(run->state, &cursor, &fact);) {
        const wits_predicate *predicate = wits_domain_predicate(run->domain, fact.index);
        wt_buffer_clear(&text);
        wits_instance_print(run->problem, fact, wt_buffer_sink(&text));
        json_object_set_new(facts, wt_buffer_text(&text),
                            json_boolean(!predicate->added && !predicate->deleted));
    }
    wt_buffer_free(&text);
    return facts;
}

// Those of `facts` that can change, and that `others` has too or lacks.
static json_t *select_facts(json_t *facts, const json_t *others, bool are_shared) {
    json_t *list = json_array();
    for (void *each = json_object_iter(facts); each; each = json_object_iter_next(facts, each)) {
        const char *fact = json_object_iter_key(each);
        if (json_is_false(json_object_iter_value(each)) &&
            (json_object_get(others, fact) != NULL) == are_shared) {
            list = wt_json_append(list, json_string(fact));
        }
    }
    return list;
}

static json_t *scene_json(const wt_plan_run *run) {
    const wt_scene *scene = &run->scene;
    if (!scene->stage) {
        return json_null();
    }
    json_t *pieces = json_array();
    for (uint32_t i = 0; i < scene->pieces.count; i++) {
        const wt_piece *piece = &scene->pieces.items[i];
        pieces = wt_json_append(
            pieces, json_pack("{ss so si so}", "look", piece->look, "object",
                              wt_json_text(wits_problem_object_name(run->problem, piece->object)),
                              "x", (int)piece->x, "y",
                              piece->y == WT_ALOFT ? json_null() : json_integer(piece->y)));
    }
    return json_pack("{ss si si so}", "puzzle", scene->stage->name, "width", (int)scene->width,
                     "height", (int)scene->height, "pieces", pieces);
}

json_t *wt_plan_state_json(wt_plan_run *run, uint32_t step) {
    // A first pass to the end gives the scene the size that every step fits in.
    if (!run->state && (!rewind_plan(run) || (run->scene.stage && !go_to(run, WITS_NONE)))) {
        return NULL;
    }
    json_t *before = go_to(run, step - (step > 0)) ? facts_now(run) : NULL;
    json_t *after = before && go_to(run, step) ? facts_now(run) : NULL;
    json_t *json = after ? json_pack("{sI so so so so}", "step", (json_int_t)step, "added",
                                     select_facts(after, before, false), "deleted",
                                     select_facts(before, after, false), "kept",
                                     select_facts(after, before, true), "scene", scene_json(run))
                         : NULL;
    json_decref(before);
    json_decref(after);
    return json;
}
