// The route that viewers are shown, laid one square at a time. It never affects the match.
#ifndef WT_STEALTH_TRAIL_H
#define WT_STEALTH_TRAIL_H

#include "arena/games/stealth/state.h"

typedef struct wt_trail {
    const wt_stealth *game;
    const wt_square *end;
    wt_bearing facing;
    wt_route route;
} wt_trail;

wt_trail wt_trail_begin(const wt_prowler *prowler);

// There must be a square that way.
void wt_trail_extend(wt_trail *trail, wt_bearing way);

// Follows each step of a plan that names the square reached so far and then one next to it, as
// `(move cell(2,6) cell(2,7) down)` does.
wt_route wt_route_of_plan(const wt_prowler *prowler, const char *plan);

#endif
