// The host's names, as each language likes to spell them.
#include "agent/vocabulary.h"
#include "base/loose_names.h"

const wt_primitive *wt_vocabulary_find_loosely(const wits_vocabulary *vocabulary,
                                               wits_word_kind kind, const char *name) {
    const wt_primitive *found = wt_vocabulary_find(vocabulary, kind, name);
    const wits_word *word = NULL;
    for (uint32_t i = 0; !found && (word = wits_vocabulary_word(vocabulary, i)); i++) {
        if (word->kind == kind && wt_same_word(word->name, name)) {
            found = wt_vocabulary_find(vocabulary, kind, word->name);
        }
    }
    return found;
}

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
