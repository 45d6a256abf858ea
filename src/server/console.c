#include "server/console.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "server/topics.h"

enum {
    LONGEST_LINE = 1000,
    USAGE_WIDTH = 24
};

static void help(wt_console *console);

static const wt_console_command own_commands[] = {
    {"help", "[COMMAND]", "lists the commands, or explains one", help},
    {0},
};

// NULL past the last.
static const wt_console_command *command_at(uint32_t index) {
    const wt_console_command *const tables[] = {own_commands, wt_match_commands, wt_agent_commands};
    for (size_t i = 0; i < WT_COUNT(tables); i++) {
        for (const wt_console_command *command = tables[i]; command->name; command++) {
            if (index-- == 0) {
                return command;
            }
        }
    }
    return NULL;
}

static const wt_console_command *find_command(wt_call *call, const char *name, size_t length) {
    // The Source engine's names for these, such as npc_route, work too.
    size_t prefix = length > 4 && wt_text_is_any_case(name, 4, "npc_") ? 4 : 0;
    wt_speller speller = wt_speller_make(name + prefix, length - prefix);
    const wt_console_command *command = NULL;
    for (uint32_t i = 0; (command = command_at(i)); i++) {
        if (wt_text_is_any_case(name + prefix, length - prefix, command->name)) {
            return command;
        }
        wt_speller_offer(&speller, command->name);
    }
    const char *hint = wt_speller_hint(&speller);
    wt_call_fail(call, "unknown-command", "there is no command '%.*s'%s", (int)length, name,
                 hint[0] ? hint : "; 'help' lists them");
    return NULL;
}

void wt_console_say(wt_console *console, const char *format, ...) {
    char line[WT_LONGEST_MESSAGE];
    va_list args;
    va_start(args, format);
    wt_format_message(line, format, args);
    va_end(args);
    json_array_append_new(json_object_get(console->answer, "lines"), wt_json_text(line));
}

static void explain(wt_console *console, const wt_console_command *command) {
    wt_console_say(console, "%s %-*s %s", command->name, USAGE_WIDTH - (int)strlen(command->name),
                   command->usage, command->help);
}

static void help(wt_console *console) {
    const wt_console_command *command = NULL;
    if (!console->words[0]) {
        for (uint32_t i = 0; (command = command_at(i)); i++) {
            explain(console, command);
        }
    } else if ((command = find_command(console->call, console->words, strlen(console->words)))) {
        explain(console, command);
    }
}

static json_t *obey(wt_console *console, const char *line) {
    size_t length = strcspn(line, " \t");
    console->words = line + length + strspn(line + length, " \t");
    console->answer = json_pack("{s[]}", "lines");
    const wt_console_command *command = length ? find_command(console->call, line, length) : NULL;
    if (command) {
        command->run(console);
    }
    if (console->call->error) {
        json_decref(console->answer);
        return NULL;
    }
    return console->answer;
}

static json_t *run_line(wt_call *call) {
    wt_console console = {.call = call, .agent = WITS_NONE};
    const char *typed = NULL;
    if (!wt_param_text(call, "line", WT_REQUIRED, &typed) ||
        !wt_param_index(call, "agent", WT_OPTIONAL, &console.agent)) {
        return NULL;
    }
    typed += strspn(typed, " \t");
    size_t length = strlen(typed);
    while (length > 0 && wt_is_blank(typed[length - 1])) {
        length--;
    }
    if (length > LONGEST_LINE) {
        return wt_call_fail(call, "line-too-long", "a command has at most %d bytes", LONGEST_LINE);
    }
    char line[LONGEST_LINE + 1];
    memcpy(line, typed, length);
    line[length] = '\0';
    return obey(&console, line);
}

static json_t *list_commands(wt_call *call) {
    (void)call;
    json_t *list = json_array();
    const wt_console_command *command = NULL;
    for (uint32_t i = 0; (command = command_at(i)); i++) {
        list = wt_json_append(list, json_pack("{ss ss ss}", "name", command->name, "usage",
                                              command->usage, "help", command->help));
    }
    return list;
}

static const wt_method methods[] = {
    {"console", run_line, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
    {"commands", list_commands, WT_NEEDS_NOTHING, WT_KEPT_NEVER},
};

const wt_topic wt_console_topic = {.methods = methods, .method_count = WT_COUNT(methods)};
