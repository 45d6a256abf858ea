// The list that the teams race to fill, and who works on which line of it.
#include "arena/games/workers/state.h"

const char *const wt_duty_verbs[] = {"fetch", "build", "go", "hold", "supply", NULL};
const char *const wt_profile_names[] = {"unit", "money_saving", "no_coins", "fastest", NULL};

wt_duty wt_orders_duty(uint32_t noun) {
    return (wt_duty){wt_noun_is(noun, WT_STRUCTURES) ? WT_DUTY_BUILD : WT_DUTY_FETCH, noun};
}

void wt_orders_draw_up(wt_workers *game) {
    static const uint32_t usual[] = {WT_FOOD_RATION, WT_FOOD_RATION, WT_POTION,
                                     WT_POTION,      WT_RAW_MEAT,    WT_SPELL_SCROLL,
                                     WT_GOLD,        WT_COTTAGE,     WT_SHRINE};
    game->list_length = WT_COUNT(usual);
    for (uint32_t line = 0; line < game->list_length; line++) {
        uint32_t other = wt_random_below(&game->world->random, line + 1);
        game->list[line] = game->list[other];
        game->list[other] = usual[line];
    }
}

static uint64_t open_lines(const wt_worker *worker) {
    return wt_first_bits(worker->game->list_length) & ~wt_worker_crew(worker)->filled;
}

static uint64_t open_lines_for(const wt_worker *worker, uint32_t noun) {
    uint64_t lines = 0;
    for (uint64_t left = open_lines(worker); left;) {
        uint32_t line = wt_pop_bit(&left);
        lines |= worker->game->list[line] == noun ? wt_bit(line) : 0;
    }
    return lines;
}

// The lines that are the jobs of its team's workers.
static uint64_t taken_lines(const wt_worker *worker) {
    const wt_workers *game = worker->game;
    uint64_t lines = 0;
    for (uint64_t left = game->world->alive & ~worker->self.body->enemies; left;) {
        uint32_t job = game->workers[wt_pop_bit(&left)].job;
        lines |= job == WITS_NONE ? 0 : wt_bit(job);
    }
    return lines;
}

uint32_t wt_orders_wanted(const wt_worker *worker, uint32_t noun) {
    return wt_count_bits(open_lines_for(worker, noun));
}

wt_duty wt_orders_job(const wt_worker *worker) {
    return worker->job == WITS_NONE ? (wt_duty){WT_NO_DUTY, 0}
                                    : wt_orders_duty(worker->game->list[worker->job]);
}

static bool is_done(const wt_worker *worker, wt_duty order) {
    return (order.verb == WT_DUTY_FETCH && worker->delivered == order.noun) ||
           (order.verb == WT_DUTY_BUILD && (wt_worker_crew(worker)->built & wt_bit(order.noun))) ||
           (order.verb == WT_DUTY_GO && worker->at == order.noun);
}

void wt_orders_review(wt_workers *game) {
    for (uint64_t left = game->world->alive; left;) {
        wt_worker *worker = &game->workers[wt_pop_bit(&left)];
        if (is_done(worker, worker->order)) {
            wt_world_tell(game->world, worker->self.body->index, "carried out the order: %s %s",
                          wt_duty_verbs[worker->order.verb], wt_noun_names[worker->order.noun]);
            worker->order.verb = WT_NO_DUTY;
        }
        if (worker->job == WITS_NONE || !(open_lines(worker) & wt_bit(worker->job))) {
            uint64_t vacant = open_lines(worker) & ~taken_lines(worker);
            worker->job = vacant ? wt_lowest_bit(vacant) : WITS_NONE;
        }
    }
}

void wt_orders_credit(wt_worker *worker, uint32_t noun) {
    wt_crew *crew = wt_worker_crew(worker);
    if (wt_noun_is(noun, WT_STRUCTURES)) {
        crew->built |= (uint32_t)wt_bit(noun);
    } else {
        worker->delivered = noun;
    }
    // Its own line first, and another worker's last, so that nobody's work is wasted.
    uint64_t lines = open_lines_for(worker, noun);
    uint64_t own = worker->job == WITS_NONE ? 0 : lines & wt_bit(worker->job);
    uint64_t vacant = lines & ~taken_lines(worker);
    if (lines) {
        crew->filled |= wt_bit(wt_lowest_bit(own ? own : vacant ? vacant : lines));
        wt_world_score(worker->game->world, worker->self.body, 1);
    }
}
