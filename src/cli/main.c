// The `wits` program: finds the command, and runs it.
#include <errno.h>

#include "base/diagnostic.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/help.h"
#include "cli/output.h"
#include "cli/system_help.h"
#include "toolkit/new_file.h"
#include "toolkit/system.h"

// In the order of the help.
static const wt_command *const commands[] = {
    &wt_new_command,
    &wt_check_command,
    &wt_graph_command,
    &wt_run_command,
    &wt_test_command,
    &wt_match_command,
    &wt_view_command,
    &wt_why_command,
    &wt_studio_command,
    &wt_tournament_command,
    &wt_compare_command,
    &wt_list_command,
    &wt_path_command,
    &wt_plan_command,
    &wt_validate_command,
    &wt_puzzle_command,
    NULL,
};

// Reports a name that is no command's.
static const wt_command *find_command(const char *name) {
    wt_speller speller = wt_speller_make(name, strlen(name));
    for (const wt_command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            return *command;
        }
        wt_speller_offer(&speller, (*command)->name);
    }
    wt_speller_offer(&speller, "help");
    wt_speller_offer(&speller, "--help");
    wt_speller_offer(&speller, "--version");
    wt_cli_misuse(NULL, "there is no command '%s'%s", name, wt_speller_hint(&speller));
    return NULL;
}

// As the library's own hook, but Ctrl+C leaves nothing behind. Its caller reports a failure.
static wits_status write_file(void *context, const char *path, const void *bytes, size_t size) {
    (void)context;
    return wt_replace_file(path, bytes, size, (wits_log){0});
}

static wt_exit run_command(const char *program, const wt_command *command, const char **arguments,
                           uint32_t count) {
    wt_cli cli = {.program = program, .command = command, .log = wt_cli_log()};
    wt_exit result = wt_cli_parse(&cli, arguments, count);
    if (result != WT_EXIT_OK) {
        return result;
    }
    if (cli.help) {
        wt_help_command(command);
        return WT_EXIT_OK;
    }
    wits_runtime_def def = wits_runtime_defaults();
    def.log = cli.log;
    def.files.list = wt_system_list_files;
    def.files.write = write_file;
    wits_status status = wits_runtime_create(&def, &cli.runtime);
    result = status == WITS_OK ? command->run(&cli) : wt_cli_exit(&cli, status);
    wits_runtime_destroy(cli.runtime);
    return result;
}

static bool means_help(const char *word) {
    return strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static wt_exit dispatch(const char *program, const char **arguments, uint32_t count) {
    if (count == 0) {
        wt_help_welcome();
        return WT_EXIT_OK;
    }
    if (strcmp(arguments[0], "--version") == 0) {
        printf("wits %s\n", wits_version());
        return WT_EXIT_OK;
    }
    bool help = means_help(arguments[0]);
    if (help && (count == 1 || means_help(arguments[1]))) {
        wt_help_overview(commands);
        return WT_EXIT_OK;
    }
    if (help && strcmp(arguments[1], "--format") == 0) {
        return wt_help_in_form(commands, count == 3 ? arguments[2] : NULL);
    }
    if (help && wt_starts_with(arguments[1], "--format=")) {
        return wt_help_in_form(commands, count == 2 ? strchr(arguments[1], '=') + 1 : NULL);
    }
    const wt_command *command = find_command(arguments[help]);
    if (!command) {
        return WT_EXIT_USAGE;
    }
    if (help) {
        wt_help_command(command);
        return WT_EXIT_OK;
    }
    return run_command(program, command, arguments + 1, count - 1);
}

int main(int argc, char **argv) {
    wt_system_start();
    wt_exit result = dispatch(argv[0], (const char **)argv + 1, (uint32_t)WT_MAX(argc - 1, 0));
    errno = 0;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        wt_report_file(wt_cli_log(), WITS_ERROR, NULL, "output-failed",
                       "the results could not all be written%s%s", errno ? ": " : "",
                       errno ? strerror(errno) : "");
        return (int)(result == WT_EXIT_OK ? WT_EXIT_INPUT : result);
    }
    return (int)result;
}
