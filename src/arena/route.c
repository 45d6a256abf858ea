#include "arena/route.h"

enum {
    PROGRESS_STEPS = WITS_ARENA_RATE / 2
};

static bool is_clear(const wt_world *world, wt_vector from, wt_vector to) {
    const wt_terrain *terrain = &world->terrain;
    // A little slack, as a body that leans on a wall is at its radius exactly.
    return wits_grid_fits(terrain->grid, wt_terrain_point(terrain, from),
                          wt_terrain_point(terrain, to),
                          world->physique->radius * 0.8F * terrain->cells_per_unit);
}

static bool find_corners(wt_route *route, wt_world *world, wt_vector from) {
    const wt_terrain *terrain = &world->terrain;
    wits_cell goal = wt_terrain_cell(terrain, route->goal);
    route->planned_for = goal;
    route->next = route->count = 0;
    route->cut_short = false;
    if (is_clear(world, from, route->goal)) {
        return true;
    }
    wits_path path;
    wits_status status = wits_path_find(world->pathfinder, terrain->grid,
                                        wt_terrain_cell(terrain, from), goal, &path);
    if (status != WITS_OK) {
        world->out_of_memory |= status == WITS_ERROR_MEMORY;
        return false;
    }
    wits_path_smooth(&path, terrain->grid, world->physique->radius * terrain->cells_per_unit);
    // The path starts at the middle of the body's cell, which is a detour unless a wall juts out.
    uint32_t first =
        path.count > 1 && is_clear(world, from, wt_terrain_centre(terrain, path.cells[1]));
    route->cut_short = path.count - first > WT_ROUTE_CORNERS;
    route->count = WT_MIN(path.count - first, WT_ROUTE_CORNERS);
    for (uint32_t i = 0; i < route->count; i++) {
        route->corners[i] = wt_terrain_centre(terrain, path.cells[first + i]);
    }
    return true;
}

void wt_route_plan(wt_route *route, wt_world *world, wt_vector from) {
    route->planned = find_corners(route, world, from);
}

wt_route_state wt_route_steer(wt_route *route, wt_world *world, const wt_body *body,
                              wt_vector *direction) {
    float near_enough = world->physique->radius;
    if (wt_within(body->place, route->goal, near_enough)) {
        route->planned = false;
        return WT_ROUTE_ARRIVED;
    }
    wits_cell goal = wt_terrain_cell(&world->terrain, route->goal);
    if (!route->planned || goal.x != route->planned_for.x || goal.y != route->planned_for.y ||
        (route->cut_short && route->next == route->count)) {
        wt_route_plan(route, world, body->place);
        if (!route->planned) {
            return WT_ROUTE_NO_WAY;
        }
    }
    if (route->next < route->count &&
        wt_within(body->place, route->corners[route->next], near_enough)) {
        route->next++;
    }
    wt_vector target = route->next < route->count ? route->corners[route->next] : route->goal;
    *direction = wt_unit_or(wt_minus(target, body->place), body->facing);
    return WT_ROUTE_UNDER_WAY;
}

void wt_route_show(const wt_route *route, const wt_world *world, wits_body *view) {
    view->goal = wt_world_place(world, route->goal, 0);
    uint32_t left = view->travelling && route->planned ? route->count - route->next : 0;
    view->corner_count = WT_MIN(left, WITS_ROUTE_CORNERS);
    for (uint32_t i = 0; i < view->corner_count; i++) {
        view->corners[i] = wt_world_place(world, route->corners[route->next + i], 0);
    }
}

bool wt_progress_stalls(wt_progress *progress, const wt_world *world, const wt_body *body) {
    if (progress->steps++ == 0) {
        progress->since = body->place;
    }
    if (progress->steps <= PROGRESS_STEPS) {
        return false;
    }
    progress->steps = 0;
    bool stalled = wt_within(body->place, progress->since, 2 * world->physique->radius);
    progress->setbacks = stalled ? progress->setbacks + 1 : 0;
    return stalled;
}
