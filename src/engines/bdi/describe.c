// An agent's beliefs and intentions, as text for a person. It changes nothing and cannot fault.
#include "engines/bdi/describe.h"

#include "base/number.h"
#include "engines/bdi/introspection.h"

typedef struct description {
    bdi_machine m;
    wt_builder term;
    wt_buffer *out;
} description;

static void add_built(description *to, void (*print)(wt_term, wt_buffer *)) {
    if (to->term.status == WITS_OK) {
        print(to->term.cells, to->out);
    }
    to->out->failed |= to->term.status != WITS_OK;
}

static void add_resolved(description *to, wt_scoped scoped, void (*print)(wt_term, wt_buffer *)) {
    wt_builder_clear(&to->term);
    if (wt_resolve(&to->m.bindings, scoped, &to->term) && to->term.status != WITS_ERROR_LIMIT) {
        add_built(to, print);
    } else {
        to->out->failed |= to->term.status == WITS_ERROR_MEMORY;
        wt_buffer_add_string(to->out, "...");
    }
}

static void add_beliefs(description *to) {
    const bdi_machine *m = &to->m;
    wt_ref first = m->facts.store ? m->facts.store->all.first : 0;
    wt_buffer_add_string(to->out, first ? "beliefs:\n" : "beliefs: none\n");
    for (const wt_fact *fact = wt_at_or_null(m->heap, first); fact;
         fact = wt_at_or_null(m->heap, fact->links[0].later)) {
        wt_builder_clear(&to->term);
        wt_bdi_build_belief(m, m->heap, fact, &to->term);
        wt_buffer_add_string(to->out, "  ");
        add_built(to, wt_bdi_print_source);
        wt_buffer_add_string(to->out, "\n");
    }
}

static void add_status(wt_buffer *out, const bdi_intention *intention) {
    static const char *const texts[] = {
        [BDI_READY] = "ready",
        [BDI_HAS_EVENT] = "choosing a plan",
        [BDI_AWAITS_TIME] = "waiting",
        [BDI_AWAITS_EVENT] = "waiting for an event",
        [BDI_AWAITS_FORMULA] = "waiting for a formula",
        [BDI_AWAITS_REPLY] = "waiting for a reply",
        [BDI_AWAITS_ACTION] = "waiting for an action",
        [BDI_AWAITS_BRANCHES] = "waiting for its branches",
        [BDI_AWAITS_CONDITION] = "waiting for its goal condition",
        [BDI_SCHEDULED] = "put off",
    };
    bool only_suspended = intention->suspended && intention->status == BDI_READY;
    wt_buffer_printf(out, "%u: %s", (unsigned)intention->id,
                     only_suspended ? "suspended" : texts[intention->status]);
    if (intention->status > BDI_HAS_EVENT && intention->due != WITS_NEVER) {
        char seconds[WT_NUMBER_TEXT];
        wits_time milliseconds = intention->due / 1000;
        wt_buffer_printf(out, " until %.*s s",
                         (int)wt_format_number((double)milliseconds / 1000, seconds), seconds);
    }
    wt_buffer_add_string(out, intention->suspended && !only_suspended ? ", suspended" : "");
}

// Returns the node of the step that the frame is at, or WITS_NONE.
static uint32_t add_frame(description *to, const bdi_intention *intention, uint32_t index) {
    const bdi_frame *frame = bdi_frames(&to->m, intention) + index;
    if (frame->kind == BDI_FRAME_BRANCH) {
        wt_buffer_printf(to->out, "a branch of %u", (unsigned)intention->partner);
    } else {
        wt_buffer_add_string(to->out, wt_bdi_event_text((bdi_event)frame->event));
        add_resolved(to, bdi_in_bindings(&to->m, frame->goal), wt_bdi_print_source);
    }
    uint32_t step = frame->kind == BDI_FRAME_PENDING
                        ? WITS_NONE
                        : wt_bdi_current_step(&to->m, frame, index == intention->frame);
    if (step == WITS_NONE) {
        return WITS_NONE;
    }
    const bdi_clause *plan = bdi_clause_of(&to->m, frame->clause);
    wt_buffer_add_string(to->out, frame->failed ? " failed at " : " at ");
    add_resolved(to, (wt_scoped){bdi_step_at(plan, step), frame->base}, wt_bdi_print_source_code);
    return plan->code[step].node;
}

static void add_frame_line(description *to, const bdi_intention *intention, uint32_t index) {
    const wits_brain *brain = to->m.activation->brain;
    wt_buffer_add_string(to->out, "    ");
    uint32_t step = add_frame(to, intention, index);
    if (step != WITS_NONE) {
        const wits_node *node = &brain->nodes.items[step];
        wt_buffer_printf(to->out, " (%s:%u)", brain->files.items[node->file].path,
                         (unsigned)node->line);
    }
    wt_buffer_add_string(to->out, "\n");
}

static bool is_shown(const bdi_machine *m, const bdi_intention *intention, const bdi_frame *frame) {
    return frame->kind == BDI_FRAME_PENDING ? !wt_bdi_is_private(m, intention, frame)
                                            : wt_bdi_is_means(m, intention, frame);
}

static void add_intentions(description *to) {
    bdi_machine *m = &to->m;
    const char *heading = "intentions:\n";
    for (bdi_intention *at = wt_bdi_next_intention(m, NULL); at;
         at = wt_bdi_next_intention(m, at)) {
        bool begun = false;
        bdi_focus(m, at);
        for (uint32_t i = at->frames.count; i-- > 0;) {
            if (!is_shown(m, at, bdi_frames(m, at) + i)) {
                continue;
            }
            if (!begun) {
                wt_buffer_printf(to->out, "%s  ", heading);
                add_status(to->out, at);
                wt_buffer_add_string(to->out, "\n");
            }
            heading = "";
            begun = true;
            add_frame_line(to, at, i);
        }
    }
    wt_buffer_add_string(to->out, heading[0] ? "intentions: none\n" : "");
}

void wt_bdi_describe(wt_activation *activation, wt_buffer *out) {
    description to = {.term = wt_builder_make(out->allocator), .out = out};
    wt_bdi_open_machine(&to.m, activation);
    if (activation->depth == 0) {
        add_beliefs(&to);
    }
    add_intentions(&to);
    wt_bdi_close_machine(&to.m);
    wt_builder_free(&to.term);
}

static void show_intention(description *to, bdi_intention *intention) {
    bdi_machine *m = &to->m;
    uint32_t innermost = WITS_NONE;
    bool begun = false;
    bdi_focus(m, intention);
    for (uint32_t i = intention->frames.count; i-- > 0;) {
        if (!is_shown(m, intention, bdi_frames(m, intention) + i)) {
            continue;
        }
        if (!begun) {
            add_status(to->out, intention);
            wt_show_text(m->activation, WITS_STATE_INTENTION, WITS_NONE, to->out);
        }
        uint32_t node = add_frame(to, intention, i);
        wt_show_text(m->activation, WITS_STATE_FRAME, node, to->out);
        if (node != WITS_NONE) {
            wt_show(m->activation, WITS_STATE_ACTIVE, node, wits_nil());
        }
        innermost = begun ? innermost : node;
        begun = true;
    }
    if (begun && intention->status > BDI_HAS_EVENT && intention->due != WITS_NEVER) {
        wt_show_timer(m->activation, innermost, wits_nil(), intention->due);
    }
}

// Most recordings want no more than this, which needs no text.
static void show_steps(bdi_machine *m, const bdi_intention *intention) {
    for (uint32_t i = intention->frames.count; i-- > 0;) {
        const bdi_frame *frame = bdi_frames(m, intention) + i;
        uint32_t node = frame->kind == BDI_FRAME_PLAN && frame->step != WITS_NONE
                            ? bdi_clause_of(m, frame->clause)->code[frame->step].node
                            : WITS_NONE;
        if (node != WITS_NONE && is_shown(m, intention, frame)) {
            wt_show(m->activation, WITS_STATE_ACTIVE, node, wits_nil());
        }
    }
}

void wt_bdi_show_state(wt_activation *activation) {
    wt_turn *turn = activation->turn;
    description to = {.term = turn->scratch[0], .out = &turn->text};
    wt_bdi_open_machine(&to.m, activation);
    wt_buffer_clear(to.out);
    for (bdi_intention *at = wt_bdi_next_intention(&to.m, NULL); at;
         at = wt_bdi_next_intention(&to.m, at)) {
        if (wt_shows(activation, WITS_STATE_FRAME) || wt_shows(activation, WITS_STATE_INTENTION) ||
            wt_shows(activation, WITS_STATE_TIMER)) {
            show_intention(&to, at);
        } else {
            show_steps(&to.m, at);
        }
    }
    wt_bdi_close_machine(&to.m);
    turn->scratch[0] = to.term; // It may have grown.
}
