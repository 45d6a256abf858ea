// An edit under way: the text so far, and the part that it concerns.
#ifndef WT_EDIT_EDITING_H
#define WT_EDIT_EDITING_H

#include "edit/editor.h"
#include "edit/revision.h"

typedef struct wt_editing {
    wt_languages languages;
    const wits_edit *edit;
    wt_revision revision;
    wt_document *document; // Of the text so far: the original, or one of `drafts`.
    wt_document drafts[2];
    const wt_item *focus; // In `document`, or NULL.
    wits_span where;      // In the original, for a refusal.
    wits_status status;
} wt_editing;

// editing.c. Once the status is not WITS_OK, these do nothing.
void wt_refuse_edit(wt_editing *editing, const char *code, const char *format, ...) WT_PRINTF(3, 4);
// Has `make` fill in the step, makes its splices and reads the result.
void wt_take_step(wt_editing *editing, wt_step *step, void (*make)(wt_step *step));
// Makes a step's splices, whether or not the result can be read.
void wt_commit_step(wt_editing *editing, wt_step *step, uint32_t *focus);

// settings.c: sets the edit's fields on the focus.
void wt_apply_settings(wt_editing *editing, bool is_new);

// operations.c: checks the edit against what its parts allow, and takes its steps.
void wt_run_edit(wt_editing *editing);

#endif
