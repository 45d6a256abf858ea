#include "cli/system_help.h"

#include <stdio.h>
#include <wits/arena.h>

#include "base/text.h"

typedef const wt_command *const *command_list;

static void print_roff(const char *text) {
    fputs("\\&", stdout);
    for (; *text; text++) {
        if (*text == '-' || *text == '\\' || *text == '\'') {
            fputs(*text == '-' ? "\\-" : *text == '\\' ? "\\e" : "\\(aq", stdout);
        } else if (*text == '\n') {
            fputs(text[1] ? "\n\\&" : "", stdout);
        } else {
            putchar(*text);
        }
    }
}

static void print_roff_line(const char *before, const char *text) {
    fputs(before, stdout);
    print_roff(text);
    putchar('\n');
}

static void print_man_command(const wt_command *command) {
    printf(".SS wits %s ", command->name);
    print_roff_line("", command->usage);
    print_roff_line("", command->description);
    for (uint32_t i = 0; i < command->option_count; i++) {
        const wt_option *option = &command->options[i];
        fputs(".TP\n\\fB", stdout);
        print_roff(option->name);
        fputs("\\fR \\fI", stdout);
        print_roff(option->value_name ? option->value_name : "");
        print_roff_line("\\fR\n", option->help);
    }
    print_roff_line(".PP\nExamples:\n.RS\n.EX\n", command->examples);
    puts(".EE\n.RE");
}

static void print_man(command_list commands) {
    puts(".TH WITS 1 \"\" \"Wits " WITS_VERSION "\"\n"
         ".SH NAME\nwits \\- give game characters a mind\n"
         ".SH SYNOPSIS\n.B wits\n.I COMMAND\n[\\fIARGUMENTS\\fR] [\\fIOPTIONS\\fR]\n"
         ".SH DESCRIPTION\nWits checks, runs, tests and explains state machines, POSH plans, rule\n"
         "networks, planning agents and AgentSpeak agents, and plays them against each other.\n"
         "Every command takes \\fB\\-\\-help\\fR, and \\fB\\-\\-json\\fR for its results.\n"
         ".SH COMMANDS");
    for (; *commands; commands++) {
        print_man_command(*commands);
    }
    puts(
        ".SH EXIT STATUS\n.TP\n0\nSuccess.\n.TP\n1\nBad input, or a failed check.\n"
        ".TP\n2\nWrong usage.\n.TP\n3\nNo plan or path exists.\n.TP\n4\nA limit was reached.\n"
        ".SH SEE ALSO\nThe manual starts at \\fIshare/doc/wits/README.md\\fR in the installation.");
}

static void print_names(command_list commands) {
    for (; *commands; commands++) {
        printf("%s ", (*commands)->name);
    }
}

static void print_games(void) {
    for (uint32_t i = 0; wits_game_at(i); i++) {
        printf("%s ", wits_game_at(i)->name);
    }
}

static bool starts_with_game(const wt_command *command) {
    return wt_starts_with(command->usage, "GAME");
}

static void print_bash(command_list commands) {
    fputs("_wits() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n"
          "    case $COMP_CWORD:${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - 1]}:$word in\n"
          "    1:* | 2:help:*) words='help ",
          stdout);
    print_names(commands);
    puts("' ;;");
    for (command_list at = commands; *at; at++) {
        printf("    *:%s:*:-*) words='--help --json", (*at)->name);
        for (uint32_t i = 0; i < (*at)->option_count; i++) {
            printf(" %s", (*at)->options[i].name);
        }
        puts("' ;;");
    }
    fputs("    *:--game:*", stdout);
    for (; *commands; commands++) {
        if (starts_with_game(*commands)) {
            printf(" | 2:%s:*", (*commands)->name);
        }
    }
    fputs(") words='", stdout);
    print_games();
    puts("' ;;\n    esac\n    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}\n"
         "complete -o default -F _wits wits");
}

// For use between single quotes. `special` are the characters that need a backslash there.
static void print_quoted(const char *text, const char *special) {
    for (; *text; text++) {
        if (*text == '\'') {
            fputs("'\\''", stdout);
        } else {
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
        }
    }
}

static bool names_a_game(const wt_option *option) {
    return option->value_name && strcmp(option->value_name, "GAME") == 0;
}

static void print_zsh_command(const wt_command *command) {
    printf("%s) _arguments --help --json", command->name);
    for (uint32_t i = 0; i < command->option_count; i++) {
        const wt_option *option = &command->options[i];
        printf(" \\\n    '%s%s[", option->type == WT_OPTION_LIST ? "*" : "", option->name);
        print_quoted(option->help, "\\[]:");
        fputs(names_a_game(option) ? "]:game:($games)'"
              : option->value_name ? "]:value:_files'"
                                   : "]'",
              stdout);
    }
    printf(" \\\n    %s'*:file:_files' ;;\n",
           starts_with_game(command) ? "'1:game:($games)' " : "");
}

static void print_zsh(command_list commands) {
    fputs("#compdef wits\nlocal -a games=(", stdout);
    print_games();
    puts(") names=('help:explain a command'");
    for (command_list at = commands; *at; at++) {
        printf("    '%s:", (*at)->name);
        print_quoted((*at)->summary, "");
        puts("'");
    }
    puts(")\nif ((CURRENT == 2)) || [[ $words[2] == help ]]; then\n"
         "    _describe command names\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] "
         "in");
    for (; *commands; commands++) {
        print_zsh_command(*commands);
    }
    puts("esac");
}

static void print_fish_games(void) {
    fputs(" -f -a '", stdout);
    print_games();
    putchar('\'');
}

static void print_fish_command(const wt_command *command) {
    printf("complete -c wits -f -n __fish_use_subcommand -a %s -d '", command->name);
    print_quoted(command->summary, "\\");
    puts("'");
    if (starts_with_game(command)) {
        printf("complete -c wits -n '__fish_prev_arg_in %s'", command->name);
        print_fish_games();
        putchar('\n');
    }
    for (uint32_t i = 0; i < command->option_count; i++) {
        const wt_option *option = &command->options[i];
        printf("complete -c wits -n '__fish_seen_subcommand_from %s' -l %s%s", command->name,
               option->name + 2, option->value_name ? " -r" : "");
        if (names_a_game(option)) {
            print_fish_games();
        }
        fputs(" -d '", stdout);
        print_quoted(option->help, "\\");
        puts("'");
    }
}

static void print_fish(command_list commands) {
    puts("complete -c wits -l help\ncomplete -c wits -l json");
    for (; *commands; commands++) {
        print_fish_command(*commands);
    }
}

wt_exit wt_help_in_form(const wt_command *const *commands, const char *form) {
    static const struct {
        const char *name;
        void (*print)(command_list commands);
    } forms[] = {
        {"man", print_man}, {"bash", print_bash}, {"zsh", print_zsh}, {"fish", print_fish}};
    for (size_t i = 0; form && i < WT_COUNT(forms); i++) {
        if (strcmp(form, forms[i].name) == 0) {
            forms[i].print(commands);
            return WT_EXIT_OK;
        }
    }
    return wt_cli_misuse(NULL, "--format needs one of man, bash, zsh and fish");
}
