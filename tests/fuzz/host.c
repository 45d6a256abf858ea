#include "host.h"

#include "base/text.h"

// No input of a few kilobytes has a use for more.
#define MOST_BYTES ((size_t)128 << 20)

static void *resize(void *context, void *block, size_t old_size, size_t new_size) {
    fuzz_host *self = context;
    fuzz_require(old_size <= self->live_bytes && new_size <= MOST_BYTES);
    self->live_bytes = self->live_bytes - old_size + new_size;
    fuzz_require(self->live_bytes <= MOST_BYTES);
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

static bool drain(void *context, const void *bytes, size_t size) {
    (void)context;
    static char pit[256];
    for (size_t at = 0; at < size; at += sizeof pit) {
        memcpy(pit, (const char *)bytes + at, WT_MIN(size - at, sizeof pit));
    }
    // Or the copies would be optimized away.
    *(volatile char *)pit = *(volatile char *)pit;
    return true;
}

wits_sink fuzz_drain(void) {
    return (wits_sink){drain, NULL};
}

void fuzz_read(const char *text) {
    fuzz_require(text);
    drain(NULL, text, strlen(text));
}

bool fuzz_is_verbose(void) {
    static int verbose = -1;
    verbose = verbose < 0 ? getenv("WITS_FUZZ_LOG") != NULL : verbose;
    return verbose;
}

static void report(void *context, const wits_diagnostic *diagnostic) {
    fuzz_host *self = context;
    bool verbose = fuzz_is_verbose();
    fuzz_require(
        wits_diagnostic_print(diagnostic, verbose ? wt_stream_sink(stderr) : fuzz_drain()));
    fuzz_require(diagnostic->code[0] && diagnostic->message[0]);
    fuzz_require(diagnostic->span.begin <= diagnostic->span.end);
    fuzz_require(diagnostic->line == 0 || (diagnostic->path && diagnostic->column > 0));
    self->errors += diagnostic->severity == WITS_ERROR;
}

// Folders are ignored.
static wits_status read_file(void *context, const char *path, wits_sink sink) {
    const fuzz_host *self = context;
    for (uint32_t i = 0; i < self->file_count; i++) {
        const fuzz_file *file = &self->files[i];
        if (strcmp(file->name, wt_path_name(path)) == 0) {
            return wt_write(sink, file->text, file->size) ? WITS_OK : WITS_ERROR_MEMORY;
        }
    }
    return WITS_ERROR_NOT_FOUND;
}

static wits_status write_file(void *context, const char *path, const void *bytes, size_t size) {
    fuzz_read(path);
    drain(context, bytes, size);
    return WITS_OK;
}

static void split_into_files(fuzz_host *self, const char *text, size_t size) {
    fuzz_file *file = &self->files[self->file_count++];
    *file = (fuzz_file){.text = text, .size = size};
    const char *end = text + size;
    for (const char *line = text, *next; line < end; line = next + 1) {
        next = memchr(line, '\n', (size_t)(end - line));
        if (!next || self->file_count == FUZZ_MOST_FILES) {
            return;
        }
        size_t length = (size_t)(next - line);
        if (length > 2 && length < sizeof file->name && line[0] == '=' && line[1] == '=' &&
            wt_is_letter(line[2])) {
            file->size = (size_t)(line - file->text);
            file = &self->files[self->file_count++];
            *file = (fuzz_file){.text = next + 1, .size = (size_t)(end - next - 1)};
            memcpy(file->name, line + 2, length - 2);
        }
    }
}

void fuzz_host_open(fuzz_host *self, const uint8_t *data, size_t size) {
    *self = (fuzz_host){.allocator = {resize, self},
                        .dice = wt_random_make(wt_hash_bytes(0, data, size), 0)};
    split_into_files(self, (const char *)data, size);
    wits_runtime_def def = wits_runtime_defaults();
    def.allocator = self->allocator;
    def.files = (wits_file_hook){.read = read_file, .write = write_file, .context = self};
    def.log = (wits_log){report, self};
    fuzz_require(wits_runtime_create(&def, &self->runtime) == WITS_OK);
}

void fuzz_host_close(fuzz_host *self) {
    wits_runtime_destroy(self->runtime);
    fuzz_require(self->live_bytes == 0);
}

bool fuzz_verdict(fuzz_host *self, wits_status status) {
    fuzz_require(status != WITS_ERROR_MEMORY && status != WITS_ERROR_ARGUMENT);
    fuzz_require((status == WITS_OK) == (self->errors == 0));
    self->errors = 0;
    return status == WITS_OK;
}

uint32_t fuzz_below(fuzz_host *self, size_t limit) {
    return wt_random_below(&self->dice, (uint32_t)limit);
}
