// Paths as text, as text.h and buffer.h declare them. Nothing here looks at the disk.
#include "base/buffer.h"
#include "base/text.h"

const char *wt_path_name(const char *path) {
    const char *name = path;
    for (; *path; path++) {
        if (*path == '/' || *path == '\\') {
            name = path + 1;
        }
    }
    return name;
}

bool wt_path_is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || (wt_is_letter(path[0]) && path[1] == ':');
}

const char *wt_path_extension(const char *path) {
    const char *dot = strrchr(wt_path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

size_t wt_path_folder_length(const char *path) {
    return (size_t)(wt_path_name(path) - path);
}

bool wt_path_has_extension(const char *path, const char *extension) {
    const char *own = wt_path_extension(path);
    return wt_text_is_any_case(own, strlen(own), extension);
}

bool wt_path_has_any_extension(const char *path, const char *const *extensions) {
    const char *extension = wt_path_extension(path);
    return wt_text_is_listed(extension, strlen(extension), extensions);
}

void wt_buffer_tidy_path(wt_buffer *path) {
    char *text = path->bytes;
    size_t kept = 0;
    size_t fixed = 0; // A root and leading ".." parts cannot be dropped.
    for (size_t at = 0, length = 0; at < path->size; at += length) {
        const char *slash = memchr(text + at, '/', path->size - at);
        length = slash ? (size_t)(slash - text) + 1 - at : path->size - at;
        bool up = wt_text_is(text + at, length, "../");
        if (up && kept > fixed) {
            do {
                kept--;
            } while (kept > fixed && text[kept - 1] != '/');
        } else if (!wt_text_is(text + at, length, "./")) {
            bool stays = up || length == 1 || memchr(text + at, '\\', length);
            memmove(text + kept, text + at, length);
            kept += length;
            fixed = stays ? kept : fixed;
        }
    }
    path->size = kept;
}

void wt_buffer_add_path(wt_buffer *path, const char *name) {
    for (; *name; name++) {
        wt_buffer_add(path, *name == '\\' ? "/" : name, 1);
    }
}

void wt_buffer_path_beside(wt_buffer *path, const char *caller, const char *name) {
    if (!wt_path_is_absolute(name)) {
        wt_buffer_add(path, caller, wt_path_folder_length(caller));
    }
    wt_buffer_add_path(path, name);
    wt_buffer_tidy_path(path);
}
