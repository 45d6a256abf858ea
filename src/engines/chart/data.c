// A session's variables, and the data that it hands to others.
#include "engines/chart/sandbox.h"

bool wt_chart_open_data(wt_chart_run *run) {
    const wt_chart_program *program = run->program;
    if (program->needs_duktape) {
        wt_chart_errand errand = {.kind = WT_ERRAND_OPEN};
        return wt_chart_use_sandbox(run, &errand);
    }
    for (uint32_t i = 0; i < program->variable_count; i++) {
        wt_chart_variables(run)[i] =
            i < program->declared_count ? WT_CHART_UNDEFINED : WT_CHART_BOXED;
    }
    return true;
}

void wt_chart_close_data(wt_chart_run *run) {
    if (run->program->needs_duktape) {
        wt_chart_close_sandbox(run);
        return;
    }
    for (uint32_t i = 0; i < run->program->variable_count; i++) {
        wt_chart_set_variable(run, i, WT_CHART_UNDEFINED);
    }
}

// What the invoker or the caller gave in place of the data's own expression.
static bool find_given(wt_chart_run *run, const wt_chart_binding *binding, wt_term given,
                       wt_chart_value *value) {
    if (!run->parent && binding->parameter != WITS_NONE) {
        wits_value argument = wt_parameter_value(run->activation, binding->parameter);
        *value = wt_chart_from_host(run->turn, argument);
        return argument.kind != WITS_NIL;
    }
    wt_chart_walk walk = wt_chart_walk_of(given && wt_chart_is_record(given) ? given : wt_nil());
    for (wt_term field; (field = wt_chart_walk_on(&walk)) != NULL;) {
        if (wt_is_named(field, binding->name)) {
            *value = wt_chart_from_term(run->turn, wt_first_arg(field));
            return true;
        }
    }
    return false;
}

void wt_chart_bind(wt_chart_run *run, wt_chart_range bindings, wt_term given) {
    const wt_chart_program *program = run->program;
    for (uint32_t i = bindings.first; i < bindings.end && !run->turn->halt; i++) {
        const wt_chart_binding *binding = &program->bindings[i];
        uint8_t *mark = &wt_chart_marks(run)[binding->mark];
        if (*mark != WT_CHART_FRESH) {
            continue;
        }
        *mark = WT_CHART_SPENT;
        wt_chart_forget(run->turn);
        wt_chart_value value = 0;
        if (find_given(run, binding, given, &value)) {
            (void)(wt_chart_values_are_whole(run->turn) &&
                   wt_chart_store(run, binding->location, value));
        } else if (binding->value) {
            wt_chart_assign(run, binding->location, binding->value);
        }
    }
}

bool wt_chart_load_cargo(wt_chart_run *run, const wt_chart_cargo *cargo, wt_chart_value *value) {
    *value = WT_CHART_UNDEFINED;
    if (!cargo->fields) {
        return !cargo->content || wt_chart_evaluate(run, cargo->content, value);
    }
    wt_turn *turn = run->turn;
    wt_builder *record = &turn->scratch[WT_CHART_DRAFT];
    wt_builder_clear(record);
    uint32_t whole = wt_build_compound(record, "data");
    for (const wt_chart_field *field = cargo->fields; field; field = field->next) {
        wt_chart_value part = 0;
        if (!wt_chart_evaluate(run, field->value, &part)) {
            return false;
        }
        uint32_t mark = wt_build_compound(record, field->name);
        wt_chart_put(turn, record, part);
        wt_build_end(record, mark);
    }
    wt_build_end(record, whole);
    if (wt_fault_memory(turn, record->status) == WITS_OK) {
        *value = wt_chart_from_term(turn, record->cells);
    }
    return wt_chart_values_are_whole(turn);
}
