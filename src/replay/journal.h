// A wits_recorder from inside. It keeps a diary for each agent, and every so many steps gathers
// their pages in a chunk, which it writes out, keeps in memory, or both.
#ifndef WT_JOURNAL_H
#define WT_JOURNAL_H

#include <stdio.h>

#include "base/file_draft.h"
#include "replay/diary.h"
#include "replay/recording.h"

typedef struct wt_scribe {
    wt_diary_writer writer;
    uint32_t generation;
    uint32_t ticked_step; // The last in which it had a tick.
    bool announced;       // Whether its row of the cast has been written as it now is.
} wt_scribe;

typedef struct wt_journal_brain {
    wits_brain *brain; // Retained, so that no other can come to have its address; or NULL.
    wt_buffer packed;  // The contents of its chunk.
} wt_journal_brain;

typedef struct wt_kept_chunk {
    wt_chunk head;
    wt_buffer bytes;
    size_t size; // If `bytes` are compressed, that of the contents; else 0.
} wt_kept_chunk;

struct wits_recorder {
    const wits_allocator *allocator;
    wits_runtime *runtime;
    wits_status status;
    bool finished;
    bool paced;     // Its owner ends each step and cuts each chunk, as a replay's does.
    bool step_open; // The last step of `head` may have more events.
    bool has_events;
    wt_chunk head; // Of the chunk being built.
    size_t growth; // Bytes that its pages have beyond their keyframes.

    wt_scribe *current; // The one in a turn, or NULL.
    size_t current_start;
    WT_ARRAY(wt_scribe *) by_index;
    WT_ARRAY(wt_recorded_agent) cast;
    WT_ARRAY(wt_scribe *) scribes; // For each of the cast; NULL in chunks after it has gone.
    wt_scribe crowd;               // For the shared facts.

    const wits_brain *last_brain;
    uint32_t last_brain_number;
    WT_ARRAY(wt_journal_brain) brains;
    uint32_t written_brains;

    wits_recorder_def def;
    WT_ARRAY(wt_kept_chunk) kept;
    wt_chunk_writer writer;
    char *path; // Or NULL.
    wt_file_draft draft;
};

// journal.c

// Ends any turn that is open, so that the pages can be read.
void wt_journal_settle(wits_recorder *journal);
// Records a brain before any event names it.
void wt_journal_meet(wits_recorder *journal, const wits_brain *brain);
// For a paced one.
void wt_journal_end_step(wits_recorder *journal);
void wt_journal_free_scribe(wits_recorder *journal, wt_scribe *scribe);
void wt_journal_release_brains(wits_recorder *journal);

static inline void wt_journal_fail(wits_recorder *journal, wits_status status) {
    journal->status = journal->status == WITS_OK ? status : journal->status;
}

// The place in `agents` of the first whose number is not below this.
uint32_t wt_cast_place(const wt_recorded_agent *agents, uint32_t count, uint32_t number);

// journal_chunks.c

bool wt_journal_is_ample(const wits_recorder *journal);
// Ends the chunk, and writes it after any new brains and agents if `writer` has a sink.
void wt_journal_cut(wits_recorder *journal, wt_chunk_writer *writer);
// Writes all that is kept, with the chunk that is being built.
wits_status wt_journal_dump(wits_recorder *journal, wt_chunk_writer *writer);
wits_status wt_journal_read_kept(const wt_kept_chunk *kept, wt_buffer *contents);

// record.c

// Makes a paced one, which writes only when it is told to.
wits_status wt_journal_create_paced(wits_runtime *runtime, wits_recorder **journal);

#endif
