// It has the usual refinements, so that the comparison is fair: each cell's legal moves worked out
// beforehand, whole-number costs, ties to the cell nearer the goal, stamps in place of clearing,
// a heap with decrease-key, and no allocation while it searches.
#include "paths_a_star.h"

#include <stdlib.h>

#include "base/compiler.h"

// 19601 / 13860 is the root of two to nine places.
enum {
    STRAIGHT = 13860,
    DIAGONAL = 19601,
    TIE_BITS = 20
};

typedef struct node {
    uint64_t cost;
    uint32_t place; // In the heap.
    uint16_t stamp; // The rest is stale unless this is the search's.
    uint8_t way_in;
    uint8_t moves; // A bit for each legal way out.
} node;

typedef struct entry {
    uint64_t key;
    int32_t cell;
    int16_t x;
    int16_t y;
} entry;

struct a_star {
    int32_t width;
    int32_t cells;
    uint16_t stamp;
    node *nodes;
    entry *heap;
    uint32_t open;
    int32_t offsets[8];
};

static const wits_cell ways[8] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                  {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

a_star *a_star_create(const wits_grid *grid) {
    a_star *search = calloc(1, sizeof *search);
    if (!search) {
        return NULL;
    }
    search->width = wits_grid_width(grid);
    search->cells = search->width * wits_grid_height(grid);
    search->nodes = calloc((size_t)search->cells, sizeof *search->nodes);
    search->heap = calloc((size_t)search->cells, sizeof *search->heap);
    if (!search->nodes || !search->heap) {
        a_star_destroy(search);
        return NULL;
    }
    for (int way = 0; way < 8; way++) {
        search->offsets[way] = ways[way].y * search->width + ways[way].x;
        for (int32_t cell = 0; cell < search->cells; cell++) {
            wits_cell from = {cell % search->width, cell / search->width};
            wits_cell to = {from.x + ways[way].x, from.y + ways[way].y};
            if (wits_grid_is_open(grid, to) && wits_grid_is_open(grid, (wits_cell){from.x, to.y}) &&
                wits_grid_is_open(grid, (wits_cell){to.x, from.y})) {
                search->nodes[cell].moves |= (uint8_t)(1 << way);
            }
        }
    }
    return search;
}

void a_star_destroy(a_star *search) {
    if (search) {
        free(search->nodes);
        free(search->heap);
        free(search);
    }
}

static void put(a_star *search, uint32_t place, entry item) {
    search->heap[place] = item;
    search->nodes[item.cell].place = place;
}

static void rise(a_star *search, uint32_t place, entry item) {
    for (; place > 0 && item.key < search->heap[(place - 1) / 2].key; place = (place - 1) / 2) {
        put(search, place, search->heap[(place - 1) / 2]);
    }
    put(search, place, item);
}

static entry pop(a_star *search) {
    entry top = search->heap[0];
    uint32_t last = --search->open;
    uint32_t place = 0;
    for (uint32_t child = 1; child < last; child = 2 * place + 1) {
        child += (child + 1 < last) & (search->heap[child + 1].key < search->heap[child].key);
        put(search, place, search->heap[child]);
        place = child;
    }
    rise(search, place, search->heap[last]);
    return top;
}

// The estimate is consistent, so a closed cell is never offered a lower cost.
static void expand(a_star *search, entry from, wits_cell goal) {
    uint64_t base = search->nodes[from.cell].cost;
    for (uint32_t moves = search->nodes[from.cell].moves; moves; moves &= moves - 1) {
        uint32_t way = wt_lowest_bit(moves);
        int32_t cell = from.cell + search->offsets[way];
        node *next = &search->nodes[cell];
        uint64_t cost = base + (way < 4 ? STRAIGHT : DIAGONAL);
        bool seen = next->stamp == search->stamp;
        if (seen && next->cost <= cost) {
            continue;
        }
        next->stamp = search->stamp;
        next->cost = cost;
        next->way_in = (uint8_t)way;
        int16_t x = (int16_t)(from.x + ways[way].x);
        int16_t y = (int16_t)(from.y + ways[way].y);
        int32_t dx = abs(goal.x - x);
        int32_t dy = abs(goal.y - y);
        int32_t estimate = WT_MAX(dx, dy) * STRAIGHT + WT_MIN(dx, dy) * (DIAGONAL - STRAIGHT);
        uint64_t key = (cost + (uint64_t)estimate) << TIE_BITS | (uint64_t)estimate >> 8;
        rise(search, seen ? next->place : search->open++, (entry){key, cell, x, y});
    }
}

static double walk_back(const a_star *search, int32_t start, int32_t cell) {
    int32_t steps[2] = {0, 0};
    for (; cell != start; cell -= search->offsets[search->nodes[cell].way_in]) {
        steps[search->nodes[cell].way_in >= 4]++;
    }
    return steps[0] + steps[1] * 1.4142135623730951;
}

double a_star_length(a_star *search, wits_cell from, wits_cell to) {
    if (++search->stamp == 0) {
        for (int32_t cell = 0; cell < search->cells; cell++) {
            search->nodes[cell].stamp = 0;
        }
        search->stamp = 1;
    }
    int32_t start = from.y * search->width + from.x;
    int32_t goal = to.y * search->width + to.x;
    search->nodes[start].stamp = search->stamp;
    search->nodes[start].cost = 0;
    search->open = 1;
    put(search, 0, (entry){0, start, (int16_t)from.x, (int16_t)from.y});
    while (search->open > 0) {
        entry best = pop(search);
        if (best.cell == goal) {
            return walk_back(search, start, goal);
        }
        expand(search, best, to);
    }
    return -1;
}
