// What a language gives the editors. An edit is a series of small steps, and the file is read
// again after each. So `add` writes only a plain new part, and users' text comes in through `set`,
// one field at a time: a field that does not read back as it was typed refuses the whole edit.
#ifndef WT_EDIT_LANGUAGE_H
#define WT_EDIT_LANGUAGE_H

#include "edit/document.h"

typedef enum wt_place {
    WT_INTO,
    WT_BEFORE,
    WT_AFTER,
    WT_INSTEAD
} wt_place;

// One step. What it asks for has been checked against what the parts allow.
typedef struct wt_step {
    wt_document *document;
    const wt_item *item; // What is set, moved, deleted or reconnected.
    const wt_kind *kind; // What is added or connected; otherwise the item's.
    wt_place place;
    const wt_item *anchor;
    const wt_item *from; // To reconnect, only one of these two is given.
    const wt_item *to;
    const wt_field_def *field;
    const char *value; // Trimmed, and with no control characters but line breaks and tabs.
    const char *repair;

    // The language may set these.
    const char *expected; // What the field will read as, if that is not `value`.
    const char *focus;    // The id that the part will have, if WT_FOCUS does not mark it.
    bool reshapes;        // Setting this field may add or remove parts.
    bool again;           // These splices only prepare: ask again once they are made.

    WT_ARRAY(wits_splice) splices;
    const char *refusal_code; // NULL unless it was refused.
    char refusal[WT_LONGEST_MESSAGE];
} wt_step;

// A blank file to start from.
typedef struct wt_start {
    const char *name;
    const char *text;
} wt_start;

struct wt_language {
    const char *name;
    const char *const *extensions; // Ends in NULL.
    const wt_start *starts;        // Both end in one without a name.
    const wt_kind *kinds;
    // Adds the document's items, or none if its syntax is broken. It heeds `def.dialect`.
    void (*read)(wt_document *document);
    // Reports all that is wrong with a file. It gives a brain if the language has brains.
    wits_status (*check)(wits_runtime *runtime, const wits_brain_def *def, wits_brain **brain);
    void (*add)(wt_step *step);
    void (*set)(wt_step *step);
    void (*move)(wt_step *step);
    void (*remove)(wt_step *step);

    // The rest are optional.
    void (*connect)(wt_step *step);
    void (*reconnect)(wt_step *step);
    // For an extension that a later row of the table lists too: whether to take this file.
    bool (*claims)(wt_document *document);
    // Marks a file that an edit has left reading as another language or dialect, or refuses.
    void (*stay)(wt_step *step);
    // The kinds of repair. One that makes no splices had nothing to do.
    const char *repairs;
    void (*repair)(wt_step *step);
};

// In a splice's text, marks where the step's part begins. It is no byte of UTF-8.
#define WT_FOCUS "\xFF"
// Likewise, a line break after which nothing is indented.
#define WT_RAW_BREAK "\xFE"

// `text` must last as long as the document. Where splices overlap, the overlap goes only once.
void wt_splice(wt_step *step, wits_span span, const char *text);
void wt_insert(wt_step *step, uint32_t at, const char *text);
// Whether a splice so far takes out the byte at `offset`.
bool wt_is_spliced_out(const wt_step *step, uint32_t offset);
// Makes the file read as `text`, touching only the lines that differ.
void wt_retype(wt_step *step, const void *text, size_t size);

// The first refusal stands. It is located at the field or the part that the edit names.
void wt_refuse(wt_step *step, const char *code, const char *format, ...) WT_PRINTF(3, 4);

static inline bool wt_is_setting(const wt_step *step, const char *field) {
    return strcmp(step->field->name, field) == 0;
}

// The item that will hold what is added or moved.
static inline const wt_item *wt_holder(const wt_step *step) {
    return step->place == WT_INTO ? step->anchor : step->anchor->parent;
}

#endif
