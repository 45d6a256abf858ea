// Splices that follow a file's own layout, and lose none of its comments.
// Text to put in is written as if it were not indented, with wt_indent_unit for each level within.
#ifndef WT_EDIT_LAYOUT_H
#define WT_EDIT_LAYOUT_H

#include "edit/language.h"

uint32_t wt_line_start(const wt_document *document, uint32_t offset);
// The offset of the line's break, or the file's length.
uint32_t wt_line_end(const wt_document *document, uint32_t offset);
bool wt_starts_line(const wt_document *document, uint32_t offset);

// Where the blanks and line breaks that end at `offset` begin, and where those from it on end.
uint32_t wt_skip_back(const wt_document *document, uint32_t offset);
uint32_t wt_skip_ahead(const wt_document *document, uint32_t offset);

const char *wt_indent_at(wt_document *document, uint32_t offset);
// What the file indents by: two spaces, if it does not show.
const char *wt_indent_unit(wt_document *document);
// Puts `indent` after each line break.
const char *wt_indented(wt_document *document, const char *text, const char *indent);

// Both keep any comments in the span. Removing also takes the blanks or the lines that it leaves.
void wt_replace(wt_step *step, wits_span span, const char *text);
void wt_remove(wt_step *step, wits_span span);

// The span with the comments that belong to it: those just above it, and one after it.
wits_span wt_with_comments(const wt_document *document, wits_span span);

// A span's text without the indentation of its first line.
const char *wt_unindented(wt_document *document, wits_span span);
// Removes a span with its comments, and gives them round `text`, to be put elsewhere.
const char *wt_lift(wt_step *step, wits_span span, const char *text);

typedef enum wt_spacing {
    WT_CLOSE,
    WT_LIKE_NEIGHBOUR // With a blank line between, if the neighbour has one beside it.
} wt_spacing;

// On a line of its own, if the neighbour has one.
void wt_put_beside(wt_step *step, wits_span neighbour, bool after, wt_spacing spacing,
                   const char *text);
// Whole lines, at the start of a line or at the end of the file.
void wt_put_lines(wt_step *step, uint32_t at, const char *indent, const char *text);

// Renames each `name` in the span that has `before` just before it, and is a whole word.
void wt_rename_within(wt_step *step, wits_span span, const char *before, const char *name,
                      const char *new_name);

#endif
