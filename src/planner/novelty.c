#include "planner/novelty.h"

void wt_novelty_reset(wt_novelty *novelty, uint64_t room) {
    wt_tuples_clear(&novelty->names);
    novelty->classes.count = novelty->rows.count = novelty->sets.count = 0;
    novelty->room = room;
    novelty->effort = 0;
}

void wt_novelty_free(wt_novelty *novelty, const wits_allocator *allocator) {
    wt_tuples_free(&novelty->names, allocator);
    WT_FREE_ARRAY(allocator, &novelty->classes);
    WT_FREE_ARRAY(allocator, &novelty->rows);
    WT_FREE_ARRAY(allocator, &novelty->sets);
}

uint64_t wt_novelty_bytes(const wt_novelty *novelty) {
    return (uint64_t)novelty->sets.count * 8 + (uint64_t)novelty->rows.count * 4;
}

// Gives where it starts; or 0, with `failed` set.
static uint32_t add_set(wt_novelty *novelty, const wits_task *task) {
    uint32_t start = novelty->sets.count;
    if (!WT_RESERVE(task->allocator, &novelty->sets, (size_t)start + task->words)) {
        novelty->failed = true;
        return 0;
    }
    memset(novelty->sets.items + start, 0, task->words * sizeof(uint64_t));
    novelty->sets.count += task->words;
    return start;
}

static const wt_novelty_class *find_class(wt_novelty *novelty, const wits_task *task,
                                          uint32_t major, uint32_t minor) {
    uint32_t number = wt_tuples_add(&novelty->names, task->allocator, major, &minor, 1);
    novelty->failed |= number == WITS_NONE;
    if (number == novelty->classes.count) {
        wt_novelty_class class = {add_set(novelty, task), WITS_NONE};
        if (wt_novelty_bytes(novelty) < novelty->room) {
            class.rows = novelty->rows.count;
            novelty->failed |= !WT_RESERVE(task->allocator, &novelty->rows,
                                           (size_t) class.rows + task->atom_count + 1);
        }
        if (class.rows != WITS_NONE && !novelty->failed) {
            memset(novelty->rows.items + class.rows, 0, task->atom_count * sizeof(uint32_t));
            novelty->rows.count += task->atom_count;
        }
        novelty->failed |= !WT_PUSH(task->allocator, &novelty->classes, class);
    }
    return novelty->failed ? NULL : &novelty->classes.items[number];
}

// A pair is kept in the row of either atom. `width` is the novelty so far.
static uint32_t note_pairs(wt_novelty *novelty, const wits_task *task, uint32_t *rows,
                           uint32_t atom, const uint64_t *state, uint32_t width) {
    if (!rows[atom] &&
        (wt_novelty_bytes(novelty) >= novelty->room || !(rows[atom] = add_set(novelty, task)))) {
        return width;
    }
    uint64_t *row = novelty->sets.items + rows[atom];
    uint32_t words = task->words;
    for (uint32_t word = 0; word < words && width == WT_NOT_NOVEL; word++) {
        for (uint64_t bits = state[word] & ~row[word]; bits; bits &= bits - 1) {
            uint32_t other = rows[word * 64 + wt_lowest_bit(bits)];
            if (!other || !wits_state_has(novelty->sets.items + other, atom)) {
                width = 2;
                break;
            }
        }
    }
    for (uint32_t word = 0; word < words; word++) {
        row[word] |= state[word];
    }
    novelty->effort += words / 2 + 8;
    return width;
}

uint32_t wt_novelty_note(wt_novelty *novelty, const wits_task *task, uint32_t major, uint32_t minor,
                         const uint64_t *state, const uint64_t *parent) {
    const wt_novelty_class *class = find_class(novelty, task, major, minor);
    if (!class) {
        return WT_NOT_NOVEL;
    }
    uint32_t words = task->words;
    uint64_t *seen = novelty->sets.items + class->seen;
    uint64_t unseen = 0;
    for (uint32_t word = 0; word < words; word++) {
        unseen |= state[word] & ~seen[word];
        seen[word] |= state[word];
    }
    uint32_t width = unseen ? 1 : WT_NOT_NOVEL;
    for (uint32_t word = 0; word < words && class->rows != WITS_NONE; word++) {
        for (uint64_t gained = parent ? state[word] & ~parent[word] : state[word]; gained;
             gained &= gained - 1) {
            width = note_pairs(novelty, task, novelty->rows.items + class->rows,
                               word * 64 + wt_lowest_bit(gained), state, width);
        }
    }
    return width;
}
