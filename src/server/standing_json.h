// A match's title, and its result as JSON.
#ifndef WT_STANDING_JSON_H
#define WT_STANDING_JSON_H

#include <wits/arena.h>

#include "base/buffer.h"
#include "toolkit/json.h"

// "deathmatch on yard, seed 1"
void wt_match_title(wt_buffer *text, const wits_match_def *setup, const wits_scene *scene);

json_t *wt_standing_json(const wits_match_def *setup, const wits_scene *scene,
                         const wits_match_result *standing);

#endif
