// The inputs that a game offers a person who points at a thing.
#ifndef WT_ARENA_OFFERS_H
#define WT_ARENA_OFFERS_H

#include <wits/arena.h>

typedef struct wt_offers {
    wits_offer *items;
    uint32_t capacity;
    uint32_t count; // It may pass the capacity.
} wt_offers;

// The label is `lead`, then `noun` with spaces for its underscores.
void wt_offer(wt_offers *offers, const char *lead, const char *noun, const char *input);

#endif
