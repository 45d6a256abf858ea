#include "tournament/kit.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "tournament/words.h"

enum {
    DIGITS_IN_FOLDER = 16
};

static int compare_files(const void *a, const void *b) {
    return strcmp(((const wits_file *)a)->path, ((const wits_file *)b)->path);
}

void wt_sort_files(wits_file *files, uint32_t count) {
    if (count > 1) {
        qsort(files, count, sizeof *files, compare_files);
    }
}

static const char *mount(const wt_kit *kit, wt_region *region, const char *path) {
    return wt_starts_with(path, WT_KIT_FOLDER)
               ? wt_region_format(region, "%.*s/%s", DIGITS_IN_FOLDER, kit->digest.hex, path)
               : path;
}

wits_status wt_kit_seal(wt_kit *kit, wt_region *region) {
    const char **texts[] = {&kit->specs[0], &kit->specs[1], &kit->problem_kind, &kit->problem};
    wt_digester digester = wt_digester_make();
    for (size_t i = 0; i < WT_COUNT(texts); i++) {
        *texts[i] = *texts[i] ? *texts[i] : "";
        wt_digester_add_text(&digester, *texts[i]);
    }
    wt_sort_files(kit->files, kit->file_count);
    for (uint32_t i = 0; i < kit->file_count; i++) {
        wt_digester_add_text(&digester, kit->files[i].path);
        wt_digester_add_number(&digester, kit->files[i].size);
        wt_digester_add(&digester, kit->files[i].bytes, kit->files[i].size);
    }
    kit->digest = wt_digester_finish(&digester);
    for (uint32_t i = 0; i < kit->file_count; i++) {
        kit->files[i].path = mount(kit, region, kit->files[i].path);
    }
    for (uint32_t side = 0; side < 2; side++) {
        kit->specs[side] = mount(kit, region, kit->specs[side]);
    }
    return wt_region_status(region);
}

bool wt_kit_owns(const wt_kit *kit, const char *path) {
    return strncmp(path, kit->digest.hex, DIGITS_IN_FOLDER) == 0 && path[DIGITS_IN_FOLDER] == '/';
}

const char *wt_kit_bare_path(const wt_kit *kit, const char *path) {
    return wt_kit_owns(kit, path) ? path + DIGITS_IN_FOLDER + 1 : path;
}

void wt_kit_shorten_paths(const wt_kit *kit, const char *text, char *shorter, size_t capacity) {
    wt_buffer buffer = wt_buffer_in(shorter, capacity);
    while (*text) {
        size_t run = 0;
        while (text[run] && !wt_kit_owns(kit, text + run)) {
            run++;
        }
        wt_buffer_add(&buffer, text, run);
        text = wt_kit_bare_path(kit, text + run);
        if (wt_starts_with(text, WT_KIT_FOLDER "/")) {
            text += strlen(WT_KIT_FOLDER "/");
        } else if (wt_starts_with(text, WT_KIT_FOLDER)) {
            text += strlen(WT_KIT_FOLDER);
            wt_buffer_add_string(&buffer, ".");
        } else if (*text) {
            wt_buffer_add_string(&buffer, "../");
        }
    }
    wt_buffer_text(&buffer);
}
