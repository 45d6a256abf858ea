// The route that viewers show for a JGOMAS troop, which has none of its own: it walks straight at
// its destination, and is led round a wall only once it has met it.
#include "arena/games/ctf/rules.h"

static bool is_on_detour(const wt_troop *troop) {
    uint32_t next = troop->detour->next;
    return next > 0 && wt_ctf_same_place(troop->destination, wt_troop_waypoint(troop, next - 1));
}

// Its destination, or the last place before a wall on the way there.
static wits_point end_of_straight(const wt_troop *troop) {
    wt_vector gap = wt_minus(wt_ctf_vector(troop->destination), troop->body->place);
    wt_vector direction = wt_unit_or(gap, troop->heading);
    float length = wt_length(gap);
    float free =
        wt_terrain_cast(&troop->game->world->terrain, troop->body->place, direction, length);
    return free < length
               ? wt_ctf_point(wt_along(troop->body->place, direction, WT_MAX(free - 0.01F, 0)))
               : troop->destination;
}

// Searching again only for other cells keeps frames cheap, and changes none of them.
static wt_route route_between(const wt_troop *troop, wits_cell from, wits_cell to) {
    wt_way_ahead *known = troop->way_ahead;
    wt_route *route = &known->route;
    if (!route->planned || memcmp(&known->from, &from, sizeof from) != 0 ||
        memcmp(&route->planned_for, &to, sizeof to) != 0) {
        known->from = from;
        route->goal = wt_ctf_vector(wt_ctf_centre(to));
        wt_route_plan(route, troop->game->world, wt_ctf_vector(wt_ctf_centre(from)));
    }
    return *route;
}

wt_route wt_troop_way_ahead(const wt_troop *troop) {
    wits_point turn = end_of_straight(troop);
    wits_point goal = is_on_detour(troop) ? wt_troop_waypoint(troop, troop->detour->count - 1)
                                          : troop->destination;
    if (wt_ctf_same_place(turn, goal) || !wt_troop_can_reach(troop, goal)) {
        return (wt_route){.goal = wt_ctf_vector(turn)};
    }
    wt_route onward = route_between(troop, wt_ctf_cell(turn), wt_ctf_cell(goal));
    wt_route way = {
        .goal = wt_ctf_vector(goal), .planned = true, .count = 1, .corners = {wt_ctf_vector(turn)}};
    for (uint32_t i = 0; i < onward.count && way.count < WT_ROUTE_CORNERS; i++) {
        way.corners[way.count++] = onward.corners[i];
    }
    return way;
}
