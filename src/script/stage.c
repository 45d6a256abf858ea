#include "script/stage.h"

#include "base/diagnostic.h"

// A sense or an action that the script or a brain names.
typedef struct wt_primitive {
    wt_stage *stage;
    wits_word_kind kind;
    const char *name;
    // A sense's answers, or an action's effects, oldest first.
    WT_ARRAY(const wt_script_line *) lines;
    const wt_script_line *results;
    uint32_t runs; // Since `results` was set.
} primitive;

static const char *kind_text(const primitive *word) {
    return word->kind == WITS_WORD_ACTION ? "action" : "sense";
}

static primitive *find(const wt_stage *stage, wits_word_kind kind, const char *name) {
    uint32_t index = wt_names_find(&stage->names[kind == WITS_WORD_ACTION], name, strlen(name));
    return index == WITS_NONE ? NULL : stage->primitives.items[index];
}

void wt_stage_announce(wt_stage *stage, wt_happening happening) {
    if (stage->status == WITS_OK && stage->observer.observe) {
        happening.tick = stage->tick;
        happening.among_several = stage->several_agents;
        stage->status = stage->observer.observe(stage->observer.context, &happening);
    }
}

// Fills `stage->variables`.
static void gather_variables(wt_stage *stage, const wits_call *call) {
    uint32_t count = wits_call_variables(call, NULL, 0);
    stage->variables.count = 0;
    if (WT_RESERVE(stage->region.allocator, &stage->variables, count)) {
        stage->variables.count = wits_call_variables(call, stage->variables.items, count);
    } else {
        stage->status = WITS_ERROR_MEMORY;
    }
}

static void announce_call(const wits_call *call, wt_happening_kind kind, wits_result result) {
    if (!call->user) {
        return;
    }
    const primitive *action = call->context;
    wt_stage *stage = action->stage;
    gather_variables(stage, call);
    wt_stage_announce(stage, (wt_happening){.kind = kind,
                                            .now = call->now,
                                            .agent = wits_agent_name(call->agent),
                                            .action = action->name,
                                            .variables = stage->variables.items,
                                            .variable_count = stage->variables.count,
                                            .result = result});
}

static void fault_unscripted(const wits_call *call) {
    const primitive *word = call->context;
    wt_stage *stage = word->stage;
    char storage[WT_LONGEST_MESSAGE];
    wt_buffer message = wt_buffer_in(storage, sizeof storage);
    bool action = word->kind == WITS_WORD_ACTION;
    wt_buffer_printf(&message, "the %s '%s' has no %s; add a line such as '%s %s %s' ",
                     kind_text(word), word->name,
                     action              ? "result"
                     : word->lines.count ? "answer for these arguments"
                                         : "answer",
                     kind_text(word), word->name, action ? "RUNNING" : "true");
    if (stage->script) {
        const wt_source *source = &stage->script->source;
        wt_buffer_printf(&message, "above line %u of %s",
                         (unsigned)wt_source_position(source, stage->line->span.begin).line,
                         source->path);
    } else {
        wt_buffer_add_string(&message, "to a file, and pass that with --script");
    }
    if (stage->status == WITS_OK) {
        stage->status = WITS_ERROR_INPUT;
        wits_call_fault(call, wt_buffer_text(&message));
    }
}

static const char *without_dollar(const char *variable) {
    return variable + (variable[0] == '$');
}

static bool same_variable(const char *a, const char *b) {
    return a && b ? strcmp(without_dollar(a), without_dollar(b)) == 0 : a == b;
}

static bool condition_holds(const wt_stage *stage, const wt_script_line *line) {
    for (uint32_t i = 0; i < stage->variables.count; i++) {
        if (same_variable(stage->variables.items[i].name, line->variable)) {
            return wits_value_equal(stage->variables.items[i].value, line->argument);
        }
    }
    return false;
}

static wits_value answer(const wits_call *call) {
    const primitive *sense = call->context;
    gather_variables(sense->stage, call);
    const wt_script_line *plain = NULL;
    for (uint32_t i = sense->lines.count; i-- > 0;) {
        const wt_script_line *line = sense->lines.items[i];
        if (!line->variable) {
            plain = line;
        } else if (condition_holds(sense->stage, line)) {
            return line->value;
        }
    }
    if (!plain) {
        fault_unscripted(call);
    }
    return plain ? plain->value : wits_nil();
}

// Adds a line to a primitive's, in place of any that gives the same sense for the same calls.
static wits_status remember(primitive *word, const wt_script_line *line) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < word->lines.count; i++) {
        const wt_script_line *old = word->lines.items[i];
        if (strcmp(old->sense.text, line->sense.text) != 0 ||
            !same_variable(old->variable, line->variable) ||
            !wits_value_equal(old->argument, line->argument)) {
            word->lines.items[kept++] = old;
        }
    }
    word->lines.count = kept;
    return WT_PUSH(word->stage->region.allocator, &word->lines, line) ? WITS_OK : WITS_ERROR_MEMORY;
}

static wits_status set_answer(wt_stage *stage, const wt_script_line *line) {
    return remember(find(stage, WITS_WORD_SENSE, line->sense.text), line);
}

static void start_action(const wits_call *call) {
    const primitive *action = call->context;
    if (action->results) {
        announce_call(call, WT_HAPPENING_INIT, WITS_RUNNING);
    }
}

static wits_result run_action(const wits_call *call) {
    primitive *action = call->context;
    wt_stage *stage = action->stage;
    if (!action->results) {
        fault_unscripted(call);
        return WITS_RUNNING;
    }
    wits_result result = action->results->results[action->runs];
    action->runs += action->runs + 1 < action->results->result_count;
    stage->action_lasts |= result == WITS_RUNNING;
    // While time passes, a lasting action would fill thirty lines for each second.
    if (result != WITS_RUNNING || stage->line->verb != WT_SCRIPT_TIME) {
        announce_call(call, WT_HAPPENING_RUN, result);
    }
    for (uint32_t i = 0; i < action->lines.count && stage->status == WITS_OK; i++) {
        stage->status = set_answer(stage, action->lines.items[i]);
    }
    return result;
}

static void stop_action(const wits_call *call, wits_stop_reason reason) {
    if (reason != WITS_STOP_DESTROYED) {
        announce_call(call, WT_HAPPENING_DONE, WITS_RUNNING);
    }
}

wits_status wt_stage_apply(wt_stage *stage, const wt_script_line *line) {
    if (line->verb == WT_SCRIPT_SENSE) {
        return set_answer(stage, line);
    }
    primitive *action = find(stage, WITS_WORD_ACTION, line->action.text);
    if (line->verb == WT_SCRIPT_EFFECT) {
        return remember(action, line);
    }
    action->results = line;
    action->runs = 0;
    return WITS_OK;
}

static wits_status define(primitive *word) {
    wits_vocabulary *vocabulary = word->stage->vocabulary;
    if (word->kind == WITS_WORD_ACTION) {
        wits_action_def action = wits_action_defaults();
        action.name = word->name;
        action.start = start_action;
        action.run = run_action;
        action.stop = stop_action;
        action.context = word;
        action.variadic = true;
        return wits_define_action(vocabulary, &action);
    }
    wits_sense_def sense = wits_sense_defaults();
    sense.name = word->name;
    sense.query = answer;
    sense.context = word;
    sense.variadic = true;
    return wits_define_sense(vocabulary, &sense);
}

// Does nothing for NULL, or for a name that it has.
static wits_status add_primitive(wt_stage *stage, wits_word_kind kind, const char *name) {
    if (!name || find(stage, kind, name)) {
        return WITS_OK;
    }
    const wits_allocator *allocator = stage->region.allocator;
    const char *copy = wt_region_string(&stage->region, name);
    primitive *word = WT_NEW(&stage->region, primitive, 1);
    if (!word || !copy || !WT_PUSH(allocator, &stage->primitives, word) ||
        !wt_names_put(&stage->names[kind == WITS_WORD_ACTION], allocator, copy, strlen(copy),
                      stage->primitives.count - 1)) {
        return WITS_ERROR_MEMORY;
    }
    *word = (primitive){.stage = stage, .kind = kind, .name = copy};
    return define(word);
}

// An AgentSpeak step whose action is undefined fails, as in Jason, and a plan may count on that.
// A file with no engine of its own is one that AgentSpeak included.
static bool copes_without(const wits_request *request) {
    const char *engine = wits_engine_for_path(request->caller_path);
    return request->kind == WITS_WORD_FUNCTION || !engine || strcmp(engine, "bdi") == 0;
}

// A name that the script lacks is a mistake only if it is reached.
static wits_status resolve(void *context, const wits_request *request, wits_brain **brain) {
    wits_status status = request->kind == WITS_WORD_ACTION
                             ? wits_resolve_beside(NULL, request, brain)
                             : WITS_ERROR_NOT_FOUND;
    if (status != WITS_ERROR_NOT_FOUND || copes_without(request)) {
        return status;
    }
    return add_primitive(context, request->kind, request->name);
}

wits_resolver wt_stage_resolver(wt_stage *stage) {
    return (wits_resolver){resolve, stage};
}

wits_status wt_stage_open(wt_stage *stage, wits_runtime *runtime, const wt_script *script,
                          wt_observer observer) {
    *stage = (wt_stage){.runtime = runtime,
                        .script = script,
                        .observer = observer,
                        .region = wt_region_make(&runtime->allocator)};
    wits_status status = wits_vocabulary_create(runtime, &stage->vocabulary);
    for (uint32_t i = 0; script && i < script->lines.count && status == WITS_OK; i++) {
        const wt_script_line *line = &script->lines.items[i];
        status = add_primitive(stage, WITS_WORD_ACTION, line->action.text);
        if (status == WITS_OK) {
            status = add_primitive(stage, WITS_WORD_SENSE, line->sense.text);
        }
    }
    return status;
}

void wt_stage_close(wt_stage *stage) {
    const wits_allocator *allocator = stage->region.allocator;
    wits_vocabulary_release(stage->vocabulary);
    for (uint32_t i = 0; i < stage->primitives.count; i++) {
        WT_FREE_ARRAY(allocator, &stage->primitives.items[i]->lines);
    }
    WT_FREE_ARRAY(allocator, &stage->primitives);
    WT_FREE_ARRAY(allocator, &stage->variables);
    wt_names_free(&stage->names[0], allocator);
    wt_names_free(&stage->names[1], allocator);
    wt_region_free(&stage->region);
}
