// Takes the place of xml_expat.c and xmi.c in a build without expat.
#include "diagram/draft.h"
#include "diagram/xml.h"

const wt_xml_element *wt_xml_read(wt_reporter *reporter, wt_region *region) {
    (void)region;
    wt_error(reporter, (wits_span){0, 0}, "xml-not-built",
             "this build of Wits cannot read XML; install expat, and build with -DWITS_XML=ON");
    return NULL;
}

void wt_read_xmi(wt_draft *draft) {
    wt_xml_read(draft->reporter, draft->region);
}
