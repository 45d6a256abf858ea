// Brains of one engine that run in one agent at once. Each must hear what the others do to its
// facts.
#include "agent/activation.h"

// Goes through the tree from `at`, outermost first, and shows `letter` to each if there is one.
static uint32_t visit_kin(const wt_activation *self, wt_activation *at, const wt_letter *letter) {
    uint32_t count = at->brain->engine == self->brain->engine && at->record != self->record;
    if (count && letter) {
        at->brain->engine->receive(at, letter);
    }
    for (wt_action *action = at->brain->height ? wt_first_action(at) : NULL; action;
         action = wt_next_action(at, action)) {
        wt_activation child = wt_child_activation(at, action);
        count += child.brain ? visit_kin(self, &child, letter) : 0;
    }
    return count;
}

bool wt_has_kin(const wt_activation *activation) {
    if (activation->depth + activation->brain->height == 0) {
        return false;
    }
    wt_activation root = wt_root_activation(activation->turn, activation->turn->member);
    return visit_kin(activation, &root, NULL) > 0;
}

void wt_notify_kin(wt_activation *activation, wt_letter_kind kind, wt_term fact) {
    wt_turn *turn = activation->turn;
    wt_builder *out = &turn->building;
    wt_builder_clear(out);
    wt_build_cells(out, sizeof(wt_letter) / sizeof(wt_cell));
    wt_build_term(out, fact);
    wt_build_term(out, wt_nil());
    wt_build_term(out, wt_nil());
    if (wt_fault_memory(turn, out->status) != WITS_OK) {
        return;
    }
    const wt_letter header = {.kind = (uint16_t)kind};
    wt_activation root = wt_root_activation(turn, turn->member);
    visit_kin(activation, &root, memcpy(out->cells, &header, sizeof header));
    // Some of them may have had their share of this tick.
    wt_wake_at(activation, wt_now(activation));
}
