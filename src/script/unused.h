// Finds the names in a script that no brain calls, which are probably mistyped.
#ifndef WT_UNUSED_H
#define WT_UNUSED_H

#include <wits/crowd.h>

#include "script/stage.h"

// Warns once of each. It fails only for lack of memory.
wits_status wt_script_warn_unused(const wt_stage *stage, wits_crowd *crowd, wits_log log);

#endif
