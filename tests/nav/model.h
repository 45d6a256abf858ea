// A grid kept twice: by the library, and in plain arrays that slow, obvious methods can check.
#ifndef TEST_NAV_MODEL_H
#define TEST_NAV_MODEL_H

#include <wits/nav.h>

#include "base/random.h"
#include "support/support.h"

enum {
    MODEL_MOST_CELLS = 4096
};

#define MODEL_FAR 1e9

typedef struct model {
    int32_t width;
    int32_t height;
    uint8_t walls[MODEL_MOST_CELLS];
    wits_grid *grid;
} model;

// Rows of '#' for walls, each ended by a newline.
void model_draw(model *world, test_host *host, const char *picture);

// One side is near a multiple of 64. The walls are scattered cells, bars, or both.
void model_randomise(model *world, test_host *host, wt_random *random);

wits_cell model_any_cell(const model *world, wt_random *random);
bool model_is_open(const model *world, int32_t x, int32_t y);
bool model_can_step(const model *world, wits_cell from, int32_t dx, int32_t dy);
void model_flip(model *world, wits_cell cell);

// Dijkstra's method. What cannot be reached is MODEL_FAR away.
void model_distances(const model *world, const wits_cell *sources, uint32_t count, double *out);

static inline int32_t model_index(const model *world, wits_cell cell) {
    return cell.y * world->width + cell.x;
}

// cmocka fixtures that leave a test_host in `*state`, and check it for leaks afterwards.
int open_host(void **state);
int close_host(void **state);
#define HOST_TEST(test) cmocka_unit_test_setup_teardown(test, open_host, close_host)

#define assert_near(actual, expected, tolerance)                                                   \
    assert_true((actual) - (expected) <= (tolerance) && (expected) - (actual) <= (tolerance))
#define assert_cell(cell, at_x, at_y) assert_true((cell).x == (at_x) && (cell).y == (at_y))

#endif
