// A saved session: its data, activities and events.
#include "engines/chart/loading.h"

static bool is_active(const wt_chart_run *run, uint32_t state) {
    return wt_set_has(wt_chart_active(run), state);
}

// The activity of an active state whose node has this id, or WITS_NONE.
static uint32_t find_task(const wt_chart_run *run, wt_term id) {
    uint32_t node = wits_brain_find_node(run->activation->brain, wt_text_or(id, ""));
    for (uint32_t i = 0; i < run->program->task_count; i++) {
        if (run->program->tasks[i].node == node && is_active(run, run->program->tasks[i].state)) {
            return i;
        }
    }
    return WITS_NONE;
}

// The mark of an active state's transition, if nothing has set it yet.
static uint8_t *find_mark(const wt_chart_run *run, uint32_t number) {
    const wt_chart_arrow *arrow = number == WITS_NONE ? NULL : &run->program->arrows[number];
    bool fits = arrow && arrow->mark != WITS_NONE && is_active(run, arrow->source) &&
                wt_chart_marks(run)[arrow->mark] == WT_CHART_FRESH;
    return fits ? &wt_chart_marks(run)[arrow->mark] : NULL;
}

// Names are saved in order, so the search goes on from the last one found.
static uint32_t find_variable(const wt_chart_program *program, const char *name, uint32_t *last) {
    for (uint32_t i = 0; i < program->variable_count; i++) {
        uint32_t variable = (*last + i) % program->variable_count;
        if (strcmp(program->variables[variable], name) == 0) {
            *last = variable;
            return variable;
        }
    }
    return WITS_NONE;
}

static void load_variable(wt_chart_run *run, wt_term saved, uint32_t *last, wt_restore *restore) {
    const wt_chart_program *program = run->program;
    const char *name = wt_text_or(wt_arg(saved, 0), "");
    uint32_t variable = find_variable(program, name, last);
    if (variable == WITS_NONE) {
        wt_report_node(restore->log, WITS_NOTE, run->activation->brain, program->states[0].node,
                       "data-dropped",
                       "the value of '%s' is dropped, as the chart has no such data", name);
        return;
    }
    wt_chart_forget(run->turn);
    wt_chart_value value = wt_is_named(saved, "number")
                               ? wt_chart_number(wt_bits_double(wt_bits_or(wt_arg(saved, 1), 0)))
                               : wt_chart_from_term(run->turn, wt_arg(saved, 1));
    if (wt_chart_values_are_whole(run->turn)) {
        wt_chart_set_variable(run, variable, value);
    }
}

// Unless the chart was edited, the name is most likely that of `next`. Returns the one after.
static uint32_t mark_bound(wt_chart_run *run, const char *name, uint32_t next) {
    const wt_chart_program *program = run->program;
    bool is_next = next < program->binding_count && strcmp(program->bindings[next].name, name) == 0;
    uint32_t end = is_next ? next + 1 : program->binding_count;
    for (uint32_t i = is_next ? next : 0; i < end; i++) {
        if (strcmp(program->bindings[i].name, name) == 0) {
            wt_chart_marks(run)[program->bindings[i].mark] = WT_CHART_SPENT;
            next = i + 1;
        }
    }
    return next;
}

static void load_data(wt_chart_run *run, wt_term saved, wt_restore *restore) {
    wt_chart_open_data(run);
    uint32_t last = 0;
    WT_FOR_ITEMS(variable, wt_field(saved, "variables")) {
        load_variable(run, variable, &last, restore);
    }
    uint32_t next = 0;
    WT_FOR_ITEMS(name, wt_field(saved, "bound")) {
        next = mark_bound(run, wt_text_or(name, ""), next);
    }
    WT_FOR_ITEMS(item, wt_field(saved, "marks")) {
        uint8_t *mark = find_mark(run, wt_chart_find_arrow(run, wt_arg(item, 0)));
        if (mark) {
            bool has_elapsed = wt_count_or(wt_arg(item, 1), 0) == WT_CHART_ELAPSED;
            *mark = has_elapsed ? WT_CHART_ELAPSED : WT_CHART_SPENT;
        }
    }
}

static uint32_t load_link(wt_chart_run *run, wt_term link, uint32_t kind, bool is_delayed) {
    if (kind != WT_CHART_TIMER) {
        uint32_t task = find_task(run, link);
        return task != WITS_NONE                           ? task
               : strcmp(wt_text_or(link, ""), "host") == 0 ? WT_CHART_FROM_HOST
                                                           : WT_CHART_UNLINKED;
    }
    uint32_t arrow = wt_chart_find_arrow(run, link);
    uint8_t *mark = is_delayed ? find_mark(run, arrow) : NULL;
    if (!mark || run->program->arrows[arrow].trigger != WT_CHART_ON_TIMER) {
        return WITS_NONE;
    }
    *mark = WT_CHART_TIMING;
    return arrow;
}

// `is_nameless` is for what an invoker gave, which is never processed as an event.
static wt_ref load_event(wt_chart_run *run, wt_term saved, bool is_delayed, bool is_nameless,
                         wt_restore *restore) {
    uint32_t kind = wt_count_or(wt_arg(saved, 1), WITS_NONE);
    uint64_t due = wt_bits_or(wt_arg(saved, 2), UINT64_MAX);
    uint32_t count = wt_arity(saved) - 3;
    if (count - 1 >= WT_CHART_EVENT_FIELDS || kind > WT_CHART_TIMER || due >= WITS_NEVER ||
        !(is_nameless || kind == WT_CHART_TIMER || wt_text_or(wt_arg(saved, 3), NULL))) {
        restore->status = WITS_ERROR_INPUT;
        return 0;
    }
    uint32_t link = WT_CHART_UNLINKED;
    if (kind == WT_CHART_PLATFORM && due > 0 && !is_delayed) {
        // It is an error, whose node may have another index since an edit.
        const char *id = wt_text_or(wt_arg(saved, 0), "");
        due = (uint64_t)wits_brain_find_node(run->activation->brain, id) + 1;
    } else {
        link = load_link(run, wt_arg(saved, 0), kind, is_delayed);
    }
    if (link == WITS_NONE) {
        wt_report_node(restore->log, WITS_NOTE, run->activation->brain,
                       run->program->states[0].node, "timer-dropped",
                       "the timer of '%s' stops, as that transition is gone",
                       wt_text_or(wt_arg(saved, 0), ""));
        return 0;
    }
    wt_ref ref = wt_chart_make_event(run->turn, kind, wt_arg(saved, 3), count);
    wt_chart_event *event = wt_at_or_null(run->heap, ref);
    if (event) {
        event->due = (wits_time)due;
        // A delayed event may go to another session, to which this one's activities mean nothing.
        event->link = is_delayed && kind != WT_CHART_TIMER ? WT_CHART_UNLINKED : (uint16_t)link;
    }
    return ref;
}

static void load_events(wt_chart_run *run, wt_term saved, wt_restore *restore) {
    wt_chart_session *session = run->session;
    wt_chart_queue delayed = {0};
    wt_chart_queue *const queues[] = {&session->internal, &session->external, &delayed};
    static const char *const names[] = {"internal", "external", "delayed"};
    for (size_t i = 0; i < WT_COUNT(queues); i++) {
        WT_FOR_ITEMS(event, wt_field(saved, names[i])) {
            wt_chart_enqueue(run->heap, queues[i],
                             load_event(run, event, queues[i] == &delayed, false, restore));
        }
    }
    session->delayed = delayed.first;
    wt_term current = wt_field(saved, "current");
    if (wt_is(current, WT_CONS)) {
        session->event = load_event(run, wt_first(current), false, true, restore);
    }
}

static bool load_session(wt_chart_run *run, wt_term saved, wt_restore *restore);

static void load_activity(wt_chart_run *run, wt_term saved, wt_restore *restore) {
    uint32_t number = find_task(run, wt_arg(saved, 0));
    uint32_t progress = wt_count_or(wt_arg(saved, 1), WT_CHART_IDLE);
    wt_term id = wt_arg(saved, 2);
    wt_chart_slot *slot = number == WITS_NONE ? NULL : &wt_chart_slots(run)[number];
    if (!slot || slot->progress != WT_CHART_IDLE || progress > WT_CHART_OVER) {
        return;
    }
    const wt_chart_task *task = &run->program->tasks[number];
    slot->id = wt_text_or(id, NULL) ? wt_keep_term(run->turn, id) : 0;
    bool goes_on = slot->id || progress == WT_CHART_OVER;
    wt_chart_run child;
    if (goes_on && progress == WT_CHART_WORKING) {
        goes_on = task->call ? wt_chart_find_action(run, task->call) != NULL
                             : task->program && wt_chart_open_child(run, number, &child) &&
                                   load_session(&child, wt_arg(saved, 3), restore);
    }
    slot->progress = (uint8_t)(goes_on ? progress : WT_CHART_PENDING);
    run->session->has_pending |= slot->progress == WT_CHART_PENDING;
}

// Returns false if the session must start afresh.
static bool load_session(wt_chart_run *run, wt_term saved, wt_restore *restore) {
    wt_chart_session *session = run->session;
    uint32_t phase = wt_count_or(wt_field(saved, "phase"), WITS_NONE);
    if (wt_is_named(saved, "unsaved") || run->program->needs_duktape) {
        wt_report_node(restore->log, WITS_NOTE, run->activation->brain,
                       run->program->states[0].node, "brain-reset",
                       "this chart starts afresh, as it runs or ran on Duktape");
        return false;
    }
    if (phase > WT_CHART_ENDED || (phase == WT_CHART_ENDED && run->parent)) {
        restore->status = WITS_ERROR_INPUT;
        return false;
    }
    session->phase = (uint8_t)(phase == WT_CHART_RUNNING ? WT_CHART_RESTORED : phase);
    session->id = wt_count_or(wt_field(saved, "id"), 0);
    session->serial = wt_count_or(wt_field(saved, "serial"), 0);
    session->restless = wt_count_or(wt_field(saved, "restless"), 0);
    session->warnings = (uint8_t)wt_count_or(wt_field(saved, "warnings"), 0);
    // An edit may have made a condition true.
    bool is_edited = wt_bits_or(wt_field(saved, "edition"), 0) != run->program->edition;
    session->is_unsettled =
        run->program->has_eventless && (is_edited || wt_count_or(wt_field(saved, "unsettled"), 0));
    if (phase != WT_CHART_NEW) {
        wt_chart_load_states(run, saved, restore);
        load_data(run, saved, restore);
        WT_FOR_ITEMS(activity, wt_field(saved, "activities")) {
            load_activity(run, activity, restore);
        }
        wt_chart_load_lessons(run, saved, restore);
    }
    load_events(run, saved, restore);
    return true;
}

void wt_chart_load(wt_activation *activation, wt_term saved, wt_restore *restore) {
    wt_chart_run run = wt_chart_root_run(activation, NULL);
    load_session(&run, saved, restore);
    for (wt_action *action = wt_first_action(activation); action;
         action = wt_next_action(activation, action)) {
        if (!wt_chart_wants_action(&run, action)) {
            action->key |= WT_CHART_IS_ORPHAN;
        }
    }
}
