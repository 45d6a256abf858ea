// The standard functions, which are worked out wherever they stand in a term.
#include <float.h>
#include <math.h>

#include "agent/services.h"
#include "base/maths.h"
#include "engines/bdi/builtins.h"
#include "engines/bdi/sequence.h"

// A call that only waits for a variable is no mistake. Returns false.
static bool refuse(bdi_machine *m, wt_term call, const char *wanted) {
    char text[100];
    if (wt_variable_count(call) == 0) {
        wt_warn(m->turn, m->activation->brain, wt_bdi_node(m), "function-without-value",
                "%s has no value, because %s needs %s", wt_bdi_show(call, text, sizeof text),
                wt_text_of(wt_name(call)), wanted);
    }
    return false;
}

static bool of_number(bdi_machine *m, wt_term call, double (*function)(double), double *value) {
    if (!wt_is_number(wt_first_arg(call))) {
        return refuse(m, call, "a number");
    }
    *value = function(wt_number_of(wt_first_arg(call)));
    return true;
}

// Halves go up, and the result fits 64 bits.
static double round_as_java(double number) {
    double below = floor(number);
    return (double)bdi_to_int64(number - below >= 0.5 ? below + 1 : below);
}

#define OF_NUMBER(name, function)                                                                  \
    static bool name(bdi_machine *m, wt_term call, double *value) {                                \
        return of_number(m, call, function, value);                                                \
    }

OF_NUMBER(absolute, fabs)
OF_NUMBER(arc_cosine, wt_acos)
OF_NUMBER(arc_sine, wt_asin)
OF_NUMBER(arc_tangent, wt_atan)
OF_NUMBER(ceiling, ceil)
OF_NUMBER(cosine, wt_cos)
OF_NUMBER(logarithm, wt_log)
OF_NUMBER(rounded, round_as_java)
OF_NUMBER(rounded_down, floor)
OF_NUMBER(sine, wt_sin)
OF_NUMBER(square_root, sqrt)
OF_NUMBER(tangent, wt_tan)

static bool pi(bdi_machine *m, wt_term call, double *value) {
    (void)m;
    (void)call;
    *value = WT_PI;
    return true;
}

static bool euler(bdi_machine *m, wt_term call, double *value) {
    (void)m;
    (void)call;
    *value = 2.718281828459045;
    return true;
}

static bool chance(bdi_machine *m, wt_term call, double *value) {
    if (wt_arity(call) > 0 && !wt_is_number(wt_first_arg(call))) {
        return refuse(m, call, "a number");
    }
    *value = wt_bdi_random_unit(m) * (wt_arity(call) ? wt_number_of(wt_first_arg(call)) : 1);
    return true;
}

static bool time_now(bdi_machine *m, wt_term call, double *value) {
    (void)call;
    wits_time milliseconds = wt_calendar_time(m->turn) / 1000;
    *value = (double)milliseconds;
    return true;
}

static bool length(bdi_machine *m, wt_term call, double *value) {
    uint32_t count = 0;
    bool has_length = wt_bdi_length(m, wt_first_arg(call), &count);
    *value = count;
    return has_length || refuse(m, call, "a list, a string or a collection") || m->program->jason1;
}

// Of the numbers in a list. Other items are passed over.
typedef struct summary {
    uint32_t count;
    double sum;
    double least;
    double greatest;
} summary;

static bool summarise(bdi_machine *m, wt_term call, summary *numbers) {
    wt_term list = wt_first_arg(call);
    *numbers = (summary){0, 0, DBL_MAX, DBL_TRUE_MIN}; // What Jason gives for an empty list.
    if (!bdi_is_list(list) || wt_variable_count(list) > 0) {
        return refuse(m, call, "a list");
    }
    for (; wt_is(list, WT_CONS); list = wt_rest(list)) {
        if (wt_is_number(wt_first(list))) {
            double number = wt_number_of(wt_first(list));
            bool first = numbers->count++ == 0;
            numbers->sum += number;
            numbers->least = first || number < numbers->least ? number : numbers->least;
            numbers->greatest = first || number > numbers->greatest ? number : numbers->greatest;
        }
    }
    return true;
}

static bool extreme(bdi_machine *m, wt_term call, bool greatest, double *value) {
    if (wt_arity(call) == 1) {
        summary numbers;
        bool known = summarise(m, call, &numbers);
        *value = greatest ? numbers.greatest : numbers.least;
        return known;
    }
    if (!wt_is_number(wt_arg(call, 0)) || !wt_is_number(wt_arg(call, 1))) {
        return refuse(m, call, "two numbers, or one list");
    }
    double a = wt_number_of(wt_arg(call, 0));
    double b = wt_number_of(wt_arg(call, 1));
    *value = a != a || (greatest ? a > b : a < b) ? a : b;
    return true;
}

static bool maximum(bdi_machine *m, wt_term call, double *value) {
    return extreme(m, call, true, value);
}

static bool minimum(bdi_machine *m, wt_term call, double *value) {
    return extreme(m, call, false, value);
}

static bool sum(bdi_machine *m, wt_term call, double *value) {
    summary numbers;
    bool known = summarise(m, call, &numbers);
    *value = numbers.sum;
    return known;
}

static bool average(bdi_machine *m, wt_term call, double *value) {
    summary numbers;
    bool known = summarise(m, call, &numbers);
    *value = numbers.count ? numbers.sum / numbers.count : (double)NAN;
    return known;
}

static bool has_only_numbers(bdi_machine *m, wt_term call) {
    wt_term at = wt_first_arg(call);
    while (wt_is(at, WT_CONS) && wt_is_number(wt_first(at))) {
        at = wt_rest(at);
    }
    return (wt_is(at, WT_EMPTY) && at != wt_first_arg(call)) ||
           refuse(m, call, "a list of one or more numbers");
}

static bool mean(bdi_machine *m, wt_term call, double *value) {
    return has_only_numbers(m, call) && average(m, call, value);
}

static bool median(bdi_machine *m, wt_term call, double *value) {
    if (!has_only_numbers(m, call)) {
        return false;
    }
    // Any of the other builders may hold the term that this call is part of.
    wt_builder *sorted = bdi_scratch_for(m, BDI_SCRATCH_MAP);
    wt_bdi_build_sorted(m, wt_first_arg(call), false, sorted);
    if (!bdi_check(m, sorted->status)) {
        return false;
    }
    bdi_sequence numbers = wt_bdi_sequence(sorted->cells);
    double low =
        wt_number_of(wt_first(sorted->cells + wt_bdi_seek(&numbers, (numbers.count - 1) / 2)));
    double high = wt_number_of(wt_first(sorted->cells + wt_bdi_seek(&numbers, numbers.count / 2)));
    *value = numbers.count % 2 ? low : (low + high) / 2;
    return true;
}

// That of a sample.
static bool deviation(bdi_machine *m, wt_term call, double *value) {
    summary numbers;
    double squares = 0;
    if (!summarise(m, call, &numbers)) {
        return false;
    }
    for (wt_term at = wt_first_arg(call); wt_is(at, WT_CONS); at = wt_rest(at)) {
        if (wt_is_number(wt_first(at))) {
            double distance = wt_number_of(wt_first(at)) - numbers.sum / numbers.count;
            squares += distance * distance;
        }
    }
    *value = numbers.count == 1 ? (double)NAN : sqrt(squares / ((double)numbers.count - 1));
    return true;
}

const bdi_function wt_bdi_functions[] = {
    {".length", length, 1, 1},
    {"math.abs", absolute, 1, 1},
    {"math.acos", arc_cosine, 1, 1},
    {"math.asin", arc_sine, 1, 1},
    {"math.atan", arc_tangent, 1, 1},
    {"math.average", average, 1, 1},
    {"math.ceil", ceiling, 1, 1},
    {"math.cos", cosine, 1, 1},
    {"math.e", euler, 0, 0},
    {"math.floor", rounded_down, 1, 1},
    {"math.log", logarithm, 1, 1},
    {"math.max", maximum, 1, 2},
    {"math.mean", mean, 1, 1},
    {"math.median", median, 1, 1},
    {"math.min", minimum, 1, 2},
    {"math.pi", pi, 0, 0},
    {"math.random", chance, 0, 1},
    {"math.round", rounded, 1, 1},
    {"math.sin", sine, 1, 1},
    {"math.sqrt", square_root, 1, 1},
    {"math.std_dev", deviation, 1, 1},
    {"math.sum", sum, 1, 1},
    {"math.tan", tangent, 1, 1},
    {"system.time", time_now, 0, 0},
    {NULL, NULL, 0, 0},
};
