#include "script/happening.h"

#include <inttypes.h>

const char *wt_happening_word(wt_happening_kind kind) {
    static const char *const words[] = {"tick", "init", "run", "done", "end"};
    return words[kind];
}

// As a plan or a script would write it.
static void add_value(wt_buffer *line, wits_value value) {
    if (value.kind == WITS_ATOM) {
        wt_buffer_add_string(line, "'");
        wt_buffer_add(line, value.as.text, value.length);
    } else {
        wits_value_print(value, wt_buffer_sink(line));
    }
}

void wt_happening_format(const wt_happening *happening, bool named, wt_buffer *line) {
    if (named && happening->agent) {
        wt_buffer_printf(line, "[%s] ", happening->agent);
    }
    wt_buffer_printf(line, "%s ", wt_happening_word(happening->kind));
    if (happening->kind == WT_HAPPENING_TICK) {
        wt_buffer_printf(line, "%" PRIu64, happening->tick);
    } else if (happening->kind == WT_HAPPENING_END) {
        wt_buffer_add_string(line, wits_outcome_text(happening->outcome));
    } else {
        wt_buffer_add_string(line, happening->action);
    }
    for (uint32_t i = 0; i < happening->variable_count; i++) {
        wt_buffer_printf(line, " %s=", happening->variables[i].name);
        add_value(line, happening->variables[i].value);
    }
    if (happening->kind == WT_HAPPENING_RUN) {
        wt_buffer_printf(line, " -> %s", wits_result_text(happening->result));
    }
}
