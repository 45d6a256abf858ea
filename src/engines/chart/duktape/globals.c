// What a script finds defined: the data, SCXML's system variables, and the host's words.
#include "engines/chart/duktape/inside.h"

#define CONSTANT                                                                                   \
    (DUK_DEFPROP_HAVE_VALUE | DUK_DEFPROP_CLEAR_WC | DUK_DEFPROP_SET_E | DUK_DEFPROP_FORCE)
#define NUMBER_OF_CALL DUK_HIDDEN_SYMBOL("call")

static void push_string(duk_context *context, const char *text) {
    wt_chart_push_text(context, text, strlen(text));
}

// Takes the value off the stack.
static void define_constant(duk_context *context, const char *name) {
    duk_push_global_object(context);
    push_string(context, name);
    duk_pull(context, -3);
    duk_def_prop(context, -3, CONSTANT);
    duk_pop(context);
}

static duk_ret_t is_in(duk_context *context) {
    const wt_chart_run *run = wt_chart_visit_of(context)->run;
    bool is_active = false;
    duk_to_string(context, 0);
    WT_FOR_MEMBERS(state, wt_chart_active(run), 1, run->program->state_count) {
        push_string(context, run->program->states[state].name);
        is_active |= duk_strict_equals(context, 0, -1) != 0;
        duk_pop(context);
    }
    duk_push_boolean(context, is_active);
    return 1;
}

static duk_ret_t call_word(duk_context *context) {
    wt_chart_visit *visit = wt_chart_visit_of(context);
    wt_chart_run *run = visit->run;
    duk_idx_t given = duk_get_top(context);
    duk_push_current_function(context);
    duk_get_prop_string(context, -1, NUMBER_OF_CALL);
    const wt_chart_call *call = run->program->calls[duk_get_uint(context, -1)];
    bool is_action = call->site.target->word.kind == WITS_WORD_ACTION;
    uint32_t count = call->has_brackets ? (uint32_t)given : 0; // A getter is handed its name.
    if (visit->is_converting || !run->tick || count > WITS_MAX_ARGS ||
        (is_action && visit->errand->kind != WT_ERRAND_RUN)) {
        return duk_type_error(context, "'%s' cannot be called here%s", call->name,
                              is_action ? "; an action belongs in a <script>" : "");
    }
    wt_builder *temporaries = wt_chart_temporaries(run->turn);
    uint32_t mark = temporaries->count;
    wt_chart_value args[WITS_MAX_ARGS];
    wt_chart_value result = 0;
    for (uint32_t i = 0; i < count; i++) {
        args[i] = wt_chart_get_value(context, (duk_idx_t)i);
    }
    visit->work += 100;
    if (!wt_chart_invoke_word(run, call, args, count, &result)) {
        visit->has_raised = true;
        return duk_generic_error(context, "'%s' failed", call->name);
    }
    wt_chart_push_term(context, wt_chart_term(run->turn, &result));
    temporaries->count = WT_MIN(mark, temporaries->count);
    return 1;
}

static void define_word(duk_context *context, const wt_chart_call *call, uint32_t number) {
    duk_push_global_object(context);
    push_string(context, call->name);
    duk_push_c_function(context, call_word, DUK_VARARGS);
    duk_push_uint(context, number);
    duk_put_prop_string(context, -2, NUMBER_OF_CALL);
    duk_def_prop(context, -3,
                 call->has_brackets ? CONSTANT : DUK_DEFPROP_HAVE_GETTER | DUK_DEFPROP_FORCE);
    duk_pop(context);
}

static void define_processors(duk_context *context, wt_chart_run *run) {
    wt_chart_value location = wt_chart_session_id(run, "#_scxml_");
    duk_push_object(context);
    duk_push_object(context);
    wt_chart_push_term(context, wt_chart_term(run->turn, &location));
    duk_put_prop_string(context, -2, "location");
    duk_freeze(context, -1);
    duk_dup_top(context);
    duk_put_prop_string(context, -3, "scxml");
    duk_put_prop_string(context, -2, WT_CHART_PROCESSOR);
    duk_freeze(context, -1);
    define_constant(context, "_ioprocessors");
}

void wt_chart_define_globals(duk_context *context, wt_chart_run *run) {
    // Duktape's own extras show addresses, set finalizers that would run outside any tick, or
    // could take the name of a host's word.
    static const char *const extras[] = {"Duktape",     "performance", "CBOR",   "Buffer",
                                         "TextEncoder", "TextDecoder", "escape", "unescape"};
    const wt_chart_program *program = run->program;
    duk_push_global_object(context);
    for (size_t i = 0; i < WT_COUNT(extras); i++) {
        duk_del_prop_string(context, -1, extras[i]);
    }
    for (uint32_t i = 0; i < program->declared_count; i++) {
        push_string(context, program->variables[i]);
        duk_push_undefined(context);
        duk_put_prop(context, -3);
    }
    for (uint32_t i = 0; i < program->call_count; i++) {
        define_word(context, program->calls[i], i);
    }
    duk_push_c_function(context, is_in, 1);
    define_constant(context, "In");
    wt_chart_value id = wt_chart_session_id(run, "");
    wt_chart_push_term(context, wt_chart_term(run->turn, &id));
    define_constant(context, "_sessionid");
    if (program->model->name.text) {
        push_string(context, program->model->name.text);
    } else {
        duk_push_undefined(context);
    }
    define_constant(context, "_name");
    duk_push_undefined(context);
    define_constant(context, "_event");
    define_processors(context, run);
}

void wt_chart_define_event(duk_context *context, wt_chart_run *run) {
    const wt_chart_event *event = wt_at(run->heap, run->session->event);
    duk_push_object(context);
    for (uint32_t field = 0; field < WT_CHART_EVENT_TARGET; field++) {
        wt_chart_push_term(context, wt_chart_field_of(event, field));
        duk_put_prop_string(context, -2, wt_chart_event_field_name(field));
    }
    duk_push_string(context, wt_chart_event_type(event));
    duk_put_prop_string(context, -2, wt_chart_event_field_name(WT_CHART_EVENT_TYPE));
    duk_freeze(context, -1);
    define_constant(context, "_event");
}
