// Intentions, their queues and their frames.
#include "engines/bdi/shortcuts.h"

bdi_intention *wt_bdi_next_intention(const bdi_machine *m, const bdi_intention *intention) {
    wt_ref next = intention ? intention->later : 0;
    for (uint32_t queue = intention ? intention->queue + 1U : 0; !next && queue < BDI_QUEUE_COUNT;
         queue++) {
        next = m->state->queues[queue].first;
    }
    return bdi_intention_at(m, next);
}

bdi_intention *wt_bdi_find_intention(const bdi_machine *m, uint32_t id) {
    bdi_intention *intention = wt_bdi_next_intention(m, NULL);
    for (uint32_t passed = 0; intention && intention->id != id; bdi_pass(m, &passed)) {
        intention = wt_bdi_next_intention(m, intention);
    }
    return intention;
}

// Those who await something that the whole agent must look out for are counted.
WT_INLINE void count(bdi_state *state, const bdi_intention *intention, uint32_t change) {
    if (intention->status > BDI_AWAITS_TIME) {
        state->event_waiters += intention->status == BDI_AWAITS_EVENT ? change : 0;
        state->formula_waiters += intention->status == BDI_AWAITS_FORMULA ? change : 0;
        state->asking += intention->status == BDI_AWAITS_REPLY ? change : 0;
        state->acting += intention->status == BDI_AWAITS_ACTION ? change : 0;
    }
}

WT_INLINE void unlink_intention(bdi_machine *m, const bdi_intention *intention) {
    bdi_list *queue = &m->state->queues[intention->queue];
    *(intention->earlier ? &bdi_intention_at(m, intention->earlier)->later : &queue->first) =
        intention->later;
    *(intention->later ? &bdi_intention_at(m, intention->later)->earlier : &queue->last) =
        intention->earlier;
}

WT_INLINE void dequeue(bdi_machine *m, const bdi_intention *intention) {
    unlink_intention(m, intention);
    if (WT_UNLIKELY(intention->queue >= BDI_TIMED)) {
        count(m->state, intention, UINT32_MAX);
        if (bdi_has_sleeper_index(m)) {
            wt_bdi_remove_sleeper(m, intention);
        }
    }
}

static bdi_queue queue_for(const bdi_intention *intention) {
    if (intention->status > BDI_HAS_EVENT) {
        return intention->due == WITS_NEVER ? BDI_PARKED : BDI_TIMED;
    }
    return intention->suspended             ? BDI_PARKED
           : intention->status == BDI_READY ? BDI_RUNNABLE
                                            : BDI_EVENTS;
}

void wt_bdi_enqueue(bdi_machine *m, bdi_intention *intention, bdi_intention *before) {
    bdi_list *queue = &m->state->queues[intention->queue];
    intention->later = before ? before->self : 0;
    intention->earlier = before ? before->earlier : queue->last;
    *(before ? &before->earlier : &queue->last) = intention->self;
    *(intention->earlier ? &bdi_intention_at(m, intention->earlier)->later : &queue->first) =
        intention->self;
    count(m->state, intention, 1);
}

// Appends it to a queue that needs no order but that, and in which nobody is counted.
WT_INLINE void append(bdi_machine *m, bdi_intention *intention, bdi_queue which) {
    bdi_list *queue = &m->state->queues[which];
    intention->queue = (uint8_t)which;
    intention->later = 0;
    intention->earlier = queue->last;
    *(queue->last ? &bdi_intention_at(m, queue->last)->later : &queue->first) = intention->self;
    queue->last = intention->self;
}

static bool has_goal_state_event(const bdi_machine *m, const bdi_intention *intention) {
    return intention->frames.count == 1 && bdi_frames(m, intention)->event == BDI_GOAL_STATE;
}

// An urgent event still comes after the goal states that were raised before it.
WT_INLINE void enqueue(bdi_machine *m, bdi_intention *intention, bool urgent) {
    intention->queue = (uint8_t)queue_for(intention);
    const bdi_list *queue = &m->state->queues[intention->queue];
    bdi_intention *before = urgent ? bdi_intention_at(m, queue->first) : NULL;
    uint32_t passed = 0;
    if (intention->queue == BDI_TIMED && bdi_has_sleeper_index(m)) {
        before = wt_bdi_first_due_after(m, intention->due);
    } else if (intention->queue == BDI_TIMED) {
        before = NULL;
        for (bdi_intention *at = bdi_intention_at(m, queue->last); at && at->due > intention->due;
             at = bdi_intention_at(m, at->earlier)) {
            before = at;
            bdi_pass(m, &passed);
        }
    }
    while (before && intention->queue == BDI_EVENTS && has_goal_state_event(m, before)) {
        before = bdi_intention_at(m, before->later);
    }
    wt_bdi_enqueue(m, intention, before);
    if (bdi_has_sleeper_index(m) && intention->queue >= BDI_TIMED) {
        wt_bdi_add_sleeper(m, intention);
    } else if (WT_UNLIKELY(passed > BDI_LONG_WALK)) {
        wt_bdi_index_sleepers(m);
    }
}

// The count wraps round, and an intention may outlive that.
static WT_NOINLINE void find_free_ids(const bdi_machine *m) {
    bdi_state *state = m->state;
    for (;; state->last_id++) {
        state->free_ids = UINT32_MAX - state->last_id;
        for (const bdi_intention *at = wt_bdi_next_intention(m, NULL); at;
             at = wt_bdi_next_intention(m, at)) {
            if (at->id > state->last_id) {
                state->free_ids = WT_MIN(state->free_ids, at->id - state->last_id - 1);
            }
        }
        if (state->free_ids > 0) {
            return;
        }
    }
}

uint32_t wt_bdi_new_id(bdi_machine *m) {
    if (WT_UNLIKELY(m->state->free_ids == 0)) {
        find_free_ids(m);
    }
    m->state->free_ids--;
    return ++m->state->last_id;
}

WT_INLINE bdi_intention *new_intention(bdi_machine *m) {
    wt_ref ref = bdi_allocate(m, sizeof(bdi_intention));
    if (!ref) {
        return NULL;
    }
    // In two halves, as a compiler may clear the whole with an instruction that is slow to start.
    bdi_intention *intention = memset(wt_at(m->heap, ref), 0, offsetof(bdi_intention, due));
    memset(&intention->since, 0, sizeof *intention - offsetof(bdi_intention, since));
    intention->self = ref;
    intention->id = wt_bdi_new_id(m);
    intention->status = BDI_HAS_EVENT;
    intention->frame = WITS_NONE;
    intention->due = WITS_NEVER;
    append(m, intention, BDI_EVENTS);
    return intention;
}

bdi_intention *wt_bdi_new_intention(bdi_machine *m) {
    return new_intention(m);
}

WT_INLINE bool start_block(bdi_machine *m, bdi_block *block, uint32_t capacity, size_t item_size) {
    block->ref = bdi_allocate(m, capacity * item_size);
    block->capacity = block->ref ? capacity : 0;
    return block->ref != 0;
}

bdi_intention *wt_bdi_open_event(bdi_machine *m, bdi_event event) {
    bdi_intention *intention = new_intention(m);
    if (!intention || !start_block(m, &intention->frames, BDI_FIRST_ITEMS, sizeof(bdi_frame)) ||
        !start_block(m, &intention->cells, BDI_FIRST_CELLS, sizeof(wt_cell))) {
        return NULL;
    }
    bdi_frame *frame = bdi_frames(m, intention);
    bdi_start_frame(frame, BDI_FRAME_PENDING, WITS_NONE, (wt_bindings_mark){0, 0});
    frame->event = (uint8_t)event;
    intention->frames.count = 1;
    intention->frame = 0;
    intention->trail = BDI_FIRST_CELLS;
    return intention;
}

static WT_NOINLINE void requeue(bdi_machine *m, bdi_intention *intention, bdi_status status,
                                bool urgent) {
    dequeue(m, intention);
    intention->status = (uint8_t)status;
    enqueue(m, intention, urgent);
}

void wt_bdi_set_status(bdi_machine *m, bdi_intention *intention, bdi_status status, bool urgent) {
    if (status > BDI_HAS_EVENT || urgent || intention->suspended || intention->queue >= BDI_TIMED) {
        requeue(m, intention, status, urgent);
        return;
    }
    unlink_intention(m, intention);
    intention->status = (uint8_t)status;
    append(m, intention, status == BDI_READY ? BDI_RUNNABLE : BDI_EVENTS);
}

bdi_flow wt_bdi_park(bdi_machine *m, bdi_status status, wits_time due) {
    bdi_intention *intention = m->focus;
    bool again = intention->wakeup == BDI_LOOK_AGAIN;
    bdi_top_frame(m, intention)->pc = m->state->at.pc;
    intention->wakeup = BDI_FIRST_RUN;
    intention->due = due;
    if (!again) {
        // A formula may ask about intentions.
        wt_bdi_beliefs_changed(m);
    }
    wt_bdi_set_status(m, intention, status, false);
    if (!again) {
        bdi_goal_state(m, intention, intention->frame, "waiting");
    }
    return BDI_DONE;
}

void wt_bdi_wake(bdi_machine *m, bdi_intention *intention, bdi_wakeup why) {
    intention->wakeup = (uint8_t)why;
    wt_bdi_set_status(m, intention, BDI_READY, why == BDI_LOOK_AGAIN);
    if (why != BDI_LOOK_AGAIN) {
        intention->due = WITS_NEVER;
        bdi_goal_state(m, intention, intention->frame, "woken");
    }
}

void wt_bdi_set_suspended(bdi_machine *m, bdi_intention *intention, bool suspended) {
    if (intention->suspended == suspended) {
        return;
    }
    intention->suspended = suspended;
    if (suspended && m->state->atomic == intention->id) {
        m->state->atomic = 0;
    }
    if (intention->status <= BDI_HAS_EVENT) {
        wt_bdi_set_status(m, intention, (bdi_status)intention->status, false);
    }
    wt_bdi_beliefs_changed(m);
    bdi_goal_state(m, intention, intention->frame, suspended ? "suspended" : "resumed");
}

// Returns whether any of the frames had dependents.
WT_INLINE bool release_frames(bdi_machine *m, bdi_intention *intention, uint32_t index) {
    bdi_state *state = m->state;
    bool had_dependents = false;
    while (intention->frames.count > index) {
        const bdi_frame *frame = bdi_frames(m, intention) + --intention->frames.count;
        had_dependents |= frame->has_dependents;
        intention->frame = frame->caller;
        intention->atomic -= frame->atomic;
        state->watched -= frame->watched;
        if (frame->kind == BDI_FRAME_PLAN) {
            state->scopes -= bdi_clause_of(m, frame->clause)->has_subplans;
        }
        if (frame->clause < BDI_FIRST_FIXED_ID) {
            wt_bdi_release_clause(m, frame->clause);
        }
    }
    if (intention->atomic == 0 && state->atomic == intention->id) {
        state->atomic = 0;
    }
    m->diverted |= intention->self == state->job;
    return had_dependents;
}

static void stop_action(bdi_machine *m, const bdi_intention *intention) {
    wt_action *action =
        intention->status == BDI_AWAITS_ACTION ? wt_bdi_action_of(m, intention) : NULL;
    if (action) {
        wt_stop_action(m->activation, action, WITS_STOP_INTERRUPTED);
    }
}

static bool is_branch(const bdi_machine *m, const bdi_intention *intention) {
    return intention->frames.count > 0 && bdi_frames(m, intention)->kind == BDI_FRAME_BRANCH;
}

// Takes those that depend on a frame from `index` up out of their queues, and puts them on a list.
static void doom_dependents(bdi_machine *m, uint32_t partner, uint32_t index, bool only_branches,
                            wt_ref *doomed) {
    uint32_t passed = 0;
    for (bdi_intention *at = wt_bdi_next_intention(m, NULL), *next = NULL; at; at = next) {
        bdi_pass(m, &passed);
        next = wt_bdi_next_intention(m, at);
        if (at->partner == partner && at->anchor >= index && (!only_branches || is_branch(m, at))) {
            dequeue(m, at);
            at->later = *doomed;
            *doomed = at->self;
        }
    }
}

// Frees one that is in no queue. Those that depend on it go on the list.
WT_INLINE void free_intention(bdi_machine *m, bdi_intention *intention, wt_ref *doomed) {
    stop_action(m, intention);
    if (WT_UNLIKELY(release_frames(m, intention, 0))) {
        doom_dependents(m, intention->id, 0, false, doomed);
    }
    if (m->focus == intention) {
        bdi_focus(m, NULL);
    }
    m->state->job = m->state->job == intention->self ? 0 : m->state->job;
    m->state->goals_left -= intention->initial;
    wt_bdi_free_block(m, &intention->frames, sizeof(bdi_frame));
    wt_bdi_free_block(m, &intention->cells, sizeof(wt_cell));
    wt_heap_free(m->heap, intention->self, sizeof *intention);
}

// A list in place of recursion, since forks may nest to any depth.
static WT_NOINLINE void free_doomed(bdi_machine *m, wt_ref doomed) {
    while (doomed) {
        bdi_intention *intention = bdi_intention_at(m, doomed);
        doomed = intention->later;
        free_intention(m, intention, &doomed);
    }
}

void wt_bdi_drop_dependents(bdi_machine *m, const bdi_intention *intention, uint32_t index,
                            bool only_branches) {
    wt_ref doomed = 0;
    doom_dependents(m, intention->id, index, only_branches, &doomed);
    free_doomed(m, doomed);
}

void wt_bdi_pop_frames(bdi_machine *m, bdi_intention *intention, uint32_t index) {
    if (WT_UNLIKELY(release_frames(m, intention, index))) {
        wt_bdi_drop_dependents(m, intention, index, false);
    }
}

void wt_bdi_stop_waiting(bdi_machine *m, bdi_intention *intention) {
    bdi_status status = (bdi_status)intention->status;
    stop_action(m, intention);
    intention->wakeup = BDI_FIRST_RUN;
    intention->due = WITS_NEVER;
    if (status != BDI_READY) {
        wt_bdi_set_status(m, intention, BDI_READY, false);
    }
    if (status == BDI_AWAITS_BRANCHES) {
        wt_bdi_drop_dependents(m, intention, 0, true);
    }
}

void wt_bdi_discard(bdi_machine *m, bdi_intention *intention) {
    dequeue(m, intention);
    wt_ref doomed = 0;
    free_intention(m, intention, &doomed);
    if (WT_UNLIKELY(doomed)) {
        free_doomed(m, doomed);
    }
    wt_bdi_beliefs_changed(m);
}

bool wt_bdi_build_goal(bdi_machine *m, bdi_intention *intention, const bdi_frame *frame,
                       wt_builder *out) {
    bdi_intention *focus = m->focus;
    bdi_focus(m, intention);
    wt_scoped goal =
        frame->goal == WITS_NONE ? (wt_scoped){wt_nil(), 0} : bdi_in_bindings(m, frame->goal);
    bool built = wt_bdi_build_quoted(m, goal, out);
    bdi_focus(m, focus);
    return built;
}
