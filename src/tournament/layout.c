// Finds the team among the folders of a parcel.
#include "tournament/parcel.h"

#include "arena/archive.h"
#include "base/text.h"
#include "tournament/words.h"

static bool is_in_same_folder(const char *path, const char *other) {
    return wt_path_folder_length(path) == wt_path_folder_length(other) &&
           strncmp(path, other, wt_path_folder_length(path)) == 0;
}

static bool is_library(const wits_game *game, const char *path) {
    const char *name = wt_path_name(path);
    return game->library && wt_text_is_any_case(name, strlen(name), wt_path_name(game->library));
}

static bool is_brain(const wits_game *game, const char *path) {
    return wits_engine_for_path(path) && !is_library(game, path);
}

// Higher for a brain that is more likely to be of the team for this side. In order of weight: it is
// not build output, its path names the side, and it lies near the top.
static int likelihood(const wits_game *game, const char *path, uint32_t side) {
    static const char *const outputs[] = {"bin", "build",  "classes", "dist", "out",
                                          "obj", "target", "backup",  "old",  NULL};
    static const char *const sides[] = {"allied", "axis"};
    int depth = 0;
    bool is_output = false;
    for (const char *part = path; part != wt_path_name(path); part += strcspn(part, "/") + 1) {
        is_output |= wt_is_one_of(part, strcspn(part, "/"), outputs);
        depth++;
    }
    int naming = game->library ? wt_contains_any_case(path, sides[side]) -
                                     wt_contains_any_case(path, sides[1 - side])
                               : 0;
    return (is_output ? 0 : 100000) + naming * 10000 - depth;
}

// A brain in the side's folder; or NULL, with a problem.
static const char *choose(wt_parcel *parcel, const wits_game *game, uint32_t side) {
    const char *best = NULL;
    const char *rival = NULL;
    for (uint32_t i = 0; i < parcel->sources.count; i++) {
        const char *path = parcel->sources.items[i].path;
        int lead = best ? likelihood(game, path, side) - likelihood(game, best, side) : 1;
        if (is_brain(game, path) && lead > 0) {
            best = path;
            rival = NULL;
        } else if (is_brain(game, path) && lead == 0 && !is_in_same_folder(path, best)) {
            rival = path;
        }
    }
    if (!best) {
        wt_parcel_refuse(parcel, "empty", "it holds no brain file, such as %s",
                         game->library ? "jasonAgent_ALLIED.asl" : "bot.lap");
    } else if (rival) {
        wt_parcel_refuse(parcel, "ambiguous",
                         "it is unclear whether the team is in '%.*s' or in '%.*s'; send only one",
                         (int)wt_path_folder_length(best), best, (int)wt_path_folder_length(rival),
                         rival);
    }
    return best;
}

// The sources are sorted, so the listing is too.
static wits_file list_brains(const wt_kit *kit, const char *folder, wt_region *region) {
    wt_buffer names = wt_buffer_make(region->allocator);
    for (uint32_t i = 0; i < kit->file_count; i++) {
        const char *path = kit->files[i].path;
        if (is_in_same_folder(path, folder) && wits_engine_for_path(path) && !strchr(path, '\n')) {
            wt_buffer_printf(&names, "%s\n", wt_path_name(path));
        }
    }
    wits_file listing = {folder, wt_region_format(region, "%s", wt_buffer_text(&names)),
                         names.size};
    region->failed |= names.failed;
    wt_buffer_free(&names);
    return listing;
}

static void fill(wt_kit *kit, wt_region *region, const wt_parcel *parcel, const wits_game *game,
                 const char *const *brains) {
    size_t root = 0; // The length of the folder that holds both sides.
    for (size_t i = 0; brains[0][i] && brains[0][i] == brains[1][i]; i++) {
        root = brains[0][i] == '/' ? i + 1 : root;
    }
    kit->files = WT_NEW(region, wits_file, parcel->sources.count + 2);
    for (uint32_t i = 0; kit->files && i < parcel->sources.count; i++) {
        wits_file file = parcel->sources.items[i];
        if (strncmp(file.path, brains[0], root) != 0 || is_library(game, file.path)) {
            continue;
        }
        file.path = wt_region_format(region, WT_KIT_FOLDER "/%s", file.path + root);
        file.bytes = wt_region_text(region, file.bytes, file.size);
        if (!wt_file_find(kit->files, kit->file_count, file.path)) {
            kit->files[kit->file_count++] = file;
        }
    }
    for (uint32_t side = 0; kit->files && side < 2; side++) {
        kit->specs[side] = wt_region_format(region, WT_KIT_FOLDER "/%.*s",
                                            (int)(wt_path_folder_length(brains[side]) - root),
                                            brains[side] + root);
        if (!wt_file_find(kit->files, kit->file_count, kit->specs[side])) {
            wits_file listing = list_brains(kit, kit->specs[side], region);
            kit->files[kit->file_count++] = listing;
        }
    }
}

wits_status wt_parcel_to_kit(wt_parcel *parcel, const wits_game *game, wt_region *region,
                             wt_kit *kit) {
    wt_sort_files(parcel->sources.items, parcel->sources.count);
    const char *brains[] = {choose(parcel, game, 0), choose(parcel, game, 1)};
    *kit = (wt_kit){0};
    if (parcel->problem_kind || !brains[0] || !brains[1]) {
        kit->problem_kind = parcel->problem_kind;
        kit->problem = wt_region_string(region, parcel->problem);
    } else {
        fill(kit, region, parcel, game, brains);
    }
    return region->failed || parcel->region.failed ? WITS_ERROR_MEMORY : wt_kit_seal(kit, region);
}
