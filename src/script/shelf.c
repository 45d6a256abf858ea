#include "script/shelf.h"

#include "base/diagnostic.h"
#include "base/text.h"

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

// The folder that a path such as "$jasonJar/inc" starts from, or NULL. `rest` is what follows.
static const char *root_of(const wt_shelf *shelf, const char *path, const char **rest) {
    size_t length = strcspn(path, "/\\");
    for (const char *const *root = shelf->def.roots; path[0] == '$' && root && *root; root++) {
        if (strncmp(*root, path + 1, length - 1) == 0 && (*root)[length - 1] == '=') {
            *rest = path + length + (path[length] != '\0');
            return *root + length;
        }
    }
    return NULL;
}

// Agents can see their file's path, so nothing in it is tidied away.
static void join(wt_buffer *path, const char *folder, size_t length, const char *name) {
    wt_buffer_clear(path);
    wt_buffer_add(path, folder, length);
    if (length && name[0] && !is_separator(folder[length - 1])) {
        wt_buffer_add_string(path, "/");
    }
    wt_buffer_add_path(path, name);
}

static bool add_folder(wt_shelf *shelf, const char *base, size_t base_length, const char *folder) {
    const char *root = root_of(shelf, folder, &folder);
    wt_buffer path = wt_buffer_make(shelf->region.allocator);
    join(&path, root ? root : base,
         root                          ? strlen(root)
         : wt_path_is_absolute(folder) ? 0
                                       : base_length,
         folder);
    const char *kept = path.failed ? NULL : wt_region_string(&shelf->region, wt_buffer_text(&path));
    wt_buffer_free(&path);
    for (uint32_t i = 0; kept && i < shelf->folders.count; i++) {
        if (strcmp(shelf->folders.items[i], kept) == 0) {
            return true;
        }
    }
    return kept && (!kept[0] || WT_PUSH(shelf->region.allocator, &shelf->folders, kept));
}

wits_status wt_shelf_open(wt_shelf *shelf, wits_runtime *runtime, const wits_brain_def *def,
                          const wt_places *places) {
    *shelf =
        (wt_shelf){.runtime = runtime, .def = *def, .region = wt_region_make(&runtime->allocator)};
    shelf->def.roots = places->roots;
    bool ok = true;
    for (uint32_t i = 0; ok && places->source_paths && places->source_paths[i]; i++) {
        ok = add_folder(shelf, "", 0, places->source_paths[i]);
    }
    return ok ? WITS_OK : WITS_ERROR_MEMORY;
}

void wt_shelf_close(wt_shelf *shelf) {
    for (uint32_t i = 0; i < shelf->brains.count; i++) {
        wits_brain_release(shelf->brains.items[i]);
    }
    WT_FREE_ARRAY(shelf->region.allocator, &shelf->brains);
    WT_FREE_ARRAY(shelf->region.allocator, &shelf->folders);
    wt_names_free(&shelf->by_path, shelf->region.allocator);
    wt_region_free(&shelf->region);
}

// Jason takes a source path from the working directory. Taking it from the project's folder too
// lets a project run from anywhere.
static wits_status add_project_folders(wt_shelf *shelf, const wt_project *project) {
    const char *path = project->source.path;
    bool ok = true;
    for (uint32_t i = 0; ok && i < project->source_paths.count; i++) {
        const char *folder = project->source_paths.items[i];
        ok = add_folder(shelf, path, wt_path_folder_length(path), folder) &&
             add_folder(shelf, "", 0, folder);
    }
    return ok && add_folder(shelf, path, wt_path_folder_length(path), "") ? WITS_OK
                                                                          : WITS_ERROR_MEMORY;
}

static wits_status find_loaded(const wt_shelf *shelf, const char *path, wits_brain **brain) {
    uint32_t index = wt_names_find(&shelf->by_path, path, strlen(path));
    if (index == WITS_NONE) {
        return WITS_ERROR_NOT_FOUND;
    }
    *brain = shelf->brains.items[index];
    return *brain ? WITS_OK : WITS_ERROR_INPUT;
}

// Reads the file unless `text` is given.
static wits_status compile(wt_shelf *shelf, const char *path, wt_buffer *text, wits_brain **brain) {
    if (!WT_RESERVE(shelf->region.allocator, &shelf->folders, shelf->folders.count + 1)) {
        return WITS_ERROR_MEMORY;
    }
    shelf->folders.items[shelf->folders.count] = NULL;
    wits_brain_def def = shelf->def;
    def.path = path;
    def.text = text ? wt_buffer_text(text) : NULL;
    def.text_size = text ? text->size : 0;
    def.search_paths = shelf->folders.items;
    return wits_brain_load(shelf->runtime, &def, brain);
}

static wits_status load_anew(wt_shelf *shelf, const char *path, wt_buffer *text,
                             wits_brain **brain) {
    const wits_allocator *allocator = shelf->region.allocator;
    const char *kept = wt_region_string(&shelf->region, path);
    if (!kept || !WT_RESERVE(allocator, &shelf->brains, shelf->brains.count + 1) ||
        !wt_names_reserve(&shelf->by_path, allocator, shelf->brains.count + 1)) {
        return WITS_ERROR_MEMORY;
    }
    *brain = NULL;
    wits_status status = compile(shelf, kept, text, brain);
    wt_names_put(&shelf->by_path, allocator, kept, strlen(path), shelf->brains.count);
    shelf->brains.items[shelf->brains.count++] = *brain;
    return status;
}

wits_status wt_shelf_load_again(wt_shelf *shelf, const char *path, wits_brain **brain) {
    return compile(shelf, path, NULL, brain);
}

static wits_status load_once(wt_shelf *shelf, const char *path, wt_buffer *text,
                             wits_brain **brain) {
    wits_status status = find_loaded(shelf, path, brain);
    return status == WITS_ERROR_NOT_FOUND ? load_anew(shelf, path, text, brain) : status;
}

wits_status wt_shelf_load(wt_shelf *shelf, const char *path, wits_brain **brain) {
    return load_once(shelf, path, NULL, brain);
}

static wits_status try_folder(wt_shelf *shelf, const char *folder, size_t length, const char *name,
                              wits_brain **brain) {
    wt_buffer path = wt_buffer_make(shelf->region.allocator);
    wt_buffer text = wt_buffer_make(shelf->region.allocator);
    join(&path, folder, length, name);
    wits_status status =
        path.failed ? WITS_ERROR_MEMORY : find_loaded(shelf, wt_buffer_text(&path), brain);
    if (status == WITS_ERROR_NOT_FOUND) {
        status = wt_read_named_file(&shelf->runtime->files, &path, &text);
        // Left to read for itself a file that could not be read, the loader says why.
        if (status != WITS_ERROR_NOT_FOUND && status != WITS_ERROR_MEMORY) {
            status =
                load_once(shelf, wt_buffer_text(&path), status == WITS_OK ? &text : NULL, brain);
        }
    }
    wt_buffer_free(&text);
    wt_buffer_free(&path);
    return status;
}

wits_status wt_shelf_search(wt_shelf *shelf, const char *name, const char *caller_path,
                            wits_brain **brain) {
    name += wt_starts_with(name, "file:") ? strlen("file:") : 0;
    const char *root = root_of(shelf, name, &name);
    if (root || wt_path_is_absolute(name)) {
        return try_folder(shelf, root, root ? strlen(root) : 0, name, brain);
    }
    wits_status status =
        wt_starts_with(name, "./") ? try_folder(shelf, "", 0, name, brain) : WITS_ERROR_NOT_FOUND;
    if (status == WITS_ERROR_NOT_FOUND) {
        status = try_folder(shelf, caller_path, wt_path_folder_length(caller_path), name, brain);
    }
    for (uint32_t i = 0; status == WITS_ERROR_NOT_FOUND && i < shelf->folders.count; i++) {
        const char *folder = shelf->folders.items[i];
        status = try_folder(shelf, folder, strlen(folder), name, brain);
    }
    return status == WITS_ERROR_NOT_FOUND ? try_folder(shelf, "", 0, name, brain) : status;
}

wits_status wt_shelf_load_project(wt_shelf *shelf, const wt_project *project) {
    wt_reporter reporter = {.log = shelf->def.log, .source = &project->source};
    wits_status status = add_project_folders(shelf, project);
    for (uint32_t i = 0; i < project->agents.count && status != WITS_ERROR_MEMORY; i++) {
        const wt_project_agent *entry = &project->agents.items[i];
        wits_brain *brain = NULL;
        wits_status loaded = wt_shelf_search(shelf, entry->file, project->source.path, &brain);
        if (loaded == WITS_ERROR_NOT_FOUND) {
            wt_error(&reporter, entry->span, "agent-file-not-found",
                     "there is no file '%.300s' beside the project or on its source paths; name "
                     "its folder under 'aslSourcePath:' or with --source-path",
                     entry->file);
        }
        status = loaded == WITS_OK ? status : loaded;
    }
    return status;
}
