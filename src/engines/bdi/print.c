// Terms as Jason writes them.
#include <float.h>
#include <inttypes.h>

#include "base/number.h"
#include "engines/bdi/lexer.h"
#include "engines/bdi/syntax.h"

enum {
    DEEPEST_SHOWN = 250 // A last argument or operand adds no depth.
};

typedef struct printer {
    wt_buffer *out;
    bdi_style style;
    uint32_t depth;
    bool as_source; // It must read back as the same term.
} printer;

static void print_term(printer *to, wt_term term);

static void add(printer *to, const char *text) {
    wt_buffer_add_string(to->out, text);
}

static void add_text(printer *to, wt_term text) {
    wt_buffer_add(to->out, wt_text_of(text), wt_length_of(text));
}

// The reader keeps a backslash and what follows it, except in \n and \". So one that would join the
// next character in that way has no spelling, and is doubled.
static void add_escaped(printer *to, wt_term string) {
    add(to, "\"");
    for (const char *at = wt_text_of(string); *at; at++) {
        if (*at == '\\' && (at[1] == '\\' || strchr("n\"\n\r", at[1]))) {
            add(to, "\\\\");
            at += at[1] == '\\';
        } else if (*at == '"' || *at == '\n' || *at == '\r') {
            add(to, *at == '"' ? "\\\"" : "\\n");
        } else {
            wt_buffer_add(to->out, at, 1);
        }
    }
    add(to, "\"");
}

// A name that the host or a string gave may be any text, which must not pass for code.
static void add_name(printer *to, wt_term name) {
    const char *text = wt_text_of(name);
    bdi_token token = to->as_source ? wt_bdi_token_at(text, 0, false) : (bdi_token){0};
    bool is_word = token.kind == BDI_TOKEN_NAME || token.kind == BDI_TOKEN_NOT;
    if (!to->as_source ||
        (is_word && token.span.begin == 0 && token.span.end == wt_length_of(name))) {
        add_text(to, name);
    } else if (strpbrk(text, "'\n\r")) {
        add_escaped(to, name);
    } else {
        wt_buffer_printf(to->out, "'%s'", text);
    }
}

// Java's form, for a finite number above zero that is not a whole one of 64 bits.
static void print_real(wt_buffer *out, double number) {
    wt_decimal decimal = wt_shortest_decimal(number);
    const char *digits = decimal.digits;
    if (number < 1e-3 || number >= 1e7) {
        wt_buffer_printf(out, "%c.%sE%d", digits[0], digits[1] ? digits + 1 : "0",
                         decimal.exponent - 1);
    } else if (decimal.exponent <= 0) {
        wt_buffer_printf(out, "0.%.*s%s", -decimal.exponent, "00", digits);
    } else {
        wt_buffer_printf(out, "%.*s.%s", decimal.exponent, digits, digits + decimal.exponent);
    }
}

static void print_number(printer *to, double number) {
    wt_buffer *out = to->out;
    double size = number < 0 ? -number : number;
    // Java's conversion saturates, so two to the 63rd passes for the largest whole number.
    int64_t whole = number == 0x1p63 ? INT64_MAX : size <= 0x1p63 ? (int64_t)number : 0;
    if ((double)whole == number) {
        wt_buffer_printf(out, "%" PRId64, whole);
    } else if (size <= DBL_MAX) {
        wt_buffer_add_string(out, number < 0 ? "-" : "");
        print_real(out, size);
    } else if (to->as_source) {
        wt_buffer_add_string(out, number > 0 ? "(1/0)" : number < 0 ? "(-1/0)" : "(0/0)");
    } else {
        wt_buffer_add_string(out, number > 0 ? "Infinity" : number < 0 ? "-Infinity" : "NaN");
    }
}

static void print_list(printer *to, wt_term list) {
    add(to, "[");
    for (const char *comma = ""; wt_is(list, WT_CONS); list = wt_rest(list), comma = ",") {
        add(to, comma);
        print_term(to, wt_first(list));
    }
    if (!wt_is(list, WT_EMPTY)) {
        add(to, "|");
        print_term(to, list);
    }
    add(to, "]");
}

static bool is_operated(wt_term term, const char *name) {
    return bdi_is(term, name, 2) && wt_is(wt_first_arg(term), WT_ATOM);
}

static bool is_code(wt_term term) {
    return bdi_is(term, BDI_PLAN, BDI_PLAN_ARITY) || bdi_is(term, BDI_RULE, 2) ||
           bdi_is(term, BDI_BODY, 1) || is_operated(term, BDI_TRIGGER) ||
           is_operated(term, BDI_STEP);
}

static bool is_empty_body(wt_term term) {
    return bdi_is(term, BDI_BODY, 1) && wt_is(wt_first_arg(term), WT_EMPTY);
}

static bool is_control(wt_term term) {
    return wt_is(term, WT_COMPOUND) &&
           (wt_is_named(term, ".if_then_else") || wt_is_named(term, ".foreach") ||
            wt_is_named(term, ".loop") || wt_is_named(term, ".fork"));
}

static void print_code(printer *to, wt_term term);

// Only the older Jason shows the bodies of `if` and its kin in braces.
static void print_control(printer *to, wt_term step) {
    add_text(to, wt_name(step));
    add(to, "(");
    print_term(to, wt_first_arg(step));
    for (wt_term arg = wt_after(wt_first_arg(step)); arg < wt_after(step); arg = wt_after(arg)) {
        add(to, ",");
        bool braced = to->as_source || to->style.jason1;
        (bdi_is(arg, BDI_BODY, 1) && !braced ? print_code : print_term)(to, arg);
    }
    add(to, ")");
}

static void print_step(printer *to, wt_term step) {
    if (is_control(step)) {
        print_control(to, step);
    } else {
        (is_operated(step, BDI_STEP) ? print_code : print_term)(to, step);
    }
}

static void print_steps(printer *to, wt_term steps) {
    const char *separator = "";
    for (; wt_is(steps, WT_CONS); steps = wt_rest(steps), separator = "; ") {
        add(to, separator);
        print_step(to, wt_first(steps));
    }
    if (!wt_is(steps, WT_EMPTY)) {
        add(to, separator);
        print_code(to, steps);
    }
}

static bool has_subplans(wt_term plan) {
    return bdi_is(plan, BDI_PLAN, BDI_PLAN_ARITY) &&
           wt_is(wt_arg(plan, BDI_PLAN_SUBPLANS), WT_CONS);
}

static void print_subplans(printer *to, wt_term body, wt_term plans) {
    if (to->as_source && !is_empty_body(body)) {
        add(to, " <- ");
        print_code(to, body);
    }
    add(to, to->as_source ? ". {\n" : " {\n");
    if (!to->as_source && !is_empty_body(body)) {
        add(to, "   <- ");
        print_code(to, body);
        add(to, ".\n");
    }
    for (; wt_is(plans, WT_CONS); plans = wt_rest(plans)) {
        add(to, "   ");
        print_code(to, wt_first(plans));
        add(to, has_subplans(wt_first(plans)) ? "\n" : ".\n");
    }
    add(to, "}");
}

static void print_plan(printer *to, wt_term plan) {
    wt_term body = wt_arg(plan, BDI_PLAN_BODY);
    wt_term label = wt_arg(plan, BDI_PLAN_LABEL);
    if (!wt_is(label, WT_NIL)) {
        add(to, "@");
        print_term(to, wt_is(wt_unannotated(label), WT_NIL) ? label + 1 : label);
        add(to, " ");
    }
    print_code(to, wt_arg(plan, BDI_PLAN_TRIGGER));
    if (*wt_arg(plan, BDI_PLAN_CONTEXT) != WT_CELL(WT_BOOLEAN, 1, 1)) {
        add(to, " : ");
        print_term(to, wt_arg(plan, BDI_PLAN_CONTEXT));
    }
    if (!wt_is(wt_arg(plan, BDI_PLAN_CONDITION), WT_NIL)) {
        add(to, " <: ");
        print_term(to, wt_arg(plan, BDI_PLAN_CONDITION));
    }
    if (has_subplans(plan)) {
        print_subplans(to, body, wt_arg(plan, BDI_PLAN_SUBPLANS));
    } else if (!is_empty_body(body)) {
        add(to, " <- ");
        print_code(to, body);
    }
}

static bool enter(printer *to) {
    if (to->depth == DEEPEST_SHOWN || to->out->failed) {
        add(to, "...");
        return false;
    }
    to->depth++;
    return true;
}

static void print_code(printer *to, wt_term term) {
    if (!enter(to)) {
        return;
    }
    if (!is_code(term)) {
        print_step(to, term);
    } else if (wt_is_named(term, BDI_PLAN)) {
        print_plan(to, term);
    } else if (wt_is_named(term, BDI_BODY)) {
        print_steps(to, wt_first_arg(term));
    } else {
        (wt_is_named(term, BDI_RULE) ? print_term : add_text)(to, wt_arg(term, 0));
        add(to, wt_is_named(term, BDI_RULE) ? " :- " : "");
        print_term(to, wt_arg(term, 1));
    }
    to->depth--;
}

// The kind of token that the whole of a compound's name spells.
static bdi_token_kind operator_of(wt_term compound) {
    wt_term name = wt_name(compound);
    if (wt_length_of(name) > 3) {
        return BDI_TOKEN_NAME;
    }
    bdi_token token = wt_bdi_token_at(wt_text_of(name), 0, false);
    return token.span.end - token.span.begin == wt_length_of(name) ? token.kind : BDI_TOKEN_NAME;
}

// Writes all but the last argument and the closing bracket, and returns that argument.
static wt_term open_compound(printer *to, wt_term compound) {
    bdi_token_kind kind = operator_of(compound);
    wt_term name = wt_name(compound);
    wt_term arg = wt_first_arg(compound);
    uint32_t arity = wt_arity(compound);
    bool sign = kind == BDI_TOKEN_PLUS || kind == BDI_TOKEN_MINUS;
    if (arity == 2 && bdi_token_is_infix(kind)) {
        bool tight = kind >= BDI_TOKEN_PLUS && wt_length_of(name) < 3;
        add(to, "(");
        print_term(to, arg);
        add(to, tight ? "" : " ");
        add_text(to, name);
        add(to, tight ? "" : " ");
        return wt_after(arg);
    }
    if (arity == 1 && sign) {
        add(to, "(");
        add_text(to, name);
        return arg;
    }
    add_name(to, name);
    add(to, arity == 1 && kind == BDI_TOKEN_NOT ? " (" : "(");
    for (; arity > 1; arity--, arg = wt_after(arg)) {
        print_term(to, arg);
        add(to, ",");
    }
    return arg;
}

static void print_annotated(printer *to, wt_term term) {
    wt_term annotations = term + 1;
    print_term(to, wt_after(annotations));
    if (!bdi_is_list(annotations)) {
        add(to, "[|");
        print_term(to, annotations);
        add(to, "]");
    } else if (wt_is(annotations, WT_CONS)) {
        print_list(to, annotations);
    }
}

static void print_collection(printer *to, wt_term handle) {
    const bdi_style *style = &to->style;
    if (!style->show_collection || !style->show_collection(style->context, handle, to->out)) {
        wt_buffer_printf(to->out, to->as_source ? "'<%s>'" : "<%s>",
                         bdi_class_name(bdi_class_of(handle)));
    }
}

static void print_whole(printer *to, wt_term term) {
    if (bdi_class_of(term)) {
        print_collection(to, term);
        return;
    }
    switch (wt_tag_of(term)) {
    case WT_NUMBER:
        print_number(to, wt_number_of(term));
        break;
    case WT_ATOM:
        add_name(to, term);
        break;
    case WT_STRING:
        if (to->as_source) {
            add_escaped(to, term);
            break;
        }
        add(to, "\"");
        add_text(to, term);
        add(to, "\"");
        break;
    case WT_CONS:
        print_list(to, term);
        break;
    case WT_COMPOUND:
        if (is_operated(term, BDI_STEP) && !to->as_source) {
            print_code(to, term);
            break;
        }
        add(to, is_empty_body(term) ? "{" : "{ ");
        print_code(to, term);
        add(to, " }");
        break;
    case WT_NEGATED:
        add(to, "~");
        print_term(to, term + 1);
        break;
    case WT_NAMESPACED:
        if (!bdi_is(term + 1, "default", 0)) {
            print_term(to, term + 1);
            add(to, "::");
        }
        print_term(to, wt_after(term + 1));
        break;
    case WT_ANNOTATED:
        print_annotated(to, term);
        break;
    default:
        wits_value_print(wt_value_of(term), wt_buffer_sink(to->out));
    }
}

static void print_term(printer *to, wt_term term) {
    if (!enter(to)) {
        return;
    }
    uint32_t open = 0;
    for (; wt_is(term, WT_COMPOUND) && !is_code(term); open++) {
        term = open_compound(to, term);
    }
    print_whole(to, term);
    for (; open > 0; open--) {
        add(to, ")");
    }
    to->depth--;
}

void wt_bdi_print(wt_term term, wt_buffer *out) {
    print_term(&(printer){.out = out}, term);
}

void wt_bdi_print_plain(wt_term term, wt_buffer *out) {
    printer to = {.out = out};
    (wt_is(term, WT_STRING) ? add_text : print_term)(&to, term);
}

void wt_bdi_print_code(wt_term term, wt_buffer *out) {
    print_code(&(printer){.out = out}, term);
}

void wt_bdi_print_source(wt_term term, wt_buffer *out) {
    print_term(&(printer){.out = out, .as_source = true}, term);
}

void wt_bdi_print_source_code(wt_term term, wt_buffer *out) {
    print_code(&(printer){.out = out, .as_source = true}, term);
}

void wt_bdi_print_in_style(wt_term term, bdi_style style, wt_buffer *out) {
    print_term(&(printer){.out = out, .style = style}, term);
}

void wt_bdi_print_code_in_style(wt_term term, bdi_style style, wt_buffer *out) {
    print_code(&(printer){.out = out, .style = style}, term);
}
