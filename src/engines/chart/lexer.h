// The tokens of ECMAScript. It never fails: what it cannot read is a token of its own kind.
#ifndef WT_CHART_LEXER_H
#define WT_CHART_LEXER_H

#include <wits/base.h>

typedef enum wt_chart_token_kind {
    WT_TOKEN_END,
    WT_TOKEN_NAME,
    WT_TOKEN_NUMBER,
    WT_TOKEN_STRING, // With its quotes.
    WT_TOKEN_SIGN,
    WT_TOKEN_OTHER // A regular expression, or a mistake.
} wt_chart_token_kind;

// It is also where the lexer stands, so a copy can look ahead.
typedef struct wt_chart_token {
    wt_chart_token_kind kind;
    const char *text;
    uint32_t length;
    bool starts_line;
} wt_chart_token;

wt_chart_token wt_chart_first_token(const char *text);
wt_chart_token wt_chart_token_after(wt_chart_token token);

bool wt_chart_token_is(wt_chart_token token, const char *text);
// `words` are parted by single spaces.
bool wt_chart_token_is_among(wt_chart_token token, const char *words);

// The token after the bracket that closes this one.
wt_chart_token wt_chart_token_after_brackets(wt_chart_token opening);

bool wt_chart_is_keyword(wt_chart_token token);
// Whether ECMAScript or SCXML defines the name, as they do `Math` and `_event`.
bool wt_chart_is_predefined(wt_chart_token token);

// Takes no notice of blanks and comments.
uint64_t wt_chart_hash_tokens(uint64_t hash, const char *text);

#endif
