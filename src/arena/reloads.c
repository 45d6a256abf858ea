#include "arena/reloads.h"

#include <wits/snapshot.h>

#include "arena/match.h"
#include "arena/revision.h"
#include "base/diagnostic.h"

static bool are_files(const wits_file *files, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!files || !files[i].path || (files[i].size && !files[i].bytes)) {
            return false;
        }
    }
    return true;
}

// The region remembers any failure.
static wits_reload copy_reload(wt_region *region, wits_reload reload) {
    wits_file *files = WT_NEW(region, wits_file, reload.file_count);
    for (uint32_t i = 0; files && i < reload.file_count; i++) {
        wits_file file = reload.files[i];
        files[i] =
            (wits_file){wt_region_string(region, file.path),
                        wt_region_text(region, file.size ? file.bytes : "", file.size), file.size};
    }
    reload.files = files;
    return reload;
}

static void publish(wits_match *match) {
    match->setup.reloads = match->reloads.all.items;
    match->setup.reload_count = match->reloads.all.count;
}

wits_status wt_reloads_load(wits_match *match) {
    wt_reloads *reloads = &match->reloads;
    const wits_match_def *setup = &match->setup;
    if (!WT_RESERVE(&match->allocator, &reloads->all, setup->reload_count) ||
        !WT_RESERVE(&match->allocator, &reloads->files, match->archive.read.count)) {
        return WITS_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < match->archive.read.count; i++) {
        reloads->files.items[reloads->files.count++] = match->archive.read.items[i];
    }
    for (uint32_t i = 0; i < setup->reload_count; i++) {
        wits_reload reload = setup->reloads[i];
        if (reload.step < (i ? setup->reloads[i - 1].step : 1) ||
            !are_files(reload.files, reload.file_count)) {
            wt_report_file(setup->log, WITS_ERROR, NULL, "bad-reload",
                           "reloads must have whole files, and steps in order from 1");
            return WITS_ERROR_ARGUMENT;
        }
        reloads->all.items[reloads->all.count++] = copy_reload(&match->region, reload);
    }
    publish(match);
    return WITS_OK;
}

static void take_over_files(wt_reloads *reloads, wits_reload reload) {
    for (uint32_t i = 0; reload.files && i < reload.file_count; i++) {
        const wits_file *old =
            wt_file_find(reloads->files.items, reloads->files.count, reload.files[i].path);
        ptrdiff_t place = old ? old - reloads->files.items : (ptrdiff_t)reloads->files.count++;
        reloads->files.items[place] = reload.files[i];
    }
}

static void take_over_brains(wits_match *match, const wt_revision *revision) {
    wt_reloads *reloads = &match->reloads;
    for (uint32_t i = 0; i < match->lineup.entrant_count; i++) {
        wt_entrant *entrant = &match->lineup.entrants[i];
        uint32_t place = 0;
        while (place < revision->count && revision->from[place] != entrant->brain) {
            place++;
        }
        if (place < revision->count) {
            reloads->retired.items[reloads->retired.count++] = entrant->brain;
            entrant->brain = wits_brain_retain(revision->to[place]);
            entrant->uses_library = revision->uses_library[place];
        }
    }
    wt_match_note_brains(match);
}

// Nothing may fail once the agents have moved, so the room is made first.
static wits_status adopt(wits_match *match, const wt_revision *revision, wits_log log,
                         wits_reload *made) {
    wt_reloads *reloads = &match->reloads;
    const wits_allocator *allocator = &match->allocator;
    wits_reload reload = {match->world.step + 1, revision->files.items, revision->files.count};
    reload = copy_reload(&match->region, reload);
    if (match->region.failed || !WT_RESERVE(allocator, &reloads->all, reloads->made + 1) ||
        !WT_RESERVE(allocator, &reloads->files, reloads->files.count + reload.file_count) ||
        !WT_RESERVE(allocator, &reloads->retired,
                    reloads->retired.count + match->lineup.entrant_count)) {
        return WITS_ERROR_MEMORY;
    }
    wits_status status =
        wits_crowd_reload(match->crowd, revision->from, revision->to, revision->count, &log);
    if (status == WITS_OK) {
        take_over_files(reloads, reload);
        take_over_brains(match, revision);
        match->world.out_of_memory |= match->region.failed;
        *made = reload;
    }
    return status;
}

// `made` gets a step only if a brain changed.
static wits_status make(wits_match *match, const wits_reload_def *def, wits_reload *made) {
    *made = (wits_reload){0};
    wt_revision revision;
    wits_status status = wt_revision_load(&revision, match, def);
    if (status == WITS_OK && revision.count > 0) {
        status = adopt(match, &revision, def->log, made);
    }
    wt_revision_free(&revision);
    return status;
}

wits_status wits_match_reload(wits_match *match, const wits_reload_def *def) {
    wits_reload_def given = wits_reload_defaults();
    if (!match || !def || !wt_read_def(&given, sizeof given, def) ||
        !are_files(given.files, given.file_count)) {
        return WITS_ERROR_ARGUMENT;
    }
    given.log = wt_log_or(given.log, match->setup.log);
    wt_reloads *reloads = &match->reloads;
    wits_reload made;
    wits_status status = make(match, &given, &made);
    if (made.step) {
        reloads->all.items[reloads->made++] = made;
    }
    if (status == WITS_OK) {
        reloads->all.count = reloads->made;
    }
    publish(match);
    return status;
}

wits_status wt_reloads_make_due(wits_match *match) {
    wt_reloads *reloads = &match->reloads;
    while (reloads->made < reloads->all.count &&
           reloads->all.items[reloads->made].step <= match->world.step + 1) {
        wits_reload_def def = wits_reload_defaults();
        def.files = reloads->all.items[reloads->made].files;
        def.file_count = reloads->all.items[reloads->made].file_count;
        def.log = match->setup.log;
        wits_reload made;
        if (make(match, &def, &made) == WITS_ERROR_MEMORY) {
            return WITS_ERROR_MEMORY;
        }
        wits_reload *due = &reloads->all.items[reloads->made];
        if (made.step) {
            *due = made;
            reloads->made++;
        } else {
            // One that is broken or changes nothing is no part of the match.
            memmove(due, due + 1, (--reloads->all.count - reloads->made) * sizeof *due);
        }
        publish(match);
    }
    return WITS_OK;
}

static void release_retired(wt_reloads *reloads) {
    while (reloads->retired.count > 0) {
        wits_brain_release(reloads->retired.items[--reloads->retired.count]);
    }
}

void wt_reloads_show(wits_match *match) {
    wt_reloads *reloads = &match->reloads;
    release_retired(reloads);
    for (; reloads->shown < reloads->made; reloads->shown++) {
        const wits_reload *reload = &reloads->all.items[reloads->shown];
        for (uint32_t i = 0; i < reload->file_count; i++) {
            // What the brains do about it is in the hash, but not the edit itself.
            wt_world_show(&match->world, (wt_happening){WITS_EVENT_RELOAD, WITS_NONE, WITS_NONE,
                                                        reload->files[i].path});
        }
    }
}

const wits_file *wits_match_files(const wits_match *match, uint32_t *count) {
    *count = match->reloads.files.count;
    return match->reloads.files.items;
}

void wt_reloads_free(wt_reloads *reloads, const wits_allocator *allocator) {
    release_retired(reloads);
    WT_FREE_ARRAY(allocator, &reloads->all);
    WT_FREE_ARRAY(allocator, &reloads->files);
    WT_FREE_ARRAY(allocator, &reloads->retired);
}
