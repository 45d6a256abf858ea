// Text for people: results on standard output, and diagnostics on standard error.
// Commands may also use printf for their own words; main notices any write that failed.
#ifndef WT_OUTPUT_H
#define WT_OUTPUT_H

#include <stdio.h>

#include "base/buffer.h"

// Prints diagnostics to standard error, in colour on a terminal.
wits_log wt_cli_log(void);

// Whether `stream` is a terminal whose user has not asked for plain text.
bool wt_cli_colourful(FILE *stream);

// Like printf for one line, with control characters made harmless, except a final newline.
// Use it for anything that holds a user's text.
void wt_cli_print(const char *format, ...) WT_PRINTF(1, 2);

// Prints a line, in bold on a terminal.
void wt_cli_heading(const char *text);

// Prints a user's text, then blanks up to `width` columns.
void wt_cli_padded(const char *text, size_t width);

// Prints a user's text and a newline, from column `indent`, which the cursor is at already.
void wt_cli_wrapped(const char *text, size_t indent);

// Adds `word` in the form in which a shell reads it back as one argument.
void wt_cli_quote(wt_buffer *buffer, const char *word);

// How many columns of a terminal a character takes: 0, 1 or 2.
uint32_t wt_cli_character_width(uint32_t character);
size_t wt_cli_text_width(const char *text, size_t length);

#endif
