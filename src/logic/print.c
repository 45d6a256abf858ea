// Values as text.
#include <inttypes.h>
#include <stdio.h>

#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"
#include "logic/term.h"

enum {
    DEEPEST_SHOWN = 200
};

static bool print_value(wits_value value, wits_sink sink, uint32_t depth);

static bool print_term(wt_term term, wits_sink sink, uint32_t depth) {
    return depth < DEEPEST_SHOWN ? print_value(wt_value_of(term), sink, depth + 1)
                                 : wt_write_string(sink, "...");
}

static bool print_count(const char *prefix, uint64_t count, wits_sink sink) {
    char text[32];
    snprintf(text, sizeof text, "%s%" PRIu64, prefix, count);
    return wt_write_string(sink, text);
}

static bool print_list(wt_term list, wits_sink sink, uint32_t depth) {
    bool ok = wt_write_string(sink, "[");
    for (const char *comma = ""; ok && wt_is(list, WT_CONS); list = wt_rest(list), comma = ",") {
        ok = wt_write_string(sink, comma) && print_term(wt_first(list), sink, depth);
    }
    if (ok && !wt_is(list, WT_EMPTY)) {
        ok = wt_write_string(sink, "|") && print_term(list, sink, depth);
    }
    return ok && wt_write_string(sink, "]");
}

static bool print_literal(wt_term term, wits_sink sink, uint32_t depth) {
    if (wt_is(term, WT_NEGATED)) {
        return wt_write_string(sink, "~") && print_term(term + 1, sink, depth);
    }
    if (wt_is(term, WT_NAMESPACED)) {
        return print_term(term + 1, sink, depth) && wt_write_string(sink, "::") &&
               print_term(wt_after(term + 1), sink, depth);
    }
    if (wt_is(term, WT_ANNOTATED)) {
        return print_term(wt_after(term + 1), sink, depth) && print_term(term + 1, sink, depth);
    }
    bool ok = print_term(wt_name(term), sink, depth);
    wt_term arg = wt_first_arg(term);
    for (uint32_t i = 0; ok && i < wt_arity(term); i++, arg = wt_after(arg)) {
        ok = wt_write_string(sink, i ? "," : "(") && print_term(arg, sink, depth);
    }
    return ok && wt_write_string(sink, ")");
}

static bool print_variable(wt_term variable, wits_sink sink, uint32_t depth) {
    if (variable && wt_size(variable) > 1) {
        return print_term(variable + 1, sink, depth);
    }
    bool numbered = variable && wt_detail(variable) != WT_ANY_VARIABLE;
    return numbered ? print_count("_", wt_detail(variable), sink) : wt_write_string(sink, "_");
}

static bool print_value(wits_value value, wits_sink sink, uint32_t depth) {
    char number[WT_NUMBER_TEXT];
    switch (value.kind) {
    case WITS_NIL:
        return wt_write_string(sink, "nil");
    case WITS_BOOLEAN:
        return wt_write_string(sink, value.as.boolean ? "true" : "false");
    case WITS_NUMBER:
        return wt_write(sink, number, wt_format_number(value.as.number, number));
    case WITS_STRING:
        return wt_write_quoted(sink, value.as.text, value.length);
    case WITS_ATOM:
        return wt_write(sink, value.as.text, value.length);
    case WITS_ENTITY:
        return print_count("#", value.as.entity, sink);
    case WITS_LIST:
        return print_list(value.as.cells, sink, depth);
    case WITS_TERM:
        return print_literal(value.as.cells, sink, depth);
    case WITS_VARIABLE:
        return print_variable(value.as.cells, sink, depth);
    case WITS_OBJECT:
        return print_count("<object ", value.as.cells[1], sink) && wt_write_string(sink, ">");
    default:
        return wt_write_string(sink, "<invalid>");
    }
}

bool wits_value_print(wits_value value, wits_sink sink) {
    return print_value(value, sink, 0);
}
