#include "planner/validator.h"

enum {
    MOST_TRIES = 1 << 28,
    TRIES_IN_A_CHANGE = 16 // It takes memory too.
};

static size_t validator_size(const wits_problem *problem) {
    return sizeof(wits_validator) +
           (size_t)(problem->domain->stratum_count + 1) * WT_MOST_VARIABLES * sizeof(uint32_t);
}

// Finds a fact, or adds it as false. Gives WITS_NONE if memory runs out.
static uint32_t row_of(wits_validator *validator, wt_judged_facts *facts, uint32_t predicate,
                       const uint32_t *objects) {
    uint32_t arity = wt_predicate_arity(validator->problem->domain, predicate);
    uint32_t row =
        WT_RESERVE(validator->allocator, &facts->holds, (size_t)facts->holds.count + 1)
            ? wt_tuples_add(&facts->rows, validator->allocator, predicate, objects, arity)
            : WITS_NONE;
    if (row == facts->holds.count) {
        facts->holds.items[facts->holds.count++] = false;
    }
    validator->failed |= row == WITS_NONE;
    return row;
}

wits_status wits_validator_create(const wits_problem *problem, wits_validator **validator) {
    const wits_allocator *allocator = problem->region.allocator;
    wits_validator *made = *validator = wt_calloc(allocator, 1, validator_size(problem));
    if (!made) {
        return WITS_ERROR_MEMORY;
    }
    made->problem = problem;
    made->allocator = allocator;
    made->settling = WITS_NONE;
    made->most_tries = MOST_TRIES;
    for (uint32_t i = 0; i < wt_tuples_count(&problem->facts); i++) {
        if (row_of(made, &made->facts, wt_tuple_head(&problem->facts, i),
                   wt_tuple_items(&problem->facts, i)) == WITS_NONE) {
            wits_validator_destroy(made);
            *validator = NULL;
            return WITS_ERROR_MEMORY;
        }
        made->facts.holds.items[i] = true;
    }
    return WITS_OK;
}

void wits_validator_destroy(wits_validator *validator) {
    if (validator) {
        const wits_allocator *allocator = validator->allocator;
        wt_tuples_free(&validator->facts.rows, allocator);
        WT_FREE_ARRAY(allocator, &validator->facts.holds);
        wt_tuples_free(&validator->derived.rows, allocator);
        WT_FREE_ARRAY(allocator, &validator->derived.holds);
        WT_FREE_ARRAY(allocator, &validator->unsettled);
        WT_FREE_ARRAY(allocator, &validator->changes);
        wt_free(allocator, validator, validator_size(validator->problem));
    }
}

typedef struct scope {
    wits_validator *validator;
    const wt_variables *variables;
    uint32_t *binding;
} scope;

// Binds a variable to the first object of its type from `from` on.
static bool bind_from(const scope *in, uint32_t variable, uint32_t from) {
    const wits_problem *problem = in->validator->problem;
    for (uint32_t object = from; object < problem->objects.all.count; object++) {
        if (wt_object_fits(problem, object, in->variables->types[variable])) {
            in->binding[variable] = object;
            return true;
        }
    }
    return false;
}

static bool is_spent(const wits_validator *validator) {
    return validator->tries > validator->most_tries;
}

// Why what was just judged cannot be trusted, or WITS_OK.
static wits_status trouble(wits_validator *validator) {
    if (is_spent(validator)) {
        wt_buffer text = wt_buffer_in(validator->objection, sizeof validator->objection);
        wt_buffer_printf(&text, "its quantifiers have more than %u cases to try",
                         (unsigned)validator->most_tries);
        wt_buffer_text(&text);
        return WITS_ERROR_LIMIT;
    }
    return validator->failed ? WITS_ERROR_MEMORY : WITS_OK;
}

// Counts through all bindings of `count` variables: those in `listed`, or else from `first` on.
static bool next_binding(const scope *in, const uint32_t *listed, uint32_t first, uint32_t count,
                         bool *begun) {
    if (is_spent(in->validator)) {
        return false;
    }
    in->validator->tries++;
    bool beginning = !*begun;
    *begun = true;
    for (uint32_t i = count; i-- > 0;) {
        uint32_t variable = listed ? listed[i] : first + i;
        if (!beginning && bind_from(in, variable, in->binding[variable] + 1)) {
            return true;
        }
        if (!bind_from(in, variable, 0)) {
            return false;
        }
    }
    return beginning;
}

static bool holds(const scope *in, const wt_formula *formula);

static bool follows(wits_validator *validator, uint32_t row) {
    const wits_problem *problem = validator->problem;
    const wits_domain *domain = problem->domain;
    uint32_t predicate = wt_tuple_head(&validator->derived.rows, row);
    uint32_t *binding = validator->bindings + (validator->settling + 1) * WT_MOST_VARIABLES;
    for (uint32_t i = 0; i < domain->derivations.count; i++) {
        const wt_derivation *rule = &domain->derivations.items[i];
        bool fits = rule->predicate == predicate;
        for (uint32_t k = 0; fits && k < wt_predicate_arity(domain, predicate); k++) {
            binding[k] = wt_tuple_items(&validator->derived.rows, row)[k];
            fits = wt_object_fits(problem, binding[k], rule->variables.types[k]);
        }
        if (fits && holds(&(scope){validator, &rule->variables, binding}, rule->body)) {
            return true;
        }
    }
    return false;
}

// Works out the derived facts from `first` on, and those of their stratum that they ask about.
static void settle(wits_validator *validator, uint32_t first, uint32_t stratum) {
    uint32_t outer = validator->settling;
    validator->settling = stratum;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = first; i < validator->unsettled.count; i++) {
            uint32_t row = validator->unsettled.items[i];
            if (!validator->derived.holds.items[row] && follows(validator, row)) {
                validator->derived.holds.items[row] = changed = true;
            }
        }
    }
    validator->unsettled.count = first;
    validator->settling = outer;
}

static bool fact_holds(const scope *in, const wt_formula *fact) {
    wits_validator *validator = in->validator;
    const wt_predicate *predicate = wt_predicate_at(validator->problem->domain, fact->index);
    wt_judged_facts *facts = predicate->shown.derived ? &validator->derived : &validator->facts;
    uint32_t row = wt_formula_find(fact, in->binding, &facts->rows);
    if (row == WITS_NONE && predicate->shown.derived) {
        uint32_t objects[WT_MOST_ARGUMENTS];
        wt_formula_objects(fact, in->binding, objects);
        row = row_of(validator, facts, fact->index, objects);
        if (row == WITS_NONE || !WT_PUSH(validator->allocator, &validator->unsettled, row)) {
            validator->failed = true;
            return false;
        }
        if (predicate->stratum != validator->settling) {
            settle(validator, validator->unsettled.count - 1, predicate->stratum);
        }
    }
    return row != WITS_NONE && facts->holds.items[row];
}

static bool holds(const scope *in, const wt_formula *formula) {
    bool all = formula->kind == WT_FORMULA_AND || formula->kind == WT_FORMULA_FORALL;
    switch (formula->kind) {
    case WT_FORMULA_FACT:
        return fact_holds(in, formula) != formula->negated;
    case WT_FORMULA_EQUAL:
        return wt_equality_holds(formula, in->binding);
    case WT_FORMULA_AND:
    case WT_FORMULA_OR:
        for (const wt_formula *part = formula->first; part; part = part->next) {
            if (holds(in, part) != all) {
                return !all;
            }
        }
        return all;
    default:
        for (bool begun = false;
             next_binding(in, NULL, formula->first_variable, formula->count, &begun);) {
            if (holds(in, formula->first) != all) {
                return !all;
            }
        }
        return all;
    }
}

static wt_buffer begin_objection(wits_validator *validator, const wt_formula *about) {
    validator->objected = about;
    return wt_buffer_in(validator->objection, sizeof validator->objection);
}

// Names the smallest part of a false condition that is to blame.
static wits_status object_to(const scope *in, const wt_formula *formula) {
    while (trouble(in->validator) == WITS_OK &&
           (formula->kind == WT_FORMULA_AND || formula->kind == WT_FORMULA_FORALL)) {
        // Judging a forall leaves its variables bound to the case that fails.
        (void)holds(in, formula);
        formula = formula->first;
        while (formula->next && holds(in, formula)) {
            formula = formula->next;
        }
    }
    if (trouble(in->validator) != WITS_OK) {
        return trouble(in->validator);
    }
    wt_buffer text = begin_objection(in->validator, formula);
    wt_formula_print(&text, in->validator->problem, in->variables, formula, in->binding);
    wt_buffer_add_string(&text, " is false");
    wt_buffer_text(&text);
    return WITS_ERROR_INPUT;
}

static wits_status require(const scope *in, const wt_formula *condition) {
    if (!holds(in, condition)) {
        return object_to(in, condition);
    }
    return trouble(in->validator);
}

static wits_status bind_parameters(const scope *in, const wits_schema *schema,
                                   const uint32_t *objects) {
    const wits_problem *problem = in->validator->problem;
    for (uint32_t i = 0; i < schema->parameter_count; i++) {
        if (!objects || objects[i] >= problem->objects.all.count) {
            return WITS_ERROR_ARGUMENT;
        }
        if (!wt_object_fits(problem, objects[i], in->variables->types[i])) {
            wt_buffer text = begin_objection(in->validator, NULL);
            wt_buffer_printf(&text, "%s must have the type %s, and '%s' does not",
                             schema->parameters[i].name, schema->parameters[i].type,
                             wits_problem_object_name(problem, objects[i]));
            wt_buffer_text(&text);
            return WITS_ERROR_INPUT;
        }
        in->binding[i] = objects[i];
    }
    return WITS_OK;
}

static wits_status find_cost(const scope *in, const wt_schema *schema, double *cost) {
    const wits_problem *problem = in->validator->problem;
    *cost = problem->has_costs ? schema->cost : 1;
    for (const wt_formula *term = schema->cost_terms; term && problem->has_costs;
         term = term->next) {
        uint32_t row = wt_formula_find(term, in->binding, &problem->valued);
        if (row == WITS_NONE) {
            wt_buffer text = begin_objection(in->validator, term);
            wt_formula_print_call(&text, problem, in->variables,
                                  wits_domain_function(problem->domain, term->index)->name, term,
                                  in->binding);
            wt_buffer_add_string(&text, ", its cost, has no value");
            wt_buffer_text(&text);
            return WITS_ERROR_INPUT;
        }
        *cost += problem->values.items[row];
    }
    return WITS_OK;
}

static void list_changes(const scope *in, const wt_schema_effect *effect) {
    wits_validator *validator = in->validator;
    for (bool begun = false;
         effect->facts && next_binding(in, effect->variables, 0, effect->variable_count, &begun);) {
        if (!holds(in, effect->condition)) {
            continue;
        }
        for (const wt_formula *fact = effect->facts; fact; fact = fact->next) {
            uint32_t objects[WT_MOST_ARGUMENTS];
            wt_formula_objects(fact, in->binding, objects);
            uint32_t row = row_of(validator, &validator->facts, fact->index, objects);
            validator->tries += TRIES_IN_A_CHANGE;
            validator->failed |=
                !WT_PUSH(validator->allocator, &validator->changes, row * 2 + fact->negated);
        }
    }
}

static scope begin(wits_validator *validator, const wt_variables *variables) {
    validator->failed = false;
    validator->tries = 0;
    validator->objection[0] = '\0';
    validator->changes.count = validator->derived.holds.count = 0;
    wt_tuples_clear(&validator->derived.rows);
    return (scope){validator, variables, validator->bindings};
}

wits_status wits_validator_step(wits_validator *validator, uint32_t schema,
                                const uint32_t *objects) {
    const wits_domain *domain = validator->problem->domain;
    if (schema >= domain->schemas.count) {
        return WITS_ERROR_ARGUMENT;
    }
    const wt_schema *action = &domain->schemas.items[schema];
    scope in = begin(validator, &action->variables);
    double cost = 0;
    wits_status status = bind_parameters(&in, &action->shown, objects);
    status = status == WITS_OK ? require(&in, action->precondition) : status;
    status = status == WITS_OK ? find_cost(&in, action, &cost) : status;
    if (status != WITS_OK) {
        return status;
    }
    for (const wt_schema_effect *effect = action->effects; effect; effect = effect->next) {
        list_changes(&in, effect);
    }
    if (trouble(validator) != WITS_OK) {
        return trouble(validator);
    }
    // A fact that is both deleted and added holds afterwards.
    for (uint32_t adding = 0; adding < 2; adding++) {
        for (uint32_t i = 0; i < validator->changes.count; i++) {
            if (validator->changes.items[i] % 2 != adding) {
                validator->facts.holds.items[validator->changes.items[i] / 2] = adding;
            }
        }
    }
    validator->cost += cost;
    return WITS_OK;
}

wits_status wits_validator_check_goal(wits_validator *validator) {
    scope in = begin(validator, &validator->problem->goal_variables);
    return require(&in, &validator->problem->goal);
}

const char *wits_validator_objection(const wits_validator *validator) {
    return validator->objection;
}

double wits_validator_cost(const wits_validator *validator) {
    return validator->cost;
}

bool wits_validator_next_fact(const wits_validator *validator, uint32_t *cursor,
                              wits_instance *fact) {
    while (*cursor < validator->facts.holds.count) {
        uint32_t row = (*cursor)++;
        if (validator->facts.holds.items[row]) {
            *fact = wt_fact_instance(validator->problem->domain, &validator->facts.rows, row);
            return true;
        }
    }
    return false;
}
