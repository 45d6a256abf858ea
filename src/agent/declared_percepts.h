// The kinds of fact that a vocabulary says its host supplies.
#ifndef WT_DECLARED_PERCEPTS_H
#define WT_DECLARED_PERCEPTS_H

#include <wits/perception.h>

typedef struct wt_declared_percept {
    const char *name;
    const char *arguments[WITS_MAX_PERCEPT_ARGS];
    const char *description;
    uint32_t arity;
    struct wt_declared_percept *next;
} wt_declared_percept;

// NULL if there is no vocabulary or it declares none, and then any fact may come.
const wt_declared_percept *wt_vocabulary_percepts(const wits_vocabulary *vocabulary);

#endif
