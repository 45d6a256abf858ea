// Random problems for blocks world.
#include "base/random.h"
#include "puzzles/puzzles.h"

// Deals the blocks out in a random order, and starts a new tower now and then.
static void write_towers(wt_buffer *out, wt_random *random, uint32_t size, bool with_tops) {
    unsigned order[WT_LARGEST_PUZZLE] = {0};
    for (uint32_t i = 0; i < size; i++) {
        uint32_t other = wt_random_below(random, i + 1);
        order[i] = order[other];
        order[other] = i + 1;
    }
    bool new_tower = true;
    for (uint32_t i = 0; i < size; i++) {
        if (new_tower) {
            wt_buffer_printf(out, "\n    (on-table b%u)", order[i]);
        } else {
            wt_buffer_printf(out, " (on b%u b%u)", order[i], order[i - 1]);
        }
        new_tower = i + 1 == size || wt_random_below(random, 4) == 0;
        if (new_tower && with_tops) {
            wt_buffer_printf(out, " (clear b%u)", order[i]);
        }
    }
}

void wt_write_blocks_problem(wt_buffer *out, uint32_t size, uint64_t seed) {
    wt_random random = wt_random_make(seed, 0);
    size = WT_MIN(size, WT_LARGEST_PUZZLE);
    wt_buffer_add_string(out, "(define (problem towers)\n  (:domain blocks)\n  (:objects");
    for (unsigned i = 1; i <= size; i++) {
        wt_buffer_printf(out, " b%u", i);
    }
    wt_buffer_add_string(out, " - block)\n  (:init (hand-empty)");
    write_towers(out, &random, size, true);
    wt_buffer_add_string(out, ")\n  (:goal (and");
    write_towers(out, &random, size, false);
    wt_buffer_add_string(out, ")))\n");
}
