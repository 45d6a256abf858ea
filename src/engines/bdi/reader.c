// The reader's moves through the text and the builder, and the reading of a program's own text.
#include "engines/bdi/reader.h"

#include "base/text.h"

bdi_reader wt_bdi_reader_make(const char *text, bool jason1, wt_builder *out) {
    return (bdi_reader){.text = text,
                        .jason1 = jason1,
                        .token = wt_bdi_token_at(text, 0, jason1),
                        .out = out,
                        .draft = {.out = out}};
}

void wt_bdi_advance(bdi_reader *reader) {
    if (!reader->failed) {
        reader->previous_end = reader->token.span.end;
        reader->token = bdi_token_after(reader, reader->token);
    }
}

bool wt_bdi_accept(bdi_reader *reader, bdi_token_kind kind) {
    bool seen = bdi_sees(reader, kind);
    if (seen) {
        wt_bdi_advance(reader);
    }
    return seen;
}

bdi_token wt_bdi_skip_brackets(const bdi_reader *reader, bdi_token opener) {
    bdi_token token = bdi_token_after(reader, opener);
    for (uint32_t open = 1; open > 0 && token.kind != BDI_TOKEN_END && token.kind != BDI_TOKEN_STOP;
         token = bdi_token_after(reader, token)) {
        open += bdi_token_opens(token.kind);
        open -= bdi_token_closes(token.kind);
    }
    return token;
}

bool wt_bdi_spells(const bdi_reader *reader, bdi_token token, const char *word) {
    return wt_text_is(reader->text + token.span.begin, token.span.end - token.span.begin, word);
}

bool wt_bdi_enter(bdi_reader *reader) {
    if (reader->depth == BDI_DEEPEST_SYNTAX) {
        wt_bdi_fail_too_deep(reader);
    }
    if (reader->failed) {
        return false;
    }
    reader->depth++;
    reader->deepest = WT_MAX(reader->deepest, reader->depth);
    return true;
}

void wt_bdi_open(bdi_reader *reader, bdi_start start, const char *name) {
    wits_span span = bdi_since(reader, start);
    wt_bdi_draft_insert(&reader->draft, start.mark, WT_COMPOUND, name, strlen(name),
                        span.end > span.begin ? span : reader->token.span);
}

void wt_bdi_close(bdi_reader *reader, bdi_start start) {
    if (bdi_reader_ok(reader)) {
        wt_build_end(reader->out, start.mark);
        wt_bdi_draft_locate(&reader->draft, start.mark, bdi_since(reader, start));
    }
}

void wt_bdi_close_list(bdi_reader *reader, bdi_start start, bool has_tail) {
    if (!has_tail) {
        wt_bdi_add_cell(reader, WT_CELL(WT_EMPTY, 0, 1));
    }
    if (bdi_reader_ok(reader)) {
        wt_build_end_tail(reader->out, start.mark);
        wt_bdi_draft_locate(&reader->draft, start.mark, bdi_since(reader, start));
    }
}

void wt_bdi_add_cell(bdi_reader *reader, wt_cell cell) {
    uint32_t mark = reader->out->count;
    wt_build_cell(reader->out, cell);
    wt_bdi_draft_locate(&reader->draft, mark,
                        (wits_span){reader->previous_end, reader->previous_end});
}

void wt_bdi_add_atom(bdi_reader *reader, const char *name, wits_span span) {
    uint32_t mark = reader->out->count;
    wt_build_atom(reader->out, name);
    wt_bdi_draft_locate(&reader->draft, mark, span);
}

void wt_bdi_add_item(bdi_reader *reader) {
    wt_bdi_draft_locate(&reader->draft, wt_build_branch(reader->out, WT_CONS), reader->token.span);
}

static void read_clauses(bdi_reader *reader) {
    bdi_start start = bdi_here(reader);
    if (!bdi_sees(reader, BDI_TOKEN_END)) {
        do {
            wt_bdi_add_item(reader);
            wt_bdi_read_clause(reader);
        } while (wt_bdi_accept(reader, BDI_TOKEN_COMMA));
    }
    wt_bdi_close_list(reader, start, false);
}

static void read_kind(bdi_reader *reader, bdi_text_kind kind) {
    switch (kind) {
    case BDI_TEXT_TERM:
        wt_bdi_read_term(reader);
        break;
    case BDI_TEXT_TERMS:
        read_clauses(reader);
        break;
    case BDI_TEXT_TRIGGER:
        wt_bdi_read_trigger(reader);
        break;
    case BDI_TEXT_PLAN:
        wt_bdi_read_plan(reader, false);
        break;
    case BDI_TEXT_BODY:
        wt_bdi_read_body(reader, BDI_BODY_OF_BLOCK);
        break;
    }
}

bool wt_bdi_read_text(const char *text, bdi_text_kind kind, bool jason1, wt_builder *out,
                      wt_buffer *why) {
    uint32_t mark = out->count;
    bdi_reader reader = wt_bdi_reader_make(text, jason1, out);
    reader.why = why;
    read_kind(&reader, kind);
    if (!bdi_sees(&reader, BDI_TOKEN_END)) {
        wt_bdi_fail_expecting(&reader, "nothing more");
    }
    if (!reader.failed) {
        wt_bdi_number_variables(out, mark);
    }
    if (!bdi_reader_ok(&reader)) {
        out->count = mark;
    }
    return bdi_reader_ok(&reader);
}
