#include "script/extras.h"

#include <wits/mail.h>

#include "base/diagnostic.h"

#define EXTRA_PATH "(extra).lap"

static wits_result listen(const wits_call *call) {
    wt_stage *stage = call->user;
    wits_message message;
    for (uint32_t i = 0; !stage->rehearsing && wits_agent_message(call->agent, i, &message); i++) {
        if (message.sender.kind == WITS_ATOM) {
            const wits_value parts[] = {message.verb, message.content};
            wt_logbook_note_speech(&stage->logbook, WT_ENTRY_SENT,
                                   wits_crowd_find(call->agent.crowd, message.sender.as.text),
                                   wits_agent_name(call->agent), parts, WT_COUNT(parts));
        }
    }
    wits_agent_sleep(call->agent, WITS_NEVER);
    return WITS_RUNNING;
}

static wits_status load_brain(wits_runtime *runtime, wits_brain **brain) {
    wits_brain_def def = wits_brain_defaults();
    def.path = EXTRA_PATH;
    def.text = "((DC extra (drives ((always listen)))))";
    def.text_size = strlen(def.text);
    wits_status status = wits_vocabulary_create(runtime, &def.vocabulary);
    status = status == WITS_OK ? wits_add_action(def.vocabulary, "listen", "", listen) : status;
    status = status == WITS_OK ? wits_brain_load(runtime, &def, brain) : status;
    wits_vocabulary_release(def.vocabulary);
    return status;
}

static wits_status add_extra(wits_crowd *crowd, wits_agent_def *def, const wt_script_line *line,
                             wt_reporter *reporter) {
    def->name = line->name.text;
    if (wits_agent_exists(wits_crowd_find(crowd, def->name))) {
        wt_error(reporter, line->name.span, "script-agent", "there is an agent '%s' already",
                 def->name);
        return WITS_ERROR_INPUT;
    }
    wits_agent agent;
    wits_status status = wits_agent_create(crowd, def, &agent);
    for (const char *const *service = line->services; status == WITS_OK && *service; service++) {
        status = wits_agent_offer(agent, *service);
    }
    return status;
}

wits_status wt_extras_add(wt_stage *stage, wits_crowd *crowd, wits_log log) {
    const wt_script *script = stage->script;
    if (!wt_script_find(script, WT_SCRIPT_AGENT)) {
        return WITS_OK;
    }
    wt_reporter reporter = {.log = log, .source = &script->source};
    wits_agent_def def = wits_agent_defaults();
    def.user = stage;
    wits_status status = load_brain(stage->runtime, &def.brain);
    for (uint32_t i = 0; status == WITS_OK && i < script->lines.count; i++) {
        const wt_script_line *line = &script->lines.items[i];
        status = line->verb == WT_SCRIPT_AGENT ? add_extra(crowd, &def, line, &reporter) : WITS_OK;
    }
    wits_brain_release(def.brain);
    return status;
}

bool wt_is_extra(wits_agent agent) {
    return strcmp(wits_brain_graph(wits_agent_brain(agent))->files[0].path, EXTRA_PATH) == 0;
}

void wt_extras_read_mail(wits_crowd *crowd, wits_time now) {
    for (wits_agent agent = {0}; wits_crowd_next(crowd, &agent);) {
        if (wt_is_extra(agent)) {
            wits_agent_tick(agent, now);
        }
    }
}
