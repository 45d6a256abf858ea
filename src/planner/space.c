#include "planner/space.h"

#include "base/hash.h"

enum {
    FIRST_SLOTS = 64,
    SKIP = 255 // Moves on by one less than this, without an atom. 0 ends the state.
};

void wt_space_reset(wt_state_space *space, const wits_task *task, const uint64_t *typical) {
    uint32_t holding = 0;
    for (uint32_t word = 0; word < task->words; word++) {
        for (uint64_t bits = typical[word]; bits; bits &= bits - 1) {
            holding++;
        }
    }
    // After one large search, clearing its table would slow every small one.
    if (space->slot_count / 64 > space->nodes.count + 16) {
        wt_free(task->allocator, space->slots, space->slot_count * sizeof *space->slots);
        space->slots = NULL;
        space->slot_count = 0;
    } else if (space->nodes.count) {
        memset(space->slots, 0, space->slot_count * sizeof *space->slots);
    }
    space->task = task;
    space->sparse = holding * 2 + 32 < task->words * 8;
    space->words.count = space->starts.count = space->nodes.count = 0;
}

void wt_space_free(wt_state_space *space) {
    if (space->task) {
        const wits_allocator *allocator = space->task->allocator;
        WT_FREE_ARRAY(allocator, &space->words);
        WT_FREE_ARRAY(allocator, &space->starts);
        WT_FREE_ARRAY(allocator, &space->nodes);
        wt_free(allocator, space->slots, space->slot_count * sizeof *space->slots);
        *space = (wt_state_space){0};
    }
}

// Gives the number of words written.
static uint32_t pack(const wits_task *task, const uint64_t *state, uint64_t *packed) {
    uint8_t *out = (uint8_t *)packed;
    uint32_t passed = 0;
    WT_EACH_BIT(atom, state, task->words) {
        uint32_t gap = atom + 1 - passed;
        for (; gap >= SKIP; gap -= SKIP - 1) {
            *out++ = SKIP;
        }
        *out++ = (uint8_t)gap;
        passed = atom + 1;
    }
    memset(out, 0, sizeof *packed);
    return (uint32_t)((size_t)(out - (uint8_t *)packed) / sizeof *packed) + 1;
}

WT_INLINE const uint64_t *stored(const wt_state_space *space, uint32_t node) {
    return space->words.items +
           (space->sparse ? space->starts.items[node] : (size_t)node * space->task->words);
}

void wt_space_get(const wt_state_space *space, uint32_t node, uint64_t *state) {
    size_t size = space->task->words * sizeof *state;
    if (!space->sparse) {
        memcpy(state, stored(space, node), size);
        return;
    }
    memset(state, 0, size);
    uint32_t passed = 0;
    for (const uint8_t *gap = (const uint8_t *)stored(space, node); *gap; gap++) {
        passed += *gap == SKIP ? SKIP - 1 : *gap;
        if (*gap != SKIP) {
            wits_state_set(state, passed - 1, true);
        }
    }
}

WT_INLINE uint32_t stored_length(const wt_state_space *space, uint32_t node) {
    if (!space->sparse) {
        return space->task->words;
    }
    const uint32_t *starts = space->starts.items;
    return (node + 1 < space->starts.count ? starts[node + 1] : space->words.count) - starts[node];
}

// The lower half picks a slot, and the upper half is kept in it.
WT_INLINE uint64_t hash_words(const uint64_t *words, uint32_t length) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < length; i++) {
        hash = wt_hash_add(hash, words[i]);
    }
    return wt_hash_add(hash, 0);
}

// The table is filled anew from the states, so the old one is never held beside it. An array that
// is asked to double does just that, which keeps its size a power of two.
static bool grow_slots(wt_state_space *space) {
    uint32_t count = space->slot_count ? space->slot_count * 2 : FIRST_SLOTS;
    if (!count || !wt_array_grow(space->task->allocator, &space->slots, &space->slot_count, count,
                                 sizeof *space->slots)) {
        return false;
    }
    uint32_t *slots = memset(space->slots, 0, count * sizeof *slots);
    uint32_t mask = count - 1;
    for (uint32_t node = 0; node < space->nodes.count; node++) {
        uint64_t hash = hash_words(stored(space, node), stored_length(space, node));
        uint32_t at = (uint32_t)hash & mask;
        while (slots[at]) {
            at = (at + 1) & mask;
        }
        slots[at] = ((uint32_t)(hash >> 32) & ~mask) | (node + 1);
    }
    return true;
}

WT_INLINE bool make_room(wt_state_space *space) {
    const wits_task *task = space->task;
    size_t count = space->nodes.count;
    size_t longest = space->sparse ? (size_t)task->words * 9 + 2 : task->words;
    return (count < space->slot_count / 4 * 3 || grow_slots(space)) &&
           WT_RESERVE(task->allocator, &space->words, space->words.count + longest) &&
           WT_RESERVE(task->allocator, &space->nodes, count + 1) &&
           (!space->sparse || WT_RESERVE(task->allocator, &space->starts, count + 1));
}

uint32_t wt_space_add(wt_state_space *space, const uint64_t *state, bool *added) {
    *added = false;
    if (!make_room(space)) {
        return WITS_NONE;
    }
    uint64_t *fresh = space->words.items + space->words.count;
    uint32_t length = space->sparse ? pack(space->task, state, fresh) : space->task->words;
    const uint64_t *words = space->sparse ? fresh : state;
    uint64_t hash = hash_words(words, length);
    uint32_t mask = space->slot_count - 1;
    uint32_t tag = (uint32_t)(hash >> 32) & ~mask;
    uint32_t *slot;
    for (uint64_t at = hash; *(slot = &space->slots[at & mask]); at++) {
        uint32_t node = (*slot & mask) - 1;
        if ((*slot & ~mask) == tag &&
            memcmp(stored(space, node), words, length * sizeof *words) == 0) {
            return node;
        }
    }
    if (space->sparse) {
        space->starts.items[space->starts.count++] = space->words.count;
    } else {
        memcpy(fresh, state, length * sizeof *state);
    }
    space->words.count += length;
    *slot = tag | ++space->nodes.count;
    *added = true;
    return space->nodes.count - 1;
}

uint64_t wt_space_bytes(const wt_state_space *space) {
    return (uint64_t)space->words.count * 8 + (uint64_t)space->starts.count * 4 +
           (uint64_t)space->nodes.count * (sizeof(wt_search_node) + 2 * sizeof *space->slots);
}
