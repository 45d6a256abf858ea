// What copies, saves and reloading share. A save is terms with named fields: see docs/formats.md.
#ifndef WT_SNAPSHOT_H
#define WT_SNAPSHOT_H

#include "agent/crowd.h"

// Appends one term with all of a member's state. For a reload, each open action also says where it
// lies in the member's heap.
void wt_encode_member(const wt_member *member, bool for_reload, wt_builder *out);

typedef struct wt_carried_action {
    wt_ref old;
    const wt_action *copy;
} wt_carried_action;

typedef struct wt_decoding {
    wt_restore restore; // First, so that an engine's pointer leads back to the whole.
    wits_crowd *crowd;
    bool for_reload;
    WT_ARRAY(wt_carried_action) carried; // For a reload: those that the new brain took over.
} wt_decoding;

// Makes a member from such a term, outside any roster, with the brain and limits of `def`.
wits_status wt_decode_member(wt_decoding *decoding, wt_term saved, wits_agent_def def,
                             wt_member *member);

// The brain and the limits that the host gave a live agent.
wits_agent_def wt_def_of_member(const wt_member *member);

// Exchanges their heaps and brains.
void wt_swap_minds(wt_member *a, wt_member *b);

// Like wt_check_idle, but they also refuse an agent that runs on Duktape, and tell the log why.
wits_status wt_check_snapshots(wits_agent agent);
wits_status wt_check_crowd_snapshots(wits_crowd *crowd);

// Calls the `restored` hooks, and schedules anew.
void wt_agent_went_back(wits_agent agent);
void wt_crowd_went_back(wits_crowd *crowd);

// Give `to` the heap and brain, or all that a copy of a crowd holds. Failure changes nothing.
wits_status wt_assign_mind(wt_member *to, const wt_member *from);
wits_status wt_assign_roster(wt_roster *to, const wt_roster *from, const wits_allocator *allocator);

// Frees `roster` and moves `with` into it. Agents that are in both stay traced if they were.
void wt_replace_roster(wt_roster *roster, wt_roster *with, const wits_allocator *allocator);

#endif
