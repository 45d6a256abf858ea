// Puts a match's statistics on the disk.
#ifndef WT_JGOMAS_STATISTICS_FILE_H
#define WT_JGOMAS_STATISTICS_FILE_H

#include <wits/arena.h>

// Finds out before a long match whether the file may be written, and leaves nothing behind.
wits_status wt_statistics_file_check(const char *path, wits_log log);

wits_status wt_statistics_file_write(const wits_allocator *allocator, const char *path,
                                     wits_match *match, wits_log log);

#endif
