#include "engines/posh/tokens.h"

#include "base/number.h"
#include "base/text.h"

enum {
    LONGEST_WORD = 1024
};

static bool continues_name(char c) {
    return wt_is_letter(c) || wt_is_digit(c) || c == '_' || c == '-';
}

static bool starts_identifier(char c) {
    return wt_is_letter(c) || c == '_' || c == '$';
}

static bool continues_identifier(char c) {
    return starts_identifier(c) || wt_is_digit(c);
}

// Each of these returns the length of the token at `text`, which ends in NUL, or 0.

static uint32_t measure_parts(const char *text, bool (*starts)(char), bool (*continues)(char),
                              bool dotted) {
    uint32_t length = 0;
    for (uint32_t at = 0; starts(text[at]); at++) {
        do {
            at++;
        } while (continues(text[at]));
        length = at;
        if (!dotted || text[at] != '.') {
            break;
        }
    }
    return length;
}

static uint32_t measure_name(const char *text, bool dotted) {
    return measure_parts(text, wt_is_letter, continues_name, dotted);
}

static uint32_t measure_number(const char *text, int *kind) {
    uint32_t sign = text[0] == '-';
    uint32_t whole = (uint32_t)strspn(text + sign, "0123456789");
    if (text[sign + whole] != '.') {
        *kind = POSH_INTEGER;
        return whole ? sign + whole : 0;
    }
    double ignored = 0;
    *kind = POSH_FLOAT;
    // It stops at the NUL in any case, and a longer word is refused.
    return (uint32_t)wt_parse_number(text, LONGEST_WORD + 1, &ignored);
}

static uint32_t measure_operator(const char *text) {
    if (text[0] && strchr("=!<>", text[0]) && text[1] == '=') {
        return 2;
    }
    return text[0] == '<' || text[0] == '>';
}

static uint32_t measure_token(const char *text, bool classic, int *kind) {
    uint32_t length = 0;
    if ((length = measure_name(text, !classic)) != 0) {
        *kind = POSH_NAME;
    } else if ((length = measure_operator(text)) != 0) {
        *kind = POSH_OPERATOR;
    } else if (text[0] == '=' || (text[0] == ',' && !classic)) {
        *kind = text[0] == ',' ? POSH_COMMA : classic ? POSH_OPERATOR : POSH_ASSIGN;
        length = 1;
    } else if (text[0] == '\'') {
        length = classic ? measure_name(text + 1, false)
                         : measure_parts(text + 1, starts_identifier, continues_identifier, true);
        length += length > 0;
        *kind = POSH_SYMBOL;
    } else if (text[0] == '$' && !classic) {
        length = measure_name(text + 1, true);
        length += length > 0;
        *kind = POSH_VARIABLE;
    } else {
        length = measure_number(text, kind);
    }
    return length;
}

static int scan_string(wt_reporter *reporter, wits_span *span, bool escapes) {
    const char *text = reporter->source->text;
    uint32_t at = span->begin + 1;
    while (text[at] && text[at] != '"') {
        at += escapes && text[at] == '\\' && text[at + 1] ? 2 : 1;
    }
    if (!text[at]) {
        wt_error(reporter, *span, "unclosed-string", "this string has no closing '\"'");
        return WT_SEXPR_ERROR;
    }
    span->end = at + 1;
    return POSH_STRING;
}

// What pasting from a slide or joining two files leaves behind.
static uint32_t measure_invisible(const char *text) {
    // A no-break space, a zero-width space and a byte-order mark.
    static const char *const invisible[] = {"\xC2\xA0", "\xE2\x80\x8B", "\xEF\xBB\xBF"};
    for (size_t i = 0; (unsigned char)text[0] >= 0x80 && i < WT_COUNT(invisible); i++) {
        if (strncmp(text, invisible[i], strlen(invisible[i])) == 0) {
            return (uint32_t)strlen(invisible[i]);
        }
    }
    return 0;
}

static const char *advice_for(uint32_t character) {
    switch (character) {
    case '#':
    case '/':
        return "; a comment starts with ';'";
    case '\'':
        return "; an enum has one quote and then its name, as in 'Weapon.FLAK";
    case '$':
        return "; a variable is '$' and then a name";
    case 0x2018:
    case 0x2019:
    case 0x201C:
    case 0x201D:
        return "; type a straight quote in place of this curly one";
    default:
        return "; a name starts with a letter, and holds only a to z, digits, '_' and '-'";
    }
}

static int refuse_long_word(wt_reporter *reporter, wits_span span) {
    wt_error(reporter, span, "word-too-long", "this word is over %d characters long", LONGEST_WORD);
    return WT_SEXPR_ERROR;
}

static int scan_yaposh(wt_reporter *reporter, wits_span *span) {
    const wt_source *source = reporter->source;
    const char *text = source->text + span->begin;
    if (text[0] == '"') {
        return scan_string(reporter, span, true);
    }
    int kind = WT_SEXPR_IGNORE;
    uint32_t length = measure_invisible(text);
    length = length ? length : measure_token(text, false, &kind);
    if (length) {
        span->end = span->begin + length;
        return length > LONGEST_WORD ? refuse_long_word(reporter, *span) : kind;
    }
    uint32_t character = 0;
    span->end =
        span->begin + (uint32_t)wt_utf8_decode(text, source->length - span->begin, &character);
    wt_error(reporter, *span, "stray-character", "'%.*s' cannot stand here%s",
             WT_SPAN_ARGS(source, *span), advice_for(character));
    return WT_SEXPR_ERROR;
}

// A word that is no token loses characters from its front until it is one. Real plans rely on it.
static int scan_classic(wt_reporter *reporter, wits_span *span) {
    const char *text = reporter->source->text;
    if (text[span->begin] == '"') {
        return scan_string(reporter, span, false);
    }
    span->end = span->begin + measure_invisible(text + span->begin);
    if (span->end > span->begin) {
        return WT_SEXPR_IGNORE;
    }
    while (text[span->end] && !wt_is_blank(text[span->end]) && !strchr("()\";#", text[span->end]) &&
           !measure_invisible(text + span->end)) {
        span->end++;
    }
    if (span->end - span->begin > LONGEST_WORD) {
        return refuse_long_word(reporter, *span);
    }
    wits_span dropped = {span->begin, span->begin};
    int kind = WT_SEXPR_IGNORE;
    while (dropped.end < span->end &&
           measure_token(text + dropped.end, true, &kind) != span->end - dropped.end) {
        dropped.end++;
    }
    if (dropped.end > dropped.begin) {
        wt_warning(reporter, dropped, "ignored-characters",
                   "'%.*s' is ignored, since '%.*s' is not a name, a number or an operator%s",
                   WT_SPAN_ARGS(reporter->source, dropped), WT_SPAN_ARGS(reporter->source, *span),
                   text[span->begin] == '/' ? advice_for('/') : "");
    }
    span->begin = dropped.end;
    return span->begin == span->end ? WT_SEXPR_IGNORE : kind;
}

wt_sexpr_syntax wt_posh_syntax(bool classic) {
    return (wt_sexpr_syntax){.comment_marks = classic ? ";#" : ";",
                             .scan = classic ? scan_classic : scan_yaposh};
}

static bool read_digits(const char *text, uint32_t *at, uint32_t radix, uint32_t least,
                        uint32_t most, uint32_t *number) {
    uint32_t count = 0;
    *number = 0;
    for (; count < most && wt_digit_value(text[*at]) < radix; count++, ++*at) {
        *number = *number * radix + wt_digit_value(text[*at]);
    }
    return count >= least;
}

static bool read_unicode(const char *text, uint32_t *at, uint32_t *character) {
    if (!read_digits(text, at, 16, 4, 4, character)) {
        return false;
    }
    uint32_t after = *at + 2;
    uint32_t low = 0;
    if (*character >> 10 == 0xD800 >> 10 && strncmp(text + *at, "\\u", 2) == 0 &&
        read_digits(text, &after, 16, 4, 4, &low) && low >> 10 == 0xDC00 >> 10) {
        *character = 0x10000 + ((*character & 0x3FF) << 10) + (low & 0x3FF);
        *at = after;
    } else if (*character >> 11 == 0xD800 >> 11) {
        *character = 0xFFFD;
    }
    return true;
}

// `at` is just past the backslash.
static bool read_escape(const char *text, uint32_t *at, uint32_t *character) {
    static const char letters[] = "ntbfr\"'\\";
    const char *letter = strchr(letters, text[*at]);
    if (letter) {
        *character = (uint32_t) "\n\t\b\f\r\"'\\"[letter - letters];
        ++*at;
        return true;
    }
    if (text[*at] == 'u') {
        ++*at;
        return read_unicode(text, at, character);
    }
    return read_digits(text, at, 8, 1, text[*at] <= '3' ? 3 : 2, character);
}

uint32_t wt_posh_unescape(wt_reporter *reporter, wits_span string, char *out) {
    const char *text = reporter->source->text;
    size_t length = 0;
    for (uint32_t at = string.begin + 1; at < string.end - 1;) {
        uint32_t start = at++;
        uint32_t character = 0;
        if (text[start] != '\\') {
            out[length++] = text[start];
        } else if (read_escape(text, &at, &character)) {
            length += wt_utf8_encode(character, out + length);
        } else {
            wt_error(reporter, (wits_span){start, start + 1}, "bad-escape",
                     "this is not an escape such as \\n or \\u00e9; write \\\\ for a backslash");
            return WITS_NONE;
        }
    }
    return (uint32_t)length;
}
