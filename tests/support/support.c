#include "support/support.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/runtime.h"

// Each block is preceded by its size, to check the size that the library says it has.
typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *watched_resize(void *context, void *block, size_t old_size, size_t new_size) {
    test_host *host = context;
    block_header *header = block ? (block_header *)block - 1 : NULL;
    if (old_size != (header ? header->size : 0)) {
        print_error("a block was said to have %zu bytes, which is wrong\n", old_size);
        abort();
    }
    if (new_size == 0) {
        wt_atomic_add(&host->live_bytes, -(int32_t)old_size);
        free(header);
        return NULL;
    }
    if (wt_atomic_add(&host->allocations, 1) == host->fail_at) {
        return NULL;
    }
    header = realloc(header, sizeof *header + new_size);
    if (!header) {
        abort();
    }
    header->size = new_size;
    wt_atomic_add(&host->live_bytes, (int32_t)new_size - (int32_t)old_size);
    return header + 1;
}

static wt_buffer rest_of(char *text, size_t capacity) {
    return wt_buffer_in(text + strlen(text), capacity - strlen(text));
}

static void record_diagnostic(void *context, const wits_diagnostic *diagnostic) {
    test_host *host = context;
    wt_buffer log = rest_of(host->log, sizeof host->log);
    wits_diagnostic_print(diagnostic, wt_buffer_sink(&log));
    wt_buffer_text(&log);

    wt_buffer codes = rest_of(host->codes, sizeof host->codes);
    wt_buffer_add_string(&codes, diagnostic->code);
    if (diagnostic->line) {
        wt_buffer_printf(&codes, "@%u:%u", diagnostic->line, diagnostic->column);
    }
    wt_buffer_add_string(&codes, " ");
    wt_buffer_text(&codes);
}

static wits_status read_file(void *context, const char *path, wits_sink sink) {
    const test_host *host = context;
    for (size_t i = 0; i < WT_COUNT(host->files) && host->files[i].path; i++) {
        if (strcmp(host->files[i].path, path) == 0) {
            return wt_write_string(sink, host->files[i].text) ? WITS_OK : WITS_ERROR_FILE;
        }
    }
    wits_runtime *plain = NULL;
    assert_ok(wits_runtime_create(NULL, &plain));
    wits_status status = plain->files.read(NULL, path, sink);
    wits_runtime_destroy(plain);
    return status;
}

void test_host_open(test_host *host) {
    memset(host, 0, sizeof *host);
    host->allocator = (wits_allocator){watched_resize, host};
    wits_runtime_def def = wits_runtime_defaults();
    def.allocator = host->allocator;
    def.files = (wits_file_hook){.read = read_file, .context = host};
    def.log = (wits_log){record_diagnostic, host};
    assert_ok(wits_runtime_create(&def, &host->runtime));
}

void test_host_close(test_host *host) {
    wits_runtime_destroy(host->runtime);
    assert_int_equal(host->live_bytes, 0);
}

int test_host_setup(void **state) {
    *state = test_malloc(sizeof(test_host));
    test_host_open(*state);
    return 0;
}

int test_host_teardown(void **state) {
    test_host_close(*state);
    test_free(*state);
    return 0;
}

void test_host_file(test_host *host, const char *path, const char *text) {
    size_t at = 0;
    while (host->files[at].path && strcmp(host->files[at].path, path) != 0) {
        at++;
        assert_true(at < WT_COUNT(host->files));
    }
    host->files[at].path = path;
    host->files[at].text = text;
}

void test_host_clear_log(test_host *host) {
    host->log[0] = host->codes[0] = '\0';
}

void test_each_allocation_failing(test_host *host, wits_status (*attempt)(void *context),
                                  void *context) {
    for (int32_t refused = 1;; refused++) {
        host->allocations = 0;
        host->fail_at = refused;
        test_host_clear_log(host);
        wits_status status = attempt(context);
        host->fail_at = 0;
        if (host->allocations < refused) {
            assert_ok(status);
            assert_true(refused > 1);
            return;
        }
        if (status != WITS_OK && status != WITS_ERROR_MEMORY) {
            fail_msg("refusing allocation %d gave '%s'\n%s", refused, wits_status_text(status),
                     host->log);
        }
    }
}

void test_assert_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" is not in:\n%s\n", part, text ? text : "(null)");
        _fail(file, line);
    }
}

uint32_t test_match_count(uint32_t full) {
    return getenv("WITS_QUICK_TESTS") ? WT_MIN(full, 8) : full;
}
