#include "replay/replay.h"

#include <stdio.h>

#include "base/diagnostic.h"
#include "replay/contents.h"

// The chunks of frames, and a place in them.
typedef struct track {
    wt_chunk_list chunks;
    const wt_chunk *open; // Or NULL.
    wt_buffer contents;
    wt_unpacker unpacker;
    uint32_t next_step;
    wt_table tables[WT_FRAME_TABLES];
    wt_region answer; // What the caller was last given.
} track;

struct wt_replay {
    wt_chunk_reader reader;
    FILE *file; // Or NULL.
    wt_region region;
    wt_replay_info info;
    track frames;
    wt_recording *thoughts;
    WT_ARRAY(wits_input) inputs;
    WT_ARRAY(wits_reload) reloads;
    wits_frame frame;
};

static wits_status judge(const wt_replay *replay, const wt_unpacker *unpacker,
                         const wt_chunk *chunk) {
    return wt_chunk_judge(&replay->reader, chunk, unpacker);
}

static wits_status open_for_good(wt_replay *replay, const wt_chunk *chunk, wt_unpacker *unpacker) {
    return wt_chunk_open(&replay->reader, chunk, &replay->region, unpacker);
}

static uint32_t steps_in(const track *steps) {
    const wt_chunk *last =
        steps->chunks.count ? &steps->chunks.items[steps->chunks.count - 1] : NULL;
    return last ? last->first_step + last->step_count : 0;
}

static wits_status extend_track(wt_replay *replay, track *steps, wt_chunk chunk) {
    if (chunk.first_step != steps_in(steps) || chunk.first_step > INT32_MAX ||
        chunk.step_count == 0 || chunk.step_count > WT_MOST_STEPS_IN_CHUNK) {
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
        }
    }
    return status;
}

static wits_status read_header(wt_replay *replay) {
    const wt_chunk *chunk = &replay->reader.chunks.items[0];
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
    if (replay->reader.chunks.count > 0 && replay->reader.chunks.items[0].kind != WT_CHUNK_HEADER) {
        wt_report_file(replay->reader.log, WITS_ERROR, replay->reader.path, "replay-without-frames",
                       "this is a trace, with thoughts but no match; read it with 'wits why'");
        return WITS_ERROR_INPUT;
    }
    if (replay->frames.chunks.count == 0) {
        wt_report_file(replay->reader.log, WITS_ERROR, replay->reader.path, "replay-empty",
                       "this replay was cut off before its first frames; copy or record it again");
        return WITS_ERROR_INPUT;
    }
    replay->info.last_step = steps_in(&replay->frames) - 1;
    replay->info.cut_off = replay->reader.cut_off;
    replay->info.size = replay->reader.storage.size;
    status = wt_recording_open_chunks(&replay->reader, &replay->thoughts);
    replay->info.has_thoughts = status == WITS_OK && !wt_recording_about(replay->thoughts).is_empty;
    status = status == WITS_OK ? read_header(replay) : status;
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
        .frames = empty};
    wits_status status = read_outline(*replay);
    if (status != WITS_OK) {
        wt_replay_close(*replay);
        *replay = NULL;
    }
    return status;
}

wits_status wt_replay_open_file(wits_runtime *runtime, const char *path, wits_log log,
                                wt_replay **replay) {
    *replay = NULL;
    wt_storage storage = {0};
    wits_status status = wt_storage_open_file(path, log, &storage);
    status = status == WITS_OK ? wt_replay_open(runtime, storage, path, log, replay) : status;
    if (*replay) {
        (*replay)->file = storage.context;
    } else if (storage.context) {
        fclose(storage.context);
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
    wt_recording_close(replay->thoughts);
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

wt_recording *wt_replay_recording(wt_replay *replay) {
    return replay->thoughts;
}

wits_status wt_replay_thoughts(wt_replay *replay, uint32_t step, uint32_t body,
                               const wt_thought **thoughts, uint32_t *count) {
    const wt_replay_info *info = &replay->info;
    wt_thoughts found = {0};
    bool has_step = info->has_thoughts && step <= info->last_step;
    wits_status status = has_step && body < info->standing->agent_count
                             ? wt_recording_thoughts(replay->thoughts, body, step, &found)
                             : WITS_ERROR_NOT_FOUND;
    *thoughts = found.items;
    *count = found.count;
    return status;
}
