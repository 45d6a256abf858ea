#include "arena/offers.h"

#include <stdio.h>

#include "arena/match.h"

void wt_offer(wt_offers *offers, const char *lead, const char *noun, const char *input) {
    if (offers->count++ >= offers->capacity) {
        return;
    }
    wits_offer *offer = &offers->items[offers->count - 1];
    snprintf(offer->input, sizeof offer->input, "%s", input);
    snprintf(offer->label, sizeof offer->label, "%s %s", lead, noun);
    for (char *gap = offer->label; (gap = strchr(gap, '_')) != NULL;) {
        *gap = ' ';
    }
}

uint32_t wits_match_offers(const wits_match *match, uint32_t body, uint32_t thing,
                           wits_offer *offers, uint32_t capacity) {
    const wt_world *world = &match->world;
    wt_offers list = {offers, capacity, 0};
    if (match->game->offer && !match->ending) {
        bool is_alive = body < world->body_count && (world->alive & wt_bit(body));
        match->game->offer(match->state, is_alive ? body : WITS_NONE, thing, &list);
    }
    return list.count;
}
