// The making of values, and ECMAScript's conversions between them.
#include "engines/chart/values.h"

#include <math.h>

#include "base/number.h"

static bool is_immediate(wt_term term) {
    return wt_is_number(term) || wt_is(term, WT_NIL) || wt_is(term, WT_BOOLEAN);
}

wt_chart_value wt_chart_from_mark(wt_turn *turn, uint32_t mark) {
    wt_builder *temporaries = wt_chart_temporaries(turn);
    if (temporaries->status == WITS_OK && temporaries->count > wt_heap_of(turn)->cap / 8) {
        temporaries->status = WITS_ERROR_LIMIT;
    }
    if (temporaries->status != WITS_OK) {
        return WT_CHART_UNDEFINED;
    }
    wt_term term = wt_bare(temporaries->cells + mark);
    return is_immediate(term)         ? *term
           : wt_is(term, WT_VARIABLE) ? WT_CHART_UNDEFINED
                                      : WT_CHART_BOXED + (uint32_t)(term - temporaries->cells);
}

wt_chart_value wt_chart_from_term(wt_turn *turn, wt_term term) {
    if (is_immediate(term)) {
        return *term;
    }
    uint32_t mark = wt_chart_temporaries(turn)->count;
    wt_build_term(wt_chart_temporaries(turn), term);
    return wt_chart_from_mark(turn, mark);
}

wt_chart_value wt_chart_from_host(wt_turn *turn, wits_value value) {
    if (value.kind == WITS_NUMBER) {
        return wt_chart_number(value.as.number);
    }
    if (value.kind == WITS_BOOLEAN) {
        return wt_chart_boolean(value.as.boolean);
    }
    uint32_t mark = wt_chart_temporaries(turn)->count;
    wt_build_value(wt_chart_temporaries(turn), value);
    return wt_chart_from_mark(turn, mark);
}

wt_chart_value wt_chart_string(wt_turn *turn, const char *text, size_t length) {
    uint32_t mark = wt_chart_temporaries(turn)->count;
    wt_build_text(wt_chart_temporaries(turn), WT_STRING, text, length);
    return wt_chart_from_mark(turn, mark);
}

wt_chart_value wt_chart_from_text(wt_turn *turn) {
    const char *text = wt_buffer_text(&turn->text);
    if (turn->text.failed) {
        wt_chart_temporaries(turn)->status = WITS_ERROR_MEMORY;
    }
    return wt_chart_string(turn, text, turn->text.size);
}

void wt_chart_put(wt_turn *turn, wt_builder *out, wt_chart_value value) {
    if (wt_chart_is_number(value)) {
        wt_build_number(out, wt_bits_double(value));
        return;
    }
    uint32_t size = wt_size(wt_chart_term(turn, &value));
    wt_cell *cells = wt_build_cells(out, size);
    if (cells) {
        memcpy(cells, wt_chart_term(turn, &value), size * sizeof *cells);
    }
}

void wt_chart_put_empty_object(wt_builder *out) {
    wt_build_bits(out, 0);
}

wits_value wt_chart_to_host(wt_turn *turn, wt_chart_value value) {
    return value == WT_CHART_UNDEFINED ? wits_nil() : wt_value_of(wt_chart_term(turn, &value));
}

wt_chart_walk wt_chart_walk_of(wt_term term) {
    return (wt_chart_walk){wt_arity(term) ? wt_first_arg(term) : term, wt_arity(term)};
}

wt_term wt_chart_walk_on(wt_chart_walk *walk) {
    wt_term at = walk->at;
    if (walk->left) {
        walk->at = --walk->left ? wt_after(at) : wt_nil();
        return wt_bare(at);
    }
    if (!wt_is(at, WT_CONS)) {
        return NULL;
    }
    walk->at = wt_rest(at);
    return wt_bare(wt_first(at));
}

bool wt_chart_is_record(wt_term term) {
    wt_chart_walk walk = wt_chart_walk_of(term);
    bool all = walk.left > 0;
    while (all && walk.left) {
        all = wt_arity(wt_chart_walk_on(&walk)) == 1;
    }
    return all;
}

bool wt_chart_is_array(wt_term term) {
    return wt_is(term, WT_CONS) || wt_is(term, WT_EMPTY) ||
           (wt_arity(term) && !wt_chart_is_record(term));
}

bool wt_chart_is_truthy_slowly(wt_turn *turn, wt_chart_value value) {
    wt_term term = wt_chart_term(turn, &value);
    switch (wt_tag_of(term)) {
    case WT_NUMBER:
        return fabs(wt_number_of(term)) > 0;
    case WT_BOOLEAN:
        return wt_detail(term);
    case WT_STRING:
    case WT_ATOM:
        return wt_length_of(term) > 0;
    default:
        return value >= WT_CHART_BOXED;
    }
}

static void write_at_depth(wt_buffer *out, wt_term term, uint32_t depth) {
    char digits[WT_NUMBER_TEXT];
    if (wt_is_number(term)) {
        wt_buffer_add(out, digits, wt_format_number(wt_number_of(term) + 0.0, digits));
    } else if (wt_is(term, WT_STRING) || wt_is(term, WT_ATOM)) {
        wt_buffer_add(out, wt_text_of(term), wt_length_of(term));
    } else if (wt_is(term, WT_BOOLEAN) || wt_is(term, WT_ENTITY)) {
        wits_value_print(wt_value_of(term), wt_buffer_sink(out));
    } else if (wt_is(term, WT_NIL) || wt_is(term, WT_VARIABLE)) {
        wt_buffer_add_string(out, depth ? "" : wt_is(term, WT_NIL) ? "null" : "undefined");
    } else if (!wt_chart_is_array(term)) {
        wt_buffer_add_string(out, "[object Object]");
    } else if (depth < WT_CHART_DEEPEST_VALUE) {
        wt_chart_walk walk = wt_chart_walk_of(term);
        const char *separator = "";
        for (wt_term item; (item = wt_chart_walk_on(&walk)) != NULL; separator = ",") {
            wt_buffer_add_string(out, separator);
            write_at_depth(out, item, depth + 1);
        }
    }
}

void wt_chart_write(wt_buffer *out, wt_term term) {
    write_at_depth(out, term, 0);
}

wt_chart_value wt_chart_to_string(wt_turn *turn, wt_chart_value value) {
    wt_term term = wt_chart_term(turn, &value);
    if (wt_is(term, WT_STRING) || wt_is(term, WT_ATOM)) {
        return value;
    }
    wt_buffer_clear(&turn->text);
    wt_chart_write(&turn->text, term);
    return wt_chart_from_text(turn);
}

static bool is_white_space(uint32_t character) {
    static const uint16_t others[] = {0xA0,   0x1680, 0x180E, 0x2028, 0x2029,
                                      0x202F, 0x205F, 0x3000, 0xFEFF};
    bool found = character < 0x80 ? wt_is_blank((char)character)
                                  : character >= 0x2000 && character <= 0x200A;
    for (size_t i = 0; i < WT_COUNT(others); i++) {
        found |= character == others[i];
    }
    return found;
}

static double parse_digits(const char *text, size_t length, uint32_t radix) {
    double number = 0;
    for (size_t i = 0; i < length; i++) {
        uint32_t digit = wt_digit_value(text[i]);
        number = digit < radix ? number * radix + digit : NAN;
    }
    return number;
}

static double parse_trimmed(const char *text, size_t length) {
    char base = (char)(length > 2 && text[0] == '0' ? wt_lower(text[1]) : 0);
    if (base == 'x' || base == 'o' || base == 'b') {
        return parse_digits(text + 2, length - 2, base == 'x' ? 16 : base == 'o' ? 8 : 2);
    }
    size_t sign = length && (text[0] == '+' || text[0] == '-');
    if (wt_text_is(text + sign, length - sign, "Infinity")) {
        return text[0] == '-' ? -INFINITY : INFINITY;
    }
    double number = 0;
    return wt_parse_number(text, length, &number) == length ? number : NAN;
}

static double parse_string(const char *text, size_t length) {
    size_t begin = 0;
    size_t end = 0;
    for (size_t at = 0; at < length;) {
        uint32_t character = 0;
        size_t size = wt_utf8_decode(text + at, length - at, &character);
        if (size == 0) {
            return NAN;
        }
        if (!is_white_space(character)) {
            begin = end ? begin : at;
            end = at + size;
        }
        at += size;
    }
    return parse_trimmed(text + begin, end - begin);
}

double wt_chart_to_number(wt_turn *turn, wt_chart_value value) {
    if (wt_chart_is_number(value)) {
        return wt_bits_double(value);
    }
    value = value >= WT_CHART_BOXED ? wt_chart_to_string(turn, value) : value;
    if (value < WT_CHART_BOXED) {
        return value == WT_CHART_UNDEFINED ? (double)NAN : (double)(value == WT_CHART_TRUE);
    }
    wt_term text = wt_chart_term(turn, &value);
    return parse_string(wt_text_of(text), wt_length_of(text));
}
