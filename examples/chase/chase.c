// A chase on a grid, with a step each second: example_chase CHART MAP.
#include <stdio.h>
#include <stdlib.h>
#include <wits/nav.h>

#include "host.h"

enum {
    MOST_SECONDS = 60
};

typedef struct chase {
    const wits_grid *grid;
    wits_pathfinder *pathfinder;
    wits_cell hunter, target, burrow;
    float *route;  // Each cell's distance from where the target was when the hunter last planned.
    float *escape; // And from the burrow.
    char *trail;
} chase;

static const char *const way_names[] = {"X+", "X-", "Y+", "Y-", NULL};
static const wits_cell ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

static chase *chase_of(const wits_call *call) {
    return call->user;
}

static wits_value hunter_x(const wits_call *call) {
    return wits_number(chase_of(call)->hunter.x);
}

static wits_value hunter_y(const wits_call *call) {
    return wits_number(chase_of(call)->hunter.y);
}

static wits_value target_x(const wits_call *call) {
    return wits_number(chase_of(call)->target.x);
}

static wits_value target_y(const wits_call *call) {
    return wits_number(chase_of(call)->target.y);
}

static wits_cell neighbour(const wits_call *call) {
    wits_cell from = chase_of(call)->hunter;
    wits_cell way = ways[call->args[0].choice];
    return (wits_cell){from.x + way.x, from.y + way.y};
}

static wits_value is_open(const wits_call *call) {
    return wits_boolean(wits_grid_is_open(chase_of(call)->grid, neighbour(call)));
}

static wits_result step(const wits_call *call) {
    if (!is_open(call).as.boolean) {
        return WITS_FAILED;
    }
    chase_of(call)->hunter = neighbour(call);
    return WITS_RUNNING_ONCE;
}

static wits_result plan_route(const wits_call *call) {
    chase *self = call->user;
    wits_status status =
        wits_distances_fill(self->pathfinder, self->grid, &self->target, 1, self->route);
    return status == WITS_OK ? WITS_FINISHED : WITS_FAILED;
}

// A route may go diagonally, but only where both sides are open, so that can be done in two steps.
static bool descend(const wits_grid *grid, const float *distances, wits_cell *cell) {
    wits_cell next;
    if (!wits_distances_step(grid, distances, *cell, &next)) {
        return false;
    }
    *cell = (wits_cell){next.x, next.x == cell->x ? next.y : cell->y};
    return true;
}

static wits_result follow_route(const wits_call *call) {
    chase *self = call->user;
    return descend(self->grid, self->route, &self->hunter) ? WITS_RUNNING : WITS_FAILED;
}

static const wits_parameter way = {.name = "way", .choices = way_names};
static const host_word words[] = {
    {"x", "The hunter's column.", .query = hunter_x},
    {"y", "The hunter's row.", .query = hunter_y},
    {"target_x", "The target's column.", .query = target_x},
    {"target_y", "The target's row.", .query = target_y},
    {"open", "Whether a step that way is free.", .query = is_open, .parameter = &way},
    {"step", "Takes one step.", .run = step, .parameter = &way},
    {"plan_route", "Finds the way to where the target is now.", .run = plan_route},
    {"follow_route", "Walks that way. Fails if it goes no further.", .run = follow_route},
    {0},
};

static bool find_mark(const wits_map *map, const char *kind, wits_cell *cell) {
    uint32_t count = 0;
    const wits_mark *marks = wits_map_marks(map, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(marks[i].kind, kind) == 0) {
            *cell = marks[i].cell;
            return true;
        }
    }
    return false;
}

static bool set_up(chase *self, wits_runtime *runtime, const wits_map *map) {
    if (!find_mark(map, "hunter", &self->hunter) || !find_mark(map, "target", &self->target)) {
        fputs("The map needs the lines 'mark hunter X Y' and 'mark target X Y'.\n", stderr);
        return false;
    }
    self->burrow = self->target;
    find_mark(map, "burrow", &self->burrow);
    self->grid = wits_map_grid(map);
    size_t cells = (size_t)wits_grid_width(self->grid) * (size_t)wits_grid_height(self->grid);
    self->route = calloc(cells, sizeof(float));
    self->escape = calloc(cells, sizeof(float));
    self->trail = calloc(cells, 1);
    return self->route && self->escape && self->trail &&
           wits_pathfinder_create(runtime, &self->pathfinder) == WITS_OK &&
           wits_distances_fill(self->pathfinder, self->grid, &self->burrow, 1, self->escape) ==
               WITS_OK;
}

static char *trail_at(const chase *self, wits_cell cell) {
    return &self->trail[cell.y * wits_grid_width(self->grid) + cell.x];
}

static void print_trail(const chase *self) {
    *trail_at(self, self->target) = 'T';
    *trail_at(self, self->hunter) = 'H';
    for (wits_cell cell = {0, 0}; cell.y < wits_grid_height(self->grid); cell.y++) {
        for (cell.x = 0; cell.x < wits_grid_width(self->grid); cell.x++) {
            char trail = *trail_at(self, cell);
            putchar(trail ? trail : wits_grid_is_open(self->grid, cell) ? '.' : '#');
        }
        putchar('\n');
    }
}

static void run(chase *self, wits_agent hunter) {
    int second = 0;
    for (; second < MOST_SECONDS; second++) {
        *trail_at(self, self->hunter) = '*';
        if (wits_agent_tick(hunter, WITS_SECONDS(second)) >= WITS_TICK_FINISHED) {
            break;
        }
        // The target makes for its burrow at half the hunter's speed, unless it is held.
        bool held = self->hunter.x == self->target.x && self->hunter.y == self->target.y;
        if (second % 2 && !held) {
            descend(self->grid, self->escape, &self->target);
        }
    }
    print_trail(self);
    bool finished = wits_agent_outcome(hunter) == WITS_TICK_FINISHED;
    printf("%s at %d, %d after %d seconds\n", finished ? "Caught" : host_state(hunter),
           self->hunter.x, self->hunter.y, second);
}

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("Usage: example_chase CHART MAP\n", stderr);
        return 2;
    }
    host game;
    chase scene = {0};
    wits_map *map = NULL;
    wits_agent hunter = {0};
    wits_map_def def = wits_map_defaults();
    def.path = arguments[2];
    bool ready = host_open(&game, words, 0) && wits_map_load(game.runtime, &def, &map) == WITS_OK &&
                 set_up(&scene, game.runtime, map) &&
                 host_add(&game, arguments[1], &scene, &hunter);
    if (ready) {
        run(&scene, hunter);
    }
    bool failed = !ready || wits_agent_fault(hunter);
    free(scene.route);
    free(scene.escape);
    free(scene.trail);
    wits_pathfinder_destroy(scene.pathfinder);
    wits_map_destroy(map);
    host_close(&game);
    return failed;
}
