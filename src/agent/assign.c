// Makes one member or roster the same as another. Memory of the right shape is used again, so that
// steady copying is only memcpy.
#include "agent/snapshot.h"

wits_status wt_assign_mind(wt_member *to, const wt_member *from) {
    if (to->heap && wt_heap_same_shape(to->heap, from->heap)) {
        wt_heap_assign(to->heap, from->heap);
    } else {
        wt_heap *clone = wt_heap_clone(from->heap);
        if (!clone) {
            return WITS_ERROR_MEMORY;
        }
        wt_heap_destroy(to->heap);
        to->heap = clone;
    }
    if (to->brain != from->brain) {
        wits_brain_release(to->brain);
        to->brain = wits_brain_retain(from->brain);
    }
    return WITS_OK;
}

void wt_replace_roster(wt_roster *roster, wt_roster *with, const wits_allocator *allocator) {
    for (uint32_t i = 0; i < WT_MIN(roster->members.count, with->members.count); i++) {
        const wt_member *live = &roster->members.items[i];
        wt_member *member = &with->members.items[i];
        member->traced = live->generation == member->generation ? live->traced : roster->traces_all;
    }
    for (uint32_t i = roster->members.count; i < with->members.count; i++) {
        with->members.items[i].traced = roster->traces_all;
    }
    with->traces_all = roster->traces_all;
    wt_roster_free(roster, allocator);
    *roster = *with;
}

// What a slot cannot reuse, made aside so that failure changes nothing.
typedef struct spare {
    uint32_t index;
    wt_member parts; // A heap or a name, or both.
} spare;

typedef struct assignment {
    wt_roster *to;
    const wt_roster *from;
    const wits_allocator *allocator;
    WT_ARRAY(spare) spares; // In order of index.
    wt_heap *commons;       // Or NULL, if the old one fits.
    bool renames;           // Whether `by_name` is to replace the old table.
    wt_names by_name;
} assignment;

static const wt_member *slot_of(const wt_roster *roster, uint32_t index) {
    static const wt_member empty = {0};
    return index < roster->members.count ? &roster->members.items[index] : &empty;
}

static bool fits(const wt_heap *heap, const wt_heap *model) {
    return heap && wt_heap_same_shape(heap, model);
}

static bool same_name(const wt_member *a, const wt_member *b) {
    return a->name && b->name ? strcmp(a->name, b->name) == 0 : a->name == b->name;
}

static bool prepare_slot(assignment *job, uint32_t index) {
    const wt_member *old = slot_of(job->to, index);
    const wt_member *model = slot_of(job->from, index);
    bool renames = !same_name(old, model);
    bool needs_heap = model->heap && !fits(old->heap, model->heap);
    if (WT_LIKELY(!renames && !needs_heap)) {
        return true;
    }
    job->renames |= renames;
    if (!WT_PUSH(job->allocator, &job->spares, ((spare){.index = index}))) {
        return false;
    }
    wt_member *parts = &job->spares.items[job->spares.count - 1].parts;
    parts->heap = needs_heap ? wt_heap_clone(model->heap) : NULL;
    return (parts->heap || !needs_heap) &&
           (!renames || wt_member_name(parts, job->allocator, model->name) == WITS_OK);
}

// The table borrows its keys, so each must be the name that its slot ends up with.
static bool index_names(assignment *job) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < job->from->members.count; i++) {
        bool has_spare = next < job->spares.count && job->spares.items[next].index == i;
        const char *name = has_spare ? job->spares.items[next++].parts.name : NULL;
        name = name ? name : slot_of(job->to, i)->name;
        if (name && slot_of(job->from, i)->name &&
            !wt_names_put(&job->by_name, job->allocator, name, strlen(name), i)) {
            return false;
        }
    }
    return true;
}

static bool prepare(assignment *job) {
    wt_roster *to = job->to;
    const wt_roster *from = job->from;
    bool ok = WT_RESERVE(job->allocator, &to->ledger, from->ledger.count) &&
              WT_RESERVE(job->allocator, &to->members, from->members.count);
    if (ok && !fits(to->commons, from->commons)) {
        job->commons = wt_heap_clone(from->commons);
        ok = job->commons != NULL;
    }
    for (uint32_t i = 0; ok && i < WT_MAX(to->members.count, from->members.count); i++) {
        ok = prepare_slot(job, i);
    }
    return ok && (!job->renames || index_names(job));
}

// Leaves what the slot had in `parts`, to be freed.
static void fit_spare(wt_member *slot, const wt_member *model, wt_member *parts) {
    wt_member old = *slot;
    if (parts->heap) {
        slot->heap = parts->heap;
        parts->heap = old.heap;
    }
    if (!same_name(slot, model)) {
        slot->name = parts->name;
        parts->name = old.name;
    }
}

static void assign_members(assignment *job) {
    wt_roster *to = job->to;
    const wt_roster *from = job->from;
    while (to->members.count < from->members.count) {
        to->members.items[to->members.count++] = (wt_member){0};
    }
    for (uint32_t i = 0; i < job->spares.count; i++) {
        spare *made = &job->spares.items[i];
        fit_spare(&to->members.items[made->index], slot_of(from, made->index), &made->parts);
    }
    for (uint32_t i = 0; i < to->members.count; i++) {
        wt_member *slot = &to->members.items[i];
        const wt_member *model = slot_of(from, i);
        if (!model->heap) {
            wt_member_free(slot, job->allocator);
        } else if (slot->generation != model->generation) {
            *slot = (wt_member){.heap = slot->heap,
                                .brain = slot->brain,
                                .name = slot->name,
                                .traced = to->traces_all};
        }
        if (model->heap) {
            wt_assign_mind(slot, model);
        }
        slot->generation = model->generation;
        slot->user = model->user;
    }
    to->members.count = from->members.count;
}

// It cannot fail, and leaves what it has replaced in `job`.
static void carry_out(assignment *job) {
    wt_roster *to = job->to;
    const wt_roster *from = job->from;
    assign_members(job);
    if (job->commons) {
        wt_heap *old = to->commons;
        to->commons = job->commons;
        job->commons = old;
    } else {
        wt_heap_assign(to->commons, from->commons);
    }
    if (job->renames) {
        wt_names old = to->by_name;
        to->by_name = job->by_name;
        job->by_name = old;
    }
    wt_ledger_assign(&to->ledger, &from->ledger);
    to->created = from->created;
    to->first_free = from->first_free;
    to->first_in_line = from->first_in_line;
    to->seed = from->seed;
    to->now = from->now;
}

wits_status wt_assign_roster(wt_roster *to, const wt_roster *from,
                             const wits_allocator *allocator) {
    assignment job = {.to = to, .from = from, .allocator = allocator};
    bool is_ready = prepare(&job);
    if (is_ready) {
        carry_out(&job);
    }
    for (uint32_t i = 0; i < job.spares.count; i++) {
        wt_member_free(&job.spares.items[i].parts, allocator);
    }
    WT_FREE_ARRAY(allocator, &job.spares);
    wt_heap_destroy(job.commons);
    wt_names_free(&job.by_name, allocator);
    return is_ready ? WITS_OK : WITS_ERROR_MEMORY;
}
