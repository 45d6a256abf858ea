// A struct's plain members as the fields of a record, so that one table serves saving and loading.
#ifndef WT_FIELDS_H
#define WT_FIELDS_H

#include "logic/builder.h"

// A member of 1 byte is a bool unless it has `names`, of 4 a count, and of 8 any 64 bits.
// A table of these ends in an entry with no name.
typedef struct wt_field_layout {
    const char *name;
    uint32_t offset;
    uint32_t size;
    uint64_t usual;           // The value at which the field is left out.
    const char *const *names; // An atom for each value, and then NULL.
} wt_field_layout;

#define WT_FIELD_AS(name, type, member, usual, names)                                              \
    { name, offsetof(type, member), sizeof(((type *)0)->member), usual, names }
#define WT_FIELD(type, member) WT_FIELD_AS(#member, type, member, 0, NULL)
#define WT_INDEX_FIELD(type, member) WT_FIELD_AS(#member, type, member, WITS_NONE, NULL)
#define WT_NAMED_FIELD(type, member, names) WT_FIELD_AS(#member, type, member, 0, names)

// Appends the fields to the record that is being built.
void wt_build_fields(wt_builder *out, const wt_field_layout *layout, const void *from);

// False if a field holds what its member cannot.
bool wt_read_fields(wt_term record, const wt_field_layout *layout, void *to);

// Starts a field whose value is a list. Each item follows a call of wt_build_item.
typedef struct wt_list_field {
    uint32_t field;
    uint32_t list;
} wt_list_field;

static inline wt_list_field wt_build_list_field(wt_builder *out, const char *name) {
    uint32_t field = wt_build_compound(out, name);
    return (wt_list_field){field, out->count};
}

static inline void wt_build_end_list_field(wt_builder *out, wt_list_field marks) {
    wt_build_end_list(out, marks.list);
    wt_build_end(out, marks.field);
}

#endif
