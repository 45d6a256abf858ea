// Evaluates a chart's code: by the native path's stack machine, or else in the sandbox.
#include <math.h>

#include "engines/chart/sandbox.h"

bool wt_chart_values_are_whole(wt_turn *turn) {
    wits_status status = wt_chart_temporaries(turn)->status;
    if (WT_UNLIKELY(status == WITS_ERROR_ARGUMENT)) {
        wt_fault(turn, turn->site->brain, turn->site->node, "bad-value",
                 "the game gave an invalid value; is a wits_scratch too small?");
    } else if (WT_UNLIKELY(status != WITS_OK)) {
        wt_fault_memory(turn, status);
    }
    return !turn->halt;
}

void wt_chart_set_variable(wt_chart_run *run, uint32_t variable, wt_chart_value value) {
    wt_chart_value *place = &wt_chart_variables(run)[variable];
    if (WT_UNLIKELY(*place > WT_CHART_BOXED)) {
        wt_drop_term(run->heap, (wt_ref)*place);
    }
    *place = value < WT_CHART_BOXED
                 ? value
                 : WT_CHART_BOXED + wt_keep_term(run->turn, wt_chart_term(run->turn, &value));
}

void wt_chart_note_reading(wt_turn *turn, const char *name, wt_chart_value value) {
    wt_builder *readings = &turn->scratch[WT_CHART_READINGS];
    if (readings->count) {
        uint32_t mark = wt_build_compound(readings, name);
        wt_chart_put(turn, readings, value);
        wt_build_end(readings, mark);
    }
}

static bool load(wt_chart_run *run, const wt_chart_code *code, uint32_t step,
                 wt_chart_value *value) {
    const char *name = run->program->variables[step >> 8];
    *value = wt_chart_variables(run)[step >> 8];
    if (*value == WT_CHART_BOXED) {
        *value = WT_CHART_UNDEFINED;
        return (step & 0xFF) == WT_OP_PEEK ||
               wt_chart_fail(run, code->node, "'%s' has no value yet", name);
    }
    if (*value > WT_CHART_BOXED) {
        *value = wt_chart_from_term(run->turn, wt_at(run->heap, (wt_ref)*value));
    }
    if (run->turn->traced) {
        wt_chart_note_reading(run->turn, name, *value);
    }
    return true;
}

static bool read_event(wt_chart_run *run, const wt_chart_code *code, uint32_t field,
                       wt_chart_value *value) {
    const wt_chart_event *event = wt_at_or_null(run->heap, run->session->event);
    if (!event) {
        return wt_chart_fail(run, code->node, "there is no _event before the first event");
    }
    *value = field == WT_CHART_EVENT_TYPE
                 ? wt_chart_from_host(run->turn, wits_string(wt_chart_event_type(event)))
                 : wt_chart_from_term(run->turn, wt_chart_field_of(event, field));
    if (run->turn->traced) {
        wt_chart_note_reading(run->turn, wt_chart_event_field_name(field), *value);
    }
    return true;
}

// The compiler has made sure that the stack is deep enough, and holds what each step takes.
// NOLINTBEGIN(clang-analyzer-core.*): the analyser cannot know that

static bool read_member(wt_chart_run *run, const wt_chart_code *code, wt_chart_value *operands) {
    if (operands[0] != WT_CHART_NULL && operands[0] != WT_CHART_UNDEFINED) {
        operands[0] = wt_chart_member(run->turn, operands[0], operands[1]);
        return true;
    }
    char storage[64];
    wt_buffer key = wt_buffer_in(storage, sizeof storage);
    wt_chart_write(&key, wt_chart_term(run->turn, &operands[1]));
    return wt_chart_fail(run, code->node, "cannot read '%s' of %s", wt_buffer_text(&key),
                         operands[0] == WT_CHART_NULL ? "null" : "undefined");
}

static wt_chart_value apply_maths(wt_turn *turn, uint32_t function, const wt_chart_value *args,
                                  uint32_t count) {
    double numbers[WITS_MAX_ARGS];
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = wt_chart_to_number(turn, args[i]);
    }
    return wt_chart_number(wt_chart_apply_maths(function, numbers, count));
}

static wt_chart_value make_list(wt_turn *turn, const wt_chart_value *items, uint32_t count) {
    wt_builder *out = wt_chart_temporaries(turn);
    uint32_t mark = out->count;
    for (uint32_t i = 0; i < count; i++) {
        wt_build_item(out);
        wt_chart_put(turn, out, items[i]);
    }
    wt_build_end_list(out, mark);
    return wt_chart_from_mark(turn, mark);
}

// Takes a step that has no quick form. Returns the new top of the stack, or NULL after an error.
static WT_NOINLINE wt_chart_value *take_step(wt_chart_run *run, const wt_chart_code *code,
                                             const uint32_t *step, wt_chart_value *top) {
    wt_turn *turn = run->turn;
    const wt_chart_program *program = run->program;
    wt_chart_opcode operation = *step & 0xFF;
    uint32_t operand = *step >> 8;
    switch (operation) {
    case WT_OP_TERM:
        top[1] = wt_chart_from_term(turn, program->constants + operand);
        return top + 1;
    case WT_OP_LOAD:
    case WT_OP_PEEK:
        return load(run, code, *step, top + 1) ? top + 1 : NULL;
    case WT_OP_STORE:
        wt_chart_set_variable(run, operand, *top);
        return top;
    case WT_OP_EVENT:
        return read_event(run, code, operand, top + 1) ? top + 1 : NULL;
    case WT_OP_SESSION_ID:
        top[1] = wt_chart_session_id(run, "");
        return top + 1;
    case WT_OP_NOW:
        top[1] = wt_chart_number(floor((double)turn->call.now / 1000));
        return top + 1;
    case WT_OP_RANDOM:
        top[1] = wt_chart_number(wt_random_unit(&wt_mind_of(turn->member)->random));
        return top + 1;
    case WT_OP_CALL:
        top = top + 1 - step[1];
        return wt_chart_invoke_word(run, program->calls[operand], top, step[1], top) ? top : NULL;
    case WT_OP_MATHS:
        top = top + 1 - step[1];
        *top = apply_maths(turn, operand, top, step[1]);
        return top;
    case WT_OP_LIST:
        top = top + 1 - operand;
        *top = make_list(turn, top, operand);
        return top;
    case WT_OP_UNKNOWN:
        wt_chart_fail(run, code->node, "there is no '%s'",
                      wt_text_of(program->constants + operand));
        return NULL;
    case WT_OP_MEMBER:
        return read_member(run, code, top - 1) ? top - 1 : NULL;
    default:
        *top = wt_chart_apply_unary(turn, operation, *top);
        return top;
    }
}

WT_INLINE wt_chart_value apply_binary(wt_turn *turn, wt_chart_opcode operation, wt_chart_value left,
                                      wt_chart_value right) {
    if (WT_LIKELY(wt_chart_is_number(left) && wt_chart_is_number(right))) {
        double a = wt_bits_double(left);
        double b = wt_bits_double(right);
        switch (operation) {
        case WT_OP_ADD:
            return wt_chart_number(a + b);
        case WT_OP_SUBTRACT:
            return wt_chart_number(a - b);
        case WT_OP_LESS:
            return wt_chart_boolean(a < b);
        case WT_OP_AT_MOST:
            return wt_chart_boolean(a <= b);
        case WT_OP_GREATER:
            return wt_chart_boolean(a > b);
        case WT_OP_AT_LEAST:
            return wt_chart_boolean(a >= b);
        default:
            break;
        }
    }
    return wt_chart_apply_binary(turn, operation, left, right);
}

static bool run_steps(wt_chart_run *run, const wt_chart_code *code, wt_chart_value *result) {
    wt_chart_value stack[WT_CHART_STACK + 1];
    wt_chart_value *top = stack;
    wt_turn *turn = run->turn;
    const wt_cell *constants = run->program->constants;
    for (const uint32_t *step = code->steps;; step++) {
        wt_chart_opcode operation = *step & 0xFF;
        uint32_t operand = *step >> 8;
        if (operation == WT_OP_LOAD && WT_LIKELY(!turn->traced) &&
            WT_LIKELY(wt_chart_variables(run)[operand] < WT_CHART_BOXED)) {
            *++top = wt_chart_variables(run)[operand];
        } else if (operation >= WT_OP_ADD) {
            wt_chart_value right = operand ? constants[operand - 1] : *top--;
            *top = apply_binary(turn, operation, *top, right);
        } else if (operation == WT_OP_END) {
            *result = *top;
            return WT_LIKELY(wt_chart_temporaries(turn)->status == WITS_OK && !turn->halt) ||
                   wt_chart_values_are_whole(turn);
        } else if (operation == WT_OP_CELL) {
            *++top = constants[operand];
        } else if (operation == WT_OP_IN) {
            *++top = wt_chart_boolean(wt_set_has(wt_chart_active(run), operand));
        } else if (operation == WT_OP_AND || operation == WT_OP_OR) {
            bool decides = wt_chart_is_truthy(turn, *top) == (operation == WT_OP_OR);
            step += decides ? operand : 0;
            top -= !decides;
        } else if (operation == WT_OP_NOT) {
            *top = wt_chart_boolean(!wt_chart_is_truthy(turn, *top));
        } else if (operation == WT_OP_JUMP || operation == WT_OP_JUMP_UNLESS) {
            step += operation == WT_OP_JUMP || !wt_chart_is_truthy(turn, *top--) ? operand : 0;
        } else if (operation == WT_OP_POP) {
            top--;
        } else if (operation == WT_OP_COPY) {
            top[1] = top[0];
            top++;
        } else if ((top = take_step(run, code, step, top)) != NULL) {
            step += operation == WT_OP_CALL || operation == WT_OP_MATHS;
        } else {
            return false;
        }
    }
}
// NOLINTEND(clang-analyzer-core.*)

static WT_NOINLINE bool evaluate_otherwise(wt_chart_run *run, const wt_chart_code *code,
                                           wt_chart_errand_kind kind, wt_chart_value *value) {
    *value = WT_CHART_UNDEFINED;
    if (code->problem) {
        return wt_chart_fail(run, code->node, "%s", code->problem);
    }
    if (code->form == WT_CHART_CONSTANT) {
        *value = wt_chart_from_term(run->turn, code->constant);
        return wt_chart_values_are_whole(run->turn);
    }
    wt_chart_errand errand = {.kind = code->form == WT_CHART_STATEMENTS ? WT_ERRAND_RUN : kind,
                              .code = code,
                              .value = WT_CHART_UNDEFINED};
    bool succeeded = wt_chart_use_sandbox(run, &errand);
    *value = errand.value;
    return succeeded;
}

bool wt_chart_evaluate(wt_chart_run *run, const wt_chart_code *code, wt_chart_value *value) {
    return WT_LIKELY(code->steps) ? run_steps(run, code, value)
                                  : evaluate_otherwise(run, code, WT_ERRAND_EVALUATE, value);
}

bool wt_chart_evaluate_text(wt_chart_run *run, const wt_chart_code *code, wt_chart_value *value) {
    if (!code) {
        return true;
    }
    if (!wt_chart_evaluate(run, code, value)) {
        return false;
    }
    *value = wt_chart_to_string(run->turn, *value);
    return wt_chart_values_are_whole(run->turn);
}

bool wt_chart_evaluate_delay(wt_chart_run *run, const wt_chart_code *code, wits_time *delay) {
    wt_chart_value value = 0;
    if (!wt_chart_evaluate(run, code, &value)) {
        return false;
    }
    if (wt_chart_is_number(value) && wt_bits_double(value) >= 0) {
        *delay = (wits_time)WT_MIN(wt_bits_double(value) * 1e6 + 0.5, 0x1p61);
        return true;
    }
    char storage[64];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_chart_write(&text, wt_chart_term(run->turn, &value));
    return (!text.failed && wt_chart_parse_delay(storage, text.size, delay)) ||
           wt_chart_fail(run, code->node, "'%s' is not a length of time, such as '2s' or '250ms'",
                         wt_buffer_text(&text));
}

WT_INLINE bool holds(wt_chart_run *run, const wt_chart_code *code) {
    wt_chart_value value = 0;
    wt_chart_forget(run->turn);
    return (WT_LIKELY(code->steps) ? run_steps(run, code, &value)
                                   : evaluate_otherwise(run, code, WT_ERRAND_TEST, &value)) &&
           wt_chart_is_truthy(run->turn, value);
}

// What it read is recorded as `values(health(22), ammo(3))`.
static WT_COLD bool test_with_trace(wt_chart_run *run, const wt_chart_code *code) {
    wt_builder *readings = &run->turn->scratch[WT_CHART_READINGS];
    wt_builder_clear(readings);
    uint32_t mark = wt_build_compound(readings, "values");
    bool held = holds(run, code);
    wt_build_end(readings, mark);
    bool has_read = readings->status == WITS_OK && wt_arity(readings->cells);
    run->turn->out_of_memory |= readings->status == WITS_ERROR_MEMORY;
    wt_record(run->activation, WITS_TRACE_TEST, code->node, held,
              has_read ? wt_value_of(readings->cells) : wits_boolean(held));
    wt_builder_clear(readings);
    return held;
}

bool wt_chart_test_slowly(wt_chart_run *run, const wt_chart_code *code) {
    return WT_UNLIKELY(run->turn->traced) ? test_with_trace(run, code) : holds(run, code);
}

bool wt_chart_store(wt_chart_run *run, const wt_chart_code *location, wt_chart_value value) {
    if (WT_UNLIKELY(location->problem)) {
        return wt_chart_fail(run, location->node, "%s", location->problem);
    }
    if (WT_UNLIKELY(run->program->needs_duktape)) {
        wt_chart_errand errand = {.kind = WT_ERRAND_STORE, .location = location, .value = value};
        return wt_chart_use_sandbox(run, &errand);
    }
    if (WT_UNLIKELY(wt_chart_variables(run)[location->variable] == WT_CHART_BOXED)) {
        return wt_chart_fail(run, location->node, "'%s' has not been declared yet",
                             run->program->variables[location->variable]);
    }
    wt_chart_set_variable(run, location->variable, value);
    return !run->turn->halt;
}

bool wt_chart_assign(wt_chart_run *run, const wt_chart_code *location, const wt_chart_code *code) {
    // Within the sandbox an object keeps its identity, and a function is a value.
    if (WT_UNLIKELY(run->program->needs_duktape) && !location->problem && !code->problem) {
        wt_chart_errand errand = {.kind = WT_ERRAND_ASSIGN, .code = code, .location = location};
        return wt_chart_use_sandbox(run, &errand);
    }
    wt_chart_value value = 0;
    return wt_chart_evaluate(run, code, &value) && wt_chart_store(run, location, value);
}
