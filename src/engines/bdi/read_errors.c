// Tells what a stray token most likely means, and what to write instead.
#include "base/text.h"
#include "engines/bdi/reader.h"

enum {
    LONGEST_QUOTE = 40
};

void wt_bdi_fail(bdi_reader *reader, wits_span span, const char *code, const char *format, ...) {
    if (reader->failed) {
        return;
    }
    char message[WT_LONGEST_MESSAGE];
    va_list args;
    va_start(args, format);
    wt_format_message(message, format, args);
    va_end(args);
    if (reader->reporter) {
        wt_error(reader->reporter, span, code, "%s", message);
    } else if (reader->why) {
        wt_buffer_add_string(reader->why, message);
    }
    reader->failed = true;
    reader->failed_at = reader->token;
    reader->token.kind = BDI_TOKEN_END;
}

static void fail_at_token(bdi_reader *reader, const char *code, const char *message) {
    wt_bdi_fail(reader, reader->token.span, code, "%s", message);
}

// Where something that was left out belongs.
static wits_span gap(const bdi_reader *reader) {
    return (wits_span){reader->previous_end, reader->previous_end};
}

static bool is_keyword(const bdi_reader *reader) {
    return reader->token.kind >= BDI_TOKEN_TRUE &&
           wt_is_letter(reader->text[reader->token.span.begin]);
}

void wt_bdi_fail_expecting(bdi_reader *reader, const char *wanted) {
    bdi_token token = reader->token;
    const char *text = reader->text + token.span.begin;
    int length =
        (int)wt_utf8_whole_length(text, WT_MIN(token.span.end - token.span.begin, LONGEST_QUOTE));
    if (token.kind == BDI_TOKEN_MISTAKE) {
        fail_at_token(reader, token.mistake->code, token.mistake->message);
    } else if (token.kind == BDI_TOKEN_END) {
        wt_bdi_fail(reader, gap(reader), "unexpected-end", "expected %s, but the text ends here",
                    wanted);
    } else {
        wt_bdi_fail(reader, token.span, "unexpected-token", "expected %s, but found %s'%.*s'",
                    wanted, is_keyword(reader) ? "the reserved word " : "", length, text);
    }
}

void wt_bdi_fail_too_deep(bdi_reader *reader) {
    wt_bdi_fail(reader, reader->token.span, "too-deep",
                "this nests more than %d deep; split it into smaller parts", BDI_DEEPEST_SYNTAX);
}

void wt_bdi_need_jason3(bdi_reader *reader, const char *feature) {
    if (reader->jason1) {
        wt_bdi_fail(reader, reader->token.span, "not-in-dialect",
                    "jason1 has no %s; use the dialect jason3", feature);
    }
}

static bool sees_step(const bdi_reader *reader) {
    switch (reader->token.kind) {
    case BDI_TOKEN_NAME:
    case BDI_TOKEN_VARIABLE:
    case BDI_TOKEN_TRUE:
    case BDI_TOKEN_FALSE:
    case BDI_TOKEN_NOT:
    case BDI_TOKEN_IF:
    case BDI_TOKEN_FOR:
    case BDI_TOKEN_WHILE:
    case BDI_TOKEN_TILDE:
    case BDI_TOKEN_ACHIEVE:
    case BDI_TOKEN_SPAWN:
    case BDI_TOKEN_TEST:
    case BDI_TOKEN_PLUS:
    case BDI_TOKEN_MINUS:
        return !wt_bdi_sees_plan(reader);
    default:
        return false;
    }
}

void wt_bdi_expect_closer(bdi_reader *reader, bdi_token opener, const char *wanted) {
    bdi_token_kind closer = opener.kind + (BDI_TOKEN_CLOSE_ROUND - BDI_TOKEN_OPEN_ROUND);
    if (wt_bdi_accept(reader, closer)) {
        return;
    }
    bdi_token_kind kind = reader->token.kind;
    bool brace = opener.kind == BDI_TOKEN_OPEN_BRACE;
    if (brace && kind == BDI_TOKEN_STOP &&
        bdi_token_after(reader, reader->token).kind == BDI_TOKEN_CLOSE_BRACE) {
        fail_at_token(reader, "stop-in-braces", "no full stop goes inside braces; remove it");
    } else if (kind == BDI_TOKEN_END || kind == BDI_TOKEN_STOP || kind == BDI_TOKEN_SEMICOLON ||
               kind == BDI_TOKEN_ARROW || kind == BDI_TOKEN_RULE || kind == BDI_TOKEN_COLON ||
               (kind == BDI_TOKEN_OPEN_BRACE && !brace) || bdi_token_closes(kind) ||
               wt_bdi_sees_plan(reader)) {
        wt_bdi_fail(reader, opener.span, "unclosed-bracket",
                    "this '%c' is never closed; add a '%c'", reader->text[opener.span.begin],
                    ")]}"[closer - BDI_TOKEN_CLOSE_ROUND]);
    } else {
        wt_bdi_fail_expecting(reader, wanted);
    }
}

void wt_bdi_check_step_end(bdi_reader *reader) {
    if (bdi_sees(reader, BDI_TOKEN_COMMA)) {
        fail_at_token(reader, "missing-semicolon", "steps are separated by ';', not by ','");
    } else if (wt_bdi_spells(reader, reader->token, "is")) {
        fail_at_token(reader, "wrong-operator", "a variable gets its value with '=', not 'is'");
    } else if (sees_step(reader)) {
        wt_bdi_fail(reader, gap(reader), "missing-semicolon",
                    "a ';' is missing after this step, or a '.' if it is the plan's last");
    }
}

#define AFTER(part) (1U << BDI_AFTER_##part)

static const struct {
    uint32_t after; // A bit for each bdi_item_part.
    const char *token;
    bdi_mistake mistake;
} strays[] = {
    {AFTER(BELIEF),
     "<-",
     {"wrong-arrow", "a rule is written with ':-'; a plan starts with a trigger such as '+!goal'"}},
    {AFTER(BELIEF),
     ":",
     {"wrong-arrow", "a rule is written with ':-'; a plan starts with a trigger such as '+!goal'"}},
    {AFTER(GOAL), "<-", {"missing-trigger", "a plan for a goal starts with '+!'; add the '+'"}},
    {AFTER(GOAL), ":", {"missing-trigger", "a plan for a goal starts with '+!'; add the '+'"}},
    {AFTER(TRIGGER) | AFTER(CONTEXT),
     ":-",
     {"wrong-arrow", "a plan's steps follow '<-'; ':-' is for rules"}},
    {AFTER(TRIGGER), "<=", {"wrong-arrow", "a plan's steps follow '<-'"}},
    {AFTER(TRIGGER), "<", {"wrong-arrow", "a plan's steps follow '<-', with no space inside it"}},
    {AFTER(TRIGGER), "=", {"wrong-arrow", "a plan's steps follow '<-'"}},
    {AFTER(RULE) | AFTER(CONTEXT),
     ",",
     {"wrong-operator", "conditions are joined by '&', not by ','"}},
    {AFTER(RULE) | AFTER(CONTEXT), "and", {"wrong-operator", "'and' is written '&'"}},
    {AFTER(RULE) | AFTER(CONTEXT), "or", {"wrong-operator", "'or' is written '|'"}},
    {AFTER(RULE) | AFTER(CONTEXT),
     "is",
     {"wrong-operator", "a variable gets its value with '=', not 'is'"}},
    {AFTER(RULE), ";", {"wrong-operator", "a rule ends with '.', and its 'or' is written '|'"}},
    {AFTER(BELIEF) | AFTER(GOAL),
     ";",
     {"stray-semicolon", "a belief or a goal ends with '.'; if this is a step, the full stop "
                         "before it should be a ';'"}},
    {AFTER(STEP),
     "<-",
     {"missing-full-stop", "a new plan seems to start before this; end the one above with '.'"}},
};

static const char *const item_names[] = {"belief", "rule", "goal", "plan", "plan", "plan"};
static const char *const continuations[] = {
    "'.' or ':-'",      "'&', '|' or '.'",       "'.'",
    "':', '<-' or '.'", "'&', '|', '<-' or '.'", "';' or '.'"};

void wt_bdi_expect_stop(bdi_reader *reader, bdi_item_part after) {
    if (reader->failed || wt_bdi_accept(reader, BDI_TOKEN_STOP)) {
        return;
    }
    for (size_t i = 0; i < WT_COUNT(strays); i++) {
        if (strays[i].after >> after & 1 && wt_bdi_spells(reader, reader->token, strays[i].token)) {
            fail_at_token(reader, strays[i].mistake.code, strays[i].mistake.message);
            return;
        }
    }
    bool in_head = after == BDI_AFTER_TRIGGER || after == BDI_AFTER_CONTEXT;
    bool item_follows = wt_bdi_sees_plan(reader) || sees_step(reader) ||
                        (reader->token.starts_line && bdi_sees(reader, BDI_TOKEN_OPEN_BRACE));
    if (in_head && sees_step(reader)) {
        wt_bdi_fail(reader, gap(reader), "missing-arrow",
                    "a '<-' is missing before the plan's steps, or %s before a condition",
                    after == BDI_AFTER_TRIGGER ? "a ':'" : "an '&'");
    } else if (bdi_sees(reader, BDI_TOKEN_END) || item_follows) {
        reader->resume_there = reader->token.starts_line;
        wt_bdi_fail(reader, gap(reader), "missing-full-stop",
                    "a '.' is missing at the end of this %s%s", item_names[after],
                    after == BDI_AFTER_RULE ? ", or an '&' between its conditions" : "");
    } else if (bdi_token_closes(reader->token.kind)) {
        wt_bdi_fail(reader, reader->token.span, "stray-bracket",
                    "this '%c' closes nothing; remove it, or add the bracket that opens it",
                    reader->text[reader->token.span.begin]);
    } else {
        wt_bdi_fail_expecting(reader, continuations[after]);
    }
}
