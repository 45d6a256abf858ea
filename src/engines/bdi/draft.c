#include "engines/bdi/draft.h"

void wt_bdi_draft_free(bdi_draft *draft) {
    if (draft->spans.items) {
        WT_FREE_ARRAY(draft->out->allocator, &draft->spans);
    }
}

// A span for each cell, or NULL if none are kept or the draft has failed.
static wits_span *spans_of(bdi_draft *draft) {
    if (!draft->keeps_spans || !bdi_draft_ok(draft)) {
        return NULL;
    }
    if (!WT_RESERVE(draft->out->allocator, &draft->spans, draft->out->capacity)) {
        draft->out->status = WITS_ERROR_MEMORY;
        return NULL;
    }
    while (draft->spans.count < draft->out->count) {
        draft->spans.items[draft->spans.count++] = (wits_span){0, 0};
    }
    return draft->spans.items;
}

void wt_bdi_draft_locate(bdi_draft *draft, uint32_t mark, wits_span span) {
    wits_span *spans = spans_of(draft);
    if (spans && mark < draft->out->count) {
        spans[mark] = span;
    }
}

void wt_bdi_draft_locate_all(bdi_draft *draft, uint32_t mark, wits_span span) {
    wits_span *spans = spans_of(draft);
    for (; spans && mark < draft->out->count; mark++) {
        spans[mark] = span;
    }
}

void wt_bdi_draft_insert(bdi_draft *draft, uint32_t mark, wt_tag tag, const char *name,
                         size_t length, wits_span span) {
    wt_builder *out = draft->out;
    uint32_t moved = out->count - mark;
    size_t room = 1 + (name ? wt_text_cells(length) : 0);
    if (!bdi_draft_ok(draft) || !wt_build_cells(out, room)) {
        return;
    }
    memmove(out->cells + mark + room, out->cells + mark, moved * sizeof *out->cells);
    out->cells[mark] = WT_CELL(tag, 0, 0);
    if (name) {
        wt_write_text(out->cells + mark + 1, WT_ATOM, name, length);
    }
    wits_span *spans = spans_of(draft);
    if (spans) {
        memmove(spans + mark + room, spans + mark, moved * sizeof *spans);
        for (size_t i = 0; i < room; i++) {
            spans[mark + i] = span;
        }
    }
}

static void reverse(wt_cell *cells, wits_span *spans, uint32_t begin, uint32_t end) {
    for (; begin + 1 < end; begin++) {
        end--;
        wt_cell cell = cells[begin];
        cells[begin] = cells[end];
        cells[end] = cell;
        if (spans) {
            wits_span span = spans[begin];
            spans[begin] = spans[end];
            spans[end] = span;
        }
    }
}

void wt_bdi_draft_rotate(bdi_draft *draft, uint32_t mark, uint32_t last) {
    wits_span *spans = spans_of(draft);
    if (bdi_draft_ok(draft)) {
        reverse(draft->out->cells, spans, mark, last);
        reverse(draft->out->cells, spans, last, draft->out->count);
        reverse(draft->out->cells, spans, mark, draft->out->count);
    }
}

void wt_bdi_draft_copy(bdi_draft *draft, wt_term term, const wits_span *spans) {
    uint32_t mark = draft->out->count;
    wt_build_term(draft->out, term);
    wits_span *own = spans_of(draft);
    if (own) {
        memcpy(own + mark, spans, wt_size(term) * sizeof *spans);
    }
}

static uint32_t count_mentions(wt_term term) {
    uint32_t count = 0;
    for (wt_term end = wt_after(term); term < end; term = wt_descend(term)) {
        count += wt_is(term, WT_VARIABLE);
    }
    return count;
}

// `table` holds, for each name seen so far, one more than the place of its first mention.
static wt_term first_mention(wt_cell *table, uint32_t slots, wt_term cells, wt_term variable) {
    if (wt_size(variable) == 1) {
        return variable;
    }
    uint32_t slot = (wt_detail(variable + 1) >> 3) % slots;
    while (table[slot] && !wt_equal(cells + table[slot], variable + 1)) {
        slot = (slot + 1) % slots;
    }
    if (!table[slot]) {
        table[slot] = (wt_cell)(variable + 1 - cells);
    }
    return cells + table[slot] - 1;
}

uint32_t wt_bdi_number_variables(wt_builder *out, uint32_t mark) {
    uint32_t end = out->count;
    uint32_t slots = out->status == WITS_OK ? 2 * count_mentions(out->cells + mark) : 0;
    wt_cell *table = slots ? wt_build_cells(out, slots) : NULL;
    if (!table) {
        return 0;
    }
    memset(table, 0, slots * sizeof *table);
    uint32_t count = 0;
    for (wt_term at = out->cells + mark; at < table; at = wt_descend(at)) {
        if (wt_is(at, WT_VARIABLE)) {
            wt_term first = first_mention(table, slots, out->cells, at);
            uint32_t number = first == at ? count++ : wt_detail(first);
            out->cells[at - out->cells] = WT_CELL(WT_VARIABLE, number, wt_size(at));
        }
    }
    out->count = end;
    return count;
}
