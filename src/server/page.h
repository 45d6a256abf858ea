// The studio's page, as the build embeds it.
#ifndef WT_PAGE_H
#define WT_PAGE_H

#include <wits/arena.h>

// Paths are bare names, such as "index.html". The last entry's path is NULL, and a build without
// Node has only that one.
extern const wits_file wt_page_files[];

#endif
