#include "arena/controls.h"

#include "base/number.h"

enum {
    MOST_DEGREES = 360
};

static bool read_direction(wt_input_reader *reader, wt_directive *directive, const char *remedy) {
    wits_span word = wt_input_word(reader);
    size_t length = word.end - word.begin;
    double degrees = 0;
    if (length == 0 ||
        wt_parse_number(reader->reporter->source->text + word.begin, length, &degrees) != length ||
        !(fabs(degrees) <= MOST_DEGREES)) {
        wt_error(reader->reporter, word, "bad-input-direction",
                 "this needs degrees from -360 to 360, where 0 is right and 90 is down%s", remedy);
        return false;
    }
    directive->direction = wt_direction(degrees);
    return true;
}

bool wt_controls_read_rest(wt_input_reader *reader, wt_directive *directive) {
    static const char *const settings[] = {"off", "on"};
    if (directive->verb == WITS_NONE || !wt_input_bodies(reader, &directive->bodies)) {
        return false;
    }
    switch (directive->verb) {
    case WT_VERB_MOVE:
        return wt_input_accept(reader, "none") ||
               read_direction(reader, directive, "; or 'none' to stop");
    case WT_VERB_AIM:
        return read_direction(reader, directive, "");
    case WT_VERB_FIRE: {
        uint32_t setting =
            wt_input_choice(reader, "a setting of the trigger", settings, WT_COUNT(settings));
        directive->words[0] = (uint8_t)setting;
        return setting != WITS_NONE;
    }
    default:
        return true;
    }
}

bool wt_controls_read(wt_input_reader *reader, wt_directive *directive) {
    static const char *const verbs[] = {WT_CONTROL_VERBS};
    directive->verb = wt_input_choice(reader, "an input of this game", verbs, WT_COUNT(verbs));
    return wt_controls_read_rest(reader, directive);
}

static void change_hands(wt_world *world, wt_body *body) {
    world->manned ^= wt_bit(body->index);
    body->controls = (wt_controls){.aim = body->facing};
    body->action = "";
    if (body->uses_library) {
        // A JGOMAS troop that started afresh would join the match a second time.
        wits_agent_sleep(world->minds[body->index], 0);
    } else {
        world->reborn |= wt_bit(body->index);
    }
    wt_world_tell(world, body->index, "is played by %s",
                  wt_is_manned(world, body) ? "a person" : "its brain");
}

static void press(wt_controls *controls, const wt_directive *directive) {
    switch (directive->verb) {
    case WT_VERB_MOVE:
        controls->way = directive->direction;
        break;
    case WT_VERB_AIM:
        controls->aim = directive->direction;
        break;
    case WT_VERB_FIRE:
        controls->firing = directive->words[0];
        // A click may be over before the step that it began in.
        controls->fired |= controls->firing;
        break;
    case WT_VERB_ACT:
        controls->acting = true;
        break;
    case WT_VERB_SWITCH:
        controls->switches++;
        break;
    default:
        break;
    }
}

uint64_t wt_controls_obey(wt_world *world, const wt_directive *directive) {
    uint64_t before = world->manned;
    for (uint64_t left = directive->bodies; left;) {
        wt_body *body = &world->bodies[wt_pop_bit(&left)];
        if (body->state == WITS_BODY_OUT) {
            continue;
        }
        if (wt_is_manned(world, body) == (directive->verb == WT_VERB_RELEASE)) {
            change_hands(world, body);
        }
        press(&body->controls, directive);
    }
    return before ^ world->manned;
}
