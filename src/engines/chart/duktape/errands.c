// Runs a chart's code in its sandbox, and turns what goes wrong into an error, a stall or a fault.
#include "engines/chart/duktape/inside.h"

enum {
    WORK_IN_A_UNIT = 100
};

bool wt_chart_has_duktape(void) {
    return true;
}

// Pushes a function. That of a location takes the value to store, and is strict so that it refuses
// what was never declared or cannot be changed.
static void compile(duk_context *context, const wt_chart_code *code) {
    static const char *const wrappers[][2] = {
        [WT_CHART_EXPRESSION] = {"(", "\n)"},
        [WT_CHART_STATEMENTS] = {"", ""},
        [WT_CHART_LOCATION] = {"function () {'use strict'; (", "\n) = arguments[0];}"},
        [WT_CHART_ARGUMENTS] = {"[", "\n]"}};
    const char *text = code->source.text;
    size_t length = strlen(text);
    while (code->form == WT_CHART_EXPRESSION && length &&
           (text[length - 1] == ';' || wt_is_blank(text[length - 1]))) {
        length--;
    }
    duk_push_string(context, wrappers[code->form][0]);
    wt_chart_push_text(context, text, length);
    duk_push_string(context, wrappers[code->form][1]);
    duk_concat(context, 3);
    duk_push_string(context, "chart");
    duk_compile(context, code->form == WT_CHART_LOCATION ? DUK_COMPILE_FUNCTION : 0);
}

static void push_compiled(duk_context *context, const wt_chart_code *code) {
    duk_push_heap_stash(context);
    if (!duk_get_prop_index(context, -1, code->number)) {
        duk_pop(context);
        compile(context, code);
        duk_dup_top(context);
        duk_put_prop_index(context, -3, code->number);
    }
    duk_remove(context, -2);
}

static duk_ret_t decode_json(duk_context *context, void *code) {
    const char *text = ((const wt_chart_code *)code)->source.text;
    wt_chart_push_text(context, text, strlen(text));
    duk_json_decode(context, -1);
    return 1;
}

static void push_result(duk_context *context, const wt_chart_code *code) {
    if (!code->constant) {
        push_compiled(context, code);
        duk_call(context, 0);
        return;
    }
    if (code->form == WT_CHART_JSON) {
        wt_chart_code copy = *code;
        if (duk_safe_call(context, decode_json, &copy, 0, 1) == DUK_EXEC_SUCCESS) {
            return;
        }
        if (!duk_is_syntax_error(context, -1)) {
            (void)duk_throw(context);
        }
        duk_pop(context);
    }
    wt_chart_push_term(context, code->constant);
}

// Takes the value off the stack.
static void store(duk_context *context, const wt_chart_code *location) {
    push_compiled(context, location);
    duk_swap_top(context, -2);
    duk_call(context, 1);
    duk_pop(context);
}

static void loop(duk_context *context, wt_chart_visit *visit, const wt_chart_order *order) {
    push_result(context, order->value);
    if (!duk_is_array(context, -1)) {
        (void)duk_type_error(context, "<foreach> needs an array");
    }
    duk_size_t length = duk_get_length(context, -1);
    duk_push_bare_array(context);
    for (duk_uarridx_t i = 0; i < length; i++) {
        duk_get_prop_index(context, -2, i);
        duk_put_prop_index(context, -2, i);
    }
    for (duk_uarridx_t i = 0; i < length && !visit->has_raised; i++) {
        duk_get_prop_index(context, -1, i);
        visit->has_begun = false;
        store(context, order->location);
        if (order->index) {
            duk_push_uint(context, i);
            store(context, order->index);
        }
        visit->has_raised = !wt_chart_carry_out(visit->run, order->body);
    }
}

static void peek(duk_context *context, wt_chart_errand *errand) {
    duk_push_global_object(context);
    wt_chart_push_text(context, errand->name, strlen(errand->name));
    errand->is_data = duk_get_prop(context, -2) && !duk_is_function(context, -1);
    errand->value = wt_chart_get_value(context, -1);
}

static duk_ret_t run_errand(duk_context *context, void *data) {
    wt_chart_visit *visit = data;
    wt_chart_errand *errand = visit->errand;
    duk_require_stack(context, 16);
    switch (errand->kind) {
    case WT_ERRAND_OPEN:
        wt_chart_define_globals(context, visit->run);
        break;
    case WT_ERRAND_RUN:
        push_result(context, errand->code);
        break;
    case WT_ERRAND_EVALUATE:
        push_result(context, errand->code);
        errand->value = wt_chart_get_value(context, -1);
        break;
    case WT_ERRAND_TEST:
        push_result(context, errand->code);
        errand->value = wt_chart_boolean(duk_to_boolean(context, -1));
        break;
    case WT_ERRAND_ASSIGN:
        push_result(context, errand->code);
        store(context, errand->location);
        break;
    case WT_ERRAND_STORE:
        wt_chart_push_term(context, wt_chart_term(visit->run->turn, &errand->value));
        store(context, errand->location);
        break;
    case WT_ERRAND_LOOP:
        loop(context, visit, errand->order);
        break;
    case WT_ERRAND_SHOW_EVENT:
        wt_chart_define_event(context, visit->run);
        break;
    case WT_ERRAND_PEEK:
        peek(context, errand);
        break;
    }
    visit->has_raised &= errand->kind == WT_ERRAND_LOOP; // The script caught it, and went on.
    return 0;
}

// Duktape ends its messages with a line number, which counts within the piece of code.
static void describe_error(duk_context *context, wt_buffer *out) {
    duk_safe_to_string(context, -1);
    size_t start = out->size;
    wt_chart_copy_text(context, -1, out);
    const char *line = strstr(wt_buffer_text(out) + start, " (line ");
    out->size = line ? (size_t)(line - out->bytes) : out->size;
}

static void report(wt_chart_sandbox *sandbox, wt_chart_visit *visit) {
    wt_chart_run *run = visit->run;
    const wt_chart_errand *errand = visit->errand;
    uint32_t node = errand->code       ? errand->code->node
                    : errand->location ? errand->location->node
                                       : run->program->states[0].node;
    char storage[WT_LONGEST_MESSAGE];
    wt_buffer message = wt_buffer_in(storage, sizeof storage);
    describe_error(sandbox->context, &message);
    // Struggling for memory is work too, so a full heap is the cause if there was one.
    if (visit->work > WT_CHART_MOST_WORK && sandbox->allowance.refusal != WITS_ERROR_LIMIT) {
        wt_stall(run->activation, &node, 1, "a script does not come to an end");
    } else if (sandbox->allowance.refusal == WITS_ERROR_LIMIT) {
        wt_fault(run->turn, run->activation->brain, node, "memory-cap",
                 "this script needs more than the agent's %u bytes of memory",
                 (unsigned)run->heap->cap);
    } else if (wt_fault_memory(run->turn, sandbox->allowance.refusal) == WITS_OK &&
               !visit->has_raised && !run->turn->halt) {
        wt_chart_fail(run, node, "%s", wt_buffer_text(&message));
    }
}

bool wt_chart_use_sandbox(wt_chart_run *run, wt_chart_errand *errand) {
    wt_chart_value *place = wt_chart_variables(run);
    if (errand->kind == WT_ERRAND_OPEN) {
        wits_status refusal = WITS_OK;
        *place = (uintptr_t)wt_chart_create_sandbox(run->turn->allocator, run->heap, &refusal);
        wt_fault_memory(run->turn, *place ? WITS_OK : refusal);
    }
    wt_chart_sandbox *sandbox = wt_chart_address(*place);
    if (!sandbox || run->turn->halt) {
        return false;
    }
    wt_chart_visit *outer = sandbox->visit;
    wt_chart_visit visit = {.run = run, .errand = errand};
    sandbox->visit = &visit;
    sandbox->allowance.refusal = WITS_OK;
    bool has_thrown = duk_safe_call(sandbox->context, run_errand, &visit, 0, 1) != DUK_EXEC_SUCCESS;
    // A script that catches its time-out has still had too much.
    has_thrown |= visit.work > WT_CHART_MOST_WORK;
    if (has_thrown && errand->kind != WT_ERRAND_PEEK) {
        report(sandbox, &visit);
    }
    duk_pop(sandbox->context);
    sandbox->visit = outer;
    if (errand->kind == WT_ERRAND_PEEK) {
        return !has_thrown;
    }
    uint32_t units = (uint32_t)(WT_MIN(visit.work, WT_CHART_MOST_WORK) / WORK_IN_A_UNIT);
    wt_spend(run->activation, units);
    wt_chart_root_session(run)->restless += units / 100;
    return wt_chart_values_are_whole(run->turn) && !has_thrown && !visit.has_raised;
}

void wt_chart_close_sandbox(wt_chart_run *run) {
    wt_chart_destroy_sandbox(wt_chart_address(*wt_chart_variables(run)));
    *wt_chart_variables(run) = 0;
}

static duk_ret_t try_compiling(duk_context *context, void *code) {
    compile(context, code);
    return 0;
}

wits_status wt_chart_check_syntax(wt_chart_checker *checker, const wt_chart_code *code,
                                  wt_buffer *reason) {
    wits_status refusal = WITS_OK;
    if (!checker->sandbox) {
        checker->sandbox = wt_chart_create_sandbox(checker->allocator, NULL, &refusal);
    }
    if (!checker->sandbox) {
        return WITS_ERROR_MEMORY;
    }
    duk_context *context = checker->sandbox->context;
    wt_chart_code copy = *code;
    bool is_valid = duk_safe_call(context, try_compiling, &copy, 0, 1) == DUK_EXEC_SUCCESS;
    if (!is_valid) {
        describe_error(context, reason);
    }
    duk_pop(context);
    return checker->sandbox->allowance.refusal != WITS_OK ? WITS_ERROR_MEMORY
           : is_valid                                     ? WITS_OK
                                                          : WITS_ERROR_INPUT;
}

void wt_chart_close_checker(wt_chart_checker *checker) {
    wt_chart_destroy_sandbox(checker->sandbox);
    checker->sandbox = NULL;
}
