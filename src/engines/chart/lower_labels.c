// What the label of a transition means.
#include "base/number.h"
#include "base/text.h"
#include "engines/chart/lowering.h"

static bool is_probability(wt_excerpt word) {
    double number;
    size_t length = word.length ? wt_parse_number(word.text, word.length, &number) : 0;
    wt_excerpt unit = wt_excerpt_trim(wt_excerpt_from(word, (uint32_t)length));
    return length && (wt_excerpt_is(unit, "%") || wt_excerpt_has_at(unit, 0, "/") ||
                      (!unit.length && wt_excerpt_find(word, 0, ".") < word.length));
}

wt_excerpt wt_cut_probability(wt_label *label) {
    wt_excerpt *trigger = &label->trigger;
    wt_excerpt first = wt_excerpt_part(*trigger, 0, wt_skip_all(*trigger, 0, "0123456789. %/"));
    if (is_probability(wt_excerpt_trim(first))) {
        return wt_excerpt_trim(wt_cut(trigger, first.length));
    }
    uint32_t at =
        trigger->length - (wt_excerpt_has_at(*trigger, trigger->length - 2, " %") ? 2 : 0);
    while (at > 0 && !strchr(" \t\n)]", trigger->text[at - 1])) {
        at--;
    }
    wt_excerpt last = wt_excerpt_from(*trigger, at);
    if (!is_probability(last)) {
        return (wt_excerpt){0};
    }
    *trigger = wt_excerpt_trim(wt_excerpt_part(*trigger, 0, at));
    if (!label->guard.text) {
        label->guard = wt_cut_guard(trigger);
    }
    return last;
}

static bool check_event(wt_lowering *lowering, wt_excerpt name) {
    uint32_t at = 0;
    while (at < name.length && (wt_name_end(name, at) > at || strchr("-.:*", name.text[at]))) {
        at = WT_MAX(wt_name_end(name, at), at + 1);
    }
    if (name.length && at == name.length) {
        return true;
    }
    wt_excerpt rest = wt_excerpt_trim(wt_excerpt_from(name, at));
    const char *advice =
        wt_excerpt_has_at(rest, 0, "[")   ? "a guard ends with ], and only '/ action' may follow it"
        : wt_excerpt_has_at(rest, 0, "(") ? "it has no parameters (read _event.data), a timer is "
                                            "after(2s), and an action follows a /"
        : wt_excerpt_has_at(name, 0, "after ") ? "a timer has brackets, as in after(2s)"
        : wt_name_end(rest, 0)
            ? "its name is one word, with commas between several; prose belongs in a note"
            : "a condition goes in [brackets], and an action after a /";
    wt_error(lowering->reporter, name.span, "bad-event", "'%.*s' is not an event: %s",
             WT_EXCERPT_ARGS(name), advice);
    return false;
}

static wt_chart_text lower_events(wt_lowering *lowering, wt_excerpt trigger) {
    for (wt_excerpt rest = trigger; rest.length;) {
        wt_excerpt name = wt_excerpt_trim(wt_cut(&rest, wt_find_outside_brackets(rest, 0, ",")));
        if (wt_excerpt_has_at(name, name.length - 2, "()")) {
            name = wt_excerpt_part(name, 0, name.length - 2);
        }
        if (check_event(lowering, name)) {
            wt_excerpt_add(&lowering->builder, name);
        }
        if (wt_cut_symbol(&rest, ",")) {
            wt_excerpt_add_for(&lowering->builder, " ", 1,
                               (wits_span){name.span.end, name.span.end});
        }
    }
    wt_excerpt events = wt_excerpt_take(&lowering->builder, 0, &lowering->loader->scratch);
    events.span = trigger.span;
    return wt_lower_text(lowering, events);
}

static void lower_trigger(wt_lowering *lowering, const wt_label *label,
                          wt_chart_transition *transition) {
    wt_excerpt argument;
    if (wt_is_call_of(label->trigger, "after", &argument)) {
        transition->after = wt_lower_delay(lowering, argument);
    } else if (wt_is_call_of(label->trigger, "when", &argument)) {
        if (label->guard.text) {
            wt_error(lowering->reporter, label->guard.span, "bad-label",
                     "when(...) is a guard already; join the two with &&");
        }
        transition->condition = wt_lower_text(lowering, argument);
    } else if (label->trigger.length &&
               !wt_text_is(label->trigger.text, label->trigger.length, "done")) {
        transition->events = lower_events(lowering, label->trigger);
    } else {
        transition->on_completion = label->trigger.length || !label->guard.text;
    }
}

// XMI is full of its tools' own tags, and any stereotype may be a style.
static void check_marks(wt_lowering *lowering, const wt_mark *marks) {
    static const char *const known[] = {"learned", "local", "p", "probability",
                                        "context", "rate",  NULL};
    for (; marks && lowering->diagram->notation != WT_XMI; marks = marks->next) {
        wt_speller speller = wt_speller_make(marks->name.text, marks->name.length);
        wt_speller_offer_all(&speller, known);
        if (!wt_excerpt_is_any(marks->name, known) && (marks->value.text || speller.best)) {
            wt_warning(lowering->reporter, marks->name.span, "unknown-tag",
                       "'%s' means nothing on a transition%s", marks->name.text,
                       wt_speller_hint(&speller));
        }
    }
}

static wt_chart_text tagged_value(wt_lowering *lowering, const wt_mark *own, const wt_mark *shared,
                                  const char *name) {
    const wt_mark *mark = wt_find_mark(own, name);
    mark = mark ? mark : wt_find_mark(shared, name);
    return mark ? wt_lower_text(lowering, mark->value) : (wt_chart_text){0};
}

// The marks of a choice hold for all its arrows, and those of a state for the ones left to chance.
static void lower_chance(wt_lowering *lowering, const wt_label *label, wt_excerpt probability,
                         const wt_vertex *source, wt_chart_transition *transition) {
    const wt_mark *tag = wt_find_mark(label->marks, "p");
    tag = tag ? tag : wt_find_mark(label->marks, "probability");
    transition->probability = wt_lower_text(lowering, tag ? tag->value : probability);
    bool inherits = transition->probability.text || wt_find_mark(label->marks, "learned") ||
                    (source->kind != WT_VERTEX_STATE && !wt_excerpt_is(label->guard, "else"));
    const wt_mark *shared = inherits ? source->marks : NULL;
    transition->is_learned =
        wt_find_mark(label->marks, "learned") || wt_find_mark(shared, "learned");
    if (transition->is_learned || transition->probability.text) {
        transition->context = tagged_value(lowering, label->marks, shared, "context");
        transition->rate = tagged_value(lowering, label->marks, shared, "rate");
        transition->is_learned |= transition->context.text || transition->rate.text;
    }
}

static wt_chart_transition *lower_transition(wt_lowering *lowering, const wt_vertex *source,
                                             wt_label label, const wt_part *to) {
    wt_chart_transition *transition = wt_transition_to(lowering, to, label.statement);
    if (!transition) {
        return NULL;
    }
    check_marks(lowering, label.marks);
    wt_excerpt probability = wt_cut_probability(&label);
    lower_chance(lowering, &label, probability, source, transition);
    if (wt_excerpt_is(label.guard, "else")) {
        label.guard = (wt_excerpt){0};
    }
    transition->condition = wt_lower_guard(lowering, &label);
    lower_trigger(lowering, &label, transition);
    // Nothing is ever busy in a choice, so its guards and its chances are looked at together.
    transition->on_completion &=
        source->kind == WT_VERTEX_STATE || source->kind == WT_VERTEX_REGION;
    transition->is_internal = wt_find_mark(label.marks, "local") != NULL;
    transition->actions = wt_lower_effect(lowering, &label);
    return transition;
}

static void locate_target(wt_chart_transition *transition, const wt_arrow *arrow) {
    if (transition) {
        transition->targets.span = arrow->to_span;
    }
}

static void lower_arrow(wt_lowering *lowering, const wt_arrow *arrow) {
    wt_route route = lowering->routes[arrow->index];
    wt_chart_transition *transition =
        lower_transition(lowering, arrow->from, arrow->label, route.to);
    locate_target(transition, arrow);
    wt_add_transition(route.from, transition);
}

bool wt_label_is_plain(const wt_label *label) {
    return !label->trigger.text && !label->guard.text && !wt_find_mark(label->marks, "p") &&
           !wt_find_mark(label->marks, "probability") && !wt_find_mark(label->marks, "learned");
}

wt_chart_transition *wt_lower_plain_arrow(wt_lowering *lowering, const wt_arrow *arrow) {
    if (!wt_label_is_plain(&arrow->label)) {
        wt_error(lowering->reporter, arrow->label.statement, "bad-label",
                 "an arrow out of a %s is always taken, so it may only have '/ action'; lead it to "
                 "a choice to decide",
                 wt_vertex_kind_name(arrow->from->kind));
    }
    wt_chart_transition *transition =
        wt_transition_to(lowering, lowering->routes[arrow->index].to, arrow->label.statement);
    locate_target(transition, arrow);
    if (transition) {
        transition->actions = wt_lower_effect(lowering, &arrow->label);
    }
    return transition;
}

// [else] comes last wherever it is written, as does a bare arrow out of a choice.
static bool is_fallback(const wt_arrow *arrow) {
    return wt_excerpt_is(arrow->label.guard, "else") ||
           (arrow->from->kind != WT_VERTEX_STATE && wt_label_is_plain(&arrow->label));
}

static const wt_arrow *lower_arrows_before(wt_lowering *lowering, const wt_arrow *arrow,
                                           uint32_t offset) {
    for (; arrow && arrow->label.statement.begin < offset; arrow = arrow->next_outgoing) {
        if (!is_fallback(arrow)) {
            lower_arrow(lowering, arrow);
        }
    }
    return arrow;
}

static bool is_untriggered_chance(const wt_chart_transition *transition) {
    return (transition->probability.text || transition->is_learned) && !transition->events.text &&
           !transition->after.literal.text && !transition->after.expression.text;
}

// A guard on one branch of a chance only rules that branch out: all still wait for completion.
static void unite_chances(wt_chart_transition *transitions) {
    bool on_completion = false;
    for (const wt_chart_transition *at = transitions; at; at = at->next) {
        on_completion |= is_untriggered_chance(at) && at->on_completion;
    }
    for (wt_chart_transition *at = transitions; at; at = at->next) {
        at->on_completion |= is_untriggered_chance(at) && on_completion;
    }
}

void wt_lower_behaviour(wt_lowering *lowering, wt_part *part) {
    const wt_arrow *first = part->is_dead_end ? NULL : part->vertex->outgoing;
    const wt_arrow *arrow = first;
    for (const wt_label *line = wt_lower_lines(lowering, part); line; line = line->next) {
        arrow = lower_arrows_before(lowering, arrow, line->statement.begin);
        wt_add_transition(part, lower_transition(lowering, part->vertex, *line, NULL));
    }
    lower_arrows_before(lowering, arrow, UINT32_MAX);
    for (arrow = first; arrow; arrow = arrow->next_outgoing) {
        if (is_fallback(arrow)) {
            lower_arrow(lowering, arrow);
        }
    }
    unite_chances(part->state->transitions);
}
