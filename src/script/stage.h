// The stand-in for a game: senses and actions that answer as a script says.
#ifndef WT_STAGE_H
#define WT_STAGE_H

#include "base/names.h"
#include "script/happening.h"
#include "script/script.h"

typedef struct wt_stage {
    wits_runtime *runtime;
    const wt_script *script;    // NULL if there is none.
    const wt_script_line *line; // The one being carried out.
    wits_vocabulary *vocabulary;
    wt_observer observer;
    uint64_t tick;
    bool several_agents;
    bool action_lasts; // One answered RUNNING in this tick.
    // After the first failure nothing more is observed.
    wits_status status;

    wt_region region;
    WT_ARRAY(struct wt_primitive *) primitives;
    wt_names names[2]; // Into `primitives`, for senses and for actions.
    WT_ARRAY(wits_binding) variables;
} wt_stage;

// The stage must stay where it is. Close it whether or not it opens.
wits_status wt_stage_open(wt_stage *stage, wits_runtime *runtime, const wt_script *script,
                          wt_observer observer);
void wt_stage_close(wt_stage *stage);

// Load brains with this and the stage's vocabulary. Only an agent with a `user` is announced.
wits_resolver wt_stage_resolver(wt_stage *stage);

// Carries out a `sense`, `action` or `effect` line.
wits_status wt_stage_apply(wt_stage *stage, const wt_script_line *line);

void wt_stage_announce(wt_stage *stage, wt_happening happening);

#endif
