#include "arena/games/stealth/trail.h"

#include "base/buffer.h"

wt_trail wt_trail_begin(const wt_prowler *prowler) {
    const wt_stealth *game = prowler->game;
    return (wt_trail){
        .game = game, .end = &game->board.squares[prowler->square], .facing = prowler->facing};
}

void wt_trail_extend(wt_trail *trail, wt_bearing way) {
    wt_route *route = &trail->route;
    if (way != trail->facing && route->planned && route->count < WT_ROUTE_CORNERS) {
        route->corners[route->count++] = route->goal;
    }
    trail->end = &trail->game->board.squares[trail->end->next[way]];
    trail->facing = way;
    route->goal = wt_terrain_centre(&trail->game->world->terrain, trail->end->cell);
    route->planned = true;
}

// The way that the arguments at `text` lead from the trail's end, or WT_NO_BEARING.
static wt_bearing way_named(const wt_trail *trail, const char *text) {
    const wt_square *from = trail->end;
    for (uint32_t way = 0; way < WT_NO_BEARING; way++) {
        if (from->next[way] == WITS_NONE) {
            continue;
        }
        wits_cell to = trail->game->board.squares[from->next[way]].cell;
        char storage[64];
        wt_buffer pair = wt_buffer_in(storage, sizeof storage);
        wt_buffer_printf(&pair, "cell(%d,%d) cell(%d,%d)", from->cell.x, from->cell.y, to.x, to.y);
        if (strncmp(text, wt_buffer_text(&pair), pair.size) == 0) {
            return (wt_bearing)way;
        }
    }
    return WT_NO_BEARING;
}

wt_route wt_route_of_plan(const wt_prowler *prowler, const char *plan) {
    wt_trail trail = wt_trail_begin(prowler);
    // Anything else says why there is no plan.
    for (const char *at = plan; plan[0] == '(' && (at = strstr(at, "cell(")) != NULL; at++) {
        wt_bearing way = way_named(&trail, at);
        if (way != WT_NO_BEARING) {
            wt_trail_extend(&trail, way);
        }
    }
    return trail.route;
}
