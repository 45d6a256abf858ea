#include "playing.h"

static bool is_on_floor(const wits_scene *scene, wits_place place) {
    return place.x >= 0 && place.y >= 0 && place.x < (float)scene->width &&
           place.y < (float)scene->height &&
           !scene->walls[(size_t)place.y * scene->width + (size_t)place.x];
}

void fuzz_play(fuzz_parts *parts, const wits_match_def *def, uint32_t steps) {
    wits_match *match = NULL;
    if (!fuzz_accepted(parts, wits_match_create(parts->runtime, def, &match))) {
        return;
    }
    for (uint32_t step = 0; step < steps; step++) {
        const wits_frame *frame = NULL;
        fuzz_require(wits_match_step(match) == WITS_OK);
        fuzz_require(wits_match_frame(match, &frame) == WITS_OK);
        fuzz_require(frame->body_count == wits_match_standing(match)->agent_count);
        for (uint32_t i = 0; i < frame->body_count; i++) {
            fuzz_require(frame->bodies[i].state != WITS_BODY_ALIVE ||
                         is_on_floor(wits_match_scene(match), frame->bodies[i].place));
        }
    }
    wits_match_destroy(match);
    parts->errors = 0;
}
