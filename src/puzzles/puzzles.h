// Problems for the PDDL domains in assets/planning. Each is appended to `out`, which fails if
// memory runs out.
#ifndef WT_PUZZLES_H
#define WT_PUZZLES_H

#include "base/diagnostic.h"

enum {
    WT_LARGEST_PUZZLE = 1000
};

// From one random set of towers to another. `size` is the number of blocks.
void wt_write_blocks_problem(wt_buffer *out, uint32_t size, uint64_t seed);

// A level that always has a plan. `size` is the number of areas.
void wt_write_shooter_problem(wt_buffer *out, uint32_t size, uint32_t items, uint64_t seed);

// Reads level `number`, from 1, of a text in the usual notation. A cell is named cROW-COLUMN, from
// 1. Gives false after an error.
bool wt_write_sokoban_problem(wt_buffer *out, wt_reporter *levels, uint32_t number);

// The text of the built-in domain of this name, or NULL.
const char *wt_builtin_domain(const char *name);

// Appends a level as a PDDL problem. `path` is NULL for the built-in levels.
wits_status wt_read_sokoban_level(wits_runtime *runtime, const char *path, uint32_t number,
                                  wt_buffer *problem);

#endif
