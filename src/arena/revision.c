#include "arena/revision.h"

#include "arena/library.h"
#include "arena/match.h"
#include "arena/recruiter.h"

static bool is_first_with_its_brain(const wt_lineup *lineup, uint32_t index) {
    for (uint32_t i = 0; i < index; i++) {
        if (lineup->entrants[i].brain == lineup->entrants[index].brain) {
            return false;
        }
    }
    return true;
}

// As it was loaded at first: with its team's library, and behind its team's fence.
static wits_status load_again(wt_recruiter recruiter, const wt_entrant *entrant,
                              wt_entrant *loaded) {
    wt_library library;
    wits_status status = WITS_OK;
    if (entrant->origin) {
        status = wt_library_open(&library, recruiter.archive, recruiter.def, entrant->origin);
        recruiter.search_paths = library.search_paths;
    }
    if (status == WITS_OK) {
        status = wt_recruit_load(&recruiter, entrant->path, recruiter.def->log, loaded);
    }
    recruiter.archive->fence = NULL;
    return status;
}

static wits_status load_brains(wt_revision *revision, wits_match *match) {
    wits_match_def def = match->setup;
    def.log = wt_filter_repeats(&match->filter);
    wt_recruiter recruiter = {.def = &def,
                              .game = match->game,
                              .runtime = match->runtime,
                              .archive = &match->archive,
                              .region = &revision->region,
                              .vocabulary = match->lineup.vocabulary};
    wits_status status = WITS_OK;
    for (uint32_t i = 0; i < match->lineup.entrant_count && status != WITS_ERROR_MEMORY; i++) {
        const wt_entrant *entrant = &match->lineup.entrants[i];
        if (entrant->fault || !is_first_with_its_brain(&match->lineup, i)) {
            continue;
        }
        wt_entrant loaded = {0};
        wits_status result = load_again(recruiter, entrant, &loaded);
        status = result == WITS_OK ? status : result;
        if (result == WITS_OK &&
            wits_brain_fingerprint(loaded.brain) != wits_brain_fingerprint(entrant->brain)) {
            revision->from[revision->count] = entrant->brain;
            revision->to[revision->count] = wits_brain_retain(loaded.brain);
            revision->uses_library[revision->count++] = loaded.uses_library;
        }
        wits_brain_release(loaded.brain);
    }
    return status;
}

static bool list_changed_files(wt_revision *revision, const wt_archive *archive) {
    for (uint32_t i = 0; i < archive->read.count; i++) {
        wits_file file = archive->read.items[i];
        const wits_file *old = wt_file_find(archive->earlier, archive->earlier_count, file.path);
        bool is_same = old && old->size == file.size && !memcmp(old->bytes, file.bytes, file.size);
        if (!is_same && !WT_PUSH(revision->region.allocator, &revision->files, file)) {
            return false;
        }
    }
    return true;
}

// The match's runtime reads through its archive and logs through its filter, so those stand aside.
wits_status wt_revision_load(wt_revision *revision, wits_match *match, const wits_reload_def *def) {
    *revision = (wt_revision){.region = wt_region_make(&match->allocator)};
    wt_archive original = match->archive;
    match->archive = (wt_archive){.region = &revision->region,
                                  .disk = def->disk,
                                  .sealed = !def->disk.read,
                                  .given = def->files,
                                  .given_count = def->file_count,
                                  .earlier = match->reloads.files.items,
                                  .earlier_count = match->reloads.files.count,
                                  .rereads = def->reread};
    match->filter.log = def->log;
    wits_status status = load_brains(revision, match);
    if (revision->region.failed || !list_changed_files(revision, &match->archive)) {
        status = WITS_ERROR_MEMORY;
    }
    wt_archive_free(&match->archive);
    match->archive = original;
    match->filter.log = match->setup.log;
    return status;
}

void wt_revision_free(wt_revision *revision) {
    for (uint32_t i = 0; i < revision->count; i++) {
        wits_brain_release(revision->to[i]);
    }
    WT_FREE_ARRAY(revision->region.allocator, &revision->files);
    wt_region_free(&revision->region);
}
