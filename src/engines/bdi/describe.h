#ifndef WT_BDI_DESCRIBE_H
#define WT_BDI_DESCRIBE_H

#include "agent/engine.h"

void wt_bdi_describe(wt_activation *activation, wt_buffer *out);
void wt_bdi_show_state(wt_activation *activation);

#endif
