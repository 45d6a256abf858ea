// Text files as people save them.
#include "support/support.h"

#include "base/random.h"
#include "base/source.h"
#include "base/text.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static wits_status decode(test_host *host, wt_region *region, wt_source *source, const char *bytes,
                          size_t size) {
    *region = wt_region_make(&host->allocator);
    return wt_source_decode(source, region, "a.lap", bytes, size, host->runtime->log);
}

static void every_way_of_saving_gives_the_same_text(void **state) {
    static const struct {
        const char *bytes;
        size_t size;
        size_t offset_of_z;
    } cases[] = {
        {BYTES("(é€\n\nz"), 8},
        {BYTES("(é€\r\n\r\nz"), 10},
        {BYTES("(é€\r\rz"), 8},
        {BYTES("(é€\n\rz"), 8},
        {BYTES("\xEF\xBB\xBF(é€\n\nz"), 11},
        {BYTES("(\xE9\x80\r\n\nz"), 6},
        {BYTES("(é\x80\n\nz"), 6},
        {BYTES("\xFF\xFE(\0\xE9\0\xAC\x20\r\0\n\0\n\0z\0"), 14},
        {BYTES("\xFE\xFF\0(\0\xE9\x20\xAC\0\n\0\n\0z"), 12},
        {BYTES("(\0\xE9\0\xAC\x20\n\0\n\0z\0"), 10},
        {BYTES("\0(\0\xE9\x20\xAC\0\r\0\r\0z"), 10},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        wt_region region;
        wt_source source;
        assert_ok(decode(*state, &region, &source, cases[i].bytes, cases[i].size));
        assert_string_equal(source.text, "(é€\n\nz");
        assert_int_equal(source.line_count, 3);
        assert_int_equal(wt_source_original_offset(&source, 8), cases[i].offset_of_z);
        assert_int_equal(wt_source_original_offset(&source, source.length), cases[i].size);
        assert_ptr_not_equal(source.original, cases[i].bytes);
        assert_memory_equal(source.original, cases[i].bytes, cases[i].size);
        wt_region_free(&region);
    }
}

static void short_and_damaged_files_decode(void **state) {
    static const struct {
        const char *bytes;
        size_t size;
        const char *text;
    } cases[] = {
        {NULL, 0, ""},
        {BYTES("\xEF\xBB\xBF"), ""},
        {BYTES("\xFF\xFE"), ""},
        {BYTES("\r"), "\n"},
        {BYTES("\x81\xC3"), "\uFFFDÃ"},
        {BYTES("\xFF\xFE\x3D\xD8\x00\xDE"), "😀"},
        {BYTES("\xFF\xFE\x3D\xD8z\0\x00\xDE\x3D\xD8"), "\uFFFDz\uFFFD\uFFFD"},
        {BYTES("\xFF\xFEz\0z"), "z\uFFFD"},
        {BYTES(";\0\x7E\x01\n\0z\0"), ";ž\nz"},
    };
    for (size_t i = 0; i < WT_COUNT(cases); i++) {
        wt_region region;
        wt_source source;
        assert_ok(decode(*state, &region, &source, cases[i].bytes, cases[i].size));
        assert_string_equal(source.text, cases[i].text);
        wt_region_free(&region);
    }
}

static void assert_consistent(const wt_source *source) {
    wt_position expected = {1, 1};
    for (uint32_t at = 0; at < source->length;) {
        wt_position position = wt_source_position(source, at);
        assert_true(position.line == expected.line && position.column == expected.column);
        uint32_t character;
        uint32_t size =
            (uint32_t)wt_utf8_decode(source->text + at, source->length - at, &character);
        assert_true(size > 0 && character != '\r');
        assert_int_equal(wt_source_line(source, position.line - 1).end == at, character == '\n');
        assert_true(wt_source_original_offset(source, at) <
                    wt_source_original_offset(source, at + size));
        expected = character == '\n' ? (wt_position){position.line + 1, 1}
                                     : (wt_position){position.line, position.column + 1};
        position = wt_source_position_after(source, at + size, at, position);
        assert_true(position.line == expected.line && position.column == expected.column);
        at += size;
    }
    assert_int_equal(source->line_count, expected.line);
}

static void any_bytes_give_utf8_with_true_positions(void **state) {
    static const char awkward[] = "\r\r\n\n\ta\xFF\xFE\xEF\xBB\xBF\xC3\xA9\xD8\xDC\xED\xF0\x80";
    wt_random random = wt_random_make(1, 0);
    for (int i = 0; i < 3000; i++) {
        char bytes[24] = "\xFF\xFE";
        size_t size = wt_random_below(&random, sizeof bytes);
        for (size_t at = i % 2 ? 2 : 0; at < size; at++) {
            bytes[at] = awkward[wt_random_below(&random, sizeof awkward - 1)];
        }
        wt_region region;
        wt_source source;
        assert_ok(decode(*state, &region, &source, bytes, size));
        assert_consistent(&source);
        wt_region_free(&region);
    }
}

static void words_are_cut_from_a_line(void **state) {
    wt_region region;
    wt_source source;
    assert_ok(decode(*state, &region, &source, BYTES(" time\t20 \nnext")));
    wits_span rest = wt_source_line(&source, 0);
    static const char *const words[] = {"time", "20", ""};
    for (size_t i = 0; i < WT_COUNT(words); i++) {
        wits_span word = wt_source_next_word(&source, &rest);
        assert_true(wt_text_is(source.text + word.begin, word.end - word.begin, words[i]));
    }
    assert_int_equal(wt_source_quoted_length(&source, (wits_span){1, source.length}), 8);
    wt_region_free(&region);
}

static void a_zero_byte_is_a_located_error(void **state) {
    test_host *host = *state;
    wt_region region;
    wt_source source;
    assert_int_equal(decode(host, &region, &source, BYTES("one\nté\0xt")), WITS_ERROR_INPUT);
    assert_string_equal(host->codes, "not-text@2:3 ");
    wt_region_free(&region);
    assert_int_equal(decode(host, &region, &source, BYTES("\xFF\xFE\0\0x\0\0\0")),
                     WITS_ERROR_INPUT);
    assert_contains(host->log, "UTF-32");
    wt_region_free(&region);
}

static wits_status read_with(test_host *host, wits_file_hook files, const char *path) {
    wt_region region = wt_region_make(&host->allocator);
    wt_source source;
    wits_status status = wt_source_read(&source, &region, &files, path, host->runtime->log);
    if (status == WITS_OK) {
        assert_string_equal(source.path, path);
        assert_contains(source.text, "MIT License");
    }
    wt_region_free(&region);
    return status;
}

static wits_status read_licence(void *context) {
    test_host *host = context;
    return read_with(host, host->runtime->files, WITS_SOURCE_DIR "/LICENSE");
}

static wits_status run_out_of_memory(void *context, const char *path, wits_sink sink) {
    (void)context, (void)path, (void)sink;
    return WITS_ERROR_MEMORY;
}

static void lack_of_memory_is_not_blamed_on_the_file(void **state) {
    test_host *host = *state;
    test_each_allocation_failing(host, read_licence, host);
    wits_file_hook files = {.read = run_out_of_memory};
    assert_int_equal(read_with(host, files, "a.lap"), WITS_ERROR_MEMORY);
    assert_string_equal(host->codes, "");
}

static wits_status write_for_ever(void *context, const char *path, wits_sink sink) {
    (void)context, (void)path;
    static const char block[1 << 16] = "endless";
    while (sink.write(sink.context, block, sizeof block)) {
    }
    return WITS_ERROR_FILE;
}

static void missing_unreadable_and_endless_files_are_told_apart(void **state) {
    test_host *host = *state;
    wits_file_hook files = host->runtime->files;
    assert_int_equal(read_with(host, files, WITS_SOURCE_DIR "/absent"), WITS_ERROR_NOT_FOUND);
    assert_int_equal(read_with(host, files, WITS_SOURCE_DIR "/LICENSE/a"), WITS_ERROR_NOT_FOUND);
    assert_int_equal(read_with(host, files, WITS_SOURCE_DIR), WITS_ERROR_FILE);
    files.read = write_for_ever;
    assert_int_equal(read_with(host, files, "device"), WITS_ERROR_INPUT);
    assert_string_equal(host->codes,
                        "file-not-found file-not-found file-unreadable file-too-large ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_host(every_way_of_saving_gives_the_same_text),
        test_with_host(short_and_damaged_files_decode),
        test_with_host(any_bytes_give_utf8_with_true_positions),
        test_with_host(words_are_cut_from_a_line),
        test_with_host(a_zero_byte_is_a_located_error),
        test_with_host(lack_of_memory_is_not_blamed_on_the_file),
        test_with_host(missing_unreadable_and_endless_files_are_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
