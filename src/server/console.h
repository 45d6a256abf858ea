// The developer console. A command is a function and a row in a table.
#ifndef WT_CONSOLE_H
#define WT_CONSOLE_H

#include "server/method.h"

// One line that a person typed, and what goes back for it.
typedef struct wt_console {
    wt_call *call;     // A command fails through wt_call_fail.
    const char *words; // Those after the command's name, trimmed.
    uint32_t agent;    // The selected one, or WITS_NONE.
    json_t *answer;
} wt_console;

typedef struct wt_console_command {
    const char *name;
    const char *usage; // What follows the name.
    const char *help;
    void (*run)(wt_console *console);
} wt_console_command;

// Each ends in a row of zeros.
extern const wt_console_command wt_match_commands[];
extern const wt_console_command wt_agent_commands[];

void wt_console_say(wt_console *console, const char *format, ...) WT_PRINTF(2, 3);

#endif
