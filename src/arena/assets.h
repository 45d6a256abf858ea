// The table of built-in files, which embed.cmake generates from assets/.
#ifndef WT_ARENA_ASSETS_H
#define WT_ARENA_ASSETS_H

#include <wits/arena.h>

extern const wits_file wt_assets[];
extern const uint32_t wt_asset_count;

// Whether a match would read this path from that table.
bool wt_is_asset_path(const char *path);

#endif
