// The index of sleeping intentions, by when they are due and by what they await.
#include "engines/bdi/shortcuts.h"

// Any other group awaits one kind of event. It is that bdi_key plus the place of the first ground
// argument, or plus WT_INDEXED_ARGS if there is none, and so never a multiple of 8.
enum {
    TIMERS = 0,
    STIRRED = 8,
    UNFORESEEABLE = 16 // They await any predicate, or a goal's state, which waking itself raises.
};

static const bdi_ranked *first_sleeper_from(const bdi_machine *m, uint32_t group, int64_t value) {
    return wt_bdi_rank(m->heap, bdi_shortcuts_of(m)->sleepers, (bdi_rank_key){group, value, 0})
        .next;
}

static bdi_rank_key key_of_entry(const bdi_machine *m, wt_ref entry) {
    return ((const bdi_ranked *)wt_at(m->heap, entry))->key;
}

// Returns whether it is ground.
static bool hash_argument(wt_term argument, int64_t *value) {
    uint64_t hash = *argument;
    bool ground = wt_is_number(argument) || wt_hash_ground(wt_unannotated(argument), &hash);
    *value = ground ? (int64_t)(wt_scramble(hash) >> 1) : 0;
    return ground;
}

static bdi_rank_key key_of_waiter(const bdi_machine *m, const bdi_intention *waiter,
                                  uint64_t arrival) {
    bdi_rank_key stirred = {STIRRED, waiter->due, arrival};
    if (waiter->status == BDI_AWAITS_FORMULA) {
        return stirred;
    }
    bdi_event event = BDI_GOAL_STATE;
    wt_term pattern = wt_bdi_split_trigger(bdi_cells_of(m, waiter) + waiter->held, &event);
    bdi_rank_key key = {event == BDI_GOAL_STATE ? 0 : bdi_key(event, pattern), 0, arrival};
    if (!key.group) {
        return (bdi_rank_key){UNFORESEEABLE, 0, arrival};
    }
    wt_term bare = wt_bare(pattern);
    uint32_t place = 0;
    while (place < WT_INDEXED_ARGS &&
           (place >= wt_arity(bare) || !hash_argument(wt_arg(bare, place), &key.value))) {
        place++;
    }
    key.group += place;
    return bdi_is_stirred(waiter) ? stirred : key;
}

void wt_bdi_add_sleeper(bdi_machine *m, bdi_intention *sleeper) {
    bdi_shortcuts *shortcuts = bdi_shortcuts_of(m);
    uint64_t arrival = shortcuts->arrivals++;
    shortcuts->sleeper_count++;
    sleeper->timer_entry = sleeper->waiter_entry = 0;
    if (sleeper->queue == BDI_TIMED) {
        sleeper->timer_entry = wt_bdi_add_shortcut(
            m, &shortcuts->sleepers, (bdi_rank_key){TIMERS, sleeper->due, arrival}, sleeper->self);
    }
    if (m->state->shortcuts &&
        (sleeper->status == BDI_AWAITS_EVENT || sleeper->status == BDI_AWAITS_FORMULA)) {
        sleeper->waiter_entry = wt_bdi_add_shortcut(
            m, &shortcuts->sleepers, key_of_waiter(m, sleeper, arrival), sleeper->self);
    }
}

void wt_bdi_index_sleepers(bdi_machine *m) {
    if (bdi_has_sleeper_index(m) || !wt_bdi_need_shortcuts(m)) {
        return;
    }
    for (bdi_intention *at = bdi_first_sleeper(m); at && m->state->shortcuts;
         at = wt_bdi_next_intention(m, at)) {
        wt_bdi_add_sleeper(m, at);
    }
}

static void remove_sleeper_entry(bdi_machine *m, wt_ref entry) {
    if (entry) {
        wt_bdi_remove_ranked(m->heap, &bdi_shortcuts_of(m)->sleepers, key_of_entry(m, entry));
    }
}

void wt_bdi_remove_sleeper(bdi_machine *m, const bdi_intention *sleeper) {
    bdi_shortcuts_of(m)->sleeper_count--;
    remove_sleeper_entry(m, sleeper->timer_entry);
    remove_sleeper_entry(m, sleeper->waiter_entry);
}

// The new entry takes the block of the old, so this cannot fail.
void wt_bdi_refile_sleeper(bdi_machine *m, bdi_intention *sleeper) {
    bdi_rank_key key = key_of_waiter(m, sleeper, key_of_entry(m, sleeper->waiter_entry).tie);
    remove_sleeper_entry(m, sleeper->waiter_entry);
    sleeper->waiter_entry =
        wt_bdi_add_shortcut(m, &bdi_shortcuts_of(m)->sleepers, key, sleeper->self);
}

bdi_intention *wt_bdi_first_due_after(const bdi_machine *m, wits_time due) {
    wt_ref root = bdi_shortcuts_of(m)->sleepers;
    bdi_rank rank = wt_bdi_rank(m->heap, root, (bdi_rank_key){TIMERS, due, UINT64_MAX});
    if (!rank.next) {
        return NULL;
    }
    uint32_t timers = wt_bdi_rank(m->heap, root, (bdi_rank_key){TIMERS, WITS_NEVER, 0}).lesser;
    bdi_pass_many(m, &(uint32_t){0}, timers - rank.lesser);
    return bdi_intention_at(m, rank.next->item);
}

bool wt_bdi_mark_by_index(bdi_machine *m, bdi_event event, wt_term literal, bdi_mark_fn *mark) {
    uint32_t key = bdi_key(event, literal);
    if (!key || first_sleeper_from(m, UNFORESEEABLE, 0)) {
        return false;
    }
    const bdi_shortcuts *shortcuts = bdi_shortcuts_of(m);
    bdi_pass_many(m, &(uint32_t){0}, shortcuts->sleeper_count);
    wt_term bare = wt_bare(literal);
    for (uint32_t place = 0; place <= WT_INDEXED_ARGS; place++) {
        int64_t value = 0;
        bool is_argument = place < WT_INDEXED_ARGS;
        if (is_argument && place >= wt_arity(bare)) {
            continue;
        }
        bool ground = is_argument && hash_argument(wt_arg(bare, place), &value);
        const bdi_ranked *at = first_sleeper_from(m, key + place, value);
        while (at && (!ground || at->key.value == value)) {
            bdi_rank_key passed = at->key;
            mark(m, bdi_intention_at(m, at->item), event, literal);
            at = bdi_ranked_after(m->heap, shortcuts->sleepers, passed);
        }
    }
    return true;
}

// One that is suspended stays among the sleepers, where a walk may meet it again and pay for that.
static bool stirs_a_suspended(const bdi_machine *m) {
    const bdi_ranked *at = first_sleeper_from(m, STIRRED, INT64_MIN);
    while (at && !bdi_intention_at(m, at->item)->suspended) {
        at = bdi_ranked_after(m->heap, bdi_shortcuts_of(m)->sleepers, at->key);
    }
    return at != NULL;
}

bool wt_bdi_wake_by_index(bdi_machine *m) {
    if (first_sleeper_from(m, UNFORESEEABLE, 0) || stirs_a_suspended(m)) {
        return false;
    }
    bdi_pass_many(m, &(uint32_t){0}, bdi_shortcuts_of(m)->sleeper_count);
    for (const bdi_ranked *at; (at = first_sleeper_from(m, STIRRED, INT64_MIN)) != NULL;) {
        bdi_wake_stirred(m, bdi_intention_at(m, at->item));
    }
    return true;
}
