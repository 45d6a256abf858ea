// A term being written, and where each of its parts stands in the source. Failure is sticky, in
// the builder's status.
#ifndef WT_BDI_DRAFT_H
#define WT_BDI_DRAFT_H

#include "logic/builder.h"

typedef struct bdi_draft {
    wt_builder *out;
    bool keeps_spans; // They come from the builder's allocator.
    WT_ARRAY(wits_span) spans;
} bdi_draft;

static inline bool bdi_draft_ok(const bdi_draft *draft) {
    return draft->out->status == WITS_OK;
}

// Frees the spans, but not the builder.
void wt_bdi_draft_free(bdi_draft *draft);

// Sets the span of the term at `mark`, or of every term from there on.
void wt_bdi_draft_locate(bdi_draft *draft, uint32_t mark, wits_span span);
void wt_bdi_draft_locate_all(bdi_draft *draft, uint32_t mark, wits_span span);

// Starts a branch in front of what was written from `mark` on, for wt_build_end to finish.
// `name` may be NULL; otherwise it is the branch's first part, an atom.
void wt_bdi_draft_insert(bdi_draft *draft, uint32_t mark, wt_tag tag, const char *name,
                         size_t length, wits_span span);
// Moves the last term, which starts at `last`, in front of what lies between `mark` and it.
void wt_bdi_draft_rotate(bdi_draft *draft, uint32_t mark, uint32_t last);

// Appends a term with a span for each of its cells.
void wt_bdi_draft_copy(bdi_draft *draft, wt_term term, const wits_span *spans);

// Numbers the variables of the last term, at `mark`: by name, in order of first appearance.
// Returns how many there are.
uint32_t wt_bdi_number_variables(wt_builder *out, uint32_t mark);

#endif
