// What lasts as long as a state: an action, or an invoked chart.
#include "engines/chart/late.h"
#include "engines/chart/run.h"

bool wt_chart_child_run(wt_chart_run *run, uint32_t task, wt_chart_run *child) {
    const wt_chart_slot *slot = &wt_chart_slots(run)[task];
    if (slot->session) {
        *child = *run;
        child->program =
            slot->made ? wt_chart_made_program(slot) : run->program->tasks[task].program;
        child->session = wt_at(run->heap, slot->session);
        child->parent = run;
        child->task = task;
        child->send_id = NULL;
    }
    return slot->session != 0;
}

bool wt_chart_open_child(wt_chart_run *run, uint32_t task, wt_chart_run *child) {
    wt_chart_slot *slot = &wt_chart_slots(run)[task];
    const wt_chart_program *program =
        slot->made ? wt_chart_made_program(slot) : run->program->tasks[task].program;
    slot->session = wt_new_block(run->turn, program->layout.size);
    if (slot->session) {
        memset(wt_at(run->heap, slot->session), 0, program->layout.size);
    }
    return wt_chart_child_run(run, task, child);
}

static void close_child(wt_chart_run *run, uint32_t task) {
    wt_chart_slot *slot = &wt_chart_slots(run)[task];
    wt_chart_run child;
    if (wt_chart_child_run(run, task, &child)) {
        wt_chart_close_session(&child);
        wt_heap_free(run->heap, slot->session, child.program->layout.size);
        slot->session = 0;
    }
    wt_chart_unmake_program(slot);
}

static void clear_slot(wt_chart_run *run, uint32_t task) {
    close_child(run, task);
    wt_drop_term(run->heap, wt_chart_slots(run)[task].id);
    wt_chart_slots(run)[task] = (wt_chart_slot){0};
}

void wt_chart_close_session(wt_chart_run *run) {
    wt_chart_session *session = run->session;
    for (uint32_t i = 0; i < run->program->task_count; i++) {
        clear_slot(run, i);
    }
    wt_chart_drop_events(run->heap, &session->internal.first);
    wt_chart_drop_events(run->heap, &session->external.first);
    wt_chart_drop_events(run->heap, &session->delayed);
    wt_chart_drop_events(run->heap, &session->event);
    if (run->program->learns) {
        wt_chart_forget_lessons(run);
    }
    wt_chart_close_data(run);
}

static bool name_activity(wt_chart_run *run, const wt_chart_task *task, wt_chart_slot *slot) {
    wt_turn *turn = run->turn;
    wt_chart_value id = 0;
    if (task->id) {
        id = wt_chart_from_term(turn, task->id->constant);
    } else {
        wt_buffer_clear(&turn->text);
        wt_buffer_printf(&turn->text, "%s.%u", run->program->states[task->state].name,
                         (unsigned)++wt_chart_root_session(run)->serial);
        const char *text = wt_buffer_text(&turn->text);
        wt_fault_memory(turn, turn->text.failed ? WITS_ERROR_MEMORY : WITS_OK);
        id = wt_chart_string(turn, text, turn->text.size);
    }
    return wt_chart_values_are_whole(turn) &&
           (slot->id = wt_keep_term(turn, wt_chart_term(turn, &id))) != 0 &&
           (!task->id_location || wt_chart_store(run, task->id_location, id));
}

static bool start_chart(wt_chart_run *run, uint32_t number) {
    const wt_chart_task *task = &run->program->tasks[number];
    wt_chart_value type = WT_CHART_UNDEFINED;
    wt_chart_value fields[2] = {WT_CHART_NULL};
    if (!wt_chart_evaluate_text(run, task->type, &type)) {
        return false;
    }
    const char *name = wt_text_or(wt_chart_term(run->turn, &type), "scxml");
    if (!wt_chart_is_chart_type(name)) {
        return wt_chart_fail(run, task->node, "'%s' is not a type that can be invoked", name);
    }
    wt_chart_run child;
    if (!wt_chart_load_cargo(run, &task->cargo, &fields[WT_CHART_EVENT_DATA]) ||
        (!task->program && !wt_chart_make_program(run, number)) ||
        !wt_chart_open_child(run, number, &child)) {
        return false;
    }
    child.session->id = ++wt_chart_root_session(run)->serial;
    child.session->event = wt_chart_build_event(run->turn, WT_CHART_PLATFORM, fields, 2);
    return true;
}

// Returns their number, or WITS_NONE after an error.
static uint32_t evaluate_parameters(wt_chart_run *run, const wt_chart_task *task,
                                    wt_chart_value *args) {
    const wits_parameter *parameters = task->call->site.target->word.parameters;
    for (uint32_t i = 0; i < task->argument_count; i++) {
        if (!task->arguments[i]) {
            args[i] = wt_chart_from_host(run->turn, parameters[i].fallback);
        } else if (!wt_chart_evaluate(run, task->arguments[i], &args[i])) {
            return WITS_NONE;
        }
    }
    return task->argument_count;
}

static bool start_action(wt_chart_run *run, const wt_chart_task *task) {
    wt_chart_value args[WITS_MAX_ARGS];
    uint32_t count = task->argument_count ? evaluate_parameters(run, task, args)
                                          : wt_chart_evaluate_arguments(run, task->call, args);
    return count != WITS_NONE && wt_chart_start_call(run, task->call, args, count, task->state);
}

// Calls `visit` for each activity of the active states, in order. Returns whether any gave true.
static bool for_each_activity(wt_chart_run *run, bool (*visit)(wt_chart_run *, uint32_t)) {
    const wt_chart_program *program = run->program;
    bool any = false;
    for (uint32_t word = 0; word < program->words; word++) {
        for (uint64_t states = wt_chart_active(run)[word] & program->working[word]; states;
             states &= states - 1) {
            wt_chart_range tasks = program->states[word * 64 + wt_lowest_bit(states)].tasks;
            for (uint32_t i = tasks.first; i < tasks.end && !run->turn->halt; i++) {
                any |= visit(run, i);
            }
        }
    }
    return any;
}

static bool start_if_pending(wt_chart_run *run, uint32_t number) {
    const wt_chart_task *task = &run->program->tasks[number];
    wt_chart_slot *slot = &wt_chart_slots(run)[number];
    if (slot->progress != WT_CHART_PENDING) {
        return false;
    }
    clear_slot(run, number);
    wt_chart_forget(run->turn);
    bool has_started = name_activity(run, task, slot) &&
                       (task->call ? start_action(run, task) : start_chart(run, number));
    slot->progress = has_started ? WT_CHART_WORKING : WT_CHART_OVER;
    return true;
}

void wt_chart_start_activities(wt_chart_run *run) {
    for_each_activity(run, start_if_pending);
    run->session->has_pending = run->turn->halt != WITS_TICK_NONE;
}

static void announce(wt_chart_run *run, uint32_t task, bool has_failed, wt_chart_value data) {
    wt_turn *turn = run->turn;
    wt_chart_slot *slot = &wt_chart_slots(run)[task];
    wt_term id = wt_at(run->heap, slot->id);
    wt_chart_value fields[] = {
        wt_chart_compose(turn, has_failed ? "error.invoke." : "done.invoke.", id),
        data,
        WT_CHART_UNDEFINED,
        WT_CHART_UNDEFINED,
        WT_CHART_UNDEFINED,
        wt_chart_from_term(turn, id)};
    wt_ref event = wt_chart_build_event(turn, WT_CHART_PLATFORM, fields, WT_COUNT(fields));
    slot->progress = WT_CHART_ANNOUNCED;
    if (event) {
        ((wt_chart_event *)wt_at(run->heap, event))->link = (uint16_t)task;
        wt_chart_enqueue(run->heap, &run->session->external, event);
    }
}

void wt_chart_announce_end(wt_chart_run *run, uint32_t task, bool has_failed) {
    wt_chart_forget(run->turn);
    announce(run, task, has_failed, WT_CHART_UNDEFINED);
}

static bool run_chart(wt_chart_run *child) {
    bool has_worked = wt_chart_work(child);
    if (child->session->phase != WT_CHART_ENDED) {
        return has_worked;
    }
    const wt_chart_program *program = child->program;
    const wt_chart_place *last =
        &program->states[wt_set_next(wt_chart_active(child), 1, program->state_count)];
    wt_chart_value data = 0;
    wt_chart_forget(child->turn);
    bool has_data = wt_chart_load_cargo(child, &last->done_data, &data);
    announce(child->parent, child->task, last->fails, has_data ? data : WT_CHART_UNDEFINED);
    if (!program->is_made_at_run_time) {
        wt_chart_stop_actions_of(child, 0);
    }
    close_child(child->parent, child->task);
    return true;
}

static bool run_if_working(wt_chart_run *run, uint32_t number) {
    const wt_chart_call *call = run->program->tasks[number].call;
    wt_chart_slot *slot = &wt_chart_slots(run)[number];
    wt_chart_run child;
    if (wt_chart_child_run(run, number, &child)) {
        return run_chart(&child);
    }
    wt_action *action =
        call && slot->progress == WT_CHART_WORKING ? wt_chart_find_action(run, call) : NULL;
    if (!action || action->key & WT_CHART_HAS_RUN) {
        return false;
    }
    wits_result result = wt_chart_run_action(run, action);
    if (result == WITS_RUNNING_ONCE) {
        slot->progress = WT_CHART_RESTING;
    } else if (result != WITS_RUNNING) {
        wt_chart_announce_end(run, number, result == WITS_FAILED);
    }
    return slot->progress == WT_CHART_ANNOUNCED;
}

bool wt_chart_run_activities(wt_chart_run *run) {
    bool any = wt_chart_run_calls(run);
    return for_each_activity(run, run_if_working) || any;
}

void wt_chart_share_event(wt_chart_run *run, const wt_chart_event *event) {
    const wt_chart_program *program = run->program;
    if (event->link < program->task_count) {
        wt_chart_slot *slot = &wt_chart_slots(run)[event->link];
        run->owner = program->tasks[event->link].state;
        wt_chart_carry_out(run, program->tasks[event->link].finalize);
        if (event->kind == WT_CHART_PLATFORM && slot->progress == WT_CHART_ANNOUNCED) {
            slot->progress = WT_CHART_OVER;
        }
    }
    wt_chart_run child;
    for (uint32_t i = 0; i < program->task_count; i++) {
        if (program->tasks[i].forwards && wt_chart_child_run(run, i, &child)) {
            wt_chart_enqueue(
                run->heap, &child.session->external,
                wt_chart_make_event(run->turn, event->kind, event->fields, event->field_count));
        }
    }
}

// What a chart sent before it was cancelled is still heard. The end of an action is old news.
static void disown_events(wt_chart_run *run, uint32_t task) {
    wt_chart_queue *queue = &run->session->external;
    wt_ref waiting = queue->first;
    queue->first = 0;
    while (waiting) {
        wt_ref ref = wt_chart_dequeue(run->heap, &waiting);
        wt_chart_event *event = wt_at(run->heap, ref);
        if (event->link == task && run->program->tasks[task].call) {
            wt_chart_drop_event(run->heap, ref);
        } else {
            event->link = event->link == task ? WT_CHART_UNLINKED : event->link;
            wt_chart_enqueue(run->heap, queue, ref);
        }
    }
}

void wt_chart_cancel_activity(wt_chart_run *run, uint32_t task) {
    wt_chart_slot *slot = &wt_chart_slots(run)[task];
    bool may_have_spoken = slot->session || slot->progress == WT_CHART_ANNOUNCED;
    wt_chart_run child;
    slot->progress = WT_CHART_OVER;
    if (wt_chart_child_run(run, task, &child) && child.session->phase != WT_CHART_NEW) {
        wt_chart_leave_all(&child);
        if (!child.program->is_made_at_run_time) {
            wt_chart_stop_actions_of(&child, 0);
        }
    }
    if (may_have_spoken) {
        disown_events(run, task);
    }
    clear_slot(run, task);
}
