// What a command declares and what it is handed. To add one, write its file and list it in main.c.
#ifndef WT_COMMAND_H
#define WT_COMMAND_H

#include "base/memory.h"

typedef enum wt_exit {
    WT_EXIT_OK = 0,
    WT_EXIT_INPUT = 1, // Bad input, or a failed check.
    WT_EXIT_USAGE = 2,
    WT_EXIT_NO_PLAN = 3,
    WT_EXIT_LIMIT = 4
} wt_exit;

typedef enum wt_option_type {
    WT_OPTION_FLAG,
    WT_OPTION_TEXT,
    WT_OPTION_LIST,   // Text that may be given several times.
    WT_OPTION_NUMBER, // From `least` to `most`.
    WT_OPTION_WHOLE,  // The same, without a fraction.
    WT_OPTION_TIME,   // Seconds, which may also be written as M:SS.
    WT_OPTION_SEED    // Any unsigned 64-bit number.
} wt_option_type;

typedef struct wt_option {
    const char *name; // With its hyphens: "--map".
    wt_option_type type;
    const char *value_name; // For the help: "MAP".
    const char *help;
    double least;
    double most;
} wt_option;

enum {
    WT_MOST_OPTIONS = 32,
    WT_MOST_REPEATS = 32
};

typedef struct wt_option_value {
    bool given;
    const char *text; // NULL if it was not given.
    double number;    // For a number or a whole number.
    uint64_t seed;
    const char *texts[WT_MOST_REPEATS + 1]; // For a list. It ends in NULL.
    uint32_t count;
} wt_option_value;

typedef struct wt_cli wt_cli;

// Every command also takes --help and --json, without declaring them.
typedef struct wt_command {
    const char *name;
    const char *summary;     // One short line, for the list of commands.
    const char *usage;       // What follows the name: "FILE...".
    const char *description; // It is wrapped to fit.
    const char *examples;    // One a line.
    const wt_option *options;
    uint32_t option_count;
    uint32_t least_operands;
    uint32_t most_operands; // WITS_NONE for any number.
    bool is_absent;         // Left out of this build: `run` says so, whatever the arguments.
    wt_exit (*run)(wt_cli *cli);
} wt_command;

struct wt_cli {
    const char *program; // As the user typed it.
    const wt_command *command;
    const char *const *operands;
    uint32_t operand_count;
    wt_option_value options[WT_MOST_OPTIONS]; // In the order of the command's.
    bool json;
    bool help;
    wits_runtime *runtime; // It logs to `log`.
    wits_log log;          // Standard error.
};

// Sorts a command's arguments into `cli`, moving the operands to the front of `arguments`.
wt_exit wt_cli_parse(wt_cli *cli, const char **arguments, uint32_t count);

// Reports a mistake in the command line, and returns WT_EXIT_USAGE. `command` may be NULL.
wt_exit wt_cli_misuse(const wt_command *command, const char *format, ...) WT_PRINTF(2, 3);

// The place of `text` in `names`, which end in NULL. Otherwise it reports that there is no such
// `what`, and gives -1.
int wt_cli_choose(const wt_cli *cli, const char *what, const char *text, const char *const *names);

static inline double wt_cli_number(const wt_cli *cli, uint32_t option, double usual) {
    return cli->options[option].given ? cli->options[option].number : usual;
}

// The exit status for a library's status. It reports the failures that the library does not.
wt_exit wt_cli_exit(const wt_cli *cli, wits_status status);

#endif
