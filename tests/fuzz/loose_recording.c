#include "loose_recording.h"

#include "kept_inputs.h"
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

static size_t make_loose(wt_random *dice, uint8_t *data, size_t size, size_t capacity) {
    wits_allocator allocator = wt_system_allocator();
    wt_buffer loose = wt_buffer_make(&allocator);
    // Retakes take far longer than all the rest.
    int flags = (wt_random_below(dice, 2) ? 0 : FUZZ_WITHOUT_INDEX) |
                (wt_random_below(dice, 4) ? 0 : FUZZ_RETAKES);
    if (loosen(data, size, (uint8_t)flags, &loose) && loose.size <= capacity) {
        memcpy(data, loose.bytes, size = loose.size);
    }
    wt_buffer_free(&loose);
    return size;
}

// Real files are seeds, and mostly turn loose. A byte that comes or goes spoils all the rest of
// its chunk, so most mutations stay within a few bytes, and keep their count.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    wt_random dice = wt_random_make(seed, 0);
    size = fuzz_maybe_start_again(&dice, data, size, capacity);
    if (fuzz_is_recording(data, size) && wt_random_below(&dice, 16) > 0) {
        size = make_loose(&dice, data, size, capacity);
    }
    size_t window = 1 + wt_random_below(&dice, 4);
    if (wt_random_below(&dice, 8) == 0 || size <= window) {
        return LLVMFuzzerMutate(data, size, capacity);
    }
    // Sources fill most of a recording, and other targets fuzz those.
    uint8_t *at = data + wt_random_below(&dice, (uint32_t)(size - window));
    for (int i = 0; i < 4 && *at >= ' ' && *at < 0x7F; i++) {
        at = data + wt_random_below(&dice, (uint32_t)(size - window));
    }
    if (wt_random_below(&dice, 2)) {
        LLVMFuzzerMutate(at, window, window);
    } else {
        // Another small number, such as an index or a kind, in place of a small number.
        *at = (uint8_t)wt_random_below(&dice, 24);
    }
    return size;
}

#endif
