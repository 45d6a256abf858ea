// One moment of a replay as JSON: the world, and what each brain did to get there.
#ifndef WT_MOMENT_JSON_H
#define WT_MOMENT_JSON_H

#include "replay/replay.h"
#include "toolkit/json.h"

wits_status wt_moment_json(wt_replay *replay, uint32_t step, json_t **json);

#endif
