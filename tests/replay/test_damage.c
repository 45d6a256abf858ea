// Replays that are cut off, damaged, forged or from a later release.
#include "recording.h"

#include "base/encoding.h"
#include "base/hash.h"
#include "base/random.h"
#include "base/runtime.h"

enum {
    STEPS = WT_STEPS_IN_CHUNK + 20,
    RELOAD_STEP = STEPS - 10,
    HEAD_SIZE = 44
};

static wt_buffer file;
static wt_chunk_reader original;

static bool read_original(void *context, uint64_t offset, void *bytes, size_t size) {
    (void)context;
    memcpy(bytes, file.bytes + offset, size);
    return true;
}

static int make_file(void **state) {
    open_host(state);
    file = wt_buffer_make(&host.allocator);
    assert_ok(
        record(with_reload(sample_match(1, STEPS), RELOAD_STEP), true, wt_buffer_sink(&file)));
    original = (wt_chunk_reader){.allocator = &host.allocator,
                                 .storage = {read_original, NULL, file.size}};
    assert_ok(wt_chunk_list_all(&original));
    return 0;
}

static int free_file(void **state) {
    WT_FREE_ARRAY(&host.allocator, &original.chunks);
    wt_buffer_free(&file);
    return close_host(state);
}

static uint64_t end_of(const wt_chunk *chunk) {
    wt_decoder stored_size = wt_decoder_make(file.bytes + chunk->offset + 16, 4);
    return chunk->offset + HEAD_SIZE + wt_get_fixed(&stored_size, 4);
}

static uint32_t frames_within(size_t size) {
    uint32_t frames = 0;
    for (uint32_t i = 0; i < original.chunks.count; i++) {
        const wt_chunk *chunk = &original.chunks.items[i];
        frames += chunk->kind == WT_CHUNK_FRAMES && end_of(chunk) <= size ? chunk->step_count : 0;
    }
    return frames;
}

// Reads the last step that it has, or with `thorough` one in every chunk.
static wits_status read_some(wt_replay *replay, bool thorough) {
    const wits_frame *frame = NULL;
    const wt_thought *thoughts = NULL;
    uint32_t count = 0;
    uint32_t last = wt_replay_about(replay)->last_step;
    wits_status status = WITS_OK;
    for (uint32_t step = thorough ? last % 160 : last; step <= last && status == WITS_OK;
         step += 160) {
        status = wt_replay_frame(replay, step, &frame);
        status =
            status == WITS_OK ? wt_replay_thoughts(replay, step, 0, &thoughts, &count) : status;
    }
    return status;
}

static void a_cut_at_any_length_keeps_every_whole_chunk(void **state) {
    (void)state;
    for (size_t size = 0; size < file.size; size++) {
        wt_buffer cut = {.bytes = file.bytes, .size = size};
        wt_replay *replay = NULL;
        wits_status status = open_replay(&cut, &replay);
        if (frames_within(size) == 0) {
            assert_int_equal(status, WITS_ERROR_INPUT);
            assert_string_equal(host.codes, size < 8 ? "not-a-replay " : "replay-empty ");
            continue;
        }
        assert_ok(status);
        const wt_replay_info *info = wt_replay_about(replay);
        assert_int_equal(info->last_step + 1, frames_within(size));
        assert_int_equal(info->standing->steps, info->last_step);
        assert_int_equal(info->cut_off, size < file.size - 8);
        if (frames_within(size - 1) < frames_within(size)) {
            assert_ok(read_some(replay, false));
        }
        wt_replay_close(replay);
    }
}

static void a_changed_bit_anywhere_is_reported_or_harmless(void **state) {
    (void)state;
    uint64_t index = end_of(&original.chunks.items[original.chunks.count - 1]);
    for (size_t at = 0; at < file.size; at += at < 200 || at + 200 > file.size ? 1 : 7) {
        unsigned char *byte = (unsigned char *)file.bytes + at;
        *byte ^= (unsigned char)(1U << at % 8);
        wt_replay *replay = NULL;
        wits_status status = open_replay(&file, &replay);
        status = status == WITS_OK ? wt_replay_verify(replay) : status;
        if (at >= index + HEAD_SIZE) {
            // The index is only a short cut.
            assert_ok(status);
            assert_int_equal(wt_replay_about(replay)->last_step, STEPS);
        } else {
            assert_int_equal(status, WITS_ERROR_INPUT);
            assert_contains(host.codes, at < 8 ? "not-a-replay" : at < 12 ? "replay-" : "damaged");
        }
        wt_replay_close(replay);
        *byte ^= (unsigned char)(1U << at % 8);
    }
}

static void a_newer_format_is_named(void **state) {
    (void)state;
    wt_replay *replay = NULL;
    file.bytes[8] = WT_REPLAY_FORMAT + 1;
    assert_int_equal(open_replay(&file, &replay), WITS_ERROR_INPUT);
    assert_string_equal(host.codes, "replay-too-new ");
    assert_contains(host.log, "format 2");
}

// Writes the file again with sound checksums. It mangles chunk `victim`; or if there is no such
// chunk, puts one of an unknown kind after each.
static wt_buffer forge(uint32_t victim, wt_random *random) {
    wt_buffer forged = wt_buffer_make(&host.allocator);
    wt_buffer contents = wt_buffer_make(&host.allocator);
    wt_chunk_writer writer = {.allocator = &host.allocator, .sink = wt_buffer_sink(&forged)};
    for (uint32_t i = 0; i < original.chunks.count; i++) {
        assert_ok(wt_chunk_read(&original, &original.chunks.items[i], &contents));
        if (i == victim) {
            // Half of the changes go near the end, where the tables are.
            uint32_t size = (uint32_t)contents.size;
            uint32_t reach = wt_random_below(random, 2) ? size : WT_MIN(size, 120);
            contents.bytes[size - 1 - wt_random_below(random, reach)] =
                (char)wt_random_bits(random);
        }
        assert_ok(wt_chunk_write(&writer, original.chunks.items[i], &contents));
        if (victim == WITS_NONE) {
            wt_chunk unknown = {.kind = WT_CHUNK_KIND('N', 'E', 'X', 'T'), .first_step = 9};
            assert_ok(wt_chunk_write(&writer, unknown, &contents));
        }
    }
    assert_ok(wt_chunk_write_index(&writer));
    WT_FREE_ARRAY(&host.allocator, &writer.chunks);
    wt_buffer_free(&contents);
    return forged;
}

static void unknown_chunks_are_skipped(void **state) {
    (void)state;
    wt_buffer forged = forge(WITS_NONE, NULL);
    for (int cut = 0; cut < 2; cut++) {
        wt_replay *replay = NULL;
        assert_ok(open_replay(&forged, &replay));
        assert_int_equal(wt_replay_about(replay)->last_step, STEPS);
        assert_ok(read_some(replay, true));
        wt_replay_close(replay);
        forged.size -= 20;
    }
    wt_buffer_free(&forged);
}

static void nonsense_with_a_sound_checksum_is_read_or_refused(void **state) {
    (void)state;
    wt_random random = wt_random_make(5, 0);
    int refused = 0;
    for (uint32_t round = 0; round < 600; round++) {
        wt_buffer forged = forge(round % original.chunks.count, &random);
        int32_t earlier_bytes = host.live_bytes;
        wt_replay *replay = NULL;
        wits_status status = open_replay(&forged, &replay);
        status = status == WITS_OK ? read_some(replay, true) : status;
        assert_string_equal(host.codes, status == WITS_OK ? "" : "replay-damaged ");
        assert_true(host.live_bytes - earlier_bytes < 16 << 20);
        refused += status != WITS_OK;
        wt_replay_close(replay);
        wt_buffer_free(&forged);
    }
    assert_true(refused > 100);
}

static void a_damaged_reload_is_refused_and_never_skipped(void **state) {
    (void)state;
    wt_replay *replay = NULL;
    assert_ok(open_replay(&file, &replay));
    assert_int_equal(wt_replay_about(replay)->header.setup.reload_count, 1);
    assert_int_equal(wt_replay_about(replay)->header.setup.reloads[0].step, RELOAD_STEP);
    wt_replay_close(replay);
    uint32_t number = 0;
    while (original.chunks.items[number].kind != WT_CHUNK_RELOAD) {
        number++;
    }
    const wt_chunk *chunk = &original.chunks.items[number];
    for (uint64_t at = chunk->offset, end = end_of(chunk); at < end; at++) {
        file.bytes[at] ^= 1;
        assert_int_equal(open_replay(&file, &replay), WITS_ERROR_INPUT);
        assert_string_equal(host.codes, "replay-damaged ");
        file.bytes[at] ^= 1;
    }
    wt_random random = wt_random_make(6, 0);
    int refused = 0;
    for (uint32_t round = 0; round < 200; round++) {
        wt_buffer forged = forge(number, &random);
        wits_status status = open_replay(&forged, &replay);
        assert_string_equal(host.codes, status == WITS_OK ? "" : "replay-damaged ");
        assert_true(status != WITS_OK || wt_replay_about(replay)->header.setup.reload_count == 1);
        refused += status != WITS_OK;
        wt_replay_close(replay);
        wt_buffer_free(&forged);
    }
    assert_true(refused > 0);
}

static void put_32(char *bytes, uint32_t number) {
    for (int i = 0; i < 4; i++) {
        bytes[i] = (char)(number >> 8 * i);
    }
}

static void a_false_size_allocates_little(void **state) {
    (void)state;
    char *head = file.bytes + original.chunks.items[0].offset;
    put_32(head + 12, 200 << 20);
    put_32(head + HEAD_SIZE - 4, wt_crc32(0, head, HEAD_SIZE - 4));
    wt_buffer contents = wt_buffer_make(&host.allocator);
    assert_int_equal(wt_chunk_read(&original, &original.chunks.items[0], &contents),
                     WITS_ERROR_INPUT);
    assert_true(contents.capacity < 1 << 20);
    wt_buffer_free(&contents);
}

static bool read_forged(void *forged, uint64_t offset, void *bytes, size_t size) {
    memcpy(bytes, ((const wt_buffer *)forged)->bytes + offset, size);
    return true;
}

static wits_status open_lone_chunk(wt_chunk chunk, const char *bytes, size_t size) {
    wt_buffer forged = wt_buffer_make(&host.allocator);
    wt_chunk_writer writer = {.allocator = &host.allocator, .sink = wt_buffer_sink(&forged)};
    assert_ok(wt_chunk_write(&writer, chunk, &(wt_buffer){.bytes = (char *)bytes, .size = size}));
    test_host_clear_log(&host);
    wt_recording *recording = NULL;
    wits_status status =
        wt_recording_open(host.runtime, (wt_storage){read_forged, &forged, forged.size}, "forged",
                          host.runtime->log, &recording);
    assert_string_equal(host.codes, status == WITS_OK ? "" : "replay-damaged ");
    wt_recording_close(recording);
    WT_FREE_ARRAY(&host.allocator, &writer.chunks);
    wt_buffer_free(&forged);
    return status;
}

static void a_few_bytes_cannot_stand_for_many_rows(void **state) {
    (void)state;
    wt_chunk cast = {.kind = WT_CHUNK_CAST};
    // No texts, a count of rows, and how many of those are all zeros.
    assert_ok(open_lone_chunk(cast, "\0\1\1", 3));
    assert_int_equal(open_lone_chunk(cast, "\0\x80\x80\4\x80\x80\4", 7), WITS_ERROR_INPUT);
}

static void a_few_bytes_cannot_stand_for_many_steps(void **state) {
    (void)state;
    wt_chunk thoughts = {WT_CHUNK_THOUGHTS, .first_step = 1, .step_count = 4096};
    assert_ok(open_lone_chunk(thoughts, "", 0));
    thoughts.step_count++;
    assert_int_equal(open_lone_chunk(thoughts, "", 0), WITS_ERROR_INPUT);
}

#define FILE_TEST(name) cmocka_unit_test_setup_teardown(name, make_file, free_file)

int main(void) {
    const struct CMUnitTest tests[] = {
        FILE_TEST(a_cut_at_any_length_keeps_every_whole_chunk),
        FILE_TEST(a_changed_bit_anywhere_is_reported_or_harmless),
        FILE_TEST(a_newer_format_is_named),
        FILE_TEST(unknown_chunks_are_skipped),
        FILE_TEST(nonsense_with_a_sound_checksum_is_read_or_refused),
        FILE_TEST(a_damaged_reload_is_refused_and_never_skipped),
        FILE_TEST(a_false_size_allocates_little),
        FILE_TEST(a_few_bytes_cannot_stand_for_many_rows),
        FILE_TEST(a_few_bytes_cannot_stand_for_many_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
