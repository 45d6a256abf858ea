// The files that a running brain may use, if its crowd allows any.
#include <stdlib.h>

#include "agent/crowd.h"
#include "agent/services.h"

bool wt_may_use_files(const wt_turn *turn) {
    return turn->crowd->def.services.allow_files;
}

static const wits_file_hook *files_of(const wt_turn *turn) {
    return &turn->crowd->runtime->files;
}

wits_status wt_agent_read_file(wt_turn *turn, const char *path, wt_buffer *bytes) {
    return wt_may_use_files(turn) ? wt_fault_memory(turn, wt_read_file(files_of(turn), path, bytes))
                                  : WITS_ERROR_FILE;
}

wits_status wt_agent_write_file(wt_turn *turn, const char *path, const void *bytes, size_t size) {
    const wits_file_hook *files = files_of(turn);
    return wt_may_use_files(turn) && files->write
               ? wt_fault_memory(turn, files->write(files->context, path, bytes, size))
               : WITS_ERROR_FILE;
}

typedef struct listing {
    wt_region region;
    WT_ARRAY(const char *) paths;
    size_t room; // What the agent could not hold is not worth gathering.
    wits_status status;
} listing;

static bool gather_path(void *context, const void *bytes, size_t size) {
    listing *found = context;
    if (size >= found->room) {
        found->status = WITS_ERROR_LIMIT;
        return false;
    }
    found->room -= size + 1;
    const char *path = wt_region_text(&found->region, bytes, size);
    if (!path || !WT_PUSH(found->region.allocator, &found->paths, path)) {
        found->status = WITS_ERROR_MEMORY;
    }
    return found->status == WITS_OK;
}

// Paths that tie are the same text, so qsort gives one order everywhere.
static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static wits_status build_sorted(listing *found, wt_builder *out) {
    if (found->paths.count) {
        qsort(found->paths.items, found->paths.count, sizeof(const char *), compare_paths);
    }
    uint32_t list = out->count;
    for (uint32_t i = 0; i < found->paths.count; i++) {
        wt_build_item(out);
        wt_build_string(out, found->paths.items[i]);
    }
    wt_build_end_list(out, list);
    return out->status;
}

wits_status wt_agent_list_files(wt_turn *turn, const char *folder, wt_builder *out) {
    const wits_file_hook *files = files_of(turn);
    if (!wt_may_use_files(turn) || !files->list) {
        return WITS_ERROR_FILE;
    }
    listing found = {.region = wt_region_make(turn->allocator), .room = wt_heap_of(turn)->cap};
    wits_status status = files->list(files->context, folder, (wits_sink){gather_path, &found});
    status = found.status == WITS_OK ? status : found.status;
    if (status == WITS_OK) {
        status = build_sorted(&found, out);
    }
    WT_FREE_ARRAY(turn->allocator, &found.paths);
    wt_region_free(&found.region);
    return wt_fault_memory(turn, status);
}
