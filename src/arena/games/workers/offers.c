// What a person who points at a building can ask for.
#include "arena/games/workers/state.h"

static void offer_order(wt_offers *offers, uint32_t body, const char *label, wt_duty duty) {
    const char *noun = wt_noun_names[duty.noun];
    char input[WITS_OFFER_SIZE];
    wt_buffer out = wt_buffer_in(input, sizeof input);
    wt_buffer_printf(&out, "order %u %s %s", body + 1, wt_duty_verbs[duty.verb], noun);
    wt_offer(offers, label, noun, wt_buffer_text(&out));
}

static bool comes_from(uint32_t item, uint32_t place) {
    const wt_workplace *workplace = &wt_workplaces[place];
    for (uint32_t source = WT_WARES.first; place == WT_LABORATORY && source < WT_WARES.end;
         source++) {
        if (wt_economy_product(source) == item) {
            return true;
        }
    }
    return ((workplace->provides | workplace->sells) & wt_bit(item)) ||
           (item == WT_RAW_MEAT && workplace->shelters);
}

static void offer_work(const wt_worker *worker, uint32_t place, wt_offers *offers) {
    uint32_t body = worker->self.body->index;
    if (wt_noun_is(place, WT_STRUCTURES) && !(wt_worker_crew(worker)->built & wt_bit(place))) {
        offer_order(offers, body, "Build the", (wt_duty){WT_DUTY_BUILD, place});
    }
    for (uint32_t item = WT_WARES.first; item < WT_WARES.end; item++) {
        if (comes_from(item, place)) {
            offer_order(offers, body, "Fetch", (wt_duty){WT_DUTY_FETCH, item});
        }
    }
    offer_order(offers, body, "Go to the", (wt_duty){WT_DUTY_GO, place});
}

void wt_workers_offer(const void *state, uint32_t body, uint32_t place, wt_offers *offers) {
    const wt_workers *game = state;
    if (!wt_noun_is(place, WT_PLACES)) {
        return;
    }
    if (body != WITS_NONE) {
        offer_work(&game->workers[body], place, offers);
    }
    if (wt_noun_is(place, WT_BUILDINGS)) {
        bool closed = game->closed & wt_bit(place);
        char input[WITS_OFFER_SIZE];
        wt_buffer out = wt_buffer_in(input, sizeof input);
        wt_buffer_printf(&out, "%s %s", closed ? "open" : "close", wt_noun_names[place]);
        wt_offer(offers, closed ? "Switch on the" : "Switch off the", wt_noun_names[place],
                 wt_buffer_text(&out));
    }
}
