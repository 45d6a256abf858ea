// What workers do: walk, and work at the place where they stand.
#include "arena/games/workers/state.h"
#include "arena/motion.h"

// What a chore comes to, if it can be done.
typedef struct bargain {
    const char *problem; // Or NULL.
    const char *verb;
    uint32_t seconds;
    uint32_t spent;  // Or WITS_NONE.
    uint32_t gained; // Or WITS_NONE.
} bargain;

void wt_worker_set_load(wt_worker *worker, uint32_t holding) {
    worker->holding = holding;
    wt_buffer load = wt_buffer_in(worker->load, sizeof worker->load);
    for (uint64_t left = holding; left;) {
        wt_buffer_printf(&load, "%s%s", load.size ? ", " : "", wt_noun_names[wt_pop_bit(&left)]);
    }
    wt_buffer_text(&load);
}

static void walk(wt_worker *worker, uint32_t place) {
    wt_workers *game = worker->game;
    wt_body *body = worker->self.body;
    wt_labour *labour = &worker->self.labour;
    if (labour->steps++ == 0) {
        worker->route = (wt_route){.goal = game->places.places[place]};
    }
    wt_vector direction;
    wt_route_state state = wt_route_steer(&worker->route, game->world, body, &direction);
    if (state != WT_ROUTE_UNDER_WAY) {
        worker->at = state == WT_ROUTE_ARRIVED ? place : worker->at;
        worker->near = state == WT_ROUTE_ARRIVED ? place : worker->near;
        wt_labour_settle(labour, state == WT_ROUTE_ARRIVED);
        return;
    }
    body->facing = direction;
    wt_motion_move(game->world, body, wt_times(direction, WT_WALKING_SPEED));
    worker->at = WITS_NONE;
    worker->near =
        wt_landmarks_nearest(&game->places, body->place, wt_first_bits(WT_PLACE_COUNT), NULL);
}

// `possible` is whether the place allows it, and `needed` is what the worker must hold, if any.
static bargain offer(const wt_worker *worker, bool possible, uint32_t needed, bargain terms) {
    if (!possible) {
        terms.problem = "this is not the place for that";
    } else if (needed != WITS_NONE && !wt_worker_holds(worker, needed)) {
        terms.problem = "it does not hold what that takes";
    }
    return terms;
}

static bargain weigh(const wt_worker *worker, wt_chore chore) {
    const uint32_t none = WITS_NONE;
    uint32_t at = worker->at;
    if (at == none || (worker->game->closed & wt_bit(at))) {
        return (bargain){.problem = at == none ? "it is on the road" : "the place is closed"};
    }
    const wt_workplace *place = &wt_workplaces[at];
    uint32_t object = chore.object;
    uint32_t seconds = place->seconds;
    bool provided = place->provides & wt_bit(object);
    switch (chore.deed) {
    case WT_BUY:
        return offer(worker, place->sells & wt_bit(object), WT_COINS,
                     (bargain){NULL, "bought", seconds, WT_COINS, object});
    case WT_HARVEST:
        return offer(
            worker, provided && place->natural, WT_PICK,
            (bargain){NULL, at == WT_GOLD_MINE ? "extracted" : "harvested", seconds, none, object});
    case WT_GET:
        return offer(worker, provided && !place->natural, none,
                     (bargain){NULL, "got", seconds, none, object});
    case WT_PRODUCE:
        return offer(worker, at == WT_LABORATORY && wt_economy_product(object) != none, object,
                     (bargain){NULL, "produced", seconds, object, wt_economy_product(object)});
    case WT_HUNT:
        seconds = wt_economy_hunting_seconds(object, chore.means);
        return offer(worker, place->shelters & wt_bit(object), chore.means,
                     (bargain){NULL, "hunted", seconds, none, WT_RAW_MEAT});
    case WT_DELIVER:
        return offer(worker, at == WT_DEPOT, object,
                     (bargain){NULL, "delivered", seconds, object, none});
    default:
        return offer(worker, at == object && !(wt_worker_crew(worker)->built & wt_bit(object)),
                     place->needs, (bargain){NULL, "built", seconds, place->needs, none});
    }
}

static void complete(wt_worker *worker, wt_chore chore, bargain terms) {
    wt_world *world = worker->game->world;
    wt_body *body = worker->self.body;
    uint64_t holding = worker->holding & ~(terms.spent == WITS_NONE ? 0 : wt_bit(terms.spent));
    wt_worker_set_load(
        worker, (uint32_t)(holding | (terms.gained == WITS_NONE ? 0 : wt_bit(terms.gained))));
    body->tally.pickups += terms.gained != WITS_NONE;
    const char *object = wt_noun_names[chore.object];
    if (chore.deed == WT_PRODUCE) {
        wt_world_tell(world, body->index, "%s %s from %s", terms.verb, wt_noun_names[terms.gained],
                      object);
    } else if (chore.deed == WT_HUNT) {
        body->tally.kills++;
        wt_world_tell(world, body->index, "%s %s with %s", terms.verb, object,
                      wt_noun_names[chore.means]);
    } else {
        wt_world_tell(world, body->index, "%s %s", terms.verb, object);
    }
    if (chore.deed == WT_DELIVER || chore.deed == WT_BUILD) {
        wt_orders_credit(worker, chore.object);
    }
}

void wt_worker_work(wt_worker *worker) {
    wt_labour *labour = &worker->self.labour;
    if (labour->chore.deed == WT_WALK) {
        walk(worker, labour->chore.object);
        return;
    }
    static const char *const deeds[] = {"walk",         "buy",  "harvest", "get",
                                        "produce from", "hunt", "deliver", "build"};
    const wt_body *body = worker->self.body;
    bargain terms = weigh(worker, labour->chore);
    // A brain may try again on every step.
    if (terms.problem && terms.problem != worker->problem) {
        wt_world_tell(worker->game->world, body->index, "failed to %s %s: %s",
                      deeds[labour->chore.deed], wt_noun_names[labour->chore.object],
                      terms.problem);
    }
    worker->problem = terms.problem;
    if (terms.problem) {
        wt_labour_settle(labour, false);
    } else if (++labour->steps >= WT_STEPS(terms.seconds)) {
        complete(worker, labour->chore, terms);
        wt_labour_settle(labour, true);
    }
}
