#include "parts.h"

#include "base/text.h"

#define HEADING "==> "

bool fuzz_is_harmless(const char *text, size_t size) {
    for (size_t at = 0, length = 0; at < size; at += length) {
        uint32_t character = 0;
        length = wt_utf8_decode(text + at, size - at, &character);
        if (length == 0 || (character < ' ' && character != '\n' && character != '\t') ||
            (character >= 0x7F && character < 0xA0)) {
            return false;
        }
    }
    return true;
}

static void check_diagnostic(void *context, const wits_diagnostic *diagnostic) {
    fuzz_parts *parts = context;
    parts->errors += diagnostic->severity == WITS_ERROR;
    fuzz_require(diagnostic->code[0] && diagnostic->message[0]);
    fuzz_require(diagnostic->span.begin <= diagnostic->span.end);
    fuzz_require(!diagnostic->line || (diagnostic->path && diagnostic->column));
    wt_buffer printed = wt_buffer_make(&parts->allocator);
    fuzz_require(wits_diagnostic_print(diagnostic, wt_buffer_sink(&printed)));
    fuzz_require(fuzz_is_harmless(printed.bytes, printed.size));
    if (getenv("WITS_FUZZ_LOG")) {
        fputs(wt_buffer_text(&printed), stderr);
    }
    wt_buffer_free(&printed);
}

const wits_file *fuzz_part(const fuzz_parts *parts, const char *name) {
    for (uint32_t i = 0; i < parts->count; i++) {
        if (strcmp(parts->files[i].path, name) == 0) {
            return &parts->files[i];
        }
    }
    return NULL;
}

static wits_status read_part(void *context, const char *path, wits_sink sink) {
    const fuzz_parts *parts = context;
    const wits_file *file = fuzz_part(parts, path);
    // The arena lists a folder on the disk if a path that ends in a slash can be read.
    if (file && path[0] && wt_path_name(path)[0]) {
        return wt_write(sink, file->bytes, file->size) ? WITS_OK : WITS_ERROR_FILE;
    }
    return parts->others.read ? parts->others.read(parts->others.context, path, sink)
                              : WITS_ERROR_NOT_FOUND;
}

static const char *next_line(const char *line, const char *end) {
    const char *newline = memchr(line, '\n', (size_t)(end - line));
    return newline ? newline + 1 : end;
}

static bool is_heading(const char *line, const char *end) {
    return (size_t)(end - line) > strlen(HEADING) && memcmp(line, HEADING, strlen(HEADING)) == 0;
}

static void split(fuzz_parts *parts, const char *name, const char *at, const char *end) {
    do {
        if (is_heading(at, end)) {
            const char *title = at + strlen(HEADING);
            at = next_line(at, end);
            name = wt_region_text(&parts->region, title, (size_t)(at - title) - (at[-1] == '\n'));
        }
        const char *begin = at;
        while (at < end && !is_heading(at, end)) {
            at = next_line(at, end);
        }
        size_t size = (size_t)(at - begin);
        parts->files[parts->count++] =
            (wits_file){name, wt_region_text(&parts->region, begin, size), size};
    } while (at < end && parts->count < FUZZ_MOST_PARTS);
}

void fuzz_parts_open(fuzz_parts *parts, const char *first_name, const uint8_t *data, size_t size) {
    *parts = (fuzz_parts){.allocator = wt_system_allocator(), .log = {check_diagnostic, parts}};
    parts->region = wt_region_make(&parts->allocator);
    const char *text = size ? (const char *)data : "";
    split(parts, first_name, text, text + size);
    wits_runtime_def def = wits_runtime_defaults();
    def.files = (wits_file_hook){.read = read_part, .context = parts};
    def.log = parts->log;
    fuzz_require(!parts->region.failed && wits_runtime_create(&def, &parts->runtime) == WITS_OK);
}

void fuzz_parts_close(fuzz_parts *parts) {
    wits_runtime_destroy(parts->runtime);
    wt_region_free(&parts->region);
}

bool fuzz_accepted(fuzz_parts *parts, wits_status status) {
    fuzz_require(status != WITS_ERROR_MEMORY);
    fuzz_require(status == WITS_OK || parts->errors > 0);
    parts->errors = 0;
    return status == WITS_OK;
}

const char *fuzz_cut(fuzz_parts *parts, const char **rest, char separator) {
    const char *piece = *rest;
    size_t length = strcspn(piece, (char[]){separator, '\0'});
    *rest += length + (piece[length] != '\0');
    return piece[0] ? wt_region_text(&parts->region, piece, length) : NULL;
}
