// A list or a string, seen alike: as items or characters that are counted from 0.
#ifndef WT_BDI_SEQUENCE_H
#define WT_BDI_SEQUENCE_H

#include "engines/bdi/syntax.h"

typedef struct bdi_sequence {
    wt_term term;
    uint32_t count;
    uint32_t index;  // The last place sought, from which going on is quick,
    uint32_t offset; // in cells of a list or bytes of a string.
} bdi_sequence;

static inline bool bdi_is_sequence(wt_term term) {
    return bdi_is_list(term) || wt_is(term, WT_STRING);
}

// What a list ends in: `[]`, or else its tail.
wt_term wt_bdi_list_end(wt_term list);

bdi_sequence wt_bdi_sequence(wt_term term);

// The offset of an item, or of the end if `index` is past the last.
uint32_t wt_bdi_seek(bdi_sequence *sequence, uint32_t index);

// Appends a list or a string of the items from `begin` up to but not including `end`.
void wt_bdi_build_slice(bdi_sequence *sequence, uint32_t begin, uint32_t end, wt_builder *out);

// Appends the items from the one at `list` up to the one at `end` to a list that is being built.
void wt_bdi_add_items(wt_term list, wt_term end, wt_builder *out);

#endif
