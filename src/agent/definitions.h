// Checks and copies what a host defines, so that a vocabulary borrows nothing.
#ifndef WT_DEFINITIONS_H
#define WT_DEFINITIONS_H

#include "agent/declared_percepts.h"
#include "agent/vocabulary.h"

// Why it cannot join the vocabulary, such as "it has no name"; or NULL.
const char *wt_definition_problem(const wits_vocabulary *vocabulary, const wt_primitive *primitive);

// What these give is whole only if `region` has not failed.
const wt_primitive *wt_keep_definition(wt_region *region, wt_primitive primitive);
wt_declared_percept *wt_keep_percept(wt_region *region, const wits_percept *percept,
                                     wt_declared_percept *next);

#endif
