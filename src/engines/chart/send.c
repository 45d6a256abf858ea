// <send> and <cancel>: events between sessions, and mail to other agents.
#include <stdio.h>

#include <wits/mail.h>

#include "engines/chart/run.h"

#define SESSION_PREFIX "#_scxml_"

wt_chart_value wt_chart_session_id(wt_chart_run *run, const char *prefix) {
    wt_cell number = wt_number_cell(run->session->id);
    return wt_chart_compose(run->turn, prefix, &number);
}

static bool is_mail(wt_term type) {
    return strcmp(wt_text_or(type, ""), WT_CHART_MAIL) == 0;
}

// The reverse of what a chart makes of a letter.
static wits_value content_of(wt_turn *turn, const wt_chart_event *event) {
    wt_builder *out = &turn->scratch[WT_CHART_DRAFT];
    wt_term data = wt_chart_field_of(event, WT_CHART_EVENT_DATA);
    wt_builder_clear(out);
    uint32_t mark = wt_build_compound(out, wt_text_of(event->fields));
    wt_chart_walk walk = wt_chart_walk_of(data);
    if (wt_chart_is_record(data) || (wt_is(data, WT_CONS) && wt_list_length(data) > 1)) {
        for (wt_term part; (part = wt_chart_walk_on(&walk)) != NULL;) {
            wt_build_term(out, part);
        }
    } else if (!wt_is(data, WT_VARIABLE)) {
        wt_build_term(out, data);
    }
    wt_build_end(out, mark);
    return wt_fault_memory(turn, out->status) == WITS_OK ? wt_value_of(out->cells) : wits_nil();
}

static bool post_mail(wt_turn *turn, const wt_chart_event *event, const char *target) {
    wits_value content = content_of(turn, event);
    return turn->halt || wits_agent_send(turn->call.agent, target[0] ? target : NULL, "tell",
                                         content) != WITS_ERROR_NOT_FOUND;
}

void wt_chart_tell_parent(wt_chart_run *run, wt_chart_event_kind kind, wt_chart_value *fields) {
    const wt_chart_slot *slot = &wt_chart_slots(run->parent)[run->task];
    if (slot->progress != WT_CHART_WORKING) {
        return; // It has been cancelled, and its last words go unheard.
    }
    fields[WT_CHART_EVENT_INVOKE_ID] = wt_chart_from_term(run->turn, wt_at(run->heap, slot->id));
    wt_ref event = wt_chart_build_event(run->turn, kind, fields, WT_CHART_EVENT_INVOKE_ID + 1);
    if (event) {
        ((wt_chart_event *)wt_at(run->heap, event))->link = (uint16_t)run->task;
        wt_chart_enqueue(run->heap, &run->parent->session->external, event);
    }
}

// A chart that another brain called has that brain for a parent, and reaches it as the host would.
static bool send_upward(wt_chart_run *run, const wt_chart_event *event) {
    wt_turn *turn = run->turn;
    if (run->parent) {
        wt_chart_value fields[WT_CHART_EVENT_FIELDS];
        for (uint32_t i = 0; i < WT_CHART_EVENT_FIELDS; i++) {
            fields[i] = wt_chart_from_term(turn, wt_chart_field_of(event, i));
        }
        wt_chart_tell_parent(run, WT_CHART_EXTERNAL, fields);
    } else if (run->activation->depth) {
        wits_agent_post(turn->call.agent, content_of(turn, event), 0);
    }
    return run->parent || run->activation->depth;
}

static wt_chart_session *find_by_id(wt_chart_run *run, const char *id) {
    char digits[16];
    snprintf(digits, sizeof digits, "%u", (unsigned)run->session->id);
    wt_chart_session *found = strcmp(digits, id) == 0 ? run->session : NULL;
    wt_chart_run child;
    for (uint32_t i = 0; !found && i < run->program->task_count; i++) {
        found = wt_chart_child_run(run, i, &child) ? find_by_id(&child, id) : NULL;
    }
    return found;
}

static wt_chart_queue *find_queue(wt_chart_run *run, const char *target) {
    if (!target[0] || strcmp(target, "#_internal") == 0) {
        return target[0] ? &run->session->internal : &run->session->external;
    }
    wt_chart_session *found = NULL;
    if (wt_starts_with(target, SESSION_PREFIX)) {
        wt_chart_run root = wt_chart_root_run(run->activation, run->tick);
        found = find_by_id(&root, target + strlen(SESSION_PREFIX));
    }
    for (uint32_t i = 0; !found && i < run->program->task_count; i++) {
        const wt_chart_slot *slot = &wt_chart_slots(run)[i];
        if (slot->session && target[1] &&
            strcmp(wt_text_or(wt_at(run->heap, slot->id), ""), target + 2) == 0) {
            found = wt_at(run->heap, slot->session);
        }
    }
    return found ? &found->external : NULL;
}

void wt_chart_deliver(wt_chart_run *run, wt_ref ref, uint32_t node) {
    wt_chart_event *event = wt_at(run->heap, ref);
    const char *target = wt_text_or(wt_chart_field_of(event, WT_CHART_EVENT_TARGET), "");
    bool has_arrived = false;
    event->due = 0;
    if (is_mail(wt_chart_field_of(event, WT_CHART_EVENT_ORIGIN_TYPE))) {
        has_arrived = post_mail(run->turn, event, target);
    } else if (strcmp(target, "#_parent") == 0) {
        has_arrived = send_upward(run, event);
    } else {
        wt_chart_queue *queue = find_queue(run, target);
        if (queue) {
            wt_chart_enqueue(run->heap, queue, ref);
            return;
        }
    }
    if (!has_arrived) {
        char storage[WT_LONGEST_MESSAGE];
        wt_buffer message = wt_buffer_in(storage, sizeof storage);
        wt_buffer_printf(&message, "there is no '%s' to send '%s' to", target,
                         wt_text_of(event->fields));
        wt_chart_value id =
            wt_chart_from_term(run->turn, wt_chart_field_of(event, WT_CHART_EVENT_SEND_ID));
        run->send_id = &id;
        wt_chart_raise_error(run, "error.communication", node, wt_buffer_text(&message));
        run->send_id = NULL;
    }
    wt_chart_drop_event(run->heap, ref);
}

static bool evaluate_id(wt_chart_run *run, const wt_chart_dispatch *dispatch, wt_chart_value *id) {
    if (!dispatch->id_location) {
        return wt_chart_evaluate_text(run, dispatch->id, id);
    }
    wt_cell serial = wt_number_cell(++wt_chart_root_session(run)->serial);
    *id = wt_chart_compose(run->turn, "send.", &serial);
    return wt_chart_values_are_whole(run->turn) && wt_chart_store(run, dispatch->id_location, *id);
}

// Checks the type and the target, and says where the event comes from.
static bool address(wt_chart_run *run, uint32_t node, wt_chart_value *fields,
                    wt_chart_event_kind *kind) {
    wt_turn *turn = run->turn;
    wt_term given = wt_chart_term(turn, &fields[WT_CHART_EVENT_ORIGIN_TYPE]);
    const char *type = wt_text_or(given, "scxml");
    const char *target = wt_text_or(wt_chart_term(turn, &fields[WT_CHART_EVENT_TARGET]), "");
    if (is_mail(given)) {
        return true;
    }
    if (strcmp(type, "scxml") != 0 && strcmp(type, WT_CHART_PROCESSOR) != 0) {
        return wt_chart_fail(
            run, node,
            "events cannot be sent by '%s'; the types are 'scxml' and '" WT_CHART_MAIL
            "', and there is no HTTP",
            type);
    }
    if (target[0] && !wt_starts_with(target, "#_")) {
        return wt_chart_fail(
            run, node, "'%s' is not a target; for another agent, add type=\"" WT_CHART_MAIL "\"",
            target);
    }
    if (strcmp(target, "#_internal") == 0) {
        *kind = WT_CHART_INTERNAL;
        fields[WT_CHART_EVENT_ORIGIN_TYPE] = WT_CHART_UNDEFINED;
        return true;
    }
    fields[WT_CHART_EVENT_ORIGIN] = wt_chart_session_id(run, SESSION_PREFIX);
    fields[WT_CHART_EVENT_ORIGIN_TYPE] = wt_chart_from_host(turn, wits_string(WT_CHART_PROCESSOR));
    return true;
}

bool wt_chart_send_event(wt_chart_run *run, const wt_chart_order *order) {
    const wt_chart_dispatch *dispatch = order->dispatch;
    wt_chart_value fields[WT_CHART_EVENT_FIELDS];
    for (uint32_t i = 0; i < WT_CHART_EVENT_FIELDS; i++) {
        fields[i] = WT_CHART_UNDEFINED;
    }
    wits_time delay = 0;
    wt_chart_event_kind kind = WT_CHART_EXTERNAL;
    run->send_id = &fields[WT_CHART_EVENT_SEND_ID];
    bool is_whole =
        evaluate_id(run, dispatch, &fields[WT_CHART_EVENT_SEND_ID]) &&
        wt_chart_evaluate_text(run, dispatch->event, &fields[WT_CHART_EVENT_NAME]) &&
        wt_chart_evaluate_text(run, dispatch->target, &fields[WT_CHART_EVENT_TARGET]) &&
        wt_chart_evaluate_text(run, dispatch->type, &fields[WT_CHART_EVENT_ORIGIN_TYPE]) &&
        (!dispatch->delay || wt_chart_evaluate_delay(run, dispatch->delay, &delay)) &&
        wt_chart_load_cargo(run, &dispatch->cargo, &fields[WT_CHART_EVENT_DATA]) &&
        address(run, order->node, fields, &kind) &&
        (dispatch->event || wt_chart_fail(run, order->node, "this <send> names no event"));
    run->send_id = NULL;
    wt_ref event = is_whole ? wt_chart_build_event(run->turn, kind, fields, WT_COUNT(fields)) : 0;
    if (event && delay) {
        wits_time now = wt_now(run->activation);
        wt_chart_delay(run, event, now + WT_MIN(delay, WITS_NEVER - 1 - now));
    } else if (event) {
        wt_chart_deliver(run, event, order->node);
    }
    return event != 0;
}

void wt_chart_cancel(wt_chart_run *run, wt_term id) {
    uint32_t passed = 0;
    for (wt_ref *link = &run->session->delayed; *link; passed++) {
        wt_chart_event *event = wt_at(run->heap, *link);
        const char *own = wt_text_or(wt_chart_field_of(event, WT_CHART_EVENT_SEND_ID), NULL);
        if (own && strcmp(own, wt_text_of(id)) == 0) {
            wt_chart_drop_event(run->heap, wt_chart_dequeue(run->heap, link));
        } else {
            link = &event->next;
        }
    }
    wt_spend(run->activation, passed / 16);
}
