#include "planner/faults.h"

enum {
    MOST_FIXED_FAULTS = 3,
    MOST_SURVEY_WORK = 1 << 16,
    MOST_ACTION_WORK = 1 << 14
};

void wt_blame_free(wt_blame *blame) {
    wt_tuples_free(&blame->literals, blame->allocator);
    wt_tuples_free(&blame->ways, blame->allocator);
    WT_FREE_ARRAY(blame->allocator, &blame->suspects);
}

static bool is_about_an_action(const wt_blame *blame) {
    return blame->lost && blame->lost->predicate == WT_ACTION_PREDICATE;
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

static uint32_t note_way(const wt_way *in) {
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
        bool fits = wt_tuple_head(rows, row) == fact->index && wt_blame_can_hold(blame, row, false);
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

static uint32_t suspect_part(const wt_way *in, const wt_formula *part, uint32_t parent) {
    const wt_formula *literal = wt_worst_literal(in, part);
    uint32_t objects[WT_MOST_ARGUMENTS];
    if (!literal) {
        return WITS_NONE;
    }
    wt_formula_objects(literal, in->blame->binding, objects);
    uint32_t predicate = literal->kind == WT_FORMULA_FACT ? literal->index : WT_EQUALITY_PREDICATE;
    return add_suspect(in->blame, predicate * 2 + literal->negated, objects, literal->count,
                       (wt_suspect){.parent = parent, .way = note_way(in), .span = literal->span});
}

// What is known so far of the ways to one suspect.
typedef struct inquiry {
    uint32_t suspect;
    uint32_t allowed; // Faults.
    bool open;        // Some way lacks only what other actions might bring about.
    uint32_t culprit; // Of the best way that has a fixed fault.
    uint32_t fewest;  // Faults of an open way, or 0 to leave the nearest one unnoted.
    bool lists_all;   // Every way with a fixed fault is noted, not only the best.
    bool wants_one;   // The first open way will do.
} inquiry;

static void note_other(wt_blame *blame, uint32_t suspect) {
    bool known = suspect == WITS_NONE || suspect == blame->culprit;
    for (uint32_t i = 0; i < blame->other_count; i++) {
        known |= blame->others[i] == suspect;
    }
    if (!known && blame->other_count < WT_COUNT(blame->others)) {
        blame->others[blame->other_count++] = suspect;
    }
}

// Whether binding `variable` has just made a literal whole. WITS_NONE asks if it is whole at all.
static bool completes(const wt_way *in, const wt_formula *literal, uint32_t variable) {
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
static uint32_t way_faults(const wt_way *in, uint32_t variable, bool whole) {
    uint64_t total = 0;
    for (size_t i = 0; i < WT_COUNT(in->conditions) && in->conditions[i]; i++) {
        for (const wt_formula *part = in->conditions[i]->first; part; part = part->next) {
            total += whole || completes(in, part, variable) ? wt_faults(in, part) : 0;
        }
    }
    return (uint32_t)WT_MIN(total, WT_HOPELESS);
}

// `lack` is one of the `faults` of an open way to the suspect.
static void note_lack(const wt_way *in, inquiry *about, uint32_t lack, uint32_t faults) {
    if (lack == WITS_NONE || faults >= about->fewest) {
        return;
    }
    uint32_t way = note_way(in);
    wt_suspect *suspects = in->blame->suspects.items;
    about->fewest = faults;
    suspects[about->suspect].nearest = lack;
    if (suspects[lack].parent == about->suspect) {
        suspects[lack].way = way;
    }
}

static void judge(const wt_way *in, inquiry *about) {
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
            uint32_t found = wt_faults(in, part);
            if (found && total < WT_FIXED_FAULT) {
                about->open = true;
                note_lack(in, about, suspect_part(in, part, about->suspect), total);
            } else if (found >= WT_FIXED_FAULT) {
                uint32_t chosen[WT_MOST_VARIABLES];
                memcpy(chosen, blame->binding, in->variables->count * sizeof *chosen);
                forget_choices(blame, part);
                about->culprit = suspect_part(in, part, about->suspect);
                memcpy(blame->binding, chosen, in->variables->count * sizeof *chosen);
                if (about->lists_all) {
                    note_other(blame, about->culprit);
                } else {
                    about->allowed = total - 1;
                }
                return;
            }
        }
    }
}

// Binds the way's parameters from `at` on, and then its effect's variables.
static void try_bindings(const wt_way *in, inquiry *about, uint32_t at, uint32_t so_far) {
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
         object < end && !(about->open && about->wants_one) && blame->work++ < WT_MOST_BLAME_WORK;
         object++) {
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
static void try_way(const wt_way *in, inquiry *about, const uint32_t *arguments, uint32_t count) {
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

static void try_schema(wt_blame *blame, inquiry *about, uint32_t index) {
    const wt_schema *schema = &blame->task->problem->domain->schemas.items[index];
    uint32_t head = wt_tuple_head(&blame->literals, about->suspect);
    if (head == WT_ACTION_PREDICATE * 2 && index == blame->lost->schema) {
        wt_way in = {.blame = blame,
                     .variables = &schema->variables,
                     .conditions = {schema->precondition},
                     .schema = index,
                     .parameter_count = schema->shown.parameter_count};
        try_way(&in, about, NULL, 0);
    }
    for (const wt_schema_effect *effect = schema->effects; effect; effect = effect->next) {
        wt_way in = {.blame = blame,
                     .variables = &schema->variables,
                     .conditions = {schema->precondition, effect->condition},
                     .schema = index,
                     .effect = effect,
                     .parameter_count = schema->shown.parameter_count};
        for (const wt_formula *fact = effect->facts; fact; fact = fact->next) {
            if (fact->index * 2 + fact->negated == head) {
                try_way(&in, about, fact->arguments, fact->count);
            }
        }
    }
}

static void try_rules(wt_blame *blame, inquiry *about) {
    const wits_domain *domain = blame->task->problem->domain;
    uint32_t head = wt_tuple_head(&blame->literals, about->suspect);
    for (uint32_t i = 0; i < domain->derivations.count; i++) {
        const wt_derivation *rule = &domain->derivations.items[i];
        wt_way in = {blame,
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

static void try_ways(wt_blame *blame, inquiry *about) {
    for (uint32_t i = 0; i < blame->task->problem->domain->schemas.count; i++) {
        try_schema(blame, about, i);
    }
    try_rules(blame, about);
}

static bool is_equality(const wt_blame *blame, uint32_t suspect) {
    return suspect != WITS_NONE &&
           wt_tuple_head(&blame->literals, suspect) / 2 == WT_EQUALITY_PREDICATE;
}

// Gives true if the chain ends at this suspect, or just behind it.
static bool question(wt_blame *blame, uint32_t suspect) {
    inquiry about = {.suspect = suspect,
                     .allowed = WT_FIXED_FAULT - 1,
                     .culprit = WITS_NONE,
                     .fewest = WT_HOPELESS,
                     .wants_one = suspect == 0 && is_about_an_action(blame)};
    blame->culprit = suspect;
    try_ways(blame, &about);
    if (blame->forbidden_way != WITS_NONE) {
        blame->cause = WITS_OBSTACLE_FORBIDDEN;
        return true;
    }
    if (about.open || blame->work >= WT_MOST_BLAME_WORK) {
        return false;
    }
    for (uint32_t fixed = 1; fixed <= MOST_FIXED_FAULTS && about.culprit == WITS_NONE; fixed++) {
        about.allowed = (fixed + 1) * WT_FIXED_FAULT - 1;
        try_ways(blame, &about);
    }
    // What an equality rules out, such as a block on itself, is seldom what was meant.
    if (is_equality(blame, about.culprit)) {
        blame->suspects.items[suspect].nearest = about.culprit;
        return false;
    }
    blame->culprit = about.culprit == WITS_NONE ? suspect : about.culprit;
    blame->cause = WITS_OBSTACLE_NO_WAY;
    return true;
}

// Notes what else shuts off a way to the suspect. A reusable task knows which facts the world may
// change, and all those count. A one-shot task cannot tell a closed shop from a road that was never
// there, so each action that no choice of objects opens names only its nearest miss.
static void survey(wt_blame *blame, uint32_t suspect) {
    bool reusable = blame->task->reusable;
    uint32_t schemas = blame->task->problem->domain->schemas.count;
    for (uint32_t i = 0; i <= schemas; i++) {
        inquiry about = {.suspect = suspect,
                         .allowed = WT_SETTLED_FAULT - 1,
                         .culprit = WITS_NONE,
                         .lists_all = reusable};
        if (i < schemas) {
            try_schema(blame, &about, i);
        } else {
            try_rules(blame, &about);
        }
        if (!about.open) {
            note_other(blame, about.culprit);
        }
    }
}

static void find_others(wt_blame *blame) {
    uint32_t forbidden_way = blame->forbidden_way;
    // The chain is the answer, so the rest gets little effort.
    blame->work = WT_MAX(blame->work, WT_MOST_BLAME_WORK - MOST_SURVEY_WORK);
    for (uint32_t suspect = 0;
         suspect < blame->suspects.count && !blame->failed && blame->work < WT_MOST_BLAME_WORK;
         suspect++) {
        survey(blame, suspect);
    }
    blame->forbidden_way = forbidden_way;
}

static void suspect_goal(wt_blame *blame, const wt_range *goal) {
    const wits_problem *problem = blame->task->problem;
    const wt_lost_goal *lost = blame->lost;
    if (lost) {
        add_suspect(
            blame, lost->predicate * 2 + lost->negated, lost->objects,
            is_about_an_action(blame) ? 0 : wt_predicate_arity(problem->domain, lost->predicate),
            (wt_suspect){.parent = WITS_NONE, .way = WITS_NONE});
        return;
    }
    if (!goal) {
        wt_way in = {.blame = blame, .variables = &problem->goal_variables, .schema = WITS_NONE};
        if (wt_faults(&in, &problem->goal)) {
            suspect_part(&in, &problem->goal, WITS_NONE);
        }
        return;
    }
    WT_EACH(literal, *goal) {
        wits_instance fact = wits_task_atom(blame->task, wits_literal_atom(*literal.at));
        if (!blame->suspects.count && fact.index != WITS_NONE &&
            !wt_blame_is_reached(blame, *literal.at)) {
            add_suspect(blame, fact.index * 2 + wits_literal_negated(*literal.at), fact.objects,
                        fact.object_count, (wt_suspect){.parent = WITS_NONE, .way = WITS_NONE});
        }
    }
}

// With no dead end to blame, the chain takes the nearest misses until it would come round again.
static void follow_nearest(wt_blame *blame) {
    const wt_suspect *suspects = blame->suspects.items;
    uint32_t at = 0;
    while (suspects[suspects[at].nearest].parent == at) {
        at = suspects[at].nearest;
    }
    blame->culprit = at;
    blame->cause = is_equality(blame, at) ? WITS_OBSTACLE_NO_WAY : WITS_OBSTACLE_CIRCLE;
}

void wt_blame_find(wt_blame *blame, const wt_range *goal) {
    blame->culprit = blame->forbidden_way = WITS_NONE;
    blame->cause = WITS_OBSTACLE_CIRCLE;
    // Nobody has asked about an action yet, so it gets little effort.
    blame->work = is_about_an_action(blame) ? WT_MOST_BLAME_WORK - MOST_ACTION_WORK : 0;
    suspect_goal(blame, goal);
    if (blame->work >= WT_MOST_BLAME_WORK) {
        return;
    }
    for (uint32_t suspect = 0; suspect < blame->suspects.count && !blame->failed; suspect++) {
        if ((!is_equality(blame, suspect) && question(blame, suspect)) ||
            blame->work >= WT_MOST_BLAME_WORK) {
            if (!is_about_an_action(blame)) {
                find_others(blame);
            } else if (blame->work >= WT_MOST_BLAME_WORK) {
                blame->culprit = WITS_NONE;
            }
            return;
        }
    }
    if (blame->suspects.count && !blame->failed) {
        follow_nearest(blame);
    }
}
