// Reads literals, variables and lists, and puts literals in their namespaces.
#include "base/text.h"
#include "engines/bdi/reader.h"

// Jason keeps the words of the language itself in the default namespace.
static const char *const shared_names[] = {
    "self",   "percept", "default", "tell",      "untell", "achieve",    "unachieve", "askOne",
    "askAll", "askHow",  "tellHow", "untellHow", "atomic", "breakpoint", "all_unifs",
};

static bool is_shared_name(wt_term literal) {
    for (size_t i = 0; i < WT_COUNT(shared_names); i++) {
        if (bdi_is(literal, shared_names[i], 0)) {
            return true;
        }
    }
    return bdi_is(literal, "source", 1);
}

bool wt_bdi_is_plain_literal(wt_term term) {
    return wt_is_literal(term) &&
           wt_bdi_token_at(wt_text_of(wt_name(wt_bare(term))), 0, false).kind == BDI_TOKEN_NAME;
}

// Internal actions and functions have no namespace.
static bool can_be_placed(wt_term term) {
    wt_term bare = wt_bare(term);
    if (wt_is(wt_unannotated(term), WT_NAMESPACED)) {
        return false;
    }
    if (!wt_bdi_is_plain_literal(term)) {
        return wt_is(bare, WT_VARIABLE);
    }
    const char *name = wt_text_of(wt_name(bare));
    return (name[0] == '\'' || !strchr(name, '.')) && !is_shared_name(bare);
}

void wt_bdi_place(bdi_reader *reader, bdi_start start) {
    wt_term term = bdi_written(reader, start);
    if (!reader->space || reader->in_arguments || reader->prefixed_at == start.mark + 1 ||
        !can_be_placed(term)) {
        return;
    }
    bdi_start inner = {start.mark + (uint32_t)(wt_unannotated(term) - term), start.begin};
    wt_bdi_draft_insert(&reader->draft, inner.mark, WT_NAMESPACED, reader->space,
                        strlen(reader->space), bdi_since(reader, start));
    wt_bdi_close(reader, inner);
    wt_bdi_close(reader, start);
}

const char *wt_bdi_space_named(const bdi_reader *reader, const char *name, size_t *length) {
    const char *space = wt_text_is(name, *length, "this_ns") ? reader->space : name;
    if (!space || wt_text_is(name, *length, "default")) {
        return NULL;
    }
    for (const bdi_local_space *local = reader->locals; local && space == name;
         local = local->next) {
        space = wt_text_is(name, *length, local->name) ? local->hidden : name;
    }
    *length = space == name ? *length : strlen(space);
    return space;
}

static void read_variable(bdi_reader *reader) {
    bdi_start start = bdi_here(reader);
    const char *name = reader->text + start.begin;
    uint32_t length = reader->token.span.end - start.begin;
    wt_bdi_advance(reader);
    if (reader->holes && length == 2 && name[0] == '_') {
        wt_build_term(reader->out, reader->holes[name[1] - '0']);
        return;
    }
    wt_build_branch(reader->out, WT_VARIABLE);
    if (!wt_text_is(name, length, "_")) {
        wt_build_text(reader->out, WT_ATOM, name, length);
    }
    wt_bdi_close(reader, start);
    if (bdi_sees(reader, BDI_TOKEN_OPEN_ROUND) && !reader->token.starts_line) {
        wt_bdi_fail(reader, bdi_since(reader, start), "upper-case-name",
                    "a name that starts with a capital or '_' is a variable, which takes no "
                    "arguments; start it in lower case");
    }
}

static void read_arguments(bdi_reader *reader) {
    bdi_token opener = reader->token;
    bool in_arguments = reader->in_arguments;
    reader->in_arguments = true;
    wt_bdi_advance(reader);
    if (bdi_sees(reader, BDI_TOKEN_CLOSE_ROUND)) {
        wt_bdi_fail(reader, (wits_span){opener.span.begin, reader->token.span.end},
                    "empty-arguments", "a name without arguments has no brackets; remove the '()'");
    }
    do {
        wt_bdi_read_term(reader);
    } while (wt_bdi_accept(reader, BDI_TOKEN_COMMA));
    wt_bdi_expect_closer(reader, opener, "',' or ')'");
    reader->in_arguments = in_arguments;
}

static void read_structure(bdi_reader *reader) {
    bdi_start start = bdi_here(reader);
    bdi_token name = reader->token;
    wt_bdi_advance(reader);
    bool compound = bdi_sees(reader, BDI_TOKEN_OPEN_ROUND);
    if (!compound && !reader->jason1 && wt_bdi_spells(reader, name, "this_ns")) {
        wt_bdi_add_atom(reader, reader->space ? reader->space : "default", name.span);
        return;
    }
    if (compound) {
        wt_build_branch(reader->out, WT_COMPOUND);
    }
    wt_build_text(reader->out, WT_ATOM, reader->text + start.begin, name.span.end - start.begin);
    wt_bdi_draft_locate(&reader->draft, start.mark + compound, name.span);
    if (compound) {
        read_arguments(reader);
        wt_bdi_close(reader, start);
    }
}

// [~] (variable | name [arguments])
static void read_signed(bdi_reader *reader, const char *wanted) {
    bdi_start start = bdi_here(reader);
    bool negated = wt_bdi_accept(reader, BDI_TOKEN_TILDE);
    if (negated) {
        wt_build_branch(reader->out, WT_NEGATED);
    }
    if (bdi_sees(reader, BDI_TOKEN_VARIABLE)) {
        read_variable(reader);
    } else if (bdi_sees(reader, BDI_TOKEN_NAME)) {
        read_structure(reader);
    } else {
        wt_bdi_fail_expecting(reader, negated ? "a name after '~'" : wanted);
    }
    if (negated) {
        wt_bdi_close(reader, start);
    }
}

static bool sees_prefix(const bdi_reader *reader) {
    return bdi_sees(reader, BDI_TOKEN_SPACE) ||
           ((bdi_sees(reader, BDI_TOKEN_NAME) || bdi_sees(reader, BDI_TOKEN_VARIABLE)) &&
            bdi_token_after(reader, reader->token).kind == BDI_TOKEN_SPACE);
}

// Starts the wrapper, unless the namespace is the default.
static bool read_prefix(bdi_reader *reader) {
    wt_bdi_need_jason3(reader, "namespaces");
    wits_span span = reader->token.span;
    bool wrapped = true;
    if (bdi_sees(reader, BDI_TOKEN_VARIABLE)) {
        wt_build_branch(reader->out, WT_NAMESPACED);
        read_variable(reader);
    } else {
        bool named = wt_bdi_accept(reader, BDI_TOKEN_NAME);
        size_t length = named ? span.end - span.begin : strlen("this_ns");
        const char *space =
            wt_bdi_space_named(reader, named ? reader->text + span.begin : "this_ns", &length);
        wrapped = space != NULL;
        if (wrapped) {
            wt_bdi_draft_insert(&reader->draft, reader->out->count, WT_NAMESPACED, space, length,
                                span);
        }
    }
    wt_bdi_advance(reader);
    return wrapped;
}

bool wt_bdi_is_ground(wt_term term) {
    for (wt_term end = wt_after(term); term < end; term = wt_descend(term)) {
        if (wt_is(term, WT_VARIABLE)) {
            return false;
        }
    }
    return true;
}

static bool is_sorted_set(wt_term list, bool jason1) {
    for (; wt_is(list, WT_CONS) && wt_is(wt_rest(list), WT_CONS); list = wt_rest(list)) {
        if (wt_bdi_compare(wt_first(list), wt_first(wt_rest(list)), jason1) >= 0) {
            return false;
        }
    }
    return true;
}

// They follow the literal in the text, but precede it in the term.
void wt_bdi_read_annotations(bdi_reader *reader, bdi_start literal) {
    bdi_start start = bdi_here(reader);
    wt_bdi_read_list(reader);
    wt_term list = bdi_written(reader, start);
    if (wt_is(list, WT_EMPTY)) {
        reader->out->count = start.mark;
        return;
    }
    if (wt_bdi_is_ground(list) && !is_sorted_set(list, reader->jason1)) {
        wt_bdi_sort_list(reader->out, start.mark, true, reader->jason1);
        wt_bdi_draft_locate_all(&reader->draft, start.mark, bdi_since(reader, start));
    }
    wt_bdi_draft_rotate(&reader->draft, literal.mark, start.mark);
    wt_bdi_draft_insert(&reader->draft, literal.mark, WT_ANNOTATED, NULL, 0,
                        bdi_since(reader, literal));
    wt_bdi_close(reader, literal);
}

// [[namespace] ::] signed [annotations]
void wt_bdi_read_literal(bdi_reader *reader, const char *wanted) {
    bdi_start start = bdi_here(reader);
    bool prefixed = sees_prefix(reader);
    bool wrapped = prefixed && read_prefix(reader);
    read_signed(reader, prefixed ? "a name after '::'" : wanted);
    if (wrapped) {
        wt_bdi_close(reader, start);
    }
    if (bdi_sees(reader, BDI_TOKEN_OPEN_SQUARE)) {
        wt_bdi_read_annotations(reader, start);
    }
    reader->prefixed_at = prefixed ? start.mark + 1 : 0;
}

static void read_tail(bdi_reader *reader) {
    if (bdi_sees(reader, BDI_TOKEN_VARIABLE)) {
        read_variable(reader);
    } else if (bdi_sees(reader, BDI_TOKEN_OPEN_SQUARE)) {
        wt_bdi_read_list(reader);
    } else {
        wt_bdi_fail_expecting(reader, "a variable or a list after '|'");
    }
}

// [ [item {, item}] [| tail] ]
void wt_bdi_read_list(bdi_reader *reader) {
    if (!wt_bdi_enter(reader)) {
        return;
    }
    bdi_start start = bdi_here(reader);
    bdi_token opener = reader->token;
    bool in_arguments = reader->in_arguments;
    reader->in_arguments = true;
    wt_bdi_advance(reader);
    if (!bdi_sees(reader, BDI_TOKEN_CLOSE_SQUARE) && !bdi_sees(reader, BDI_TOKEN_OR)) {
        do {
            wt_bdi_add_item(reader);
            wt_bdi_read_item(reader);
        } while (wt_bdi_accept(reader, BDI_TOKEN_COMMA));
    }
    bool has_tail = wt_bdi_accept(reader, BDI_TOKEN_OR);
    if (has_tail) {
        read_tail(reader);
    }
    wt_bdi_expect_closer(reader, opener, has_tail ? "']'" : "',', '|' or ']'");
    wt_bdi_close_list(reader, start, has_tail);
    reader->in_arguments = in_arguments;
    reader->depth--;
}
