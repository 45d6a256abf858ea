// Reads triggers, plans and rules, in a file or quoted in braces.
#include "engines/bdi/reader.h"

static bool starts_plan(bdi_token_kind kind) {
    return kind == BDI_TOKEN_LABEL || kind == BDI_TOKEN_PLUS || kind == BDI_TOKEN_MINUS ||
           kind == BDI_TOKEN_CARET;
}

bdi_token wt_bdi_skip_literal(const bdi_reader *reader, bdi_token token) {
    for (;;) {
        if (token.kind == BDI_TOKEN_OPEN_ROUND || token.kind == BDI_TOKEN_OPEN_SQUARE) {
            token = wt_bdi_skip_brackets(reader, token);
        } else if (token.kind == BDI_TOKEN_NAME || token.kind == BDI_TOKEN_VARIABLE ||
                   token.kind == BDI_TOKEN_SPACE || token.kind == BDI_TOKEN_TILDE) {
            token = bdi_token_after(reader, token);
        } else {
            return token;
        }
    }
}

// `+!`, `-?`, `^` and `@` cannot start a step, and `+b` does not if `:` or `<-` follows it.
bool wt_bdi_sees_plan(const bdi_reader *reader) {
    if (!bdi_sees(reader, BDI_TOKEN_PLUS) && !bdi_sees(reader, BDI_TOKEN_MINUS)) {
        return starts_plan(reader->token.kind);
    }
    bdi_token next = bdi_token_after(reader, reader->token);
    if (next.kind == BDI_TOKEN_ACHIEVE || next.kind == BDI_TOKEN_TEST) {
        return true;
    }
    bdi_token_kind after = wt_bdi_skip_literal(reader, next).kind;
    return after == BDI_TOKEN_COLON || after == BDI_TOKEN_ARROW || after == BDI_TOKEN_CONDITION;
}

void wt_bdi_read_head(bdi_reader *reader, const char *wanted) {
    bdi_start start = bdi_here(reader);
    if (bdi_sees(reader, BDI_TOKEN_TRUE) || bdi_sees(reader, BDI_TOKEN_FALSE)) {
        wt_bdi_add_atom(reader, bdi_sees(reader, BDI_TOKEN_TRUE) ? "true" : "false",
                        reader->token.span);
        wt_bdi_advance(reader);
    } else {
        wt_bdi_read_literal(reader, wanted);
        wt_bdi_place(reader, start);
    }
}

// (+ | -) [! | ?] literal, or ^! literal
void wt_bdi_read_trigger(bdi_reader *reader) {
    bdi_start start = bdi_here(reader);
    if (!starts_plan(reader->token.kind) || bdi_sees(reader, BDI_TOKEN_LABEL)) {
        wt_bdi_fail_expecting(reader, "a trigger such as '+!goal' or '+belief'");
        return;
    }
    char symbol[3] = {reader->text[start.begin]};
    wt_bdi_advance(reader);
    if (symbol[0] == '^' && !bdi_sees(reader, BDI_TOKEN_ACHIEVE)) {
        wt_bdi_fail_expecting(reader, "'!' after '^', as only goals have states");
    } else if (bdi_sees(reader, BDI_TOKEN_ACHIEVE) || bdi_sees(reader, BDI_TOKEN_TEST)) {
        symbol[1] = reader->text[reader->token.span.begin];
        wt_bdi_advance(reader);
    }
    wt_bdi_open(reader, start, BDI_TRIGGER);
    wt_bdi_add_atom(reader, symbol, bdi_since(reader, start));
    wt_bdi_read_head(reader, symbol[1] ? "the name of a goal" : "the name of a belief");
    wt_bdi_close(reader, start);
}

static void read_label(bdi_reader *reader) {
    if (!wt_bdi_accept(reader, BDI_TOKEN_LABEL)) {
        wt_bdi_add_cell(reader, *wt_nil());
        return;
    }
    bdi_start start = bdi_here(reader);
    if (bdi_sees(reader, BDI_TOKEN_OPEN_SQUARE)) {
        wt_bdi_need_jason3(reader, "labels without a name");
        wt_bdi_add_cell(reader, *wt_nil());
        wt_bdi_read_annotations(reader, start);
        return;
    }
    wt_bdi_read_head(reader, "a label after '@'");
    if (!reader->jason1 && wt_arity(wt_bare(bdi_written(reader, start))) > 0) {
        wt_bdi_fail(reader, bdi_since(reader, start), "label-arguments",
                    "a label takes no arguments; put them in square brackets, as annotations");
    }
}

static void read_optional(bdi_reader *reader, bdi_token_kind kind, wt_cell absent,
                          bdi_item_part *after) {
    if (wt_bdi_accept(reader, kind)) {
        wt_bdi_read_formula(reader);
        *after = BDI_AFTER_CONTEXT;
    } else {
        wt_bdi_add_cell(reader, absent);
    }
}

// [: formula] [<: formula] [<- body]
static bdi_item_part read_after_trigger(bdi_reader *reader, bdi_body_kind kind) {
    bdi_item_part after = BDI_AFTER_TRIGGER;
    read_optional(reader, BDI_TOKEN_COLON, WT_CELL(WT_BOOLEAN, 1, 1), &after);
    if (bdi_sees(reader, BDI_TOKEN_CONDITION)) {
        wt_bdi_need_jason3(reader, "goal conditions");
    }
    uint32_t condition = reader->out->count;
    read_optional(reader, BDI_TOKEN_CONDITION, *wt_nil(), &after);
    bdi_start body = {reader->out->count, reader->previous_end};
    if (wt_bdi_accept(reader, BDI_TOKEN_ARROW)) {
        wt_bdi_read_body(reader, kind);
        after = BDI_AFTER_STEP;
    } else {
        wt_bdi_open(reader, body, BDI_BODY);
        wt_bdi_add_cell(reader, WT_CELL(WT_EMPTY, 0, 1));
        wt_bdi_close(reader, body);
    }
    wt_bdi_draft_rotate(&reader->draft, condition, body.mark);
    return after;
}

// After a plan, a brace starts sub-plans unless it starts a directive.
bool wt_bdi_sees_subplans(const bdi_reader *reader) {
    if (!bdi_sees(reader, BDI_TOKEN_OPEN_BRACE)) {
        return false;
    }
    bdi_token_kind next = bdi_token_after(reader, reader->token).kind;
    return starts_plan(next) || next == BDI_TOKEN_CLOSE_BRACE;
}

static void read_subplans(bdi_reader *reader) {
    bdi_start start = {reader->out->count, reader->previous_end};
    if (wt_bdi_sees_subplans(reader) && wt_bdi_enter(reader)) {
        bdi_token opener = reader->token;
        wt_bdi_need_jason3(reader, "sub-plans");
        wt_bdi_advance(reader);
        reader->open_subplans++;
        while (starts_plan(reader->token.kind)) {
            wt_bdi_add_item(reader);
            wt_bdi_read_plan(reader, true);
        }
        wt_bdi_expect_closer(reader, opener, "another plan or '}'");
        reader->open_subplans -= !reader->failed;
        reader->depth--;
    }
    wt_bdi_close_list(reader, start, false);
}

void wt_bdi_read_plan(bdi_reader *reader, bool needs_stop) {
    bdi_start start = bdi_here(reader);
    wt_bdi_open(reader, start, BDI_PLAN);
    read_label(reader);
    wt_bdi_read_trigger(reader);
    bdi_item_part after = read_after_trigger(reader, BDI_BODY_OF_PLAN);
    if (needs_stop || !bdi_sees(reader, BDI_TOKEN_END)) {
        wt_bdi_expect_stop(reader, after);
    }
    read_subplans(reader);
    wt_bdi_close(reader, start);
}

void wt_bdi_read_clause(bdi_reader *reader) {
    bdi_start start = bdi_here(reader);
    wt_bdi_read_head(reader, "a belief, a rule, a goal or a plan");
    if (wt_bdi_accept(reader, BDI_TOKEN_RULE)) {
        wt_bdi_open(reader, start, BDI_RULE);
        wt_bdi_read_formula(reader);
        wt_bdi_close(reader, start);
    }
}

// A trigger alone stays a trigger.
static void read_quoted_plan(bdi_reader *reader) {
    bdi_start start = bdi_here(reader);
    bool labelled = bdi_sees(reader, BDI_TOKEN_LABEL);
    if (labelled) {
        read_label(reader);
    }
    wt_bdi_read_trigger(reader);
    if (!labelled) {
        if (bdi_sees(reader, BDI_TOKEN_CLOSE_BRACE)) {
            return;
        }
        uint32_t label = reader->out->count;
        wt_bdi_add_cell(reader, *wt_nil());
        wt_bdi_draft_rotate(&reader->draft, start.mark, label);
    }
    wt_bdi_open(reader, start, BDI_PLAN);
    read_after_trigger(reader, BDI_BODY_OF_QUOTED_PLAN);
    wt_bdi_add_cell(reader, WT_CELL(WT_EMPTY, 0, 1));
    wt_bdi_close(reader, start);
}

void wt_bdi_read_quoted(bdi_reader *reader) {
    if (!wt_bdi_enter(reader)) {
        return;
    }
    bdi_start start = bdi_here(reader);
    bdi_token opener = reader->token;
    wt_bdi_advance(reader);
    if (wt_bdi_sees_plan(reader)) {
        read_quoted_plan(reader);
    } else if (wt_bdi_skip_literal(reader, reader->token).kind == BDI_TOKEN_RULE) {
        wt_bdi_read_clause(reader);
    } else {
        wt_bdi_read_body(reader, BDI_BODY_QUOTED);
    }
    wt_bdi_expect_closer(reader, opener, "'}'");
    wt_bdi_draft_locate(&reader->draft, start.mark, bdi_since(reader, start));
    reader->depth--;
}

// A template's variables are holes, and may stand anywhere.
static void refuse_variable(bdi_reader *reader, bdi_start start, wt_term literal,
                            const char *what) {
    if (wt_is(wt_bare(literal), WT_VARIABLE) && !reader->holes) {
        wt_bdi_fail(reader, bdi_since(reader, start), "upper-case-name",
                    "a name that starts with a capital or '_' is a variable; start this %s in "
                    "lower case",
                    what);
    }
}

static bdi_item_kind read_belief_or_rule(bdi_reader *reader) {
    bdi_start start = bdi_here(reader);
    wt_bdi_read_clause(reader);
    wt_term clause = bdi_written(reader, start);
    bool is_rule = bdi_is(clause, BDI_RULE, 2);
    refuse_variable(reader, start, is_rule ? wt_first_arg(clause) : clause,
                    is_rule ? "rule" : "belief");
    bool is_belief = !is_rule && wt_bdi_is_ground(clause);
    if (!is_rule && !is_belief) {
        wt_bdi_open(reader, start, BDI_RULE);
        wt_bdi_add_cell(reader, WT_CELL(WT_BOOLEAN, 1, 1));
        wt_bdi_close(reader, start);
    }
    wt_bdi_expect_stop(reader, is_rule ? BDI_AFTER_RULE : BDI_AFTER_BELIEF);
    return is_belief ? BDI_ITEM_BELIEF : BDI_ITEM_RULE;
}

bdi_item_kind wt_bdi_read_top_item(bdi_reader *reader) {
    if (starts_plan(reader->token.kind)) {
        wt_bdi_read_plan(reader, true);
        return BDI_ITEM_PLAN;
    }
    if (!wt_bdi_accept(reader, BDI_TOKEN_ACHIEVE)) {
        return read_belief_or_rule(reader);
    }
    bdi_start start = bdi_here(reader);
    wt_bdi_read_head(reader, "the name of a goal");
    refuse_variable(reader, start, bdi_written(reader, start), "goal");
    wt_bdi_expect_stop(reader, BDI_AFTER_GOAL);
    return BDI_ITEM_GOAL;
}
