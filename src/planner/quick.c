// A* for small tasks, in one block that holds a header, nodes, a heap and a hash table.
// The estimate is the cheapest action that achieves the dearest unmet goal, which is consistent.
#include "base/hash.h"
#include "planner/task.h"

enum {
    MOST_WORDS = WITS_QUICK_MAX_ATOMS / 64,
    NODE_BITS = 20,
    MOST_STATES = 1 << NODE_BITS,
    FIRST_SLOTS = 32,
    // With more actions than this, looking them up by atom beats trying each one's masks.
    MOST_SCANNED = 96
};

// An action's masks, each of the task's words.
enum {
    TESTED,
    REQUIRED,
    KEPT,
    ADDED,
    MASK_COUNT
};

typedef struct header {
    uint32_t capacity;
    uint32_t node_count;
    uint32_t open_count;
    uint32_t slot_count;
    uint32_t outcome;
    uint32_t plan_length; // The plan takes the heap's place.
    uint32_t full;
    uint32_t words;
    uint64_t goal[]; // The atoms that it tests, and then their values.
} header;

typedef struct node {
    uint64_t cost; // UINT64_MAX once a cheaper path has made a new node of its state.
    uint32_t parent;
    uint32_t action;
    uint64_t state[];
} node;

// Where the parts of a block lie.
typedef struct view {
    header *head;
    char *nodes;
    uint64_t *open; // A node's total, above the complement of its number: newest first.
    uint32_t *slots;
    uint32_t words;
    const uint32_t *cheapest;
} view;

static void add_to_masks(uint64_t *touched, uint64_t *values, wt_range literals) {
    WT_EACH(literal, literals) {
        wits_state_set(touched, wits_literal_atom(*literal.at), true);
        wits_state_set(values, wits_literal_atom(*literal.at), !wits_literal_negated(*literal.at));
    }
}

void wt_quick_prepare(wits_task *task) {
    size_t words = task->words;
    if (!wt_task_is_small(task) || wt_operator_count(task) != task->action_count) {
        return;
    }
    task->masks = WT_NEW(&task->region, uint64_t, task->action_count * words * MASK_COUNT);
    for (uint32_t action = 0; task->masks && action < task->action_count; action++) {
        uint64_t *masks = task->masks + action * words * MASK_COUNT;
        add_to_masks(masks + TESTED * words, masks + REQUIRED * words,
                     wt_preconditions(task, action));
        add_to_masks(masks + KEPT * words, masks + ADDED * words,
                     wt_effects(task->literals, &task->operators[action]));
        for (size_t i = 0; i < words; i++) {
            masks[KEPT * words + i] = ~masks[KEPT * words + i];
        }
    }
}

WT_INLINE size_t node_size(uint32_t words) {
    return sizeof(node) + words * sizeof(uint64_t);
}

WT_INLINE size_t fixed_size(uint32_t words) {
    return sizeof(header) + 2 * sizeof(uint64_t) * words + FIRST_SLOTS * sizeof(uint32_t);
}

// The table doubles when it is three quarters full, so it stays under three slots a node.
WT_INLINE size_t size_per_state(uint32_t words) {
    return node_size(words) + sizeof(uint64_t) + 3 * sizeof(uint32_t);
}

size_t wits_quick_size(const wits_task *task, uint32_t states) {
    return wt_task_is_small(task)
               ? fixed_size(task->words) + WT_MIN(states, MOST_STATES) * size_per_state(task->words)
               : 0;
}

WT_INLINE view view_of(header *head, const wits_costs *costs, uint32_t words) {
    char *nodes = (char *)(head->goal + 2 * (size_t)words);
    uint64_t *open = (uint64_t *)(void *)(nodes + head->capacity * node_size(words));
    return (view){head, nodes, open, (uint32_t *)(open + head->capacity), words, costs->cheapest};
}

WT_INLINE node *node_at(const view *in, uint32_t number) {
    return (node *)(void *)(in->nodes + number * node_size(in->words));
}

// Whether the state has the values for the atoms that are tested.
WT_INLINE bool matches(const uint64_t *state, const uint64_t *tested, uint32_t words) {
    uint64_t wrong = 0;
    for (uint32_t i = 0; i < words; i++) {
        wrong |= (state[i] ^ tested[words + i]) & tested[i];
    }
    return !wrong;
}

// The state's slot, or the empty one where it would go.
WT_INLINE uint32_t *probe(const view *in, const uint64_t *state) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < in->words; i++) {
        hash = wt_hash_add(hash, state[i]);
    }
    for (uint32_t at = (uint32_t)(hash * WT_GOLDEN >> 32);; at++) {
        uint32_t *slot = &in->slots[at & (in->head->slot_count - 1)];
        if (!*slot ||
            memcmp(node_at(in, *slot - 1)->state, state, in->words * sizeof *state) == 0) {
            return slot;
        }
    }
}

static WT_NOINLINE void grow_table(view in) {
    in.head->slot_count *= 2;
    memset(in.slots, 0, in.head->slot_count * sizeof *in.slots);
    for (uint32_t number = 0; number < in.head->node_count; number++) {
        *probe(&in, node_at(&in, number)->state) = number + 1;
    }
}

WT_INLINE uint32_t estimate(const view *in, const uint64_t *state) {
    const uint64_t *goal = in->head->goal;
    uint32_t dearest = 0;
    for (uint32_t i = 0; i < in->words; i++) {
        for (uint64_t unmet = (state[i] ^ goal[in->words + i]) & goal[i]; unmet;
             unmet &= unmet - 1) {
            uint32_t atom = i * 64 + wt_lowest_bit(unmet);
            uint32_t units = in->cheapest[wits_literal_make(atom, wits_state_has(state, atom))];
            dearest = WT_MAX(dearest, units);
        }
    }
    return dearest;
}

WT_INLINE void sift_up(uint64_t *open, uint32_t at, uint64_t entry) {
    for (; at > 0 && entry < open[(at - 1) / 2]; at = (at - 1) / 2) {
        open[at] = open[(at - 1) / 2];
    }
    open[at] = entry;
}

WT_INLINE uint32_t pop(const view *in) {
    uint64_t *open = in->open;
    uint32_t number = ~(uint32_t)open[0] & (MOST_STATES - 1);
    uint32_t count = --in->head->open_count;
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; at = child, child = child * 2 + 1) {
        child += child + 1 < count && open[child + 1] < open[child];
        open[at] = open[child];
    }
    sift_up(open, at, open[count]);
    return number;
}

WT_INLINE void offer(const view *in, const uint64_t *state, uint64_t cost, uint32_t parent,
                     uint32_t action) {
    header *head = in->head;
    uint32_t *slot = probe(in, state);
    node *known = *slot ? node_at(in, *slot - 1) : NULL;
    if (known && known->cost <= cost) {
        return;
    }
    uint32_t remaining = estimate(in, state);
    if (remaining == WT_FORBIDDEN) {
        return;
    }
    if (head->node_count == head->capacity || (cost + remaining) >> (64 - NODE_BITS)) {
        head->full = true;
        return;
    }
    if (known) {
        known->cost = UINT64_MAX;
    }
    uint32_t number = head->node_count++;
    node *fresh = node_at(in, number);
    *fresh = (node){cost, parent, action};
    memcpy(fresh->state, state, in->words * sizeof *state);
    *slot = number + 1;
    sift_up(in->open, head->open_count++,
            (cost + remaining) << NODE_BITS | (~number & (MOST_STATES - 1)));
    if (WT_UNLIKELY(head->node_count > head->slot_count / 4 * 3)) {
        grow_table(*in);
    }
}

WT_INLINE void try_action(const view *in, const wits_task *task, const wits_costs *costs,
                          uint32_t number, uint32_t action) {
    const node *from = node_at(in, number);
    uint32_t words = in->words;
    uint64_t next[MOST_WORDS];
    if (task->masks) {
        const uint64_t *masks = task->masks + (size_t)action * words * MASK_COUNT;
        uint64_t changed = 0;
        if (!matches(from->state, masks, words)) {
            return;
        }
        for (uint32_t i = 0; i < words; i++) {
            next[i] = (from->state[i] & masks[KEPT * words + i]) | masks[ADDED * words + i];
            changed |= next[i] ^ from->state[i];
        }
        if (!changed) {
            return;
        }
    } else if (wt_all_hold(from->state, wt_preconditions(task, action))) {
        uint32_t stack[WITS_QUICK_MAX_ATOMS];
        wt_apply(task, from->state, action, next, stack);
    } else {
        return;
    }
    if (costs->units[action] != WT_FORBIDDEN) {
        offer(in, next, from->cost + costs->units[action], number, action);
    }
}

WT_INLINE void expand(const view *in, const wits_task *task, const wits_costs *costs,
                      uint32_t number) {
    if (task->masks && task->action_count <= MOST_SCANNED) {
        for (uint32_t action = 0; action < task->action_count; action++) {
            try_action(in, task, costs, number, action);
        }
        return;
    }
    for (uint32_t word = 0; word <= in->words; word++) {
        // After the atoms come the actions that are filed under none.
        for (uint64_t bits = word < in->words ? node_at(in, number)->state[word] : 1; bits;
             bits &= bits - 1) {
            uint32_t atom = WT_MIN(word * 64 + wt_lowest_bit(bits), task->atom_count);
            WT_EACH(action, wt_list(&task->watchers, atom)) {
                try_action(in, task, costs, number, *action.at);
            }
        }
    }
}

WT_INLINE void trace(const view *in, uint32_t goal) {
    uint32_t length = 0;
    for (uint32_t at = goal; at; at = node_at(in, at)->parent) {
        length++;
    }
    in->head->plan_length = length;
    in->head->outcome = WITS_SEARCH_FOUND;
    for (uint32_t at = goal; at; at = node_at(in, at)->parent) {
        memcpy((char *)in->open + --length * sizeof(uint32_t), &node_at(in, at)->action,
               sizeof(uint32_t));
    }
}

WT_INLINE void run(const wits_task *task, const wits_costs *costs, header *head, uint64_t *budget,
                   uint32_t words) {
    const view in = view_of(head, costs, words);
    while (head->outcome == WITS_SEARCH_PAUSED && !head->full && *budget) {
        if (!head->open_count) {
            head->outcome = WITS_SEARCH_NO_PLAN;
            return;
        }
        uint32_t number = pop(&in);
        const node *best = node_at(&in, number);
        if (best->cost == UINT64_MAX) {
            continue;
        }
        --*budget;
        if (matches(best->state, head->goal, words)) {
            trace(&in, number);
        } else {
            expand(&in, task, costs, number);
        }
    }
}

wits_status wits_quick_run(const wits_task *task, const wits_costs *costs, void *block,
                           uint64_t *budget, wits_search_outcome *outcome, wits_plan *plan) {
    header *head = block;
    costs = costs ? costs : task->costs;
    *outcome = WITS_SEARCH_PAUSED;
    *plan = (wits_plan){0};
    if (!head || head->words != task->words || costs->task != task) {
        return WITS_ERROR_ARGUMENT;
    }
    if (task->words == 1) {
        run(task, costs, head, budget, 1);
    } else {
        run(task, costs, head, budget, WT_MIN(task->words, MOST_WORDS));
    }
    *outcome = (wits_search_outcome)head->outcome;
    if (head->outcome == WITS_SEARCH_FOUND) {
        const void *actions = view_of(head, costs, task->words).open;
        *plan = (wits_plan){actions, head->plan_length, 0, true};
        for (uint32_t i = 0; i < plan->length; i++) {
            plan->cost += costs->exact[plan->actions[i]];
        }
    }
    return head->full ? WITS_ERROR_LIMIT : WITS_OK;
}

WT_INLINE void start(const wits_task *task, const wt_plan_request *request, header *head,
                     size_t size, uint32_t words) {
    size_t capacity = (size - fixed_size(words)) / size_per_state(words);
    *head = (header){.capacity = (uint32_t)WT_MIN(capacity, MOST_STATES),
                     .slot_count = FIRST_SLOTS,
                     .words = words};
    const view in = view_of(head, request->costs, words);
    memset(head->goal, 0, 2 * sizeof(uint64_t) * words);
    memset(in.slots, 0, FIRST_SLOTS * sizeof *in.slots);
    add_to_masks(head->goal, head->goal + words, request->goal);
    uint64_t state[MOST_WORDS];
    uint32_t stack[WITS_QUICK_MAX_ATOMS];
    wt_plan_request_start(task, request, state, stack);
    // A goal that contradicts itself is not met by its own masks.
    if (!request->impossible && wt_all_hold(head->goal + words, request->goal)) {
        offer(&in, state, 0, WITS_NONE, WITS_NONE);
    }
}

wits_status wits_quick_start(const wits_task *task, const wits_plan_request *request, void *block,
                             size_t size) {
    wt_plan_request read;
    if (!block || (uintptr_t)block % sizeof(uint64_t) || !wt_task_is_small(task) ||
        !wt_plan_request_read(task, request, &read)) {
        return WITS_ERROR_ARGUMENT;
    }
    if (size < wits_quick_size(task, 1)) {
        return WITS_ERROR_LIMIT;
    }
    if (task->words == 1) {
        start(task, &read, block, size, 1);
    } else {
        start(task, &read, block, size, WT_MIN(task->words, MOST_WORDS));
    }
    return WITS_OK;
}
