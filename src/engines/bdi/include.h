// Finds the files that an AgentSpeak program names.
#ifndef WT_BDI_INCLUDE_H
#define WT_BDI_INCLUDE_H

#include "agent/loader.h"

// Where to look, in this order; last comes the path as it was given. Any member may be NULL.
typedef struct bdi_search {
    const char *includer; // A file, to look beside.
    const char *main;     // Another.
    const char *const *search_paths;
    const char *const *roots; // Each "name=folder", for a path that starts "$name/".
} bdi_search;

// Reads the first file that `path` may mean into `bytes`, and leaves its path in `found`. Both
// buffers are cleared first. After any failure but WITS_ERROR_MEMORY, it adds the cause to `why`.
wits_status wt_bdi_find_file(const wits_file_hook *files, const bdi_search *search,
                             const char *path, wt_buffer *found, wt_buffer *bytes, wt_buffer *why);

// Copies a list of folders that ends in NULL, or is NULL, into the brain.
const char *const *wt_bdi_keep_folders(wt_loader *loader, const char *const *folders);

// Gives the file that the reporter's source includes, which is then one of the brain's files, or
// reports why not and returns NULL.
const wt_source *wt_bdi_include(wt_loader *loader, const char *path, wits_span span);

#endif
