// Forward-chaining rules, alone in a file or drawn as a network. See docs/rules.md.
#ifndef WT_RULES_H
#define WT_RULES_H

#include "agent/engine.h"

extern const wt_engine wt_rules_engine;

#endif
