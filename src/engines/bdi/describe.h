#ifndef WT_BDI_DESCRIBE_H
#define WT_BDI_DESCRIBE_H

#include "agent/engine.h"

void wt_bdi_describe(wt_activation *activation, wt_buffer *out);

#endif
