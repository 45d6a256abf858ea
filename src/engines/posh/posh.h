// POSH reactive plans, in the dialects classic, yaposh and pogamut. See docs/posh.md.
#ifndef WT_POSH_H
#define WT_POSH_H

#include "agent/engine.h"

extern const wt_engine wt_posh_engine;

#endif
