#include "arena/assets.h"

const wits_file *wits_asset_at(uint32_t index) {
    return index < wt_asset_count ? &wt_assets[index] : NULL;
}

const wits_file *wits_asset_find(const char *path) {
    for (uint32_t i = 0; path && i < wt_asset_count; i++) {
        if (strcmp(wt_assets[i].path, path) == 0) {
            return &wt_assets[i];
        }
    }
    return NULL;
}
