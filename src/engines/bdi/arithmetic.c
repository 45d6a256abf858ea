#include "engines/bdi/arithmetic.h"

#include <math.h>

#include "base/maths.h"

// A sum is a row of steps, each of which applies an operation to the value so far. A step has a
// cell for that and these bits, and one for its operand: a number, or the number of a variable.
enum {
    OPERATION = 15,             // A bdi_arithmetic, or else
    START = BDI_NOT_ARITHMETIC, // the value so far is left waiting, and the operand starts anew.
    OF_VARIABLE = 16,
    OF_WAITING = 32, // The value so far is the operand, for the value that was left waiting last.
    LAST = 64,
    DEEPEST_SUM = 12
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

static bool is_sum(wt_term term, uint32_t depth) {
    if (bdi_arithmetic_of(term) == BDI_NOT_ARITHMETIC) {
        return wt_is_number(term) ||
               (wt_is(term, WT_VARIABLE) && wt_detail(term) != WT_ANY_VARIABLE);
    }
    bool parts = depth < DEEPEST_SUM;
    for (wt_term arg = wt_first_arg(term); parts && arg < wt_after(term); arg = wt_after(arg)) {
        parts = is_sum(arg, depth + 1);
    }
    return parts;
}

static void add_step(wt_builder *cells, uint32_t step, wt_cell operand) {
    wt_build_cell(cells, step);
    wt_build_cell(cells, operand);
}

// Applies an operation with the term at `offset`, which is no pointer since `cells` may move.
static void add_steps(wt_builder *cells, uint32_t operation, uint32_t offset) {
    wt_term term = cells->cells + offset;
    bdi_arithmetic own = bdi_arithmetic_of(term);
    if (own == BDI_NOT_ARITHMETIC) {
        bool is_number = wt_is_number(term);
        add_step(cells, operation | (is_number ? 0 : OF_VARIABLE),
                 is_number ? *term : wt_detail(term));
        return;
    }
    uint32_t first = (uint32_t)(wt_first_arg(term) - cells->cells);
    add_steps(cells, START, first);
    if (own == BDI_NEGATIVE) {
        add_step(cells, BDI_TIMES, wt_number_cell(-1));
    } else {
        add_steps(cells, own, first + wt_size(cells->cells + first));
    }
    if (operation != START) {
        add_step(cells, operation | OF_WAITING, 0);
    }
}

bool wt_bdi_write_difference(wt_builder *cells, uint32_t left, uint32_t right) {
    if (cells->status != WITS_OK || !is_sum(cells->cells + left, 0) ||
        (right != WITS_NONE && !is_sum(cells->cells + right, 0))) {
        return false;
    }
    add_steps(cells, START, left);
    if (right != WITS_NONE) {
        add_steps(cells, BDI_MINUS, right);
    }
    if (cells->status == WITS_OK) {
        cells->cells[cells->count - 2] |= LAST;
    }
    return true;
}

bool wt_bdi_write_sum(wt_builder *cells, uint32_t offset) {
    return wt_bdi_write_difference(cells, offset, WITS_NONE);
}

// The operand of a step, with any variable's links followed.
WT_INLINE wt_cell operand_of(const wt_cell *step, const wt_cell *bindings, size_t base) {
    wt_term term = *step & OF_VARIABLE ? bindings + base + step[1] : step + 1;
    while (WT_UNLIKELY(wt_is(term, WT_REFERENCE))) {
        term = bindings + wt_detail(term);
    }
    return *term;
}

static WT_NOINLINE wt_cell work_out_any(const wt_cell *step, const wt_cell *bindings, size_t base) {
    double waiting[DEEPEST_SUM + 2];
    double *above = waiting;
    double value = 0;
    for (;; step += 2) {
        wt_cell cell = operand_of(step, bindings, base);
        double operand = wt_number_of(&cell);
        if (!wt_is_number(&cell)) {
            return WT_CELL(WT_NIL, 0, 1);
        }
        if ((*step & OPERATION) == START) {
            *above++ = value;
            value = operand;
        } else {
            if (WT_UNLIKELY(*step & OF_WAITING)) {
                operand = value;
                value = *--above; // NOLINT(clang-analyzer-core.*): a START has left one there.
            }
            value = calculate((bdi_arithmetic)(*step & OPERATION), value, operand);
        }
        if (*step & LAST) {
            return wt_number_cell(value);
        }
    }
}

// Most sums add or subtract two numbers, as does the difference for most comparisons.
wt_cell wt_bdi_work_out(const wt_cell *sum, const wt_cell *bindings, size_t base) {
    wt_cell second = *sum & LAST ? 0 : sum[2] & ~(wt_cell)OF_VARIABLE;
    if (second != (LAST | BDI_PLUS) && second != (LAST | BDI_MINUS)) {
        return work_out_any(sum, bindings, base);
    }
    wt_cell a = operand_of(sum, bindings, base);
    wt_cell b = operand_of(sum + 2, bindings, base);
    if (!wt_is_number(&a) || !wt_is_number(&b)) {
        return WT_CELL(WT_NIL, 0, 1);
    }
    return wt_number_cell(second == (LAST | BDI_PLUS) ? wt_number_of(&a) + wt_number_of(&b)
                                                      : wt_number_of(&a) - wt_number_of(&b));
}
