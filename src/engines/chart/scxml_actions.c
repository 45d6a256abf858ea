// Reads executable content. The XML reader bounds how deep it can be nested.
#include "engines/chart/scxml.h"

static wt_chart_datum *read_parameter(wt_scxml_reader *reader, const wt_xml_element *element) {
    wt_scxml_check(reader, element, "name expr location", "");
    wt_chart_datum datum = {.span = element->span,
                            .name = wt_scxml_required(reader, element, "name")};
    datum.location = wt_scxml_attribute(reader, element, "location");
    datum.expression = datum.location.text ? wt_scxml_attribute(reader, element, "expr")
                                           : wt_scxml_required(reader, element, "expr");
    wt_scxml_exclude(reader, element, datum.expression.text, datum.location.text,
                     "'expr' and 'location'");
    return wt_region_copy(reader->region, &datum, 1, sizeof datum);
}

void wt_scxml_read_payload(wt_scxml_reader *reader, const wt_xml_element *parent,
                           wt_chart_payload *payload) {
    wt_chart_datum **parameters = &payload->parameters;
    bool is_invoke = wt_scxml_is(parent, "invoke");
    payload->names = wt_scxml_attribute(reader, parent, "namelist");
    wt_scxml_allow_one(reader, parent, "content");
    for (const wt_xml_element *child = parent->first; child; child = child->next) {
        if (wt_scxml_is(child, "param")) {
            WT_SCXML_APPEND(parameters, read_parameter(reader, child));
        } else if (wt_scxml_is(child, "content")) {
            wt_scxml_check(reader, child, "expr", NULL);
            payload->content.expression = wt_scxml_attribute(reader, child, "expr");
            if (is_invoke && child->first && wt_scxml_is(child->first, "scxml")) {
                payload->chart = wt_scxml_read_chart(reader, child->first);
            } else {
                payload->content.literal = wt_scxml_inner(reader, child);
            }
            wt_scxml_exclude(reader, child, payload->content.expression.text,
                             child->first || child->text.length, "'expr' and content");
        }
    }
    wt_scxml_exclude(reader, parent, !is_invoke && (payload->names.text || payload->parameters),
                     payload->content.literal.text || payload->content.expression.text,
                     "named values and <content>");
}

static wt_chart_send *read_send(wt_scxml_reader *reader, const wt_xml_element *element) {
    wt_scxml_check(reader, element,
                   "event eventexpr target targetexpr type typeexpr id idlocation delay delayexpr "
                   "namelist",
                   "param content");
    wt_chart_send send = {.event = wt_scxml_either(reader, element, "event")};
    send.target = wt_scxml_either(reader, element, "target");
    send.type = wt_scxml_either(reader, element, "type");
    send.delay = wt_scxml_either(reader, element, "delay");
    send.id = wt_scxml_attribute(reader, element, "id");
    send.id_location = wt_scxml_attribute(reader, element, "idlocation");
    wt_scxml_exclude(reader, element, send.id.text, send.id_location.text, "'id' and 'idlocation'");
    wt_scxml_read_payload(reader, element, &send.payload);
    return wt_region_copy(reader->region, &send, 1, sizeof send);
}

static void read_if(wt_scxml_reader *reader, const wt_xml_element *element,
                    wt_chart_action *action) {
    wt_scxml_check(reader, element, "cond", WT_SCXML_ACTIONS " elseif else");
    action->expression = wt_scxml_required(reader, element, "cond");
    wt_chart_action **link = &action->body;
    for (const wt_xml_element *child = element->first; child; child = child->next) {
        bool is_else = wt_scxml_is(child, "else");
        if (!is_else && !wt_scxml_is(child, "elseif")) {
            WT_SCXML_APPEND(link, wt_scxml_read_action(reader, child));
            continue;
        }
        wt_scxml_check(reader, child, is_else ? "" : "cond", "");
        if (!action) {
            wt_error(reader->reporter, child->name_span, "unknown-element",
                     "no branch can follow <else>");
            return;
        }
        link = &action->otherwise;
        action = *link = is_else ? NULL : WT_NEW(reader->region, wt_chart_action, 1);
        if (action) {
            *action = (wt_chart_action){.kind = WT_CHART_IF,
                                        .span = child->span,
                                        .expression = wt_scxml_required(reader, child, "cond")};
            link = &action->body;
        } else if (!is_else) {
            return;
        }
    }
}

static void read_fields(wt_scxml_reader *reader, const wt_xml_element *element,
                        wt_chart_action *action) {
    switch (action->kind) {
    case WT_CHART_SCRIPT:
        wt_scxml_check(reader, element, "src", "");
        action->name = wt_scxml_attribute(reader, element, "src");
        action->expression = wt_scxml_inner(reader, element);
        wt_scxml_exclude(reader, element, action->name.text, action->expression.text,
                         "'src' and code");
        break;
    case WT_CHART_RAISE:
        wt_scxml_check(reader, element, "event", "");
        action->name = wt_scxml_required(reader, element, "event");
        break;
    case WT_CHART_ASSIGN:
        wt_scxml_check(reader, element, "location expr", NULL);
        action->name = wt_scxml_required(reader, element, "location");
        action->content = wt_scxml_inner(reader, element);
        action->expression = (action->content.text ? wt_scxml_attribute
                                                   : wt_scxml_required)(reader, element, "expr");
        wt_scxml_exclude(reader, element, action->expression.text, action->content.text,
                         "'expr' and content");
        break;
    case WT_CHART_LOG:
        wt_scxml_check(reader, element, "label expr", "");
        action->name = wt_scxml_attribute(reader, element, "label");
        action->expression = wt_scxml_attribute(reader, element, "expr");
        break;
    case WT_CHART_IF:
        read_if(reader, element, action);
        break;
    case WT_CHART_FOREACH:
        wt_scxml_check(reader, element, "array item index", WT_SCXML_ACTIONS);
        action->expression = wt_scxml_required(reader, element, "array");
        action->name = wt_scxml_required(reader, element, "item");
        action->index = wt_scxml_attribute(reader, element, "index");
        action->body = wt_scxml_read_actions(reader, element);
        break;
    case WT_CHART_SEND:
        action->send = read_send(reader, element);
        break;
    case WT_CHART_CANCEL:
        wt_scxml_check(reader, element, "sendid sendidexpr", "");
        action->expression = wt_scxml_either(reader, element, "sendid").expression;
        action->name = action->expression.text ? (wt_chart_text){0}
                                               : wt_scxml_required(reader, element, "sendid");
        break;
    case WT_CHART_CALL:
    case WT_CHART_REWARD: {
        const char *attribute = action->kind == WT_CHART_CALL ? "action" : "expr";
        wt_scxml_check(reader, element, attribute, "");
        action->expression = wt_scxml_required(reader, element, attribute);
        break;
    }
    }
}

wt_chart_action *wt_scxml_read_action(wt_scxml_reader *reader, const wt_xml_element *element) {
    static const char *const names[] = {"script",  "raise", "assign", "log",       "if",
                                        "foreach", "send",  "cancel", "wits:call", "wits:reward"};
    for (uint32_t kind = 0; kind < WT_COUNT(names); kind++) {
        if (wt_scxml_is(element, names[kind])) {
            wt_chart_action action = {.kind = (wt_chart_action_kind)kind, .span = element->span};
            read_fields(reader, element, &action);
            return wt_region_copy(reader->region, &action, 1, sizeof action);
        }
    }
    return NULL;
}

wt_chart_action *wt_scxml_read_actions(wt_scxml_reader *reader, const wt_xml_element *parent) {
    wt_chart_action *first = NULL;
    wt_chart_action **link = &first;
    for (const wt_xml_element *child = parent->first; child; child = child->next) {
        WT_SCXML_APPEND(link, wt_scxml_read_action(reader, child));
    }
    return first;
}
