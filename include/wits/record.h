/** @file
 * Records what a crowd's agents think, for `wits why` and the studio. Link `wits_record`, which
 * needs zstd.
 *
 *     wits_recorder_def def = wits_recorder_defaults();
 *     def.path = "game.trace";    // Everything, as it happens;
 *     def.keep_ticks = 600;       // or only the last ticks, until wits_recorder_dump.
 *     wits_recorder_create(runtime, &def, &recorder);
 *     wits_recorder_attach(recorder, crowd);
 *
 * A recorder serves one crowd, on that crowd's thread. A *tick*, here, is one in which a traced
 * agent ran; they count from 1.
 */
#ifndef WITS_RECORD_H
#define WITS_RECORD_H

#include <wits/inspect.h>

typedef struct wits_recorder wits_recorder;

/** The `parts` of wits_crowd_trace_state that a recording needs. More are kept if they come. */
#define WITS_RECORDED_STATE                                                                        \
    (1U << WITS_STATE_ACTIVE | 1U << WITS_STATE_ACTION | 1U << WITS_STATE_FACT |                   \
     1U << WITS_STATE_PERCEPT | 1U << WITS_STATE_TOLD | 1U << WITS_STATE_SHARED |                  \
     1U << WITS_STATE_MAIL)

typedef struct wits_recorder_def {
    uint32_t size;
    /**
     * A file to write as the game goes. Until it is finished its name ends in ".partial", and that
     * can be read even if the game crashes. It then replaces an earlier recording, but no other
     * file.
     */
    const char *path;
    wits_sink sink; /**< Takes the same bytes, in place of `path`. */
    /** At least this many of the latest ticks stay in memory. WITS_NONE is all of them. */
    uint32_t keep_ticks;
    /** Older ticks are dropped sooner if they would take more than this. */
    uint64_t keep_bytes;
    /** `wits why --save-test` needs WITS_INPUTS_ALL, which costs a save in each agent's tick. */
    wits_traced_inputs inputs;
    wits_log log; /**< By default, the runtime's. */
} wits_recorder_def;

static inline wits_recorder_def wits_recorder_defaults(void) {
    wits_recorder_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.keep_bytes = UINT64_C(256) << 20;
    def.inputs = WITS_INPUTS_SENSES;
    return def;
}

/** `def` needs a `path`, a `sink` or `keep_ticks`. WITS_ERROR_FILE is explained to the log. */
WITS_API wits_status wits_recorder_create(wits_runtime *runtime, const wits_recorder_def *def,
                                          wits_recorder **recorder);

/** Finishes it if need be. First destroy its crowd, or give that another tracer. */
WITS_API void wits_recorder_destroy(wits_recorder *recorder);

/** Makes it the crowd's tracer, and traces every agent, now and to come. */
WITS_API wits_status wits_recorder_attach(wits_recorder *recorder, wits_crowd *crowd);

/** For a host that has a tracer of its own, and passes the events on. */
WITS_API wits_tracer wits_recorder_tracer(wits_recorder *recorder);

/** How many it has recorded. The number of a tick is what `wits why --tick` takes. */
WITS_API uint32_t wits_recorder_ticks(const wits_recorder *recorder);

/**
 * Writes the ticks that are kept to a file, through the runtime's `files.write`, and goes on
 * recording. The file also holds the reasons for all that was begun before them. Call it between
 * ticks. It replaces an earlier recording, but no other file.
 */
WITS_API wits_status wits_recorder_dump(wits_recorder *recorder, const char *path);
WITS_API wits_status wits_recorder_dump_to(wits_recorder *recorder, wits_sink sink);

/**
 * Ticks reach the `path` or `sink` 300 at a time. This writes those that are waiting. Like
 * wits_recorder_finish, it returns the first failure so far, after which nothing more is recorded.
 */
WITS_API wits_status wits_recorder_flush(wits_recorder *recorder);

/** Completes the file, lets go of the brains, and ignores later ticks. It can still dump. */
WITS_API wits_status wits_recorder_finish(wits_recorder *recorder);

#endif
