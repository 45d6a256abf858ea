#include "script/test.h"

#include "arena/assets.h"
#include "arena/library.h"
#include "base/diagnostic.h"
#include "base/text.h"

typedef struct preparation {
    const wt_script *test;
    wt_run_def run;
    const wits_game *game;
    wt_reporter reporter;
    wt_region region;
    wt_archive archive; // It reads the built-in files too.
    wt_library library;
    wits_runtime *runtime;
    wits_vocabulary *vocabulary;
} preparation;

static const char *path_from_script(preparation *self, const char *name) {
    wt_buffer path = wt_buffer_make(self->region.allocator);
    wt_buffer_path_beside(&path, wt_is_asset_path(name) ? "" : self->test->source.path, name);
    const char *kept = wt_region_take(&self->region, &path);
    return self->region.failed ? NULL : kept;
}

// As path_from_script, but with the extension in the case that the file has.
static const char *find_brain(preparation *self, const wt_script_line *line) {
    const char *path = path_from_script(self, line->name.text);
    if (!path) {
        return NULL;
    }
    wits_file_hook files = wt_archive_reader(&self->archive);
    wt_buffer found = wt_buffer_make(self->region.allocator);
    wt_buffer bytes = wt_buffer_make(self->region.allocator);
    wt_buffer_add_string(&found, path);
    wits_status status = wt_read_named_file(&files, &found, &bytes);
    wt_buffer_free(&bytes);
    self->region.failed |= status == WITS_ERROR_MEMORY;
    if (status == WITS_ERROR_NOT_FOUND) {
        wt_error(&self->reporter, line->name.span, "brain-not-found",
                 "there is no file '%s'; the path starts from the folder of this script", path);
    }
    return wt_region_take(&self->region, &found);
}

// A brain from the command line takes the name that the script gives to its own.
static wits_status find_brains(preparation *self) {
    const wt_script *test = self->test;
    uint32_t given = self->run.path_count;
    const char **paths = WT_NEW(&self->region, const char *, test->lines.count + 1);
    const char **names = WT_NEW(&self->region, const char *, test->lines.count + given + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; !self->region.failed && i < test->lines.count; i++) {
        const wt_script_line *line = &test->lines.items[i];
        if (line->verb != WT_SCRIPT_BRAIN) {
            continue;
        }
        names[count] = line->second.text;
        paths[count++] = given ? NULL : find_brain(self, line);
    }
    if (!given && !count && !self->region.failed) {
        wt_report_file(self->run.log, WITS_ERROR, test->source.path, "script-no-brain",
                       "this names no brain; add a line such as 'brain guard.lap', or give one on "
                       "the command line");
        return WITS_ERROR_INPUT;
    }
    self->run.names = names;
    self->run.paths = given ? self->run.paths : paths;
    self->run.path_count = given ? given : count;
    return self->region.failed     ? WITS_ERROR_MEMORY
           : self->reporter.errors ? WITS_ERROR_INPUT
                                   : WITS_OK;
}

static wits_status find_game(preparation *self) {
    const wt_script_line *line = wt_script_find(self->test, WT_SCRIPT_GAME);
    if (!line || self->game || self->run.vocabulary ||
        (self->game = wits_game_find(line->name.text))) {
        return WITS_OK;
    }
    wt_speller speller = wt_speller_make(line->name.text, strlen(line->name.text));
    for (uint32_t i = 0; wits_game_at(i); i++) {
        wt_speller_offer(&speller, wits_game_at(i)->name);
    }
    wt_error(&self->reporter, line->name.span, "unknown-game", "there is no game '%s'%s",
             line->name.text, wt_speller_hint(&speller));
    return WITS_ERROR_INPUT;
}

// Unless the user says where to look, a file finds its includes as it would in a match.
static wits_status enter_game(preparation *self) {
    wits_status status = wits_game_vocabulary(self->runtime, self->game, &self->vocabulary);
    self->run.vocabulary = self->vocabulary;
    const char *const *given = self->run.places.source_paths;
    if (status != WITS_OK || !self->game->library || (given && given[0])) {
        return status;
    }
    wits_match_def match = wits_match_defaults();
    match.game = self->game->name;
    status = wt_library_open(&self->library, &self->archive, &match, self->run.paths[0]);
    self->run.places.source_paths = self->library.search_paths;
    // A test may bring together brains from several folders.
    self->archive.fence = NULL;
    return status;
}

wits_status wt_test_run(wits_runtime *runtime, const wt_test_def *def, const wt_script *test) {
    preparation self = {.test = test,
                        .run = def->run,
                        .game = def->game,
                        .reporter = {.log = def->run.log, .source = &test->source},
                        .region = wt_region_make(&runtime->allocator)};
    self.archive = (wt_archive){.region = &self.region,
                                .disk = runtime->files,
                                .given = def->files,
                                .given_count = def->file_count};
    wits_runtime_def hooks = wits_runtime_defaults();
    hooks.allocator = runtime->allocator;
    hooks.files = wt_archive_reader(&self.archive);
    wits_status status = wits_runtime_create(&hooks, &self.runtime);
    status = status == WITS_OK ? find_brains(&self) : status;
    status = status == WITS_OK ? find_game(&self) : status;
    status = status == WITS_OK && self.game ? enter_game(&self) : status;
    int32_t stop_status = 0;
    status =
        status == WITS_OK ? wt_run_script(self.runtime, &self.run, test, &stop_status) : status;
    wits_vocabulary_release(self.vocabulary);
    wits_runtime_destroy(self.runtime);
    wt_archive_free(&self.archive);
    wt_region_free(&self.region);
    return status;
}
