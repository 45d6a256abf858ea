// The tree of activations, as the rest of the core walks it.
#ifndef WT_ACTIVATION_H
#define WT_ACTIVATION_H

#include "agent/engine.h"

// The `owner` of an action that a reload has carried into the new brain, so it must not stop.
#define WT_CARRIED_OVER (WITS_NONE - 1)

static inline wt_activation wt_root_activation(wt_turn *turn, const wt_member *member) {
    const wt_mind *mind = wt_mind_of(member);
    return (wt_activation){.turn = turn,
                           .brain = member->brain,
                           .heap = member->heap,
                           .record = wt_at(member->heap, mind->root),
                           .args = mind->args};
}

static inline const wt_site *wt_site_of(const wt_activation *activation, const wt_action *action) {
    return activation->brain->sites.items[action->node];
}

// The activation of the brain that `action` calls. Its brain is NULL if the action is the host's.
wt_activation wt_child_activation(const wt_activation *activation, wt_action *action);

// The arguments that the action started with. `args` has room for WITS_MAX_ARGS.
uint32_t wt_action_args(const wt_activation *activation, const wt_action *action, wits_value *args);

// Links a new action first among the open ones, without calling the host.
wt_action *wt_open_action(wt_activation *activation, const wt_site *site, const wits_value *args,
                          uint32_t count);

// Stops what is open, and leaves the state as new.
void wt_reset_activation(wt_activation *activation, wits_stop_reason reason);

// These go through the whole tree, outermost first.
void wt_offer_letter(wt_activation *activation, const wt_letter *letter);
void wt_announce_restored(wt_activation *activation);

#endif
