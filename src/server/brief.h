// Values as short text, for the debugger.
#ifndef WT_BRIEF_H
#define WT_BRIEF_H

#include "toolkit/json.h"

// A value for a person to read, with fractions rounded, and cut short past `longest` bytes.
json_t *wt_json_brief(wits_value value, size_t longest);

// The same for any text.
json_t *wt_json_brief_text(const char *text, size_t longest);

#endif
