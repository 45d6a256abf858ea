// The stand-in for a game: senses and actions that answer as a script says.
#ifndef WT_STAGE_H
#define WT_STAGE_H

#include "base/names.h"
#include "script/happening.h"
#include "script/logbook.h"
#include "script/script.h"

typedef struct wt_effect_line {
    const wt_script_line *line;
    uint64_t only_run; // Counted like the action's `runs`, or 0 for all.
} wt_effect_line;

// A sense or an action that the script or a brain names.
typedef struct wt_role {
    struct wt_stage *stage;
    bool is_action;
    bool is_declared; // By the game or by a `declare` line.
    const char *name;
    WT_ARRAY(const wt_script_line *) answers; // Oldest first, as are the effects.
    WT_ARRAY(wt_effect_line) effects;
    const wt_script_line *results;
    uint32_t next_result;
    uint64_t runs;
} wt_role;

typedef struct wt_stage {
    wits_runtime *runtime;
    const wt_script *script;     // NULL if there is none.
    const wt_script_line *line;  // The one being carried out.
    const wits_vocabulary *game; // The only names that there are, or NULL.
    wits_vocabulary *vocabulary;
    wt_observer observer;
    wt_logbook logbook;
    uint64_t tick;
    bool several_agents;
    bool action_lasts; // One answered RUNNING in this tick.
    bool rehearsing;   // Nothing is observed or used up, and every action goes on.
    // After the first failure nothing more is observed.
    wits_status status;

    wt_region region;
    WT_ARRAY(wt_role *) roles;
    // These are for senses and then for actions.
    wt_names names[2]; // Into `roles`.
    const wt_script_line *for_all_others[2];
    bool has_all_actions; // Some line is for all other actions, though it may come later.
    WT_ARRAY(wits_binding) variables;
} wt_stage;

// stage_words.c

// The stage must stay where it is. Close it whether or not it opens. Names that `game` lacks are
// reported to `log`.
wits_status wt_stage_open(wt_stage *stage, wits_runtime *runtime, const wt_script *script,
                          const wits_vocabulary *game, wits_log log);
void wt_stage_close(wt_stage *stage);

// Load brains with this and the stage's vocabulary. Only an agent with a `user` is announced.
wits_resolver wt_stage_resolver(wt_stage *stage);

wt_role *wt_stage_find(const wt_stage *stage, bool is_action, const char *name);

// stage.c

// Defines `word` with callbacks that play `role`.
wits_status wt_stage_define(wt_role *role, const wits_word *word);

// Carries out a `sense`, `action` or `effect` line.
wits_status wt_stage_apply(wt_stage *stage, const wt_script_line *line);

void wt_stage_announce(wt_stage *stage, wt_happening happening);

// A script may write a variable with or without its `$`. Either may be NULL.
bool wt_same_variable(const char *a, const char *b);

#endif
