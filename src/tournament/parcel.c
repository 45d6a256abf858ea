#include "tournament/parcel.h"

#include <stdlib.h>

#include "base/diagnostic.h"
#include "base/text.h"
#include "toolkit/system.h"
#include "tournament/words.h"

enum {
    MOST_NESTED_ARCHIVES = 2
};

size_t wt_archive_ending(const char *name) {
    static const char *const endings[] = {".zip",    ".7z",      ".rar",    ".tar",    ".tgz",
                                          ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst"};
    size_t length = strlen(name);
    for (size_t i = 0; i < WT_COUNT(endings); i++) {
        size_t size = strlen(endings[i]);
        if (length > size && wt_text_is_any_case(name + length - size, size, endings[i])) {
            return size;
        }
    }
    return 0;
}

bool wt_is_litter(const char *name, size_t length) {
    static const char *const litter[] = {"__MACOSX",     "Thumbs.db",   "desktop.ini",
                                         "node_modules", "__pycache__", NULL};
    return (length && name[0] == '.') || wt_is_one_of(name, length, litter);
}

void wt_parcel_refuse(wt_parcel *parcel, const char *kind, const char *format, ...) {
    char message[WT_LONGEST_MESSAGE];
    va_list args;
    va_start(args, format);
    wt_format_message(message, format, args);
    va_end(args);
    if (!parcel->problem_kind) {
        parcel->problem_kind = kind;
        parcel->problem = wt_region_legible(&parcel->region, message, strlen(message));
    }
}

static bool is_wanted(const char *path) {
    static const char *const included[] = {".pddl", ".lisp", ".js", ".json", ".inc", NULL};
    for (const char *part = path; part != wt_path_name(path); part += strcspn(part, "/") + 1) {
        if (wt_is_litter(part, strcspn(part, "/"))) {
            return false;
        }
    }
    const char *name = wt_path_name(path);
    const char *extension = wt_path_extension(name);
    return !wt_is_litter(name, strlen(name)) &&
           (wits_engine_for_path(name) || wt_archive_ending(name) ||
            wt_is_one_of(extension, strlen(extension), included));
}

static const char *tidy(wt_region *region, const char *name) {
    wt_buffer path = wt_buffer_make(region->allocator);
    for (const char *at = name; *at; at++) {
        wt_buffer_add(&path, *at == '\\' ? "/" : at, 1);
    }
    wt_buffer_tidy_path(&path);
    const char *kept = wt_region_format(region, "%s", wt_buffer_text(&path));
    region->failed |= path.failed;
    wt_buffer_free(&path);
    return kept;
}

const char *wt_parcel_consider(wt_parcel *parcel, const char *name, uint64_t size) {
    const char *path = tidy(&parcel->region, name);
    parcel->unpacked_size += WT_MIN(size, UINT32_MAX);
    if (++parcel->item_count > WT_MOST_PARCEL_ITEMS) {
        wt_parcel_refuse(parcel, "too-large", "it holds more than %d files", WT_MOST_PARCEL_ITEMS);
    } else if (parcel->unpacked_size > (uint64_t)WT_MOST_UNPACKED_MB << 20) {
        wt_parcel_refuse(parcel, "too-large", "it would unpack to more than %d MB, at '%s'",
                         WT_MOST_UNPACKED_MB, path);
    } else if (path[0] == '/' || wt_starts_with(path, "../") || (path[0] && path[1] == ':')) {
        wt_parcel_refuse(parcel, "reaches-outside", "'%s' lies outside the entry's folder", name);
    }
    return !parcel->problem_kind && is_wanted(path) ? path : NULL;
}

size_t wt_parcel_room(const wt_parcel *parcel, const char *path) {
    return (size_t)(wt_archive_ending(path)
                        ? ((uint64_t)WT_MOST_ARCHIVES_MB << 20) - parcel->archive_size
                        : ((uint64_t)WT_MOST_SOURCE_MB << 20) - parcel->source_size);
}

void wt_parcel_keep(wt_parcel *parcel, const char *path, const wt_buffer *bytes) {
    bool is_archive = wt_archive_ending(path) > 0;
    if (bytes->size > wt_parcel_room(parcel, path)) {
        wt_parcel_refuse(parcel, "too-large", "its %s come to more than %d MB, at '%s'",
                         is_archive ? "archives" : "sources",
                         is_archive ? WT_MOST_ARCHIVES_MB : WT_MOST_SOURCE_MB, path);
        return;
    }
    if (parcel->sources.count == WT_MOST_SOURCES) {
        wt_parcel_refuse(parcel, "too-large", "it has more than %d source files", WT_MOST_SOURCES);
        return;
    }
    wt_region *region = &parcel->region;
    wits_file file = {path, wt_region_text(region, bytes->size ? bytes->bytes : "", bytes->size),
                      bytes->size};
    *(is_archive ? &parcel->archive_size : &parcel->source_size) += file.size;
    bool kept = !bytes->failed && file.bytes &&
                (is_archive ? WT_PUSH(region->allocator, &parcel->archives, file)
                            : WT_PUSH(region->allocator, &parcel->sources, file));
    region->failed |= !kept;
}

typedef struct reader {
    wt_parcel *parcel;
    wits_runtime *runtime;
    const char *root; // The real path of a folder, with its slash.
    wt_buffer bytes;
    size_t room;
} reader;

static bool take_bytes(void *context, const void *bytes, size_t size) {
    reader *self = context;
    wt_buffer_add(&self->bytes, bytes, size);
    return !self->bytes.failed && self->bytes.size <= self->room;
}

static void read_file(reader *self, const char *disk_path, const char *path) {
    const wits_file_hook *disk = &self->runtime->files;
    wt_buffer_clear(&self->bytes);
    self->room = wt_parcel_room(self->parcel, path);
    wits_status status = disk->read(disk->context, disk_path, (wits_sink){take_bytes, self});
    if (status != WITS_OK && self->bytes.size <= self->room && !self->bytes.failed) {
        wt_parcel_refuse(self->parcel, "unreadable", "'%s' cannot be read", path);
    } else {
        wt_parcel_keep(self->parcel, path, &self->bytes);
    }
}

static bool read_listed(void *context, const void *bytes, size_t size) {
    reader *self = context;
    wt_parcel *parcel = self->parcel;
    const char *listed = wt_region_text(&parcel->region, bytes, size);
    const char *path = listed ? wt_parcel_consider(parcel, listed + strlen(self->root), 0) : NULL;
    char *real = path ? wt_system_real_path(listed) : NULL;
    if (real && !wt_starts_with(real, self->root)) {
        wt_parcel_refuse(parcel, "reaches-outside",
                         "'%s' is a link to a file outside the entry's folder", path);
    } else if (path) {
        read_file(self, listed, path);
    }
    free(real);
    return !parcel->problem_kind && !parcel->region.failed;
}

static void read_folder(reader *self, const char *path) {
    char *real = wt_system_real_path(path);
    self->root = wt_region_format(&self->parcel->region, "%s/", real ? real : path);
    free(real);
    if (self->root[0] &&
        wt_system_list_files(NULL, self->root, (wits_sink){read_listed, self}) != WITS_OK) {
        wt_parcel_refuse(self->parcel, "unreadable", "the folder cannot be read");
    }
}

static bool has_brains(const wt_parcel *parcel) {
    bool found = false;
    for (uint32_t i = 0; i < parcel->sources.count; i++) {
        found |= wits_engine_for_path(parcel->sources.items[i].path) != NULL;
    }
    return found;
}

// An archive that lies beside brains is a backup or a library. Without any, it is the entry.
static void open_archives(wt_parcel *parcel) {
    uint32_t next = 0;
    for (int depth = 0; depth < MOST_NESTED_ARCHIVES && !has_brains(parcel); depth++) {
        uint32_t end = parcel->archives.count;
        if (end - next > 1) {
            wt_parcel_refuse(parcel, "ambiguous", "it holds %u archives and no brain; send one",
                             end - next);
        } else if (end > next && !parcel->problem_kind) {
            wt_parcel_unzip(parcel, parcel->archives.items[next]);
        }
        next = end;
    }
}

wits_status wt_parcel_read(wt_parcel *parcel, wits_runtime *runtime, const char *path) {
    *parcel = (wt_parcel){.region = wt_region_make(&runtime->allocator)};
    reader self = {parcel, runtime, .bytes = wt_buffer_make(&runtime->allocator)};
    const char *name = wt_path_name(path);
    if (wt_system_path_kind(path) == WT_PATH_FOLDER) {
        read_folder(&self, path);
    } else if (wt_archive_ending(name)) {
        read_file(&self, path, name);
    } else {
        // A lone file bears its author's name, which is no part of its content.
        read_file(&self, path, wt_region_format(&parcel->region, "bot%s", wt_path_extension(name)));
    }
    wt_buffer_free(&self.bytes);
    open_archives(parcel);
    return wt_region_status(&parcel->region);
}

void wt_parcel_free(wt_parcel *parcel) {
    WT_FREE_ARRAY(parcel->region.allocator, &parcel->sources);
    WT_FREE_ARRAY(parcel->region.allocator, &parcel->archives);
    wt_region_free(&parcel->region);
}
