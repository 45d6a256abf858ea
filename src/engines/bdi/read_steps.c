// Reads the steps of a body. Each step goes in as an item of a list that is still open, so steps
// in round brackets simply join those around them.
#include "engines/bdi/reader.h"

static uint32_t read_steps(bdi_reader *reader, bool in_braces, uint32_t *last);

static void close_body(bdi_reader *reader, bdi_start start, bool has_tail) {
    wt_bdi_close_list(reader, start, has_tail);
    wt_bdi_open(reader, start, BDI_BODY);
    wt_bdi_close(reader, start);
}

static bool open_bracket(bdi_reader *reader, bdi_token_kind kind, const char *code,
                         const char *advice) {
    if (bdi_sees(reader, BDI_TOKEN_MISTAKE)) {
        wt_bdi_fail_expecting(reader, advice);
    } else if (!wt_bdi_accept(reader, kind)) {
        wt_bdi_fail(reader, reader->token.span, code, "%s", advice);
    }
    return !reader->failed;
}

static void read_condition(bdi_reader *reader) {
    bdi_token opener = reader->token;
    if (open_bracket(reader, BDI_TOKEN_OPEN_ROUND, "missing-bracket",
                     "the condition goes in round brackets, as in 'if (X > 0) { ... }'")) {
        wt_bdi_read_formula(reader);
        wt_bdi_expect_closer(reader, opener, "'&', '|' or ')'");
    }
}

static void read_block(bdi_reader *reader) {
    bdi_token opener = reader->token;
    if (open_bracket(reader, BDI_TOKEN_OPEN_BRACE, "missing-bracket",
                     "the steps go in braces, even if there is only one: '{ ... }'")) {
        wt_bdi_read_body(reader, BDI_BODY_OF_BLOCK);
        wt_bdi_expect_closer(reader, opener, "';' or '}'");
    }
}

static void read_control(bdi_reader *reader, const char *name);

static void read_alternative(bdi_reader *reader) {
    bdi_start start = bdi_here(reader);
    if (bdi_sees(reader, BDI_TOKEN_ELIF)) {
        read_control(reader, ".if_then_else");
        close_body(reader, start, false);
    } else if (wt_bdi_accept(reader, BDI_TOKEN_ELSE)) {
        if (bdi_sees(reader, BDI_TOKEN_IF)) {
            wt_bdi_fail(reader, (wits_span){start.begin, reader->token.span.end}, "else-if",
                        "there is no 'else if'; write %s",
                        reader->jason1 ? "'else { if (...) { ... } }'" : "'elif'");
        }
        read_block(reader);
    } else if (wt_bdi_spells(reader, reader->token, "elif") &&
               bdi_token_after(reader, reader->token).kind == BDI_TOKEN_OPEN_ROUND) {
        wt_bdi_need_jason3(reader, "'elif'");
    }
}

// keyword ( formula ) { body }
static void read_control(bdi_reader *reader, const char *name) {
    if (!wt_bdi_enter(reader)) {
        return;
    }
    bool is_if = bdi_sees(reader, BDI_TOKEN_IF) || bdi_sees(reader, BDI_TOKEN_ELIF);
    wt_bdi_add_item(reader);
    bdi_start start = bdi_here(reader);
    wt_bdi_advance(reader);
    wt_bdi_open(reader, start, name);
    read_condition(reader);
    read_block(reader);
    if (is_if) {
        read_alternative(reader);
    }
    wt_bdi_close(reader, start);
    reader->depth--;
}

// Takes the tokens of a step's operator. NULL if there is none.
static const char *read_operator(bdi_reader *reader) {
    bdi_token second = bdi_token_after(reader, reader->token);
    bool doubled = second.kind == reader->token.kind;
    if (doubled && (second.kind == BDI_TOKEN_PLUS || second.kind == BDI_TOKEN_MINUS)) {
        wt_bdi_need_jason3(reader, "'++' or '--'");
    }
    if (wt_bdi_accept(reader, BDI_TOKEN_PLUS)) {
        const char *longer = doubled                              ? "++"
                             : wt_bdi_spells(reader, second, ">") ? "+>"
                             : wt_bdi_spells(reader, second, "<") ? "+"
                                                                  : NULL;
        if (longer) {
            wt_bdi_advance(reader);
        }
        return longer ? longer : "+";
    }
    if (second.kind != BDI_TOKEN_NUMBER && wt_bdi_accept(reader, BDI_TOKEN_MINUS)) {
        return wt_bdi_accept(reader, BDI_TOKEN_PLUS)    ? "-+"
               : wt_bdi_accept(reader, BDI_TOKEN_MINUS) ? "--"
                                                        : "-";
    }
    return wt_bdi_accept(reader, BDI_TOKEN_ACHIEVE) ? "!"
           : wt_bdi_accept(reader, BDI_TOKEN_SPAWN) ? "!!"
           : wt_bdi_accept(reader, BDI_TOKEN_TEST)  ? "?"
                                                    : NULL;
}

static void read_change(bdi_reader *reader) {
    bdi_start start = bdi_here(reader);
    if (bdi_sees(reader, BDI_TOKEN_OPEN_BRACE) || bdi_sees(reader, BDI_TOKEN_OPEN_ROUND)) {
        wt_bdi_read_operand(reader);
        wt_bdi_place(reader, start);
    } else if (bdi_sees(reader, BDI_TOKEN_ACHIEVE)) {
        wt_bdi_fail(reader, (wits_span){reader->previous_end - 1, reader->token.span.end},
                    "trigger-as-step",
                    "this starts a plan, and is no step; to pursue a goal, write '!' alone");
    } else {
        wt_bdi_read_head(reader, "a belief");
    }
}

static void read_operated(bdi_reader *reader, bdi_start start, const char *symbol) {
    wt_bdi_open(reader, start, BDI_STEP);
    wt_bdi_add_atom(reader, symbol, bdi_since(reader, start));
    if (symbol[0] == '?') {
        wt_bdi_read_formula(reader);
    } else if (symbol[0] == '!') {
        wt_bdi_read_head(reader, "a goal");
    } else {
        read_change(reader);
    }
    wt_bdi_close(reader, start);
}

static void read_simple(bdi_reader *reader) {
    uint32_t item = reader->out->count;
    wt_bdi_add_item(reader);
    bdi_start start = bdi_here(reader);
    const char *symbol = read_operator(reader);
    if (symbol && symbol[0] == '!' && wt_bdi_accept(reader, BDI_TOKEN_TRUE)) {
        reader->out->count = item;
        return;
    }
    if (symbol) {
        read_operated(reader, start, symbol);
        return;
    }
    wt_bdi_read_formula(reader);
    wt_term step = bdi_written(reader, start);
    if (*step == WT_CELL(WT_BOOLEAN, 1, 1)) {
        reader->out->count = item;
    } else if (bdi_is(step, "+", 2) || bdi_is(step, "-", 2)) {
        wt_bdi_fail(reader, bdi_since(reader, start), "missing-semicolon",
                    "this reads as a sum, which is no step; put a ';' before the '%s'",
                    wt_text_of(wt_name(step)));
    }
}

static bool ends_steps(bdi_token_kind kind) {
    return kind == BDI_TOKEN_END || kind == BDI_TOKEN_STOP || bdi_token_closes(kind);
}

// Round brackets hold steps, unless an operator follows them, as in `(X + 1) > 2`.
static bool sees_group(const bdi_reader *reader) {
    return bdi_sees(reader, BDI_TOKEN_OPEN_ROUND) && !reader->jason1 &&
           !bdi_token_is_infix(wt_bdi_skip_brackets(reader, reader->token).kind);
}

static void read_group(bdi_reader *reader) {
    if (wt_bdi_enter(reader)) {
        bdi_token opener = reader->token;
        uint32_t last = 0;
        wt_bdi_advance(reader);
        read_steps(reader, false, &last);
        wt_bdi_expect_closer(reader, opener, "';' or ')'");
        reader->depth--;
    }
}

static void read_fork(bdi_reader *reader, bdi_token_kind kind);

static void read_branch(bdi_reader *reader, bdi_token_kind kind) {
    if (kind == BDI_TOKEN_FORK_OR) {
        read_fork(reader, BDI_TOKEN_FORK_AND);
    } else if (sees_group(reader)) {
        read_group(reader);
    } else {
        read_simple(reader);
    }
}

// branch {operator branch}
static void read_fork(bdi_reader *reader, bdi_token_kind kind) {
    bdi_start start = bdi_here(reader);
    read_branch(reader, kind);
    if (!bdi_sees(reader, kind)) {
        return;
    }
    wt_bdi_need_jason3(reader, "'|&|' or '|||'");
    close_body(reader, start, false);
    uint32_t mode = reader->out->count;
    wt_bdi_add_atom(reader, kind == BDI_TOKEN_FORK_OR ? "or" : "and", reader->token.span);
    wt_bdi_draft_rotate(&reader->draft, start.mark, mode);
    wt_bdi_open(reader, start, ".fork");
    while (wt_bdi_accept(reader, kind)) {
        bdi_start branch = bdi_here(reader);
        read_branch(reader, kind);
        close_body(reader, branch, false);
    }
    wt_bdi_close(reader, start);
    wt_bdi_draft_insert(&reader->draft, start.mark, WT_CONS, NULL, 0, bdi_since(reader, start));
}

// Returns whether the step needs a semicolon before the next.
static bool read_step(bdi_reader *reader) {
    switch (reader->token.kind) {
    case BDI_TOKEN_IF:
        read_control(reader, ".if_then_else");
        return false;
    case BDI_TOKEN_FOR:
        read_control(reader, ".foreach");
        return false;
    case BDI_TOKEN_WHILE:
        read_control(reader, ".loop");
        return false;
    case BDI_TOKEN_ELSE:
    case BDI_TOKEN_ELIF:
        wt_bdi_fail(reader, reader->token.span, "stray-else",
                    "this must come straight after the '}' of an 'if', with no ';' between");
        return true;
    case BDI_TOKEN_SEMICOLON:
        wt_bdi_fail(reader, reader->token.span, "stray-semicolon",
                    "there is no step before this ';'; remove it");
        return true;
    default:
        read_fork(reader, BDI_TOKEN_FORK_OR);
        return true;
    }
}

static bool sees_plain_change(const bdi_reader *reader) {
    return (bdi_sees(reader, BDI_TOKEN_PLUS) || bdi_sees(reader, BDI_TOKEN_MINUS)) &&
           bdi_token_after(reader, reader->token).kind != BDI_TOKEN_PLUS;
}

// A plan that follows a forgotten full stop, rather than a step that was written `+!g`.
static bool sees_next_plan(const bdi_reader *reader) {
    if (!wt_bdi_sees_plan(reader)) {
        return false;
    }
    bdi_token name = bdi_token_after(reader, bdi_token_after(reader, reader->token));
    bdi_token_kind after = wt_bdi_skip_literal(reader, name).kind;
    return after != BDI_TOKEN_SEMICOLON && !ends_steps(after);
}

// Returns how many steps were written in the text. `last` gets the mark of the last one's item.
static uint32_t read_steps(bdi_reader *reader, bool in_braces, uint32_t *last) {
    uint32_t count = 0;
    while (!ends_steps(reader->token.kind)) {
        if (count > 0 && sees_next_plan(reader)) {
            break;
        }
        // Jason 1 lets a block that opens with a belief change leave out the first semicolon.
        bool excused = reader->jason1 && in_braces && count == 0 && sees_plain_change(reader);
        *last = reader->out->count;
        count++;
        bool needs_semicolon = read_step(reader) && !excused;
        if (!wt_bdi_accept(reader, BDI_TOKEN_SEMICOLON) && needs_semicolon) {
            wt_bdi_check_step_end(reader);
            break;
        }
    }
    return count;
}

// Whether the item at `last` is the final one, and a plain variable.
static bool ends_in_variable(const bdi_reader *reader, uint32_t last) {
    const wt_builder *out = reader->out;
    return bdi_reader_ok(reader) && last < out->count &&
           wt_is(out->cells + last + 1, WT_VARIABLE) &&
           last + 1 + wt_size(out->cells + last + 1) == out->count;
}

void wt_bdi_read_body(bdi_reader *reader, bdi_body_kind kind) {
    bdi_start start = bdi_here(reader);
    bool in_braces = kind == BDI_BODY_OF_BLOCK || kind == BDI_BODY_QUOTED;
    uint32_t last = start.mark;
    if (read_steps(reader, in_braces, &last) == 0 && !in_braces) {
        wt_bdi_fail(reader, reader->token.span, "empty-body",
                    "no step follows the '<-'; add one, or leave the arrow out");
    }
    bool alone = last == start.mark;
    bool unwrap = (kind == BDI_BODY_OF_QUOTED_PLAN || (kind == BDI_BODY_QUOTED && !alone)) &&
                  ends_in_variable(reader, last);
    if (unwrap) {
        // The item's own cell goes, which leaves the variable as the rest of the list.
        wt_bdi_draft_rotate(&reader->draft, last, last + 1);
        reader->out->count--;
    }
    if (!unwrap || !alone) {
        close_body(reader, start, unwrap);
    }
}
