// A text to read, with somewhere to put what is read from it.
#ifndef TEST_TEXT_FILE_H
#define TEST_TEXT_FILE_H

#include "base/diagnostic.h"
#include "support/support.h"

typedef struct text_file {
    wt_region region;
    wt_source source;
    wt_reporter reporter;
} text_file;

static inline wits_status open_text(text_file *file, test_host *host, const char *path,
                                    const char *text) {
    test_host_clear_log(host);
    file->region = wt_region_make(&host->allocator);
    file->reporter = (wt_reporter){.log = host->runtime->log, .source = &file->source};
    return wt_source_decode(&file->source, &file->region, path, text, strlen(text),
                            host->runtime->log);
}

static inline void assert_spans(const text_file *file, wits_span span, const char *expected) {
    char storage[512];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_buffer_add(&text, file->source.text + span.begin, span.end - span.begin);
    assert_string_equal(wt_buffer_text(&text), expected);
}

#endif
