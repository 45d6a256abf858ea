// Readers for what follows the first word of a script's line. Each reports its own mistakes.
#ifndef WT_SCRIPT_LINES_H
#define WT_SCRIPT_LINES_H

#include "script/scanner.h"
#include "script/script.h"

typedef bool wt_line_reader(wt_scanner *scanner, wt_script_line *line);

// scene_lines.c: what the world answers and does.
wt_line_reader wt_read_sense_line, wt_read_action_line, wt_read_effect_line, wt_read_time_line,
    wt_read_tick_line, wt_read_event_line, wt_read_fact_line, wt_read_mail_line,
    wt_read_resume_line;

// A word, or any text in double quotes.
bool wt_read_script_name(wt_scanner *scanner, const char *wanted, wt_script_name *name);

// What may follow a name at once: `(ARGUMENTS)`, `[$variable=VALUE]`, or nothing.
bool wt_read_call_filter(wt_scanner *scanner, wt_call_filter *filter);

// cast_lines.c: who takes part.
wt_line_reader wt_read_brain_line, wt_read_agent_line, wt_read_named_line, wt_read_seed_line,
    wt_read_declare_line, wt_read_test_line;

// expect_lines.c
wt_line_reader wt_read_expect_line;

#endif
