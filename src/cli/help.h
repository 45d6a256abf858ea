// The help pages, made from what the commands declare.
#ifndef WT_HELP_H
#define WT_HELP_H

#include "cli/command.h"

// What `wits` says when it is given nothing.
void wt_help_welcome(void);

// `commands` ends in NULL.
void wt_help_overview(const wt_command *const *commands);
void wt_help_command(const wt_command *command);

#endif
