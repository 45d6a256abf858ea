// Is read before the first line of the system's duktape.c, whose own settings it then overrides.
#ifndef WT_CHART_DUKTAPE_CONFIGURATION_H
#define WT_CHART_DUKTAPE_CONFIGURATION_H

#define DUK_COMPILING_DUKTAPE
#include "duk_config.h"

#include "base/maths.h"
#include "engines/chart/duktape/hooks.h"

#define WT_HOOKS(udata) ((const wt_duktape_hooks *)(udata))

// A script's work is capped. `thr` is in scope wherever Duktape checks its stack.
#undef DUK_USE_INTERRUPT_COUNTER
#undef DUK_USE_EXEC_TIMEOUT_CHECK
#undef DUK_USE_NATIVE_STACK_CHECK
#define DUK_USE_INTERRUPT_COUNTER
#define DUK_USE_EXEC_TIMEOUT_CHECK(udata)                                                          \
    WT_HOOKS(udata)->is_out_of_work(udata, WT_DUKTAPE_INSTRUCTIONS)
#define DUK_USE_NATIVE_STACK_CHECK()                                                               \
    WT_HOOKS(thr->heap->heap_udata)->is_out_of_work(thr->heap->heap_udata, WT_DUKTAPE_CALL)

// The clock is the agent's, in UTC, and so is chance.
#undef DUK_USE_DATE_GET_NOW
#undef DUK_USE_DATE_GET_LOCAL_TZOFFSET
#undef DUK_USE_DATE_PARSE_STRING
#undef DUK_USE_DATE_FORMAT_STRING
#undef DUK_USE_GET_MONOTONIC_TIME
#undef DUK_USE_GET_RANDOM_DOUBLE
#define DUK_USE_DATE_GET_NOW(thread)                                                               \
    WT_HOOKS((thread)->heap->heap_udata)->now((thread)->heap->heap_udata)
#define DUK_USE_DATE_GET_LOCAL_TZOFFSET(time) 0
#define DUK_USE_GET_RANDOM_DOUBLE(udata) WT_HOOKS(udata)->random(udata)

#undef DUK_SIN
#undef DUK_COS
#undef DUK_TAN
#undef DUK_ASIN
#undef DUK_ACOS
#undef DUK_ATAN
#undef DUK_ATAN2
#undef DUK_EXP
#undef DUK_LOG
#undef DUK_POW
#undef DUK_LOG2
#undef DUK_LOG10
#undef DUK_CBRT
#define DUK_SIN wt_sin
#define DUK_COS wt_cos
#define DUK_TAN wt_tan
#define DUK_ASIN wt_asin
#define DUK_ACOS wt_acos
#define DUK_ATAN wt_atan
#define DUK_ATAN2 wt_atan2
#define DUK_EXP wt_exp
#define DUK_LOG wt_log
#define DUK_POW wt_pow

// Recursion must fit the stack of a game's worker thread.
#undef DUK_USE_COMPILER_RECLIMIT
#undef DUK_USE_NATIVE_CALL_RECLIMIT
#undef DUK_USE_JSON_DEC_RECLIMIT
#undef DUK_USE_JSON_ENC_RECLIMIT
#undef DUK_USE_REGEXP_COMPILER_RECLIMIT
#undef DUK_USE_REGEXP_EXECUTOR_RECLIMIT
#define DUK_USE_COMPILER_RECLIMIT 400
#define DUK_USE_NATIVE_CALL_RECLIMIT 150
#define DUK_USE_JSON_DEC_RECLIMIT 200
#define DUK_USE_JSON_ENC_RECLIMIT 200
#define DUK_USE_REGEXP_COMPILER_RECLIMIT 200
#define DUK_USE_REGEXP_EXECUTOR_RECLIMIT 1000

#endif
