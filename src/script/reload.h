// Moves the agents of a run to their edited files.
#ifndef WT_SCRIPT_RELOAD_H
#define WT_SCRIPT_RELOAD_H

#include "script/cast.h"

// Loads every brain again, and tells the log what it reloaded and what that reset. A broken edit
// changes nothing, and is no error here: this fails only for lack of memory.
wits_status wt_cast_reload(wt_cast *cast);

#endif
