// What `wits check` would say of an editor's text.
#ifndef WT_FINDINGS_H
#define WT_FINDINGS_H

#include "server/workbench.h"

// A list of diagnostics, each with its span. It is empty for a file in none of our languages.
json_t *wt_workbench_findings(const wt_workbench *bench);

#endif
