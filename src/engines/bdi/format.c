// The formats of `.printf`, which are Java's. They round the digits that `.print` would show, and
// halves go away from zero.
#include <float.h>
#include <math.h>

#include "base/number.h"
#include "base/text.h"
#include "engines/bdi/builtins.h"
#include "engines/bdi/sequence.h"

enum {
    WIDEST = 10000,
    NOT_GIVEN = -1
};

// %[position$][flags][width][.precision]letter
typedef struct specifier {
    int position;
    const char *flags;
    size_t flag_count;
    int width;
    int precision;
    char letter;
} specifier;

static bool has_flag(const specifier *how, char flag) {
    return memchr(how->flags, flag, how->flag_count) != NULL;
}

static int read_count(const char **at) {
    int count = wt_is_digit(**at) ? 0 : NOT_GIVEN;
    for (; wt_is_digit(**at); ++*at) {
        count = WT_MIN(count * 10 + (**at - '0'), WIDEST);
    }
    return count;
}

static specifier read_specifier(const char **text) {
    const char *at = *text;
    specifier how = {.position = read_count(&at)};
    if (*at++ != '$') {
        how.position = NOT_GIVEN;
        at = *text;
    }
    how.flags = at;
    how.flag_count = strspn(at, "-+ 0,(");
    at += how.flag_count;
    how.width = read_count(&at);
    bool dot = *at == '.';
    at += dot;
    how.precision = dot ? read_count(&at) : NOT_GIVEN;
    how.letter = *at;
    *text = at + (*at != '\0');
    return how;
}

static wt_decimal decimal_of(double size) {
    return size > 0 ? wt_shortest_decimal(size) : (wt_decimal){.exponent = 1};
}

static wt_decimal rounded(wt_decimal decimal, int kept) {
    if (kept >= decimal.count) {
        return decimal;
    }
    bool up = kept >= 0 && decimal.digits[kept] >= '5';
    decimal.count = WT_MAX(kept, 0);
    while (up && decimal.count > 0 && decimal.digits[decimal.count - 1] == '9') {
        decimal.count--;
    }
    if (up && decimal.count > 0) {
        decimal.digits[decimal.count - 1]++;
    } else if (up) {
        decimal = (wt_decimal){"1", 1, decimal.exponent + 1};
    }
    return decimal;
}

static void add_digit(const wt_decimal *decimal, int index, wt_buffer *out) {
    wt_buffer_add(out, index >= 0 && index < decimal->count ? decimal->digits + index : "0", 1);
}

// The point comes after `point` of the digits.
static void add_digits(const wt_decimal *decimal, int point, int decimals, bool grouped,
                       wt_buffer *out) {
    for (int i = WT_MIN(0, point - 1); i < point; i++) {
        add_digit(decimal, i, out);
        wt_buffer_add_string(out, grouped && i + 1 < point && (point - i) % 3 == 1 ? "," : "");
    }
    wt_buffer_add_string(out, decimals > 0 ? "." : "");
    for (int i = point; i < point + decimals; i++) {
        add_digit(decimal, i, out);
    }
}

static void add_magnitude(const specifier *how, double size, wt_buffer *out) {
    char style = wt_lower(how->letter);
    int decimals = style == 'd' ? 0 : how->precision == NOT_GIVEN ? 6 : how->precision;
    wt_decimal decimal = decimal_of(size);
    if (style == 'g') {
        int digits = WT_MAX(decimals, 1);
        int point = rounded(decimal, digits).exponent;
        style = point >= -3 && point <= digits ? 'f' : 'e';
        decimals = digits - (style == 'f' ? point : 1);
    }
    if (style == 'e') {
        decimal = rounded(decimal, decimals + 1);
        add_digits(&decimal, 1, decimals, false, out);
        wt_buffer_printf(out, "e%+03d", decimal.exponent - 1);
    } else {
        decimal = rounded(decimal, decimal.exponent + decimals);
        add_digits(&decimal, decimal.exponent, decimals, has_flag(how, ','), out);
    }
}

// Fills the field that starts at `start` out to its width, at `place`.
static void pad(const specifier *how, size_t start, size_t place, char filler, wt_buffer *out) {
    int missing = how->width;
    size_t end = out->size;
    for (size_t i = start; i < end && missing > 0; i++) {
        missing -= !wt_utf8_continues(out->bytes[i]);
    }
    if (missing > 0 && wt_buffer_extend(out, (size_t)missing)) {
        memmove(out->bytes + place + missing, out->bytes + place, end - place);
        memset(out->bytes + place, filler, (size_t)missing);
    }
}

static void add_number(const specifier *how, double number, wt_buffer *out) {
    size_t start = out->size;
    bool bracketed = number < 0 && has_flag(how, '(');
    const char *plus = number != number     ? ""
                       : has_flag(how, '+') ? "+"
                       : has_flag(how, ' ') ? " "
                                            : "";
    wt_buffer_add_string(out, bracketed ? "(" : number < 0 ? "-" : plus);
    size_t digits = out->size;
    bool finite = fabs(number) <= DBL_MAX;
    if (finite) {
        add_magnitude(how, fabs(number), out);
    } else {
        wt_buffer_add_string(out, number != number ? "NaN" : "Infinity");
    }
    wt_buffer_add_string(out, bracketed ? ")" : "");
    if (finite && has_flag(how, '0')) {
        pad(how, start, digits, '0', out);
    }
}

// Jason hands Java a double for a number, and a list of its own for a list.
static void add_as_java(bdi_machine *m, wt_term term, wt_buffer *out) {
    double size = wt_is_number(term) ? fabs(wt_number_of(term)) : 0.5;
    if (size <= DBL_MAX && floor(size) == size) {
        wt_decimal decimal = decimal_of(size);
        wt_buffer_add_string(out, wt_number_of(term) < 0 ? "-" : "");
        if (size < 1e7) {
            add_digits(&decimal, decimal.exponent, 1, false, out);
        } else {
            add_digits(&decimal, 1, WT_MAX(decimal.count - 1, 1), false, out);
            wt_buffer_printf(out, "E%d", decimal.exponent - 1);
        }
    } else if (wt_is(term, WT_CONS)) {
        for (wt_term at = term; wt_is(at, WT_CONS); at = wt_rest(at)) {
            wt_buffer_add_string(out, at == term ? "[" : ", ");
            wt_bdi_write_plain(m, wt_first(at), out);
        }
        wt_buffer_add_string(out, "]");
    } else {
        wt_bdi_write_plain(m, term, out);
    }
}

static void keep_characters(size_t start, int count, wt_buffer *out) {
    for (size_t i = start; i < out->size; i++) {
        if (!wt_utf8_continues(out->bytes[i]) && count-- == 0) {
            out->size = i;
        }
    }
}

static bool add_argument(const bdi_call *call, const specifier *how, uint32_t index,
                         wt_buffer *out) {
    wt_term arg = bdi_arg(call, index);
    size_t start = out->size;
    char style = wt_lower(how->letter);
    if (index >= call->count) {
        wt_bdi_error(call->m, BDI_WRONG_ARGUMENTS, ".printf has no value left for a %%%c",
                     how->letter);
        return false;
    }
    if (style == 's') {
        add_as_java(call->m, arg, out);
        keep_characters(start, how->precision, out);
    } else if (style == 'b') {
        wt_buffer_add_string(out, *arg == WT_CELL(WT_BOOLEAN, 0, 1) ? "false" : "true");
    } else if (wt_is_number(arg) &&
               (style != 'd' || floor(wt_number_of(arg)) == wt_number_of(arg))) {
        add_number(how, wt_number_of(arg), out);
    } else {
        wt_bdi_wrong_argument(call, index, style == 'd' ? "a whole number" : "a number");
        return false;
    }
    for (size_t i = start; style != how->letter && i < out->size; i++) {
        char c = out->bytes[i];
        out->bytes[i] = (char)(c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c);
    }
    return true;
}

bool wt_bdi_format(const bdi_call *call, wt_buffer *out) {
    uint32_t used = 0;
    for (const char *at = wt_text_of(bdi_arg(call, 0)); *at && out->size <= call->m->heap->cap;) {
        if (*at++ != '%') {
            wt_buffer_add(out, at - 1, 1);
            continue;
        }
        specifier how = read_specifier(&at);
        size_t start = out->size;
        if (how.letter == '\0' || !strchr("%nsSbBdfeEgG", how.letter)) {
            wt_bdi_wrong_argument(call, 0, "a format made of %s, %d, %f, %e, %g, %b, %n and %%");
            return false;
        }
        if (how.letter == '%' || how.letter == 'n') {
            wt_buffer_add_string(out, how.letter == 'n' ? "\n" : "%");
        } else if (!add_argument(call, &how, how.position > 0 ? (uint32_t)how.position : ++used,
                                 out)) {
            return false;
        }
        pad(&how, start, has_flag(&how, '-') ? out->size : start, ' ', out);
    }
    return true;
}
