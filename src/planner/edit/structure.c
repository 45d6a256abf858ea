// Adding, moving and deleting the parts of a domain or a problem.
#include "planner/edit/tasks.h"

// The order that other planners ask for.
static const char *const keywords[] = {":domain",     ":requirements", ":types",   ":constants",
                                       ":predicates", ":functions",    ":derived", ":action",
                                       ":objects",    ":init",         ":goal",    ":metric",
                                       ":parameters", ":precondition", ":effect"};

static size_t rank_of(const wt_document *document, const wt_sexpr *keyword) {
    size_t rank = 0;
    while (rank < WT_COUNT(keywords) && !wt_pddl_spells(document, keyword, keywords[rank])) {
        rank++;
    }
    return rank;
}

static bool belongs_before(const wt_step *step, const wt_sexpr *keyword) {
    size_t rank = rank_of(step->document, keyword);
    for (size_t i = rank; i < WT_COUNT(keywords); i++) {
        if (strcmp(keywords[i], step->kind->spelling) == 0) {
            return true;
        }
    }
    return false;
}

// On a line of its own after `last`, within the list that holds that.
static void put_line_after(wt_step *step, wits_span last, const wt_sexpr *list, const char *text) {
    wt_document *document = step->document;
    const char *indent = wt_starts_line(document, last.begin)
                             ? wt_indent_at(document, last.begin)
                             : wt_format(document, "%s%s", wt_indent_at(document, list->span.begin),
                                         wt_indent_unit(document));
    wt_insert(step, wt_with_comments(document, last).end,
              wt_indented(document, wt_format(document, "\n%s", text), indent));
}

static void put_section(wt_step *step, const char *text) {
    const wt_sexpr *whole = step->document->tree;
    const wt_sexpr *last = whole->first->next;
    for (const wt_sexpr *section = last->next; section; section = section->next) {
        last = belongs_before(step, section->first) ? section : last;
    }
    put_line_after(step, last->span, whole, text);
}

static void put_in_action(wt_step *step, const char *value) {
    const wt_sexpr *action = step->anchor->subject;
    const wt_sexpr *name = action->first->next;
    wits_span last = name->span;
    for (const wt_sexpr *key = name->next; key; key = key->next->next) {
        last = belongs_before(step, key) ? (wits_span){key->span.begin, key->next->span.end} : last;
    }
    put_line_after(step, last, action,
                   wt_format(step->document, "%s %s", step->kind->spelling, value));
}

static void append(wt_step *step, const wt_sexpr *list, const char *text) {
    const wt_sexpr *last = wt_pddl_last_of(list);
    bool is_listed_by_lines = list->parent == step->document->tree &&
                              !pddl_is_typed_name(step->kind) && last == list->first;
    if (!last) {
        wt_insert(step, list->span.begin + 1, text);
    } else if (is_listed_by_lines) {
        put_line_after(step, last->span, list, text);
    } else {
        wt_put_beside(step, last->span, true, WT_CLOSE, text);
    }
}

static void conjoin(wt_step *step, const wt_sexpr *formula, const char *text) {
    if (wt_pddl_opens_with(step->document, formula, "and")) {
        append(step, formula, text);
    } else if (formula->first) {
        wt_insert(step, formula->span.begin, "(and ");
        wt_insert(step, formula->span.end, wt_format(step->document, " %s)", text));
    } else {
        wt_insert(step, formula->span.begin + 1, wt_format(step->document, "and %s", text));
    }
}

static void add_to_action(wt_step *step, const char *text) {
    wt_document *document = step->document;
    const wt_sexpr *value = wt_pddl_value_of(document, step->anchor->subject, step->kind->spelling);
    bool is_formula = pddl_is_formula(step->kind);
    if (!value) {
        put_in_action(step, wt_format(document, "(%s%s)", is_formula ? "and " : "", text));
    } else if (is_formula) {
        conjoin(step, value, text);
    } else {
        append(step, value, text);
    }
}

static void add_to_file(wt_step *step, const char *text) {
    wt_document *document = step->document;
    pddl_part part = pddl_part_of(step->kind);
    const char *keyword = step->kind->spelling;
    const wt_sexpr *section = wt_pddl_section_of(document, keyword);
    const char *content = part == PDDL_GOAL ? wt_format(document, "(and %s)", text) : text;
    if (part == PDDL_ACTION) {
        put_section(step, wt_format(document, "\n%s", text));
    } else if (!section && (part == PDDL_PREDICATE || part == PDDL_FACT)) {
        put_section(step,
                    wt_format(document, "(%s\n%s%s)", keyword, wt_indent_unit(document), content));
    } else if (!section) {
        put_section(step, wt_format(document, "(%s %s)", keyword, content));
    } else if (part == PDDL_GOAL && section->first->next) {
        conjoin(step, section->first->next, text);
    } else {
        append(step, section, content);
    }
}

static const char *plain_part(wt_step *step) {
    wt_document *document = step->document;
    const char *unit = wt_indent_unit(document);
    switch (pddl_part_of(step->kind)) {
    case PDDL_PARAMETER:
        return wt_fresh_name(document, "?x");
    case PDDL_PREDICATE:
        return wt_format(document, "(%s)", wt_fresh_name(document, "predicate"));
    case PDDL_ACTION:
        return wt_format(document,
                         "(:action %s\n%s:parameters ()\n%s:precondition (and)\n%s:effect (and))",
                         wt_fresh_name(document, "action"), unit, unit, unit);
    default:
        return pddl_is_formula(step->kind) ? "(fact)" : wt_fresh_name(document, step->kind->name);
    }
}

static void put_beside(wt_step *step, const char *text) {
    wt_put_beside(step, step->anchor->part.span, step->place == WT_AFTER, WT_LIKE_NEIGHBOUR, text);
}

void wt_pddl_add(wt_step *step) {
    const char *text = wt_format(step->document, WT_FOCUS "%s", plain_part(step));
    if (step->place != WT_INTO) {
        put_beside(step, text);
    } else if (!step->anchor->parent) {
        add_to_file(step, text);
    } else if (pddl_part_of(step->anchor->kind) == PDDL_ACTION) {
        add_to_action(step, text);
    } else {
        append(step, step->anchor->subject, text);
    }
}

void wt_pddl_move(wt_step *step) {
    if (step->place == WT_INTO) {
        wt_refuse(step, "wrong-place", "move it before or after another %s", step->kind->name);
        return;
    }
    wits_span span = step->item->part.span;
    put_beside(step, wt_lift(step, span, wt_unindented(step->document, span)));
}

static void remove_item(wt_step *step, const wt_item *item) {
    wits_span span = item->part.span;
    if (pddl_is_formula(item->kind) && !item->part.is_movable) {
        wt_replace(step, span, "(and)");
        return;
    }
    const wt_sexpr *type = pddl_is_typed_name(item->kind) ? wt_pddl_type_of(item->subject) : NULL;
    if (type && !wt_pddl_sharer_before(item) && !wt_pddl_sharer_after(item)) {
        span.end = type->span.end;
    }
    wt_remove(step, span);
}

static bool is_mentioned_elsewhere(wt_step *step) {
    const wt_sexpr *whole = step->document->tree;
    const wt_sexpr *at = wt_pddl_next_mention(step->document, step->item, whole, whole);
    return at && wt_pddl_next_mention(step->document, step->item, whole, at);
}

// Facts that name it go with it. A longer formula may say more than that, so it stays.
void wt_pddl_remove(wt_step *step) {
    wt_document *document = step->document;
    const wt_item *item = step->item;
    pddl_part part = pddl_part_of(item->kind);
    if (part == PDDL_TYPE && is_mentioned_elsewhere(step)) {
        wt_refuse(step, "not-allowed", "something is still of the type '%s'; change that first",
                  item->part.label);
        return;
    }
    remove_item(step, item);
    for (uint32_t i = 0; part <= PDDL_PREDICATE && i < document->items.count; i++) {
        const wt_item *user = document->items.items[i];
        if (wt_find_field(user, "predicate") && wt_item_is_within(user, item->parent) &&
            wt_pddl_next_mention(document, item, user->subject, user->subject)) {
            remove_item(step, user);
        }
    }
}
