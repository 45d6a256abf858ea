// Reads an agent's diary up to a moment, and gives what it holds as thoughts.
#include <stdlib.h>

#include "replay/recording_parts.h"

// One agent's page in one chunk, being read.
typedef struct reading {
    wt_recording *recording;
    const wt_chunk *chunk;
    wt_bookmark *mark;
    wt_blob page;
} reading;

static wits_status judge(const reading *at) {
    wt_bookmark *mark = at->mark;
    mark->offset = at->page.size - mark->reader.page.left;
    mark->is_set = !mark->reader.diary.failed && !mark->reader.page.failed;
    return mark->reader.diary.failed  ? WITS_ERROR_MEMORY
           : mark->reader.page.failed ? wt_recording_damaged(at->recording, at->chunk)
                                      : WITS_OK;
}

// Reads all the turns up to `when`, going back to the keyframe only if the bookmark is past that.
static wits_status read_up_to(wt_recording *recording, uint32_t chunk, uint32_t agent, wt_when when,
                              reading *at) {
    wt_bookmark *mark =
        &recording->bookmarks[agent == WITS_NONE ? WT_BOOKMARKS : agent % WT_BOOKMARKS];
    *at = (reading){recording, wt_recording_chunk(recording, chunk), mark, {0}};
    wits_status status = wt_recording_page(recording, chunk, agent, &at->page);
    if (status != WITS_OK) {
        return status;
    }
    wt_diary_reader *reader = &mark->reader;
    reader->page = wt_decoder_make(at->page.bytes, at->page.size);
    if (mark->is_set && mark->agent == agent && mark->first_step == at->chunk->first_step &&
        reader->diary.step <= when.step && reader->diary.time <= when.time) {
        wt_take(&reader->page, mark->offset);
    } else {
        mark->agent = agent;
        mark->first_step = at->chunk->first_step;
        wt_diary_read_keyframe(reader);
    }
    while (wt_diary_read_turn(reader, when.step, when.time)) {
    }
    return judge(at);
}

// How many chunks start by then.
static uint32_t chunks_by(const wt_recording *recording, wt_when when) {
    uint32_t low = 0;
    for (uint32_t high = wt_recording_chunk_count(recording); low < high;) {
        uint32_t middle = low + (high - low) / 2;
        const wt_chunk *chunk = wt_recording_chunk(recording, middle);
        if (chunk->first_step <= when.step && chunk->first_time <= when.time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static wits_status revive(const reading *at, const wt_entry *entry, wt_thought *thought) {
    const wt_entry_key *key = &entry->key;
    *thought = (wt_thought){.kind = (wits_trace_kind)key->kind,
                            .time = entry->time,
                            .depth = key->depth,
                            .detail = key->detail,
                            .value = entry->value,
                            .order = entry->order};
    wits_status status =
        key->brain ? wt_recording_brain(at->recording, key->brain, &thought->graph) : WITS_OK;
    if (thought->graph && key->node < thought->graph->node_count) {
        thought->node = &thought->graph->nodes[key->node];
    }
    bool lacks_node = status == WITS_OK && !thought->node && key->node != WITS_NONE;
    return lacks_node || status == WITS_ERROR_NOT_FOUND
               ? wt_recording_damaged(at->recording, at->chunk)
               : status;
}

// `room` is for as many thoughts as the track has.
static wits_status revive_track(const reading *at, wt_track_kind kind, wt_thought *room,
                                wt_thoughts *thoughts) {
    const wt_diary *diary = &at->mark->reader.diary;
    const wt_entries *entries = &diary->tracks[kind].now;
    wits_status status = room ? WITS_OK : WITS_ERROR_MEMORY;
    for (uint32_t i = 0; i < entries->count && status == WITS_OK; i++) {
        status = revive(at, entries->items[i], &room[i]);
        if (kind == WT_TRACK_DECISIONS) {
            room[i].time = diary->time;
            room[i].order = diary->turn << 16 | i;
        }
    }
    *thoughts = (wt_thoughts){room, status == WITS_OK ? entries->count : 0};
    return status;
}

static wits_status show_track(const reading *at, wt_track_kind kind, wt_thoughts *thoughts) {
    uint32_t count = at->mark->reader.diary.tracks[kind].now.count;
    return revive_track(at, kind, WT_NEW(&at->recording->answer, wt_thought, count), thoughts);
}

static int compare_orders(const void *first, const void *second) {
    const wt_thought *a = first;
    const wt_thought *b = second;
    return (a->order > b->order) - (a->order < b->order);
}

static wits_status show_history(const reading *at, wits_time span, wt_moment *moment) {
    const wt_diary *diary = &at->mark->reader.diary;
    uint32_t in_turn = diary->tracks[WT_TRACK_DECISIONS].now.count;
    wt_thought *history =
        WT_NEW(&at->recording->answer, wt_thought, diary->remembered_count + in_turn);
    if (!history) {
        return WITS_ERROR_MEMORY;
    }
    wits_status status = WITS_OK;
    uint32_t count = 0;
    wits_time since = WT_MAX(diary->time, 0) - span;
    for (uint32_t i = 0; i < diary->remembered.count; i++) {
        for (const wt_entry *entry = diary->remembered.items[i]; entry && status == WITS_OK;
             entry = entry->next) {
            if (span == WITS_NEVER || entry->time >= since) {
                status = revive(at, entry, &history[count++]);
            }
        }
    }
    qsort(history, count, sizeof *history, compare_orders);
    moment->history = (wt_thoughts){history, count + in_turn};
    return status == WITS_OK ? revive_track(at, WT_TRACK_DECISIONS, history + count, &moment->turn)
                             : status;
}

static bool find_own_brain(wt_moment *moment) {
    for (uint32_t i = moment->history.count; i > 0 && !moment->graph; i--) {
        const wt_thought *thought = &moment->history.items[i - 1];
        moment->graph = thought->depth == 0 ? thought->graph : NULL;
    }
    return moment->graph != NULL;
}

static wits_status show_agent(const reading *at, wt_moment *moment) {
    wits_status status = show_history(at, WITS_NEVER, moment);
    status = status == WITS_OK ? show_track(at, WT_TRACK_STATE, &moment->state) : status;
    status = status == WITS_OK ? show_track(at, WT_TRACK_FACTS, &moment->facts) : status;
    status = status == WITS_OK ? show_track(at, WT_TRACK_MAIL, &moment->mail) : status;
    return status == WITS_OK && !find_own_brain(moment) ? WITS_ERROR_NOT_FOUND : status;
}

// Reads up to the agent's turn, and fills in all of the moment but its thoughts.
static wits_status find_turn(wt_recording *recording, uint32_t agent, wt_when *when,
                             wt_moment *moment, reading *at) {
    wt_region_free(&recording->answer);
    *moment = (wt_moment){.agent = wt_recording_agent(recording, agent)};
    if (!moment->agent) {
        return WITS_ERROR_NOT_FOUND;
    }
    // An agent goes at the time of the tick before, in which it is still there to be asked about.
    moment->is_gone = when->time == WITS_NEVER
                          ? when->step > moment->agent->last_step
                          : when->time - WITS_MILLISECONDS(1) >= moment->agent->went;
    when->step = WT_MIN(when->step, moment->agent->last_step);
    uint32_t chunks = chunks_by(recording, *when);
    wits_status status =
        chunks ? read_up_to(recording, chunks - 1, agent, *when, at) : WITS_ERROR_NOT_FOUND;
    if (status == WITS_OK) {
        moment->turn_time = at->mark->reader.diary.time;
        moment->turn_step = at->mark->reader.diary.step;
        moment->time = when->time == WITS_NEVER ? moment->turn_time : when->time;
    }
    return status;
}

wits_status wt_recording_moment(wt_recording *recording, uint32_t agent, wt_when when,
                                wt_moment *moment) {
    reading at;
    wits_status status = find_turn(recording, agent, &when, moment, &at);
    status = status == WITS_OK ? show_agent(&at, moment) : status;
    if (status == WITS_OK) {
        status = read_up_to(recording, chunks_by(recording, when) - 1, WITS_NONE, when, &at);
    }
    return status == WITS_OK ? show_track(&at, WT_TRACK_FACTS, &moment->shared) : status;
}

wits_status wt_recording_lately(wt_recording *recording, uint32_t agent, wt_when when,
                                wits_time span, wt_moment *moment) {
    reading at;
    wits_status status = find_turn(recording, agent, &when, moment, &at);
    status = status == WITS_OK ? show_history(&at, span, moment) : status;
    if (status == WITS_OK && !find_own_brain(moment)) {
        return show_agent(&at, moment);
    }
    return status == WITS_OK ? show_track(&at, WT_TRACK_STATE, &moment->state) : status;
}

wits_status wt_recording_glance(wt_recording *recording, uint32_t agent, wt_when when,
                                wt_moment *moment) {
    reading at;
    wits_status status = find_turn(recording, agent, &when, moment, &at);
    return status == WITS_OK ? show_track(&at, WT_TRACK_STATE, &moment->state) : status;
}

// Each turn's thoughts use the same room.
static wits_status visit_page(reading *at, uint32_t last_step, wt_turn_visitor *visit,
                              void *context) {
    wt_diary_reader *reader = &at->mark->reader;
    WT_ARRAY(wt_thought) room = {0};
    wits_status status = WITS_OK;
    while (status == WITS_OK && wt_diary_read_turn(reader, last_step, WITS_NEVER)) {
        size_t count = reader->diary.tracks[WT_TRACK_DECISIONS].now.count;
        wt_thoughts turn = {0};
        status = WT_RESERVE(at->recording->allocator, &room, count + 1)
                     ? revive_track(at, WT_TRACK_DECISIONS, room.items, &turn)
                     : WITS_ERROR_MEMORY;
        status = status == WITS_OK ? visit(context, reader->diary.step, turn) : status;
    }
    WT_FREE_ARRAY(at->recording->allocator, &room);
    wits_status read = judge(at);
    return status == WITS_OK ? read : status;
}

wits_status wt_recording_turns(wt_recording *recording, uint32_t agent, uint32_t first_step,
                               uint32_t last_step, wt_turn_visitor *visit, void *context) {
    // No agent has a turn in step 0, which is a replay's first frame.
    wt_when before = wt_at_step(WT_MAX(first_step, 1) - 1);
    uint32_t end = chunks_by(recording, wt_at_step(last_step));
    wits_status status = WITS_OK;
    for (uint32_t chunk = WT_MAX(chunks_by(recording, wt_at_step(first_step)), 1) - 1;
         chunk < end && status == WITS_OK; chunk++) {
        reading at;
        status = read_up_to(recording, chunk, agent, before, &at);
        status = status == WITS_OK                ? visit_page(&at, last_step, visit, context)
                 : status == WITS_ERROR_NOT_FOUND ? WITS_OK
                                                  : status;
    }
    return status;
}

typedef struct gathering {
    wt_region *region;
    WT_ARRAY(wt_thought) thoughts;
    size_t value_bytes;
} gathering;

// Turns can share values, so a small file could otherwise ask for any amount of memory.
static wits_status gather(void *context, uint32_t step, wt_thoughts turn) {
    (void)step;
    gathering *all = context;
    for (uint32_t i = 0; i < turn.count && all->thoughts.count < 4 * WT_MOST_IN_TRACK &&
                         all->value_bytes < (size_t)4 * WT_MOST_VALUE_BYTES;
         i++) {
        wt_thought thought = turn.items[i];
        size_t size = wits_value_size(thought.value);
        void *storage = wt_region_alloc(all->region, size, 1);
        if (!storage) {
            return WITS_ERROR_MEMORY;
        }
        all->value_bytes += size;
        thought.value = wt_copy_value(thought.value, storage);
        if (!WT_PUSH(all->region->allocator, &all->thoughts, thought)) {
            return WITS_ERROR_MEMORY;
        }
    }
    return WITS_OK;
}

wits_status wt_recording_thoughts(wt_recording *recording, uint32_t agent, uint32_t step,
                                  wt_thoughts *thoughts) {
    wt_region_free(&recording->answer);
    gathering all = {.region = &recording->answer};
    wits_status status = wt_recording_turns(recording, agent, step, step, gather, &all);
    *thoughts = (wt_thoughts){0};
    if (status == WITS_OK && all.thoughts.count > 0) {
        thoughts->items = wt_region_copy(all.region, all.thoughts.items, all.thoughts.count,
                                         sizeof *thoughts->items);
        thoughts->count = thoughts->items ? all.thoughts.count : 0;
        status = thoughts->items ? WITS_OK : WITS_ERROR_MEMORY;
    }
    WT_FREE_ARRAY(recording->allocator, &all.thoughts);
    return status;
}
