// Finding a map's file, telling its format, and answering for the loaded map.
#include "nav/map.h"

#include "base/buffer.h"
#include "base/text.h"

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

// Writes FOLDER/NAME.txt, where NAME is the folder's own.
static void write_main_file(wt_buffer *out, const char *folder) {
    size_t end = strlen(folder);
    while (end > 0 && is_slash(folder[end - 1])) {
        end--;
    }
    size_t name = end;
    while (name > 0 && !is_slash(folder[name - 1])) {
        name--;
    }
    wt_buffer_add(out, folder, end);
    wt_buffer_add_string(out, "/");
    wt_buffer_add(out, folder + name, end - name);
    wt_buffer_add_string(out, ".txt");
}

static void report_no_map(const wits_map *map, const char *path, const char *main_name) {
    // Paths such as "." and ".." do not show the folder's name.
    if (strcmp(main_name + strspn(main_name, "."), "txt") == 0) {
        wt_report_file(map->log, WITS_ERROR, path, "map-not-found",
                       "this path does not name a map: give a Moving AI .map file, or a JGOMAS "
                       "folder by its name, or the NAME.txt in it");
    } else {
        wt_report_file(map->log, WITS_ERROR, path, "map-not-found",
                       "there is no map here: give a Moving AI .map file, or a JGOMAS folder that "
                       "holds '%s'; if the folder was renamed, give the path of its NAME.txt",
                       main_name);
    }
}

static wits_status read_file(wits_map *map, const char *path, const char *main_file) {
    const wits_file_hook *files = &map->runtime->files;
    if (wt_path_has_extension(path, ".map") || wt_path_has_extension(path, ".txt")) {
        return wt_source_read(&map->source, &map->region, files, path, map->log);
    }
    wits_status status = wt_source_read(&map->source, &map->region, files, path, (wits_log){0});
    if (status != WITS_OK && status != WITS_ERROR_MEMORY) {
        report_no_map(map, path, wt_path_name(main_file));
    }
    return status;
}

static wits_status read_file_or_folder(wits_map *map, const char *path) {
    wt_buffer main_file = wt_buffer_make(&map->runtime->allocator);
    write_main_file(&main_file, path);
    wits_status status = wt_source_read_named(&map->source, &map->region, &map->runtime->files,
                                              &main_file, map->log);
    if (status != WITS_OK && status != WITS_ERROR_INPUT && status != WITS_ERROR_MEMORY) {
        status = read_file(map, path, wt_buffer_text(&main_file));
    }
    wt_buffer_free(&main_file);
    return status;
}

static wits_status read_map(wits_map *map, const wits_map_def *def) {
    wits_status status =
        def->text ? wt_source_decode(&map->source, &map->region, def->path ? def->path : "map",
                                     def->text, def->text_size, map->log)
                  : read_file_or_folder(map, def->path);
    if (status != WITS_OK) {
        return status;
    }
    wt_reporter reporter = {.log = map->log, .source = &map->source};
    wt_map_line start = {.reporter = &reporter, .rest = {0, map->source.length}};
    wt_map_take_word(&start);
    char first = map->source.text[start.word.begin];
    if (first == '*') {
        wt_error(&reporter, start.word, "bad-header",
                 "this looks like the cost grid of a JGOMAS map; give the map's folder instead");
        return WITS_ERROR_INPUT;
    }
    bool jgomas = first == '[' || (wt_path_has_extension(map->source.path, ".txt") &&
                                   first != '#' && !wt_map_word_is(&start, "type"));
    return jgomas ? wt_map_read_jgomas(map, def) : wt_map_read_moving_ai(map);
}

wits_status wits_map_load(wits_runtime *runtime, const wits_map_def *def, wits_map **map) {
    wits_map_def options = wits_map_defaults();
    if (!map) {
        return WITS_ERROR_ARGUMENT;
    }
    *map = NULL;
    if (!runtime || !wt_read_def(&options, sizeof options, def) ||
        (!options.path && !options.text)) {
        return WITS_ERROR_ARGUMENT;
    }
    wits_log log = wt_log_or(options.log, runtime->log);
    wits_map *loaded = wt_alloc(&runtime->allocator, sizeof *loaded);
    wits_status status = WITS_ERROR_MEMORY;
    if (loaded) {
        *loaded = (wits_map){runtime, log, .region = wt_region_make(&runtime->allocator)};
        status = read_map(loaded, &options);
    }
    if (status == WITS_OK) {
        *map = loaded;
        return WITS_OK;
    }
    wits_map_destroy(loaded);
    return status;
}

void wits_map_destroy(wits_map *map) {
    if (map) {
        wits_grid_destroy(map->grid);
        WT_FREE_ARRAY(&map->runtime->allocator, &map->marks);
        wt_region_free(&map->region);
        wt_free(&map->runtime->allocator, map, sizeof *map);
    }
}

const wits_grid *wits_map_grid(const wits_map *map) {
    return map->grid;
}

wits_map_format wits_map_format_of(const wits_map *map) {
    return map->format;
}

const wits_mark *wits_map_marks(const wits_map *map, uint32_t *count) {
    *count = map->marks.count;
    return map->marks.items;
}

void wits_map_report(const wits_map *map, wits_severity severity, wits_span span, const char *code,
                     const char *message) {
    wt_reporter reporter = {.log = map->log, .source = &map->source};
    wt_report(&reporter, severity, span, code, "%s", message);
}
