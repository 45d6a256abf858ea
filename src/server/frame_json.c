#include "server/frame_json.h"

#include "base/compiler.h"

// A replay from a later release may hold kinds that have no name here.
#define NAME_OF(names, index) ((uint32_t)(index) < WT_COUNT(names) ? (names)[index] : "other")

static json_t *place_json(wits_place place) {
    return json_pack("[ooo]", wt_json_rounded(place.x), wt_json_rounded(place.y),
                     wt_json_rounded(place.z));
}

static json_t *detail_json(const wt_thought *thought) {
    switch (thought->kind) {
    case WITS_TRACE_TEST:
        return json_boolean(thought->detail);
    case WITS_TRACE_RUN:
        return json_string(wits_result_text((wits_result)thought->detail));
    case WITS_TRACE_STOP:
        return json_string(wits_stop_reason_text((wits_stop_reason)thought->detail));
    case WITS_TRACE_END:
        return json_string(wits_outcome_text((wits_outcome)thought->detail));
    default:
        return json_null();
    }
}

static json_t *thought_json(const wt_thought *thought) {
    static const char *const kinds[] = {"tick", "test", "choose",  "skip", "start",
                                        "run",  "stop", "message", "end"};
    const wits_node *node = thought->node;
    return json_pack("{ss so so so so so}", "kind", NAME_OF(kinds, thought->kind), "node",
                     wt_json_text(node ? node->id : NULL), "path",
                     wt_json_text(node ? thought->graph->files[node->file].path : NULL), "line",
                     wt_json_index(node ? node->line : WITS_NONE), "value",
                     wt_json_value(thought->value), "result", detail_json(thought));
}

// Takes over `thoughts`.
static json_t *body_json(const wits_body *body, json_t *thoughts) {
    static const char *const states[] = {"alive", "dead", "out"};
    return json_pack(
        "{so si ss so so si si si si so so so so so so so}", "name", wt_json_text(body->name),
        "team", (int)body->team, "state", NAME_OF(states, body->state), "place",
        place_json(body->place), "heading", wt_json_rounded(body->heading), "health",
        (int)body->health, "armour", (int)body->armour, "ammo", (int)body->ammo, "score",
        (int)body->score, "holding", wt_json_text(body->holding), "effect",
        wt_json_text(body->effect), "action", wt_json_text(body->action), "goal",
        body->travelling ? place_json(body->goal) : json_null(), "purpose",
        wt_json_text(body->purpose), "plan", wt_json_text(body->plan), "thoughts", thoughts);
}

static wits_status add_bodies(wt_replay *replay, const wits_frame *frame, json_t **bodies) {
    for (uint32_t i = 0; i < frame->body_count; i++) {
        const wt_thought *thoughts = NULL;
        uint32_t count = 0;
        wits_status status = wt_replay_thoughts(replay, frame->step, i, &thoughts, &count);
        if (status != WITS_OK && status != WITS_ERROR_NOT_FOUND) {
            return status;
        }
        json_t *list = status == WITS_OK ? json_array() : json_null();
        for (uint32_t j = 0; j < count; j++) {
            list = wt_json_append(list, thought_json(&thoughts[j]));
        }
        *bodies = wt_json_append(*bodies, body_json(&frame->bodies[i], list));
    }
    return WITS_OK;
}

// Takes over `bodies`.
static json_t *world_json(const wits_frame *frame, json_t *bodies) {
    json_t *things = json_array();
    json_t *beams = json_array();
    json_t *events = json_array();
    json_t *scores = json_array();
    for (uint32_t i = 0; i < frame->thing_count; i++) {
        const wits_thing *thing = &frame->things[i];
        things = wt_json_append(things, json_pack("{sI so so so sb}", "id", (json_int_t)thing->id,
                                                  "name", wt_json_text(thing->name), "team",
                                                  wt_json_index(thing->team), "place",
                                                  place_json(thing->place), "off", thing->off));
    }
    for (uint32_t i = 0; i < frame->beam_count; i++) {
        const wits_beam *beam = &frame->beams[i];
        beams = wt_json_append(
            beams, json_pack("{so so so so so}", "name", wt_json_text(beam->name), "body",
                             wt_json_index(beam->body), "from", place_json(beam->from), "to",
                             place_json(beam->to), "radius", wt_json_rounded(beam->radius)));
    }
    for (uint32_t i = 0; i < frame->event_count; i++) {
        const wits_event *event = &frame->events[i];
        events = wt_json_append(
            events, json_pack("{ss so so so}", "kind", wits_event_kind_text(event->kind), "body",
                              wt_json_index(event->body), "other", wt_json_index(event->other),
                              "text", wt_json_text(event->text)));
    }
    for (uint32_t i = 0; i < frame->team_count; i++) {
        scores = wt_json_append(scores, json_integer(frame->team_scores[i]));
    }
    return json_pack("{sI so so so so so so}", "step", (json_int_t)frame->step, "seconds",
                     wt_json_rounded(frame->seconds), "scores", scores, "bodies", bodies, "things",
                     things, "beams", beams, "events", events);
}

wits_status wt_frame_json(wt_replay *replay, uint32_t step, json_t **json) {
    *json = NULL;
    const wits_frame *frame = NULL;
    wits_status status = wt_replay_frame(replay, step, &frame);
    json_t *bodies = json_array();
    status = status == WITS_OK ? add_bodies(replay, frame, &bodies) : status;
    if (status != WITS_OK) {
        json_decref(bodies);
        return status;
    }
    *json = world_json(frame, bodies);
    return *json ? WITS_OK : WITS_ERROR_MEMORY;
}
