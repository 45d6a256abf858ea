// Arithmetic on numbers.
#ifndef WT_BDI_ARITHMETIC_H
#define WT_BDI_ARITHMETIC_H

#include "logic/builder.h"

typedef enum bdi_arithmetic {
    BDI_NOT_ARITHMETIC,
    BDI_PLUS,
    BDI_MINUS,
    BDI_TIMES,
    BDI_DIVIDE,
    BDI_DIV,
    BDI_MOD,
    BDI_POWER,
    BDI_NEGATIVE
} bdi_arithmetic;

static inline bdi_arithmetic bdi_arithmetic_of(wt_term term) {
    if (!wt_is(term, WT_COMPOUND)) {
        return BDI_NOT_ARITHMETIC;
    }
    // The name is padded with NULs, so four bytes can be read whatever its length.
    const char *name = wt_text_of(term + 1);
    if (wt_detail(term) != 2) {
        return wt_detail(term) == 1 && !memcmp(name, "-", 2) ? BDI_NEGATIVE : BDI_NOT_ARITHMETIC;
    }
    switch (name[0]) {
    case '+':
        return name[1] ? BDI_NOT_ARITHMETIC : BDI_PLUS;
    case '-':
        return name[1] ? BDI_NOT_ARITHMETIC : BDI_MINUS;
    case '*':
        return !name[1] ? BDI_TIMES : !memcmp(name, "**", 3) ? BDI_POWER : BDI_NOT_ARITHMETIC;
    case '/':
        return name[1] ? BDI_NOT_ARITHMETIC : BDI_DIVIDE;
    default:
        return !memcmp(name, "div", 4)   ? BDI_DIV
               : !memcmp(name, "mod", 4) ? BDI_MOD
                                         : BDI_NOT_ARITHMETIC;
    }
}

// As Java casts a double.
static inline int32_t bdi_to_int32(double number) {
    return number >= INT32_MAX   ? INT32_MAX
           : number <= INT32_MIN ? INT32_MIN
           : number == number    ? (int32_t)number
                                 : 0;
}

static inline int64_t bdi_to_int64(double number) {
    return number >= 0x1p63    ? INT64_MAX
           : number <= -0x1p63 ? INT64_MIN
           : number == number  ? (int64_t)number
                               : 0;
}

double wt_bdi_calculate(bdi_arithmetic operation, double a, double b);

// A sum is a term of numbers, variables and operators, compiled so that working it out needs no
// look at the term. These append one to the cells that the terms lie in, if they are of that kind,
// and return whether they are. The second gives `left - right`.
bool wt_bdi_write_sum(wt_builder *cells, uint32_t offset);
bool wt_bdi_write_difference(wt_builder *cells, uint32_t left, uint32_t right);

// Gives nil if some variable is not a number. Then the term has to be built.
wt_cell wt_bdi_work_out(const wt_cell *sum, const wt_cell *bindings, size_t base);

#endif
