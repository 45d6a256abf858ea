// Takes trace events, and puts each in the diary of its agent.
#include "replay/journal.h"

#include "replay/rosters.h"

uint32_t wt_cast_place(const wt_recorded_agent *agents, uint32_t count, uint32_t number) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (agents[middle].number < number) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

static uint32_t find_brain(const wits_recorder *journal, const wits_brain *brain) {
    uint32_t number = brain ? journal->brains.count : 0;
    while (number > 0 && journal->brains.items[number - 1].brain != brain) {
        number--;
    }
    return number;
}

// Those that it calls come first, so that a reader can follow the calls and never go round.
static uint32_t number_of_brain(wits_recorder *journal, const wits_brain *brain) {
    uint32_t number = find_brain(journal, brain);
    if (number || !brain || journal->status != WITS_OK) {
        return number;
    }
    const wits_graph *graph = wits_brain_graph(brain);
    WT_ARRAY(uint32_t) callees = {0};
    bool listed = WT_RESERVE(journal->allocator, &callees, graph->node_count);
    for (uint32_t i = 0; listed && i < graph->node_count; i++) {
        callees.items[i] = number_of_brain(journal, graph->nodes[i].callee);
    }
    wt_journal_brain added = {(wits_brain *)brain, wt_buffer_make(journal->allocator)};
    wt_journal_fail(journal, listed ? wt_pack_brain(graph, callees.items, &added.packed)
                                    : WITS_ERROR_MEMORY);
    WT_FREE_ARRAY(journal->allocator, &callees);
    if (journal->status != WITS_OK || !WT_PUSH(journal->allocator, &journal->brains, added)) {
        wt_journal_fail(journal, WITS_ERROR_MEMORY);
        wt_buffer_free(&added.packed);
        return 0;
    }
    wits_brain_retain(added.brain);
    return journal->brains.count;
}

void wt_journal_meet(wits_recorder *journal, const wits_brain *brain) {
    number_of_brain(journal, brain);
}

void wt_journal_release_brains(wits_recorder *journal) {
    for (uint32_t i = 0; i < journal->brains.count; i++) {
        wits_brain_release(journal->brains.items[i].brain);
        journal->brains.items[i].brain = NULL;
    }
}

void wt_journal_free_scribe(wits_recorder *journal, wt_scribe *scribe) {
    if (scribe) {
        wt_diary_free(&scribe->writer.diary);
        wt_buffer_free(&scribe->writer.page);
        wt_free(journal->allocator, scribe, sizeof *scribe);
    }
}

static uint32_t current_step(const wits_recorder *journal) {
    return journal->head.first_step + journal->head.step_count - 1;
}

static void dismiss(wits_recorder *journal, uint32_t index, wits_time time) {
    wt_scribe *scribe = journal->by_index.items[index];
    wt_recorded_agent *agent = &journal->cast.items[wt_cast_place(
        journal->cast.items, journal->cast.count, scribe->generation - 1)];
    agent->last_step = current_step(journal);
    agent->went = WT_MAX(journal->head.last_time, time);
    scribe->announced = false;
    journal->by_index.items[index] = NULL;
}

static bool add_to_cast(wits_recorder *journal, uint32_t place, const wits_trace_event *event) {
    const wits_allocator *allocator = journal->allocator;
    char unnamed[32];
    snprintf(unnamed, sizeof unnamed, "agent%u", (unsigned)event->agent.generation);
    const char *name = wits_agent_name(event->agent);
    size_t count = (size_t)journal->cast.count + 1;
    if (!WT_RESERVE(allocator, &journal->cast, count) ||
        !WT_RESERVE(allocator, &journal->scribes, count) ||
        (name = wt_copy_string(allocator, name ? name : unnamed)) == NULL) {
        return false;
    }
    for (uint32_t i = journal->cast.count; i > place; i--) {
        journal->cast.items[i] = journal->cast.items[i - 1];
        journal->scribes.items[i] = journal->scribes.items[i - 1];
    }
    journal->cast.count = journal->scribes.count = (uint32_t)count;
    journal->scribes.items[place] = NULL;
    journal->cast.items[place] =
        (wt_recorded_agent){.name = name,
                            .number = event->agent.generation - 1,
                            .brain = number_of_brain(journal, wits_agent_brain(event->agent)),
                            .first_step = current_step(journal),
                            .came = journal->head.last_time};
    return true;
}

static wt_scribe *make_scribe(wits_recorder *journal, uint32_t generation) {
    wt_scribe *scribe = wt_alloc(journal->allocator, sizeof *scribe);
    if (scribe) {
        *scribe = (wt_scribe){.writer = {.diary.allocator = journal->allocator,
                                         .page = wt_buffer_make(journal->allocator)},
                              .generation = generation,
                              .ticked_step = WITS_NONE};
        wt_diary_write_keyframe(&scribe->writer);
    }
    return scribe;
}

// A rollback can take an agent away unannounced, or bring back one that has gone.
static WT_COLD wt_scribe *admit(wits_recorder *journal, const wits_trace_event *event) {
    wits_agent handle = event->agent;
    while (journal->by_index.count <= handle.index) {
        if (!WT_PUSH(journal->allocator, &journal->by_index, NULL)) {
            return NULL;
        }
    }
    if (journal->by_index.items[handle.index]) {
        dismiss(journal, handle.index, event->time);
    }
    uint32_t number = handle.generation - 1;
    uint32_t place = wt_cast_place(journal->cast.items, journal->cast.count, number);
    bool known = place < journal->cast.count && journal->cast.items[place].number == number;
    if (!known && !add_to_cast(journal, place, event)) {
        return NULL;
    }
    wt_recorded_agent *agent = &journal->cast.items[place];
    wt_scribe **scribe = &journal->scribes.items[place];
    if (known && agent->went == WITS_NEVER) {
        journal->by_index.items[agent->index] = NULL;
    }
    agent->index = handle.index;
    agent->last_step = WITS_NONE;
    agent->went = WITS_NEVER;
    *scribe = *scribe ? *scribe : make_scribe(journal, handle.generation);
    if (*scribe) {
        (*scribe)->announced = false;
    }
    return journal->by_index.items[handle.index] = *scribe;
}

static wt_scribe *known_scribe(wits_recorder *journal, wits_agent agent) {
    if (agent.index == WITS_NONE) {
        return &journal->crowd;
    }
    wt_scribe *scribe =
        agent.index < journal->by_index.count ? journal->by_index.items[agent.index] : NULL;
    return scribe && scribe->generation == agent.generation ? scribe : NULL;
}

void wt_journal_settle(wits_recorder *journal) {
    if (journal->current) {
        wt_diary_writer *writer = &journal->current->writer;
        wt_diary_write_end(writer);
        journal->growth += writer->page.size - journal->current_start;
        journal->current = NULL;
        if (writer->diary.failed || writer->page.failed) {
            wt_journal_fail(journal, WITS_ERROR_MEMORY);
        }
    }
}

void wt_journal_end_step(wits_recorder *journal) {
    wt_journal_settle(journal);
    journal->head.step_count += !journal->step_open;
    journal->step_open = false;
}

static void begin_step(wits_recorder *journal) {
    if (!journal->paced && wt_journal_is_ample(journal)) {
        wt_journal_cut(journal, &journal->writer);
    }
    journal->head.step_count++;
    journal->step_open = true;
}

// The recording's clock never runs backwards, though the host's may.
static void keep_time(wits_recorder *journal, wits_time time) {
    journal->head.last_time = WT_MAX(journal->head.last_time, time);
    if (!journal->has_events) {
        journal->head.first_time = journal->head.last_time;
        journal->has_events = true;
    }
}

static bool begins_step(wits_recorder *journal, const wits_trace_event *event) {
    if (journal->paced || !journal->step_open) {
        return !journal->step_open;
    }
    const wt_scribe *scribe = known_scribe(journal, event->agent);
    return event->time > journal->head.last_time || (scribe && event->kind == WITS_TRACE_TICK &&
                                                     scribe->ticked_step == current_step(journal));
}

static WT_NOINLINE wt_scribe *begin_turn(wits_recorder *journal, const wits_trace_event *event) {
    wt_journal_settle(journal);
    if (journal->finished || journal->status != WITS_OK) {
        return NULL;
    }
    if (begins_step(journal, event)) {
        begin_step(journal);
    }
    keep_time(journal, event->time);
    wt_scribe *scribe = known_scribe(journal, event->agent);
    if (!scribe && (scribe = admit(journal, event)) == NULL) {
        wt_journal_fail(journal, WITS_ERROR_MEMORY);
        return NULL;
    }
    if (event->kind == WITS_TRACE_TICK) {
        scribe->ticked_step = current_step(journal);
    }
    journal->current_start = scribe->writer.page.size;
    wt_diary_write_turn(&scribe->writer, current_step(journal), journal->head.last_time);
    return journal->current = scribe;
}

static bool is_of_destruction(const wits_trace_event *event) {
    return event->kind == WITS_TRACE_GONE ||
           (event->kind == WITS_TRACE_STOP && event->detail == WITS_STOP_DESTROYED);
}

// Only the cast tells of it, so that an agent's last turn stays its last.
static wt_scribe *see_off(wits_recorder *journal, const wits_trace_event *event) {
    wt_journal_settle(journal);
    if (event->kind == WITS_TRACE_GONE && !journal->finished &&
        known_scribe(journal, event->agent)) {
        dismiss(journal, event->agent.index, event->time);
    }
    return NULL;
}

static wt_track_kind track_for(const wits_trace_event *event) {
    if (event->kind != WITS_TRACE_STATE) {
        return WT_TRACK_DECISIONS;
    }
    bool is_fact = event->detail >= WITS_STATE_FACT && event->detail <= WITS_STATE_SHARED;
    return is_fact || event->detail == WITS_STATE_FACTS ? WT_TRACK_FACTS
           : event->detail == WITS_STATE_MAIL           ? WT_TRACK_MAIL
                                                        : WT_TRACK_STATE;
}

static void record(void *context, const wits_trace_event *event) {
    wits_recorder *journal = context;
    wt_scribe *scribe = journal->current;
    if (!scribe || event->kind == WITS_TRACE_TICK || event->kind == WITS_TRACE_GONE ||
        scribe->generation != event->agent.generation) {
        scribe = is_of_destruction(event) ? see_off(journal, event) : begin_turn(journal, event);
        if (!scribe) {
            return;
        }
    }
    if (event->brain != journal->last_brain) {
        journal->last_brain = event->brain;
        journal->last_brain_number = number_of_brain(journal, event->brain);
    }
    wt_diary_writer *writer = &scribe->writer;
    wt_track_kind track = track_for(event);
    if (writer->track != &writer->diary.tracks[track]) {
        wt_diary_write_track(writer, track);
    }
    // These two only say that a list begins, which its track now does.
    if (track != WT_TRACK_DECISIONS &&
        (event->detail == WITS_STATE_BEGIN || event->detail == WITS_STATE_FACTS)) {
        return;
    }
    wt_entry_key key = {event->kind, event->node, event->detail, event->depth,
                        journal->last_brain_number};
    wt_diary_write(writer, &key, event->value);
    if (event->kind == WITS_TRACE_END) {
        wt_journal_settle(journal);
    }
}

wits_tracer wits_recorder_tracer(wits_recorder *recorder) {
    return (wits_tracer){recorder ? record : NULL, recorder};
}
