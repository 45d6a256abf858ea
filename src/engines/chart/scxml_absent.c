// Takes the place of the SCXML reader in a build without expat, where reading XML reports that.
#include "diagram/xml.h"
#include "engines/chart/reader.h"

const wt_chart_model *wt_chart_read_scxml(wt_reporter *reporter, wt_region *region,
                                          wt_region *scratch) {
    (void)region;
    wt_xml_read(reporter, scratch);
    return NULL;
}
