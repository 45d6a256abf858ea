// State machines in a run. They answer each line of a script, and then show where they stand.
#ifndef WT_MACHINES_H
#define WT_MACHINES_H

#include "script/runner.h"

// After a tick: finds when the machines next need one.
wits_status wt_machines_take_stock(wt_runner *run);

wits_status wt_machines_show(wt_runner *run);

// Lets them enter their first states, and shows those. It does nothing the second time.
wits_status wt_machines_start(wt_runner *run);

#endif
