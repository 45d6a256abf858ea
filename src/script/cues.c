#include "script/cues.h"

#include <wits/facts.h>
#include <wits/mail.h>
#include <wits/snapshot.h>

#include "base/diagnostic.h"
#include "base/text.h"
#include "script/brains.h"
#include "script/extras.h"

bool wt_next_addressee(const wt_runner *run, const wt_script_line *line, wits_agent *agent) {
    while (wits_crowd_next(run->cast.crowd, agent)) {
        const char *name = wits_agent_name(*agent);
        if (!wt_is_extra(*agent) &&
            (!line->agent.text || (name && strcmp(name, line->agent.text) == 0))) {
            return true;
        }
    }
    return false;
}

bool wt_check_addressee(const wt_runner *run, const wt_script_line *line) {
    wits_agent agent = {0};
    if (!line->agent.text || wt_next_addressee(run, line, &agent)) {
        return true;
    }
    wt_speller speller = wt_speller_make(line->agent.text, strlen(line->agent.text));
    for (agent = (wits_agent){0}; wits_crowd_next(run->cast.crowd, &agent);) {
        if (wits_agent_name(agent) && !wt_is_extra(agent)) {
            wt_speller_offer(&speller, wits_agent_name(agent));
        }
    }
    wt_reporter reporter = wt_runner_reporter(run);
    wt_error(&reporter, line->agent.span, "script-agent", "no agent with a brain is called '%s'%s",
             line->agent.text, wt_speller_hint(&speller));
    return false;
}

// What the library says of a save has no place in a file, so it gets the line's.
static void locate_at_line(void *context, const wits_diagnostic *diagnostic) {
    const wt_runner *run = context;
    wt_reporter reporter = wt_runner_reporter(run);
    if (diagnostic->severity == WITS_ERROR) {
        wt_error(&reporter, run->stage.line->name.span, diagnostic->code, "%s",
                 diagnostic->message);
    } else if (!run->stage.rehearsing && run->def->log.report) {
        run->def->log.report(run->def->log.context, diagnostic);
    }
}

static wits_status restore(wt_runner *run, const wt_script_line *line, wits_agent agent) {
    wits_restore_def def = wits_restore_defaults();
    def.bytes = line->value.as.text;
    def.byte_count = line->value.length;
    def.log = (wits_log){locate_at_line, run};
    wt_logbook_forget(&run->stage.logbook, agent);
    wits_status status = wits_agent_restore(agent, &def);
    return status == WITS_OK || status == WITS_ERROR_MEMORY ? status : WITS_ERROR_INPUT;
}

// One agent's save has no groundings, and a planner that had to wait for them would fall a tick
// behind. So it first takes a turn that counts for nothing.
static wits_status rehearse(wt_runner *run, const wt_script_line *line, wits_agent agent) {
    const wits_allocator *allocator = run->stage.region.allocator;
    wt_graphs graphs = {0};
    wits_status status =
        wt_graphs_add(&graphs, allocator, wits_agent_brain(agent)) ? WITS_OK : WITS_ERROR_MEMORY;
    if (status == WITS_OK && wt_graphs_use_engine(&graphs, "goap")) {
        run->stage.rehearsing = true;
        status = restore(run, line, agent);
        if (status == WITS_OK) {
            wits_agent_tick(agent, run->now);
            wt_extras_read_mail(run->cast.crowd, run->now);
        }
        run->stage.rehearsing = false;
    }
    WT_FREE_ARRAY(allocator, &graphs);
    return status;
}

static wits_status resume(wt_runner *run, const wt_script_line *line, wits_agent agent) {
    run->has_resumed = true;
    wt_runner_set_clock(run, line->time);
    wits_status status = rehearse(run, line, agent);
    return status == WITS_OK ? restore(run, line, agent) : status;
}

static wits_status cue(wt_runner *run, const wt_script_line *line, wits_agent agent) {
    switch (line->verb) {
    case WT_SCRIPT_EVENT:
        return wits_agent_post(agent, line->value, 0);
    case WT_SCRIPT_FACT:
        return wits_agent_assert(agent, line->value, WITS_SOURCE_PERCEPT);
    case WT_SCRIPT_MAIL:
        return wits_agent_deliver(agent, &(wits_message){.content = line->value,
                                                         .sender = wits_atom(line->name.text),
                                                         .verb = wits_atom(line->second.text)});
    case WT_SCRIPT_RESUME:
        return resume(run, line, agent);
    default:
        return wits_agent_retract(agent, line->value);
    }
}

wits_status wt_cue_agents(wt_runner *run, const wt_script_line *line) {
    if (!wt_check_addressee(run, line)) {
        return WITS_ERROR_INPUT;
    }
    wits_status status = WITS_OK;
    if (line->verb == WT_SCRIPT_SHARED) {
        return wits_crowd_assert(run->cast.crowd, line->value);
    }
    if (line->verb == WT_SCRIPT_RETRACT && !line->agent.text) {
        status = wits_crowd_retract(run->cast.crowd, line->value);
    }
    for (wits_agent agent = {0}; (status == WITS_OK || status == WITS_ERROR_NOT_FOUND) &&
                                 wt_next_addressee(run, line, &agent);) {
        status = cue(run, line, agent);
        if (status == WITS_ERROR_LIMIT) {
            wt_reporter reporter = wt_runner_reporter(run);
            wt_error(&reporter, line->span, "script-flood", "'%s' has no memory left for this",
                     wits_agent_name(agent));
        }
    }
    return status == WITS_ERROR_NOT_FOUND ? WITS_OK : status;
}
