// The slips that newcomers make in a chart, and what to tell them.
#include <stdlib.h>

#include "engines/chart/compiler.h"

enum {
    FURTHEST_LOOK = 64 // Tokens, so that the time stays linear.
};

const char *wt_chart_syntax_advice(wt_chart_token obstacle, const char *source) {
    static const struct {
        const char *words;
        const char *advice;
    } slips[] = {
        {"and AND", "; write && for 'and'"},
        {"or OR", "; write || for 'or'"},
        {"not NOT", "; write ! for 'not'"},
        {"let", "; this is ECMAScript 5.1, so write var for 'let'"},
    };
    for (wt_chart_token at = wt_chart_first_token(source), next;
         at.kind != WT_TOKEN_END && at.text <= obstacle.text; at = next) {
        next = wt_chart_token_after(at);
        for (size_t i = 0; i < WT_COUNT(slips); i++) {
            if (wt_chart_token_is_among(at, slips[i].words)) {
                return slips[i].advice;
            }
        }
        if (wt_chart_token_is(at, "%") && next.text == obstacle.text) {
            return "; % gives a remainder, so write a percentage as a plain number";
        }
    }
    return "";
}

static bool is_choice(const wits_vocabulary *vocabulary, const char *name) {
    const wits_word *word = NULL;
    for (uint32_t i = 0; (word = wits_vocabulary_word(vocabulary, i)); i++) {
        for (uint32_t k = 0; k < word->parameter_count; k++) {
            for (const char *const *at = word->parameters[k].choices; at && *at; at++) {
                if (strcmp(*at, name) == 0) {
                    return true;
                }
            }
        }
    }
    return false;
}

bool wt_chart_explain_unknown(wt_chart_compiler *compiler, wits_word_kind kind, const char *name,
                              wits_span span) {
    if (compiler->reporter->errors >= WT_MOST_REPORTED) {
        return false;
    }
    if (kind == WITS_WORD_ACTION && strcmp(name, "wait") == 0) {
        wt_error(compiler->reporter, span, "unknown-action",
                 "unknown action 'wait'; a chart waits with a timer on a transition, or with a "
                 "step that has a unit, as in wait(2s)");
        return true;
    }
    const wits_vocabulary *vocabulary = compiler->loader->def.vocabulary;
    if (kind == WITS_WORD_SENSE && !wt_vocabulary_find(vocabulary, WITS_WORD_ACTION, name) &&
        (wt_names_find(&compiler->state_names, name, strlen(name)) != WITS_NONE ||
         is_choice(vocabulary, name))) {
        wt_error(compiler->reporter, span, "unknown-sense",
                 "unknown sense '%s'; if you mean the name itself, put it in quotes", name);
        return true;
    }
    return false;
}

// Only the outermost level is looked at: brackets say that the writer meant it.
static void lint_condition(wt_chart_compiler *compiler, wt_chart_text condition) {
    bool has_compared = false;
    for (wt_chart_token at = wt_chart_first_token(condition.text); at.kind != WT_TOKEN_END;
         at = wt_chart_token_is_among(at, "( [ {") ? wt_chart_token_after_brackets(at)
                                                   : wt_chart_token_after(at)) {
        bool compares = wt_chart_token_is_among(at, "< <= > >=");
        if (wt_chart_token_is(at, "=") || (compares && has_compared)) {
            wt_warning(compiler->reporter,
                       wt_chart_span_of(compiler, condition, at.text, at.length),
                       "doubtful-condition", "%s",
                       compares ? "this compares true or false with a number; write a < b && b < c"
                                : "this condition assigns a value; to compare, write ==");
            return;
        }
        has_compared =
            compares ||
            (has_compared && !wt_chart_token_is_among(at, "&& || ? : , & | ^ == != === !=="));
    }
}

static void lint_events(wt_chart_compiler *compiler, wt_chart_text events) {
    if (wt_vocabulary_find(compiler->loader->def.vocabulary, WITS_WORD_SENSE, events.text)) {
        wt_warning(compiler->reporter, events.span, "sense-as-event",
                   "this waits for an event, but '%s' is a sense; to test it, make it the "
                   "transition's condition",
                   events.text);
    }
}

// An event may be a number, as in a machine that reads digits, but these seldom come to 100.
static void lint_percentages(wt_chart_compiler *compiler, const wt_chart_place *state) {
    const wt_chart_text *first = NULL;
    long sum = 0;
    for (uint32_t i = state->arrows.first; i < state->arrows.end; i++) {
        const wt_chart_text *events = &compiler->program->arrows[i].written->events;
        size_t digits = events->text ? strspn(events->text, "0123456789") : 0;
        if (digits && digits <= 2 && !events->text[digits]) {
            first = first ? first : events;
            sum += strtol(events->text, NULL, 10);
        }
    }
    if (first && sum == 100) {
        wt_warning(compiler->reporter, first->span, "number-as-event",
                   "this waits for an event called '%s'; for a probability, write %s%%",
                   first->text, first->text);
    }
}

// Where the statement that goes on from `at` reads the name, or else a token of kind WT_TOKEN_END.
static wt_chart_token find_read(wt_chart_token name, wt_chart_token at) {
    for (uint32_t i = 0; i < FURTHEST_LOOK && at.kind != WT_TOKEN_END && !at.starts_line &&
                         !wt_chart_token_is_among(at, "; , } ? || typeof");
         i++, at = wt_chart_token_after(at)) {
        if (at.length == name.length && memcmp(at.text, name.text, name.length) == 0) {
            return at;
        }
    }
    return (wt_chart_token){.kind = WT_TOKEN_END};
}

typedef struct first_value {
    bool is_given;
    wits_span needed_at;
} first_value;

static void note_assignments(wt_chart_compiler *compiler, const wt_chart_code *code,
                             first_value *values) {
    for (wt_chart_token at = wt_chart_first_token(code->source.text), next; at.kind != WT_TOKEN_END;
         at = next) {
        next = wt_chart_token_after(at);
        uint32_t variable = wt_names_find(&compiler->variable_names, at.text, at.length);
        if (variable == WITS_NONE ||
            !(code->form == WT_CHART_LOCATION || wt_chart_token_is(next, "="))) {
            continue;
        }
        wt_chart_token read = find_read(at, wt_chart_token_after(next));
        if (read.kind == WT_TOKEN_END) {
            values[variable].is_given = true;
        } else {
            values[variable].needed_at =
                wt_chart_span_of(compiler, code->source, read.text, read.length);
        }
    }
}

// Assigning declares a name, so "n = n + 1" loads although it can never work.
static void lint_first_values(wt_chart_compiler *compiler) {
    const wt_chart_program *program = compiler->program;
    first_value *values = WT_NEW(compiler->scratch, first_value, program->variable_count + 1);
    for (const wt_chart_code *code = compiler->first_code; values && code; code = code->next) {
        note_assignments(compiler, code, values);
    }
    for (uint32_t i = program->declared_count; values && i < program->variable_count; i++) {
        if (!values[i].is_given && values[i].needed_at.end) {
            wt_warning(compiler->reporter, values[i].needed_at, "no-first-value",
                       "'%s' is only ever worked out from itself; give it a first value",
                       compiler->variables.items[i]);
        }
    }
}

void wt_chart_lint_slips(wt_chart_compiler *compiler) {
    const wt_chart_program *program = compiler->program;
    for (uint32_t i = 0; i < program->arrow_count; i++) {
        const wt_chart_transition *written = program->arrows[i].written;
        if (written->condition.text) {
            lint_condition(compiler, written->condition);
        }
        if (written->events.text) {
            lint_events(compiler, written->events);
        }
    }
    for (uint32_t i = 0; i < program->state_count; i++) {
        lint_percentages(compiler, &program->states[i]);
    }
    // On Duktape a name may also be a function's parameter.
    if (!program->needs_duktape) {
        lint_first_values(compiler);
    }
}
