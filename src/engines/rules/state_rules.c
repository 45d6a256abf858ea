// The rule of a state: written in it as text, or drawn as a sub-chart in which each path from the
// start to an end is one rule, with conditions on its arrows and conclusions in its states.
#include "engines/rules/network.h"

enum {
    LONGEST_PATH = 128,
    MOST_VISITS = 4096
};

bool wt_rules_is_drawn_rule(const wt_vertex *vertex) {
    return wt_find_mark(vertex->marks, "rule") ||
           (vertex->submachine && wt_find_mark(vertex->submachine->marks, "rule"));
}

static bool is_code(wt_excerpt text) {
    return wt_excerpt_has_at(wt_excerpt_trim(text), 0, "(");
}

wt_excerpt wt_rules_condition_on(const wt_arrow *arrow) {
    const wt_label *label = &arrow->label;
    return label->guard.length       ? label->guard
           : is_code(label->trigger) ? label->trigger
           : is_code(label->text)    ? label->text
                                     : (wt_excerpt){0};
}

// A state's lines from the first that starts with a bracket; those before it are a description.
static wt_excerpt code_in_lines(rules_compiler *compiler, const wt_vertex *state) {
    static const char *const triggers[] = {"entry", "do", "exit", NULL};
    wt_excerpt_builder code = wt_excerpt_builder_make(compiler->allocator);
    for (const wt_label *line = state->lines; line; line = line->next) {
        wt_excerpt text = wt_excerpt_is_any(line->trigger, triggers) ? line->effect : line->text;
        if (code.text.size) {
            wt_excerpt_add_for(&code, "\n", 1, (wits_span){code.end, code.end});
        }
        if (code.text.size || is_code(text)) {
            wt_excerpt_add(&code, text);
        }
    }
    wt_excerpt text = code.text.size || code.text.failed
                          ? wt_excerpt_take(&code, 0, compiler->scratch)
                          : (wt_excerpt){0};
    wt_excerpt_builder_free(&code);
    return text;
}

// A UML tool has no lines of text, so there the code is an action, a tagged value or the name.
static wt_excerpt code_of(rules_compiler *compiler, const wt_vertex *state) {
    wt_excerpt code = code_in_lines(compiler, state);
    for (const wt_mark *mark = state->marks; mark && !code.text; mark = mark->next) {
        code = is_code(mark->value) ? mark->value : code;
    }
    return code.text               ? code
           : is_code(state->title) ? state->title
           : is_code(state->name)  ? state->name
                                   : code;
}

bool wt_rules_looks_like_drawn_rule(rules_compiler *compiler, const wt_vertex *chart) {
    bool has_condition = false;
    for (const wt_vertex *vertex = chart->first; vertex; vertex = vertex->next) {
        wt_excerpt code = code_of(compiler, vertex);
        if (vertex->first || vertex->submachine || wt_excerpt_find(code, 0, "=>") < code.length) {
            return false;
        }
        for (const wt_arrow *arrow = vertex->outgoing; arrow; arrow = arrow->next_outgoing) {
            has_condition |= wt_rules_condition_on(arrow).text != NULL;
        }
    }
    return has_condition;
}

bool wt_rules_check_no_rule(rules_compiler *compiler, const wt_vertex *vertex,
                            rules_step_kind kind) {
    wt_excerpt code = code_of(compiler, vertex);
    bool has_rule = wt_excerpt_find(code, 0, "=>") < code.length;
    if (has_rule || (vertex->first && kind != RULES_STEP_ENTER)) {
        wt_error(compiler->reporter, has_rule ? code.span : wt_rules_vertex_span(vertex),
                 "misplaced-rule",
                 "'%s' only passes activation on, so this would never run; move it to a plain "
                 "state of its own",
                 vertex->id);
        return false;
    }
    return true;
}

typedef struct walk {
    rules_compiler *compiler;
    const wt_vertex *chart;
    uint32_t step;
    uint32_t visits;
    rules_form **on_arrows;
    rules_form **in_states;
    const wt_arrow *path[LONGEST_PATH];
} walk;

static void compile_path(walk *on, uint32_t length) {
    const rules_forms *conditions = NULL;
    const rules_forms *conclusions = NULL;
    while (length-- > 0) {
        const wt_arrow *arrow = on->path[length];
        conditions = wt_rules_prepend_all(on->compiler, on->on_arrows[arrow->index], conditions);
        conclusions =
            wt_rules_prepend_all(on->compiler, on->in_states[arrow->to->index], conclusions);
    }
    wt_rules_compile_rule(on->compiler, on->step, conditions, conclusions);
}

// Returns false after an error in the drawing.
static bool follow(walk *on, const wt_vertex *vertex, uint32_t length) {
    wt_reporter *reporter = on->compiler->reporter;
    if (vertex->kind == WT_VERTEX_FINAL) {
        compile_path(on, length);
        return true;
    }
    if (!vertex->outgoing) {
        wt_error(reporter, wt_rules_vertex_span(vertex), "unfinished-rule",
                 "the rule stops here without reaching its end; draw an arrow from here to the "
                 "final state, [*]");
        return false;
    }
    for (const wt_arrow *arrow = vertex->outgoing; arrow; arrow = arrow->next_outgoing) {
        if (length == LONGEST_PATH || ++on->visits > MOST_VISITS ||
            arrow->to->parent != on->chart) {
            wt_error(reporter, arrow->to_span, "bad-drawn-rule",
                     arrow->to->parent != on->chart
                         ? "this arrow leaves its rule; end it at the rule's [*], and draw the "
                           "next one from the state around it"
                         : "this drawn rule goes in a circle, or has too many paths; each must "
                           "lead straight from its start to its end");
            return false;
        }
        on->path[length] = arrow;
        if (!follow(on, arrow->to, length + 1)) {
            return false;
        }
    }
    return true;
}

static rules_form *read_items(rules_compiler *compiler, wt_excerpt code) {
    rules_form *list =
        code.text ? wt_rules_read_excerpt(code, compiler->reporter, compiler->scratch) : NULL;
    return list ? list->first : NULL;
}

// A guard whose round brackets do not match is not recognised as one, and stays in the trigger.
static wt_excerpt within_square_brackets(wt_excerpt text) {
    bool is_enclosed = text.length > 2 && wt_excerpt_has_at(text, 0, "[") &&
                       wt_excerpt_has_at(text, text.length - 1, "]");
    return is_enclosed ? wt_excerpt_part(text, 1, text.length - 1) : (wt_excerpt){0};
}

static void read_arrow(walk *on, const wt_arrow *arrow) {
    wt_reporter *reporter = on->compiler->reporter;
    const wt_label *label = &arrow->label;
    wt_excerpt condition = wt_rules_condition_on(arrow);
    wt_excerpt stray = label->trigger.length ? label->trigger : label->text;
    condition = condition.text ? condition : within_square_brackets(stray);
    if (label->effect.length) {
        wt_error(reporter, label->effect.span, "bad-drawn-rule",
                 "an arrow of a rule holds only conditions; put this conclusion in a state");
    } else if (condition.text ? !is_code(condition) : stray.length > 0) {
        wt_error(reporter, (condition.text ? condition : stray).span, "invalid-name",
                 "a condition goes in round brackets, as in (location ?target ?x ?y ?z)");
    } else {
        on->on_arrows[arrow->index] = read_items(on->compiler, condition);
    }
}

// Unlike the mark that ends a question, a variable's starts a word.
static bool has_variable(wt_excerpt text) {
    for (uint32_t at = 0; at + 1 < text.length; at++) {
        if (text.text[at] == '?' && wt_is_letter(text.text[at + 1])) {
            return true;
        }
    }
    return false;
}

// A line or a caption that would be passed over as prose, but was meant as a conclusion.
static wt_excerpt bare_conclusion_in(const wt_vertex *state, wt_excerpt code) {
    for (const wt_label *line = code.text ? NULL : state->lines; line; line = line->next) {
        if (has_variable(line->text) || wt_excerpt_has_at(line->text, 0, "upload-cmd")) {
            return line->text;
        }
    }
    wt_excerpt caption = state->title.length ? state->title : state->name;
    return !code.text && has_variable(caption) ? caption : (wt_excerpt){0};
}

static void read_vertex(walk *on, const wt_vertex *vertex) {
    wt_excerpt code = code_of(on->compiler, vertex);
    wt_excerpt bare = bare_conclusion_in(vertex, code);
    bool is_plain = vertex->kind == WT_VERTEX_STATE && !vertex->first;
    if (!is_plain && vertex->kind != WT_VERTEX_INITIAL && vertex->kind != WT_VERTEX_FINAL &&
        vertex->kind != WT_VERTEX_CHOICE) {
        wt_error(on->compiler->reporter, wt_rules_vertex_span(vertex), "bad-drawn-rule",
                 "a drawn rule holds only plain states and decisions; move '%s' to the network",
                 vertex->id);
    } else if (bare.text) {
        wt_error(on->compiler->reporter, bare.span, "invalid-name",
                 "this is no valid conclusion; put it in round brackets, name first");
    }
    on->in_states[vertex->index] = read_items(on->compiler, code);
    for (const wt_arrow *arrow = vertex->outgoing; arrow; arrow = arrow->next_outgoing) {
        read_arrow(on, arrow);
    }
}

static void compile_drawing(rules_network *network, const wt_vertex *chart, uint32_t step) {
    rules_compiler *compiler = network->compiler;
    uint32_t errors = compiler->reporter->errors;
    walk on = {.compiler = compiler,
               .chart = chart,
               .step = step,
               .on_arrows = network->on_arrows,
               .in_states = network->in_states};
    const wt_vertex *start = NULL;
    for (const wt_vertex *vertex = chart->first; vertex; vertex = vertex->next) {
        start = vertex->kind == WT_VERTEX_INITIAL ? vertex : start;
        read_vertex(&on, vertex);
    }
    if (!start) {
        wt_error(compiler->reporter, wt_rules_vertex_span(chart), "no-start",
                 "the rule '%s' has no start; draw an arrow from [*] to its first state",
                 chart->id);
    } else if (compiler->reporter->errors == errors) {
        follow(&on, start, 0);
    }
}

bool wt_rules_compile_state(rules_network *network, const wt_vertex *state, uint32_t step) {
    rules_compiler *compiler = network->compiler;
    const wt_vertex *drawing = state->submachine ? state->submachine : state;
    wt_excerpt code = code_of(compiler, state);
    for (rules_form *form = read_items(compiler, code); form; form = form->next) {
        wt_rules_compile_implication(compiler, step, form);
    }
    if (drawing->first) {
        compile_drawing(network, drawing, step);
    }
    return code.text || drawing->first;
}
