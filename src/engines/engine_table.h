// The table of engines, and the choosing of one for a file.
#ifndef WT_ENGINE_TABLE_H
#define WT_ENGINE_TABLE_H

#include "agent/engine.h"

// NULL past the last.
const wt_engine *wt_engine_at(size_t row);

// A file goes to `first`, unless a later engine with the same extension claims its text.
// Returns NULL when memory runs out.
const wt_engine *wt_engine_for_text(const wits_runtime *runtime, const wt_engine *first,
                                    const wits_brain_def *def);

#endif
