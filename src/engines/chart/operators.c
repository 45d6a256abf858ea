// ECMAScript's operators, on values of any type.
#include <math.h>

#include "base/number.h"
#include "engines/chart/values.h"

static bool is_text(wt_term term) {
    return wt_is(term, WT_STRING) || wt_is(term, WT_ATOM);
}

static bool is_object(wt_turn *turn, wt_chart_value value) {
    wt_term term = wt_chart_term(turn, &value);
    return value >= WT_CHART_BOXED && !is_text(term) && !wt_is(term, WT_ENTITY);
}

// Whatever is still boxed after this is text.
static wt_chart_value to_primitive(wt_turn *turn, wt_chart_value value) {
    return value >= WT_CHART_BOXED ? wt_chart_to_string(turn, value) : value;
}

static uint32_t to_bits(double number) {
    double whole = isfinite(number) ? fmod(number, 0x1p32) : 0;
    return (uint32_t)(int64_t)whole;
}

static wt_chart_value from_signed_bits(uint32_t bits) {
    return wt_chart_number(bits >> 31 ? (double)bits - 0x1p32 : (double)bits);
}

// Reads text as the UTF-16 in which ECMAScript counts and compares.
typedef struct units {
    const char *at;
    const char *end;
    int32_t pending;
} units;

static units units_of(wt_term text) {
    return (units){wt_text_of(text), wt_text_of(text) + wt_length_of(text), 0};
}

// -1 past the last.
static int32_t next_unit(units *text) {
    int32_t pending = text->pending;
    text->pending = 0;
    if (pending || text->at == text->end) {
        return pending ? pending : -1;
    }
    uint32_t character = 0;
    size_t size = wt_utf8_decode(text->at, (size_t)(text->end - text->at), &character);
    text->at += size ? size : 1;
    if (size == 4) {
        text->pending = (int32_t)(0xDC00 + (character & 0x3FF));
        return (int32_t)(0xD7C0 + (character >> 10));
    }
    return size ? (int32_t)character : 0xFFFD;
}

static int compare_text(wt_term a, wt_term b) {
    units left = units_of(a);
    units right = units_of(b);
    for (;;) {
        int32_t first = next_unit(&left);
        int32_t second = next_unit(&right);
        if (first != second || first < 0) {
            return first - second;
        }
    }
}

static wt_chart_value join(wt_turn *turn, wt_chart_value left, wt_chart_value right) {
    wt_buffer *text = &turn->text;
    wt_buffer_clear(text);
    wt_chart_write(text, wt_chart_term(turn, &left));
    wt_chart_write(text, wt_chart_term(turn, &right));
    turn->budget -= (int64_t)(text->size / 256);
    return wt_chart_from_text(turn);
}

static bool are_same(wt_turn *turn, wt_chart_value left, wt_chart_value right) {
    if (is_object(turn, left) || is_object(turn, right)) {
        return wt_equal(wt_chart_term(turn, &left), wt_chart_term(turn, &right));
    }
    left = to_primitive(turn, left);
    right = to_primitive(turn, right);
    if (left >= WT_CHART_BOXED && right >= WT_CHART_BOXED) {
        return compare_text(wt_chart_term(turn, &left), wt_chart_term(turn, &right)) == 0;
    }
    return wt_chart_is_number(left) && wt_chart_is_number(right)
               ? wt_bits_double(left) == wt_bits_double(right)
               : left == right;
}

static bool is_absent(wt_chart_value value) {
    return value == WT_CHART_NULL || value == WT_CHART_UNDEFINED;
}

static bool are_equal(wt_turn *turn, wt_chart_value left, wt_chart_value right) {
    if (is_absent(left) || is_absent(right)) {
        return is_absent(left) && is_absent(right);
    }
    if (is_object(turn, left) && is_object(turn, right)) {
        return are_same(turn, left, right);
    }
    if (left >= WT_CHART_BOXED && right >= WT_CHART_BOXED) {
        left = to_primitive(turn, left);
        return are_same(turn, left, to_primitive(turn, right));
    }
    return wt_chart_to_number(turn, left) == wt_chart_to_number(turn, right);
}

static wt_chart_value apply_to_numbers(wt_chart_opcode operation, double a, double b) {
    switch (operation) {
    case WT_OP_ADD:
        return wt_chart_number(a + b);
    case WT_OP_SUBTRACT:
        return wt_chart_number(a - b);
    case WT_OP_MULTIPLY:
        return wt_chart_number(a * b);
    case WT_OP_DIVIDE:
        return wt_chart_number(a / b);
    case WT_OP_REMAINDER:
        return wt_chart_number(fmod(a, b));
    case WT_OP_LESS:
        return wt_chart_boolean(a < b);
    case WT_OP_AT_MOST:
        return wt_chart_boolean(a <= b);
    case WT_OP_GREATER:
        return wt_chart_boolean(a > b);
    case WT_OP_AT_LEAST:
        return wt_chart_boolean(a >= b);
    case WT_OP_BIT_AND:
        return from_signed_bits(to_bits(a) & to_bits(b));
    case WT_OP_BIT_OR:
        return from_signed_bits(to_bits(a) | to_bits(b));
    case WT_OP_BIT_XOR:
        return from_signed_bits(to_bits(a) ^ to_bits(b));
    case WT_OP_SHIFT_LEFT:
        return from_signed_bits(to_bits(a) << (to_bits(b) & 31));
    case WT_OP_SHIFT_RIGHT:
        return from_signed_bits(to_bits(a) >> 31 ? ~(~to_bits(a) >> (to_bits(b) & 31))
                                                 : to_bits(a) >> (to_bits(b) & 31));
    default:
        return wt_chart_number(to_bits(a) >> (to_bits(b) & 31));
    }
}

wt_chart_value wt_chart_apply_binary(wt_turn *turn, wt_chart_opcode operation, wt_chart_value left,
                                     wt_chart_value right) {
    if (operation == WT_OP_EQUAL || operation == WT_OP_UNEQUAL) {
        return wt_chart_boolean(are_equal(turn, left, right) == (operation == WT_OP_EQUAL));
    }
    if (operation == WT_OP_SAME || operation == WT_OP_DIFFERENT) {
        return wt_chart_boolean(are_same(turn, left, right) == (operation == WT_OP_SAME));
    }
    if (operation == WT_OP_ADD && WT_MAX(left, right) >= WT_CHART_BOXED) {
        return join(turn, left, right);
    }
    left = to_primitive(turn, left);
    right = to_primitive(turn, right);
    if (operation >= WT_OP_LESS && operation <= WT_OP_AT_LEAST &&
        WT_MIN(left, right) >= WT_CHART_BOXED) {
        return apply_to_numbers(
            operation, compare_text(wt_chart_term(turn, &left), wt_chart_term(turn, &right)), 0);
    }
    return apply_to_numbers(operation, wt_chart_to_number(turn, left),
                            wt_chart_to_number(turn, right));
}

static const char *type_name(wt_turn *turn, wt_chart_value value) {
    return wt_chart_is_number(value)                          ? "number"
           : value == WT_CHART_UNDEFINED                      ? "undefined"
           : value == WT_CHART_NULL || is_object(turn, value) ? "object"
           : value >= WT_CHART_BOXED                          ? "string"
                                                              : "boolean";
}

wt_chart_value wt_chart_apply_unary(wt_turn *turn, wt_chart_opcode operation,
                                    wt_chart_value value) {
    if (operation == WT_OP_TYPEOF) {
        const char *name = type_name(turn, value);
        return wt_chart_string(turn, name, strlen(name));
    }
    double number = wt_chart_to_number(turn, value);
    return operation == WT_OP_INVERT
               ? from_signed_bits(~to_bits(number))
               : wt_chart_number(operation == WT_OP_NEGATE ? -number : number);
}

// The index that a key spells, or WITS_NONE.
static uint32_t index_of(wt_term key) {
    int64_t index = 0;
    const char *text = wt_text_of(key);
    bool is_plain = wt_is_digit(text[0]) && (text[0] != '0' || wt_length_of(key) == 1);
    return is_plain && wt_parse_integer(text, wt_length_of(key), &index) && index < WITS_NONE
               ? (uint32_t)index
               : WITS_NONE;
}

static wt_chart_value member_of_text(wt_turn *turn, wt_term text, uint32_t index, bool counts) {
    units rest = units_of(text);
    uint32_t count = 0;
    for (int32_t unit; (unit = next_unit(&rest)) >= 0; count++) {
        if (count == index) {
            char bytes[4];
            bool is_half = unit >= 0xD800 && unit < 0xE000;
            return wt_chart_string(turn, bytes,
                                   wt_utf8_encode(is_half ? 0xFFFD : (uint32_t)unit, bytes));
        }
    }
    return counts ? wt_chart_number(count) : WT_CHART_UNDEFINED;
}

wt_chart_value wt_chart_member(wt_turn *turn, wt_chart_value owner, wt_chart_value key) {
    owner = is_object(turn, owner) ? owner : to_primitive(turn, owner);
    key = wt_chart_to_string(turn, key);
    if (WT_MIN(owner, key) < WT_CHART_BOXED) {
        return WT_CHART_UNDEFINED;
    }
    wt_term whole = wt_chart_term(turn, &owner);
    wt_term name = wt_chart_term(turn, &key);
    uint32_t index = index_of(name);
    bool counts = wt_text_is(wt_text_of(name), wt_length_of(name), "length");
    if (is_text(whole)) {
        return member_of_text(turn, whole, index, counts);
    }
    bool is_array = wt_chart_is_array(whole);
    wt_chart_walk walk = wt_chart_walk_of(whole);
    wt_term found = NULL;
    uint32_t count = 0;
    for (wt_term item; (item = wt_chart_walk_on(&walk)) != NULL; count++) {
        if (is_array ? count == index : compare_text(wt_name(item), name) == 0) {
            found = is_array ? item : wt_first_arg(item);
        }
    }
    if (found) {
        return wt_chart_from_mark(turn, (uint32_t)(found - wt_chart_temporaries(turn)->cells));
    }
    return is_array && counts ? wt_chart_number(count) : WT_CHART_UNDEFINED;
}
