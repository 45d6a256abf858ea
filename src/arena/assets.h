// The table of built-in files, which embed.cmake generates from assets/.
#ifndef WT_ARENA_ASSETS_H
#define WT_ARENA_ASSETS_H

#include <wits/arena.h>

extern const wits_file wt_assets[];
extern const uint32_t wt_asset_count;

#endif
