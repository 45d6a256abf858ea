// Scanning the text of a diagram's lines and labels.
#ifndef WT_DIAGRAM_WORDS_H
#define WT_DIAGRAM_WORDS_H

#include "diagram/excerpt.h"

// Each cuts something from the front of `rest`, with the blanks after it.
wt_excerpt wt_cut(wt_excerpt *rest, uint32_t length);
wt_excerpt wt_cut_name(wt_excerpt *rest);
bool wt_cut_symbol(wt_excerpt *rest, const char *symbol);

// Cuts [guard] from the end of `trigger`. It is absent if there is none, or if more follows it.
wt_excerpt wt_cut_guard(wt_excerpt *trigger);

// A name is letters, digits and _, with single dots within it.
uint32_t wt_name_end(wt_excerpt text, uint32_t at);
uint32_t wt_skip_all(wt_excerpt text, uint32_t at, const char *characters);

// Where one of `stops` first stands outside brackets and quotes, from `from` on; or the length.
uint32_t wt_find_outside_brackets(wt_excerpt text, uint32_t from, const char *stops);

#endif
