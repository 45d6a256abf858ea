// Writes a recording as one page that needs no server: the studio, with its answers worked out.
#ifndef WT_EXPORT_H
#define WT_EXPORT_H

#include <wits/base.h>

typedef struct wt_export {
    const char *recording;
    const char *path;               // It replaces only a page that was written in this way.
    wits_log log;                   // Is told of any failure but lack of memory.
    void (*progress)(double share); // Optional. The last call is with 1, even after a failure.
} wt_export;

wits_status wt_export_page(const wt_export *job, uint64_t *size);

#endif
