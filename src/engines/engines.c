// The table of engines, and the choosing of one for a file.
#include "agent/loader.h"
#include "engines/bdi/bdi.h"
#include "engines/chart/chart.h"
#include "engines/engine_table.h"
#include "engines/goap/goap.h"
#include "engines/posh/posh.h"
#include "engines/rules/rules.h"

static const wt_engine *const engines[] = {&wt_posh_engine, &wt_bdi_engine, &wt_chart_engine,
                                           &wt_goap_engine, &wt_rules_engine};

const wt_engine *wt_engine_at(size_t row) {
    return row < WT_COUNT(engines) ? engines[row] : NULL;
}

static bool is_listed(const char *const *names, const char *name) {
    return wt_text_is_listed(name, strlen(name), names);
}

static void add_listed(wt_buffer *out, const char *const *names) {
    for (; *names; names++) {
        wt_buffer_printf(out, "%s%s", out->size ? ", " : "", *names);
    }
}

static bool is_wanted(const wt_engine *engine, const char *name, const char *path) {
    return name ? strcmp(engine->name, name) == 0
                : wt_path_has_any_extension(path, engine->extensions);
}

// Returns its row in the table, or the number of rows.
static size_t find_engine(const char *name, const char *path) {
    size_t row = 0;
    while (row < WT_COUNT(engines) && !is_wanted(engines[row], name, path)) {
        row++;
    }
    return row;
}

const char *wits_engine_for_path(const char *path) {
    size_t row = path ? find_engine(NULL, path) : WT_COUNT(engines);
    return row < WT_COUNT(engines) ? engines[row]->name : NULL;
}

static bool is_claimed(const wits_runtime *runtime, const wt_engine *engine,
                       const wits_brain_def *def, bool *out_of_memory) {
    wt_region scratch = wt_region_make(&runtime->allocator);
    wt_source source;
    wt_reporter silent = {.source = &source};
    wits_status status =
        def->text
            ? wt_source_decode(&source, &scratch, def->path, def->text, def->text_size, silent.log)
            : wt_source_read(&source, &scratch, &runtime->files, def->path, silent.log);
    bool claimed = status == WITS_OK && engine->claims(&silent, &scratch);
    *out_of_memory |= status == WITS_ERROR_MEMORY || scratch.failed;
    wt_region_free(&scratch);
    return claimed;
}

const wt_engine *wt_engine_for_text(const wits_runtime *runtime, const wt_engine *first,
                                    const wits_brain_def *def) {
    bool out_of_memory = false;
    for (size_t row = 0; row < WT_COUNT(engines) && !out_of_memory; row++) {
        const wt_engine *engine = engines[row];
        if (engine != first && engine->claims && is_wanted(engine, NULL, def->path) &&
            is_claimed(runtime, engine, def, &out_of_memory)) {
            return engine;
        }
    }
    return out_of_memory ? NULL : first;
}

// Among the engines that read such files, the row of the one whose dialect is asked for, if any.
static size_t find_dialect(const wits_brain_def *def) {
    size_t row = def->dialect ? 0 : WT_COUNT(engines);
    while (row < WT_COUNT(engines) && !(is_wanted(engines[row], def->engine, def->path) &&
                                        is_listed(engines[row]->dialects, def->dialect))) {
        row++;
    }
    return row;
}

static void report_unknown_engine(const wits_brain_def *def) {
    char text[256];
    wt_buffer known = wt_buffer_in(text, sizeof text);
    for (size_t i = 0; i < WT_COUNT(engines); i++) {
        const char *name[] = {engines[i]->name, NULL};
        for (const char *const *word = def->engine ? name : engines[i]->extensions; *word; word++) {
            // Engines may share an extension.
            if (def->engine || find_engine(NULL, *word) == i) {
                wt_buffer_printf(&known, "%s%s", known.size ? ", " : "", *word);
            }
        }
    }
    wt_report_file(def->log, WITS_ERROR, def->path, "unknown-engine",
                   def->engine ? "there is no such engine; there are: %s"
                               : "this is not named like a brain, which ends in one of: %s",
                   wt_buffer_text(&known));
}

static wits_status load(wits_runtime *runtime, const wits_brain_def *def, wits_brain **brain) {
    size_t row = find_engine(def->engine, def->path);
    if (row == WT_COUNT(engines)) {
        report_unknown_engine(def);
        return WITS_ERROR_INPUT;
    }
    size_t named = find_dialect(def);
    const wt_engine *engine = named < WT_COUNT(engines) ? engines[named]
                              : def->engine             ? engines[row]
                                            : wt_engine_for_text(runtime, engines[row], def);
    if (!engine) {
        return WITS_ERROR_MEMORY;
    }
    if (def->dialect && !is_listed(engine->dialects, def->dialect)) {
        char text[256];
        wt_buffer known = wt_buffer_in(text, sizeof text);
        add_listed(&known, engine->dialects);
        wt_report_file(def->log, WITS_ERROR, def->path, "unknown-dialect",
                       "'%s' is not a dialect of %s, which has: %s", def->dialect, engine->name,
                       wt_buffer_text(&known));
        return WITS_ERROR_INPUT;
    }
    return wt_load(runtime, def, engine, NULL, brain);
}

wits_status wits_brain_load(wits_runtime *runtime, const wits_brain_def *def, wits_brain **brain) {
    wits_brain_def chosen = wits_brain_defaults();
    if (brain) {
        *brain = NULL;
    }
    if (!runtime || !brain || !wt_read_def(&chosen, sizeof chosen, def) || !chosen.path) {
        return WITS_ERROR_ARGUMENT;
    }
    chosen.log = wt_log_or(chosen.log, runtime->log);
    return load(runtime, &chosen, brain);
}
