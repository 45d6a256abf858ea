#include "fork/edits.h"

#include "base/buffer.h"
#include "base/diagnostic.h"
#include "base/text.h"

wt_edits wt_edits_make(const wits_allocator *allocator, wits_file_hook disk, wits_log log) {
    return (wt_edits){.disk = disk, .log = log, .region = wt_region_make(allocator)};
}

void wt_edits_free(wt_edits *edits) {
    WT_FREE_ARRAY(edits->region.allocator, &edits->replacements);
    wt_region_free(&edits->region);
}

// A folder's listing and a map are files too, but no edit can change who plays or where.
static bool is_source(const wits_match *match, const char *path) {
    const wits_match_def *setup = wits_match_setup(match);
    size_t map_length = strlen(setup->map);
    bool is_in_map = strncmp(path, setup->map, map_length) == 0 && path[map_length] == '/';
    return wt_path_name(path)[0] && !wt_path_has_extension(path, ".map") &&
           (wits_engine_for_path(path) || !is_in_map);
}

static bool is_same_path(const char *a, const char *b) {
    char storage[2][4096];
    wt_buffer tidy[] = {wt_buffer_in(storage[0], sizeof storage[0]),
                        wt_buffer_in(storage[1], sizeof storage[1])};
    wt_buffer_add_string(&tidy[0], a);
    wt_buffer_add_string(&tidy[1], b);
    wt_buffer_tidy_path(&tidy[0]);
    wt_buffer_tidy_path(&tidy[1]);
    return strcmp(wt_buffer_text(&tidy[0]), wt_buffer_text(&tidy[1])) == 0;
}

static void refuse_name(const wt_edits *edits, const wits_match *match, const char *name,
                        bool is_ambiguous) {
    char storage[WT_LONGEST_MESSAGE / 2];
    wt_buffer paths = wt_buffer_in(storage, sizeof storage);
    uint32_t count = 0;
    const wits_file *files = wits_match_files(match, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (is_source(match, files[i].path) &&
            (!is_ambiguous || strcmp(wt_path_name(files[i].path), wt_path_name(name)) == 0)) {
            wt_buffer_printf(&paths, "%s%s", paths.size ? ", " : "", files[i].path);
        }
    }
    wt_report_file(edits->log, WITS_ERROR, NULL, "not-in-replay",
                   "the replay has %s called '%s'; write RECORDED=FILE, with one of: %s",
                   is_ambiguous ? "several files" : "no brain file", wt_path_name(name),
                   wt_buffer_text(&paths));
}

static const char *find_recorded(const wt_edits *edits, const wits_match *match, const char *name) {
    uint32_t count = 0;
    const wits_file *files = wits_match_files(match, &count);
    const char *namesake = NULL;
    uint32_t namesakes = 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *path = files[i].path;
        if (is_source(match, path) && is_same_path(path, name)) {
            return path;
        }
        if (is_source(match, path) && strcmp(wt_path_name(path), wt_path_name(name)) == 0) {
            namesake = path;
            namesakes++;
        }
    }
    if (namesakes != 1) {
        refuse_name(edits, match, name, namesakes > 1);
    }
    return namesakes == 1 ? namesake : NULL;
}

static wits_status check_replacement(const wt_edits *edits, wt_replacement replacement) {
    const char *extension = wt_path_extension(replacement.recorded);
    const char *other = wt_path_extension(replacement.actual);
    if (wits_engine_for_path(other) && !wt_text_is_any_case(other, strlen(other), extension)) {
        wt_report_file(edits->log, WITS_ERROR, replacement.actual, "other-language",
                       "this cannot stand in for %s, which only another %s file can",
                       replacement.recorded, extension);
        return WITS_ERROR_INPUT;
    }
    for (uint32_t i = 0; i < edits->replacements.count; i++) {
        if (strcmp(edits->replacements.items[i].recorded, replacement.recorded) == 0) {
            wt_report_file(edits->log, WITS_ERROR, replacement.actual, "replaced-twice",
                           "%s already stands in for %s; give only one of them",
                           edits->replacements.items[i].actual, replacement.recorded);
            return WITS_ERROR_INPUT;
        }
    }
    return WITS_OK;
}

static bool discard(void *context, const void *bytes, size_t size) {
    (void)context;
    (void)bytes;
    (void)size;
    return false;
}

wits_status wt_edits_add(wt_edits *edits, const wits_match *match, const char *text) {
    const char *equals = strchr(text, '=');
    // A file may have an equals sign in its path.
    if (equals && edits->disk.read(edits->disk.context, text, (wits_sink){discard, NULL}) !=
                      WITS_ERROR_NOT_FOUND) {
        equals = NULL;
    }
    const char *actual = wt_region_string(&edits->region, equals ? equals + 1 : text);
    const char *name =
        equals ? wt_region_text(&edits->region, text, (size_t)(equals - text)) : actual;
    if (!actual || !name) {
        return WITS_ERROR_MEMORY;
    }
    wt_replacement replacement = {find_recorded(edits, match, name), actual};
    wits_status status =
        replacement.recorded ? check_replacement(edits, replacement) : WITS_ERROR_INPUT;
    if (status != WITS_OK) {
        return status;
    }
    replacement.recorded = wt_region_string(&edits->region, replacement.recorded);
    return replacement.recorded &&
                   WT_PUSH(edits->region.allocator, &edits->replacements, replacement)
               ? WITS_OK
               : WITS_ERROR_MEMORY;
}

const char *wt_edits_source(const wt_edits *edits, const char *path) {
    for (uint32_t i = 0; i < edits->replacements.count; i++) {
        if (strcmp(edits->replacements.items[i].recorded, path) == 0) {
            return edits->replacements.items[i].actual;
        }
    }
    return path;
}

static void report_at_source(void *context, const wits_diagnostic *diagnostic) {
    const wt_edits *edits = context;
    wits_diagnostic moved = *diagnostic;
    moved.path = moved.path ? wt_edits_source(edits, moved.path) : NULL;
    if (edits->log.report) {
        edits->log.report(edits->log.context, &moved);
    }
}

// What a replacement newly calls or includes lies beside it, wherever the recorded file was.
static wits_status read_beside(void *context, const char *path, wits_sink sink) {
    const wt_edits *edits = context;
    wits_status status = WITS_ERROR_NOT_FOUND;
    wt_buffer moved = wt_buffer_make(edits->region.allocator);
    for (uint32_t i = 0; status == WITS_ERROR_NOT_FOUND && i < edits->replacements.count; i++) {
        wt_replacement file = edits->replacements.items[i];
        size_t folder_length = wt_path_folder_length(file.recorded);
        if (strncmp(path, file.recorded, folder_length) == 0) {
            wt_buffer_clear(&moved);
            wt_buffer_add(&moved, file.actual, wt_path_folder_length(file.actual));
            wt_buffer_add_string(&moved, path + folder_length);
            const char *actual = wt_buffer_text(&moved);
            status = moved.failed ? WITS_ERROR_MEMORY
                                  : edits->disk.read(edits->disk.context, actual, sink);
        }
    }
    wt_buffer_free(&moved);
    return status == WITS_ERROR_NOT_FOUND ? edits->disk.read(edits->disk.context, path, sink)
                                          : status;
}

static wits_status read_replacement(const wt_edits *edits, wt_replacement replacement,
                                    wt_region *region, wits_file *file) {
    wt_buffer bytes = wt_buffer_make(region->allocator);
    wits_status status = wt_read_file(&edits->disk, replacement.actual, &bytes);
    *file = (wits_file){replacement.recorded,
                        wt_region_text(region, wt_buffer_text(&bytes), bytes.size), bytes.size};
    wt_buffer_free(&bytes);
    if (status == WITS_ERROR_NOT_FOUND) {
        wt_report_file(edits->log, WITS_ERROR, replacement.actual, "file-not-found",
                       "there is no such file");
    } else if (status != WITS_OK && status != WITS_ERROR_MEMORY) {
        wt_report_file(edits->log, WITS_ERROR, replacement.actual, "file-unreadable",
                       "cannot read this: is it a file, and may you open it?");
    }
    return file->bytes ? status : WITS_ERROR_MEMORY;
}

wits_status wt_edits_apply(wt_edits *edits, wits_match *match) {
    wt_region scratch = wt_region_make(edits->region.allocator);
    wits_file *files = WT_NEW(&scratch, wits_file, edits->replacements.count);
    wits_status status = files ? WITS_OK : WITS_ERROR_MEMORY;
    for (uint32_t i = 0; status == WITS_OK && i < edits->replacements.count; i++) {
        status = read_replacement(edits, edits->replacements.items[i], &scratch, &files[i]);
    }
    wits_reload_def def = wits_reload_defaults();
    def.files = files;
    def.file_count = edits->replacements.count;
    def.disk = (wits_file_hook){.read = read_beside, .context = edits};
    def.reread = edits->all;
    def.log = (wits_log){report_at_source, edits};
    status = status == WITS_OK ? wits_match_reload(match, &def) : status;
    wt_region_free(&scratch);
    return status;
}
