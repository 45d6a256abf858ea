// A pass that runs out of budget waits in the agent's heap as one term, which is also its save.
// It holds no bindings: the join finds its way back by the order of the facts that it stood on.
#include "engines/rules/pass.h"
#include "logic/fields.h"

static void build_join(const rules_pass *pass, wt_builder *out) {
    uint32_t number = 0;
    for (const rules_clause *clause = pass->program->steps[pass->step].clauses;
         clause != pass->clause; clause = clause->next) {
        number++;
    }
    wt_build_count_field(out, "clause", number);
    wt_build_count_field(out, "goal", pass->paused_goal);
    wt_build_count_field(out, "matched", pass->step_fired);
    wt_build_count_field(out, "learned", pass->step_learned);
    wt_list_field list = wt_build_list_field(out, "path");
    for (const rules_goal *goal = pass->clause->goals;
         goal->kind < RULES_REFUTE && goal->index <= pass->paused_goal;) {
        if (goal->kind == RULES_MATCH) {
            wt_build_item(out);
            uint32_t mark = wt_build_compound(out, "at");
            wt_build_number(out, goal->index);
            wt_build_number(out, pass->places[goal->index].source);
            wt_build_bits(out, (uint64_t)pass->places[goal->index].order);
            wt_build_end(out, mark);
        }
        goal = pass->paused_goal < goal->inner_end ? goal->inner : goal->next;
    }
    wt_build_end_list_field(out, list);
}

static void build_orders(const rules_pass *pass, wt_builder *out) {
    const wt_cell *calls = pass->turn->scratch[RULES_SCRATCH_CALLS].cells;
    wt_list_field list = wt_build_list_field(out, "orders");
    for (uint32_t group = 0; group < pass->program->group_count; group++) {
        const rules_order *order = &pass->orders[group];
        if (order->command) {
            wt_build_item(out);
            uint32_t mark = wt_build_compound(out, "order");
            wt_build_number(out, order->command->index);
            wt_build_number(out, order->priority);
            wt_build_number(out, order->rank);
            wt_build_term(out, calls + order->call);
            wt_build_end(out, mark);
        }
    }
    wt_build_end_list_field(out, list);
}

void wt_rules_pause(rules_pass *pass) {
    wt_builder *out = &pass->turn->scratch[RULES_SCRATCH_TERM];
    wt_builder_clear(out);
    uint32_t mark = wt_build_compound(out, "pass");
    wt_build_count_field(out, "step", pass->step);
    wt_build_count_field(out, "fired", pass->any_fired);
    if (pass->clause) {
        build_join(pass, out);
    }
    wt_list_field list = wt_build_list_field(out, "marks");
    for (uint32_t step = 0; step < pass->program->step_count; step++) {
        if (pass->marks[step]) {
            wt_build_item(out);
            wt_build_number(out, step);
        }
    }
    wt_build_end_list_field(out, list);
    list = wt_build_list_field(out, "recent");
    for (uint32_t i = 0; i < pass->recent_count; i++) {
        wt_build_item(out);
        wt_build_term(out, pass->recent[i]);
    }
    wt_build_end_list_field(out, list);
    build_orders(pass, out);
    wt_build_end(out, mark);
    if (wt_fault_memory(pass->turn, out->status) == WITS_OK) {
        ((rules_state *)wt_state(pass->activation))->paused = wt_keep_term(pass->turn, out->cells);
    }
}

// The term may have come from a file, so these pass over whatever does not fit.
static void read_join(rules_pass *pass, wt_term paused) {
    uint32_t number = wt_count_or(wt_field(paused, "clause"), WITS_NONE);
    const rules_clause *clause = pass->program->steps[pass->step].clauses;
    for (; clause && number > 0; number--) {
        clause = clause->next;
    }
    pass->clause = clause;
    pass->resuming = clause != NULL;
    pass->paused_goal = wt_count_or(wt_field(paused, "goal"), 0);
    pass->step_fired = wt_count_or(wt_field(paused, "matched"), 0) != 0;
    pass->step_learned = wt_count_or(wt_field(paused, "learned"), 0) != 0;
    memset(pass->places, 0, sizeof pass->places);
    for (wt_term at = wt_field(paused, "path"); wt_is(at, WT_CONS); at = wt_rest(at)) {
        wt_term place = wt_first(at);
        pass->places[wt_count_or(wt_arg(place, 0), 0) % RULES_MOST_GOALS] = (rules_place){
            wt_count_or(wt_arg(place, 1), 0), (int64_t)wt_bits_or(wt_arg(place, 2), 0)};
    }
}

static void read_order(rules_pass *pass, wt_term saved) {
    wt_builder *calls = &pass->turn->scratch[RULES_SCRATCH_CALLS];
    uint32_t index = wt_count_or(wt_arg(saved, 0), WITS_NONE);
    wt_term call = wt_arg(saved, 3);
    if (index >= pass->program->command_count || wt_arity(call) > WITS_MAX_ARGS) {
        return;
    }
    rules_order order = {pass->program->commands[index], wt_number_of(wt_arg(saved, 1)),
                         wt_count_or(wt_arg(saved, 2), 0), calls->count};
    wt_build_term(calls, call);
    if (wt_fault_memory(pass->turn, calls->status) == WITS_OK) {
        pass->orders[order.command->group] = order;
    }
}

static void read_recent(rules_pass *pass, wt_term fact) {
    if (pass->recent_count < RULES_FEW_CONCLUSIONS &&
        wt_size(fact) <= RULES_FEW_CELLS - pass->recent_size) {
        pass->recent[pass->recent_count++] =
            memcpy(pass->recent_cells + pass->recent_size, fact, wt_bytes(fact));
        pass->recent_size += wt_size(fact);
    }
}

void wt_rules_resume(rules_pass *pass) {
    rules_state *state = wt_state(pass->activation);
    wt_term paused = wt_at(pass->activation->heap, state->paused);
    uint32_t step_count = pass->program->step_count;
    pass->step = wt_count_or(wt_field(paused, "step"), 0);
    pass->any_fired = wt_count_or(wt_field(paused, "fired"), 0) != 0;
    if (pass->step < step_count) {
        read_join(pass, paused);
    }
    for (wt_term at = wt_field(paused, "marks"); wt_is(at, WT_CONS); at = wt_rest(at)) {
        uint32_t step = wt_count_or(wt_first(at), WITS_NONE);
        if (step < step_count && step != pass->step) {
            pass->marks[step] = true;
        }
    }
    for (wt_term at = wt_field(paused, "recent"); wt_is(at, WT_CONS); at = wt_rest(at)) {
        read_recent(pass, wt_first(at));
    }
    for (wt_term at = wt_field(paused, "orders"); wt_is(at, WT_CONS); at = wt_rest(at)) {
        read_order(pass, wt_first(at));
    }
    wt_drop_term(pass->activation->heap, state->paused);
    state->paused = 0;
}

void wt_rules_save(const wt_activation *activation, wt_builder *out) {
    const rules_state *state = wt_state(activation);
    const rules_program *program = activation->brain->program;
    uint32_t mark = wt_build_compound(out, "rules");
    if (state->paused) {
        wt_build_bits_field(out, "program", program->signature);
        wt_build_term_field(out, "paused", wt_at(activation->heap, state->paused));
    }
    if (state->spilled) {
        uint32_t field = wt_build_compound(out, "concluded");
        wt_facts_save(rules_spilled(activation), out);
        wt_build_end(out, field);
    }
    wt_build_end(out, mark);
}

void wt_rules_load(wt_activation *activation, wt_term saved, wt_restore *restore) {
    rules_state *state = wt_state(activation);
    const rules_program *program = activation->brain->program;
    wt_term paused = wt_field(saved, "paused");
    wt_term concluded = wt_field(saved, "concluded");
    if (wt_is(paused, WT_NIL)) {
        return;
    }
    if (wt_bits_or(wt_field(saved, "program"), 0) != program->signature) {
        wt_report_node(restore->log, WITS_NOTE, activation->brain, WITS_NONE, "pass-restarted",
                       "the pass that was under way starts again, as the rules have changed");
        return;
    }
    state->paused = wt_keep_term(activation->turn, paused);
    if (!wt_is(concluded, WT_NIL) && wt_rules_make_spilled(activation).store) {
        wits_status status = wt_facts_load(rules_spilled(activation), concluded);
        if (status == WITS_ERROR_INPUT) {
            restore->status = status;
        } else {
            wt_fault_memory(activation->turn, status);
        }
    }
}

void wt_rules_end(wt_activation *activation) {
    wt_drop_term(activation->heap, ((rules_state *)wt_state(activation))->paused);
    wt_rules_forget_spilled(activation);
}
