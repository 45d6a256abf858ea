// A draft as the tools write it: its failures are reported, and Ctrl+C leaves nothing behind.
#ifndef WT_NEW_FILE_H
#define WT_NEW_FILE_H

#include "base/buffer.h"
#include "toolkit/interrupts.h"

// It must stay where it is while it is open.
typedef struct wt_new_file {
    const char *path;
    wits_log log;
    wt_file_draft draft;
    wt_guard guard;
} wt_new_file;

// All of these report their failures, and give WITS_ERROR_FILE.

wits_status wt_new_file_open(wt_new_file *file, const char *path, wits_log log);

// The same, but an interrupt leaves what was recorded until then, and says where.
wits_status wt_new_file_open_recording(wt_new_file *file, const char *path, wits_log log);

// Unless `keep` is true and every write worked, whatever was at the path stays as it was. One that
// is zeroed, or did not open, may be closed too.
wits_status wt_new_file_close(wt_new_file *file, bool keep);

wits_sink wt_new_file_sink(wt_new_file *file);

// Each writes a whole file. The second does so only where there is none yet.
wits_status wt_replace_file(const char *path, const void *bytes, size_t size, wits_log log);
wits_status wt_write_fresh_file(const char *path, const void *bytes, size_t size, wits_log log);

// Writes at a place, which it takes over. The path is then only for messages.
wits_status wt_write_file_at(const wt_file_place *place, wt_file_draft_mode mode, const char *path,
                             const void *bytes, size_t size, wits_log log);

// Makes each folder on the way to a file. It sets errno if it cannot.
bool wt_make_folders_for(const char *path);

#endif
