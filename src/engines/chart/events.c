// Events: their making, the host's letters, and errors.
#include "engines/chart/run.h"

const char *wt_chart_event_field_name(uint32_t field) {
    static const char *const names[] = {"name",       "data",     "sendid", "origin",
                                        "origintype", "invokeid", NULL,     "type"};
    return names[field];
}

const char *wt_chart_event_type(const wt_chart_event *event) {
    return event->kind == WT_CHART_EXTERNAL   ? "external"
           : event->kind == WT_CHART_INTERNAL ? "internal"
                                              : "platform";
}

WT_INLINE wt_chart_event *new_event(wt_turn *turn, wt_chart_event_kind kind, uint32_t count,
                                    size_t cells, wt_ref *ref) {
    *ref = wt_new_block(turn, sizeof(wt_chart_event) + cells * sizeof(wt_cell));
    wt_chart_event *event = wt_at_or_null(wt_heap_of(turn), *ref);
    if (event) {
        *event = (wt_chart_event){
            .link = WT_CHART_UNLINKED, .kind = (uint8_t)kind, .field_count = (uint8_t)count};
    }
    return event;
}

wt_ref wt_chart_make_event(wt_turn *turn, wt_chart_event_kind kind, wt_term fields,
                           uint32_t count) {
    wt_term end = fields;
    for (uint32_t i = 0; i < count; i++) {
        end = wt_after(end);
    }
    wt_ref ref = 0;
    size_t cells = (size_t)(end - fields);
    wt_chart_event *event = new_event(turn, kind, count, cells, &ref);
    if (event && cells == 2) { // Most names are this short, and the copy then needs no call.
        memcpy(event->fields, fields, 2 * sizeof *fields);
    } else if (event) {
        memcpy(event->fields, fields, cells * sizeof *fields);
    }
    return ref;
}

wt_ref wt_chart_build_event(wt_turn *turn, wt_chart_event_kind kind, const wt_chart_value *fields,
                            uint32_t count) {
    if (!wt_chart_values_are_whole(turn)) {
        return 0;
    }
    while (count > 1 && fields[count - 1] == WT_CHART_UNDEFINED) {
        count--;
    }
    size_t cells = 0;
    for (uint32_t i = 0; i < count; i++) {
        cells += wt_size(wt_chart_term(turn, &fields[i]));
    }
    if (cells > WT_LARGEST_FIELD) {
        wt_fault_memory(turn, WITS_ERROR_LIMIT);
        return 0;
    }
    wt_ref ref = 0;
    wt_chart_event *event = new_event(turn, kind, count, cells, &ref);
    if (event) {
        wt_builder out = wt_builder_in(event->fields, (uint32_t)cells);
        for (uint32_t i = 0; i < count; i++) {
            wt_chart_put(turn, &out, fields[i]);
        }
    }
    return ref;
}

wt_term wt_chart_field_of(const wt_chart_event *event, uint32_t field) {
    static const wt_cell undefined = WT_CHART_UNDEFINED;
    if (field >= event->field_count) {
        return &undefined;
    }
    wt_term at = event->fields;
    while (field-- > 0) {
        at = wt_after(at);
    }
    return at;
}

void wt_chart_drop_events(wt_heap *heap, wt_ref *first) {
    while (*first) {
        wt_chart_drop_event(heap, wt_chart_dequeue(heap, first));
    }
}

void wt_chart_delay(wt_chart_run *run, wt_ref event, wits_time due) {
    wt_ref *link = &run->session->delayed;
    uint32_t passed = 0;
    for (; *link && ((wt_chart_event *)wt_at(run->heap, *link))->due <= due; passed++) {
        link = &((wt_chart_event *)wt_at(run->heap, *link))->next;
    }
    wt_spend(run->activation, passed / 16);
    wt_chart_event *delayed = wt_at(run->heap, event);
    delayed->due = due;
    delayed->next = *link;
    *link = event;
}

wt_chart_value wt_chart_compose(wt_turn *turn, const char *prefix, wt_term suffix) {
    wt_buffer_clear(&turn->text);
    wt_buffer_add_string(&turn->text, prefix);
    wt_chart_write(&turn->text, suffix);
    return wt_chart_from_text(turn);
}

// `hit(5)` is the event "hit" with the data 5. With named or several arguments, the term is the
// data.
static WT_NOINLINE wt_ref event_of_letter(wt_turn *turn, const wt_letter *letter) {
    wt_term content = wt_bare(letter->content);
    wt_term name = wt_name(content);
    if (letter->kind > WT_LETTER_MAIL || !(wt_is(name, WT_ATOM) || wt_is(name, WT_STRING))) {
        return 0;
    }
    wt_chart_forget(turn);
    wt_chart_value fields[] = {wt_chart_from_term(turn, name), WT_CHART_UNDEFINED,
                               WT_CHART_UNDEFINED, WT_CHART_UNDEFINED, WT_CHART_UNDEFINED};
    if (wt_arity(content)) {
        bool is_lone = wt_arity(content) == 1 && !wt_chart_is_record(content);
        fields[WT_CHART_EVENT_DATA] =
            wt_chart_from_term(turn, is_lone ? wt_first_arg(content) : content);
    }
    if (letter->kind == WT_LETTER_MAIL) {
        fields[WT_CHART_EVENT_ORIGIN] = wt_chart_from_term(turn, wt_letter_sender(letter));
        fields[WT_CHART_EVENT_ORIGIN_TYPE] = wt_chart_from_host(turn, wits_string(WT_CHART_MAIL));
    }
    return wt_chart_build_event(turn, WT_CHART_EXTERNAL, fields, WT_COUNT(fields));
}

void wt_chart_queue_letter(wt_activation *activation, const wt_letter *letter) {
    wt_chart_session *session = wt_state(activation);
    bool is_plain = letter->kind == WT_LETTER_EVENT && wt_is(letter->content, WT_ATOM);
    wt_ref event = WT_LIKELY(is_plain) ? wt_chart_make_event(activation->turn, WT_CHART_EXTERNAL,
                                                             letter->content, 1)
                                       : event_of_letter(activation->turn, letter);
    if (event) {
        ((wt_chart_event *)wt_at(activation->heap, event))->link = WT_CHART_FROM_HOST;
        wt_chart_enqueue(activation->heap, &session->external, event);
    }
}

void wt_chart_receive(wt_activation *activation, const wt_letter *letter) {
    if (!wt_chart_reads_in_place(activation)) {
        wt_chart_queue_letter(activation, letter);
    }
}

void wt_chart_raise_error(wt_chart_run *run, const char *name, uint32_t node, const char *message) {
    wt_turn *turn = run->turn;
    wt_chart_value fields[] = {wt_chart_from_host(turn, wits_atom(name)),
                               wt_chart_from_host(turn, wits_string(message)),
                               run->send_id ? *run->send_id : WT_CHART_UNDEFINED};
    wt_ref event = wt_chart_build_event(turn, WT_CHART_PLATFORM, fields, WT_COUNT(fields));
    if (event) {
        ((wt_chart_event *)wt_at(run->heap, event))->due = (wits_time)node + 1;
        wt_chart_enqueue(run->heap, &run->session->internal, event);
    }
}

bool wt_chart_fail(wt_chart_run *run, uint32_t node, const char *format, ...) {
    char message[WT_LONGEST_MESSAGE];
    va_list args;
    va_start(args, format);
    wt_format_message(message, format, args);
    va_end(args);
    wt_chart_raise_error(run, "error.execution", node, message);
    return false;
}
