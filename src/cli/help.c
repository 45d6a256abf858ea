#include "cli/help.h"

#include "cli/output.h"

void wt_help_welcome(void) {
    wt_cli_heading("Wits " WITS_VERSION " gives game characters a mind.");
    puts("\n"
         "  wits match deathmatch default hard --watch   watch two bots fight\n"
         "  wits new deathmatch mybot                    start a bot of your own\n"
         "  wits list                                    see the games, maps and teams\n"
         "\n"
         "'wits help' lists every command.");
}

void wt_help_overview(const wt_command *const *commands) {
    puts("usage: wits COMMAND [ARGUMENTS] [OPTIONS]\n");
    wt_cli_heading("Commands");
    for (; *commands; commands++) {
        printf("  %-12s%s\n", (*commands)->name, (*commands)->summary);
    }
    puts("\n'wits help COMMAND' explains one, with examples. 'wits --version' prints the version.");
    puts("'wits help --format bash' prints completions for that shell, or for zsh or fish.");
}

static void print_option(const char *name, const char *value_name, const char *help) {
    enum {
        HELP_COLUMN = 23
    };
    int width = printf("  %s %s", name, value_name ? value_name : "");
    printf("%*s", WT_MAX(HELP_COLUMN - width, 1), "");
    wt_cli_wrapped(help, HELP_COLUMN);
}

void wt_help_command(const wt_command *command) {
    printf("usage: wits %s %s%s[OPTIONS]\n\n", command->name, command->usage,
           command->usage[0] ? " " : "");
    wt_cli_wrapped(command->description, 0);
    putchar('\n');
    wt_cli_heading("Options");
    for (uint32_t i = 0; i < command->option_count; i++) {
        const wt_option *option = &command->options[i];
        print_option(option->name, option->value_name, option->help);
    }
    print_option("--json", NULL, "print the results as JSON");
    print_option("--help", NULL, "print this page");
    putchar('\n');
    wt_cli_heading("Examples");
    for (const char *line = command->examples; *line;) {
        int length = (int)strcspn(line, "\n");
        printf("  %.*s\n", length, line);
        line += length + (line[length] != '\0');
    }
}
