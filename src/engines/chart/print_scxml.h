// Writes a machine as SCXML, whatever it was read from.
#ifndef WT_CHART_PRINT_SCXML_H
#define WT_CHART_PRINT_SCXML_H

#include "engines/chart/model.h"

// Returns false if the sink refused.
bool wt_chart_print_scxml(const wt_chart_model *model, wits_sink sink);

#endif
