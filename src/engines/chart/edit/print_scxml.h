// Writes a machine as SCXML, whatever it was read from.
#ifndef WT_CHART_EDIT_PRINT_SCXML_H
#define WT_CHART_EDIT_PRINT_SCXML_H

#include <wits/brain.h>

#include "base/buffer.h"

void wt_chart_print_scxml(const wits_brain *brain, wt_buffer *text);

#endif
