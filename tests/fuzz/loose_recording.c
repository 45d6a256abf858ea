#include "loose_recording.h"

#include "mutator.h"
#include "replay/chunks.h"

#define MARK "\nCHUNK"

enum {
    MARK_SIZE = sizeof MARK - 1,
    QUICK_LEVEL = -1
};

bool fuzz_is_recording(const uint8_t *data, size_t size) {
    return size >= 4 && memcmp(data, WT_REPLAY_SIGNATURE, 4) == 0;
}

static const uint8_t *find_mark(const uint8_t *at, const uint8_t *end) {
    const uint8_t *mark = memmem(at, (size_t)(end - at), MARK, MARK_SIZE);
    return mark ? mark : end;
}

void fuzz_seal_recording(const uint8_t *data, size_t size, wt_buffer *file) {
    wt_chunk_writer writer = {file->allocator, wt_buffer_sink(file), .level = QUICK_LEVEL};
    const uint8_t *end = data + size;
    for (const uint8_t *at = find_mark(data, end); at < end;) {
        const uint8_t *begin = at + MARK_SIZE;
        at = find_mark(begin, end);
        wt_decoder decoder = wt_decoder_make(begin, (size_t)(at - begin));
        wt_chunk chunk = {.kind = (uint32_t)wt_get_fixed(&decoder, 4)};
        chunk.first_step = (uint32_t)wt_get_fixed(&decoder, 4);
        chunk.step_count = (uint32_t)wt_get_fixed(&decoder, 4);
        chunk.first_time = (wits_time)wt_get_fixed(&decoder, 8);
        chunk.last_time = (wits_time)wt_get_fixed(&decoder, 8);
        wt_buffer contents = {.bytes = (char *)at - decoder.left, .size = decoder.left};
        fuzz_require(wt_chunk_write(&writer, chunk, &contents) == WITS_OK);
    }
    fuzz_require((data[0] & FUZZ_WITHOUT_INDEX) || wt_chunk_write_index(&writer) == WITS_OK);
    WT_FREE_ARRAY(writer.allocator, &writer.chunks);
}

#ifdef WITS_FUZZ

static bool read_bytes(void *data, uint64_t offset, void *bytes, size_t size) {
    memcpy(bytes, (const uint8_t *)data + offset, size);
    return true;
}

static bool loosen(uint8_t *data, size_t size, uint8_t flags, wt_buffer *loose) {
    wt_chunk_reader reader = {loose->allocator, {read_bytes, data, size}, .path = "seed"};
    wt_buffer contents = wt_buffer_make(loose->allocator);
    wits_sink sink = wt_buffer_sink(loose);
    wt_buffer_add(loose, &flags, 1);
    bool is_sound = wt_chunk_list_all(&reader) == WITS_OK;
    for (uint32_t i = 0; is_sound && i < reader.chunks.count; i++) {
        const wt_chunk *chunk = &reader.chunks.items[i];
        is_sound = wt_chunk_read(&reader, chunk, &contents) == WITS_OK;
        wt_buffer_add_string(loose, MARK);
        wt_put_fixed(sink, chunk->kind, 4);
        wt_put_fixed(sink, chunk->first_step, 4);
        wt_put_fixed(sink, chunk->step_count, 4);
        wt_put_fixed(sink, (uint64_t)chunk->first_time, 8);
        wt_put_fixed(sink, (uint64_t)chunk->last_time, 8);
        wt_buffer_add(loose, contents.bytes, contents.size);
    }
    wt_buffer_free(&contents);
    WT_FREE_ARRAY(reader.allocator, &reader.chunks);
    return is_sound;
}

// Real files are seeds, and mostly turn loose. A byte that comes or goes spoils all the rest of
// its chunk, so most mutations stay within a few bytes, and keep their count.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    if (fuzz_is_recording(data, size) && seed % 4 != 0) {
        wits_allocator allocator = wt_system_allocator();
        wt_buffer loose = wt_buffer_make(&allocator);
        if (loosen(data, size, (uint8_t)(seed >> 8), &loose) && loose.size <= capacity) {
            memcpy(data, loose.bytes, size = loose.size);
        }
        wt_buffer_free(&loose);
    }
    size_t window = 1 + (seed >> 2) % 8;
    if (seed % 5 == 0 || size <= window) {
        return LLVMFuzzerMutate(data, size, capacity);
    }
    // Sources fill most of a recording, and other targets fuzz those.
    size_t at = (seed >> 5) % (size - window);
    for (int i = 0; i < 8 && data[at] >= ' ' && data[at] < 0x7F; i++) {
        seed = seed * 1664525 + 1013904223;
        at = (seed >> 5) % (size - window);
    }
    LLVMFuzzerMutate(data + at, window, window);
    return size;
}

#endif
