// The layout of an agent's state.
#include "engines/posh/run.h"

enum {
    LEAST_STEP_LIMIT = 1000
};

typedef struct layout {
    uint32_t *slot_of_node;
    uint32_t used;
} layout;

static uint32_t add_slot(layout *slots, uint32_t node, bool needed) {
    return needed ? (slots->slot_of_node[node] = slots->used++) : 0;
}

static uint32_t stack_depth(const posh_plan *plan, const posh_rule *drive) {
    const posh_element *target = drive->call.element;
    if (plan->dialect == POSH_CLASSIC) {
        return target != NULL;
    }
    // In pogamut an action has a frame too.
    return (target ? target->depth : 0) + (plan->dialect == POSH_POGAMUT);
}

void wt_posh_lay_out_state(posh_plan *plan, wt_loader *loader) {
    uint32_t node_count = loader->brain->nodes.count;
    layout slots = {WT_NEW(loader->region, uint32_t, node_count), 0};
    if (!slots.slot_of_node) {
        return;
    }
    memset(slots.slot_of_node, 0xFF, node_count * sizeof *slots.slot_of_node);
    for (uint32_t i = 0; i <= plan->element_count; i++) {
        posh_element *element = posh_element_at(plan, i);
        element->slot =
            add_slot(&slots, element->node, i ? element->timeout > 0 : plan->counts_cycles);
        for (uint32_t n = 0; n < element->rule_count; n++) {
            posh_rule *rule = &element->rules[n];
            bool counts_tries = rule->retries && plan->dialect == POSH_CLASSIC;
            rule->slot = add_slot(&slots, rule->node, rule->gap || counts_tries);
        }
    }
    for (uint32_t i = 0; i < plan->root.rule_count; i++) {
        posh_rule *drive = &plan->root.rules[i];
        drive->stack_depth = stack_depth(plan, drive);
        drive->stack_slot = slots.used;
        slots.used += 1 + drive->stack_depth;
    }
    plan->slot_of_node = slots.slot_of_node;
    // A long pattern of instant actions is no stall, so the limit grows with the plan.
    plan->step_limit = LEAST_STEP_LIMIT + 8 * node_count;
    loader->brain->state_size = (uint32_t)(sizeof(posh_state) + slots.used * sizeof(uint64_t));
}
