#include "logic/term.h"

#include "base/text.h"

void wt_write_long_text(wt_cell *cells, wt_tag tag, const char *text, size_t length) {
    size_t size = wt_text_cells(length);
    cells[size - 1] = 0;
    if (length) {
        memcpy(cells + 1, text, length);
    }
    uint64_t hash = 0;
    for (size_t i = 1; i < size; i++) {
        hash = wt_hash_add(hash, cells[i]);
    }
    cells[0] = WT_CELL(tag, (hash & 0xFFFFF8) | (length & 7), size);
}

uint32_t wt_list_length(wt_term list) {
    uint32_t length = 0;
    for (; wt_is(list, WT_CONS); list = wt_rest(list)) {
        length++;
    }
    return length;
}

wt_term wt_nil(void) {
    static const wt_cell nil[] = {WT_CELL(WT_NIL, 0, 1)};
    return nil;
}

wt_term wt_arg(wt_term term, uint32_t index) {
    if (index >= wt_arity(term)) {
        return wt_nil();
    }
    term = wt_first_arg(term);
    while (index-- > 0) {
        term = wt_after(term);
    }
    return term;
}

bool wt_is_named(wt_term term, const char *name) {
    term = wt_name(term);
    return wt_is(term, WT_ATOM) && wt_text_is(wt_text_of(term), wt_length_of(term), name);
}

wt_term wt_field(wt_term record, const char *name) {
    wt_term field = wt_first_arg(record);
    for (uint32_t left = wt_arity(record); left > 0; left--, field = wt_after(field)) {
        if (wt_is_named(field, name)) {
            return wt_arg(field, 0);
        }
    }
    return wt_nil();
}

const char *wt_text_or(wt_term term, const char *fallback) {
    return wt_is(term, WT_STRING) || wt_is(term, WT_ATOM) ? wt_text_of(term) : fallback;
}

uint64_t wt_bits_or(wt_term term, uint64_t fallback) {
    return *term == WT_CELL(WT_OBJECT, WT_BITS_CLASS, 2) ? term[1] : fallback;
}

uint32_t wt_count_or(wt_term term, uint32_t fallback) {
    double number = wt_number_of(term);
    return wt_is_number(term) && number >= 0 && number <= UINT32_MAX ? (uint32_t)number : fallback;
}

bool wt_hash_ground(wt_term term, uint64_t *hash) {
    uint64_t sum = 0;
    for (wt_term end = wt_after(term); term < end; term = wt_descend(term)) {
        term = wt_unannotated(term);
        wt_tag tag = wt_tag_of(term);
        if (tag == WT_VARIABLE) {
            return false;
        }
        // The size of a branch is left out, since annotations within it change that.
        sum = wt_hash_add(sum, tag >= WT_COMPOUND ? *term >> 24 : *term);
        if (tag == WT_ENTITY || tag == WT_OBJECT || tag == WT_STRING || tag == WT_ATOM) {
            sum = wt_hash_add(sum, wt_after(term)[-1]);
        }
    }
    *hash = sum;
    return true;
}

uint32_t wt_variable_count(wt_term term) {
    uint32_t count = 0;
    for (wt_term end = wt_after(term); term < end; term = wt_descend(term)) {
        if (wt_is(term, WT_VARIABLE) && wt_detail(term) != WT_ANY_VARIABLE) {
            count = WT_MAX(count, wt_detail(term) + 1);
        }
    }
    return count;
}

void wt_anonymise(wt_cell *term) {
    for (wt_cell *end = term + wt_size(term); term < end; term += wt_descend(term) - term) {
        if (wt_is(term, WT_VARIABLE)) {
            *term = WT_CELL(WT_VARIABLE, WT_ANY_VARIABLE, wt_size(term));
        }
    }
}

static wits_value view(wits_kind kind, wt_term term) {
    wits_value value = wits_value_of_kind(kind);
    value.as.cells = term;
    return value;
}

wits_value wt_value_of(wt_term term) {
    switch (wt_tag_of(term)) {
    case WT_NUMBER:
        return wits_number(wt_number_of(term));
    case WT_NIL:
        return wits_nil();
    case WT_BOOLEAN:
        return wits_boolean(wt_detail(term) != 0);
    case WT_ENTITY:
        return wits_entity(term[1]);
    case WT_STRING:
        return wits_text(WITS_STRING, wt_text_of(term), wt_length_of(term));
    case WT_ATOM:
        return wits_text(WITS_ATOM, wt_text_of(term), wt_length_of(term));
    case WT_EMPTY:
    case WT_CONS:
        return view(WITS_LIST, term);
    case WT_VARIABLE:
        return view(WITS_VARIABLE, term);
    case WT_OBJECT:
        return view(WITS_OBJECT, term);
    default:
        return view(WITS_TERM, term);
    }
}
