#include "engines/bdi/lexer.h"

#include "base/compiler.h"
#include "base/text.h"

typedef struct spelling {
    char text[6];
    bdi_token_kind kind;
} spelling;

static const spelling keywords[] = {
    {"true", BDI_TOKEN_TRUE},   {"false", BDI_TOKEN_FALSE}, {"not", BDI_TOKEN_NOT},
    {"div", BDI_TOKEN_PRODUCT}, {"mod", BDI_TOKEN_PRODUCT}, {"if", BDI_TOKEN_IF},
    {"elif", BDI_TOKEN_ELIF},   {"else", BDI_TOKEN_ELSE},   {"for", BDI_TOKEN_FOR},
    {"while", BDI_TOKEN_WHILE},
};

// A symbol comes before any other that it starts with.
static const spelling symbols[] = {
    {"(", BDI_TOKEN_OPEN_ROUND},   {")", BDI_TOKEN_CLOSE_ROUND}, {",", BDI_TOKEN_COMMA},
    {";", BDI_TOKEN_SEMICOLON},    {".", BDI_TOKEN_STOP},        {"[", BDI_TOKEN_OPEN_SQUARE},
    {"]", BDI_TOKEN_CLOSE_SQUARE}, {"{", BDI_TOKEN_OPEN_BRACE},  {"}", BDI_TOKEN_CLOSE_BRACE},
    {"+", BDI_TOKEN_PLUS},         {"-", BDI_TOKEN_MINUS},       {"!!", BDI_TOKEN_SPAWN},
    {"!", BDI_TOKEN_ACHIEVE},      {"?", BDI_TOKEN_TEST},        {"&", BDI_TOKEN_AND},
    {"::", BDI_TOKEN_SPACE},       {":-", BDI_TOKEN_RULE},       {":", BDI_TOKEN_COLON},
    {"<-", BDI_TOKEN_ARROW},       {"<:", BDI_TOKEN_CONDITION},  {"<=", BDI_TOKEN_RELATION},
    {"<", BDI_TOKEN_RELATION},     {">=", BDI_TOKEN_RELATION},   {">", BDI_TOKEN_RELATION},
    {"=..", BDI_TOKEN_RELATION},   {"==", BDI_TOKEN_RELATION},   {"=", BDI_TOKEN_RELATION},
    {"\\==", BDI_TOKEN_RELATION},  {"**", BDI_TOKEN_POWER},      {"*", BDI_TOKEN_PRODUCT},
    {"/", BDI_TOKEN_PRODUCT},      {"|&|", BDI_TOKEN_FORK_AND},  {"|||", BDI_TOKEN_FORK_OR},
    {"|", BDI_TOKEN_OR},           {"@", BDI_TOKEN_LABEL},       {"~", BDI_TOKEN_TILDE},
    {"^", BDI_TOKEN_CARET},
};

#define UNEQUAL                                                                                    \
    { "wrong-operator", "'is not equal to' is written '\\=='" }
#define CURLY                                                                                      \
    { "curly-quote", "this is a curly quote, as word processors write; use a plain \"" }

// What people bring from other languages.
static const struct {
    char text[4];
    bdi_mistake mistake;
} slips[] = {
    {"!==", UNEQUAL},
    {"!=", UNEQUAL},
    {"\\=", UNEQUAL},
    {"=\\=", UNEQUAL},
    {"<>", UNEQUAL},
    {"=<", {"wrong-operator", "'is at most' is written '<='"}},
    {"=>", {"wrong-operator", "'is at least' is written '>=', and a plan's arrow '<-'"}},
    {"&&", {"wrong-operator", "'and' is written with a single '&'"}},
    {"||", {"wrong-operator", "'or' is written with a single '|'"}},
    {":=", {"wrong-operator", "a variable gets its value with '='"}},
    {"\\+", {"wrong-operator", "this kind of negation is written 'not'"}},
    {"%", {"wrong-operator", "a remainder is written 'mod', and a comment starts with '//'"}},
    {"->", {"wrong-arrow", "a plan's arrow points the other way: write '<-'"}},
    {"\xE2\x86\x90", {"wrong-arrow", "a plan's arrow is typed as the two characters '<-'"}},
    {"#", {"unexpected-character", "'#' means nothing here; a comment starts with '//'"}},
    {"\xE2\x80\x9C", CURLY},
    {"\xE2\x80\x9D", CURLY},
    {"\xE2\x80\x98", CURLY},
    {"\xE2\x80\x99", CURLY},
    {"\xC2\xA0", {"unexpected-character", "this is a no-break space; type a plain one"}},
};

static const bdi_mistake unclosed_comment = {"unclosed-comment",
                                             "this comment never ends; close it with '*/'"};
static const bdi_mistake unclosed_string = {
    "unclosed-string", "this string does not end on its line; close it with '\"'"};
static const bdi_mistake unclosed_atom = {
    "unclosed-string", "this quoted name does not end on its line; close it with a single quote"};
static const bdi_mistake quoted_in_jason1 = {
    "not-in-dialect", "jason1 has no names in single quotes; use a string in double quotes"};
static const bdi_mistake stray_character = {
    "unexpected-character",
    "this character may only stand in a string or a comment; names use a to z, digits and '_'"};

static bool is_name_character(char c) {
    return wt_is_letter(c) || wt_is_digit(c) || c == '_';
}

// How many bytes of `text` spell `prefix`, or 0.
static uint32_t match(const char *text, const char *prefix) {
    uint32_t length = 0;
    while (prefix[length] && text[length] == prefix[length]) {
        length++;
    }
    return prefix[length] ? 0 : length;
}

// Stops at the start of a comment that never ends.
static const char *skip_blanks(const char *at, bool *new_line) {
    for (;;) {
        if (wt_is_blank(*at)) {
            *new_line |= *at++ == '\n';
        } else if (match(at, "//")) {
            at += strcspn(at, "\n");
        } else if (match(at, "/*")) {
            const char *end = at + 2;
            while (*end && !match(end, "*/")) {
                *new_line |= *end++ == '\n';
            }
            if (!*end) {
                return at;
            }
            at = end + 2;
        } else {
            return at;
        }
    }
}

static const char *skip_word(const char *at) {
    while (is_name_character(*at)) {
        at++;
    }
    return at;
}

static const char *skip_digits(const char *at) {
    while (wt_is_digit(*at)) {
        at++;
    }
    return at;
}

// Each scanner sets the token's kind and returns where it ends.
static const char *scan_name(const char *begin, bool jason1, bdi_token *token) {
    const char *end = skip_word(begin);
    while (*end == '.' && wt_is_letter(end[1])) {
        end = skip_word(end + 1);
    }
    token->kind = BDI_TOKEN_NAME;
    for (size_t i = 0; i < WT_COUNT(keywords); i++) {
        if (begin + match(begin, keywords[i].text) == end &&
            !(jason1 && keywords[i].kind == BDI_TOKEN_ELIF)) {
            token->kind = keywords[i].kind;
        }
    }
    return end;
}

static const char *scan_number(const char *at, bdi_token *token) {
    token->kind = BDI_TOKEN_NUMBER;
    at = skip_digits(at);
    if (*at == '.' && wt_is_digit(at[1])) {
        at = skip_digits(at + 1);
    }
    if (wt_lower(*at) == 'e') {
        const char *digits = at + 1 + (at[1] == '+' || at[1] == '-');
        at = wt_is_digit(*digits) ? skip_digits(digits) : at;
    }
    return at;
}

static const char *scan_string(const char *at, bdi_token *token) {
    for (at++; *at && *at != '\n' && *at != '"'; at++) {
        at += *at == '\\' && at[1] && at[1] != '\n';
    }
    if (*at != '"') {
        token->mistake = &unclosed_string;
        return at;
    }
    token->kind = BDI_TOKEN_STRING;
    return at + 1;
}

static const char *scan_quoted_name(const char *at, bool jason1, bdi_token *token) {
    at += 1 + strcspn(at + 1, "'\n");
    if (*at != '\'') {
        token->mistake = &unclosed_atom;
        return at;
    }
    if (jason1) {
        token->mistake = &quoted_in_jason1;
    } else {
        token->kind = BDI_TOKEN_NAME;
    }
    return at + 1;
}

// The longest spelling wins, whether it is a symbol or a slip.
static const char *scan_symbol(const char *at, bdi_token *token) {
    uint32_t length = 0;
    for (size_t i = 0; i < WT_COUNT(symbols) && !length; i++) {
        length = match(at, symbols[i].text);
        token->kind = length ? symbols[i].kind : BDI_TOKEN_MISTAKE;
    }
    for (size_t i = 0; i < WT_COUNT(slips); i++) {
        if (match(at, slips[i].text) > length) {
            token->kind = BDI_TOKEN_MISTAKE;
            token->mistake = &slips[i].mistake;
            length = match(at, slips[i].text);
        }
    }
    if (!length) {
        token->mistake = &stray_character;
        do {
            length++;
        } while (wt_utf8_continues(at[length]));
    }
    return at + length;
}

static const char *scan(const char *at, bool jason1, bdi_token *token) {
    if (!*at) {
        token->kind = BDI_TOKEN_END;
        return at;
    }
    if ((*at >= 'a' && *at <= 'z') || (*at == '.' && wt_is_letter(at[1]))) {
        return scan_name(at, jason1, token);
    }
    if (wt_is_letter(*at) || *at == '_') {
        token->kind = BDI_TOKEN_VARIABLE;
        return skip_word(at);
    }
    if (wt_is_digit(at[*at == '.'])) {
        return scan_number(at, token);
    }
    if (match(at, "/*")) {
        token->mistake = &unclosed_comment;
        return at + strlen(at);
    }
    if (*at == '"') {
        return scan_string(at, token);
    }
    return *at == '\'' ? scan_quoted_name(at, jason1, token) : scan_symbol(at, token);
}

bdi_token wt_bdi_token_at(const char *text, uint32_t offset, bool jason1) {
    bdi_token token = {.kind = BDI_TOKEN_MISTAKE, .starts_line = offset == 0};
    const char *begin = skip_blanks(text + offset, &token.starts_line);
    const char *end = scan(begin, jason1, &token);
    token.span = (wits_span){(uint32_t)(begin - text), (uint32_t)(end - text)};
    return token;
}
