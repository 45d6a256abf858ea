// The machine's memory, and how it reports what goes wrong.
#include "engines/bdi/machine.h"

// Code that the agent added has no nodes, so its nearest caller with one stands for it.
static uint32_t innermost_node(const bdi_machine *m, const bdi_intention *intention) {
    for (uint32_t i = intention ? intention->frames.count : 0; i > 0; i--) {
        const bdi_frame *frame = &bdi_frames(m, intention)[i - 1];
        const bdi_clause *clause = frame->clause ? bdi_clause_of(m, frame->clause) : NULL;
        if (clause && clause->node != WITS_NONE) {
            uint32_t node = frame->step != WITS_NONE ? clause->code[frame->step].node : WITS_NONE;
            return node != WITS_NONE ? node : clause->node;
        }
    }
    return WITS_NONE;
}

uint32_t wt_bdi_node(const bdi_machine *m) {
    if (m->state->job && m->clause && !m->diverted) {
        uint32_t node = m->clause->code[m->state->at.pc].node;
        bool in_rule = m->clause->event == BDI_QUERY || !m->state->stepped;
        node = node == WITS_NONE && in_rule ? m->clause->node : node;
        if (node != WITS_NONE) {
            return node;
        }
    }
    return innermost_node(m, m->state->job ? bdi_intention_at(m, m->state->job) : m->focus);
}

const char *wt_bdi_show(wt_term term, char *text, size_t size) {
    wt_buffer out = wt_buffer_in(text, size - strlen("..."));
    wt_bdi_print(term, &out);
    wt_buffer_text(&out);
    if (out.failed) {
        memcpy(text + out.size, "...", sizeof "...");
    }
    return text;
}

// Between two plans of a tail call, or before the first is chosen, no frame has a plan.
static uint32_t likely_plan(const bdi_machine *m) {
    if (m->clause) {
        return m->clause->node;
    }
    const bdi_frame *top = m->focus && m->focus->frames.count ? bdi_top_frame(m, m->focus) : NULL;
    if (!top || top->goal == WITS_NONE) {
        return WITS_NONE;
    }
    bdi_event event = (bdi_event)top->event;
    bdi_clause_cursor cursor = BDI_CLAUSE_CURSOR_START;
    const bdi_clause *first = wt_bdi_next_clause(
        m, event, bdi_key(event, m->bindings.cells + top->goal), WITS_NONE, &cursor);
    return first ? first->node : WITS_NONE;
}

// Mail is taken in between steps, so the best suspect is the oldest intention that is at work or,
// if all wait, the newest.
static uint32_t busiest_plan(const bdi_machine *m) {
    const bdi_intention *best = NULL;
    for (const bdi_intention *at = NULL; (at = wt_bdi_next_intention(m, at)) != NULL;) {
        bool better =
            !best || (best->status == BDI_READY ? at->status == BDI_READY && at->id < best->id
                                                : at->status == BDI_READY || at->id > best->id);
        best = better && innermost_node(m, at) != WITS_NONE ? at : best;
    }
    return innermost_node(m, best);
}

bool wt_bdi_fault(bdi_machine *m, const char *code, const char *what) {
    if (bdi_halted(m)) {
        return false;
    }
    const wits_brain *brain = m->activation->brain;
    uint32_t node = wt_bdi_node(m);
    node = node == WITS_NONE ? likely_plan(m) : node;
    node = node == WITS_NONE ? busiest_plan(m) : node;
    char text[256];
    wt_buffer where = wt_buffer_in(text, sizeof text);
    wt_name_whereabouts(brain, node, &where);
    wt_fault(m->turn, brain, node, code, "%s%s", wt_buffer_text(&where), what);
    return false;
}

// What the memory has most likely gone on.
static const char *likely_cause(const bdi_machine *m) {
    const bdi_intention *job = bdi_intention_at(m, m->state->job);
    uint32_t share = m->heap->cap / 1024;
    if (m->state->choices.count > share) {
        return "; does a rule call itself without end?";
    }
    if (job && job->frames.count > share) {
        return "; does a goal lead back to itself without end?";
    }
    return m->facts.store && m->facts.store->all.count > share
               ? "; does it add beliefs without end?"
               : "";
}

bool wt_bdi_refuse(bdi_machine *m, wits_status status) {
    char text[200];
    wt_buffer what = wt_buffer_in(text, sizeof text);
    if (status == WITS_ERROR_MEMORY) {
        m->turn->out_of_memory = true;
        return wt_bdi_fault(m, "out-of-memory", "the game has no more memory to give");
    }
    wt_buffer_printf(&what, "the agent needs more than its %u bytes of memory%s",
                     (unsigned)m->heap->cap, likely_cause(m));
    return status == WITS_OK || wt_bdi_fault(m, "memory-cap", wt_buffer_text(&what));
}

bdi_flow wt_bdi_error(bdi_machine *m, bdi_error error, const char *format, ...) {
    char message[WT_LONGEST_MESSAGE];
    va_list args;
    va_start(args, format);
    wt_format_message(message, format, args);
    va_end(args);
    wt_buffer kept = wt_buffer_in(m->message, sizeof m->message);
    wt_buffer_add_string(&kept, message);
    wt_buffer_text(&kept);
    m->error = error;
    return BDI_FAIL;
}

bool wt_bdi_grow(bdi_machine *m, bdi_block *block, uint32_t extra, size_t item_size) {
    if (extra <= block->capacity - block->count) {
        return true;
    }
    uint64_t capacity = WT_MAX((uint64_t)block->capacity * 2, (uint64_t)block->count + extra);
    capacity = WT_MAX(capacity, BDI_FIRST_ITEMS);
    if (capacity * item_size > m->heap->cap) {
        return wt_bdi_refuse(m, WITS_ERROR_LIMIT);
    }
    wt_ref ref = bdi_allocate(m, (size_t)capacity * item_size);
    if (!ref) {
        return false;
    }
    if (block->ref) {
        memcpy(wt_at(m->heap, ref), wt_at(m->heap, block->ref), block->count * item_size);
        wt_heap_free(m->heap, block->ref, block->capacity * item_size);
    }
    block->ref = ref;
    block->capacity = (uint32_t)capacity;
    return true;
}
