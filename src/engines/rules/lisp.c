// Evaluates the pure Lisp. After a fault every call gives nil, so that evaluation soon ends.
#include "engines/rules/pass.h"

enum {
    MOST_CALLS = 100000, // For one condition, which cannot pause.
    DEEPEST = 1500       // Of expressions within expressions, through all calls.
};

WT_COLD wt_cell *wt_rules_no_room(rules_pass *pass, uint32_t node) {
    wt_fault(pass->turn, pass->activation->brain, node, "value-too-large",
             "the values in use here take more than %u bytes; work with shorter lists",
             (unsigned)(RULES_ARENA_CELLS * sizeof(wt_cell)));
    return NULL;
}

WT_COLD rules_value wt_rules_refuse(rules_pass *pass, const rules_expression *call,
                                    const char *wanted, rules_value given) {
    char storage[128];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wits_value_print(rules_host_value(given), wt_buffer_sink(&text));
    wt_fault(pass->turn, pass->activation->brain, call->node, "wrong-value",
             "'%s' needs %s, but was given %s", call->as.builtin->name, wanted,
             wt_buffer_text(&text));
    return rules_nil();
}

static rules_value evaluate(rules_pass *pass, const rules_expression *expression,
                            rules_value *frame);

WT_INLINE rules_value operand(rules_pass *pass, const rules_expression *expression,
                              rules_value *frame) {
    switch (expression->kind) {
    case RULES_LOCAL:
        return frame[expression->slot];
    case RULES_LITERAL:
        return expression->as.literal;
    case RULES_VARIABLE:
        return rules_value_of(pass->variables[expression->slot]);
    default:
        return evaluate(pass, expression, frame);
    }
}

// Keeps the answer alone of what a call has made, by moving it down to where the call began.
static rules_value release(rules_pass *pass, wt_cell *mark, rules_value answer) {
    if ((uintptr_t)answer.term - (uintptr_t)mark >= (uintptr_t)pass->arena - (uintptr_t)mark) {
        pass->arena = mark;
        return answer;
    }
    pass->arena = mark + wt_size(answer.term);
    return (rules_value){memmove(mark, answer.term, wt_bytes(answer.term)), 0};
}

static rules_value call_function(rules_pass *pass, const rules_function *function,
                                 rules_value *args) {
    if (WT_UNLIKELY(pass->turn->halt || pass->calls_left == 0 || pass->depth > DEEPEST ||
                    args > pass->stack + RULES_STACK_VALUES - RULES_LARGEST_FRAME)) {
        wt_fault(pass->turn, pass->activation->brain, function->node, "endless-function",
                 pass->calls_left ? "'%s' is called too deep within itself; does it ever stop?"
                                  : "'%s' has not answered after 100000 calls; does it ever stop?",
                 function->name);
        return rules_nil();
    }
    wt_cell *mark = pass->arena;
    pass->calls_left--;
    pass->turn->budget--;
    pass->depth += function->height;
    rules_value answer = evaluate(pass, function->body, args);
    pass->depth -= function->height;
    return release(pass, mark, answer);
}

static rules_value keep_host_value(rules_pass *pass, uint32_t node, wits_value value) {
    if (value.kind == WITS_NUMBER) {
        return rules_number(value.as.number);
    }
    wt_builder out = wt_builder_in(pass->arena, (uint32_t)(pass->arena_end - pass->arena));
    wt_build_value(&out, value);
    if (out.status == WITS_ERROR_ARGUMENT) {
        wt_fault(pass->turn, pass->activation->brain, node, "bad-answer",
                 "the game answered with an invalid value; is a wits_scratch too small?");
    } else if (out.status != WITS_OK) {
        wt_rules_no_room(pass, node);
    }
    pass->arena += out.count;
    return out.status == WITS_OK ? rules_value_of(out.cells) : rules_nil();
}

static WT_NOINLINE rules_value ask_host(rules_pass *pass, const rules_expression *call,
                                        const rules_value *values) {
    wt_turn *turn = pass->turn;
    wits_value args[WITS_MAX_ARGS];
    for (uint32_t i = 0; i < call->count; i++) {
        args[i] = rules_host_value(values[i]);
    }
    uint32_t count =
        turn->halt ? WITS_NONE : wt_bind_or_fault(turn, call->as.site, args, call->count);
    if (count == WITS_NONE) {
        return rules_nil();
    }
    wits_value answer = wt_query(turn, call->as.site, args, count);
    turn->call.args = NULL;
    return keep_host_value(pass, call->as.site->node, answer);
}

static WT_COLD rules_value refuse_numbers(rules_pass *pass, const rules_expression *call,
                                          const rules_value *args) {
    while (!args->term) {
        args++;
    }
    return wt_rules_refuse(pass, call, "numbers", *args);
}

static rules_value apply(rules_pass *pass, const rules_expression *call, rules_value *frame) {
    rules_value *args = frame + call->slot;
    bool all_numbers = true;
    for (uint32_t i = 0; i < call->count; i++) {
        rules_value value = operand(pass, &call->args[i], frame);
        all_numbers &= !value.term;
        args[i] = value;
    }
    switch (call->kind) {
    case RULES_BUILTIN:
        return WT_LIKELY(all_numbers || !call->as.builtin->takes_numbers)
                   ? call->as.builtin->apply(pass, call, args)
                   : refuse_numbers(pass, call, args);
    case RULES_CALL:
        return call_function(pass, call->as.function, args);
    case RULES_LET:
        return evaluate(pass, &call->args[call->count], frame);
    default:
        return ask_host(pass, call, args);
    }
}

static WT_NOINLINE rules_value choose(rules_pass *pass, const rules_expression *cond,
                                      rules_value *frame) {
    const rules_expression *at = cond->args;
    const rules_expression *otherwise = at + cond->count - 1;
    while (at < otherwise && !rules_is_true(evaluate(pass, at, frame))) {
        at += 2;
    }
    return operand(pass, at + (at < otherwise), frame);
}

static WT_NOINLINE rules_value connect(rules_pass *pass, const rules_expression *list,
                                       rules_value *frame) {
    bool goes_on = list->kind == RULES_AND;
    rules_value value = rules_boolean(goes_on);
    for (uint32_t i = 0; i < list->count && rules_is_true(value) == goes_on; i++) {
        value = evaluate(pass, &list->args[i], frame);
    }
    return value;
}

static WT_NOINLINE rules_value parameter(rules_pass *pass, const rules_expression *expression) {
    return keep_host_value(pass, expression->node,
                           wt_parameter_value(pass->activation, expression->slot));
}

static rules_value evaluate(rules_pass *pass, const rules_expression *expression,
                            rules_value *frame) {
    if (WT_LIKELY(expression->kind >= RULES_LET)) {
        return apply(pass, expression, frame);
    }
    switch (expression->kind) {
    case RULES_COND:
        return choose(pass, expression, frame);
    case RULES_AND:
    case RULES_OR:
        return connect(pass, expression, frame);
    case RULES_PARAMETER:
        return parameter(pass, expression);
    default:
        return operand(pass, expression, frame);
    }
}

rules_value wt_rules_evaluate(rules_pass *pass, const rules_expression *expression) {
    pass->calls_left = MOST_CALLS;
    pass->depth = 0;
    return evaluate(pass, expression, pass->stack);
}
