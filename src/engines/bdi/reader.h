// What the parts of the AgentSpeak reader share. Each reading function appends one term, unless it
// says otherwise. After an error the token reads as the end, so every loop stops by itself.
#ifndef WT_BDI_READER_H
#define WT_BDI_READER_H

#include "engines/bdi/draft.h"
#include "engines/bdi/lexer.h"
#include "engines/bdi/syntax.h"

enum {
    BDI_DEEPEST_SYNTAX = 200
};

// A namespace that a file keeps to itself, and the name that it goes by outside.
typedef struct bdi_local_space {
    const char *name;
    const char *hidden;
    const struct bdi_local_space *next;
} bdi_local_space;

typedef struct bdi_reader {
    const char *text;
    bdi_token token;
    wt_builder *out;
    bdi_draft draft; // On `out`.

    wt_reporter *reporter; // Errors go here, or else to `why`.
    wt_buffer *why;
    bdi_token failed_at;

    const char *space; // NULL for the default.
    const bdi_local_space *locals;
    const wt_term *holes; // In a template, what the variables _0, _1 and so on stand for.

    uint32_t previous_end; // Of the token before.
    uint32_t depth;
    uint32_t deepest;       // That any part of the present expression lies.
    uint32_t open_subplans; // Blocks of them, which an error leaves to be closed.
    uint32_t prefixed_at; // One more than the mark of the last literal, if it named its namespace.

    bool jason1;
    bool in_arguments; // Where literals stay out of the file's namespace.
    bool failed;
    bool resume_there; // At `failed_at`, since the item only lacked its full stop.
} bdi_reader;

// The start of a term: in the builder and in the text.
typedef struct bdi_start {
    uint32_t mark;
    uint32_t begin;
} bdi_start;

static inline bdi_start bdi_here(const bdi_reader *reader) {
    return (bdi_start){reader->out->count, reader->token.span.begin};
}

static inline wits_span bdi_since(const bdi_reader *reader, bdi_start start) {
    return (wits_span){start.begin, WT_MAX(start.begin, reader->previous_end)};
}

static inline bool bdi_reader_ok(const bdi_reader *reader) {
    return !reader->failed && reader->out->status == WITS_OK;
}

// The finished term at `start`, or nil after a failure.
static inline wt_term bdi_written(const bdi_reader *reader, bdi_start start) {
    return bdi_reader_ok(reader) ? reader->out->cells + start.mark : wt_nil();
}

static inline bool bdi_sees(const bdi_reader *reader, bdi_token_kind kind) {
    return reader->token.kind == kind;
}

static inline bdi_token bdi_token_after(const bdi_reader *reader, bdi_token token) {
    return wt_bdi_token_at(reader->text, token.span.end, reader->jason1);
}

// reader.c
bdi_reader wt_bdi_reader_make(const char *text, bool jason1, wt_builder *out);
void wt_bdi_advance(bdi_reader *reader);
bool wt_bdi_accept(bdi_reader *reader, bdi_token_kind kind);
// The token after the bracket that closes `opener`, or else the full stop or end that comes first.
bdi_token wt_bdi_skip_brackets(const bdi_reader *reader, bdi_token opener);
bool wt_bdi_spells(const bdi_reader *reader, bdi_token token, const char *word);
// Goes one level deeper, or fails. Whoever gets true lowers `depth` again.
bool wt_bdi_enter(bdi_reader *reader);
// Starts `name(` in front of what was written since `start`.
void wt_bdi_open(bdi_reader *reader, bdi_start start, const char *name);
// Each finishes what began at `start` and ends with the token before.
void wt_bdi_close(bdi_reader *reader, bdi_start start);
void wt_bdi_close_list(bdi_reader *reader, bdi_start start, bool has_tail);
// The cell takes its span from the token before.
void wt_bdi_add_cell(bdi_reader *reader, wt_cell cell);
void wt_bdi_add_atom(bdi_reader *reader, const char *name, wits_span span);
void wt_bdi_add_item(bdi_reader *reader);

// read_errors.c
void wt_bdi_fail(bdi_reader *reader, wits_span span, const char *code, const char *format, ...)
    WT_PRINTF(4, 5);
void wt_bdi_fail_expecting(bdi_reader *reader, const char *wanted);
void wt_bdi_fail_too_deep(bdi_reader *reader);
// Fails in jason1, which lacks what the present token starts.
void wt_bdi_need_jason3(bdi_reader *reader, const char *feature);
// Takes the bracket that matches `opener`. `wanted` is all that could have come instead.
void wt_bdi_expect_closer(bdi_reader *reader, bdi_token opener, const char *wanted);

// What came last in an item, which tells what a stray token was meant to be.
typedef enum bdi_item_part {
    BDI_AFTER_BELIEF,
    BDI_AFTER_RULE,
    BDI_AFTER_GOAL,
    BDI_AFTER_TRIGGER,
    BDI_AFTER_CONTEXT,
    BDI_AFTER_STEP
} bdi_item_part;

void wt_bdi_expect_stop(bdi_reader *reader, bdi_item_part after);
// Fails if another step starts here without a semicolon.
void wt_bdi_check_step_end(bdi_reader *reader);

// read_literals.c
void wt_bdi_read_literal(bdi_reader *reader, const char *wanted);
// Wraps the last term, which starts at `literal`.
void wt_bdi_read_annotations(bdi_reader *reader, bdi_start literal);
void wt_bdi_read_list(bdi_reader *reader);
bool wt_bdi_is_ground(wt_term term);
// A literal, and not an operator or quoted code.
bool wt_bdi_is_plain_literal(wt_term term);
// Moves the last term into the file's namespace, if it is a literal that belongs there.
void wt_bdi_place(bdi_reader *reader, bdi_start start);
// What `name` means as a namespace here. NULL is the default; otherwise `*length` is updated.
const char *wt_bdi_space_named(const bdi_reader *reader, const char *name, size_t *length);

// read_terms.c
void wt_bdi_read_term(bdi_reader *reader);
void wt_bdi_read_formula(bdi_reader *reader); // A term whose literals are placed.
void wt_bdi_read_item(bdi_reader *reader);    // Of a list, where `|` is no operator.
void wt_bdi_read_operand(bdi_reader *reader); // A term with no operator outside brackets.

// read_steps.c
typedef enum bdi_body_kind {
    BDI_BODY_OF_PLAN,
    BDI_BODY_OF_BLOCK, // After `if`, `for` or `while`.
    BDI_BODY_QUOTED,
    BDI_BODY_OF_QUOTED_PLAN
} bdi_body_kind;

void wt_bdi_read_body(bdi_reader *reader, bdi_body_kind kind);

// read_plans.c
// The token after a literal that starts with `token`.
bdi_token wt_bdi_skip_literal(const bdi_reader *reader, bdi_token token);
// Whether what starts here is a plan, and could not be a step.
bool wt_bdi_sees_plan(const bdi_reader *reader);
bool wt_bdi_sees_subplans(const bdi_reader *reader);
// A literal that heads something, placed in the namespace.
void wt_bdi_read_head(bdi_reader *reader, const char *wanted);
void wt_bdi_read_trigger(bdi_reader *reader);
void wt_bdi_read_plan(bdi_reader *reader, bool needs_stop);
// A literal, or a rule if `:-` follows it.
void wt_bdi_read_clause(bdi_reader *reader);
void wt_bdi_read_quoted(bdi_reader *reader);
// A belief, rule, goal or plan with its full stop.
bdi_item_kind wt_bdi_read_top_item(bdi_reader *reader);

#endif
