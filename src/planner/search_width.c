// Best-first width search (Lipovetzky and Geffner 2017). It goes by novelty and then by the goals
// left, and makes a relaxed plan only when one more goal is met, so a state costs it very little.
// It drops the states that are not novel, so it can run dry on a task that has a plan.
#include "planner/search.h"

enum {
    NOVELTY_ROOM = 16 << 20,
    KEPT_BYTES = 256 << 10, // What a search that has run dry may keep for the next.
    MOST_OPEN = 1 << 19     // Past this, only a new atom makes a state worth keeping.
};

// A node's estimate is the number of goals that it lacks, and its mark is where its agenda starts.
// An agenda lists the atoms of the last relaxed plan that the path has not had yet, after these.
enum {
    MET,
    LEFT,
    AGENDA_HEAD
};

void wt_width_begin(wits_search *search, wt_width *width, bool hasty) {
    width->hasty = hasty;
    width->open.count = width->agendas.count = width->released_states = 0;
    width->effort = 0;
    wt_novelty_reset(&width->novelty, NOVELTY_ROOM);
    wt_space_reset(&width->space, search->task, search->start);
    wt_search_got(search, wt_open_push(&width->open, search->allocator,
                                       (wt_open_entry){0, WITS_NONE, WITS_NONE}));
}

void wt_width_free(wt_width *width, const wits_allocator *allocator) {
    wt_space_free(&width->space);
    WT_FREE_ARRAY(allocator, &width->open);
    WT_FREE_ARRAY(allocator, &width->agendas);
    wt_novelty_free(&width->novelty, allocator);
}

uint64_t wt_width_bytes(const wt_width *width) {
    return wt_space_bytes(&width->space) + (uint64_t)width->open.count * sizeof(wt_open_entry) +
           (uint64_t)width->agendas.count * 4 + wt_novelty_bytes(&width->novelty);
}

static uint32_t goals_left(const wits_search *search, const uint64_t *state) {
    uint32_t count = 0;
    WT_EACH(literal, wt_search_goal(search)) {
        count += !wt_literal_holds(state, *literal.at);
    }
    return count;
}

// Keeps the atoms of `wanted` as an agenda, and gives where it starts.
static uint32_t keep_agenda(wits_search *search, wt_width *width, const uint64_t *wanted,
                            uint32_t met) {
    wt_numbers *agendas = &width->agendas;
    uint32_t start = agendas->count;
    if (!wt_search_got(search,
                       WT_RESERVE(search->allocator, agendas,
                                  (size_t)start + AGENDA_HEAD + search->task->atom_count))) {
        return WITS_NONE;
    }
    agendas->count += AGENDA_HEAD;
    WT_EACH_BIT(atom, wanted, search->task->words) {
        agendas->items[agendas->count++] = atom;
    }
    agendas->items[start + MET] = met;
    agendas->items[start + LEFT] = agendas->count - start - AGENDA_HEAD;
    return start;
}

// These two set `wanted`, which starts empty, and give the agenda; or WITS_NONE at a dead end.
static uint32_t plan_afresh(wits_search *search, wt_width *width, uint64_t *wanted) {
    const wits_task *task = search->task;
    const wt_explorer *explorer = &search->explorer;
    search->stats.evaluated++;
    width->effort += wt_exploration_effort(task);
    if (wt_estimate_ff(&search->explorer, search->state) == WT_DEAD_END) {
        return WITS_NONE;
    }
    for (uint32_t atom = 0; atom < task->atom_count; atom++) {
        if (wt_relaxed_plan_needs(explorer, atom) && !wits_state_has(search->state, atom)) {
            wits_state_set(wanted, atom, true);
        }
    }
    return keep_agenda(search, width, wanted, 0);
}

static uint32_t carry_on(wits_search *search, wt_width *width, uint64_t *wanted, uint32_t start) {
    const uint32_t *agenda = width->agendas.items + start;
    uint32_t met = agenda[MET];
    for (uint32_t i = 0; i < agenda[LEFT]; i++) {
        bool holds = wits_state_has(search->state, agenda[AGENDA_HEAD + i]);
        wits_state_set(wanted, agenda[AGENDA_HEAD + i], !holds);
        met += holds;
    }
    return met == agenda[MET] ? start : keep_agenda(search, width, wanted, met);
}

static uint32_t count_shared(const uint64_t *a, const uint64_t *b, uint32_t words) {
    uint32_t count = 0;
    for (uint32_t word = 0; word < words; word++) {
        for (uint64_t bits = a[word] & b[word]; bits; bits &= bits - 1) {
            count++;
        }
    }
    return count;
}

static void expand(wits_search *search, wt_width *width, uint32_t number, const uint64_t *wanted) {
    const wits_task *task = search->task;
    const wt_search_node *node = &width->space.nodes.items[number];
    uint32_t met = width->agendas.items[node->mark + MET];
    uint32_t count = wt_applicable(task, search->costs, search->state, search->actions);
    for (uint32_t i = 0; i < count; i++) {
        wt_apply(task, search->state, search->actions[i], search->next, search->stack);
        uint32_t left = goals_left(search, search->next);
        uint32_t now_met =
            left < node->estimate ? 0 : met + count_shared(search->next, wanted, task->words);
        bool alike = left == node->estimate && now_met == met;
        uint64_t novelty = left ? wt_novelty_note(&width->novelty, task, left, now_met,
                                                  search->next, alike ? search->state : NULL)
                                : 0;
        if (novelty < (width->open.count < MOST_OPEN ? WT_NOT_NOVEL : 2)) {
            uint64_t ahead = width->hasty ? 0xFFFF - WT_MIN(now_met, 0xFFFF) : 0;
            uint64_t key =
                novelty << 62 | (uint64_t)left << 32 | ahead << 16 | WT_MIN(node->cost, 0xFFFF);
            wt_search_got(search, wt_open_push(&width->open, search->allocator,
                                               (wt_open_entry){key, number, search->actions[i]}));
        }
    }
    search->stats.expanded++;
    search->stats.generated += count;
    uint64_t rule_count = wt_operator_count(task) - task->first_rule[0];
    width->effort += task->action_count / 16 + 100 +
                     count * (30 + task->words + search->goal.count / 2 + rule_count * 2);
}

// An open entry holds a parent and an action, so only the states that are expanded take room.
static wt_progress visit_best(wits_search *search, wt_width *width) {
    const wits_task *task = search->task;
    wt_open_entry entry = wt_open_pop(&width->open);
    wt_search_node parent = {.estimate = UINT32_MAX};
    if (entry.tie == WITS_NONE) {
        memcpy(search->state, search->start, task->words * sizeof *search->state);
    } else {
        parent = width->space.nodes.items[entry.tie];
        wt_space_get(&width->space, entry.tie, search->next);
        wt_apply(task, search->next, entry.item, search->state, search->stack);
    }
    search->lazy.loaded = WITS_NONE;
    bool added;
    uint32_t number = wt_space_add(&width->space, search->state, &added);
    if (!wt_search_got(search, number != WITS_NONE) || !added) {
        return WT_GOING_ON;
    }
    // Its cost counts steps.
    wt_search_node *node = &width->space.nodes.items[number];
    *node = (wt_search_node){parent.cost + 1, entry.tie, entry.item,
                             goals_left(search, search->state), 0};
    if (node->estimate == 0) {
        return wt_search_trace(search, &width->space, number);
    }
    uint64_t *wanted = memset(search->spare[0], 0, task->words * sizeof *wanted);
    node->mark = node->estimate < parent.estimate ? plan_afresh(search, width, wanted)
                                                  : carry_on(search, width, wanted, parent.mark);
    if (node->mark != WITS_NONE) {
        expand(search, width, number, wanted);
    }
    return WT_GOING_ON;
}

wt_progress wt_width_step(wits_search *search, wt_width *width) {
    wt_progress progress = visit_best(search, width);
    if (!width->open.count && wt_width_bytes(width) > KEPT_BYTES) {
        width->released_states = width->space.nodes.count;
        wt_width_free(width, search->allocator);
    }
    return progress;
}
