// Results as JSON. Build them with jansson's json_pack, passing these values for "o".
// Any of them is NULL when memory runs out, which json_pack and wt_json_print pass on.
#ifndef WT_JSON_H
#define WT_JSON_H

#include <jansson.h>
#include <wits/value.h>

// A user's text, with bytes that are not UTF-8 replaced; null for NULL.
json_t *wt_json_text(const char *text);
json_t *wt_json_text_part(const char *text, size_t length);

// Whole numbers have no fraction, and what is not finite is null.
json_t *wt_json_number(double number);

// To three decimal places, for measurements.
json_t *wt_json_rounded(double number);

// Null for WITS_NONE.
json_t *wt_json_index(uint32_t index);

// Both are strings, because many readers round integers past 2^53.
json_t *wt_json_seed(uint64_t seed);
json_t *wt_json_hash(uint64_t hash);

// What JSON has no form for, such as an atom or a term, becomes a string.
json_t *wt_json_value(wits_value value);

json_t *wt_json_diagnostic(const wits_diagnostic *diagnostic);

// Takes over both, and returns the array; or NULL if either is NULL or memory runs out.
json_t *wt_json_append(json_t *array, json_t *item);

// For what json_dumps gives. A host that embeds the debug link may have set jansson's allocators.
void wt_json_free_text(char *text);

// Prints `json` on one line of standard output, and releases it.
wits_status wt_json_print(json_t *json);

#endif
