#include "arena/archive.h"

#include <dirent.h>
#include <stdlib.h>

#include "arena/assets.h"
#include "base/buffer.h"
#include "base/source.h"

void wt_archive_free(wt_archive *archive) {
    WT_FREE_ARRAY(archive->region->allocator, &archive->read);
}

const wits_file *wt_file_find(const wits_file *files, uint32_t count, const char *path) {
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(files[i].path, path) == 0) {
            return &files[i];
        }
    }
    return NULL;
}

static wits_status keep(wt_archive *archive, const char *path, const char *bytes, size_t size,
                        wits_file *file) {
    *file = (wits_file){wt_region_string(archive->region, path),
                        wt_region_text(archive->region, size ? bytes : "", size), size};
    return file->path && file->bytes && WT_PUSH(archive->region->allocator, &archive->read, *file)
               ? WITS_OK
               : WITS_ERROR_MEMORY;
}

static wits_status read_file(const wt_archive *archive, const char *path, wt_buffer *bytes) {
    return wt_read_file(&archive->disk, path, bytes);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static wits_status read_listing(const wt_archive *archive, const char *path, wt_buffer *listing) {
    // A reader that keeps to some folders says that the others are not there.
    bool hidden = read_file(archive, path, listing) == WITS_ERROR_NOT_FOUND;
    wt_buffer_clear(listing);
    DIR *folder = hidden ? NULL : opendir(path);
    if (!folder) {
        return WITS_ERROR_NOT_FOUND;
    }
    const wits_allocator *allocator = archive->region->allocator;
    WT_ARRAY(char *) names = {0};
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(folder)) != NULL;) {
        // Hidden files include the "._NAME" that macOS leaves beside each one.
        if (entry->d_name[0] != '.' && wits_engine_for_path(entry->d_name)) {
            char *name = wt_region_string(archive->region, entry->d_name);
            ok = name && WT_PUSH(allocator, &names, name);
        }
    }
    closedir(folder);
    if (names.count > 1) {
        qsort(names.items, names.count, sizeof *names.items, compare_names);
    }
    for (uint32_t i = 0; i < names.count; i++) {
        wt_buffer_printf(listing, "%s\n", names.items[i]);
    }
    WT_FREE_ARRAY(allocator, &names);
    return ok ? WITS_OK : WITS_ERROR_MEMORY;
}

typedef wits_status disk_reader(const wt_archive *archive, const char *path, wt_buffer *bytes);

static wits_status fetch_from_disk(wt_archive *archive, const char *path, wits_file *file,
                                   disk_reader *from_disk) {
    wt_buffer bytes = wt_buffer_make(archive->region->allocator);
    wits_status status = from_disk(archive, path, &bytes);
    if (bytes.failed) {
        status = WITS_ERROR_MEMORY;
    } else if (status == WITS_OK) {
        status = keep(archive, path, bytes.bytes, bytes.size, file);
    }
    wt_buffer_free(&bytes);
    return status;
}

static wits_status fetch(wt_archive *archive, const char *path, wits_file *file,
                         disk_reader *from_disk) {
    const wits_file *known = wt_file_find(archive->read.items, archive->read.count, path);
    if (known) {
        *file = *known;
        return WITS_OK;
    }
    size_t prefix = strlen(WITS_ASSET_PREFIX);
    bool built_in = wt_is_asset_path(path);
    const wits_file *earlier = wt_file_find(archive->earlier, archive->earlier_count, path);
    known = wt_file_find(archive->given, archive->given_count, path);
    if (!known && !built_in && !archive->sealed && (!earlier || archive->rereads)) {
        wits_status status = fetch_from_disk(archive, path, file, from_disk);
        if (status != WITS_ERROR_NOT_FOUND) {
            return status;
        }
    }
    known = known ? known : earlier;
    if (!known && built_in) {
        known = wits_asset_find(path + prefix);
    }
    return known ? keep(archive, path, known->bytes, known->size, file) : WITS_ERROR_NOT_FOUND;
}

wits_status wt_archive_read(wt_archive *archive, const char *path, wits_file *file) {
    return fetch(archive, path, file, read_file);
}

static wits_status read_into(void *context, const char *path, wits_sink sink) {
    wt_archive *archive = context;
    if (archive->fence && !wt_fence_admits(archive->fence, path, !archive->sealed)) {
        return WITS_ERROR_NOT_FOUND;
    }
    wits_file file;
    wits_status status = wt_archive_read(archive, path, &file);
    if (status == WITS_OK && !wt_write(sink, file.bytes, file.size)) {
        return WITS_ERROR_FILE;
    }
    return status;
}

wits_file_hook wt_archive_reader(wt_archive *archive) {
    return (wits_file_hook){.read = read_into, .context = archive};
}

static const char *join(wt_region *region, const char *first, const char *second) {
    size_t first_length = strlen(first);
    size_t second_size = strlen(second) + 1;
    char *joined = WT_NEW(region, char, first_length + second_size);
    if (joined) {
        memcpy(joined, first, first_length + 1);
        memcpy(joined + first_length, second, second_size);
    }
    return joined;
}

wits_status wt_archive_list_brains(wt_archive *archive, const char *folder, wits_file *names) {
    size_t length = strlen(folder);
    const char *path =
        join(archive->region, folder, length && folder[length - 1] == '/' ? "" : "/");
    return path ? fetch(archive, path, names, read_listing) : WITS_ERROR_MEMORY;
}

const char *wt_archive_asset_path(wt_archive *archive, const char *asset) {
    return join(archive->region, WITS_ASSET_PREFIX, asset);
}
