// The commands. Each is defined in the file of its name, and listed in main.c.
#ifndef WT_COMMANDS_H
#define WT_COMMANDS_H

#include "cli/command.h"

extern const wt_command wt_check_command;
extern const wt_command wt_compare_command;
extern const wt_command wt_graph_command;
extern const wt_command wt_list_command;
extern const wt_command wt_match_command;
extern const wt_command wt_new_command;
extern const wt_command wt_path_command;
extern const wt_command wt_plan_command;
extern const wt_command wt_puzzle_command;
extern const wt_command wt_run_command;
extern const wt_command wt_studio_command;
extern const wt_command wt_test_command;
extern const wt_command wt_tournament_command;
extern const wt_command wt_validate_command;
extern const wt_command wt_view_command;
extern const wt_command wt_why_command;

#endif
