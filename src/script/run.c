// Sets up a run, and carries out its script.
#include "script/run.h"

#include <wits/inspect.h>

#include "base/diagnostic.h"
#include "script/cues.h"
#include "script/expect.h"
#include "script/extras.h"
#include "script/machines.h"
#include "script/unused.h"

static wits_status open_cast(wt_runner *run) {
    const wt_script_line *dialect = wt_script_find(run->stage.script, WT_SCRIPT_DIALECT);
    const wt_script_line *seed = wt_script_find(run->stage.script, WT_SCRIPT_SEED);
    wits_brain_def brain = wits_brain_defaults();
    brain.vocabulary = run->stage.vocabulary;
    brain.dialect = dialect && !run->def->dialect ? dialect->name.text : run->def->dialect;
    brain.resolver = wt_stage_resolver(&run->stage);
    brain.log = run->def->log;
    brain.allow_duktape = true;
    wits_crowd_def crowd = wits_crowd_defaults();
    crowd.seed = seed && !run->def->seed ? seed->seed : run->def->seed;
    crowd.survive_stalls = run->stage.script != NULL;
    crowd.preparation_budget = 0;
    crowd.log = run->def->log;
    crowd.services = wt_runner_services(run);
    run->cast.memory_cap = run->def->memory_cap ? run->def->memory_cap : WT_RUN_MEMORY_CAP;
    wits_status status =
        wt_shelf_open(&run->cast.shelf, run->stage.runtime, &brain, &run->def->places);
    return status == WITS_OK ? wits_crowd_create(run->stage.runtime, &crowd, &run->cast.crowd)
                             : status;
}

// Goes on past a broken file, so that one run reports on them all.
static wits_status add_agents(wt_runner *run) {
    wits_status status = WITS_OK;
    for (uint32_t i = 0; i < run->def->path_count; i++) {
        wits_status added = wt_cast_add(&run->cast, run->def->paths[i],
                                        run->def->names ? run->def->names[i] : NULL);
        status = added == WITS_OK ? status : added;
    }
    uint32_t count = 0;
    for (wits_agent agent = {0}; wits_crowd_next(run->cast.crowd, &agent);) {
        count++;
    }
    run->running = run->cast.traced.count;
    run->all_traced = count == run->running;
    run->all_machines = count == run->cast.machines.count;
    run->stage.several_agents = count > 1;
    run->has_extras = wt_script_find(run->stage.script, WT_SCRIPT_AGENT) != NULL;
    return status == WITS_OK ? wt_extras_add(&run->stage, run->cast.crowd, run->def->log) : status;
}

// A trace shows every tick, so a traced agent ticks only when the script says so.
static bool ticks_by_itself(const wt_runner *run) {
    return run->cast.traced.count == 0;
}

// Agents that tick by themselves first answer whatever is new.
static wits_status expect(wt_runner *run, const wt_script_line *line) {
    bool has_to_answer = ticks_by_itself(run) && (run->has_news || run->stage.tick == 0);
    wits_status status =
        has_to_answer && !wt_runner_stopped(run) ? wt_runner_advance(run, run->now) : WITS_OK;
    return status == WITS_OK ? wt_expect(run, line) : status;
}

static wits_status carry_out(wt_runner *run, const wt_script_line *line) {
    wits_status status = WITS_OK;
    run->stage.line = line;
    switch (line->verb) {
    case WT_SCRIPT_SENSE:
    case WT_SCRIPT_ACTION:
    case WT_SCRIPT_EFFECT:
        run->has_news |= line->verb == WT_SCRIPT_SENSE;
        return wt_stage_apply(&run->stage, line);
    case WT_SCRIPT_EVENT:
    case WT_SCRIPT_FACT:
    case WT_SCRIPT_RETRACT:
    case WT_SCRIPT_SHARED:
    case WT_SCRIPT_MAIL:
    case WT_SCRIPT_RESUME:
        run->has_news = true;
        return wt_cue_agents(run, line);
    case WT_SCRIPT_EXPECT:
        return expect(run, line);
    case WT_SCRIPT_TIME:
        if (ticks_by_itself(run)) {
            return wt_runner_advance(run, line->time);
        }
        wt_runner_set_clock(run, line->time);
        break;
    case WT_SCRIPT_TICK:
        for (uint32_t i = 0; i < line->ticks && status == WITS_OK && !wt_runner_stopped(run); i++) {
            status = wt_runner_tick(run);
        }
        break;
    default: // It said who takes part.
        break;
    }
    return status;
}

// State machines start at the first line that is more than scenery, and answer each such line.
static wits_status carry_out_with_machines(wt_runner *run, const wt_script_line *line) {
    bool is_cue =
        line->verb == WT_SCRIPT_TICK ||
        (ticks_by_itself(run) && (line->verb == WT_SCRIPT_EVENT || line->verb == WT_SCRIPT_TIME));
    if (!is_cue || run->cast.machines.count == 0) {
        return carry_out(run, line);
    }
    run->stage.line = line;
    wits_status status = ticks_by_itself(run) ? wt_machines_start(run) : WITS_OK;
    status = status == WITS_OK ? carry_out(run, line) : status;
    if (status == WITS_OK && line->verb == WT_SCRIPT_EVENT) {
        status = wt_runner_advance(run, run->now);
    }
    return status == WITS_OK ? wt_machines_show(run) : status;
}

// State machines are shown as they start, and again if they go on from there.
static wits_status run_freely(wt_runner *run) {
    wits_status status = ticks_by_itself(run) ? wt_machines_start(run) : WITS_OK;
    if (status != WITS_OK || (run->all_machines && run->next_deadline == WITS_NEVER)) {
        return status;
    }
    status = wt_runner_run_freely(run);
    wits_status shown =
        status == WITS_OK || status == WITS_ERROR_LIMIT ? wt_machines_show(run) : WITS_OK;
    return shown == WITS_OK ? status : shown;
}

// A script in which nothing ran has only set the scene. Otherwise the agents may still have to
// answer its last lines.
static wits_status finish_script(wt_runner *run, const wt_script *script) {
    if (ticks_by_itself(run) && run->stage.tick == 0) {
        return run_freely(run);
    }
    if (ticks_by_itself(run) && !run->all_machines && run->stage.line->verb != WT_SCRIPT_TICK &&
        run->stage.line->verb != WT_SCRIPT_TIME) {
        return wt_runner_advance(run, run->now);
    }
    if (run->stage.tick == 0) {
        wt_report_file(run->def->log, WITS_WARNING, script->source.path, "script-no-tick",
                       "no brain ran; add the line 'tick'");
    }
    return WITS_OK;
}

// Once every brain has stopped nothing more happens, which expectations are still held against.
static wits_status follow_test(wt_runner *run, const wt_script *script) {
    wits_status status = wt_expectations_check(run);
    for (uint32_t i = 0; status == WITS_OK && i < script->lines.count; i++) {
        const wt_script_line *line = &script->lines.items[i];
        if (!wt_runner_stopped(run) || line->verb == WT_SCRIPT_EXPECT) {
            status = carry_out_with_machines(run, line);
        } else if (line->verb == WT_SCRIPT_TICK || line->verb == WT_SCRIPT_TIME) {
            wt_logbook_begin_tick(&run->stage.logbook);
        }
    }
    return status == WITS_OK && run->unmet ? WITS_ERROR_INPUT : status;
}

static wits_status follow_script(wt_runner *run, const wt_script *script) {
    wt_reporter reporter = wt_runner_reporter(run);
    wits_status status = wt_script_warn_unused(&run->stage, run->cast.crowd, run->def->log);
    if (status == WITS_OK && run->stage.logbook.is_kept) {
        return follow_test(run, script);
    }
    for (uint32_t i = 0; status == WITS_OK && i < script->lines.count; i++) {
        const wt_script_line *line = &script->lines.items[i];
        if (wt_runner_stopped(run)) {
            wt_note(&reporter, line->span, "script-unfinished",
                    "every brain has stopped, so the script ends before this line");
            return WITS_OK;
        }
        status = carry_out_with_machines(run, line);
    }
    return status == WITS_OK ? finish_script(run, script) : status;
}

static wits_status describe_agents(wt_runner *run) {
    wt_buffer text = wt_buffer_make(run->stage.region.allocator);
    wits_status status = WITS_OK;
    for (wits_agent agent = {0}; status == WITS_OK && wits_crowd_next(run->cast.crowd, &agent);) {
        wt_buffer_clear(&text);
        status = wits_agent_describe(agent, wt_buffer_sink(&text)) == WITS_OK ? WITS_OK
                                                                              : WITS_ERROR_MEMORY;
        if (status == WITS_OK) {
            text.size--; // Its last newline.
            wt_stage_announce(&run->stage, (wt_happening){.kind = WT_HAPPENING_STATE,
                                                          .now = run->now,
                                                          .agent = wits_agent_name(agent),
                                                          .text = wt_buffer_text(&text)});
        }
    }
    wt_buffer_free(&text);
    return status == WITS_OK ? run->stage.status : status;
}

static wits_status perform(wt_runner *run, const wt_script *script) {
    wits_status status = script ? follow_script(run, script) : run_freely(run);
    if (run->def->describe && (status == WITS_OK || status == WITS_ERROR_LIMIT)) {
        wits_status described = describe_agents(run);
        status = described == WITS_OK ? status : described;
    }
    return status == WITS_OK && run->failed ? WITS_ERROR_INPUT : status;
}

wits_status wt_run_script(wits_runtime *runtime, const wt_run_def *def, const wt_script *script,
                          int32_t *stop_status) {
    wt_runner run = {.def = def, .stop_at = WITS_NEVER};
    wits_status status = wt_stage_open(&run.stage, runtime, script, def->vocabulary, def->log);
    run.stage.observer = def->observer;
    if (status == WITS_OK) {
        status = open_cast(&run);
    }
    if (status == WITS_OK && def->recorder) {
        status = wits_recorder_attach(def->recorder, run.cast.crowd);
    }
    if (status == WITS_OK) {
        status = add_agents(&run);
    }
    if (status == WITS_OK) {
        status = wt_runner_watch(&run);
    }
    if (status == WITS_OK) {
        status = perform(&run, script);
        if (def->finale.look) {
            def->finale.look(def->finale.context, run.cast.crowd);
        }
    }
    *stop_status = run.stop_status;
    WT_FREE_ARRAY(run.stage.region.allocator, &run.plans_shown);
    // It holds the brains, which must not outlast the stage. Any failure is there to ask for again.
    wits_recorder_finish(def->recorder);
    wt_cast_close(&run.cast);
    wt_stage_close(&run.stage);
    return status;
}

static wits_status run_first_test(wits_runtime *runtime, const wt_run_def *def,
                                  const wt_script *script, int32_t *stop_status) {
    if (wt_script_test_count(script) > 1) {
        wt_report_file(def->log, WITS_NOTE, script->source.path, "script-several-tests",
                       "only the first test is run; 'wits test --trace' shows them all");
    }
    wt_script test;
    wits_status status = wt_script_pick_test(script, 0, &test);
    status = status == WITS_OK ? wt_run_script(runtime, def, &test, stop_status) : status;
    wt_script_free(&test);
    return status;
}

wits_status wt_run(wits_runtime *runtime, const wt_run_def *def, int32_t *stop_status) {
    *stop_status = 0;
    if (!def->script_path) {
        return wt_run_script(runtime, def, NULL, stop_status);
    }
    wt_script script;
    wits_status status = wt_script_load(&script, runtime, def->script_path, def->log);
    if (status == WITS_OK) {
        status = run_first_test(runtime, def, &script, stop_status);
    }
    wt_script_free(&script);
    return status;
}
