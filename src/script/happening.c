#include "script/happening.h"

#include <inttypes.h>

#include "base/diagnostic.h"

const char *wt_happening_word(wt_happening_kind kind) {
    static const char *const words[] = {"tick",  "init",   "run",  "done", "end",
                                        "print", "states", "plan", "state"};
    return words[kind];
}

static bool write_visible(void *lines, const void *bytes, size_t size) {
    return wt_write_visible(wt_buffer_sink(lines), bytes, size);
}

static void add_visible(wt_buffer *lines, const char *before, const char *text, const char *after) {
    wt_buffer_add_string(lines, before);
    write_visible(lines, text, strlen(text));
    wt_buffer_add_string(lines, after);
}

// As a plan or a script would write it.
static void add_value(wt_buffer *lines, wits_value value) {
    if (value.kind == WITS_ATOM) {
        wt_buffer_add_string(lines, "'");
        write_visible(lines, value.as.text, value.length);
    } else {
        wits_value_print(value, (wits_sink){write_visible, lines});
    }
}

// Every line bears the agent's name, so that no text can pass for another agent's.
static void add_speech(wt_buffer *lines, const char *agent, const char *text) {
    add_visible(lines, "[", agent, "] ");
    for (;;) {
        size_t length = strcspn(text, "\n\t");
        write_visible(lines, text, length);
        text += length;
        if (*text == '\t') {
            wt_buffer_add_string(lines, "\t");
        } else if (*text == '\n') {
            add_visible(lines, "\n[", agent, "] ");
        } else {
            break;
        }
        text++;
    }
    wt_buffer_add_string(lines, "\n");
}

static void add_machine(wt_buffer *lines, const wits_machine *machine) {
    const char *separator = "";
    for (wits_value rest = machine->states; wits_value_at(rest, 0).kind == WITS_ATOM;
         rest = wits_value_rest(rest), separator = " ") {
        add_visible(lines, separator, wits_value_at(rest, 0).as.text, "");
    }
    separator = " | ";
    for (wits_value rest = machine->data; wits_value_at(rest, 0).kind == WITS_TERM;
         rest = wits_value_rest(rest), separator = " ") {
        wits_value field = wits_value_at(rest, 0);
        add_visible(lines, separator, wits_value_name(field).as.text, "=");
        if (wits_value_at(field, 0).kind == WITS_VARIABLE) {
            wt_buffer_add_string(lines, "undefined");
        } else {
            add_value(lines, wits_value_at(field, 0));
        }
    }
}

void wt_happening_format(const wt_happening *happening, wt_buffer *lines) {
    if (happening->text) {
        add_speech(lines, happening->agent, happening->text);
        return;
    }
    if (happening->among_several && happening->agent) {
        add_visible(lines, "[", happening->agent, "] ");
    }
    wt_buffer_printf(lines, "%s ", wt_happening_word(happening->kind));
    if (happening->kind == WT_HAPPENING_TICK) {
        wt_buffer_printf(lines, "%" PRIu64, happening->tick);
    } else if (happening->kind == WT_HAPPENING_END) {
        wt_buffer_add_string(lines, wits_outcome_text(happening->outcome));
    } else if (happening->kind == WT_HAPPENING_MACHINE) {
        add_machine(lines, happening->machine);
    } else {
        add_visible(lines, "", happening->action, "");
    }
    for (uint32_t i = 0; i < happening->variable_count; i++) {
        add_visible(lines, " ", happening->variables[i].name, "=");
        add_value(lines, happening->variables[i].value);
    }
    if (happening->kind == WT_HAPPENING_RUN) {
        wt_buffer_printf(lines, " -> %s", wits_result_text(happening->result));
    }
    wt_buffer_add_string(lines, "\n");
}
