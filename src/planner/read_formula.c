// Reads conditions, with negations pushed down to the facts, and effects.
#include "planner/reader.h"

#define NUMERIC_FLUENTS "numeric fluents; numbers can only add to (total-cost)"

static wt_formula *make(wt_pddl_reader *in, wt_formula formula) {
    return wt_region_copy(in->region, &formula, 1, sizeof formula);
}

static bool has_parts(wt_pddl_reader *in, const wt_sexpr *list, uint32_t parts, const char *form) {
    if (list->count != parts + 1) {
        wt_error(&in->reporter, list->span, "syntax",
                 "'%.*s' takes %u part%s, not %u: write %s, with (and ...) to join several",
                 WT_PDDL_QUOTE(in, list->first), (unsigned)parts, parts == 1 ? "" : "s",
                 (unsigned)list->count - 1, form);
    }
    return list->count == parts + 1;
}

static bool starts_any(const wt_pddl_reader *in, const wt_sexpr *list, const char *const *words) {
    for (; *words; words++) {
        if (wt_pddl_starts(in, list, *words)) {
            return wt_pddl_lookup(in, &in->domain->predicates.names, list->first) == WITS_NONE;
        }
    }
    return false;
}

static wt_formula *read_fact(wt_pddl_reader *in, const wt_sexpr *list, const wt_predicates *table,
                             bool negated) {
    uint32_t arguments[WT_MOST_ARGUMENTS];
    wt_formula fact = {.kind = WT_FORMULA_FACT, .negated = negated, .span = list->span};
    if (!wt_pddl_read_call(in, list, table, &fact.index, arguments)) {
        return NULL;
    }
    fact.count = list->count - 1;
    fact.arguments = wt_region_copy(in->region, arguments, fact.count, sizeof *arguments);
    return fact.arguments ? make(in, fact) : NULL;
}

static wt_formula *read_equality(wt_pddl_reader *in, const wt_sexpr *list, bool negated) {
    if (list->count != 3) {
        wt_pddl_expected(in, NULL, list, "two things to compare, as in (= ?a ?b),");
        return NULL;
    }
    const wt_sexpr *left = list->first->next;
    if (left->kind == WT_SEXPR_LIST || left->next->kind == WT_SEXPR_LIST) {
        wt_pddl_unsupported(in, list, NUMERIC_FLUENTS);
        return NULL;
    }
    uint32_t *arguments = WT_NEW(in->region, uint32_t, 2);
    if (!arguments || !wt_pddl_read_argument(in, left, &arguments[0]) ||
        !wt_pddl_read_argument(in, left->next, &arguments[1])) {
        return NULL;
    }
    return make(in, (wt_formula){.kind = WT_FORMULA_EQUAL,
                                 .negated = negated,
                                 .span = list->span,
                                 .count = 2,
                                 .arguments = arguments});
}

// Adds `part` at `link`, or its own parts if it is of the same kind. Gives the next link.
static wt_formula **append(wt_formula **link, wt_formula_kind kind, wt_formula *part) {
    *link = part && part->kind == kind ? part->first : part;
    while (*link) {
        link = &(*link)->next;
    }
    return link;
}

static wt_formula *read_formula(wt_pddl_reader *in, const wt_sexpr *item, bool negated);

// `(imply a b)` is `(or (not a) b)`.
static wt_formula *read_junction(wt_pddl_reader *in, const wt_sexpr *list, bool negated) {
    bool implies = wt_pddl_starts(in, list, "imply");
    bool all = !list->first || wt_pddl_starts(in, list, "and");
    wt_formula junction = {.kind = all != negated ? WT_FORMULA_AND : WT_FORMULA_OR,
                           .span = list->span};
    wt_formula **link = &junction.first;
    for (const wt_sexpr *item = list->first ? list->first->next : NULL; item; item = item->next) {
        link =
            append(link, junction.kind, read_formula(in, item, negated != (implies && item->next)));
    }
    return junction.first && !junction.first->next ? junction.first : make(in, junction);
}

// Brings the variables of a forall or an exists into scope.
static bool open_quantifier(wt_pddl_reader *in, const wt_sexpr *list) {
    if (!has_parts(in, list, 2, "the variables in brackets and then one part")) {
        return false;
    }
    const wt_sexpr *variables = list->first->next;
    if (variables->kind != WT_SEXPR_LIST) {
        wt_pddl_expected(in, NULL, variables, "variables in brackets, such as (?b - box),");
        return false;
    }
    return wt_pddl_declare(in, variables->first, true);
}

static wt_formula *read_quantifier(wt_pddl_reader *in, const wt_sexpr *list, bool negated) {
    uint32_t outer = in->scope.count;
    bool all = wt_pddl_starts(in, list, "forall") != negated;
    wt_formula quantifier = {.kind = all ? WT_FORMULA_FORALL : WT_FORMULA_EXISTS,
                             .span = list->span,
                             .index = (*in->quantifier_count)++,
                             .first_variable = in->names.count};
    if (open_quantifier(in, list)) {
        quantifier.count = in->scope.count - outer;
        quantifier.first = read_formula(in, list->first->next->next, negated);
    }
    in->scope.count = outer;
    const wt_formula *body = quantifier.first;
    // One quantifier over all the variables lets the grounder join them.
    if (body && body->kind == quantifier.kind &&
        body->first_variable == quantifier.first_variable + quantifier.count) {
        quantifier.count += body->count;
        quantifier.first = body->first;
    }
    return body ? make(in, quantifier) : NULL;
}

static wt_formula *read_formula(wt_pddl_reader *in, const wt_sexpr *item, bool negated) {
    static const char *const comparisons[] = {"<", ">", "<=", ">=", NULL};
    static const char *const effects[] = {"when", "increase", NULL};
    static const char *const preferences[] = {"preference", NULL};
    if ((item->kind == WT_SEXPR_LIST && !item->first) || wt_pddl_starts(in, item, "and") ||
        wt_pddl_starts(in, item, "or")) {
        return read_junction(in, item, negated);
    }
    if (wt_pddl_starts(in, item, "imply")) {
        return has_parts(in, item, 2, "(imply IF THEN)") ? read_junction(in, item, negated) : NULL;
    }
    if (wt_pddl_starts(in, item, "not")) {
        wt_formula *inner = has_parts(in, item, 1, "(not CONDITION)")
                                ? read_formula(in, item->first->next, !negated)
                                : NULL;
        if (inner) {
            inner->span = item->span;
        }
        return inner;
    }
    if (wt_pddl_starts(in, item, "forall") || wt_pddl_starts(in, item, "exists")) {
        return read_quantifier(in, item, negated);
    }
    if (wt_pddl_starts(in, item, "=")) {
        return read_equality(in, item, negated);
    }
    if (starts_any(in, item, comparisons)) {
        wt_pddl_unsupported(in, item, NUMERIC_FLUENTS);
    } else if (starts_any(in, item, preferences)) {
        wt_pddl_unsupported(in, item, "preferences");
    } else if (starts_any(in, item, effects)) {
        wt_error(&in->reporter, item->first->span, "syntax",
                 "'%.*s' belongs in an effect, not in a condition", WT_PDDL_QUOTE(in, item->first));
    } else {
        return read_fact(in, item, &in->domain->predicates, negated);
    }
    return NULL;
}

wt_formula *wt_pddl_read_condition(wt_pddl_reader *in, const wt_sexpr *item) {
    wt_formula all = {.kind = WT_FORMULA_AND};
    if (item) {
        all.span = item->span;
        append(&all.first, WT_FORMULA_AND, read_formula(in, item, false));
    }
    return make(in, all);
}

typedef struct effect_reader {
    wt_pddl_reader *in;
    wt_schema *schema;
    wt_schema_effect *newest;
} effect_reader;

static void read_cost(effect_reader *effects, const wt_sexpr *list, const wt_schema_effect *group) {
    wt_pddl_reader *in = effects->in;
    if (list->count != 3) {
        wt_pddl_expected(in, NULL, list, "(increase (total-cost) AMOUNT)");
        return;
    }
    const wt_sexpr *amount = list->first->next->next;
    const wt_formula *target = read_fact(in, list->first->next, &in->domain->functions, false);
    static const char *const arithmetic[] = {"+", "-", "*", "/", "total-cost", NULL};
    double number;
    if (!target) {
        return;
    }
    if (target->index != in->domain->total_cost) {
        wt_pddl_unsupported(in, list, NUMERIC_FLUENTS);
    } else if (group != effects->schema->effects) {
        wt_pddl_unsupported(in, list, "costs inside 'when' or 'forall'; make separate actions");
    } else if (starts_any(in, amount, arithmetic)) {
        wt_pddl_unsupported(in, amount, "arithmetic; a cost is a number or a fixed function");
    } else if (amount->kind == WT_SEXPR_LIST) {
        wt_formula *term = read_fact(in, amount, &in->domain->functions, false);
        if (term) {
            term->next = effects->schema->cost_terms;
            effects->schema->cost_terms = term;
        }
    } else if (!wt_pddl_number(in, amount, &number)) {
        wt_pddl_expected(in, NULL, amount, "a number, or a function in brackets,");
    } else if (number < 0 || effects->schema->cost + number > WITS_PLANNER_MAX_COST) {
        wt_error(&in->reporter, amount->span, "bad-cost", "a cost must be from 0 to 1000000000");
    } else {
        effects->schema->cost += number;
    }
}

// A group of effects under all the variables in scope, and the conditions of `outer` and `when`.
static wt_schema_effect *open_group(effect_reader *effects, const wt_schema_effect *outer,
                                    const wt_sexpr *when) {
    wt_pddl_reader *in = effects->in;
    uint32_t parameters = effects->schema->shown.parameter_count;
    wt_schema_effect *group = WT_NEW(in->region, wt_schema_effect, 1);
    wt_formula *condition = wt_pddl_read_condition(in, when);
    if (!group || !condition) {
        return NULL;
    }
    if (outer) {
        // The tail is shared with the outer group.
        wt_formula **link = &condition->first;
        while (*link) {
            link = &(*link)->next;
        }
        *link = outer->condition->first;
    }
    group->condition = condition;
    group->quantifier = (*in->quantifier_count)++;
    group->variable_count = in->scope.count - parameters;
    group->variables =
        wt_region_copy(in->region, group->variable_count ? in->scope.items + parameters : NULL,
                       group->variable_count, sizeof(uint32_t));
    *(effects->newest ? &effects->newest->next : &effects->schema->effects) = group;
    return effects->newest = group;
}

static void read_change(wt_pddl_reader *in, const wt_sexpr *item, wt_schema_effect *group) {
    static const char *const conditions[] = {"or", "imply", "exists", "=", "and", "not", NULL};
    bool negated = wt_pddl_starts(in, item, "not");
    if (negated && !has_parts(in, item, 1, "(not FACT)")) {
        return;
    }
    const wt_sexpr *list = negated ? item->first->next : item;
    if (starts_any(in, list, conditions)) {
        wt_error(&in->reporter, list->first->span, "syntax",
                 "'%.*s' cannot stand here: an effect makes single facts true or false",
                 WT_PDDL_QUOTE(in, list->first));
        return;
    }
    wt_formula *fact = read_fact(in, list, &in->domain->predicates, negated);
    if (fact) {
        fact->span = item->span;
        fact->next = group->facts;
        group->facts = fact;
    }
}

static void read_effect(effect_reader *effects, const wt_sexpr *item, wt_schema_effect *group) {
    static const char *const numeric[] = {"decrease", "assign", "scale-up", "scale-down", NULL};
    static const char *const chances[] = {"oneof", "probabilistic", NULL};
    static const char *const costs[] = {"increase", NULL};
    wt_pddl_reader *in = effects->in;
    if (!group || (item->kind == WT_SEXPR_LIST && !item->first)) {
        return;
    }
    if (wt_pddl_starts(in, item, "and")) {
        for (const wt_sexpr *part = item->first->next; part; part = part->next) {
            read_effect(effects, part, group);
        }
    } else if (wt_pddl_starts(in, item, "forall")) {
        uint32_t outer = in->scope.count;
        if (open_quantifier(in, item)) {
            read_effect(effects, item->first->next->next, open_group(effects, group, NULL));
        }
        in->scope.count = outer;
    } else if (wt_pddl_starts(in, item, "when")) {
        if (has_parts(in, item, 2, "(when CONDITION EFFECT)")) {
            const wt_sexpr *condition = item->first->next;
            read_effect(effects, condition->next, open_group(effects, group, condition));
        }
    } else if (starts_any(in, item, costs)) {
        read_cost(effects, item, group);
    } else if (starts_any(in, item, numeric)) {
        wt_pddl_unsupported(in, item, NUMERIC_FLUENTS);
    } else if (starts_any(in, item, chances)) {
        wt_pddl_unsupported(in, item, "uncertain effects");
    } else {
        read_change(in, item, group);
    }
}

void wt_pddl_read_effect(wt_pddl_reader *in, const wt_sexpr *item, wt_schema *schema) {
    effect_reader effects = {.in = in, .schema = schema};
    wt_schema_effect *always = open_group(&effects, NULL, NULL);
    if (item) {
        read_effect(&effects, item, always);
    }
}
