// Planning agents: goals in a .goap file, over a PDDL domain.
#ifndef WT_GOAP_H
#define WT_GOAP_H

#include "agent/engine.h"

extern const wt_engine wt_goap_engine;

#endif
