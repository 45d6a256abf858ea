// A file's text as the steps of an edit leave it. Each byte remembers where it came from, so that
// all the steps add up to one list of splices.
#ifndef WT_EDIT_REVISION_H
#define WT_EDIT_REVISION_H

#include "edit/language.h"

// It lies in the region of the document that the edit began with.
typedef struct wt_revision {
    wt_document *original;
    const char *text;
    uint32_t length;
    const uint32_t *origins; // WITS_NONE for a new byte. NULL before the first step.
} wt_revision;

// Makes a step's splices. `*focus` is an offset to follow through them, unless WT_FOCUS marks one.
void wt_revise(wt_revision *revision, const wt_step *step, uint32_t *focus);

// Fills in all of the change but its part. False if the file's encoding cannot hold the new text.
bool wt_revision_finish(const wt_revision *revision, wits_change *change);

#endif
