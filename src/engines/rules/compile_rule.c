// Turns a rule into clauses: one for each way through its `or`s, with the conditions in the order
// in which they are joined.
#include "engines/rules/compiler.h"

enum {
    MOST_WAYS = 256,
    MOST_GOALS_IN_ALL = 200000 // Nested `or`s multiply, so the whole brain has a limit too.
};

// A way in which some conditions can hold. It has only patterns, funcs, tests and nots.
typedef struct way {
    const rules_forms *conditions;
    struct way *next;
} way;

typedef struct way_list {
    way **tail;
    uint32_t count;
} way_list;

static const rules_forms *reversed(rules_compiler *compiler, const rules_forms *list) {
    const rules_forms *turned = NULL;
    for (; list; list = list->next) {
        turned = wt_rules_prepend(compiler, list->form, turned);
    }
    return turned;
}

static bool refuse_size(rules_compiler *compiler, rules_form *form) {
    return wt_rules_blame(compiler, form, "rule-too-large",
                          "a rule has at most %d conditions, and %d ways through its 'or's; split "
                          "this one into rules that conclude facts for each other",
                          RULES_MOST_GOALS, MOST_WAYS);
}

// `taken` holds the conditions so far, last first, and `length` counts those and the `or`s passed.
static bool expand(rules_compiler *compiler, const rules_forms *left, const rules_forms *taken,
                   uint32_t length, way_list *found) {
    while (left && !rules_starts_with(left->form, "or")) {
        rules_form *form = left->form;
        if (rules_starts_with(form, "and")) {
            left = wt_rules_prepend_all(compiler, form->first->next, left->next);
        } else if (++length > 2 * RULES_MOST_GOALS) {
            return refuse_size(compiler, form);
        } else {
            taken = wt_rules_prepend(compiler, form, taken);
            left = left->next;
        }
    }
    if (!left) {
        way whole = {reversed(compiler, taken), NULL};
        if (!(*found->tail = wt_region_copy(compiler->scratch, &whole, 1, sizeof whole))) {
            return false;
        }
        *found = (way_list){&(*found->tail)->next, found->count + 1};
        return true;
    }
    if (left->form->count == 1) {
        return wt_rules_blame(compiler, left->form, "rule-syntax",
                              "'or' needs conditions to choose from");
    }
    for (rules_form *choice = left->form->first->next; choice; choice = choice->next) {
        if (found->count == MOST_WAYS || length > 2 * RULES_MOST_GOALS) {
            return refuse_size(compiler, left->form);
        }
        if (!expand(compiler, wt_rules_prepend(compiler, choice, left->next), taken, length + 1,
                    found)) {
            return false;
        }
    }
    return true;
}

static const way *find_ways(rules_compiler *compiler, const rules_forms *conditions) {
    way *first = NULL;
    way_list found = {&first, 0};
    return expand(compiler, conditions, NULL, 0, &found) ? first : NULL;
}

static rules_form *last_item(rules_form *list) {
    rules_form *item = list->first;
    while (item->next) {
        item = item->next;
    }
    return item;
}

// A bit for each variable in the form, outside the part `except`.
static uint64_t variables_in(rules_scope *scope, rules_form *form, const rules_form *except) {
    uint32_t slot = form->kind == RULES_FORM_VARIABLE ? wt_rules_slot(scope, form) : WITS_NONE;
    uint64_t found = slot == WITS_NONE ? 0 : UINT64_C(1) << slot;
    for (rules_form *item = form->first; item; item = item->next) {
        found |= item == except ? 0 : variables_in(scope, item, except);
    }
    return found;
}

static rules_goal_kind kind_of(const rules_form *form) {
    return rules_starts_with(form, "not")    ? RULES_NOT
           : rules_starts_with(form, "func") ? RULES_FUNC
           : rules_starts_with(form, "test") ? RULES_TEST
                                             : RULES_MATCH;
}

typedef struct condition {
    rules_form *form; // NULL once it has its place.
    uint64_t needs;
    uint64_t gives;
} condition;

static condition survey(rules_scope *scope, rules_form *form) {
    rules_goal_kind kind = kind_of(form);
    rules_form *result = kind == RULES_FUNC ? last_item(form) : NULL;
    uint64_t variables = variables_in(scope, form, result);
    return kind == RULES_MATCH
               ? (condition){form, 0, variables}
               : (condition){form, variables, result ? variables_in(scope, result, NULL) : 0};
}

// The first that can go now: patterns keep their order, and the rest wait for their variables.
// If none can, it is a func or a test with a variable that never gets a value.
static condition *choose_next(const rules_scope *scope, condition *all, uint32_t count) {
    uint64_t to_come = 0;
    for (uint32_t i = 0; i < count; i++) {
        to_come |= all[i].form ? all[i].gives : 0;
    }
    condition *stuck = NULL;
    for (condition *at = all; at < all + count; at++) {
        if (!at->form) {
            continue;
        }
        bool is_not = kind_of(at->form) == RULES_NOT;
        uint64_t lacking = at->needs & ~scope->bound;
        if (!(is_not ? lacking & to_come : lacking)) {
            return at;
        }
        if (!is_not && (!stuck || (lacking & ~to_come))) {
            stuck = at;
        }
    }
    return stuck;
}

typedef const rules_goal **goal_tail;

static goal_tail add_join(rules_scope *scope, const rules_forms *conditions, uint32_t parent,
                          rules_goal_kind ending, goal_tail tail);

static rules_goal *add_goal(rules_scope *scope, rules_form *form, uint32_t parent, goal_tail tail) {
    static const char *const kinds[] = {"pattern", "func", "condition", "not"};
    rules_compiler *compiler = scope->compiler;
    if (scope->goal_count == RULES_MOST_GOALS || ++compiler->goal_total > MOST_GOALS_IN_ALL) {
        refuse_size(compiler, form);
        return NULL;
    }
    rules_goal *goal = WT_NEW(compiler->region, rules_goal, 1);
    if (goal) {
        goal->kind = kind_of(form);
        goal->node = wt_rules_node(compiler, form, parent, kinds[goal->kind]);
        wt_set_role(compiler->loader, goal->node, WITS_ROLE_TEST);
        goal->index = scope->goal_count++;
        *tail = goal;
    }
    return goal;
}

// Denying an `or` is denying each of its branches.
static goal_tail add_denials(rules_scope *scope, rules_form *form, uint32_t parent,
                             goal_tail tail) {
    rules_compiler *compiler = scope->compiler;
    if (form->count != 2) {
        wt_rules_blame(compiler, form, "rule-syntax",
                       "'not' takes one condition in brackets, as in (not (enemy ?who))");
        return NULL;
    }
    const way *denied = find_ways(compiler, wt_rules_prepend(compiler, form->first->next, NULL));
    uint64_t bound = scope->bound;
    for (const way *at = denied; at; at = at->next) {
        rules_goal *goal = add_goal(scope, form, parent, tail);
        if (!goal || !add_join(scope, at->conditions, goal->node, RULES_REFUTE, &goal->inner)) {
            return NULL;
        }
        goal->inner_end = scope->goal_count;
        scope->bound = bound;
        tail = &goal->next;
    }
    return denied ? tail : NULL;
}

static bool compile_pattern(rules_scope *scope, rules_form *form, rules_goal *goal) {
    rules_compiler *compiler = scope->compiler;
    if (rules_starts_with(form, "upload-cmd") || rules_starts_with(form, "=>")) {
        return wt_rules_blame(compiler, form->first, "rule-syntax",
                              "'%s' cannot be a condition; is a ')' missing before it?",
                              form->first->text);
    }
    if (form->first && wt_rules_find_function(compiler, form->first->text)) {
        return wt_rules_blame(compiler, form->first, "function-as-pattern",
                              "'%s' is a function, not a fact; write (func %s ... ?result)",
                              form->first->text, form->first->text);
    }
    goal->predicate = wt_rules_compile_fact(scope, form, RULES_TO_MATCH, &goal->term);
    return goal->predicate != NULL;
}

static goal_tail add_condition(rules_scope *scope, rules_form *form, uint32_t parent,
                               goal_tail tail) {
    if (kind_of(form) == RULES_NOT) {
        return add_denials(scope, form, parent, tail);
    }
    rules_goal *goal = add_goal(scope, form, parent, tail);
    bool ok = goal &&
              (goal->kind == RULES_MATCH  ? compile_pattern(scope, form, goal)
               : goal->kind == RULES_TEST ? wt_rules_compile_test(scope, form, &goal->expression)
                                          : wt_rules_compile_func(scope, form, &goal->expression) &&
                                                wt_rules_compile_term(scope, last_item(form),
                                                                      RULES_TO_MATCH, &goal->term));
    return ok ? &goal->next : NULL;
}

static goal_tail add_join(rules_scope *scope, const rules_forms *conditions, uint32_t parent,
                          rules_goal_kind ending, goal_tail tail) {
    static const rules_goal refute = {.kind = RULES_REFUTE};
    static const rules_goal conclude = {.kind = RULES_CONCLUDE};
    uint32_t count = 0;
    for (const rules_forms *at = conditions; at; at = at->next) {
        count++;
    }
    condition *all = WT_NEW(scope->compiler->scratch, condition, count + 1);
    if (!all) {
        return NULL;
    }
    for (condition *at = all; conditions; conditions = conditions->next) {
        *at++ = survey(scope, conditions->form);
    }
    for (condition *next; tail && (next = choose_next(scope, all, count)); next->form = NULL) {
        tail = add_condition(scope, next->form, parent, tail);
    }
    if (tail) {
        *tail = ending == RULES_REFUTE ? &refute : &conclude;
    }
    return tail;
}

static bool compile_fact(rules_scope *scope, rules_form *form, rules_conclusion *made) {
    static const char *const conditions_only[] = {"not", "or", "func", "test", "=>"};
    for (size_t i = 0; i < WT_COUNT(conditions_only); i++) {
        if (rules_starts_with(form, conditions_only[i])) {
            return wt_rules_blame(scope->compiler, form->first, "rule-syntax",
                                  "'%s' cannot be concluded; a rule is (=> (and CONDITION...) "
                                  "CONCLUSION...)",
                                  form->first->text);
        }
    }
    made->node = wt_rules_node(scope->compiler, form, scope->node, "conclusion");
    made->predicate = wt_rules_compile_fact(scope, form, RULES_TO_BUILD, &made->term);
    return made->predicate != NULL;
}

// A conclusion that gives a command its arguments is in use, though no pattern reads it.
static void note_lent_arguments(const rules_forms *conclusions, const rules_clause *clause) {
    for (; conclusions; conclusions = conclusions->next) {
        const rules_form *form = conclusions->form;
        for (const rules_conclusion *made = form->call ? clause->conclusions : NULL; made;
             made = made->next) {
            if (made->predicate && wt_is_named(made->predicate->name, form->first->next->text)) {
                made->predicate->read_at = WT_MIN(made->predicate->read_at, made->node);
            }
        }
    }
}

static void add_clause(rules_compiler *compiler, rules_step *step, const rules_forms *conditions,
                       const rules_forms *conclusions) {
    rules_scope scope = {.compiler = compiler, .node = step->node};
    rules_clause *clause = WT_NEW(compiler->region, rules_clause, 1);
    if (!clause || !add_join(&scope, conditions, step->node, RULES_CONCLUDE, &clause->goals)) {
        return;
    }
    clause->asks_host = scope.asks_host || compiler->functions_ask_host;
    rules_conclusion *last = NULL;
    for (const rules_forms *at = conclusions; at; at = at->next) {
        rules_conclusion *made = WT_NEW(compiler->region, rules_conclusion, 1);
        if (made && (rules_starts_with(at->form, "upload-cmd")
                         ? wt_rules_compile_command(&scope, at->form, conditions, conclusions, made)
                         : compile_fact(&scope, at->form, made))) {
            clause->conclusions = last ? clause->conclusions : made;
            last = last ? (last->next = made) : made;
        }
    }
    note_lent_arguments(conclusions, clause);
    rules_clause **tail = &step->clauses;
    while (*tail) {
        tail = &(*tail)->next;
    }
    *tail = clause;
}

// Conclusions may be wrapped in (and ...) too.
static const rules_forms *unwrapped(rules_compiler *compiler, const rules_forms *left) {
    const rules_forms *taken = NULL;
    while (left) {
        bool is_and = rules_starts_with(left->form, "and");
        taken = is_and ? taken : wt_rules_prepend(compiler, left->form, taken);
        left = wt_rules_prepend_all(compiler, is_and ? left->form->first->next : NULL, left->next);
    }
    return reversed(compiler, taken);
}

void wt_rules_compile_rule(rules_compiler *compiler, uint32_t step, const rules_forms *conditions,
                           const rules_forms *conclusions) {
    const way *found = find_ways(compiler, conditions);
    uint32_t errors = compiler->reporter->errors;
    conclusions = unwrapped(compiler, conclusions);
    for (; found && compiler->reporter->errors == errors; found = found->next) {
        add_clause(compiler, &compiler->steps.items[step], found->conditions, conclusions);
    }
}

void wt_rules_compile_implication(rules_compiler *compiler, uint32_t step, rules_form *form) {
    if (!rules_starts_with(form, "=>") || form->count < 2) {
        wt_rules_blame(compiler, form, "rule-syntax",
                       "expected a rule here: (=> (and CONDITION...) CONCLUSION...)");
        return;
    }
    rules_form *premise = form->first->next;
    const rules_forms *conclusions = wt_rules_prepend_all(compiler, premise->next, NULL);
    if (!compiler->program->is_network && !unwrapped(compiler, conclusions) &&
        !compiler->scratch->failed) {
        wt_rules_blame(compiler, form, "rule-syntax",
                       "this rule concludes nothing; put a conclusion after its conditions");
        return;
    }
    wt_add_editable(compiler->loader, compiler->steps.items[step].node, "rule", form->span);
    wt_rules_compile_rule(compiler, step, wt_rules_prepend(compiler, premise, NULL), conclusions);
}
