// Cuts a file of any of our languages into words and signs. Unlike a reader it never gives up, as
// help is most wanted in a text that is half written.
#ifndef WT_TOKENS_H
#define WT_TOKENS_H

#include "base/source.h"

typedef enum wt_family {
    WT_FAMILY_LISP,
    WT_FAMILY_AGENTSPEAK,
    WT_FAMILY_XML,
    WT_FAMILY_DIAGRAM,
    WT_FAMILY_LINES
} wt_family;

typedef struct wt_syntax {
    const char *extensions; // Each is followed by a space.
    const char *word_signs; // What a word may hold besides letters, digits and '_'.
    const char *line_comment;
    const char *block_comment[2]; // Optional.
    const char *glossaries[2];    // The assets that describe its own words. Optional.
    wt_family family;
    // How the vocabulary's "RunForItem" is written: '-', '_', or 0 for as it is.
    char joiner;
    bool reads_facts;
} wt_syntax;

// NULL for a file in none of our languages.
const wt_syntax *wt_syntax_for(const char *path);

typedef enum wt_token_kind {
    WT_TOKEN_END,
    WT_TOKEN_WORD,
    WT_TOKEN_STRING, // Its span leaves out the quotes.
    WT_TOKEN_SIGN
} wt_token_kind;

typedef struct wt_token {
    wt_token_kind kind;
    wits_span span;
} wt_token;

typedef struct wt_tokens {
    const wt_syntax *syntax;
    const wt_source *source;
    uint32_t at;
} wt_tokens;

// It passes over comments. To look ahead, call it on a copy.
wt_token wt_tokens_next(wt_tokens *tokens);

// In any letter case. A string is never equal.
bool wt_token_is(const wt_tokens *tokens, wt_token token, const char *text);

// The run of letters, digits, '_' and `signs` that touches an offset, less any dots that end it.
wits_span wt_word_around(const wt_source *source, const char *signs, uint32_t offset);

#endif
