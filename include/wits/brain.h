/** @file
 * Brains: compiled source files. A brain is immutable, and any number of agents, crowds and
 * threads may share it. Any brain can be called wherever an action can.
 */
#ifndef WITS_BRAIN_H
#define WITS_BRAIN_H

#include <wits/vocabulary.h>

/** A name that a brain uses and its vocabulary lacks. */
typedef struct wits_request {
    wits_word_kind kind;
    const char *name;
    const char *caller_path;
    wits_vocabulary
        *vocabulary; /**< NULL if names are unchecked: only brains are asked for then. */
} wits_request;

/**
 * Supplies a missing name: either define it in `request->vocabulary`, or set `*brain` to a brain
 * to call, whose reference passes to the library. Returns WITS_ERROR_NOT_FOUND to do neither.
 */
typedef struct wits_resolver {
    wits_status (*resolve)(void *context, const wits_request *request, wits_brain **brain);
    void *context;
} wits_resolver;

/**
 * Looks for a brain file of the requested name beside the caller, and loads it as the caller is
 * being loaded. Use it as a resolver, or call it from one with the request that was passed in.
 * It ignores `context`. A cycle of calls is an error.
 */
WITS_API wits_status wits_resolve_beside(void *context, const wits_request *request,
                                         wits_brain **brain);

typedef struct wits_brain_def {
    uint32_t size;
    /** The file to read. With `text` it is only a name, for messages and for its extension. */
    const char *path;
    /** The source in any usual encoding, or NULL to read `path`. */
    const void *text;
    size_t text_size;
    /** NULL to leave names unchecked. Such a brain can be inspected, and faults if it is run. */
    wits_vocabulary *vocabulary;
    const char *engine;  /**< Such as "posh". NULL goes by the extension. */
    const char *dialect; /**< Such as "classic". NULL goes by the text. */
    bool lint;           /**< Also warn of what is legal but probably unwise. */
    wits_resolver resolver;
    wits_log log; /**< By default, the runtime's. */
    /** More folders in which to look for included files. Optional; ends in NULL. */
    const char *const *search_paths;
    /** Each "name=folder" says where an included "$name/file" lies. Optional; ends in NULL. */
    const char *const *roots;
    /**
     * Lets a chart that needs full ECMAScript run on Duktape. Its agents are slower and larger, are
     * not paused within a script, and cannot be copied or saved.
     */
    bool allow_duktape;
} wits_brain_def;

static inline wits_brain_def wits_brain_defaults(void) {
    wits_brain_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

/** Fails with WITS_ERROR_INPUT, _NOT_FOUND, _FILE or _MEMORY, and tells the log why. */
WITS_API wits_status wits_brain_load(wits_runtime *runtime, const wits_brain_def *def,
                                     wits_brain **brain);

/** Agents, snapshots and calling brains hold references of their own. */
WITS_API wits_brain *wits_brain_retain(wits_brain *brain);
WITS_API void wits_brain_release(wits_brain *brain);

/**
 * A hash of the text of its files, and of the brains that it calls. A host that loads a file again
 * can tell by this whether there is anything to reload.
 */
WITS_API uint64_t wits_brain_fingerprint(const wits_brain *brain);

/** The vocabulary that it was loaded against, for the caller to release; or NULL. */
WITS_API wits_vocabulary *wits_brain_retain_vocabulary(const wits_brain *brain);

/** The engine that reads files named like `path`, or NULL. A diagram's text may choose another. */
WITS_API const char *wits_engine_for_path(const char *path);

#endif
