#include "base/file_draft.h"

#include <errno.h>

#include "base/buffer.h"
#include "base/diagnostic.h"
#include "base/text.h"

enum {
    MOST_DRAFTS = 9999,
    // File systems take names of 255 bytes, and the ending must fit.
    LONGEST_STEM = 240
};

static bool check(wt_file_draft *draft, bool worked) {
    if (!worked && !draft->error) {
        draft->error = errno ? errno : EIO;
    }
    return worked;
}

// NAME.partial, NAME.partial2 and so on.
static bool name_draft(char name[WT_PATH_CAPACITY], const char *path, int number) {
    size_t length = WT_MIN(strlen(path), wt_path_folder_length(path) + LONGEST_STEM);
    while (length > 0 && wt_utf8_continues(path[length])) {
        length--;
    }
    errno = ENAMETOOLONG;
    return snprintf(name, WT_PATH_CAPACITY, "%.*s" WT_DRAFT_ENDING "%.0d", (int)length, path,
                    number > 1 ? number : 0) < WT_PATH_CAPACITY;
}

// It takes a name that nothing else has, such as another writer or what a killed one left behind.
static FILE *create(wt_file_draft *draft) {
    errno = EEXIST;
    for (int number = 1; number <= MOST_DRAFTS && errno == EEXIST; number++) {
        FILE *stream = name_draft(draft->name, draft->place.name, number)
                           ? wt_file_place_create_beside(&draft->place, draft->name)
                           : NULL;
        if (stream) {
            return stream;
        }
    }
    return NULL;
}

static bool begin(wt_file_draft *draft, FILE *stream) {
    draft->stream = stream;
    if (check(draft, stream != NULL)) {
        setvbuf(stream, NULL, _IONBF, 0);
    } else {
        wt_file_place_close(&draft->place);
    }
    return stream != NULL;
}

bool wt_file_draft_open_at(wt_file_draft *draft, const wt_file_place *place,
                           wt_file_draft_mode mode) {
    *draft = (wt_file_draft){.mode = mode, .place = *place};
    bool is_refused = mode == WT_DRAFT_FRESH && wt_file_place_is_taken(place);
    errno = EEXIST;
    return begin(draft, is_refused ? NULL : create(draft));
}

bool wt_file_draft_open(wt_file_draft *draft, const char *path, wt_file_draft_mode mode) {
    *draft = (wt_file_draft){.mode = mode, .place.folder = -1};
    if (wt_file_is_special(path)) {
        errno = EEXIST;
        return begin(draft, mode == WT_DRAFT_FRESH ? NULL : wt_file_open(path, WT_FILE_WRITE));
    }
    wt_file_place place;
    return check(draft, wt_file_place_find(&place, path, mode == WT_DRAFT_REPLACE)) &&
           wt_file_draft_open_at(draft, &place, mode);
}

static bool write_bytes(void *context, const void *bytes, size_t size) {
    wt_file_draft *draft = context;
    return draft->stream && !draft->error &&
           check(draft, wt_write(wt_stream_sink(draft->stream), bytes, size));
}

wits_sink wt_file_draft_sink(wt_file_draft *draft) {
    return (wits_sink){write_bytes, draft};
}

int wt_file_draft_close(wt_file_draft *draft, bool keep) {
    if (!draft->stream) {
        return draft->error;
    }
    if (keep && !draft->error && draft->name[0]) {
        check(draft, wt_file_flush_to_disk(draft->stream));
    }
    check(draft, fclose(draft->stream) == 0);
    draft->stream = NULL;
    if (draft->name[0] && !(keep && !draft->error &&
                            check(draft, wt_file_place_fill(&draft->place, draft->name,
                                                            draft->mode == WT_DRAFT_REPLACE)))) {
        wt_file_place_remove_beside(&draft->place, draft->name);
    }
    wt_file_place_close(&draft->place);
    return draft->error;
}

static bool can_read(const char *path) {
    FILE *file = wt_file_is_special(path) ? NULL : wt_file_open(path, WT_FILE_READ);
    return file && fclose(file) == 0;
}

bool wt_file_draft_find_left(const char *path, char left[WT_PATH_CAPACITY]) {
    int count = 0;
    while (count < MOST_DRAFTS && name_draft(left, path, count + 1) && can_read(left)) {
        count++;
    }
    return count > 0 && name_draft(left, path, count);
}

static bool is_taken(const char *path) {
    wt_file_place place;
    if (!wt_file_place_find(&place, path, true)) {
        return false;
    }
    bool taken = wt_file_place_is_taken(&place);
    wt_file_place_close(&place);
    return taken;
}

bool wt_may_replace(const char *path, const char *signature) {
    if (wt_file_is_special(path)) {
        return true;
    }
    FILE *file = wt_file_open(path, WT_FILE_READ);
    if (!file) {
        return !is_taken(path);
    }
    char start[32];
    size_t size = fread(start, 1, WT_MIN(strlen(signature), sizeof start), file);
    bool is_known = !ferror(file) && memcmp(start, signature, size) == 0;
    fclose(file);
    return is_known;
}

wits_status wt_report_unwritable(const char *path, int error, wits_log log) {
    wt_report_file(log, WITS_ERROR, path, "file-unwritable", "cannot write this: %s",
                   error == ENOENT ? "its folder does not exist" : strerror(error));
    return WITS_ERROR_FILE;
}
