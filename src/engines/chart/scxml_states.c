// Reads the states of an SCXML file.
#include "engines/chart/reader.h"
#include "engines/chart/scxml.h"

#define KEEP(reader, item) wt_region_copy((reader)->region, &(item), 1, sizeof(item))

#define INNER "state parallel final history"
#define BEHAVIOUR "onentry onexit transition datamodel invoke wits:do"

static wt_chart_transition *read_transition(wt_scxml_reader *reader,
                                            const wt_xml_element *element) {
    wt_scxml_check(reader, element,
                   "event cond target type wits:after wits:afterexpr wits:on wits:probability "
                   "wits:learned wits:context wits:rate",
                   WT_SCXML_ACTIONS);
    wt_chart_transition arrow = {.span = element->span};
    arrow.events = wt_scxml_attribute(reader, element, "event");
    arrow.condition = wt_scxml_attribute(reader, element, "cond");
    arrow.targets = wt_scxml_attribute(reader, element, "target");
    arrow.is_internal = wt_scxml_option(reader, element, "type", "external internal");
    arrow.after = wt_scxml_either(reader, element, "wits:after");
    wt_scxml_option(reader, element, "wits:on", "completion");
    arrow.on_completion = wt_xml_attribute_of(element, WT_CHART_NAMESPACE, "on") != NULL;
    arrow.probability = wt_scxml_attribute(reader, element, "wits:probability");
    arrow.context = wt_scxml_attribute(reader, element, "wits:context");
    arrow.rate = wt_scxml_attribute(reader, element, "wits:rate");
    arrow.is_learned = wt_scxml_option(reader, element, "wits:learned", "false true") ||
                       arrow.context.text || arrow.rate.text;
    arrow.actions = wt_scxml_read_actions(reader, element);
    return KEEP(reader, arrow);
}

static wt_chart_block *read_block(wt_scxml_reader *reader, const wt_xml_element *element) {
    wt_scxml_check(reader, element, "", WT_SCXML_ACTIONS);
    wt_chart_block block = {.span = element->span,
                            .actions = wt_scxml_read_actions(reader, element)};
    return KEEP(reader, block);
}

static wt_chart_datum *read_datum(wt_scxml_reader *reader, const wt_xml_element *element) {
    wt_scxml_check(reader, element, "id src expr wits:parameter", NULL);
    wt_chart_datum datum = {.span = element->span,
                            .name = wt_scxml_required(reader, element, "id")};
    datum.expression = wt_scxml_attribute(reader, element, "expr");
    datum.source = wt_scxml_attribute(reader, element, "src");
    datum.content = wt_scxml_inner(reader, element);
    datum.is_parameter = wt_scxml_option(reader, element, "wits:parameter", "false true");
    wt_scxml_exclude(reader, element, datum.expression.text, datum.source.text, "'expr' and 'src'");
    wt_scxml_exclude(reader, element, datum.expression.text || datum.source.text,
                     datum.content.text, "content and an attribute for its value");
    if (element->first) {
        wt_warning(reader->reporter, element->first->name_span, "no-dom",
                   "Wits has no XML DOM, so this markup is kept as text");
    }
    return KEEP(reader, datum);
}

static wt_chart_activity *read_activity(wt_scxml_reader *reader, const wt_xml_element *element) {
    wt_chart_activity activity = {.span = element->span,
                                  .id = wt_scxml_attribute(reader, element, "id")};
    if (wt_scxml_is(element, "wits:do")) {
        wt_scxml_check(reader, element, "action id", "");
        activity.call = wt_scxml_required(reader, element, "action");
        return KEEP(reader, activity);
    }
    wt_scxml_check(reader, element, "type typeexpr src srcexpr id idlocation namelist autoforward",
                   "param finalize content");
    wt_scxml_allow_one(reader, element, "finalize");
    activity.id_location = wt_scxml_attribute(reader, element, "idlocation");
    activity.type = wt_scxml_either(reader, element, "type");
    activity.source = wt_scxml_either(reader, element, "src");
    activity.forwards = wt_scxml_option(reader, element, "autoforward", "false true");
    wt_scxml_read_payload(reader, element, &activity.payload);
    wt_scxml_exclude(reader, element, activity.id.text, activity.id_location.text,
                     "'id' and 'idlocation'");
    for (const wt_xml_element *child = element->first; child; child = child->next) {
        if (wt_scxml_is(child, "finalize")) {
            wt_scxml_check(reader, child, "", WT_SCXML_ACTIONS);
            activity.finalize = wt_scxml_read_actions(reader, child);
        } else if (wt_scxml_is(child, "content")) {
            wt_scxml_exclude(reader, element, true,
                             activity.source.literal.text || activity.source.expression.text,
                             "a source and <content>");
        }
    }
    return KEEP(reader, activity);
}

static wt_chart_step *read_step(wt_scxml_reader *reader, const wt_xml_element *element) {
    wt_chart_step step = {.span = element->span};
    if (wt_scxml_is(element, "wits:do")) {
        wt_scxml_check(reader, element, "action", "");
        step.call = wt_scxml_required(reader, element, "action");
    } else if (wt_scxml_is(element, "wits:wait")) {
        wt_scxml_check(reader, element, "for forexpr until event", "");
        step.delay = wt_scxml_either(reader, element, "for");
        step.condition = wt_scxml_attribute(reader, element, "until");
        step.events = wt_scxml_attribute(reader, element, "event");
        bool has_delay = step.delay.literal.text || step.delay.expression.text;
        if (has_delay + !!step.condition.text + !!step.events.text != 1) {
            wt_error(
                reader->reporter, element->name_span, "missing-attribute",
                "<wait> needs exactly one of for=\"2s\", until=\"condition\" and event=\"name\"");
        }
    } else if ((step.actions = wt_scxml_read_action(reader, element)) == NULL) {
        return NULL;
    }
    return KEEP(reader, step);
}

static void read_initial(wt_scxml_reader *reader, const wt_xml_element *element,
                         wt_chart_state *state) {
    wt_scxml_check(reader, element, "id", "transition");
    for (const wt_xml_element *child = element->first; child; child = child->next) {
        if (wt_scxml_is(child, "transition")) {
            wt_scxml_exclude(reader, element->parent, true, state->initial,
                             "this initial transition and another");
            wt_scxml_required(reader, child, "target");
            state->initial = read_transition(reader, child);
        }
    }
}

// Where each of a state's lists ends.
typedef struct ends {
    wt_chart_state **children;
    wt_chart_step **steps;
    wt_chart_transition **transitions;
    wt_chart_block **on_entry;
    wt_chart_block **on_exit;
    wt_chart_activity **activities;
    wt_chart_datum **data;
} ends;

static wt_chart_state *read_state(wt_scxml_reader *reader, const wt_xml_element *element);

static void read_part(wt_scxml_reader *reader, const wt_xml_element *part, wt_chart_state *state,
                      ends *end) {
    if (wt_scxml_is(part, "transition")) {
        WT_SCXML_APPEND(end->transitions, read_transition(reader, part));
    } else if (wt_scxml_is(part, "onentry")) {
        WT_SCXML_APPEND(end->on_entry, read_block(reader, part));
    } else if (wt_scxml_is(part, "onexit")) {
        WT_SCXML_APPEND(end->on_exit, read_block(reader, part));
    } else if (wt_scxml_is(part, "invoke") || wt_scxml_is(part, "wits:do")) {
        WT_SCXML_APPEND(end->activities, read_activity(reader, part));
    } else if (wt_scxml_is(part, "initial")) {
        read_initial(reader, part, state);
    } else if (wt_scxml_is(part, "datamodel")) {
        wt_scxml_check(reader, part, "", "data");
        for (const wt_xml_element *child = part->first; child; child = child->next) {
            WT_SCXML_APPEND(end->data,
                            wt_scxml_is(child, "data") ? read_datum(reader, child) : NULL);
        }
    } else if (wt_scxml_is(part, "wits:steps")) {
        wt_scxml_check(reader, part, "", "wits:do wits:wait " WT_SCXML_ACTIONS);
        for (const wt_xml_element *child = part->first; child; child = child->next) {
            WT_SCXML_APPEND(end->steps, read_step(reader, child));
        }
    } else if (wt_scxml_is(part, "donedata")) {
        wt_chart_payload payload = {0};
        wt_scxml_check(reader, part, "", "param content");
        wt_scxml_read_payload(reader, part, &payload);
        state->done_data = KEEP(reader, payload);
    } else {
        WT_SCXML_APPEND(end->children, read_state(reader, part));
    }
}

static void read_parts(wt_scxml_reader *reader, const wt_xml_element *element,
                       wt_chart_state *state) {
    ends end = {&state->children, &state->steps,      &state->transitions, &state->on_entry,
                &state->on_exit,  &state->activities, &state->data};
    wt_chart_transition initial = {.targets = wt_scxml_attribute(reader, element, "initial")};
    initial.span = initial.targets.span;
    state->initial = initial.targets.text && initial.targets.text[0] ? KEEP(reader, initial) : NULL;
    state->span = element->span;
    for (const wt_xml_element *child = element->first; child; child = child->next) {
        read_part(reader, child, state, &end);
    }
}

// NULL if the element is no state.
static wt_chart_state *read_state(wt_scxml_reader *reader, const wt_xml_element *element) {
    static const char *const roles[] = {NULL, "choice", "fork", "join", "region"};
    wt_chart_state state = {0};
    if (wt_scxml_is(element, "state")) {
        wt_scxml_check(reader, element, "id initial wits:label wits:role",
                       INNER " initial " BEHAVIOUR " wits:steps");
    } else if (wt_scxml_is(element, "parallel")) {
        wt_scxml_check(reader, element, "id wits:label wits:role",
                       "state parallel history " BEHAVIOUR);
        state.kind = WT_CHART_PARALLEL;
    } else if (wt_scxml_is(element, "final")) {
        wt_scxml_check(reader, element, "id wits:label wits:outcome", "onentry onexit donedata");
        wt_scxml_allow_one(reader, element, "donedata");
        state.kind = WT_CHART_FINAL;
        state.fails = wt_scxml_option(reader, element, "wits:outcome", "finished failed");
    } else if (wt_scxml_is(element, "history")) {
        wt_scxml_check(reader, element, "id type wits:label", "transition");
        state.kind =
            WT_CHART_SHALLOW_HISTORY + wt_scxml_option(reader, element, "type", "shallow deep");
    } else {
        return NULL;
    }
    state.id = wt_scxml_attribute(reader, element, "id");
    if (state.id.text && (!state.id.text[0] || strpbrk(state.id.text, " \t\n"))) {
        wt_error(reader->reporter, state.id.span, "bad-name",
                 "an id is one word; put a longer name in wits:label");
    }
    state.label = wt_scxml_attribute(reader, element, "wits:label");
    state.role =
        roles[wt_scxml_option(reader, element, "wits:role", "state choice fork join region")];
    read_parts(reader, element, &state);
    return KEEP(reader, state);
}

wt_chart_model *wt_scxml_read_chart(wt_scxml_reader *reader, const wt_xml_element *element) {
    wt_scxml_check(reader, element, "initial name version datamodel binding wits:strict",
                   "state parallel final datamodel script");
    wt_chart_model model = {.name = wt_scxml_attribute(reader, element, "name")};
    model.binds_late = wt_scxml_option(reader, element, "binding", "early late");
    model.has_null_data_model = wt_scxml_option(reader, element, "datamodel", "ecmascript null");
    wt_chart_action **scripts = &model.scripts;
    for (const wt_xml_element *child = element->first; child; child = child->next) {
        WT_SCXML_APPEND(scripts,
                        wt_scxml_is(child, "script") ? wt_scxml_read_action(reader, child) : NULL);
    }
    read_parts(reader, element, &model.root);
    model.has_extensions = reader->has_seen_extension;
    model.is_strict = reader->has_seen_extension &&
                      !wt_scxml_option(reader, element, "wits:strict", "true false");
    return KEEP(reader, model);
}

const wt_chart_model *wt_chart_read_scxml(wt_reporter *reporter, wt_region *region,
                                          wt_region *scratch) {
    uint32_t errors = reporter->errors;
    const wt_xml_element *root = wt_xml_read(reporter, scratch);
    if (root && !wt_scxml_is(root, "scxml")) {
        wt_error(reporter, root->name_span, "not-scxml",
                 "a chart starts with <scxml xmlns=\"" WT_SCXML_NAMESPACE "\">");
        return NULL;
    }
    wt_scxml_reader reader = {.reporter = reporter, .region = region};
    const wt_chart_model *model = root ? wt_scxml_read_chart(&reader, root) : NULL;
    return reporter->errors == errors && !region->failed ? model : NULL;
}
