// The types that a user gives to a new primitive's parts, and the C names for its words.
#ifndef WT_SCAFFOLD_PRIMITIVE_TYPES_H
#define WT_SCAFFOLD_PRIMITIVE_TYPES_H

#include "scaffold/primitive.h"

static inline bool wt_is_given(const char *text) {
    return text && text[0];
}

static inline bool wt_has_choices(const wt_new_parameter *parameter) {
    return parameter->type && strchr(parameter->type, '|');
}

// Both give false for a type that there is not. `length` is 0 unless the field is an array.
bool wt_read_value_type(const char *text, wits_type *type);
bool wt_read_field_type(const char *text, wits_field_type *type, uint32_t *length);

// "RunTo" and "run-to" are both run_to.
void wt_add_c_name(wt_buffer *out, const char *name);

// Whether C, or the code that is written, has its own use for this name.
bool wt_is_reserved_in_c(const char *name);

#endif
