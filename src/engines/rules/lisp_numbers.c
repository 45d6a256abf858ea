// The Lisp's arithmetic and comparisons. The evaluator has seen that the arguments are numbers.
#include <math.h>

#include "base/maths.h"
#include "engines/rules/pass.h"

enum {
    LESS = 1,
    EQUAL = 2,
    GREATER = 4
};

enum {
    ABS,
    SQRT,
    FLOOR,
    CEILING,
    ROUND,
    SIN,
    COS,
    ATAN,
    EXP,
    LOG,
    EXPT,
    MOD
};

static rules_value add(rules_pass *pass, const rules_expression *call, const rules_value *args) {
    (void)pass;
    double sum = call->as.builtin->variant;
    for (uint32_t i = 0; i < call->count; i++) {
        sum += args[i].number;
    }
    return rules_number(sum);
}

static rules_value subtract(rules_pass *pass, const rules_expression *call,
                            const rules_value *args) {
    (void)pass;
    double rest = call->count == 1 ? -args[0].number : args[0].number;
    for (uint32_t i = 1; i < call->count; i++) {
        rest -= args[i].number;
    }
    return rules_number(rest);
}

static rules_value multiply(rules_pass *pass, const rules_expression *call,
                            const rules_value *args) {
    (void)pass;
    double product = 1;
    for (uint32_t i = 0; i < call->count; i++) {
        product *= args[i].number;
    }
    return rules_number(product);
}

static rules_value divide(rules_pass *pass, const rules_expression *call, const rules_value *args) {
    double quotient = call->count == 1 ? 1 : args[0].number;
    for (uint32_t i = call->count > 1; i < call->count; i++) {
        if (args[i].number == 0) {
            return wt_rules_refuse(pass, call, "a divisor other than 0", args[i]);
        }
        quotient /= args[i].number;
    }
    return rules_number(quotient);
}

static int relation(double a, double b) {
    return a < b ? LESS : a > b ? GREATER : a == b ? EQUAL : 0;
}

static rules_value compare(rules_pass *pass, const rules_expression *call,
                           const rules_value *args) {
    (void)pass;
    bool holds = true;
    for (uint32_t i = 1; i < call->count; i++) {
        holds &= (relation(args[i - 1].number, args[i].number) & call->as.builtin->variant) != 0;
    }
    return rules_boolean(holds);
}

static rules_value extreme(rules_pass *pass, const rules_expression *call,
                           const rules_value *args) {
    (void)pass;
    rules_value best = args[0];
    for (uint32_t i = 1; i < call->count; i++) {
        best = relation(args[i].number, best.number) == call->as.builtin->variant ? args[i] : best;
    }
    return best;
}

// A half goes to the even neighbour, as in Common Lisp.
static double round_to_even(double x) {
    double below = floor(x);
    return x - below > 0.5 || (x - below == 0.5 && fmod(below, 2) != 0) ? below + 1 : below;
}

// It has the sign of the divisor.
static double modulus(double x, double divisor) {
    double rest = fmod(x, divisor);
    return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

static double calculate(int function, double x, double y) {
    switch (function) {
    case ABS:
        return fabs(x);
    case SQRT:
        return sqrt(x);
    case FLOOR:
        return floor(x / y);
    case CEILING:
        return ceil(x / y);
    case ROUND:
        return round_to_even(x / y);
    case SIN:
        return wt_sin(x);
    case COS:
        return wt_cos(x);
    case ATAN:
        return wt_atan2(x, y);
    case EXP:
        return wt_exp(x);
    case LOG:
        return wt_log(x);
    case EXPT:
        return wt_pow(x, y);
    default:
        return modulus(x, y);
    }
}

// A second argument that is left out is 1.
static rules_value maths(rules_pass *pass, const rules_expression *call, const rules_value *args) {
    double answer =
        calculate(call->as.builtin->variant, args[0].number, call->count > 1 ? args[1].number : 1);
    return isfinite(answer) ? rules_number(answer)
                            : wt_rules_refuse(pass, call, "a number for which it has an answer",
                                              args[call->count - 1]);
}

#define ANY WITS_NONE

const rules_builtin wt_rules_number_builtins[] = {
    {"+", add, 0, ANY, true, 0},
    {"1+", add, 1, 1, true, 1},
    {"1-", add, 1, 1, true, -1},
    {"-", subtract, 1, ANY, true, 0},
    {"*", multiply, 0, ANY, true, 0},
    {"/", divide, 1, ANY, true, 0},
    {"=", compare, 2, ANY, true, EQUAL},
    {"/=", compare, 2, 2, true, LESS | GREATER},
    {"<", compare, 2, ANY, true, LESS},
    {"<=", compare, 2, ANY, true, LESS | EQUAL},
    {">", compare, 2, ANY, true, GREATER},
    {">=", compare, 2, ANY, true, GREATER | EQUAL},
    {"min", extreme, 1, ANY, true, LESS},
    {"max", extreme, 1, ANY, true, GREATER},
    {"abs", maths, 1, 1, true, ABS},
    {"sqrt", maths, 1, 1, true, SQRT},
    {"floor", maths, 1, 2, true, FLOOR},
    {"ceiling", maths, 1, 2, true, CEILING},
    {"round", maths, 1, 2, true, ROUND},
    {"sin", maths, 1, 1, true, SIN},
    {"cos", maths, 1, 1, true, COS},
    {"atan", maths, 1, 2, true, ATAN},
    {"exp", maths, 1, 1, true, EXP},
    {"log", maths, 1, 1, true, LOG},
    {"expt", maths, 2, 2, true, EXPT},
    {"mod", maths, 2, 2, true, MOD},
    {0},
};
