// A file that has been read for editing: its parts, and what each of them allows.
// Lack of memory is sticky. Nothing here returns NULL for it, so a language need not check.
#ifndef WT_EDIT_DOCUMENT_H
#define WT_EDIT_DOCUMENT_H

#include <wits/edit.h>

#include "base/diagnostic.h"
#include "base/names.h"
#include "base/text.h"

typedef struct wt_language wt_language;

// Lists of words are parted by spaces throughout.
typedef struct wt_field_def {
    const char *name;
    const char *type;
    const char *help;
    const char *choices;
    const char *spelling; // The language's own, such as the name of an attribute.
    uint32_t only;        // If not 0, the variants of the language that have it.
    bool is_required;
} wt_field_def;

typedef struct wt_kind {
    const char *name;
    const char *help;
    const wt_field_def *fields; // In the order in which they are set, up to one without a name.
    const char *spelling;
    uint32_t only;
    bool is_arrow;
} wt_kind;

// A part, with what its language knows of it.
typedef struct wt_item {
    wits_part part;
    const wt_kind *kind;
    const struct wt_item *parent;
    const void *subject; // In the language's own tree.
    uint32_t index;
    bool is_bare; // The ids of its children do not start with its own.
} wt_item;

// Text that edits must keep as it is: a comment, or a string whose lines may not be indented.
typedef struct wt_prose {
    wits_span span;
    bool is_comment;
} wt_prose;

typedef struct wt_document {
    // The language's `read` sets these.
    const char *dialect;
    uint32_t variant; // One bit, for the `only` of kinds and fields.
    const void *tree;
    const char *read_only;

    const wt_language *language;
    wits_runtime *runtime;
    wits_brain_def def; // Its text is the source's.
    wt_region region;
    wt_source source;
    wt_reporter reporter; // It shows nothing. An edit that adds to its errors is refused.
    wt_first_error first_error;
    WT_ARRAY(wt_item *) items;
    WT_ARRAY(wt_prose) prose;
    WT_ARRAY(wits_palette_entry) palette;
    wt_names ids;
    wt_names repeats; // The last number that each repeated id was given.
    wt_item spare;    // Stands in for an item that there was no memory for.
} wt_document;

// Decodes the file, and reads it if `language` is not NULL. It must not move, and needs closing.
wits_status wt_document_open(wt_document *document, wits_runtime *runtime,
                             const wits_brain_def *def, const wt_language *language);
void wt_document_read(wt_document *document, const wt_language *language);
void wt_document_close(wt_document *document);

// Text that lasts as long as the document.
const char *wt_format(wt_document *document, const char *format, ...) WT_PRINTF(2, 3);
const char *wt_text_at(wt_document *document, wits_span span);
const char *wt_keep_buffer(wt_document *document, wt_buffer *buffer); // Frees the buffer.
const char *const *wt_words(wt_document *document, const char *words);
bool wt_is_among(const char *const *words, const char *word);

// Its id is its parent's, a slash and `name`. A repeated id gets "~2" and so on, as a node's does.
wt_item *wt_add_item(wt_document *document, const wt_item *parent, const wt_kind *kind,
                     const char *name, const char *label, wits_span span);
const char *wt_id_under(wt_document *document, const wt_item *parent, const char *name);

// Gives an item one of the fields of its kind, if this variant has it. `value` may be NULL.
void wt_show_field(wt_document *document, wt_item *item, const char *field, const char *value,
                   wits_span span);
void wt_show_flag(wt_document *document, wt_item *item, const char *field, bool value);
void wt_add_target(wt_document *document, wt_item *arrow, const wt_item *target);
void wt_add_prose(wt_document *document, wits_span span, bool is_comment);
void wt_add_to_palette(wt_document *document, const char *group, const char *kind, const char *name,
                       const wt_item *definition);

size_t wt_count_fields(const wt_kind *kind);

// Each gives NULL if there is none.
const wt_item *wt_find_item(const wt_document *document, const char *id);
const wits_part_field *wt_find_field(const wt_item *item, const char *name);
const wt_field_def *wt_find_field_def(const wt_document *document, const wt_kind *kind,
                                      const char *name);
// The item that has this as the value of its field "name".
const wt_item *wt_find_named(const wt_document *document, const char *name);

static inline bool wt_in_variant(const wt_document *document, uint32_t only) {
    return only == 0 || (only & document->variant) != 0;
}

static inline bool wt_span_holds(wits_span outer, wits_span inner) {
    return outer.begin <= inner.begin && inner.end <= outer.end;
}

static inline bool wt_span_is_empty(wits_span span) {
    return span.begin >= span.end;
}

bool wt_item_is_within(const wt_item *item, const wt_item *outer);

// The stem and the first number with which nothing is named yet, such as "state2".
const char *wt_fresh_name(wt_document *document, const char *stem);

#endif
