#include "logic/bindings_save.h"

#include "logic/fields.h"

// A place in the map has these bits and, above them, how many variables run on from it.
enum {
    STARTS_ITEM = 1,
    STARTS_TERM = 2,
    IS_VARIABLE = 4,
    RUN_SHIFT = 8
};

// Bound variables are written as they were before, in place, and their values go with the trail.
static void save_items(const wt_bindings *bindings, wt_builder *out) {
    wt_list_field items = wt_build_list_field(out, "items");
    for (uint32_t at = 0; at < bindings->top; at += wt_size(bindings->cells + at)) {
        wt_build_item(out);
        wt_build_term(out, bindings->cells + at);
    }
    // Each cons before an item moves it on by one, so a second walk finds where the items landed.
    wt_builder landed = wt_builder_make(out->allocator);
    wt_cell *places = bindings->top ? wt_build_cells(&landed, bindings->top) : NULL;
    if (places && out->status == WITS_OK) {
        uint32_t place = items.list;
        for (uint32_t at = 0; at < bindings->top; at += wt_size(bindings->cells + at)) {
            places[at] = ++place + at;
        }
        for (uint32_t i = bindings->trail; i < bindings->capacity; i++) {
            out->cells[places[bindings->cells[i]]] = WT_CELL(WT_VARIABLE, bindings->cells[i], 1);
        }
    }
    out->status = out->status == WITS_OK ? landed.status : out->status;
    wt_builder_free(&landed);
    wt_build_end_list_field(out, items);
}

void wt_bindings_save(const wt_bindings *bindings, wt_builder *out) {
    save_items(bindings, out);
    wt_list_field trail = wt_build_list_field(out, "trail");
    for (uint32_t i = bindings->capacity; i > bindings->trail; i--) {
        wt_term value = bindings->cells + bindings->cells[i - 1];
        wt_build_item(out);
        uint32_t mark = wt_build_compound(out, wt_is(value, WT_REFERENCE) ? "at" : "is");
        wt_build_number(out, (double)bindings->cells[i - 1]);
        wt_build_cell(out, wt_is(value, WT_REFERENCE) ? wt_number_cell(wt_detail(value)) : *value);
        wt_build_end(out, mark);
    }
    wt_build_end_list_field(out, trail);
}

static bool has_bit(const wt_bindings_map *map, uint32_t position, wt_cell bit) {
    return position <= map->end.top && (map->places[position] & bit) != 0;
}

bool wt_map_has_mark(const wt_bindings_map *map, wt_bindings_mark mark) {
    return has_bit(map, mark.top, STARTS_ITEM) && mark.bound <= map->end.bound &&
           map->reach[mark.bound] <= mark.top;
}

bool wt_map_has_term(const wt_bindings_map *map, uint32_t position) {
    return has_bit(map, position, STARTS_TERM);
}

bool wt_map_has_variables(const wt_bindings_map *map, uint32_t base, uint32_t count) {
    return has_bit(map, base, STARTS_ITEM) && map->places[base] >> RUN_SHIFT >= count;
}

bool wt_map_covers(const wt_bindings_map *map, wt_term term, uint32_t top, uint32_t fresh) {
    for (wt_term end = wt_after(term); term < end; term = wt_descend(term)) {
        uint32_t number = wt_detail(term);
        if (wt_is(term, WT_VARIABLE) && number != WT_ANY_VARIABLE &&
            !(number < top ? has_bit(map, number, IS_VARIABLE) : number - top < fresh)) {
            return false;
        }
    }
    return true;
}

// A term's variables are older than it, so no undoing can take them from under it.
static bool load_item(wt_bindings *bindings, wt_term item, wt_cell *places,
                      const wt_bindings_map *map) {
    uint32_t position = bindings->top;
    if (wt_is(item, WT_VARIABLE)) {
        places[position] = IS_VARIABLE;
        if (*item != WT_CELL(WT_VARIABLE, position, 1)) {
            return false;
        }
    } else if (wt_map_covers(map, item, position, 0)) {
        for (wt_term at = item; at < wt_after(item); at = wt_descend(at)) {
            places[position + (uint32_t)(at - item)] = STARTS_TERM;
        }
    } else {
        return false;
    }
    places[position] |= STARTS_ITEM;
    memcpy(bindings->cells + position, item, wt_bytes(item));
    bindings->top += wt_size(item);
    return true;
}

// A link leads to an older variable or to a value, so following links always ends.
static bool load_binding(wt_bindings *bindings, wt_term entry, wt_cell *reach,
                         const wt_bindings_map *map) {
    uint32_t variable = wt_count_or(wt_arg(entry, 0), WITS_NONE);
    wt_term value = wt_arg(entry, 1);
    uint32_t target = 0;
    if (!has_bit(map, variable, IS_VARIABLE) || !wt_is(bindings->cells + variable, WT_VARIABLE)) {
        return false;
    }
    if (wt_is_named(entry, "at")) {
        target = wt_count_or(value, WITS_NONE);
        if (wt_map_has_term(map, target)
                ? wt_is(bindings->cells + target, WT_VARIABLE)
                : target >= variable || !has_bit(map, target, IS_VARIABLE)) {
            return false;
        }
        bindings->cells[variable] = WT_CELL(WT_REFERENCE, target, 1);
    } else if (wt_is_named(entry, "is") && wt_size(value) == 1 && !wt_is(value, WT_VARIABLE)) {
        bindings->cells[variable] = *value;
    } else {
        return false;
    }
    uint32_t bound = bindings->capacity - bindings->trail;
    reach[bound + 1] = WT_MAX(reach[bound], (wt_cell)WT_MAX(variable, target) + 1);
    bindings->cells[--bindings->trail] = variable;
    return true;
}

wits_status wt_bindings_load(wt_bindings *bindings, wt_term record, wt_builder *scratch,
                             wt_bindings_map *map) {
    wt_term items = wt_field(record, "items");
    wt_term trail = wt_field(record, "trail");
    wt_bindings_mark end = {0, wt_list_length(trail)};
    for (wt_term at = items; wt_is(at, WT_CONS); at = wt_rest(at)) {
        end.top += wt_size(wt_first(at));
    }
    if (end.top + end.bound > bindings->capacity) {
        return WITS_ERROR_INPUT;
    }
    wt_builder_clear(scratch);
    wt_cell *places = wt_build_cells(scratch, (size_t)end.top + end.bound + 2);
    if (!places) {
        return scratch->status;
    }
    memset(places, 0, scratch->count * sizeof *places);
    wt_cell *reach = places + end.top + 1;
    *map = (wt_bindings_map){end, places, reach};
    bool ok = true;
    for (; ok && wt_is(items, WT_CONS); items = wt_rest(items)) {
        ok = load_item(bindings, wt_first(items), places, map);
    }
    places[end.top] = STARTS_ITEM;
    for (uint32_t at = end.top; at-- > 0;) {
        places[at] |=
            places[at] & IS_VARIABLE ? ((places[at + 1] >> RUN_SHIFT) + 1) << RUN_SHIFT : 0;
    }
    for (; ok && wt_is(trail, WT_CONS); trail = wt_rest(trail)) {
        ok = load_binding(bindings, wt_first(trail), reach, map);
    }
    return ok ? WITS_OK : WITS_ERROR_INPUT;
}
