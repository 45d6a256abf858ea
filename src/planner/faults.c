#include "planner/faults.h"

bool wt_blame_is_reached(const wt_blame *blame, wits_literal literal) {
    uint32_t fact = wt_relaxed_fact(blame->task, literal);
    return fact == WITS_NONE || blame->levels->cost[fact] != WT_DEAD_END;
}

bool wt_blame_can_hold(const wt_blame *blame, uint32_t row, bool negated) {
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
            return wt_blame_is_reached(blame, literal);
        }
    }
    return task->can_hold[wits_literal_make(row, negated)];
}

// Over the objects of a quantifier's variables from `at` on. If it is to `settle`, it leaves them
// bound to the case that is to blame.
static uint32_t quantified_faults(const wt_way *in, const wt_formula *formula, uint32_t at,
                                  bool settle) {
    const wits_problem *problem = in->blame->task->problem;
    if (at == formula->count) {
        return wt_faults(in, formula->first);
    }
    bool all = formula->kind == WT_FORMULA_FORALL;
    uint32_t *binding = &in->blame->binding[formula->first_variable + at];
    uint32_t result = all ? 0 : WT_HOPELESS;
    uint32_t blamed = WITS_NONE;
    for (uint32_t object = 0;
         object < problem->objects.all.count && in->blame->work++ < WT_MOST_BLAME_WORK; object++) {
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

uint32_t wt_faults(const wt_way *in, const wt_formula *formula) {
    in->blame->work++;
    if (formula->kind == WT_FORMULA_EQUAL) {
        return wt_equality_holds(formula, in->blame->binding) ? 0 : 2 * WT_FIXED_FAULT;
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
        uint32_t fixed = settled ? WT_SETTLED_FAULT : WT_FIXED_FAULT;
        return wt_blame_can_hold(in->blame, row, formula->negated) ? 0 : changes ? 1 : fixed;
    }
    if (formula->kind == WT_FORMULA_FORALL || formula->kind == WT_FORMULA_EXISTS) {
        return quantified_faults(in, formula, 0, false);
    }
    bool all = formula->kind == WT_FORMULA_AND;
    uint32_t result = all ? 0 : WT_HOPELESS;
    for (const wt_formula *part = formula->first; part; part = part->next) {
        uint32_t found = wt_faults(in, part);
        result = WT_MIN(all ? result + found : WT_MIN(result, found), WT_HOPELESS);
    }
    return result;
}

const wt_formula *wt_worst_literal(const wt_way *in, const wt_formula *formula) {
    while (formula && formula->kind > WT_FORMULA_EQUAL) {
        const wt_formula *worst = formula->first;
        if (formula->kind >= WT_FORMULA_FORALL) {
            quantified_faults(in, formula, 0, true);
            for (uint32_t i = 0; i < formula->count; i++) {
                worst = in->blame->binding[formula->first_variable + i] == WITS_NONE ? NULL : worst;
            }
        }
        uint32_t most = worst && worst->next ? wt_faults(in, worst) : 0;
        for (const wt_formula *part = worst ? worst->next : NULL; part; part = part->next) {
            uint32_t found = wt_faults(in, part);
            if (formula->kind == WT_FORMULA_AND ? found > most : found < most) {
                worst = part;
                most = found;
            }
        }
        formula = worst;
    }
    return formula;
}
