// What an agent senses, believes, intends and waits for at a step: the debugger's panels.
#include "server/brief.h"
#include "server/lighting.h"
#include "server/moments.h"
#include "server/topics.h"

enum {
    LONGEST_VALUE = 400,
    // Steps between the answers of an exported page.
    LEAST_GAP = 30,
    MOST_GAP = 60
};

// The engines give some parts as finished text.
static json_t *text_json(wits_value value) {
    return value.kind == WITS_STRING ? wt_json_brief_text(value.as.text, LONGEST_VALUE)
                                     : wt_json_brief(value, LONGEST_VALUE);
}

static json_t *text_or_null(wits_value value) {
    return value.kind == WITS_NIL ? json_null() : text_json(value);
}

static json_t *named_json(const wt_thought *part) {
    return json_pack("{so so}", "name", text_json(wits_value_name(part->value)), "value",
                     wt_json_brief(wits_value_at(part->value, 0), LONGEST_VALUE));
}

static json_t *line_json(const wt_thought *part) {
    return wt_json_placed(json_pack("{so}", "text", text_json(part->value)), part->graph,
                          part->node);
}

static json_t *fact_json(const wt_thought *part) {
    const char *source = part->detail == WITS_STATE_PERCEPT  ? "percept"
                         : part->detail == WITS_STATE_TOLD   ? "told"
                         : part->detail == WITS_STATE_SHARED ? "shared"
                                                             : "own";
    return json_pack("{so ss}", "text", wt_json_brief(part->value, LONGEST_VALUE), "source",
                     source);
}

static json_t *timer_json(const wt_thought *part) {
    wits_value what = wits_value_at(part->value, 0);
    wits_value due = wits_value_at(part->value, 1);
    char storage[LONGEST_VALUE];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&text, "%s%s", part->node ? part->node->label : "",
                     part->node && what.kind != WITS_NIL ? " " : "");
    if (what.kind == WITS_STRING) {
        wt_buffer_add(&text, what.as.text, what.length);
    } else if (what.kind != WITS_NIL) {
        wits_value_print(what, wt_buffer_sink(&text));
    }
    json_t *timer = json_pack("{so so}", "text", wt_json_text(wt_buffer_text(&text)), "due",
                              wt_json_rounded(due.kind == WITS_NUMBER ? due.as.number : 0));
    return wt_json_placed(timer, part->graph, part->node);
}

static json_t *letter_json(const wt_thought *part) {
    // An engine may add to the verb, as in `tell(Id)`.
    wits_value verb = wits_value_name(wits_value_at(part->value, 1));
    return json_pack("{so so so so}", "text",
                     wt_json_brief(wits_value_at(part->value, 0), LONGEST_VALUE), "verb",
                     text_or_null(verb), "sender", text_or_null(wits_value_at(part->value, 2)),
                     "seconds", wt_json_rounded((double)part->time / (double)WITS_SECONDS(1)));
}

// Appends the parts whose kinds are among the bits of `kinds`.
static json_t *add_parts(json_t *list, wt_thoughts parts, uint32_t kinds,
                         json_t *(*to_json)(const wt_thought *part)) {
    for (uint32_t i = 0; i < parts.count; i++) {
        if (parts.items[i].detail < 32 && kinds >> parts.items[i].detail & 1) {
            list = wt_json_append(list, to_json(&parts.items[i]));
        }
    }
    return list;
}

static json_t *state_json(const wt_moment *moment, wits_state_kind kind,
                          json_t *(*to_json)(const wt_thought *part)) {
    return add_parts(json_array(), moment->state, 1U << kind, to_json);
}

static bool has_name(const json_t *list, const json_t *name) {
    bool has = false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        has |= json_equal(json_object_get(json_array_get(list, i), "name"), name);
    }
    return has;
}

static json_t *call_json(wt_sensing sensing) {
    char storage[LONGEST_VALUE];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    wt_buffer_printf(&text, "%.*s", (int)sensing.name.length, sensing.name.as.text);
    uint32_t count = wits_value_count(sensing.arguments);
    while (count > 0 && wits_value_at(sensing.arguments, count - 1).kind == WITS_NIL) {
        count--;
    }
    for (uint32_t i = 0; i < count; i++) {
        wt_buffer_add_string(&text, i ? "," : "(");
        wits_value_print(wits_value_at(sensing.arguments, i), wt_buffer_sink(&text));
    }
    wt_buffer_add_string(&text, count ? ")" : "");
    return wt_json_brief_text(wt_buffer_text(&text), LONGEST_VALUE);
}

// What the brain itself last asked adds the senses with arguments, and is all that some files have.
static json_t *senses_json(const wt_moment *moment) {
    json_t *senses = state_json(moment, WITS_STATE_SENSE, named_json);
    for (uint32_t i = moment->history.count; senses && i > 0; i--) {
        const wt_thought *event = &moment->history.items[i - 1];
        wt_sensing sensing = wt_sensing_of(event);
        if (sensing.name.kind != WITS_ATOM && sensing.name.kind != WITS_STRING) {
            continue;
        }
        json_t *name = call_json(sensing);
        if (has_name(senses, name)) {
            json_decref(name);
        } else {
            senses = wt_json_append(senses, json_pack("{so so sb}", "name", name, "value",
                                                      wt_json_brief(sensing.answer, LONGEST_VALUE),
                                                      "old", !wt_is_of_last_turn(moment, event)));
        }
    }
    return senses;
}

static json_t *intentions_json(wt_thoughts state) {
    json_t *intentions = json_array();
    for (uint32_t i = 0; i < state.count; i++) {
        if (state.items[i].detail != WITS_STATE_INTENTION) {
            continue;
        }
        wt_thoughts own = {&state.items[i + 1], 0};
        while (i + 1 + own.count < state.count &&
               own.items[own.count].detail != WITS_STATE_INTENTION) {
            own.count++;
        }
        json_t *frames = add_parts(json_array(), own, 1U << WITS_STATE_FRAME, line_json);
        intentions =
            wt_json_append(intentions, json_pack("{so so}", "text", text_json(state.items[i].value),
                                                 "frames", frames));
    }
    return intentions;
}

static json_t *mind(wt_call *call) {
    if (wt_sample_stands(call->state, call, LEAST_GAP, MOST_GAP)) {
        return json_integer(((const wt_sampler *)call->state)->step);
    }
    wt_asked asked;
    if (!wt_ask_moment(call, &asked)) {
        return NULL;
    }
    const wt_moment *moment = &asked.moment;
    uint32_t fact_kinds = 1U << WITS_STATE_FACT | 1U << WITS_STATE_PERCEPT | 1U << WITS_STATE_TOLD |
                          1U << WITS_STATE_SHARED;
    json_t *facts = add_parts(json_array(), moment->facts, fact_kinds, fact_json);
    return json_pack(
        "{sI so so so so so so so so so}", "step", (json_int_t)asked.step, "senses",
        senses_json(moment), "variables", state_json(moment, WITS_STATE_VARIABLE, named_json),
        "facts", add_parts(facts, moment->shared, fact_kinds, fact_json), "intentions",
        intentions_json(moment->state), "actions", state_json(moment, WITS_STATE_ACTION, line_json),
        "goals", state_json(moment, WITS_STATE_GOAL, line_json), "plan",
        state_json(moment, WITS_STATE_STEP, line_json), "timers",
        state_json(moment, WITS_STATE_TIMER, timer_json), "mail",
        add_parts(json_array(), moment->mail, 1U << WITS_STATE_MAIL, letter_json));
}

static const wt_method methods[] = {
    {"mind", mind, WT_NEEDS_SUBJECT, WT_KEPT_FOR_EACH_AGENT_STEP},
};

const wt_topic wt_minds_topic = {
    .methods = methods, .method_count = WT_COUNT(methods), .state_size = sizeof(wt_sampler)};
