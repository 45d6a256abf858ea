// The words of a shell script or a batch file, found by reading it. Nothing is ever run.
#ifndef WT_SHELL_TEXT_H
#define WT_SHELL_TEXT_H

#include "base/diagnostic.h"

typedef struct wt_shell_text {
    // The commands, less comments, echoes and quotes, with the script's own variables filled in.
    wt_buffer text;
    WT_ARRAY(uint32_t) origins; // For each byte of that, its offset in the source.
} wt_shell_text;

// Stands in the text for a variable that is never set. Its origin is that of the % or the $.
#define WT_UNSET_VARIABLE '\1'

// Reads the reporter's source: as a batch file if its name ends in .bat or .cmd. Free the text
// whether or not this works.
wits_status wt_shell_text_read(wt_shell_text *commands, const wits_allocator *allocator,
                               wt_reporter *reporter);
void wt_shell_text_free(wt_shell_text *commands);

#endif
