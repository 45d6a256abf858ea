#include "replay/replay.h"

#include <errno.h>
#include <stdio.h>

#include "base/diagnostic.h"
#include "replay/contents.h"

enum {
    MOST_STEPS_IN_CHUNK = 1 << 12
};

// The chunks of one kind that follow the steps, and a place in them.
typedef struct track {
    wt_chunk_list chunks;
    const wt_chunk *open; // Or NULL.
    wt_buffer contents;
    wt_unpacker unpacker;
    uint32_t next_step;
    wt_table tables[WITS_ARENA_MAX_AGENTS];
    wits_time time;
    wt_region answer; // What the caller was last given.
} track;

typedef struct stored_brain {
    wt_chunk chunk;
    const wits_graph *graph; // NULL until it is needed.
} stored_brain;

struct wt_replay {
    wt_chunk_reader reader;
    FILE *file; // Or NULL.
    wt_region region;
    wt_replay_info info;
    track frames;
    track thoughts;
    WT_ARRAY(stored_brain) brains;
    WT_ARRAY(wits_input) inputs;
    WT_ARRAY(wits_reload) reloads;
    wits_frame frame;
};

static wits_status judge(const wt_replay *replay, const wt_unpacker *unpacker,
                         const wt_chunk *chunk) {
    wits_status status = wt_unpacker_status(unpacker);
    return status == WITS_ERROR_INPUT ? wt_chunk_damaged(&replay->reader, chunk->offset) : status;
}

// Opens a copy of a chunk's contents that lasts as long as the replay.
static wits_status open_for_good(wt_replay *replay, const wt_chunk *chunk, wt_unpacker *unpacker) {
    wt_buffer contents = wt_buffer_make(replay->reader.allocator);
    wits_status status = wt_chunk_read(&replay->reader, chunk, &contents);
    if (status == WITS_OK) {
        wt_buffer kept = {.size = contents.size};
        kept.bytes = wt_region_text(&replay->region, contents.bytes, contents.size);
        wt_unpacker_open(unpacker, replay->reader.allocator, &kept);
        status = kept.bytes ? WITS_OK : WITS_ERROR_MEMORY;
    }
    wt_buffer_free(&contents);
    return status;
}

static uint32_t steps_in(const track *steps) {
    const wt_chunk *last =
        steps->chunks.count ? &steps->chunks.items[steps->chunks.count - 1] : NULL;
    return last ? last->first_step + last->step_count : 0;
}

static wits_status extend_track(wt_replay *replay, track *steps, wt_chunk chunk) {
    if (chunk.first_step != steps_in(steps) || chunk.first_step > INT32_MAX ||
        chunk.step_count == 0 || chunk.step_count > MOST_STEPS_IN_CHUNK) {
        return wt_chunk_damaged(&replay->reader, chunk.offset);
    }
    return WT_PUSH(replay->reader.allocator, &steps->chunks, chunk) ? WITS_OK : WITS_ERROR_MEMORY;
}

// Kinds that this release does not know are passed over.
static wits_status sort_chunks(wt_replay *replay) {
    wits_status status = WITS_OK;
    for (uint32_t i = 0; i < replay->reader.chunks.count && status == WITS_OK; i++) {
        wt_chunk chunk = replay->reader.chunks.items[i];
        if (chunk.kind == WT_CHUNK_FRAMES) {
            status = extend_track(replay, &replay->frames, chunk);
        } else if (chunk.kind == WT_CHUNK_THOUGHTS) {
            status = extend_track(replay, &replay->thoughts, chunk);
        } else if (chunk.kind == WT_CHUNK_BRAIN &&
                   !WT_PUSH(replay->reader.allocator, &replay->brains,
                            ((stored_brain){chunk, NULL}))) {
            status = WITS_ERROR_MEMORY;
        }
    }
    return status;
}

static wits_status read_header(wt_replay *replay) {
    const wt_chunk *chunk = &replay->reader.chunks.items[0];
    if (chunk->kind != WT_CHUNK_HEADER) {
        return wt_chunk_damaged(&replay->reader, chunk->offset);
    }
    wt_unpacker unpacker = {0};
    wits_status status = open_for_good(replay, chunk, &unpacker);
    if (status == WITS_OK) {
        wt_unpack_header(&unpacker, &replay->region, &replay->info.header);
        status = judge(replay, &unpacker, chunk);
    }
    wt_unpacker_free(&unpacker);
    return status;
}

static wits_status add_inputs(wt_replay *replay, const wt_chunk *chunk) {
    wt_unpacker unpacker = {0};
    const wits_input *inputs = NULL;
    uint32_t count = 0;
    wits_status status = open_for_good(replay, chunk, &unpacker);
    if (status == WITS_OK) {
        inputs = wt_unpack_inputs(&unpacker, &replay->region, &count);
        status = judge(replay, &unpacker, chunk);
    }
    for (uint32_t i = 0; status == WITS_OK && i < count; i++) {
        if (!WT_PUSH(replay->reader.allocator, &replay->inputs, inputs[i])) {
            status = WITS_ERROR_MEMORY;
        }
    }
    wt_unpacker_free(&unpacker);
    return status;
}

static wits_status add_reload(wt_replay *replay, const wt_chunk *chunk) {
    wt_unpacker unpacker = {0};
    wits_status status = open_for_good(replay, chunk, &unpacker);
    if (status == WITS_OK) {
        wits_reload reload = wt_unpack_reload(&unpacker, &replay->region);
        status = WT_PUSH(replay->reader.allocator, &replay->reloads, reload)
                     ? judge(replay, &unpacker, chunk)
                     : WITS_ERROR_MEMORY;
    }
    wt_unpacker_free(&unpacker);
    return status;
}

// They and the reloads join the setup, so that it plays the same match.
static wits_status read_inputs(wt_replay *replay) {
    wits_status status = WITS_OK;
    for (uint32_t i = 0; i < replay->reader.chunks.count && status == WITS_OK; i++) {
        const wt_chunk *chunk = &replay->reader.chunks.items[i];
        status = chunk->kind == WT_CHUNK_INPUTS   ? add_inputs(replay, chunk)
                 : chunk->kind == WT_CHUNK_RELOAD ? add_reload(replay, chunk)
                                                  : WITS_OK;
    }
    replay->info.header.setup.reloads = replay->reloads.items;
    replay->info.header.setup.reload_count = replay->reloads.count;
    replay->info.header.setup.inputs = replay->inputs.items;
    replay->info.header.setup.input_count = replay->inputs.count;
    return status;
}

// The standing follows the frames of a chunk.
static wits_status read_standing(wt_replay *replay) {
    track *frames = &replay->frames;
    const wt_chunk *chunk = &frames->chunks.items[frames->chunks.count - 1];
    wt_unpacker *unpacker = &frames->unpacker;
    wits_status status = open_for_good(replay, chunk, unpacker);
    if (status != WITS_OK) {
        return status;
    }
    for (uint32_t i = 0; i < chunk->step_count; i++) {
        wt_unpack_frame_tables(unpacker, frames->tables);
    }
    replay->info.standing = wt_unpack_standing(unpacker, &replay->region);
    return judge(replay, unpacker, chunk);
}

static wits_status read_outline(wt_replay *replay) {
    wits_status status = wt_chunk_list_all(&replay->reader);
    status = status == WITS_OK ? sort_chunks(replay) : status;
    if (status != WITS_OK) {
        return status;
    }
    if (replay->frames.chunks.count == 0) {
        wt_report_file(replay->reader.log, WITS_ERROR, replay->reader.path, "replay-empty",
                       "this replay was cut off before its first frames; copy or record it again");
        return WITS_ERROR_INPUT;
    }
    replay->info.last_step = steps_in(&replay->frames) - 1;
    replay->info.cut_off = replay->reader.cut_off;
    replay->info.has_thoughts = replay->thoughts.chunks.count > 0;
    replay->info.size = replay->reader.storage.size;
    status = read_header(replay);
    status = status == WITS_OK ? read_inputs(replay) : status;
    return status == WITS_OK ? read_standing(replay) : status;
}

wits_status wt_replay_open(wits_runtime *runtime, wt_storage storage, const char *path,
                           wits_log log, wt_replay **replay) {
    const wits_allocator *allocator = &runtime->allocator;
    *replay = wt_alloc(allocator, sizeof **replay);
    if (!*replay) {
        return WITS_ERROR_MEMORY;
    }
    track empty = {.contents = wt_buffer_make(allocator), .answer = wt_region_make(allocator)};
    **replay = (wt_replay){
        .reader = {.allocator = allocator, .storage = storage, .path = path, .log = log},
        .region = wt_region_make(allocator),
        .frames = empty,
        .thoughts = empty};
    wits_status status = read_outline(*replay);
    if (status != WITS_OK) {
        wt_replay_close(*replay);
        *replay = NULL;
    }
    return status;
}

// The offset fits a long, because the size came from ftell.
static bool read_file(void *file, uint64_t offset, void *bytes, size_t size) {
    return fseek(file, (long)offset, SEEK_SET) == 0 && fread(bytes, 1, size, file) == size;
}

wits_status wt_replay_open_file(wits_runtime *runtime, const char *path, wits_log log,
                                wt_replay **replay) {
    *replay = NULL;
    FILE *file = fopen(path, "rb");
    if (!file && errno == ENOENT) {
        wt_report_file(log, WITS_ERROR, path, "file-not-found", "there is no such file");
        return WITS_ERROR_NOT_FOUND;
    }
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    wits_status status = WITS_ERROR_FILE;
    if (size < 0) {
        wt_report_file(log, WITS_ERROR, path, "file-unreadable",
                       "cannot read this: is it a file, and may you open it?");
    } else {
        wt_storage storage = {read_file, file, (uint64_t)size};
        status = wt_replay_open(runtime, storage, path, log, replay);
    }
    if (*replay) {
        (*replay)->file = file;
    } else if (file) {
        fclose(file);
    }
    return status;
}

static void free_track(const wits_allocator *allocator, track *steps) {
    for (size_t i = 0; i < WT_COUNT(steps->tables); i++) {
        WT_FREE_ARRAY(allocator, &steps->tables[i]);
    }
    WT_FREE_ARRAY(allocator, &steps->chunks);
    wt_buffer_free(&steps->contents);
    wt_unpacker_free(&steps->unpacker);
    wt_region_free(&steps->answer);
}

void wt_replay_close(wt_replay *replay) {
    if (!replay) {
        return;
    }
    const wits_allocator *allocator = replay->reader.allocator;
    if (replay->file) {
        fclose(replay->file);
    }
    free_track(allocator, &replay->frames);
    free_track(allocator, &replay->thoughts);
    WT_FREE_ARRAY(allocator, &replay->brains);
    WT_FREE_ARRAY(allocator, &replay->inputs);
    WT_FREE_ARRAY(allocator, &replay->reloads);
    WT_FREE_ARRAY(allocator, &replay->reader.chunks);
    wt_region_free(&replay->region);
    wt_free(allocator, replay, sizeof *replay);
}

const wt_replay_info *wt_replay_about(const wt_replay *replay) {
    return &replay->info;
}

wits_status wt_replay_verify(wt_replay *replay) {
    wt_buffer contents = wt_buffer_make(replay->reader.allocator);
    wits_status status = WITS_OK;
    for (uint32_t i = 0; i < replay->reader.chunks.count && status == WITS_OK; i++) {
        status = wt_chunk_read(&replay->reader, &replay->reader.chunks.items[i], &contents);
    }
    wt_buffer_free(&contents);
    return status;
}

static const wt_chunk *chunk_with_step(const track *steps, uint32_t step) {
    uint32_t low = 0;
    for (uint32_t high = steps->chunks.count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(steps->chunks.items[middle].first_step <= step ? &low : &high) = middle;
    }
    return &steps->chunks.items[low];
}

// Makes ready to read on to `step`, going back to the start of its chunk if need be.
static wits_status approach(wt_replay *replay, track *steps, uint32_t step) {
    const wt_chunk *chunk = chunk_with_step(steps, step);
    wt_region_free(&steps->answer);
    if (chunk == steps->open && step + 1 >= steps->next_step && !steps->unpacker.decoder.failed) {
        return WITS_OK;
    }
    steps->open = NULL;
    wits_status status = wt_chunk_read(&replay->reader, chunk, &steps->contents);
    if (status != WITS_OK) {
        return status;
    }
    wt_unpacker_open(&steps->unpacker, replay->reader.allocator, &steps->contents);
    for (size_t i = 0; i < WT_COUNT(steps->tables); i++) {
        steps->tables[i].count = 0;
    }
    steps->open = chunk;
    steps->next_step = chunk->first_step;
    steps->time = 0;
    return WITS_OK;
}

wits_status wt_replay_frame(wt_replay *replay, uint32_t step, const wits_frame **frame) {
    track *frames = &replay->frames;
    wits_status status =
        step > replay->info.last_step ? WITS_ERROR_NOT_FOUND : approach(replay, frames, step);
    if (status != WITS_OK) {
        return status;
    }
    for (; frames->next_step <= step; frames->next_step++) {
        wt_unpack_frame_tables(&frames->unpacker, frames->tables);
    }
    replay->frame = (wits_frame){.step = step, .seconds = (double)step / replay->info.header.rate};
    wt_unpack_frame(&frames->unpacker, frames->tables, replay->info.standing, &frames->answer,
                    &replay->frame);
    *frame = &replay->frame;
    return judge(replay, &frames->unpacker, frames->open);
}

static wits_status need_graph(wt_replay *replay, stored_brain *brain) {
    if (brain->graph) {
        return WITS_OK;
    }
    wt_unpacker unpacker = {0};
    wits_status status = open_for_good(replay, &brain->chunk, &unpacker);
    if (status == WITS_OK) {
        const wits_graph *graph = wt_unpack_graph(&unpacker, &replay->region);
        status = judge(replay, &unpacker, &brain->chunk);
        brain->graph = status == WITS_OK ? graph : NULL;
    }
    wt_unpacker_free(&unpacker);
    return status;
}

static wits_status unpack_value(wt_region *region, wt_blob packed, wits_value *value) {
    *value = wits_nil();
    if (packed.size == 0) {
        return WITS_OK;
    }
    uint32_t capacity = 3 * (uint32_t)packed.size;
    wits_scratch scratch = {WT_NEW(region, uint64_t, capacity), capacity, 0};
    size_t used = 0;
    return scratch.cells ? wits_value_unpack(packed.bytes, packed.size, &used, &scratch, value)
                         : WITS_ERROR_MEMORY;
}

static wits_status revive(wt_replay *replay, const wt_stored_thought *stored, wt_thought *thought) {
    track *thoughts = &replay->thoughts;
    *thought =
        (wt_thought){.kind = (wits_trace_kind)stored->kind,
                     .time = (wits_time)((uint64_t)thoughts->time - (uint64_t)stored->earlier),
                     .depth = stored->depth,
                     .detail = stored->detail};
    if (stored->brain > 0 && stored->brain <= replay->brains.count) {
        stored_brain *brain = &replay->brains.items[stored->brain - 1];
        wits_status status = need_graph(replay, brain);
        if (status != WITS_OK) {
            return status;
        }
        thought->graph = brain->graph;
    }
    if (thought->graph && stored->node < thought->graph->node_count) {
        thought->node = &thought->graph->nodes[stored->node];
    }
    bool sound = (thought->graph || !stored->brain) && (thought->node || stored->node == WITS_NONE);
    wits_status status =
        sound ? unpack_value(&thoughts->answer, stored->value, &thought->value) : WITS_ERROR_INPUT;
    return status == WITS_OK || status == WITS_ERROR_MEMORY
               ? status
               : wt_chunk_damaged(&replay->reader, thoughts->open->offset);
}

static wits_status revive_all(wt_replay *replay, const wt_stored_thought *stored, uint32_t count,
                              const wt_thought **revived) {
    wt_thought *thoughts = WT_NEW(&replay->thoughts.answer, wt_thought, count);
    wits_status status = thoughts ? WITS_OK : WITS_ERROR_MEMORY;
    size_t value_bytes = 0;
    for (uint32_t i = 0; i < count && status == WITS_OK; i++) {
        // Thoughts can share one packed value, so a small file could ask for any amount of memory.
        value_bytes += stored[i].value.size;
        status = value_bytes > WT_MOST_VALUE_BYTES
                     ? wt_chunk_damaged(&replay->reader, replay->thoughts.open->offset)
                     : revive(replay, &stored[i], &thoughts[i]);
    }
    *revived = thoughts;
    return status;
}

wits_status wt_replay_thoughts(wt_replay *replay, uint32_t step, uint32_t body,
                               const wt_thought **thoughts, uint32_t *count) {
    track *steps = &replay->thoughts;
    uint32_t body_count = replay->info.standing->agent_count;
    *thoughts = NULL;
    *count = 0;
    if (step > replay->info.last_step || step >= steps_in(steps) || body >= body_count) {
        return WITS_ERROR_NOT_FOUND;
    }
    wits_status status = approach(replay, steps, step);
    if (status != WITS_OK) {
        return status;
    }
    wt_unpacker *unpacker = &steps->unpacker;
    for (; steps->next_step <= step; steps->next_step++) {
        steps->time =
            (wits_time)((uint64_t)steps->time + (uint64_t)wt_get_signed(&unpacker->decoder));
        for (uint32_t i = 0; i < body_count; i++) {
            wt_unpack_table(unpacker, &wt_thought_layout, &steps->tables[i]);
        }
    }
    uint32_t stored_count = 0;
    const wt_stored_thought *stored = wt_unpack_rows(
        unpacker, &wt_thought_layout, &steps->tables[body], &steps->answer, &stored_count);
    status = judge(replay, unpacker, steps->open);
    if (status == WITS_OK && stored_count > 0) {
        status = revive_all(replay, stored, stored_count, thoughts);
    }
    *count = status == WITS_OK ? stored_count : 0;
    return status;
}
