// The loop that runs instructions.
#include "engines/bdi/machine.h"
#include "logic/pack.h"

static bdi_flow leave_choice(bdi_machine *m, bdi_choice_kind kind) {
    bdi_choice *choice = wt_bdi_push_choice(m, kind);
    if (choice) {
        choice->goal = m->state->solutions.count;
    }
    return BDI_NEXT;
}

// Returns the barrier's mark.
static wt_bindings_mark commit(bdi_machine *m) {
    uint32_t index = m->state->choices.count;
    while (index > 0 && bdi_choices(m)[--index].kind != BDI_CHOICE_BARRIER) {
    }
    wt_bindings_mark mark =
        m->state->choices.count ? bdi_choices(m)[index].mark : wt_bindings_now(&m->bindings);
    wt_bdi_cut(m, index);
    return mark;
}

static bdi_flow proceed(bdi_machine *m) {
    uint32_t index = m->state->at.caller;
    bdi_go_to(m, bdi_choices(m)[index].at);
    m->state->choices.count -= index + 1 == m->state->choices.count;
    return BDI_NEXT;
}

static bdi_flow give_verdict(bdi_machine *m, bool holds) {
    if (holds) {
        wt_bindings_undo(&m->bindings, commit(m));
        m->clause = NULL;
        wt_bdi_finish(m, m->focus, m->state->job_frame);
    }
    return BDI_DONE;
}

// An intention runs one step a cycle, and then goes to the back of the queue.
static bdi_flow begin_step(bdi_machine *m, const bdi_instruction *instruction) {
    bdi_state *state = m->state;
    bdi_intention *intention = m->focus;
    bdi_frame *frame = bdi_top_frame(m, intention);
    wt_bdi_cut(m, 0);
    if (state->stepped && !bdi_is_alone(m)) {
        frame->pc = state->at.pc;
        if (intention->later) {
            wt_bdi_set_status(m, intention, BDI_READY, false);
        }
        return BDI_DONE;
    }
    state->stepped = true;
    intention->wakeup = BDI_FIRST_RUN;
    frame->step = frame->pc = state->at.pc;
    m->error = BDI_ERROR_COUNT;
    if (WT_UNLIKELY(m->turn->traced) && instruction->node != WITS_NONE) {
        wt_record(m->activation, WITS_TRACE_CHOOSE, instruction->node, 0, wits_nil());
    }
    return BDI_NEXT;
}

WT_INLINE bdi_flow execute(bdi_machine *m, const bdi_instruction *instruction) {
    switch ((bdi_op)instruction->op) {
    case BDI_OP_LITERAL:
        return wt_bdi_literal(m, instruction);
    case BDI_OP_FORMULA:
        return wt_bdi_formula(m, instruction);
    case BDI_OP_UNIFY:
        return wt_bdi_equate(m, instruction);
    case BDI_OP_COMPARE:
        return wt_bdi_compare_terms(m, instruction);
    case BDI_OP_BUILTIN:
        m->attempt = 0;
        return wt_bdi_builtin(m, instruction);
    case BDI_OP_HOST:
        return wt_bdi_host(m, instruction);
    case BDI_OP_JUMP:
        m->state->at.pc = instruction->target;
        return BDI_JUMPED;
    case BDI_OP_EITHER:
        return leave_choice(m, BDI_CHOICE_EITHER);
    case BDI_OP_BEGIN:
        return leave_choice(m, BDI_CHOICE_BARRIER);
    case BDI_OP_COLLECT:
        return leave_choice(m, BDI_CHOICE_COLLECT);
    case BDI_OP_COMMIT:
        commit(m);
        return BDI_NEXT;
    case BDI_OP_GATHER:
        return wt_bdi_gather(m, instruction);
    case BDI_OP_PROCEED:
        return proceed(m);
    case BDI_OP_APPLY:
        return wt_bdi_apply(m);
    case BDI_OP_VERDICT:
        return give_verdict(m, instruction->detail);
    case BDI_OP_STEP:
        return begin_step(m, instruction);
    case BDI_OP_GOAL:
    case BDI_OP_SPAWN:
        return wt_bdi_goal(m, instruction);
    case BDI_OP_ADD:
    case BDI_OP_REMOVE:
        return wt_bdi_change(m, instruction);
    case BDI_OP_ACT:
        return wt_bdi_act(m, instruction);
    case BDI_OP_DO:
        return wt_bdi_do(m, instruction);
    case BDI_OP_WAIT:
        return wt_bdi_wait(m, instruction);
    case BDI_OP_WAIT_CHECK:
        return wt_bdi_wait_check(m, instruction);
    case BDI_OP_LOOP:
    case BDI_OP_NEXT:
    case BDI_OP_REPEAT:
    case BDI_OP_LEAVE:
        return wt_bdi_loop(m, instruction);
    case BDI_OP_FORK:
    case BDI_OP_JOIN:
        return wt_bdi_fork(m, instruction);
    case BDI_OP_END:
        return wt_bdi_end(m);
    default: // FAIL. A RESULT is reached through its COLLECT, and a BRANCH through its FORK.
        return BDI_FAIL;
    }
}

static WT_NOINLINE bdi_flow fail_step(bdi_machine *m) {
    bdi_intention *intention = m->focus;
    const bdi_frame *frame = bdi_top_frame(m, intention);
    bdi_error error = m->error;
    if (error == BDI_ERROR_COUNT) {
        const bdi_clause *clause =
            frame->step == WITS_NONE ? NULL : bdi_clause_of(m, frame->clause);
        wt_term step = clause ? bdi_step_at(clause, frame->step) : wt_nil();
        wt_builder *built = bdi_scratch_for(m, BDI_SCRATCH_CALL);
        if (!wt_bdi_build_quoted(m, (wt_scoped){step, frame->base}, built)) {
            return BDI_DONE;
        }
        char text[200];
        error = clause ? (bdi_error)clause->code[frame->step].detail : BDI_IA_FAILED;
        wt_bdi_error(m, error, error == BDI_IA_FAILED ? "%s failed" : "%s does not hold",
                     wt_bdi_show(built->cells, text, sizeof text));
    }
    m->clause = NULL;
    wt_bdi_fail_with(m, intention, intention->frame, error, m->message, wt_nil());
    return BDI_DONE;
}

// In a formula an error is only a failure, so the user would not hear of it otherwise.
static bdi_flow backtrack(bdi_machine *m) {
    if (m->state->choices.count == 0) {
        return fail_step(m);
    }
    if (WT_UNLIKELY(m->error != BDI_ERROR_COUNT)) {
        m->error = BDI_ERROR_COUNT;
        wt_warn(m->turn, m->activation->brain, wt_bdi_node(m), "error-in-formula", "%s",
                m->message);
    }
    return wt_bdi_retry(m);
}

// X[b] with p[a] for X must be p[a,b]. Only what is too small to fault the agent is built again.
static bool merge_wrappers(bdi_machine *m, wt_scoped test, wt_builder *seen) {
    int64_t budget = m->turn->budget;
    if (bdi_halted(m) || seen->count >= WT_MIN(WT_DEEPEST_TERM, m->heap->cap / 64)) {
        return false;
    }
    wt_builder_clear(seen);
    bool built = wt_bdi_build_quoted(m, test, seen);
    m->turn->budget = bdi_halted(m) ? m->turn->budget : budget;
    return built;
}

// Records how a test has come out, with the values that it has now. It spends no work.
static WT_COLD void trace_test(bdi_machine *m, bdi_flow flow) {
    const bdi_instruction *test = m->clause ? &m->clause->code[m->state->at.pc] : NULL;
    bool is_test = test && (test->op <= BDI_OP_HOST || test->op == BDI_OP_RESULT);
    if (!is_test || test->node == WITS_NONE || m->diverted || flow > BDI_NEXT || !m->focus) {
        return;
    }
    wt_builder *seen = bdi_scratch_for(m, BDI_SCRATCH_CALL);
    bool whole = wt_resolve(&m->bindings, bdi_operand(m, test), seen) && seen->status == WITS_OK &&
                 (wt_is_well_formed(seen->cells) || merge_wrappers(m, bdi_operand(m, test), seen));
    wt_record(m->activation, WITS_TRACE_TEST, test->node, flow == BDI_NEXT,
              whole ? wt_value_of(seen->cells) : wits_nil());
}

static bool is_over(const bdi_machine *m, bdi_flow flow) {
    return flow == BDI_DONE || m->diverted || bdi_halted(m);
}

// Returns false if the budget runs out first. It always takes one step.
WT_INLINE bool run_to_end(bdi_machine *m, bdi_flow flow) {
    bdi_state *state = m->state;
    wt_turn *turn = m->turn;
    state->at.pc += flow == BDI_NEXT;
    for (;;) {
        turn->budget--;
        flow = flow == BDI_FAIL ? backtrack(m) : execute(m, &m->clause->code[state->at.pc]);
        // A halt takes the budget away, so the usual case need not look for one.
        if (WT_LIKELY(flow == BDI_NEXT && turn->budget > 0 && !(turn->traced | m->diverted))) {
            state->at.pc++;
            continue;
        }
        if (WT_UNLIKELY(turn->traced)) {
            trace_test(m, flow);
        }
        if (is_over(m, flow)) {
            return true;
        }
        state->at.pc += flow == BDI_NEXT;
        // An error is told in the tick that it happens in, since the machine does not outlast that.
        if (WT_UNLIKELY(turn->budget <= 0) && m->error == BDI_ERROR_COUNT) {
            state->failing = flow == BDI_FAIL;
            return false;
        }
    }
}

void wt_bdi_run(bdi_machine *m, bdi_flow flow) {
    bdi_state *state = m->state;
    if (!is_over(m, flow) && !run_to_end(m, flow)) {
        return;
    }
    m->clause = NULL;
    wt_bdi_cut(m, 0);
    state->solutions.count = 0;
    state->job = 0;
    state->failing = m->diverted = false;
    m->error = BDI_ERROR_COUNT;
}
