// Small jobs on text that this room shares.
#ifndef WT_TOURNAMENT_WORDS_H
#define WT_TOURNAMENT_WORDS_H

#include "base/buffer.h"
#include "base/region.h"
#include "base/text.h"

static inline wits_status wt_region_status(const wt_region *region) {
    return region->failed ? WITS_ERROR_MEMORY : WITS_OK;
}

// Gives "" if memory ran out, which the region remembers.
const char *wt_region_format(wt_region *region, const char *format, ...) WT_PRINTF(2, 3);

// Likewise, a copy with "?" for control characters and for bytes that are not UTF-8.
const char *wt_region_legible(wt_region *region, const char *text, size_t length);

// Whether the text is one of `words`, in any letter case. They end in NULL.
bool wt_is_one_of(const char *text, size_t length, const char *const *words);

// Like strcmp, but "a9" comes before "a10".
int wt_compare_naturally(const char *a, const char *b);

// Adds a name that is one harmless part of a path on any system. No two texts give the same.
void wt_add_file_name(wt_buffer *path, const char *text);

#endif
