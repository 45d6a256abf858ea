#include "engines/bdi/arithmetic.h"

#include <math.h>

#include "base/maths.h"

enum {
    DEEPEST_SUM = 12 // Low, since bindings that share parts could make a deep walk endless.
};

static double remainder_of(double a, double b) {
    bool small = a >= 0 && a < 0x1p32 && b >= 1 && b < 0x1p32;
    if (small && (double)(uint32_t)a == a && (double)(uint32_t)b == b) {
        return (uint32_t)a % (uint32_t)b;
    }
    return fmod(a, b);
}

WT_INLINE double calculate(bdi_arithmetic operation, double a, double b) {
    switch (operation) {
    case BDI_PLUS:
        return a + b;
    case BDI_MINUS:
        return a - b;
    case BDI_TIMES:
        return a * b;
    case BDI_DIVIDE:
        return a / b;
    case BDI_DIV:
        return bdi_to_int32(b) == 0 ? (double)NAN
                                    : bdi_to_int32((double)bdi_to_int32(a) / bdi_to_int32(b));
    case BDI_MOD:
        return remainder_of(a, b);
    case BDI_POWER:
        return wt_pow(a, b);
    default:
        return -a;
    }
}

double wt_bdi_calculate(bdi_arithmetic operation, double a, double b) {
    return calculate(operation, a, b);
}

static wt_scoped first_operand(wt_scoped sum) {
    return (wt_scoped){sum.term + 3, sum.base}; // An operator's name takes two cells.
}

// A negation's only operand serves as both.
static wt_scoped second_operand(wt_scoped sum, bdi_arithmetic operation) {
    wt_scoped first = first_operand(sum);
    return operation == BDI_NEGATIVE ? first : (wt_scoped){wt_after(first.term), sum.base};
}

static WT_NOINLINE bool apply(bdi_arithmetic operation, double a, double b, double *number) {
    *number = calculate(operation, a, b);
    return true;
}

WT_INLINE bool work_out_operand(const wt_bindings *bindings, wt_scoped operand, uint32_t depth,
                                double *number) {
    operand = wt_follow(bindings, operand);
    *number = wt_number_of(operand.term);
    return wt_is_number(operand.term) ||
           (depth < DEEPEST_SUM && wt_bdi_work_out(bindings, operand, depth + 1, number));
}

static WT_NOINLINE bool work_out_nested(const wt_bindings *bindings, wt_scoped sum, uint32_t depth,
                                        double *number, bdi_arithmetic operation) {
    double a = 0;
    double b = 0;
    return work_out_operand(bindings, first_operand(sum), depth, &a) &&
           (operation == BDI_NEGATIVE ||
            work_out_operand(bindings, second_operand(sum, operation), depth, &b)) &&
           apply(operation, a, b, number);
}

// Its calls come last, so that a sum of two numbers needs no frame.
bool wt_bdi_work_out(const wt_bindings *bindings, wt_scoped sum, uint32_t depth, double *number) {
    bdi_arithmetic operation = bdi_arithmetic_of(sum.term);
    if (operation == BDI_NOT_ARITHMETIC) {
        return false;
    }
    wt_term a = wt_follow(bindings, first_operand(sum)).term;
    wt_term b = wt_follow(bindings, second_operand(sum, operation)).term;
    if (!wt_is_number(a) || !wt_is_number(b)) {
        return work_out_nested(bindings, sum, depth, number, operation);
    }
    if (operation == BDI_PLUS || operation == BDI_MINUS) {
        *number = calculate(operation, wt_number_of(a), wt_number_of(b));
        return true;
    }
    return apply(operation, wt_number_of(a), wt_number_of(b), number);
}
