// `wits new sense` and `wits new action`.
#ifndef WT_NEW_PRIMITIVE_H
#define WT_NEW_PRIMITIVE_H

#include "cli/command.h"

// The options of `wits new`, all of which are for these two.
enum {
    WT_NEW_DESCRIPTION,
    WT_NEW_PARAMETER,
    WT_NEW_TYPE,
    WT_NEW_STATE,
    WT_NEW_OUTPUT,
    WT_NEW_OPTION_COUNT
};

wt_exit wt_cli_new_primitive(wt_cli *cli, bool is_action, const char *name);

#endif
