// Each language has its own habits, in which run-for-item, run_for_item and RunForItem are one.
#ifndef WT_LOOSE_NAMES_H
#define WT_LOOSE_NAMES_H

#include <string.h>

#include "base/hash.h"
#include "base/text.h"

static inline const char *wt_past_joiners(const char *text) {
    while (*text == '-' || *text == '_' || *text == '?' || *text == '.') {
        text++;
    }
    return text;
}

// Where `text` goes on after `word`, or NULL if it does not start with it.
static inline const char *wt_after_word(const char *text, const char *word) {
    for (word = wt_past_joiners(word); *word; word = wt_past_joiners(word + 1), text++) {
        text = wt_past_joiners(text);
        if (wt_lower(*text) != wt_lower(*word)) {
            return NULL;
        }
    }
    return wt_past_joiners(text);
}

static inline bool wt_same_word(const char *a, const char *b) {
    const char *rest = wt_after_word(a, b);
    return rest && !*rest;
}

// It is equal for those that are the same word.
static inline uint64_t wt_hash_word(const char *word) {
    uint64_t hash = 0;
    for (word = wt_past_joiners(word); *word; word = wt_past_joiners(word + 1)) {
        hash = wt_hash_add(hash, (unsigned char)wt_lower(*word));
    }
    return hash;
}

#endif
