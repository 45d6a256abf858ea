/** @file
 * Lets the studio attach to a running game: to watch its agents think, scrub back, stop at
 * breakpoints and reload their brains. Link `wits_link`. Nothing listens until it is created.
 *
 *     wits_link_def def = wits_link_defaults();
 *     def.crowd = crowd;
 *     wits_link_create(runtime, &def, &link);
 *     puts(wits_link_address(link));
 *     for (;;) {
 *         if (wits_link_frame(link)) { step_the_world(); }
 *         draw();
 *     }
 *
 * Use a link on its crowd's thread, between ticks. Its own threads never touch the crowd.
 */
#ifndef WITS_LINK_H
#define WITS_LINK_H

#include <wits/record.h>

typedef struct wits_link wits_link;

typedef struct wits_link_def {
    uint32_t size;
    /** The link becomes its tracer. */
    wits_crowd *crowd;
    /** Optional. It gets every event too, such as for a wits_recorder that writes a file. */
    wits_tracer tracer;
    /** What the studio calls the game. */
    const char *title;
    /** The studio reads, writes and reloads nothing outside it. By default, the working folder. */
    const char *folder;
    /** On the loopback address. With 0, any that is free. */
    uint32_t port;
    /** Hold the world from the start, until someone plays it in the studio. */
    bool wait;
    /** How far the studio can scrub back: this many ticks, or fewer if they pass `keep_bytes`. */
    uint32_t keep_ticks;
    uint64_t keep_bytes;
    /**
     * The `parts` of wits_crowd_trace_state while a tab is open. Leave out WITS_STATE_SENSE if a
     * sense is slow or changes anything.
     */
    uint32_t traced_state;
    /** As for a wits_recorder. The `tracer` gets these too. */
    wits_traced_inputs inputs;
    /**
     * Optional. With it, a saved file is reloaded into the agents that use it. Load `path` as you
     * did before, with `log` as the def's, and give the link that reference; or NULL if it fails.
     */
    wits_brain *(*load)(void *context, const char *path, wits_log log);
    /** Optional. Agents have moved to `edited`: retain it if you make more from `old`. */
    void (*reloaded)(void *context, wits_brain *old, wits_brain *edited);
    void *context;
    wits_log log; /**< For its own failures, and mistakes in edits. By default, the runtime's. */
} wits_link_def;

static inline wits_link_def wits_link_defaults(void) {
    wits_link_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.keep_ticks = 18000;
    def.keep_bytes = UINT64_C(64) << 20;
    def.traced_state = WITS_STATE_EVERYTHING;
    def.inputs = WITS_INPUTS_SENSES;
    return def;
}

/** Starts to record and to listen. WITS_ERROR_FILE and _NOT_FOUND are explained to the log. */
WITS_API wits_status wits_link_create(wits_runtime *runtime, const wits_link_def *def,
                                      wits_link **link);

/** Destroy it before its crowd, whose tracer becomes the def's. */
WITS_API void wits_link_destroy(wits_link *link);

/** For a browser on this machine. It holds this run's token. */
WITS_API const char *wits_link_address(const wits_link *link);

/**
 * Call it once a frame. It answers the studio, and never waits for it. False means that the studio
 * is paused or is looking at the past: hold the world and its clock, and go on calling. For a NULL
 * link it is true.
 */
WITS_API bool wits_link_frame(wits_link *link);

#endif
