#include "arena/fence.h"

#include <limits.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/text.h"

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_same(const char *path, const char *other) {
    return other && strcmp(path, other) == 0;
}

static bool is_spelt_within(const char *path, const char *folder) {
    if (!starts_with(path, folder)) {
        return false;
    }
    const char *rest = path + strlen(folder);
    return rest[0] != '/' && !starts_with(rest, "../") && !strpbrk(rest, "\\:");
}

// What is not on the disk cannot be a link: the runtime's own reader may hold it.
static bool really_lies_within(const char *path, const char *folder) {
    char file[PATH_MAX];
    char root[PATH_MAX];
    if (!realpath(path, file)) {
        return true;
    }
    if (!realpath(folder[0] ? folder : ".", root)) {
        return false;
    }
    return starts_with(file, root) && (root[1] == '\0' || file[strlen(root)] == '/');
}

bool wt_fence_admits(wt_fence *fence, const char *path, bool on_disk) {
    char storage[PATH_MAX];
    wt_buffer buffer = wt_buffer_in(storage, sizeof storage);
    wt_buffer_add_string(&buffer, path);
    wt_buffer_tidy_path(&buffer);
    const char *tidy = wt_buffer_text(&buffer);
    if (is_same(path, fence->named_brain) || is_same(tidy, fence->named_library)) {
        return true;
    }
    if (is_same(wt_path_name(tidy), wt_path_name(fence->library)) &&
        !is_same(tidy, fence->library)) {
        return false;
    }
    if (starts_with(path, WITS_ASSET_PREFIX) ||
        (!buffer.failed &&
         (is_spelt_within(tidy, fence->folder) || is_spelt_within(tidy, fence->root)) &&
         (!on_disk || really_lies_within(path, fence->root)))) {
        return true;
    }
    // An include is tried in the working folder last, which is no attempt to leave.
    if (!fence->refused[0] && wt_path_name(tidy) != tidy) {
        wt_buffer refused = wt_buffer_in(fence->refused, sizeof fence->refused);
        wt_buffer_add_string(&refused, tidy);
        wt_buffer_text(&refused);
    }
    return false;
}
