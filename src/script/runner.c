#include "script/runner.h"

#include <inttypes.h>

#include <wits/mail.h>

#include "base/diagnostic.h"
#include "script/extras.h"
#include "script/machines.h"
#include "script/plans.h"
#include "script/reload.h"

enum {
    // Without a script nothing changes, so a brain that waits this long will wait for ever.
    MOST_WAITING_TICKS = 1000,
    // Under a script the clock stands still for this many ticks of agents that never rest.
    MOST_TICKS_AT_ONE_MOMENT = 1000,
    // A state machine whose timers go round shows nothing until the run ends.
    MOST_TICKS_OF_MACHINES = 1000000,
    // So that what an agent printed is seen even if it then works for ever.
    WORK_BETWEEN_FLUSHES = 1 << 20
};

// How far the clock moves while an action waits for the world.
#define WAITING_STEP (WITS_SECONDS(1) / 30)

// It stays short of WITS_NEVER, at which no tick can take place.
static wits_time later_by(wits_time time, wits_time delay) {
    return delay < WITS_NEVER - 1 - time ? time + delay : WITS_NEVER - 1;
}

static void print(void *context, wits_agent agent, wits_level level, const char *text) {
    wt_runner *run = context;
    if (!run->stage.rehearsing) {
        wt_logbook_note_speech(&run->stage.logbook, WT_ENTRY_PRINTED, agent, text, NULL, 0);
    }
    wt_stage_announce(&run->stage, (wt_happening){.kind = WT_HAPPENING_PRINT,
                                                  .now = run->now,
                                                  .agent = wits_agent_name(agent),
                                                  .level = level,
                                                  .text = text});
}

// Of several stops, the soonest counts.
static void stop(void *context, wits_agent agent, int32_t status, wits_time delay) {
    (void)agent;
    wt_runner *run = context;
    if (later_by(run->now, delay) < run->stop_at) {
        run->stop_at = later_by(run->now, delay);
        run->stop_status = status;
        run->warns_of_stop = delay > 0;
    }
}

static wits_status supply_agent(void *context, const wits_agent_request *request,
                                wits_agent_def *def) {
    wt_runner *run = context;
    wits_status status = wt_cast_supply(&run->cast, request, def);
    run->failed |= status != WITS_OK;
    return status;
}

wits_services wt_runner_services(wt_runner *run) {
    return (wits_services){.print = print,
                           .stop = stop,
                           .supply_agent = supply_agent,
                           .allow_files = true,
                           .context = run,
                           .epoch = run->def->epoch};
}

static void record(void *context, const wits_trace_event *event) {
    wt_runner *run = context;
    if (run->def->recorder) {
        wits_tracer recorder = wits_recorder_tracer(run->def->recorder);
        recorder.record(recorder.context, event);
    }
    if (run->stage.rehearsing) {
        return;
    }
    wt_logbook_note_event(&run->stage.logbook, event);
    if (run->def->tracer.record) {
        run->def->tracer.record(run->def->tracer.context, event);
    }
}

static bool is_watched(const wt_runner *run) {
    return run->stage.logbook.is_kept || run->def->tracer.record;
}

wits_status wt_runner_watch(wt_runner *run) {
    // A recorder has asked for more than this.
    if (run->stage.logbook.is_kept && !run->def->recorder) {
        wits_crowd_trace_state(run->cast.crowd, 1U << WITS_STATE_ACTIVE);
    }
    return is_watched(run) ? wits_crowd_set_tracer(run->cast.crowd, (wits_tracer){record, run})
                           : WITS_OK;
}

// Agents may have been created since the last tick.
static WT_NOINLINE void trace_newcomers(wt_runner *run) {
    for (wits_agent agent = {0}; wits_crowd_next(run->cast.crowd, &agent);) {
        wits_agent_set_traced(agent, !wt_is_extra(agent));
    }
}

static WT_NOINLINE wits_status warn_of_stop(wt_runner *run) {
    uint64_t cells[16];
    wits_scratch scratch = {cells, WT_COUNT(cells), 0};
    wits_value delay = wits_number((double)(run->stop_at - run->now) / 1000);
    wits_value event = wits_term(&scratch, "jag_shutting_down", &delay, 1);
    for (wits_agent agent = {0}; wits_crowd_next(run->cast.crowd, &agent);) {
        wits_status status = wits_agent_post(agent, event, 0);
        if (status == WITS_ERROR_MEMORY) {
            return status;
        }
        run->failed |= status == WITS_ERROR_LIMIT;
    }
    run->warns_of_stop = false;
    return WITS_OK;
}

// The fault of a traced agent ends the run, since the rest of its trace would mislead.
static WT_NOINLINE void announce_ends(wt_runner *run) {
    run->running = run->waiting = run->resting = 0;
    for (uint32_t i = 0; i < run->cast.traced.count; i++) {
        wits_agent agent = run->cast.traced.items[i];
        wits_outcome outcome = wits_agent_outcome(agent);
        if (outcome == WITS_TICK_FAULTED && run->stage.status == WITS_OK) {
            run->stage.status = WITS_ERROR_INPUT;
        }
        if (!wits_agent_user(agent)) {
            continue;
        }
        wt_plans_show(run, i);
        wt_stage_announce(&run->stage, (wt_happening){.kind = WT_HAPPENING_END,
                                                      .now = run->now,
                                                      .agent = wits_agent_name(agent),
                                                      .outcome = outcome});
        if (outcome >= WITS_TICK_FINISHED) {
            wits_agent_set_user(agent, NULL); // Its last tick has been announced.
        }
        run->running += outcome < WITS_TICK_FINISHED;
        run->waiting += outcome == WITS_TICK_YIELD;
        run->resting += outcome == WITS_TICK_IDLE || outcome == WITS_TICK_GOAL;
    }
}

static void take_stock(wt_runner *run) {
    const wits_tick_report *report = run->report;
    for (uint32_t i = 0; i < report->ended_count; i++) {
        run->failed |= wits_agent_outcome(report->ended[i]) == WITS_TICK_FAULTED;
    }
    if (run->running) {
        announce_ends(run);
    }
    run->unflushed += report->work + 1;
    if (run->unflushed > WORK_BETWEEN_FLUSHES && run->def->observer.flush) {
        run->unflushed = 0;
        run->def->observer.flush(run->def->observer.context);
    }
}

wits_status wt_runner_tick(wt_runner *run) {
    if (run->def->tick_limit && run->stage.tick == run->def->tick_limit) {
        wt_report_file(run->def->log, WITS_ERROR, NULL, "tick-limit",
                       "the run was stopped at its limit of %" PRIu64 " ticks", run->stage.tick);
        return WITS_ERROR_LIMIT;
    }
    run->stage.tick++;
    run->stage.action_lasts = run->has_news = false;
    wt_logbook_begin_tick(&run->stage.logbook);
    if (is_watched(run)) {
        trace_newcomers(run);
    }
    if (run->running) {
        wt_stage_announce(&run->stage, (wt_happening){.kind = WT_HAPPENING_TICK, .now = run->now});
    }
    wits_status status = wits_crowd_tick(run->cast.crowd, run->now, &run->report);
    if (status != WITS_OK) {
        return status;
    }
    if (run->has_extras) {
        wt_extras_read_mail(run->cast.crowd, run->now);
    }
    take_stock(run);
    run->next_deadline = run->warns_of_stop ? run->now : run->report->next_deadline;
    if (run->warns_of_stop) {
        status = warn_of_stop(run);
    } else if (run->cast.machines.count) {
        status = wt_machines_take_stock(run);
    }
    return status == WITS_OK ? run->stage.status : status;
}

// Returns the time that it is after waiting for `time`. That is earlier only if a save came first,
// which the agents should answer at once.
static WT_NOINLINE wits_time keep_pace(wt_runner *run, wits_time time) {
    const wt_pace *pace = &run->def->pace;
    wits_time wall = pace->wait_until ? pace->wait_until(pace->context, time) : time;
    if (!pace->was_saved || !pace->was_saved(pace->context)) {
        return WT_MAX(time, wall);
    }
    wt_logbook *logbook = &run->stage.logbook;
    logbook->open.count = logbook->chosen.count = logbook->active.count = 0; // Of the old brains.
    wits_status status = wt_cast_reload(&run->cast);
    run->stage.status = run->stage.status == WITS_OK ? status : run->stage.status;
    return WT_MAX(run->now, wall);
}

static wits_time wait_for(wt_runner *run, wits_time time) {
    return run->def->pace.wait_until || run->def->pace.was_saved ? keep_pace(run, time) : time;
}

void wt_runner_set_clock(wt_runner *run, wits_time time) {
    time = WT_MIN(time, run->stop_at);
    while (wait_for(run, time) < time) {
    }
    run->now = time;
}

// Ticks with the clock held until the agents rest or wait for the world, so that a script's times
// are exact. Adds up the work.
static wits_status settle(wt_runner *run, wits_time *work) {
    for (uint32_t i = 0; i < MOST_TICKS_AT_ONE_MOMENT && !wt_runner_stopped(run); i++) {
        wits_status status = wt_runner_tick(run);
        if (status != WITS_OK || run->next_deadline > run->now || run->stage.action_lasts) {
            return status;
        }
        *work += (wits_time)run->report->work;
    }
    return WITS_OK;
}

wits_status wt_runner_advance(wt_runner *run, wits_time time) {
    for (;;) {
        wits_time work = 0;
        wits_status status = settle(run, &work);
        if (status != WITS_OK || run->now >= time || wt_runner_stopped(run)) {
            return status;
        }
        wits_time next = run->next_deadline > run->now
                             ? run->next_deadline
                             : later_by(run->now, WT_MAX(work, WAITING_STEP));
        next = run->machines_due > run->now ? WT_MIN(next, run->machines_due) : next;
        next = WT_MIN(WT_MIN(next, time), run->stop_at);
        wits_time reached = wait_for(run, next);
        run->now = WT_MIN(reached, next);
    }
}

// A unit of work takes a microsecond, so a loop that watches the clock comes to an end.
static void move_on(wt_runner *run, bool polling) {
    const wt_pace *pace = &run->def->pace;
    wits_time spent =
        (pace->wait_until ? 0 : (wits_time)run->report->work) + (polling ? WAITING_STEP : 0);
    wits_time next = WT_MIN(WT_MAX(later_by(run->now, spent), run->next_deadline), run->stop_at);
    run->now = wait_for(run, next);
}

// Agents that found nothing to do stay awake, but nothing will change for them.
static bool nothing_left(const wt_runner *run) {
    return run->stop_at == WITS_NEVER &&
           (run->next_deadline == WITS_NEVER || (run->all_traced && run->resting == run->running));
}

wits_status wt_runner_run_freely(wt_runner *run) {
    uint32_t patience = MOST_WAITING_TICKS;
    for (uint32_t waited = 0; run->def->tick_limit || waited < patience;) {
        wits_status status = wt_runner_tick(run);
        if (status != WITS_OK || nothing_left(run)) {
            return status;
        }
        if (run->all_machines && !run->def->tick_limit && !run->def->pace.wait_until &&
            run->stage.tick >= MOST_TICKS_OF_MACHINES) {
            wt_report_file(
                run->def->log, WITS_ERROR, NULL, "tick-limit",
                "the run was stopped after %d ticks, as its timers never come to an end; "
                "say how long to run with --script, or allow more with --ticks",
                MOST_TICKS_OF_MACHINES);
            return WITS_ERROR_LIMIT;
        }
        bool polling = run->waiting || run->resting || run->stage.action_lasts;
        waited = polling ? waited + 1 : 0;
        // By now only a called brain's timer will change anything, so skip to it. Timers may go
        // round, so that too has an end.
        if (waited >= MOST_WAITING_TICKS && run->report->next_timer != WITS_NEVER) {
            run->next_deadline = run->report->next_timer;
            patience = 2 * MOST_WAITING_TICKS;
        }
        move_on(run, polling);
        if (wt_runner_stopped(run)) {
            return WITS_OK;
        }
    }
    wt_report_file(run->def->log, WITS_ERROR, NULL, "tick-limit",
                   "the run was stopped after %u ticks of waiting for a world that never changes; "
                   "describe one with --script, or allow more with --ticks",
                   (unsigned)patience);
    return WITS_ERROR_LIMIT;
}
