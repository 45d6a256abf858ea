// State machines, with the semantics of W3C SCXML.
#ifndef WT_CHART_H
#define WT_CHART_H

#include "agent/engine.h"

extern const wt_engine wt_chart_engine;

#endif
