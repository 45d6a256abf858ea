// A tick: turns for the agents that are awake, on one thread or several, and then the commit.
#include "agent/crowd.h"

enum {
    PREFETCH_AHEAD = 8
};

static WT_NOINLINE void begin_unusual_turn(wt_turn *turn, wt_activation *root) {
    wt_mind *mind = wt_mind_of(turn->member);
    turn->unusual = true;
    turn->traced = turn->member->traced && turn->crowd->tracer.record;
    wt_trace(root, WITS_TRACE_TICK, WITS_NONE, 0, wits_nil());
    if (mind->period) {
        mind->not_before = wt_period_start(turn->member, turn->call.now + 1);
    }
    if (turn->traced && turn->crowd->traced_inputs == WITS_INPUTS_ALL) {
        wt_record_moment(root);
    }
    if (mind->inbox || mind->timers) {
        wt_open_letters(turn);
    }
}

static WT_NOINLINE void end_unusual_turn(wt_turn *turn, wt_activation *root, wits_outcome outcome) {
    wt_mind *mind = wt_mind_of(turn->member);
    turn->work -= (uint64_t)turn->forfeit;
    if (!turn->halt && (outcome == WITS_TICK_FINISHED || outcome == WITS_TICK_FAILED)) {
        (root->brain->engine->inspect ? wt_stop_actions
                                      : wt_reset_activation)(root, WITS_STOP_INTERRUPTED);
    }
    if (turn->halt) {
        outcome = turn->halt;
    } else if (turn->paused && outcome < WITS_TICK_FINISHED) {
        outcome = WITS_TICK_PAUSED;
    }
    if (turn->traced && turn->crowd->traced_state) {
        wt_trace_state(root);
    }
    wt_drop_letters(root->heap, &turn->letters);
    wits_time wake = outcome == WITS_TICK_BLOCKED ? turn->wake : 0;
    mind->wake = WT_MAX(wake, turn->sleep);
    bool traced = turn->traced;
    wt_detach(turn);
    mind->outcome = outcome;
    if (traced) {
        turn->member->told_epoch = (uint32_t)turn->crowd->epoch + 1;
        wt_record(root, WITS_TRACE_END, WITS_NONE, outcome,
                  outcome == WITS_TICK_FAULTED || outcome == WITS_TICK_STALLED
                      ? wits_string(turn->fault.message)
                      : wits_nil());
    }
}

WT_INLINE wits_outcome think(wt_turn *turn, wt_activation *root) {
    int64_t budget = turn->budget;
    wits_outcome outcome = root->brain->tick(root);
    turn->work += (uint64_t)(budget - turn->budget);
    return outcome;
}

WT_INLINE void end_quiet_turn(wt_turn *turn, wt_member *member, wits_outcome outcome) {
    wt_mind_of(member)->outcome = outcome;
    member->turn = NULL;
    turn->activation = NULL;
}

WT_INLINE wt_activation begin_turn(wt_turn *turn, wt_member *member, uint32_t index,
                                   uint32_t most_work) {
    wt_attach(turn, member, index);
    turn->budget = WT_MIN(wt_mind_of(member)->budget, most_work);
    return wt_root_activation(turn, member);
}

// Most turns have no letter, sleep, trace or effect, and pay one branch at each end for all those.
WT_INLINE bool is_plain(const wt_member *member) {
    const wt_mind *mind = wt_mind_of(member);
    return !(member->traced | mind->inbox | mind->timers | mind->wake | mind->period);
}

// Returns whether the agent must be scheduled anew.
WT_INLINE bool take_plain_turn(wt_turn *turn, wt_member *member, uint32_t index,
                               uint32_t most_work) {
    wt_activation root = begin_turn(turn, member, index, most_work);
    turn->activation = &root;
    wits_outcome outcome = think(turn, &root);
    if (WT_UNLIKELY(turn->unusual || outcome > WITS_TICK_IDLE)) {
        end_unusual_turn(turn, &root, outcome);
        return true;
    }
    end_quiet_turn(turn, member, outcome);
    return false;
}

// As a rule any other agent only reads its letters, and goes back to sleep.
WT_INLINE void take_woken_turn(wt_turn *turn, wt_member *member, uint32_t index,
                               uint32_t most_work) {
    wt_mind *mind = wt_mind_of(member);
    wt_activation root = begin_turn(turn, member, index, most_work);
    turn->activation = &root;
    mind->wake = 0;
    if (WT_UNLIKELY(member->traced | mind->timers | mind->period)) {
        begin_unusual_turn(turn, &root);
    } else if (root.brain->reads_own_letters && root.brain->height == 0) {
        wt_take_inbox(turn, mind);
    } else if (mind->inbox) {
        wt_open_letters(turn);
    }
    wits_outcome outcome = think(turn, &root);
    if (WT_UNLIKELY(turn->unusual || outcome > WITS_TICK_BLOCKED)) {
        end_unusual_turn(turn, &root, outcome);
        return;
    }
    wt_drop_letters(root.heap, &turn->letters);
    mind->wake = outcome == WITS_TICK_BLOCKED ? WITS_NEVER : 0;
    end_quiet_turn(turn, member, outcome);
}

// Agents that tick together.
typedef struct wave {
    wits_crowd *crowd;
    const uint32_t *indexes;
    uint32_t count;
    uint32_t lane_count;
    uint32_t most_work; // For any one of them.
    uint32_t *changed;  // Room for `count`.
} wave;

static uint32_t lane_start(const wave *group, uint32_t lane) {
    return (uint32_t)((uint64_t)group->count * lane / group->lane_count);
}

static void run_lane(void *data, uint32_t lane_index) {
    const wave *group = data;
    wt_lane *lane = &group->crowd->lanes[lane_index];
    wt_member *members = group->crowd->roster.members.items;
    uint32_t start = group->lane_count == 1 ? 0 : lane_start(group, lane_index);
    uint32_t end = group->lane_count == 1 ? group->count : lane_start(group, lane_index + 1);
    const uint32_t *indexes = group->indexes;
    uint32_t changed = 0;
    lane->turn.call.now = group->crowd->roster.now;
    for (uint32_t i = start; i < end; i++) {
        if (i + PREFETCH_AHEAD < end) {
            const char *mind = (const char *)wt_mind_of(&members[indexes[i + PREFETCH_AHEAD]]);
            WT_PREFETCH(mind - 8);
            WT_PREFETCH(mind + 56);
            WT_PREFETCH(mind + 120);
        }
        wt_member *member = &members[indexes[i]];
        if (WT_UNLIKELY(!is_plain(member))) {
            take_woken_turn(&lane->turn, member, indexes[i], group->most_work);
        } else if (!take_plain_turn(&lane->turn, member, indexes[i], group->most_work)) {
            continue;
        }
        group->changed[start + changed++] = indexes[i];
    }
    lane->changed_count = changed;
}

static void move_records(wt_turn *to, wt_buffer *gathered, wt_buffer *own) {
    wt_buffer_add(gathered, own->bytes, own->size);
    if (gathered->failed && gathered == &to->effects) {
        wt_lose_effects(to->crowd, own);
    }
    to->out_of_memory |= gathered->failed;
    gathered->failed = false;
    wt_buffer_clear(own);
}

// Gathers every lane's results in the first, in agent order. Returns how many agents changed.
static uint32_t gather(const wave *group) {
    wt_lane *lanes = group->crowd->lanes;
    wt_turn *first = &lanes[0].turn;
    uint32_t changed = lanes[0].changed_count;
    for (uint32_t i = 1; i < group->lane_count; i++) {
        wt_turn *turn = &lanes[i].turn;
        memmove(group->changed + changed, group->changed + lane_start(group, i),
                lanes[i].changed_count * sizeof *group->changed);
        changed += lanes[i].changed_count;
        move_records(first, &first->effects, &turn->effects);
        move_records(first, &first->trace, &turn->trace);
        first->out_of_memory |= turn->out_of_memory;
        first->has_wants |= turn->has_wants;
        first->work += turn->work;
        first->next_timer = WT_MIN(first->next_timer, turn->next_timer);
        turn->next_timer = WITS_NEVER;
        turn->out_of_memory = false;
        turn->work = turn->first_effect = 0;
    }
    first->first_effect = first->effects.size;
    return changed;
}

static uint32_t run_wave(wits_crowd *crowd, uint32_t position, uint32_t count, uint32_t most_work,
                         uint32_t changed) {
    bool parallel = count >= crowd->def.parallel_threshold;
    wave group = {.crowd = crowd,
                  .indexes = crowd->schedule.ready + position,
                  .count = count,
                  .lane_count = parallel ? WT_MIN(crowd->lane_count, count) : 1,
                  .most_work = most_work,
                  .changed = crowd->schedule.changed + changed};
    if (group.lane_count == 1) {
        run_lane(&group, 0);
    } else {
        crowd->def.tasks.run(crowd->def.tasks.context, run_lane, &group, group.lane_count);
    }
    crowd->report.ticked += count;
    return changed + gather(&group);
}

// How many agents from `position` could all spend their whole budgets within `left`; at least one.
static uint32_t wave_size(const wits_crowd *crowd, uint32_t position, uint32_t most,
                          uint64_t left) {
    const uint32_t *ready = crowd->schedule.ready + position;
    uint32_t count = 0;
    for (uint64_t promised = 0; count < most; count++) {
        promised += wt_mind_of(&crowd->roster.members.items[ready[count]])->budget;
        if (promised > left) {
            break;
        }
    }
    return WT_MAX(count, 1);
}

// Who gets a turn depends on what the others spent. Waves that cannot overspend keep that the same
// on any number of threads, and the next tick starts with whoever missed out.
static uint32_t run_within_frame_budget(wits_crowd *crowd) {
    const uint32_t *ready = crowd->schedule.ready;
    uint32_t awake = crowd->schedule.awake_count;
    const uint64_t *work = &crowd->lanes[0].turn.work;
    uint32_t position = 0;
    while (position < awake && ready[position] < crowd->roster.first_in_line) {
        position++;
    }
    uint32_t changed = 0;
    uint64_t left = 0;
    while (crowd->report.ticked < awake && *work < crowd->def.frame_budget) {
        position %= awake;
        left = crowd->def.frame_budget - *work;
        uint32_t most = WT_MIN(awake - position, awake - crowd->report.ticked);
        uint32_t count = wave_size(crowd, position, most, left);
        changed = run_wave(crowd, position, count, (uint32_t)WT_MIN(left, UINT32_MAX), changed);
        position += count;
    }
    // An agent that got only the remainder missed out too, or it might never get more than that.
    const wt_mind *last = wt_mind_of(&crowd->roster.members.items[ready[position - 1]]);
    if (crowd->report.ticked > 1 && last->outcome == WITS_TICK_PAUSED && left < last->budget) {
        crowd->roster.first_in_line = ready[position - 1];
    } else if (crowd->report.ticked < awake) {
        crowd->roster.first_in_line = ready[position % awake];
    }
    return changed;
}

static void after_turn(wits_crowd *crowd, uint32_t index) {
    const wt_member *member = &crowd->roster.members.items[index];
    wt_reschedule_quickly(crowd, member, index);
    if (wt_has_ended(wt_mind_of(member))) {
        crowd->schedule.ended[crowd->report.ended_count++] = wt_handle(crowd, index);
    }
}

wits_status wits_crowd_tick(wits_crowd *crowd, wits_time now, const wits_tick_report **report) {
    if (!crowd || now < 0 || now == WITS_NEVER || crowd->busy) {
        return crowd && crowd->busy ? WITS_ERROR_BUSY : WITS_ERROR_ARGUMENT;
    }
    wt_turn *first = &crowd->lanes[0].turn;
    crowd->busy = true;
    crowd->roster.now = now;
    crowd->report.ticked = crowd->report.ended_count = 0;
    first->work = crowd->report.preparation = 0;
    first->next_timer = WITS_NEVER;
    first->out_of_memory = false;
    wt_schedule_prepare(crowd);

    uint32_t awake = crowd->schedule.awake_count;
    uint32_t changed = 0;
    if (awake) {
        changed = crowd->def.frame_budget ? run_within_frame_budget(crowd)
                                          : run_wave(crowd, 0, awake, UINT32_MAX, 0);
    }
    for (uint32_t i = 0; i < changed; i++) {
        after_turn(crowd, crowd->schedule.changed[i]);
    }
    if (first->has_wants) {
        wt_prepare_wanted(crowd);
    }
    crowd->ticking = true;
    wt_commit(crowd);
    crowd->ticking = false;
    crowd->report.work = first->work;
    crowd->report.next_timer = first->next_timer;
    crowd->report.ended = crowd->schedule.ended;
    crowd->report.next_deadline = wt_next_deadline(crowd);
    if (report) {
        *report = &crowd->report;
    }
    return first->out_of_memory ? WITS_ERROR_MEMORY : WITS_OK;
}

static WT_NOINLINE wits_outcome commit_lone_turn(wits_agent agent, wits_outcome outcome) {
    if (agent.crowd->lanes[0].turn.has_wants) {
        wt_prepare_wanted(agent.crowd);
    }
    wt_commit(agent.crowd);
    return wt_member_of(agent) ? wits_agent_outcome(agent) : outcome;
}

WT_INLINE wits_outcome settle_lone_turn(wits_crowd *crowd, const wt_member *member,
                                        uint32_t index) {
    wits_outcome outcome = (wits_outcome)wt_mind_of(member)->outcome;
    wt_reschedule_quickly(crowd, member, index);
    if (WT_UNLIKELY(wt_has_aftermath(crowd))) {
        return commit_lone_turn(wt_handle(crowd, index), outcome);
    }
    crowd->busy = false;
    return outcome;
}

// These two are apart, so that neither kind of turn pays for the other's registers.
static WT_NOINLINE wits_outcome tick_woken(wits_crowd *crowd, wt_member *member, uint32_t index) {
    take_woken_turn(&crowd->lanes[0].turn, member, index, UINT32_MAX);
    return settle_lone_turn(crowd, member, index);
}

static WT_NOINLINE wits_outcome tick_plainly(wits_crowd *crowd, wt_member *member, uint32_t index) {
    if (WT_UNLIKELY(take_plain_turn(&crowd->lanes[0].turn, member, index, UINT32_MAX))) {
        return settle_lone_turn(crowd, member, index);
    }
    crowd->busy = false;
    return (wits_outcome)wt_mind_of(member)->outcome;
}

wits_outcome wits_agent_tick(wits_agent agent, wits_time now) {
    wt_member *member = wt_member_of(agent);
    wits_crowd *crowd = agent.crowd;
    if (WT_UNLIKELY(!member || crowd->busy || now < 0 || now == WITS_NEVER)) {
        return WITS_TICK_NONE;
    }
    const wt_mind *mind = wt_mind_of(member);
    if (WT_UNLIKELY(wt_has_ended(mind))) {
        return (wits_outcome)mind->outcome;
    }
    crowd->busy = true;
    crowd->roster.now = crowd->lanes[0].turn.call.now = now;
    return is_plain(member) ? tick_plainly(crowd, member, agent.index)
                            : tick_woken(crowd, member, agent.index);
}
