// An <invoke> of one of the game's actions, or of any brain. Its <param>s become the arguments.
#include "engines/chart/compiler.h"

#define ACTION_TYPE "wits:action"

static const char *without_scheme(const char *source) {
    return wt_starts_with(source, "file:") ? source + strlen("file:") : source;
}

bool wt_chart_invokes_action(const wt_chart_activity *written) {
    const char *type = written->type.literal.text;
    if (type || written->type.expression.text) {
        return type && strcmp(type, ACTION_TYPE) == 0;
    }
    const char *engine = wits_engine_for_path(written->source.literal.text);
    return engine && strcmp(engine, "chart") != 0;
}

static bool check_form(wt_chart_compiler *compiler, const wt_chart_activity *written) {
    const char *source = written->source.literal.text;
    const wt_chart_payload *payload = &written->payload;
    const char *problem = NULL;
    if (!compiler->loader) {
        problem = "a chart that is compiled at run time cannot invoke an action";
    } else if (!source || !source[0] || payload->chart || payload->content.literal.text ||
               payload->content.expression.text) {
        problem =
            "this <invoke> needs 'src' to name its action, and takes no 'srcexpr' or <content>";
    } else if (wt_path_name(without_scheme(source)) != without_scheme(source)) {
        problem =
            "a brain that is called lies beside its caller, so give its name without a folder";
    }
    if (problem) {
        wt_error(compiler->reporter, written->span, "bad-call", "%s", problem);
    } else if (written->forwards) {
        wt_warning(
            compiler->reporter, written->span, "needless-autoforward",
            "'autoforward' does nothing here: a called brain hears the agent's events anyway");
    }
    return !problem;
}

// Names are resolved without their extensions, so "patrol.goap" might lead to something else.
static bool is_the_named_file(wt_chart_compiler *compiler, const wt_chart_call *call,
                              wt_chart_text source) {
    const wits_brain *callee = call->site.target->brain;
    const char *found = callee ? wt_path_name(callee->graph.files[0].path) : NULL;
    if (found && wt_text_is_any_case(found, strlen(found), source.text)) {
        return true;
    }
    if (!found && !compiler->loader->def.resolver.resolve) {
        return true; // Names are unchecked.
    }
    wt_error(compiler->reporter, source.span, "callee-not-loaded",
             found ? "'%s' is hidden by '%s'; rename one of them"
                   : "there is no brain '%s' beside this chart, or the action '%s' hides it",
             source.text, found ? found : call->name);
    return false;
}

// A variadic action takes the names that it does not declare, in the order written.
static uint32_t place_of(const wits_word *word, const char *name, uint32_t count) {
    for (uint32_t i = 0; i < word->parameter_count; i++) {
        if (wt_text_is_any_case(name, strlen(name), word->parameters[i].name)) {
            return i;
        }
    }
    return word->variadic && count < WITS_MAX_ARGS ? count : WITS_NONE;
}

static void report_unknown_parameter(wt_chart_compiler *compiler, const wits_word *word,
                                     const wt_chart_field *field) {
    wt_speller speller = wt_speller_make(field->name, strlen(field->name));
    for (uint32_t i = 0; i < word->parameter_count; i++) {
        wt_speller_offer(&speller, word->parameters[i].name);
    }
    wt_error(compiler->reporter, field->value->source.span, "unknown-parameter",
             "'%s' has no parameter called '%s'%s", word->name, field->name,
             wt_speller_hint(&speller));
}

static void compile_arguments(wt_chart_compiler *compiler, wt_chart_task *task,
                              const wt_chart_activity *written) {
    const wits_word *word = &task->call->site.target->word;
    const wt_chart_code *codes[WITS_MAX_ARGS] = {0};
    uint32_t count = word->parameter_count;
    uint32_t errors = compiler->reporter->errors;
    wt_chart_cargo cargo = wt_chart_compile_cargo(compiler, task->node, &written->payload);
    for (const wt_chart_field *field = cargo.fields; field; field = field->next) {
        if (!field->name || !field->value) {
            continue;
        }
        uint32_t place = place_of(word, field->name, count);
        if (place == WITS_NONE) {
            report_unknown_parameter(compiler, word, field);
        } else if (codes[place]) {
            wt_error(compiler->reporter, field->value->source.span, "duplicate-parameter",
                     "'%s' has been given a value already", field->name);
        } else {
            codes[place] = field->value;
            count += place == count;
        }
    }
    for (uint32_t i = 0; i < word->parameter_count && errors == compiler->reporter->errors; i++) {
        if (!codes[i] && !word->parameters[i].optional && !wt_chart_exhausted(compiler)) {
            wt_error(compiler->reporter, written->span, "missing-argument",
                     "'%s' needs a <param> called '%s'", word->name, word->parameters[i].name);
        }
    }
    task->arguments = wt_region_copy(compiler->region, codes, count, sizeof(const wt_chart_code *));
    task->argument_count = count;
}

bool wt_chart_compile_invoked_action(wt_chart_compiler *compiler, wt_chart_task *task,
                                     const wt_chart_activity *written) {
    if (!check_form(compiler, written)) {
        return false;
    }
    wt_chart_text source = written->source.literal;
    source.text = without_scheme(source.text);
    bool is_file = wits_engine_for_path(source.text) != NULL;
    size_t length = strlen(source.text) - (is_file ? strlen(wt_path_extension(source.text)) : 0);
    wt_chart_call *call =
        wt_chart_compile_bare_call(compiler, compiler->states.items[task->state].node, "invoke",
                                   source, length, written->span);
    if (!call || (is_file && !is_the_named_file(compiler, call, source))) {
        return false;
    }
    call->activity = (uint32_t)(task - compiler->tasks);
    task->call = call;
    task->node = call->site.node;
    compile_arguments(compiler, task, written);
    return true;
}
