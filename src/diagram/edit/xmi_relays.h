// Works out the changes that put relays on a transition of an XMI file, in the file's own spelling.
#ifndef WT_XMI_RELAYS_H
#define WT_XMI_RELAYS_H

#include "diagram/xmi_file.h"

// The text, which is ASCII, replaces the span.
typedef struct wt_xmi_change {
    wits_span span;
    const char *text;
    struct wt_xmi_change *next;
} wt_xmi_change;

// Zero it, then open `file`. Lack of memory is noted in the file's region.
typedef struct wt_xmi_relays {
    wt_xmi_file file;
    const wt_source *source;
    wt_xmi_change *changes; // In the order of the file.
    const char *stereotype; // The id of `sr`.
    uint32_t last_id;
} wt_xmi_relays;

// The relays are called "relay" and their number. The transition at `span` keeps its label, and
// leaves the last of them.
void wt_xmi_add_relays(wt_xmi_relays *relays, wits_span span, const uint32_t *numbers,
                       uint32_t count);

#endif
