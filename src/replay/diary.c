#include "replay/diary.h"

#include "base/hash.h"

enum {
    LEAST_ROOM = 40,
    MOST_PREFETCHED = 64
};

static void free_entry(const wt_diary *diary, wt_entry *entry) {
    wt_free(diary->allocator, entry, sizeof *entry + entry->room);
}

static void free_chain(const wt_diary *diary, wt_entry *entry) {
    for (wt_entry *next = NULL; entry; entry = next) {
        next = entry->next;
        free_entry(diary, entry);
    }
}

void wt_diary_free(wt_diary *diary) {
    for (wt_track *track = diary->tracks; track < diary->tracks + WT_TRACK_COUNT; track++) {
        for (uint32_t i = 0; i < track->now.count; i++) {
            free_entry(diary, track->now.items[i]);
        }
        for (uint32_t i = track->cursor; i < track->before.count; i++) {
            free_entry(diary, track->before.items[i]);
        }
        WT_FREE_ARRAY(diary->allocator, &track->now);
        WT_FREE_ARRAY(diary->allocator, &track->before);
    }
    for (uint32_t i = 0; i < diary->remembered.count; i++) {
        free_chain(diary, diary->remembered.items[i]);
    }
    WT_FREE_ARRAY(diary->allocator, &diary->remembered);
    free_chain(diary, diary->spares);
    *diary = (wt_diary){.allocator = diary->allocator};
}

static void spare(wt_diary *diary, wt_entry *entry) {
    entry->next = diary->spares;
    diary->spares = entry;
}

wits_value wt_copy_value(wits_value value, void *storage) {
    size_t size = wits_value_size(value);
    if (value.kind == WITS_STRING || value.kind == WITS_ATOM) {
        char *text = memcpy(storage, value.length ? value.as.text : "", value.length);
        text[value.length] = '\0';
        value.as.text = text;
    } else if (size > 0) {
        value.as.cells = memcpy(storage, value.as.cells, size);
    }
    return value;
}

wt_entry *wt_diary_make_entry(wt_diary *diary, const wt_entry_key *key, wits_value value) {
    size_t size = wits_value_size(value);
    wt_entry *entry = diary->spares;
    diary->spares = entry ? entry->next : NULL;
    if (!entry || entry->room < size) {
        if (entry) {
            free_entry(diary, entry);
        }
        size_t room = WT_MAX(size + size / 4, LEAST_ROOM);
        entry = wt_alloc(diary->allocator, sizeof *entry + room);
        if (!entry) {
            diary->failed = true;
            return NULL;
        }
        entry->room = (uint32_t)room;
    }
    WT_PREFETCH(diary->spares);
    entry->key = *key;
    entry->value = wt_copy_value(value, entry->storage);
    entry->time = diary->time;
    entry->order = 0;
    return entry;
}

static wt_entry **chain_for(const wt_entries *table, const wt_entry_key *key) {
    uint64_t hash = wt_hash_add(key->node | (uint64_t)key->brain << 32,
                                (uint64_t)key->kind << 20 | (uint64_t)key->detail << 40);
    return &table->items[hash & (table->count - 1)];
}

static bool grow_remembered(wt_diary *diary) {
    wt_entries grown = {0};
    uint32_t count = WT_MAX(2 * diary->remembered.count, 16);
    if (!WT_RESERVE(diary->allocator, &grown, count)) {
        return false;
    }
    for (; grown.count < count; grown.count++) {
        grown.items[grown.count] = NULL;
    }
    for (uint32_t i = 0; i < diary->remembered.count; i++) {
        for (wt_entry *entry = diary->remembered.items[i], *next = NULL; entry; entry = next) {
            wt_entry **chain = chain_for(&grown, &entry->key);
            next = entry->next;
            entry->next = *chain;
            *chain = entry;
        }
    }
    WT_FREE_ARRAY(diary->allocator, &diary->remembered);
    diary->remembered = grown;
    return true;
}

void wt_diary_remember(wt_diary *diary, wt_entry *entry) {
    if (!entry) {
        return;
    }
    if (diary->remembered_count == diary->remembered.count && !grow_remembered(diary)) {
        diary->failed = true;
        spare(diary, entry);
        return;
    }
    wt_entry **link = chain_for(&diary->remembered, &entry->key);
    while (*link && !wt_same_key(&(*link)->key, &entry->key)) {
        link = &(*link)->next;
    }
    entry->next = *link ? (*link)->next : NULL;
    if (*link) {
        spare(diary, *link);
    } else {
        diary->remembered_count++;
    }
    *link = entry;
}

void wt_diary_add(wt_diary *diary, wt_track *track, wt_entry *entry) {
    if (!entry) {
        return;
    }
    if (WT_RESERVE(diary->allocator, &track->now, track->now.count + 1 + wt_track_left(track))) {
        track->now.items[track->now.count++] = entry;
    } else {
        diary->failed = true;
        spare(diary, entry);
    }
}

void wt_diary_drop(wt_diary *diary, wt_track *track, uint32_t count) {
    for (uint32_t i = 0; track == diary->tracks && diary->remembered.count && i < count; i++) {
        WT_PREFETCH(*chain_for(&diary->remembered, &track->before.items[track->cursor + i]->key));
    }
    for (; count > 0; count--, track->cursor++) {
        wt_entry *entry = track->before.items[track->cursor];
        if (track == &diary->tracks[WT_TRACK_DECISIONS]) {
            entry->time = (wits_time)((uint64_t)diary->time - (uint64_t)diary->gap);
            entry->order = (diary->turn - 1) << 16 | track->cursor;
            wt_diary_remember(diary, entry);
        } else {
            spare(diary, entry);
        }
    }
}

void wt_diary_revalue(wt_diary *diary, wt_track *track, wits_value value) {
    wt_entry *old = track->before.items[track->cursor++];
    wt_entry_key key = old->key;
    spare(diary, old);
    wt_diary_add(diary, track, wt_diary_make_entry(diary, &key, value));
}

void wt_diary_begin_track(wt_diary *diary, wt_track *track) {
    if (track->begun) {
        return;
    }
    track->begun = true;
    if (!WT_RESERVE(diary->allocator, &track->before, track->now.count)) {
        diary->failed = true;
        return;
    }
    wt_entries empty = track->before;
    track->before = track->now;
    track->now = empty;
    // In a crowd they have left the cache since the last turn, and each is about to be compared.
    for (uint32_t i = 0; i < WT_MIN(track->before.count, MOST_PREFETCHED); i++) {
        WT_PREFETCH(track->before.items[i]);
        WT_PREFETCH(track->before.items[i]->storage + 2);
    }
}

void wt_diary_begin_turn(wt_diary *diary, uint32_t step, wits_time time) {
    // If the turn differs from the last, it will need these.
    WT_PREFETCH(diary->spares);
    for (uint32_t i = 0; i < WT_MIN(diary->remembered.count, MOST_PREFETCHED); i += 8) {
        WT_PREFETCH(diary->remembered.items + i);
    }
    diary->turn++;
    diary->step = step;
    diary->gap = (wits_time)((uint64_t)time - (uint64_t)diary->time);
    diary->time = time;
    wt_diary_begin_track(diary, &diary->tracks[WT_TRACK_DECISIONS]);
}

void wt_diary_end_turn(wt_diary *diary) {
    for (wt_track *track = diary->tracks; track < diary->tracks + WT_TRACK_COUNT; track++) {
        if (track->begun) {
            wt_diary_drop(diary, track, wt_track_left(track));
            track->before.count = track->cursor = 0;
            track->begun = false;
        }
    }
}
