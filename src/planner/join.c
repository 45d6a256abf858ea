#include "planner/join.h"

// The rows of one relation, by the objects in some of their places.
typedef struct wt_fact_index {
    uint32_t number;
    uint32_t places;
    struct wt_fact_index *next;
} wt_fact_index;

typedef enum step_kind {
    STEP_GIVEN,
    STEP_MATCH,
    STEP_TEST,
    STEP_EACH
} step_kind;

typedef struct join_step {
    step_kind kind;
    wt_join_literal literal;
    const wt_fact_index *index;
    uint32_t fresh; // The places that bind a variable; or, for EACH, the variable.
    uint32_t cursor;
} join_step;

struct wt_join {
    const wt_type_set *types;
    join_step *steps;
    uint32_t step_count;
    uint32_t depth; // How many steps have a choice in force; WITS_NONE once it is done.
    bool entering;  // The next step starts afresh.
    uint32_t given_row;
};

void wt_known_free(wt_known_facts *known) {
    wt_tuples_free(&known->keys, known->allocator);
    WT_FREE_ARRAY(known->allocator, &known->heads);
    WT_FREE_ARRAY(known->allocator, &known->entries);
    wt_region_free(&known->region);
}

static void file_row(wt_known_facts *known, const wt_fact_index *index, uint32_t row) {
    uint32_t key[WT_MOST_ARGUMENTS];
    uint32_t length = 0;
    for (uint32_t places = index->places; places; places &= places - 1) {
        key[length++] = wt_tuple_items(known->rows, row)[wt_lowest_bit(places)];
    }
    uint32_t at = wt_tuples_add(&known->keys, known->allocator, index->number, key, length);
    if (known->failed || at == WITS_NONE ||
        (at == known->heads.count && !WT_PUSH(known->allocator, &known->heads, WITS_NONE)) ||
        !WT_PUSH(known->allocator, &known->entries,
                 ((wt_index_entry){row, known->heads.items[at]}))) {
        known->failed = true;
        return;
    }
    known->heads.items[at] = known->entries.count - 1;
}

void wt_known_reveal(wt_known_facts *known) {
    uint32_t row = known->visible++;
    const wt_relation *relation = &known->relations[wt_tuple_head(known->rows, row)];
    known->work++;
    for (const wt_fact_index *index = relation->indexes; index; index = index->next) {
        file_row(known, index, row);
    }
}

static const wt_fact_index *index_for(wt_known_facts *known, uint32_t relation, uint32_t places) {
    wt_fact_index *index = known->relations[relation].indexes;
    while (index && index->places != places) {
        index = index->next;
    }
    if (!index && (index = WT_NEW(&known->region, wt_fact_index, 1))) {
        *index = (wt_fact_index){known->index_count++, places, known->relations[relation].indexes};
        known->relations[relation].indexes = index;
        for (uint32_t row = 0; row < known->visible; row++) {
            if (wt_tuple_head(known->rows, row) == relation) {
                file_row(known, index, row);
            }
        }
    }
    return index;
}

bool wt_join_can_use(const wt_known_facts *known, wt_join_literal literal) {
    if (literal.formula->kind != WT_FORMULA_FACT) {
        return literal.formula->kind == WT_FORMULA_EQUAL;
    }
    wt_relation_kind kind = known->relations[literal.formula->index].kind;
    return literal.negated ? kind == WT_RELATION_STATIC : kind != WT_RELATION_ASSUMED;
}

typedef struct planner {
    wt_known_facts *known;
    wt_join *join;
    uint8_t *roles;
    uint32_t *sizes; // How many objects each variable could take, plus one; 0 until it is counted.
    wt_join_literal *literals;
    uint32_t count;
} planner;

static bool is_bound(const planner *plan, uint32_t argument) {
    return !(argument & WT_VARIABLE_BIT) ||
           plan->roles[argument & ~WT_VARIABLE_BIT] == WT_VARIABLE_BOUND;
}

static double choices(const planner *plan, uint32_t argument) {
    const wits_problem *problem = plan->known->problem;
    uint32_t variable = argument & ~WT_VARIABLE_BIT;
    if (!(argument & WT_VARIABLE_BIT)) {
        return 2;
    }
    if (!plan->sizes[variable]) {
        plan->sizes[variable] = 1;
        for (uint32_t object = 0; object < problem->objects.all.count; object++) {
            plan->sizes[variable] += wt_object_fits(problem, object, plan->join->types[variable]);
        }
    }
    return plan->sizes[variable];
}

// A guess at how many rows will match.
static double fan_out(const planner *plan, const wt_formula *fact) {
    const wt_relation *relation = &plan->known->relations[fact->index];
    double bound = 1;
    double unbound = 1;
    for (uint32_t i = 0; i < fact->count; i++) {
        *(is_bound(plan, fact->arguments[i]) ? &bound : &unbound) *=
            choices(plan, fact->arguments[i]);
    }
    return relation->kind == WT_RELATION_GROWING ? unbound / 2 : relation->start_count / bound;
}

static join_step *take_literal(planner *plan, uint32_t at, step_kind kind) {
    join_step *step = &plan->join->steps[plan->join->step_count++];
    *step = (join_step){.kind = kind, .literal = plan->literals[at]};
    plan->literals[at] = plan->literals[--plan->count];
    return step;
}

static void add_match(planner *plan, uint32_t at, step_kind kind) {
    join_step *step = take_literal(plan, at, kind);
    const wt_formula *fact = step->literal.formula;
    uint32_t places = 0;
    for (uint32_t i = 0; i < fact->count; i++) {
        places |= (uint32_t)is_bound(plan, fact->arguments[i]) << i;
    }
    for (uint32_t i = 0; i < fact->count; i++) {
        if (!is_bound(plan, fact->arguments[i])) {
            plan->roles[fact->arguments[i] & ~WT_VARIABLE_BIT] = WT_VARIABLE_BOUND;
            step->fresh |= 1U << i;
        }
    }
    step->index = kind == STEP_MATCH ? index_for(plan->known, fact->index, places) : NULL;
}

static void add_tests(planner *plan) {
    for (uint32_t at = plan->count; at-- > 0;) {
        const wt_formula *formula = plan->literals[at].formula;
        uint32_t bound = 0;
        while (bound < formula->count && is_bound(plan, formula->arguments[bound])) {
            bound++;
        }
        if (bound == formula->count) {
            take_literal(plan, at, STEP_TEST);
        }
    }
}

// Binds more variables, by the narrowest fact or else by type. Gives false when none are left.
static bool add_choice(planner *plan, uint32_t variable_count) {
    uint32_t best = WITS_NONE;
    double least = 0;
    for (uint32_t at = 0; at < plan->count; at++) {
        wt_join_literal literal = plan->literals[at];
        if (literal.formula->kind == WT_FORMULA_FACT && !literal.negated) {
            double rows = fan_out(plan, literal.formula);
            if (best == WITS_NONE || rows < least) {
                best = at;
                least = rows;
            }
        }
    }
    if (best != WITS_NONE) {
        add_match(plan, best, STEP_MATCH);
        return true;
    }
    for (uint32_t variable = 0; variable < variable_count; variable++) {
        if (plan->roles[variable] == WT_VARIABLE_WANTED) {
            plan->roles[variable] = WT_VARIABLE_BOUND;
            plan->join->steps[plan->join->step_count++] =
                (join_step){.kind = STEP_EACH, .fresh = variable};
            return true;
        }
    }
    return false;
}

wt_join *wt_join_plan(wt_known_facts *known, const wt_variables *variables, uint8_t *roles,
                      wt_join_literal *literals, uint32_t count, uint32_t given) {
    wt_join *join = WT_NEW(&known->region, wt_join, 1);
    join_step *steps = WT_NEW(&known->region, join_step, (size_t)count + variables->count);
    uint32_t *sizes = WT_NEW(&known->region, uint32_t, variables->count);
    if (join && steps && sizes) {
        *join = (wt_join){.types = variables->types, .steps = steps};
        planner plan = {known, join, roles, sizes, literals, count};
        if (given != WITS_NONE) {
            add_match(&plan, given, STEP_GIVEN);
        }
        do {
            add_tests(&plan);
        } while (add_choice(&plan, variables->count));
    }
    known->work += count;
    known->failed |= known->region.failed;
    return known->failed ? NULL : join;
}

void wt_join_begin(wt_join *join, uint32_t given_row) {
    join->depth = 0;
    join->entering = true;
    join->given_row = given_row;
}

static bool unify(const wt_known_facts *known, const wt_join *join, const join_step *step,
                  uint32_t row, uint32_t *binding) {
    const wt_formula *fact = step->literal.formula;
    const uint32_t *objects = wt_tuple_items(known->rows, row);
    for (uint32_t i = 0; i < fact->count; i++) {
        uint32_t variable = fact->arguments[i] & ~WT_VARIABLE_BIT;
        if (step->fresh >> i & 1) {
            binding[variable] = objects[i];
            if (!wt_object_fits(known->problem, objects[i], join->types[variable])) {
                return false;
            }
        } else if (wt_argument_value(fact->arguments[i], binding) != objects[i]) {
            return false;
        }
    }
    return true;
}

static bool passes(const wt_known_facts *known, wt_join_literal literal, const uint32_t *binding) {
    const wt_formula *formula = literal.formula;
    bool holds = formula->kind == WT_FORMULA_EQUAL
                     ? wt_equality_holds(formula, binding) != formula->negated
                     : wt_formula_find(formula, binding, known->rows) < known->visible;
    return holds != literal.negated;
}

static uint32_t first_entry(const wt_known_facts *known, const join_step *step,
                            const uint32_t *binding) {
    uint32_t key[WT_MOST_ARGUMENTS];
    uint32_t length = 0;
    for (uint32_t places = step->index->places; places; places &= places - 1) {
        key[length++] =
            wt_argument_value(step->literal.formula->arguments[wt_lowest_bit(places)], binding);
    }
    uint32_t at = wt_tuples_find(&known->keys, step->index->number, key, length);
    return at == WITS_NONE ? WITS_NONE : known->heads.items[at];
}

// Makes a step's first or next choice.
static bool choose(wt_known_facts *known, const wt_join *join, join_step *step, bool first,
                   uint32_t *binding) {
    switch (step->kind) {
    case STEP_GIVEN:
        return first && unify(known, join, step, join->given_row, binding);
    case STEP_TEST:
        return first && passes(known, step->literal, binding);
    case STEP_MATCH:
        for (uint32_t at = first ? first_entry(known, step, binding) : step->cursor;
             at != WITS_NONE; at = step->cursor, known->work++) {
            step->cursor = known->entries.items[at].next;
            if (unify(known, join, step, known->entries.items[at].row, binding)) {
                return true;
            }
        }
        return false;
    default:
        for (uint32_t object = first ? 0 : binding[step->fresh] + 1;
             object < known->problem->objects.all.count; object++) {
            if (wt_object_fits(known->problem, object, join->types[step->fresh])) {
                binding[step->fresh] = object;
                return true;
            }
        }
        return false;
    }
}

wt_join_result wt_join_next(wt_known_facts *known, wt_join *join, uint32_t *binding,
                            uint64_t pause_at) {
    while (join->depth != WITS_NONE) {
        if (known->work >= pause_at) {
            return WT_JOIN_PAUSED;
        }
        known->work++;
        if (join->depth == join->step_count) {
            join->depth--;
            join->entering = false;
            return WT_JOIN_FOUND;
        }
        join->entering = choose(known, join, &join->steps[join->depth], join->entering, binding);
        join->depth = join->entering ? join->depth + 1 : join->depth - 1;
    }
    return WT_JOIN_DONE;
}
