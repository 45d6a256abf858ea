// Finds where a file defines names, by the look of its tokens.
#ifndef WT_DEFINITIONS_H
#define WT_DEFINITIONS_H

#include "server/tokens.h"

typedef struct wt_definition_sink {
    void (*define)(void *context, wits_span name, const char *kind);
    void *context;
} wt_definition_sink;

// Where a name is told more than once, the first is the one to show.
void wt_find_definitions(wt_tokens tokens, wt_definition_sink sink);

// The word after the first `(head`, as in `(:domain blocks)`. It is empty if there is none.
wits_span wt_find_named_form(wt_tokens tokens, const char *head);

#endif
