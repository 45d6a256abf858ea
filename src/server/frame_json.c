#include "server/frame_json.h"

#include <math.h>

#include "base/buffer.h"

// A hundredth of a cell or of a radian is finer than anyone sees, and packs well. It is first
// rounded as in a replay, so that a frame reads the same live and recorded.
static json_t *measure_json(float measure) {
    double recorded = floor((double)measure * 256 + 0.5) / 256;
    return wt_json_number(floor(recorded * 100 + 0.5) / 100);
}

static json_t *place_json(wits_place place) {
    return json_pack("[ooo]", measure_json(place.x), measure_json(place.y), measure_json(place.z));
}

static json_t *walls_json(const wits_scene *scene) {
    wits_allocator allocator = wt_system_allocator();
    wt_buffer row = wt_buffer_make(&allocator);
    char *cells = wt_buffer_extend(&row, scene->width);
    json_t *rows = cells ? json_array() : NULL;
    for (size_t y = 0; rows && y < scene->height; y++) {
        for (size_t x = 0; x < scene->width; x++) {
            cells[x] = scene->walls[y * scene->width + x] ? '#' : '.';
        }
        rows = wt_json_append(rows, json_stringn(cells, scene->width));
    }
    wt_buffer_free(&row);
    return rows;
}

json_t *wt_scene_json(const char *game, const wits_scene *scene) {
    return json_pack(
        "{so so so so so so so so so sb}", "game", wt_json_text(game), "map",
        wt_json_text(scene->map_name), "width", wt_json_index(scene->width), "height",
        wt_json_index(scene->height), "walls", walls_json(scene), "body_radius",
        wt_json_rounded(scene->body_radius), "body_height", wt_json_rounded(scene->body_height),
        "field_of_view", wt_json_rounded(scene->field_of_view), "sight_range",
        wt_json_rounded(scene->sight_range), "steerable", scene->game && scene->game->steerable);
}

static json_t *bodies_json(uint64_t bodies, uint32_t count) {
    json_t *indices = json_array();
    for (uint32_t i = 0; i < count; i++) {
        indices = bodies >> i & 1 ? wt_json_append(indices, json_integer(i)) : indices;
    }
    return indices;
}

static json_t *body_json(const wits_body *body, uint32_t body_count) {
    static const char *const states[] = {"alive", "dead", "out"};
    json_t *route = json_array();
    for (uint32_t i = 0; i < body->corner_count; i++) {
        route = wt_json_append(route, place_json(body->corners[i]));
    }
    return json_pack(
        "{so si so so ss si si si si so so sb so so so so so so so}", "name",
        wt_json_text(body->name), "team", (int)body->team, "place", place_json(body->place),
        "heading", measure_json(body->heading), "state", WT_NAME_OF(states, body->state), "health",
        (int)body->health, "armour", (int)body->armour, "ammo", (int)body->ammo, "score",
        (int)body->score, "holding", wt_json_text(body->holding), "effect",
        wt_json_text(body->effect), "played", body->played, "action", wt_json_text(body->action),
        "purpose", wt_json_text(body->purpose), "plan", wt_json_text(body->plan), "goal",
        body->travelling ? place_json(body->goal) : json_null(), "route", route, "sees",
        bodies_json(body->sees, body_count), "remembers", bodies_json(body->remembers, body_count));
}

static json_t *thing_json(const wits_thing *thing) {
    static const char *const kinds[] = {"weapon",     "ammo", "health",   "armour", "power",
                                        "projectile", "flag", "building", "base"};
    json_t *size = thing->kind == WITS_THING_BASE
                       ? json_pack("[oo]", measure_json(thing->width), measure_json(thing->depth))
                       : NULL;
    return json_pack("{sI ss so so so sb so* so*}", "id", (json_int_t)thing->id, "kind",
                     WT_NAME_OF(kinds, thing->kind), "name", wt_json_text(thing->name), "team",
                     wt_json_index(thing->team), "place", place_json(thing->place), "off",
                     thing->off, "unbuilt", thing->unbuilt ? json_true() : NULL, "size", size);
}

static json_t *beam_json(const wits_beam *beam) {
    return json_pack("{so so so so so}", "name", wt_json_text(beam->name), "body",
                     wt_json_index(beam->body), "from", place_json(beam->from), "to",
                     place_json(beam->to), "radius", measure_json(beam->radius));
}

json_t *wt_event_json(const wits_event *event) {
    return json_pack("{ss so so so so}", "kind", wits_event_kind_text(event->kind), "body",
                     wt_json_index(event->body), "other", wt_json_index(event->other), "subject",
                     wt_json_text(event->subject), "text", wt_json_text(event->text));
}

json_t *wt_frame_json(const wits_frame *frame) {
    json_t *scores = json_array();
    json_t *bodies = json_array();
    json_t *things = json_array();
    json_t *beams = json_array();
    json_t *events = json_array();
    for (uint32_t i = 0; i < frame->team_count; i++) {
        scores = wt_json_append(scores, json_integer(frame->team_scores[i]));
    }
    for (uint32_t i = 0; i < frame->body_count; i++) {
        bodies = wt_json_append(bodies, body_json(&frame->bodies[i], frame->body_count));
    }
    for (uint32_t i = 0; i < frame->thing_count; i++) {
        things = wt_json_append(things, thing_json(&frame->things[i]));
    }
    for (uint32_t i = 0; i < frame->beam_count; i++) {
        beams = wt_json_append(beams, beam_json(&frame->beams[i]));
    }
    for (uint32_t i = 0; i < frame->event_count; i++) {
        events = wt_json_append(events, wt_event_json(&frame->events[i]));
    }
    return json_pack("{sI so so so so so so}", "step", (json_int_t)frame->step, "seconds",
                     wt_json_rounded(frame->seconds), "scores", scores, "bodies", bodies, "things",
                     things, "beams", beams, "events", events);
}
