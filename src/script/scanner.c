#include "script/scanner.h"

#include <math.h>

#include "base/number.h"
#include "base/text.h"
#include "script/values.h"

// Where a value stands decides what a bare word in it means.
typedef struct place {
    uint32_t depth;
    bool bare_words; // They are atoms.
    bool pattern;
} place;

static const char *text_at(const wt_scanner *scanner, uint32_t offset) {
    return scanner->reporter->source->text + offset;
}

static char peek(const wt_scanner *scanner) {
    return (char)(scanner->at < scanner->end ? *text_at(scanner, scanner->at) : '\0');
}

// The bytes of the blank at the cursor, or 0. Text copied from a web page has no-break spaces.
static uint32_t blank_size(const wt_scanner *scanner) {
    bool no_break = strncmp(text_at(scanner, scanner->at), "\xC2\xA0", 2) == 0;
    return no_break ? 2 : wt_is_blank(peek(scanner));
}

static char peek_past_blanks(wt_scanner *scanner) {
    while (blank_size(scanner)) {
        scanner->at += blank_size(scanner);
    }
    return peek(scanner);
}

bool wt_scan_finished(wt_scanner *scanner) {
    char next = peek_past_blanks(scanner);
    return next == '\0' || next == '#';
}

bool wt_scan_accept(wt_scanner *scanner, char symbol) {
    bool found = peek_past_blanks(scanner) == symbol;
    scanner->at += found;
    return found;
}

bool wt_scan_touches(const wt_scanner *scanner, char symbol) {
    return peek(scanner) == symbol;
}

wits_span wt_scan_word(wt_scanner *scanner) {
    peek_past_blanks(scanner);
    uint32_t begin = scanner->at;
    while (wt_is_name_character(peek(scanner)) && !blank_size(scanner)) {
        scanner->at++;
    }
    return (wits_span){begin, scanner->at};
}

bool wt_scan_keyword(wt_scanner *scanner, const char *keyword) {
    wits_span word = wt_scan_word(scanner);
    bool found = wt_text_is_any_case(text_at(scanner, word.begin), word.end - word.begin, keyword);
    scanner->at = found ? word.end : word.begin;
    return found;
}

bool wt_scan_unsigned(wt_scanner *scanner, const char *wanted, uint64_t *number) {
    wits_span digits = wt_scan_word(scanner);
    bool fits = digits.begin < digits.end;
    *number = 0;
    for (uint32_t at = digits.begin; fits && at < digits.end; at++) {
        uint64_t digit = (uint64_t)(*text_at(scanner, at) - '0');
        fits = digit <= 9 && *number <= (UINT64_MAX - digit) / 10;
        *number = *number * 10 + digit;
    }
    scanner->at = fits ? digits.end : digits.begin;
    return fits || wt_scan_expected(scanner, wanted);
}

bool wt_scan_expected(wt_scanner *scanner, const char *wanted) {
    const wt_source *source = scanner->reporter->source;
    wits_span rest = {scanner->at, scanner->end};
    wits_span found = wt_source_next_word(source, &rest);
    if (found.begin == found.end) {
        wt_error(scanner->reporter, found, "script-syntax", "the line ends where %s should be",
                 wanted);
    } else {
        wt_error(scanner->reporter, found, "script-syntax", "expected %s, not '%.*s'", wanted,
                 WT_SPAN_ARGS(source, found));
    }
    return false;
}

// Reads at most `most` digits, and returns how many there were.
static uint32_t scan_digits(wt_scanner *scanner, uint32_t base, uint32_t most, uint32_t *number) {
    static const char digits[] = "0123456789abcdef";
    uint32_t count = 0;
    *number = 0;
    for (; count < most; count++, scanner->at++) {
        const char *digit = memchr(digits, wt_lower(peek(scanner)), base);
        if (!digit) {
            break;
        }
        *number = *number * base + (uint32_t)(digit - digits);
    }
    return count;
}

// After `\u`. Java writes a character past U+FFFF as two of these.
static bool scan_code_point(wt_scanner *scanner, uint32_t *character) {
    if (scan_digits(scanner, 16, 4, character) < 4) {
        return false;
    }
    if ((*character & 0xF800) != 0xD800) {
        return true;
    }
    uint32_t low = 0;
    if (*character >= 0xDC00 || strncmp(text_at(scanner, scanner->at), "\\u", 2) != 0) {
        return false;
    }
    scanner->at += 2;
    scan_digits(scanner, 16, 4, &low);
    *character = 0x10000 + ((*character & 0x3FF) << 10 | (low & 0x3FF));
    return (low & 0xFC00) == 0xDC00;
}

// After a backslash.
static bool scan_escape(wt_scanner *scanner, uint32_t *character) {
    static const char letters[] = "ntbfr\"'\\";
    char letter = peek(scanner);
    if (letter >= '0' && letter <= '7') {
        return scan_digits(scanner, 8, letter <= '3' ? 3 : 2, character) > 0;
    }
    scanner->at += letter != '\0';
    const char *known = letter ? strchr(letters, letter) : NULL;
    if (known) {
        *character = (uint32_t) "\n\t\b\f\r\"'\\"[known - letters];
    }
    return known || (letter == 'u' && scan_code_point(scanner, character));
}

// The offset of the quote that closes the string at the cursor, or the end of the line.
static uint32_t string_end(const wt_scanner *scanner) {
    uint32_t at = scanner->at + 1;
    while (at < scanner->end && *text_at(scanner, at) != '"') {
        at += *text_at(scanner, at) == '\\' ? 2 : 1;
    }
    return WT_MIN(at, scanner->end);
}

static bool scan_string(wt_scanner *scanner, wits_value *value) {
    wits_span whole = {scanner->at, string_end(scanner)};
    if (whole.end == scanner->end) {
        wt_error(scanner->reporter, whole, "script-syntax", "this text has no closing quote");
        return false;
    }
    char *text = WT_NEW(scanner->region, char, whole.end - whole.begin);
    size_t length = 0;
    for (scanner->at++; text && scanner->at < whole.end;) {
        uint32_t begin = scanner->at++;
        uint32_t character = 0;
        if (*text_at(scanner, begin) != '\\') {
            text[length++] = *text_at(scanner, begin);
        } else if (scan_escape(scanner, &character)) {
            length += wt_utf8_encode(character, text + length);
        } else {
            wt_error(scanner->reporter, (wits_span){begin, scanner->at}, "script-syntax",
                     "this is not an escape; write \\\\ for a backslash");
            return false;
        }
    }
    scanner->at++;
    *value = wits_text(WITS_STRING, text, length);
    return text != NULL;
}

static bool make_atom(wt_scanner *scanner, wits_span name, wits_value *value) {
    uint32_t length = name.end - name.begin;
    *value = wits_text(
        WITS_ATOM, wt_region_text(scanner->region, text_at(scanner, name.begin), length), length);
    return value->as.text != NULL;
}

static bool scan_any(wt_scanner *scanner, place where, wits_value *value);

// After the opening bracket: a term's arguments or, if `name` is NULL, a list's items.
static bool scan_compound(wt_scanner *scanner, place where, const char *name, wits_value *value) {
    uint32_t begin = scanner->at - 1;
    char closer = *text_at(scanner, begin) == '(' ? ')' : ']';
    if (where.depth == WT_DEEPEST_SCRIPT_TERM) {
        wt_error(scanner->reporter, (wits_span){begin, scanner->at}, "script-syntax",
                 "this is nested more than %d deep", WT_DEEPEST_SCRIPT_TERM);
        return false;
    }
    place inside = {where.depth + 1, true, where.pattern};
    WT_ARRAY(wits_value) items = {0};
    bool ok = true;
    for (bool more = !wt_scan_accept(scanner, closer); more && ok;) {
        wits_value item = wits_nil();
        ok = scan_any(scanner, inside, &item);
        if (ok && !WT_PUSH(scanner->region->allocator, &items, item)) {
            scanner->region->failed = true;
            ok = false;
        }
        more = ok && wt_scan_accept(scanner, ',');
        ok = ok && (more || wt_scan_accept(scanner, closer) ||
                    wt_scan_expected(scanner, closer == ')' ? "',' or ')'" : "',' or ']'"));
    }
    // No part takes more than three cells for each character that spells it.
    uint32_t capacity = 3 * (scanner->at - begin + (name ? (uint32_t)strlen(name) : 0)) + 8;
    wits_scratch scratch = {ok ? WT_NEW(scanner->region, uint64_t, capacity) : NULL, capacity, 0};
    if (scratch.cells) {
        *value = name ? wits_term(&scratch, name, items.items, items.count)
                      : wits_list(&scratch, items.items, items.count);
    }
    WT_FREE_ARRAY(scanner->region->allocator, &items);
    if (scratch.cells && value->kind == WITS_INVALID) {
        wt_error(scanner->reporter, (wits_span){begin, scanner->at}, "script-syntax",
                 "this has too many parts");
        return false;
    }
    return scratch.cells != NULL;
}

static bool read_bare_word(wt_scanner *scanner, place where, wits_span word, wits_value *value) {
    const wt_source *source = scanner->reporter->source;
    const char *text = text_at(scanner, word.begin);
    if (!where.bare_words) {
        wt_error(scanner->reporter, word, "script-value",
                 "%.*s is not a value; write a number, true, false, nil, \"text\" in double "
                 "quotes, or an 'enum after a single quote",
                 WT_SPAN_ARGS(source, word));
        return false;
    }
    if (where.pattern && wt_text_is(text, word.end - word.begin, "_")) {
        *value = wits_any();
        return true;
    }
    if (text[0] < 'a' || text[0] > 'z') {
        wt_error(scanner->reporter, word, "script-value",
                 "a name here starts with a small letter; write '%.*s for an atom%s",
                 WT_SPAN_ARGS(source, word), where.pattern ? ", or _ to match anything" : "");
        return false;
    }
    return make_atom(scanner, word, value);
}

static bool scan_plain(wt_scanner *scanner, place where, wits_value *value) {
    wits_span word = wt_scan_word(scanner);
    const char *text = text_at(scanner, word.begin);
    size_t length = word.end - word.begin;
    double number = 0;
    if (length == 0) {
        return wt_scan_expected(scanner, "a value");
    }
    if (wt_is_letter(text[0]) && peek(scanner) == '(') {
        scanner->at++;
        return make_atom(scanner, word, value) &&
               scan_compound(scanner, where, value->as.text, value);
    }
    if (wt_parse_number(text, length, &number) == length && isfinite(number)) {
        *value = wits_number(number);
    } else if (wt_text_is(text + (text[0] == '-'), length - (text[0] == '-'), "Infinity")) {
        *value = wits_number(text[0] == '-' ? -HUGE_VAL : HUGE_VAL);
    } else if (wt_text_is_any_case(text, length, "true") ||
               wt_text_is_any_case(text, length, "false")) {
        *value = wits_boolean(wt_lower(text[0]) == 't');
    } else if (wt_text_is_any_case(text, length, "nil")) {
        *value = wits_nil();
    } else {
        return read_bare_word(scanner, where, word, value);
    }
    return true;
}

// After the single quote: a name, or any text in double quotes. Arguments may follow.
static bool scan_quoted_atom(wt_scanner *scanner, place where, wits_value *value) {
    bool read = peek(scanner) == '"' ? scan_string(scanner, value)
                : wt_is_name_character(peek(scanner))
                    ? make_atom(scanner, wt_scan_word(scanner), value)
                    : wt_scan_expected(scanner, "an enum's name");
    value->kind = WITS_ATOM;
    if (!read || peek(scanner) != '(') {
        return read;
    }
    scanner->at++;
    return scan_compound(scanner, where, value->as.text, value);
}

static bool scan_any(wt_scanner *scanner, place where, wits_value *value) {
    char first = peek_past_blanks(scanner);
    if (first == '"') {
        return scan_string(scanner, value);
    }
    if (first == '#' && wt_is_digit(*text_at(scanner, scanner->at + 1))) {
        scanner->at++;
        *value = wits_entity(0);
        return wt_scan_unsigned(scanner, "an entity's number", &value->as.entity);
    }
    if (wt_scan_accept(scanner, '[')) {
        return scan_compound(scanner, where, NULL, value);
    }
    if (wt_scan_accept(scanner, '\'')) {
        return scan_quoted_atom(scanner, where, value);
    }
    return scan_plain(scanner, where, value);
}

bool wt_scan_value(wt_scanner *scanner, wits_value *value) {
    return scan_any(scanner, (place){0}, value);
}

bool wt_scan_term(wt_scanner *scanner, bool pattern, wits_value *term) {
    uint32_t begin = scanner->at;
    if (!wt_scan_finished(scanner)) {
        if (!scan_any(scanner, (place){0, true, pattern}, term)) {
            return false;
        }
        if (term->kind == WITS_ATOM || term->kind == WITS_TERM || term->kind == WITS_VARIABLE) {
            return true;
        }
    }
    scanner->at = begin;
    return wt_scan_expected(scanner, "a name, or a term such as at(guard, 3)");
}

bool wt_scan_content(wt_scanner *scanner, bool pattern, wits_value *value) {
    return scan_any(scanner, (place){0, true, pattern}, value);
}

bool wt_scan_arguments(wt_scanner *scanner, wits_value *list) {
    scanner->at++;
    return scan_compound(scanner, (place){0, true, true}, NULL, list);
}
