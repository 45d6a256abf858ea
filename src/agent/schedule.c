// Which agents are awake, and when the others wake. A sleeping agent costs a tick nothing.
#include "agent/crowd.h"

static size_t words_for(size_t bits) {
    return (bits + 63) / 64;
}

static void *carve(char *block, size_t *used, size_t count, size_t size) {
    size_t start = *used;
    *used += count * size;
    return block ? block + start : NULL;
}

// Returns the size of the block. Arrays with the widest items come first, to keep all aligned.
static size_t lay_out(wt_schedule *schedule, char *block, uint32_t capacity) {
    size_t used = 0;
    *schedule = (wt_schedule){.block = block, .capacity = capacity, .stale = true};
    schedule->awake = carve(block, &used, words_for(capacity), sizeof(uint64_t));
    schedule->awake_words = carve(block, &used, words_for(words_for(capacity)), sizeof(uint64_t));
    schedule->timers = carve(block, &used, capacity, sizeof(wt_timer));
    schedule->ended = carve(block, &used, capacity, sizeof(wits_agent));
    schedule->ready = carve(block, &used, capacity, sizeof(uint32_t));
    schedule->changed = carve(block, &used, capacity, sizeof(uint32_t));
    return used;
}

static size_t block_size(uint32_t capacity) {
    wt_schedule measured;
    return lay_out(&measured, NULL, capacity);
}

void wt_schedule_free(wits_crowd *crowd) {
    const wits_allocator *allocator = &crowd->runtime->allocator;
    wt_free(allocator, crowd->schedule.block, block_size(crowd->schedule.capacity));
    wt_free(allocator, crowd->report_block, crowd->report_block_size);
}

// The host may be creating agents as it walks the last tick's list of those that ended.
static void retire_block(wits_crowd *crowd) {
    const wits_allocator *allocator = &crowd->runtime->allocator;
    const wt_schedule *old = &crowd->schedule;
    if (crowd->report.ended != old->ended) {
        wt_free(allocator, old->block, block_size(old->capacity));
        return;
    }
    wt_free(allocator, crowd->report_block, crowd->report_block_size);
    crowd->report_block = old->block;
    crowd->report_block_size = block_size(old->capacity);
}

bool wt_schedule_reserve(wits_crowd *crowd, uint32_t count) {
    const wt_schedule *old = &crowd->schedule;
    if (count <= old->capacity) {
        return true;
    }
    if (count > 1U << 25) {
        return false;
    }
    uint32_t capacity = count + count / 2;
    char *block = wt_calloc(&crowd->runtime->allocator, 1, block_size(capacity));
    if (!block) {
        return false;
    }
    wt_schedule grown;
    lay_out(&grown, block, capacity);
    if (old->block) {
        size_t words = words_for(old->capacity);
        memcpy(grown.awake, old->awake, words * sizeof *old->awake);
        memcpy(grown.awake_words, old->awake_words, words_for(words) * sizeof *old->awake);
        memcpy(grown.timers, old->timers, old->timer_count * sizeof *old->timers);
        memcpy(grown.ended, old->ended, crowd->report.ended_count * sizeof *old->ended);
    }
    grown.awake_count = old->awake_count;
    grown.timer_count = old->timer_count;
    retire_block(crowd);
    crowd->schedule = grown;
    return true;
}

static void put_timer(wits_crowd *crowd, uint32_t slot, wt_timer timer) {
    crowd->schedule.timers[slot] = timer;
    crowd->roster.members.items[timer.index].timer_slot = slot + 1;
}

// Moves `timer` from the hole at `slot` to where it belongs in the heap.
static void settle_timer(wits_crowd *crowd, uint32_t slot, wt_timer timer) {
    const wt_timer *timers = crowd->schedule.timers;
    uint32_t count = crowd->schedule.timer_count;
    for (; slot > 0 && timer.due < timers[(slot - 1) / 2].due; slot = (slot - 1) / 2) {
        put_timer(crowd, slot, timers[(slot - 1) / 2]);
    }
    for (uint32_t child = slot * 2 + 1; child < count; slot = child, child = slot * 2 + 1) {
        child += child + 1 < count && timers[child + 1].due < timers[child].due;
        if (timers[child].due >= timer.due) {
            break;
        }
        put_timer(crowd, slot, timers[child]);
    }
    put_timer(crowd, slot, timer);
}

static void cancel_timer(wits_crowd *crowd, wt_member *member) {
    wt_schedule *schedule = &crowd->schedule;
    uint32_t slot = member->timer_slot - 1;
    member->timer_slot = 0;
    if (slot != --schedule->timer_count) {
        settle_timer(crowd, slot, schedule->timers[schedule->timer_count]);
    }
}

static wits_time next_tick(const wt_member *member) {
    const wt_mind *mind = wt_mind_of(member);
    if (wt_has_ended(mind)) {
        return WITS_NEVER;
    }
    wits_time time = mind->inbox ? 0 : mind->wake;
    if (mind->timers) {
        const wt_letter *first = wt_at(member->heap, mind->timers);
        time = WT_MIN(time, first->due);
    }
    return WT_MAX(time, mind->not_before);
}

// A time that has passed still goes through the timers, since a rollback can turn the clock back.
void wt_reschedule(wits_crowd *crowd, uint32_t index) {
    wt_member *member = &crowd->roster.members.items[index];
    wits_time due = next_tick(member);
    if (member->timer_slot) {
        cancel_timer(crowd, member);
    }
    wt_set_awake(&crowd->schedule, index, due == 0);
    if (due != 0 && due != WITS_NEVER) {
        settle_timer(crowd, crowd->schedule.timer_count++, (wt_timer){due, index});
    }
}

void wt_reschedule_all(wits_crowd *crowd) {
    wt_schedule *schedule = &crowd->schedule;
    if (!schedule->block) {
        return;
    }
    size_t words = words_for(schedule->capacity);
    memset(schedule->awake, 0, words * sizeof *schedule->awake);
    memset(schedule->awake_words, 0, words_for(words) * sizeof *schedule->awake);
    schedule->awake_count = schedule->timer_count = 0;
    schedule->stale = true;
    for (uint32_t i = 0; i < crowd->roster.members.count; i++) {
        wt_member *member = &crowd->roster.members.items[i];
        member->timer_slot = 0;
        if (member->heap) {
            crowd->has_watchers |= member->brain->watches_facts;
            wt_reschedule(crowd, i);
        }
    }
}

void wt_schedule_prepare(wits_crowd *crowd) {
    wt_schedule *schedule = &crowd->schedule;
    while (schedule->timer_count && schedule->timers[0].due <= crowd->roster.now) {
        uint32_t index = schedule->timers[0].index;
        cancel_timer(crowd, &crowd->roster.members.items[index]);
        wt_set_awake(schedule, index, true);
    }
    if (!schedule->stale) {
        return;
    }
    uint32_t count = 0;
    for (uint32_t group = 0; count < schedule->awake_count; group++) {
        for (uint64_t words = schedule->awake_words[group]; words; words &= words - 1) {
            uint32_t word = group * 64 + wt_lowest_bit(words);
            for (uint64_t bits = schedule->awake[word]; bits; bits &= bits - 1) {
                schedule->ready[count++] = word * 64 + wt_lowest_bit(bits);
            }
        }
    }
    schedule->stale = false;
}

wits_time wt_next_deadline(const wits_crowd *crowd) {
    const wt_schedule *schedule = &crowd->schedule;
    if (schedule->awake_count) {
        return crowd->roster.now;
    }
    return schedule->timer_count ? WT_MAX(schedule->timers[0].due, crowd->roster.now) : WITS_NEVER;
}

// Multiples of the golden ratio spread evenly however many agents there turn out to be.
wits_time wt_period_start(const wt_member *member, wits_time time) {
    wits_time period = wt_mind_of(member)->period;
    double share = (double)((member->generation - 1) * WT_GOLDEN >> 11) * 0x1p-53;
    wits_time phase = (wits_time)(share * (double)period);
    if (time > WITS_NEVER - 2 * period) {
        return WITS_NEVER;
    }
    return phase + (time - phase + period - 1) / period * period;
}
