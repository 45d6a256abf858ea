// The studio's page, as the build embeds it.
#ifndef WT_PAGE_H
#define WT_PAGE_H

#include <wits/arena.h>

// Paths are bare names, such as "index.html". The last entry's path is NULL, and a build without
// Node has only that one.
extern const wits_file wt_page_files[];

// NULL if there is none of that name.
const wits_file *wt_page_find(const char *name);

// If it is not, tells the log what the build lacked.
bool wt_page_is_built(wits_log log, wits_severity severity);

#endif
