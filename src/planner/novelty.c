#include "planner/novelty.h"

enum {
    // Pairs take the square of the atoms, so large tasks and long searches make do without.
    LARGEST_PAIR_TABLE = 1 << 15,
    ROOM_FOR_PAIRS = 1 << 20
};

void wt_novelty_clear(wt_novelty *novelty) {
    wt_tuples_clear(&novelty->estimates);
    novelty->starts.count = novelty->tables.count = 0;
    novelty->failed = false;
}

void wt_novelty_free(wt_novelty *novelty, const wits_allocator *allocator) {
    wt_tuples_free(&novelty->estimates, allocator);
    WT_FREE_ARRAY(allocator, &novelty->starts);
    WT_FREE_ARRAY(allocator, &novelty->tables);
}

static uint32_t find_table(wt_novelty *novelty, const wits_task *task, uint32_t estimate) {
    uint32_t number = wt_tuples_add(&novelty->estimates, task->allocator, estimate, NULL, 0);
    if (number != novelty->starts.count) {
        return number == WITS_NONE ? number : novelty->starts.items[number];
    }
    uint32_t start = novelty->tables.count;
    uint64_t pair_words = (uint64_t)task->atom_count * task->words;
    bool pairs = pair_words <= LARGEST_PAIR_TABLE && start < ROOM_FOR_PAIRS;
    uint32_t size = task->words + (pairs ? (uint32_t)pair_words : 0);
    if (start >= UINT32_MAX / 2 ||
        !WT_RESERVE(task->allocator, &novelty->tables, (size_t)start + size) ||
        !WT_PUSH(task->allocator, &novelty->starts, start * 2 + pairs)) {
        return WITS_NONE;
    }
    memset(novelty->tables.items + start, 0, size * sizeof(uint64_t));
    novelty->tables.count += size;
    return start * 2 + pairs;
}

static bool note_pairs(uint64_t *pairs, uint32_t words, uint32_t atom, const uint64_t *state) {
    uint64_t *row = pairs + (size_t)atom * words;
    bool novel = false;
    for (uint32_t word = 0; word < words; word++) {
        for (uint64_t bits = state[word] & ~row[word]; bits; bits &= bits - 1) {
            wits_state_set(pairs + (size_t)(word * 64 + wt_lowest_bit(bits)) * words, atom, true);
            novel = true;
        }
        row[word] |= state[word];
    }
    return novel;
}

uint32_t wt_novelty_note(wt_novelty *novelty, const wits_task *task, uint32_t estimate,
                         const uint64_t *state, const uint64_t *parent) {
    uint32_t table = find_table(novelty, task, estimate);
    uint32_t width = 3;
    if (table == WITS_NONE) {
        novelty->failed = true;
        return width;
    }
    uint64_t *seen = novelty->tables.items + table / 2;
    for (uint32_t word = 0; word < task->words; word++) {
        uint64_t gained = parent ? state[word] & ~parent[word] : state[word];
        for (; table % 2 && gained; gained &= gained - 1) {
            if (note_pairs(seen + task->words, task->words, word * 64 + wt_lowest_bit(gained),
                           state)) {
                width = WT_MIN(width, 2);
            }
        }
        width = state[word] & ~seen[word] ? 1 : width;
        seen[word] |= state[word];
    }
    return width;
}
