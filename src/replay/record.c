// The public recorder: its making, its files and its end.
#include "base/diagnostic.h"
#include "base/runtime.h"
#include "replay/journal.h"

// A game waits while its chunks are compressed, so this is quicker than a replay's.
enum {
    QUICK_LEVEL = 1
};

static wits_status create(wits_runtime *runtime, const wits_recorder_def *def,
                          wits_recorder **recorder) {
    const wits_allocator *allocator = &runtime->allocator;
    *recorder = wt_alloc(allocator, sizeof **recorder);
    if (!*recorder) {
        return WITS_ERROR_MEMORY;
    }
    **recorder = (wits_recorder){
        .allocator = allocator,
        .runtime = runtime,
        .head = {.kind = WT_CHUNK_THOUGHTS, .first_step = 1},
        .crowd.writer = {.diary.allocator = allocator, .page = wt_buffer_make(allocator)},
        .def = *def,
        .writer = {.allocator = allocator, .sink = def->sink, .level = QUICK_LEVEL}};
    wt_diary_write_keyframe(&(*recorder)->crowd.writer);
    return (*recorder)->crowd.writer.page.failed ? WITS_ERROR_MEMORY : WITS_OK;
}

wits_status wt_journal_create_paced(wits_runtime *runtime, wits_recorder **journal) {
    wits_recorder_def def = wits_recorder_defaults();
    def.log = runtime->log;
    wits_status status = create(runtime, &def, journal);
    if (*journal) {
        (*journal)->paced = true;
        (*journal)->head.first_step = 0;
    }
    return status;
}

static bool may_replace(const wits_recorder *recorder, const char *path) {
    bool may = wt_may_replace(path, WT_REPLAY_SIGNATURE);
    if (!may) {
        wt_report_file(recorder->def.log, WITS_ERROR, path, "file-exists",
                       "this file is not a recording, so it is not replaced; use another name");
    }
    return may;
}

static wits_status report_draft(const wits_recorder *recorder) {
    return wt_report_unwritable(recorder->path, recorder->draft.error, recorder->def.log);
}

// The draft goes at once, since the game may need its room on the disk.
static bool write_to_file(void *context, const void *bytes, size_t size) {
    wits_recorder *recorder = context;
    bool written = wt_write(wt_file_draft_sink(&recorder->draft), bytes, size);
    if (!written) {
        wt_file_draft_close(&recorder->draft, false);
        report_draft(recorder);
    }
    return written;
}

static wits_status open_file(wits_recorder *recorder, const char *path) {
    recorder->path = wt_copy_string(recorder->allocator, path);
    if (!recorder->path || !may_replace(recorder, path)) {
        return recorder->path ? WITS_ERROR_FILE : WITS_ERROR_MEMORY;
    }
    recorder->writer.sink = (wits_sink){write_to_file, recorder};
    return wt_file_draft_open(&recorder->draft, path, WT_DRAFT_REPLACE) ? WITS_OK
                                                                        : report_draft(recorder);
}

wits_status wits_recorder_create(wits_runtime *runtime, const wits_recorder_def *def,
                                 wits_recorder **recorder) {
    wits_recorder_def own = wits_recorder_defaults();
    if (!recorder) {
        return WITS_ERROR_ARGUMENT;
    }
    *recorder = NULL;
    if (!runtime || !wt_read_def(&own, sizeof own, def) || (own.path && own.sink.write) ||
        !(own.path || own.sink.write || own.keep_ticks)) {
        return WITS_ERROR_ARGUMENT;
    }
    own.log = own.log.report ? own.log : runtime->log;
    wits_status status = create(runtime, &own, recorder);
    status = status == WITS_OK && own.path ? open_file(*recorder, own.path) : status;
    if (status != WITS_OK && *recorder) {
        (*recorder)->status = status;
        wits_recorder_destroy(*recorder);
        *recorder = NULL;
    }
    return status;
}

wits_status wits_recorder_attach(wits_recorder *recorder, wits_crowd *crowd) {
    wits_status status = recorder ? wits_crowd_set_tracer(crowd, wits_recorder_tracer(recorder))
                                  : WITS_ERROR_ARGUMENT;
    status = status == WITS_OK ? wits_crowd_trace_state(crowd, WITS_RECORDED_STATE) : status;
    status = status == WITS_OK ? wits_crowd_trace_inputs(crowd, recorder->def.inputs) : status;
    return status == WITS_OK ? wits_crowd_set_traced(crowd, true) : status;
}

uint32_t wits_recorder_ticks(const wits_recorder *recorder) {
    return recorder ? recorder->head.first_step + recorder->head.step_count - 1 : 0;
}

wits_status wits_recorder_dump_to(wits_recorder *recorder, wits_sink sink) {
    if (!recorder || !sink.write) {
        return WITS_ERROR_ARGUMENT;
    }
    // A full disk has stopped it, but has spoilt nothing that it holds.
    if (recorder->status != WITS_OK && recorder->status != WITS_ERROR_FILE) {
        return recorder->status;
    }
    wt_chunk_writer writer = {.allocator = recorder->allocator, .sink = sink};
    wits_status status = wt_journal_dump(recorder, &writer);
    WT_FREE_ARRAY(recorder->allocator, &writer.chunks);
    return status;
}

wits_status wits_recorder_dump(wits_recorder *recorder, const char *path) {
    if (!recorder || !path) {
        return WITS_ERROR_ARGUMENT;
    }
    if (!may_replace(recorder, path)) {
        return WITS_ERROR_FILE;
    }
    const wits_file_hook *files = &recorder->runtime->files;
    wt_buffer dump = wt_buffer_make(recorder->allocator);
    wits_status status = wits_recorder_dump_to(recorder, wt_buffer_sink(&dump));
    status = dump.failed ? WITS_ERROR_MEMORY : status;
    if (status == WITS_OK &&
        (!files->write || files->write(files->context, path, dump.bytes, dump.size) != WITS_OK)) {
        wt_report_file(recorder->def.log, WITS_ERROR, path, "file-unwritable",
                       "cannot write this: does its folder exist, and has the disk room?");
        status = WITS_ERROR_FILE;
    }
    wt_buffer_free(&dump);
    return status;
}

wits_status wits_recorder_flush(wits_recorder *recorder) {
    if (!recorder) {
        return WITS_ERROR_ARGUMENT;
    }
    wt_journal_settle(recorder);
    if (!recorder->finished && recorder->writer.sink.write) {
        wt_journal_cut(recorder, &recorder->writer);
    }
    return recorder->status;
}

wits_status wits_recorder_finish(wits_recorder *recorder) {
    wits_status status = wits_recorder_flush(recorder);
    if (!recorder || recorder->finished) {
        return status;
    }
    if (status == WITS_OK && recorder->writer.sink.write) {
        recorder->status = wt_chunk_write_index(&recorder->writer);
    }
    // A run without a tick is not worth an earlier recording.
    bool keep = recorder->status == WITS_OK && wits_recorder_ticks(recorder) > 0;
    if (wt_file_draft_close(&recorder->draft, keep) != 0 && recorder->status == WITS_OK) {
        recorder->status = report_draft(recorder);
    }
    recorder->finished = true;
    wt_journal_release_brains(recorder);
    return recorder->status;
}

void wits_recorder_destroy(wits_recorder *recorder) {
    if (!recorder) {
        return;
    }
    const wits_allocator *allocator = recorder->allocator;
    wits_recorder_finish(recorder);
    for (uint32_t i = 0; i < recorder->cast.count; i++) {
        wt_free_string(allocator, (char *)recorder->cast.items[i].name);
        wt_journal_free_scribe(recorder, recorder->scribes.items[i]);
    }
    for (uint32_t i = 0; i < recorder->brains.count; i++) {
        wt_buffer_free(&recorder->brains.items[i].packed);
    }
    for (uint32_t i = 0; i < recorder->kept.count; i++) {
        wt_buffer_free(&recorder->kept.items[i].bytes);
    }
    wt_diary_free(&recorder->crowd.writer.diary);
    wt_buffer_free(&recorder->crowd.writer.page);
    WT_FREE_ARRAY(allocator, &recorder->by_index);
    WT_FREE_ARRAY(allocator, &recorder->cast);
    WT_FREE_ARRAY(allocator, &recorder->scribes);
    WT_FREE_ARRAY(allocator, &recorder->brains);
    WT_FREE_ARRAY(allocator, &recorder->kept);
    WT_FREE_ARRAY(allocator, &recorder->writer.chunks);
    wt_free_string(allocator, recorder->path);
    wt_free(allocator, recorder, sizeof *recorder);
}
