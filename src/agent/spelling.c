// The host's names, as each language likes to spell them.
#include "agent/vocabulary.h"

void wt_offer_in_lower_case(wt_speller *speller, wt_region *scratch, const char *prefix,
                            const char *name, char joiner) {
    char storage[100];
    wt_buffer spelt = wt_buffer_in(storage, sizeof storage);
    wt_buffer_add_string(&spelt, prefix);
    for (const char *at = name; *at; at++) {
        char letter = wt_lower(*at);
        if (letter != *at && at > name && at[-1] >= 'a' && at[-1] <= 'z') {
            wt_buffer_add(&spelt, &joiner, 1);
        }
        wt_buffer_add(&spelt, letter == '-' ? &joiner : &letter, 1);
    }
    wt_speller_offer(speller, wt_buffer_text(&spelt));
    if (speller->best == storage) {
        speller->best = wt_region_string(scratch, storage);
    }
}
