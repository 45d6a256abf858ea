#include "logic/builder.h"

void wt_builder_free(wt_builder *out) {
    if (out->allocator) {
        wt_free(out->allocator, out->cells, out->capacity * sizeof *out->cells);
        *out = wt_builder_make(out->allocator);
    }
}

static void fail(wt_builder *out, wits_status status) {
    if (out->status == WITS_OK) {
        out->status = status;
    }
}

bool wt_builder_grow(wt_builder *out, size_t extra) {
    if (out->status != WITS_OK || !out->allocator || extra > WT_LARGEST_FIELD - out->count) {
        fail(out, WITS_ERROR_LIMIT);
        return false;
    }
    size_t capacity = WT_MIN((out->count + extra) * 2 + 96, WT_LARGEST_FIELD);
    wt_cell *cells =
        out->allocator->resize(out->allocator->context, out->cells, out->capacity * sizeof *cells,
                               capacity * sizeof *cells);
    if (!cells) {
        fail(out, WITS_ERROR_MEMORY);
        return false;
    }
    out->cells = cells;
    out->capacity = (uint32_t)capacity;
    return true;
}

WT_NOINLINE void wt_build_term(wt_builder *out, wt_term term) {
    uint32_t size = wt_size(term);
    wt_cell *place = wt_build_cells(out, size);
    if (place) {
        wt_copy_cells(place, term, size);
    }
}

void wt_build_text(wt_builder *out, wt_tag tag, const char *text, size_t length) {
    wt_cell *place = wt_build_cells(out, wt_text_cells(length));
    if (place) {
        wt_write_text(place, tag, text, length);
    }
}

void wt_build_atom(wt_builder *out, const char *name) {
    wt_build_text(out, WT_ATOM, name, strlen(name));
}

void wt_build_string(wt_builder *out, const char *text) {
    wt_build_text(out, WT_STRING, text, strlen(text));
}

void wt_build_bits(wt_builder *out, uint64_t bits) {
    wt_build_cell(out, WT_CELL(WT_OBJECT, WT_BITS_CLASS, 2));
    wt_build_cell(out, bits);
}

static bool has_cells(wits_value value) {
    return value.kind >= WITS_LIST && value.kind <= WITS_OBJECT && value.as.cells;
}

void wt_build_value(wt_builder *out, wits_value value) {
    if (has_cells(value)) {
        wt_build_term(out, value.as.cells);
        return;
    }
    switch (value.kind) {
    case WITS_NIL:
        wt_build_cell(out, WT_CELL(WT_NIL, 0, 1));
        break;
    case WITS_BOOLEAN:
        wt_build_cell(out, WT_CELL(WT_BOOLEAN, value.as.boolean, 1));
        break;
    case WITS_NUMBER:
        wt_build_number(out, value.as.number);
        break;
    case WITS_STRING:
    case WITS_ATOM:
        wt_build_text(out, value.kind == WITS_ATOM ? WT_ATOM : WT_STRING, value.as.text,
                      value.length);
        break;
    case WITS_ENTITY:
        wt_build_cell(out, WT_CELL(WT_ENTITY, 0, 2));
        wt_build_cell(out, value.as.entity);
        break;
    case WITS_VARIABLE:
        wt_build_cell(out, WT_CELL(WT_VARIABLE, WT_ANY_VARIABLE, 1));
        break;
    default:
        fail(out, WITS_ERROR_ARGUMENT);
    }
}

uint32_t wt_build_compound(wt_builder *out, const char *name) {
    uint32_t mark = wt_build_branch(out, WT_COMPOUND);
    wt_build_atom(out, name);
    return mark;
}

void wt_build_end(wt_builder *out, uint32_t mark) {
    if (out->status != WITS_OK) {
        return;
    }
    wt_cell *branch = out->cells + mark;
    uint32_t arity = 0;
    if (wt_is(branch, WT_COMPOUND)) {
        for (wt_term arg = wt_first_arg(branch); arg < out->cells + out->count;
             arg = wt_after(arg)) {
            arity++;
        }
        if (arity == 0) {
            memmove(branch, branch + 1, wt_bytes(branch + 1));
            out->count--;
            return;
        }
    }
    *branch = WT_CELL(wt_tag_of(branch), arity, out->count - mark);
}

void wt_build_end_tail(wt_builder *out, uint32_t mark) {
    while (out->status == WITS_OK && out->cells[mark] == WT_CELL(WT_CONS, 0, 0)) {
        out->cells[mark] = WT_CELL(WT_CONS, 0, out->count - mark);
        mark += 1 + wt_size(out->cells + mark + 1);
    }
}

void wt_build_end_list(wt_builder *out, uint32_t mark) {
    wt_build_cell(out, WT_CELL(WT_EMPTY, 0, 1));
    wt_build_end_tail(out, mark);
}

void wt_build_values(wt_builder *out, const wits_value *items, uint32_t count) {
    uint32_t mark = out->count;
    for (uint32_t i = 0; i < count; i++) {
        wt_build_item(out);
        wt_build_value(out, items[i]);
    }
    wt_build_end_list(out, mark);
}

void wt_build_term_field(wt_builder *out, const char *name, wt_term term) {
    uint32_t mark = wt_build_compound(out, name);
    wt_build_term(out, term);
    wt_build_end(out, mark);
}

void wt_build_count_field(wt_builder *out, const char *name, uint32_t count) {
    wt_cell number[] = {wt_number_cell(count)};
    wt_build_term_field(out, name, number);
}

void wt_build_bits_field(wt_builder *out, const char *name, uint64_t bits) {
    wt_cell object[] = {WT_CELL(WT_OBJECT, WT_BITS_CLASS, 2), bits};
    wt_build_term_field(out, name, object);
}

void wt_build_text_field(wt_builder *out, const char *name, const char *text) {
    uint32_t mark = wt_build_compound(out, name);
    wt_build_string(out, text);
    wt_build_end(out, mark);
}

wt_term wt_term_of(wits_value value, wt_builder *out) {
    if (has_cells(value)) {
        return value.as.cells;
    }
    wt_builder_clear(out);
    wt_build_value(out, value);
    return out->status == WITS_OK ? out->cells : NULL;
}
