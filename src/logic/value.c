// The host's view of terms.
#include "base/text.h"
#include "logic/builder.h"

static wt_builder open_scratch(const wits_scratch *scratch) {
    uint32_t used = WT_MIN(scratch->used, scratch->capacity);
    return wt_builder_in(scratch->cells + used, scratch->capacity - used);
}

static wits_value close_scratch(wits_scratch *scratch, const wt_builder *out) {
    if (out->status != WITS_OK) {
        return wits_value_of_kind(WITS_INVALID);
    }
    scratch->used += out->count;
    return wt_value_of(out->cells);
}

wits_value wits_term(wits_scratch *scratch, const char *name, const wits_value *args,
                     uint32_t count) {
    wt_builder out = open_scratch(scratch);
    uint32_t mark = wt_build_compound(&out, name);
    for (uint32_t i = 0; i < count; i++) {
        wt_build_value(&out, args[i]);
    }
    wt_build_end(&out, mark);
    return close_scratch(scratch, &out);
}

wits_value wits_list(wits_scratch *scratch, const wits_value *items, uint32_t count) {
    wt_builder out = open_scratch(scratch);
    wt_build_values(&out, items, count);
    return close_scratch(scratch, &out);
}

wits_value wits_variable(wits_scratch *scratch, uint32_t number) {
    if (number >= 256) {
        return wits_value_of_kind(WITS_INVALID);
    }
    wt_builder out = open_scratch(scratch);
    wt_build_cell(&out, WT_CELL(WT_VARIABLE, number, 1));
    return close_scratch(scratch, &out);
}

wits_value wits_value_name(wits_value value) {
    if (value.kind == WITS_TERM) {
        value = wt_value_of(wt_name(wt_bare(value.as.cells)));
    }
    return value.kind == WITS_ATOM ? value : wits_nil();
}

uint32_t wits_value_count(wits_value value) {
    if (value.kind == WITS_TERM) {
        return wt_arity(wt_bare(value.as.cells));
    }
    return value.kind == WITS_LIST ? wt_list_length(value.as.cells) : 0;
}

wits_value wits_value_at(wits_value value, uint32_t index) {
    if (value.kind == WITS_TERM) {
        return wt_value_of(wt_arg(wt_bare(value.as.cells), index));
    }
    wt_term list = value.kind == WITS_LIST ? value.as.cells : wt_nil();
    for (; wt_is(list, WT_CONS); list = wt_rest(list)) {
        if (index-- == 0) {
            return wt_value_of(wt_first(list));
        }
    }
    return wits_nil();
}

wits_value wits_value_rest(wits_value list) {
    bool has_items = list.kind == WITS_LIST && wt_is(list.as.cells, WT_CONS);
    return has_items ? wt_value_of(wt_rest(list.as.cells)) : wits_nil();
}

bool wits_value_is(wits_value value, const char *text) {
    return (value.kind == WITS_STRING || value.kind == WITS_ATOM) &&
           wt_text_is(value.as.text, value.length, text);
}

bool wits_value_equal(wits_value a, wits_value b) {
    if (a.kind != b.kind) {
        return false;
    }
    switch (a.kind) {
    case WITS_NIL:
        return true;
    case WITS_BOOLEAN:
        return a.as.boolean == b.as.boolean;
    case WITS_NUMBER:
        return wt_number_cell(a.as.number) == wt_number_cell(b.as.number);
    case WITS_STRING:
    case WITS_ATOM:
        return a.length == b.length &&
               (a.length == 0 || memcmp(a.as.text, b.as.text, a.length) == 0);
    case WITS_ENTITY:
        return a.as.entity == b.as.entity;
    case WITS_INVALID:
        return false;
    default:
        return a.as.cells && b.as.cells ? wt_equal(a.as.cells, b.as.cells)
                                        : a.as.cells == b.as.cells;
    }
}

size_t wits_value_size(wits_value value) {
    if (value.kind == WITS_STRING || value.kind == WITS_ATOM) {
        return (size_t)value.length + 1;
    }
    bool has_cells = value.kind >= WITS_LIST && value.kind <= WITS_OBJECT && value.as.cells;
    return has_cells ? wt_bytes(value.as.cells) : 0;
}
