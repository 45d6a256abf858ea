#include "replay/recorder.h"

#include "base/runtime.h"
#include "replay/contents.h"
#include "replay/journal.h"

enum {
    // A chunk that has grown this large ends early.
    AMPLE_CHUNK = 4 << 20
};

struct wt_recorder {
    const wits_allocator *allocator;
    wits_status status;
    wt_chunk_writer writer;
    uint32_t first_step; // Of the chunks being built.
    uint32_t step_count;

    wt_packer frames;
    wt_table frame_tables[WT_FRAME_TABLES];
    WT_ARRAY(wits_input) inputs;
    wt_region input_texts;
    const wits_match_def *setup; // The match's own, which its reloads join.
    uint32_t written_reloads;

    bool tracing;
    wits_recorder *journal;
};

wits_status wt_recorder_create(wits_runtime *runtime, wits_sink sink, wt_recorder **recorder) {
    const wits_allocator *allocator = &runtime->allocator;
    *recorder = wt_alloc(allocator, sizeof **recorder);
    if (!*recorder) {
        return WITS_ERROR_MEMORY;
    }
    **recorder = (wt_recorder){.allocator = allocator,
                               .writer = {.allocator = allocator, .sink = sink},
                               .frames = wt_packer_make(allocator),
                               .input_texts = wt_region_make(allocator)};
    wits_status status = wt_journal_create_paced(runtime, &(*recorder)->journal);
    if (status != WITS_OK) {
        wt_recorder_destroy(*recorder);
        *recorder = NULL;
    }
    return status;
}

void wt_recorder_detach(wt_recorder *recorder) {
    if (recorder) {
        wits_recorder_finish(recorder->journal);
        recorder->status = WITS_ERROR_STALE;
    }
}

void wt_recorder_destroy(wt_recorder *recorder) {
    if (!recorder) {
        return;
    }
    const wits_allocator *allocator = recorder->allocator;
    wits_recorder_destroy(recorder->journal);
    for (int i = 0; i < WT_FRAME_TABLES; i++) {
        WT_FREE_ARRAY(allocator, &recorder->frame_tables[i]);
    }
    WT_FREE_ARRAY(allocator, &recorder->inputs);
    wt_region_free(&recorder->input_texts);
    WT_FREE_ARRAY(allocator, &recorder->writer.chunks);
    wt_packer_free(&recorder->frames);
    wt_free(allocator, recorder, sizeof *recorder);
}

void wt_recorder_attach(wt_recorder *recorder, wits_match_def *def) {
    recorder->tracing = true;
    def->tracer = wits_recorder_tracer(recorder->journal);
    // Senses that no brain asked for would treble the size of a replay.
    def->traced_state |= WITS_STATE_EVERYTHING & ~(1U << WITS_STATE_SENSE);
    def->traced_inputs = WT_MAX(def->traced_inputs, WITS_INPUTS_SENSES);
}

void wt_recorder_meet(wt_recorder *recorder, const wits_brain *brain) {
    wt_journal_meet(recorder->journal, brain);
}

wits_status wt_recorder_open_live(wt_recorder *recorder, wt_recording **recording) {
    recorder->journal->def.keep_ticks = WITS_NONE;
    recorder->journal->def.keep_bytes = UINT64_MAX;
    return wt_recording_open_live(recorder->journal, recording);
}

// Empties the packer.
static void write_chunk(wt_recorder *recorder, wt_chunk chunk, wt_packer *packer) {
    if (recorder->status == WITS_OK) {
        recorder->status = wt_chunk_write_packed(&recorder->writer, chunk, packer);
    }
}

static void write_reloads(wt_recorder *recorder, wt_chunk chunk, wt_packer *packer) {
    const wits_match_def *setup = recorder->setup;
    chunk.kind = WT_CHUNK_RELOAD;
    while (recorder->status == WITS_OK && recorder->written_reloads < setup->reload_count &&
           setup->reloads[recorder->written_reloads].step < chunk.first_step + chunk.step_count) {
        wt_pack_reload(packer, &setup->reloads[recorder->written_reloads++]);
        write_chunk(recorder, chunk, packer);
    }
}

// Frames come last, so that wherever a file is cut, each frame in it has all that goes with it.
static void write_steps(wt_recorder *recorder, const wits_match_result *standing) {
    wt_chunk chunk = {.first_step = recorder->first_step, .step_count = recorder->step_count};
    wt_packer packer = wt_packer_make(recorder->allocator);
    if (recorder->inputs.count > 0) {
        wt_pack_inputs(&packer, recorder->inputs.items, recorder->inputs.count);
        chunk.kind = WT_CHUNK_INPUTS;
        write_chunk(recorder, chunk, &packer);
        recorder->inputs.count = 0;
        wt_region_free(&recorder->input_texts);
    }
    write_reloads(recorder, chunk, &packer);
    wt_packer_free(&packer);
    if (recorder->tracing && recorder->status == WITS_OK) {
        wt_journal_cut(recorder->journal, &recorder->writer);
        recorder->status = recorder->journal->status;
    }
    wt_pack_standing(&recorder->frames, standing);
    chunk.kind = WT_CHUNK_FRAMES;
    write_chunk(recorder, chunk, &recorder->frames);

    // The next chunks start from nothing, so that they decode alone.
    recorder->first_step += recorder->step_count;
    recorder->step_count = 0;
    for (int i = 0; i < WT_FRAME_TABLES; i++) {
        recorder->frame_tables[i].count = 0;
    }
}

wits_status wt_recorder_begin(wt_recorder *recorder, const wits_match_def *setup,
                              const wits_scene *scene) {
    recorder->setup = setup;
    wt_pack_header(&recorder->frames, setup, scene);
    write_chunk(recorder, (wt_chunk){.kind = WT_CHUNK_HEADER}, &recorder->frames);
    return recorder->status;
}

static bool is_ample(const wt_packer *packer) {
    return packer->body.size + packer->texts.size > AMPLE_CHUNK;
}

static void keep_inputs(wt_recorder *recorder, const wits_frame *frame) {
    for (uint32_t i = 0; i < frame->event_count; i++) {
        if (frame->events[i].kind != WITS_EVENT_INPUT) {
            continue;
        }
        wits_input input = {frame->step,
                            wt_region_string(&recorder->input_texts, frame->events[i].subject)};
        if (!input.text || !WT_PUSH(recorder->allocator, &recorder->inputs, input)) {
            recorder->status = WITS_ERROR_MEMORY;
        }
    }
}

wits_status wt_recorder_add(wt_recorder *recorder, const wits_frame *frame,
                            const wits_match_result *standing) {
    if (recorder->status == WITS_OK && frame->step != recorder->first_step + recorder->step_count) {
        recorder->status = WITS_ERROR_ARGUMENT;
    }
    if (recorder->status != WITS_OK) {
        return recorder->status;
    }
    keep_inputs(recorder, frame);
    wt_pack_frame(&recorder->frames, frame, recorder->frame_tables);
    if (recorder->tracing) {
        wt_journal_end_step(recorder->journal);
    }
    if (++recorder->step_count == WT_STEPS_IN_CHUNK || is_ample(&recorder->frames) ||
        wt_journal_is_ample(recorder->journal)) {
        write_steps(recorder, standing);
    }
    return recorder->status;
}

wits_status wt_recorder_flush(wt_recorder *recorder, const wits_match_result *standing) {
    if (recorder->step_count > 0) {
        write_steps(recorder, standing);
    }
    return recorder->status;
}

wits_status wt_recorder_finish_copy(wt_recorder *recorder, wits_sink sink) {
    wt_chunk_writer copy = recorder->writer;
    copy.sink = sink;
    wits_status status = wt_chunk_write_index(&copy);
    // The list may have moved, to make room for the index's own entry.
    copy.chunks.count = recorder->writer.chunks.count;
    recorder->writer.chunks = copy.chunks;
    return status;
}

wits_status wt_recorder_finish(wt_recorder *recorder, const wits_match_result *standing) {
    if (wt_recorder_flush(recorder, standing) == WITS_OK) {
        recorder->status = wt_chunk_write_index(&recorder->writer);
    }
    return recorder->status;
}
