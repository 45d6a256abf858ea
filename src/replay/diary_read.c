// Reads a diary's page, trusting nothing.
#include "replay/diary.h"

enum {
    // The place of an entry in its turn must fit in 16 bits.
    MOST_ENTRIES = 0xFFFF,
    MOST_CELLS = 1 << 22
};

static bool is_sound(const wt_diary_reader *reader) {
    return !reader->page.failed && !reader->diary.failed;
}

static bool require(wt_diary_reader *reader, bool sound) {
    reader->page.failed |= !sound;
    return is_sound(reader);
}

static uint32_t get_32(wt_diary_reader *reader) {
    uint64_t number = wt_get_varint(&reader->page);
    require(reader, number <= UINT32_MAX);
    return (uint32_t)number;
}

static wits_time get_time(wt_diary_reader *reader) {
    uint64_t time = wt_get_varint(&reader->page);
    return require(reader, time < WITS_NEVER) ? (wits_time)time : 0;
}

static wits_value get_value(wt_diary_reader *reader) {
    wits_value value = wits_nil();
    wits_status status = WITS_ERROR_LIMIT;
    size_t used = 0;
    for (uint32_t room = WT_MAX(reader->cells.capacity, 256);
         status == WITS_ERROR_LIMIT && room <= MOST_CELLS && is_sound(reader); room *= 2) {
        if (!WT_RESERVE(reader->diary.allocator, &reader->cells, room)) {
            reader->diary.failed = true;
            return wits_nil();
        }
        wits_scratch scratch = {reader->cells.items, room, 0};
        status = wits_value_unpack(reader->page.at, reader->page.left, &used, &scratch, &value);
    }
    wt_take(&reader->page, used);
    return require(reader, status == WITS_OK) ? value : wits_nil();
}

static wt_entry *get_entry(wt_diary_reader *reader) {
    wt_entry_key key;
    key.kind = get_32(reader);
    key.node = get_32(reader) - 1;
    key.detail = get_32(reader) - 1;
    key.depth = get_32(reader);
    key.brain = get_32(reader);
    wits_value value = get_value(reader);
    return require(reader, key.kind <= INT32_MAX) ? wt_diary_make_entry(&reader->diary, &key, value)
                                                  : NULL;
}

static wt_entry *get_dated_entry(wt_diary_reader *reader) {
    wt_entry *entry = get_entry(reader);
    if (entry) {
        entry->time = get_time(reader);
    }
    return entry;
}

void wt_diary_read_keyframe(wt_diary_reader *reader) {
    wt_diary *diary = &reader->diary;
    wt_diary_free(diary);
    diary->turn = wt_get_varint(&reader->page);
    diary->step = get_32(reader);
    diary->time = get_time(reader);
    diary->gap = get_time(reader);
    for (uint32_t left = get_32(reader); left > 0 && is_sound(reader); left--) {
        wt_entry *entry = get_dated_entry(reader);
        if (entry) {
            entry->order = wt_get_varint(&reader->page);
        }
        wt_diary_remember(diary, entry);
    }
    for (wt_track *track = diary->tracks; track < diary->tracks + WT_TRACK_COUNT; track++) {
        for (uint32_t left = get_32(reader); left > 0 && require(reader, left <= MOST_ENTRIES);
             left--) {
            wt_diary_add(diary, track, get_dated_entry(reader));
        }
    }
}

// Returns the track to go on in, or NULL at the end of the turn.
static wt_track *apply_change(wt_diary_reader *reader, wt_track *track) {
    wt_diary *diary = &reader->diary;
    uint32_t code = get_32(reader);
    uint32_t number = code >> WT_CHANGE_BITS;
    switch (code & ((1U << WT_CHANGE_BITS) - 1)) {
    case WT_CHANGE_KEEP:
        for (; number > 0 && require(reader, wt_track_left(track) > 0); number--) {
            wt_track_keep(track);
        }
        return track;
    case WT_CHANGE_DROP:
        wt_diary_drop(diary, track, require(reader, number <= wt_track_left(track)) ? number : 0);
        return track;
    case WT_CHANGE_VALUE:
        if (require(reader, wt_track_left(track) > 0)) {
            wt_diary_revalue(diary, track, get_value(reader));
        }
        return track;
    case WT_CHANGE_ADD:
        wt_diary_add(diary, track, get_entry(reader));
        return track;
    case WT_CHANGE_TRACK:
        if (!require(reader, number < WT_TRACK_COUNT)) {
            return NULL;
        }
        wt_diary_begin_track(diary, &diary->tracks[number]);
        return &diary->tracks[number];
    default:
        require(reader, code == WT_CHANGE_END);
        return NULL;
    }
}

bool wt_diary_read_turn(wt_diary_reader *reader, uint32_t step, wits_time time) {
    wt_diary *diary = &reader->diary;
    wt_decoder start = reader->page;
    if (start.left == 0 || !is_sound(reader)) {
        return false;
    }
    uint64_t turn_step = (uint64_t)diary->step + get_32(reader);
    uint64_t turn_time =
        (uint64_t)diary->time + (uint64_t)diary->gap + (uint64_t)wt_get_signed(&reader->page);
    if (!require(reader, turn_step < WITS_NONE && turn_time < WITS_NEVER &&
                             turn_time >= (uint64_t)diary->time)) {
        return false;
    }
    if (turn_step > step || turn_time > (uint64_t)time) {
        reader->page = start;
        return false;
    }
    wt_diary_begin_turn(diary, (uint32_t)turn_step, (wits_time)turn_time);
    wt_track *track = &diary->tracks[WT_TRACK_DECISIONS];
    while (track && require(reader, track->now.count < MOST_ENTRIES)) {
        track = apply_change(reader, track);
    }
    wt_diary_end_turn(diary);
    return is_sound(reader);
}

void wt_diary_reader_free(wt_diary_reader *reader) {
    WT_FREE_ARRAY(reader->diary.allocator, &reader->cells);
    wt_diary_free(&reader->diary);
}
