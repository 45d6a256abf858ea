#include "script/saved_test.h"

#include <stdlib.h>

#include "arena/assets.h"
#include "base/diagnostic.h"
#include "base/files.h"
#include "base/text.h"
#include "script/clip_script.h"
#include "script/expect.h"
#include "script/test.h"
#include "toolkit/system.h"

enum {
    // A planner takes a tick to ground its facts, and a planner that it calls takes another.
    TICKS_FOR_PLANNERS = 3
};

typedef struct maker {
    wits_runtime *runtime;
    const wt_saved_test_def *def;
    wt_clip clip;
    WT_ARRAY(wits_file) files;
    wt_buffer *script;
    // Of the last trial.
    bool was_broken;
    char first_error[WT_LONGEST_MESSAGE];
} maker;

static void note_error(void *context, const wits_diagnostic *diagnostic) {
    maker *self = context;
    if (diagnostic->severity == WITS_ERROR && !self->was_broken) {
        self->was_broken = strcmp(diagnostic->code, WT_EXPECTATION_FAILED) != 0;
        wt_copy_text(self->first_error, sizeof self->first_error, diagnostic->message);
    }
}

// Writes the script, and runs it against the brain as it was recorded.
static wits_status try_style(maker *self, const wt_clip_style *style) {
    self->was_broken = false;
    wt_buffer_clear(self->script);
    wt_clip_write(&self->clip, style, self->script);
    if (self->script->failed) {
        return WITS_ERROR_MEMORY;
    }
    wt_test_def def = {.run = {.paths = &self->clip.graphs.items[0]->files[0].path,
                               .path_count = 1,
                               .log = {note_error, self}},
                       .files = self->files.items,
                       .file_count = self->files.count};
    wt_script script;
    wits_status status = wt_script_load_text(&script, self->runtime, self->def->test_path,
                                             wt_buffer_text(self->script), def.run.log);
    status = status == WITS_OK ? wt_test_run(self->runtime, &def, &script) : status;
    wt_script_free(&script);
    return status == WITS_OK || status == WITS_ERROR_MEMORY ? status : WITS_ERROR_INPUT;
}

// Senses and facts alone are easier to read and to change, and are tried first. But a chart or an
// AgentSpeak agent that did the same from a fresh start would do so only by chance.
static wits_status find_style(maker *self, wt_clip_style *style) {
    const wt_graphs *graphs = &self->clip.graphs;
    bool has_save = self->clip.save.kind != WITS_NIL;
    bool has_history = wt_graphs_use_engine(graphs, "chart") || wt_graphs_use_engine(graphs, "bdi");
    bool plans = wt_graphs_use_engine(graphs, "goap");
    wits_status status = WITS_ERROR_INPUT;
    // A planner that is still grounding would pass for one that is idle.
    style->ticks = plans ? TICKS_FOR_PLANNERS : 1;
    if (!has_history || !has_save) {
        status = try_style(self, style);
    }
    if (status == WITS_ERROR_INPUT && has_save) {
        style->resumes = true;
        style->ticks = 1;
        status = try_style(self, style);
    }
    if (status == WITS_ERROR_INPUT && self->clip.was_paused) {
        wt_report_file(self->def->log, WITS_ERROR, self->def->recording_path, "still-thinking",
                       "no test was saved, as the agent had not made up its mind; pick a later "
                       "moment");
    } else if (status == WITS_ERROR_INPUT) {
        wt_report_file(self->def->log, WITS_ERROR, self->def->recording_path, "moment-differs",
                       "no test was saved, as the moment goes otherwise without the game%s: %s",
                       has_save ? "" : " and a chart that needs Duktape has no snapshots",
                       self->first_error);
    }
    return status;
}

// The brain that is fixed may need more ticks than this one took, but this one must fail.
static wits_status expect_wanted(maker *self, wt_clip_style *style) {
    const char *wanted = self->def->wanted;
    style->wanted = wt_region_text(&self->clip.region, wanted, strcspn(wanted, "( "));
    style->wanted_arguments = wanted + strcspn(wanted, "(");
    uint32_t least = style->ticks;
    style->ticks = wt_graphs_use_engine(&self->clip.graphs, "goap") ? TICKS_FOR_PLANNERS : least;
    wits_status status = style->wanted ? try_style(self, style) : WITS_ERROR_MEMORY;
    if (style->ticks > least && (status == WITS_OK || self->was_broken)) {
        style->ticks = least;
        status = try_style(self, style);
    }
    if (status == WITS_ERROR_MEMORY || (status == WITS_ERROR_INPUT && !self->was_broken)) {
        return status == WITS_ERROR_MEMORY ? status : WITS_OK;
    }
    wt_report_file(self->def->log, WITS_ERROR, self->def->recording_path, "nothing-to-fix",
                   "no test was saved: %s",
                   status == WITS_OK ? "that action does run at this moment" : self->first_error);
    return WITS_ERROR_INPUT;
}

// The real path of `name` in the folder of `path`, for the caller to free; or NULL.
static char *real_path_beside(const char *path, const char *name) {
    char storage[WT_PATH_CAPACITY];
    wt_buffer joined = wt_buffer_in(storage, sizeof storage);
    wt_buffer_add(&joined, path, wt_path_folder_length(path));
    wt_buffer_add_string(&joined, name);
    return joined.failed ? NULL : wt_system_real_path(wt_buffer_text(&joined));
}

// Both are real paths.
static void add_relative_path(wt_buffer *out, const char *folder, const char *file) {
    // No path leads from one of Windows's drives to another.
    if (folder[0] != file[0]) {
        wt_buffer_add_string(out, file);
        return;
    }
    size_t length = strlen(folder) - (folder[strlen(folder) - 1] == '/');
    while (strncmp(folder, file, length) != 0 || file[length] != '/') {
        while (folder[--length] != '/') {
        }
        wt_buffer_add_string(out, "../");
    }
    wt_buffer_add_string(out, file + length + 1);
}

static void find_brain(const maker *self, wt_buffer *path) {
    const char *recorded = self->clip.graphs.items[0]->files[0].path;
    char *folder = real_path_beside(self->def->test_path, ".");
    char *file = wt_system_real_path(recorded);
    file = file ? file : real_path_beside(self->def->recording_path, recorded);
    file = file ? file : real_path_beside(self->def->recording_path, wt_path_name(recorded));
    bool is_built_in = wt_is_asset_path(recorded);
    if (folder && file && !is_built_in) {
        add_relative_path(path, folder, file);
    } else {
        wt_buffer_add_string(path, recorded);
    }
    if (!file && !is_built_in) {
        wt_report_file(self->def->log, WITS_WARNING, recorded, "brain-not-found",
                       "the recorded brain is not here; correct the test's 'brain' line, or give "
                       "'wits test' the file");
    }
    free(folder);
    free(file);
}

static bool gather_files(maker *self) {
    bool ok = true;
    for (uint32_t i = 0; i < self->clip.graphs.count; i++) {
        const wits_graph *graph = self->clip.graphs.items[i];
        for (uint32_t n = 0; ok && n < graph->file_count; n++) {
            wits_file file = {graph->files[n].path, graph->files[n].text, graph->files[n].length};
            ok = WT_PUSH(self->clip.region.allocator, &self->files, file);
        }
    }
    return ok;
}

static wits_status make(maker *self, const wt_moment *moment) {
    wits_status status = wt_clip_from_moment(&self->clip, moment);
    if (status == WITS_ERROR_NOT_FOUND) {
        wt_report_file(self->def->log, WITS_ERROR, self->def->recording_path, "no-inputs",
                       "this was recorded without what a test needs; set the recorder's 'inputs' "
                       "to WITS_INPUTS_ALL, and record again");
        return WITS_ERROR_INPUT;
    }
    if (status != WITS_OK || !gather_files(self)) {
        return WITS_ERROR_MEMORY;
    }
    wt_buffer path = wt_buffer_make(self->clip.region.allocator);
    find_brain(self, &path);
    wt_clip_style style = {.brain_path = wt_buffer_text(&path),
                           .origin = self->def->recording_path};
    status = path.failed ? WITS_ERROR_MEMORY : find_style(self, &style);
    status = status == WITS_OK && self->def->wanted ? expect_wanted(self, &style) : status;
    wt_buffer_free(&path);
    return status;
}

static uint32_t count_runs(wt_thoughts turn) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < turn.count; i++) {
        count += turn.items[i].kind == WITS_TRACE_RUN;
    }
    return count;
}

static wits_status make_from_replay(maker *self) {
    const wt_saved_test_def *def = self->def;
    const wt_moment *recorded = def->moment;
    self->clip.game = wt_replay_about(def->replay)->header.setup.game;
    wt_rerun rerun;
    wt_moment moment;
    wits_status status = wt_rerun_open(&rerun, self->runtime, def->replay, def->recording_path,
                                       recorded->turn_step, def->log);
    if (status == WITS_OK) {
        status = wt_recording_moment(rerun.recording, recorded->agent->number,
                                     wt_at_time(recorded->turn_time), &moment);
    }
    if (status == WITS_ERROR_NOT_FOUND ||
        (status == WITS_OK && (moment.turn_time != recorded->turn_time ||
                               count_runs(moment.turn) != count_runs(recorded->turn)))) {
        wt_report_file(def->log, WITS_ERROR, def->recording_path, "moment-differs",
                       "no test was saved, as this release does not play the match as it was "
                       "recorded");
        status = WITS_ERROR_INPUT;
    }
    status = status == WITS_OK ? make(self, &moment) : status;
    wt_rerun_close(&rerun);
    return status;
}

wits_status wt_saved_test_make(wits_runtime *runtime, const wt_saved_test_def *def,
                               wt_buffer *script) {
    maker self = {.runtime = runtime,
                  .def = def,
                  .clip.region = wt_region_make(&runtime->allocator),
                  .script = script};
    wits_status status = def->replay ? make_from_replay(&self) : make(&self, def->moment);
    WT_FREE_ARRAY(&runtime->allocator, &self.files);
    wt_clip_free(&self.clip);
    return status;
}
