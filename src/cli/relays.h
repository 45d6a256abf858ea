// For wits check --insert-relays: mends a rule network's file.
#ifndef WT_CLI_RELAYS_H
#define WT_CLI_RELAYS_H

#include "cli/command.h"

// Leaves the file alone if it lacks no relay, is no network or does not load; checking it says why.
wits_status wt_cli_insert_relays(const wt_cli *cli, const char *path);

#endif
