#include "server/tokens.h"

#include "base/text.h"

#define LISP_SIGNS "-?!*.:$"

// clang-format off
static const wt_syntax syntaxes[] = {
    {".lap ", "-.$", ";", {"#|", "|#"},
     {"glossary/posh.md"}, WT_FAMILY_LISP, 0, false},
    {".rules .lisp ", LISP_SIGNS "+", ";", {"#|", "|#"},
     {"glossary/rules.md"}, WT_FAMILY_LISP, '-', true},
    {".goap ", LISP_SIGNS, ";", {0},
     {"glossary/goap.md", "glossary/pddl.md"}, WT_FAMILY_LISP, 0, true},
    {".pddl ", LISP_SIGNS, ";", {0},
     {"glossary/pddl.md"}, WT_FAMILY_LISP, 0, true},
    {".asl ", ".", "//", {"/*", "*/"},
     {"docs/agentspeak-library.md"}, WT_FAMILY_AGENTSPEAK, '_', true},
    {".mas2j ", ".", "//", {"/*", "*/"},
     {"glossary/project.md"}, WT_FAMILY_LINES, '_', true},
    {".scxml .xmi .uml ", ":", NULL, {"<!--", "-->"},
     {"glossary/scxml.md"}, WT_FAMILY_XML, 0, false},
    {".puml .plantuml .pu ", "-?", "'", {"/'", "'/"},
     {"glossary/diagram.md", "glossary/rules.md"}, WT_FAMILY_DIAGRAM, 0, true},
    {".mmd .mermaid ", "-?", "%%", {0},
     {"glossary/diagram.md", "glossary/rules.md"}, WT_FAMILY_DIAGRAM, 0, true},
    {".test .script ", "-.", "#", {0},
     {"glossary/script.md"}, WT_FAMILY_LINES, 0, true},
    {".map ", "", NULL, {0},
     {"glossary/map.md"}, WT_FAMILY_LINES, 0, false},
};
// clang-format on

const wt_syntax *wt_syntax_for(const char *path) {
    const char *extension = wt_path_extension(path);
    for (const wt_syntax *each = syntaxes; each < syntaxes + WT_COUNT(syntaxes); each++) {
        for (const char *known = each->extensions; *known; known = strchr(known, ' ') + 1) {
            if (wt_text_is_any_case(known, strcspn(known, " "), extension)) {
                return each;
            }
        }
    }
    return NULL;
}

static bool starts_with(const char *text, const char *start) {
    return start && strncmp(text, start, strlen(start)) == 0;
}

static bool is_plain(char letter) {
    return wt_is_letter(letter) || wt_is_digit(letter) || letter == '_' || (letter & 0x80);
}

// The hyphens of an arrow belong to no word.
static bool is_in_word(const char *text, const char *signs) {
    bool is_arrow = text[0] == '-' && (text[1] == '-' || text[1] == '>');
    return is_plain(*text) || (*text && strchr(signs, *text) && !is_arrow);
}

wits_span wt_word_around(const wt_source *source, const char *signs, uint32_t offset) {
    wits_span word = {offset, offset};
    while (word.begin > 0 && is_in_word(source->text + word.begin - 1, signs)) {
        word.begin--;
    }
    while (is_in_word(source->text + word.end, signs)) {
        word.end++;
    }
    while (word.end > offset && source->text[word.end - 1] == '.') {
        word.end--;
    }
    return word;
}

static bool begins_line(const char *text, uint32_t at) {
    while (at > 0 && (text[at - 1] == ' ' || text[at - 1] == '\t')) {
        at--;
    }
    return at == 0 || text[at - 1] == '\n';
}

static void skip_to_token(wt_tokens *tokens) {
    const wt_syntax *syntax = tokens->syntax;
    const char *text = tokens->source->text;
    for (;;) {
        const char *here = text + tokens->at;
        if (starts_with(here, syntax->block_comment[0])) {
            const char *end = strstr(here + 2, syntax->block_comment[1]);
            tokens->at = end ? (uint32_t)(end - text) + (uint32_t)strlen(syntax->block_comment[1])
                             : tokens->source->length;
        } else if (starts_with(here, syntax->line_comment) &&
                   (syntax->family != WT_FAMILY_DIAGRAM || begins_line(text, tokens->at))) {
            tokens->at += (uint32_t)strcspn(here, "\n");
        } else if (wt_is_blank(*here)) {
            tokens->at++;
        } else {
            return;
        }
    }
}

// One that is not closed ends with its line.
static wt_token read_string(wt_tokens *tokens) {
    const char *text = tokens->source->text;
    char quote = text[tokens->at];
    wits_span span = {tokens->at + 1, tokens->at + 1};
    while (text[span.end] && text[span.end] != quote && text[span.end] != '\n') {
        span.end += text[span.end] == '\\' && text[span.end + 1] ? 2 : 1;
    }
    tokens->at = span.end + (text[span.end] == quote);
    return (wt_token){WT_TOKEN_STRING, span};
}

wt_token wt_tokens_next(wt_tokens *tokens) {
    skip_to_token(tokens);
    const char *text = tokens->source->text;
    uint32_t begin = tokens->at;
    if (!text[begin]) {
        return (wt_token){WT_TOKEN_END, {begin, begin}};
    }
    if (text[begin] == '"' || (text[begin] == '\'' && tokens->syntax->family == WT_FAMILY_XML)) {
        return read_string(tokens);
    }
    uint32_t end = begin;
    bool has_plain = false;
    for (; is_in_word(text + end, tokens->syntax->word_signs); end++) {
        has_plain |= is_plain(text[end]);
    }
    while (has_plain && text[end - 1] == '.') {
        end--;
    }
    tokens->at = WT_MAX(end, begin + 1);
    return (wt_token){has_plain ? WT_TOKEN_WORD : WT_TOKEN_SIGN, {begin, tokens->at}};
}

bool wt_token_is(const wt_tokens *tokens, wt_token token, const char *text) {
    return token.kind != WT_TOKEN_STRING &&
           wt_text_is_any_case(tokens->source->text + token.span.begin,
                               token.span.end - token.span.begin, text);
}
