// What follows the slash of a label: effects, activities and steps.
#include "base/number.h"
#include "base/text.h"
#include "engines/chart/lowering.h"

// Whether `text` is a name, or one call of it. `arguments` is absent for a bare name.
static bool split_call(wt_excerpt text, wt_excerpt *name, wt_excerpt *arguments) {
    *name = wt_cut_name(&text);
    *arguments = (wt_excerpt){0};
    if (wt_excerpt_has_at(text, 0, "(") &&
        wt_find_outside_brackets(text, 1, ")") == text.length - 1) {
        *arguments = wt_excerpt_trim(wt_excerpt_part(text, 1, text.length - 1));
    }
    return name->length && (!text.length || arguments->text);
}

bool wt_is_call_of(wt_excerpt text, const char *name, wt_excerpt *arguments) {
    wt_excerpt called;
    return split_call(text, &called, arguments) && arguments->text &&
           wt_text_is(called.text, called.length, name);
}

// The unit of a time such as "2 s", as the compiler spells it. NULL if it is an expression.
static const char *unit_of(wt_excerpt delay, uint32_t *number_length) {
    static const char *const units[][7] = {
        {"ms", "msec", "millisecond", "milliseconds"},
        {"s", "sec", "secs", "second", "seconds"},
        {"min", "mins", "minute", "minutes"},
        {"h", "hour", "hours"},
    };
    double number;
    *number_length =
        delay.length ? (uint32_t)wt_parse_number(delay.text, delay.length, &number) : 0;
    wt_excerpt unit = wt_excerpt_trim(wt_excerpt_from(delay, *number_length));
    for (size_t i = 0; *number_length && i < WT_COUNT(units); i++) {
        if (wt_excerpt_is_any(unit, units[i])) {
            return units[i][0];
        }
    }
    return NULL;
}

wt_chart_either wt_lower_delay(wt_lowering *lowering, wt_excerpt delay) {
    uint32_t length;
    const char *unit = unit_of(delay, &length);
    if (!unit) {
        if (!delay.length || (length && wt_name_end(delay, length) > length)) {
            wt_error(lowering->reporter, delay.span, "bad-delay",
                     "expected a time in ms, s, min or h, such as 2s, or an expression in seconds");
        }
        return (wt_chart_either){.expression = wt_lower_text(lowering, delay)};
    }
    wt_excerpt_add(&lowering->builder, wt_excerpt_part(delay, 0, length));
    wt_excerpt_add_for(&lowering->builder, unit, strlen(unit),
                       wt_excerpt_span(delay, length, delay.length));
    wt_excerpt spelled = wt_excerpt_take(&lowering->builder, 0, &lowering->loader->scratch);
    return (wt_chart_either){.literal = wt_lower_text(lowering, spelled)};
}

static void note_foreign_code(wt_lowering *lowering, wt_excerpt code, wt_excerpt language) {
    wt_chart_foreign_code *note = WT_LOWER_NEW(lowering, wt_chart_foreign_code);
    if (note) {
        *note = (wt_chart_foreign_code){.next = lowering->model->foreign_code,
                                        .span = code.span,
                                        .language = wt_lower_text(lowering, language).text};
        lowering->model->foreign_code = note;
    }
}

// UML tools call everything Java unless told otherwise, and simple Java or C is ECMAScript too.
static bool can_run(wt_lowering *lowering, wt_excerpt code, wt_excerpt language) {
    static const char *const own[] = {"ecmascript", "javascript", "js", "wits", NULL};
    static const char *const alike[] = {"java", "c", "c++", "c#", NULL};
    if (wt_excerpt_is_any(language, alike)) {
        note_foreign_code(lowering, code, language);
    } else if (language.length && !wt_excerpt_is_any(language, own)) {
        wt_error(lowering->reporter, code.span, "foreign-language",
                 "'%.*s' is written in %.*s, which Wits cannot run; write it in ECMAScript, or "
                 "call an action of your game",
                 WT_EXCERPT_ARGS(code), WT_EXCERPT_ARGS(language));
        return false;
    }
    return true;
}

wt_chart_text wt_lower_guard(wt_lowering *lowering, const wt_label *label) {
    if (label->guard.text && !label->guard.length) {
        wt_error(lowering->reporter, label->guard.span, "bad-label",
                 "this guard is empty; write a condition in it, or remove the brackets");
    }
    return label->guard.length && can_run(lowering, label->guard, label->guard_language)
               ? wt_lower_text(lowering, label->guard)
               : (wt_chart_text){0};
}

// Whether it is several names on a line, which no ECMAScript is, unless a keyword leads.
static bool is_words(wt_excerpt text) {
    static const char *const keywords[] = {"var",    "new",  "delete", "return",
                                           "typeof", "void", "throw",  NULL};
    bool has_several = wt_name_end(text, 0) < text.length;
    if (!has_several || wt_excerpt_find(text, 0, "\n") < text.length ||
        wt_excerpt_is_any(wt_excerpt_part(text, 0, wt_name_end(text, 0)), keywords)) {
        return false;
    }
    while (wt_cut_name(&text).length) {
    }
    return text.length == 0;
}

// Modellers write an action as words, such as "store rawData", for store('rawData').
static wt_excerpt words_as_call(wt_lowering *lowering, wt_excerpt words) {
    wt_excerpt_builder *call = &lowering->builder;
    wt_excerpt_add(call, wt_cut_name(&words));
    for (const char *lead = "('"; words.length; lead = "', '") {
        wt_excerpt word = wt_cut_name(&words);
        wt_excerpt_add_for(call, lead, strlen(lead), (wits_span){word.span.begin, word.span.begin});
        wt_excerpt_add(call, word);
        if (!words.length) {
            wt_excerpt_add_for(call, "')", 2, (wits_span){word.span.end, word.span.end});
        }
    }
    return wt_excerpt_take(call, 0, &lowering->loader->scratch);
}

static wt_excerpt runnable_effect(wt_lowering *lowering, const wt_label *label) {
    if (wt_excerpt_is(label->effect_language, "documentation") ||
        !can_run(lowering, label->effect, label->effect_language)) {
        return (wt_excerpt){0};
    }
    return lowering->diagram->notation == WT_XMI && is_words(label->effect)
               ? words_as_call(lowering, label->effect)
               : label->effect;
}

// Commas part statements too, as Mermaid takes no semicolon, except where ECMAScript needs them.
// A line break does, unless an operator stands next to it.
static wt_excerpt cut_statement(wt_excerpt *rest) {
    static const char *const keywords[] = {"if", "else", "for",      "while",
                                           "do", "var",  "function", NULL};
    wt_cut(rest, wt_skip_all(*rest, 0, ";, \t\n\v\f\r"));
    wt_excerpt first = wt_excerpt_part(*rest, 0, wt_name_end(*rest, 0));
    const char *stops = wt_excerpt_is_any(first, keywords) ? ";" : ";,\n";
    for (uint32_t end = 0;; end++) {
        end = wt_find_outside_brackets(*rest, end, stops);
        wt_excerpt statement = wt_excerpt_trim(wt_excerpt_part(*rest, 0, end));
        wt_excerpt after = wt_excerpt_trim(wt_excerpt_from(*rest, end));
        uint32_t last = statement.length - 1;
        if (!after.length || rest->text[end] != '\n' ||
            (wt_name_end(after, 0) && (!strchr("=+-*/%&|?:<>.", statement.text[last]) ||
                                       wt_excerpt_has_at(statement, last - 1, "++") ||
                                       wt_excerpt_has_at(statement, last - 1, "--")))) {
            *rest = after;
            return statement;
        }
    }
}

static wt_chart_text event_name(wt_lowering *lowering, wt_excerpt name) {
    if (name.length >= 2 && strchr("'\"", name.text[0]) &&
        name.text[name.length - 1] == name.text[0]) {
        name = wt_excerpt_part(name, 1, name.length - 1);
    }
    uint32_t end = 0;
    while (end < name.length && !strchr(" \t\n,()'\"+", name.text[end])) {
        end++;
    }
    if (!name.length || end < name.length) {
        wt_error(lowering->reporter, name.span, "bad-event", "expected the name of one event here");
    }
    return wt_lower_text(lowering, name);
}

// send(EVENT) or send(EVENT, DELAY). The event's name is its id, which cancel(EVENT) goes by.
static wt_chart_send *lower_send(wt_lowering *lowering, wt_excerpt arguments) {
    wt_chart_send *send = WT_LOWER_NEW(lowering, wt_chart_send);
    wt_excerpt event = wt_cut(&arguments, wt_find_outside_brackets(arguments, 0, ","));
    if (send) {
        send->id = send->event.literal = event_name(lowering, wt_excerpt_trim(event));
    }
    if (send && wt_cut_symbol(&arguments, ",")) {
        send->delay = wt_lower_delay(lowering, arguments);
    }
    return send;
}

static wt_chart_action_kind kind_of(wt_excerpt statement, wt_excerpt *arguments) {
    static const struct {
        const char *name;
        wt_chart_action_kind kind;
    } built_in[] = {{"raise", WT_CHART_RAISE},
                    {"send", WT_CHART_SEND},
                    {"cancel", WT_CHART_CANCEL},
                    {"reward", WT_CHART_REWARD},
                    {"log", WT_CHART_LOG}};
    for (size_t i = 0; i < WT_COUNT(built_in); i++) {
        if (wt_is_call_of(statement, built_in[i].name, arguments)) {
            return built_in[i].kind;
        }
    }
    *arguments = statement;
    return WT_CHART_SCRIPT;
}

static wt_chart_action *lower_statement(wt_lowering *lowering, wt_excerpt statement) {
    wt_chart_action *action = WT_LOWER_NEW(lowering, wt_chart_action);
    if (!action) {
        return NULL;
    }
    wt_excerpt arguments;
    action->kind = kind_of(statement, &arguments);
    action->span = statement.span;
    if (action->kind == WT_CHART_RAISE || action->kind == WT_CHART_CANCEL) {
        action->name = event_name(lowering, arguments);
    } else if (action->kind == WT_CHART_SEND) {
        action->send = lower_send(lowering, arguments);
    } else {
        action->expression = wt_lower_text(lowering, arguments);
    }
    return action;
}

// An `else` belongs to the statement before it.
static wt_excerpt cut_whole_statement(wt_excerpt *rest) {
    wt_excerpt whole = *rest;
    wt_excerpt first = cut_statement(rest);
    wt_excerpt last = first;
    for (wt_excerpt ahead = *rest; ahead.length;) {
        wt_excerpt next = cut_statement(&ahead);
        if (!wt_excerpt_is(wt_excerpt_part(next, 0, wt_name_end(next, 0)), "else")) {
            break;
        }
        last = next;
        *rest = ahead;
    }
    return first.length ? wt_excerpt_part(whole, (uint32_t)(first.text - whole.text),
                                          (uint32_t)(last.text - whole.text) + last.length)
                        : first;
}

wt_chart_action *wt_lower_effect(wt_lowering *lowering, const wt_label *label) {
    wt_chart_action *actions = NULL;
    wt_chart_action **tail = &actions;
    wt_excerpt rest = runnable_effect(lowering, label);
    for (wt_excerpt statement; (statement = cut_whole_statement(&rest)).length;) {
        *tail = lower_statement(lowering, statement);
        tail = *tail ? &(*tail)->next : tail;
    }
    return actions;
}

static bool calls_an_action(wt_excerpt statement) {
    wt_excerpt name;
    wt_excerpt arguments;
    return split_call(statement, &name, &arguments) &&
           kind_of(statement, &arguments) == WT_CHART_SCRIPT;
}

wt_chart_activity **wt_lower_activities(wt_lowering *lowering, const wt_label *line,
                                        wt_chart_activity **tail) {
    wt_excerpt rest = runnable_effect(lowering, line);
    for (wt_excerpt statement; (statement = cut_statement(&rest)).length;) {
        if (!calls_an_action(statement)) {
            wt_error(lowering->reporter, statement.span, "bad-activity",
                     "'do' takes an action or a brain that lasts, such as chase(enemy); put '%.*s' "
                     "after 'entry /' or an event",
                     WT_EXCERPT_ARGS(statement));
        } else if ((*tail = WT_LOWER_NEW(lowering, wt_chart_activity))) {
            (*tail)->span = statement.span;
            (*tail)->call = wt_lower_text(lowering, statement);
            tail = &(*tail)->next;
        }
    }
    return tail;
}

static void fill_step(wt_lowering *lowering, wt_chart_step *step, wt_excerpt statement) {
    wt_excerpt argument;
    uint32_t length;
    step->span = statement.span;
    // Without a unit, wait(2) may well be the game's own action.
    if (wt_is_call_of(statement, "after", &argument) ||
        (wt_is_call_of(statement, "wait", &argument) && unit_of(argument, &length))) {
        step->delay = wt_lower_delay(lowering, argument);
    } else if (wt_is_call_of(statement, "when", &argument)) {
        step->condition = wt_lower_text(lowering, argument);
    } else if (wt_is_call_of(statement, "on", &argument)) {
        step->events = event_name(lowering, argument);
    } else if (calls_an_action(statement)) {
        step->call = wt_lower_text(lowering, statement);
    } else {
        step->actions = lower_statement(lowering, statement);
    }
}

wt_chart_step **wt_lower_steps(wt_lowering *lowering, const wt_label *line, wt_chart_step **tail) {
    wt_excerpt rest = runnable_effect(lowering, line);
    for (wt_excerpt statement; (statement = cut_whole_statement(&rest)).length;) {
        if ((*tail = WT_LOWER_NEW(lowering, wt_chart_step))) {
            fill_step(lowering, *tail, statement);
            tail = &(*tail)->next;
        }
    }
    return tail;
}
