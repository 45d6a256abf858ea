// Activities, and the files that a chart names. A chart that is invoked joins its invoker's brain.
#include "engines/chart/compiler.h"
#include "engines/chart/reader.h"

enum {
    // Each <invoke> compiles its chart anew, so files that invoke each other many times multiply.
    MOST_NODES = 1000000,
    MOST_FILES = 4096
};

static bool is_being_compiled(const wt_chart_compiler *compiler, const char *path) {
    while (compiler && strcmp(compiler->reporter->source->path, path) != 0) {
        compiler = compiler->invoker;
    }
    return compiler != NULL;
}

// NULL after an error.
static wt_source *read_source(wt_chart_compiler *compiler, wt_chart_text reference,
                              wt_region *region) {
    wt_buffer path = wt_buffer_make(compiler->allocator);
    wt_source *source = WT_NEW(region, wt_source, 1);
    wits_status status = WITS_ERROR_INPUT;
    if (!compiler->loader) {
        wt_error(compiler->reporter, reference.span, "file-not-read",
                 "a chart that is compiled at run time cannot name other files");
    } else if (!wt_chart_find_file(compiler->reporter->source->path, reference.text, &path)) {
        wt_error(compiler->reporter, reference.span, "no-http",
                 "Wits reads only files, never the network; save this beside the chart");
    } else {
        const char *name = wt_buffer_text(&path);
        status =
            !source ? WITS_ERROR_MEMORY
                    : wt_source_read_named(source, region, &compiler->loader->brain->runtime->files,
                                           &path, compiler->reporter->log);
        if (status != WITS_OK && wt_chart_got(compiler, status != WITS_ERROR_MEMORY)) {
            wt_error(compiler->reporter, reference.span, "file-not-read",
                     status == WITS_ERROR_NOT_FOUND ? "there is no file '%s'"
                                                    : "'%s' cannot be read",
                     name);
        }
    }
    wt_buffer_free(&path);
    return status == WITS_OK ? source : NULL;
}

const char *wt_chart_read_text(wt_chart_compiler *compiler, wt_chart_text reference) {
    const wt_source *source = read_source(compiler, reference, compiler->scratch);
    return source ? source->text : NULL;
}

static const wt_chart_program *compile_within(wt_chart_compiler *compiler, wt_reporter *reporter,
                                              uint32_t node, const wt_chart_model *model) {
    wt_chart_setting setting = {
        compiler->loader, compiler->region, compiler->scratch, reporter, node, compiler};
    return model ? wt_chart_compile(&setting, model) : NULL;
}

static const wt_chart_program *compile_file(wt_chart_compiler *compiler, uint32_t node,
                                            wt_chart_text reference) {
    wt_loader *loader = compiler->loader;
    if (loader && loader->brain->files.count > MOST_FILES) {
        wt_error(compiler->reporter, reference.span, "chart-too-large",
                 "with the charts that it invokes, this chart invokes files over %d times",
                 MOST_FILES);
        return NULL;
    }
    wt_source *source = read_source(compiler, reference, compiler->region);
    if (source && is_being_compiled(compiler, source->path)) {
        wt_error(compiler->reporter, reference.span, "call-cycle",
                 "charts may not invoke each other in a circle, but '%s' is already invoking this "
                 "one",
                 source->path);
        return NULL;
    }
    if (!source || !wt_add_source(loader, source)) {
        return NULL;
    }
    // The readers and the resolver report through the loader, so it moves to the other file.
    wt_reporter outer = loader->reporter;
    wt_reporter *own = compiler->reporter;
    uint32_t outer_file = loader->file;
    compiler->reporter = &outer;
    loader->reporter.source = source;
    loader->file = loader->brain->files.count - 1;
    const wt_chart_program *program =
        compile_within(compiler, &loader->reporter, node, wt_chart_read(loader));
    loader->reporter.source = outer.source;
    loader->file = outer_file;
    compiler->reporter = own;
    if (loader->reporter.errors > outer.errors) {
        wt_note(own, reference.span, "callee-not-loaded", "that chart is invoked here");
    }
    return program;
}

static bool has_room_for_chart(wt_chart_compiler *compiler, wits_span span) {
    uint32_t depth = 0;
    for (const wt_chart_compiler *at = compiler; at; at = at->invoker) {
        depth++;
    }
    if (depth >= WT_CHART_DEEPEST_INVOKE) {
        wt_error(compiler->reporter, span, "brains-too-deep",
                 "charts may invoke each other %d deep at most", WT_CHART_DEEPEST_INVOKE);
    } else if (compiler->loader && compiler->loader->brain->nodes.count > MOST_NODES) {
        wt_error(compiler->reporter, span, "chart-too-large",
                 "with all that it invokes, this chart is too large");
    }
    return compiler->reporter->errors == 0;
}

static void find_chart(wt_chart_compiler *compiler, wt_chart_task *task,
                       const wt_chart_activity *written) {
    const wt_chart_payload *payload = &written->payload;
    const char *type = written->type.literal.text;
    if (type && !wt_chart_is_chart_type(type)) {
        wt_chart_complain(compiler, written->type.literal.span, "unknown-type",
                          "'%s' is not a type that can be invoked; leave it out for a chart, and "
                          "write 'wits:action' for an action or another brain",
                          type);
    } else if (payload->chart || written->source.literal.text) {
        if (has_room_for_chart(compiler, written->span)) {
            task->program =
                payload->chart
                    ? compile_within(compiler, compiler->reporter, task->node, payload->chart)
                    : compile_file(compiler, task->node, written->source.literal);
        }
    } else if (written->source.expression.text || task->cargo.content) {
        task->source = wt_chart_add_either(compiler, task->node, "source", &written->source);
        task->text = task->cargo.content;
        wt_chart_need_duktape(compiler, written->span,
                              "it works out at run time which chart to invoke");
    } else {
        wt_error(compiler->reporter, written->span, "missing-attribute",
                 "this <invoke> needs 'src', 'srcexpr' or <content> to say which chart to run");
    }
    task->cargo.content = NULL;
}

// What every <invoke> may have, once it has its node.
static void compile_invitation(wt_chart_compiler *compiler, wt_chart_task *task,
                               const wt_chart_activity *written) {
    uint32_t node = task->node;
    wt_chart_add_editable(compiler, node, "source", written->source.literal);
    task->id = wt_chart_add_code(compiler, node, WT_CHART_CONSTANT, written->id);
    task->id_location = wt_chart_add_code(compiler, node, WT_CHART_LOCATION, written->id_location);
    task->finalize = wt_chart_compile_orders(compiler, node, written->finalize, 0);
}

static void compile_invoke(wt_chart_compiler *compiler, wt_chart_task *task,
                           const wt_chart_activity *written) {
    if (wt_chart_invokes_action(written)) {
        if (wt_chart_compile_invoked_action(compiler, task, written)) {
            compile_invitation(compiler, task, written);
        }
        return;
    }
    const char *name = written->id.text               ? written->id.text
                       : written->source.literal.text ? written->source.literal.text
                                                      : "invoke";
    uint32_t node = task->node = wt_chart_add_node(
        compiler, compiler->states.items[task->state].node, "invoke", name, name, written->span);
    task->type = wt_chart_add_either(compiler, node, "type", &written->type);
    task->cargo = wt_chart_compile_cargo(compiler, node, &written->payload);
    task->forwards = written->forwards;
    compile_invitation(compiler, task, written);
    find_chart(compiler, task, written);
}

static void compile_do(wt_chart_compiler *compiler, wt_chart_task *task,
                       const wt_chart_activity *written) {
    wt_chart_call *call = wt_chart_compile_call(compiler, compiler->states.items[task->state].node,
                                                "do", written->call, written->span);
    if (call) {
        call->activity = (uint32_t)(task - compiler->tasks);
        task->call = call;
        task->node = call->site.node;
        task->id =
            wt_chart_add_code(compiler, task->node, WT_CHART_CONSTANT,
                              written->id.text ? written->id : (wt_chart_text){.text = call->name});
    }
}

void wt_chart_compile_activities(wt_chart_compiler *compiler, uint32_t state) {
    wt_chart_place *place = &compiler->states.items[state];
    uint32_t *count = &compiler->program->task_count;
    place->tasks.first = *count;
    for (const wt_chart_activity *at = place->written->activities; at; at = at->next) {
        wt_chart_task *task = &compiler->tasks[(*count)++];
        task->state = state;
        (at->call.text ? compile_do : compile_invoke)(compiler, task, at);
        place->is_busy = true;
    }
    place->tasks.end = *count;
}
