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

WT_INLINE bool operand(const wt_bindings *bindings, wt_scoped scoped, uint32_t depth,
                       double *number) {
    scoped = wt_follow(bindings, scoped);
    double nested = 0;
    if (WT_LIKELY(wt_is_number(scoped.term))) {
        *number = wt_number_of(scoped.term);
        return true;
    }
    bool known = depth < DEEPEST_SUM && wt_bdi_work_out(bindings, scoped, depth + 1, &nested);
    *number = nested;
    return known;
}

bool wt_bdi_work_out(const wt_bindings *bindings, wt_scoped sum, uint32_t depth, double *number) {
    bdi_arithmetic operation = bdi_arithmetic_of(sum.term);
    if (operation == BDI_NOT_ARITHMETIC) {
        return false;
    }
    wt_term first = sum.term + 3; // An operator's name takes two cells.
    double a = 0;
    double b = 0;
    if (!operand(bindings, (wt_scoped){first, sum.base}, depth, &a) ||
        (operation != BDI_NEGATIVE &&
         !operand(bindings, (wt_scoped){wt_after(first), sum.base}, depth, &b))) {
        return false;
    }
    *number = calculate(operation, a, b);
    return true;
}
