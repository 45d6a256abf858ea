// Finds the known name that a mistyped one most likely means.
#include <stdio.h>

#include "base/compiler.h"
#include "base/text.h"

enum {
    LONGEST_NAME = 64
};

// Edits between two names, where swapping neighbours is one edit and letter case is none.
// It gives up at `enough`.
static uint32_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length,
                              uint32_t enough) {
    uint8_t rows[3][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        uint8_t *row = rows[i % 3];
        const uint8_t *above = rows[(i + 2) % 3];
        const uint8_t *two_above = rows[(i + 1) % 3];
        row[0] = (uint8_t)i;
        uint32_t least = row[0];
        for (size_t j = 1; j <= b_length; j++) {
            int best = row[j - 1] + 1;
            if (i > 0) {
                best = WT_MIN(best, above[j] + 1);
                best = WT_MIN(best, above[j - 1] + (wt_lower(a[i - 1]) != wt_lower(b[j - 1])));
            }
            if (i > 1 && j > 1 && wt_lower(a[i - 1]) == wt_lower(b[j - 2]) &&
                wt_lower(a[i - 2]) == wt_lower(b[j - 1])) {
                best = WT_MIN(best, two_above[j - 2] + 1);
            }
            row[j] = (uint8_t)best;
            least = WT_MIN(least, row[j]);
        }
        if (least >= enough) {
            return enough;
        }
    }
    return rows[a_length % 3][b_length];
}

wt_speller wt_speller_make(const char *typed, size_t length) {
    // One slip is allowed for each three letters; more would suggest unrelated names.
    uint32_t allowed = (uint32_t)WT_MIN((length + 1) / 3, 3);
    return (wt_speller){.typed = typed, .typed_length = length, .distance = allowed + 1};
}

void wt_speller_offer(wt_speller *speller, const char *candidate) {
    size_t length = strlen(candidate);
    size_t longer = WT_MAX(length, speller->typed_length);
    if (longer > LONGEST_NAME ||
        longer - WT_MIN(length, speller->typed_length) >= speller->distance) {
        return;
    }
    uint32_t distance =
        edit_distance(speller->typed, speller->typed_length, candidate, length, speller->distance);
    if (distance < speller->distance) {
        speller->distance = distance;
        speller->best = candidate;
    }
}

void wt_speller_offer_all(wt_speller *speller, const char *const *candidates) {
    for (; *candidates; candidates++) {
        wt_speller_offer(speller, *candidates);
    }
}

const char *wt_speller_hint(wt_speller *speller) {
    if (!speller->best) {
        return "";
    }
    snprintf(speller->hint, sizeof speller->hint, "; did you mean '%s'?", speller->best);
    return speller->hint;
}
