// An agent's state by name, so that it loads into an edited plan.
#include "engines/posh/run.h"

// The node of what a frame is at: its step or its item. WITS_NONE past the end of a pattern.
static uint32_t node_at(const posh_element *element, uint32_t position) {
    if (!element || position >= posh_call_count(element)) {
        return WITS_NONE;
    }
    return element->rule_count ? element->rules[position].node
                               : element->items[position].call.site.node;
}

static void save_node(const wt_activation *activation, uint32_t node, wt_builder *out) {
    wt_build_string(out, node == WITS_NONE ? "" : activation->brain->nodes.items[node].id);
}

// stack(Drive, frame(Call, At, Phase)...)
static void save_stack(const wt_activation *activation, const posh_rule *drive, wt_builder *out) {
    const posh_plan *plan = activation->brain->program;
    const posh_stack *stack = posh_stack_of(wt_state(activation), drive);
    if (stack->depth == 0) {
        return;
    }
    uint32_t mark = wt_build_compound(out, "stack");
    save_node(activation, drive->node, out);
    for (const posh_frame *frame = stack->frames; frame < stack->frames + stack->depth; frame++) {
        const posh_element *element = plan->calls[frame->call]->element;
        bool has_place = element && (element->kind == POSH_PATTERN || frame->phase > 0);
        uint32_t entry = wt_build_compound(out, "frame");
        save_node(activation, frame->call, out);
        save_node(activation, has_place ? node_at(element, frame->position) : WITS_NONE, out);
        wt_build_number(out, frame->phase);
        wt_build_end(out, entry);
    }
    wt_build_end(out, mark);
}

void wt_posh_save(const wt_activation *activation, wt_builder *out) {
    const posh_plan *plan = activation->brain->program;
    const posh_state *state = wt_state(activation);
    uint32_t record = wt_build_compound(out, "posh");
    if (state->drive) {
        uint32_t node = plan->root.rules[state->drive - 1].node;
        wt_build_text_field(out, "drive", activation->brain->nodes.items[node].id);
    }
    wt_build_count_field(out, "unfinished", state->unfinished);
    wt_build_count_field(out, "steps", state->steps);
    for (uint32_t node = 0; node < activation->brain->nodes.count; node++) {
        uint32_t slot = plan->slot_of_node[node];
        if (slot != WITS_NONE && state->slots[slot]) {
            uint32_t mark = wt_build_compound(out, "slot");
            save_node(activation, node, out);
            wt_build_bits(out, state->slots[slot]);
            wt_build_end(out, mark);
        }
    }
    for (uint32_t i = 0; i < plan->root.rule_count; i++) {
        save_stack(activation, &plan->root.rules[i], out);
    }
    wt_build_end(out, record);
}

static uint32_t find_node(const wt_activation *activation, wt_term id) {
    return wits_brain_find_node(activation->brain, wt_text_or(id, ""));
}

static const posh_rule *find_drive(const wt_activation *activation, wt_term id) {
    const posh_element *root = &((const posh_plan *)activation->brain->program)->root;
    uint32_t node = find_node(activation, id);
    // Nodes are numbered in written order.
    uint32_t low = 0;
    for (uint32_t high = root->rule_count - 1; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (root->rules[middle].node < node) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return root->rules[low].node == node ? &root->rules[low] : NULL;
}

// Whether calls lead from one element to another. `queue` and `seen` have room for them all.
static bool search(const posh_plan *plan, const posh_element *from, const posh_element *to,
                   uint32_t *queue, uint32_t *seen) {
    uint32_t count = 0;
    queue[count++] = (uint32_t)(from - plan->elements);
    seen[queue[0]] = true;
    for (uint32_t next = 0; next < count; next++) {
        const posh_element *element = &plan->elements[queue[next]];
        for (uint32_t i = 0; i < posh_call_count(element); i++) {
            const posh_element *callee = posh_call_at(element, i)->element;
            if (callee == to) {
                return true;
            }
            if (callee && !seen[callee - plan->elements]) {
                seen[callee - plan->elements] = true;
                queue[count++] = (uint32_t)(callee - plan->elements);
            }
        }
    }
    return false;
}

// A classic cursor has no callers to vouch for it, and could stay for ever where it was left.
static bool can_reach(wt_activation *activation, const posh_rule *drive, const posh_call *call) {
    const posh_plan *plan = activation->brain->program;
    const posh_element *target = drive->call.element;
    if (call == &drive->call || call->caller == target) {
        return true;
    }
    const wits_allocator *allocator = activation->turn->allocator;
    size_t size = 2 * sizeof(uint32_t) * plan->element_count;
    uint32_t *room = wt_alloc(allocator, size);
    if (!room) {
        wt_fault_memory(activation->turn, WITS_ERROR_MEMORY);
        return false;
    }
    memset(room, 0, size);
    bool found = search(plan, target, call->caller, room, room + plan->element_count);
    wt_free(allocator, room, size);
    return found;
}

static bool load_position(const wt_activation *activation, const posh_element *element, wt_term at,
                          posh_frame *frame) {
    const posh_plan *plan = activation->brain->program;
    if (!element || (element->kind != POSH_PATTERN && frame->phase == 0)) {
        return true;
    }
    uint32_t node = find_node(activation, at);
    while (frame->position < posh_call_count(element) &&
           node_at(element, frame->position) != node) {
        frame->position++;
    }
    bool was_past_end = element->kind == POSH_PATTERN && !wt_text_or(at, "")[0];
    return frame->position < posh_call_count(element) ||
           (was_past_end && plan->dialect == POSH_POGAMUT);
}

// Pushes a saved frame, unless the plan can no longer come to it from the frame below.
static bool load_frame(wt_activation *activation, const posh_rule *drive, wt_term saved) {
    const posh_plan *plan = activation->brain->program;
    posh_stack *stack = posh_stack_of(wt_state(activation), drive);
    bool pogamut = plan->dialect == POSH_POGAMUT;
    posh_frame frame = {.call = find_node(activation, wt_arg(saved, 0)),
                        .phase = pogamut ? (uint16_t)(wt_count_or(wt_arg(saved, 2), 0) & 3) : 0};
    const posh_call *call = frame.call == WITS_NONE ? NULL : plan->calls[frame.call];
    if (!call || stack->depth == drive->stack_depth || (!call->element && !pogamut)) {
        return false;
    }
    bool follows = stack->depth
                       ? call->caller == plan->calls[stack->frames[stack->depth - 1].call]->element
                   : plan->dialect == POSH_CLASSIC ? can_reach(activation, drive, call)
                                                   : call == &drive->call;
    if (!follows || !load_position(activation, call->element, wt_arg(saved, 1), &frame)) {
        return false;
    }
    stack->frames[stack->depth++] = frame;
    return true;
}

static void load_stack(wt_activation *activation, wt_term saved, wt_restore *restore) {
    const posh_rule *drive = find_drive(activation, wt_arg(saved, 0));
    for (uint32_t i = 1; i < wt_arity(saved); i++) {
        wt_term frame = wt_arg(saved, i);
        if (!drive || !load_frame(activation, drive, frame)) {
            const char *at = wt_text_or(wt_arg(frame, 1), "");
            wt_report_node(
                restore->log, WITS_NOTE, activation->brain, drive ? drive->node : WITS_NONE,
                "place-reset", "'%s' loses its place, as the way to '%s' is gone",
                wt_text_or(wt_arg(saved, 0), ""), at[0] ? at : wt_text_or(wt_arg(frame, 0), ""));
            return;
        }
    }
}

static void load_slot(wt_activation *activation, wt_term saved, wt_restore *restore) {
    const posh_plan *plan = activation->brain->program;
    uint32_t node = find_node(activation, wt_arg(saved, 0));
    if (node != WITS_NONE && plan->slot_of_node[node] != WITS_NONE) {
        posh_state *state = wt_state(activation);
        state->slots[plan->slot_of_node[node]] = wt_bits_or(wt_arg(saved, 1), 0);
    } else {
        wt_report_node(restore->log, WITS_NOTE, activation->brain, node, "timer-dropped",
                       "the time or count of '%s' does not carry over, as it has none now",
                       wt_text_or(wt_arg(saved, 0), ""));
    }
}

void wt_posh_load(wt_activation *activation, wt_term saved, wt_restore *restore) {
    const posh_plan *plan = activation->brain->program;
    posh_state *state = wt_state(activation);
    const posh_rule *drive = find_drive(activation, wt_field(saved, "drive"));
    if (drive) {
        state->drive = (uint16_t)(drive - plan->root.rules + 1);
        state->unfinished = wt_count_or(wt_field(saved, "unfinished"), 0) != 0;
    }
    state->steps = WT_MIN(wt_count_or(wt_field(saved, "steps"), 0), 2 * plan->step_limit);
    wt_term entry = wt_first_arg(saved);
    for (uint32_t left = wt_arity(saved); left > 0; left--, entry = wt_after(entry)) {
        if (wt_is_named(entry, "stack")) {
            load_stack(activation, entry, restore);
        } else if (wt_is_named(entry, "slot")) {
            load_slot(activation, entry, restore);
        }
    }
}
