// Finding and calling internal actions, and the means that they share.
#include "engines/bdi/builtins.h"

static const bdi_builtin *const tables[] = {
    wt_bdi_message_builtins,   wt_bdi_list_builtins,     wt_bdi_string_builtins,
    wt_bdi_term_builtins,      wt_bdi_output_builtins,   wt_bdi_collection_builtins,
    wt_bdi_system_builtins,    wt_bdi_belief_builtins,   wt_bdi_goal_builtins,
    wt_bdi_plan_builtins,      wt_bdi_sequence_builtins, wt_bdi_random_builtins,
    wt_bdi_intention_builtins, wt_bdi_time_builtins,     wt_bdi_file_builtins,
};

uint32_t wt_bdi_find_builtin(const char *name) {
    for (uint32_t table = 0; table < WT_COUNT(tables); table++) {
        for (uint32_t i = 0; tables[table][i].name; i++) {
            if (tables[table][i].name[1] == name[1] && strcmp(tables[table][i].name, name) == 0) {
                return table << 8 | i;
            }
        }
    }
    return WITS_NONE;
}

static const bdi_builtin *builtin_at(uint32_t number) {
    return &tables[number >> 8][number & 0xFF];
}

const bdi_function *wt_bdi_find_function(wt_term call) {
    const char *name = wt_text_of(wt_name(call));
    for (const bdi_function *function = wt_bdi_functions; function->name; function++) {
        // Most are math.something, and an atom's text is padded to eight bytes.
        if (function->name[5] == name[5] && strcmp(function->name, name) == 0) {
            bool fits = wt_arity(call) >= function->least && wt_arity(call) <= function->most;
            return fits ? function : NULL;
        }
    }
    return NULL;
}

static const bdi_builtin compiled[] = {
    {".findall", NULL, 3, 3},      {".setof", NULL, 3, 3},
    {".count", NULL, 2, 2},        {".eval", NULL, 2, 2},
    {".wait", NULL, 1, 3},         {".foreach", NULL, 2, 2},
    {".loop", NULL, 2, 2},         {".fork", NULL, 2, BDI_ANY_COUNT},
    {".if_then_else", NULL, 2, 3},
};

const bdi_builtin *wt_bdi_builtin_named(const char *name) {
    for (size_t i = 0; i < WT_COUNT(compiled); i++) {
        if (strcmp(compiled[i].name, name) == 0) {
            return &compiled[i];
        }
    }
    uint32_t number = wt_bdi_find_builtin(name);
    return number == WITS_NONE ? NULL : builtin_at(number);
}

void wt_bdi_suggest_builtins(wt_speller *speller) {
    for (size_t i = 0; i < WT_COUNT(compiled); i++) {
        wt_speller_offer(speller, compiled[i].name);
    }
    for (size_t table = 0; table < WT_COUNT(tables); table++) {
        for (const bdi_builtin *builtin = tables[table]; builtin->name; builtin++) {
            wt_speller_offer(speller, builtin->name);
        }
    }
}

bdi_flow wt_bdi_builtin(bdi_machine *m, const bdi_instruction *instruction) {
    const bdi_builtin *builtin = builtin_at(instruction->detail);
    wt_builder *built = bdi_scratch_for(m, BDI_SCRATCH_CALL);
    if (!wt_bdi_build_operand(m, instruction, built)) {
        return BDI_DONE;
    }
    bdi_call call = {m, built->cells, wt_arity(built->cells),
                     bdi_scratch_for(m, BDI_SCRATCH_RESULT)};
    if (WT_UNLIKELY(call.count < builtin->least ||
                    (call.count > builtin->most && builtin->most != BDI_ANY_COUNT))) {
        return wt_bdi_error(
            m, BDI_WRONG_ARGUMENTS, "%s takes at %s %u arguments, not %u", builtin->name,
            call.count < builtin->least ? "least" : "most",
            (unsigned)(call.count < builtin->least ? builtin->least : builtin->most),
            (unsigned)call.count);
    }
    m->here.node = instruction->node != WITS_NONE ? instruction->node : wt_bdi_node(m);
    m->turn->site = &m->here;
    bdi_flow flow = builtin->run(&call);
    // An intention that has suspended itself must not run on to the end of its plan.
    if (flow == BDI_NEXT && !m->diverted && WT_UNLIKELY(m->focus->suspended) && m->state->stepped &&
        m->state->choices.count == 0) {
        bdi_top_frame(m, m->focus)->pc = m->state->at.pc + 1;
        return BDI_DONE;
    }
    return flow;
}

bdi_flow wt_bdi_wrong_argument(const bdi_call *call, uint32_t index, const char *wanted) {
    char text[100];
    wt_term arg = bdi_arg(call, index);
    return wt_bdi_error(call->m, BDI_WRONG_ARGUMENTS, "argument %u of %s must be %s, but %s%s",
                        (unsigned)index + 1, wt_text_of(wt_name(call->term)), wanted,
                        wt_is(arg, WT_VARIABLE) ? "nothing has given a value to " : "it is ",
                        wt_bdi_show(arg, text, sizeof text));
}

bool wt_bdi_want_numbers(const bdi_call *call, uint32_t begin, uint32_t end) {
    for (uint32_t i = begin; i < end; i++) {
        if (!wt_is_number(bdi_arg(call, i))) {
            wt_bdi_wrong_argument(call, i, "a number");
            return false;
        }
    }
    return true;
}

bdi_flow wt_bdi_answer(const bdi_call *call, uint32_t index, wt_term value) {
    return bdi_flow_if(
        bdi_unify(call->m, (wt_scoped){bdi_arg(call, index), 0}, (wt_scoped){value, 0}));
}

bdi_flow wt_bdi_answer_number(const bdi_call *call, uint32_t index, double value) {
    return wt_bdi_answer(call, index, (wt_cell[]){wt_number_cell(value)});
}

bdi_flow wt_bdi_answer_built(const bdi_call *call, uint32_t index) {
    bdi_charge(call->m, call->out->count);
    return bdi_check(call->m, call->out->status) ? wt_bdi_answer(call, index, call->out->cells)
                                                 : BDI_FAIL;
}

bool wt_bdi_freshen(bdi_machine *m, wt_builder *out, uint32_t mark) {
    if (!bdi_check(m, out->status)) {
        return false;
    }
    uint32_t count = wt_bdi_renumber(m, out->cells + mark, 0, m->bindings.top);
    return !bdi_halted(m) && bdi_new_variables(m, count) != WITS_NONE;
}

bdi_flow wt_bdi_offer(const bdi_call *call, wt_term pattern) {
    bdi_machine *m = call->m;
    if (!bdi_check(m, call->out->status) || !wt_is(call->out->cells, WT_CONS)) {
        return BDI_FAIL;
    }
    bdi_charge(m, call->out->count);
    uint32_t goal = wt_bdi_push(m, pattern);
    uint32_t list = goal == WITS_NONE ? WITS_NONE : wt_bdi_push(m, call->out->cells);
    bdi_choice *choice = list == WITS_NONE ? NULL : wt_bdi_push_choice(m, BDI_CHOICE_OFFER);
    if (!choice) {
        return BDI_FAIL;
    }
    choice->goal = goal;
    choice->attempt = list;
    return wt_bdi_retry(m);
}

bool wt_bdi_try_again(const bdi_call *call, uint32_t attempt) {
    bdi_choice *choice = wt_bdi_push_choice(call->m, BDI_CHOICE_BUILTIN);
    if (choice) {
        choice->attempt = attempt;
    }
    return choice != NULL;
}

bdi_flow wt_bdi_enumerate(const bdi_call *call, uint64_t count, bdi_attempt attempt,
                          void *context) {
    bdi_machine *m = call->m;
    wt_bindings_mark mark = wt_bindings_now(&m->bindings);
    uint32_t end = (uint32_t)WT_MIN(count, UINT32_MAX);
    bool found = false;
    uint32_t next = m->attempt;
    while (!found && next < end && (next == m->attempt || m->turn->budget > 0)) {
        wt_builder_clear(call->out);
        found = attempt(call, context, next++);
        if (!found) {
            wt_bindings_undo(&m->bindings, mark);
            m->turn->budget -= next % 8 == 0;
        }
    }
    if (next < end && !bdi_halted(m) && wt_bdi_try_again(call, next)) {
        bdi_choices(m)[m->state->choices.count - 1].mark = mark;
    }
    return bdi_flow_if(found);
}
