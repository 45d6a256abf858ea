#include "nav/model.h"

#include <math.h>

#include "base/compiler.h"

int open_host(void **state) {
    static test_host host;
    test_host_open(&host);
    *state = &host;
    return 0;
}

int close_host(void **state) {
    test_host_close(*state);
    return 0;
}

static void create_grid(model *world, test_host *host) {
    wits_grid_def def = wits_grid_defaults();
    def.width = world->width;
    def.height = world->height;
    def.walls = world->walls;
    assert_ok(wits_grid_create(host->runtime, &def, &world->grid));
}

void model_draw(model *world, test_host *host, const char *picture) {
    *world = (model){.width = (int32_t)strcspn(picture, "\n")};
    for (int32_t cells = 0; *picture; picture++) {
        if (*picture == '\n') {
            world->height++;
        } else {
            world->walls[cells++] = *picture == '#';
        }
    }
    create_grid(world, host);
}

wits_cell model_any_cell(const model *world, wt_random *random) {
    int32_t x = (int32_t)wt_random_below(random, (uint32_t)world->width);
    return (wits_cell){x, (int32_t)wt_random_below(random, (uint32_t)world->height)};
}

void model_randomise(model *world, test_host *host, wt_random *random) {
    static const int32_t sides[] = {1, 2, 7, 20, 61, 62, 63, 64, 65, 66, 126, 127, 128, 129, 193};
    static const double densities[] = {0, 0.005, 0.03, 0.1, 0.25, 0.4};
    int32_t side = sides[wt_random_below(random, WT_COUNT(sides))];
    int32_t other = 1 + (int32_t)wt_random_below(random, 20);
    bool wide = wt_random_below(random, 2);
    *world = (model){.width = wide ? side : other, .height = wide ? other : side};
    double density = densities[wt_random_below(random, WT_COUNT(densities))];
    for (int32_t at = 0; at < side * other; at++) {
        world->walls[at] = wt_random_unit(random) < density;
    }
    for (uint32_t bars = wt_random_below(random, 2) * 12; bars > 0; bars--) {
        wits_cell cell = model_any_cell(world, random);
        for (uint32_t left = wt_random_below(random, 14);
             left > 0 && cell.x < world->width && cell.y < world->height; left--) {
            world->walls[model_index(world, cell)] = 1;
            ++*(bars % 2 ? &cell.x : &cell.y);
        }
    }
    create_grid(world, host);
}

bool model_is_open(const model *world, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < world->width && y < world->height &&
           !world->walls[y * world->width + x];
}

bool model_can_step(const model *world, wits_cell from, int32_t dx, int32_t dy) {
    return model_is_open(world, from.x, from.y) && model_is_open(world, from.x + dx, from.y) &&
           model_is_open(world, from.x, from.y + dy) &&
           model_is_open(world, from.x + dx, from.y + dy);
}

void model_flip(model *world, wits_cell cell) {
    uint8_t *wall = &world->walls[model_index(world, cell)];
    *wall = !*wall;
    assert_ok(wits_grid_set_open(world->grid, cell, !*wall));
}

static wits_cell take_nearest(const model *world, wits_cell *open, uint32_t *count,
                              const double *distances) {
    uint32_t best = 0;
    for (uint32_t at = 1; at < *count; at++) {
        if (distances[model_index(world, open[at])] < distances[model_index(world, open[best])]) {
            best = at;
        }
    }
    wits_cell cell = open[best];
    open[best] = open[--*count];
    return cell;
}

void model_distances(const model *world, const wits_cell *sources, uint32_t count, double *out) {
    static wits_cell open[MODEL_MOST_CELLS];
    uint32_t open_count = 0;
    for (int32_t at = 0; at < MODEL_MOST_CELLS; at++) {
        out[at] = MODEL_FAR;
    }
    for (uint32_t at = 0; at < count; at++) {
        wits_cell cell = sources[at];
        if (model_is_open(world, cell.x, cell.y) && out[model_index(world, cell)] > 0) {
            out[model_index(world, cell)] = 0;
            open[open_count++] = cell;
        }
    }
    while (open_count > 0) {
        wits_cell cell = take_nearest(world, open, &open_count, out);
        for (int32_t way = 0; way < 9; way++) {
            int32_t dx = way % 3 - 1;
            int32_t dy = way / 3 - 1;
            if (!model_can_step(world, cell, dx, dy)) {
                continue;
            }
            wits_cell next = {cell.x + dx, cell.y + dy};
            double *known = &out[model_index(world, next)];
            if (*known == MODEL_FAR) {
                open[open_count++] = next;
            }
            *known = fmin(*known, out[model_index(world, cell)] + sqrt(dx * dx + dy * dy));
        }
    }
}
