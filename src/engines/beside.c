// The resolver that finds a called brain in a file beside its caller.
#include "agent/loader.h"
#include "engines/engine_table.h"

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
    engine = def.path ? wt_engine_for_text(runtime, engine, &def) : NULL;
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
    for (size_t i = 0; wt_engine_at(i); i++) {
        for (const char *const *extension = wt_engine_at(i)->extensions; *extension; extension++) {
            wits_status status = try_file(whole, wt_engine_at(i), name, *extension, brain);
            if (status != WITS_ERROR_NOT_FOUND) {
                return status;
            }
        }
    }
    return WITS_ERROR_NOT_FOUND;
}
