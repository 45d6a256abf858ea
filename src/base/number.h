// Numbers to and from text: exact, the same on every platform, and untouched by the locale.
#ifndef WT_NUMBER_H
#define WT_NUMBER_H

#include <wits/base.h>

// Reads the longest prefix of the form [+-] digits [. digits] [e [+-] digits], where one side of
// the dot may be empty, rounding correctly. Returns the bytes read, or 0 if there is no number.
size_t wt_parse_number(const char *text, size_t length, double *number);

// Reads the whole text as [+-] digits. Returns false if it is not, or does not fit.
bool wt_parse_integer(const char *text, size_t length, int64_t *number);

enum {
    WT_LAST_EXACT_TEN = 22
};

// For an exponent from 0 to WT_LAST_EXACT_TEN, which a double holds exactly.
double wt_power_of_ten(int exponent);

// The fewest digits that read back as the same double: 0.d1d2... times ten to the `exponent`.
typedef struct wt_decimal {
    char digits[18]; // Ends in NUL.
    int count;
    int exponent;
} wt_decimal;

// `number` is finite and above zero.
wt_decimal wt_shortest_decimal(double number);

enum {
    WT_NUMBER_TEXT = 40
};

// Writes the shortest round-trip form as ECMAScript lays it out (3, 0.1, 1e+21, NaN, -Infinity),
// with a terminator, and returns its length.
size_t wt_format_number(double number, char text[WT_NUMBER_TEXT]);

#endif
