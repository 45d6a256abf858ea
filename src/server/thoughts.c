// The brains of a recording, and what is lit in them at a step.
#include "base/buffer.h"
#include "base/hash.h"
#include "base/runtime.h"
#include "server/brief.h"
#include "server/lighting.h"
#include "server/moments.h"
#include "server/picture.h"
#include "server/studio.h"
#include "server/topics.h"
#include "toolkit/ancestry.h"

enum {
    LONGEST_VALUE = 100
};

static json_t *brain_json(const wits_allocator *allocator, const wits_graph *graph) {
    json_t *brain = wt_picture_json(allocator, graph);
    json_t *nodes = json_object_get(brain, "nodes");
    for (uint32_t i = 0; nodes && i < graph->node_count; i++) {
        const wits_graph *callee = wt_recorded_callee(graph, &graph->nodes[i]);
        if (callee && json_object_set_new(json_array_get(nodes, i), "calls",
                                          json_integer(wt_recorded_number(callee))) != 0) {
            json_decref(brain);
            return NULL;
        }
    }
    return brain;
}

static json_t *brains(wt_call *call) {
    wt_recording *recording = call->subject->recording;
    uint32_t count = wt_recording_about(recording).brain_count;
    uint32_t only = WITS_NONE;
    if (!wt_param_index(call, "brain", WT_OPTIONAL, &only)) {
        return NULL;
    }
    json_t *all = json_array();
    for (uint32_t number = 1; all && number <= count; number++) {
        const wits_graph *graph = NULL;
        bool is_wanted = only == WITS_NONE || only == number;
        wits_status status = is_wanted ? wt_recording_brain(recording, number, &graph) : WITS_OK;
        if (status != WITS_OK && status != WITS_ERROR_NOT_FOUND) {
            json_decref(all);
            return wt_call_fail_status(call, status);
        }
        all =
            wt_json_append(all, graph ? brain_json(&call->runtime->allocator, graph) : json_null());
    }
    return all;
}

// A chart's test records `values(health(22), ammo(3))`. One reading needs no name.
static void add_readings(wt_buffer *text, wits_value readings) {
    uint32_t count = wits_value_count(readings);
    for (uint32_t i = 0; i < count && !text->failed; i++) {
        wits_value reading = wits_value_at(readings, i);
        wits_value name = wits_value_name(reading);
        uint32_t parts = wits_value_count(reading);
        if (count > 1 && name.kind == WITS_ATOM) {
            wt_buffer_printf(text, "%s%.*s ", i ? ", " : "", (int)name.length, name.as.text);
        }
        wits_value_print(parts ? wits_value_at(reading, parts - 1) : reading, wt_buffer_sink(text));
    }
}

static void add_arguments(wt_buffer *text, wits_value term, const char *between) {
    for (uint32_t i = 0, count = wits_value_count(term); i < count && !text->failed; i++) {
        wt_buffer_add_string(text, i ? between : "");
        wits_value_print(wits_value_at(term, i), wt_buffer_sink(text));
    }
}

// The label has the name of a fact that was looked for, so only what was found is news.
static void add_seen(wt_buffer *text, const wt_thought *test) {
    wits_value seen = test->value;
    wits_value name = wits_value_name(seen);
    bool is_named = name.kind == WITS_ATOM && strstr(test->node->label, name.as.text);
    bool is_answer = seen.kind == WITS_ATOM && test->node->subject && test->node->demand;
    if (seen.kind == WITS_TERM && wits_value_is(name, "values") && !is_named) {
        add_readings(text, seen);
    } else if (is_named && strchr("<>=\\", name.as.text[0])) {
        char sign[16];
        wt_buffer spaced = wt_buffer_in(sign, sizeof sign);
        wt_buffer_printf(&spaced, " %s ", name.as.text);
        add_arguments(text, seen, wt_buffer_text(&spaced));
    } else if (is_named && !is_answer) {
        add_arguments(text, test->detail ? seen : wits_nil(), ", ");
    } else if (seen.kind != WITS_NIL) {
        wits_value_print(seen, wt_buffer_sink(text));
    }
}

// Empty where the verdict has said it all.
static json_t *seen_json(const wt_thought *test) {
    char storage[4 * LONGEST_VALUE];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    add_seen(&text, test);
    bool is_plain = strcmp(wt_buffer_text(&text), test->detail ? "true" : "false") == 0;
    return wt_json_brief_text(is_plain ? "" : wt_buffer_text(&text), LONGEST_VALUE);
}

// An internal action that serves as a step is traced as a test, which matters only if it fails.
static bool is_worth_showing(const wt_thought *test) {
    const wits_node *parent = wt_parent_of(test->graph, test->node);
    return !test->detail || !parent || strcmp(parent->kind, "step") != 0 ||
           strcmp(parent->label, test->node->label) != 0;
}

static json_t *lit_brain_json(const wt_lit_brain *brain, const wt_asked *asked) {
    json_t *active = json_array();
    json_t *fired = json_array();
    json_t *tests = json_array();
    const wt_moment *moment = &asked->moment;
    // In the order of the graph, so that like moments give like answers.
    for (uint32_t index = 0; index < brain->graph->node_count; index++) {
        const wt_lit_node *node =
            brain->slots[index] ? &brain->nodes[brain->slots[index] - 1] : NULL;
        if (node && node->glow & WT_GLOW_ACTIVE) {
            active = wt_json_append(active, json_integer(index));
        } else if (node && node->glow) {
            fired = wt_json_append(fired, json_integer(index));
        }
        if (node && node->test && is_worth_showing(node->test)) {
            bool is_old = !wt_is_of_last_turn(moment, node->test);
            tests = wt_json_append(tests, json_pack("[Ibob]", (json_int_t)index, node->test->detail,
                                                    seen_json(node->test), is_old));
        }
    }
    return json_pack("{sI so so so so}", "brain", (json_int_t)wt_recorded_number(brain->graph),
                     "focus", wt_json_index(brain->focus), "active", active, "fired", fired,
                     "tests", tests);
}

// Before its first turn an agent has a brain, with nothing lit.
static json_t *unlit_json(wt_call *call, uint32_t agent) {
    uint32_t brain = wt_subject_first_brain(call->subject, agent);
    return brain ? json_pack("{sn s[{sI sn s[] s[] s[]}]}", "waited", "brains", "brain",
                             (json_int_t)brain, "focus", "active", "fired", "tests")
                 : json_null();
}

static json_t *lit_json(const wt_lighting *lighting, const wt_asked *asked) {
    json_t *lit = json_array();
    for (uint32_t i = 0; lit && i < lighting->count; i++) {
        lit = wt_json_append(lit, lit_brain_json(&lighting->brains[i], asked));
    }
    return json_pack("{sI so}", "waited", (json_int_t)(asked->step - asked->moment.turn_step),
                     "brains", lit);
}

// Most steps look like the one before, and an exported page asks about them all.
typedef struct last_answer {
    json_t *json;
    uint64_t digest;
} last_answer;

static void forget_answer(void *state) {
    json_decref(((last_answer *)state)->json);
}

static json_t *recall_or_make(last_answer *last, const wt_lighting *lighting,
                              const wt_asked *asked) {
    uint64_t digest = wt_hash_add(wt_lighting_digest(lighting, &asked->moment),
                                  asked->step - asked->moment.turn_step);
    if (!last->json || last->digest != digest) {
        json_decref(last->json);
        *last = (last_answer){lit_json(lighting, asked), digest};
    }
    return json_incref(last->json);
}

static json_t *thoughts(wt_call *call) {
    wt_asked asked;
    if (!wt_ask_lit_moment(call, &asked)) {
        return NULL;
    }
    if (!asked.has_thought) {
        return unlit_json(call, asked.agent);
    }
    wt_lighting lighting;
    json_t *json = NULL;
    if (wt_lighting_make(&lighting, &call->runtime->allocator, &asked.moment)) {
        json = call->studio->mode == WT_STUDIO_PAGE ? recall_or_make(call->state, &lighting, &asked)
                                                    : lit_json(&lighting, &asked);
    }
    wt_lighting_free(&lighting);
    return json;
}

static const wt_method methods[] = {
    {"brains", brains, WT_NEEDS_SUBJECT, WT_KEPT_ONCE},
    {"thoughts", thoughts, WT_NEEDS_SUBJECT, WT_KEPT_FOR_EACH_AGENT_STEP},
};

const wt_topic wt_thoughts_topic = {.methods = methods,
                                    .method_count = WT_COUNT(methods),
                                    .state_size = sizeof(last_answer),
                                    .close = forget_answer};
