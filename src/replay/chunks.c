#include "replay/chunks.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "base/diagnostic.h"
#include "base/encoding.h"
#include "base/file_draft.h"
#include "base/hash.h"
#include "replay/compression.h"

enum {
    SIGNATURE_SIZE = sizeof WT_REPLAY_SIGNATURE - 1,
    PREAMBLE_SIZE = SIGNATURE_SIZE + 4,
    HEAD_SIZE = 44,
    TRAILER_SIZE = 8,
    LARGEST_CONTENTS = 256 << 20,
    // Its window is 4 MB. Higher levels save a few percent for several times the work.
    ZSTD_LEVEL = 7
};

typedef struct head {
    wt_chunk chunk;
    uint32_t size; // Of the contents.
    uint32_t stored_size;
    uint32_t checksum; // Of what is stored.
} head;

static bool emit(wt_chunk_writer *writer, const void *bytes, size_t size) {
    writer->offset += size;
    return wt_write(writer->sink, bytes, size);
}

static bool emit_number(wt_chunk_writer *writer, uint64_t number, size_t width) {
    writer->offset += width;
    return wt_put_fixed(writer->sink, number, width);
}

static bool emit_chunk(wt_chunk_writer *writer, const head *about, const void *stored) {
    char storage[HEAD_SIZE + 1];
    wt_buffer bytes = wt_buffer_in(storage, sizeof storage);
    const uint32_t fields[] = {about->chunk.kind, about->chunk.first_step, about->chunk.step_count,
                               about->size,       about->stored_size,      about->checksum};
    for (size_t i = 0; i < WT_COUNT(fields); i++) {
        wt_put_fixed(wt_buffer_sink(&bytes), fields[i], 4);
    }
    wt_put_fixed(wt_buffer_sink(&bytes), (uint64_t)about->chunk.first_time, 8);
    wt_put_fixed(wt_buffer_sink(&bytes), (uint64_t)about->chunk.last_time, 8);
    wt_put_fixed(wt_buffer_sink(&bytes), wt_crc32(0, storage, bytes.size), 4);
    return emit(writer, storage, HEAD_SIZE) && emit(writer, stored, about->stored_size);
}

wits_status wt_chunk_write(wt_chunk_writer *writer, wt_chunk chunk, const wt_buffer *contents) {
    if (contents->size > LARGEST_CONTENTS) {
        return WITS_ERROR_LIMIT;
    }
    if (writer->offset == 0 && !(emit(writer, WT_REPLAY_SIGNATURE, SIGNATURE_SIZE) &&
                                 emit_number(writer, WT_REPLAY_FORMAT, 4))) {
        return WITS_ERROR_FILE;
    }
    chunk.offset = writer->offset;
    size_t capacity = wt_compressed_bound(contents->size);
    void *stored = wt_alloc(writer->allocator, capacity);
    wits_status status = WITS_ERROR_MEMORY;
    if (stored && !contents->failed && WT_PUSH(writer->allocator, &writer->chunks, chunk)) {
        size_t size = wt_compress(stored, contents->bytes, contents->size,
                                  writer->level ? writer->level : ZSTD_LEVEL);
        if (size > 0) {
            head about = {chunk, (uint32_t)contents->size, (uint32_t)size,
                          wt_crc32(0, stored, size)};
            status = emit_chunk(writer, &about, stored) ? WITS_OK : WITS_ERROR_FILE;
        }
    }
    wt_free(writer->allocator, stored, capacity);
    return status;
}

wits_status wt_chunk_write_packed(wt_chunk_writer *writer, wt_chunk chunk, wt_packer *packer) {
    wt_buffer contents = wt_buffer_make(writer->allocator);
    wits_status status = wt_packer_finish(packer, &contents);
    status = status == WITS_OK ? wt_chunk_write(writer, chunk, &contents) : status;
    wt_buffer_free(&contents);
    return status;
}

wits_status wt_chunk_write_index(wt_chunk_writer *writer) {
    wt_buffer index = wt_buffer_make(writer->allocator);
    wits_sink sink = wt_buffer_sink(&index);
    for (uint32_t i = 0; i < writer->chunks.count; i++) {
        const wt_chunk *chunk = &writer->chunks.items[i];
        wt_put_fixed(sink, chunk->kind, 4);
        wt_put_fixed(sink, chunk->first_step, 4);
        wt_put_fixed(sink, chunk->step_count, 4);
        wt_put_fixed(sink, chunk->offset, 8);
        wt_put_fixed(sink, (uint64_t)chunk->first_time, 8);
        wt_put_fixed(sink, (uint64_t)chunk->last_time, 8);
    }
    uint64_t offset = WT_MAX(writer->offset, PREAMBLE_SIZE);
    wits_status status = wt_chunk_write(writer, (wt_chunk){.kind = WT_CHUNK_INDEX}, &index);
    wt_buffer_free(&index);
    return status != WITS_OK || emit_number(writer, offset, TRAILER_SIZE) ? status
                                                                          : WITS_ERROR_FILE;
}

wits_status wt_chunk_damaged(const wt_chunk_reader *reader, uint64_t offset) {
    wt_report_file(reader->log, WITS_ERROR, reader->path, "replay-damaged",
                   "this recording is damaged in the part that starts at byte %" PRIu64
                   "; copy or record it again",
                   offset);
    return WITS_ERROR_INPUT;
}

static bool holds(const wt_chunk_reader *reader, uint64_t offset, uint64_t size) {
    return offset <= reader->storage.size && size <= reader->storage.size - offset;
}

static wits_status fetch(const wt_chunk_reader *reader, uint64_t offset, void *bytes, size_t size) {
    if (!reader->storage.read(reader->storage.context, offset, bytes, size)) {
        wt_report_file(reader->log, WITS_ERROR, reader->path, "file-unreadable",
                       "cannot read this: is it a file, and may you open it?");
        return WITS_ERROR_FILE;
    }
    return WITS_OK;
}

// Gives WITS_ERROR_NOT_FOUND if the file ends before the chunk does, and does not report damage.
static wits_status read_head(const wt_chunk_reader *reader, uint64_t offset, head *about) {
    unsigned char bytes[HEAD_SIZE];
    wits_status status = holds(reader, offset, HEAD_SIZE) ? fetch(reader, offset, bytes, HEAD_SIZE)
                                                          : WITS_ERROR_NOT_FOUND;
    if (status != WITS_OK) {
        return status;
    }
    wt_decoder decoder = wt_decoder_make(bytes, sizeof bytes);
    *about = (head){.chunk.offset = offset};
    uint32_t *fields[] = {&about->chunk.kind, &about->chunk.first_step, &about->chunk.step_count,
                          &about->size,       &about->stored_size,      &about->checksum};
    for (size_t i = 0; i < WT_COUNT(fields); i++) {
        *fields[i] = (uint32_t)wt_get_fixed(&decoder, 4);
    }
    about->chunk.first_time = (wits_time)wt_get_fixed(&decoder, 8);
    about->chunk.last_time = (wits_time)wt_get_fixed(&decoder, 8);
    if (wt_get_fixed(&decoder, 4) != wt_crc32(0, bytes, HEAD_SIZE - 4) ||
        about->size > LARGEST_CONTENTS || about->stored_size == 0 ||
        about->stored_size > wt_compressed_bound(about->size)) {
        return WITS_ERROR_INPUT;
    }
    return holds(reader, offset + HEAD_SIZE, about->stored_size) ? WITS_OK : WITS_ERROR_NOT_FOUND;
}

static wits_status decompress(const wt_chunk_reader *reader, const head *about, const void *stored,
                              wt_buffer *contents) {
    wits_status status = wt_decompress(stored, about->stored_size, about->size, contents);
    if (status != WITS_ERROR_NOT_FOUND) {
        return status;
    }
    wt_report_file(reader->log, WITS_ERROR, reader->path, "no-zstd",
                   "this recording is compressed, and this build of Wits was made without zstd");
    return WITS_ERROR_FILE;
}

// Does not report damage.
static wits_status read_contents(const wt_chunk_reader *reader, const wt_chunk *chunk,
                                 wt_buffer *contents) {
    wt_buffer_clear(contents);
    head about;
    wits_status status = read_head(reader, chunk->offset, &about);
    if (status != WITS_OK) {
        return status == WITS_ERROR_NOT_FOUND ? WITS_ERROR_INPUT : status;
    }
    if (about.chunk.kind != chunk->kind || about.chunk.first_step != chunk->first_step ||
        about.chunk.step_count != chunk->step_count) {
        return WITS_ERROR_INPUT;
    }
    void *stored = wt_alloc(reader->allocator, about.stored_size);
    status = stored ? fetch(reader, chunk->offset + HEAD_SIZE, stored, about.stored_size)
                    : WITS_ERROR_MEMORY;
    if (status == WITS_OK) {
        status = wt_crc32(0, stored, about.stored_size) == about.checksum
                     ? decompress(reader, &about, stored, contents)
                     : WITS_ERROR_INPUT;
    }
    wt_free(reader->allocator, stored, about.stored_size);
    return status;
}

wits_status wt_chunk_read(const wt_chunk_reader *reader, const wt_chunk *chunk,
                          wt_buffer *contents) {
    wits_status status = read_contents(reader, chunk, contents);
    return status == WITS_ERROR_INPUT ? wt_chunk_damaged(reader, chunk->offset) : status;
}

wits_status wt_chunk_open(const wt_chunk_reader *reader, const wt_chunk *chunk, wt_region *region,
                          wt_unpacker *unpacker) {
    wt_buffer contents = wt_buffer_make(reader->allocator);
    wits_status status = wt_chunk_read(reader, chunk, &contents);
    if (status == WITS_OK) {
        wt_buffer kept = {.size = contents.size};
        kept.bytes = wt_region_text(region, contents.bytes, contents.size);
        kept.size = kept.bytes ? kept.size : 0;
        wt_unpacker_open(unpacker, reader->allocator, &kept);
        status = kept.bytes ? WITS_OK : WITS_ERROR_MEMORY;
    }
    wt_buffer_free(&contents);
    return status;
}

wits_status wt_chunk_judge(const wt_chunk_reader *reader, const wt_chunk *chunk,
                           const wt_unpacker *unpacker) {
    wits_status status = wt_unpacker_status(unpacker);
    return status == WITS_ERROR_INPUT ? wt_chunk_damaged(reader, chunk->offset) : status;
}

static wits_status check_preamble(const wt_chunk_reader *reader) {
    unsigned char bytes[PREAMBLE_SIZE] = {0};
    size_t size = (size_t)WT_MIN(reader->storage.size, sizeof bytes);
    if (size > 0 && fetch(reader, 0, bytes, size) != WITS_OK) {
        return WITS_ERROR_FILE;
    }
    if (memcmp(bytes, WT_REPLAY_SIGNATURE, SIGNATURE_SIZE) != 0) {
        wt_report_file(
            reader->log, WITS_ERROR, reader->path, "not-a-replay",
            "this is not a replay or a trace; make one with 'wits match ... --record FILE'");
        return WITS_ERROR_INPUT;
    }
    wt_decoder decoder = wt_decoder_make(bytes + SIGNATURE_SIZE, 4);
    uint64_t format = wt_get_fixed(&decoder, 4);
    if (format > WT_REPLAY_FORMAT) {
        wt_report_file(reader->log, WITS_ERROR, reader->path, "replay-too-new",
                       "this replay is in format %" PRIu64 ", and Wits " WITS_VERSION
                       " reads up to format %d; use a newer Wits",
                       format, WT_REPLAY_FORMAT);
        return WITS_ERROR_INPUT;
    }
    return format == 0 && size == sizeof bytes ? wt_chunk_damaged(reader, SIGNATURE_SIZE) : WITS_OK;
}

// Gives WITS_ERROR_INPUT, unreported, if the file does not end in a sound index.
static wits_status read_index(wt_chunk_reader *reader) {
    unsigned char trailer[TRAILER_SIZE];
    wits_status status = fetch(reader, reader->storage.size - TRAILER_SIZE, trailer, TRAILER_SIZE);
    if (status != WITS_OK) {
        return status;
    }
    wt_decoder decoder = wt_decoder_make(trailer, sizeof trailer);
    wt_chunk index = {.kind = WT_CHUNK_INDEX, .offset = wt_get_fixed(&decoder, TRAILER_SIZE)};
    wt_buffer contents = wt_buffer_make(reader->allocator);
    status = read_contents(reader, &index, &contents);
    decoder = wt_decoder_make(contents.bytes, contents.size);
    for (uint64_t earliest = PREAMBLE_SIZE; status == WITS_OK && decoder.left > 0;) {
        wt_chunk chunk;
        chunk.kind = (uint32_t)wt_get_fixed(&decoder, 4);
        chunk.first_step = (uint32_t)wt_get_fixed(&decoder, 4);
        chunk.step_count = (uint32_t)wt_get_fixed(&decoder, 4);
        chunk.offset = wt_get_fixed(&decoder, 8);
        chunk.first_time = (wits_time)wt_get_fixed(&decoder, 8);
        chunk.last_time = (wits_time)wt_get_fixed(&decoder, 8);
        if (decoder.failed || chunk.offset < earliest || chunk.offset >= index.offset) {
            status = WITS_ERROR_INPUT;
        } else if (!WT_PUSH(reader->allocator, &reader->chunks, chunk)) {
            status = WITS_ERROR_MEMORY;
        }
        earliest = chunk.offset + HEAD_SIZE;
    }
    wt_buffer_free(&contents);
    return status;
}

static wits_status walk_chunks(wt_chunk_reader *reader) {
    reader->chunks.count = 0;
    head about;
    for (uint64_t offset = PREAMBLE_SIZE;; offset += HEAD_SIZE + (uint64_t)about.stored_size) {
        wits_status status = read_head(reader, offset, &about);
        if (status == WITS_ERROR_NOT_FOUND) {
            reader->cut_off = true;
            return WITS_OK;
        }
        if (status != WITS_OK) {
            return status == WITS_ERROR_INPUT ? wt_chunk_damaged(reader, offset) : status;
        }
        if (about.chunk.kind == WT_CHUNK_INDEX) {
            return WITS_OK;
        }
        if (!WT_PUSH(reader->allocator, &reader->chunks, about.chunk)) {
            return WITS_ERROR_MEMORY;
        }
    }
}

wits_status wt_chunk_list_all(wt_chunk_reader *reader) {
    wits_status status = check_preamble(reader);
    if (status != WITS_OK) {
        return status;
    }
    status = read_index(reader);
    return status == WITS_ERROR_INPUT ? walk_chunks(reader) : status;
}

static bool read_file(void *file, uint64_t offset, void *bytes, size_t size) {
    return wt_file_seek(file, offset) && fread(bytes, 1, size, file) == size;
}

// After a crash, the file that a user asks for is missing or holds the run before.
static void point_out_draft(const char *path, wits_log log) {
    char left[WT_PATH_CAPACITY];
    if (wt_file_draft_find_left(path, left) && wt_may_replace(left, WT_REPLAY_SIGNATURE)) {
        wt_report_file(log, WITS_NOTE, path, "unfinished-recording",
                       "a recording that was not finished is in '%s'; open that, or remove it",
                       left);
    }
}

wits_status wt_storage_of_file(FILE *file, const char *path, wits_log log, wt_storage *storage) {
    if (!file && errno == ENOENT) {
        wt_report_file(log, WITS_ERROR, path, "file-not-found", "there is no such file");
        return WITS_ERROR_NOT_FOUND;
    }
    int64_t size = file ? wt_file_size(file) : -1;
    *storage = (wt_storage){read_file, file, (uint64_t)size};
    if (size < 0) {
        wt_report_file(log, WITS_ERROR, path, "file-unreadable",
                       "cannot read this: is it a file, and may you open it?");
        return WITS_ERROR_FILE;
    }
    return WITS_OK;
}

wits_status wt_storage_open_file(const char *path, wits_log log, wt_storage *storage) {
    wits_status status = wt_storage_of_file(wt_file_open(path, WT_FILE_READ), path, log, storage);
    point_out_draft(path, log);
    return status;
}
