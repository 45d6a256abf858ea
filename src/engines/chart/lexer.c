#include "engines/chart/lexer.h"

#include "base/hash.h"
#include "base/text.h"

bool wt_chart_token_is(wt_chart_token token, const char *text) {
    return wt_text_is(token.text, token.length, text);
}

bool wt_chart_token_is_among(wt_chart_token token, const char *words) {
    for (const char *at = words; *at;) {
        size_t length = strcspn(at, " ");
        if (length == token.length && memcmp(at, token.text, length) == 0) {
            return true;
        }
        at += length + (at[length] == ' ');
    }
    return false;
}

bool wt_chart_is_keyword(wt_chart_token token) {
    return wt_chart_token_is_among(
        token, "break case catch class const continue debugger default delete do else enum export "
               "extends false finally for function if import in instanceof new null return super "
               "switch this throw true try typeof var void while with");
}

bool wt_chart_is_predefined(wt_chart_token token) {
    return wt_chart_token_is_among(
        token, "In _event _ioprocessors _name _sessionid undefined NaN Infinity Array ArrayBuffer "
               "Boolean DataView Date Error EvalError Float32Array Float64Array Function Int8Array "
               "Int16Array Int32Array JSON Math Number Object Proxy RangeError ReferenceError "
               "Reflect RegExp String Symbol SyntaxError TypeError URIError Uint8Array Uint16Array "
               "Uint32Array Uint8ClampedArray arguments decodeURI decodeURIComponent encodeURI "
               "encodeURIComponent eval globalThis isFinite isNaN parseFloat parseInt");
}

static bool is_in_name(char c) {
    return wt_is_letter(c) || wt_is_digit(c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

static const char *skip_blanks(const char *at, bool *crosses_line) {
    for (;;) {
        const char *end = wt_is_blank(*at) ? at + 1 : NULL;
        if (at[0] == '/' && at[1] == '/') {
            end = at + strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*' && (end = strstr(at + 2, "*/")) != NULL) {
            end += 2;
        }
        if (!end) {
            return at;
        }
        *crosses_line |= memchr(at, '\n', (size_t)(end - at)) != NULL;
        at = end;
    }
}

// Past the closing quote or slash; NULL if the line ends first.
static const char *skip_quoted(const char *opening) {
    bool in_class = false;
    for (const char *at = opening + 1; *at && *at != '\n'; at++) {
        if (*at == *opening && !in_class) {
            return at + 1;
        }
        in_class = *opening == '/' && (*at == '[' || (in_class && *at != ']'));
        at += at[0] == '\\' && at[1];
    }
    return NULL;
}

static const char *skip_number(const char *start) {
    bool is_hexadecimal = start[0] == '0' && wt_lower(start[1]) == 'x';
    const char *at = start + 1;
    while (is_in_name(*at) || *at == '.' ||
           ((*at == '+' || *at == '-') && wt_lower(at[-1]) == 'e' && !is_hexadecimal)) {
        at++;
    }
    return at;
}

static uint32_t sign_length(const char *at) {
    wt_chart_token sign = {.text = at, .length = 1};
    while (sign.length < 4 && at[sign.length]) {
        sign.length++;
    }
    while (sign.length > 1 &&
           !wt_chart_token_is_among(sign, ">>>= === !== >>> <<= >>= <= >= == != ++ -- << >> && || "
                                          "+= -= *= /= %= &= |= ^= **")) {
        sign.length--;
    }
    return sign.length;
}

static wt_chart_token read_token(const char *at, bool after_value) {
    wt_chart_token token = {.kind = WT_TOKEN_SIGN};
    at = token.text = skip_blanks(at, &token.starts_line);
    if (!*at) {
        token.kind = WT_TOKEN_END;
    } else if (wt_is_digit(at[0]) || (at[0] == '.' && wt_is_digit(at[1]))) {
        token.kind = WT_TOKEN_NUMBER;
        at = skip_number(at);
    } else if (is_in_name(*at)) {
        token.kind = WT_TOKEN_NAME;
        while (is_in_name(*at)) {
            at++;
        }
    } else if (*at == '"' || *at == '\'' || (*at == '/' && !after_value)) {
        const char *end = skip_quoted(at);
        token.kind = end && *at != '/' ? WT_TOKEN_STRING : WT_TOKEN_OTHER;
        at = end ? end : at + strcspn(at, "\n");
        while (*token.text == '/' && wt_is_letter(*at)) {
            at++;
        }
    } else {
        at += sign_length(at);
    }
    token.length = (uint32_t)(at - token.text);
    return token;
}

wt_chart_token wt_chart_first_token(const char *text) {
    return read_token(text, false);
}

wt_chart_token wt_chart_token_after(wt_chart_token token) {
    bool is_value = token.kind == WT_TOKEN_SIGN
                        ? wt_chart_token_is_among(token, ") ] } ++ --")
                        : !wt_chart_token_is_among(token, "return typeof case in else");
    return read_token(token.text + token.length, is_value);
}

wt_chart_token wt_chart_token_after_brackets(wt_chart_token opening) {
    wt_chart_token at = opening;
    uint32_t depth = 0;
    do {
        depth += wt_chart_token_is(at, "(");
        depth -= wt_chart_token_is(at, ")");
        at = wt_chart_token_after(at);
    } while (depth > 0 && at.kind != WT_TOKEN_END);
    return at;
}

uint64_t wt_chart_hash_tokens(uint64_t hash, const char *text) {
    for (wt_chart_token at = wt_chart_first_token(text ? text : ""); at.kind != WT_TOKEN_END;
         at = wt_chart_token_after(at)) {
        hash = wt_hash_bytes(hash, at.text, at.length);
    }
    return hash;
}
