// A session as a term in which everything goes by its name.
#include "agent/keepsakes.h"
#include "engines/chart/run.h"
#include "logic/fields.h"

// Starts `name("key", ` as an item of a list.
static uint32_t begin_item(wt_builder *out, const char *name, const char *key) {
    wt_build_item(out);
    uint32_t mark = wt_build_compound(out, name);
    wt_build_string(out, key);
    return mark;
}

static const char *id_of(const wt_chart_run *run, uint32_t node) {
    return run->activation->brain->nodes.items[node].id;
}

static void save_set(const wt_chart_run *run, wt_builder *out, const uint64_t *set, uint32_t from,
                     uint32_t end) {
    uint32_t mark = out->count;
    WT_FOR_MEMBERS(state, set, from, end) {
        wt_build_item(out);
        wt_build_string(out, run->program->states[state].key);
    }
    wt_build_end_list(out, mark);
}

static void save_states(const wt_chart_run *run, wt_builder *out) {
    const wt_chart_program *program = run->program;
    uint32_t field = wt_build_compound(out, "active");
    save_set(run, out, wt_chart_active(run), 1, program->state_count);
    wt_build_end(out, field);
    wt_list_field histories = wt_build_list_field(out, "histories");
    for (uint32_t i = 0; i < program->state_count; i++) {
        const wt_chart_place *place = &program->states[i];
        if (place->shape == WT_CHART_IS_HISTORY) {
            uint32_t mark = begin_item(out, "history", place->key);
            save_set(run, out, wt_chart_memory_of(run, place), place->parent + 1,
                     program->states[place->parent].end);
            wt_build_end(out, mark);
        }
    }
    wt_build_end_list_field(out, histories);
}

// A number goes as bits, since a term has no negative zero.
static void save_data(const wt_chart_run *run, wt_builder *out) {
    const wt_chart_program *program = run->program;
    wt_list_field variables = wt_build_list_field(out, "variables");
    for (uint32_t i = 0; run->session->phase != WT_CHART_NEW && i < program->variable_count; i++) {
        wt_chart_value value = wt_chart_variables(run)[i];
        if (value == WT_CHART_BOXED) {
            continue;
        }
        uint32_t mark =
            begin_item(out, wt_chart_is_number(value) ? "number" : "value", program->variables[i]);
        if (wt_chart_is_number(value)) {
            wt_build_bits(out, value);
        } else {
            wt_build_term(out, value > WT_CHART_BOXED ? wt_at(run->heap, (wt_ref)value) : &value);
        }
        wt_build_end(out, mark);
    }
    wt_build_end_list_field(out, variables);
    wt_list_field bound = wt_build_list_field(out, "bound");
    for (uint32_t i = 0; i < program->binding_count; i++) {
        if (wt_chart_marks(run)[program->bindings[i].mark]) {
            wt_build_item(out);
            wt_build_string(out, program->bindings[i].name);
        }
    }
    wt_build_end_list_field(out, bound);
}

// A timer that is running is saved among the delayed events.
static void save_marks(const wt_chart_run *run, wt_builder *out) {
    wt_list_field marks = wt_build_list_field(out, "marks");
    for (uint32_t i = 0; i < run->program->arrow_count; i++) {
        const wt_chart_arrow *arrow = &run->program->arrows[i];
        if (arrow->mark != WITS_NONE && wt_chart_marks(run)[arrow->mark] >= WT_CHART_ELAPSED) {
            uint32_t mark = begin_item(out, "mark", id_of(run, arrow->node));
            wt_build_number(out, wt_chart_marks(run)[arrow->mark]);
            wt_build_end(out, mark);
        }
    }
    wt_build_end_list_field(out, marks);
}

// What an event is tied to: the node at fault, a timer's transition, an activity or the host.
static const char *link_of(const wt_chart_run *run, const wt_chart_event *event, bool is_current) {
    const wt_chart_program *program = run->program;
    if (event->kind == WT_CHART_PLATFORM && event->due > 0) {
        bool has_node = event->due <= run->activation->brain->nodes.count;
        return has_node ? id_of(run, (uint32_t)event->due - 1) : "";
    }
    // The event that was taken last may have outlived its activity, and is done with it.
    return is_current                          ? ""
           : event->kind == WT_CHART_TIMER     ? id_of(run, program->arrows[event->link].node)
           : event->link < program->task_count ? id_of(run, program->tasks[event->link].node)
           : event->link == WT_CHART_FROM_HOST ? "host"
                                               : "";
}

static void save_events(const wt_chart_run *run, wt_builder *out, const char *name, wt_ref first) {
    wt_list_field events = wt_build_list_field(out, name);
    for (const wt_chart_event *event = wt_at_or_null(run->heap, first); event;
         event = wt_at_or_null(run->heap, event->next)) {
        uint32_t mark = begin_item(out, "event", link_of(run, event, first == run->session->event));
        wt_build_number(out, event->kind);
        wt_build_bits(out, (uint64_t)event->due);
        for (uint32_t i = 0; i < event->field_count; i++) {
            wt_build_term(out, wt_chart_field_of(event, i));
        }
        wt_build_end(out, mark);
    }
    wt_build_end_list_field(out, events);
}

static wt_chart_schooling schooling_of(const wt_chart_run *run) {
    return run->program->learns ? *wt_chart_schooling_of(run) : (wt_chart_schooling){0};
}

static void save_lesson(const wt_chart_run *run, wt_builder *out, wt_chart_lesson *lesson) {
    const wt_chart_choice *choice = run->program->arrows[lesson->arrow].choice;
    wt_build_item(out);
    uint32_t mark = wt_build_compound(out, "lesson");
    wt_build_term(out, lesson->cells);
    wt_list_field chances = wt_build_list_field(out, "chances");
    for (uint32_t i = 0; i < choice->count; i++) {
        uint32_t item =
            begin_item(out, "chance", id_of(run, run->program->arrows[choice->arrows[i]].node));
        wt_build_number(out, wt_chart_chances_of(lesson)[i]);
        wt_build_end(out, item);
    }
    wt_build_end_list_field(out, chances);
    wt_build_end(out, mark);
}

static void save_lessons(const wt_chart_run *run, wt_builder *out, wt_ref first) {
    wt_list_field lessons = wt_build_list_field(out, "lessons");
    for (wt_chart_lesson *lesson = wt_at_or_null(run->heap, first); lesson;
         lesson = wt_at_or_null(run->heap, lesson->next)) {
        save_lesson(run, out, lesson);
    }
    wt_build_end_list_field(out, lessons);
}

void wt_chart_list_lessons(const wt_chart_run *run, wt_builder *out) {
    const wt_ref *kept = run->program->learns ? wt_find_keepsake(run->activation) : NULL;
    save_lessons(run, out, kept ? *kept : 0);
}

void wt_chart_save_keepsake(wt_activation *activation, wt_builder *out) {
    wt_chart_run run = wt_chart_keeper_run(activation);
    wt_chart_list_lessons(&run, out);
}

static void save_picks(const wt_chart_run *run, wt_builder *out) {
    const wt_chart_arrow *arrows = run->program->arrows;
    wt_list_field picks = wt_build_list_field(out, "picks");
    for (const wt_chart_pick *pick = wt_at_or_null(run->heap, schooling_of(run).picks); pick;
         pick = wt_at_or_null(run->heap, pick->next)) {
        const wt_chart_lesson *lesson = wt_at(run->heap, pick->lesson);
        const wt_chart_choice *choice = arrows[lesson->arrow].choice;
        uint32_t mark =
            begin_item(out, "pick", id_of(run, arrows[choice->arrows[pick->branch]].node));
        wt_build_term(out, lesson->cells);
        wt_list_field offered = wt_build_list_field(out, "offered");
        for (uint32_t i = 0; i < choice->count; i++) {
            if (pick->offered >> i & 1) {
                wt_build_item(out);
                wt_build_string(out, id_of(run, arrows[choice->arrows[i]].node));
            }
        }
        wt_build_end_list_field(out, offered);
        wt_build_end(out, mark);
    }
    wt_build_end_list_field(out, picks);
}

static void save_session(wt_chart_run *run, wt_builder *out);

static void save_activities(wt_chart_run *run, wt_builder *out) {
    wt_list_field activities = wt_build_list_field(out, "activities");
    for (uint32_t i = 0; i < run->program->task_count; i++) {
        const wt_chart_slot *slot = &wt_chart_slots(run)[i];
        if (slot->progress == WT_CHART_IDLE) {
            continue;
        }
        uint32_t mark = begin_item(out, "activity", id_of(run, run->program->tasks[i].node));
        wt_build_number(out, slot->progress);
        wt_build_term(out, slot->id ? wt_at(run->heap, slot->id) : wt_nil());
        wt_chart_run child;
        if (wt_chart_child_run(run, i, &child)) {
            save_session(&child, out);
        }
        wt_build_end(out, mark);
    }
    wt_build_end_list_field(out, activities);
}

// Only a reload gets this far with a session on the Duktape path.
static void save_session(wt_chart_run *run, wt_builder *out) {
    const wt_chart_session *session = run->session;
    if (run->program->needs_duktape) {
        wt_build_atom(out, "unsaved");
        return;
    }
    uint32_t record = wt_build_compound(out, "session");
    wt_build_count_field(out, "phase",
                         session->phase == WT_CHART_RESTORED ? WT_CHART_RUNNING : session->phase);
    wt_build_count_field(out, "id", session->id);
    wt_build_count_field(out, "serial", session->serial);
    wt_build_count_field(out, "restless", session->restless);
    wt_build_count_field(out, "warnings", session->warnings);
    wt_build_count_field(out, "unsettled", session->is_unsettled);
    wt_build_bits_field(out, "edition", run->program->edition);
    save_states(run, out);
    save_data(run, out);
    save_marks(run, out);
    save_activities(run, out);
    save_events(run, out, "current", session->event);
    save_events(run, out, "internal", session->internal.first);
    save_events(run, out, "external", session->external.first);
    save_events(run, out, "delayed", session->delayed);
    save_lessons(run, out, schooling_of(run).lessons);
    save_picks(run, out);
    wt_build_end(out, record);
}

void wt_chart_save(const wt_activation *activation, wt_builder *out) {
    wt_activation view = *activation;
    wt_chart_run run = wt_chart_root_run(&view, NULL);
    save_session(&run, out);
}
