// What an agent holds and is doing, as text for a person.
#include "agent/crowd.h"

void wt_describe_facts(const wt_heap *heap, wt_buffer *out) {
    const wt_fact_store *store = wt_at_or_null(heap, ((const wt_mind *)wt_heap_root(heap))->facts);
    wt_ref first = store ? store->all.first : 0;
    wt_buffer_add_string(out, first ? "facts:\n" : "facts: none\n");
    for (const wt_fact *fact = wt_at_or_null(heap, first); fact;
         fact = wt_at_or_null(heap, fact->links[0].later)) {
        wt_buffer_add_string(out, "  ");
        wits_value_print(wt_value_of(wt_fact_literal(fact)), wt_buffer_sink(out));
        wt_buffer_add_string(out, "\n");
    }
}

static void add_activation(wt_activation *activation, wt_buffer *out) {
    if (activation->brain->engine->describe) {
        activation->brain->engine->describe(activation, out);
    }
    for (wt_action *action = wt_first_action(activation); action;
         action = wt_next_action(activation, action)) {
        wt_buffer_printf(out, "running %s\n", wt_site_of(activation, action)->target->word.name);
        wt_activation child = wt_child_activation(activation, action);
        if (child.brain) {
            add_activation(&child, out);
        }
    }
}

wits_status wits_agent_describe(wits_agent agent, wits_sink sink) {
    wits_status status = sink.write ? wt_check_idle(agent) : WITS_ERROR_ARGUMENT;
    if (status != WITS_OK) {
        return status;
    }
    const wt_member *member = wt_member_of(agent);
    wt_buffer text = wt_buffer_make(&agent.crowd->runtime->allocator);
    wt_activation root = wt_root_activation(NULL, member);
    if (!member->brain->engine->describe) {
        wt_describe_facts(member->heap, &text);
    }
    add_activation(&root, &text);
    return wt_buffer_pour(&text, sink);
}

wits_status wits_agent_machine(wits_agent agent, wits_machine *machine) {
    wt_visit visit;
    wits_status status = machine ? wt_check_idle(agent) : WITS_ERROR_ARGUMENT;
    if (status == WITS_OK && !wt_member_of(agent)->brain->engine->inspect) {
        return WITS_ERROR_NOT_FOUND;
    }
    if (status != WITS_OK || (status = wt_enter(agent, &visit)) != WITS_OK) {
        return status;
    }
    wt_builder *out = &visit.turn->scratch[WT_SCRATCH_COUNT - 1];
    wt_activation root = wt_root_activation(visit.turn, visit.turn->member);
    wt_builder_clear(out);
    root.brain->engine->inspect(&root, out);
    if (out->status == WITS_OK) {
        *machine =
            (wits_machine){.states = wt_value_of(wt_field(out->cells, "states")),
                           .data = wt_value_of(wt_field(out->cells, "data")),
                           .lessons = wt_value_of(wt_field(out->cells, "lessons")),
                           .next_due = (wits_time)wt_bits_or(wt_field(out->cells, "due"), 0)};
    }
    return wt_leave(visit, out->status);
}
