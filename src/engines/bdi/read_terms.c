// Reads formulas and arithmetic.
#include "base/number.h"
#include "base/text.h"
#include "engines/bdi/reader.h"

// Loosest first.
typedef enum level {
    DISJUNCTION,
    CONJUNCTION,
    NEGATION,
    RELATION,
    SUM,
    PRODUCT,
    POWER,
    SIGN
} level;

static void read_level(bdi_reader *reader, level at);

static void read_number(bdi_reader *reader) {
    bdi_start start = bdi_here(reader);
    double number = 0;
    wt_parse_number(reader->text + start.begin, reader->token.span.end - start.begin, &number);
    wt_bdi_advance(reader);
    wt_build_number(reader->out, number);
    wt_bdi_draft_locate(&reader->draft, start.mark, bdi_since(reader, start));
}

// Jason decodes only two escapes. Returns the length, and writes nothing if `out` is NULL.
static size_t decode_string(const char *text, const char *end, bool jason1, char *out) {
    size_t length = 0;
    for (; text < end; text++, length++) {
        char c = *text;
        if (c == '\\' && text + 1 < end && (text[1] == 'n' || (text[1] == '"' && !jason1))) {
            c = *++text == 'n' ? '\n' : '"';
        }
        if (out) {
            out[length] = c;
        }
    }
    return length;
}

static void read_string(bdi_reader *reader) {
    bdi_start start = bdi_here(reader);
    const char *text = reader->text + start.begin + 1;
    const char *end = reader->text + reader->token.span.end - 1;
    size_t length = decode_string(text, end, reader->jason1, NULL);
    size_t size = wt_text_cells(length);
    bool plain = length == (size_t)(end - text);
    wt_cell *cells = wt_build_cells(reader->out, plain ? size : 2 * size);
    if (cells && !plain) {
        decode_string(text, end, reader->jason1, (char *)(cells + size));
        text = (const char *)(cells + size);
        reader->out->count -= (uint32_t)size;
    }
    if (cells) {
        wt_write_text(cells, WT_STRING, text, length);
    }
    wt_bdi_advance(reader);
    wt_bdi_draft_locate(&reader->draft, start.mark, bdi_since(reader, start));
}

static void read_boolean(bdi_reader *reader) {
    bdi_start start = bdi_here(reader);
    wt_build_cell(reader->out, WT_CELL(WT_BOOLEAN, bdi_sees(reader, BDI_TOKEN_TRUE), 1));
    wt_bdi_advance(reader);
    wt_bdi_draft_locate(&reader->draft, start.mark, bdi_since(reader, start));
}

static void read_bracketed(bdi_reader *reader) {
    bdi_token opener = reader->token;
    wt_bdi_advance(reader);
    wt_bdi_read_term(reader);
    wt_bdi_expect_closer(reader, opener, "an operator or ')'");
}

void wt_bdi_read_operand(bdi_reader *reader) {
    switch (reader->token.kind) {
    case BDI_TOKEN_NUMBER:
        read_number(reader);
        break;
    case BDI_TOKEN_STRING:
        read_string(reader);
        break;
    case BDI_TOKEN_TRUE:
    case BDI_TOKEN_FALSE:
        read_boolean(reader);
        break;
    case BDI_TOKEN_OPEN_ROUND:
        read_bracketed(reader);
        break;
    case BDI_TOKEN_OPEN_SQUARE:
        wt_bdi_read_list(reader);
        break;
    case BDI_TOKEN_OPEN_BRACE:
        wt_bdi_read_quoted(reader);
        break;
    case BDI_TOKEN_ACHIEVE:
        wt_bdi_fail(reader, reader->token.span, "wrong-operator",
                    "'!' starts a goal, which cannot stand here; to deny a condition, write 'not'");
        break;
    default:
        wt_bdi_read_literal(reader, "a name, a variable, a number, a string or a list");
    }
}

// Takes the operator, and starts its compound in front of the operand at `start`, if there is one.
static void open_operator(bdi_reader *reader, bdi_start start) {
    wits_span span = reader->token.span;
    wt_bdi_draft_insert(&reader->draft, start.mark, WT_COMPOUND, reader->text + span.begin,
                        span.end - span.begin, span);
    wt_bdi_draft_locate(&reader->draft, start.mark, (wits_span){start.begin, span.end});
    wt_bdi_advance(reader);
}

// A line that starts `+b` or `-!g` is a step or a plan after a forgotten `;` or `.`, not a sum.
static bool sign_starts_something(const bdi_reader *reader) {
    bdi_token next = bdi_token_after(reader, reader->token);
    const char *name = reader->text + next.span.begin;
    if (next.kind == BDI_TOKEN_ACHIEVE || next.kind == BDI_TOKEN_TEST) {
        return true;
    }
    if (!reader->token.starts_line || reader->in_arguments ||
        next.span.begin != reader->token.span.end) {
        return false;
    }
    return next.kind == BDI_TOKEN_TILDE ||
           (next.kind == BDI_TOKEN_PLUS && bdi_sees(reader, BDI_TOKEN_MINUS)) ||
           (next.kind == BDI_TOKEN_NAME && !memchr(name, '.', next.span.end - next.span.begin));
}

static bool sees_operator(const bdi_reader *reader, level at) {
    switch (at) {
    case DISJUNCTION:
        return bdi_sees(reader, BDI_TOKEN_OR);
    case CONJUNCTION:
        return bdi_sees(reader, BDI_TOKEN_AND);
    case SUM:
        return (bdi_sees(reader, BDI_TOKEN_PLUS) || bdi_sees(reader, BDI_TOKEN_MINUS)) &&
               !sign_starts_something(reader);
    case PRODUCT:
        return bdi_sees(reader, BDI_TOKEN_PRODUCT);
    default:
        return bdi_sees(reader, BDI_TOKEN_POWER);
    }
}

// Settles the last term as an operand at this level.
static void take_operand(bdi_reader *reader, level at, bdi_start start) {
    wt_term operand = bdi_written(reader, start);
    if (at <= NEGATION) {
        wt_bdi_place(reader, start);
    } else if (wt_is(operand, WT_STRING) || wt_is(operand, WT_CONS) || wt_is(operand, WT_EMPTY)) {
        wt_bdi_fail(reader, bdi_since(reader, start), "not-a-number",
                    "arithmetic takes only numbers; join strings or lists with .concat");
    }
}

// Finishes `count` operators, each of which is the second operand of the one before.
static void close_chain(bdi_reader *reader, uint32_t mark, uint32_t count) {
    wt_builder *out = reader->out;
    for (; count > 0 && bdi_reader_ok(reader); count--) {
        out->cells[mark] = WT_CELL(WT_COMPOUND, 2, out->count - mark);
        if (reader->draft.keeps_spans) {
            reader->draft.spans.items[mark].end = reader->previous_end;
        }
        mark = (uint32_t)(wt_after(wt_first_arg(out->cells + mark)) - out->cells);
    }
}

static void read_rightwards(bdi_reader *reader, level at) {
    uint32_t mark = reader->out->count;
    uint32_t count = 0;
    for (;; count++) {
        bdi_start operand = bdi_here(reader);
        read_level(reader, at + 1);
        bool more = sees_operator(reader, at);
        if (more || count > 0) {
            take_operand(reader, at, operand);
        }
        if (!more) {
            break;
        }
        open_operator(reader, operand);
    }
    close_chain(reader, mark, count);
}

// Each operator buries all that came before it one level deeper.
static void read_leftwards(bdi_reader *reader, level at) {
    bdi_start start = bdi_here(reader);
    uint32_t deepest_before = reader->deepest;
    reader->deepest = reader->depth;
    read_level(reader, at + 1);
    while (sees_operator(reader, at)) {
        if (++reader->deepest > BDI_DEEPEST_SYNTAX) {
            wt_bdi_fail_too_deep(reader);
        }
        take_operand(reader, at, start);
        open_operator(reader, start);
        bdi_start operand = bdi_here(reader);
        read_level(reader, at + 1);
        take_operand(reader, at, operand);
        wt_bdi_close(reader, start);
    }
    reader->deepest = WT_MAX(reader->deepest, deepest_before);
}

static void read_relation(bdi_reader *reader) {
    bdi_start start = bdi_here(reader);
    read_level(reader, SUM);
    if (!bdi_sees(reader, BDI_TOKEN_RELATION)) {
        return;
    }
    open_operator(reader, start);
    read_level(reader, SUM);
    wt_bdi_close(reader, start);
    if (bdi_sees(reader, BDI_TOKEN_RELATION)) {
        wt_bdi_fail(reader, reader->token.span, "chained-comparison",
                    "comparisons cannot be chained; write each in full, joined by '&'");
    }
}

static bool sees_prefix(const bdi_reader *reader, level at) {
    return at == NEGATION ? bdi_sees(reader, BDI_TOKEN_NOT)
                          : bdi_sees(reader, BDI_TOKEN_MINUS) || bdi_sees(reader, BDI_TOKEN_PLUS);
}

// `not` or a sign, and what it applies to.
static void read_prefixed(bdi_reader *reader, level at) {
    if (!wt_bdi_enter(reader)) {
        return;
    }
    bdi_start start = bdi_here(reader);
    bool minus = bdi_sees(reader, BDI_TOKEN_MINUS);
    open_operator(reader, start);
    if (sees_prefix(reader, at) && !reader->jason1) {
        wt_bdi_fail(reader, reader->token.span, "doubled-operator",
                    "two of these in a row need brackets, as in '%s'",
                    at == NEGATION ? "not (not p)" : "-(-X)");
    }
    bdi_start operand = bdi_here(reader);
    read_level(reader, at);
    take_operand(reader, at, operand);
    wt_term value = bdi_written(reader, operand);
    if (at == SIGN && wt_is_number(value)) {
        double number = wt_number_of(value);
        reader->out->count = start.mark;
        wt_build_number(reader->out, minus ? -number : number);
        wt_bdi_draft_locate(&reader->draft, start.mark, bdi_since(reader, start));
    } else {
        wt_bdi_close(reader, start);
    }
    reader->depth--;
}

static void read_level(bdi_reader *reader, level at) {
    if ((at == NEGATION || at == SIGN) && sees_prefix(reader, at)) {
        read_prefixed(reader, at);
    } else if (at == NEGATION || at == RELATION) {
        read_relation(reader);
    } else if (at == SIGN) {
        wt_bdi_read_operand(reader);
    } else if ((at == SUM || at == PRODUCT) && !reader->jason1) {
        read_leftwards(reader, at);
    } else {
        read_rightwards(reader, at);
    }
}

void wt_bdi_read_term(bdi_reader *reader) {
    if (wt_bdi_enter(reader)) {
        read_level(reader, DISJUNCTION);
        reader->depth--;
    }
}

void wt_bdi_read_item(bdi_reader *reader) {
    read_level(reader, CONJUNCTION);
}

void wt_bdi_read_formula(bdi_reader *reader) {
    bdi_start start = bdi_here(reader);
    wt_bdi_read_term(reader);
    wt_term formula = bdi_written(reader, start);
    if (wt_is_number(formula) || wt_is(formula, WT_STRING)) {
        wt_bdi_fail(reader, bdi_since(reader, start), "not-a-formula",
                    "a number or a string cannot stand alone here; compare it with something, or "
                    "pass it to an action such as .print");
    }
    wt_bdi_place(reader, start);
}
