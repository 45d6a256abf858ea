// Bodies: steps, and the structures that hold further bodies.
#include "engines/bdi/builtins.h"
#include "engines/bdi/compiler.h"

// `steps` is the list that the step is first in, or the step alone.
static uint32_t begin_step(bdi_compiler *to, wt_term steps, wt_term step, bdi_error error) {
    uint32_t index = wt_bdi_emit_op(to, BDI_OP_STEP, error, bdi_offset(to, steps));
    to->node = wt_bdi_add_node(to, "step", step);
    return index;
}

// Returns the instruction whose target is where to go if the formula does not hold.
static uint32_t compile_condition(bdi_compiler *to, wt_term formula) {
    uint32_t begin = wt_bdi_emit_op(to, BDI_OP_BEGIN, 0, WITS_NONE);
    wt_bdi_compile_formula(to, formula);
    wt_bdi_emit_op(to, BDI_OP_COMMIT, 0, WITS_NONE);
    return begin;
}

static void compile_if(bdi_compiler *to, wt_term step) {
    uint32_t condition = compile_condition(to, wt_arg(step, 0));
    wt_bdi_compile_body(to, wt_arg(step, 1));
    if (wt_arity(step) == 2) {
        wt_bdi_aim(to, condition, to->count);
        return;
    }
    uint32_t jump = wt_bdi_emit_op(to, BDI_OP_JUMP, 0, WITS_NONE);
    wt_bdi_aim(to, condition, to->count);
    wt_bdi_compile_body(to, wt_arg(step, 2));
    wt_bdi_aim(to, jump, to->count);
}

// A round's bindings are undone, as is a formula's that fails.
static void finish_loop(bdi_compiler *to, wt_term body, uint32_t round, uint32_t way_out) {
    wt_bdi_compile_body(to, body);
    wt_bdi_aim(to, wt_bdi_emit_op(to, BDI_OP_REPEAT, 0, WITS_NONE), round);
    wt_bdi_aim(to, way_out, wt_bdi_emit_op(to, BDI_OP_LEAVE, 0, WITS_NONE));
}

static void compile_while(bdi_compiler *to, wt_term steps, wt_term step) {
    wt_bdi_emit_op(to, BDI_OP_LOOP, 0, WITS_NONE);
    uint32_t round = begin_step(to, steps, step, BDI_IA_FAILED);
    finish_loop(to, wt_arg(step, 1), round, compile_condition(to, wt_arg(step, 0)));
}

// The variables of a formula as a list, in which one may come twice.
static uint32_t list_variables(bdi_compiler *to, wt_term formula) {
    uint32_t mark = to->cells->count;
    uint64_t seen = 0;
    for (wt_term at = formula; at < wt_after(formula); at = wt_descend(at)) {
        uint32_t number = wt_detail(at);
        if (wt_is(at, WT_VARIABLE) && (number >= 64 || !(seen >> number & 1))) {
            seen |= number < 64 ? UINT64_C(1) << number : 0;
            wt_build_item(to->cells);
            wt_build_cell(to->cells, WT_CELL(WT_VARIABLE, number, 1));
        }
    }
    wt_build_end_list(to->cells, mark);
    return mark;
}

// All the solutions are found before the first round, so the body may change what they came from.
static void compile_for(bdi_compiler *to, wt_term steps, wt_term step) {
    uint32_t variables = list_variables(to, wt_arg(step, 0));
    wt_bdi_compile_collect(to, BDI_GATHER_LIST, variables, wt_arg(step, 0));
    uint32_t solutions = wt_bdi_hidden_variable(to);
    wt_bdi_emit_op(to, BDI_OP_RESULT, 0, solutions);
    wt_bdi_emit_op(to, BDI_OP_LOOP, 0, solutions);
    uint32_t next = wt_bdi_emit_op(to, BDI_OP_NEXT, 0, variables);
    wt_bdi_compile_body(to, wt_arg(step, 1));
    // Going round again is a step of its own, as in Jason.
    wt_bdi_emit_op(to, BDI_OP_STEP, BDI_IA_FAILED, bdi_offset(to, steps));
    finish_loop(to, wt_nil(), next, next);
}

static void compile_fork(bdi_compiler *to, wt_term step) {
    uint32_t fork = wt_bdi_emit_op(to, BDI_OP_FORK, wt_is_named(wt_arg(step, 0), "or"), WITS_NONE);
    for (wt_term body = wt_arg(step, 1); body < wt_after(step); body = wt_after(body)) {
        uint32_t branch = wt_bdi_emit_op(to, BDI_OP_BRANCH, 0, WITS_NONE);
        wt_bdi_compile_body(to, body);
        wt_bdi_emit_op(to, BDI_OP_JOIN, 0, WITS_NONE);
        wt_bdi_aim(to, branch, to->count);
    }
    wt_bdi_aim(to, fork, to->count);
}

// Whether it waits for a time, an event or a formula may depend on a variable, so the code for a
// formula is always there.
static void compile_wait(bdi_compiler *to, wt_term step) {
    wt_term what = wt_arg(step, 0);
    if (wt_bdi_is_number(to, what)) {
        uint32_t timed = wt_bdi_emit_op(to, BDI_OP_WAIT, 0, wt_bdi_hoist(to, step));
        wt_bdi_aim(to, timed, to->count);
        return;
    }
    uint32_t wait = wt_bdi_emit_op(to, BDI_OP_WAIT, 0, bdi_offset(to, step));
    if (wt_is(what, WT_VARIABLE) || (wt_is_literal(what) && !bdi_is_quoted(wt_bare(what))) ||
        wt_is(what, WT_BOOLEAN)) {
        uint32_t condition = compile_condition(to, what);
        wt_bdi_aim(to, wt_bdi_emit_op(to, BDI_OP_WAIT_CHECK, true, WITS_NONE), wait);
        wt_bdi_aim(to, condition, to->count);
        wt_bdi_aim(to, wt_bdi_emit_op(to, BDI_OP_WAIT_CHECK, false, WITS_NONE), wait);
    }
    wt_bdi_aim(to, wait, to->count);
}

static void compile_internal(bdi_compiler *to, wt_term steps, wt_term step) {
    uint32_t arity = wt_arity(step);
    if (bdi_is(step, ".loop", 2)) {
        compile_while(to, steps, step);
        return;
    }
    begin_step(to, steps, step, BDI_IA_FAILED);
    if (wt_is_named(step, ".if_then_else") && (arity == 2 || arity == 3)) {
        compile_if(to, step);
    } else if (bdi_is(step, ".foreach", 2)) {
        compile_for(to, steps, step);
    } else if (wt_is_named(step, ".fork") && arity >= 2) {
        compile_fork(to, step);
    } else if (wt_is_named(step, ".wait") && arity >= 1 && arity <= 3) {
        compile_wait(to, step);
    } else {
        wt_bdi_compile_formula(to, step);
    }
}

static void compile_test_goal(bdi_compiler *to, wt_term formula) {
    if (!wt_bdi_is_belief(formula)) {
        wt_bdi_compile_formula(to, formula);
        return;
    }
    uint32_t condition = compile_condition(to, formula);
    uint32_t jump = wt_bdi_emit_op(to, BDI_OP_JUMP, 0, WITS_NONE);
    wt_bdi_aim(to, condition, to->count);
    wt_bdi_emit_term(to, BDI_OP_GOAL, BDI_TEST, formula);
    wt_bdi_aim(to, jump, to->count);
}

static void compile_prefixed(bdi_compiler *to, wt_term steps, wt_term step) {
    static const struct {
        const char *prefix;
        bdi_op op;
        uint32_t detail;
    } forms[] = {{"!", BDI_OP_GOAL, BDI_ACHIEVE},
                 {"!!", BDI_OP_SPAWN, 0},
                 {"+", BDI_OP_ADD, 0},
                 {"+>", BDI_OP_ADD, BDI_AT_BACK},
                 {"++", BDI_OP_ADD, BDI_NEW_FOCUS},
                 {"-+", BDI_OP_ADD, BDI_REPLACING},
                 {"-", BDI_OP_REMOVE, 0},
                 {"--", BDI_OP_REMOVE, BDI_NEW_FOCUS}};
    wt_term term = wt_arg(step, 1);
    begin_step(to, steps, step, BDI_TEST_GOAL_FAILED);
    if (wt_is_named(wt_arg(step, 0), "?")) {
        compile_test_goal(to, term);
        return;
    }
    for (size_t i = 0; i < WT_COUNT(forms); i++) {
        if (wt_is_named(wt_arg(step, 0), forms[i].prefix)) {
            wt_bdi_emit_term(to, forms[i].op, forms[i].detail, term);
            return;
        }
    }
    to->offender = step;
}

static void compile_step(bdi_compiler *to, wt_term steps, wt_term step) {
    wt_term bare = wt_bare(step);
    uint32_t node = to->node;
    if (bdi_is(step, BDI_BODY, 1)) {
        wt_bdi_compile_body(to, step);
    } else if (bdi_is(step, BDI_STEP, 2)) {
        compile_prefixed(to, steps, step);
    } else if (wt_is(bare, WT_VARIABLE)) {
        begin_step(to, steps, step, BDI_BODY_VAR_WITHOUT_VALUE);
        wt_bdi_emit_term(to, BDI_OP_DO, 0, step);
    } else if (wt_is_literal(bare) && bdi_is_dotted(wt_name(bare))) {
        compile_internal(to, steps, bare);
    } else if (!wt_bdi_is_belief(step) && !wt_is_named(step, "&") && !wt_is_named(step, "|")) {
        begin_step(to, steps, step, BDI_CONSTRAINT_FAILED);
        wt_bdi_compile_formula(to, step);
    } else {
        begin_step(to, steps, step, BDI_ACTION_FAILED);
        wt_bdi_emit_term(to, BDI_OP_ACT, 0, step);
        wt_bdi_add_node(to, "action", step);
    }
    to->node = node;
}

void wt_bdi_compile_body(bdi_compiler *to, wt_term body) {
    to->depth++;
    wt_term steps = bdi_is(body, BDI_BODY, 1) ? wt_arg(body, 0) : body;
    for (; wt_is(steps, WT_CONS) && wt_bdi_can_enter(to, steps); steps = wt_rest(steps)) {
        compile_step(to, steps, wt_first(steps));
    }
    if (!wt_is(steps, WT_EMPTY) && !wt_is(steps, WT_NIL) && wt_bdi_can_enter(to, steps)) {
        compile_step(to, steps, steps);
    }
    to->depth--;
}
