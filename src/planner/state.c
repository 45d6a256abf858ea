// Successors of a state. Each action is filed under the one precondition that is least likely to
// hold, so a state looks only at the actions filed under its own atoms.
#include "planner/task.h"

// For each atom, the share of its predicate's atoms that hold at the start.
static double *guess_chances(const wits_task *task, wt_region *scratch) {
    const wits_domain *domain = task->problem->domain;
    size_t relation_count = (size_t)domain->predicates.all.count + domain->schemas.count + 1;
    uint32_t *all = WT_NEW(scratch, uint32_t, relation_count);
    uint32_t *holding = WT_NEW(scratch, uint32_t, relation_count);
    double *chances = WT_NEW(scratch, double, task->atom_count);
    for (uint32_t pass = 0; pass < 2 && !scratch->failed; pass++) {
        for (uint32_t atom = 0; atom < task->atom_count; atom++) {
            uint32_t relation = wt_tuple_head(&task->rows, task->row_of_atom[atom]);
            if (pass == 0) {
                all[relation]++;
                holding[relation] += wits_state_has(task->start, atom);
            } else {
                chances[atom] = (holding[relation] + 1.0) / all[relation];
            }
        }
    }
    return chances;
}

static void file_actions(wits_task *task, const double *chances) {
    for (wt_lists_open(&task->watchers, &task->region, task->atom_count + 1);
         wt_lists_pass(&task->watchers, &task->region);) {
        for (uint32_t action = 0; action < task->action_count; action++) {
            uint32_t best = task->atom_count;
            WT_EACH(literal, wt_preconditions(task, action)) {
                uint32_t atom = wits_literal_atom(*literal.at);
                if (!wits_literal_negated(*literal.at) &&
                    (best == task->atom_count || chances[atom] < chances[best])) {
                    best = atom;
                }
            }
            wt_lists_add(&task->watchers, best, action);
        }
    }
}

static uint32_t head_of(const wits_task *task, uint32_t rule) {
    return wits_literal_atom(*wt_effects(task->literals, &task->operators[rule]).at);
}

static void file_rules(wits_task *task, uint32_t *strata) {
    for (wt_lists_open(&task->recursive_rules, &task->region, task->atom_count);
         wt_lists_pass(&task->recursive_rules, &task->region);) {
        for (uint32_t stratum = 0; stratum < WT_RULE_STRATA; stratum++) {
            uint32_t end = task->first_rule[stratum + 1];
            for (uint32_t rule = task->first_rule[stratum]; rule < end; rule++) {
                strata[head_of(task, rule)] = stratum + 1;
            }
            for (uint32_t rule = task->first_rule[stratum]; rule < end; rule++) {
                WT_EACH(literal, wt_conditions(task->literals, &task->operators[rule])) {
                    if (strata[wits_literal_atom(*literal.at)] == stratum + 1) {
                        wt_lists_add(&task->recursive_rules, wits_literal_atom(*literal.at), rule);
                    }
                }
            }
        }
    }
}

void wt_task_index(wits_task *task) {
    wt_region scratch = wt_region_make(task->allocator);
    uint32_t *numbers = WT_NEW(&scratch, uint32_t, task->atom_count);
    if (numbers) {
        file_rules(task, numbers);
    }
    if (numbers && !task->region.failed) {
        wt_derive(task, task->start, numbers);
    }
    const double *chances = guess_chances(task, &scratch);
    if (!scratch.failed) {
        file_actions(task, chances);
    }
    task->region.failed |= scratch.failed;
    wt_region_free(&scratch);
}

static bool fire(const wits_task *task, uint64_t *state, uint32_t rule) {
    uint32_t head = head_of(task, rule);
    if (wits_state_has(state, head) ||
        !wt_all_hold(state, wt_conditions(task->literals, &task->operators[rule]))) {
        return false;
    }
    wits_state_set(state, head, true);
    return true;
}

void wt_derive(const wits_task *task, uint64_t *state, uint32_t *stack) {
    uint32_t word = task->basic_count / 64;
    if (word < task->words) {
        state[word] &= ((uint64_t)1 << task->basic_count % 64) - 1;
        memset(state + word + 1, 0, (task->words - word - 1) * sizeof *state);
    }
    for (uint32_t rule = task->first_rule[0]; rule < wt_operator_count(task); rule++) {
        uint32_t count = 0;
        if (fire(task, state, rule)) {
            stack[count++] = head_of(task, rule);
        }
        while (count) {
            // Later rules will have their turn.
            for (wt_range users = wt_list(&task->recursive_rules, stack[--count]);
                 users.at != users.end && *users.at < rule; users.at++) {
                if (fire(task, state, *users.at)) {
                    stack[count++] = head_of(task, *users.at);
                }
            }
        }
    }
}

WT_INLINE void make_hold(uint64_t *state, wits_literal literal) {
    uint64_t bit = (uint64_t)1 << (literal / 2 % 64);
    state[literal / 128] = (state[literal / 128] | bit) ^ (literal & 1 ? bit : 0);
}

// Conditions are judged in the old state, and an add beats a delete.
static void apply_conditionally(const wits_task *task, const uint64_t *state,
                                const wt_operator *first, const wt_operator *end, uint64_t *next) {
    for (uint32_t negated = 2; negated-- > 0;) {
        for (const wt_operator *op = first; op != end; op++) {
            if (op == first || wt_all_hold(state, wt_conditions(task->literals, op))) {
                WT_EACH(literal, wt_effects(task->literals, op)) {
                    if (*literal.at % 2 == negated) {
                        make_hold(next, *literal.at);
                    }
                }
            }
        }
    }
}

void wt_apply(const wits_task *task, const uint64_t *state, uint32_t action, uint64_t *next,
              uint32_t *stack) {
    const wt_operator *first = &task->operators[task->first_operator[action]];
    const wt_operator *end = &task->operators[task->first_operator[action + 1]];
    memcpy(next, state, task->words * sizeof *state);
    if (first + 1 == end) {
        WT_EACH(literal, wt_effects(task->literals, first)) {
            make_hold(next, *literal.at);
        }
    } else {
        apply_conditionally(task, state, first, end, next);
    }
    if (task->basic_count < task->atom_count) {
        wt_derive(task, next, stack);
    }
}

WT_INLINE uint32_t *add_watchers(const wits_task *task, const wits_costs *costs,
                                 const uint64_t *state, uint32_t atom, uint32_t *out) {
    WT_EACH(action, wt_list(&task->watchers, atom)) {
        if (wt_all_hold(state, wt_preconditions(task, *action.at)) &&
            costs->units[*action.at] != WT_FORBIDDEN) {
            *out++ = *action.at;
        }
    }
    return out;
}

uint32_t wt_applicable(const wits_task *task, const wits_costs *costs, const uint64_t *state,
                       uint32_t *actions) {
    uint32_t *out = add_watchers(task, costs, state, task->atom_count, actions);
    WT_EACH_BIT(atom, state, task->words) {
        out = add_watchers(task, costs, state, atom, out);
    }
    return (uint32_t)(out - actions);
}
