// Saving and loading an agent's state. docs/formats.md describes the terms.
//
// The machine trusts its state, so a load accepts only what the machine could have made. Whatever
// can be worked out, such as counts and links, is worked out and not saved.
#ifndef WT_BDI_SAVED_H
#define WT_BDI_SAVED_H

#include "base/names.h"
#include "engines/bdi/machine.h"
#include "logic/bindings_save.h"
#include "logic/fields.h"

typedef struct bdi_saving {
    bdi_machine *m;
    wt_builder *out;
    WT_ARRAY(const bdi_clause *) clauses; // Those that the save mentions, by their number in it.
    wt_names numbers;                     // The same, by the bytes of their ids.
} bdi_saving;

typedef struct bdi_saved_clause {
    uint32_t id;      // 0 if the brain has it no longer, or not as it was.
    uint32_t depth;   // Of a sub-plan that the agent added.
    const char *name; // For reports.
} bdi_saved_clause;

// A function that takes one and returns false has met damage, or else has faulted for memory.
typedef struct bdi_loading {
    bdi_machine *m;
    wt_restore *restore;
    bool edited; // The brain, or the way that code is compiled, is not as it was.
    WT_ARRAY(bdi_saved_clause) clauses;
    wt_names intentions; // Their refs, by the bytes of their ids.

    // Of the intention being loaded.
    wt_bindings_map map;
    wt_bindings_mark floor; // No later mark may lie below this, since what is there is in use.
} bdi_loading;

// Faults for any failure but damage.
static inline bool bdi_loaded(bdi_machine *m, wits_status status) {
    return status != WITS_ERROR_INPUT && bdi_check(m, status);
}

// Takes the next mark in the bindings, if it is one and undoes nothing that is in use.
static inline bool bdi_take_mark(bdi_loading *from, wt_bindings_mark mark) {
    bool fits = wt_map_has_mark(&from->map, mark) && mark.top >= from->floor.top &&
                mark.bound >= from->floor.bound;
    from->floor = mark;
    return fits;
}

// Takes a term in the bindings into use, if there is one.
static inline bool bdi_take_term(bdi_loading *from, uint32_t position) {
    from->floor.top = WT_MAX(from->floor.top, position + 1);
    return wt_map_has_term(&from->map, position);
}

// saved.c
void wt_bdi_save(const wt_activation *activation, wt_builder *out);
void wt_bdi_load(wt_activation *activation, wt_term saved, wt_restore *restore);

// A block gets the capacity that it had, so that the agent reaches its cap when it would have.
void wt_bdi_save_capacity(wt_builder *out, const char *name, const bdi_block *block);
bool wt_bdi_load_capacity(bdi_machine *m, wt_term capacity, bdi_block *block, size_t item_size);

// saved_clauses.c

// Numbers the clauses that the agent added or removed. The table goes last, when all are numbered.
void wt_bdi_list_own_clauses(bdi_saving *to);
void wt_bdi_save_clause_field(bdi_saving *to, const char *name, uint32_t id);
void wt_bdi_save_clauses(bdi_saving *to);

bool wt_bdi_load_clauses(bdi_loading *from, wt_term list);
void wt_bdi_release_saved_clauses(const bdi_loading *from);
// NULL if there is no such number.
const bdi_saved_clause *wt_bdi_saved_clause(const bdi_loading *from, wt_term number);

// saved_frames.c
void wt_bdi_save_frames(bdi_saving *to, const bdi_intention *intention);

// Loads the frames of the intention in focus. If one's plan has changed, `*changed` is that plan,
// and the top frame is its event again; or there are none, if the intention cannot go on.
bool wt_bdi_load_frames(bdi_loading *from, wt_term list, const bdi_saved_clause **changed);

// saved_initial.c
void wt_bdi_save_initial(const bdi_machine *m, wt_builder *out);
bool wt_bdi_has_initial_goal(const bdi_program *program, uint32_t mark);

// Adopts the beliefs and goals that an edit has added, and drops the beliefs that it has removed.
bool wt_bdi_follow_initial(bdi_loading *from, wt_term saved);

// saved_intentions.c
void wt_bdi_save_intentions(bdi_saving *to);
bool wt_bdi_load_intentions(bdi_loading *from, wt_term list);

// saved_job.c, for the job of the intention in focus.
void wt_bdi_save_job(bdi_saving *to);
bool wt_bdi_load_job(bdi_loading *from, wt_term saved);

#endif
