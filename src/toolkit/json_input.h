// Reads a JSON file while keeping track of where each value is, which jansson does not.
#ifndef WT_JSON_INPUT_H
#define WT_JSON_INPUT_H

#include <jansson.h>

#include "base/diagnostic.h"

typedef struct wt_json_place {
    json_t *json;   // NULL for what is absent.
    wits_span span; // Of the value or, if it is absent, of what should hold it.
} wt_json_place;

// Parses the reporter's source, and reports a syntax error. Release the result with json_decref.
wits_status wt_json_parse(wt_reporter *reporter, wt_json_place *root);

wt_json_place wt_json_member(const wt_source *source, wt_json_place object, const char *key);

// Steps `item` to the one numbered `index`, from the one before. Returns false past the end.
bool wt_json_next_item(const wt_source *source, wt_json_place array, size_t index,
                       wt_json_place *item);

#endif
