// The yardstick for bench_paths: textbook A* with a binary heap and the octile estimate.
#ifndef BENCH_PATHS_A_STAR_H
#define BENCH_PATHS_A_STAR_H

#include <wits/nav.h>

typedef struct a_star a_star;

// Returns NULL if memory runs out.
a_star *a_star_create(const wits_grid *grid);
void a_star_destroy(a_star *search);

// Both cells are open. Returns -1 if there is no path.
double a_star_length(a_star *search, wits_cell from, wits_cell to);

#endif
