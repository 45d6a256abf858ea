// Opens a recording, and finds its agents, brains and pages.
#include "base/runtime.h"
#include "replay/recording_parts.h"
#include "replay/rosters.h"

enum {
    DEEPEST_CALL = 200
};

typedef struct wt_recorded_brain {
    wits_graph graph; // First, so that a graph leads back here.
    uint32_t number;
    const wits_graph **callees; // By node.
} wt_recorded_brain;

static wt_recording *make_recording(const wits_allocator *allocator) {
    wt_recording *recording = wt_calloc(allocator, 1, sizeof *recording);
    if (recording) {
        recording->allocator = allocator;
        recording->region = recording->answer = wt_region_make(allocator);
        recording->open_chunks[0] = recording->open_chunks[1] =
            (wt_open_chunk){wt_buffer_make(allocator), WITS_NONE};
        for (size_t i = 0; i < WT_COUNT(recording->bookmarks); i++) {
            recording->bookmarks[i].reader.diary.allocator = allocator;
        }
    }
    return recording;
}

void wt_recording_close(wt_recording *recording) {
    if (!recording) {
        return;
    }
    const wits_allocator *allocator = recording->allocator;
    if (recording->stream) {
        fclose(recording->stream);
    }
    for (size_t i = 0; i < WT_COUNT(recording->bookmarks); i++) {
        wt_diary_reader_free(&recording->bookmarks[i].reader);
    }
    WT_FREE_ARRAY(allocator, &recording->thought_chunks);
    WT_FREE_ARRAY(allocator, &recording->brain_chunks);
    WT_FREE_ARRAY(allocator, &recording->cast);
    WT_FREE_ARRAY(allocator, &recording->own_file.chunks);
    WT_FREE_ARRAY(allocator, &recording->brains);
    wt_buffer_free(&recording->open_chunks[0].contents);
    wt_buffer_free(&recording->open_chunks[1].contents);
    wt_region_free(&recording->region);
    wt_region_free(&recording->answer);
    wt_free(allocator, recording, sizeof *recording);
}

wits_status wt_recording_damaged(const wt_recording *recording, const wt_chunk *chunk) {
    return recording->file ? wt_chunk_damaged(recording->file, chunk->offset) : WITS_ERROR_INPUT;
}

// A later row for the same agent replaces the earlier.
static wits_status enrol(wt_recording *recording, const wt_recorded_agent *agent) {
    uint32_t count = recording->cast.count;
    uint32_t place = wt_cast_place(recording->cast.items, count, agent->number);
    if (place == count || recording->cast.items[place].number != agent->number) {
        if (!WT_PUSH(recording->allocator, &recording->cast, *agent)) {
            return WITS_ERROR_MEMORY;
        }
        wt_recorded_agent *at = recording->cast.items + place;
        memmove(at + 1, at, (count - place) * sizeof *at);
    }
    recording->cast.items[place] = *agent;
    return WITS_OK;
}

static wits_status read_cast(wt_recording *recording, const wt_chunk *chunk) {
    wt_unpacker unpacker = {0};
    const wt_recorded_agent *agents = NULL;
    uint32_t count = 0;
    wits_status status = wt_chunk_open(recording->file, chunk, &recording->region, &unpacker);
    if (status == WITS_OK) {
        agents = wt_unpack_cast(&unpacker, &recording->region, &count);
        status = wt_chunk_judge(recording->file, chunk, &unpacker);
    }
    for (uint32_t i = 0; i < count && status == WITS_OK; i++) {
        status = enrol(recording, &agents[i]);
    }
    wt_unpacker_free(&unpacker);
    return status;
}

static bool may_follow(const wt_chunk_list *chunks, const wt_chunk *chunk) {
    const wt_chunk *last = chunks->count ? &chunks->items[chunks->count - 1] : NULL;
    return chunk->step_count > 0 && chunk->step_count <= WT_MOST_STEPS_IN_CHUNK &&
           chunk->step_count < WITS_NONE - chunk->first_step &&
           chunk->first_time >= (last ? last->last_time : 0) &&
           chunk->last_time >= chunk->first_time && chunk->last_time < WITS_NEVER &&
           (!last || chunk->first_step == last->first_step + last->step_count);
}

static wits_status sort_chunks(wt_recording *recording) {
    wits_status status = WITS_OK;
    for (uint32_t i = 0; i < recording->file->chunks.count && status == WITS_OK; i++) {
        const wt_chunk *chunk = &recording->file->chunks.items[i];
        wt_chunk_list *list = chunk->kind == WT_CHUNK_THOUGHTS ? &recording->thought_chunks
                              : chunk->kind == WT_CHUNK_BRAIN  ? &recording->brain_chunks
                                                               : NULL;
        if (chunk->kind == WT_CHUNK_CAST) {
            status = read_cast(recording, chunk);
        } else if (chunk->kind == WT_CHUNK_THOUGHTS && !may_follow(list, chunk)) {
            status = wt_recording_damaged(recording, chunk);
        } else if (list && !WT_PUSH(recording->allocator, list, *chunk)) {
            status = WITS_ERROR_MEMORY;
        }
    }
    return status;
}

static wits_status keep_if_sound(wt_recording **recording, wits_status status) {
    if (status != WITS_OK) {
        wt_recording_close(*recording);
        *recording = NULL;
    }
    return status;
}

wits_status wt_recording_open_chunks(const wt_chunk_reader *reader, wt_recording **recording) {
    *recording = make_recording(reader->allocator);
    if (!*recording) {
        return WITS_ERROR_MEMORY;
    }
    (*recording)->file = reader;
    return keep_if_sound(recording, sort_chunks(*recording));
}

wits_status wt_recording_open(wits_runtime *runtime, wt_storage storage, const char *path,
                              wits_log log, wt_recording **recording) {
    *recording = make_recording(&runtime->allocator);
    if (!*recording) {
        return WITS_ERROR_MEMORY;
    }
    wt_chunk_reader *file = &(*recording)->own_file;
    *file = (wt_chunk_reader){
        .allocator = &runtime->allocator, .storage = storage, .path = path, .log = log};
    (*recording)->file = file;
    wits_status status = wt_chunk_list_all(file);
    return keep_if_sound(recording, status == WITS_OK ? sort_chunks(*recording) : status);
}

wits_status wt_recording_open_file(wits_runtime *runtime, const char *path, wits_log log,
                                   wt_recording **recording) {
    wt_storage storage = {0};
    *recording = NULL;
    wits_status status = wt_storage_open_file(path, log, &storage);
    status = status == WITS_OK ? wt_recording_open(runtime, storage, path, log, recording) : status;
    if (*recording) {
        (*recording)->stream = storage.context;
    } else if (storage.context) {
        fclose(storage.context);
    }
    return status;
}

wits_status wt_recording_open_live(wits_recorder *recorder, wt_recording **recording) {
    *recording = make_recording(recorder->allocator);
    if (!*recording) {
        return WITS_ERROR_MEMORY;
    }
    (*recording)->journal = recorder;
    return WITS_OK;
}

uint32_t wt_recording_chunk_count(const wt_recording *recording) {
    const wits_recorder *journal = recording->journal;
    return journal ? journal->kept.count + (journal->head.step_count > 0)
                   : recording->thought_chunks.count;
}

const wt_chunk *wt_recording_chunk(const wt_recording *recording, uint32_t index) {
    const wits_recorder *journal = recording->journal;
    if (!journal) {
        return &recording->thought_chunks.items[index];
    }
    return index < journal->kept.count ? &journal->kept.items[index].head : &journal->head;
}

wt_recording_info wt_recording_about(const wt_recording *recording) {
    const wits_recorder *journal = recording->journal;
    const wt_chunk_reader *file = recording->file;
    uint32_t count = wt_recording_chunk_count(recording);
    wt_recording_info info = {
        .is_empty = count == 0,
        .is_replay = journal ? journal->paced
                             : file->chunks.count && file->chunks.items[0].kind == WT_CHUNK_HEADER,
        .cut_off = !journal && file->cut_off,
        .agents = journal ? journal->cast.items : recording->cast.items,
        .agent_count = journal ? journal->cast.count : recording->cast.count,
        .brain_count = journal ? journal->brains.count : recording->brain_chunks.count};
    if (count > 0) {
        const wt_chunk *first = wt_recording_chunk(recording, 0);
        const wt_chunk *last = wt_recording_chunk(recording, count - 1);
        info.first_step = first->first_step;
        info.first_time = first->first_time;
        info.last_step = last->first_step + last->step_count - 1;
        info.last_time = last->last_time;
    }
    return info;
}

const wt_recorded_agent *wt_recording_agent(const wt_recording *recording, uint32_t number) {
    wt_recording_info info = wt_recording_about(recording);
    uint32_t place = wt_cast_place(info.agents, info.agent_count, number);
    return place < info.agent_count && info.agents[place].number == number ? &info.agents[place]
                                                                           : NULL;
}

const wt_recorded_agent *wt_recording_find(const wt_recording *recording, const char *name,
                                           wt_when when) {
    wt_recording_info info = wt_recording_about(recording);
    const wt_recorded_agent *found = NULL;
    for (uint32_t i = 0; i < info.agent_count; i++) {
        if (strcmp(info.agents[i].name, name) == 0 &&
            (!found ||
             (info.agents[i].came <= when.time && info.agents[i].first_step <= when.step))) {
            found = &info.agents[i];
        }
    }
    return found;
}

static wits_status growing_page(wits_recorder *journal, uint32_t agent, wt_blob *page) {
    wt_journal_settle(journal);
    uint32_t place = wt_cast_place(journal->cast.items, journal->cast.count, agent);
    bool is_cast = place < journal->cast.count && journal->cast.items[place].number == agent;
    const wt_scribe *scribe = agent == WITS_NONE ? &journal->crowd
                              : is_cast          ? journal->scribes.items[place]
                                                 : NULL;
    if (!scribe || journal->status == WITS_ERROR_MEMORY) {
        return scribe ? WITS_ERROR_MEMORY : WITS_ERROR_NOT_FOUND;
    }
    *page = (wt_blob){scribe->writer.page.bytes, scribe->writer.page.size};
    return WITS_OK;
}

wits_status wt_recording_page(wt_recording *recording, uint32_t chunk, uint32_t agent,
                              wt_blob *page) {
    wits_recorder *journal = recording->journal;
    if (journal && chunk == journal->kept.count) {
        return growing_page(journal, agent, page);
    }
    const wt_chunk *head = wt_recording_chunk(recording, chunk);
    wt_open_chunk *open = &recording->open_chunks[chunk % 2];
    wt_buffer *contents = &open->contents;
    if (open->first_step != head->first_step) {
        wits_status status = journal ? wt_journal_read_kept(&journal->kept.items[chunk], contents)
                                     : wt_chunk_read(recording->file, head, contents);
        open->first_step = status == WITS_OK ? head->first_step : WITS_NONE;
        if (status != WITS_OK) {
            return status;
        }
    }
    wt_decoder pages = wt_decoder_make(contents->bytes, contents->size);
    for (uint32_t owner = 0; wt_next_page(&pages, &owner, page);) {
        if (owner == agent) {
            return WITS_OK;
        }
    }
    return pages.failed ? wt_recording_damaged(recording, head) : WITS_ERROR_NOT_FOUND;
}

static wits_status need_brain(wt_recording *recording, uint32_t number, uint32_t depth,
                              const wits_graph **graph);

// A brain calls only those before it. One that was left out is as good as a host's action.
static wits_status link_callees(wt_recording *recording, wt_recorded_brain *brain,
                                const uint32_t *numbers, uint32_t depth) {
    wits_status status = WITS_OK;
    for (uint32_t i = 0; i < brain->graph.node_count && status == WITS_OK; i++) {
        if (numbers[i] > 0 && numbers[i] < brain->number && depth < DEEPEST_CALL) {
            status = need_brain(recording, numbers[i], depth + 1, &brain->callees[i]);
            status = status == WITS_ERROR_NOT_FOUND ? WITS_OK : status;
        }
    }
    return status;
}

static wits_status unpack_brain(wt_recording *recording, uint32_t number, const wits_graph **graph,
                                const uint32_t **callees) {
    wt_unpacker unpacker = {0};
    const wt_chunk *chunk = recording->journal ? NULL : &recording->brain_chunks.items[number - 1];
    wits_status status = WITS_OK;
    if (!recording->journal) {
        status = wt_chunk_open(recording->file, chunk, &recording->region, &unpacker);
    } else {
        wt_unpacker_open(&unpacker, recording->allocator,
                         &recording->journal->brains.items[number - 1].packed);
    }
    if (status == WITS_OK && unpacker.decoder.left == 0 && !unpacker.decoder.failed) {
        status = WITS_ERROR_NOT_FOUND;
    } else if (status == WITS_OK) {
        *graph = wt_unpack_brain(&unpacker, &recording->region, callees);
        status = chunk ? wt_chunk_judge(recording->file, chunk, &unpacker)
                       : wt_unpacker_status(&unpacker);
    }
    wt_unpacker_free(&unpacker);
    return status;
}

static wits_status need_brain(wt_recording *recording, uint32_t number, uint32_t depth,
                              const wits_graph **graph) {
    while (recording->brains.count < number) {
        if (!WT_PUSH(recording->allocator, &recording->brains, NULL)) {
            return WITS_ERROR_MEMORY;
        }
    }
    if (!recording->brains.items[number - 1]) {
        const wits_graph *stored = NULL;
        const uint32_t *callees = NULL;
        wits_status status = unpack_brain(recording, number, &stored, &callees);
        if (status != WITS_OK || !stored) {
            return status;
        }
        wt_recorded_brain *brain = WT_NEW(&recording->region, wt_recorded_brain, 1);
        const wits_graph **links =
            WT_NEW(&recording->region, const wits_graph *, stored->node_count);
        if (!brain || !links) {
            return WITS_ERROR_MEMORY;
        }
        *brain = (wt_recorded_brain){*stored, number, links};
        status = link_callees(recording, brain, callees, depth);
        if (status != WITS_OK) {
            return status;
        }
        recording->brains.items[number - 1] = brain;
    }
    *graph = &recording->brains.items[number - 1]->graph;
    return WITS_OK;
}

wits_status wt_recording_brain(wt_recording *recording, uint32_t number, const wits_graph **graph) {
    uint32_t count =
        recording->journal ? recording->journal->brains.count : recording->brain_chunks.count;
    *graph = NULL;
    return number > 0 && number <= count ? need_brain(recording, number, 0, graph)
                                         : WITS_ERROR_NOT_FOUND;
}

uint32_t wt_recorded_number(const wits_graph *graph) {
    return ((const wt_recorded_brain *)graph)->number;
}

const wits_graph *wt_recorded_callee(const wits_graph *graph, const wits_node *node) {
    return ((const wt_recorded_brain *)graph)->callees[node - graph->nodes];
}
