// Writes a recording as one page that needs no server: the studio, with its answers worked out.
#ifndef WT_EXPORT_H
#define WT_EXPORT_H

#include <wits/base.h>

// It replaces only a page that it wrote, and tells the log of any failure but lack of memory.
wits_status wt_export_page(const char *recording, const char *path, wits_log log, uint64_t *size);

#endif
