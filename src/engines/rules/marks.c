// What stereotypes and tagged values mean in a network, and the errors for those that are missing.
#include <math.h>

#include "base/number.h"
#include "engines/rules/network.h"

wits_span wt_rules_vertex_span(const wt_vertex *vertex) {
    if (!vertex->name.length) {
        return vertex->span;
    }
    const wt_mention *mention = vertex->mentions;
    while (mention && mention->span.begin < vertex->span.begin) {
        mention = mention->next;
    }
    return mention ? mention->span : vertex->name.span;
}

// Reports a mark that is nearly one of `known`, which ends in NULL. Returns whether it did.
static bool report_misspelt(rules_compiler *compiler, const wt_mark *marks,
                            const char *const *known) {
    for (; marks; marks = marks->next) {
        wt_speller speller = wt_speller_make(marks->name.text, marks->name.length);
        wt_speller_offer_all(&speller, known);
        if (speller.best && !wt_excerpt_is_any(marks->name, known)) {
            wt_error(compiler->reporter, marks->name.span, "unknown-stereotype",
                     "unknown %s '%.*s'%s", marks->value.text ? "tag" : "stereotype",
                     WT_EXCERPT_ARGS(marks->name), wt_speller_hint(&speller));
            return true;
        }
    }
    return false;
}

static const char *const vertex_marks[] = {"sr",   "threshold", "rule", "fork",
                                           "join", "choice",    NULL};

void wt_rules_report_no_rule(rules_compiler *compiler, const wt_vertex *state) {
    if (report_misspelt(compiler, state->marks, vertex_marks)) {
        return;
    }
    // A slip in an arrow makes a new state, and leaves the one that was meant without an arrow.
    wt_speller speller = wt_speller_make(state->id, strlen(state->id));
    for (const wt_vertex *other = state->parent ? state->parent->first : NULL; other;
         other = other->next) {
        if (other != state && other->lines && !other->incoming) {
            wt_speller_offer(&speller, other->id);
        }
    }
    if (speller.best) {
        wt_error(compiler->reporter, wt_rules_vertex_span(state), "state-without-rule",
                 "the state '%s' has no rule%s", state->id, wt_speller_hint(&speller));
        return;
    }
    wt_error(compiler->reporter, wt_rules_vertex_span(state), "state-without-rule",
             "the state '%s' has no rule, so it could never pass activation on; write "
             "(=> CONDITION CONCLUSION...) in it, draw a <<rule>> sub-chart, or mark it <<sr>> if "
             "it is only a relay",
             state->id);
}

bool wt_rules_kind_of(rules_compiler *compiler, const wt_vertex *vertex, rules_step_kind *kind) {
    wt_vertex_kind drawn = vertex->kind;
    bool is_device = drawn == WT_VERTEX_STATE || drawn == WT_VERTEX_CHOICE;
    bool has_parts = vertex->first || vertex->submachine;
    if (is_device && wt_find_mark(vertex->marks, "sr")) {
        *kind = RULES_STEP_RELAY;
    } else if (is_device && wt_find_mark(vertex->marks, "threshold")) {
        *kind = RULES_STEP_THRESHOLD;
    } else if (drawn == WT_VERTEX_STATE || drawn == WT_VERTEX_REGION) {
        *kind = has_parts && !wt_rules_is_drawn_rule(vertex) ? RULES_STEP_ENTER : RULES_STEP_RULE;
    } else if (drawn == WT_VERTEX_FORK || drawn == WT_VERTEX_JOIN) {
        *kind = drawn == WT_VERTEX_FORK ? RULES_STEP_FORK : RULES_STEP_JOIN;
    } else if (drawn == WT_VERTEX_INITIAL || drawn == WT_VERTEX_FINAL) {
        *kind = drawn == WT_VERTEX_INITIAL ? RULES_STEP_ENTER : RULES_STEP_LEAVE;
    } else if (drawn != WT_VERTEX_CHOICE) {
        wt_error(compiler->reporter, wt_rules_vertex_span(vertex), "unsupported-element",
                 "a rule network has no use for '%s', as each pass starts afresh; delete it",
                 vertex->id);
        return false;
    } else {
        if (!report_misspelt(compiler, vertex->marks, vertex_marks)) {
            wt_error(compiler->reporter, wt_rules_vertex_span(vertex), "missing-stereotype",
                     "the decision '%s' needs a stereotype: <<sr>> for a relay, or <<threshold>> "
                     "for a threshold device",
                     vertex->id);
        }
        return false;
    }
    return true;
}

// Leaves `number` alone if the tag is not there.
static bool read_number(rules_compiler *compiler, const wt_mark *marks, const char *tag,
                        uint32_t node, double *number) {
    while (marks && !(marks->value.length && wt_excerpt_is(marks->name, tag))) {
        marks = marks->next;
    }
    if (!marks) {
        return true;
    }
    wt_excerpt text = wt_excerpt_trim(marks->value);
    if (!text.length || wt_parse_number(text.text, text.length, number) != text.length ||
        !isfinite(*number)) {
        wt_error(compiler->reporter, text.span, "bad-number",
                 "the %s must be a number, as in {%s=2}", tag, tag);
        return false;
    }
    wt_add_editable(compiler->loader, node, tag, text.span);
    return true;
}

// Whether the text is a number alone, or one after `tag` and an equals sign.
static bool is_bare_tag(wt_excerpt text, const char *tag) {
    uint32_t equals = wt_excerpt_find(text, 0, "=");
    if (equals < text.length &&
        wt_excerpt_is(wt_excerpt_trim(wt_excerpt_part(text, 0, equals)), tag)) {
        text = wt_excerpt_trim(wt_excerpt_from(text, equals + 1));
    }
    double number = 0;
    return text.length && wt_parse_number(text.text, text.length, &number) == text.length;
}

static void report_bare_tag(rules_compiler *compiler, wt_excerpt text, const char *tag) {
    if (is_bare_tag(text, tag)) {
        wt_error(compiler->reporter, text.span, "missing-stereotype",
                 "as plain text this does nothing; make it a tagged value, as in {%s=2}", tag);
    }
}

void wt_rules_read_threshold(rules_compiler *compiler, const wt_vertex *vertex, rules_step *step) {
    for (const wt_label *line = vertex->lines; line; line = line->next) {
        report_bare_tag(compiler, line->text, "threshold");
    }
    report_misspelt(compiler, vertex->marks, vertex_marks);
    read_number(compiler, vertex->marks, "threshold", step->node, &step->threshold);
}

static bool check_label(rules_compiler *compiler, const wt_arrow *arrow) {
    static const char *const known[] = {"suppress", "inhibit", "weight", NULL};
    static const char *const bare[] = {"suppress", "suppresses", "inhibit", "inhibits", NULL};
    const wt_label *label = &arrow->label;
    wt_excerpt condition = wt_rules_condition_on(arrow);
    if (wt_excerpt_is_any(label->text, bare) && !label->marks) {
        wt_error(compiler->reporter, label->text.span, "missing-stereotype",
                 "as plain text this does nothing; make it the stereotype <<%s>>",
                 wt_lower(*label->text.text) == 's' ? "suppress" : "inhibit");
        return false;
    }
    if (condition.text || label->effect.length) {
        wt_error(compiler->reporter, (condition.text ? condition : label->effect).span,
                 "missing-stereotype",
                 "an arrow of a network only passes activation on; move this into a state's rule "
                 "or, if '%s' is a drawn rule, give it the stereotype <<rule>>",
                 arrow->from->parent->id);
        return false;
    }
    if (report_misspelt(compiler, label->marks, known)) {
        return false;
    }
    for (const wt_mark *mark = label->marks; mark; mark = mark->next) {
        if (!mark->value.text && !wt_excerpt_is_any(mark->name, known)) {
            wt_warning(compiler->reporter, mark->name.span, "unknown-stereotype",
                       "'%.*s' means nothing on an arrow; those that hold a branch back are "
                       "<<suppress>> and <<inhibit>>",
                       WT_EXCERPT_ARGS(mark->name));
        }
    }
    return true;
}

bool wt_rules_read_link(rules_compiler *compiler, rules_link *link) {
    const wt_label *label = &link->arrow->label;
    const rules_step *target = &compiler->steps.items[link->to];
    link->weight = 1;
    if (!check_label(compiler, link->arrow) ||
        !read_number(compiler, label->marks, "weight", target->node, &link->weight)) {
        return false;
    }
    if (target->kind == RULES_STEP_THRESHOLD && !label->marks) {
        report_bare_tag(compiler, label->text, "weight");
    }
    if (wt_find_mark(label->marks, "suppress")) {
        link->kind = RULES_LINK_SUPPRESS;
        link->weight = -INFINITY;
        return true;
    }
    link->weight = wt_find_mark(label->marks, "inhibit") ? -fabs(link->weight) : link->weight;
    link->kind = link->weight < 0 ? RULES_LINK_INHIBIT : RULES_LINK_EXCITE;
    if (link->weight != 1 && target->kind != RULES_STEP_THRESHOLD) {
        wt_error(compiler->reporter, link->arrow->to_span, "missing-stereotype",
                 "only a threshold device takes weights and inhibition; give '%s' the stereotype "
                 "<<threshold>>, or mark this arrow <<suppress>>",
                 link->arrow->to->id);
        return false;
    }
    return true;
}

static void declare_parameter(rules_compiler *compiler, const wt_mark *mark) {
    rules_form *name = wt_rules_read_excerpt(mark->name, compiler->reporter, compiler->scratch);
    rules_form *value = wt_rules_read_excerpt(mark->value, compiler->reporter, compiler->scratch);
    if (name && name->first && value) {
        wt_rules_declare_parameter(compiler, name->first, value->first);
    }
}

void wt_rules_read_chart_tags(rules_network *network, const wt_vertex *chart, bool is_main) {
    rules_compiler *compiler = network->compiler;
    for (const wt_mark *mark = chart->marks; mark; mark = mark->next) {
        wt_excerpt value = wt_excerpt_trim(mark->value);
        double number = 0;
        if (!value.length) {
            continue;
        }
        if (wt_excerpt_is(mark->name, "functions")) {
            bool is_quoted = value.length > 2 && value.text[0] == '"';
            value = is_quoted ? wt_excerpt_part(value, 1, value.length - 1) : value;
            wt_rules_load_functions(compiler, wt_excerpt_keep(compiler->scratch, value).text,
                                    value.span);
        } else if (is_main &&
                   (network->diagram->notation != WT_XMI ||
                    wt_parse_number(value.text, value.length, &number) == value.length)) {
            // UML tools add tagged values of their own, but those are not numbers.
            declare_parameter(compiler, mark);
        }
    }
}
