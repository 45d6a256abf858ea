// Reads a command's arguments by its declaration, and words the mistakes in them.
#include "cli/command.h"

#include <math.h>
#include <stdio.h>

#include "base/diagnostic.h"
#include "base/number.h"
#include "base/text.h"
#include "cli/output.h"
#include "toolkit/system.h"

wt_exit wt_cli_misuse(const wt_command *command, const char *format, ...) {
    char message[WT_LONGEST_MESSAGE];
    va_list args;
    va_start(args, format);
    wt_format_message(message, format, args);
    va_end(args);
    wt_report_file(wt_cli_log(), WITS_ERROR, NULL, "usage", "%s", message);
    if (command) {
        fprintf(stderr, "usage: wits %s %s\nSee 'wits help %s'.\n", command->name, command->usage,
                command->name);
    } else {
        fputs("See 'wits help'.\n", stderr);
    }
    return WT_EXIT_USAGE;
}

wt_exit wt_cli_exit(const wt_cli *cli, wits_status status) {
    if (status == WITS_ERROR_MEMORY) {
        wt_report_file(cli->log, WITS_ERROR, NULL, "out-of-memory", "there is not enough memory");
    }
    if (status == WITS_ERROR_MEMORY || status == WITS_ERROR_LIMIT) {
        return WT_EXIT_LIMIT;
    }
    if (status == WITS_ERROR_ARGUMENT) {
        return WT_EXIT_USAGE;
    }
    return status == WITS_OK ? WT_EXIT_OK : WT_EXIT_INPUT;
}

int wt_cli_choose(const wt_cli *cli, const char *what, const char *text, const char *const *names) {
    char storage[256];
    wt_buffer all = wt_buffer_in(storage, sizeof storage);
    wt_speller speller = wt_speller_make(text, strlen(text));
    for (int i = 0; names[i]; i++) {
        if (strcmp(text, names[i]) == 0) {
            return i;
        }
        wt_speller_offer(&speller, names[i]);
        wt_buffer_printf(&all, "%s%s",
                         i == 0         ? "; choose "
                         : names[i + 1] ? ", "
                                        : " or ",
                         names[i]);
    }
    wt_cli_misuse(cli->command, "there is no %s '%s'%s", what, text,
                  speller.best ? wt_speller_hint(&speller) : wt_buffer_text(&all));
    return -1;
}

static bool parse_seed(const char *text, uint64_t *seed) {
    *seed = 0;
    for (const char *at = text; *at; at++) {
        uint64_t digit = (uint64_t)(*at - '0');
        if (!wt_is_digit(*at) || *seed > (UINT64_MAX - digit) / 10) {
            return false;
        }
        *seed = *seed * 10 + digit;
    }
    return true;
}

static wt_exit read_number(const wt_command *command, const wt_option *option,
                           wt_option_value *value) {
    size_t length = strlen(value->text);
    bool whole = option->type == WT_OPTION_WHOLE;
    if (wt_parse_number(value->text, length, &value->number) == length &&
        value->number >= option->least && value->number <= option->most &&
        (!whole || value->number == floor(value->number))) {
        return WT_EXIT_OK;
    }
    return wt_cli_misuse(command, "%s takes a %snumber from %.15g to %.15g, not '%s'", option->name,
                         whole ? "whole " : "", option->least, option->most, value->text);
}

static wt_exit read_time(const wt_command *command, const wt_option *option,
                         wt_option_value *value) {
    size_t digits = strspn(value->text, "0123456789");
    bool has_minutes = digits && value->text[digits] == ':';
    const char *rest = value->text + (has_minutes ? digits + 1 : 0);
    double minutes = 0;
    double seconds = -1;
    if (has_minutes) {
        wt_parse_number(value->text, digits, &minutes);
    }
    bool is_read = rest[0] && wt_parse_number(rest, strlen(rest), &seconds) == strlen(rest);
    value->number = 60 * minutes + seconds;
    if (is_read && seconds >= 0 && (!has_minutes || seconds < 60) &&
        value->number <= option->most) {
        return WT_EXIT_OK;
    }
    return wt_cli_misuse(command,
                         "%s takes a time such as 86.5 or 1:26.5, up to %.15g seconds, not '%s'",
                         option->name, option->most, value->text);
}

static wt_exit read_value(const wt_command *command, const wt_option *option,
                          wt_option_value *value) {
    if (!value->text || !value->text[0]) {
        return wt_cli_misuse(command, "%s needs a value: %s %s", option->name, option->name,
                             option->value_name);
    }
    if (option->type == WT_OPTION_SEED && !parse_seed(value->text, &value->seed)) {
        return wt_cli_misuse(command, "%s takes a whole number from 0 to 2^64 - 1, not '%s'",
                             option->name, value->text);
    }
    if (option->type == WT_OPTION_LIST) {
        if (value->count == WT_MOST_REPEATS) {
            return wt_cli_misuse(command, "%s is given more than %d times", option->name,
                                 WT_MOST_REPEATS);
        }
        value->texts[value->count++] = value->text;
    }
    if (option->type == WT_OPTION_TIME) {
        return read_time(command, option, value);
    }
    bool numeric = option->type == WT_OPTION_NUMBER || option->type == WT_OPTION_WHOLE;
    return numeric ? read_number(command, option, value) : WT_EXIT_OK;
}

static wt_exit refuse_option(const wt_command *command, const char *name, size_t length) {
    wt_speller speller = wt_speller_make(name, length);
    for (uint32_t i = 0; i < command->option_count; i++) {
        wt_speller_offer(&speller, command->options[i].name);
    }
    wt_speller_offer(&speller, "--json");
    wt_speller_offer(&speller, "--help");
    return wt_cli_misuse(command, "'wits %s' has no option '%.*s'%s", command->name, (int)length,
                         name, wt_speller_hint(&speller));
}

// An option's `value_name` says whether it may hold a path. Any other keeps its backslashes.
static bool may_hold_path(const wt_option *option) {
    static const char *const names[] = {"FILE", "DIR",    "NAME=DIR", "MAP", "TEAM",
                                        "CSV",  "REPLAY", "S",        NULL};
    return wt_text_is_listed(option->value_name, strlen(option->value_name), names);
}

// Reads the option at `*at`, and steps over its value if that is the next argument.
static wt_exit read_option(wt_cli *cli, const char *const *arguments, uint32_t count,
                           uint32_t *at) {
    const wt_command *command = cli->command;
    const char *name = strcmp(arguments[*at], "-o") == 0 ? "--output" : arguments[*at];
    size_t length = strcspn(name, "=");
    uint32_t index = 0;
    while (index < command->option_count &&
           !wt_text_is(name, length, command->options[index].name)) {
        index++;
    }
    bool json = wt_text_is(name, length, "--json");
    if (index == command->option_count && !json) {
        return refuse_option(command, arguments[*at], strcspn(arguments[*at], "="));
    }
    if (json || command->options[index].type == WT_OPTION_FLAG) {
        *(json ? &cli->json : &cli->options[index].given) = true;
        return name[length] ? wt_cli_misuse(command, "%.*s takes no value", (int)length, name)
                            : WT_EXIT_OK;
    }
    wt_option_value *value = &cli->options[index];
    if (value->given && command->options[index].type != WT_OPTION_LIST) {
        return wt_cli_misuse(command, "%.*s is given twice", (int)length, name);
    }
    value->given = true;
    value->text = NULL;
    if (name[length]) {
        value->text = name + length + 1;
    } else if (*at + 1 < count && strncmp(arguments[*at + 1], "--", 2) != 0) {
        value->text = arguments[++*at];
    }
    if (value->text && may_hold_path(&command->options[index])) {
        wt_system_mend_path((char *)value->text); // The arguments are the program's own to change.
    }
    return read_value(command, &command->options[index], value);
}

static bool asks_for_help(const char *const *arguments, uint32_t count) {
    for (uint32_t at = 0; at < count && strcmp(arguments[at], "--") != 0; at++) {
        if (strcmp(arguments[at], "--help") == 0 || strcmp(arguments[at], "-h") == 0) {
            return true;
        }
    }
    return false;
}

static bool looks_like_option(const char *argument) {
    return argument[0] == '-' && argument[1] && !wt_is_digit(argument[1]);
}

wt_exit wt_cli_parse(wt_cli *cli, const char **arguments, uint32_t count) {
    const wt_command *command = cli->command;
    cli->operands = arguments;
    cli->help = asks_for_help(arguments, count);
    if (cli->help || command->is_absent) {
        return WT_EXIT_OK;
    }
    bool options_ended = false;
    for (uint32_t at = 0; at < count; at++) {
        if (options_ended || !looks_like_option(arguments[at])) {
            wt_system_mend_path((char *)arguments[at]);
            arguments[cli->operand_count++] = arguments[at];
        } else if (strcmp(arguments[at], "--") == 0) {
            options_ended = true;
        } else if (read_option(cli, arguments, count, &at) != WT_EXIT_OK) {
            return WT_EXIT_USAGE;
        }
    }
    if (cli->operand_count < command->least_operands) {
        return wt_cli_misuse(command, "'wits %s' needs %s", command->name, command->usage);
    }
    if (cli->operand_count > command->most_operands) {
        return wt_cli_misuse(command, "'%s' is one argument too many",
                             arguments[command->most_operands]);
    }
    return WT_EXIT_OK;
}
