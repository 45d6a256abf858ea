#include "arena/assets.h"

#include "arena/archive.h"
#include "base/text.h"

bool wt_is_asset_path(const char *path) {
    return wt_starts_with(path, WITS_ASSET_PREFIX);
}

const wits_file *wits_asset_at(uint32_t index) {
    return index < wt_asset_count ? &wt_assets[index] : NULL;
}

const wits_file *wits_asset_find(const char *path) {
    return path ? wt_file_find(wt_assets, wt_asset_count, path) : NULL;
}
