#include "replay/recorder.h"

#include "base/runtime.h"
#include "replay/chunks.h"
#include "replay/contents.h"

enum {
    // A chunk that has grown this large ends early.
    AMPLE_CHUNK = 4 << 20
};

typedef struct mind {
    WT_ARRAY(wt_stored_thought) thoughts; // In the step under way.
    size_t value_bytes;
    wt_table previous;
} mind;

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
    wt_packer thoughts;
    mind minds[WITS_ARENA_MAX_AGENTS];
    wt_buffer value;  // For packing one.
    wt_region values; // Those of the step under way.
    wits_time time;   // Of the latest thought.
    wits_time written_time;
    // They are retained, so that no other brain can come to have the same address.
    WT_ARRAY(wits_brain *) brains;
    uint32_t written_brains;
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
                               .input_texts = wt_region_make(allocator),
                               .thoughts = wt_packer_make(allocator),
                               .value = wt_buffer_make(allocator),
                               .values = wt_region_make(allocator)};
    return WITS_OK;
}

void wt_recorder_detach(wt_recorder *recorder) {
    if (recorder) {
        while (recorder->brains.count > 0) {
            wits_brain_release(recorder->brains.items[--recorder->brains.count]);
        }
        recorder->status = WITS_ERROR_STALE;
    }
}

void wt_recorder_destroy(wt_recorder *recorder) {
    if (!recorder) {
        return;
    }
    const wits_allocator *allocator = recorder->allocator;
    for (int i = 0; i < WITS_ARENA_MAX_AGENTS; i++) {
        WT_FREE_ARRAY(allocator, &recorder->minds[i].thoughts);
        WT_FREE_ARRAY(allocator, &recorder->minds[i].previous);
    }
    for (int i = 0; i < WT_FRAME_TABLES; i++) {
        WT_FREE_ARRAY(allocator, &recorder->frame_tables[i]);
    }
    WT_FREE_ARRAY(allocator, &recorder->brains);
    WT_FREE_ARRAY(allocator, &recorder->inputs);
    wt_region_free(&recorder->input_texts);
    WT_FREE_ARRAY(allocator, &recorder->writer.chunks);
    wt_packer_free(&recorder->frames);
    wt_packer_free(&recorder->thoughts);
    wt_buffer_free(&recorder->value);
    wt_region_free(&recorder->values);
    wt_free(allocator, recorder, sizeof *recorder);
}

static uint32_t number_of_brain(wt_recorder *recorder, const wits_brain *brain) {
    for (uint32_t i = 0; i < recorder->brains.count; i++) {
        if (recorder->brains.items[i] == brain) {
            return i + 1;
        }
    }
    if (!WT_PUSH(recorder->allocator, &recorder->brains, (wits_brain *)brain)) {
        recorder->status = WITS_ERROR_MEMORY;
        return 0;
    }
    wits_brain_retain((wits_brain *)brain);
    return recorder->brains.count;
}

static wt_blob pack_value(wt_recorder *recorder, wits_value value) {
    wt_buffer *packed = &recorder->value;
    wt_buffer_clear(packed);
    // What belongs to an engine cannot be packed, and is recorded as nil.
    if (value.kind == WITS_NIL ||
        (!wits_value_pack(value, wt_buffer_sink(packed)) && !packed->failed)) {
        return (wt_blob){0};
    }
    const char *copy =
        packed->failed ? NULL : wt_region_text(&recorder->values, packed->bytes, packed->size);
    if (!copy) {
        recorder->status = WITS_ERROR_MEMORY;
    }
    return (wt_blob){copy, packed->size};
}

static void record_thought(void *context, const wits_trace_event *event) {
    wt_recorder *recorder = context;
    if (recorder->status != WITS_OK || event->agent.index >= WITS_ARENA_MAX_AGENTS) {
        return;
    }
    mind *thinker = &recorder->minds[event->agent.index];
    wt_blob value = pack_value(recorder, event->value);
    thinker->value_bytes += value.size;
    if (thinker->thoughts.count == wt_thought_layout.most_rows ||
        thinker->value_bytes > WT_MOST_VALUE_BYTES) {
        return; // A runaway brain loses the end of its tick, and does not spoil the recording.
    }
    recorder->time = WT_MAX(recorder->time, event->time);
    wt_stored_thought thought = {
        .value = value,
        .node = event->node,
        .kind = event->kind,
        .detail = event->detail,
        .brain = event->brain ? number_of_brain(recorder, event->brain) : 0,
        .depth = event->depth,
        .earlier = event->time, // Until the step's time is known.
    };
    if (!WT_PUSH(recorder->allocator, &thinker->thoughts, thought)) {
        recorder->status = WITS_ERROR_MEMORY;
    }
}

wits_tracer wt_recorder_tracer(wt_recorder *recorder) {
    recorder->tracing = true;
    return (wits_tracer){record_thought, recorder};
}

static void pack_thoughts(wt_recorder *recorder, uint32_t body_count) {
    wt_put_signed(wt_buffer_sink(&recorder->thoughts.body),
                  recorder->time - recorder->written_time);
    recorder->written_time = recorder->time;
    for (uint32_t body = 0; body < WT_MIN(body_count, WITS_ARENA_MAX_AGENTS); body++) {
        mind *thinker = &recorder->minds[body];
        for (uint32_t i = 0; i < thinker->thoughts.count; i++) {
            wt_stored_thought *thought = &thinker->thoughts.items[i];
            thought->earlier = recorder->time - thought->earlier;
        }
        wt_pack_table(&recorder->thoughts, &wt_thought_layout, thinker->thoughts.items,
                      thinker->thoughts.count, &thinker->previous);
        thinker->thoughts.count = 0;
        thinker->value_bytes = 0;
    }
    wt_region_free(&recorder->values);
}

// Empties the packer.
static void write_chunk(wt_recorder *recorder, wt_chunk chunk, wt_packer *packer) {
    if (recorder->status != WITS_OK) {
        return;
    }
    wt_buffer contents = wt_buffer_make(recorder->allocator);
    recorder->status = wt_packer_finish(packer, &contents);
    if (recorder->status == WITS_OK) {
        recorder->status = wt_chunk_write(&recorder->writer, chunk, &contents);
    }
    wt_buffer_free(&contents);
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
    wt_chunk chunk = {WT_CHUNK_BRAIN, recorder->first_step, recorder->step_count, 0};
    wt_packer packer = wt_packer_make(recorder->allocator);
    while (recorder->written_brains < recorder->brains.count && recorder->status == WITS_OK) {
        wt_pack_graph(&packer,
                      wits_brain_graph(recorder->brains.items[recorder->written_brains++]));
        write_chunk(recorder, chunk, &packer);
    }
    if (recorder->inputs.count > 0) {
        wt_pack_inputs(&packer, recorder->inputs.items, recorder->inputs.count);
        chunk.kind = WT_CHUNK_INPUTS;
        write_chunk(recorder, chunk, &packer);
        recorder->inputs.count = 0;
        wt_region_free(&recorder->input_texts);
    }
    write_reloads(recorder, chunk, &packer);
    wt_packer_free(&packer);
    if (recorder->tracing) {
        chunk.kind = WT_CHUNK_THOUGHTS;
        write_chunk(recorder, chunk, &recorder->thoughts);
    }
    wt_pack_standing(&recorder->frames, standing);
    chunk.kind = WT_CHUNK_FRAMES;
    write_chunk(recorder, chunk, &recorder->frames);

    // The next chunks start from nothing, so that they decode alone.
    recorder->first_step += recorder->step_count;
    recorder->step_count = 0;
    recorder->written_time = 0;
    for (int i = 0; i < WITS_ARENA_MAX_AGENTS; i++) {
        recorder->minds[i].previous.count = 0;
    }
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
        pack_thoughts(recorder, frame->body_count);
    }
    if (++recorder->step_count == WT_STEPS_IN_CHUNK || is_ample(&recorder->frames) ||
        is_ample(&recorder->thoughts)) {
        write_steps(recorder, standing);
    }
    return recorder->status;
}

wits_status wt_recorder_finish(wt_recorder *recorder, const wits_match_result *standing) {
    if (recorder->step_count > 0) {
        write_steps(recorder, standing);
    }
    if (recorder->status == WITS_OK) {
        recorder->status = wt_chunk_write_index(&recorder->writer);
    }
    return recorder->status;
}
