// Extras: the agents of a script's `agent` lines, who have no brain under test and only take mail.
#ifndef WT_EXTRAS_H
#define WT_EXTRAS_H

#include "script/stage.h"

// Creates those of the stage's script, and reports to `log` a name that is taken.
wits_status wt_extras_add(wt_stage *stage, wits_crowd *crowd, wits_log log);

bool wt_is_extra(wits_agent agent);

// Lets them read at once what a tick has sent them, into the stage's logbook.
void wt_extras_read_mail(wits_crowd *crowd, wits_time now);

#endif
