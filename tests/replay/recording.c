#include "recording.h"

#include <stdio.h>

test_host host;
size_t bytes_read;

int open_host(void **state) {
    (void)state;
    test_host_open(&host);
    return 0;
}

int close_host(void **state) {
    (void)state;
    test_host_close(&host);
    return 0;
}

wits_match_def sample_match(uint32_t team_size, uint32_t steps) {
    static char spec[32];
    static const wits_team_def teams[] = {{spec, 0}, {spec, 6}};
    snprintf(spec, sizeof spec, "default:%u", (unsigned)team_size);
    wits_match_def def = wits_match_defaults();
    def.game = "deathmatch";
    def.teams = teams;
    def.team_count = 2;
    def.seed = UINT64_MAX - 1;
    def.minutes = steps / (60.0 * WITS_ARENA_RATE);
    def.score_limit = WITS_NONE;
    return def;
}

wits_match_def with_reload(wits_match_def def, uint32_t step) {
    static const char plan[] = "((DC life (drives ((hop Jump)))))";
    static const wits_file file = {WITS_ASSET_PREFIX "deathmatch/teams/default.lap", plan,
                                   sizeof plan - 1};
    static wits_reload reload;
    reload = (wits_reload){.step = step, .files = &file, .file_count = 1};
    def.reloads = &reload;
    def.reload_count = 1;
    return def;
}

static wits_status record_match(wits_match *match, wt_recorder *recorder) {
    wits_status status =
        wt_recorder_begin(recorder, wits_match_setup(match), wits_match_scene(match));
    while (status == WITS_OK) {
        const wits_frame *frame = NULL;
        status = wits_match_frame(match, &frame);
        if (status == WITS_OK) {
            status = wt_recorder_add(recorder, frame, wits_match_standing(match));
        }
        if (status == WITS_OK && wits_match_finished(match)) {
            return wt_recorder_finish(recorder, wits_match_standing(match));
        }
        status = status == WITS_OK ? wits_match_step(match) : status;
    }
    return status;
}

wits_status record(wits_match_def def, bool thoughts, wits_sink sink) {
    wt_recorder *recorder = NULL;
    wits_match *match = NULL;
    wits_status status = wt_recorder_create(host.runtime, sink, &recorder);
    if (status == WITS_OK && thoughts) {
        wt_recorder_attach(recorder, &def);
    }
    // The match has a runtime of its own, so that only the recorder's allocations can fail.
    wits_runtime *runtime = NULL;
    assert_ok(wits_runtime_create(NULL, &runtime));
    assert_ok(wits_match_create(runtime, &def, &match));
    status = status == WITS_OK ? record_match(match, recorder) : status;
    wt_recorder_detach(recorder);
    wits_match_destroy(match);
    wt_recorder_destroy(recorder);
    wits_runtime_destroy(runtime);
    return status;
}

static bool read_memory(void *context, uint64_t offset, void *bytes, size_t size) {
    const wt_buffer *file = context;
    assert_true(offset <= file->size && size <= file->size - offset);
    memcpy(bytes, file->bytes + offset, size);
    bytes_read += size;
    return true;
}

wits_status open_replay(const wt_buffer *file, wt_replay **replay) {
    test_host_clear_log(&host);
    wt_storage storage = {read_memory, (void *)file, file->size};
    return wt_replay_open(host.runtime, storage, "r.replay", host.runtime->log, replay);
}
