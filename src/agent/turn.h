// A turn: one agent in the hands of one thread, with its budget and what it wants done to others.
#ifndef WT_TURN_H
#define WT_TURN_H

#include <wits/facts.h>

#include "agent/brain.h"
#include "agent/preparation.h"
#include "base/diagnostic.h"
#include "base/random.h"
#include "logic/facts.h"

// Who has been filling an agent's memory with mail: see flood.c.
typedef struct wt_mail_tally {
    uint32_t floor;  // Its memory when the count began, or 0 if none is kept.
    uint32_t growth; // Bytes of mail since then, as far as its memory has grown.
    uint32_t leader; // The generation of the sender who is ahead,
    uint32_t lead;   // and by how many bytes.
} wt_mail_tally;

// The root of an agent's heap. With all it links to, it is the whole of the agent's state.
typedef struct wt_mind {
    wt_ref root;   // A wt_activation_record.
    wt_ref inbox;  // Letters for its next tick, oldest first.
    wt_ref timers; // Letters that are not due yet, soonest first.
    uint32_t budget;
    wits_time wake; // When its sleep ends; 0 if it is awake.
    wits_time period;
    uint32_t outcome;
    wt_ref args; // A list, or 0.
    wt_ref inbox_last;
    uint32_t inbox_bytes;
    wt_ref facts;         // A wt_fact_store, or 0.
    wt_ref fault;         // A string, or 0.
    wits_time not_before; // The start of its next period.
    wt_random random;
    wt_mail_tally tally;
    wt_ref keepsakes; // See keepsakes.h.
    uint32_t unused;
} wt_mind;

// What the crowd knows of an agent, outside its heap.
typedef struct wt_member {
    wt_heap *heap; // NULL in a free slot.
    wits_brain *brain;
    void *user;
    struct wt_turn *turn; // While it is in one.
    const char *name;     // NULL, or the text of an atom: see wt_name_of.
    uint32_t generation;  // Its place in the order of creation, from 1.
    uint32_t timer_slot;  // In the crowd's timer heap, plus one.
    uint32_t next_condemned;
    uint32_t last_node;     // In its own brain, where it last paused or printed; plus one.
    uint32_t setting_stamp; // Of the last setting in its trace: see moments.c.
    uint32_t told_epoch;    // The crowd's epoch in its last traced turn, plus one.
    uint32_t told_facts;    // The stamp of its facts when the trace last had them.
    uint8_t moments_left;   // Until the next setting.
    bool traced;
    bool condemned; // It is to be taken out or, if `killed`, destroyed when the tick commits.
    bool killed;
} wt_member;

static inline wt_mind *wt_mind_of(const wt_member *member) {
    return wt_heap_root(member->heap);
}

// Starts to fetch what a delivery and a turn read first: the heap's header, the mind and what
// follows.
static inline void wt_prefetch_mind(const wt_member *member) {
    for (size_t offset = 0; offset < 448; offset += 64) {
        WT_PREFETCH((const char *)member->heap + offset);
    }
}

// Its name as an atom, or nil.
static inline wt_term wt_name_of(const wt_member *member) {
    return member->name ? (wt_term)(const void *)member->name - 1 : wt_nil();
}

static inline bool wt_has_ended(const wt_mind *mind) {
    return mind->outcome >= WITS_TICK_FINISHED;
}

typedef enum wt_letter_kind {
    WT_LETTER_EVENT,
    WT_LETTER_MAIL,
    WT_LETTER_FACT_ADDED,
    WT_LETTER_FACT_REMOVED
} wt_letter_kind;

typedef struct wt_letter {
    wits_time due;
    wt_ref next;
    uint16_t kind;
    uint16_t sources;  // Of a fact: the wits_source bits that were added or removed.
    wt_cell content[]; // Then the verb and the sender, which are nil except in mail.
} wt_letter;

static inline wt_term wt_letter_verb(const wt_letter *letter) {
    return wt_after(letter->content);
}

static inline wt_term wt_letter_sender(const wt_letter *letter) {
    return wt_after(wt_letter_verb(letter));
}

static inline size_t wt_letter_size(const wt_letter *letter) {
    wt_term end = letter->kind == WT_LETTER_MAIL ? wt_after(wt_letter_sender(letter))
                                                 : wt_letter_verb(letter) + 2;
    return sizeof *letter + (size_t)(end - letter->content) * sizeof(wt_cell);
}

enum {
    WT_SCRATCH_COUNT = 8
};

typedef struct wt_turn {
    wits_call call;            // First, so that a callback's pointer leads back to the turn.
    int64_t budget;            // Work units left.
    const wt_site *site;       // The call under way, or the last one.
    wt_activation *activation; // The innermost, while its engine runs.
    wt_member *member;
    bool traced;
    bool unusual; // Something below needs attention when the turn ends.
    // The turn is over, because of a fault or a stall. Its budget is gone and no action starts.
    wits_outcome halt;
    bool paused; // A nested brain ran out of budget.
    bool letter_is_claimed;
    bool out_of_memory;
    int64_t forfeit; // The budget that a halt took away.
    wits_time wake;
    wits_time
        next_timer; // The soonest of all turns in this tick, whether their agents sleep or not.
    wits_time sleep;
    wt_ref letters; // Those being read in this tick.
    uint64_t work;

    wits_crowd *crowd;
    const wits_allocator *allocator;
    wt_builder scratch[WT_SCRATCH_COUNT]; // These and `text` are an engine's, between actions.
    wt_buffer text;
    wt_builder given;             // For the core: a copy of what the host passed in,
    wt_builder building;          // the letter, effect or list being put together,
    wt_builder matching;          // bindings,
    wt_builder percepts;          // and the facts of one kind that the agent perceives now.
    wt_builder witnessed;         // A sense's answer, on its way to the trace.
    wt_buffer effects;            // wt_effect records, committed when the tick ends.
    wt_buffer trace;              // The same, for the tracer.
    WT_ARRAY(wt_buffer) outgrown; // Former `effects`, which the host may have views of.
    size_t first_effect;          // Of this turn.
    uint64_t posted;    // Bytes of effects in this turn, which may not pass the agent's cap.
    bool changes_names; // Whether this turn has spawned or killed.
    bool has_wants;     // In the first lane, once a wave is over: whether any lane has.
    wt_wants wants;
    struct {
        const char *code;
        const wits_brain *brain;
        uint32_t node;
        char message[WT_LONGEST_MESSAGE];
    } fault;
} wt_turn;

static inline wt_heap *wt_heap_of(const wt_turn *turn) {
    return turn->member->heap;
}

// Ends the turn and takes the agent out. Only the first fault of a turn is kept.
void wt_fault(wt_turn *turn, const wits_brain *brain, uint32_t node, const char *code,
              const char *format, ...) WT_PRINTF(5, 6);

// Tells the host's log of something that went wrong without taking the agent out.
void wt_warn(wt_turn *turn, const wits_brain *brain, uint32_t node, const char *code,
             const char *format, ...) WT_PRINTF(5, 6);

// Sends mail to the agent that an atom names or, if `to` is nil, to all others. `verb` is an atom,
// or a term with what the engine adds to it. Gives WITS_ERROR_NOT_FOUND for an unknown name.
// `likely` is NULL, or a guess at the receiver's index, which it keeps up to date.
wits_status wt_send(wt_turn *turn, wt_term to, wt_term verb, wt_term content, uint32_t *likely);

// The crowd's facts as the tick began, to read only.
wt_facts wt_shared_facts(const wt_turn *turn);

// Faults for a failed allocation, at the last call made. Returns `status`.
wits_status wt_fault_memory(wt_turn *turn, wits_status status);

// Blocks of the agent's heap. On failure the agent faults, and these give 0.
static inline wt_ref wt_new_block(wt_turn *turn, size_t size) {
    wt_ref ref = 0;
    wits_status status = wt_heap_alloc(wt_heap_of(turn), size, &ref);
    if (WT_UNLIKELY(status != WITS_OK)) {
        wt_fault_memory(turn, status);
    }
    return ref;
}
wt_ref wt_keep_term(wt_turn *turn, wt_term term);
wt_ref wt_keep_values(wt_turn *turn, const wits_value *values, uint32_t count);
void wt_drop_term(wt_heap *heap, wt_ref term);

// The agent's own facts. Without `create`, the store is NULL if it never had any.
wt_facts wt_own_facts(wt_turn *turn, bool create);

// Tells the agent's brains, in its next tick, of a change that they did not make themselves.
wits_status wt_notice(wt_turn *turn, wt_letter_kind kind, wt_term fact, uint32_t sources);

// Adds a source to a fact, with a notice if it is new. On failure a fact with no source is removed.
wits_status wt_give_source(wt_turn *turn, wt_facts facts, wt_fact *fact, uint32_t source);

#endif
