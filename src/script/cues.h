// The lines of a script that reach into its agents: facts, events, mail and saves.
#ifndef WT_CUES_H
#define WT_CUES_H

#include "script/runner.h"

wits_status wt_cue_agents(wt_runner *run, const wt_script_line *line);

// Steps through the agents that a line is for. Start with a zeroed handle.
bool wt_next_addressee(const wt_runner *run, const wt_script_line *line, wits_agent *agent);

// Reports a line that is for an agent who is not there.
bool wt_check_addressee(const wt_runner *run, const wt_script_line *line);

#endif
