// The lines within a state: entry, exit, do, steps, internal transitions and prose.
#include "engines/chart/lowering.h"

static const char *const entries[] = {"entry", "enter", "onentry", NULL};
static const char *const exits[] = {"exit", "onexit", NULL};
static const char *const activities[] = {"do", NULL};
static const char *const steps[] = {"steps", "step", NULL};

// The slash of "x = y / 2" does not start an effect.
static bool has_effect(const wt_label *line) {
    return line->effect.text &&
           wt_find_outside_brackets(line->trigger, 0, "=") == line->trigger.length;
}

wt_line_kind wt_kind_of_line(const wt_label *line) {
    static const char *const *const keywords[] = {entries, exits, activities, steps};
    wt_line_kind kind = WT_LINE_ENTRY;
    while (kind < WT_LINE_TRANSITION && !wt_excerpt_is_any(line->trigger, keywords[kind])) {
        kind++;
    }
    return has_effect(line) ? kind : WT_LINE_PROSE;
}

// Whether a bracket is open, or a comma or the bare slash asks for more. `code` ends in a newline.
static bool is_unfinished(wt_excerpt code) {
    uint32_t end = wt_find_outside_brackets(code, 0, "\n");
    while (end + 1 < code.length) {
        end = wt_find_outside_brackets(code, end + 1, "\n");
    }
    return end == code.length || code.length == 1 || code.text[end - 1] == ',';
}

// Adds to an effect the lines that go on with it, and returns the last one that it took.
static const wt_label *join_effect(wt_lowering *lowering, const wt_label *line,
                                   wt_excerpt *effect) {
    wt_excerpt_builder *code = &lowering->builder;
    wt_excerpt_add(code, line->effect);
    for (; line->next && lowering->diagram->notation != WT_XMI; line = line->next) {
        wt_excerpt_add_for(code, "\n", 1, (wits_span){code->end, code->end});
        bool follows_break = line->next->statement.begin == line->statement.begin;
        wt_excerpt so_far = {.text = code->text.bytes, .length = (uint32_t)code->text.size};
        if (code->text.failed ||
            (!is_unfinished(so_far) && (!follows_break || has_effect(line->next)))) {
            break;
        }
        wt_excerpt_add(code, line->next->text);
    }
    *effect = wt_excerpt_trim(wt_excerpt_take(code, 0, &lowering->loader->scratch));
    return line;
}

static void check_prose(wt_lowering *lowering, const wt_label *line) {
    wt_excerpt rest = line->text;
    wt_excerpt word = wt_cut_name(&rest);
    bool is_keyword = wt_excerpt_is_any(word, entries) || wt_excerpt_is_any(word, exits) ||
                      wt_excerpt_is_any(word, activities) || wt_excerpt_is_any(word, steps);
    const wits_vocabulary *vocabulary = lowering->loader->def.vocabulary;
    bool is_call = wt_excerpt_has_at(line->text, word.length, "(") ||
                   (word.length && !rest.length &&
                    wt_vocabulary_find(vocabulary, WITS_WORD_ACTION, line->text.text));
    if (word.length &&
        (is_call || (is_keyword && word.text[0] >= 'a') ||
         (rest.length && strchr("=:", rest.text[0]) && (is_keyword || rest.text[0] == '=')))) {
        wt_warning(lowering->reporter, line->text.span, "only-a-description",
                   "this line only describes the state and is never run; to run it, write it as "
                   "'entry / action', 'do / action' or 'event / action'");
    }
}

static wt_chart_block **add_block(wt_lowering *lowering, const wt_label *line,
                                  wt_chart_block **tail) {
    wt_chart_action *actions = wt_lower_effect(lowering, line);
    wt_chart_action *test = line->guard.text ? WT_LOWER_NEW(lowering, wt_chart_action) : NULL;
    if (test) {
        *test = (wt_chart_action){.kind = WT_CHART_IF,
                                  .span = line->statement,
                                  .expression = wt_lower_guard(lowering, line),
                                  .body = actions};
    }
    if (!actions || !(*tail = WT_LOWER_NEW(lowering, wt_chart_block))) {
        return tail;
    }
    **tail = (wt_chart_block){.span = line->statement, .actions = test ? test : actions};
    return &(*tail)->next;
}

static void check_lasting(wt_lowering *lowering, const wt_part *part, const wt_label *line) {
    if (line->guard.text) {
        wt_error(lowering->reporter, line->guard.span, "bad-label",
                 "'%s' takes no guard; put it on an arrow into this state", line->trigger.text);
    } else if (wt_excerpt_is_any(line->trigger, steps) &&
               (part->vertex->first || part->vertex->submachine)) {
        wt_error(
            lowering->reporter, line->trigger.span, "bad-label",
            "a state has steps or other states in it, not both; move the steps to one of those");
    }
}

const wt_label *wt_lower_lines(wt_lowering *lowering, wt_part *part) {
    wt_chart_block **on_entry = &part->state->on_entry;
    wt_chart_block **on_exit = &part->state->on_exit;
    wt_chart_activity **activity = &part->state->activities;
    wt_chart_step **step = &part->state->steps;
    wt_label *transitions = NULL;
    wt_label **transition = &transitions;
    for (const wt_label *at = part->vertex->lines; at; at = at->next) {
        if (!has_effect(at) && lowering->diagram->notation != WT_XMI) {
            check_prose(lowering, at);
            continue;
        }
        wt_label line = *at;
        line.next = NULL;
        at = join_effect(lowering, at, &line.effect);
        if (wt_excerpt_is_any(line.trigger, entries)) {
            on_entry = add_block(lowering, &line, on_entry);
        } else if (wt_excerpt_is_any(line.trigger, exits)) {
            on_exit = add_block(lowering, &line, on_exit);
        } else if (wt_excerpt_is_any(line.trigger, activities)) {
            check_lasting(lowering, part, &line);
            activity = wt_lower_activities(lowering, &line, activity);
        } else if (wt_excerpt_is_any(line.trigger, steps)) {
            check_lasting(lowering, part, &line);
            step = wt_lower_steps(lowering, &line, step);
        } else if ((*transition =
                        wt_region_copy(&lowering->loader->scratch, &line, 1, sizeof line))) {
            transition = &(*transition)->next;
        }
    }
    return transitions;
}
