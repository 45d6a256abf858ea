// Telling a file's dialect from its text.
#ifndef WT_BDI_DIALECT_H
#define WT_BDI_DIALECT_H

#include "agent/loader.h"

// Whether the file includes a jgomas.asl, itself or through others, and so was written for Jason 1.
// It reports nothing, as reading the file will.
bool wt_bdi_includes_jgomas(wt_loader *loader);

#endif
