#include "arena/fence.h"

#include <stdlib.h>

#include "arena/assets.h"
#include "base/buffer.h"
#include "base/files.h"
#include "base/text.h"

static bool is_same(const char *path, const char *other) {
    return other && strcmp(path, other) == 0;
}

static bool is_spelt_within(const char *path, const char *folder) {
    if (!wt_starts_with(path, folder)) {
        return false;
    }
    const char *rest = path + strlen(folder);
    return rest[0] != '/' && !wt_starts_with(rest, "../") && !strpbrk(rest, "\\:");
}

static bool find_real_path(const char *path, char real[WT_PATH_CAPACITY]) {
#if defined(_WIN32)
    return wt_windows_real_path(path, real);
#else
    return realpath(path, real) != NULL;
#endif
}

// What is not on the disk cannot be a link: the runtime's own reader may hold it.
static bool really_lies_within(const char *path, const char *folder) {
    char file[WT_PATH_CAPACITY];
    char root[WT_PATH_CAPACITY];
    if (!find_real_path(path, file)) {
        return true;
    }
    if (!find_real_path(folder[0] ? folder : ".", root)) {
        return false;
    }
    return wt_starts_with(file, root) &&
           (root[strlen(root) - 1] == '/' || file[strlen(root)] == '/');
}

bool wt_fence_admits(wt_fence *fence, const char *path, bool on_disk) {
    char storage[WT_PATH_CAPACITY];
    wt_buffer buffer = wt_buffer_in(storage, sizeof storage);
    wt_buffer_add_string(&buffer, path);
    wt_buffer_tidy_path(&buffer);
    const char *tidy = wt_buffer_text(&buffer);
    if (is_same(path, fence->named_brain) || is_same(tidy, fence->named_library)) {
        return true;
    }
    const char *name = wt_path_name(tidy);
    if (wt_text_is_any_case(name, strlen(name), wt_path_name(fence->library)) &&
        !is_same(tidy, fence->library)) {
        return false;
    }
    if (wt_is_asset_path(path) ||
        (!buffer.failed &&
         (is_spelt_within(tidy, fence->folder) || is_spelt_within(tidy, fence->root)) &&
         (!on_disk || really_lies_within(path, fence->root)))) {
        return true;
    }
    // An include is tried in the working folder last, which is no attempt to leave.
    if (!fence->refused[0] && wt_path_name(tidy) != tidy) {
        wt_copy_text(fence->refused, sizeof fence->refused, tidy);
    }
    return false;
}
