// The tokens of classic POSH and of yaPOSH.
#ifndef WT_POSH_TOKENS_H
#define WT_POSH_TOKENS_H

#include "base/sexpr.h"

typedef enum posh_token {
    POSH_LIST = WT_SEXPR_LIST,
    POSH_NAME,
    POSH_INTEGER,
    POSH_FLOAT,
    POSH_STRING,
    POSH_SYMBOL, // A quote and a name: yaPOSH's enum.
    POSH_VARIABLE,
    POSH_OPERATOR,
    POSH_ASSIGN,
    POSH_COMMA
} posh_token;

wt_sexpr_syntax wt_posh_syntax(bool classic);

// Decodes Java's escapes into `out`, which has room for the whole token. Returns the length, or
// WITS_NONE after an error.
uint32_t wt_posh_unescape(wt_reporter *reporter, wits_span string, char *out);

#endif
