// Decides which HTTP requests may come in.
#ifndef WT_GATE_H
#define WT_GATE_H

#include <wits/base.h>

enum {
    WT_TOKEN_LENGTH = 32
};

typedef struct wt_gate {
    char token[WT_TOKEN_LENGTH + 1];
} wt_gate;

typedef struct wt_visitor {
    uint16_t port;      // The one that it came in by.
    const char *host;   // Its Host header, or NULL.
    const char *origin; // Its Origin header, or NULL.
    const char *path;
} wt_visitor;

// Draws a new token. False if the system has no random numbers to give.
bool wt_gate_make(wt_gate *gate);

// What the path names after its "/TOKEN/", or NULL to refuse the visitor.
const char *wt_gate_admit(const wt_gate *gate, wt_visitor visitor);

#endif
