// Formulas: contexts, the bodies of rules, and the conditions of steps.
#include "engines/bdi/builtins.h"
#include "engines/bdi/compiler.h"

void wt_bdi_compile_collect(bdi_compiler *to, bdi_gathering how, uint32_t item, wt_term formula) {
    uint32_t collect = wt_bdi_emit_op(to, BDI_OP_COLLECT, how, WITS_NONE);
    wt_bdi_compile_formula(to, formula);
    wt_bdi_emit_op(to, BDI_OP_GATHER, how == BDI_GATHER_LIST, item);
    wt_bdi_aim(to, collect, to->count);
}

// Its tests lie under a node of its own, or a graph would show them as wanted.
static void compile_not(bdi_compiler *to, wt_term negation) {
    uint32_t begin = wt_bdi_emit_op(to, BDI_OP_BEGIN, 0, WITS_NONE);
    uint32_t outer = to->node;
    uint32_t node = wt_bdi_add_node(to, "not", negation);
    to->node = node == WITS_NONE ? outer : node;
    wt_bdi_compile_formula(to, wt_arg(negation, 0));
    to->node = outer;
    wt_bdi_emit_op(to, BDI_OP_COMMIT, 0, WITS_NONE);
    wt_bdi_emit_op(to, BDI_OP_FAIL, 0, WITS_NONE);
    wt_bdi_aim(to, begin, to->count);
}

// The jumps to the end are chained through their targets until the end is known.
static void compile_or(bdi_compiler *to, wt_term formula) {
    uint32_t jumps = WITS_NONE;
    for (; bdi_is(formula, "|", 2); formula = wt_arg(formula, 1)) {
        uint32_t either = wt_bdi_emit_op(to, BDI_OP_EITHER, 0, WITS_NONE);
        wt_bdi_compile_formula(to, wt_arg(formula, 0));
        uint32_t jump = wt_bdi_emit_op(to, BDI_OP_JUMP, 0, WITS_NONE);
        wt_bdi_aim(to, jump, jumps);
        wt_bdi_aim(to, either, to->count);
        jumps = jump;
    }
    wt_bdi_compile_formula(to, formula);
    while (jumps != WITS_NONE && to->out->status == WITS_OK) {
        uint32_t earlier = ((const bdi_clause *)to->out->cells)->code[jumps].target;
        wt_bdi_aim(to, jumps, to->count);
        jumps = earlier;
    }
}

static void equate_with_truth(bdi_compiler *to, wt_term term, bool truth) {
    uint32_t equation = wt_build_compound(to->cells, "=");
    wt_build_term(to->cells, term);
    wt_build_value(to->cells, wits_boolean(truth));
    wt_build_end(to->cells, equation);
    wt_bdi_emit_op(to, BDI_OP_UNIFY, 0, equation);
}

static void compile_eval(bdi_compiler *to, wt_term result, wt_term formula) {
    uint32_t begin = wt_bdi_emit_op(to, BDI_OP_BEGIN, 0, WITS_NONE);
    wt_bdi_compile_formula(to, formula);
    wt_bdi_emit_op(to, BDI_OP_COMMIT, 0, WITS_NONE);
    equate_with_truth(to, result, true);
    uint32_t jump = wt_bdi_emit_op(to, BDI_OP_JUMP, 0, WITS_NONE);
    wt_bdi_aim(to, begin, to->count);
    equate_with_truth(to, result, false);
    wt_bdi_aim(to, jump, to->count);
}

// The internal actions that take a formula are compiled in place, so that they can pause.
static bool compile_second_order(bdi_compiler *to, wt_term call) {
    bool all = bdi_is(call, ".findall", 3);
    if (all || bdi_is(call, ".setof", 3)) {
        uint32_t collect =
            wt_bdi_emit_op(to, BDI_OP_COLLECT, all ? BDI_GATHER_LIST : BDI_GATHER_SET, WITS_NONE);
        wt_bdi_compile_formula(to, wt_arg(call, 1));
        wt_bdi_emit_op(to, BDI_OP_GATHER, 0, wt_bdi_hoist_value(to, wt_arg(call, 0)));
        wt_bdi_aim(to, collect, to->count);
    } else if (bdi_is(call, ".count", 2)) {
        wt_bdi_compile_collect(to, BDI_GATHER_COUNT, WITS_NONE, wt_arg(call, 0));
    } else if (bdi_is(call, ".eval", 2)) {
        compile_eval(to, wt_arg(call, 0), wt_arg(call, 1));
        return true;
    } else {
        return false;
    }
    wt_bdi_emit_result(to, wt_arg(call, wt_arity(call) - 1));
    wt_bdi_add_node(to, "test", call);
    return true;
}

static bool compile_relation(bdi_compiler *to, wt_term formula) {
    static const char *const comparisons[] = {"<", "<=", ">", ">=", "==", "\\=="};
    for (uint32_t i = 0; i < WT_COUNT(comparisons); i++) {
        if (bdi_is(formula, comparisons[i], 2)) {
            wt_bdi_emit_term(to, BDI_OP_COMPARE, i, formula);
            return true;
        }
    }
    if (bdi_is(formula, "=", 2)) {
        wt_bdi_emit_term(to, BDI_OP_UNIFY, 0, formula);
    } else if (bdi_is(formula, "=..", 2)) {
        wt_bdi_emit_term(to, BDI_OP_BUILTIN, wt_bdi_find_builtin("=.."), formula);
    } else {
        return false;
    }
    return true;
}

static void compile_test(bdi_compiler *to, wt_term formula) {
    wt_term call = wt_unannotated(formula);
    if (wt_is(formula, WT_BOOLEAN) && wt_detail(formula)) {
        return;
    }
    if (wt_is_literal(call) && call == wt_bare(call) && bdi_is_dotted(wt_name(call))) {
        if (compile_second_order(to, call)) {
            return;
        }
        uint32_t builtin = wt_bdi_find_builtin(wt_text_of(wt_name(call)));
        wt_bdi_emit_term(to, builtin == WITS_NONE ? BDI_OP_HOST : BDI_OP_BUILTIN, builtin, call);
    } else if (wt_is(wt_bare(formula), WT_VARIABLE)) {
        wt_bdi_emit_term(to, BDI_OP_FORMULA, 0, formula);
    } else if (!wt_is_literal(formula)) {
        wt_bdi_emit_op(to, BDI_OP_FAIL, 0, WITS_NONE);
    } else if (!compile_relation(to, formula)) {
        wt_bdi_emit_term(to, BDI_OP_LITERAL, 0, formula);
    }
    wt_bdi_add_node(to, "test", formula);
}

void wt_bdi_compile_formula(bdi_compiler *to, wt_term formula) {
    to->depth++;
    for (; bdi_is(formula, "&", 2) && wt_bdi_can_enter(to, formula); formula = wt_arg(formula, 1)) {
        wt_bdi_compile_formula(to, wt_arg(formula, 0));
    }
    if (!wt_bdi_can_enter(to, formula)) {
        return;
    }
    if (bdi_is(formula, "|", 2)) {
        compile_or(to, formula);
    } else if (bdi_is(formula, "not", 1)) {
        compile_not(to, formula);
    } else {
        compile_test(to, formula);
    }
    to->depth--;
}
