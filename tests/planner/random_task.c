#include "random_task.h"

static const uint32_t arities[PREDICATES] = {0, 1, 1, 1, 1, 2, 1, 1};
static const uint32_t first_bits[PREDICATES] = {0, 1, 4, 7, 10, 13, 22, 25};
static const char *const type_names[] = {"t0", "t1", "(either t0 t1)"};

uint32_t fact_bit(uint32_t predicate, const uint32_t *objects) {
    uint32_t offset = arities[predicate] ? objects[0] : 0;
    return first_bits[predicate] +
           (arities[predicate] == 2 ? offset * OBJECTS + objects[1] : offset);
}

static uint32_t below(random_task *task, uint32_t limit) {
    return wt_random_below(&task->random, limit);
}

static uint32_t random_type(random_task *task) {
    return below(task, 2) ? 2 : below(task, 2);
}

static formula *make(random_task *task, formula_kind kind, const formula *a, const formula *b) {
    task->pool[task->pool_count] = (formula){.kind = kind, .parts = {a, b}};
    return &task->pool[task->pool_count++];
}

static formula *make_fact(random_task *task, formula_kind kind, uint32_t predicates,
                          uint32_t variables) {
    formula *fact = make(task, kind, NULL, NULL);
    fact->predicate = below(task, predicates);
    for (size_t i = 0; i < 2; i++) {
        fact->arguments[i] =
            variables && below(task, 6) ? OBJECTS + below(task, variables) : below(task, OBJECTS);
    }
    return fact;
}

// It names only the first `predicates`.
static const formula *make_formula(random_task *task, uint32_t predicates, uint32_t variables,
                                   uint32_t depth) {
    formula_kind kind = !depth        ? FACT
                        : task->plain ? AND
                                      : (formula_kind)(NOT + below(task, EXISTS - NOT + 1));
    if (kind == FACT || below(task, 5) == 0) {
        const formula *fact = make_fact(task, variables && !below(task, 8) ? EQUAL : FACT,
                                        task->plain ? BASIC_PREDICATES : predicates, variables);
        return below(task, 4) ? fact : make(task, NOT, fact, NULL);
    }
    const formula *first = make_formula(task, predicates, variables + (kind >= FORALL), depth - 1);
    bool binary = kind >= AND && kind <= IMPLY;
    formula *made = make(task, kind, first,
                         binary ? make_formula(task, predicates, variables, depth - 1) : NULL);
    made->predicate = random_type(task);
    made->arguments[0] = OBJECTS + variables;
    return made;
}

// The derived predicate holds where a formula does, and spreads from there along p5.
static const formula *make_rule(random_task *task, uint32_t predicate) {
    formula *edge = make(task, FACT, NULL, NULL);
    *edge = (formula){FACT, 5, {OBJECTS, OBJECTS + 1}, {NULL, NULL}};
    formula *again = make(task, FACT, NULL, NULL);
    *again = (formula){FACT, predicate, {OBJECTS + 1, 0}, {NULL, NULL}};
    const formula *guard = make_formula(task, predicate, 2, 0);
    formula *spread =
        make(task, EXISTS, make(task, AND, make(task, AND, edge, guard), again), NULL);
    spread->predicate = 2;
    spread->arguments[0] = OBJECTS + 1;
    return make(task, OR, make_formula(task, predicate, 1, 1), spread);
}

static void make_schema(random_task *task, random_schema *schema) {
    static const double costs[] = {0, 1, 1, 2, 3, 0.5, 7, 2000};
    schema->types[0] = random_type(task);
    schema->types[1] = random_type(task);
    const formula *fact = make_fact(task, FACT, CHANGING_PREDICATES, 2);
    schema->precondition = make(task, AND, fact, make_formula(task, PREDICATES, 2, below(task, 3)));
    schema->cost = costs[below(task, WT_COUNT(costs))];
    schema->costs_by_function = below(task, 4) == 0;
    for (size_t i = 0; i < EFFECTS; i++) {
        random_effect *effect = &schema->effects[i];
        effect->quantified = !task->plain && below(task, 6) == 0;
        uint32_t variables = effect->quantified ? 3 : 2;
        effect->condition = task->plain || below(task, 3)
                                ? NULL
                                : make_formula(task, PREDICATES, variables, below(task, 2));
        effect->fact = make_fact(task, FACT, CHANGING_PREDICATES, variables);
        effect->deletes = below(task, 5) < 2;
    }
}

void random_task_vary(random_task *task) {
    task->start =
        task->start >> CHANGING_FACTS << CHANGING_FACTS | below(task, 1 << CHANGING_FACTS);
    const formula *wanted = make_fact(task, FACT, CHANGING_PREDICATES, 0);
    const formula *unwanted = make_fact(task, FACT, CHANGING_PREDICATES, 0);
    task->goal = make(task, AND, wanted, make(task, NOT, unwanted, NULL));
}

static void write_formula(wt_buffer *out, const formula *at) {
    static const char *const words[] = {"", "=", "not", "and", "or", "imply", "forall", "exists"};
    if (at->kind == FACT) {
        wt_buffer_printf(out, " (p%u", at->predicate);
    } else {
        wt_buffer_printf(out, " (%s", words[at->kind]);
    }
    for (uint32_t i = 0; i < (at->kind == FACT ? arities[at->predicate] : 2 * (at->kind == EQUAL));
         i++) {
        wt_buffer_printf(out, " %s%u", at->arguments[i] < OBJECTS ? "o" : "?v", at->arguments[i]);
    }
    if (at->kind >= FORALL) {
        wt_buffer_printf(out, " (?v%u - %s)", at->arguments[0], type_names[at->predicate]);
    }
    for (size_t i = 0; i < 2 && at->parts[i]; i++) {
        write_formula(out, at->parts[i]);
    }
    wt_buffer_add_string(out, ")");
}

static void write_schema(wt_buffer *out, const random_schema *schema, unsigned number) {
    wt_buffer_printf(out, "(:action a%u :parameters (?v3 - %s ?v4 - %s)\n :precondition", number,
                     type_names[schema->types[0]], type_names[schema->types[1]]);
    write_formula(out, schema->precondition);
    wt_buffer_printf(out, "\n :effect (and (increase (total-cost) %g)%s", schema->cost,
                     schema->costs_by_function ? " (increase (total-cost) (toll ?v3))" : "");
    for (const random_effect *effect = schema->effects; effect < schema->effects + EFFECTS;
         effect++) {
        wt_buffer_add_string(out, effect->quantified ? " (forall (?v5)" : "");
        if (effect->condition) {
            wt_buffer_add_string(out, " (when");
            write_formula(out, effect->condition);
        }
        wt_buffer_add_string(out, effect->deletes ? " (not" : "");
        write_formula(out, effect->fact);
        wt_buffer_printf(out, "%.*s", effect->quantified + !!effect->condition + effect->deletes,
                         ")))");
    }
    wt_buffer_add_string(out, "))\n");
}

void random_task_write(const random_task *task, wt_buffer *domain, wt_buffer *problem) {
    wt_buffer_add_string(domain,
                         "(define (domain d) (:types t0 t1) (:constants o0 o1 - t0 o2 - t1)\n"
                         "(:predicates (p0) (p1 ?a) (p2 ?a) (p3 ?a) (p4 ?a) (p5 ?a ?b)"
                         " (p6 ?a) (p7 ?a)) (:functions (total-cost) (toll ?a))\n");
    for (unsigned i = 0; i < 2 && !task->plain; i++) {
        wt_buffer_printf(domain, "(:derived (p%u ?v3)", BASIC_PREDICATES + i);
        write_formula(domain, task->rules[i]);
        wt_buffer_add_string(domain, ")\n");
    }
    for (unsigned i = 0; i < SCHEMAS; i++) {
        write_schema(domain, &task->schemas[i], i);
    }
    wt_buffer_add_string(domain, ")\n");
    wt_buffer_add_string(problem, "(define (problem p) (:domain d) (:init");
    for (uint32_t predicate = 0; predicate < BASIC_PREDICATES; predicate++) {
        for (uint32_t i = 0; i < first_bits[predicate + 1] - first_bits[predicate]; i++) {
            formula fact = {FACT, predicate, {arities[predicate] == 2 ? i / 3 : i, i % 3}, {0}};
            if (task->start >> (first_bits[predicate] + i) & 1) {
                write_formula(problem, &fact);
            }
        }
    }
    for (unsigned i = 0; i < OBJECTS; i++) {
        if (task->tolls[i] >= 0) {
            wt_buffer_printf(problem, " (= (toll o%u) %g)", i, task->tolls[i]);
        }
    }
    wt_buffer_add_string(problem, ")\n(:goal");
    write_formula(problem, task->goal);
    wt_buffer_add_string(problem, ") (:metric minimize (total-cost)))\n");
}

static bool has_type(uint32_t object, uint32_t type) {
    return type == 2 || type == (object == 2);
}

// `values` starts with the objects themselves.
static uint32_t bit_of(const formula *fact, const uint32_t *values) {
    return fact_bit(fact->predicate,
                    (uint32_t[]){values[fact->arguments[0]], values[fact->arguments[1]]});
}

static bool holds(const formula *at, uint64_t state, uint32_t *values) {
    switch (at->kind) {
    case FACT:
        return state >> bit_of(at, values) & 1;
    case EQUAL:
        return values[at->arguments[0]] == values[at->arguments[1]];
    case NOT:
        return !holds(at->parts[0], state, values);
    case AND:
        return holds(at->parts[0], state, values) && holds(at->parts[1], state, values);
    case OR:
    case IMPLY:
        return holds(at->parts[0], state, values) == (at->kind == OR) ||
               holds(at->parts[1], state, values);
    default:
        for (uint32_t object = 0; object < OBJECTS; object++) {
            values[at->arguments[0]] = object;
            if (has_type(object, at->predicate) &&
                holds(at->parts[0], state, values) == (at->kind == EXISTS)) {
                return at->kind == EXISTS;
            }
        }
        return at->kind == FORALL;
    }
}

static uint64_t with_derived(const random_task *task, uint64_t state) {
    for (uint32_t rule = 0; rule < 2 && !task->plain; rule++) {
        for (uint32_t turn = 0; turn < OBJECTS * OBJECTS; turn++) {
            uint32_t values[12] = {0, 1, 2, turn % OBJECTS};
            state |= (uint64_t)holds(task->rules[rule], state, values)
                     << fact_bit(BASIC_PREDICATES + rule, &values[OBJECTS]);
        }
    }
    return state;
}

// `seen` is the state with its derived facts.
static bool step(const random_task *task, uint64_t seen, uint64_t *state, uint32_t number,
                 const uint32_t *objects, double *cost) {
    const random_schema *schema = &task->schemas[number];
    uint32_t values[12] = {0, 1, 2, objects[0], objects[1]};
    double toll = schema->costs_by_function ? task->tolls[objects[0]] : 0;
    if (!has_type(objects[0], schema->types[0]) || !has_type(objects[1], schema->types[1]) ||
        toll < 0 || !holds(schema->precondition, seen, values)) {
        return false;
    }
    uint64_t changes[2] = {0, 0};
    for (const random_effect *effect = schema->effects; effect < schema->effects + EFFECTS;
         effect++) {
        for (uint32_t object = 0; object < (effect->quantified ? OBJECTS : 1); object++) {
            values[5] = object;
            if (!effect->condition || holds(effect->condition, seen, values)) {
                changes[effect->deletes] |= (uint64_t)1 << bit_of(effect->fact, values);
            }
        }
    }
    *state = (*state & ~changes[1]) | changes[0];
    *cost = schema->cost + toll;
    return true;
}

bool random_task_step(const random_task *task, uint64_t *state, uint32_t schema,
                      const uint32_t *objects, double *cost) {
    return step(task, with_derived(task, *state), state, schema, objects, cost);
}

bool random_task_reached(const random_task *task, uint64_t state) {
    uint32_t values[12] = {0, 1, 2};
    return holds(task->goal, with_derived(task, state), values);
}

// Sets `last` to the state at which it stops. Without a goal, that is the farthest.
static double explore(const random_task *task, bool by_steps, uint64_t *last) {
    enum {
        STATES = 1 << CHANGING_FACTS
    };
    double costs[STATES];
    bool met[STATES] = {false};
    uint32_t open[STATES] = {task->start % STATES};
    costs[open[0]] = 0;
    met[open[0]] = true;
    for (uint32_t count = 1; count;) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < count; i++) {
            best = costs[open[i]] < costs[open[best]] ? i : best;
        }
        uint32_t from = open[best];
        uint64_t state = *last = task->start - task->start % STATES + from;
        uint64_t seen = with_derived(task, state);
        open[best] = open[--count];
        if (task->goal && random_task_reached(task, state)) {
            return costs[from];
        }
        for (uint32_t i = 0; i < SCHEMAS * OBJECTS * OBJECTS; i++) {
            uint64_t next = state;
            double cost;
            if (step(task, seen, &next, i / 9, (uint32_t[]){i / 3 % 3, i % 3}, &cost)) {
                uint32_t to = next % STATES;
                cost = costs[from] + (by_steps ? 1 : cost);
                if (!met[to]) {
                    open[count++] = to;
                }
                costs[to] = met[to] && costs[to] < cost ? costs[to] : cost;
                met[to] = true;
            }
        }
    }
    return -1;
}

double random_task_solve(const random_task *task, bool by_steps) {
    uint64_t last;
    return explore(task, by_steps, &last);
}

// Random goals are mostly trivial or impossible. This one describes a far state.
static void aim_far(random_task *task) {
    uint64_t far;
    task->goal = NULL;
    explore(task, true, &far);
    task->goal = make_formula(task, PREDICATES, 0, 2);
    if (!random_task_reached(task, far)) {
        task->goal = make(task, NOT, task->goal, NULL);
    }
    for (int i = 0; i < 12; i++) {
        const formula *fact = make_fact(task, FACT, CHANGING_PREDICATES, 0);
        bool held = far >> fact_bit(fact->predicate, fact->arguments) & 1;
        task->goal = make(task, AND, task->goal, held ? fact : make(task, NOT, fact, NULL));
    }
}

void random_task_make(random_task *task, uint64_t seed) {
    *task = (random_task){.random = wt_random_make(seed, 0), .plain = seed % 3 == 0};
    for (size_t i = 0; i < SCHEMAS; i++) {
        make_schema(task, &task->schemas[i]);
    }
    for (uint32_t i = 0; i < 2; i++) {
        task->rules[i] = make_rule(task, BASIC_PREDICATES + i);
    }
    for (size_t i = 0; i < OBJECTS; i++) {
        task->tolls[i] = (double)below(task, 8) - 1;
    }
    task->start = below(task, 1 << first_bits[BASIC_PREDICATES]);
    random_task_vary(task);
    task->goal = make(task, AND, task->goal, make_formula(task, PREDICATES, 0, 1 + below(task, 2)));
    if (seed % 4) {
        aim_far(task);
    }
}
