// Cuts AgentSpeak text into tokens. It keeps no state, so the reader can look ahead freely.
#ifndef WT_BDI_LEXER_H
#define WT_BDI_LEXER_H

#include <wits/base.h>

typedef enum bdi_token_kind {
    BDI_TOKEN_END,
    BDI_TOKEN_MISTAKE, // Text that no program may hold.
    BDI_TOKEN_NAME,
    BDI_TOKEN_VARIABLE,
    BDI_TOKEN_NUMBER,
    BDI_TOKEN_STRING,
    BDI_TOKEN_TRUE,
    BDI_TOKEN_FALSE,
    BDI_TOKEN_NOT,
    BDI_TOKEN_IF,
    BDI_TOKEN_ELIF,
    BDI_TOKEN_ELSE,
    BDI_TOKEN_FOR,
    BDI_TOKEN_WHILE,
    BDI_TOKEN_OPEN_ROUND,
    BDI_TOKEN_OPEN_SQUARE,
    BDI_TOKEN_OPEN_BRACE,
    BDI_TOKEN_CLOSE_ROUND,
    BDI_TOKEN_CLOSE_SQUARE,
    BDI_TOKEN_CLOSE_BRACE,
    BDI_TOKEN_COMMA,
    BDI_TOKEN_SEMICOLON,
    BDI_TOKEN_STOP,
    BDI_TOKEN_COLON,
    BDI_TOKEN_SPACE,     // ::
    BDI_TOKEN_RULE,      // :-
    BDI_TOKEN_ARROW,     // <-
    BDI_TOKEN_CONDITION, // <:
    BDI_TOKEN_LABEL,
    BDI_TOKEN_TILDE,
    BDI_TOKEN_CARET,
    BDI_TOKEN_ACHIEVE,
    BDI_TOKEN_SPAWN, // !!
    BDI_TOKEN_TEST,
    BDI_TOKEN_FORK_AND,
    BDI_TOKEN_FORK_OR,
    BDI_TOKEN_OR,
    BDI_TOKEN_AND,
    BDI_TOKEN_RELATION,
    BDI_TOKEN_PLUS,
    BDI_TOKEN_MINUS,
    BDI_TOKEN_PRODUCT, // * / div mod
    BDI_TOKEN_POWER
} bdi_token_kind;

typedef struct bdi_mistake {
    const char *code;
    const char *message;
} bdi_mistake;

typedef struct bdi_token {
    bdi_token_kind kind;
    wits_span span;
    bool starts_line;
    const bdi_mistake *mistake; // For BDI_TOKEN_MISTAKE.
} bdi_token;

// The first token at or after `offset`. `text` ends in NUL.
bdi_token wt_bdi_token_at(const char *text, uint32_t offset, bool jason1);

static inline bool bdi_token_opens(bdi_token_kind kind) {
    return kind >= BDI_TOKEN_OPEN_ROUND && kind <= BDI_TOKEN_OPEN_BRACE;
}

static inline bool bdi_token_closes(bdi_token_kind kind) {
    return kind >= BDI_TOKEN_CLOSE_ROUND && kind <= BDI_TOKEN_CLOSE_BRACE;
}

static inline bool bdi_token_is_infix(bdi_token_kind kind) {
    return kind >= BDI_TOKEN_OR;
}

#endif
