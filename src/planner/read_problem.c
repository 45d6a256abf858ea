// Reads a problem's sections.
#include "planner/reader.h"

static void read_value(wt_pddl_reader *in, wits_problem *problem, const wt_sexpr *list) {
    uint32_t function;
    uint32_t objects[WT_MOST_ARGUMENTS];
    double value;
    if (list->count != 3) {
        wt_pddl_expected(in, NULL, list, "a function and its value, as in (= (total-cost) 0),");
        return;
    }
    const wt_sexpr *term = list->first->next;
    if (!wt_pddl_read_call(in, term, &in->domain->functions, &function, objects)) {
        return;
    }
    uint32_t known = wt_tuples_find(&problem->valued, function, objects, term->count - 1);
    if (!wt_pddl_number(in, term->next, &value)) {
        wt_pddl_expected(in, NULL, term->next, "a number");
    } else if (value < 0 || value > WITS_PLANNER_MAX_COST) {
        wt_error(&in->reporter, term->next->span, "bad-cost",
                 "a cost must be from 0 to 1000000000");
    } else if (function == in->domain->total_cost && value != 0) {
        wt_error(&in->reporter, term->next->span, "bad-cost", "(total-cost) must start at 0");
    } else if (known != WITS_NONE && problem->values.items[known] != value) {
        wt_error(&in->reporter, term->span, "duplicate-value",
                 "%.*s has another value already; remove one", WT_PDDL_QUOTE(in, term));
    } else {
        wt_pddl_got(in, wits_problem_set_value(problem, function, objects, value) == WITS_OK);
    }
}

static bool is_timed(const wt_pddl_reader *in, const wt_sexpr *item) {
    return wt_pddl_starts(in, item, "at") && item->count == 3 && item->first->next->next->first;
}

static void read_start_fact(wt_pddl_reader *in, wits_problem *problem, const wt_sexpr *item) {
    uint32_t predicate;
    uint32_t objects[WT_MOST_ARGUMENTS];
    if (wt_pddl_starts(in, item, "=")) {
        read_value(in, problem, item);
    } else if (wt_pddl_starts(in, item, "and") || wt_pddl_starts(in, item, "or") ||
               wt_pddl_starts(in, item, "forall")) {
        wt_error(&in->reporter, item->first->span, "syntax",
                 ":init is a plain list of the facts that hold; write them without '%.*s'",
                 WT_PDDL_QUOTE(in, item->first));
    } else if (is_timed(in, item)) {
        wt_pddl_unsupported(in, item, "timed initial literals");
    } else if (wt_pddl_starts(in, item, "not") && item->count == 2) {
        // What is not listed is false anyway.
        wt_pddl_read_call(in, item->first->next, &in->domain->predicates, &predicate, objects);
    } else if (wt_pddl_read_call(in, item, &in->domain->predicates, &predicate, objects)) {
        if (wt_predicate_at(in->domain, predicate)->shown.derived) {
            wt_error(&in->reporter, item->span, "derived-changed",
                     "'%.*s' is derived, so it cannot be in :init; list the facts that it follows "
                     "from",
                     WT_PDDL_QUOTE(in, item->first));
        } else {
            wt_pddl_got(in, wits_problem_add_fact(problem, predicate, objects) == WITS_OK);
        }
    }
}

static void lint_goal(wt_pddl_reader *in, const wits_problem *problem, const wt_formula *part) {
    if (part->kind != WT_FORMULA_FACT) {
        return;
    }
    const wits_predicate *predicate = wits_domain_predicate(in->domain, part->index);
    bool holds =
        wt_tuples_find(&problem->facts, part->index, part->arguments, part->count) != WITS_NONE;
    if (holds == part->negated && !predicate->derived &&
        !(holds ? predicate->deleted : predicate->added)) {
        wt_warning(&in->reporter, part->span, "hopeless-goal",
                   "this is false at the start, and no action %s a '%s' fact",
                   holds ? "deletes" : "adds", predicate->name);
    }
}

// Only sections that are lists, such as :init, can add up. Gives whether there is a second one.
static bool refuse_repeat(wt_pddl_reader *in, const wt_sexpr *title, const char *keyword,
                          const char *advice) {
    const wt_sexpr *first = wt_pddl_section(in, title, keyword);
    const wt_sexpr *again = first ? wt_pddl_section(in, first, keyword) : NULL;
    if (again) {
        wt_error(&in->reporter, again->first->span, "repeated-section",
                 "this problem has its %s already; %s", keyword, advice);
    }
    return again != NULL;
}

static void read_goal(wt_pddl_reader *in, wits_problem *problem, const wt_sexpr *title) {
    const wt_sexpr *section = wt_pddl_section(in, title, ":goal");
    if (in->failed || in->region->failed ||
        refuse_repeat(in, title, ":goal", "join the conditions with (and ...)")) {
        return;
    }
    if (!section) {
        wt_pddl_expected(in, title->parent, NULL, "(:goal CONDITION)");
        return;
    }
    if (section->count != 2) {
        wt_error(&in->reporter, section->first->span, "syntax",
                 "a problem has one :goal, with one condition; join several with (and ...)");
        return;
    }
    const wt_formula *goal = wt_pddl_read_condition(in, section->first->next);
    problem->goal_variables = wt_pddl_take_variables(in);
    if (goal) {
        problem->goal = *goal;
        for (wt_formula *part = goal->first; part; part = part->next) {
            problem->last_goal = part;
            if (in->lint && !in->reporter.errors) {
                lint_goal(in, problem, part);
            }
        }
    }
}

static void read_metric(wt_pddl_reader *in, wits_problem *problem, const wt_sexpr *title) {
    const wt_sexpr *section = wt_pddl_section(in, title, ":metric");
    uint32_t function;
    uint32_t objects[WT_MOST_ARGUMENTS];
    if (!section) {
        if (problem->has_costs && !in->failed && !in->region->failed) {
            wt_warning(&in->reporter, title->span, "no-metric",
                       "every action counts as 1 here; to use the domain's costs, add "
                       "(:metric minimize (total-cost))");
        }
        problem->has_costs = false;
    } else if (section->count != 3 || !wt_pddl_is(in, section->first->next, "minimize") ||
               !wt_pddl_starts(in, section->first->next->next, "total-cost")) {
        wt_error(&in->reporter, section->span, "not-supported",
                 "this metric is not supported: Wits has only (:metric minimize (total-cost))");
    } else {
        wt_pddl_read_call(in, section->first->next->next, &in->domain->functions, &function,
                          objects);
    }
}

static void read_problem(wt_pddl_reader *in, wits_problem *problem, const wt_sexpr *file) {
    // Early competitions hinted at a plan's :length, which changes no answer.
    static const char *const sections[] = {":domain", ":requirements", ":objects", ":init",
                                           ":goal",   ":metric",       ":length",  NULL};
    const wt_sexpr *name = wt_pddl_definition(in, file, "problem", sections);
    if (!name) {
        return;
    }
    const wt_sexpr *title = name->parent;
    refuse_repeat(in, title, ":domain", "remove one");
    refuse_repeat(in, title, ":metric", "remove one");
    const wt_sexpr *domain = wt_pddl_section(in, title, ":domain");
    if (domain && !wt_pddl_is(in, domain->first->next, in->domain->name)) {
        wt_warning(&in->reporter, domain->span, "other-domain",
                   "the domain that was given is called '%s'", in->domain->name);
    }
    for (const wt_sexpr *at = title; (at = wt_pddl_section(in, at, ":objects"));) {
        wt_pddl_read_objects(in, at, &problem->objects);
    }
    for (const wt_sexpr *at = title; (at = wt_pddl_section(in, at, ":init"));) {
        for (const wt_sexpr *item = at->first->next; item; item = item->next) {
            read_start_fact(in, problem, item);
        }
    }
    read_goal(in, problem, title);
    read_metric(in, problem, title);
}

wits_status wits_problem_load(const wits_domain *domain, const wits_pddl_def *def,
                              wits_problem **problem) {
    wits_status status = wits_problem_create(domain, problem);
    if (status != WITS_OK) {
        return status;
    }
    wits_problem *made = *problem;
    wt_pddl_reader in;
    const wt_sexpr *file;
    status = wt_pddl_open(&in, domain->runtime, def, &made->region, &made->source, &file);
    if (file) {
        in.domain = domain;
        in.objects = &made->objects;
        in.quantifier_count = &made->quantifier_count;
        read_problem(&in, made, file);
    }
    status = wt_pddl_close(&in, status);
    if (status != WITS_OK) {
        wits_problem_destroy(made);
        *problem = NULL;
    }
    return status;
}
