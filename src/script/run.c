#include "script/run.h"

#include <inttypes.h>

#include <wits/facts.h>
#include <wits/mail.h>

#include "base/diagnostic.h"
#include "base/text.h"
#include "script/stage.h"
#include "script/unused.h"

enum {
    // Without a script nothing changes, so a brain that waits this long will wait for ever.
    MOST_WAITING_TICKS = 1000,
    // Ample, so that a tick of a script is a whole decision and is not paused midway.
    BUDGET = 1000000
};

// How far the clock moves while an action waits for the world.
#define WAITING_STEP (WITS_SECONDS(1) / 30)

typedef struct runner {
    const wt_run_def *def;
    wt_stage stage;
    wits_crowd *crowd;
    wits_time now;
    const wits_tick_report *report; // Of the last tick.
    uint32_t running;               // Agents that have not stopped.
    uint32_t waiting;               // Those whose last tick ended in an action that lasts.
    uint32_t resting;               // Those whose last tick found nothing to do.
} runner;

// Names an agent after its file: "guard", then "guard2".
static void choose_name(wits_crowd *crowd, const char *path, wt_buffer *name) {
    const char *stem = wt_path_name(path);
    size_t length =
        wt_utf8_whole_length(stem, WT_MIN((size_t)(wt_path_extension(path) - stem), 99));
    wt_buffer_add(name, length ? stem : "agent", length ? length : strlen("agent"));
    length = name->size;
    for (unsigned number = 2; wits_agent_exists(wits_crowd_find(crowd, wt_buffer_text(name)));
         number++) {
        name->size = length;
        wt_buffer_printf(name, "%u", number);
    }
}

static wits_status add_agent(runner *run, const char *path) {
    wits_brain_def brain = wits_brain_defaults();
    brain.path = path;
    brain.vocabulary = run->stage.vocabulary;
    brain.dialect = run->def->dialect;
    brain.resolver = wt_stage_resolver(&run->stage);
    brain.log = run->def->log;
    wits_agent_def agent = wits_agent_defaults();
    wits_status status = wits_brain_load(run->stage.runtime, &brain, &agent.brain);
    if (status != WITS_OK) {
        return status;
    }
    char storage[128];
    wt_buffer name = wt_buffer_in(storage, sizeof storage);
    choose_name(run->crowd, path, &name);
    agent.name = wt_buffer_text(&name);
    agent.budget = BUDGET;
    agent.user = run; // Cleared once its last tick has been announced.
    status = wits_agent_create(run->crowd, &agent, NULL);
    wits_brain_release(agent.brain);
    run->running++;
    return status;
}

// Goes on past a broken file, so that one run reports on them all.
static wits_status add_agents(runner *run) {
    wits_crowd_def crowd = wits_crowd_defaults();
    crowd.seed = run->def->seed;
    crowd.survive_stalls = run->stage.script != NULL;
    crowd.log = run->def->log;
    wits_status status = wits_crowd_create(run->stage.runtime, &crowd, &run->crowd);
    for (uint32_t i = 0; run->crowd && i < run->def->path_count; i++) {
        wits_status added = add_agent(run, run->def->paths[i]);
        status = added == WITS_OK ? status : added;
    }
    return status;
}

static void announce_ends(runner *run) {
    run->running = run->waiting = run->resting = 0;
    for (wits_agent agent = {0}; wits_crowd_next(run->crowd, &agent);) {
        wits_outcome outcome = wits_agent_outcome(agent);
        if (outcome == WITS_TICK_FAULTED && run->stage.status == WITS_OK) {
            run->stage.status = WITS_ERROR_INPUT;
        }
        if (!wits_agent_user(agent)) {
            continue;
        }
        wt_stage_announce(&run->stage, (wt_happening){.kind = WT_HAPPENING_END,
                                                      .now = run->now,
                                                      .agent = wits_agent_name(agent),
                                                      .outcome = outcome});
        if (outcome >= WITS_TICK_FINISHED) {
            wits_agent_set_user(agent, NULL);
        }
        run->running += outcome < WITS_TICK_FINISHED;
        run->waiting += outcome == WITS_TICK_YIELD;
        run->resting += outcome == WITS_TICK_IDLE || outcome == WITS_TICK_GOAL;
    }
}

static wits_status tick(runner *run) {
    if (run->def->tick_limit && run->stage.tick == run->def->tick_limit) {
        wt_report_file(run->def->log, WITS_ERROR, NULL, "tick-limit",
                       "the run was stopped at its limit of %" PRIu64 " ticks", run->stage.tick);
        return WITS_ERROR_LIMIT;
    }
    run->stage.tick++;
    wt_stage_announce(&run->stage, (wt_happening){.kind = WT_HAPPENING_TICK, .now = run->now});
    wits_status status = wits_crowd_tick(run->crowd, run->now, &run->report);
    if (status != WITS_OK) {
        return status;
    }
    announce_ends(run);
    return run->stage.status;
}

static void move_clock(runner *run, wits_time time) {
    if (run->def->wait_until) {
        run->def->wait_until(run->def->wait_context, time);
    }
    run->now = time;
}

static wits_status run_freely(runner *run) {
    for (uint32_t waited = 0; run->def->tick_limit || waited < MOST_WAITING_TICKS;) {
        wits_status status = tick(run);
        if (status != WITS_OK || run->resting == run->running ||
            run->report->next_deadline == WITS_NEVER) {
            return status;
        }
        bool polling = run->waiting + run->resting > 0;
        waited = polling ? waited + 1 : 0;
        // A unit of work takes a microsecond, so a loop that watches the clock comes to an end.
        wits_time spent = (wits_time)run->report->work + (polling ? WAITING_STEP : 0);
        move_clock(run, WT_MAX(run->now + spent, run->report->next_deadline));
    }
    wt_report_file(run->def->log, WITS_ERROR, NULL, "tick-limit",
                   "the run was stopped after %d ticks of waiting for a world that never changes; "
                   "describe one with --script, or allow more with --ticks",
                   MOST_WAITING_TICKS);
    return WITS_ERROR_LIMIT;
}

static wits_status tell_agents(runner *run, const wt_script_line *line) {
    for (wits_agent agent = {0}; wits_crowd_next(run->crowd, &agent);) {
        wits_status status = line->verb == WT_SCRIPT_EVENT ? wits_agent_post(agent, line->value, 0)
                             : line->verb == WT_SCRIPT_FACT
                                 ? wits_agent_assert(agent, line->value, WITS_SOURCE_PERCEPT)
                                 : wits_agent_retract(agent, line->value);
        if (status == WITS_ERROR_LIMIT) {
            wt_reporter reporter = {.log = run->def->log, .source = &run->stage.script->source};
            wt_error(&reporter, line->span, "script-flood", "'%s' has no memory left for this",
                     wits_agent_name(agent));
        }
        if (status != WITS_OK && status != WITS_ERROR_NOT_FOUND) {
            return status;
        }
    }
    return WITS_OK;
}

static wits_status carry_out(runner *run, const wt_script_line *line) {
    wits_status status = WITS_OK;
    run->stage.line = line;
    switch (line->verb) {
    case WT_SCRIPT_SENSE:
    case WT_SCRIPT_ACTION:
    case WT_SCRIPT_EFFECT:
        return wt_stage_apply(&run->stage, line);
    case WT_SCRIPT_EVENT:
    case WT_SCRIPT_FACT:
    case WT_SCRIPT_RETRACT:
        return tell_agents(run, line);
    case WT_SCRIPT_TIME:
        move_clock(run, line->time);
        break;
    case WT_SCRIPT_TICK:
        for (uint32_t i = 0; i < line->ticks && status == WITS_OK && run->running; i++) {
            status = tick(run);
        }
        break;
    }
    return status;
}

static wits_status follow_script(runner *run, const wt_script *script) {
    wt_reporter reporter = {.log = run->def->log, .source = &script->source};
    if (wt_script_warn_unused(script, run->crowd, run->def->log) != WITS_OK) {
        return WITS_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < script->lines.count; i++) {
        const wt_script_line *line = &script->lines.items[i];
        if (!run->running) {
            wt_note(&reporter, line->span, "script-unfinished",
                    "every brain has stopped, so the script ends before this line");
            break;
        }
        wits_status status = carry_out(run, line);
        if (status != WITS_OK) {
            return status;
        }
    }
    if (run->stage.tick == 0) {
        wt_report_file(run->def->log, WITS_WARNING, script->source.path, "script-no-tick",
                       "no brain ran; add the line 'tick'");
    }
    return WITS_OK;
}

static wits_status run_on_stage(wits_runtime *runtime, const wt_run_def *def,
                                const wt_script *script) {
    runner run = {.def = def};
    wits_status status = wt_stage_open(&run.stage, runtime, script, def->observer);
    if (status == WITS_OK) {
        status = add_agents(&run);
    }
    if (status == WITS_OK) {
        status = script ? follow_script(&run, script) : run_freely(&run);
    }
    wits_crowd_destroy(run.crowd);
    wt_stage_close(&run.stage);
    return status;
}

wits_status wt_run(wits_runtime *runtime, const wt_run_def *def) {
    if (!def->script_path) {
        return run_on_stage(runtime, def, NULL);
    }
    wt_script script;
    wits_status status = wt_script_load(&script, runtime, def->script_path, def->log);
    if (status == WITS_OK) {
        status = run_on_stage(runtime, def, &script);
    }
    wt_script_free(&script);
    return status;
}
