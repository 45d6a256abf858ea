// `wits tournament` and `wits compare` in a build without SQLite.
#include "base/diagnostic.h"
#include "cli/commands.h"

#define LACK                                                                                       \
    "this Wits was built without SQLite (on Debian, libsqlite3-dev), which this command needs"

static wt_exit refuse(wt_cli *cli) {
    wt_report_file(cli->log, WITS_ERROR, NULL, "no-sqlite", LACK);
    return WT_EXIT_INPUT;
}

#define ABSENT(command)                                                                            \
    {                                                                                              \
        .name = (command), .summary = "(left out of this build)", .usage = "...",                  \
        .description = LACK, .examples = "wits " command, .is_absent = true, .run = refuse         \
    }

const wt_command wt_tournament_command = ABSENT("tournament");
const wt_command wt_compare_command = ABSENT("compare");
