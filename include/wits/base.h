/** @file
 * Status codes, time, the host's hooks and diagnostics.
 *
 * Rules for the whole API:
 * - A function that can fail returns a wits_status. The library never prints, aborts or jumps.
 * - Start each `*_def` from its `*_defaults()` function. A def carries its own size, so a program
 *   keeps working with a later library. Whatever a def points to is copied, except contexts.
 * - Text is UTF-8. What a function returns belongs to the library, unless the name says `create`,
 *   `load` or `retain`. Destroying NULL does nothing.
 * - A runtime outlives all that was made from it.
 */
#ifndef WITS_BASE_H
#define WITS_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define WITS_VERSION "0.1.0"

#ifndef WITS_API
#ifdef __cplusplus
#define WITS_API extern "C"
#else
#define WITS_API
#endif
#endif

/** Stands for "no index". */
#define WITS_NONE 0xFFFFFFFFu

typedef enum wits_status {
    WITS_OK = 0,
    WITS_ERROR_MEMORY = 1,    /**< The allocator refused. Nothing was changed. */
    WITS_ERROR_ARGUMENT = 2,  /**< The caller passed something that makes no sense. */
    WITS_ERROR_INPUT = 3,     /**< A source, map or saved image is wrong; the log says how. */
    WITS_ERROR_FILE = 4,      /**< A file could not be read or written. */
    WITS_ERROR_NOT_FOUND = 5, /**< No such name, file, fact or path. */
    WITS_ERROR_LIMIT = 6,     /**< A cap was reached, or a buffer is too small. */
    WITS_ERROR_BUSY = 7,      /**< Not allowed during a tick. */
    WITS_ERROR_STALE = 8,     /**< The handle's agent no longer exists. */
    WITS_STATUS_WIDTH_ = 0x7FFFFFFF
} wits_status;

/** A short phrase, such as "out of memory". */
WITS_API const char *wits_status_text(wits_status status);

/** The WITS_VERSION that the library was built with. */
WITS_API const char *wits_version(void);

/** Microseconds on the host's clock, which starts at or after 0. The library has no clock. */
typedef int64_t wits_time;
#define WITS_MILLISECONDS(count) ((wits_time)((count)*INT64_C(1000)))
#define WITS_SECONDS(count) ((wits_time)((count)*INT64_C(1000000)))
#define WITS_NEVER INT64_MAX

/** All memory comes from here. It must be thread-safe if a crowd ticks on several threads. */
typedef struct wits_allocator {
    /** Like realloc: `block` is NULL to allocate, and `new_size` is 0 to free. */
    void *(*resize)(void *context, void *block, size_t old_size, size_t new_size);
    void *context;
} wits_allocator;

/** Takes bytes in pieces. `write` returns false if it cannot. */
typedef struct wits_sink {
    bool (*write)(void *context, const void *bytes, size_t size);
    void *context;
} wits_sink;

/** Every file that the library touches goes through this. */
typedef struct wits_file_hook {
    /** Writes the whole file to `sink`. Returns WITS_ERROR_NOT_FOUND if there is none. */
    wits_status (*read)(void *context, const char *path, wits_sink sink);
    void *context;
    /**
     * Optional. Writes to `paths`, in one piece each and in any order, the path of every file under
     * `folder` and its subfolders. Each starts with `folder` as it was given.
     */
    wits_status (*list)(void *context, const char *folder, wits_sink paths);
    /** Optional. Makes or replaces a file, so that a reader finds all of the old or of the new. */
    wits_status (*write)(void *context, const char *path, const void *bytes, size_t size);
} wits_file_hook;

/** A range of a source's text, after it was decoded to UTF-8 with LF line ends. */
typedef struct wits_span {
    uint32_t begin; /**< Offset of the first byte. */
    uint32_t end;   /**< Offset past the last byte. */
} wits_span;

typedef enum wits_severity {
    WITS_NOTE = 0,
    WITS_WARNING = 1,
    WITS_ERROR = 2,
    WITS_SEVERITY_WIDTH_ = 0x7FFFFFFF
} wits_severity;

/** One finding. It is valid until the log hook returns. */
typedef struct wits_diagnostic {
    wits_severity severity;
    const char *code;    /**< Stable across releases, such as "unknown-sense". */
    const char *message; /**< The cause, and a suggestion where there is one. */
    const char *path;    /**< NULL if it concerns no file. */
    uint32_t line;       /**< From 1; 0 if it concerns the whole file. */
    uint32_t column;     /**< From 1, in characters. */
    wits_span span;
    const char *line_text; /**< The offending line. It has no terminator. */
    uint32_t line_length;
} wits_diagnostic;

/** Receives diagnostics, always on the thread that called the library. */
typedef struct wits_log {
    void (*report)(void *context, const wits_diagnostic *diagnostic);
    void *context;
} wits_log;

/** Writes `path:line:column: error: message [code]`, then the line and a caret under it. */
WITS_API bool wits_diagnostic_print(const wits_diagnostic *diagnostic, wits_sink sink);

/** A log that prints each diagnostic to `stream`, which is a `FILE *` such as stderr. */
WITS_API wits_log wits_log_to_stream(void *stream);

/** Owns the host's hooks. It is immutable, so any number of threads may share it. */
typedef struct wits_runtime wits_runtime;

typedef struct wits_runtime_def {
    uint32_t size;
    wits_allocator allocator; /**< By default, realloc and free. */
    wits_file_hook files;     /**< Without `read`, stdio reads and writes. It cannot list. */
    wits_log log;             /**< By default, diagnostics are dropped. */
} wits_runtime_def;

static inline wits_runtime_def wits_runtime_defaults(void) {
    wits_runtime_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

/** `def` may be NULL for the defaults. */
WITS_API wits_status wits_runtime_create(const wits_runtime_def *def, wits_runtime **runtime);
WITS_API void wits_runtime_destroy(wits_runtime *runtime);

#endif
