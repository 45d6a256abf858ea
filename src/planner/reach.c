// Relaxed reachability as semi-naive Datalog (Helmert 2009): each new fact is joined, once, with
// those before it. What a join cannot use is taken to hold, so this finds too much, never too
// little.
#include "planner/grounder.h"

enum {
    // A condition with more alternatives than this is joined without its `or`s.
    MOST_ALTERNATIVES = 64
};

static uint32_t alternatives(const wt_formula *formula) {
    uint32_t count = formula->kind != WT_FORMULA_OR;
    for (const wt_formula *part = formula->first; part && formula->kind != WT_FORMULA_FORALL;
         part = part->next) {
        count = formula->kind == WT_FORMULA_OR ? count + alternatives(part)
                                               : count * alternatives(part);
        count = WT_MIN(count, MOST_ALTERNATIVES + 1);
    }
    return count;
}

// Lists the literals of one alternative; or, for WITS_NONE, those outside any `or`.
static void gather(wits_grounder *grounder, const wt_formula *formula, uint32_t which) {
    if (formula->kind == WT_FORMULA_FACT || formula->kind == WT_FORMULA_EQUAL) {
        wt_grounder_consider(grounder, formula, formula->negated);
    }
    for (const wt_formula *part = formula->first; part && formula->kind != WT_FORMULA_FORALL;
         part = part->next) {
        uint32_t count = alternatives(part);
        if (formula->kind != WT_FORMULA_OR) {
            gather(grounder, part, which == WITS_NONE ? which : which % count);
            which = which == WITS_NONE ? which : which / count;
        } else if (which < count) {
            gather(grounder, part, which);
            return;
        } else if (which != WITS_NONE) {
            which -= count;
        }
    }
}

// Something that is reached when a condition can hold.
typedef struct reach_rule {
    wt_trigger outcome;
    const wt_variables *variables;
    uint32_t parameter_count;
    const wt_formula *condition;
    const wt_formula *action; // For a conditional effect.
} reach_rule;

static void gather_rule(wits_grounder *grounder, const reach_rule *rule, uint32_t which) {
    grounder->body.count = 0;
    gather(grounder, rule->condition, which);
    if (rule->action) {
        wt_grounder_consider(grounder, rule->action, false);
    }
}

static void add_trigger(wits_grounder *grounder, const reach_rule *rule, uint32_t given) {
    memset(grounder->roles, WT_VARIABLE_SPARE, rule->variables->count);
    memset(grounder->roles, WT_VARIABLE_WANTED, rule->parameter_count);
    const wt_schema_effect *effect = rule->outcome.effect;
    for (uint32_t i = 0; effect && i < effect->variable_count; i++) {
        grounder->roles[effect->variables[i]] = WT_VARIABLE_WANTED;
    }
    wt_trigger **list =
        &grounder->triggers[given == WITS_NONE ? grounder->relation_count
                                               : grounder->body.items[given].formula->index];
    wt_trigger *trigger = WT_NEW(&grounder->known.region, wt_trigger, 1);
    if (trigger) {
        *trigger = rule->outcome;
        trigger->join = wt_join_plan(&grounder->known, rule->variables, grounder->roles,
                                     grounder->body.items, grounder->body.count, given);
        trigger->next = *list;
        *list = trigger;
    }
}

static bool grows(const wits_grounder *grounder, wt_join_literal literal) {
    return literal.formula->kind == WT_FORMULA_FACT &&
           grounder->known.relations[literal.formula->index].kind == WT_RELATION_GROWING;
}

static void add_alternative(wits_grounder *grounder, const reach_rule *rule, uint32_t which) {
    bool waits = false;
    gather_rule(grounder, rule, which);
    for (uint32_t i = 0; i < grounder->body.count && wt_grounder_proceeds(grounder); i++) {
        if (grows(grounder, grounder->body.items[i])) {
            waits = true;
            add_trigger(grounder, rule, i);
            gather_rule(grounder, rule, which);
        }
    }
    if (!waits) {
        add_trigger(grounder, rule, WITS_NONE);
    }
}

static void add_rule(wits_grounder *grounder, const reach_rule *rule) {
    // Some domains come as thousands of ground actions. Pruning judges those sooner than joins.
    if (!rule->variables->count) {
        grounder->body.count = 0;
        add_trigger(grounder, rule, WITS_NONE);
        return;
    }
    uint32_t count = alternatives(rule->condition);
    if (count > MOST_ALTERNATIVES) {
        add_alternative(grounder, rule, WITS_NONE);
        return;
    }
    for (uint32_t which = 0; which < count; which++) {
        add_alternative(grounder, rule, which);
    }
}

static bool adds_something(const wt_schema_effect *effect) {
    const wt_formula *fact = effect->facts;
    while (fact && fact->negated) {
        fact = fact->next;
    }
    return fact != NULL;
}

// The fact that says that a schema's parameters make an action that can be taken.
static const wt_formula *action_fact(wits_grounder *grounder, uint32_t schema) {
    uint32_t relation = grounder->domain->predicates.all.count + schema;
    uint32_t count = grounder->known.relations[relation].arity;
    wt_formula *fact = WT_NEW(&grounder->known.region, wt_formula, 1);
    uint32_t *arguments = WT_NEW(&grounder->known.region, uint32_t, count);
    if (!fact || !arguments) {
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        arguments[i] = i | WT_VARIABLE_BIT;
    }
    *fact = (wt_formula){.index = relation, .count = count, .arguments = arguments};
    return fact;
}

static void add_schema(wits_grounder *grounder, uint32_t index) {
    const wt_schema *schema = &grounder->domain->schemas.items[index];
    reach_rule rule = {.outcome = {.schema = index},
                       .variables = &schema->variables,
                       .parameter_count = schema->shown.parameter_count,
                       .condition = schema->precondition};
    add_rule(grounder, &rule);
    for (const wt_schema_effect *effect = schema->effects->next; effect; effect = effect->next) {
        if (!grounder->def.reusable && adds_something(effect)) {
            rule.outcome = (wt_trigger){.schema = WITS_NONE, .effect = effect};
            rule.condition = effect->condition;
            rule.action = action_fact(grounder, index);
            add_rule(grounder, &rule);
        }
    }
}

static void add_start_facts(wits_grounder *grounder, bool settled) {
    const wt_tuples *facts = &grounder->known.problem->facts;
    for (uint32_t row = 0; row < wt_tuples_count(facts); row++) {
        wt_relation *relation = &grounder->known.relations[wt_tuple_head(facts, row)];
        if ((relation->kind != WT_RELATION_GROWING) == settled) {
            relation->start_count++;
            wt_grounder_got(grounder,
                            wt_tuples_add(grounder->known.rows, grounder->known.allocator,
                                          wt_tuple_head(facts, row), wt_tuple_items(facts, row),
                                          relation->arity) != WITS_NONE);
        }
    }
}

bool wt_reach_prepare(wits_grounder *grounder) {
    const wits_domain *domain = grounder->domain;
    uint32_t at = grounder->cursor++;
    if (at == 0) {
        add_start_facts(grounder, true);
        grounder->settled_count = wt_tuples_count(grounder->known.rows);
        add_start_facts(grounder, false);
        grounder->known.work += wt_tuples_count(grounder->known.rows);
    }
    // Backwards, so that each list of triggers is in the order of the text.
    if (at < domain->schemas.count) {
        add_schema(grounder, domain->schemas.count - 1 - at);
    } else if (at - domain->schemas.count < domain->derivations.count) {
        const wt_derivation *derivation = &domain->derivations.items[at - domain->schemas.count];
        add_rule(grounder,
                 &(reach_rule){.outcome = {.schema = WITS_NONE, .derived = derivation->predicate},
                               .variables = &derivation->variables,
                               .parameter_count = wt_predicate_arity(domain, derivation->predicate),
                               .condition = derivation->body});
    } else {
        return true;
    }
    return false;
}

static void add_effects(wits_grounder *grounder, const wt_schema_effect *effect) {
    for (const wt_formula *fact = effect->facts; fact; fact = fact->next) {
        if (!fact->negated) {
            wt_grounder_add_fact(grounder, fact);
        }
    }
}

static void add_bound_row(wits_grounder *grounder, uint32_t relation) {
    wt_known_facts *known = &grounder->known;
    wt_grounder_got(grounder,
                    wt_tuples_add(known->rows, known->allocator, relation, grounder->binding,
                                  known->relations[relation].arity) != WITS_NONE);
}

static void add_instance(wits_grounder *grounder, uint32_t index) {
    const wt_schema *schema = &grounder->domain->schemas.items[index];
    wt_tuples *instances = &grounder->task->instances;
    uint32_t before = wt_tuples_count(instances);
    double cost;
    if (!wt_schema_cost(grounder->known.problem, schema, grounder->binding, &cost)) {
        return;
    }
    uint32_t instance = wt_tuples_add(instances, grounder->known.allocator, index,
                                      grounder->binding, schema->shown.parameter_count);
    if (wt_grounder_got(grounder, instance != WITS_NONE) && instance == before &&
        !grounder->def.reusable) {
        add_effects(grounder, schema->effects);
        uint32_t relation = grounder->domain->predicates.all.count + index;
        if (grounder->triggers[relation]) {
            add_bound_row(grounder, relation);
        }
    }
}

static void run_trigger(wits_grounder *grounder, wt_trigger *trigger) {
    grounder->running = trigger;
    if (trigger) {
        wt_join_begin(trigger->join, grounder->known.visible - 1);
    }
}

bool wt_reach(wits_grounder *grounder) {
    wt_known_facts *known = &grounder->known;
    const wt_trigger *trigger = grounder->running;
    if (trigger) {
        wt_join_result result = wt_grounder_join(grounder, trigger->join, grounder->pause_at);
        if (result == WT_JOIN_DONE) {
            run_trigger(grounder, trigger->next);
        } else if (result == WT_JOIN_FOUND && trigger->schema != WITS_NONE) {
            add_instance(grounder, trigger->schema);
        } else if (result == WT_JOIN_FOUND && trigger->effect) {
            add_effects(grounder, trigger->effect);
        } else if (result == WT_JOIN_FOUND) {
            add_bound_row(grounder, trigger->derived);
        }
    } else if (!grounder->begun && known->visible == grounder->settled_count) {
        grounder->begun = true;
        run_trigger(grounder, grounder->triggers[grounder->relation_count]);
    } else if (known->visible < wt_tuples_count(known->rows)) {
        wt_known_reveal(known);
        run_trigger(grounder, grounder->triggers[wt_tuple_head(known->rows, known->visible - 1)]);
    } else {
        return true;
    }
    return false;
}
