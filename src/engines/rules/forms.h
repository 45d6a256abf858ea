// The bracketed text of rules and functions, with each part's place in the real file.
#ifndef WT_RULES_FORMS_H
#define WT_RULES_FORMS_H

#include "diagram/excerpt.h"

typedef enum rules_form_kind {
    RULES_FORM_LIST, // 'x is the list (quote x).
    RULES_FORM_SYMBOL,
    RULES_FORM_VARIABLE,
    RULES_FORM_WILDCARD, // ?, ?_ or _.
    RULES_FORM_NUMBER,
    RULES_FORM_STRING
} rules_form_kind;

typedef struct rules_form {
    rules_form_kind kind;
    wits_span span;
    const char *text; // As written. "" for a list.
    double number;
    uint32_t count;
    struct rules_form *first;
    struct rules_form *next;
    // A form is compiled once for each way through an `or`, but described and blamed only once.
    uint32_t node;
    bool blamed;
    const void *call;
} rules_form;

// Both return a list of all that was read; or NULL after an error, or when `region` has failed.
rules_form *wt_rules_read_file(wt_reporter *reporter, wt_region *region);
rules_form *wt_rules_read_excerpt(wt_excerpt text, wt_reporter *reporter, wt_region *region);

static inline bool rules_is_symbol(const rules_form *form, const char *name) {
    return form && form->kind == RULES_FORM_SYMBOL && strcmp(form->text, name) == 0;
}

static inline bool rules_starts_with(const rules_form *form, const char *name) {
    return form && rules_is_symbol(form->first, name);
}

// Writes it on one line with single blanks, and so the same however it was laid out.
void wt_rules_write_form(const rules_form *form, wt_buffer *out);

// Appends a string's characters, without its quotes and backslashes.
void wt_rules_unquote(const rules_form *string, wt_buffer *out);

#endif
