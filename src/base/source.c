#include "base/source.h"

#include "base/buffer.h"
#include "base/diagnostic.h"
#include "base/source_cursor.h"
#include "base/text.h"

typedef enum encoding {
    UTF8,
    UTF16_LITTLE,
    UTF16_BIG
} encoding;

typedef struct character_reader {
    const unsigned char *bytes;
    size_t size;
    size_t at;
    encoding encoding;
} character_reader;

static bool starts_with(const character_reader *reader, const char *mark) {
    return reader->size >= strlen(mark) && memcmp(reader->bytes, mark, strlen(mark)) == 0;
}

// Without a mark, UTF-16 shows by its zero bytes, since our languages are mostly ASCII.
static bool looks_like_utf16(const character_reader *reader, size_t zero_at) {
    size_t units = WT_MIN(reader->size / 2, 512);
    size_t narrow = 0;
    for (size_t at = 0; at < 2 * units; at += 2) {
        narrow += reader->bytes[at + zero_at] == 0 && reader->bytes[at + 1 - zero_at] != 0;
    }
    return reader->size % 2 == 0 && narrow > units / 2;
}

static character_reader open_reader(const void *bytes, size_t size) {
    character_reader reader = {.bytes = bytes, .size = size, .encoding = UTF8};
    if (starts_with(&reader, "\xEF\xBB\xBF")) {
        reader.at = 3;
    } else if (starts_with(&reader, "\xFF\xFE") || starts_with(&reader, "\xFE\xFF")) {
        reader.encoding = reader.bytes[0] == 0xFF ? UTF16_LITTLE : UTF16_BIG;
        reader.at = 2;
    } else if (looks_like_utf16(&reader, 1)) {
        reader.encoding = UTF16_LITTLE;
    } else if (looks_like_utf16(&reader, 0)) {
        reader.encoding = UTF16_BIG;
    }
    return reader;
}

static uint32_t utf16_unit(const character_reader *reader, size_t at) {
    const unsigned char *pair = reader->bytes + at;
    return reader->encoding == UTF16_BIG ? (uint32_t)pair[0] << 8 | pair[1]
                                         : (uint32_t)pair[1] << 8 | pair[0];
}

static uint32_t read_utf16(character_reader *reader) {
    enum {
        REPLACEMENT = 0xFFFD
    };
    if (reader->size - reader->at < 2) {
        reader->at = reader->size;
        return REPLACEMENT;
    }
    uint32_t first = utf16_unit(reader, reader->at);
    reader->at += 2;
    if (first < 0xD800 || first >= 0xE000) {
        return first;
    }
    uint32_t second = reader->size - reader->at >= 2 ? utf16_unit(reader, reader->at) : 0;
    if (first >= 0xDC00 || second < 0xDC00 || second >= 0xE000) {
        return REPLACEMENT;
    }
    reader->at += 2;
    return 0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00);
}

// A byte that is not UTF-8 is read as Windows-1252, the Latin-1 that editors really write.
static uint32_t read_utf8(character_reader *reader) {
    static const uint16_t windows_1252[32] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178,
    };
    uint32_t character = reader->bytes[reader->at];
    if (character < 0x80) {
        reader->at++;
        return character;
    }
    size_t size = wt_utf8_decode((const char *)reader->bytes + reader->at,
                                 reader->size - reader->at, &character);
    if (size) {
        reader->at += size;
        return character;
    }
    character = reader->bytes[reader->at++];
    return character < 0xA0 ? windows_1252[character - 0x80] : character;
}

static uint32_t read_raw(character_reader *reader) {
    return reader->encoding == UTF8 ? read_utf8(reader) : read_utf16(reader);
}

// Writes the next character to `out` and returns its length. CR and CRLF come out as LF.
static size_t read_character(character_reader *reader, char *out) {
    uint32_t character = read_raw(reader);
    if (character == '\r') {
        character_reader ahead = *reader;
        if (ahead.at < ahead.size && read_raw(&ahead) == '\n') {
            *reader = ahead;
        }
        character = '\n';
    }
    return wt_utf8_encode(character, out);
}

static wits_status refuse_too_large(const char *path, wits_log log) {
    wt_report_file(log, WITS_ERROR, path, "file-too-large",
                   "this file is over %u MB, which is more than Wits reads",
                   (unsigned)(WT_LARGEST_SOURCE >> 20));
    return WITS_ERROR_INPUT;
}

static void fill_text(const wt_source *source, char *text, uint32_t *line_starts) {
    uint32_t length = 0;
    for (character_reader reader = open_reader(source->original, source->original_size);
         reader.at < reader.size;) {
        length += (uint32_t)read_character(&reader, text + length);
        if (text[length - 1] == '\n') {
            *++line_starts = length;
        }
    }
}

wits_status wt_source_decode(wt_source *source, wt_region *region, const char *path,
                             const void *bytes, size_t size, wits_log log) {
    if (size > WT_LARGEST_SOURCE) {
        return refuse_too_large(path, log);
    }
    *source = (wt_source){.line_count = 1, .original_size = size};
    for (character_reader reader = open_reader(bytes, size); reader.at < reader.size;) {
        char character[4];
        source->length += (uint32_t)read_character(&reader, character);
        source->line_count += character[0] == '\n';
    }
    char *text = WT_NEW(region, char, source->length + 1);
    uint32_t *line_starts = WT_NEW(region, uint32_t, source->line_count);
    source->path = wt_region_string(region, path);
    if (!text || !line_starts || !source->path) {
        return WITS_ERROR_MEMORY;
    }
    source->original = bytes;
    fill_text(source, text, line_starts);
    source->text = text;
    source->line_starts = line_starts;
    bool unchanged = size == source->length && (size == 0 || memcmp(text, bytes, size) == 0);
    source->original = unchanged ? text : wt_region_copy(region, bytes, size, 1);
    if (!source->original) {
        return WITS_ERROR_MEMORY;
    }
    uint32_t zero = (uint32_t)strlen(text);
    if (zero < source->length) {
        wt_reporter reporter = {.log = log, .source = source};
        bool is_utf32 = size >= 4 && (memcmp(bytes, "\xFF\xFE\0\0", 4) == 0 ||
                                      memcmp(bytes, "\0\0\xFE\xFF", 4) == 0);
        wt_error(&reporter, (wits_span){zero, zero + 1}, "not-text", "%s",
                 is_utf32 ? "this file is in UTF-32; save it as UTF-8"
                          : "this is not a text file: it holds a zero byte");
        return WITS_ERROR_INPUT;
    }
    return WITS_OK;
}

// Stops an endless file, such as a device.
static bool collect(void *context, const void *bytes, size_t size) {
    wt_buffer *buffer = context;
    wt_buffer_add(buffer, bytes, size);
    return !buffer->failed && buffer->size <= WT_LARGEST_SOURCE;
}

wits_status wt_read_file(const wits_file_hook *files, const char *path, wt_buffer *bytes) {
    wits_status status = files->read(files->context, path, (wits_sink){collect, bytes});
    if (bytes->failed) {
        return WITS_ERROR_MEMORY;
    }
    return bytes->size > WT_LARGEST_SOURCE ? WITS_ERROR_LIMIT : status;
}

// Returns whether it had any letter.
static bool swap_extension_case(wt_buffer *path) {
    const char *text = wt_buffer_text(path);
    bool changed = false;
    for (size_t at = (size_t)(wt_path_extension(text) - text); at < path->size; at++) {
        if (wt_is_letter(text[at])) {
            path->bytes[at] = (char)(text[at] ^ ('a' ^ 'A'));
            changed = true;
        }
    }
    return changed;
}

wits_status wt_read_named_file(const wits_file_hook *files, wt_buffer *path, wt_buffer *bytes) {
    const char *text = wt_buffer_text(path);
    wits_status status = path->failed ? WITS_ERROR_MEMORY : wt_read_file(files, text, bytes);
    if (status == WITS_ERROR_NOT_FOUND && swap_extension_case(path)) {
        status = wt_read_file(files, text, bytes);
        if (status == WITS_ERROR_NOT_FOUND) {
            swap_extension_case(path);
        }
    }
    return status;
}

wits_status wt_source_read(wt_source *source, wt_region *region, const wits_file_hook *files,
                           const char *path, wits_log log) {
    wt_buffer bytes = wt_buffer_make(region->allocator);
    wits_status status = wt_read_file(files, path, &bytes);
    if (bytes.size > WT_LARGEST_SOURCE) {
        status = refuse_too_large(path, log);
    } else if (status == WITS_OK) {
        status = wt_source_decode(source, region, path, bytes.bytes, bytes.size, log);
    } else if (status == WITS_ERROR_NOT_FOUND) {
        wt_report_file(log, WITS_ERROR, path, "file-not-found", "there is no such file");
    } else if (status != WITS_ERROR_MEMORY) {
        wt_report_file(log, WITS_ERROR, path, "file-unreadable",
                       "cannot read this: is it a file, and may you open it?");
    }
    wt_buffer_free(&bytes);
    return status;
}

wits_status wt_source_read_named(wt_source *source, wt_region *region, const wits_file_hook *files,
                                 wt_buffer *path, wits_log log) {
    wt_buffer bytes = wt_buffer_make(region->allocator);
    wits_status status = wt_read_named_file(files, path, &bytes);
    if (status == WITS_OK) {
        status = wt_source_decode(source, region, wt_buffer_text(path), wt_buffer_text(&bytes),
                                  bytes.size, log);
    }
    wt_buffer_free(&bytes);
    return status;
}

wits_span wt_source_line(const wt_source *source, uint32_t index) {
    bool last = index + 1 == source->line_count;
    return (wits_span){source->line_starts[index],
                       last ? source->length : source->line_starts[index + 1] - 1};
}

static uint32_t count_characters(const char *text, uint32_t begin, uint32_t end) {
    uint32_t count = 0;
    for (uint32_t at = begin; at < end; at++) {
        count += !wt_utf8_continues(text[at]);
    }
    return count;
}

wt_position wt_source_position(const wt_source *source, uint32_t offset) {
    offset = WT_MIN(offset, source->length);
    uint32_t low = 0;
    for (uint32_t high = source->line_count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(source->line_starts[middle] <= offset ? &low : &high) = middle;
    }
    return (wt_position){low + 1,
                         1 + count_characters(source->text, source->line_starts[low], offset)};
}

wt_position wt_source_position_after(const wt_source *source, uint32_t offset, uint32_t earlier,
                                     wt_position known) {
    wits_span line = wt_source_line(source, known.line - 1);
    if (offset < line.begin || offset > line.end) {
        return wt_source_position(source, offset);
    }
    known.column += count_characters(source->text, earlier, offset);
    known.column -= count_characters(source->text, offset, earlier);
    return known;
}

size_t wt_source_seek(const wt_source *source, wt_source_cursor *cursor, uint32_t offset) {
    character_reader reader = open_reader(source->original, source->original_size);
    if (cursor->decoded > offset) {
        *cursor = (wt_source_cursor){0};
    }
    reader.at = WT_MAX(reader.at, cursor->original);
    char character[4];
    while (cursor->decoded < offset && reader.at < reader.size) {
        cursor->decoded += read_character(&reader, character);
    }
    return cursor->original = reader.at;
}

size_t wt_source_original_offset(const wt_source *source, uint32_t offset) {
    return wt_source_seek(source, &(wt_source_cursor){0}, offset);
}

wits_span wt_source_next_word(const wt_source *source, wits_span *rest) {
    while (rest->begin < rest->end && wt_is_blank(source->text[rest->begin])) {
        rest->begin++;
    }
    uint32_t begin = rest->begin;
    while (rest->begin < rest->end && !wt_is_blank(source->text[rest->begin])) {
        rest->begin++;
    }
    return (wits_span){begin, rest->begin};
}

int wt_source_quoted_length(const wt_source *source, wits_span span) {
    const char *text = source->text + span.begin;
    size_t length = WT_MIN(span.end - span.begin, 80);
    const char *newline = memchr(text, '\n', length);
    return (int)wt_utf8_whole_length(text, newline ? (size_t)(newline - text) : length);
}
