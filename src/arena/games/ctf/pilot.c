// Carries out the plain actions: following a route, and holding the trigger on a target.
#include "arena/games/ctf/rules.h"

const wt_body *wt_troop_target(wt_troop *troop, wt_trigger trigger) {
    uint32_t carrier = troop->game->flag.carrier;
    uint64_t enemies = wt_troop_glance(troop) & troop->body->enemies;
    if (trigger == WT_TRIGGER_CARRIER) {
        enemies &= carrier == WITS_NONE ? 0 : wt_bit(carrier);
    }
    return wt_troop_nearest(troop, enemies);
}

wt_vector wt_troop_bearing(const wt_troop *troop, wt_vector place) {
    return wt_unit_or(wt_minus(place, troop->body->place), troop->heading);
}

static void travel(wt_ctf *game, wt_troop *troop) {
    wt_ctf_orders *orders = &troop->orders;
    wt_vector direction;
    orders->travelling =
        wt_route_steer(&orders->route, game->world, troop->body, &direction) == WT_ROUTE_UNDER_WAY;
    if (orders->travelling) {
        wt_troop_slide(troop, direction);
        troop->heading = game->world->step < orders->faces_until ? troop->heading : direction;
    }
}

void wt_ctf_pilot(wt_ctf *game, wt_troop *troop) {
    wt_ctf_orders *orders = &troop->orders;
    if (orders->travelling) {
        travel(game, troop);
    }
    const wt_body *target = orders->trigger ? wt_troop_target(troop, orders->trigger) : NULL;
    if (target) {
        troop->heading = wt_troop_bearing(troop, target->place);
        wt_troop_fire(troop, troop->heading);
    } else {
        orders->trigger = WT_TRIGGER_OFF;
    }
}
