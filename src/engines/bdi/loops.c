// Loops, and forks.
#include "engines/bdi/machine.h"

static bdi_flow open_loop(bdi_machine *m, const bdi_instruction *instruction) {
    bdi_frame *loop = wt_bdi_push_frame(m, BDI_FRAME_LOOP, wt_bindings_now(&m->bindings));
    if (loop && instruction->operand != WITS_NONE) {
        wt_term list = wt_follow(&m->bindings, bdi_operand(m, instruction)).term;
        loop->goal = (uint32_t)(list - m->bindings.cells);
    }
    return BDI_NEXT;
}

bdi_flow wt_bdi_loop(bdi_machine *m, const bdi_instruction *instruction) {
    bdi_intention *intention = m->focus;
    wt_bdi_cut(m, 0);
    if (instruction->op == BDI_OP_LOOP) {
        return open_loop(m, instruction);
    }
    bdi_frame *loop = bdi_frames(m, intention) + intention->frames.count - 1;
    if (WT_UNLIKELY(loop->kind != BDI_FRAME_LOOP)) {
        return BDI_FAIL; // Only a damaged save can lead here.
    }
    if (instruction->op == BDI_OP_NEXT && loop->goal != WITS_NONE &&
        wt_is(m->bindings.cells + loop->goal, WT_CONS)) {
        uint32_t item = loop->goal + 1;
        loop->goal = item + wt_size(m->bindings.cells + item);
        return bdi_flow_if(bdi_unify(m, bdi_operand(m, instruction), bdi_in_bindings(m, item)));
    }
    wt_bindings_undo(&m->bindings, loop->mark);
    if (instruction->op == BDI_OP_LEAVE) {
        intention->frames.count--;
        return BDI_NEXT;
    }
    m->state->at.pc = instruction->target;
    return BDI_JUMPED;
}

static bool start_branch(bdi_machine *m, bdi_intention *parent, uint32_t pc) {
    const bdi_frame *forking = bdi_top_frame(m, parent);
    bdi_intention *branch = wt_bdi_new_intention(m);
    if (!branch) {
        return false;
    }
    branch->partner = parent->id;
    branch->anchor = parent->frame;
    branch->family = parent->atomic ? parent->id : parent->family;
    bdi_focus(m, branch);
    bdi_frame *frame = wt_bdi_push_frame(m, BDI_FRAME_BRANCH, (wt_bindings_mark){0, 0});
    if (frame && bdi_new_variables(m, m->clause->variable_count) != WITS_NONE) {
        frame->clause = m->clause->id;
        frame->pc = pc;
        bdi_use_clause(m, frame->clause);
        wt_bdi_share_variables(m, parent, forking->base, 0, m->clause->variable_count);
        wt_bdi_set_status(m, branch, BDI_READY, false);
    }
    bdi_focus(m, parent);
    return !bdi_halted(m);
}

static bool has_dependents(const bdi_machine *m, const bdi_intention *intention) {
    const bdi_intention *at = wt_bdi_next_intention(m, NULL);
    for (uint32_t passed = 0;
         at && (at->partner != intention->id || at->anchor != intention->frame);
         bdi_pass(m, &passed)) {
        at = wt_bdi_next_intention(m, at);
    }
    return at != NULL;
}

bdi_flow wt_bdi_fork(bdi_machine *m, const bdi_instruction *instruction) {
    bdi_intention *intention = m->focus;
    if (instruction->op != BDI_OP_FORK) {
        wt_bdi_end_branch(m, intention, true);
        return BDI_DONE;
    }
    bdi_wakeup wakeup = (bdi_wakeup)intention->wakeup;
    intention->wakeup = BDI_FIRST_RUN;
    if (wakeup != BDI_FIRST_RUN) {
        // A tail call may replace the frame again, unless it still has a deadline.
        bdi_top_frame(m, intention)->has_dependents = has_dependents(m, intention);
        if (wakeup != BDI_SUCCEEDED) {
            return wt_bdi_error(m, BDI_IA_FAILED,
                                instruction->detail ? "every branch of a fork failed"
                                                    : "a branch of a fork failed");
        }
        m->state->at.pc = instruction->target;
        return BDI_JUMPED;
    }
    intention->owed = 0;
    intention->needs_all = !instruction->detail;
    bdi_top_frame(m, intention)->has_dependents = true;
    for (uint32_t pc = m->state->at.pc + 1;
         pc < instruction->target && start_branch(m, intention, pc + 1);
         pc = m->clause->code[pc].target) {
        intention->owed++;
    }
    return wt_bdi_park(m, BDI_AWAITS_BRANCHES, WITS_NEVER);
}
