// How troops turn and walk. They pass through each other.
#include "arena/games/ctf/rules.h"

#define STEP_LENGTH ((double)WT_CTF_SPEED / WITS_ARENA_RATE)

enum {
    SAVED_LENGTH = WT_CTF_SPEED, // A troop that pauses may catch up one second's walk.
    ARRIVAL = 1,                 // Along each axis.
    STANDSTILL_STEPS = 3
};

static double distance_between(wits_point a, wits_point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

void wt_troop_head_for(wt_troop *troop, wits_point destination) {
    wt_vector gap = {(float)(destination.x - troop->place.x),
                     (float)(destination.y - troop->place.y)};
    troop->heading = wt_unit_or(gap, troop->heading);
    bool turns_back = troop->turned_at == wt_troop_now(troop) &&
                      wt_ctf_same_place(destination, troop->before_turn);
    if (!turns_back) {
        troop->turned_at = wt_troop_now(troop);
        troop->before_turn = troop->destination;
        troop->aim = troop->heading;
    }
    troop->destination = destination;
}

// How far it may go now. Taking it counts as this step's move.
static double take_turn_to_move(wt_troop *troop) {
    uint32_t steps = wt_troop_now(troop) - troop->moved_at;
    if (steps == 0 || troop->dropping) {
        return 0;
    }
    troop->moved_at = wt_troop_now(troop);
    troop->allowance = WT_MIN(troop->allowance + steps * STEP_LENGTH, SAVED_LENGTH);
    return troop->allowance;
}

// A move is shorter than a cell, so the only wall that it could skip is a corner.
static bool try_moving(wt_troop *troop, wits_point to) {
    const wits_grid *grid = troop->game->world->terrain.grid;
    wits_cell here = wt_ctf_cell(troop->place);
    wits_cell there = wt_ctf_cell(to);
    if ((here.x != there.x || here.y != there.y) &&
        !(wits_grid_is_open(grid, there) &&
          (wits_grid_is_open(grid, (wits_cell){here.x, there.y}) ||
           wits_grid_is_open(grid, (wits_cell){there.x, here.y})))) {
        return false;
    }
    double length = distance_between(troop->place, to);
    troop->allowance -= length;
    troop->body->tally.distance += length;
    troop->place = to;
    return true;
}

wt_stride wt_troop_stride(wt_troop *troop, double seconds) {
    double allowed = take_turn_to_move(troop);
    double length = WT_MIN(allowed, seconds * WT_CTF_SPEED);
    if (!(length > 0)) {
        return WT_STRIDE_WAITED;
    }
    troop->orders.travelling = false;
    wits_point from = troop->place;
    wits_point goal = troop->destination;
    double left = distance_between(from, goal);
    double share = left > length ? length / left : 1;
    wits_point to = {from.x + (goal.x - from.x) * share, from.y + (goal.y - from.y) * share};
    bool arrives = fabs(goal.x - to.x) < ARRIVAL && fabs(goal.y - to.y) < ARRIVAL;
    if (arrives && try_moving(troop, goal)) {
        return WT_STRIDE_ARRIVED;
    }
    if (!try_moving(troop, to)) {
        return WT_STRIDE_BLOCKED;
    }
    // Within reach of a destination that lies just inside a wall, it has come as near as it can.
    return arrives ? WT_STRIDE_ARRIVED : WT_STRIDE_MOVED;
}

void wt_troop_slide(wt_troop *troop, wt_vector direction) {
    double allowed = take_turn_to_move(troop);
    double length = WT_MIN(allowed, STEP_LENGTH);
    wits_point from = troop->place;
    wits_point to = {from.x + direction.x * length, from.y + direction.y * length};
    if (length > 0 && !try_moving(troop, to) && !try_moving(troop, (wits_point){to.x, from.y})) {
        try_moving(troop, (wits_point){from.x, to.y});
    }
}

void wt_ctf_settle(wt_ctf *game, wt_troop *troop) {
    wt_body *body = troop->body;
    wt_vector place = wt_ctf_vector(troop->place);
    wt_vector gap = wt_minus(place, body->place);
    if (gap.x != 0 || gap.y != 0) {
        body->velocity = wt_times(wt_unit_or(gap, troop->heading), WT_CTF_SPEED);
        body->place = place;
        wt_space_move(&game->world->space, body->index, place);
    } else if (game->world->step - troop->moved_at > STANDSTILL_STEPS || troop->errands.detour) {
        body->velocity = (wt_vector){0, 0};
    }
    body->facing = troop->heading;
}
