#include "logic/fields.h"

static uint64_t get_member(const wt_field_layout *field, const void *from) {
    const unsigned char *member = (const unsigned char *)from + field->offset;
    uint32_t count = 0;
    uint64_t bits = *member;
    if (field->size == sizeof count) {
        memcpy(&count, member, sizeof count);
        bits = count;
    } else if (field->size == sizeof bits) {
        memcpy(&bits, member, sizeof bits);
    }
    return bits;
}

static void set_member(const wt_field_layout *field, void *to, uint64_t bits) {
    unsigned char *member = (unsigned char *)to + field->offset;
    uint32_t count = (uint32_t)bits;
    if (field->size == sizeof count) {
        memcpy(member, &count, sizeof count);
    } else if (field->size == sizeof bits) {
        memcpy(member, &bits, sizeof bits);
    } else {
        *member = (unsigned char)bits;
    }
}

void wt_build_fields(wt_builder *out, const wt_field_layout *layout, const void *from) {
    for (const wt_field_layout *field = layout; field->name; field++) {
        uint64_t value = get_member(field, from);
        if (value == field->usual) {
            continue;
        }
        uint32_t mark = wt_build_compound(out, field->name);
        if (field->names) {
            wt_build_atom(out, field->names[value]);
        } else if (field->size == sizeof(uint64_t)) {
            wt_build_bits(out, value);
        } else {
            wt_build_value(out, field->size == 1 ? wits_boolean(value != 0)
                                                 : wits_number((double)value));
        }
        wt_build_end(out, mark);
    }
}

static bool read_value(const wt_field_layout *field, wt_term saved, uint64_t *value) {
    if (field->names) {
        for (*value = 0; field->names[*value] && !wt_is_named(saved, field->names[*value]);) {
            ++*value;
        }
        return field->names[*value] != NULL;
    }
    if (field->size == sizeof(uint64_t)) {
        *value = wt_bits_or(saved, 0);
        return *saved == WT_CELL(WT_OBJECT, WT_BITS_CLASS, 2);
    }
    *value = field->size == 1 ? wt_detail(saved) : wt_count_or(saved, 0);
    return field->size == 1 ? wt_is(saved, WT_BOOLEAN) : *saved == wt_number_cell((double)*value);
}

bool wt_read_fields(wt_term record, const wt_field_layout *layout, void *to) {
    for (const wt_field_layout *field = layout; field->name; field++) {
        wt_term saved = wt_field(record, field->name);
        uint64_t value = field->usual;
        if (!wt_is(saved, WT_NIL) && !read_value(field, saved, &value)) {
            return false;
        }
        set_member(field, to, value);
    }
    return true;
}
