// Writes a diary's page. docs/replays.md has the format.
#include "replay/diary.h"

enum {
    LOOK_AHEAD = 12,
    LONGEST_VARINT = 10
};

// As wt_put_varint, without its two calls: a turn that changes nothing is four of these.
static inline void put(wt_buffer *page, uint64_t number) {
    if (WT_UNLIKELY(page->capacity - page->size <= LONGEST_VARINT)) {
        wt_put_varint(wt_buffer_sink(page), number);
        return;
    }
    unsigned char *at = (unsigned char *)page->bytes + page->size;
    for (; number > 0x7F; number >>= 7) {
        *at++ = (unsigned char)(number | 0x80);
    }
    *at++ = (unsigned char)number;
    page->size = (size_t)((char *)at - page->bytes);
}

static void put_signed(wt_buffer *page, int64_t number) {
    put(page, (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0));
}

static void put_entry(wt_buffer *page, const wt_entry *entry) {
    put(page, entry->key.kind);
    put(page, entry->key.node + 1);
    put(page, entry->key.detail + 1);
    put(page, entry->key.depth);
    put(page, entry->key.brain);
    wits_value_pack(entry->value, wt_buffer_sink(page));
}

void wt_diary_write_keyframe(wt_diary_writer *writer) {
    const wt_diary *diary = &writer->diary;
    wt_buffer *page = &writer->page;
    page->size = 0;
    put(page, diary->turn);
    put(page, diary->step);
    put(page, (uint64_t)diary->time);
    put(page, (uint64_t)diary->gap);
    put(page, diary->remembered_count);
    for (uint32_t i = 0; i < diary->remembered.count; i++) {
        WT_PREFETCH(diary->remembered.items[(i + LOOK_AHEAD) % diary->remembered.count]);
        for (const wt_entry *entry = diary->remembered.items[i]; entry; entry = entry->next) {
            put_entry(page, entry);
            put(page, (uint64_t)entry->time);
            put(page, entry->order);
        }
    }
    for (const wt_track *track = diary->tracks; track < diary->tracks + WT_TRACK_COUNT; track++) {
        put(page, track->now.count);
        for (uint32_t i = 0; i < track->now.count; i++) {
            put_entry(page, track->now.items[i]);
            put(page, (uint64_t)track->now.items[i]->time);
        }
    }
}

static void put_change(wt_diary_writer *writer, wt_change change, uint32_t number) {
    if (writer->kept) {
        put(&writer->page, (uint64_t)writer->kept << WT_CHANGE_BITS | WT_CHANGE_KEEP);
        writer->kept = 0;
    }
    put(&writer->page, (uint64_t)number << WT_CHANGE_BITS | change);
}

static void drop(wt_diary_writer *writer, uint32_t count) {
    if (count > 0) {
        put_change(writer, WT_CHANGE_DROP, count);
        wt_diary_drop(&writer->diary, writer->track, count);
    }
}

static void keep(wt_diary_writer *writer) {
    wt_track_keep(writer->track);
    writer->kept++;
}

void wt_diary_write_turn(wt_diary_writer *writer, uint32_t step, wits_time time) {
    wt_diary *diary = &writer->diary;
    put(&writer->page, step - diary->step);
    put_signed(&writer->page, time - diary->time - diary->gap);
    wt_diary_begin_turn(diary, step, time);
    writer->track = &diary->tracks[WT_TRACK_DECISIONS];
    writer->value_bytes = 0;
}

void wt_diary_write_track(wt_diary_writer *writer, wt_track_kind kind) {
    wt_track *track = &writer->diary.tracks[kind];
    put_change(writer, WT_CHANGE_TRACK, kind);
    wt_diary_begin_track(&writer->diary, track);
    writer->track = track;
    // New letters go after the latest old ones.
    uint32_t letters = kind == WT_TRACK_MAIL ? wt_track_left(track) : 0;
    drop(writer, letters - WT_MIN(letters, WT_LETTERS_KEPT));
    while (letters > 0 && wt_track_left(track) > 0) {
        keep(writer);
    }
}

void wt_diary_write_end(wt_diary_writer *writer) {
    put_change(writer, WT_CHANGE_END, 0);
    wt_diary_end_turn(&writer->diary);
    writer->track = NULL;
}

// How far ahead the old list has this event: with the same value, or else with any; or WITS_NONE.
// Facts have one key, so that for them another value is another fact.
static uint32_t look_ahead(const wt_diary_writer *writer, const wt_entry_key *key, wits_value value,
                           bool *same) {
    const wt_track *track = writer->track;
    bool of_facts = track == &writer->diary.tracks[WT_TRACK_FACTS];
    uint32_t reach = WT_MIN(wt_track_left(track), of_facts ? 4 * LOOK_AHEAD : LOOK_AHEAD);
    for (uint32_t ahead = 0; ahead < reach; ahead++) {
        const wt_entry *entry = track->before.items[track->cursor + ahead];
        if (wt_same_key(&entry->key, key)) {
            *same = wits_value_equal(entry->value, value);
            if (*same || !of_facts) {
                return ahead;
            }
        }
    }
    return WITS_NONE;
}

void wt_diary_write_change(wt_diary_writer *writer, const wt_entry_key *key, wits_value value) {
    wt_diary *diary = &writer->diary;
    wt_track *track = writer->track;
    writer->value_bytes += wits_value_size(value);
    bool overflows =
        track->now.count >= WT_MOST_IN_TRACK || writer->value_bytes > WT_MOST_VALUE_BYTES;
    if (overflows && key->kind != WITS_TRACE_END) {
        return;
    }
    bool same = false;
    uint32_t ahead = look_ahead(writer, key, value, &same);
    if (ahead == WITS_NONE) {
        wt_entry *entry = wt_diary_make_entry(diary, key, value);
        if (entry) {
            put_change(writer, WT_CHANGE_ADD, 0);
            put_entry(&writer->page, entry);
        }
        wt_diary_add(diary, track, entry);
        return;
    }
    drop(writer, ahead);
    if (same) {
        keep(writer);
    } else {
        put_change(writer, WT_CHANGE_VALUE, 0);
        wits_value_pack(value, wt_buffer_sink(&writer->page));
        wt_diary_revalue(diary, track, value);
    }
}
