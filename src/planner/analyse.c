// What can be told of a domain only once it is whole.
#include "planner/reader.h"

static void note_tests(wits_domain *domain, const wt_formula *formula) {
    if (formula->kind == WT_FORMULA_FACT) {
        domain->predicates.all.items[formula->index].tested = true;
    }
    for (const wt_formula *part = formula->first; part; part = part->next) {
        note_tests(domain, part);
    }
}

static void note_changes(wt_pddl_reader *in, wits_domain *domain, const wt_formula *facts) {
    for (const wt_formula *fact = facts; fact; fact = fact->next) {
        wits_predicate *predicate = &domain->predicates.all.items[fact->index].shown;
        *(fact->negated ? &predicate->deleted : &predicate->added) = true;
        if (predicate->derived) {
            wt_error(&in->reporter, fact->span, "derived-changed",
                     "'%s' is derived, so no action can change it; change the facts that it "
                     "follows from",
                     predicate->name);
        }
    }
}

static uint32_t lowest_stratum(const wits_domain *domain, const wt_formula *formula) {
    if (formula->kind == WT_FORMULA_FACT) {
        const wt_predicate *predicate = wt_predicate_at(domain, formula->index);
        return predicate->shown.derived ? predicate->stratum + formula->negated : 0;
    }
    uint32_t lowest = 0;
    for (const wt_formula *part = formula->first; part; part = part->next) {
        uint32_t stratum = lowest_stratum(domain, part);
        lowest = WT_MAX(lowest, stratum);
    }
    return lowest;
}

static void stratify(wt_pddl_reader *in, wits_domain *domain) {
    domain->stratum_count = 1;
    for (bool raised = true; raised;) {
        raised = false;
        for (uint32_t i = 0; i < domain->derivations.count; i++) {
            const wt_derivation *rule = &domain->derivations.items[i];
            wt_predicate *head = &domain->predicates.all.items[rule->predicate];
            uint32_t stratum = lowest_stratum(domain, rule->body);
            if (stratum >= WT_MOST_STRATA) {
                wt_error(&in->reporter, rule->span, "negation-cycle",
                         "'%s' rests on a derived fact that depends on its own negation, or on %d "
                         "negations in a chain",
                         head->shown.name, WT_MOST_STRATA);
                return;
            }
            raised |= stratum > head->stratum;
            head->stratum = WT_MAX(head->stratum, stratum);
            domain->stratum_count = WT_MAX(domain->stratum_count, stratum + 1);
        }
    }
}

// Whether any of a list of formulas names the variable.
static bool mentions(const wt_formula *formula, uint32_t variable) {
    for (; formula; formula = formula->next) {
        for (uint32_t i = 0; formula->arguments && i < formula->count; i++) {
            if (formula->arguments[i] == (variable | WT_VARIABLE_BIT)) {
                return true;
            }
        }
        if (mentions(formula->first, variable)) {
            return true;
        }
    }
    return false;
}

static void lint_schema(wt_pddl_reader *in, const wt_schema *schema) {
    bool changes = false;
    for (const wt_schema_effect *effect = schema->effects; effect; effect = effect->next) {
        changes |= effect->facts != NULL;
    }
    if (!changes) {
        wt_warning(&in->reporter, schema->shown.name_span, "no-effect",
                   "'%s' changes nothing, so no plan will use it", schema->shown.name);
    }
    for (uint32_t i = 0; i < schema->shown.parameter_count; i++) {
        bool used = mentions(schema->precondition, i) || mentions(schema->cost_terms, i);
        for (const wt_schema_effect *effect = schema->effects; effect; effect = effect->next) {
            used |= mentions(effect->condition, i) || mentions(effect->facts, i);
        }
        if (!used) {
            wt_warning(&in->reporter, schema->shown.parameters[i].span, "unused-parameter",
                       "'%s' never uses %s", schema->shown.name, schema->shown.parameters[i].name);
        }
    }
}

static void lint(wt_pddl_reader *in, const wits_domain *domain) {
    for (uint32_t i = 0; i < domain->predicates.all.count; i++) {
        const wt_predicate *predicate = wt_predicate_at(domain, i);
        const wits_predicate *shown = &predicate->shown;
        if (!predicate->tested && !shown->added && !shown->deleted && !shown->derived) {
            wt_warning(&in->reporter, shown->span, "unused-predicate",
                       "no action tests or changes '%s'", shown->name);
        }
    }
    for (uint32_t i = 0; i < domain->schemas.count; i++) {
        lint_schema(in, &domain->schemas.items[i]);
    }
}

void wt_pddl_analyse(wt_pddl_reader *in, wits_domain *domain) {
    for (uint32_t i = 0; i < domain->schemas.count; i++) {
        const wt_schema *schema = &domain->schemas.items[i];
        note_tests(domain, schema->precondition);
        for (const wt_schema_effect *effect = schema->effects; effect; effect = effect->next) {
            note_tests(domain, effect->condition);
            note_changes(in, domain, effect->facts);
        }
    }
    for (uint32_t i = 0; i < domain->derivations.count; i++) {
        note_tests(domain, domain->derivations.items[i].body);
    }
    stratify(in, domain);
    if (in->lint) {
        lint(in, domain);
    }
}
