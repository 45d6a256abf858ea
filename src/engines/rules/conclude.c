// What a rule does when its conditions hold. The first few conclusions of a pass lie in a plain
// array, and any more in a fact store of their own, where they are indexed and count as memory.
#include "agent/services.h"
#include "engines/rules/pass.h"

WT_INLINE wt_term filling(const rules_pass *pass, const rules_term *term) {
    static const wt_cell anything[] = {WT_CELL(WT_VARIABLE, WT_ANY_VARIABLE, 1)};
    return term->kind == RULES_BOUND && !term->repeats ? pass->variables[term->slot]
           : term->kind == RULES_CONSTANT              ? term->cells
                                                       : anything;
}

static size_t measure(const rules_pass *pass, const rules_term *term) {
    size_t size = term->arity ? 1 + term->name_size : wt_size(filling(pass, term));
    for (uint32_t i = 0; i < term->arity; i++) {
        size += measure(pass, &term->args[i]);
    }
    return size;
}

WT_INLINE wt_cell *append(wt_cell *to, const wt_cell *end, wt_term term) {
    if (wt_is_number(term) && to < end) {
        *to = *term;
        return to + 1;
    }
    uint32_t size = wt_size(term);
    if (WT_UNLIKELY(size > (size_t)(end - to))) {
        return NULL;
    }
    wt_copy_cells(to, term, size);
    return to + size;
}

wt_cell *wt_rules_write_term(const rules_pass *pass, const rules_term *term, wt_cell *to,
                             const wt_cell *end) {
    if (term->arity == 0) {
        return append(to, end, filling(pass, term));
    }
    if (WT_UNLIKELY(term->name_size >= (size_t)(end - to))) {
        return NULL;
    }
    wt_copy_cells(to + 1, term->cells, term->name_size);
    wt_cell *at = to + 1 + term->name_size;
    for (const rules_term *arg = term->args, *stop = arg + term->arity; arg < stop; arg++) {
        at = WT_UNLIKELY(arg->arity) ? wt_rules_write_term(pass, arg, at, end)
                                     : append(at, end, filling(pass, arg));
        if (WT_UNLIKELY(!at)) {
            return NULL;
        }
    }
    *to = WT_CELL(WT_COMPOUND, term->arity, at - to);
    return at;
}

// Returns where it starts, or NULL after a fault. It is measured only if it does not fit.
static wt_term build(rules_pass *pass, const rules_term *term, wt_builder *out) {
    for (;;) {
        wt_cell *start = out->cells ? out->cells + out->count : NULL;
        const wt_cell *end =
            start ? wt_rules_write_term(pass, term, start, out->cells + out->capacity) : NULL;
        if (WT_LIKELY(end)) {
            out->count += (uint32_t)(end - start);
            return start;
        }
        if (!wt_builder_grow(out, measure(pass, term))) {
            wt_fault_memory(pass->turn, out->status);
            return NULL;
        }
    }
}

wt_term wt_rules_build_term(rules_pass *pass, const rules_term *term) {
    wt_builder *out = &pass->turn->scratch[RULES_SCRATCH_TERM];
    wt_builder_clear(out);
    return build(pass, term, out);
}

wt_facts wt_rules_make_spilled(wt_activation *activation) {
    rules_state *state = wt_state(activation);
    if (!state->spilled &&
        (state->spilled = wt_new_block(activation->turn, sizeof(wt_fact_store)))) {
        memset(wt_at(activation->heap, state->spilled), 0, sizeof(wt_fact_store));
    }
    return rules_spilled(activation);
}

void wt_rules_forget_spilled(wt_activation *activation) {
    rules_state *state = wt_state(activation);
    wt_facts facts = rules_spilled(activation);
    if (!facts.store) {
        return;
    }
    wt_facts_free(facts);
    wt_heap_free(facts.heap, state->spilled, sizeof *facts.store);
    state->spilled = 0;
}

static bool is_recent(const rules_pass *pass, wt_term fact) {
    for (uint32_t i = 0; i < pass->recent_count; i++) {
        if (wt_equal(pass->recent[i], fact)) {
            return true;
        }
    }
    return false;
}

// Both return the fact if it is news.
static WT_NOINLINE wt_term add_to_store(rules_pass *pass, const rules_term *term) {
    wt_term literal = wt_rules_build_term(pass, term);
    if (!literal || is_recent(pass, literal)) {
        return NULL;
    }
    wt_facts facts = wt_rules_make_spilled(pass->activation);
    wt_fact *fact = NULL;
    if (!facts.store ||
        wt_fault_memory(pass->turn, wt_facts_add(facts, literal, false, &fact)) != WITS_OK ||
        fact->sources) {
        return NULL;
    }
    fact->sources = WITS_SOURCE_SELF;
    return wt_fact_literal(fact);
}

static wt_term add_fact(rules_pass *pass, const rules_term *term) {
    const rules_state *state = wt_state(pass->activation);
    wt_cell *fact = pass->recent_cells + pass->recent_size;
    const wt_cell *end =
        pass->recent_count < RULES_FEW_CONCLUSIONS && !state->spilled
            ? wt_rules_write_term(pass, term, fact, pass->recent_cells + RULES_FEW_CELLS)
            : NULL;
    if (WT_UNLIKELY(!end)) {
        return add_to_store(pass, term);
    }
    if (is_recent(pass, fact)) {
        return NULL;
    }
    pass->recent_size += (uint32_t)(end - fact);
    return pass->recent[pass->recent_count++] = fact;
}

static WT_COLD void print_arguments(wt_turn *turn, wt_term fact) {
    if (!wt_can_say(turn)) {
        return;
    }
    wt_buffer *text = &turn->text;
    wt_buffer_clear(text);
    wt_term arg = wt_first_arg(fact);
    for (uint32_t i = 0; i < wt_arity(fact); i++, arg = wt_after(arg)) {
        wt_buffer_add_string(text, i ? " " : "");
        if (wt_is(arg, WT_STRING)) {
            wt_buffer_add(text, wt_text_of(arg), wt_length_of(arg));
        } else {
            wits_value_print(wt_value_of(arg), wt_buffer_sink(text));
        }
    }
    const char *line = wt_buffer_text(text);
    if (text->failed) {
        wt_fault_memory(turn, WITS_ERROR_MEMORY);
    } else {
        wt_say(turn, WITS_LEVEL_INFO, line, text->size);
    }
}

static WT_COLD void refuse_priority(rules_pass *pass, uint32_t node, wt_term priority) {
    char storage[128];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wits_value_print(wt_value_of(priority), wt_buffer_sink(&text));
    wt_fault(pass->turn, pass->activation->brain, node, "bad-priority",
             "a priority must be a number, but this one is %s", wt_buffer_text(&text));
}

static WT_COLD void trace_outranked(const rules_pass *pass, const rules_command *loser,
                                    const rules_command *winner) {
    if (loser != winner) {
        wt_record(pass->activation, WITS_TRACE_SKIP, loser->site.node, winner->site.node,
                  wits_atom("outranked"));
    }
}

static void issue(rules_pass *pass, const rules_conclusion *conclusion) {
    const rules_command *command = conclusion->command;
    wt_term given = filling(pass, &conclusion->priority);
    if (WT_UNLIKELY(!wt_is_number(given))) {
        refuse_priority(pass, conclusion->node, given);
        return;
    }
    wt_builder *out = &pass->turn->scratch[RULES_SCRATCH_CALLS];
    rules_order *leader = &pass->orders[command->group];
    rules_order order = {command, wt_number_of(given), pass->program->steps[pass->step].rank,
                         out->count};
    bool wins = !leader->command || order.priority > leader->priority ||
                (order.priority == leader->priority && order.rank < leader->rank);
    if (WT_UNLIKELY(pass->turn->traced) && leader->command) {
        trace_outranked(pass, wins ? leader->command : command, wins ? command : leader->command);
    }
    if (wins && build(pass, &conclusion->term, out)) {
        *leader = order;
    }
}

void wt_rules_conclude(rules_pass *pass) {
    pass->step_fired = true;
    for (const rules_conclusion *conclusion = pass->clause->conclusions; conclusion;
         conclusion = conclusion->next) {
        if (conclusion->command) {
            issue(pass, conclusion);
            continue;
        }
        wt_term news = add_fact(pass, &conclusion->term);
        if (!news) {
            continue;
        }
        pass->step_learned = true;
        if (WT_UNLIKELY(pass->turn->traced)) {
            wt_record(pass->activation, WITS_TRACE_CHOOSE, conclusion->node, 0, wt_value_of(news));
        }
        if (WT_UNLIKELY(conclusion->predicate->prints)) {
            print_arguments(pass->turn, news);
        }
    }
}
