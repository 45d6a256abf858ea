#include "base/runtime.h"

#include <errno.h>
#include <stdio.h>

#include "base/buffer.h"
#include "base/file_draft.h"

const char *wits_version(void) {
    return WITS_VERSION;
}

const char *wits_status_text(wits_status status) {
    switch (status) {
    case WITS_OK:
        return "success";
    case WITS_ERROR_MEMORY:
        return "out of memory";
    case WITS_ERROR_ARGUMENT:
        return "invalid argument";
    case WITS_ERROR_INPUT:
        return "invalid input";
    case WITS_ERROR_FILE:
        return "cannot read or write a file";
    case WITS_ERROR_NOT_FOUND:
        return "not found";
    case WITS_ERROR_LIMIT:
        return "a limit was reached";
    case WITS_ERROR_BUSY:
        return "not allowed during a tick";
    case WITS_ERROR_STALE:
        return "the agent no longer exists";
    default:
        return "unknown status";
    }
}

static wits_status read_with_stdio(void *context, const char *path, wits_sink sink) {
    (void)context;
    FILE *file = wt_file_open(path, WT_FILE_READ);
    if (!file) {
        return errno == ENOENT || errno == ENOTDIR ? WITS_ERROR_NOT_FOUND : WITS_ERROR_FILE;
    }
    char block[4096];
    bool ok = true;
    for (size_t size; ok && (size = fread(block, 1, sizeof block, file)) > 0;) {
        ok = wt_write(sink, block, size);
    }
    ok = ok && !ferror(file);
    fclose(file);
    return ok ? WITS_OK : WITS_ERROR_FILE;
}

static wits_status write_with_stdio(void *context, const char *path, const void *bytes,
                                    size_t size) {
    (void)context;
    wt_file_draft draft;
    wt_file_draft_open(&draft, path, WT_DRAFT_REPLACE);
    wt_write(wt_file_draft_sink(&draft), bytes, size);
    return wt_file_draft_close(&draft, true) == 0 ? WITS_OK : WITS_ERROR_FILE;
}

bool wt_read_def(void *defaults, size_t size, const void *given) {
    if (!given) {
        return true;
    }
    uint32_t given_size;
    memcpy(&given_size, given, sizeof given_size);
    if (given_size <= sizeof given_size || given_size > size) {
        return false;
    }
    memcpy(defaults, given, given_size);
    return true;
}

wits_status wits_runtime_create(const wits_runtime_def *def, wits_runtime **runtime) {
    wits_runtime_def hooks = wits_runtime_defaults();
    if (!runtime) {
        return WITS_ERROR_ARGUMENT;
    }
    *runtime = NULL;
    if (!wt_read_def(&hooks, sizeof hooks, def)) {
        return WITS_ERROR_ARGUMENT;
    }
    if (!hooks.allocator.resize) {
        hooks.allocator = wt_system_allocator();
    }
    if (!hooks.files.read) {
        hooks.files.read = read_with_stdio;
        hooks.files.write = hooks.files.write ? hooks.files.write : write_with_stdio;
    }
    *runtime = wt_alloc(&hooks.allocator, sizeof **runtime);
    if (!*runtime) {
        return WITS_ERROR_MEMORY;
    }
    **runtime = (wits_runtime){hooks.allocator, hooks.files, hooks.log};
    return WITS_OK;
}

void wits_runtime_destroy(wits_runtime *runtime) {
    if (runtime) {
        wits_allocator allocator = runtime->allocator;
        wt_free(&allocator, runtime, sizeof *runtime);
    }
}
