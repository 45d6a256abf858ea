// Carries out executable content.
#include <math.h>

#include "agent/services.h"
#include "engines/chart/sandbox.h"

enum {
    // A microstep is never paused, so loops within loops need a bound of their own.
    MOST_OVERRUN = 2000000
};

static bool log_value(wt_chart_run *run, const wt_chart_order *order) {
    wt_turn *turn = run->turn;
    wt_chart_value value = WT_CHART_UNDEFINED;
    if (order->value && !wt_chart_evaluate(run, order->value, &value)) {
        return false;
    }
    if (!wt_can_say(turn)) {
        return true;
    }
    wt_buffer *line = &turn->text;
    wt_buffer_clear(line);
    if (order->text) {
        wt_buffer_printf(line, "%s%s", wt_text_of(order->text), order->value ? ": " : "");
    }
    wt_term term = wt_chart_term(turn, &value);
    if (wt_arity(term) || wt_is(term, WT_CONS)) {
        wits_value_print(wt_value_of(term), wt_buffer_sink(line));
    } else if (order->value) {
        wt_chart_write(line, term);
    }
    const char *text = wt_buffer_text(line);
    return (line->failed ? wt_fault_memory(turn, WITS_ERROR_MEMORY)
                         : wt_say(turn, WITS_LEVEL_INFO, text, line->size)) == WITS_OK;
}

// It walks a copy in the heap, as the body may change the array and will forget the temporaries.
static bool loop(wt_chart_run *run, const wt_chart_order *order) {
    wt_turn *turn = run->turn;
    const wt_chart_code *const codes[] = {order->value, order->location, order->index};
    for (size_t i = 0; i < WT_COUNT(codes); i++) {
        if (codes[i] && codes[i]->problem) {
            return wt_chart_fail(run, order->node, "%s", codes[i]->problem);
        }
    }
    if (run->program->needs_duktape) {
        wt_chart_errand errand = {.kind = WT_ERRAND_LOOP, .code = order->value, .order = order};
        return wt_chart_use_sandbox(run, &errand);
    }
    wt_chart_value array = 0;
    if (!wt_chart_evaluate(run, order->value, &array)) {
        return false;
    }
    if (!wt_chart_is_array(wt_chart_term(turn, &array))) {
        return wt_chart_fail(run, order->node, "<foreach> needs an array");
    }
    wt_ref copy = wt_keep_term(turn, wt_chart_term(turn, &array));
    wt_chart_walk walk = wt_chart_walk_of(copy ? wt_at(run->heap, copy) : wt_nil());
    bool succeeded = copy != 0;
    wt_term item = NULL;
    for (uint32_t i = 0; succeeded && (item = wt_chart_walk_on(&walk)) != NULL; i++) {
        wt_chart_forget(turn);
        wt_spend(run->activation, 1);
        succeeded = wt_chart_store(run, order->location, wt_chart_from_term(turn, item)) &&
                    wt_chart_values_are_whole(turn) &&
                    (!order->index || wt_chart_store(run, order->index, wt_chart_number(i))) &&
                    wt_chart_carry_out(run, order->body);
    }
    wt_drop_term(run->heap, copy);
    return succeeded;
}

static bool reward(wt_chart_run *run, const wt_chart_order *order) {
    wt_chart_value value = 0;
    if (!wt_chart_evaluate(run, order->value, &value)) {
        return false;
    }
    double amount = wt_chart_to_number(run->turn, value);
    if (!isfinite(amount)) {
        return wt_chart_fail(run, order->node, "a reward must be a finite number");
    }
    if (run->program->learns) {
        wt_chart_reward(run, amount);
    }
    return true;
}

static void raise_event(wt_chart_run *run, wt_term name) {
    if (!run->tick->raised && !run->session->internal.first &&
        wt_chart_reads_in_place(run->activation)) {
        run->tick->raised = name;
    } else {
        wt_chart_enqueue(run->heap, &run->session->internal,
                         wt_chart_make_event(run->turn, WT_CHART_INTERNAL, name, 1));
    }
}

static bool call(wt_chart_run *run, const wt_chart_order *order) {
    wt_chart_value args[WITS_MAX_ARGS];
    wt_chart_value result = 0;
    uint32_t count = wt_chart_evaluate_arguments(run, order->call, args);
    return count != WITS_NONE && wt_chart_invoke_word(run, order->call, args, count, &result);
}

static WT_NOINLINE bool carry_out_one(wt_chart_run *run, const wt_chart_order *order) {
    wt_chart_value value = 0;
    wt_chart_forget(run->turn);
    if (run->turn->budget < -MOST_OVERRUN) {
        wt_stall(run->activation, &order->node, 1, "its loops go on for too long");
        return false;
    }
    switch (order->kind) {
    case WT_CHART_RAISE:
        raise_event(run, order->text);
        return true;
    case WT_CHART_LOG:
        return log_value(run, order);
    case WT_CHART_IF:
        return wt_chart_carry_out(run, wt_chart_test(run, order->value) ? order->body
                                                                        : order->otherwise);
    case WT_CHART_FOREACH:
        return loop(run, order);
    case WT_CHART_SEND:
        return wt_chart_send_event(run, order);
    case WT_CHART_CANCEL:
        if (!wt_chart_evaluate_text(run, order->value, &value)) {
            return false;
        }
        wt_chart_cancel(run, wt_chart_term(run->turn, &value));
        return true;
    case WT_CHART_CALL:
        return call(run, order);
    case WT_CHART_REWARD:
        return reward(run, order);
    case WT_CHART_ASSIGN:
        return wt_chart_assign(run, order->location, order->value);
    default:
        return wt_chart_evaluate(run, order->value, &value);
    }
}

WT_INLINE bool take_shortcut(wt_chart_run *run, const wt_chart_order *order) {
    if (order->kind != WT_CHART_ASSIGN || !order->value->shortcut.kind ||
        order->location->problem) {
        return false;
    }
    const wt_chart_shortcut *shortcut = &order->value->shortcut;
    wt_chart_value *variables = wt_chart_variables(run);
    wt_chart_value *place = &variables[order->location->variable];
    bool is_sum = shortcut->kind == WT_CHART_SUM;
    wt_chart_value addend = is_sum ? variables[shortcut->variable] : wt_chart_number(-0.0);
    if (!wt_chart_is_number(WT_MAX(*place, addend))) {
        return false;
    }
    *place = wt_chart_number(wt_bits_double(addend) + shortcut->number);
    return true;
}

bool wt_chart_carry_out(wt_chart_run *run, const wt_chart_order *orders) {
    for (const wt_chart_order *order = orders; order; order = order->next) {
        run->turn->budget--;
        if (run->turn->halt || !(take_shortcut(run, order) || carry_out_one(run, order))) {
            return false;
        }
    }
    return true;
}
