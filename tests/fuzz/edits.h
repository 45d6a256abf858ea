// Outlines a file and makes a few visual edits of it, of those that the outline offers.
#ifndef FUZZ_EDITS_H
#define FUZZ_EDITS_H

#include <wits/edit.h>

#include "host.h"

// Does nothing for a language without an editor.
void fuzz_edit(fuzz_host *host, const wits_brain_def *def);

static inline bool fuzz_is_within(wits_span span, const wits_brain_file *file) {
    return span.begin <= span.end && span.end <= file->length;
}

#endif
