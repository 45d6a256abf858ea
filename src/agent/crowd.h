// The crowd from inside: its members, their schedule, and the committing of what they did.
#ifndef WT_CROWD_H
#define WT_CROWD_H

#include "agent/activation.h"
#include "base/pool.h"

// The two stores that a crowd shares.
typedef enum wt_board {
    WT_BOARD_FACTS,
    WT_BOARD_DIRECTORY, // Holds offer(Service, Name) and subscription(Service, Name).
    WT_BOARD_COUNT
} wt_board;

// All that a copy of a crowd holds.
typedef struct wt_roster {
    WT_ARRAY(wt_member) members;
    wt_names by_name;
    wt_heap *commons;       // Its root is a wt_fact_store for each board.
    uint32_t created;       // How many agents there have ever been.
    uint32_t first_free;    // No free slot lies below this.
    uint32_t first_in_line; // Under a frame budget, the index that the next tick starts from.
    wt_ledger ledger;
    uint64_t seed;
    wits_time now;
    bool traces_all; // Whether new agents are traced. It stays when the rest is replaced.
} wt_roster;

typedef struct wt_timer {
    wits_time due;
    uint32_t index;
} wt_timer;

// Who ticks next. It follows from the roster, and has room for every member, so it cannot fail.
typedef struct wt_schedule {
    void *block; // Holds all the arrays.
    uint32_t capacity;
    uint64_t *awake;       // A bit for each member.
    uint64_t *awake_words; // A bit for each word of `awake` that is not zero.
    uint32_t awake_count;
    uint32_t *ready; // The awake members in order, unless `stale`.
    bool stale;
    wt_timer *timers; // A binary heap of sleeping members.
    uint32_t timer_count;
    uint32_t *changed; // Members whose turn in this tick may have changed when they tick next.
    wits_agent *ended;
} wt_schedule;

// A share of a tick, for one thread at a time.
typedef struct wt_lane {
    wt_turn turn;
    uint32_t changed_count;
} wt_lane;

struct wits_crowd {
    wt_roster roster;
    wt_schedule schedule;
    wt_shelf shelf;
    bool busy;                // A tick or some other run of callbacks is under way.
    bool ticking;             // Agents that fault now belong in the report.
    bool has_watchers;        // Some brain here has wanted notice of changed facts.
    uint32_t first_condemned; // An index plus one, like `next_condemned`.
    uint32_t last_condemned;
    void *report_block; // An outgrown schedule's, kept because the report pointed into it.
    size_t report_block_size;
    uint64_t epoch; // Counts the times that heaps were replaced.
    wits_tick_report report;
    wits_runtime *runtime;
    wits_crowd_def def;
    wits_tracer tracer;
    wits_traced_inputs traced_inputs;
    uint32_t told_shared;  // The stamp of the shared facts when the trace last had them.
    uint32_t traced_state; // A bit for each wits_state_kind.
    wt_pool *pool;
    uint32_t lane_count;
    wt_lane lanes[]; // The first also serves calls from outside a tick.
};

static inline wt_member *wt_member_of(wits_agent agent) {
    if (!agent.crowd || agent.index >= agent.crowd->roster.members.count) {
        return NULL;
    }
    wt_member *member = &agent.crowd->roster.members.items[agent.index];
    return member->generation == agent.generation && member->heap ? member : NULL;
}

// For calls that are not allowed during a tick.
static inline wits_status wt_check_idle(wits_agent agent) {
    return !wt_member_of(agent) ? WITS_ERROR_STALE : agent.crowd->busy ? WITS_ERROR_BUSY : WITS_OK;
}

static inline wits_status wt_check_crowd_idle(const wits_crowd *crowd) {
    return !crowd ? WITS_ERROR_ARGUMENT : crowd->busy ? WITS_ERROR_BUSY : WITS_OK;
}

static inline wits_agent wt_handle(wits_crowd *crowd, uint32_t index) {
    return (wits_agent){crowd, index, crowd->roster.members.items[index].generation};
}

static inline wt_facts wt_board_facts(const wt_roster *roster, wt_board board) {
    return (wt_facts){roster->commons, (wt_fact_store *)wt_heap_root(roster->commons) + board};
}

// roster.c

wits_status wt_roster_open(wt_roster *roster, const wits_allocator *allocator, uint32_t cap);
void wt_roster_free(wt_roster *roster, const wits_allocator *allocator);
// Puts a member, which it takes over unless it fails, at the end or in a free slot.
wits_status wt_roster_place(wt_roster *roster, const wits_allocator *allocator, uint32_t index,
                            wt_member member);
// Makes a member with a fresh mind, outside any roster. It has no name yet.
wits_status wt_member_create(wt_member *member, const wits_allocator *allocator,
                             const wits_agent_def *def);
// Gives it a copy of a name, which may be NULL.
wits_status wt_member_name(wt_member *member, const wits_allocator *allocator, const char *name);
void wt_member_free(wt_member *member, const wits_allocator *allocator);

// crowd.c

// Checks a def that may be older than this library, and binds its arguments into `args`.
wits_status wt_read_agent_def(const wits_agent_def *given, wits_agent_def *def, wits_value *args);
wits_status wt_add_agent(wits_crowd *crowd, const wits_agent_def *def, wits_agent *agent);
// Stops its actions and frees it. What it did meanwhile is applied, but not what that condemns.
void wt_remove_agent(wits_crowd *crowd, uint32_t index);

// schedule.c

bool wt_schedule_reserve(wits_crowd *crowd, uint32_t count);
void wt_schedule_free(wits_crowd *crowd);
// Makes a member awake, asleep or neither, as its mind says.
void wt_reschedule(wits_crowd *crowd, uint32_t index);
void wt_reschedule_all(wits_crowd *crowd);
// Wakes those who are due, and brings `ready` up to date.
void wt_schedule_prepare(wits_crowd *crowd);
wits_time wt_next_deadline(const wits_crowd *crowd);
// The first start of one of its periods that is at or after `time`.
wits_time wt_period_start(const wt_member *member, wits_time time);

static inline void wt_set_awake(wt_schedule *schedule, uint32_t index, bool awake) {
    uint64_t *word = &schedule->awake[index / 64];
    uint64_t before = *word;
    uint64_t bit = UINT64_C(1) << index % 64;
    if (((before & bit) != 0) == awake) {
        return;
    }
    *word = before ^ bit;
    if ((before & ~bit) == 0) {
        schedule->awake_words[index / 64 / 64] ^= UINT64_C(1) << index / 64 % 64;
    }
    schedule->awake_count += awake ? 1 : UINT32_MAX;
    schedule->stale = true;
}

// As wt_reschedule, but without a call for what most agents are: awake, or asleep until a letter.
static inline void wt_reschedule_quickly(wits_crowd *crowd, const wt_member *member,
                                         uint32_t index) {
    const wt_mind *mind = wt_mind_of(member);
    bool is_usual =
        WT_LIKELY(!(member->timer_slot | mind->timers | mind->not_before | wt_has_ended(mind)));
    if (is_usual && (mind->inbox || mind->wake == 0)) {
        wt_set_awake(&crowd->schedule, index, true);
    } else if (is_usual && mind->wake == WITS_NEVER) {
        wt_set_awake(&crowd->schedule, index, false);
    } else {
        wt_reschedule(crowd, index);
    }
}

// turn.c

void wt_turn_init(wt_turn *turn, wits_crowd *crowd);
void wt_turn_free(wt_turn *turn);

static inline void wt_attach(wt_turn *turn, wt_member *member, uint32_t index) {
    turn->member = member;
    turn->call.user = member->user;
    turn->call.agent.index = index;
    turn->call.agent.generation = member->generation;
    turn->site = NULL;
    member->turn = turn;
}

// Attaches the first lane for work outside a tick.
wt_turn *wt_attach_aside(wits_crowd *crowd, wt_member *member, uint32_t index);
// Carries out any fault, and leaves the turn clean for the next agent.
void wt_detach(wt_turn *turn);

// Brackets a public call that is allowed in the agent's own callbacks, and outside ticks. There it
// gets a turn of its own, which wt_leave commits. wt_leave returns `status`.
typedef struct wt_visit {
    wt_turn *turn;
    bool outside;
} wt_visit;
wits_status wt_enter(wits_agent agent, wt_visit *visit);
wits_status wt_leave(wt_visit visit, wits_status status);

// faults.c

// Tells the log why the turn has halted and, after a fault, takes the agent out.
void wt_report_halt(wt_turn *turn);
// Marks a mind as faulted, and keeps the reason if there is memory for it.
void wt_store_fault(wt_member *member, const wits_brain *brain, uint32_t node, const char *message);
void wt_clear_fault(wt_member *member);
// Stops the actions of an agent that has faulted, and drops its letters.
void wt_take_out(wt_turn *turn);

// effects.c

typedef enum wt_effect_kind {
    WT_EFFECT_SEND, // Detail: the receiver. Body: its name or nil if it is unknown, then a letter's
                    // terms.
    WT_EFFECT_SHARE,   // Detail: the board. Body: the fact.
    WT_EFFECT_UNSHARE, // The same.
    WT_EFFECT_SPAWN,   // Body: the name or nil, the arguments, then a wits_agent_def.
    WT_EFFECT_SAY,     // Detail: the level. Body: the text.
    WT_EFFECT_STOP,    // Detail: the exit status. Body: the delay.
    WT_EFFECT_SUPPLY,  // Body: the name, the path, then the arguments.
    WT_EFFECT_KILL,    // Body: the name.
    WT_EFFECT_REPORT   // Detail: the severity. Body: the code, then the message.
} wt_effect_kind;

typedef struct wt_effect {
    uint32_t size; // In bytes, with its body.
    uint32_t kind; // A wt_effect_kind or, in the trace, a wits_trace_kind.
    uint32_t agent;
    uint32_t detail;
    uint32_t node;
    uint32_t depth;
    const wits_brain *brain;
    wt_cell body[];
} wt_effect;

// Queues an effect whose body is in `turn->building`. On failure the agent faults.
wits_status wt_post_effect(wt_turn *turn, wt_effect_kind kind, uint32_t detail);
// Steps through this turn's effects, from NULL.
const wt_effect *wt_next_effect(const wt_turn *turn, const wt_effect *effect);
// Whether the name is in use, as the turn's agent sees it.
bool wt_name_exists(const wt_turn *turn, const char *name, uint32_t *index);

// commit.c

// Applies what the first lane has gathered.
void wt_apply_effects(wits_crowd *crowd);
// The same, then the kills and faults that follow. It leaves the crowd no longer busy.
void wt_commit(wits_crowd *crowd);
// Whether the turns since the last commit have left anything to prepare or to commit.
static inline bool wt_has_aftermath(const wits_crowd *crowd) {
    const wt_turn *first = &crowd->lanes[0].turn;
    return (first->effects.size | first->trace.size | first->has_wants | crowd->first_condemned) !=
           0;
}
// For effects that there was no memory to gather: their authors fault.
void wt_lose_effects(wits_crowd *crowd, const wt_buffer *effects);
// Faults an agent while a tick commits. Its actions stop once the effects have been applied.
void wt_condemn(wits_crowd *crowd, uint32_t index, const wits_brain *brain, uint32_t node,
                const char *code, const char *message);
void wt_condemn_for_memory(wits_crowd *crowd, uint32_t index, wits_status status);

// moments.c

// As a traced turn begins, before its letters are opened.
void wt_record_moment(const wt_activation *root);
void wt_record_percept(wt_turn *turn, wt_letter_kind kind, wt_term fact);

// services.c

// Puts a say, stop or supply effect to the host.
wits_status wt_serve(wits_crowd *crowd, const wt_effect *effect);

// state.c

// Records how the agent stands, as its turn ends and before its letters are dropped.
void wt_trace_state(wt_activation *root);
// Tells the tracer the shared facts, if they have changed.
void wt_trace_shared_facts(wits_crowd *crowd);

// flood.c

// Weighs a letter that is about to be delivered, and says whether its sender must be stopped.
bool wt_mail_floods(wt_member *receiver, const wt_member *sender, size_t bytes);
void wt_condemn_for_flood(wits_crowd *crowd, const wt_effect *effect, const wt_member *receiver);

// mail.c

// Copies `letter`, whose terms are `cells` long, into the inbox or, if it has a time, the timers.
wits_status wt_deliver(wt_member *member, const wt_letter *letter, wt_term terms, size_t cells);
// Drops what is unread from the sender of that name.
void wt_drop_mail_from(wt_member *member, wt_term sender);
wits_status wt_deliver_notice(wt_member *member, wt_builder *scratch, wt_letter_kind kind,
                              wt_term fact, uint32_t sources);
static inline void wt_take_inbox(wt_turn *turn, wt_mind *mind) {
    turn->letters = mind->inbox;
    mind->inbox = mind->inbox_bytes = 0;
}
// Moves the inbox and the timers that are due to `turn->letters`, and offers them to the brains.
void wt_open_letters(wt_turn *turn);

static inline void wt_drop_first_letter(wt_heap *heap, wt_ref *link) {
    wt_ref ref = *link;
    const wt_letter *letter = wt_at(heap, ref);
    *link = letter->next;
    wt_heap_free(heap, ref, wt_letter_size(letter));
}

static inline void wt_drop_letters(wt_heap *heap, wt_ref *first) {
    while (*first) {
        wt_drop_first_letter(heap, first);
    }
}

void wt_drop_all_letters(wt_member *member);

// boards.c

// These act as the turn's agent sees the board, with its own changes.
wits_status wt_board_add(wt_turn *turn, wt_board board, wt_term fact);
wits_status wt_board_remove(wt_turn *turn, wt_board board, wt_term pattern);
typedef struct wt_board_cursor {
    wt_fact_cursor stored;
    uint32_t pending; // How many of the turn's effects it has passed.
} wt_board_cursor;
wt_term wt_board_next(wt_turn *turn, wt_board board, wt_term pattern, wt_board_cursor *cursor);

// These change the board itself, outside any turn.
wits_status wt_board_store(wits_crowd *crowd, wt_board board, wt_term fact);
void wt_board_erase(wits_crowd *crowd, wt_board board, wt_fact *fact, wt_fact_cursor *cursor);

// directory.c

// Pairs a new offer with each subscription to its service, or the other way round.
void wt_introduce(wits_crowd *crowd, wt_term entry);
void wt_withdraw_all(wits_crowd *crowd, const char *name);

#endif
