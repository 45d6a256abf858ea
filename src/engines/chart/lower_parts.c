// The making of states, transitions and texts, for the rest of the lowering.
#include "engines/chart/lowering.h"

wt_chart_text wt_lower_text(wt_lowering *lowering, wt_excerpt text) {
    return (wt_chart_text){.text = wt_excerpt_keep(lowering->loader->region, text).text,
                           .span = text.span};
}

wt_chart_text wt_made_up_text(wt_lowering *lowering, const char *text, wits_span near) {
    return (wt_chart_text){.text = wt_region_string(lowering->loader->region, text),
                           .span = {near.begin, near.begin}};
}

static const char *claim_id(wt_lowering *lowering, const char *stem, const char *suffix) {
    wt_region *region = lowering->loader->region;
    wt_buffer id = wt_buffer_make(region->allocator);
    wt_buffer_printf(&id, "%s%s", stem, suffix);
    size_t length = id.size;
    // Each id keeps the number to try after it, as a chart may be copied thousands of times.
    uint32_t first = id.failed ? WITS_NONE : wt_names_find(&lowering->ids, id.bytes, id.size);
    uint32_t number = first;
    while (!id.failed && wt_names_find(&lowering->ids, id.bytes, id.size) != WITS_NONE) {
        id.size = length;
        wt_buffer_printf(&id, "_%u", (unsigned)number++);
    }
    const char *kept = id.failed ? NULL : wt_region_string(region, wt_buffer_text(&id));
    bool claimed = kept && wt_names_put(&lowering->ids, region->allocator, kept, id.size, 2) &&
                   (first == WITS_NONE ||
                    wt_names_put(&lowering->ids, region->allocator, kept, length, number));
    wt_buffer_free(&id);
    return claimed ? kept : NULL;
}

wt_part *wt_add_part(wt_lowering *lowering, wt_part *home, const char *stem, const char *suffix,
                     wits_span span) {
    wt_part *part = WT_NEW(&lowering->loader->scratch, wt_part, 1);
    wt_chart_state *state = WT_LOWER_NEW(lowering, wt_chart_state);
    const char *id = claim_id(lowering, stem, suffix);
    if (!part || !state || !id) {
        lowering->loader->out_of_memory = true;
        return NULL;
    }
    state->span = span;
    state->id = (wt_chart_text){.text = id, .span = {span.begin, span.begin}};
    *part = (wt_part){.state = state,
                      .home = home,
                      .children_tail = &state->children,
                      .transitions_tail = &state->transitions};
    *lowering->parts_tail = part;
    lowering->parts_tail = &part->next;
    lowering->part_count++;
    return part;
}

void wt_add_transition(wt_part *from, wt_chart_transition *transition) {
    if (transition) {
        *from->transitions_tail = transition;
        from->transitions_tail = &transition->next;
    }
}

wt_chart_transition *wt_transition_to(wt_lowering *lowering, const wt_part *to, wits_span span) {
    wt_chart_transition *transition = WT_LOWER_NEW(lowering, wt_chart_transition);
    if (transition) {
        transition->span = span;
        transition->targets = (wt_chart_text){.text = to ? to->state->id.text : NULL,
                                              .span = {span.begin, span.begin}};
    }
    return transition;
}

bool wt_part_is_within(const wt_part *part, const wt_part *outer) {
    while (part && part != outer) {
        part = part->home;
    }
    return part != NULL;
}
