// Builds the task without deletes, which all the heuristics work on.
#include "planner/task.h"

static void number_negations(wits_task *task, wt_range literals) {
    wt_relaxed *relaxed = &task->relaxed;
    WT_EACH(literal, literals) {
        uint32_t atom = wits_literal_atom(*literal.at);
        if (wits_literal_negated(*literal.at) && atom < task->basic_count &&
            relaxed->negation[atom] == WITS_NONE) {
            relaxed->negation[atom] = task->atom_count + relaxed->negated_count;
            relaxed->negated_atoms[relaxed->negated_count++] = atom;
        }
    }
}

static void number_facts(wits_task *task) {
    wt_relaxed *relaxed = &task->relaxed;
    memset(relaxed->negation, 0xFF, task->atom_count * sizeof(uint32_t));
    for (uint32_t op = 0; op < relaxed->operator_count; op++) {
        number_negations(task, wt_conditions(task->literals, &task->operators[op]));
    }
    number_negations(task, (wt_range){task->goal, task->goal + task->goal_count});
    // A request could ask for any atom to be false.
    for (uint32_t atom = 0; task->reusable && atom < task->basic_count; atom++) {
        wits_literal literal = wits_literal_make(atom, true);
        number_negations(task, (wt_range){&literal, &literal + 1});
    }
    relaxed->fact_count = task->atom_count + relaxed->negated_count + 1;
}

// Adds the facts that the operator's list lacks, by `seen`, and gives how many those were.
static uint32_t add_facts(const wits_task *task, wt_lists *lists, uint32_t op, wt_range literals,
                          uint32_t *seen) {
    uint32_t count = 0;
    WT_EACH(literal, literals) {
        uint32_t fact = wt_relaxed_fact(task, *literal.at);
        if (fact != WITS_NONE && seen[fact] != op) {
            seen[fact] = op;
            wt_lists_add(lists, op, fact);
            count++;
        }
    }
    return count;
}

static void list_facts(wits_task *task, uint32_t *seen) {
    wt_relaxed *relaxed = &task->relaxed;
    wt_lists_open(&relaxed->conditions, &task->region, relaxed->operator_count);
    wt_lists_open(&relaxed->effects, &task->region, relaxed->operator_count);
    while (wt_lists_pass(&relaxed->conditions, &task->region) &&
           wt_lists_pass(&relaxed->effects, &task->region)) {
        memset(seen, 0xFF, relaxed->fact_count * sizeof *seen);
        for (uint32_t op = 0; op < relaxed->operator_count; op++) {
            const wt_operator *own = &task->operators[op];
            uint32_t action = relaxed->action[op];
            uint32_t count =
                add_facts(task, &relaxed->conditions, op, wt_conditions(task->literals, own), seen);
            if (action != WITS_NONE && op != task->first_operator[action]) {
                count +=
                    add_facts(task, &relaxed->conditions, op, wt_preconditions(task, action), seen);
            }
            if (count == 0) {
                wt_lists_add(&relaxed->conditions, op, relaxed->fact_count - 1);
            }
            add_facts(task, &relaxed->effects, op, wt_effects(task->literals, own), seen);
        }
    }
}

static void invert(wits_task *task, const wt_lists *by_operator, wt_lists *by_fact) {
    for (wt_lists_open(by_fact, &task->region, task->relaxed.fact_count);
         wt_lists_pass(by_fact, &task->region);) {
        for (uint32_t op = 0; op < task->relaxed.operator_count; op++) {
            WT_EACH(fact, wt_list(by_operator, op)) {
                wt_lists_add(by_fact, *fact.at, op);
            }
        }
    }
}

void wt_task_relax(wits_task *task) {
    wt_relaxed *relaxed = &task->relaxed;
    relaxed->operator_count = wt_operator_count(task);
    relaxed->negation = WT_NEW(&task->region, uint32_t, task->atom_count);
    relaxed->negated_atoms = WT_NEW(&task->region, uint32_t, task->basic_count);
    relaxed->action = WT_NEW(&task->region, uint32_t, relaxed->operator_count);
    uint32_t *seen = WT_NEW(&task->region, uint32_t, (size_t)task->atom_count * 2 + 1);
    if (task->region.failed) {
        return;
    }
    memset(relaxed->action, 0xFF, relaxed->operator_count * sizeof(uint32_t));
    for (uint32_t action = 0; action < task->action_count; action++) {
        for (uint32_t op = task->first_operator[action]; op < task->first_operator[action + 1];
             op++) {
            relaxed->action[op] = action;
        }
    }
    number_facts(task);
    list_facts(task, seen);
    invert(task, &relaxed->conditions, &relaxed->triggers);
    invert(task, &relaxed->effects, &relaxed->achievers);
}
