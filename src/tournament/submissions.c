// Turns a folder of submissions into entries, keeping each student's latest.
#include "tournament/setup.h"

#include <stdlib.h>

#include "base/files.h"
#include "base/text.h"
#include "toolkit/system.h"
#include "tournament/parcel.h"
#include "tournament/platform.h"
#include "tournament/words.h"

typedef struct submission {
    const char *file; // Its name in the folder.
    const char *path;
    const char *name; // Of the entry; NULL once it is left out.
    bool is_on_roster;
} submission;

typedef struct inbox {
    wt_tournament *tournament;
    const char *folder;
    WT_ARRAY(submission) all;
} inbox;

const char *wt_submission_name(wt_region *region, const char *path) {
    size_t end = strlen(path);
    while (end > 1 && path[end - 1] == '/') {
        end--;
    }
    const char *name = wt_path_name(wt_region_format(region, "%.*s", (int)end, path));
    bool is_file = wt_system_path_kind(path) == WT_PATH_FILE;
    size_t ending =
        wt_archive_ending(name) ? wt_archive_ending(name) : strlen(wt_path_extension(name));
    return wt_region_legible(region, name, strlen(name) - (is_file ? ending : 0));
}

wits_status wt_submission_to_kit(wt_tournament *tournament, const char *path, wt_kit *kit) {
    wt_parcel parcel;
    wits_status status = wt_parcel_read(&parcel, tournament->runtime, path);
    if (status == WITS_OK && parcel.problem_kind &&
        strcmp(parcel.problem_kind, WT_UNSUPPORTED) == 0) {
        status = WT_REFUSE(tournament->log, path, "no-libarchive", "%s", parcel.problem);
    }
    if (status == WITS_OK) {
        status = wt_parcel_to_kit(&parcel, tournament->rules.game, &tournament->region, kit);
    }
    wt_parcel_free(&parcel);
    return status;
}

static bool note_name(void *context, const void *bytes, size_t size) {
    inbox *self = context;
    wt_region *region = &self->tournament->region;
    submission found = {.file = wt_region_format(region, "%.*s", (int)size, (const char *)bytes)};
    bool has_slash = self->folder[strlen(self->folder) - 1] == '/';
    found.path = wt_region_format(region, "%s%s%s", self->folder, has_slash ? "" : "/", found.file);
    return wt_is_litter(bytes, size) || WT_PUSH(region->allocator, &self->all, found);
}

static int compare_files(const void *a, const void *b) {
    return wt_compare_naturally(((const submission *)a)->file, ((const submission *)b)->file);
}

static bool is_entry(const inbox *self, const submission *found) {
    const char *library = self->tournament->rules.game->library;
    wt_path_kind kind = wt_system_path_kind(found->path);
    return kind == WT_PATH_FOLDER ||
           (kind == WT_PATH_FILE && !(library && strcmp(found->file, wt_path_name(library)) == 0) &&
            (wits_engine_for_path(found->file) || wt_archive_ending(found->file)));
}

static wits_status identify(const inbox *self, submission *found) {
    wt_tournament *tournament = self->tournament;
    if (!is_entry(self, found)) {
        wt_report_file(tournament->log, WITS_WARNING, found->path, "not-an-entry",
                       "this is no brain, folder or archive, so it is left out");
        return WITS_OK;
    }
    found->name = wt_submission_name(&tournament->region, found->path);
    const char *rival = NULL;
    const char *entry = wt_roster_match(tournament, found->name, &rival);
    if (rival) {
        return WT_REFUSE(tournament->log, found->path, "ambiguous-entry",
                         "this could be the entry of '%s' or of '%s'; rename it, or give both the "
                         "same text in the roster's column 'entry'",
                         entry, rival);
    }
    if (!entry && tournament->students.count) {
        wt_report_file(tournament->log, WITS_WARNING, found->path, "not-on-roster",
                       "nobody on the roster has this name, so it plays for no student");
    }
    const char *partner = entry ? wt_roster_partner(tournament, found->name, entry) : NULL;
    if (partner) {
        wt_report_file(tournament->log, WITS_WARNING, found->path, "two-students",
                       "this counts for '%s' and not for '%s'; if they share it, give both the "
                       "same text in the roster's column 'entry'",
                       entry, partner);
    }
    found->is_on_roster = entry != NULL;
    found->name = entry ? entry : found->name;
    return WITS_OK;
}

static bool note_time(void *context, const void *bytes, size_t size) {
    char path[WT_PATH_CAPACITY];
    snprintf(path, sizeof path, "%.*s", (int)size, (const char *)bytes);
    int64_t time = wt_modified_at(path);
    int64_t *latest = context;
    *latest = WT_MAX(*latest, time);
    return true;
}

static int64_t sent_at(const submission *sent) {
    int64_t latest = 0;
    if (wt_system_list_files(NULL, sent->path, (wits_sink){note_time, &latest}) != WITS_OK) {
        return wt_modified_at(sent->path);
    }
    return latest;
}

static bool differ_only_in_numbers(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, "0123456789 _-().");
        b += strspn(b, "0123456789 _-().");
        if (*a != *b || !*a) {
            return *a == *b;
        }
    }
}

// Copying a folder resets its dates, so attempt numbers count for more.
static bool is_later(wt_region *region, const submission *one, const submission *other) {
    const char *name = wt_submission_name(region, one->path);
    const char *other_name = wt_submission_name(region, other->path);
    int order = wt_compare_naturally(name, other_name);
    int64_t lead =
        order && differ_only_in_numbers(name, other_name) ? 0 : sent_at(one) - sent_at(other);
    return lead ? lead > 0 : order >= 0;
}

static void settle_namesakes(const inbox *self, submission *one, submission *other) {
    wt_region *region = &self->tournament->region;
    if (!one->is_on_roster || !other->is_on_roster) {
        submission *renamed =
            one->is_on_roster || wt_system_path_kind(one->path) == WT_PATH_FOLDER ? other : one;
        renamed->name = wt_region_legible(region, renamed->file, strlen(renamed->file));
        return;
    }
    submission *earlier = is_later(region, one, other) ? other : one;
    wt_report_file(self->tournament->log, WITS_NOTE, earlier->path, "resubmitted",
                   "this is left out, as '%s' is later", (earlier == one ? other : one)->file);
    earlier->name = NULL;
}

static wits_status enter(wt_tournament *tournament, const submission *sent) {
    wt_kit *kit = WT_NEW(&tournament->region, wt_kit, 1);
    wits_status status =
        kit ? wt_submission_to_kit(tournament, sent->path, kit) : WITS_ERROR_MEMORY;
    for (uint32_t i = 0; sent->is_on_roster && i < tournament->students.count; i++) {
        wt_student *student = &tournament->students.items[i];
        if (strcmp(student->entry, sent->name) == 0) {
            student->competitor = tournament->competitors.count;
        }
    }
    const char *source = wt_region_legible(&tournament->region, sent->file, strlen(sent->file));
    wt_competitor entry = {sent->name, source, kit, false};
    return status == WITS_OK ? WT_TOURNAMENT_ADD(tournament, competitors, entry) : status;
}

static wits_status enter_all(inbox *self) {
    submission *all = self->all.items;
    wits_status status = WITS_OK;
    if (self->all.count > 1) {
        qsort(all, self->all.count, sizeof *all, compare_files);
    }
    for (uint32_t i = 0; status == WITS_OK && i < self->all.count; i++) {
        bool is_repeat = i && strcmp(all[i].file, all[i - 1].file) == 0;
        status = is_repeat ? WITS_OK : identify(self, &all[i]);
        for (uint32_t other = 0; all[i].name && other < i; other++) {
            if (all[other].name && strcmp(all[other].name, all[i].name) == 0) {
                settle_namesakes(self, &all[i], &all[other]);
            }
        }
    }
    for (uint32_t i = 0; status == WITS_OK && i < self->all.count; i++) {
        status = all[i].name ? enter(self->tournament, &all[i]) : WITS_OK;
    }
    return status;
}

wits_status wt_submissions_read(wt_tournament *tournament, const char *folder) {
    inbox self = {tournament, folder, {0}};
    wits_status status = WITS_OK;
    if (!wt_system_list_names(folder, (wits_sink){note_name, &self})) {
        status = WT_REFUSE(tournament->log, folder, "no-folder",
                           "this is no folder of entries that can be read");
    }
    status = status == WITS_OK ? enter_all(&self) : status;
    if (status == WITS_OK && !tournament->competitors.count) {
        status = WT_REFUSE(tournament->log, folder, "too-few-entries",
                           "this folder holds no entries: brain files, folders or archives");
    }
    WT_FREE_ARRAY(tournament->region.allocator, &self.all);
    return status;
}
