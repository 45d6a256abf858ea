// Gathers a journal's pages in chunks, and writes, keeps and forgets those.
#include "replay/compression.h"
#include "replay/journal.h"
#include "replay/rosters.h"

enum {
    MOST_STEPS = 300,
    // A chunk whose turns have grown this large ends early.
    AMPLE_GROWTH = 8 << 20,
    // A flight recorder has no more than this many, and so never pays for compression.
    UNCOMPRESSED_CHUNKS = 4,
    QUICK_LEVEL = 1
};

bool wt_journal_is_ample(const wits_recorder *journal) {
    uint32_t kept = journal->def.keep_ticks;
    uint32_t most = kept ? WT_MIN(kept, MOST_STEPS) : MOST_STEPS;
    return journal->growth > AMPLE_GROWTH || journal->head.step_count >= most;
}

static void gather_pages(const wits_recorder *journal, wt_buffer *contents) {
    wt_pack_page(contents, WITS_NONE, &journal->crowd.writer.page);
    for (uint32_t i = 0; i < journal->scribes.count; i++) {
        const wt_scribe *scribe = journal->scribes.items[i];
        if (scribe) {
            wt_pack_page(contents, scribe->generation - 1, &scribe->writer.page);
        }
    }
}

static wits_status write_brains(const wits_recorder *journal, uint32_t first,
                                wt_chunk_writer *writer) {
    wits_status status = WITS_OK;
    for (uint32_t i = first; i < journal->brains.count && status == WITS_OK; i++) {
        status = wt_chunk_write(writer, (wt_chunk){.kind = WT_CHUNK_BRAIN},
                                &journal->brains.items[i].packed);
    }
    return status;
}

static wits_status write_cast(const wits_recorder *journal, bool whole, wt_chunk_writer *writer) {
    WT_ARRAY(wt_recorded_agent) rows = {0};
    wits_status status = WITS_OK;
    for (uint32_t i = 0; i < journal->cast.count && status == WITS_OK; i++) {
        const wt_scribe *scribe = journal->scribes.items[i];
        if ((whole || (scribe && !scribe->announced)) &&
            !WT_PUSH(journal->allocator, &rows, journal->cast.items[i])) {
            status = WITS_ERROR_MEMORY;
        }
    }
    status = status == WITS_OK ? wt_write_cast(writer, rows.items, rows.count) : status;
    WT_FREE_ARRAY(journal->allocator, &rows);
    return status;
}

static wits_status compress(wt_kept_chunk *kept) {
    const wt_buffer *plain = &kept->bytes;
    size_t capacity = wt_compressed_bound(plain->size);
    void *room = wt_alloc(plain->allocator, capacity);
    size_t size = room ? wt_compress(room, plain->bytes, plain->size, QUICK_LEVEL) : 0;
    wt_buffer small = wt_buffer_make(plain->allocator);
    if (size > 0) {
        wt_buffer_add(&small, room, size);
    }
    wt_free(plain->allocator, room, capacity);
    if (small.size == 0) {
        return WITS_ERROR_MEMORY;
    }
    kept->size = plain->size;
    wt_buffer_free(&kept->bytes);
    kept->bytes = small;
    return WITS_OK;
}

wits_status wt_journal_read_kept(const wt_kept_chunk *kept, wt_buffer *contents) {
    wt_buffer_clear(contents);
    if (kept->size == 0) {
        wt_buffer_add(contents, kept->bytes.bytes, kept->bytes.size);
        return contents->failed ? WITS_ERROR_MEMORY : WITS_OK;
    }
    return wt_decompress(kept->bytes.bytes, kept->bytes.size, kept->size, contents);
}

// The newest chunk stays whatever its size.
static void forget_old_chunks(wits_recorder *journal) {
    wt_kept_chunk *chunks = journal->kept.items;
    uint32_t first = journal->kept.count - 1;
    uint64_t steps = chunks[first].head.step_count;
    uint64_t bytes = chunks[first].bytes.capacity;
    while (first > 0 && steps < journal->def.keep_ticks &&
           (bytes += chunks[first - 1].bytes.capacity) <= journal->def.keep_bytes) {
        steps += chunks[--first].head.step_count;
    }
    for (uint32_t i = 0; i < first; i++) {
        wt_buffer_free(&chunks[i].bytes);
    }
    journal->kept.count -= first;
    memmove(chunks, chunks + first, journal->kept.count * sizeof *chunks);
}

// Takes over `contents`.
static wits_status keep_chunk(wits_recorder *journal, wt_buffer *contents) {
    wt_kept_chunk kept = {journal->head, *contents, 0};
    if (contents->failed || !WT_PUSH(journal->allocator, &journal->kept, kept)) {
        return WITS_ERROR_MEMORY;
    }
    *contents = wt_buffer_make(journal->allocator);
    forget_old_chunks(journal);
    wt_kept_chunk *aged = journal->kept.count > UNCOMPRESSED_CHUNKS
                              ? &journal->kept.items[journal->kept.count - 1 - UNCOMPRESSED_CHUNKS]
                              : NULL;
    return aged && aged->size == 0 ? compress(aged) : WITS_OK;
}

// Agents that have gone get no more pages, and are forgotten with the last chunk that has one.
static void turn_pages(wits_recorder *journal) {
    uint32_t oldest =
        (journal->kept.count ? journal->kept.items[0].head : journal->head).first_step;
    uint32_t count = 0;
    for (uint32_t i = 0; i < journal->cast.count; i++) {
        wt_recorded_agent agent = journal->cast.items[i];
        wt_scribe *scribe = journal->scribes.items[i];
        if (agent.went != WITS_NEVER) {
            wt_journal_free_scribe(journal, scribe);
            scribe = NULL;
        } else if (scribe) {
            scribe->announced = true;
            wt_diary_write_keyframe(&scribe->writer);
        }
        if (agent.last_step < oldest) {
            wt_free_string(journal->allocator, (char *)agent.name);
        } else {
            journal->cast.items[count] = agent;
            journal->scribes.items[count++] = scribe;
        }
    }
    journal->cast.count = journal->scribes.count = count;
    wt_diary_write_keyframe(&journal->crowd.writer);
}

void wt_journal_cut(wits_recorder *journal, wt_chunk_writer *writer) {
    wt_journal_settle(journal);
    if (journal->status != WITS_OK || journal->head.step_count == 0) {
        return;
    }
    wt_buffer contents = wt_buffer_make(journal->allocator);
    gather_pages(journal, &contents);
    wits_status status = WITS_OK;
    if (writer->sink.write) {
        status = write_brains(journal, journal->written_brains, writer);
        status = status == WITS_OK ? write_cast(journal, false, writer) : status;
        status = status == WITS_OK ? wt_chunk_write(writer, journal->head, &contents) : status;
        journal->written_brains = journal->brains.count;
    }
    if (status == WITS_OK && journal->def.keep_ticks) {
        status = keep_chunk(journal, &contents);
    }
    wt_buffer_free(&contents);
    journal->status = status;
    if (status == WITS_OK) {
        journal->head.first_step += journal->head.step_count;
        journal->head.step_count = 0;
        journal->head.first_time = journal->head.last_time;
        journal->step_open = journal->has_events = false;
        journal->growth = 0;
        turn_pages(journal);
    }
}

wits_status wt_journal_dump(wits_recorder *journal, wt_chunk_writer *writer) {
    wt_journal_settle(journal);
    wt_buffer contents = wt_buffer_make(journal->allocator);
    wits_status status = write_brains(journal, 0, writer);
    status = status == WITS_OK ? write_cast(journal, true, writer) : status;
    for (uint32_t i = 0; i < journal->kept.count && status == WITS_OK; i++) {
        const wt_kept_chunk *kept = &journal->kept.items[i];
        status = wt_journal_read_kept(kept, &contents);
        status = status == WITS_OK ? wt_chunk_write(writer, kept->head, &contents) : status;
    }
    if (status == WITS_OK && journal->head.step_count > 0) {
        wt_buffer_clear(&contents);
        gather_pages(journal, &contents);
        status = wt_chunk_write(writer, journal->head, &contents);
    }
    wt_buffer_free(&contents);
    return status == WITS_OK ? wt_chunk_write_index(writer) : status;
}
