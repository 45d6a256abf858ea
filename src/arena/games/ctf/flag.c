// The flag: taken, dropped, returned and brought home, and what each side knows of it.
#include "arena/games/ctf/rules.h"
#include "arena/perception.h"

const char *const wt_flag_state_names[] = {"home", "held", "dropped", NULL};

static bool camp_holds(const wt_camp *camp, wits_point place) {
    return place.x > camp->low.x && place.x < camp->high.x && place.y > camp->low.y &&
           place.y < camp->high.y;
}

static void announce(wt_ctf *game, uint32_t body, const char *deed) {
    wt_world_announce(game->world, (wt_happening){WITS_EVENT_OBJECTIVE, body, WITS_NONE, deed});
}

static void reveal(wt_flag *flag, wt_ctf_side side) {
    flag->known[side] = true;
    flag->last_known[side] = flag->place;
}

static void follow_carrier(wt_ctf *game) {
    wt_flag *flag = &game->flag;
    wt_troop *carrier = &game->troops[flag->carrier];
    flag->place = carrier->place;
    reveal(flag, WT_ALLIED);
    if (carrier->body->state != WITS_BODY_ALIVE) {
        announce(game, flag->carrier, "dropped the flag");
        flag->state = WT_FLAG_DROPPED;
        flag->carrier = WITS_NONE;
        game->counts[WT_ALLIED].flag_lost++;
    } else if (camp_holds(&game->camps[WT_ALLIED], flag->place)) {
        announce(game, flag->carrier, "brought the flag home");
        flag->captured = true;
        wt_world_score(game->world, carrier->body, 1);
    }
}

static void touch(wt_ctf *game, wt_troop *troop) {
    wt_flag *flag = &game->flag;
    game->counts[troop->side].flag_taken++;
    if (troop->side == WT_ALLIED) {
        announce(game, troop->body->index, "took the flag");
        flag->state = WT_FLAG_HELD;
        flag->carrier = troop->body->index;
        troop->errands.objective = true;
        game->counts[WT_AXIS].flag_lost++;
        return;
    }
    announce(game, troop->body->index, "returned the flag");
    flag->state = WT_FLAG_HOME;
    flag->place = flag->home;
    reveal(flag, WT_ALLIED);
    reveal(flag, WT_AXIS);
}

// The nearest of those who may move it, so that the order of the bodies favours neither side.
static void offer_flag(wt_ctf *game) {
    wt_troop *nearest = NULL;
    float least = WITS_UNREACHABLE;
    for (uint64_t near = wt_ctf_within_reach(game, game->flag.place); near;) {
        wt_troop *troop = &game->troops[wt_pop_bit(&near)];
        float squared = wt_distance_squared(troop->body->place, wt_ctf_vector(game->flag.place));
        if (squared < least && (troop->side == WT_ALLIED || game->flag.state == WT_FLAG_DROPPED)) {
            least = squared;
            nearest = troop;
        }
    }
    if (nearest) {
        touch(game, nearest);
    }
}

static void let_axis_search(wt_ctf *game) {
    wt_flag *flag = &game->flag;
    flag->known[WT_AXIS] &=
        flag->state == WT_FLAG_DROPPED && wt_ctf_same_place(flag->last_known[WT_AXIS], flag->place);
    for (uint64_t left = game->world->alive; left && !flag->known[WT_AXIS];) {
        const wt_troop *troop = &game->troops[wt_pop_bit(&left)];
        if (troop->side == WT_AXIS && wt_troop_sees(troop, flag->place)) {
            reveal(flag, WT_AXIS);
        }
    }
}

void wt_ctf_move_flag(wt_ctf *game) {
    if (game->flag.state == WT_FLAG_HELD) {
        follow_carrier(game);
    } else {
        offer_flag(game);
    }
    if (game->flag.state != WT_FLAG_HOME && game->world->step % WT_GLANCE_STEPS == 0) {
        let_axis_search(game);
    }
}
