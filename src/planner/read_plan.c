// Reads a plan, and takes its steps with a validator.
#include "base/text.h"
#include "planner/reader.h"
#include "planner/validator.h"

// Other planners write "3: (move a b) [1]".
static bool is_decoration(const wt_pddl_reader *in, const wt_sexpr *item) {
    char first = in->lower[item->span.begin];
    char last = in->lower[item->span.end - 1];
    return item->kind != WT_SEXPR_LIST &&
           ((wt_is_digit(first) && last == ':') || (first == '[' && last == ']'));
}

static uint32_t read_step(wt_pddl_reader *in, const wt_sexpr *step, uint32_t *objects) {
    const wits_domain *domain = in->domain;
    if (!step->first || step->first->kind != WT_PDDL_NAME) {
        wt_pddl_expected(in, NULL, step, "a step in brackets, such as (move hall cellar),");
        return WITS_NONE;
    }
    const wt_sexpr *name = step->first;
    uint32_t schema = wt_pddl_lookup(in, &domain->schema_names, name);
    if (schema == WITS_NONE) {
        wt_speller speller =
            wt_speller_make(in->lower + name->span.begin, name->span.end - name->span.begin);
        for (uint32_t i = 0; i < domain->schemas.count; i++) {
            wt_speller_offer(&speller, domain->schemas.items[i].shown.name);
        }
        wt_error(&in->reporter, name->span, "unknown-action", "unknown action '%.*s'%s",
                 WT_PDDL_QUOTE(in, name), wt_speller_hint(&speller));
        return WITS_NONE;
    }
    const wits_schema *shown = wits_domain_schema(domain, schema);
    if (!wt_pddl_check_count(in, step, shown->parameters, shown->parameter_count)) {
        return WITS_NONE;
    }
    for (const wt_sexpr *item = name->next; item; item = item->next) {
        if ((*objects++ = wt_pddl_object(in, item)) == WITS_NONE) {
            return WITS_NONE;
        }
    }
    return schema;
}

static void point_at_condition(const wt_pddl_reader *in, const wits_validator *validator,
                               const wt_source *source) {
    if (validator->objected && validator->objected->span.end) {
        wt_reporter reporter = {.log = in->reporter.log, .source = source};
        wt_note(&reporter, validator->objected->span, "required-here", "it is required here");
    }
}

static wits_status take_steps(wt_pddl_reader *in, wits_validator *validator, const wt_sexpr *file,
                              uint32_t *length) {
    wits_span last = {0, 0};
    for (const wt_sexpr *step = file->first; step; step = step->next) {
        if (is_decoration(in, step)) {
            continue;
        }
        uint32_t objects[WT_MOST_ARGUMENTS];
        uint32_t schema = read_step(in, step, objects);
        if (schema == WITS_NONE) {
            return WITS_ERROR_INPUT;
        }
        wits_status status = wits_validator_step(validator, schema, objects);
        if (status == WITS_ERROR_INPUT) {
            wt_error(&in->reporter, step->span, "step-fails", "step %u, %.*s, cannot be taken: %s",
                     (unsigned)*length + 1, WT_PDDL_QUOTE(in, step), validator->objection);
            point_at_condition(in, validator, &in->domain->source);
        } else if (status == WITS_ERROR_LIMIT) {
            wt_error(&in->reporter, step->span, "too-many-cases",
                     "step %u, %.*s, cannot be judged: %s", (unsigned)*length + 1,
                     WT_PDDL_QUOTE(in, step), validator->objection);
        }
        if (status != WITS_OK) {
            return status;
        }
        ++*length;
        last = step->span;
    }
    wits_status status = wits_validator_check_goal(validator);
    if (status == WITS_ERROR_INPUT) {
        wt_error(&in->reporter, last, "goal-not-reached",
                 "the plan ends after %u step%s without reaching the goal: %s", (unsigned)*length,
                 *length == 1 ? "" : "s", validator->objection);
        point_at_condition(in, validator, &validator->problem->source);
    } else if (status == WITS_ERROR_LIMIT) {
        wt_error(&in->reporter, last, "too-many-cases", "the goal cannot be judged: %s",
                 validator->objection);
    }
    return status;
}

wits_status wits_plan_validate(const wits_problem *problem, const wits_pddl_def *def,
                               uint32_t *length, double *cost) {
    *length = 0;
    *cost = 0;
    wits_validator *validator;
    wits_status status = wits_validator_create(problem, &validator);
    if (status != WITS_OK) {
        return status;
    }
    wt_region region = wt_region_make(validator->allocator);
    wt_source source;
    wt_pddl_reader in;
    const wt_sexpr *file;
    status = wt_pddl_open(&in, problem->domain->runtime, def, &region, &source, &file);
    if (file) {
        in.domain = problem->domain;
        in.objects = &problem->objects;
        status = take_steps(&in, validator, file, length);
        *cost = validator->cost;
    }
    status = wt_pddl_close(&in, status);
    wt_region_free(&region);
    wits_validator_destroy(validator);
    return status;
}
