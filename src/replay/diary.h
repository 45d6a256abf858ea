// What a recording knows of one agent. The writer and the reader each keep a diary, and the page
// that passes between them is a keyframe of it, then the changes that each turn makes.
#ifndef WT_DIARY_H
#define WT_DIARY_H

#include <wits/inspect.h>

#include "base/buffer.h"
#include "base/encoding.h"

enum {
    // A runaway brain loses the end of its turn, and does not spoil the recording.
    WT_MOST_IN_TRACK = 1 << 14,
    WT_MOST_VALUE_BYTES = 1 << 20,
    WT_LETTERS_KEPT = 32
};

typedef struct wt_entry_key {
    uint32_t kind;
    uint32_t node;
    uint32_t detail;
    uint32_t depth;
    uint32_t brain; // Its number, or 0.
} wt_entry_key;

static inline bool wt_same_key(const wt_entry_key *a, const wt_entry_key *b) {
    return a->kind == b->kind && a->node == b->node && a->detail == b->detail &&
           a->depth == b->depth && a->brain == b->brain;
}

// A trace event that owns its value.
typedef struct wt_entry {
    wt_entry_key key;
    uint32_t room; // Bytes of `storage`.
    wits_value value;
    wits_time time; // When it joined its track or, once it is remembered, when it last happened.
    uint64_t order; // Once it is remembered: its turn, above 16 bits for its place in that.
    struct wt_entry *next; // Among the spares, or the remembered ones that hash alike.
    uint64_t storage[];
} wt_entry;

typedef WT_ARRAY(wt_entry *) wt_entries;

// A list that a turn may give anew. The new one is made by keeping, dropping and adding entries.
typedef struct wt_track {
    wt_entries now;
    wt_entries before; // While it is being made, the old one,
    uint32_t cursor;   // and how much of that has been kept or dropped.
    bool begun;
} wt_track;

typedef enum wt_track_kind {
    WT_TRACK_DECISIONS, // What this one drops is remembered.
    WT_TRACK_STATE,
    WT_TRACK_FACTS,
    WT_TRACK_MAIL,
    WT_TRACK_COUNT
} wt_track_kind;

// A change is a varint with one of these in its low bits, and a number above them.
typedef enum wt_change {
    WT_CHANGE_KEEP,  // That many.
    WT_CHANGE_DROP,  // That many.
    WT_CHANGE_VALUE, // Keeps one, with the packed value that follows.
    WT_CHANGE_ADD,   // The entry that follows.
    WT_CHANGE_TRACK, // Goes on in that track, beginning it if need be.
    WT_CHANGE_END,
    WT_CHANGE_BITS = 3
} wt_change;

typedef struct wt_diary {
    const wits_allocator *allocator;
    wt_track tracks[WT_TRACK_COUNT];
    wt_entry *spares;
    wt_entries remembered; // A hash table with the latest entry of each key.
    uint32_t remembered_count;
    uint32_t step; // Of the latest turn.
    uint64_t turn; // How many there have been.
    wits_time time;
    wits_time gap; // Since the turn before.
    bool failed;   // For lack of memory. It stays set.
} wt_diary;

// diary.c

void wt_diary_free(wt_diary *diary);
void wt_diary_begin_turn(wt_diary *diary, uint32_t step, wits_time time);
void wt_diary_begin_track(wt_diary *diary, wt_track *track);
void wt_diary_end_turn(wt_diary *diary);

static inline uint32_t wt_track_left(const wt_track *track) {
    return track->before.count - track->cursor;
}

// There is always room for what is left of the old list.
static inline void wt_track_keep(wt_track *track) {
    track->now.items[track->now.count++] = track->before.items[track->cursor++];
}

void wt_diary_drop(wt_diary *diary, wt_track *track, uint32_t count);
void wt_diary_revalue(wt_diary *diary, wt_track *track, wits_value value);

// These give NULL, or take NULL, for lack of memory.
wt_entry *wt_diary_make_entry(wt_diary *diary, const wt_entry_key *key, wits_value value);
void wt_diary_add(wt_diary *diary, wt_track *track, wt_entry *entry);
void wt_diary_remember(wt_diary *diary, wt_entry *entry);

// Copies what a value points to into `storage`, which has wits_value_size bytes.
wits_value wt_copy_value(wits_value value, void *storage);

// diary_write.c

typedef struct wt_diary_writer {
    wt_diary diary;
    wt_buffer page;
    wt_track *track; // The one being made, or NULL between turns.
    uint32_t kept;   // Entries whose keeping has yet to be written.
    size_t value_bytes;
} wt_diary_writer;

// Starts the page afresh, with a keyframe.
void wt_diary_write_keyframe(wt_diary_writer *writer);
void wt_diary_write_turn(wt_diary_writer *writer, uint32_t step, wits_time time);
void wt_diary_write_track(wt_diary_writer *writer, wt_track_kind kind);
void wt_diary_write_change(wt_diary_writer *writer, const wt_entry_key *key, wits_value value);
void wt_diary_write_end(wt_diary_writer *writer);

// Puts an event in the track that is being made. Most are what came next last time.
static inline void wt_diary_write(wt_diary_writer *writer, const wt_entry_key *key,
                                  wits_value value) {
    wt_track *track = writer->track;
    if (wt_track_left(track) > 0) {
        const wt_entry *expected = track->before.items[track->cursor];
        if (wt_same_key(&expected->key, key) && expected->value.kind == value.kind &&
            (value.kind == WITS_NIL || wits_value_equal(expected->value, value))) {
            wt_track_keep(track);
            writer->kept++;
            return;
        }
    }
    wt_diary_write_change(writer, key, value);
}

// diary_read.c

// Nonsense shows in `page.failed`, and lack of memory in `diary.failed`.
typedef struct wt_diary_reader {
    wt_diary diary;
    wt_decoder page;
    WT_ARRAY(uint64_t) cells;
} wt_diary_reader;

// Forgets what it knew.
void wt_diary_read_keyframe(wt_diary_reader *reader);
// Reads the next turn and gives true, unless there is none or it comes after `step` or `time`.
bool wt_diary_read_turn(wt_diary_reader *reader, uint32_t step, wits_time time);
void wt_diary_reader_free(wt_diary_reader *reader);

#endif
