// Drafts operators from the instances that were reached. Every condition becomes a list of
// literals: an `or` turns into a derived atom with a rule for each alternative, so nothing is
// multiplied out.
#include "planner/grounder.h"

static void push(wits_grounder *grounder, wt_numbers *stack, uint32_t number) {
    wt_grounder_got(grounder, WT_PUSH(grounder->known.allocator, stack, number));
}

// Keeps the pending literals from `from` to `to` as conditions, and `effects` after them.
static wt_operator keep(wits_grounder *grounder, uint32_t from, uint32_t to,
                        const wits_literal *effects, uint32_t effect_count) {
    wt_numbers *literals = &grounder->literals;
    wt_operator op = {literals->count, to - from, effect_count};
    if (!wt_grounder_got(grounder, WT_RESERVE(grounder->known.allocator, literals,
                                              (size_t)op.first + to - from + effect_count + 1))) {
        return (wt_operator){0};
    }
    for (uint32_t i = from; i < to; i++) {
        literals->items[literals->count++] = grounder->pending.items[i];
    }
    for (uint32_t i = 0; i < effect_count; i++) {
        literals->items[literals->count++] = effects[i];
    }
    grounder->known.work += to - from + effect_count;
    return op;
}

static bool add_draft(wits_grounder *grounder, wt_ground_draft draft) {
    return wt_grounder_got(grounder, WT_PUSH(grounder->known.allocator, &grounder->drafts, draft));
}

static void add_rule(wits_grounder *grounder, uint32_t row, uint32_t from, uint32_t to) {
    wits_literal head = wits_literal_make(row, false);
    add_draft(grounder, (wt_ground_draft){keep(grounder, from, to, &head, 1), WT_DRAFT_RULE,
                                          grounder->stratum});
}

// A join over the wanted variables that skips the bindings for which `body` must be false or, if
// it is `flipped`, must be true.
static wt_join *plan_quantifier(wits_grounder *grounder, const wt_variables *variables,
                                const wt_formula *body, bool flipped) {
    bool several = body->kind == (flipped ? WT_FORMULA_OR : WT_FORMULA_AND);
    grounder->body.count = 0;
    for (const wt_formula *part = several ? body->first : body; part;
         part = several ? part->next : NULL) {
        wt_grounder_consider(grounder, part, part->negated != flipped);
    }
    return wt_join_plan(&grounder->known, variables, grounder->roles, grounder->body.items,
                        grounder->body.count, WITS_NONE);
}

static wt_join *begin_quantifier(wits_grounder *grounder, const wt_variables *variables,
                                 const wt_formula *formula) {
    wt_join **join = &grounder->quantifiers[formula->index];
    if (!*join) {
        memset(grounder->roles, WT_VARIABLE_BOUND, variables->count);
        memset(grounder->roles + formula->first_variable, WT_VARIABLE_WANTED, formula->count);
        *join = plan_quantifier(grounder, variables, formula->first,
                                formula->kind == WT_FORMULA_FORALL);
    }
    if (*join) {
        wt_join_begin(*join, WITS_NONE);
    }
    return *join;
}

static bool next_binding(wits_grounder *grounder, wt_join *join) {
    return join && wt_grounder_join(grounder, join, UINT64_MAX) == WT_JOIN_FOUND;
}

// Walks the parts of a junction, or the cases of a quantifier.
typedef struct cases {
    const wt_formula *part;
    wt_join *join;
    bool quantified;
} cases;

static cases begin_cases(wits_grounder *grounder, const wt_variables *variables,
                         const wt_formula *formula) {
    bool quantified = formula->kind == WT_FORMULA_FORALL || formula->kind == WT_FORMULA_EXISTS;
    return (cases){formula->first,
                   quantified ? begin_quantifier(grounder, variables, formula) : NULL, quantified};
}

static const wt_formula *next_case(wits_grounder *grounder, cases *walk) {
    const wt_formula *part = walk->part;
    if (walk->quantified) {
        return next_binding(grounder, walk->join) ? part : NULL;
    }
    walk->part = part ? part->next : NULL;
    return part;
}

static bool conjoin(wits_grounder *grounder, const wt_variables *variables,
                    const wt_formula *formula);

static bool conjoin_fact(wits_grounder *grounder, const wt_formula *fact) {
    wt_relation_kind kind = grounder->known.relations[fact->index].kind;
    bool assumed = kind == WT_RELATION_ASSUMED &&
                   !wt_predicate_at(grounder->domain, fact->index)->shown.derived;
    uint32_t row = assumed ? wt_grounder_add_fact(grounder, fact)
                           : wt_formula_find(fact, grounder->binding, grounder->known.rows);
    grounder->known.work++;
    if (row == WITS_NONE || kind == WT_RELATION_STATIC) {
        return (row != WITS_NONE) != fact->negated;
    }
    push(grounder, &grounder->pending, wits_literal_make(row, fact->negated));
    return true;
}

// Puts one new atom in place of the alternatives that are pending from `from` on.
static void name_choice(wits_grounder *grounder, uint32_t from, uint32_t first_end) {
    uint32_t number = grounder->choice_count++;
    uint32_t row = wt_tuples_add(grounder->known.rows, grounder->known.allocator,
                                 grounder->relation_count, &number, 1);
    wt_grounder_got(grounder, row != WITS_NONE);
    for (uint32_t i = first_end, begin = from; i < grounder->ends.count; i++) {
        add_rule(grounder, row, begin, grounder->ends.items[i]);
        begin = grounder->ends.items[i];
    }
    grounder->pending.count = from;
    push(grounder, &grounder->pending, wits_literal_make(row, false));
}

static bool conjoin_choice(wits_grounder *grounder, const wt_variables *variables,
                           const wt_formula *formula) {
    uint32_t from = grounder->pending.count;
    uint32_t first_end = grounder->ends.count;
    cases walk = begin_cases(grounder, variables, formula);
    for (const wt_formula *part; (part = next_case(grounder, &walk));) {
        uint32_t begin = grounder->pending.count;
        if (!conjoin(grounder, variables, part)) {
            grounder->pending.count = begin;
        } else if (grounder->pending.count == begin) {
            grounder->pending.count = from;
            grounder->ends.count = first_end;
            return true;
        } else {
            push(grounder, &grounder->ends, grounder->pending.count);
        }
    }
    uint32_t count = grounder->ends.count - first_end;
    if (count > 1) {
        name_choice(grounder, from, first_end);
    }
    grounder->ends.count = first_end;
    return count > 0;
}

// Pushes the literals that a formula comes to. Gives false, leaving some, if it can never hold.
static bool conjoin(wits_grounder *grounder, const wt_variables *variables,
                    const wt_formula *formula) {
    if (formula->kind == WT_FORMULA_FACT) {
        return conjoin_fact(grounder, formula);
    }
    if (formula->kind == WT_FORMULA_EQUAL) {
        return wt_equality_holds(formula, grounder->binding);
    }
    if (formula->kind == WT_FORMULA_OR || formula->kind == WT_FORMULA_EXISTS) {
        return conjoin_choice(grounder, variables, formula);
    }
    cases walk = begin_cases(grounder, variables, formula);
    for (const wt_formula *part; (part = next_case(grounder, &walk));) {
        if (!conjoin(grounder, variables, part)) {
            return false;
        }
    }
    return true;
}

static void push_effects(wits_grounder *grounder, const wt_formula *facts) {
    for (const wt_formula *fact = facts; fact; fact = fact->next) {
        uint32_t row = grounder->def.reusable
                           ? wt_grounder_add_fact(grounder, fact)
                           : wt_formula_find(fact, grounder->binding, grounder->known.rows);
        if (row != WITS_NONE) {
            push(grounder, &grounder->effects, wits_literal_make(row, fact->negated));
        }
    }
}

// Effects whose condition always holds stay on the stack, to join the action's own.
static void draft_effect(wits_grounder *grounder, const wt_variables *variables,
                         const wt_schema_effect *effect, uint32_t owner) {
    wt_join **join = &grounder->quantifiers[effect->quantifier];
    if (!*join) {
        memset(grounder->roles, WT_VARIABLE_BOUND, variables->count);
        for (uint32_t i = 0; i < effect->variable_count; i++) {
            grounder->roles[effect->variables[i]] = WT_VARIABLE_WANTED;
        }
        if (!(*join = plan_quantifier(grounder, variables, effect->condition, false))) {
            return;
        }
    }
    uint32_t from = grounder->pending.count;
    for (wt_join_begin(*join, WITS_NONE); next_binding(grounder, *join);) {
        uint32_t first = grounder->effects.count;
        if (conjoin(grounder, variables, effect->condition)) {
            push_effects(grounder, effect->facts);
        }
        if (grounder->pending.count > from && grounder->effects.count > first) {
            wt_operator op = keep(grounder, from, grounder->pending.count,
                                  grounder->effects.items + first, grounder->effects.count - first);
            add_draft(grounder, (wt_ground_draft){op, WT_DRAFT_EFFECT, owner});
            grounder->effects.count = first;
        }
        grounder->pending.count = from;
    }
}

static void begin_drafting(wits_grounder *grounder, uint32_t stratum) {
    grounder->stratum = stratum;
    grounder->pending.count = grounder->effects.count = 0;
    grounder->known.work++;
}

bool wt_instantiate_actions(wits_grounder *grounder) {
    const wt_tuples *instances = &grounder->task->instances;
    uint32_t instance = grounder->cursor++;
    if (instance == wt_tuples_count(instances)) {
        return true;
    }
    const wt_schema *schema = &grounder->domain->schemas.items[wt_tuple_head(instances, instance)];
    memcpy(grounder->binding, wt_tuple_items(instances, instance),
           schema->shown.parameter_count * sizeof(uint32_t));
    begin_drafting(grounder, grounder->domain->stratum_count);
    if (!conjoin(grounder, &schema->variables, schema->precondition) ||
        !add_draft(grounder, (wt_ground_draft){.kind = WT_DRAFT_ACTION, .owner = instance})) {
        return false;
    }
    uint32_t owner = grounder->drafts.count - 1;
    push_effects(grounder, schema->effects->facts);
    for (const wt_schema_effect *effect = schema->effects->next; effect; effect = effect->next) {
        if (effect->facts) {
            draft_effect(grounder, &schema->variables, effect, owner);
        }
    }
    grounder->drafts.items[owner].op = keep(grounder, 0, grounder->pending.count,
                                            grounder->effects.items, grounder->effects.count);
    return false;
}

bool wt_instantiate_rules(wits_grounder *grounder) {
    const wits_domain *domain = grounder->domain;
    const wt_tuples *rows = grounder->known.rows;
    uint32_t row = grounder->cursor++;
    if (row == grounder->known.visible || !domain->derivations.count) {
        return true;
    }
    for (uint32_t i = 0; i < domain->derivations.count; i++) {
        const wt_derivation *rule = &domain->derivations.items[i];
        bool fits = rule->predicate == wt_tuple_head(rows, row);
        for (uint32_t k = 0; fits && k < wt_predicate_arity(domain, rule->predicate); k++) {
            grounder->binding[k] = wt_tuple_items(rows, row)[k];
            fits = wt_object_fits(grounder->known.problem, grounder->binding[k],
                                  rule->variables.types[k]);
        }
        begin_drafting(grounder, wt_predicate_at(domain, rule->predicate)->stratum);
        if (fits && conjoin(grounder, &rule->variables, rule->body)) {
            add_rule(grounder, row, 0, grounder->pending.count);
        }
    }
    return false;
}

bool wt_instantiate_goal(wits_grounder *grounder) {
    const wits_problem *problem = grounder->known.problem;
    begin_drafting(grounder, grounder->domain->stratum_count);
    grounder->task->impossible = !conjoin(grounder, &problem->goal_variables, &problem->goal);
    return true;
}
