// Puts nodes, values, tests and the reasons for a skip into words.
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/number.h"
#include "base/text.h"
#include "explain/inquiry.h"

enum {
    LONGEST_VALUE = 240,
    DEEPEST_VALUE = 8,
    MOST_TESTS = 8,
    DEEPEST_TEST = 3
};

void wt_utter(wt_inquiry *inquiry, const char *format, ...) {
    char text[1200];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    wt_buffer_add(&inquiry->line, text, wt_utf8_whole_length(text, strlen(text)));
}

// Three decimals, unless that would hide all of it.
static void add_number(wt_buffer *out, double number) {
    char text[WT_NUMBER_TEXT];
    bool may_round = fabs(number) >= 0.01 && fabs(number) < 1e9;
    wt_format_number(may_round ? floor(number * 1000 + 0.5) / 1000 : number, text);
    wt_buffer_add_string(out, text);
}

void wt_utter_time(wt_inquiry *inquiry, wits_time time) {
    add_number(&inquiry->line, (double)time / (double)WITS_SECONDS(1));
    wt_utter(inquiry, " s");
}

void wt_utter_when(wt_inquiry *inquiry, const wt_thought *thought) {
    const wt_thoughts *turn = &inquiry->moment->turn;
    if (thought && !(turn->count > 0 && wt_same_turn(thought, turn->items))) {
        wt_utter(inquiry, " at ");
        wt_utter_time(inquiry, thought->time);
    }
}

static bool is_operator(wits_value name) {
    return name.length > 0 && strspn(name.as.text, "<>=\\+-*/") == name.length;
}

// As wits_value_print, but with short numbers, and `22 < 30` for `<(22,30)`.
static void add_value(wt_buffer *out, wits_value value, uint32_t depth) {
    wits_value name = wits_value_name(value);
    if (value.kind == WITS_NUMBER) {
        add_number(out, value.as.number);
    } else if (value.kind == WITS_TERM && wits_value_count(value) == 2 && is_operator(name) &&
               depth < DEEPEST_VALUE) {
        wt_buffer_add_string(out, depth > 1 ? "(" : "");
        add_value(out, wits_value_at(value, 0), depth + 1);
        wt_buffer_printf(out, " %s ", name.as.text);
        add_value(out, wits_value_at(value, 1), depth + 1);
        wt_buffer_add_string(out, depth > 1 ? ")" : "");
    } else {
        wits_value_print(value, wt_buffer_sink(out));
    }
}

void wt_utter_value(wt_inquiry *inquiry, wits_value value) {
    char storage[LONGEST_VALUE];
    wt_buffer text = wt_buffer_in(storage, sizeof storage);
    add_value(&text, value, 0);
    wt_utter(inquiry, "%s%s", wt_buffer_text(&text), text.failed ? "..." : "");
}

void wt_utter_node(wt_inquiry *inquiry, const wits_node *node) {
    wt_utter(inquiry, "%s '%s'", node->kind, node->label);
}

void wt_utter_deed(wt_inquiry *inquiry, const wt_deed *deed) {
    if (deed->call.kind == WITS_NIL) {
        wt_utter(inquiry, "%s", deed->node->action ? deed->node->action : deed->node->label);
        return;
    }
    // Parameters at the end that were given no value say nothing.
    uint32_t count = wits_value_count(deed->call);
    uint32_t given = count;
    while (given > 0 && wits_value_at(deed->call, given - 1).kind == WITS_NIL) {
        given--;
    }
    wt_utter_value(inquiry, given == count ? deed->call : wits_value_name(deed->call));
    for (uint32_t i = 0; given < count && i < given; i++) {
        wt_utter(inquiry, i ? "," : "(");
        wt_utter_value(inquiry, wits_value_at(deed->call, i));
        wt_utter(inquiry, "%s", i + 1 == given ? ")" : "");
    }
}

// "Health is 45, not under 30"
static void say_comparison(wt_inquiry *inquiry, const wt_thought *test) {
    const char *demand = test->node->demand;
    wt_utter(inquiry, "%s is ", test->node->subject);
    size_t start = inquiry->line.size;
    wt_utter_value(inquiry, test->value);
    if (demand && (!test->detail || strcmp(wt_buffer_text(&inquiry->line) + start, demand) != 0)) {
        wt_utter(inquiry, ", %s%s", test->detail ? "" : "not ", demand);
    }
}

// The list is `values(name(Value), ...)`.
static void say_readings(wt_inquiry *inquiry, wits_value readings) {
    for (uint32_t i = 0; i < WT_MIN(wits_value_count(readings), MOST_TESTS); i++) {
        wits_value reading = wits_value_at(readings, i);
        wt_utter(inquiry, i ? " and " : ", as ");
        wt_utter_value(inquiry, wits_value_name(reading));
        wt_utter(inquiry, " is ");
        wt_utter_value(inquiry, wits_value_at(reading, 0));
    }
}

// What the senses within a test answered, in `answer(Name, Arguments, Answer)`.
static void say_senses(wt_inquiry *inquiry, const wt_scope *scope, const wt_thought *test) {
    const char *joint = ", as ";
    for (const wt_thought *sense = test;
         (sense = wt_earlier(scope, sense)) != NULL && sense->kind == WITS_TRACE_SENSE;) {
        wits_value answer = wits_value_at(sense->value, 2);
        if (answer.kind != WITS_BOOLEAN && wt_is_within(scope->graph, sense->node, test->node)) {
            wt_utter(inquiry, "%s", joint);
            wt_utter_value(inquiry, wits_value_at(sense->value, 0));
            wt_utter(inquiry, " is ");
            wt_utter_value(inquiry, answer);
            joint = " and ";
        }
    }
}

static bool is_fact(wits_value value) {
    return value.kind == WITS_TERM || value.kind == WITS_ATOM;
}

static void say_list(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node,
                     const wt_thought *last, const char *opening, uint32_t depth);

static void say_test(wt_inquiry *inquiry, const wt_scope *scope, const wt_thought *test,
                     uint32_t depth) {
    const char *outcome = test->detail ? "holds" : "does not hold";
    wits_value value = test->value;
    bool has_readings = wits_value_is(wits_value_name(value), "values");
    if (test->node->role != WITS_ROLE_TEST) {
        bool is_roll = wits_value_count(value) == 1;
        wt_utter(inquiry, is_roll ? "it %s a roll with a chance of " : "its inputs %s at ",
                 is_roll ? (test->detail ? "won" : "lost")
                         : (test->detail ? "suffice" : "fall short"));
        wt_utter_value(inquiry, is_roll ? wits_value_at(value, 0) : value);
    } else if (test->node->subject) {
        say_comparison(inquiry, test);
    } else if (is_fact(value) && !has_readings) {
        wt_utter_value(inquiry, value);
        wt_utter(inquiry, " %s", outcome);
    } else {
        wt_utter(inquiry, "'%s' %s", test->node->label, outcome);
        if (has_readings) {
            say_readings(inquiry, value);
        } else if (value.kind == WITS_BOOLEAN || value.kind == WITS_NIL) {
            say_senses(inquiry, scope, test);
            say_list(inquiry, scope, test->node, test, ", as ", depth + 1);
        } else {
            wt_utter(inquiry, ", with ");
            wt_utter_value(inquiry, value);
        }
    }
}

static bool is_test_of(const wt_scope *scope, const wt_thought *thought, const wits_node *node,
                       uint32_t depth) {
    const wits_node *tested = thought->kind == WITS_TRACE_TEST ? thought->node : NULL;
    return tested && (tested->role == WITS_ROLE_TEST ? wt_parent_of(scope->graph, tested) == node
                                                     : tested == node && depth == 0);
}

// Going back from `last`, each condition once, and only while they come in the order written:
// one that does not is from an earlier try.
static void say_list(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node,
                     const wt_thought *last, const char *opening, uint32_t depth) {
    const wt_thought *tests[MOST_TESTS];
    uint32_t count = 0;
    // A rule may try several clauses, of which only those that held made it fire.
    bool fired = node->role == WITS_ROLE_RULE && last->kind == WITS_TRACE_CHOOSE;
    for (const wt_thought *at = last;
         wt_same_turn(at, last) && count < MOST_TESTS && depth < DEEPEST_TEST;
         at = wt_earlier(scope, at)) {
        if (at != last && at->node == node && at->kind == last->kind &&
            at->detail == last->detail) {
            break;
        }
        if (fired && last->node != node && wt_ends_proof(last, at)) {
            break;
        }
        if (is_test_of(scope, at, node, depth) && (at->detail || !fired) &&
            (count == 0 || at->node < tests[count - 1]->node)) {
            tests[count++] = at;
        }
    }
    // What failed comes first, and what had held is only its setting.
    bool has_failed =
        count > 0 && last->kind != WITS_TRACE_CHOOSE && !tests[0]->detail && depth == 0;
    if (has_failed) {
        wt_utter(inquiry, "%s", opening);
        say_test(inquiry, scope, tests[0], depth);
        opening = "; before that, ";
    }
    for (uint32_t i = count; i > has_failed; i--, opening = "; ") {
        wt_utter(inquiry, "%s", opening);
        say_test(inquiry, scope, tests[i - 1], depth);
    }
}

void wt_utter_tests(wt_inquiry *inquiry, const wt_scope *scope, const wits_node *node,
                    const wt_thought *verdict) {
    if (verdict) {
        say_list(inquiry, scope, node, verdict, ": ", 0);
    }
}

// The reasons that docs/why.md lists for WITS_TRACE_SKIP.
static const char *phrase_for(wits_value reason) {
    static const char *const phrases[][2] = {{"too-soon", "fired too recently to fire again"},
                                             {"no-step", "had no step that could fire"},
                                             {"no-retries", "has used up its tries"},
                                             {"timeout", "ran out of time"},
                                             {"failed", "failed"},
                                             {"goal", "had reached its goal"},
                                             {"no-match", "did not fire"},
                                             {"waiting", "is waiting for its other inputs"},
                                             {"below-threshold", "did not fire"},
                                             {"suppressed", "was suppressed"},
                                             {"outranked", "was outranked"},
                                             {"preempted", "was pre-empted"},
                                             {"unwanted", "is not wanted"},
                                             {"met", "is met already"},
                                             {"no_plan", "has no plan"},
                                             {"replan", "gave up its plan"}};
    for (size_t i = 0; i < WT_COUNT(phrases); i++) {
        if (wits_value_is(wits_value_name(reason), phrases[i][0])) {
            return phrases[i][1];
        }
    }
    return NULL;
}

void wt_utter_skip(wt_inquiry *inquiry, const wt_scope *scope, const wt_thought *skip) {
    const char *phrase = phrase_for(skip->value);
    const wits_node *winner = wt_node_at(scope->graph, skip->detail);
    wt_utter(inquiry, " %s", phrase ? phrase : "was passed over");
    if (winner) {
        wt_utter(inquiry, " by ");
        wt_utter_node(inquiry, winner);
    }
    wt_utter_when(inquiry, skip);
    const wt_thought *note = wt_latest(scope, WITS_TRACE_NOTE, skip->node);
    if (note && note->value.kind == WITS_STRING &&
        wits_value_is(wits_value_name(skip->value), "no_plan")) {
        wt_utter(inquiry, ": %s", note->value.as.text);
    } else if (!phrase || wits_value_count(skip->value) > 0) {
        wt_utter(inquiry, ": ");
        wt_utter_value(inquiry, phrase
                                    ? wits_value_at(skip->value, wits_value_count(skip->value) - 1)
                                    : skip->value);
    } else if (!winner && !wits_value_is(skip->value, "too-soon")) {
        wt_utter_tests(inquiry, scope, skip->node, skip);
    }
}
