#include <stdlib.h>

#include "agent/crowd.h"
#include "logic/fields.h"

// What was used this recently is not freed, so that an agent that waits its turn still finds it.
#define GRACE WITS_SECONDS(1)

// Each gives the place of the key, or else where it would go.
static uint32_t place_in_ledger(const wt_ledger *ledger, uint64_t key) {
    uint32_t low = 0;
    for (uint32_t high = ledger->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (ledger->items[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static uint32_t place_on_shelf(const wt_shelf *shelf, uint64_t key) {
    uint32_t low = 0;
    for (uint32_t high = shelf->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (shelf->items[middle]->key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static wt_ledger_entry *find_entry(const wt_ledger *ledger, uint64_t key) {
    uint32_t at = place_in_ledger(ledger, key);
    return at < ledger->count && ledger->items[at].key == key ? &ledger->items[at] : NULL;
}

static wt_preparation *find_built(const wt_shelf *shelf, uint64_t key) {
    uint32_t at = place_on_shelf(shelf, key);
    return at < shelf->count && shelf->items[at]->key == key ? shelf->items[at] : NULL;
}

static wits_time later(wits_time time, wits_time by) {
    return time + WT_MIN(by, WITS_NEVER - time);
}

static wt_want *note_want(wt_turn *turn, uint64_t key, wits_time kept_until) {
    wt_wants *wants = &turn->wants;
    uint32_t at = wants->count;
    while (at > 0 && wants->items[at - 1].key != key) {
        at--;
    }
    if (at == 0 && !WT_PUSH(turn->allocator, wants, ((wt_want){.key = key}))) {
        return NULL;
    }
    wt_want *want = &wants->items[(at ? at : wants->count) - 1];
    want->kept_until = WT_MAX(want->kept_until, kept_until);
    turn->has_wants = turn->unusual = true;
    return want;
}

wt_preparation *wt_find_prepared(wt_turn *turn, uint64_t key, bool at_once, wt_draft_fn *draft,
                                 void *context) {
    const wt_ledger_entry *entry = find_entry(&turn->crowd->roster.ledger, key);
    wt_preparation *built = find_built(&turn->crowd->shelf, key);
    bool ready = entry && entry->ready;
    bool usable = built && built->finished;
    wits_time needed = later(turn->call.now, wt_mind_of(turn->member)->period + GRACE);
    bool renews = !ready || entry->kept_until < needed;
    if (WT_LIKELY(usable && !renews)) {
        return built;
    }
    wt_want *want = note_want(turn, key, renews ? later(needed, GRACE) : 0);
    bool ok = want != NULL;
    if (ok && at_once) {
        ready = want->at_once = true;
    }
    if (ok && !want->draft && (ready ? !usable : !built)) {
        want->draft = draft(context);
        ok = want->draft != NULL;
    }
    // It is wanted at once, or the ledger came from a snapshot and is ahead of this crowd.
    if (ok && ready && !usable) {
        built = want->draft;
        ok = built->finished || built->advance(built, UINT64_MAX);
        if (!ok) {
            built->destroy(built);
            want->draft = NULL;
        }
    }
    if (!ok) {
        wt_fault_memory(turn, WITS_ERROR_MEMORY);
    }
    return ok && ready ? built : NULL;
}

// Takes over the draft, and keeps whichever of it and a twin is finished.
static bool shelve(wits_crowd *crowd, wt_preparation *draft) {
    wt_shelf *shelf = &crowd->shelf;
    uint32_t at = place_on_shelf(shelf, draft->key);
    wt_preparation *twin = find_built(shelf, draft->key);
    if (twin) {
        wt_preparation *spare = twin->finished || !draft->finished ? draft : twin;
        shelf->items[at] = spare == draft ? twin : draft;
        spare->destroy(spare);
        return true;
    }
    if (!WT_RESERVE(&crowd->runtime->allocator, shelf, (size_t)shelf->count + 1)) {
        draft->destroy(draft);
        return false;
    }
    for (uint32_t i = shelf->count++; i > at; i--) {
        shelf->items[i] = shelf->items[i - 1];
    }
    shelf->items[at] = draft;
    return true;
}

static bool enter(wits_crowd *crowd, wt_want *want) {
    wt_ledger *ledger = &crowd->roster.ledger;
    uint32_t at = place_in_ledger(ledger, want->key);
    if (!find_entry(ledger, want->key)) {
        if (!WT_RESERVE(&crowd->runtime->allocator, ledger, (size_t)ledger->count + 1)) {
            return false;
        }
        memmove(ledger->items + at + 1, ledger->items + at,
                (ledger->count++ - at) * sizeof *ledger->items);
        ledger->items[at] = (wt_ledger_entry){.key = want->key, .asked = crowd->roster.now};
    }
    ledger->items[at].kept_until = WT_MAX(ledger->items[at].kept_until, want->kept_until);
    ledger->items[at].ready |= want->at_once;
    want->asked = ledger->items[at].asked;
    return true;
}

// Leaves them all in the first lane.
static bool gather_wants(wits_crowd *crowd) {
    wt_turn *first = &crowd->lanes[0].turn;
    bool ok = true;
    for (uint32_t lane = 0; lane < crowd->lane_count; lane++) {
        wt_turn *turn = &crowd->lanes[lane].turn;
        for (uint32_t i = 0; i < turn->wants.count; i++) {
            wt_want *want = &turn->wants.items[i];
            ok &= !want->draft || shelve(crowd, want->draft);
            ok &= enter(crowd, want) && (!lane || WT_PUSH(first->allocator, &first->wants, *want));
        }
        turn->wants.count = lane ? 0 : turn->wants.count;
        turn->has_wants = false;
    }
    return ok;
}

static int compare_wants(const void *first, const void *second) {
    const wt_want *a = first;
    const wt_want *b = second;
    return a->asked != b->asked ? (a->asked > b->asked) - (a->asked < b->asked)
                                : (a->key > b->key) - (a->key < b->key);
}

static void take_off_shelf(wt_shelf *shelf, uint32_t at) {
    shelf->items[at]->destroy(shelf->items[at]);
    for (shelf->count--; at < shelf->count; at++) {
        shelf->items[at] = shelf->items[at + 1];
    }
}

// The oldest request goes first. The ledger's account is the same whatever the shelf had already.
static bool spend_budget(wits_crowd *crowd, wt_wants *wants) {
    uint64_t left = crowd->def.preparation_budget ? crowd->def.preparation_budget : UINT64_MAX;
    qsort(wants->items, wants->count, sizeof *wants->items, compare_wants);
    for (uint32_t i = 0; i < wants->count && left > 0; i++) {
        wt_ledger_entry *entry = find_entry(&crowd->roster.ledger, wants->items[i].key);
        wt_preparation *built = find_built(&crowd->shelf, wants->items[i].key);
        if (!entry || !built || entry->ready) {
            continue;
        }
        uint64_t until = entry->granted + WT_MIN(left, UINT64_MAX - entry->granted);
        if (!built->finished && !built->advance(built, until)) {
            take_off_shelf(&crowd->shelf, place_on_shelf(&crowd->shelf, built->key));
            return false;
        }
        entry->ready = built->finished && built->spent <= until;
        until = entry->ready ? WT_MAX(built->spent, entry->granted) : until;
        left -= until - entry->granted;
        crowd->report.preparation += until - entry->granted;
        entry->granted = until;
    }
    return true;
}

static void forget_unused(wits_crowd *crowd) {
    wt_ledger *ledger = &crowd->roster.ledger;
    while (ledger->count > crowd->def.preparations_kept) {
        uint32_t oldest = 0;
        for (uint32_t i = 1; i < ledger->count; i++) {
            oldest = ledger->items[i].kept_until < ledger->items[oldest].kept_until ? i : oldest;
        }
        if (ledger->items[oldest].kept_until >= crowd->roster.now) {
            break;
        }
        memmove(ledger->items + oldest, ledger->items + oldest + 1,
                (--ledger->count - oldest) * sizeof *ledger->items);
    }
    // What a rollback has struck from the ledger stays while there is room: it may come back.
    wt_shelf *shelf = &crowd->shelf;
    for (uint32_t i = shelf->count; i > 0 && shelf->count > crowd->def.preparations_kept; i--) {
        if (!find_entry(ledger, shelf->items[i - 1]->key)) {
            take_off_shelf(shelf, i - 1);
        }
    }
}

void wt_prepare_wanted(wits_crowd *crowd) {
    wt_turn *first = &crowd->lanes[0].turn;
    first->out_of_memory |= !gather_wants(crowd);
    first->out_of_memory |= first->wants.count && !spend_budget(crowd, &first->wants);
    first->wants.count = 0;
    forget_unused(crowd);
}

void wt_shelf_free(wt_shelf *shelf, const wits_allocator *allocator) {
    while (shelf->count) {
        take_off_shelf(shelf, shelf->count - 1);
    }
    WT_FREE_ARRAY(allocator, shelf);
}

void wt_ledger_assign(wt_ledger *to, const wt_ledger *from) {
    for (to->count = 0; to->count < from->count; to->count++) {
        to->items[to->count] = from->items[to->count];
    }
}

static const wt_field_layout entry_fields[] = {
    WT_FIELD(wt_ledger_entry, key),   WT_FIELD(wt_ledger_entry, granted),
    WT_FIELD(wt_ledger_entry, asked), WT_FIELD(wt_ledger_entry, kept_until),
    WT_FIELD(wt_ledger_entry, ready), {0}};

void wt_ledger_save(const wt_ledger *ledger, wt_builder *out) {
    if (!ledger->count) {
        return;
    }
    wt_list_field list = wt_build_list_field(out, "ledger");
    for (uint32_t i = 0; i < ledger->count; i++) {
        wt_build_item(out);
        uint32_t record = wt_build_compound(out, "entry");
        wt_build_fields(out, entry_fields, &ledger->items[i]);
        wt_build_end(out, record);
    }
    wt_build_end_list_field(out, list);
}

wits_status wt_ledger_load(wt_ledger *ledger, const wits_allocator *allocator, wt_term record) {
    for (wt_term at = wt_field(record, "ledger"); wt_is(at, WT_CONS); at = wt_rest(at)) {
        wt_ledger_entry entry = {0};
        if (!wt_read_fields(wt_first(at), entry_fields, &entry) ||
            place_in_ledger(ledger, entry.key) != ledger->count) {
            return WITS_ERROR_INPUT;
        }
        if (!WT_PUSH(allocator, ledger, entry)) {
            return WITS_ERROR_MEMORY;
        }
    }
    return WITS_OK;
}
