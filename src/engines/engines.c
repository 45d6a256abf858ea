// The table of engines, and the choosing of one for a file.
#include "agent/engine.h"
#include "agent/loader.h"
#include "engines/bdi/bdi.h"
#include "engines/chart/chart.h"
#include "engines/goap/goap.h"
#include "engines/posh/posh.h"
#include "engines/rules/rules.h"

static const wt_engine *const engines[] = {&wt_posh_engine, &wt_bdi_engine, &wt_chart_engine,
                                           &wt_goap_engine, &wt_rules_engine};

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

// A file goes to `first`, unless a later engine with the same extension claims its text.
// Returns NULL when memory runs out.
static const wt_engine *engine_for_text(const wits_runtime *runtime, const wt_engine *first,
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
                                            : engine_for_text(runtime, engines[row], def);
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

// Names the files from `first` down to `loader`.
static void list_callers(const wt_loader *loader, const wt_loader *first, wt_buffer *out) {
    if (loader != first) {
        list_callers(loader->caller, first, out);
    }
    wt_buffer_printf(out, "%s -> ", wt_path_name(loader->def.path));
}

static bool is_cycle(const wt_request *request, const char *path) {
    wt_loader *loader = request->loader;
    const wt_loader *at = loader;
    while (at && strcmp(at->def.path, path) != 0) {
        at = at->caller;
    }
    if (at) {
        char text[WT_LONGEST_MESSAGE];
        wt_buffer circle = wt_buffer_in(text, sizeof text);
        list_callers(loader, at, &circle);
        wt_error(&loader->reporter, request->span, "call-cycle",
                 "brains may not call each other in a circle, and this call closes one: %s%s",
                 wt_buffer_text(&circle), wt_path_name(path));
    }
    return at != NULL;
}

// Each file is loaded once, however many brains call it. One that failed is remembered as NULL.
static wits_status load_once(const wt_request *request, const wt_engine *engine, const char *path,
                             const wt_buffer *text, wits_brain **brain) {
    wt_loader *loader = request->loader;
    wits_runtime *runtime = loader->brain->runtime;
    wt_loader *outermost = loader;
    while (outermost->caller) {
        outermost = outermost->caller;
    }
    for (uint32_t i = 0; i < outermost->loaded.count; i++) {
        if (strcmp(outermost->loaded.items[i].path, path) == 0) {
            *brain = wits_brain_retain(outermost->loaded.items[i].brain);
            return *brain ? WITS_OK : WITS_ERROR_INPUT;
        }
    }
    if (is_cycle(request, path)) {
        return WITS_ERROR_INPUT;
    }
    if (loader->depth >= WT_DEEPEST_NESTING) {
        wt_error(&loader->reporter, request->span, "brains-too-deep",
                 "calling '%s' would nest brains more than %d deep", path, WT_DEEPEST_NESTING);
        return WITS_ERROR_INPUT;
    }
    wits_brain_def def = loader->def;
    def.path = wt_region_string(&outermost->scratch, path);
    def.text = text->size ? text->bytes : "";
    def.text_size = text->size;
    engine = def.path ? engine_for_text(runtime, engine, &def) : NULL;
    if (!engine) {
        return WITS_ERROR_MEMORY;
    }
    def.engine = engine->name;
    def.dialect = engine == loader->brain->engine ? def.dialect : NULL;
    wits_status status = wt_load(runtime, &def, engine, loader, brain);
    wt_loaded loaded = {def.path, *brain};
    if (WT_PUSH(&runtime->allocator, &outermost->loaded, loaded)) {
        wits_brain_retain(*brain);
        return status;
    }
    return WITS_ERROR_MEMORY;
}

static wits_status try_file(const wt_request *request, const wt_engine *engine, const char *name,
                            const char *extension, wits_brain **brain) {
    const wt_loader *loader = request->loader;
    const wits_runtime *runtime = loader->brain->runtime;
    const char *caller = loader->reporter.source->path;
    wt_buffer path = wt_buffer_make(&runtime->allocator);
    wt_buffer text = wt_buffer_make(&runtime->allocator);
    wt_buffer_printf(&path, "%.*s%s%s", (int)wt_path_folder_length(caller), caller, name,
                     extension);
    wits_status status = wt_read_named_file(&runtime->files, &path, &text);
    // Unchecked, a name like the caller's own is more likely the game's action than a cycle.
    if (status == WITS_OK && !loader->def.vocabulary &&
        strcmp(wt_buffer_text(&path), caller) == 0) {
        status = WITS_ERROR_NOT_FOUND;
    }
    if (status == WITS_OK) {
        status = load_once(request, engine, wt_buffer_text(&path), &text, brain);
    }
    wt_buffer_free(&path);
    wt_buffer_free(&text);
    return status;
}

wits_status wits_resolve_beside(void *context, const wits_request *request, wits_brain **brain) {
    (void)context;
    const char *name = request->name + wt_last_dotted_part(request->name, strlen(request->name));
    if (request->kind != WITS_WORD_ACTION || wt_path_name(name) != name || !name[0]) {
        return WITS_ERROR_NOT_FOUND;
    }
    const wt_request *whole = (const wt_request *)request;
    for (size_t i = 0; i < WT_COUNT(engines); i++) {
        for (const char *const *extension = engines[i]->extensions; *extension; extension++) {
            wits_status status = try_file(whole, engines[i], name, *extension, brain);
            if (status != WITS_ERROR_NOT_FOUND) {
                return status;
            }
        }
    }
    return WITS_ERROR_NOT_FOUND;
}
