// The order of compiling, a chart's data, and the layout of its sessions.
#include "engines/chart/compiler.h"
#include "engines/chart/run.h"

static bool make_tables(wt_chart_compiler *compiler) {
    size_t arrows = 0;
    size_t tasks = 0;
    size_t bindings = 0;
    for (uint32_t i = 0; i < compiler->states.count; i++) {
        const wt_chart_state *state = compiler->states.items[i].written;
        for (const wt_chart_transition *at = state->transitions; at; at = at->next) {
            arrows++;
        }
        for (const wt_chart_activity *at = state->activities; at; at = at->next) {
            tasks++;
        }
        for (const wt_chart_datum *at = state->data; at; at = at->next) {
            bindings++;
        }
    }
    if (WT_MAX(arrows, tasks) > WT_CHART_MOST_TRANSITIONS) {
        wt_error(compiler->reporter, compiler->model->root.span, "chart-too-large",
                 "a chart may have %d transitions at most, and as many activities",
                 WT_CHART_MOST_TRANSITIONS);
        return false;
    }
    wt_chart_program *program = compiler->program;
    program->states = compiler->states.items;
    program->state_count = compiler->states.count;
    program->words = (compiler->states.count + 63) / 64;
    program->arrows = compiler->arrows = WT_NEW(compiler->region, wt_chart_arrow, arrows + 1);
    program->tasks = compiler->tasks = WT_NEW(compiler->region, wt_chart_task, tasks + 1);
    program->bindings = compiler->bindings =
        WT_NEW(compiler->region, wt_chart_binding, bindings + 1);
    return !wt_chart_exhausted(compiler);
}

static const wt_chart_code *compile_value(wt_chart_compiler *compiler, uint32_t node,
                                          const wt_chart_datum *datum) {
    if (datum->expression.text) {
        return wt_chart_add_code(compiler, node, WT_CHART_EXPRESSION, datum->expression);
    }
    wt_chart_text content = datum->content;
    if (datum->source.text) {
        const char *read = wt_chart_read_text(compiler, datum->source);
        content = (wt_chart_text){read ? wt_region_string(compiler->region, read) : NULL,
                                  datum->source.span};
    }
    return wt_chart_add_content(compiler, node, content);
}

// Returns its number. Only a brain's own chart has any: one that it invokes takes any data by name.
static uint32_t add_parameter(wt_chart_compiler *compiler, const wt_chart_datum *datum) {
    if (!datum->is_parameter || compiler->invoker || !compiler->loader) {
        return WITS_NONE;
    }
    wits_graph *graph = &compiler->loader->brain->graph;
    if (graph->parameter_count == WITS_MAX_ARGS) {
        wt_error(compiler->reporter, datum->span, "too-many-parameters",
                 "a chart may have %d parameters at most", WITS_MAX_ARGS);
        return WITS_NONE;
    }
    wits_parameter *parameters =
        WT_NEW(compiler->region, wits_parameter, graph->parameter_count + 1);
    if (!parameters) {
        return WITS_NONE;
    }
    for (uint32_t i = 0; i < graph->parameter_count; i++) {
        parameters[i] = graph->parameters[i];
    }
    parameters[graph->parameter_count] =
        (wits_parameter){.name = datum->name.text, .description = "", .optional = true};
    graph->parameters = parameters;
    return graph->parameter_count++;
}

static void compile_data(wt_chart_compiler *compiler, wt_chart_place *place) {
    wt_chart_program *program = compiler->program;
    place->bindings.first = program->binding_count;
    for (const wt_chart_datum *datum = place->written->data; datum; datum = datum->next) {
        const char *name = datum->name.text;
        uint32_t node =
            wt_chart_add_hashed_node(compiler, place->node, "data", name, 0, name, datum->span);
        if (wt_names_find(&compiler->variable_names, name, strlen(name)) != WITS_NONE) {
            wt_error(compiler->reporter, datum->name.span, "duplicate-id",
                     "other data is already called '%s'; all of a chart's data share their names",
                     name);
        }
        wt_chart_add_editable(compiler, node, "name", datum->name);
        wt_chart_add_editable(compiler, node, "value", datum->expression);
        wt_chart_binding *binding = &compiler->bindings[program->binding_count++];
        *binding = (wt_chart_binding){.name = name, .mark = program->mark_count++};
        binding->location = wt_chart_declare_location(compiler, node, datum->name);
        binding->value = compile_value(compiler, node, datum);
        binding->parameter = add_parameter(compiler, datum);
    }
    place->bindings.end = program->binding_count;
}

static void compile_state(wt_chart_compiler *compiler, uint32_t state) {
    wt_chart_place *place = &compiler->states.items[state];
    const wt_chart_state *written = place->written;
    place->on_entry = wt_chart_compile_blocks(compiler, place->node, "entry", written->on_entry);
    place->on_exit = wt_chart_compile_blocks(compiler, place->node, "exit", written->on_exit);
    wt_chart_compile_activities(compiler, state);
    wt_chart_compile_transitions(compiler, state);
    if (written->done_data) {
        place->done_data = wt_chart_compile_cargo(compiler, place->node, written->done_data);
    }
    if (place->shape == WT_CHART_IS_COMPOUND || place->shape == WT_CHART_IS_PARALLEL) {
        wt_buffer name = wt_buffer_make(compiler->allocator);
        wt_buffer_printf(&name, "done.state.%s", place->name);
        if (wt_chart_got(compiler, !name.failed)) {
            place->done_event = wt_chart_keep_text(compiler, WT_ATOM, name.bytes, name.size);
        }
        wt_buffer_free(&name);
    }
}

// An error in one script does not skip the next.
static void compile_scripts(wt_chart_compiler *compiler) {
    const wt_chart_routine **link = &compiler->program->scripts;
    for (const wt_chart_action *at = compiler->model->scripts; at; at = at->next) {
        wt_chart_routine *routine = WT_NEW(compiler->region, wt_chart_routine, 1);
        if (!routine) {
            return;
        }
        wt_chart_action alone = *at;
        alone.next = NULL;
        routine->orders =
            wt_chart_compile_orders(compiler, compiler->states.items[0].node, &alone, 0);
        *link = routine;
        link = &routine->next;
    }
}

static uint32_t count_leaves(const wt_chart_place *states, uint32_t state) {
    uint32_t count = 0;
    for (uint32_t child = state + 1; child < states[state].end; child = states[child].end) {
        uint32_t inner = count_leaves(states, child);
        count = states[state].shape == WT_CHART_IS_PARALLEL ? count + inner : WT_MAX(count, inner);
    }
    return WT_MAX(count, 1);
}

static void make_sets(wt_chart_compiler *compiler) {
    wt_chart_program *program = compiler->program;
    uint64_t *leaves = WT_NEW(compiler->region, uint64_t, (size_t)4 * program->words);
    if (!leaves) {
        return;
    }
    uint64_t *working = leaves + program->words;
    uint64_t *eventless = working + program->words;
    uint64_t *polling = eventless + program->words;
    for (uint32_t i = 0; i < program->state_count; i++) {
        wt_chart_shape shape = program->states[i].shape;
        if (shape == WT_CHART_IS_ATOMIC || shape == WT_CHART_IS_FINAL) {
            wt_set_add(leaves, i);
        }
    }
    for (uint32_t i = 0; i < program->task_count; i++) {
        wt_set_add(working, program->tasks[i].state);
    }
    for (uint32_t i = 0; i < program->arrow_count; i++) {
        const wt_chart_arrow *arrow = &program->arrows[i];
        if (arrow->trigger != WT_CHART_ON_EVENT) {
            program->has_eventless = true;
            wt_set_add(eventless, arrow->source);
            if (arrow->condition && arrow->condition->is_volatile) {
                wt_set_add(polling, arrow->source);
            }
        }
    }
    program->leaves = leaves;
    program->working = working;
    program->eventless = eventless;
    program->polling = polling;
    program->most_leaves = count_leaves(program->states, 0);
}

static void lay_out(wt_chart_compiler *compiler) {
    wt_chart_program *program = compiler->program;
    uint32_t words = program->words;
    for (uint32_t i = 0; i < program->state_count; i++) {
        wt_chart_place *place = &compiler->states.items[i];
        if (place->shape == WT_CHART_IS_HISTORY) {
            place->memory = words;
            words += (program->states[place->parent].end - 1) / 64 - place->parent / 64 + 1;
        }
    }
    wt_chart_layout *layout = &program->layout;
    layout->schooling = words;
    layout->slots = words + program->learns;
    layout->marks = layout->slots + program->task_count * (uint32_t)(sizeof(wt_chart_slot) / 8);
    layout->variables = layout->marks + (program->mark_count + 7) / 8;
    words = layout->variables + (program->needs_duktape ? 1 : program->variable_count);
    layout->size = (uint32_t)sizeof(wt_chart_session) + words * 8;
}

static void *keep(wt_chart_compiler *compiler, const void *items, size_t count, size_t size) {
    return count ? wt_region_copy(compiler->region, items, count, size) : NULL;
}

static bool is_sound(const wt_chart_compiler *compiler, uint32_t earlier_errors) {
    return compiler->reporter->errors == earlier_errors && !wt_chart_exhausted(compiler);
}

static bool compile(wt_chart_compiler *compiler) {
    wt_chart_program *program = compiler->program;
    uint32_t errors = compiler->reporter->errors;
    wt_chart_number_states(compiler);
    if (!is_sound(compiler, errors) || !make_tables(compiler)) {
        return false;
    }
    for (uint32_t i = 0; i < program->state_count; i++) {
        compile_data(compiler, &compiler->states.items[i]);
    }
    compile_scripts(compiler);
    for (uint32_t i = 0; i < program->state_count && !wt_chart_exhausted(compiler); i++) {
        compile_state(compiler, i);
    }
    if (!wt_chart_exhausted(compiler)) {
        wt_chart_compile_codes(compiler);
    }
    if (!is_sound(compiler, errors)) {
        return false;
    }
    wt_chart_classify_events(compiler);
    program->reads_in_place =
        !(program->task_count || program->sends || program->reads_event || program->learns);
    make_sets(compiler);
    lay_out(compiler);
    if (is_sound(compiler, errors)) {
        wt_chart_make_shortcuts(compiler);
    }
    if (is_sound(compiler, errors) && compiler->loader && compiler->loader->def.lint) {
        wt_chart_lint(compiler);
    }
    program->states = keep(compiler, program->states, program->state_count, sizeof(wt_chart_place));
    program->constants =
        keep(compiler, compiler->constants.cells, compiler->constants.count, sizeof(wt_cell));
    program->variables =
        keep(compiler, compiler->variables.items, program->variable_count, sizeof(const char *));
    program->call_count = compiler->calls.count;
    program->calls =
        keep(compiler, compiler->calls.items, program->call_count, sizeof(const wt_chart_call *));
    return is_sound(compiler, errors);
}

const wt_chart_program *wt_chart_compile(const wt_chart_setting *setting,
                                         const wt_chart_model *model) {
    const wits_allocator *allocator = setting->region->allocator;
    wt_chart_compiler compiler = {.loader = setting->loader,
                                  .region = setting->region,
                                  .scratch = setting->scratch,
                                  .reporter = setting->reporter,
                                  .outer_node = setting->node,
                                  .invoker = setting->invoker,
                                  .allocator = allocator,
                                  .model = model,
                                  .program = WT_NEW(setting->region, wt_chart_program, 1),
                                  .constants = wt_builder_make(allocator)};
    if (!compiler.program) {
        return NULL;
    }
    const wt_source *source = setting->reporter->source;
    compiler.program->edition = setting->invoker && setting->invoker->reporter->source == source
                                    ? setting->invoker->program->edition
                                    : wt_hash_bytes(0, source->text, source->length);
    compiler.program->model = model;
    compiler.program->binds_late = model->binds_late;
    compiler.program->is_made_at_run_time = !setting->loader;
    bool is_compiled = compile(&compiler);
    WT_FREE_ARRAY(allocator, &compiler.states);
    WT_FREE_ARRAY(allocator, &compiler.variables);
    WT_FREE_ARRAY(allocator, &compiler.calls);
    wt_names_free(&compiler.state_names, allocator);
    wt_names_free(&compiler.variable_names, allocator);
    wt_builder_free(&compiler.constants);
    return is_compiled ? compiler.program : NULL;
}
