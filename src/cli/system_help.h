// The help in the forms that other programs read, made from what the commands declare.
#ifndef WT_SYSTEM_HELP_H
#define WT_SYSTEM_HELP_H

#include "cli/command.h"

// `form` is "man", or a shell whose completions to print. `commands` ends in NULL.
wt_exit wt_help_in_form(const wt_command *const *commands, const char *form);

#endif
