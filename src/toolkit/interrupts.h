// What becomes of drafts when Ctrl+C, or the like, ends the program.
#ifndef WT_INTERRUPTS_H
#define WT_INTERRUPTS_H

#include "base/file_draft.h"

// Followed by the name of a draft that is spared.
#define WT_SPARED_NOTICE "\nwits: interrupted; the recording so far is in "

typedef struct wt_guard {
    struct wt_guard *next;
    const wt_file_draft *draft;
    bool spares; // The draft is of use unfinished, so it stays unless it is empty.
} wt_guard;

// For a program's start. Until then all the rest does nothing, so a host keeps its own signals.
void wt_interrupts_catch(void);

// Between these an interrupt waits. They nest, and are for one thread.
void wt_interrupts_hold(void);
void wt_interrupts_release(void);

// The list of drafts that an interrupt removes, or NULL. Change it only during a hold.
wt_guard **wt_interrupts_guards(void);

#endif
