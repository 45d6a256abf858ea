// A tournament and its rules as the JSON that the database keeps. Kits appear by their digests.
#ifndef WT_DESCRIPTION_H
#define WT_DESCRIPTION_H

#include "toolkit/json.h"
#include "tournament/store.h"

// Sets their digest.
void wt_rules_seal(wt_match_rules *rules);

// All but the shard, so that shards of one tournament have equal ones.
json_t *wt_description_json(const wt_tournament *tournament);

// Both trust nothing, take the kits from the store, and give WITS_ERROR_INPUT for nonsense.
wits_status wt_rules_read(wt_tournament *tournament, wt_store *store, json_t *json);
wits_status wt_description_read(wt_tournament *tournament, wt_store *store, json_t *json);

#endif
