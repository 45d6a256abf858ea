#include "engines/bdi/include.h"

#include "base/text.h"

typedef struct attempt {
    const wits_file_hook *files;
    const char *path;
    wt_buffer *found;
    wt_buffer *bytes;
    wits_status status;
} attempt;

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

// Does nothing once an earlier folder has had the file.
static void look_in(attempt *search, const char *folder, size_t length) {
    if (search->status != WITS_ERROR_NOT_FOUND) {
        return;
    }
    wt_buffer_clear(search->found);
    wt_buffer_clear(search->bytes);
    wt_buffer_add(search->found, folder, length);
    wt_buffer_add_string(search->found, length == 0 || is_slash(folder[length - 1]) ? "" : "/");
    wt_buffer_add_path(search->found, search->path);
    wt_buffer_tidy_path(search->found);
    search->status = wt_read_named_file(search->files, search->found, search->bytes);
}

static void look_beside(attempt *search, const char *file) {
    if (file) {
        look_in(search, file, wt_path_folder_length(file));
    }
}

static void look_everywhere(attempt *search, const bdi_search *places) {
    if (!wt_path_is_absolute(search->path)) {
        look_beside(search, places->includer);
        look_beside(search, places->main);
        for (const char *const *folder = places->search_paths; folder && *folder; folder++) {
            look_in(search, *folder, strlen(*folder));
        }
    }
    look_in(search, "", 0);
}

static const char *find_root(const char *const *roots, const char *name, size_t length) {
    for (; roots && *roots; roots++) {
        if (strncmp(*roots, name, length) == 0 && (*roots)[length] == '=') {
            return *roots + length + 1;
        }
    }
    return NULL;
}

static void explain(const attempt *search, const char *path, wt_buffer *why) {
    const char *last = wt_buffer_text(search->found);
    if (search->status == WITS_ERROR_NOT_FOUND && (path[0] == '$' || wt_path_is_absolute(path))) {
        wt_buffer_printf(why, "there is no file '%s'", last);
    } else if (search->status == WITS_ERROR_NOT_FOUND) {
        wt_buffer_printf(why, "there is no file '%s' beside this one or in the search path", path);
        if (strcmp(path, "jgomas.asl") == 0) {
            wt_buffer_add_string(why, "; 'wits check --game ctf' and 'wits match ctf' supply one");
        }
    } else if (search->status == WITS_ERROR_LIMIT) {
        wt_buffer_printf(why, "'%s' is larger than Wits reads", last);
    } else if (search->status != WITS_OK && search->status != WITS_ERROR_MEMORY) {
        wt_buffer_printf(why, "cannot read '%s': is it a file, and may you open it?", last);
    }
}

wits_status wt_bdi_find_file(const wits_file_hook *files, const bdi_search *search,
                             const char *path, wt_buffer *found, wt_buffer *bytes, wt_buffer *why) {
    if (strncmp(path, "file:", strlen("file:")) == 0) {
        path += strlen("file:");
    }
    attempt state = {files, path, found, bytes, WITS_ERROR_NOT_FOUND};
    if (path[0] == '$') {
        int length = (int)strcspn(path + 1, "/");
        const char *folder = find_root(search->roots, path + 1, (size_t)length);
        if (!folder) {
            wt_buffer_printf(why,
                             "Wits does not know where '$%.*s' lies; name its folder, as in "
                             "'wits run --root %.*s=DIR'",
                             length, path + 1, length, path + 1);
            return WITS_ERROR_NOT_FOUND;
        }
        state.path = path + 1 + length + (path[1 + length] == '/');
        look_in(&state, folder, strlen(folder));
    } else {
        look_everywhere(&state, search);
    }
    explain(&state, path, why);
    return state.status;
}

// Only the main file's path can be untidy.
static bool is_main_file(wt_loader *loader, const char *path) {
    wt_buffer own = wt_buffer_make(&loader->brain->runtime->allocator);
    wt_buffer_add_string(&own, loader->def.path);
    wt_buffer_tidy_path(&own);
    bool same = strcmp(wt_buffer_text(&own), path) == 0;
    loader->out_of_memory |= own.failed;
    wt_buffer_free(&own);
    return same;
}

static const wt_source *keep(wt_loader *loader, const char *path, const wt_buffer *bytes) {
    const wits_brain *brain = loader->brain;
    for (uint32_t i = 0; i < brain->sources.count; i++) {
        if (i == 0 ? is_main_file(loader, path)
                   : strcmp(brain->sources.items[i]->path, path) == 0) {
            return brain->sources.items[i];
        }
    }
    wt_source *source = WT_NEW(loader->region, wt_source, 1);
    wits_status status = source ? wt_source_decode(source, loader->region, path, bytes->bytes,
                                                   bytes->size, loader->reporter.log)
                                : WITS_ERROR_MEMORY;
    // The decoder has reported any error, but on a reporter of its own.
    loader->reporter.errors += status == WITS_ERROR_INPUT;
    return status == WITS_OK && wt_add_source(loader, source) ? source : NULL;
}

const wt_source *wt_bdi_include(wt_loader *loader, const char *path, wits_span span) {
    const wits_runtime *runtime = loader->brain->runtime;
    bdi_search search = {loader->reporter.source->path, loader->def.path, loader->def.search_paths,
                         loader->def.roots};
    wt_buffer found = wt_buffer_make(&runtime->allocator);
    wt_buffer bytes = wt_buffer_make(&runtime->allocator);
    char cause[WT_LONGEST_MESSAGE];
    wt_buffer why = wt_buffer_in(cause, sizeof cause);
    const wt_source *source = NULL;
    wits_status status = wt_bdi_find_file(&runtime->files, &search, path, &found, &bytes, &why);
    if (status == WITS_OK) {
        source = keep(loader, wt_buffer_text(&found), &bytes);
    } else if (status == WITS_ERROR_MEMORY) {
        loader->out_of_memory = true;
    } else {
        wt_error(&loader->reporter, span,
                 status == WITS_ERROR_NOT_FOUND ? "include-not-found" : "file-unreadable", "%s",
                 wt_buffer_text(&why));
    }
    wt_buffer_free(&found);
    wt_buffer_free(&bytes);
    return source;
}

const char *const *wt_bdi_keep_folders(wt_loader *loader, const char *const *folders) {
    size_t count = 0;
    while (folders && folders[count]) {
        count++;
    }
    const char **kept = count ? WT_NEW(loader->region, const char *, count + 1) : NULL;
    for (size_t i = 0; kept && i < count; i++) {
        kept[i] = wt_region_string(loader->region, folders[i]);
    }
    return kept;
}
