// Where a chart stands, for tools and for people.
#include "engines/chart/sandbox.h"
#include "logic/fields.h"

// The state to show for an active one, or NULL. A step is shown as its linear section.
static const char *shown_name(const wt_chart_program *program, uint32_t state) {
    const wt_chart_place *place = &program->states[state];
    return !wt_set_has(program->leaves, state) ? NULL
           : place->is_step                    ? program->states[place->parent].name
                                               : place->name;
}

// NULL if the variable does not exist yet.
static wt_term native_value(const wt_chart_run *run, uint32_t variable) {
    const wt_chart_value *value = &wt_chart_variables(run)[variable];
    return *value == WT_CHART_BOXED  ? NULL
           : *value > WT_CHART_BOXED ? wt_at(run->heap, (wt_ref)*value)
                                     : value;
}

static void list_data(wt_chart_run *run, wt_builder *out) {
    const wt_chart_program *program = run->program;
    for (uint32_t i = 0; run->session->phase != WT_CHART_NEW && i < program->variable_count; i++) {
        wt_chart_errand errand = {.kind = WT_ERRAND_PEEK, .name = program->variables[i]};
        wt_chart_forget(run->turn);
        wt_term value = !program->needs_duktape ? native_value(run, i)
                        : wt_chart_use_sandbox(run, &errand) && errand.is_data
                            ? wt_chart_term(run->turn, &errand.value)
                            : NULL;
        if (value) {
            wt_build_item(out);
            uint32_t mark = wt_build_compound(out, program->variables[i]);
            if (wt_is_number(value)) {
                wt_build_number(out, wt_number_of(value));
            } else {
                wt_build_term(out, value);
            }
            wt_build_end(out, mark);
        }
    }
}

void wt_chart_inspect(wt_activation *activation, wt_builder *out) {
    wt_chart_run run = wt_chart_root_run(activation, NULL);
    uint32_t record = wt_build_compound(out, "machine");
    wt_list_field list = wt_build_list_field(out, "states");
    WT_FOR_MEMBERS(state, wt_chart_active(&run), 1, run.program->state_count) {
        if (shown_name(run.program, state)) {
            wt_build_item(out);
            wt_build_atom(out, shown_name(run.program, state));
        }
    }
    wt_build_end_list_field(out, list);
    list = wt_build_list_field(out, "data");
    list_data(&run, out);
    wt_build_end_list_field(out, list);
    wt_chart_list_lessons(&run, out);
    wt_build_bits_field(out, "due", (uint64_t)wt_chart_next_due(&run));
    wt_build_end(out, record);
}

void wt_chart_describe(wt_activation *activation, wt_buffer *out) {
    wt_chart_run run = wt_chart_root_run(activation, NULL);
    const wt_chart_program *program = run.program;
    if (activation->depth == 0) {
        wt_describe_facts(activation->heap, out);
    }
    wt_buffer_add_string(out, "states:");
    WT_FOR_MEMBERS(state, wt_chart_active(&run), 1, program->state_count) {
        if (shown_name(program, state)) {
            wt_buffer_printf(out, " %s", shown_name(program, state));
        }
    }
    wt_buffer_add_string(out, "\n");
    bool has_data = !program->needs_duktape && run.session->phase != WT_CHART_NEW;
    for (uint32_t i = 0; has_data && i < program->variable_count; i++) {
        if (native_value(&run, i)) {
            wt_buffer_printf(out, "  %s = ", program->variables[i]);
            wt_chart_write(out, native_value(&run, i));
            wt_buffer_add_string(out, "\n");
        }
    }
}

static void show_delayed(const wt_chart_run *run) {
    for (const wt_chart_event *event = wt_at_or_null(run->heap, run->session->delayed); event;
         event = wt_at_or_null(run->heap, event->next)) {
        bool is_timer = event->kind == WT_CHART_TIMER;
        wt_show_timer(run->activation,
                      is_timer ? run->program->arrows[event->link].node : WITS_NONE,
                      is_timer ? wits_nil() : wt_value_of(event->fields), event->due);
    }
}

void wt_chart_show_state(wt_activation *activation) {
    wt_chart_run run = wt_chart_root_run(activation, NULL);
    const wt_chart_program *program = run.program;
    WT_FOR_MEMBERS(state, wt_chart_active(&run), 1, program->state_count) {
        wt_show(activation, WITS_STATE_ACTIVE, program->states[state].node, wits_nil());
    }
    bool has_data = !program->needs_duktape && run.session->phase != WT_CHART_NEW;
    for (uint32_t i = 0; has_data && i < program->variable_count; i++) {
        wt_term term = native_value(&run, i);
        if (term) {
            wits_value value = wt_value_of(term);
            wt_show_term(activation, WITS_STATE_VARIABLE, WITS_NONE, program->variables[i], &value,
                         1);
        }
    }
    show_delayed(&run);
}
