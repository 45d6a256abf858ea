#include "planner/blame.h"

enum {
    MOST_WORK = 1 << 22,
    // A fact that no action could make true is a worse fault than any number of others.
    FIXED_FAULT = 1 << 10,
    MOST_FIXED_FAULTS = 3,
    HOPELESS = 1 << 30
};

void wt_blame_free(wt_blame *blame) {
    wt_tuples_free(&blame->literals, blame->allocator);
    wt_tuples_free(&blame->ways, blame->allocator);
    WT_FREE_ARRAY(blame->allocator, &blame->suspects);
}

// A schema's effect or a derivation, with some variables bound so that it makes a suspect hold.
typedef struct way {
    wt_blame *blame;
    const wt_variables *variables;
    const wt_formula *conditions[2]; // Each is an `and`.
    uint32_t schema;                 // Or WITS_NONE.
    const wt_schema_effect *effect;
    uint32_t parameter_count;
} way;

static bool is_reached(const wt_blame *blame, wits_literal literal) {
    uint32_t fact = wt_relaxed_fact(blame->task, literal);
    return fact == WITS_NONE || blame->levels->cost[fact] != WT_DEAD_END;
}

static bool can_hold(const wt_blame *blame, uint32_t row, bool negated) {
    const wits_task *task = blame->task;
    if (row == WITS_NONE) {
        return negated;
    }
    if (task->atom_of_row[row] != WITS_NONE) {
        wits_literal literal = wits_literal_make(task->atom_of_row[row], negated);
        uint32_t relaxed = wt_relaxed_fact(task, literal);
        // A one-shot task lacks the achievers of what its goal does not need.
        if (task->reusable ||
            (relaxed != WITS_NONE && wt_range_count(wt_list(&task->relaxed.achievers, relaxed)))) {
            return is_reached(blame, literal);
        }
    }
    return task->can_hold[wits_literal_make(row, negated)];
}

static uint32_t faults(const way *in, const wt_formula *formula);

// Over the objects of a quantifier's variables from `at` on. If it is to `settle`, it leaves them
// bound to the case that is to blame.
static uint32_t quantified_faults(const way *in, const wt_formula *formula, uint32_t at,
                                  bool settle) {
    const wits_problem *problem = in->blame->task->problem;
    if (at == formula->count) {
        return faults(in, formula->first);
    }
    bool all = formula->kind == WT_FORMULA_FORALL;
    uint32_t *binding = &in->blame->binding[formula->first_variable + at];
    uint32_t result = all ? 0 : HOPELESS;
    uint32_t blamed = WITS_NONE;
    for (uint32_t object = 0; object < problem->objects.all.count && in->blame->work++ < MOST_WORK;
         object++) {
        if (wt_object_fits(problem, object, in->variables->types[formula->first_variable + at])) {
            *binding = object;
            uint32_t found = quantified_faults(in, formula, at + 1, false);
            if (all ? found > result : found < result) {
                result = found;
                blamed = object;
            }
        }
    }
    *binding = blamed;
    if (settle && blamed != WITS_NONE) {
        quantified_faults(in, formula, at + 1, true);
    }
    return result;
}

// 0 if the formula can hold.
static uint32_t faults(const way *in, const wt_formula *formula) {
    in->blame->work++;
    if (formula->kind == WT_FORMULA_EQUAL) {
        return wt_equality_holds(formula, in->blame->binding) ? 0 : 2 * FIXED_FAULT;
    }
    if (formula->kind == WT_FORMULA_FACT) {
        const wits_predicate *predicate =
            wits_domain_predicate(in->blame->task->problem->domain, formula->index);
        bool changes =
            predicate->derived || (formula->negated ? predicate->deleted : predicate->added);
        uint32_t row = wt_formula_find(formula, in->blame->binding, &in->blame->task->rows);
        const wits_task *task = in->blame->task;
        // What the world may yet change, as when a shop is closed, is the nearer miss.
        bool settled = task->reusable && (row == WITS_NONE || task->atom_of_row[row] == WITS_NONE);
        uint32_t fixed = FIXED_FAULT + (settled ? FIXED_FAULT / 4 : 0);
        return can_hold(in->blame, row, formula->negated) ? 0 : changes ? 1 : fixed;
    }
    if (formula->kind == WT_FORMULA_FORALL || formula->kind == WT_FORMULA_EXISTS) {
        return quantified_faults(in, formula, 0, false);
    }
    bool all = formula->kind == WT_FORMULA_AND;
    uint32_t result = all ? 0 : HOPELESS;
    for (const wt_formula *part = formula->first; part; part = part->next) {
        uint32_t found = faults(in, part);
        result = WT_MIN(all ? result + found : WT_MIN(result, found), HOPELESS);
    }
    return result;
}

// The literal that is most to blame for a formula's faults, with its variables bound; or NULL.
static const wt_formula *worst_literal(const way *in, const wt_formula *formula) {
    while (formula && formula->kind > WT_FORMULA_EQUAL) {
        const wt_formula *worst = formula->first;
        if (formula->kind >= WT_FORMULA_FORALL) {
            quantified_faults(in, formula, 0, true);
            for (uint32_t i = 0; i < formula->count; i++) {
                worst = in->blame->binding[formula->first_variable + i] == WITS_NONE ? NULL : worst;
            }
        }
        uint32_t most = worst && worst->next ? faults(in, worst) : 0;
        for (const wt_formula *part = worst ? worst->next : NULL; part; part = part->next) {
            uint32_t found = faults(in, part);
            if (formula->kind == WT_FORMULA_AND ? found > most : found < most) {
                worst = part;
                most = found;
            }
        }
        formula = worst;
    }
    return formula;
}

static uint32_t add_suspect(wt_blame *blame, uint32_t head, const uint32_t *objects, uint32_t count,
                            wt_suspect suspect) {
    const wits_allocator *allocator = blame->allocator;
    uint32_t row = wt_tuples_add(&blame->literals, allocator, head, objects, count);
    if (row == WITS_NONE ||
        (row == blame->suspects.count && !WT_PUSH(allocator, &blame->suspects, suspect))) {
        blame->failed = true;
    }
    return blame->failed ? WITS_NONE : row;
}

static uint32_t note_way(const way *in) {
    wt_blame *blame = in->blame;
    if (in->schema == WITS_NONE) {
        return WITS_NONE;
    }
    uint32_t row = wt_tuples_add(&blame->ways, blame->allocator, in->schema, blame->binding,
                                 in->parameter_count);
    blame->failed |= row == WITS_NONE;
    return row;
}

// Whether a fact could hold for some other choice of the variables that the suspect left open.
static bool fits_otherwise(const wt_blame *blame, const wt_formula *fact) {
    const wt_tuples *rows = &blame->task->rows;
    for (uint32_t row = 0; row < wt_tuples_count(rows); row++) {
        bool fits = wt_tuple_head(rows, row) == fact->index && can_hold(blame, row, false);
        for (uint32_t i = 0; fits && i < fact->count; i++) {
            uint32_t object = wt_argument_value(fact->arguments[i], blame->given);
            fits = object == WITS_NONE || object == wt_tuple_items(rows, row)[i];
        }
        if (fits) {
            return true;
        }
    }
    return false;
}

// Where no object would do, naming one would mislead.
static void forget_choices(wt_blame *blame, const wt_formula *part) {
    if (part->kind == WT_FORMULA_FACT && !part->negated && !fits_otherwise(blame, part)) {
        for (uint32_t i = 0; i < part->count; i++) {
            if (part->arguments[i] & WT_VARIABLE_BIT) {
                uint32_t variable = part->arguments[i] & ~WT_VARIABLE_BIT;
                blame->binding[variable] = blame->given[variable];
            }
        }
    }
}

static uint32_t suspect_part(const way *in, const wt_formula *part, uint32_t parent) {
    const wt_formula *literal = worst_literal(in, part);
    uint32_t objects[WT_MOST_ARGUMENTS];
    if (!literal) {
        return WITS_NONE;
    }
    wt_formula_objects(literal, in->blame->binding, objects);
    uint32_t predicate = literal->kind == WT_FORMULA_FACT ? literal->index : WT_EQUALITY_PREDICATE;
    return add_suspect(in->blame, predicate * 2 + literal->negated, objects, literal->count,
                       (wt_suspect){parent, note_way(in), literal->span});
}

// What is known so far of the ways to one suspect.
typedef struct inquiry {
    uint32_t suspect;
    uint32_t allowed; // Faults.
    bool open;        // Some way lacks only what other actions might bring about.
    uint32_t culprit; // Of the best way that has a fixed fault.
} inquiry;

// Whether binding `variable` has just made a literal whole. WITS_NONE asks if it is whole at all.
static bool completes(const way *in, const wt_formula *literal, uint32_t variable) {
    bool named = variable == WITS_NONE;
    for (uint32_t i = 0; literal->kind <= WT_FORMULA_EQUAL && i < literal->count; i++) {
        if (wt_argument_value(literal->arguments[i], in->blame->binding) == WITS_NONE) {
            return false;
        }
        named |= literal->arguments[i] == (variable | WT_VARIABLE_BIT);
    }
    return named && literal->kind <= WT_FORMULA_EQUAL;
}

// Of the parts that a variable completes or, if the way is `whole`, of them all.
static uint32_t way_faults(const way *in, uint32_t variable, bool whole) {
    uint64_t total = 0;
    for (size_t i = 0; i < WT_COUNT(in->conditions) && in->conditions[i]; i++) {
        for (const wt_formula *part = in->conditions[i]->first; part; part = part->next) {
            total += whole || completes(in, part, variable) ? faults(in, part) : 0;
        }
    }
    return (uint32_t)WT_MIN(total, HOPELESS);
}

static void judge(const way *in, inquiry *about) {
    wt_blame *blame = in->blame;
    uint32_t total = way_faults(in, WITS_NONE, true);
    if (total > about->allowed) {
        return;
    }
    if (total == 0) {
        blame->forbidden_way = note_way(in);
    }
    for (size_t i = 0; i < WT_COUNT(in->conditions) && in->conditions[i]; i++) {
        for (const wt_formula *part = in->conditions[i]->first; part; part = part->next) {
            uint32_t found = faults(in, part);
            if (found && total < FIXED_FAULT) {
                about->open = true;
                suspect_part(in, part, about->suspect);
            } else if (found >= FIXED_FAULT) {
                uint32_t chosen[WT_MOST_VARIABLES];
                memcpy(chosen, blame->binding, in->variables->count * sizeof *chosen);
                forget_choices(blame, part);
                about->culprit = suspect_part(in, part, about->suspect);
                memcpy(blame->binding, chosen, in->variables->count * sizeof *chosen);
                about->allowed = total - 1;
                return;
            }
        }
    }
}

// Binds the way's parameters from `at` on, and then its effect's variables.
static void try_bindings(const way *in, inquiry *about, uint32_t at, uint32_t so_far) {
    wt_blame *blame = in->blame;
    const wits_problem *problem = blame->task->problem;
    if (at == in->parameter_count + (in->effect ? in->effect->variable_count : 0)) {
        judge(in, about);
        return;
    }
    uint32_t variable = in->effect && at >= in->parameter_count
                            ? in->effect->variables[at - in->parameter_count]
                            : at;
    uint32_t given = blame->binding[variable];
    uint32_t end = given == WITS_NONE ? problem->objects.all.count : given + 1;
    for (uint32_t object = given == WITS_NONE ? 0 : given;
         object < end && blame->work++ < MOST_WORK; object++) {
        blame->binding[variable] = object;
        if (wt_object_fits(problem, object, in->variables->types[variable])) {
            uint32_t total = so_far + (given == WITS_NONE ? way_faults(in, variable, false) : 0);
            if (total <= about->allowed) {
                try_bindings(in, about, at + 1, total);
            }
        }
    }
    blame->binding[variable] = given;
}

// `arguments` is NULL for a derivation, whose first variables are the fact's.
static void try_way(const way *in, inquiry *about, const uint32_t *arguments, uint32_t count) {
    uint32_t *binding = in->blame->binding;
    const uint32_t *objects = wt_tuple_items(&in->blame->literals, about->suspect);
    memset(binding, 0xFF, in->variables->count * sizeof *binding);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t argument = arguments ? arguments[i] : i | WT_VARIABLE_BIT;
        uint32_t bound = wt_argument_value(argument, binding);
        if (bound == WITS_NONE) {
            binding[argument & ~WT_VARIABLE_BIT] = objects[i];
        } else if (bound != objects[i]) {
            return;
        }
    }
    memcpy(in->blame->given, binding, in->variables->count * sizeof *binding);
    try_bindings(in, about, 0, way_faults(in, WITS_NONE, false));
}

static void try_ways(wt_blame *blame, inquiry *about) {
    const wits_domain *domain = blame->task->problem->domain;
    uint32_t head = wt_tuple_head(&blame->literals, about->suspect);
    for (uint32_t i = 0; i < domain->schemas.count; i++) {
        const wt_schema *schema = &domain->schemas.items[i];
        for (const wt_schema_effect *effect = schema->effects; effect; effect = effect->next) {
            way in = {
                blame,  &schema->variables,           {schema->precondition, effect->condition}, i,
                effect, schema->shown.parameter_count};
            for (const wt_formula *fact = effect->facts; fact; fact = fact->next) {
                if (fact->index * 2 + fact->negated == head) {
                    try_way(&in, about, fact->arguments, fact->count);
                }
            }
        }
    }
    for (uint32_t i = 0; i < domain->derivations.count; i++) {
        const wt_derivation *rule = &domain->derivations.items[i];
        way in = {blame,
                  &rule->variables,
                  {rule->body, NULL},
                  WITS_NONE,
                  NULL,
                  wt_predicate_arity(domain, rule->predicate)};
        if (rule->predicate * 2 == head) {
            try_way(&in, about, NULL, in.parameter_count);
        }
    }
}

// Gives true if the chain ends at this suspect, or just behind it.
static bool question(wt_blame *blame, uint32_t suspect) {
    inquiry about = {.suspect = suspect, .allowed = FIXED_FAULT - 1, .culprit = WITS_NONE};
    blame->culprit = suspect;
    try_ways(blame, &about);
    if (blame->forbidden_way != WITS_NONE) {
        blame->cause = WITS_OBSTACLE_FORBIDDEN;
        return true;
    }
    if (about.open || blame->work >= MOST_WORK) {
        return false;
    }
    for (uint32_t fixed = 1; fixed <= MOST_FIXED_FAULTS && about.culprit == WITS_NONE; fixed++) {
        about.allowed = (fixed + 1) * FIXED_FAULT - 1;
        try_ways(blame, &about);
    }
    blame->culprit = about.culprit == WITS_NONE ? suspect : about.culprit;
    blame->cause = WITS_OBSTACLE_NO_WAY;
    return true;
}

static void suspect_goal(wt_blame *blame, const wt_range *goal) {
    const wits_problem *problem = blame->task->problem;
    const wt_lost_goal *lost = blame->lost;
    if (lost) {
        add_suspect(blame, lost->predicate * 2 + lost->negated, lost->objects,
                    wt_predicate_arity(problem->domain, lost->predicate),
                    (wt_suspect){WITS_NONE, WITS_NONE, {0, 0}});
        return;
    }
    if (!goal) {
        way in = {.blame = blame, .variables = &problem->goal_variables, .schema = WITS_NONE};
        if (faults(&in, &problem->goal)) {
            suspect_part(&in, &problem->goal, WITS_NONE);
        }
        return;
    }
    WT_EACH(literal, *goal) {
        wits_instance fact = wits_task_atom(blame->task, wits_literal_atom(*literal.at));
        if (!blame->suspects.count && fact.index != WITS_NONE && !is_reached(blame, *literal.at)) {
            add_suspect(blame, fact.index * 2 + wits_literal_negated(*literal.at), fact.objects,
                        fact.object_count, (wt_suspect){WITS_NONE, WITS_NONE, {0, 0}});
        }
    }
}

void wt_blame_find(wt_blame *blame, const wt_range *goal) {
    blame->culprit = blame->forbidden_way = WITS_NONE;
    blame->cause = WITS_OBSTACLE_CIRCLE;
    suspect_goal(blame, goal);
    if (blame->work >= MOST_WORK) {
        return;
    }
    for (uint32_t suspect = 0; suspect < blame->suspects.count && !blame->failed; suspect++) {
        if (question(blame, suspect) || blame->work >= MOST_WORK) {
            return;
        }
    }
}
