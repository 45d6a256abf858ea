// The senses and actions of a stage.
#include "script/stage.h"

#include <wits/facts.h>

#include "base/diagnostic.h"
#include "script/values.h"

void wt_stage_announce(wt_stage *stage, wt_happening happening) {
    if (stage->status == WITS_OK && stage->observer.observe && !stage->rehearsing) {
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
    const wt_role *action = call->context;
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

static void note_call(const wits_call *call, wt_logbook_entry_kind kind, wits_result result) {
    const wt_role *action = call->context;
    if (!action->stage->rehearsing) {
        wt_logbook_note_call(&action->stage->logbook, kind, action->name, call, result);
    }
}

static void fault_unscripted(const wits_call *call) {
    const wt_role *role = call->context;
    wt_stage *stage = role->stage;
    char storage[WT_LONGEST_MESSAGE];
    wt_buffer message = wt_buffer_in(storage, sizeof storage);
    const char *kind = role->is_action ? "action" : "sense";
    wt_buffer_printf(&message, "the %s '%s' has no %s; add a line such as '%s %s %s' ", kind,
                     role->name,
                     role->is_action       ? "result"
                     : role->answers.count ? "answer for these arguments"
                                           : "answer",
                     kind, role->name, role->is_action ? "RUNNING" : "true");
    if (stage->script) {
        const wt_source *source = &stage->script->source;
        wt_buffer_printf(&message, "above line %u of %s",
                         (unsigned)wt_source_position(source, stage->line->span.begin).line,
                         source->path);
    } else {
        wt_buffer_add_string(&message, "to a file, and pass that with --script");
    }
    if (stage->status == WITS_OK && !stage->rehearsing) {
        stage->status = WITS_ERROR_INPUT;
        wits_call_fault(call, wt_buffer_text(&message));
    }
}

bool wt_same_variable(const char *a, const char *b) {
    return a && b ? strcmp(a + (a[0] == '$'), b + (b[0] == '$')) == 0 : a == b;
}

static bool is_plain(const wt_call_filter *filter) {
    return !filter->variable && filter->arguments.kind == WITS_NIL;
}

static bool admits(const wt_stage *stage, const wt_call_filter *filter, const wits_call *call) {
    for (uint32_t i = 0; filter->variable && i < stage->variables.count; i++) {
        if (wt_same_variable(stage->variables.items[i].name, filter->variable)) {
            return wits_value_equal(stage->variables.items[i].value, filter->value);
        }
    }
    return !filter->variable && wt_arguments_fit(filter->arguments, call->args, call->arg_count);
}

static wits_value answer(const wits_call *call) {
    const wt_role *sense = call->context;
    gather_variables(sense->stage, call);
    const wt_script_line *plain = sense->stage->for_all_others[false];
    for (uint32_t i = sense->answers.count; i-- > 0;) {
        const wt_script_line *line = sense->answers.items[i];
        if (is_plain(&line->filter)) {
            plain = line;
        } else if (admits(sense->stage, &line->filter, call)) {
            return line->value;
        }
    }
    if (!plain) {
        fault_unscripted(call);
    }
    return plain ? plain->value : wits_nil();
}

static bool same_calls(const wt_call_filter *a, const wt_call_filter *b) {
    return wt_same_variable(a->variable, b->variable) && wits_value_equal(a->value, b->value) &&
           wits_value_equal(a->arguments, b->arguments);
}

// It takes the place of any answer for the same calls.
static wits_status set_answer(wt_stage *stage, const wt_script_line *line) {
    wt_role *sense = wt_stage_find(stage, false, line->sense.text);
    if (!sense) {
        stage->for_all_others[false] = line;
        return WITS_OK;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sense->answers.count; i++) {
        if (!same_calls(&sense->answers.items[i]->filter, &line->filter)) {
            sense->answers.items[kept++] = sense->answers.items[i];
        }
    }
    sense->answers.count = kept;
    return WT_PUSH(stage->region.allocator, &sense->answers, line) ? WITS_OK : WITS_ERROR_MEMORY;
}

static wits_status take_effect(wt_stage *stage, const wt_script_line *line, wits_agent agent) {
    wits_status status = line->effect == WT_SCRIPT_SENSE ? set_answer(stage, line)
                         : line->effect == WT_SCRIPT_FACT
                             ? wits_agent_assert(agent, line->value, WITS_SOURCE_PERCEPT)
                             : wits_agent_retract(agent, line->value);
    // An agent that has no room for a fact faults, and says so itself.
    return status == WITS_ERROR_MEMORY ? status : WITS_OK;
}

static const wt_script_line *results_of(const wt_role *action) {
    return action->results ? action->results : action->stage->for_all_others[true];
}

static void start_action(const wits_call *call) {
    if (results_of(call->context)) {
        announce_call(call, WT_HAPPENING_INIT, WITS_RUNNING);
        note_call(call, WT_ENTRY_STARTED, WITS_RUNNING);
    }
}

static wits_result run_action(const wits_call *call) {
    wt_role *action = call->context;
    wt_stage *stage = action->stage;
    const wt_script_line *line = results_of(action);
    if (!line || stage->rehearsing) {
        fault_unscripted(call);
        return WITS_RUNNING;
    }
    uint32_t next = WT_MIN(action->next_result, line->result_count - 1);
    wits_result result = line->results[next];
    action->next_result = next + 1;
    action->runs++;
    stage->action_lasts |= result == WITS_RUNNING;
    // While time passes, a lasting action would fill thirty lines for each second.
    if (result != WITS_RUNNING || stage->line->verb != WT_SCRIPT_TIME) {
        announce_call(call, WT_HAPPENING_RUN, result);
    }
    note_call(call, WT_ENTRY_RAN, result);
    for (uint32_t i = 0; i < action->effects.count && stage->status == WITS_OK; i++) {
        const wt_effect_line *effect = &action->effects.items[i];
        if (!effect->only_run || effect->only_run == action->runs) {
            stage->status = take_effect(stage, effect->line, call->agent);
        }
    }
    return result;
}

static void stop_action(const wits_call *call, wits_stop_reason reason) {
    if (reason != WITS_STOP_DESTROYED) {
        announce_call(call, WT_HAPPENING_DONE, WITS_RUNNING);
    }
    note_call(call, WT_ENTRY_STOPPED, WITS_RUNNING);
}

static void restore_action(const wits_call *call) {
    note_call(call, WT_ENTRY_OPEN, WITS_RUNNING);
}

wits_status wt_stage_apply(wt_stage *stage, const wt_script_line *line) {
    if (line->verb == WT_SCRIPT_SENSE) {
        return set_answer(stage, line);
    }
    wt_role *action = wt_stage_find(stage, true, line->action.text);
    if (!action) {
        stage->for_all_others[true] = line->verb == WT_SCRIPT_ACTION ? line : NULL;
    } else if (line->verb == WT_SCRIPT_EFFECT) {
        wt_effect_line effect = {line, line->only_run ? action->runs + line->only_run : 0};
        return WT_PUSH(stage->region.allocator, &action->effects, effect) ? WITS_OK
                                                                          : WITS_ERROR_MEMORY;
    } else {
        action->results = line;
        action->next_result = 0;
    }
    return WITS_OK;
}

wits_status wt_stage_define(wt_role *role, const wits_word *word) {
    wits_vocabulary *vocabulary = role->stage->vocabulary;
    if (word->kind == WITS_WORD_ACTION) {
        wits_action_def action = wits_action_defaults();
        action.name = word->name;
        action.start = start_action;
        action.run = run_action;
        action.stop = stop_action;
        action.restored = restore_action;
        action.context = role;
        action.parameters = word->parameters;
        action.parameter_count = word->parameter_count;
        action.variadic = word->variadic;
        return wits_define_action(vocabulary, &action);
    }
    wits_sense_def sense = wits_sense_defaults();
    sense.name = word->name;
    sense.query = answer;
    sense.context = role;
    sense.type = word->type;
    sense.parameters = word->parameters;
    sense.parameter_count = word->parameter_count;
    sense.variadic = word->variadic;
    return word->kind == WITS_WORD_SENSE ? wits_define_sense(vocabulary, &sense)
                                         : wits_define_function(vocabulary, &sense);
}
