// Writes the files of a report. None replaces a file that Wits did not write.
#ifndef WT_PUBLISH_H
#define WT_PUBLISH_H

#include "tournament/tournament.h"

// Makes it and those above it, unless they exist.
wits_status wt_publish_folder(const char *path, wits_log log);

// The path of `name` in `folder`, made harmless. It is "" if memory ran out.
const char *wt_publish_path(wt_region *region, const char *folder, const char *name);

// `signature` is how such a file starts. It empties the buffer.
wits_status wt_publish_file(const char *path, const char *signature, wt_buffer *contents,
                            wits_log log);

// Removes what an earlier, longer report left: START + number + END, from this number on.
void wt_publish_sweep(const char *start, uint32_t number, const char *end, const char *signature);

#endif
