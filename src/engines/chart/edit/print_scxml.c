// The readers bound the depth of states, of actions and of charts within charts.
#include "engines/chart/edit/print_scxml.h"

#include "diagram/xml.h"
#include "engines/chart/program.h"

typedef struct printer {
    wt_buffer *text;
    bool in_tag;         // The last start tag still takes attributes.
    bool has_text;       // It was followed by text, which a line break would add to.
    bool has_extensions; // Anywhere in the file.
    uint32_t depth;
} printer;

static void print_chart(printer *out, const wt_chart_model *model);
static void print_actions(printer *out, const wt_chart_action *action);

static void put(printer *out, const char *markup) {
    wt_buffer_add_string(out->text, markup);
}

static void put_escaped(printer *out, const char *text, size_t length) {
    wt_xml_write_text(wt_buffer_sink(out->text), text, length);
}

static void start_line(printer *out) {
    put(out, out->in_tag ? ">\n" : "\n");
    for (uint32_t i = 0; i < out->depth; i++) {
        put(out, "  ");
    }
}

static void open_tag(printer *out, const char *name) {
    start_line(out);
    put(out, "<");
    put(out, name);
    out->in_tag = true;
    out->depth++;
}

static void close_tag(printer *out, const char *name) {
    out->depth--;
    if (out->in_tag) {
        put(out, "/>");
    } else {
        if (!out->has_text) {
            start_line(out);
        }
        put(out, "</");
        put(out, name);
        put(out, ">");
    }
    out->in_tag = out->has_text = false;
}

// Both leave out what is NULL.
static void attribute(printer *out, const char *name, const char *value) {
    if (value) {
        put(out, " ");
        put(out, name);
        put(out, "=\"");
        put_escaped(out, value, strlen(value));
        put(out, "\"");
    }
}

static void body_text(printer *out, const char *text) {
    if (!text) {
        return;
    }
    put(out, ">");
    out->in_tag = false;
    out->has_text = true;
    // These are safe between tags, and scripts read better with them.
    while (*text) {
        size_t length = strcspn(text, "\n\t\"");
        put_escaped(out, text, length);
        char plain[] = {text[length], '\0'};
        put(out, plain);
        text += length + (plain[0] != '\0');
    }
}

static void either(printer *out, const char *literal, const char *computed, wt_chart_either value) {
    attribute(out, literal, value.literal.text);
    attribute(out, computed, value.expression.text);
}

static void print_data(printer *out, const char *tag, const char *key,
                       const wt_chart_datum *datum) {
    for (; datum; datum = datum->next) {
        open_tag(out, tag);
        attribute(out, key, datum->name.text);
        attribute(out, "expr", datum->expression.text);
        attribute(out, "location", datum->location.text);
        attribute(out, "src", datum->source.text);
        attribute(out, "wits:parameter", datum->is_parameter ? "true" : NULL);
        body_text(out, datum->content.text);
        close_tag(out, tag);
    }
}

static void print_data_model(printer *out, const wt_chart_datum *data) {
    if (data) {
        open_tag(out, "datamodel");
        print_data(out, "data", "id", data);
        close_tag(out, "datamodel");
    }
}

static void print_payload(printer *out, const wt_chart_payload *payload) {
    attribute(out, "namelist", payload->names.text);
    print_data(out, "param", "name", payload->parameters);
    if (payload->chart || payload->content.literal.text || payload->content.expression.text) {
        open_tag(out, "content");
        attribute(out, "expr", payload->content.expression.text);
        if (payload->chart) {
            print_chart(out, payload->chart);
        } else {
            body_text(out, payload->content.literal.text);
        }
        close_tag(out, "content");
    }
}

static void print_send(printer *out, const wt_chart_send *send) {
    either(out, "event", "eventexpr", send->event);
    either(out, "target", "targetexpr", send->target);
    either(out, "type", "typeexpr", send->type);
    either(out, "delay", "delayexpr", send->delay);
    attribute(out, "id", send->id.text);
    attribute(out, "idlocation", send->id_location.text);
    print_payload(out, &send->payload);
}

static void print_branches(printer *out, const wt_chart_action *test) {
    print_actions(out, test->body);
    while (test->otherwise && test->otherwise->kind == WT_CHART_IF && !test->otherwise->next) {
        test = test->otherwise;
        open_tag(out, "elseif");
        attribute(out, "cond", test->expression.text);
        close_tag(out, "elseif");
        print_actions(out, test->body);
    }
    if (test->otherwise) {
        open_tag(out, "else");
        close_tag(out, "else");
        print_actions(out, test->otherwise);
    }
}

static void print_actions(printer *out, const wt_chart_action *action) {
    static const struct {
        const char *tag;
        const char *name;
        const char *expression; // NULL if it is the element's text.
    } forms[] = {
        [WT_CHART_SCRIPT] = {"script", "src", NULL},
        [WT_CHART_RAISE] = {"raise", "event", "expr"},
        [WT_CHART_ASSIGN] = {"assign", "location", "expr"},
        [WT_CHART_LOG] = {"log", "label", "expr"},
        [WT_CHART_IF] = {"if", "name", "cond"},
        [WT_CHART_FOREACH] = {"foreach", "item", "array"},
        [WT_CHART_SEND] = {"send", "name", "expr"},
        [WT_CHART_CANCEL] = {"cancel", "sendid", "sendidexpr"},
        [WT_CHART_CALL] = {"wits:call", "name", "action"},
        [WT_CHART_REWARD] = {"wits:reward", "name", "expr"},
    };
    for (; action; action = action->next) {
        open_tag(out, forms[action->kind].tag);
        attribute(out, forms[action->kind].name, action->name.text);
        attribute(out, "index", action->index.text);
        if (forms[action->kind].expression) {
            attribute(out, forms[action->kind].expression, action->expression.text);
            body_text(out, action->content.text);
        } else {
            body_text(out, action->expression.text);
        }
        if (action->send) {
            print_send(out, action->send);
        }
        print_branches(out, action);
        close_tag(out, forms[action->kind].tag);
    }
}

static void print_block(printer *out, const char *tag, const wt_chart_action *actions) {
    open_tag(out, tag);
    print_actions(out, actions);
    close_tag(out, tag);
}

static void print_transition(printer *out, const wt_chart_transition *transition) {
    open_tag(out, "transition");
    attribute(out, "event", transition->events.text);
    either(out, "wits:after", "wits:afterexpr", transition->after);
    attribute(out, "wits:on", transition->on_completion ? "completion" : NULL);
    attribute(out, "cond", transition->condition.text);
    attribute(out, "wits:probability", transition->probability.text);
    attribute(out, "wits:learned", transition->is_learned ? "true" : NULL);
    attribute(out, "wits:context", transition->context.text);
    attribute(out, "wits:rate", transition->rate.text);
    attribute(out, "target", transition->targets.text);
    attribute(out, "type", transition->is_internal ? "internal" : NULL);
    print_actions(out, transition->actions);
    close_tag(out, "transition");
}

static void print_activity(printer *out, const wt_chart_activity *activity) {
    const char *tag = activity->call.text ? "wits:do" : "invoke";
    open_tag(out, tag);
    attribute(out, "action", activity->call.text);
    attribute(out, "id", activity->id.text);
    attribute(out, "idlocation", activity->id_location.text);
    either(out, "type", "typeexpr", activity->type);
    either(out, "src", "srcexpr", activity->source);
    attribute(out, "autoforward", activity->forwards ? "true" : NULL);
    print_payload(out, &activity->payload);
    if (activity->finalize) {
        print_block(out, "finalize", activity->finalize);
    }
    close_tag(out, tag);
}

static void print_steps(printer *out, const wt_chart_step *step) {
    open_tag(out, "wits:steps");
    for (; step; step = step->next) {
        if (step->actions) {
            print_actions(out, step->actions);
            continue;
        }
        const char *tag = step->call.text ? "wits:do" : "wits:wait";
        open_tag(out, tag);
        attribute(out, "action", step->call.text);
        either(out, "for", "forexpr", step->delay);
        attribute(out, "until", step->condition.text);
        attribute(out, "event", step->events.text);
        close_tag(out, tag);
    }
    close_tag(out, "wits:steps");
}

static void print_behaviour(printer *out, const wt_chart_state *state) {
    for (const wt_chart_block *block = state->on_entry; block; block = block->next) {
        print_block(out, "onentry", block->actions);
    }
    for (const wt_chart_block *block = state->on_exit; block; block = block->next) {
        print_block(out, "onexit", block->actions);
    }
    for (const wt_chart_activity *activity = state->activities; activity;
         activity = activity->next) {
        print_activity(out, activity);
    }
    if (state->steps) {
        print_steps(out, state->steps);
    }
    for (const wt_chart_transition *at = state->transitions; at; at = at->next) {
        print_transition(out, at);
    }
    if (state->done_data) {
        open_tag(out, "donedata");
        print_payload(out, state->done_data);
        close_tag(out, "donedata");
    }
}

static void print_states(printer *out, const wt_chart_state *state) {
    static const char *const tags[] = {
        [WT_CHART_STATE] = "state",          [WT_CHART_PARALLEL] = "parallel",
        [WT_CHART_FINAL] = "final",          [WT_CHART_SHALLOW_HISTORY] = "history",
        [WT_CHART_DEEP_HISTORY] = "history",
    };
    for (; state; state = state->next) {
        const wt_chart_transition *initial = state->initial;
        open_tag(out, tags[state->kind]);
        attribute(out, "id", state->id.text);
        attribute(out, "type", state->kind == WT_CHART_DEEP_HISTORY ? "deep" : NULL);
        attribute(out, "initial", initial && !initial->actions ? initial->targets.text : NULL);
        attribute(out, "wits:label", state->label.text);
        attribute(out, "wits:role", state->role);
        attribute(out, "wits:outcome", state->fails ? "failed" : NULL);
        print_data_model(out, state->data);
        if (initial && initial->actions) {
            open_tag(out, "initial");
            print_transition(out, initial);
            close_tag(out, "initial");
        }
        print_behaviour(out, state);
        print_states(out, state->children);
        close_tag(out, tags[state->kind]);
    }
}

static void print_chart(printer *out, const wt_chart_model *model) {
    bool is_outermost = out->depth == 0;
    open_tag(out, "scxml");
    attribute(out, "xmlns", is_outermost ? WT_SCXML_NAMESPACE : NULL);
    attribute(out, "xmlns:wits", is_outermost ? WT_CHART_NAMESPACE : NULL);
    attribute(out, "version", "1.0");
    attribute(out, "name", model->name.text);
    attribute(out, "datamodel", model->has_null_data_model ? "null" : "ecmascript");
    attribute(out, "binding", model->binds_late ? "late" : NULL);
    attribute(out, "initial", model->root.initial ? model->root.initial->targets.text : NULL);
    attribute(out, "wits:strict", model->is_strict ? "true" : out->has_extensions ? "false" : NULL);
    print_data_model(out, model->root.data);
    print_actions(out, model->scripts);
    print_states(out, model->root.children);
    close_tag(out, "scxml");
}

void wt_chart_print_scxml(const wits_brain *brain, wt_buffer *text) {
    const wt_chart_program *program = brain->program;
    printer out = {.text = text, .has_extensions = program->model->has_extensions};
    put(&out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    print_chart(&out, program->model);
    put(&out, "\n");
}
