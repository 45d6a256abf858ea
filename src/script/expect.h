// Judges a script's `expect` lines.
#ifndef WT_EXPECT_H
#define WT_EXPECT_H

#include "script/runner.h"

#define WT_EXPECTATION_FAILED "expectation-failed"

// Reports each expectation that names what no brain has, since it could never hold or never fail.
wits_status wt_expectations_check(const wt_runner *run);

// One that does not hold is reported with what happened instead, and counted in `run->unmet`.
wits_status wt_expect(wt_runner *run, const wt_script_line *line);

// Whether a script that writes `name` means this node: by its label, its id, or the end of that.
bool wt_node_is_called(const wits_node *node, const char *name);

#endif
