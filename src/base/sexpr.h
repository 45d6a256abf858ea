// Reads bracketed text into a tree. Each language says what its tokens are.
#ifndef WT_SEXPR_H
#define WT_SEXPR_H

#include "base/diagnostic.h"

enum {
    WT_SEXPR_LIST = 0,    // The kinds of token are the language's, from 1.
    WT_SEXPR_IGNORE = -1, // From a scanner: drop this text.
    WT_SEXPR_ERROR = -2,  // From a scanner: it has reported why reading must stop.
    WT_SEXPR_DEEPEST = 200
};

typedef struct wt_sexpr {
    int kind;
    wits_span span; // A list's includes its brackets.
    uint32_t count; // Of a list's items.
    struct wt_sexpr *first;
    struct wt_sexpr *next;
    struct wt_sexpr *parent;
} wt_sexpr;

typedef struct wt_sexpr_syntax {
    const char *comment_marks; // Each starts a comment that runs to the end of the line.
    // Moves `span->end` past the token that starts at `span->begin`, and returns its kind.
    int (*scan)(wt_reporter *reporter, wits_span *span);
    // Optional, and used only when the brackets do not match. Counting cannot tell where the slip
    // is, but the language's first objection to the tree lies close to it.
    void (*check)(void *context, wt_reporter *reporter, const wt_sexpr *file);
    void *context;
} wt_sexpr_syntax;

// Returns a list of all that is in the reporter's source; or NULL after an error, or when `region`
// has failed.
const wt_sexpr *wt_sexpr_read(wt_reporter *reporter, const wt_sexpr_syntax *syntax,
                              wt_region *region);

#endif
