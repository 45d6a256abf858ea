// The internal actions that print.
#include "agent/services.h"
#include "base/text.h"
#include "engines/bdi/library_state.h"

static bool is_wanted(const bdi_machine *m, wits_level level) {
    const bdi_library *library = bdi_library_of(m);
    uint32_t verbosity = library ? library->verbosity : BDI_NORMAL;
    return (uint32_t)level <= WITS_LEVEL_WARNING + verbosity;
}

// Prints the machine's text as one line.
static bdi_flow say(bdi_machine *m, wits_level level) {
    wt_buffer *line = &m->turn->text;
    return bdi_flow_if(wt_bdi_check_text(m) &&
                       (!is_wanted(m, level) ||
                        wt_say(m->turn, level, wt_buffer_text(line), line->size) == WITS_OK));
}

// It does the same work whether or not anyone listens, so that listening changes no outcome.
static bdi_flow say_arguments(const bdi_call *call, wt_term arg, wits_level level) {
    wt_buffer *line = bdi_text_for(call->m);
    for (; arg < wt_after(call->term); arg = wt_after(arg)) {
        wt_bdi_write_plain(call->m, arg, line);
        wt_buffer_add_string(line, wt_is(wt_bare(arg), WT_VARIABLE) ? "<no-value>" : "");
    }
    return say(call->m, level);
}

static bdi_flow print(const bdi_call *call) {
    return say_arguments(call, wt_first_arg(call->term), WITS_LEVEL_INFO);
}

// As in Jason, a level that is not known counts as info.
static bdi_flow log_at_level(const bdi_call *call) {
    wt_term name = bdi_arg(call, 0);
    if (!wt_is(name, WT_ATOM)) {
        return wt_bdi_wrong_argument(call, 0, "severe, warning, info or fine");
    }
    wits_level level = wt_is_named(name, "severe")                 ? WITS_LEVEL_SEVERE
                       : wt_is_named(name, "warning")              ? WITS_LEVEL_WARNING
                       : strncmp(wt_text_of(name), "fine", 4) == 0 ? WITS_LEVEL_FINE
                                                                   : WITS_LEVEL_INFO;
    return say_arguments(call, wt_after(name), level);
}

static bdi_flow print_formatted(const bdi_call *call) {
    if (!wt_is(bdi_arg(call, 0), WT_STRING)) {
        return wt_bdi_wrong_argument(call, 0, "a string");
    }
    return wt_bdi_format(call, bdi_text_for(call->m)) ? say(call->m, WITS_LEVEL_INFO) : BDI_FAIL;
}

// Leaves the value of one of the running clause's variables in `call->out`.
static bool build_value(const bdi_call *call, wt_term variable) {
    wt_builder_clear(call->out);
    return wt_bdi_build(call->m, (wt_scoped){variable, call->m->state->at.base}, call->out);
}

// The length of the variable's name, if the text starts with one in the form #{Name}.
static size_t name_in_braces(const char *text) {
    size_t length = 0;
    if (strncmp(text, "#{", 2) != 0) {
        return 0;
    }
    for (text += 2; wt_is_letter(*text) || wt_is_digit(*text) || *text == '_'; text++) {
        length++;
    }
    return *text == '}' ? length : 0;
}

// The older Jason leaves the quotes on a value that is a string.
static bool fill_in(const bdi_call *call, const char *at, wt_buffer *line) {
    bdi_machine *m = call->m;
    while (*at && line->size <= m->heap->cap) {
        size_t length = name_in_braces(at);
        wt_term variable = length ? wt_bdi_find_variable(m, at + 2, length) : NULL;
        if (!variable) {
            wt_buffer_add(line, length ? at + 2 : at, WT_MAX(length, 1));
        } else if (build_value(call, variable)) {
            (m->program->jason1 ? wt_bdi_write : wt_bdi_write_plain)(m, call->out->cells, line);
        } else {
            return false;
        }
        at += length ? length + strlen("#{}") : 1;
    }
    wt_builder_clear(call->out);
    return true;
}

// The older Jason joins any number of strings, and passes over other terms.
static bdi_flow put_string(const bdi_call *call) {
    bool jason1 = call->m->program->jason1;
    uint32_t last = call->count - 1;
    bool answers = last > 0 && (!jason1 || wt_is(bdi_arg(call, last), WT_VARIABLE));
    wt_buffer *line = bdi_text_for(call->m);
    for (uint32_t i = 0; i < call->count - answers; i++) {
        wt_term arg = bdi_arg(call, i);
        if (!jason1 && !wt_is(arg, WT_STRING)) {
            return wt_bdi_wrong_argument(call, i, "a string");
        }
        if (wt_is(arg, WT_STRING) && !fill_in(call, wt_text_of(arg), line)) {
            return BDI_FAIL;
        }
    }
    return answers ? wt_bdi_answer_text(call, last) : say(call->m, WITS_LEVEL_INFO);
}

static bdi_flow print_unifier(const bdi_call *call) {
    bdi_machine *m = call->m;
    wt_term clause = bdi_cells(m->clause);
    for (wt_term at = clause; at < wt_after(clause) && !bdi_halted(m); at = wt_descend(at)) {
        if (wt_is(at, WT_VARIABLE) && wt_size(at) > 1 &&
            at == wt_bdi_find_variable(m, wt_text_of(at + 1), wt_length_of(at + 1)) &&
            build_value(call, at) && !wt_is(call->out->cells, WT_VARIABLE)) {
            wt_buffer *line = bdi_text_for(m);
            wt_buffer_printf(line, "%s=", wt_text_of(at + 1));
            wt_bdi_write(m, call->out->cells, line);
            say(m, WITS_LEVEL_INFO);
        }
    }
    return BDI_NEXT;
}

static bdi_flow set_verbosity(const bdi_call *call) {
    uint32_t verbosity = wt_count_or(bdi_arg(call, 0), WITS_NONE);
    if (verbosity > BDI_VERBOSE) {
        return wt_bdi_wrong_argument(call, 0, "0, 1 or 2");
    }
    wt_bdi_set_verbosity(call->m, verbosity);
    return BDI_NEXT;
}

const bdi_builtin wt_bdi_output_builtins[] = {
    {".print", print, 0, BDI_ANY_COUNT},
    {".println", print, 0, BDI_ANY_COUNT},
    {".printf", print_formatted, 1, BDI_ANY_COUNT},
    {".puts", put_string, 1, BDI_ANY_COUNT},
    {".log", log_at_level, 1, BDI_ANY_COUNT},
    {".verbose", set_verbosity, 1, 1},
    {".print_unifier", print_unifier, 0, 0},
    {NULL, NULL, 0, 0},
};
