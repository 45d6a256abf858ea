// What a brain keeps in an agent between its activations, such as what a chart has learned. It
// outlasts a finish and a restart, and all of that brain's activations share it.
#ifndef WT_KEEPSAKES_H
#define WT_KEEPSAKES_H

#include "agent/engine.h"

// The link to the engine's own blocks, which is 0 at first. NULL if the brain has kept nothing yet.
wt_ref *wt_find_keepsake(const wt_activation *activation);

// The same, but it makes one. NULL if the agent has faulted.
wt_ref *wt_open_keepsake(wt_activation *activation);

// The rest is the core's. A keepsake is saved under its brain's file name or path, or "" for the
// agent's own brain. `root` is that brain's activation.
void wt_save_keepsakes(const wt_activation *root, wt_builder *out);
void wt_load_keepsakes(const wt_activation *root, wt_term list, wt_restore *restore);

#endif
