// Copies a folder of built-in files to the disk, for a user to start from.
#ifndef WT_STARTER_H
#define WT_STARTER_H

#include "base/buffer.h"
#include "base/region.h"

typedef struct wt_starter {
    wt_region region;
    WT_ARRAY(const char *) files;   // The paths that were written,
    WT_ARRAY(const char *) folders; // and of the folders made for them, outermost first.
} wt_starter;

// Writes a file where there is none, makes the folders on the way, and reports a failure.
typedef struct wt_starter_writer {
    wits_status (*write)(void *context, const char *path, const void *bytes, size_t size);
    void *context;
} wt_starter_writer;

// One that writes anywhere. The log must outlast it.
wt_starter_writer wt_starter_disk(wits_log *log);

// Writes the assets under `prefix` into `folder`, which is made if need be. It writes all or none,
// even if interrupted, and never replaces a file. Free the starter whether or not this works.
wits_status wt_starter_write(wt_starter *starter, const wits_allocator *allocator,
                             const char *prefix, const char *folder, wt_starter_writer writer);
void wt_starter_free(wt_starter *starter);

// A starter that belongs to no game: a brain and its tests for each engine, and a host.
typedef struct wt_starter_kind {
    const char *name;
    const char *prefix; // For wt_starter_write.
} wt_starter_kind;

// NULL past the last.
const wt_starter_kind *wt_starter_kind_at(uint32_t index);

// The source that the running program was built in, if it still lies there.
bool wt_find_checkout(const char *program, wt_buffer *folder);

#endif
