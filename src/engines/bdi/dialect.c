#include "engines/bdi/dialect.h"

#include "base/text.h"
#include "engines/bdi/include.h"

enum {
    MOST_FILES = 64,
    LONGEST_PATH = 1024
};

// The files met so far, of which those that are not scanned yet form a queue.
typedef struct survey {
    wt_loader *loader;
    wt_source files[MOST_FILES];
    uint32_t count;
} survey;

// Returns the end of the comment or string that starts at `at`, or else `at`.
static const char *skip_comment_or_string(const char *at) {
    if (at[0] == '/' && at[1] == '/') {
        return at + strcspn(at, "\n");
    }
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    if (at[0] != '"') {
        return at;
    }
    for (at++; *at && *at != '"' && *at != '\n'; at++) {
        at += at[0] == '\\' && at[1];
    }
    return at + (*at == '"');
}

// Steps over blanks and then `word`. NULL if that is not next, or if `at` is NULL.
static const char *after(const char *at, const char *word) {
    while (at && wt_is_blank(*at)) {
        at++;
    }
    return at && strncmp(at, word, strlen(word)) == 0 ? at + strlen(word) : NULL;
}

// Copies the path in the next include directive, and returns where to go on; or NULL.
static const char *next_include(const char *at, wt_buffer *path) {
    while (*(at += strcspn(at, "/\"{"))) {
        const char *name = *at == '{' ? after(after(after(at + 1, "include"), "("), "\"") : NULL;
        if (name) {
            wt_buffer_clear(path);
            wt_buffer_add(path, name, strcspn(name, "\"\n"));
            return name - 1;
        }
        const char *end = skip_comment_or_string(at);
        at = end > at ? end : at + 1;
    }
    return NULL;
}

static bool is_known(const survey *self, const char *path) {
    for (uint32_t i = 0; i < self->count; i++) {
        if (strcmp(self->files[i].path, path) == 0) {
            return true;
        }
    }
    return false;
}

static void enqueue(survey *self, const char *includer, const char *path) {
    wt_loader *loader = self->loader;
    const wits_runtime *runtime = loader->brain->runtime;
    bdi_search search = {includer, loader->def.path, loader->def.search_paths, loader->def.roots};
    wt_buffer found = wt_buffer_make(&runtime->allocator);
    wt_buffer bytes = wt_buffer_make(&runtime->allocator);
    char unused[8];
    wt_buffer why = wt_buffer_in(unused, sizeof unused);
    wits_status status = wt_bdi_find_file(&runtime->files, &search, path, &found, &bytes, &why);
    if (status == WITS_OK && self->count < MOST_FILES && !is_known(self, wt_buffer_text(&found))) {
        status = wt_source_decode(&self->files[self->count], &loader->scratch,
                                  wt_buffer_text(&found), bytes.bytes, bytes.size, (wits_log){0});
        self->count += status == WITS_OK;
    }
    loader->out_of_memory |= status == WITS_ERROR_MEMORY;
    wt_buffer_free(&found);
    wt_buffer_free(&bytes);
}

bool wt_bdi_includes_jgomas(wt_loader *loader) {
    survey self = {.loader = loader, .count = 1};
    self.files[0] = *loader->reporter.source;
    char storage[LONGEST_PATH];
    wt_buffer path = wt_buffer_in(storage, sizeof storage);
    for (uint32_t i = 0; i < self.count; i++) {
        for (const char *at = self.files[i].text; (at = next_include(at, &path)) != NULL;) {
            if (strcmp(wt_path_name(wt_buffer_text(&path)), "jgomas.asl") == 0) {
                return true;
            }
            enqueue(&self, self.files[i].path, wt_buffer_text(&path));
        }
    }
    return false;
}
