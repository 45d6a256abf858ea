// Finds the senses and variables that a condition may name in what is being watched.
#ifndef WT_CONDITION_NAMES_H
#define WT_CONDITION_NAMES_H

#include "server/condition.h"
#include "server/method.h"

// As wt_condition_read, with those names and the call's log.
wits_status wt_read_condition_for(wt_call *call, wt_region *region, const char *text,
                                  const wt_condition **condition);

#endif
