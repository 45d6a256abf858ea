// From a file to the model of a chart. Each reader gives NULL after an error or a lack of memory.
#ifndef WT_CHART_READER_H
#define WT_CHART_READER_H

#include "agent/loader.h"
#include "engines/chart/model.h"

// Reads the source that the loader is reporting on, in the format that its extension says.
const wt_chart_model *wt_chart_read(wt_loader *loader);

// The model lies in `region`.
const wt_chart_model *wt_chart_read_scxml(wt_reporter *reporter, wt_region *region,
                                          wt_region *scratch);

#endif
