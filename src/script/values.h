// Values and names as scripts match and spell them.
#ifndef WT_SCRIPT_VALUES_H
#define WT_SCRIPT_VALUES_H

#include <wits/value.h>

#include "base/buffer.h"
#include "base/region.h"

// Steps through the items of a list, which `rest` starts as.
bool wt_next_item(wits_value *rest, wits_value *item);

// A copy in `region`: of `name(args...)` or, if `name` is NULL, of a list. Nil if there is no room.
wits_value wt_keep_compound(wt_region *region, const char *name, const wits_value *args,
                            uint32_t count);
wits_value wt_keep_value(wt_region *region, wits_value value);

// `_` fits anything, and an enum fits as a parameter's choice does: in any case, by its last part.
bool wt_value_fits(wits_value pattern, wits_value value);

// Whether the arguments start with those of a pattern. A name alone has none, so it fits any call.
bool wt_arguments_fit(wits_value pattern, const wits_value *args, uint32_t count);

// In any spelling that wt_same_word allows.
bool wt_text_mentions_word(const char *text, const char *word);

// Whether a name of this can stand in a script without quotes.
bool wt_is_name_character(char c);

// These write what the scanner reads back. For a value that has no spelling they give false.
void wt_spell_name(wt_buffer *out, const char *name);
bool wt_spell_value(wt_buffer *out, wits_value value);
bool wt_spell_term(wt_buffer *out, wits_value term);
// `arguments` is a list, or a term whose own name is ignored.
bool wt_spell_call(wt_buffer *out, const char *name, wits_value arguments);

#endif
