// A match's scene and frames as JSON.
#ifndef WT_FRAME_JSON_H
#define WT_FRAME_JSON_H

#include <wits/arena.h>

#include "base/compiler.h"
#include "toolkit/json.h"

// A replay from a later release may hold kinds that have no name here.
#define WT_NAME_OF(names, index) ((uint32_t)(index) < WT_COUNT(names) ? (names)[index] : "other")

json_t *wt_scene_json(const char *game, const wits_scene *scene);
json_t *wt_frame_json(const wits_frame *frame);
json_t *wt_event_json(const wits_event *event);

#endif
