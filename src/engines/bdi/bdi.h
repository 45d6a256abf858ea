// AgentSpeak agents as Jason runs them, in the dialects jason3 and jason1. See docs/agentspeak.md.
#ifndef WT_BDI_H
#define WT_BDI_H

#include "agent/engine.h"

extern const wt_engine wt_bdi_engine;

#endif
