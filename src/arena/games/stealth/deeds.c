// The rules of each deed, and how a wish to go somewhere becomes a turn or a move.
#include "arena/controls.h"
#include "arena/games/stealth/trail.h"

// How long each keeps a body busy, in steps.
enum {
    TURN_STEPS = 3,
    HUNTER_MOVE_STEPS = 8,
    TARGET_MOVE_STEPS = 12,
    PICK_UP_STEPS = 15,
    WAIT_STEPS = 3
};

static const wt_square *square_of(const wt_prowler *prowler) {
    return &prowler->game->board.squares[prowler->square];
}

// The index of the weapon that it could pick up, or WITS_NONE.
static uint32_t find_loot(const wt_prowler *prowler) {
    const wt_stealth *game = prowler->game;
    for (uint32_t i = 0; !prowler->arm && prowler != game->target && i < game->arm_count; i++) {
        if (game->arms[i].square == prowler->square) {
            return i;
        }
    }
    return WITS_NONE;
}

static bool has_line_of_fire(const wt_prowler *prowler) {
    const wt_stealth *game = prowler->game;
    uint32_t square = prowler->square;
    for (uint32_t range = 0; range < WT_GUN_RANGE && square != WITS_NONE; range++) {
        square = game->board.squares[square].next[prowler->facing];
        if (square == game->target->square) {
            return true;
        }
    }
    return false;
}

bool wt_prowler_can(const wt_prowler *prowler, uint32_t deed) {
    const wt_arm *arm = prowler->arm;
    switch (deed) {
    case WT_MOVE:
        return square_of(prowler)->next[prowler->facing] != WITS_NONE;
    case WT_PICK_UP:
        return find_loot(prowler) != WITS_NONE;
    case WT_STAB:
        return arm && !arm->is_gun && prowler->square == prowler->game->target->square;
    case WT_SHOOT:
        return arm && arm->is_gun && has_line_of_fire(prowler);
    default:
        return true;
    }
}

static void pick_up(wt_prowler *prowler) {
    wt_body *body = prowler->self.body;
    wt_arm *arm = &prowler->game->arms[find_loot(prowler)];
    arm->square = WITS_NONE;
    prowler->arm = arm;
    prowler->busy_steps = PICK_UP_STEPS;
    body->tally.pickups++;
    wt_world_announce(prowler->game->world,
                      (wt_happening){WITS_EVENT_PICKUP, body->index, WITS_NONE, wt_arm_kind(arm)});
}

// The target falls at the end of the step, so that hunters who strike together all score.
static void strike(wt_prowler *prowler) {
    wt_world *world = prowler->game->world;
    wt_body *body = prowler->self.body;
    const wt_body *victim = prowler->game->target->self.body;
    if (prowler->arm->is_gun) {
        body->tally.shots++;
        wt_world_show_beam(world,
                           (wits_beam){"gun", body->index, wt_world_place(world, body->place, 0),
                                       wt_world_place(world, victim->place, 0), 0});
    }
    prowler->game->target_down = true;
    body->tally.kills++;
    body->tally.damage += 100;
    wt_world_score(world, body, world->team_scores[body->tally.team] == 0);
    wt_world_announce(world, (wt_happening){WITS_EVENT_KILL, body->index, victim->index,
                                            wt_arm_kind(prowler->arm)});
}

static bool perform(wt_prowler *prowler, wt_chore chore) {
    bool is_about_turn =
        chore.deed == WT_TURN && chore.object == wt_bearing_after(prowler->facing, 2);
    if (is_about_turn || !wt_prowler_can(prowler, chore.deed)) {
        return false;
    }
    switch (chore.deed) {
    case WT_TURN:
        prowler->facing = (wt_bearing)chore.object;
        prowler->self.body->facing = wt_bearing_vector(prowler->facing);
        prowler->busy_steps = TURN_STEPS;
        break;
    case WT_MOVE:
        prowler->square = square_of(prowler)->next[prowler->facing];
        prowler->busy_steps =
            prowler == prowler->game->target ? TARGET_MOVE_STEPS : HUNTER_MOVE_STEPS;
        prowler->self.body->tally.distance++;
        break;
    case WT_PICK_UP:
        pick_up(prowler);
        break;
    case WT_STAB:
    case WT_SHOOT:
        strike(prowler);
        break;
    default:
        prowler->busy_steps = WAIT_STEPS;
    }
    return true;
}

static wt_chore head(const wt_prowler *prowler, wt_bearing way) {
    if (way == WT_NO_BEARING || way == prowler->facing) {
        return (wt_chore){.deed = way == WT_NO_BEARING ? WT_WAIT : WT_MOVE};
    }
    bool behind = way == wt_bearing_after(prowler->facing, 2);
    return (wt_chore){WT_TURN, behind ? wt_bearing_after(prowler->facing, 1) : way, 0};
}

// Towards the sources of the last survey or away from them, with as little turning as will do.
static wt_bearing find_way(const wt_board *board, const wt_square *here, wt_bearing facing,
                           bool towards) {
    static const uint32_t quarters[] = {0, 1, 3, 2};
    for (uint32_t i = 0; i < WT_COUNT(quarters); i++) {
        wt_bearing way = wt_bearing_after(facing, quarters[i]);
        uint32_t next = here->next[way];
        if (next != WITS_NONE && (towards ? board->squares[next].moves < here->moves
                                          : board->squares[next].moves > here->moves)) {
            return way;
        }
    }
    return WT_NO_BEARING;
}

static void note_route(wt_prowler *prowler, bool towards) {
    wt_trail trail = wt_trail_begin(prowler);
    for (wt_bearing way; (way = find_way(&prowler->game->board, trail.end, trail.facing,
                                         towards)) != WT_NO_BEARING;) {
        wt_trail_extend(&trail, way);
    }
    prowler->route = trail.route;
}

static wt_chore follow(wt_prowler *prowler, const uint32_t *squares, uint32_t count, bool towards) {
    wt_board *board = &prowler->game->board;
    wt_board_survey(board, squares, count);
    note_route(prowler, towards);
    return head(prowler, find_way(board, square_of(prowler), prowler->facing, towards));
}

static wt_chore approach(wt_prowler *prowler, uint32_t what) {
    const wt_stealth *game = prowler->game;
    if (what == WT_TO_TARGET) {
        return follow(prowler, &game->target->square, 1, true);
    }
    uint32_t squares[WT_MOST_ARMS];
    for (uint32_t i = 0; i < game->arm_count; i++) {
        squares[i] = game->arms[i].square;
    }
    return follow(prowler, squares, game->arm_count, true);
}

static wt_chore flee(wt_prowler *prowler) {
    const wt_stealth *game = prowler->game;
    const wt_body *body = prowler->self.body;
    uint32_t squares[WITS_ARENA_MAX_AGENTS];
    uint32_t count = 0;
    for (uint64_t left = body->remembered & wt_prowler_rivals(prowler); left;) {
        wt_vector place = body->sightings[wt_pop_bit(&left)].place;
        squares[count++] =
            wt_board_find(&game->board, wt_terrain_cell(&game->world->terrain, place));
    }
    return follow(prowler, squares, count, false);
}

static wt_chore resolve(wt_prowler *prowler, wt_chore chore) {
    switch (chore.deed) {
    case WT_APPROACH:
        return approach(prowler, chore.object);
    case WT_FLEE:
        return flee(prowler);
    case WT_WANDER:
        if (prowler->stroll == prowler->square) {
            prowler->stroll = wt_random_below(&prowler->random, prowler->game->board.count);
        }
        return follow(prowler, &prowler->stroll, 1, true);
    default:
        prowler->route.planned = false;
        return chore;
    }
}

// A square has four ways out, so a person gets the one that is nearest to what they ask.
static wt_bearing nearest_bearing(wt_vector way) {
    if (fabsf(way.x) > fabsf(way.y)) {
        return way.x > 0 ? WT_RIGHT : WT_LEFT;
    }
    return way.y > 0 ? WT_DOWN : WT_UP;
}

static void follow_person(wt_prowler *prowler) {
    static const char *const actions[] = {"Turn", "Move", "PickUp", "Stab", "Shoot"};
    wt_controls controls = wt_controls_take(&prowler->self.body->controls);
    wt_bearing way =
        wt_controls_move(&controls) ? nearest_bearing(controls.way) : prowler->steering;
    wt_chore chore = head(prowler, way);
    if (controls.acting || controls.fired) {
        chore.deed = !prowler->arm ? WT_PICK_UP : prowler->arm->is_gun ? WT_SHOOT : WT_STAB;
    } else if (chore.deed == WT_MOVE) {
        prowler->steering = WT_NO_BEARING;
    }
    bool done = chore.deed != WT_WAIT && perform(prowler, chore);
    prowler->self.body->action = done ? actions[chore.deed] : "";
}

// Viewers see it cross to its square while it is busy.
static void glide(wt_prowler *prowler) {
    wt_world *world = prowler->game->world;
    wt_body *body = prowler->self.body;
    wt_vector gap =
        wt_minus(wt_terrain_centre(&world->terrain, square_of(prowler)->cell), body->place);
    body->place = wt_along(body->place, gap, 1.0F / (float)prowler->busy_steps--);
    wt_space_move(&world->space, body->index, body->place);
}

void wt_prowler_act(wt_prowler *prowler) {
    wt_labourer *self = &prowler->self;
    if (wt_is_manned(prowler->game->world, self->body)) {
        if (prowler->busy_steps == 0) {
            follow_person(prowler);
        }
    } else if (wt_labour_take(self) && prowler->busy_steps == 0) {
        wt_labour_settle(&self->labour, perform(prowler, resolve(prowler, self->labour.chore)));
    }
    if (prowler->busy_steps > 0) {
        glide(prowler);
    }
}
